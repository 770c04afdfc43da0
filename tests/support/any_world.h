#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorldMt.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletSoftBody/btDeformableBodySolver.h>
#include <BulletSoftBody/btDeformableMultiBodyConstraintSolver.h>
#include <BulletSoftBody/btDeformableMultiBodyDynamicsWorld.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>

#include "tests/support/pool.h"

namespace bt_fluid::testing {

enum class Kind { Discrete, Mt, SoftRigid, MultiBody, Deformable };

class AnyWorld {
public:
    explicit AnyWorld(Kind kind) : world_(make(kind)) { world_->setGravity(vec(0, -gravity, 0)); }
    ~AnyWorld() {
        for (btRigidBody& body : bodies_) world_->removeRigidBody(&body);
    }
    AnyWorld(const AnyWorld&) = delete;
    AnyWorld& operator=(const AnyWorld&) = delete;

    btDiscreteDynamicsWorld& world() { return *world_; }
    btRigidBody& add(const Shape& shape, btScalar mass, const btTransform& pose) {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape.get());
        shape->calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform = pose;
        shapes_.push_back(shape);
        world_->addRigidBody(&bodies_.emplace_back(info));
        return bodies_.back();
    }
    void run(int frames, int substeps) {
        constexpr btScalar step = 1.0F / 64;
        for (int i = 0; i < frames; ++i)
            world_->stepSimulation(step * btScalar(substeps), substeps, step);
    }

private:
    std::unique_ptr<btDiscreteDynamicsWorld> make(Kind kind) {
        switch (kind) {
            case Kind::Mt:
                btSetTaskScheduler(btGetSequentialTaskScheduler());
                return std::make_unique<btDiscreteDynamicsWorldMt>(&dispatcher_, &broadphase_,
                                                                   &pool_, nullptr, &setup_);
            case Kind::SoftRigid:
                return std::make_unique<btSoftRigidDynamicsWorld>(&dispatcher_, &broadphase_,
                                                                  &solver_, &setup_);
            case Kind::MultiBody:
                return std::make_unique<btMultiBodyDynamicsWorld>(&dispatcher_, &broadphase_,
                                                                  &multiSolver_, &setup_);
            case Kind::Deformable:
                deformableSolver_.setDeformableSolver(&softSolver_);
                return std::make_unique<btDeformableMultiBodyDynamicsWorld>(
                    &dispatcher_, &broadphase_, &deformableSolver_, &setup_, &softSolver_);
            case Kind::Discrete:
                break;
        }
        return std::make_unique<btDiscreteDynamicsWorld>(&dispatcher_, &broadphase_, &solver_,
                                                         &setup_);
    }

    btSoftBodyRigidBodyCollisionConfiguration setup_;
    btCollisionDispatcher dispatcher_{&setup_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btConstraintSolverPoolMt pool_{1};
    btMultiBodyConstraintSolver multiSolver_;
    btDeformableBodySolver softSolver_;
    btDeformableMultiBodyConstraintSolver deformableSolver_;
    std::vector<Shape> shapes_;
    std::deque<btRigidBody> bodies_;
    std::unique_ptr<btDiscreteDynamicsWorld> world_;
};

}  // namespace bt_fluid::testing
