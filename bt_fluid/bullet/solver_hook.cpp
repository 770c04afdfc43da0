#include "bt_fluid/bullet/solver_hook.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorldMt.h>

#include <utility>

#include "bt_fluid/bullet/downcast.h"
#include "bt_fluid/bullet/group_solver.h"
#include "bt_fluid/bullet/island_router.h"
#include "bt_fluid/bullet/protected_members.h"
#include "bt_fluid/core/flush_denormals.h"

namespace bt_fluid::detail {

/// What one thread needs to solve a group.
struct SolverHook::Workspace {
    GroupSolver groupSolver;
    /// This is used when the game's solver has no rows to rewrite, as a pool of solvers has none.
    btSequentialImpulseConstraintSolver defaultSolver;
};

SolverHook::SolverHook(btDiscreteDynamicsWorld& world, CouplingSource& source)
    : world_(world), source_(source), router_(IslandRouter::makeFor(world, *this)) {
    if (auto* threaded = asThreadedWorld(world)) {
        largeIslandSlot_ = &(threaded->*ThreadedWorldMembers::largeIslandSolver);
    }
    workspaces_.reserve(1);
}

SolverHook::~SolverHook() {
    // The other environments of the world go on with their substep.
    SolverHook* hook = installed_;
    if (hook == nullptr) return;
    hook->restoreSolvers();
    while (hook != nullptr) {
        SolverHook* const next = std::exchange(hook->nextJoined_, nullptr);
        hook->installed_ = nullptr;
        if (hook != this) hook->install();
        hook = next;
    }
}

void SolverHook::install() {
    if (installed_ != nullptr) return;
    if (btConstraintSolver& solver = *world_.getConstraintSolver();
        shareSolveGroup(solver, forwarder_)) {
        installed_ = &static_cast<ForwardingSolver&>(solver).hook;
        nextJoined_ = std::exchange(installed_->nextJoined_, this);
    } else {
        installed_ = this;
        replaceSolvers();
    }
}

void SolverHook::uninstall() {
    SolverHook* hook = installed_;
    if (hook != nullptr) hook->restoreSolvers();
    for (; hook != nullptr; hook = std::exchange(hook->nextJoined_, nullptr)) {
        hook->installed_ = nullptr;
    }
}

void SolverHook::replaceSolvers() {
    forwarder_.original = world_.getConstraintSolver();
    // Bullet's setter would free a solver that the world owns. A multibody world's override would
    // take the forwarder for a multibody solver.
    worldOwnedSolver_ = std::exchange(world_.*WorldMembers::ownsSolver, false);
    world_.btDiscreteDynamicsWorld::setConstraintSolver(&forwarder_);
    if (largeIslandSlot_ != nullptr && *largeIslandSlot_ != nullptr) {
        largeIslandForwarder_.original = std::exchange(*largeIslandSlot_, &largeIslandForwarder_);
    }
    if (router_) router_->install();
}

void SolverHook::restoreSolvers() {
    // A callback may have given the world another solver meanwhile.
    if (world_.getConstraintSolver() == &forwarder_) {
        world_.btDiscreteDynamicsWorld::setConstraintSolver(forwarder_.original);
        world_.*WorldMembers::ownsSolver = worldOwnedSolver_;
    }
    if (largeIslandSlot_ != nullptr && *largeIslandSlot_ == &largeIslandForwarder_) {
        *largeIslandSlot_ = largeIslandForwarder_.original;
    }
    if (router_) router_->uninstall();
}

bool SolverHook::isInFluid(const btCollisionObject& object) const {
    if (object.isStaticOrKinematicObject()) return false;
    for (const SolverHook* hook = this; hook != nullptr; hook = hook->nextJoined_) {
        if (hook->source_.isInFluid(object)) return true;
    }
    return false;
}

FluidCoupling* SolverHook::couple(const btCollisionObject& object) {
    for (SolverHook* hook = this; hook != nullptr; hook = hook->nextJoined_) {
        if (FluidCoupling* coupling = hook->source_.couple(object)) return coupling;
    }
    return nullptr;
}

void SolverHook::afterSolve() {
    for (SolverHook* hook = this; hook != nullptr; hook = hook->nextJoined_) {
        hook->source_.afterSolve();
    }
    uninstall();
}

bool SolverHook::constrainsBodyInFluid(const SolverGroup& group) const {
    for (int i = 0; i < group.manifoldCount; ++i) {
        const btPersistentManifold& manifold = *group.manifolds[i];
        if (manifold.getNumContacts() == 0) continue;
        if (isInFluid(*manifold.getBody0()) || isInFluid(*manifold.getBody1())) return true;
    }
    for (int i = 0; i < group.jointCount; ++i) {
        const btTypedConstraint& joint = *group.joints[i];
        if (isInFluid(joint.getRigidBodyA()) || isInFluid(joint.getRigidBodyB())) return true;
    }
    return false;
}

void SolverHook::solveInFluid(btConstraintSolver& original, const SolverGroup& group) {
    std::unique_ptr<Workspace> workspace = workspaces_.take();
    auto* solver = asSequentialImpulseSolver(original);
    workspace->groupSolver.solve(solver != nullptr ? *solver : workspace->defaultSolver, group,
                                 *this);
    workspaces_.giveBack(workspace);
}

void SolverHook::ForwardingSolver::prepareSolve(int bodyCount, int manifoldCount) {
    original->prepareSolve(bodyCount, manifoldCount);
}

btScalar SolverHook::ForwardingSolver::solveGroup(btCollisionObject** bodies, int bodyCount,
                                                  btPersistentManifold** manifolds,
                                                  int manifoldCount, btTypedConstraint** joints,
                                                  int jointCount, const btContactSolverInfo& info,
                                                  btIDebugDraw* drawer, btDispatcher* dispatcher) {
    const SolverGroup group{bodies, bodyCount,  manifolds, manifoldCount,
                            joints, jointCount, info,      drawer};
    if (!hook.constrainsBodyInFluid(group)) {
        return original->solveGroup(bodies, bodyCount, manifolds, manifoldCount, joints, jointCount,
                                    info, drawer, dispatcher);
    }
    const FlushDenormals flushing;
    hook.solveInFluid(*original, group);
    return 0;
}

void SolverHook::ForwardingSolver::allSolved(const btContactSolverInfo& info,
                                             btIDebugDraw* drawer) {
    original->allSolved(info, drawer);
    hook.afterSolve();
}

}  // namespace bt_fluid::detail
