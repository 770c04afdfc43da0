#include "bt_fluid/forces/aero/aero_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/bullet/force_drawing.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/aero/bluff_loads.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/wing_force.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/wings/trim.h"

namespace bt_fluid::detail {
namespace {

std::string errorIn(const AeroSettings& settings, double meter) {
    Checks checks;
    checks.notNegative("dragArea", settings.dragArea.value_or(0))
        .finite("up", settings.up)
        .within("trim", settings.trim, -1, 1);
    return checks.error().empty() ? detail::errorIn(settings.wings, meter) : checks.error();
}

bool isBall(const Hull& hull) {
    return hull.ballCount == 1 && hull.facetCount == 0;
}

}  // namespace

AeroModel::AeroModel(Environment& environment, btRigidBody& body, const AeroSettings& settings)
    : ForceModel(environment, body, "AeroAction"), hull_(context()->hulls), settings_(settings) {
    context()->ground.countUsers(1);
    if (!accept(errorIn(settings, meter()))) return;
    wings_.setWings(settings.wings, settings.up);
    wings_.setTrim(settings.trim);
    hull_.follow(shapeFor(settings));
    if (!hasGeometry() && ForceModel::valid()) report(hull_.error());
}

AeroModel::~AeroModel() {
    if (context() != nullptr) context()->ground.countUsers(-1);
}

Result<void> AeroModel::setSettings(const AeroSettings& settings) {
    std::string error = errorIn(settings, meter());
    if (context() != nullptr && error.empty()) {
        SharedHull next(context()->hulls);
        next.follow(shapeFor(settings));
        if (settings.wings.empty() && !settings.dragArea) error = next.error();
        if (error.empty() && next.get() != hull()) forgetHull();
        if (error.empty()) hull_ = next;
    }
    if (auto accepted = accept(error); !accepted) return accepted;
    settings_ = settings;
    wings_.setWings(settings_.wings, settings_.up);
    wings_.setTrim(settings_.trim);
    return {};
}

Result<void> AeroModel::setControls(const PilotControls& controls) {
    if (same(controls, wings_.controls())) return {};
    if (const std::string error = errorIn(controls); !error.empty()) return report(error);
    wings_.setControls(controls);
    if (context() != nullptr && enabled() && !wind_.isZero()) body().activate();
    if (!reportedIneffectiveControl_ && ForceModel::valid()) reportIneffectiveControl();
    return {};
}

void AeroModel::reportIneffectiveControl() {
    const auto isIneffective = [&](btScalar input, Control control) {
        return input != 0 && wings_.effectOf(control) != ControlEffect::Turns;
    };
    const char* error = nullptr;
    if (isIneffective(controls().pitch, Control::Elevator)) {
        error = "pitch does nothing; give a level wing a Control::Elevator surface";
    } else if (isIneffective(controls().roll, Control::Aileron)) {
        error = "roll does nothing; give a wing a Control::Aileron surface";
    } else if (isIneffective(controls().yaw, Control::Rudder)) {
        error = "yaw does nothing; give an upright fin a Control::Rudder surface";
    }
    reportedIneffectiveControl_ = error != nullptr;
    if (error != nullptr) report(error);
}

Result<void> AeroModel::trimFor(btScalar airspeed) {
    if (!valid()) return context() != nullptr ? context()->errors.report(error()) : Error{error()};
    const btScalar height = context()->up().dot(body().pose().getOrigin());
    const FluidProperties air = context()->air.propertiesAt(height);
    // A body has no gravity of its own until it is added to the world.
    const btVector3 gravity =
        body().object().getBroadphaseHandle() ? body().gravity() : context()->world.getGravity();
    const btScalar displaced = hull() != nullptr ? hull()->volume * air.density : 0;
    const Result<btScalar> trim = trimOf(
        wings_,
        {airspeed, (body().mass() - displaced) * gravity.length(), controls().flaps, air, meter()});
    if (!trim) return report("trimFor: " + trim.error());
    settings_.trim = *trim;
    wings_.setTrim(*trim);
    return {};
}

btVector3 AeroModel::worldUp() const {
    if (context() == nullptr) return {0, 1, 0};
    const Planform& planform = wings_.planform();
    const btVector3 up = context()->up() * body().pose().getBasis();
    return up.dot3(planform.forward, planform.up, planform.right);
}

Vec6 AeroModel::load() const {
    return ownLoad_ + hullReadOut_.buoyancy + hullReadOut_.pressureDrag + hullReadOut_.friction +
           hullReadOut_.underWay;
}

btVector3 AeroModel::airflow() const {
    const Planform& planform = wings_.planform();
    return toBullet(motion_.velocity.linear).dot3(planform.forward, planform.up, planform.right);
}

bool AeroModel::updateHull() {
    const HullChange change = hull_.follow(shapeFor(settings_));
    // A step in the added mass is no slam.
    if (change == HullChange::Refitted) startsWithAir_ = true;
    if (change != HullChange::Replaced) return change != HullChange::None;
    if (!hasGeometry()) report(hull_.error());
    forgetHull();
    return true;
}

void AeroModel::forgetHull() {
    entrained_ = {};
    hullReadOut_ = {};
    startsWithAir_ = true;
}

void AeroModel::reset() {
    entrained_ = {};
    hullReadOut_ = {};
    motion_ = {};
    ownLoad_ = {};
    stalledShare_ = 0;
    startsWithAir_ = true;
}

void AeroModel::serialize(Archive& archive) {
    hull_.serialize(archive, shapeFor(settings_), archive.version() >= 3);
    wings_.serializeControls(archive, "an aircraft's controls");
    archive.members(entrained_, hullReadOut_, AsDouble{air_.density}, wind_, AsDouble{inverseMass_},
                    motion_.velocity, motion_.density, motion_.viscosity, ownLoad_, stalledShare_,
                    startsWithAir_);
    if (archive.version() >= 2) return archive.members(wash_);
    if (archive.loading()) wash_.setZero();
}

float AeroModel::prepare(const Substep& substep) {
    updateHull();
    AirMass& air = context()->air;
    const btVector3& origin = body().pose().getOrigin();
    const btScalar height = substep.up.dot(origin);
    air_ = air.propertiesAt(height);
    wind_ = air.windAt(origin);
    wash_ = washOverBody();
    inverseMass_ = body().inverseMass();

    const Planform& planform = wings_.planform();
    const btScalar radius = std::max<btScalar>(planform.reach, hull() ? hull()->radius : 0);
    const btScalar travel = btFabs(substep.up.dot(body().linearVelocity())) * substep.duration;
    WaterSample near;
    if (!context()->buoyancy.interiors.replaceSamples({&body(), hull() ? hull()->volume : 0},
                                                      origin, &origin, &near, 1)) {
        near = {waterNear(context()->waters, origin, radius + travel + planform.main.span)};
    }
    waterLevel_ = near.waterBody != nullptr ? std::optional(height + near.depth) : std::nullopt;

    const double vacuum = 1e-12 / (meter() * meter() * meter());
    if (!hasGeometry() || air_.density < vacuum || near.depth > radius + travel) {
        reset();
        return 0;
    }
    if (!wings_.empty()) exposeWings(substep.up);
    return std::max(2 * float(radius), radius > 0 ? 0.0F : float(meter()));
}

/// A body's own propellers are left out. The shape meets one flow as a whole, so a small propeller
/// at its centre would seem to blow on all of it.
btVector3 AeroModel::washOverBody() const {
    const btVector3& origin = body().pose().getOrigin();
    btScalar diameter = hull() != nullptr ? hull()->diameter : 2 * wings_.planform().reach;
    if (diameter == 0) diameter = btSqrt(settings_.dragArea.value_or(0));
    btVector3 sum(0, 0, 0);
    if (diameter == 0) return sum;
    context()->washes.forEachNear(origin, diameter / 2, Medium::Air, [&](const Wash& wash) {
        if (wash.owner != &body().object()) sum += wash.overBody(origin, diameter);
    });
    return sum;
}

void AeroModel::exposeWings(const btVector3& up) {
    const btTransform& pose = body().pose();
    const Planform& planform = wings_.planform();

    std::optional<Ground> ground = context()->ground.below(context()->world, pose.getOrigin(), up,
                                                           planform.main.span + planform.reach);
    std::optional<btScalar> depth;
    if (waterLevel_) {
        const btScalar clearance = up.dot(pose.getOrigin()) - *waterLevel_;
        if (!ground || clearance < ground->height) ground = Ground{up, clearance};
        if (clearance < planform.reach) depth = -clearance;
    }
    wings_.exposeToAir(context()->air, pose, wind_, up, depth);
    wings_.addWashes(context()->washes, Medium::Air, pose);
    if (ground) wings_.setGround(ground->normal * pose.getBasis(), ground->height);
}

void AeroModel::evaluate(StepPoint& stepPoint) {
    const Vec6 velocity = stepPoint.velocity() - Vec6{toVec3(wind_), {}};
    const float clearance =
        waterLevel_ ? float(stepPoint.substep().up.dot(stepPoint.pose().getOrigin()) - *waterLevel_)
                    : unlimited;
    const float dryDensity =
        float(air_.density) *
        std::clamp(0.5F + clearance / (hull() ? hull()->diameter : float(meter())), 0.0F, 1.0F);

    // The velocity at the first step point lacks the game's latest impulse, of which a body in air
    // keeps nearly all. So the loads are evaluated at the body's own velocity and extrapolated
    // back.
    const Vec6 ahead = stepPoint.isFirst() ? body().velocity() - stepPoint.velocity() : Vec6{};
    WingForce force = evaluateWings(wings_, stepPoint, velocity + ahead, air_);
    LinearizedForce& linearized = force.linearized;
    const Vec6 inWash = velocity - Vec6{toVec3(wash_), {}};
    if (settings_.dragArea) {
        addAreaDrag(float(*settings_.dragArea), dryDensity, inWash.linear + ahead.linear,
                    linearized);
    }
    if (hull() != nullptr && isBall(*hull())) {
        const BallOf<Column>& ball = hull()->balls.front();
        addMagnusLift(stepPoint.basis() * hull()->boxCenter, ball.radius.lane[0], dryDensity,
                      inWash + ahead, linearized);
    }
    if (stepPoint.isFirst()) {
        ownLoad_ = linearized.load;
        motion_ = force.motion;
        if (!wings_.empty()) stalledShare_ = force.stalledShare;
    }
    linearized.load += linearized.damping * ahead;
    stepPoint.add(linearized);
    if (hull() != nullptr) immerseHull(stepPoint, inWash, clearance);
}

void AeroModel::immerseHull(StepPoint& stepPoint, const Vec6& velocity, float clearance) {
    const bool skipsSlam = std::exchange(startsWithAir_, false) || stepPoint.wasPlaced();
    const bool nearWater = clearance < hull()->radius;
    const float drag = settings_.dragArea ? 0.0F : 1.0F;

    // Near water, the air is treated as a fluid whose surface is below the body instead of above
    // it.
    ConditionsOf<float>& conditions =
        stepPoint.immerse(*hull(), entrained_, hullReadOut_).conditions;
    conditions.up =
        toVec3(nearWater ? -stepPoint.substep().up : stepPoint.substep().up) * stepPoint.basis();
    conditions.depth = nearWater ? clearance : unlimited;
    conditions.velocity = {velocity.linear * stepPoint.basis(),
                           velocity.angular * stepPoint.basis()};
    conditions.gravity = toVec3(body().gravity());
    conditions.density = float(air_.density);
    conditions.viscosity = float(air_.viscosity);
    conditions.scales = trueScales;
    conditions.scales.pressureDrag = drag;
    conditions.scales.friction = drag;
    conditions.scales.lift = drag;
    conditions.scales.wingArea = planformAreaOf(settings_.wings);
    conditions.scales.underWay = 0;
    conditions.scales.waveDamping = 0;
    conditions.scales.slamming = skipsSlam ? 0.0F : 1.0F;
}

bool AeroModel::shouldActivate(const Substep& substep) {
    AirMass& air = context()->air;
    const btVector3& origin = body().pose().getOrigin();
    const btScalar density = air.propertiesAt(substep.up.dot(origin)).density;
    return updateHull() || body().inverseMass() != inverseMass_ ||
           btFabs(density - air_.density) > btScalar(1e-4) * air_.density ||
           air.windHasChanged(origin, wind_ + wash_ - washOverBody());
}

void AeroModel::draw(btIDebugDraw& drawer) const {
    if (hull() != nullptr) {
        const Vec6 onHull = wings_.empty() ? load() : load() - ownLoad_;
        drawForce(drawer, body().pose().getOrigin(), toBullet(onHull.linear) / referenceWeight(),
                  hull()->diameter, {1, 0.2F, 0.2F});
    }
    wings_.draw(drawer, body().pose(), referenceWeight(), motion_);
}

}  // namespace bt_fluid::detail
