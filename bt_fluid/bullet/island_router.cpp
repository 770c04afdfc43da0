#include "bt_fluid/bullet/island_router.h"

// Only inline and virtual functions of the soft-body library are used, so it need not be linked.
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <BulletSoftBody/btDeformableMultiBodyDynamicsWorld.h>
// This header relies on the ones above.
#include <BulletSoftBody/DeformableBodyInplaceSolverIslandCallback.h>

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include "bt_fluid/bullet/downcast.h"
#include "bt_fluid/bullet/group_solver.h"
#include "bt_fluid/bullet/protected_members.h"

namespace bt_fluid::detail {
namespace {

using MultiBodyCallback = MultiBodyInplaceSolverIslandCallback;
using DeformableCallback = DeformableBodyInplaceSolverIslandCallback;

// The deformable world's callback is private. An explicit instantiation may name a private member.
using DeformableCallbackMember = DeformableCallback* btDeformableMultiBodyDynamicsWorld::*;
DeformableCallbackMember deformableCallbackMember();
template <DeformableCallbackMember member>
struct DeformableWorldMembers {
    friend DeformableCallbackMember deformableCallbackMember() { return member; }
};
template struct DeformableWorldMembers<
    &btDeformableMultiBodyDynamicsWorld::m_solverDeformableBodyIslandCallback>;

/// `Callback` is the type of the world's own callback. Its arrays hold the island being solved.
template <class Callback>
class Router final : public IslandRouter, private Callback {
public:
    Router(Callback*& slot, CouplingSource& source)
        : Callback(nullptr, nullptr), slot_(slot), source_(source) {}

    void install() override { original_ = std::exchange(slot_, static_cast<Callback*>(this)); }
    void uninstall() override { slot_ = original_; }

private:
    void setup(btContactSolverInfo* info, btTypedConstraint** joints, int jointCount,
               btMultiBodyConstraint** multiBodyJoints, int multiBodyJointCount,
               btIDebugDraw* drawer) override {
        original_->setup(info, joints, jointCount, multiBodyJoints, multiBodyJointCount, drawer);
    }

    void processConstraints(int islandId) override { original_->processConstraints(islandId); }

    void processIsland(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
                       int manifoldCount, int islandId) override {
        const bool inFluid = std::any_of(bodies, bodies + bodyCount, [&](btCollisionObject* body) {
            return source_.isInFluid(*body);
        });
        if (!inFluid || !gather(bodies, bodyCount, manifoldCount, islandId)) {
            return original_->processIsland(bodies, bodyCount, manifolds, manifoldCount, islandId);
        }

        // The deformable world's solver still has the island's soft bodies to deal with.
        constexpr bool deformable = std::is_same_v<Callback, DeformableCallback>;
        using Forces = GroupSolver::AppliedForces;
        solver_.solveMultiBody(
            *original_->m_solver,
            {dataOf(this->m_bodies), this->m_bodies.size(), manifolds, manifoldCount,
             dataOf(this->m_constraints), this->m_constraints.size(), *original_->m_solverInfo,
             original_->m_debugDrawer, dataOf(this->m_multiBodyConstraints),
             this->m_multiBodyConstraints.size()},
            source_, deformable ? Forces::LaterSolve : Forces::ThisSolve);
        constexpr int islandWithoutJoints = std::numeric_limits<int>::max();
        if (deformable)
            original_->processIsland(bodies, bodyCount, nullptr, 0, islandWithoutJoints);
    }

    /// Returns false if nothing constrains the island. An id below 0 stands for the whole world.
    bool gather(btCollisionObject** bodies, int bodyCount, int manifoldCount, int islandId) {
        bool articulated = false;
        this->m_bodies.resize(0);
        for (int i = 0; i < bodyCount; ++i) {
            if (bodies[i]->getInternalType() == btCollisionObject::CO_SOFT_BODY) continue;
            this->m_bodies.push_back(bodies[i]);
            articulated = articulated || btMultiBodyLinkCollider::upcast(bodies[i]) != nullptr;
        }
        this->m_constraints.resize(0);
        for (int i = 0; i < original_->m_numConstraints; ++i) {
            btTypedConstraint* const joint = original_->m_sortedConstraints[i];
            if (islandId < 0 || btGetConstraintIslandId2(joint) == islandId) {
                this->m_constraints.push_back(joint);
            }
        }
        this->m_multiBodyConstraints.resize(0);
        for (int i = 0; i < original_->m_numMultiBodyConstraints; ++i) {
            btMultiBodyConstraint* const joint = original_->m_multiBodySortedConstraints[i];
            if (islandId < 0 || btGetMultiBodyConstraintIslandId(joint) == islandId) {
                this->m_multiBodyConstraints.push_back(joint);
            }
        }
        return articulated ||
               manifoldCount + this->m_constraints.size() + this->m_multiBodyConstraints.size() > 0;
    }

    template <class Element>
    static Element* dataOf(btAlignedObjectArray<Element>& array) {
        return array.size() > 0 ? &array[0] : nullptr;
    }

    Callback*& slot_;
    Callback* original_ = nullptr;
    CouplingSource& source_;
    GroupSolver solver_;
};

}  // namespace

std::unique_ptr<IslandRouter> IslandRouter::makeFor(btDiscreteDynamicsWorld& world,
                                                    CouplingSource& source) {
    auto* const multiBodyWorld = asMultiBodyWorld(world);
    if (multiBodyWorld == nullptr) return nullptr;
    if (world.getWorldType() == BT_DEFORMABLE_MULTIBODY_DYNAMICS_WORLD) {
        auto& deformable = static_cast<btDeformableMultiBodyDynamicsWorld&>(*multiBodyWorld);
        return std::make_unique<Router<DeformableCallback>>(deformable.*deformableCallbackMember(),
                                                            source);
    }
    return std::make_unique<Router<MultiBodyCallback>>(
        multiBodyWorld->*MultiBodyWorldMembers::callback, source);
}

}  // namespace bt_fluid::detail
