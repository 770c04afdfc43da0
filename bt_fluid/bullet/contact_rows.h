#pragma once

#include <BulletDynamics/ConstraintSolver/btSolverConstraint.h>

namespace bt_fluid::detail {

/// Returns the velocity by which a row still falls short of its target.
btScalar shortfallOf(const btSolverConstraint& row,
                     const btAlignedObjectArray<btSolverBody>& bodies);

/// Returns the largest speed at which a contact still closes or is pushed open, m/s.
btScalar largestContactError(const btConstraintArray& rows,
                             const btAlignedObjectArray<btSolverBody>& bodies);

/// Changes the impulses of all the contacts between two bodies by the one amount that does best.
///
/// A body whose mass has grown more than its inertia rocks from each contact to the next when they
/// are solved in turn, and hardly stops. This step stops it at once.
void solveContactsTogether(btConstraintArray& rows, btAlignedObjectArray<btSolverBody>& bodies);

}  // namespace bt_fluid::detail
