#include "bt_fluid/bullet/downcast.h"

#include <BulletDynamics/ConstraintSolver/btNNCGConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorldMt.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyMLCPConstraintSolver.h>
#include <BulletDynamics/MLCPSolvers/btMLCPSolver.h>
#include <btBulletDynamicsCommon.h>
#include <gtest/gtest.h>

#include <array>

namespace bt_fluid::testing {
namespace {

/// A solver that does its own work in solveGroup, as one that measures the time would.
template <class Base>
struct OwnSolveGroup : Base {
    btScalar solveGroup(btCollisionObject** /*bodies*/, int /*bodyCount*/,
                        btPersistentManifold** /*manifolds*/, int /*manifoldCount*/,
                        btTypedConstraint** /*joints*/, int /*jointCount*/,
                        const btContactSolverInfo& /*info*/, btIDebugDraw* /*drawer*/,
                        btDispatcher* /*dispatcher*/) override {
        return 1;
    }
};

struct UnrelatedSolver : OwnSolveGroup<btConstraintSolver> {
    void reset() override {}
    btConstraintSolverType getSolverType() const override { return BT_SEQUENTIAL_IMPULSE_SOLVER; }
};

TEST(Downcast, FindsTheSolversWhoseRowsCanBeRewritten) {
    btSequentialImpulseConstraintSolver plain;
    btNNCGConstraintSolver conjugateGradient;
    btMLCPSolver direct(nullptr);
    OwnSolveGroup<btSequentialImpulseConstraintSolver> derived;
    EXPECT_EQ(detail::asSequentialImpulseSolver(plain), &plain);
    EXPECT_EQ(detail::asSequentialImpulseSolver(conjugateGradient), &conjugateGradient);
    EXPECT_EQ(detail::asSequentialImpulseSolver(direct), &direct);
    EXPECT_EQ(detail::asSequentialImpulseSolver(derived), &derived);

    btConstraintSolverPoolMt pool(1);
    btMultiBodyMLCPConstraintSolver directMultiBody(nullptr);
    UnrelatedSolver unrelated;
    EXPECT_EQ(detail::asSequentialImpulseSolver(pool), nullptr);
    EXPECT_EQ(detail::asSequentialImpulseSolver(directMultiBody), nullptr);
    EXPECT_EQ(detail::asSequentialImpulseSolver(unrelated), nullptr);
}

TEST(Downcast, TellsBulletsWorldsApartAndLeavesTheirSolvers) {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btMultiBodyConstraintSolver solver;
    btConstraintSolverPoolMt pool(1);
    btDiscreteDynamicsWorld owning(&dispatcher, &broadphase, nullptr, &configuration);
    btMultiBodyDynamicsWorld multiBody(&dispatcher, &broadphase, &solver, &configuration);
    btDiscreteDynamicsWorldMt threaded(&dispatcher, &broadphase, &pool, nullptr, &configuration);
    for (btDiscreteDynamicsWorld* world :
         std::array<btDiscreteDynamicsWorld*, 3>{&owning, &multiBody, &threaded}) {
        const btConstraintSolver* const before = world->getConstraintSolver();
        EXPECT_EQ(detail::asMultiBodyWorld(*world), world == &multiBody ? &multiBody : nullptr);
        EXPECT_EQ(detail::asThreadedWorld(*world), world == &threaded ? &threaded : nullptr);
        EXPECT_EQ(world->getConstraintSolver(), before);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
