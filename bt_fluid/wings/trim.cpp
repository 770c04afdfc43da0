#include "bt_fluid/wings/trim.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {
namespace {

constexpr btScalar angleStep = 0.01F;  // rad

/// Where a rising function passes 0, or the end at which it is nearest to that.
template <class Function>
btScalar rootOf(const Function& function, btScalar low, btScalar high) {
    for (int round = 0; round < 20; ++round) {
        const btScalar middle = (low + high) / 2;
        (function(middle) < 0 ? low : high) = middle;
    }
    return (low + high) / 2;
}

struct Reading {
    btScalar pitch;   ///< The input.
    btScalar lift;    ///< N
    btScalar moment;  ///< Nose up, N·m.
    btScalar stalledShare;
};

/// Holds wings in the flow of a cruise, at any angle of attack.
class Tunnel {
public:
    Tunnel(WingSet wings, const Cruise& cruise) : wings_(std::move(wings)), cruise_(cruise) {
        wings_.exposeEvenly();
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

    /// With the elevator that leaves the least moment.
    Reading balancedAt(btScalar angle) {
        return at(angle, rootOf([&](btScalar pitch) { return at(angle, pitch).moment; }, -1, 1));
    }

private:
    WingSet wings_;
    Cruise cruise_;
};

/// The least angle of attack at which the balanced wings lift the weight.
Result<btScalar> angleFor(Tunnel& tunnel, const Cruise& cruise) {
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
        .within("airspeed", cruise.airspeed, 0, 1e4)
        .positive("the body's weight in air", cruise.weight);
    if (!checks.error().empty()) return Error{checks.error()};
    if (wings.effectOf(Control::Elevator) != ControlEffect::Turns) {
        return Error{
            "there is nothing to trim with; give a level wing a Control::Elevator surface"};
    }
    const btScalar chord = wings.planform().main.area / wings.planform().main.span;
    Tunnel tunnel(std::move(wings), cruise);
    const Result<btScalar> angle = angleFor(tunnel, cruise);
    if (!angle) return angle;

    // Further lift acts at the neutral point, which must be behind the centre of mass. It is found
    // at half the lift, where nothing has begun to stall, and with the stick in the middle.
    Cruise unloaded = cruise;
    unloaded.weight /= 2;
    const Result<btScalar> gentle = angleFor(tunnel, unloaded);
    if (!gentle) return gentle;
    const Reading lower = tunnel.at(*gentle - angleStep, 0);
    const Reading upper = tunnel.at(*gentle + angleStep, 0);
    const btScalar neutralAhead = (upper.moment - lower.moment) / (upper.lift - lower.lift);
    if (!(neutralAhead < 0)) {
        const btScalar usualMargin = 0.15F * chord;
        return Error{"the centre of mass is too far aft, so it would tumble; move every wing " +
                     toText(std::ceil(1000 * (neutralAhead + usualMargin)) / 1000) + " m aft"};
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
