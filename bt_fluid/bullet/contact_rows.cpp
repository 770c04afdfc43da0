#include "bt_fluid/bullet/contact_rows.h"

#include <algorithm>

namespace bt_fluid::detail {
namespace {

bool isPressed(const btSolverConstraint& row) {
    return btScalar(row.m_appliedImpulse) > 0;
}

/// What a unit impulse in each of several rows does to one of their bodies.
struct SummedSide {
    void add(const btVector3& rowLinear, const btVector3& rowAngular, const btVector3& response) {
        linear += rowLinear;
        angular += rowAngular;
        angularResponse += response;
    }
    btScalar mobility(const btSolverBody& body) const {
        return linear.dot(linear * body.m_invMass) + angular.dot(angularResponse);
    }
    void apply(btSolverBody& body, btScalar impulse) const {
        body.internalApplyImpulse(linear * body.m_invMass, angularResponse, impulse);
    }

    btVector3 linear{0, 0, 0};
    btVector3 angular{0, 0, 0};
    btVector3 angularResponse{0, 0, 0};
};

void solveTogether(btConstraintArray& rows, int first, int end,
                   btAlignedObjectArray<btSolverBody>& bodies) {
    SummedSide a;
    SummedSide b;
    btScalar shortfall = 0;
    btScalar softness = 0;
    btScalar leastImpulse = BT_LARGE_FLOAT;
    for (int i = first; i < end; ++i) {
        const btSolverConstraint& row = rows[i];
        if (!(row.m_jacDiagABInv > 0)) return;
        a.add(row.m_contactNormal1, row.m_relpos1CrossNormal, row.m_angularComponentA);
        b.add(row.m_contactNormal2, row.m_relpos2CrossNormal, row.m_angularComponentB);
        shortfall += shortfallOf(row, bodies);
        softness += row.m_cfm / row.m_jacDiagABInv;
        leastImpulse = std::min<btScalar>(leastImpulse, row.m_appliedImpulse);
    }
    btSolverBody& bodyA = bodies[rows[first].m_solverBodyIdA];
    btSolverBody& bodyB = bodies[rows[first].m_solverBodyIdB];
    const btScalar mobility = a.mobility(bodyA) + b.mobility(bodyB) + softness;
    if (!(mobility > 0)) return;
    const btScalar impulse = std::max(shortfall / mobility, -leastImpulse);
    for (int i = first; i < end; ++i) {
        rows[i].m_appliedImpulse = btScalar(rows[i].m_appliedImpulse) + impulse;
    }
    a.apply(bodyA, impulse);
    b.apply(bodyB, impulse);
}

}  // namespace

btScalar shortfallOf(const btSolverConstraint& row,
                     const btAlignedObjectArray<btSolverBody>& bodies) {
    const btSolverBody& a = bodies[row.m_solverBodyIdA];
    const btSolverBody& b = bodies[row.m_solverBodyIdB];
    const btScalar reached = row.m_contactNormal1.dot(a.m_deltaLinearVelocity) +
                             row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) +
                             row.m_contactNormal2.dot(b.m_deltaLinearVelocity) +
                             row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
    return (row.m_rhs - btScalar(row.m_appliedImpulse) * row.m_cfm) / row.m_jacDiagABInv - reached;
}

btScalar largestContactError(const btConstraintArray& rows,
                             const btAlignedObjectArray<btSolverBody>& bodies) {
    btScalar largest = 0;
    for (int i = 0; i < rows.size(); ++i) {
        if (!(rows[i].m_jacDiagABInv > 0)) continue;
        const btScalar shortfall = shortfallOf(rows[i], bodies);
        largest = std::max(largest, isPressed(rows[i]) ? btFabs(shortfall) : shortfall);
    }
    return largest;
}

void solveContactsTogether(btConstraintArray& rows, btAlignedObjectArray<btSolverBody>& bodies) {
    for (int first = 0, end = 0; first < rows.size(); first = end) {
        while (end < rows.size() && rows[end].m_solverBodyIdA == rows[first].m_solverBodyIdA &&
               rows[end].m_solverBodyIdB == rows[first].m_solverBodyIdB) {
            ++end;
        }
        if (end - first > 1) solveTogether(rows, first, end, bodies);
    }
}

}  // namespace bt_fluid::detail
