#pragma once

#include <BulletCollision/CollisionShapes/btCompoundShape.h>

#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// One cross-section of a flat-bottomed hull whose bow is at +x. Each point is on its right side.
struct HullStation {
    btVector3 chine;  ///< Where the bottom meets the side.
    btVector3 rim;
};

/// An open hull of convex plates, as a game would model one, with its look.
class PlankedHull {
public:
    /// The stations run from the stern to the bow.
    PlankedHull(Scene& scene, const std::vector<HullStation>& stations, btScalar wall,
                const Paint& outside, const Paint& inside);

    /// Adds the convex hull of some points to the shape and to the look.
    void addPlate(const std::vector<btVector3>& corners, const Paint& paint);
    void addBlock(const btVector3& size, const btTransform& pose, const Paint& paint);

    btCompoundShape& shape;
    Parts parts;

private:
    Scene& scene_;
};

/// Returns a point's mirror image on the other side of a hull.
inline btVector3 mirrored(const btVector3& point) {
    return point * btVector3(1, 1, -1);
}

/// Returns the convex room within the stations, a little inside the hull's skin.
DryRoom roomWithin(const Object& hull, const std::vector<HullStation>& stations, btScalar inset);

/// Returns the section of a room by the plane up · point = level, in the hull's frame.
Triangles sectionOf(const DryRoom& room, const btVector3& up, btScalar level);

}  // namespace bt_fluid::demos
