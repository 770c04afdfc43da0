#pragma once

#include <LinearMath/btVector3.h>

#include <vector>

#include "bt_fluid/polar.h"

namespace bt_fluid {

/// The pilot's input. Values outside their range are clamped.
struct PilotControls {
    btScalar pitch = 0;  ///< −1 to 1. Above 0 raises the nose.
    btScalar roll = 0;   ///< −1 to 1. Above 0 lowers the right wing.
    btScalar yaw = 0;    ///< −1 to 1. Above 0 swings the nose to the right.
    btScalar flaps = 0;  ///< 0 to 1. Above 0 adds lift along the wing's up.
};

/// The input that a control surface follows.
enum class Control {
    Elevator,  ///< PilotControls::pitch
    Aileron,   ///< PilotControls::roll
    Rudder,    ///< PilotControls::yaw
    Flap,      ///< PilotControls::flaps
};

/// A hinged trailing edge. Each part of it moves in the direction that turns the body as requested,
/// so a canard needs no change of sign. Overlapping surfaces add up, as in an elevon or a V-tail.
struct ControlSurface {
    Control control = Control::Elevator;  ///< The input that moves it.
    btScalar from = 0;               ///< Its inner end, on both sides: 0 is the root and 1 the tip.
    btScalar to = 1;                 ///< Its outer end.
    btScalar chordFraction = 0.3F;   ///< Its share of the chord; 1 moves the whole section.
    btScalar maxDeflection = 0.35F;  ///< The deflection at full input, radians.
};

/// A lifting surface in any fluid: a wing, tailplane, fin, rudder, keel or sail. Points and
/// directions are in the body's frame. Wings whose ends meet act as one.
struct Wing {
    btVector3 position{0, 0, 0};  ///< The quarter-chord point at mid-span, m.
    btVector3 forward{1, 0, 0};   ///< From the trailing edge to the leading edge.
    btVector3 up{0, 1, 0};        ///< The direction of positive lift; sideways for a fin.
    btScalar span = 1;            ///< From end to end, m.
    btScalar chord = 0.2F;        ///< The mean chord, so that the area is span × chord, m.
    Polar polar{};                ///< The section, which is the same along the span.

    btScalar taper = 1;  ///< The tip's chord divided by the root's.
    btScalar sweep = 0;  ///< The quarter-chord line's sweep, positive with the tips aft, radians.
    btScalar dihedral = 0;   ///< Positive with the tips toward `up`, radians.
    btScalar incidence = 0;  ///< At the root, positive with the leading edge toward `up`, radians.
    btScalar twist = 0;      ///< Added to the incidence at the tip; below 0 is washout, radians.
    /// Zero for a wing with its root in the middle. For one with its root at an end, such as a
    /// fin, any direction that points from that end toward the tip.
    btVector3 rootToTip{0, 0, 0};

    std::vector<ControlSurface> controls{};  ///< Its ailerons, flaps, elevator or rudder.
};

}  // namespace bt_fluid
