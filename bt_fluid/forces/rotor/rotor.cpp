// The inflow, the speed and the disc's tilt are solved together for the end of each substep, by
// Newton's method from their last values. The speed is moved only when the other two have settled,
// since the blades' torque means little before that. In steady flight one round is enough.

#include "bt_fluid/forces/rotor/rotor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"

namespace bt_fluid::detail {
namespace {

constexpr int mostRoundsAtOneSpeed = 8;
constexpr int mostRoundsForFlow = 24;
constexpr int mostRounds = 96;
constexpr float flapStop = 0.35F;  ///< The disc cannot tilt further than this, radians.
// Steering asks for no more than these, radians.
constexpr float mostSteeredTilt = 0.18F;
constexpr float mostSteeredCyclic = 0.38F;

Vec3 limitedTo(const Vec3& vector, float most) {
    return vector * (most / max(length(vector), most));
}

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

    dragMoment_ = geometry_.bladeArea * std::pow(double{geometry_.radius}, 3) / 8;
    nominalDensity_ = (settings.medium == Medium::Air ? 1.225 : 1000) / (meter * meter * meter);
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

Shaft Rotor::shaftFor(const DiscMedium& medium, RotorDrive drive, float duration) const {
    drive.power *= meter_ * meter_;
    constexpr double broadsideDrag = 2;
    const double density = medium.density * medium.share + medium.otherDensity;
    return {drive,
            speed_,
            double{geometry_.inertia} / duration,
            geometry_.friction,
            broadsideDrag * dragMoment_ * nominalDensity_,
            broadsideDrag * dragMoment_ * density};
}

void Rotor::addOtherMedium(const DiscMedium& medium, float collective, BladeLoads& loads) const {
    if (!(medium.otherDensity > 0)) return;
    // The blades are taken as flat plates, with a normal force of 1.2 times the sine of their
    // pitch.
    const float sine = std::sin(collective);
    const float turning = speed_ + bodySpin_;
    const auto perSpeed =
        float(medium.otherDensity * dragMoment_ * (0.02 + 1.2 * sine * sine) * abs(turning));
    loads.load.angular.z -= perSpeed * turning;
    loads.spinDamping += 2 * perSpeed;
}

Vec3 Rotor::tiltChangeFor(const RotorSteering& steering, const BladeLoads& loads) const {
    const Vec3 moment = cross(frame_ * position_, loads.load.linear * discFrame()) +
                        Vec3{-tiltY_, tiltX_, 0} * hubStiffness();
    const Vec3 missing = frame_ * toVec3(steering.moment) * mirror_ - moment;
    const Vec3 tilt{tiltX_, tiltY_, 0};
    const Vec3 change = Vec3{missing.y, -missing.x, 0} * (1 / float(steering.stiffness));
    return limitedTo(tilt + change, mostSteeredTilt) - tilt;
}

bool Rotor::solveTilt(const BladeLoads& loads, const Vec3& hubSpin, const Vec3& discSpin,
                      const RotorInput& input, float duration) {
    // The disc is a gyroscope, which the blades' moment precesses against the hub's stiffness.
    const float turning = speed_ + bodySpin_;
    const float momentum = geometry_.inertia * turning;
    const float stiffness = hubStiffness();
    float excessX = loads.load.angular.x + stiffness * tiltY_ - momentum * discSpin.y;
    float excessY = loads.load.angular.y - stiffness * tiltX_ + momentum * discSpin.x;
    const float perCyclic = loads.tiltDamping * speed_;
    const float spring = stiffness + momentum * bodySpin_;

    Vec3 steered{};
    if (input.steering && perCyclic > tiny) {
        // The cyclic is that under which the disc would come to rest at the wanted tilt. So it
        // cancels the flapping that an edgewise flow causes, however fast that flow turns.
        const Vec3 wanted = tiltChangeFor(*input.steering, loads);
        const Vec3 flapping = discSpin - hubSpin;
        const float restingX = excessX + momentum * flapping.y + loads.tiltDamping * flapping.x;
        const float restingY = excessY - momentum * flapping.x + loads.tiltDamping * flapping.y;
        const Vec3 missing{-spring * wanted.y - restingX, spring * wanted.x - restingY, 0};
        const Vec3 further = limitedTo(missing, perCyclic) * (1 / perCyclic);
        steered = limitedTo(cyclic_ + wanted + further, mostSteeredCyclic) - cyclic_;
        cyclic_ += steered;
        excessX += perCyclic * steered.x;
        excessY += perCyclic * steered.y;
    }

    // As complex numbers, the change is the excess over `direct` + i·`crossed`.
    const double direct = perCyclic + momentum / duration;
    const double crossed = loads.tiltDamping / duration + spring;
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
    return length(change) < 0.007F && length(steered) < 0.02F;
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
    if (std::exchange(hasStepped_, true) && input.drive.setsTorque())
        speed_ -= hub.angular.z - bodySpin_;
    bodySpin_ = hub.angular.z;
    const float startSpeed = speed_;
    const float startX = tiltX_;
    const float startY = tiltY_;
    cyclic_ = frame_ * toVec3(input.cyclic);
    cyclic_.z = 0;
    const btVector3 shaft = toBullet(basis * frame_.z);
    const float edgewiseSquare = hub.linear.x * hub.linear.x + hub.linear.y * hub.linear.y;

    ShaftSolver solver(shaftFor(medium, input.drive, duration));
    const auto geared = float(input.gearedTorque);
    BladeLoads loads{};
    Vec3 discSpin{};
    int roundsAtSpeed = 0;
    for (int round = 1; round <= mostRounds; ++round) {
        const float gain = medium.groundGain(shaft, geometry_.radius, edgewiseSquare, meanInduced_);
        const Mat3 disc = discFrame();
        const Vec3 hubSpin = disc * hub.angular;
        discSpin = {hubSpin.x - (tiltY_ - startY) / duration,
                    hubSpin.y + (tiltX_ - startX) / duration, speed_ + bodySpin_};
        const BladeMotion motion{disc * hub.linear,       discSpin,
                                 float(input.collective), cyclic_.x - tiltX_,
                                 cyclic_.y - tiltY_,      float(medium.density * medium.share),
                                 float(medium.viscosity), gain * gain * gain};
        loads = bladeLoads(geometry_.blades, motion, induced_);
        addOtherMedium(medium, motion.collective, loads);
        meanInduced_ = loads.meanInduced;
        const bool tiltSettled =
            !hingeOffset_ || solveTilt(loads, hubSpin, discSpin, input, duration);
        const bool flowSettled = tiltSettled && !(loads.imbalance > 0.02F);
        if (!flowSettled && ++roundsAtSpeed < mostRoundsAtOneSpeed) continue;
        roundsAtSpeed = 0;
        const bool speedSettled =
            solver.improve(speed_, geared - loads.load.angular.z, loads.spinDamping);
        if (speedSettled && (flowSettled || round >= mostRoundsForFlow)) break;
    }
    driveTorque_ = solver.driveTorque();
    torque_ = solver.torque() - geared;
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

    // The loads are partly explicit, and can overshoot on a body that turns far within a step.
    if (!input.bodyIsFree || !input.drive.isUnpowered()) return;
    const auto energyAt = [this](double speed) {
        return geometry_.inertia * (speed + bodySpin_) * (speed + bodySpin_) / 2;
    };
    const float kept =
        force.removeGain(body, medium.velocity, energyAt(startSpeed), energyAt(speed_), duration);
    speed_ -= (speed_ + bodySpin_) * (1 - kept);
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
    // Steering cancels the blades' own moment, so the body feels only what the hub passes on.
    const float bladeDamping = input.steering ? tiltDamping : loads.tiltDamping;
    const float evenAngular = max(2 * (bladeDamping + loads.spinDamping) - inertia / duration, 0);

    const Mat3 basis = toMat3(body.pose().getBasis());
    const Vec3 arm = basis * position_;
    const Vec3 shaft = basis * frame_.z;
    force.load += actingAt(arm, basis * (push * frame_));
    force.load.angular += basis * (moment * frame_) * mirror_;
    force.damping += actingAt(arm, aboutAxis(shaft, max(loads.axialDamping, evenLinear),
                                             max(loads.edgewiseDamping, evenLinear)));
    const bool turnsWithBody = !input.drive.setsTorque() && driveTorque_ != 0;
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
    meanInduced_ = tiltX_ = tiltY_ = bodySpin_ = thrust_ = torque_ = driveTorque_ = 0;
}

void Rotor::serialize(Archive& archive) {
    for (std::size_t i = 0; i < annulusCount; ++i) archive.members(induced_[i]);
    archive.members(meanInduced_, speed_, angle_, tiltX_, tiltY_, bodySpin_, thrust_, torque_,
                    driveTorque_, hasStepped_);
}

void Rotor::draw(btIDebugDraw& drawer, const Body& body, btScalar weight) const {
    drawDisc(drawer, body, position(), normal(), geometry_.radius, thrust_ / weight);
}

}  // namespace bt_fluid::detail
