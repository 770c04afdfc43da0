#include "bt_fluid/bullet/group_solver.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include <algorithm>
#include <utility>

#include "bt_fluid/bullet/contact_rows.h"
#include "bt_fluid/bullet/mobility.h"
#include "bt_fluid/bullet/protected_members.h"

namespace bt_fluid::detail {
namespace {

constexpr int notLookedUp = -2;
constexpr int notInFluid = -1;

/// Returns the velocity that a solver body would end with if no constraint acted.
Vector6 freeVelocityOf(const btSolverBody& body) {
    return toVector6(body.m_linearVelocity + body.m_externalForceImpulse,
                     body.m_angularVelocity + body.m_externalTorqueImpulse);
}

void transformInPlace(const Matrix6& factor, btVector3& linear, btVector3& angular) {
    const Vector6 transformed = factor * toVector6(linear, angular);
    linear = transformed.linear();
    angular = transformed.angular();
}

/// A direct (MLCP) solver has built its matrix from the rows while it set them up.
void rebuildMatrixOf(btSequentialImpulseConstraintSolver& solver, bool isMultiBodySolver,
                     const btContactSolverInfo& info) {
    if (solver.getSolverType() != BT_MLCP_SOLVER) return;
    if (isMultiBodySolver) {
        auto& direct = static_cast<btMultiBodyMLCPConstraintSolver&>(solver);
        (direct.*DirectMultiBodySolverMembers::buildMatrix)(info);
    } else if (auto& direct = static_cast<btMLCPSolver&>(solver);
               (direct.*DirectSolverMembers::rows).size() > 0) {
        (direct.*DirectSolverMembers::buildMatrix)(info);
    }
}

btMultiBody* multiBodyOf(const btCollisionObject* object) {
    const btMultiBodyLinkCollider* link = btMultiBodyLinkCollider::upcast(object);
    return link != nullptr && !link->isStaticOrKinematicObject() ? link->m_multiBody : nullptr;
}

}  // namespace

GroupSolver::RigidBody* GroupSolver::rigidBodyOf(int solverBody) {
    int& index = rigidBodyIndices_[solverBody];
    if (index != notLookedUp) return index == notInFluid ? nullptr : &rigidBodies_[index];
    index = notInFluid;
    btSolverBody& body = (solver_->*SolverMembers::bodies)[solverBody];
    btRigidBody* const original = body.m_originalBody;
    if (original == nullptr || !(original->getInvMass() > 0)) return nullptr;
    FluidCoupling* const coupling = source_->couple(*original);
    if (coupling == nullptr) return nullptr;

    const Matrix6 fluidMass = toMatrix6(coupling->fluidMass);
    const Matrix6 factor = mobilityFactorOf(*original, fluidMass);
    // The fluid also resists whatever the game has done to the body since its forces were applied.
    const Vector6 target = toVector6(coupling->targetVelocity);
    const Vector6 correction = toVector6(coupling->freeVelocity) - target -
                               lossToFluid(factor, fluidMass, freeVelocityOf(body) - target);
    body.m_externalForceImpulse += correction.linear();
    body.m_externalTorqueImpulse += correction.angular();
    // Each row adds its warm start again, in the new coordinates.
    body.m_deltaLinearVelocity.setZero();
    body.m_deltaAngularVelocity.setZero();

    index = rigidBodies_.size();
    rigidBodies_.push_back({coupling, solverBody, original, factor, correction});
    return &rigidBodies_[index];
}

GroupSolver::RowSide GroupSolver::rewriteRigidSide(int solverBody, btVector3& linear,
                                                   btVector3& angular, btVector3& angularResponse,
                                                   btScalar impulse, Omitted omitted) {
    if (solverBody < 0) return {};
    btSolverBody& body = (solver_->*SolverMembers::bodies)[solverBody];
    if (body.m_originalBody == nullptr) return {};
    const double mobility = linear.dot(linear * body.m_invMass) + angular.dot(angularResponse);
    const RigidBody* const inFluid = rigidBodyOf(solverBody);
    if (inFluid == nullptr) return {mobility, mobility, 0};

    const btVector3 missedLinear = omitted == Omitted::ForceAndTorque
                                       ? body.m_externalForceImpulse
                                       : inFluid->correction.linear();
    const btVector3 missedAngular =
        omitted == Omitted::Nothing ? inFluid->correction.angular() : body.m_externalTorqueImpulse;
    const double missed = linear.dot(missedLinear) + angular.dot(missedAngular);

    const Vector6 jacobian = toVector6(linear, angular) * inFluid->factor;
    linear = jacobian.linear();
    angular = angularResponse = jacobian.angular();
    body.m_deltaLinearVelocity += linear * impulse;
    body.m_deltaAngularVelocity += angular * impulse;
    return {mobility, dot(jacobian, jacobian), missed};
}

/// A multibody's row holds its response to a unit impulse, so that response is simply replaced.
GroupSolver::RowSide GroupSolver::rewriteLinkSide(btMultiBody& multiBody, int jacobian,
                                                  int velocity, btScalar impulse) {
    const int dofCount = 6 + multiBody.getNumDofs();
    const btScalar* const direction = &linkData_->m_jacobians[jacobian];
    btScalar* const linearized = &linkData_->m_deltaVelocitiesUnitImpulse[jacobian];
    const auto mobility = [&] {
        double sum = 0;
        for (int i = 0; i < dofCount; ++i) sum += direction[i] * linearized[i];
        return sum;
    };
    const auto warmStart = [&](btScalar amount) {
        if (amount == 0) return;
        multiBody.applyDeltaVeeMultiDof2(linearized, amount);
        for (int i = 0; i < dofCount; ++i) {
            linkData_->m_deltaVelocities[velocity + i] += linearized[i] * amount;
        }
    };

    const double oldMobility = mobility();
    const int index = articulations_.find(&multiBody);
    if (index < 0) return {oldMobility, oldMobility, 0};
    warmStart(-impulse);
    articulations_.evaluate(index, direction, linearized);
    warmStart(impulse);
    linkVelocityIndices_[index] = velocity;
    return {oldMobility, mobility(), 0};
}

/// Bullet stores a row's target velocity multiplied by its effective mass, `m_jacDiagABInv`.
template <class Row>
void GroupSolver::rescale(Row& row, const RowSide& a, const RowSide& b, Softness softness) {
    const double oldMobility = a.oldMobility + b.oldMobility;
    const double newMobility = a.newMobility + b.newMobility;
    if (!(row.m_jacDiagABInv > 0 && newMobility > 0)) return;
    const double compliance = softness == Softness::InMass ? row.m_cfm / row.m_jacDiagABInv : 0;
    const auto scale = btScalar((oldMobility + compliance) / (newMobility + compliance));
    row.m_rhs -= btScalar(a.missedVelocity + b.missedVelocity) * row.m_jacDiagABInv;
    row.m_rhs *= scale;
    row.m_jacDiagABInv *= scale;
    if (softness == Softness::InMass) {
        row.m_rhsPenetration *= scale;
        row.m_cfm *= scale;
    }
}

void GroupSolver::rewrite(btConstraintArray& rows, Omitted omitted, Softness softness) {
    for (int i = 0; i < rows.size(); ++i) {
        btSolverConstraint& row = rows[i];
        const btScalar impulse = row.m_appliedImpulse;
        const RowSide a =
            rewriteRigidSide(row.m_solverBodyIdA, row.m_contactNormal1, row.m_relpos1CrossNormal,
                             row.m_angularComponentA, impulse, omitted);
        const RowSide b =
            rewriteRigidSide(row.m_solverBodyIdB, row.m_contactNormal2, row.m_relpos2CrossNormal,
                             row.m_angularComponentB, impulse, omitted);
        rescale(row, a, b, softness);
    }
}

void GroupSolver::rewrite(btMultiBodyConstraintArray& rows, Omitted omitted, Softness softness) {
    for (int i = 0; i < rows.size(); ++i) {
        btMultiBodySolverConstraint& row = rows[i];
        const btScalar impulse = row.m_appliedImpulse;
        const RowSide a =
            row.m_multiBodyA != nullptr
                ? rewriteLinkSide(*row.m_multiBodyA, row.m_jacAindex, row.m_deltaVelAindex, impulse)
                : rewriteRigidSide(row.m_solverBodyIdA, row.m_contactNormal1,
                                   row.m_relpos1CrossNormal, row.m_angularComponentA, impulse,
                                   omitted);
        const RowSide b =
            row.m_multiBodyB != nullptr
                ? rewriteLinkSide(*row.m_multiBodyB, row.m_jacBindex, row.m_deltaVelBindex, impulse)
                : rewriteRigidSide(row.m_solverBodyIdB, row.m_contactNormal2,
                                   row.m_relpos2CrossNormal, row.m_angularComponentB, impulse,
                                   omitted);
        rescale(row, a, b, softness);
    }
}

void GroupSolver::setUp(btSequentialImpulseConstraintSolver& solver, const SolverGroup& group,
                        CouplingSource& source) {
    solver_ = &solver;
    source_ = &source;
    (solver.*SolverMembers::setUp)(group.bodies, group.bodyCount, group.manifolds,
                                   group.manifoldCount, group.joints, group.jointCount, group.info,
                                   group.drawer);
    rigidBodies_.resizeNoInitialize(0);
    rigidBodyIndices_.resizeNoInitialize(0);
    rigidBodyIndices_.resize((solver.*SolverMembers::bodies).size(), notLookedUp);

    btConstraintArray& jointRows = solver.*SolverMembers::jointRows;
    jointRows_.save(jointRows);
    rewrite(jointRows, Omitted::Nothing, Softness::Apart);
    rewrite(solver.*SolverMembers::contactRows, Omitted::Nothing, Softness::InMass);
    // Without the torque in its target, friction would let cargo creep across a heeled deck.
    rewrite(solver.*SolverMembers::frictionRows, Omitted::Torque, Softness::Apart);
    rewrite(solver.*SolverMembers::rollingRows, Omitted::Torque, Softness::Apart);
}

void GroupSolver::iterate(const SolverGroup& group) {
    btAlignedObjectArray<btSolverBody>& bodies = solver_->*SolverMembers::bodies;
    for (int i = 0; i < rigidBodies_.size(); ++i) {
        btSolverBody& body = bodies[rigidBodies_[i].solverBody];
        body.m_invMass = body.m_linearFactor = body.m_angularFactor = {1, 1, 1};
        body.m_originalBody = &unitMass_;
    }
    jointRows_.adapt(solver_->*SolverMembers::jointRows, bodies, unitMass_, group.info);
    rebuildMatrixOf(*solver_, linkData_ != nullptr, group.info);

    // Water makes the ratios of mass between joined bodies far larger than the game's own, and an
    // iterative solver slower. So it gets further rounds for as long as they help.
    constexpr int mostRounds = 10;
    constexpr btScalar negligibleError = 1e-3F;  // m/s or rad/s
    constexpr btScalar contactWeight = 0.1F;  // Bullet's contacts are never as exact as its joints.
    constexpr btScalar leastProgress = 0.9F;
    const int rounds = solver_->getSolverType() == BT_MLCP_SOLVER ? 1 : mostRounds;
    btScalar error = BT_LARGE_FLOAT;
    btConstraintArray& contacts = solver_->*SolverMembers::contactRows;
    // A link's rows have no warm start, so the contacts of its cargo would be solved against a link
    // that is still falling, and the cargo would creep.
    const bool hasLinkRows = linkData_ != nullptr && linkData_->m_jacobians.size() > 0;
    for (int round = 0; round < rounds; ++round) {
        if (rounds > 1 && !hasLinkRows) solveContactsTogether(contacts, bodies);
        (solver_->*SolverMembers::iterate)(group.bodies, group.bodyCount, group.manifolds,
                                           group.manifoldCount, group.joints, group.jointCount,
                                           group.info, group.drawer);
        const btScalar before = std::exchange(
            error, std::max(jointRows_.largestError(solver_->*SolverMembers::jointRows, bodies),
                            contactWeight * largestContactError(contacts, bodies)));
        if (!(error > negligibleError && error < leastProgress * before)) break;
    }

    for (int i = 0; i < rigidBodies_.size(); ++i) {
        const RigidBody& inFluid = rigidBodies_[i];
        btSolverBody& body = bodies[inFluid.solverBody];
        body.m_originalBody = inFluid.original;
        transformInPlace(inFluid.factor, body.m_deltaLinearVelocity, body.m_deltaAngularVelocity);
        transformInPlace(inFluid.factor, body.m_pushVelocity, body.m_turnVelocity);
        inFluid.coupling->solvedVelocity =
            toVec6(freeVelocityOf(body) +
                   toVector6(body.m_deltaLinearVelocity, body.m_deltaAngularVelocity));
        inFluid.coupling->solved = true;
    }
}

void GroupSolver::leaveOutAppliedForces() {
    btAlignedObjectArray<btSolverBody>& bodies = solver_->*SolverMembers::bodies;
    for (int i = 0; i < bodies.size(); ++i) {
        const int index = rigidBodyIndices_[i];
        const Vector6 kept = index >= 0 ? rigidBodies_[index].correction : Vector6{};
        bodies[i].m_externalForceImpulse = kept.linear();
        bodies[i].m_externalTorqueImpulse = kept.angular();
    }
}

void GroupSolver::finish(const SolverGroup& group) {
    jointRows_.restore(solver_->*SolverMembers::jointRows);
    (solver_->*SolverMembers::finish)(group.bodies, group.bodyCount, group.info);
}

void GroupSolver::solve(btSequentialImpulseConstraintSolver& solver, const SolverGroup& group,
                        CouplingSource& source) {
    setUp(solver, group, source);
    iterate(group);
    finish(group);
}

/// A base without links, contacts or joints is a free body, and its applied forces are enough.
void GroupSolver::addArticulations(const SolverGroup& group, CouplingSource& source) {
    const auto add = [&](btMultiBody* multiBody) {
        if (multiBody != nullptr) articulations_.add(*multiBody, source);
    };
    articulations_.clear();
    for (int i = 0; i < group.bodyCount; ++i) {
        btMultiBody* const multiBody = multiBodyOf(group.bodies[i]);
        if (multiBody != nullptr && multiBody->getNumLinks() > 0) add(multiBody);
    }
    for (int i = 0; i < group.manifoldCount; ++i) {
        if (group.manifolds[i]->getNumContacts() == 0) continue;
        add(multiBodyOf(group.manifolds[i]->getBody0()));
        add(multiBodyOf(group.manifolds[i]->getBody1()));
    }
    for (int i = 0; i < group.multiBodyJointCount; ++i) {
        add(group.multiBodyJoints[i]->getMultiBodyA());
        add(group.multiBodyJoints[i]->getMultiBodyB());
    }
    linkVelocityIndices_.resizeNoInitialize(0);
    linkVelocityIndices_.resize(articulations_.size(), -1);
}

void GroupSolver::solveMultiBody(btMultiBodyConstraintSolver& solver, const SolverGroup& group,
                                 CouplingSource& source, AppliedForces forces) {
    using Members = MultiBodySolverMembers;
    addArticulations(group, source);
    solver.*Members::joints = group.multiBodyJoints;
    solver.*Members::jointCount = group.multiBodyJointCount;
    linkData_ = &(solver.*Members::data);
    setUp(solver, group, source);
    rewrite(solver.*Members::jointRows, Omitted::ForceAndTorque, Softness::Apart);
    rewrite(solver.*Members::contactRows, Omitted::Nothing, Softness::InMass);
    rewrite(solver.*Members::frictionRows, Omitted::Nothing, Softness::InMass);
    rewrite(solver.*Members::rollingRows, Omitted::Torque, Softness::Apart);
    rewrite(solver.*Members::spinningRows, Omitted::Torque, Softness::Apart);
    iterate(group);

    for (int i = 0; i < articulations_.size(); ++i) {
        const int velocity = linkVelocityIndices_[i];
        if (velocity >= 0)
            articulations_.addSolverChange(i, &linkData_->m_deltaVelocities[velocity]);
    }
    articulations_.finish(group.info.m_timeStep);
    if (forces == AppliedForces::LaterSolve) leaveOutAppliedForces();
    finish(group);
    solver.*Members::joints = nullptr;
    solver.*Members::jointCount = 0;
    linkData_ = nullptr;
}

}  // namespace bt_fluid::detail
