#pragma once

#include <BulletDynamics/ConstraintSolver/btSolverConstraint.h>
#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

struct btContactSolverInfo;

namespace bt_fluid::detail {

/// What a GroupSolver does to the rows of joints, beyond the change of coordinates.
class JointRows {
public:
    /// Remembers the rows as Bullet set them up.
    void save(const btConstraintArray& rows);
    /// Adapts the joints of bodies in fluids, once the rows are in the new coordinates. Such a body
    /// is known by having `unitMass` as its original body.
    void adapt(btConstraintArray& rows, const btAlignedObjectArray<btSolverBody>& bodies,
               const btRigidBody& unitMass, const btContactSolverInfo& info);
    /// Returns the largest velocity by which a rigid row of those joints still misses its target.
    btScalar largestError(const btConstraintArray& rows,
                          const btAlignedObjectArray<btSolverBody>& bodies) const;
    /// Puts back Bullet's own rows, each with its physical impulse. Bullet computes a joint's
    /// feedback from them, and breaks it by them.
    void restore(btConstraintArray& rows) const;

private:
    struct Jacobian {
        btVector3 linearA, angularA, linearB, angularB;
    };
    /// Row `row` has had `factor` times row `pivot` subtracted from it.
    struct Elimination {
        int pivot;
        int row;
        btScalar factor;
    };
    /// The consecutive rows of one joint.
    struct Joint {
        btTypedConstraint& constraint;
        btConstraintArray& rows;
        int first;
        int end;
        const btSolverBody& a;
        const btSolverBody& b;
    };

    void restiffenSprings(const Joint& joint, bool aIsInFluid, bool bIsInFluid,
                          const btContactSolverInfo& info);
    void orthogonalize(const Joint& joint);

    btAlignedObjectArray<Jacobian> jacobians_;
    btAlignedObjectArray<Elimination> eliminations_;
    btAlignedObjectArray<int> rigidRows_;
    btConstraintArray scratchRows_;
};

}  // namespace bt_fluid::detail
