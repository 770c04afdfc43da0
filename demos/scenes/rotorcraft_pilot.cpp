#include "demos/scenes/rotorcraft_pilot.h"

#include "demos/scenes/angles.h"

namespace bt_fluid::demos {

RotorcraftControls RotorcraftPilot::fly(const btVector3& velocity, btScalar heading,
                                        btScalar timeStep) {
    // The craft takes its response time to tilt, so its speed is corrected more slowly than that.
    const btScalar gain = 0.45F / limits_.responseTime;
    const btVector3 error = (velocity - body_.getLinearVelocity()) * btVector3(1, 0, 1);
    lean_ += error * (0.1F * gain * timeStep / btMax<btScalar>(error.length2(), 1));
    const btVector3 stick = (error * gain + lean_) / (standardGravity * limits_.maxTilt);
    const btScalar present = headingOf(body_);
    const btVector3 ahead(btCos(present), 0, btSin(present));
    return {-stick.dot(ahead), stick.dot(ahead.cross({0, 1, 0})),
            gain * btNormalizeAngle(heading - present) / limits_.maxYawRate,
            velocity.y() / limits_.maxClimbRate};
}

RotorcraftControls RotorcraftPilot::hoverAt(const btVector3& point, btScalar speed,
                                            btScalar heading, btScalar timeStep) {
    const btVector3 offset = point - body_.getCenterOfMassPosition();
    btVector3 velocity = offset * btVector3(1, 0, 1) * (0.16F / limits_.responseTime);
    velocity *= speed / btMax(velocity.length(), speed);
    velocity.setY(btClamped<btScalar>(0.6F * offset.y(), -1.8F, 2));
    return fly(velocity, heading, timeStep);
}

}  // namespace bt_fluid::demos
