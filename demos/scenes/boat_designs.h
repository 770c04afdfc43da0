#pragma once

// The boats of the scenes, tests and benchmarks. Each has x forward, y up and z to the right, about
// its centre of mass.

#include <BulletCollision/CollisionShapes/btConvexHullShape.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "bt_fluid/boat.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/sail.h"
#include "demos/scenes/angles.h"

namespace bt_fluid::demos {

/// From stern to bow. Each runs from the deck's left edge round the keel to its right edge.
using HullSections = std::vector<std::vector<btVector3>>;

struct BoatDesign {
    HullSections sections{};
    btScalar mass = 0;
    btVector3 inertia{0, 0, 0};  ///< In roll, yaw and pitch.
    btScalar waterline = 0;      ///< About where it floats at rest, m.
    BuoyancySettings buoyancy{};
    PropellerSettings propeller{};
    std::vector<SailSettings> sails{};
};

std::unique_ptr<btConvexHullShape> convexShapeOf(const HullSections& sections);

/// A hard-chined planing hull. The defaults are a 6 m runabout.
struct VBottom {
    btScalar length = 6;                ///< m
    btScalar beam = 2;                  ///< Across the chines, m.
    btScalar deadrise = btRadians(16);  ///< The slope of each half of the bottom.
    btScalar mass = 1100;               ///< kg
    btScalar balance = 0.36F;           ///< The centre of mass from the transom, in lengths.
    btScalar power = 65e3F;             ///< W
};

/// The hull alone, with its origin at the foot of the transom.
HullSections sectionsOf(const VBottom& hull);

enum class Helm : std::uint8_t {
    Rudder,  ///< The last of the fins, in the propeller's wash.
    Outboard,
};

BoatDesign motorboat(Helm helm, const VBottom& hull = {});

/// An 8 m keelboat, with a mainsail, a jib and a small engine. Its hull has `stations` sections of
/// `sides` sides each.
BoatDesign sloop(int stations = 13, int sides = 10);

/// The helm, from −1 to 1, that brings a boat to a heading and holds it there.
btScalar helmFor(const btRigidBody& boat, btScalar heading);

}  // namespace bt_fluid::demos
