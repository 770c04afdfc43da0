#include "bt_fluid/wings/trim.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {
namespace {

constexpr btScalar angleStep = 0.01F;  // rad

/// Returns the zero of an increasing function, or the end of the range that is nearest to it.
template <class Function>
btScalar rootOf(const Function& function, btScalar low, btScalar high) {
    for (int round = 0; round < 20; ++round) {
        const btScalar middle = (low + high) / 2;
        (function(middle) < 0 ? low : high) = middle;
    }
    return (low + high) / 2;
}

struct Reading {
    btScalar pitch;   ///< This is the pitch input.
    btScalar lift;    ///< N
    btScalar moment;  ///< Nose up, N·m.
    btScalar stalledShare;
};

/// Holds wings in the flow of a cruise, at any angle of attack.
class WindTunnel {
public:
    WindTunnel(WingSet wings, const Cruise& cruise) : wings_(std::move(wings)), cruise_(cruise) {
        wings_.exposeUniformly();
        wings_.setTrim(0);
    }

    Reading at(btScalar angle, btScalar pitch) {
        const Planform& axes = wings_.planform();
        const btVector3 along = axes.forward * btCos(angle) - axes.up * btSin(angle);
        wings_.setControls({pitch, 0, 0, cruise_.flaps});
        const WingLoads loads = wings_.loads({{toVec3(along * cruise_.airspeed), {}},
                                              float(cruise_.air.density),
                                              float(cruise_.air.viscosity)});
        return {pitch, toBullet(loads.load.linear).dot(axes.right.cross(along)),
                toBullet(loads.load.angular).dot(axes.right), loads.stalledShare};
    }

    /// Uses the elevator setting that leaves the smallest pitching moment.
    Reading balancedAt(btScalar angle) {
        return at(angle, rootOf([&](btScalar pitch) { return at(angle, pitch).moment; }, -1, 1));
    }

private:
    WingSet wings_;
    Cruise cruise_;
};

/// Returns the smallest angle of attack at which the balanced wings lift the weight.
Result<btScalar> angleFor(WindTunnel& tunnel, const Cruise& cruise) {
    btScalar mostLift = 0;
    for (int i = -80; i < 140; ++i) {
        const btScalar angle = btScalar(i) * angleStep;
        const Reading reading = tunnel.balancedAt(angle);
        if (reading.lift > 0 && reading.stalledShare > 0.5F) break;
        if (reading.lift >= cruise.weight) {
            return rootOf([&](btScalar a) { return tunnel.balancedAt(a).lift - cruise.weight; },
                          angle - angleStep, angle);
        }
        mostLift = btMax(mostLift, reading.lift);
    }
    if (!(mostLift > 0)) return Error{"the wings give no lift in this air"};
    const btScalar stallSpeed = cruise.airspeed * btSqrt(cruise.weight / mostLift);
    return Error{"airspeed is " + toText(cruise.airspeed) + "; it must be above " +
                 toText(std::ceil(10 * stallSpeed) / 10) +
                 ", where it stalls, unless the wing is made larger or the body lighter"};
}

}  // namespace

Result<btScalar> trimOf(WingSet wings, const Cruise& cruise) {
    Checks checks;
    checks.positive("airspeed", cruise.airspeed)
        .within("airspeed", cruise.airspeed, 0, 1e4 * cruise.meter)
        .positive("the body's weight in air", cruise.weight);
    if (!checks.error().empty()) return Error{checks.error()};
    if (wings.effectOf(Control::Elevator) != ControlEffect::Turns) {
        return Error{
            "there is nothing to trim with; give a level wing a Control::Elevator surface"};
    }
    const btScalar chord = wings.planform().main.area / wings.planform().main.span;
    WindTunnel tunnel(std::move(wings), cruise);
    const Result<btScalar> angle = angleFor(tunnel, cruise);
    if (!angle) return angle;

    // Any further lift acts at the neutral point, which must be behind the centre of mass. That
    // point is found at half the lift, where nothing has begun to stall, and with the elevator
    // centred.
    Cruise unloaded = cruise;
    unloaded.weight /= 2;
    const Result<btScalar> halfLiftAngle = angleFor(tunnel, unloaded);
    if (!halfLiftAngle) return halfLiftAngle;
    const Reading lower = tunnel.at(*halfLiftAngle - angleStep, 0);
    const Reading upper = tunnel.at(*halfLiftAngle + angleStep, 0);
    const btScalar neutralAhead = (upper.moment - lower.moment) / (upper.lift - lower.lift);
    if (!(neutralAhead < 0)) {
        const btScalar usualMargin = 0.15F * chord;
        return Error{"the centre of mass is too far aft, so it would tumble; move every wing " +
                     toText(std::ceil(1000 * (neutralAhead + usualMargin) / cruise.meter) / 1000) +
                     " m aft"};
    }

    const Reading trimmed = tunnel.balancedAt(*angle);
    if (btFabs(trimmed.pitch) < 0.999F) return trimmed.pitch;
    return Error{trimmed.pitch > 0
                     ? "full elevator cannot hold the nose up; fly faster, move every wing forward "
                       "or raise the front wing's incidence"
                     : "full elevator cannot hold the nose down; fly slower, or lower the front "
                       "wing's incidence"};
}

}  // namespace bt_fluid::detail
