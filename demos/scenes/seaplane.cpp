#include "demos/scenes/seaplane.h"

#include <BulletCollision/CollisionShapes/btCompoundShape.h>

#include "demos/scenes/aircraft_body.h"
#include "demos/scenes/boat_look.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar restingHeight = 1.4F;

Airframe floatplane() {
    Airframe airframe = lightAircraft();
    airframe.aero.dragArea = 0.55F;
    airframe.propeller.power = 185e3F;
    return airframe;
}

/// A float's two halves about its step, behind which the bottom rises clear of the water.
std::vector<HullSections> halvesOfAFloat() {
    HullSections fore = sectionsOf({3.1F, 0.75F, btRadians(13)});
    for (auto& section : fore) {
        for (btVector3& point : section) point *= btVector3(1, 1.7F, 1);
    }
    HullSections aft;
    for (const btScalar share : {1.0F, 0.75F, 0.5F, 0.25F, 0.0F}) {
        const btScalar top = fore.front().front().y();
        const btScalar keel = 0.08F + 0.33F * share;
        for (btVector3& point : aft.emplace_back(fore.front())) {
            point = {-2.8F * share, keel + point.y() * (top - keel) / top,
                     point.z() * (1 - 0.8F * share * share)};
        }
    }
    return {fore, aft};
}

Object& addOnFloats(Scene& scene, const Airframe& airframe, const AircraftLook& look,
                    const btVector3& place) {
    Object& plane = addAircraft(scene, "Seaplane", airframe, airframe.aero.wings[0].span, look,
                                at(place.x(), restingHeight, place.z()));
    auto& shape = static_cast<btCompoundShape&>(*plane.body->getCollisionShape());
    const Paint silver = gloss(0xd5d9dc);
    BuoyancySettings settings;
    for (const btScalar side : {-1.25F, 1.25F}) {
        const btTransform step = at(-0.35F, -1.8F, side);
        for (const HullSections& half : halvesOfAFloat()) {
            shape.addChildShape(
                step, scene.keep<std::unique_ptr<btConvexHullShape>>(convexShapeOf(half)).get());
            plane.parts.push_back({meshOf(surfaceOf(half)), silver, step});
        }
        for (const btScalar x : {-0.6F, 1.1F}) {
            plane.parts.push_back(rod({x, -1.25F, side}, {x, -0.45F, 0.3F * side}, 0.035F, silver));
            plane.parts.push_back(rod({x, -1.25F, side}, {x, -1.25F, 0}, 0.035F, silver));
        }
        settings.fins.push_back(rudderAt({-3.2F, -1.35F, side}, 0.3F, 0.22F));
        plane.parts.push_back(finOf(settings.fins.back(), silver));
    }
    scene.makeFloat(plane, settings);
    return plane;
}

}  // namespace

Seaplane::Seaplane(Scene& scene, const btVector3& place)
    : airframe_(floatplane()),
      look_(AircraftLook::ofLightAircraft(airframe_, AircraftLook::Gear::None)),
      object_(addOnFloats(scene, airframe_, look_, place)),
      aero_(scene.keep<AeroAction>(scene.environment(), *object_.body, airframe_.aero)),
      engine_(
          scene.keep<PropellerAction>(scene.environment(), *object_.body, airframe_.propeller)) {}

void Seaplane::update(btScalar timeStep, const Controls* input) {
    PilotControls controls;
    btScalar opening = 0;
    if (input != nullptr) {
        // On the water, the stick steers too.
        const btScalar steering =
            object_.buoyancy->submergedVolume() > 0 ? input->right : 3 * aero_.sideslip();
        controls = {hold_.trim() - 0.6F * input->forward, input->right, input->twist + steering};
        opening = input->lever;
    } else {
        controls = takeOffAndCircle(timeStep);
        const bool cruising = object_.pose().getOrigin().y() > 15;
        opening = (cruising ? 0.5F : 2) - engine_.throttle();
    }
    controls.flaps = 0.4F;
    aero_.setControls(controls);
    object_.buoyancy->setRudder(controls.yaw);
    engine_.setThrottle(btClamped<btScalar>(engine_.throttle() + opening * timeStep / 2, 0, 1));
    look_.animate(object_.parts, controls, engine_.throttle(), timeStep);
}

PilotControls Seaplane::takeOffAndCircle(btScalar timeStep) {
    const FlightState state(*object_.body);
    const btScalar height = state.position.y() - restingHeight;
    if (height < 2) {
        const btScalar pitch = btRadians(aero_.airspeed() > 24 ? 8 : 4);
        PilotControls controls = hold_.fly(state, aero_, pitch, 0, timeStep);
        controls.yaw = -3 * state.heading - 2 * state.yawRate;
        return controls;
    }
    const btScalar pitch =
        btClamped<btScalar>(0.004F * (45 - height) - 0.02F * state.velocity.y(), -0.1F, 0.12F);
    const btScalar bank = state.bankToward({60, 0, 60}, btRadians(btMin<btScalar>(height, 35)));
    return hold_.fly(state, aero_, pitch, bank, timeStep);
}

void Seaplane::present(Overlay& overlay) const {
    showInstruments(overlay, FlightState(*object_.body), aero_.airspeed(),
                    aero_.stall() > 0.1F && aero_.airspeed() > 15);
    overlay.gauges.push_back({"Throttle", 100 * engine_.throttle(), 0, 100, "%"});
}

}  // namespace bt_fluid::demos
