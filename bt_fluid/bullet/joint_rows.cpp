#include "bt_fluid/bullet/joint_rows.h"

#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>

#include <algorithm>

#include "bt_fluid/bullet/contact_rows.h"

namespace bt_fluid::detail {
namespace {

/// Returns the velocity along `row` that a unit impulse along `other` causes.
btScalar mobilityBetween(const btSolverConstraint& row, const btSolverConstraint& other,
                         const btSolverBody& a, const btSolverBody& b) {
    return row.m_contactNormal1.dot(other.m_contactNormal1 * a.m_invMass) +
           row.m_relpos1CrossNormal.dot(other.m_angularComponentA) +
           row.m_contactNormal2.dot(other.m_contactNormal2 * b.m_invMass) +
           row.m_relpos2CrossNormal.dot(other.m_angularComponentB);
}

/// Gives a body the mass that it has along one row, for as long as this object lives.
class MassAlongRow {
public:
    /// `linear` and `angular` are the body's part of the row, in coordinates of unit mass.
    MassAlongRow(btRigidBody& body, bool inFluid, bool rotational, const btVector3& linear,
                 const btVector3& angular)
        : body_(body), mass_(body.getMass()), inverseInertia_(body.getInvInertiaDiagLocal()) {
        const btScalar mobility = linear.length2() + angular.length2();
        changed_ = inFluid && mobility > 0;
        if (!changed_) return;
        btVector3 inverseInertia = inverseInertia_;
        if (rotational) inverseInertia.setMin({mobility, mobility, mobility});
        set(rotational ? mass_ : std::max(mass_, 1 / mobility), inverseInertia);
    }
    ~MassAlongRow() {
        if (changed_) set(mass_, inverseInertia_);
    }
    MassAlongRow(const MassAlongRow&) = delete;
    MassAlongRow& operator=(const MassAlongRow&) = delete;

private:
    void set(btScalar mass, const btVector3& inverseInertia) {
        body_.setMassProps(mass, {0, 0, 0});
        body_.setInvInertiaDiagLocal(inverseInertia);
        body_.updateInertiaTensor();
    }

    btRigidBody& body_;
    btScalar mass_;
    btVector3 inverseInertia_;
    bool changed_;
};

}  // namespace

void JointRows::save(const btConstraintArray& rows) {
    eliminations_.resizeNoInitialize(0);
    rigidRows_.resizeNoInitialize(0);
    jacobians_.resizeNoInitialize(rows.size());
    for (int i = 0; i < rows.size(); ++i) {
        const btSolverConstraint& row = rows[i];
        jacobians_[i] = {row.m_contactNormal1, row.m_relpos1CrossNormal, row.m_contactNormal2,
                         row.m_relpos2CrossNormal};
    }
}

void JointRows::adapt(btConstraintArray& rows, const btAlignedObjectArray<btSolverBody>& bodies,
                      const btRigidBody& unitMass, const btContactSolverInfo& info) {
    for (int first = 0, end = 0; first < rows.size(); first = end) {
        const btSolverConstraint& head = rows[first];
        while (end < rows.size() && rows[end].m_originalContactPoint == head.m_originalContactPoint)
            ++end;
        const Joint joint{*static_cast<btTypedConstraint*>(head.m_originalContactPoint),
                          rows,
                          first,
                          end,
                          bodies[head.m_solverBodyIdA],
                          bodies[head.m_solverBodyIdB]};
        const bool aIsInFluid = joint.a.m_originalBody == &unitMass;
        const bool bIsInFluid = joint.b.m_originalBody == &unitMass;
        if (!aIsInFluid && !bIsInFluid) continue;
        if (joint.constraint.getConstraintType() == D6_SPRING_2_CONSTRAINT_TYPE) {
            restiffenSprings(joint, aIsInFluid, bIsInFluid, info);
        }
        orthogonalize(joint);
    }
}

/// By default, btGeneric6DofSpring2Constraint weakens a spring that is too stiff for the masses of
/// its bodies. A spring's impulse is the limit of its row, so that is computed again.
void JointRows::restiffenSprings(const Joint& joint, bool aIsInFluid, bool bIsInFluid,
                                 const btContactSolverInfo& info) {
    const btScalar threshold = joint.constraint.getBreakingImpulseThreshold();
    scratchRows_.resize(joint.end - joint.first, joint.rows[joint.first]);
    btSolverConstraint& scratch = scratchRows_[0];
    btTypedConstraint::btConstraintInfo2 request{};
    request.fps = 1 / info.m_timeStep;
    request.erp = info.m_erp;
    request.m_J1linearAxis = scratch.m_contactNormal1;
    request.m_J1angularAxis = scratch.m_relpos1CrossNormal;
    request.m_J2linearAxis = scratch.m_contactNormal2;
    request.m_J2angularAxis = scratch.m_relpos2CrossNormal;
    request.rowskip = sizeof(btSolverConstraint) / sizeof(btScalar);
    request.m_constraintError = &scratch.m_rhs;
    request.cfm = &scratch.m_cfm;
    request.m_lowerLimit = &scratch.m_lowerLimit;
    request.m_upperLimit = &scratch.m_upperLimit;

    for (int i = joint.first; i < joint.end; ++i) {
        btSolverConstraint& row = joint.rows[i];
        if (row.m_lowerLimit <= -threshold || row.m_upperLimit >= threshold) continue;
        const bool rotational = jacobians_[i].linearA.isZero();
        const MassAlongRow a(joint.constraint.getRigidBodyA(), aIsInFluid, rotational,
                             row.m_contactNormal1, row.m_relpos1CrossNormal);
        const MassAlongRow b(joint.constraint.getRigidBodyB(), bIsInFluid, rotational,
                             row.m_contactNormal2, row.m_relpos2CrossNormal);
        joint.constraint.getInfo2(&request);
        row.m_lowerLimit = std::max(scratchRows_[i - joint.first].m_lowerLimit, -threshold);
        row.m_upperLimit = std::min(scratchRows_[i - joint.first].m_upperLimit, threshold);
    }
}

/// A tilted plate is heavy along its normal and light along its face, which couples the rows of its
/// joint so strongly that Gauss-Seidel would need hundreds of iterations. The Gram-Schmidt process
/// gives equivalent rows that do not disturb one another, so one iteration solves the joint. Only
/// a rigid row without limits may be subtracted from others.
void JointRows::orthogonalize(const Joint& joint) {
    const btScalar threshold = joint.constraint.getBreakingImpulseThreshold();
    const auto isRigid = [&](const btSolverConstraint& row) {
        return row.m_lowerLimit <= -threshold && row.m_upperLimit >= threshold && row.m_cfm == 0;
    };
    for (int i = joint.first; i < joint.end; ++i) {
        btSolverConstraint& pivot = joint.rows[i];
        if (!isRigid(pivot) || !(pivot.m_jacDiagABInv > 0)) continue;
        const btScalar pivotMobility = mobilityBetween(pivot, pivot, joint.a, joint.b);
        if (!(pivotMobility > 0)) continue;
        rigidRows_.push_back(i);
        btScalar spread = 0;
        for (int j = joint.first; j < joint.end; ++j) {
            btSolverConstraint& row = joint.rows[j];
            if (j == i || (j < i && isRigid(row)) || !(row.m_jacDiagABInv > 0)) continue;
            const btScalar before = mobilityBetween(row, row, joint.a, joint.b);
            const btScalar shared = mobilityBetween(pivot, row, joint.a, joint.b);
            const btScalar factor = shared / pivotMobility;
            const btScalar after = before - factor * shared;
            // A row that repeats the pivot would be left with nothing but rounding.
            if (factor == 0 || !(after > btScalar(1e-5) * before)) continue;

            row.m_contactNormal1 -= pivot.m_contactNormal1 * factor;
            row.m_relpos1CrossNormal -= pivot.m_relpos1CrossNormal * factor;
            row.m_angularComponentA -= pivot.m_angularComponentA * factor;
            row.m_contactNormal2 -= pivot.m_contactNormal2 * factor;
            row.m_relpos2CrossNormal -= pivot.m_relpos2CrossNormal * factor;
            row.m_angularComponentB -= pivot.m_angularComponentB * factor;
            row.m_rhs -= factor * pivot.m_rhs * (row.m_jacDiagABInv / pivot.m_jacDiagABInv);
            const btScalar scale = before / mobilityBetween(row, row, joint.a, joint.b);
            row.m_rhs *= scale;
            row.m_cfm *= scale;
            row.m_jacDiagABInv *= scale;
            eliminations_.push_back({i, j, factor});
            spread += btFabs(factor);
        }
        // The pivot now also carries part of the others' impulses. It may reach its limit only if
        // one of the physical impulses reaches the breaking threshold.
        if (spread > 0 && threshold < BT_LARGE_FLOAT) {
            pivot.m_upperLimit = threshold * (btScalar(1.001) + spread);
            pivot.m_lowerLimit = -pivot.m_upperLimit;
        }
    }
}

btScalar JointRows::largestError(const btConstraintArray& rows,
                                 const btAlignedObjectArray<btSolverBody>& bodies) const {
    btScalar largest = 0;
    for (int i = 0; i < rigidRows_.size(); ++i) {
        largest = std::max(largest, btFabs(shortfallOf(rows[rigidRows_[i]], bodies)));
    }
    return largest;
}

void JointRows::restore(btConstraintArray& rows) const {
    for (int k = eliminations_.size() - 1; k >= 0; --k) {
        const Elimination& step = eliminations_[k];
        rows[step.pivot].m_appliedImpulse = btScalar(rows[step.pivot].m_appliedImpulse) -
                                            step.factor * btScalar(rows[step.row].m_appliedImpulse);
    }
    for (int i = 0; i < rows.size(); ++i) {
        const Jacobian& jacobian = jacobians_[i];
        rows[i].m_contactNormal1 = jacobian.linearA;
        rows[i].m_relpos1CrossNormal = jacobian.angularA;
        rows[i].m_contactNormal2 = jacobian.linearB;
        rows[i].m_relpos2CrossNormal = jacobian.angularB;
    }
}

}  // namespace bt_fluid::detail
