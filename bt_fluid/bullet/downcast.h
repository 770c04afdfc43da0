#pragma once

// Finds the class of a world or a solver without dynamic_cast. Games, and Bullet with them, are
// often built without run-time type information, and Bullet's own type tags do not tell these
// apart. Each function returns null if the object is not known to be of that class.

class btConstraintSolver;
class btDiscreteDynamicsWorld;
class btDiscreteDynamicsWorldMt;
class btMultiBodyDynamicsWorld;
class btSequentialImpulseConstraintSolver;

namespace bt_fluid::detail {

btMultiBodyDynamicsWorld* asMultiBodyWorld(btDiscreteDynamicsWorld& world);
btDiscreteDynamicsWorldMt* asThreadedWorld(btDiscreteDynamicsWorld& world);
/// If the result has the type BT_MLCP_SOLVER, it is a btMLCPSolver.
btSequentialImpulseConstraintSolver* asSequentialImpulseSolver(btConstraintSolver& solver);

/// Returns true if two solvers run the same solveGroup, which must not be a trivial function.
bool shareSolveGroup(const btConstraintSolver& a, const btConstraintSolver& b);

}  // namespace bt_fluid::detail
