#pragma once

// This file finds the speed of a rotor's shaft at the end of a substep.

#include <LinearMath/btScalar.h>

#include <cstdint>
#include <limits>

namespace bt_fluid::detail {

/// Tells how a rotor's shaft is driven.
struct RotorDrive {
    enum class Kind : std::uint8_t { Power, Speed, Governor };
    Kind kind = Kind::Power;
    btScalar speed = 0;  ///< rad/s
    btScalar power = 0;  ///< W

    bool isUnpowered() const { return kind != Kind::Speed && power <= 0; }
    /// Returns true if the drive's torque does not follow a change of the rotor's speed.
    bool setsTorque() const { return kind == Kind::Power || isUnpowered(); }
};

/// Holds what stays the same through a substep. All of it is in the world's units.
struct Shaft {
    RotorDrive drive;
    double startSpeed;
    double inertiaRate;  ///< This is the rotor's inertia over the substep's duration.
    double friction;
    /// The blades' torque over their speed squared when they are broadside to their path, in the
    /// fluid that they are made for and in the one that they are in.
    double nominalBroadside, presentBroadside;
};

/// Solves the implicit Euler step of a shaft's speed by Newton's method, within a bracket.
class ShaftSolver {
public:
    explicit ShaftSolver(const Shaft& shaft) : shaft_(shaft) {}

    /// Moves `speed` toward the solution, and returns true if the move was small. `resistance` is
    /// the torque against the shaft at that speed, with the inflow in balance, and `damping` is
    /// about its derivative.
    bool improve(float& speed, double resistance, double damping);

    /// The torque on the shaft from the drive alone, and together with the friction.
    float driveTorque() const { return float(driveTorque_); }
    float torque() const { return float(torque_); }

private:
    /// The shaft gets whatever torque in this range brings it nearest to the target speed.
    struct TorqueRange {
        double target;
        double least, most;
        double leastOfDrive, mostOfDrive;  ///< Any torque beyond these is friction.
        double damping = 0;                ///< This is minus the torque's derivative by the speed.
    };
    TorqueRange rangeAt(double speed) const;

    Shaft shaft_;
    double low_ = -std::numeric_limits<double>::max();
    double high_ = std::numeric_limits<double>::max();
    double driveTorque_ = 0;
    double torque_ = 0;
};

}  // namespace bt_fluid::detail
