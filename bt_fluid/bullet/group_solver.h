#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>

#include "bt_fluid/bullet/articulations.h"
#include "bt_fluid/bullet/fluid_coupling.h"
#include "bt_fluid/bullet/joint_rows.h"

namespace bt_fluid::detail {

/// The arguments of one call of Bullet's constraint solver: one island or several.
struct SolverGroup {
    btCollisionObject** bodies;
    int bodyCount;
    btPersistentManifold** manifolds;
    int manifoldCount;
    btTypedConstraint** joints;
    int jointCount;
    const btContactSolverInfo& info;
    btIDebugDraw* drawer;
    btMultiBodyConstraint** multiBodyJoints = nullptr;
    int multiBodyJointCount = 0;
};

/// Runs one of Bullet's solvers on a group so that each body in a fluid has its effective mass.
///
/// Bullet sets up its rows, iterates over them and writes the results back, all with its own code.
/// Its rows know only a scalar mass, so between the first two phases they are rewritten. Let S·Sᵀ
/// be the inverse of a body's effective mass matrix. In the coordinates u, where the change of
/// velocity is S·u, the body has unit mass and a row's Jacobian J becomes J·S. The impulses are the
/// same in both coordinates, so those that Bullet limits, breaks joints by and reports are
/// physical.
class GroupSolver {
public:
    /// Who adds each rigid body's applied forces to its velocity.
    enum class AppliedForces { ThisSolve, LaterSolve };

    void solve(btSequentialImpulseConstraintSolver& solver, const SolverGroup& group,
               CouplingSource& source);
    void solveMultiBody(btMultiBodyConstraintSolver& solver, const SolverGroup& group,
                        CouplingSource& source, AppliedForces forces);

private:
    /// Bullet's kinds of row leave different parts of the applied forces out of their targets.
    enum class Omitted { Nothing, Torque, ForceAndTorque };
    /// A contact's softness is part of its effective mass, and a joint's is not.
    enum class Softness { InMass, Apart };

    struct RigidBody {
        FluidCoupling* coupling;
        int solverBody;
        btRigidBody* original;
        Matrix6 factor;  ///< S
        /// What was added to the velocity from applied forces after the rows were set up.
        Vector6 correction;
    };

    /// One body's part in a row, before and after it is rewritten.
    struct RowSide {
        double oldMobility = 0;
        double newMobility = 0;
        double missedVelocity = 0;  ///< Along the row, and not yet in its target.
    };

    void addArticulations(const SolverGroup& group, CouplingSource& source);
    void setUp(btSequentialImpulseConstraintSolver& solver, const SolverGroup& group,
               CouplingSource& source);
    void iterate(const SolverGroup& group);
    void leaveOutAppliedForces();
    void finish(const SolverGroup& group);

    RigidBody* rigidBodyOf(int solverBody);
    RowSide rewriteRigidSide(int solverBody, btVector3& linear, btVector3& angular,
                             btVector3& angularResponse, btScalar impulse, Omitted omitted);
    RowSide rewriteLinkSide(btMultiBody& multiBody, int jacobian, int velocity, btScalar impulse);
    void rewrite(btConstraintArray& rows, Omitted omitted, Softness softness);
    void rewrite(btMultiBodyConstraintArray& rows, Omitted omitted, Softness softness);
    template <class Row>
    static void rescale(Row& row, const RowSide& a, const RowSide& b, Softness softness);

    // These three are set during a solve.
    btSequentialImpulseConstraintSolver* solver_ = nullptr;
    btMultiBodyJacobianData* linkData_ = nullptr;  ///< It is null outside solveMultiBody().
    CouplingSource* source_ = nullptr;

    // Like the solver's own arrays, these grow with the largest group and use Bullet's allocator.
    btAlignedObjectArray<RigidBody> rigidBodies_;
    btAlignedObjectArray<int> rigidBodyIndices_;  ///< For each solver body.
    JointRows jointRows_;
    Articulations articulations_;
    /// Where the solver keeps each articulation's change of velocity, or −1 if it has no rows.
    btAlignedObjectArray<int> linkVelocityIndices_;

    /// Bullet's direct solvers read the masses from the rigid bodies instead of from the rows.
    btRigidBody unitMass_{1, nullptr, nullptr, {1, 1, 1}};
};

}  // namespace bt_fluid::detail
