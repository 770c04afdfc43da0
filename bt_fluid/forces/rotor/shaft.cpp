#include "bt_fluid/forces/rotor/shaft.h"

#include <algorithm>
#include <cmath>

namespace bt_fluid::detail {

ShaftSolver::TorqueRange ShaftSolver::rangeAt(double speed) const {
    const RotorDrive& drive = shaft_.drive;
    const double power = std::abs(double{drive.power});
    const double friction = shaft_.friction;
    if (power == 0) return {0, -friction, friction, 0, 0};
    if (drive.kind == RotorDrive::Kind::Governor) {
        const double most = power / std::max(double{drive.speed}, 1e-3);
        return {drive.speed, -friction, most, 0, most};
    }
    // Power over speed has no limit at rest. So the torque stops rising at the speed at which
    // broadside blades would absorb that power.
    const double slowest = std::cbrt(power / shaft_.nominalBroadside);
    const double torque = power / std::max(std::abs(speed), slowest);
    if (drive.power > 0)
        return {0, torque, torque, torque, torque, speed > slowest ? torque / speed : 0};
    // A generator can stop the rotor, but does not turn it back.
    const double brake = std::max(torque, friction);
    return {0, -brake, brake, -torque, torque};
}

bool ShaftSolver::improve(float& speed, double resistance, double damping) {
    const double present = speed;
    if (shaft_.drive.kind == RotorDrive::Kind::Speed) {
        torque_ = driveTorque_ = resistance;
        return true;
    }
    const TorqueRange range = rangeAt(present);
    const double needed = resistance + shaft_.inertiaRate * (present - shaft_.startSpeed);
    // The damping is an estimate. One that is too small makes a light rotor overshoot and hunt from
    // one substep to the next, while one that is too large only slows the convergence.
    const double slope = shaft_.inertiaRate + 2 * damping + range.damping;
    // Blades at rest have no damping. The move is then limited by a torque that grows with its
    // square, as that of working blades does.
    const double curvature = shaft_.presentBroadside / 10;
    const auto speedUnder = [&](double torque) {
        const double excess = torque - needed;
        const double root = std::sqrt(slope * slope + 4 * curvature * std::abs(excess));
        return present + 2 * excess / (slope + root);
    };
    const double slowest = speedUnder(range.least);
    const double fastest = speedUnder(range.most);
    double next = std::min(std::max(range.target, slowest), fastest);
    torque_ = std::clamp(needed + slope * (range.target - present), range.least, range.most);
    driveTorque_ = std::clamp(torque_, range.leastOfDrive, range.mostOfDrive);

    // Once the solution is bracketed, no move goes past the middle of the bracket.
    (next > present ? low_ : high_) = present;
    next = std::clamp(next, (low_ + present) / 2, (present + high_) / 2);
    speed = float(next);
    return std::abs(next - present) <= 0.005 * std::abs(next) + 1e-4;
}

}  // namespace bt_fluid::detail
