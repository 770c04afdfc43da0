#include "bt_fluid/bullet/downcast.h"

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorldMt.h>
#include <BulletDynamics/Dynamics/btSimulationIslandManagerMt.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "bt_fluid/bullet/protected_members.h"

namespace bt_fluid::detail {
namespace {

// An object starts with the address of its table of virtual functions, which is in the order of
// their declarations. A destructor takes one slot in Microsoft's ABI and two in the Itanium ABI.
#ifdef _MSC_VER
constexpr std::size_t destructorSlots = 1;
#else
constexpr std::size_t destructorSlots = 2;
#endif
constexpr std::size_t destructorSlot = 0;
constexpr std::size_t solveGroupSlot = destructorSlots + 1;
constexpr std::size_t resetSlot = destructorSlots + 3;

template <class Polymorphic>
std::uintptr_t virtualFunctionOf(const Polymorphic& object, std::size_t slot) {
    const std::uintptr_t* table = nullptr;
    std::memcpy(&table, reinterpret_cast<const std::byte*>(&object), sizeof(table));
    return table[slot];
}

/// Notes whether it is asked for its type.
class ProbeSolver final : public btConstraintSolver {
public:
    btScalar solveGroup(btCollisionObject** /*bodies*/, int /*bodyCount*/,
                        btPersistentManifold** /*manifolds*/, int /*manifoldCount*/,
                        btTypedConstraint** /*joints*/, int /*jointCount*/,
                        const btContactSolverInfo& /*info*/, btIDebugDraw* /*drawer*/,
                        btDispatcher* /*dispatcher*/) override {
        return 0;
    }
    void reset() override {}
    btConstraintSolverType getSolverType() const override {
        wasAsked = true;
        return BT_SEQUENTIAL_IMPULSE_SOLVER;
    }

    mutable bool wasAsked = false;
};

}  // namespace

btMultiBodyDynamicsWorld* asMultiBodyWorld(btDiscreteDynamicsWorld& world) {
    // Only a multibody world asks a new solver for its type, and it ignores one of this type.
    ProbeSolver probe;
    btConstraintSolver* const original = world.getConstraintSolver();
    const bool owned = std::exchange(world.*WorldMembers::ownsSolver, false);
    world.setConstraintSolver(&probe);
    world.btDiscreteDynamicsWorld::setConstraintSolver(original);
    world.*WorldMembers::ownsSolver = owned;
    return probe.wasAsked ? static_cast<btMultiBodyDynamicsWorld*>(&world) : nullptr;
}

btDiscreteDynamicsWorldMt* asThreadedWorld(btDiscreteDynamicsWorld& world) {
    const bool threaded = virtualFunctionOf(*world.getSimulationIslandManager(), destructorSlot) ==
                          virtualFunctionOf(btSimulationIslandManagerMt(), destructorSlot);
    return threaded ? static_cast<btDiscreteDynamicsWorldMt*>(&world) : nullptr;
}

btSequentialImpulseConstraintSolver* asSequentialImpulseSolver(btConstraintSolver& solver) {
    // A class that runs one of this solver's own functions must derive from it.
    static const auto functions = [] {
        const btSequentialImpulseConstraintSolver known;
        return std::pair{virtualFunctionOf(known, solveGroupSlot),
                         virtualFunctionOf(known, resetSlot)};
    }();
    // The multibody MLCP solver is no btMLCPSolver, and it has its own solveGroup.
    const bool derives = virtualFunctionOf(solver, solveGroupSlot) == functions.first ||
                         (virtualFunctionOf(solver, resetSlot) == functions.second &&
                          solver.getSolverType() != BT_MLCP_SOLVER);
    return derives ? static_cast<btSequentialImpulseConstraintSolver*>(&solver) : nullptr;
}

bool shareSolveGroup(const btConstraintSolver& a, const btConstraintSolver& b) {
    return virtualFunctionOf(a, solveGroupSlot) == virtualFunctionOf(b, solveGroupSlot);
}

}  // namespace bt_fluid::detail
