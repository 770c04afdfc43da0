#pragma once

#include <BulletCollision/CollisionShapes/btConvexHullShape.h>

#include <set>

#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

// Things that several scenes use. Crates and blocks are cubes, of a size in metres.

Part woodenCrate(btScalar size, const Color& color = rgb(0xc79a5e));
/// Steel plates in a riveted frame.
Part steelCrate(btScalar size, const Paint& paint);
/// A solid block with worn edges.
Part block(btScalar size, const Paint& paint);

/// Level ground out to the horizon. It is solid to a reach from the origin, in metres.
Object& addGround(Scene& scene, btScalar height, const Paint& paint, btScalar reach = 200);
Object& addSeaBed(Scene& scene, btScalar depth);

/// The convex hull of some points, which the scene keeps.
btConvexHullShape& convexShape(Scene& scene, const std::vector<btVector3>& points);
/// A triangle mesh shape that the scene keeps. Bullet collides it with convex shapes only.
btCollisionShape& meshShape(Scene& scene, const Triangles& triangles);

/// Adds a slider that sets a water's density, and applies its first value.
void addDensitySlider(Scene& scene, Water& water);

/// The moving bodies that press on another, which may thus carry some of their weight.
std::set<const btCollisionObject*> bodiesInContact(const Scene& scene);

/// A number from -1 to 1 that looks random, and is the same for a seed on every machine.
btScalar scatter(int seed);

}  // namespace bt_fluid::demos
