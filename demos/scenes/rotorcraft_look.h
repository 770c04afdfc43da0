#pragma once

// The looks of things with rotors. Each has x forward and y up.

#include "bt_fluid/rotorcraft.h"
#include "demos/scenes/parts.h"

namespace bt_fluid::demos {

/// The fuselage of a helicopter on floats, for a main rotor of 5 m.
Parts helicopterParts(const HelicopterSettings& settings);
Parts quadcopterParts(const MultirotorSettings& settings);

/// A set of blades about the y axis, with the first along x.
Part bladesOf(const RotorSettings& rotor, const Paint& paint);

/// Adds blades and the blur of their disc to `parts`, turned by `angle` about `normal`. The hub and
/// the normal are in `frame`. `blur` runs from 0 at rest to 1 at full speed.
void showRotor(Parts& parts, const Part& blades, btScalar radius, const btTransform& frame,
               const btVector3& hub, const btVector3& normal, btScalar angle, btScalar blur);

}  // namespace bt_fluid::demos
