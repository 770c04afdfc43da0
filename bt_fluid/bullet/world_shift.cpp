#include "bt_fluid/bullet/world_shift.h"

#include <BulletDynamics/ConstraintSolver/btConeTwistConstraint.h>
#include <BulletDynamics/ConstraintSolver/btGeneric6DofConstraint.h>
#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>
#include <BulletDynamics/ConstraintSolver/btHingeConstraint.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>
#include <BulletDynamics/ConstraintSolver/btSliderConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include <set>

namespace bt_fluid::detail {
namespace {

/// A joint with one body has Bullet's shared fixed body on its other side, which cannot be moved.
void shiftAnchor(btTypedConstraint& joint, const btVector3& origin) {
    const btRigidBody& fixed = btTypedConstraint::getFixedBody();
    const bool isA = &joint.getRigidBodyA() == &fixed;
    if (!isA && &joint.getRigidBodyB() != &fixed) return;
    const auto shiftFrame = [&](auto& typed) {
        btTransform a = typed.getFrameOffsetA();
        btTransform b = typed.getFrameOffsetB();
        (isA ? a : b).getOrigin() -= origin;
        typed.setFrames(a, b);
    };
    switch (joint.getConstraintType()) {
        case POINT2POINT_CONSTRAINT_TYPE: {
            auto& ball = static_cast<btPoint2PointConstraint&>(joint);
            return isA ? ball.setPivotA(ball.getPivotInA() - origin)
                       : ball.setPivotB(ball.getPivotInB() - origin);
        }
        case HINGE_CONSTRAINT_TYPE:
            return shiftFrame(static_cast<btHingeConstraint&>(joint));
        case CONETWIST_CONSTRAINT_TYPE:
            return shiftFrame(static_cast<btConeTwistConstraint&>(joint));
        case SLIDER_CONSTRAINT_TYPE:
            return shiftFrame(static_cast<btSliderConstraint&>(joint));
        case D6_CONSTRAINT_TYPE:
        case D6_SPRING_CONSTRAINT_TYPE:
            return shiftFrame(static_cast<btGeneric6DofConstraint&>(joint));
        case D6_SPRING_2_CONSTRAINT_TYPE:
        case FIXED_CONSTRAINT_TYPE:
            return shiftFrame(static_cast<btGeneric6DofSpring2Constraint&>(joint));
        default:
            return;
    }
}

}  // namespace

void shiftWorld(btDiscreteDynamicsWorld& world, const btVector3& origin) {
    std::set<btMultiBody*> multiBodies;
    std::set<btMotionState*> motionStates;
    const btCollisionObjectArray& objects = world.getCollisionObjectArray();
    for (int i = 0; i < objects.size(); ++i) {
        btCollisionObject& object = *objects[i];
        if (object.getInternalType() == btCollisionObject::CO_SOFT_BODY) continue;
        // The setters would count as the game's, so the poses are written directly.
        object.getWorldTransform().getOrigin() -= origin;
        object.getInterpolationWorldTransform().getOrigin() -= origin;
        world.updateSingleAabb(&object);

        btRigidBody* const body = btRigidBody::upcast(&object);
        btMotionState* const state = body != nullptr ? body->getMotionState() : nullptr;
        if (state != nullptr && motionStates.insert(state).second) {
            btTransform pose;
            state->getWorldTransform(pose);
            pose.getOrigin() -= origin;
            state->setWorldTransform(pose);
        }
        const btMultiBodyLinkCollider* const link = btMultiBodyLinkCollider::upcast(&object);
        if (link == nullptr || !multiBodies.insert(link->m_multiBody).second) continue;
        btMultiBody& multiBody = *link->m_multiBody;
        multiBody.setBasePos(multiBody.getBasePos() - origin);
        for (int j = 0; j < multiBody.getNumLinks(); ++j)
            multiBody.getLink(j).m_cachedWorldTransform.getOrigin() -= origin;
    }
    for (int i = 0; i < world.getNumConstraints(); ++i)
        shiftAnchor(*world.getConstraint(i), origin);
}

}  // namespace bt_fluid::detail
