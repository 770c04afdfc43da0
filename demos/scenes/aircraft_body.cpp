#include "demos/scenes/aircraft_body.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>

namespace bt_fluid::demos {

Object& addAircraft(Scene& scene, std::string name, const Airframe& airframe, btScalar span,
                    const AircraftLook& look, const btTransform& pose) {
    auto& shape = scene.keep<btCompoundShape>();
    shape.addChildShape(at(0.4F, 0, 0), &scene.keep<btCapsuleShapeX>(0.45F, 2.4F));
    shape.addChildShape(at(-2.9F, 0.15F, 0), &scene.keep<btBoxShape>(btVector3(1.6F, 0.1F, 0.1F)));
    const btScalar wingHeight =
        airframe.aero.wings.empty() ? 0 : airframe.aero.wings[0].position.y();
    shape.addChildShape(at(-0.2F, wingHeight + 0.15F, 0),
                        &scene.keep<btBoxShape>(btVector3(0.4F, 0.05F, span / 2)));
    Object& aircraft = scene.addBody(std::move(name), shape, airframe.mass, pose, look.parts());
    aircraft.body->setMassProps(airframe.mass, airframe.inertia);
    aircraft.body->updateInertiaTensor();
    return aircraft;
}

LandingGear::LandingGear(Scene& scene, btRigidBody& body, const std::vector<btVector3>& contacts)
    : vehicle_(
          scene.keep<btRaycastVehicle>(btRaycastVehicle::btVehicleTuning(), &body,
                                       &scene.keep<btDefaultVehicleRaycaster>(&scene.world()))) {
    constexpr btScalar radius = 0.21F, travel = 0.3F, sag = 0.06F;
    btRaycastVehicle::btVehicleTuning tuning;
    tuning.m_suspensionStiffness = standardGravity / (sag * btScalar(contacts.size()));
    tuning.m_suspensionCompression = 5;
    tuning.m_suspensionDamping = 6;
    tuning.m_maxSuspensionForce = 50 * body.getMass();
    tuning.m_frictionSlip = 0.8F;
    vehicle_.setCoordinateSystem(2, 1, 0);
    for (const btVector3& contact : contacts) {
        vehicle_.addWheel(contact + btVector3(0, radius + travel - sag, 0), {0, -1, 0}, {0, 0, 1},
                          travel, radius, tuning, vehicle_.getNumWheels() == 0);
    }
    body.setActivationState(DISABLE_DEACTIVATION);
    scene.world().addAction(&vehicle_);
}

void LandingGear::set(btScalar steering, btScalar brake, btScalar timeStep) {
    const btRigidBody& body = *vehicle_.getRigidBody();
    vehicle_.setSteeringValue(-0.4F * btClamped<btScalar>(steering, -1, 1) /
                                  (1 + body.getLinearVelocity().length2() / 30),
                              0);
    constexpr btScalar rollingFriction = 0.02F, brakingFriction = 0.35F;
    const btScalar weight = body.getMass() * standardGravity;
    for (const int wheel : {1, 2}) {
        vehicle_.setBrake((rollingFriction + brake * brakingFriction) * weight * timeStep / 2,
                          wheel);
    }
}

bool LandingGear::touches() const {
    for (int i = 0; i < vehicle_.getNumWheels(); ++i) {
        if (vehicle_.getWheelInfo(i).m_wheelsSuspensionForce > 0) return true;
    }
    return false;
}

}  // namespace bt_fluid::demos
