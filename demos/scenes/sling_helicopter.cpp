#include "demos/scenes/sling_helicopter.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>

#include "demos/scenes/props.h"
#include "demos/scenes/rotorcraft_look.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar helicopterMass = 1100;
constexpr btScalar lineLength = 6;
constexpr btScalar winchDrop = 0.8F;   ///< The line starts this far below the centre of mass.
constexpr btScalar eyeHeight = 0.55F;  ///< It ends this far above the crate's centre.

Object& addHelicopter(Scene& scene, const HelicopterSettings& settings, const btVector3& start) {
    auto& shape = scene.keep<btCompoundShape>();
    shape.addChildShape(at(0.3F, 0, 0), &scene.keep<btBoxShape>(btVector3(1.8F, 0.75F, 0.7F)));
    shape.addChildShape(at(-3.9F, 0.6F, 0), &scene.keep<btBoxShape>(btVector3(2.4F, 0.15F, 0.15F)));
    auto& pontoon = scene.keep<btCapsuleShapeX>(0.3F, 3.6F);
    shape.addChildShape(at(0, -1.3F, -1.2F), &pontoon);
    shape.addChildShape(at(0, -1.3F, 1.2F), &pontoon);
    Object& object =
        scene.addBody("Helicopter", shape, helicopterMass, at(start), helicopterParts(settings));
    // Bullet would spread the mass evenly over the bounding box, with its long tail.
    object.body->setMassProps(helicopterMass, {700, 2200, 2400});
    object.body->updateInertiaTensor();
    scene.makeFloat(object);
    return object;
}

}  // namespace

SlingHelicopter::SlingHelicopter(Scene& scene, const btVector3& start, Object& crate,
                                 const btVector3& deck)
    : scene_(scene),
      crate_(crate),
      settings_(helicopter(scene.environment(), helicopterMass + 150, 5)),
      object_(addHelicopter(scene, settings_, start)),
      action_(scene.keep<HelicopterAction>(scene.environment(), *object_.body, settings_)),
      pilot_(*object_.body, settings_.controller),
      mainBlades_(bladesOf(settings_.mainRotor, {rgb(0x24272b)})),
      tailBlades_(bladesOf(*settings_.tailRotor, {rgb(0x24272b)})),
      deck_(deck),
      sea_(crate.pose().getOrigin() * btVector3(1, 0, 1)),
      hook_(winch() - btVector3(0, lineLength, 0)) {}

btVector3 SlingHelicopter::winch() const {
    return object_.pose()({0, -winchDrop, 0});
}

/// The crate hangs in a sling, so the line pulls on whichever face is on top.
btVector3 SlingHelicopter::crateEye() const {
    const btTransform pose = crate_.pose();
    const btVector3 up = pose.getBasis()[1];
    const int axis = up.closestAxis();
    return pose.getOrigin() +
           pose.getBasis().getColumn(axis) * (up[axis] < 0 ? -eyeHeight : eyeHeight);
}

void SlingHelicopter::update(btScalar timeStep, const Controls* input) {
    secondsSinceRelease_ += timeStep;
    if (input != nullptr) {
        if (input->primary) release();
        action_.setControls(RotorcraftPilot::byHand(*input));
    } else {
        action_.setControls(action_.engineOn() ? carry(timeStep) : autorotate(timeStep));
    }
    pullLine(timeStep);
    markWater(timeStep);
}

RotorcraftControls SlingHelicopter::carry(btScalar timeStep) {
    const btVector3 position = object_.pose().getOrigin();
    const btVector3 crate = crate_.pose().getOrigin();
    const btVector3 destination = boundForDeck_ ? deck_ : sea_;
    const btScalar hanging = winchDrop + lineLength + eyeHeight;
    const btScalar cruise = deck_.y() + hanging + 3;
    const auto apart = [](const btVector3& a, const btVector3& b) {
        return ((a - b) * btVector3(1, 0, 1)).length();
    };

    btVector3 goal = hooked_ ? destination : crate;
    if (!hooked_) {
        const bool fetching =
            secondsSinceRelease_ > 6 && (apart(position, crate) < 6 || boundForDeck_);
        goal.setY(fetching ? crate.y() + hanging - 0.4F : cruise);
    } else if (apart(position, destination) < 2.5F) {
        goal.setY(destination.y() + hanging - 0.8F);
        if (tension_ == 0 && crate.y() < destination.y() + 0.7F) {
            cratesLanded_ += boundForDeck_ ? 1 : 0;
            boundForDeck_ = !boundForDeck_;
            release();
        }
    } else {
        // It lifts the crate clear before it moves off.
        goal = position.lerp(goal, position.y() > cruise - 2 ? 1 : 0);
        goal.setY(cruise);
    }
    // Moving toward a swinging load damps its swing.
    if (tension_ > 0) goal += (crate - position) * btVector3(1.2F, 0, 1.2F);
    return pilot_.hoverAt(goal, 4, 0, timeStep);
}

/// It glides into the wind, flares to shed its speed and sink, and cushions the touch with the
/// rotor's energy.
RotorcraftControls SlingHelicopter::autorotate(btScalar timeStep) {
    release();
    const btScalar height = object_.pose().getOrigin().y() - 1.6F;
    RotorcraftControls controls = pilot_.fly({height > 30 ? 22.0F : 6.0F, 0, 0}, 0, timeStep);
    controls.pitch =
        btClamped<btScalar>(controls.pitch, -0.5F, btClamped<btScalar>(height / 6, 0, 0.8F));
    const btScalar excessSink = -object_.body->getLinearVelocity().y() - 0.8F - 0.9F * height;
    controls.climb = btClamped<btScalar>(excessSink, 0, 1);
    return height > 0 ? controls : RotorcraftControls{0, 0, 0, -0.3F};
}

void SlingHelicopter::release() {
    hooked_ = false;
    secondsSinceRelease_ = 0;
}

void SlingHelicopter::pullLine(btScalar timeStep) {
    const btVector3 top = winch();
    hooked_ = hooked_ || (secondsSinceRelease_ > 6 && hook_.distance(crateEye()) < 1.2F);
    tension_ = 0;
    if (!hooked_) {
        // A free hook is too light to pull on the helicopter, and is only drawn.
        const btVector3 before = hook_;
        hookVelocity_ += (btVector3(0, -standardGravity, 0) - hookVelocity_ * 0.8F) * timeStep;
        const btVector3 line = hook_ + hookVelocity_ * timeStep - top;
        hook_ = top + line * (lineLength / btMax(line.length(), lineLength));
        hookVelocity_ = (hook_ - before) / timeStep;
        return;
    }
    hook_ = crateEye();
    hookVelocity_.setZero();
    const btScalar stretch = hook_.distance(top) - lineLength;
    if (stretch <= 0) return;
    btRigidBody& craft = *object_.body;
    btRigidBody& load = *crate_.body;
    const btVector3 down = (hook_ - top).normalized();
    const btScalar rate = down.dot(load.getLinearVelocity() - craft.getLinearVelocity());
    tension_ = btMax<btScalar>(load.getMass() * (50 * stretch + 6 * rate), 0);
    craft.applyForce(down * tension_, top - craft.getCenterOfMassPosition());
    load.applyForce(-down * tension_, hook_ - load.getCenterOfMassPosition());
    load.activate();
}

/// Draws the downwash on the water, as rings that spread from under the rotor and as spray.
void SlingHelicopter::markWater(btScalar timeStep) {
    if ((secondsToMark_ -= timeStep) > 0) return;
    secondsToMark_ += 0.05F;
    Environment& environment = scene_.environment();
    const btVector3 hub = object_.pose()(settings_.mainRotor.position);
    const btScalar radius = settings_.mainRotor.radius;
    const btScalar induced = action_.inducedVelocity();
    const btScalar strength = btClamped<btScalar>(induced / 7, 0, 1) *
                              btClamped<btScalar>(2 - hub.y() / (1.6F * radius), 0, 1);
    if (strength < 0.05F) return;

    // The wind carries the jet aside on its way down.
    const btVector3 wind = environment.windAt(hub) - object_.body->getLinearVelocity();
    const btVector3 center = (hub + wind * (hub.y() / (2 * induced))) * btVector3(1, 0, 1);
    const btScalar bearing = 2.39996F * btScalar(++marks_ % 1000);
    const btVector3 outward(btCos(bearing), 0, btSin(bearing));
    const btVector3 point = center + outward * (radius * (0.85F + 0.2F * scatter(marks_)));
    const std::optional<WaterHit> surface = environment.waterBelow(point + btVector3(0, 2, 0));
    if (!surface || (point - deck_).absolute()[(point - deck_).closestAxis()] < 7) return;
    const btVector3 throwing = outward * (0.9F * induced);
    scene_.addSplash({0, environment.time(), surface->position, throwing / 4, 0.45F * radius,
                      5 * strength, throwing});
    // The jet's gusts dent the water by about their dynamic pressure.
    if (surface->water->settings().wakes)
        surface->water->disturb({point, radius / 4, 0.06F * strength, 0.2F * strength});
}

void SlingHelicopter::show(Overlay& overlay) const {
    const btScalar blur = action_.rotorSpeed() / settings_.rotorSpeed;
    const RotorSettings& main = settings_.mainRotor;
    const RotorSettings& tail = *settings_.tailRotor;
    showRotor(overlay.parts, mainBlades_, main.radius, object_.pose(), main.position,
              action_.discNormal(), action_.rotorAngle(), blur);
    showRotor(overlay.parts, tailBlades_, tail.radius, object_.pose(),
              tail.position - btVector3(0, 0, 0.16F), tail.axis, action_.tailRotorAngle(), blur);
    overlay.parts.push_back(rod(winch(), hook_, 0.025F, {rgb(0xe8e2d0)}));
    overlay.parts.push_back(sphere(0.12F, gloss(0xff7a1a), at(hook_)));
}

}  // namespace bt_fluid::demos
