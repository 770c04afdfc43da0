// The inflow, the speed and the disc's tilt are solved together for the end of each substep, by
// Newton's method from their last values. In steady flight one round is enough.

#include "bt_fluid/forces/rotor/rotor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {
namespace {

constexpr int mostRounds = 24;
constexpr float flapStop = 0.35F;  ///< The disc cannot tilt further than this, radians.

/// Returns the least of a body's moments of inertia. Bullet locks an axis whose moment is 0.
float leastInertiaOf(const Body& body) {
    const btVector3& inverse = body.rigidBody().getInvInertiaDiagLocal();
    return 1 / max(float(inverse[inverse.maxAxis()]), tiny);
}

/// Returns the matrix that has one value along a unit axis, and another across it.
Sym3 aboutAxis(const Vec3& axis, float along, float across) {
    return plusDiagonal(square(axis, along - across), across);
}

}  // namespace

void RotorForce::addTo(StepPoint& stepPoint) const {
    LinearizedForce linearized = zeroForce();
    linearized.load = load - damping * (stepPoint.velocity() - velocity);
    linearized.damping = damping;
    stepPoint.add(linearized);
}

void Rotor::setSettings(const RotorSettings& settings, double meter) {
    geometry_ = geometryOf(settings, meter);
    meter_ = float(meter);
    turnSign_ = float(turnSignOf(settings.handedness));
    mirror_ = turnSign_ < 0 ? -1 : 1;
    const btVector3 shaft = settings.axis.normalized();
    btVector3 first;
    btVector3 second;
    btPlaneSpace1(shaft, first, second);
    frame_ = {toVec3(first), toVec3(shaft.cross(first)) * mirror_, toVec3(shaft)};
    position_ = toVec3(settings.position);
    hingeOffset_.reset();
    if (settings.hingeOffset) hingeOffset_ = float(*settings.hingeOffset);
    if (!hingeOffset_) tiltX_ = tiltY_ = 0;

    const double density = settings.medium == Medium::Air ? 1.225 : 1000;
    broadsideTorque_ =
        float(density * geometry_.bladeArea * std::pow(geometry_.radius / meter, 3) / 4);
}

Mat3 Rotor::discFrame() const {
    const float z = std::sqrt(1 - tiltX_ * tiltX_ - tiltY_ * tiltY_);
    const float bend = 1 / (1 + z);
    const float shear = -tiltX_ * tiltY_ * bend;
    return {{1 - tiltX_ * tiltX_ * bend, shear, -tiltX_},
            {shear, 1 - tiltY_ * tiltY_ * bend, -tiltY_},
            {tiltX_, tiltY_, z}};
}

float Rotor::hubStiffness() const {
    // The blades pull outward on their hinges. At rest, their weight holds them on their stops.
    const float ofWeight = 5 * meter_ / geometry_.radius;
    const float turning = speed_ + bodySpin_;
    return geometry_.inertia * (0.75F * hingeOffset_.value_or(0) * turning * turning + ofWeight);
}

float Rotor::flapTime(const DiscMedium& medium) const {
    // This is 16 over the Lock number and the speed.
    const float radius = geometry_.radius;
    const float damping = float(medium.density) * radius * radius * radius * geometry_.bladeArea *
                          abs(speed_) * (2 * piF / 16);
    return geometry_.inertia / max(damping, geometry_.inertia);
}

bool Rotor::solveSpeed(const BladeLoads& loads, const RotorInput& input, float start,
                       float duration) {
    const RotorDrive& drive = input.drive;
    const float resistance = -loads.load.angular.z;
    if (drive.kind == RotorDrive::Kind::Speed) {
        torque_ = resistance;
        return true;
    }
    const float inertiaRate = geometry_.inertia / duration;
    const auto geared = float(input.gearedTorque);
    const float present = resistance + geared + inertiaRate * (speed_ - start);
    float slope = inertiaRate + loads.spinDamping;
    const float power = float(drive.power) * meter_ * meter_;
    float driving = 0;
    if (drive.kind == RotorDrive::Kind::Governor) {
        const auto target = float(drive.speed);
        driving = std::clamp(present + slope * (target - speed_), 0.0F, power / max(target, 1e-3F));
    } else if (power != 0) {
        // Power over speed has no limit at rest. So the torque stops rising at the speed at which
        // broadside blades would absorb that power.
        const float slowest = std::cbrt(abs(power) / broadsideTorque_);
        const float pace = max(abs(speed_), slowest);
        driving = power / pace;
        if (power > 0 && speed_ > slowest) slope += driving / pace;
        // A generator can stop the rotor, but does not turn it back.
        if (power < 0) driving = std::clamp(present - slope * speed_, driving, -driving);
    }
    const float change = (driving - present) / max(slope, tiny);
    speed_ += change;
    torque_ = driving - geared;
    return abs(change) <= 0.005F * abs(speed_) + 1e-4F;
}

bool Rotor::solveTilt(const BladeLoads& loads, const Vec3& discSpin, float duration) {
    // The disc is a gyroscope, which the blades' moment precesses against the hub's stiffness.
    const float turning = speed_ + bodySpin_;
    const float momentum = geometry_.inertia * turning;
    const float stiffness = hubStiffness();
    const float excessX = loads.load.angular.x + stiffness * tiltY_ - momentum * discSpin.y;
    const float excessY = loads.load.angular.y - stiffness * tiltX_ + momentum * discSpin.x;
    // As complex numbers, the change is the excess over `direct` + i·`crossed`.
    const double direct = loads.tiltDamping * speed_ + momentum / duration;
    const double crossed = loads.tiltDamping / duration + stiffness + momentum * bodySpin_;
    const double size = direct * direct + crossed * crossed;
    Vec3 change{float((excessX * direct + excessY * crossed) / size),
                float((excessY * direct - excessX * crossed) / size), 0};
    // The disc halts where it meets its stops. To slide along them would do work on the body.
    const Vec3 tilt{tiltX_, tiltY_, 0};
    if (length(tilt + change) > flapStop) {
        const float outward = dot(tilt, change);
        const float changeSquare = max(dot(change, change), tiny);
        const float room = max(flapStop * flapStop - dot(tilt, tilt), 0);
        change =
            change *
            min((std::sqrt(outward * outward + changeSquare * room) - outward) / changeSquare, 1);
    }
    tiltX_ += change.x;
    tiltY_ += change.y;
    return length(change) < 0.007F;
}

void Rotor::step(const Body& body, const DiscMedium& medium, const RotorInput& input,
                 float duration, RotorForce& force) {
    const Mat3 basis = toMat3(body.pose().getBasis());
    const Vec3 spin = toVec3(body.angularVelocity()) * basis;
    const Vec3 velocity =
        toVec3(body.linearVelocity() - medium.velocity) * basis + cross(spin, position_);
    const Vec6 hub{frame_ * velocity, frame_ * spin * mirror_};

    if (input.drive.kind == RotorDrive::Kind::Speed) speed_ = float(input.drive.speed);
    // A rotor that is not held to a speed keeps its own spin when the body turns under it.
    if (std::exchange(hasStepped_, true) && input.drive.kind == RotorDrive::Kind::Power)
        speed_ -= hub.angular.z - bodySpin_;
    bodySpin_ = hub.angular.z;
    const float startSpeed = speed_;
    const float startX = tiltX_;
    const float startY = tiltY_;
    const Vec3 cyclic = frame_ * toVec3(input.cyclic);
    const btVector3 shaft = toBullet(basis * frame_.z);
    const float edgewiseSquare = hub.linear.x * hub.linear.x + hub.linear.y * hub.linear.y;

    BladeLoads loads{};
    Vec3 discSpin{};
    for (int round = 0; round < mostRounds; ++round) {
        const float gain = medium.groundGain(shaft, geometry_.radius, edgewiseSquare, meanInduced_);
        const Mat3 disc = discFrame();
        discSpin = {dot(disc.x, hub.angular) - (tiltY_ - startY) / duration,
                    dot(disc.y, hub.angular) + (tiltX_ - startX) / duration, speed_ + bodySpin_};
        const BladeMotion motion{disc * hub.linear,       discSpin,
                                 float(input.collective), cyclic.x - tiltX_,
                                 cyclic.y - tiltY_,       float(medium.density * medium.share),
                                 float(medium.viscosity), gain * gain * gain};
        loads = bladeLoads(geometry_.blades, motion, induced_);
        meanInduced_ = loads.meanInduced;
        const bool tiltSettled = !hingeOffset_ || solveTilt(loads, discSpin, duration);
        const bool speedSettled = solveSpeed(loads, input, startSpeed, duration);
        if (tiltSettled && speedSettled && !(loads.imbalance > 0.02F)) break;
    }
    thrust_ = loads.load.linear.z;
    if (!isFinite(loads.load) ||
        !std::isfinite(speed_ + tiltX_ + tiltY_ + meanInduced_ + torque_)) {
        speed_ = 0;
        return reset();
    }
    if (medium.share * medium.density == 0) {
        induced_ = {};
        meanInduced_ = 0;
    }
    angle_ += speed_ * duration;
    angle_ -= 2 * piF * std::floor(angle_ / (2 * piF) + 0.5F);
    addLoads(body, loads, discSpin, input, duration, force);
}

void Rotor::addLoads(const Body& body, const BladeLoads& loads, const Vec3& discSpin,
                     const RotorInput& input, float duration, RotorForce& force) const {
    const float handed = abs(turnSign_);
    const float inertia = leastInertiaOf(body);
    const Mat3 disc = discFrame();
    const Vec3 push = loads.load.linear * disc;
    Vec3 moment{0, 0, -handed * torque_};
    float tiltDamping = loads.tiltDamping;
    // Blades that lie on their stops act as rigid ones.
    if (hingeOffset_ && tiltX_ * tiltX_ + tiltY_ * tiltY_ < 0.999F * flapStop * flapStop) {
        const float stiffness = hubStiffness();
        moment += Vec3{-tiltY_, tiltX_, 0} * stiffness;
        // The disc lags behind a turn of the body, by the step or by its own time to follow.
        const float followRate = loads.tiltDamping / geometry_.inertia;
        tiltDamping =
            (stiffness + abs(thrust_) * length(position_)) * duration / (1 + duration * followRate);
    } else {
        // The gyroscopic torque is explicit, and would make a nutation grow. A damping of hH²/2I
        // prevents that. The blades are trusted to give half of their own, as they may be stalled.
        const float momentum = handed * geometry_.inertia * discSpin.z;
        const float ratio = min(abs(momentum) * duration / inertia, 1e3F);
        const float further = max(abs(momentum) * ratio - tiltDamping, 0) / 2;
        moment += Vec3{loads.load.angular.x - momentum * discSpin.y - further * discSpin.x,
                       loads.load.angular.y + momentum * discSpin.x - further * discSpin.y, 0} *
                  disc;
        tiltDamping += further;
    }

    // The damping leaves out how each load depends on the other velocities. That matters only for a
    // body so light that the blades could stop it within a step, which is then damped evenly.
    const float mobility = float(body.inverseMass()) + dot(position_, position_) / inertia;
    const float evenLinear = max(2 * loads.axialDamping - 1 / (mobility * duration), 0);
    const float evenAngular =
        max(2 * (loads.tiltDamping + loads.spinDamping) - inertia / duration, 0);

    const Mat3 basis = toMat3(body.pose().getBasis());
    const Vec3 arm = basis * position_;
    const Vec3 shaft = basis * frame_.z;
    force.load += actingAt(arm, basis * (push * frame_));
    force.load.angular += basis * (moment * frame_) * mirror_;
    force.damping += actingAt(arm, aboutAxis(shaft, max(loads.axialDamping, evenLinear),
                                             max(loads.edgewiseDamping, evenLinear)));
    const bool turnsWithBody = input.drive.kind != RotorDrive::Kind::Power && torque_ != 0;
    const float spinDamping = turnsWithBody ? handed * loads.spinDamping : 0;
    force.damping.angular +=
        aboutAxis(shaft, max(spinDamping, evenAngular), max(tiltDamping, evenAngular));
}

std::optional<Wash> Rotor::wash(const Body& body, const DiscMedium& medium) const {
    const btMatrix3x3& basis = body.pose().getBasis();
    const btVector3 arm = basis * position();
    const btVector3 velocity =
        body.linearVelocity() + body.angularVelocity().cross(arm) - medium.velocity;
    return washOf(body, medium,
                  {body.pose().getOrigin() + arm, basis * normal(), geometry_.radius, velocity,
                   meanInduced_});
}

void Rotor::reset() {
    hasStepped_ = false;
    induced_ = {};
    meanInduced_ = tiltX_ = tiltY_ = bodySpin_ = thrust_ = torque_ = 0;
}

void Rotor::serialize(Archive& archive) {
    for (std::size_t i = 0; i < annulusCount; ++i) archive.members(induced_[i]);
    archive.members(meanInduced_, speed_, angle_, tiltX_, tiltY_, bodySpin_, thrust_, torque_,
                    hasStepped_);
}

void Rotor::draw(btIDebugDraw& drawer, const Body& body) const {
    drawDisc(drawer, body, position(), normal(), geometry_.radius, thrust_);
}

}  // namespace bt_fluid::detail
