#pragma once

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <memory>

#include "bt_fluid/bullet/fluid_coupling.h"
#include "bt_fluid/core/object_pool.h"

namespace bt_fluid::detail {

class IslandRouter;
struct SolverGroup;

/// Stands between a world and its constraint solver from the pre-tick until the solve is over.
///
/// A group in which a contact or a joint acts on a body in a fluid goes through a GroupSolver.
/// Every other group is passed to the game's solver unchanged.
class SolverHook final : private CouplingSource {
public:
    SolverHook(btDiscreteDynamicsWorld& world, CouplingSource& source);
    ~SolverHook();
    SolverHook(const SolverHook&) = delete;
    SolverHook& operator=(const SolverHook&) = delete;

    /// If another environment's hook is already in the world, this one joins it.
    void install();
    /// Gives the world its solver back. The end of the solve does this too.
    void uninstall();

private:
    struct Workspace;

    /// Takes the place of one of the world's solvers.
    class ForwardingSolver final : public btConstraintSolver {
    public:
        explicit ForwardingSolver(SolverHook& owner) : hook(owner) {}

        void prepareSolve(int bodyCount, int manifoldCount) override;
        btScalar solveGroup(btCollisionObject** bodies, int bodyCount,
                            btPersistentManifold** manifolds, int manifoldCount,
                            btTypedConstraint** joints, int jointCount,
                            const btContactSolverInfo& info, btIDebugDraw* drawer,
                            btDispatcher* dispatcher) override;
        void allSolved(const btContactSolverInfo& info, btIDebugDraw* drawer) override;
        void reset() override { original->reset(); }
        btConstraintSolverType getSolverType() const override { return original->getSolverType(); }

        SolverHook& hook;
        btConstraintSolver* original = nullptr;
    };

    // These ask the source of each hook that has joined.
    bool isInFluid(const btCollisionObject& object) const override;
    FluidCoupling* couple(const btCollisionObject& object) override;
    void afterSolve() override;

    bool constrainsBodyInFluid(const SolverGroup& group) const;
    void solveInFluid(btConstraintSolver& original, const SolverGroup& group);
    void replaceSolvers();
    void restoreSolvers();

    btDiscreteDynamicsWorld& world_;
    CouplingSource& source_;
    /// The hook that is in the world, which may be this one. It is null while this one is out.
    SolverHook* installed_ = nullptr;
    SolverHook* nextJoined_ = nullptr;
    bool worldOwnedSolver_ = false;
    ForwardingSolver forwarder_{*this};
    /// Bullet's threaded world has a second solver for large islands. The slot is null in others.
    ForwardingSolver largeIslandForwarder_{*this};
    btConstraintSolver** largeIslandSlot_ = nullptr;
    /// This is null unless the world has multibodies.
    std::unique_ptr<IslandRouter> router_;

    ObjectPool<Workspace> workspaces_;
};

}  // namespace bt_fluid::detail
