#include "demos/scenes/planked_hull.h"

#include <algorithm>

#include "demos/scenes/props.h"

namespace bt_fluid::demos {

PlankedHull::PlankedHull(Scene& scene, const std::vector<HullStation>& stations, btScalar wall,
                         const Paint& outside, const Paint& inside)
    : shape(scene.keep<btCompoundShape>()), scene_(scene) {
    const auto addSlab = [&](std::vector<btVector3> face, const btVector3& inward) {
        for (std::size_t i = 0; i < 4; ++i) face.push_back(face[i] + inward * wall);
        addPlate(face, inside);
        // The paint is a skin just outside the plate, folded as the plate's own face is.
        std::vector<btVector3> coat(face.begin(), face.begin() + 4);
        for (std::size_t i = 0; i < 4; ++i) coat.push_back(face[i] - inward * (0.1F * wall));
        parts.push_back({meshOf(convexHullOf(coat), 0), outside});
    };
    for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
        const HullStation& a = stations[i];
        const HullStation& b = stations[i + 1];
        addSlab({a.chine, b.chine, mirrored(b.chine), mirrored(a.chine)}, {0, 1, 0});
        addSlab({a.chine, b.chine, b.rim, a.rim}, {0, 0, -1});
        addSlab({mirrored(a.chine), mirrored(b.chine), mirrored(b.rim), mirrored(a.rim)},
                {0, 0, 1});
    }
    for (const btScalar end : {1.0F, -1.0F}) {
        const HullStation& s = end > 0 ? stations.front() : stations.back();
        addSlab({s.chine, s.rim, mirrored(s.rim), mirrored(s.chine)}, {end, 0, 0});
    }
}

void PlankedHull::addPlate(const std::vector<btVector3>& corners, const Paint& paint) {
    btConvexHullShape& plate = convexShape(scene_, corners);
    plate.setMargin(0.01F);
    shape.addChildShape(btTransform::getIdentity(), &plate);
    parts.push_back({meshOf(convexHullOf(corners), 0), paint});
}

void PlankedHull::addBlock(const btVector3& size, const btTransform& pose, const Paint& paint) {
    std::vector<btVector3> corners;
    for (int i = 0; i < 8; ++i) {
        const btVector3 signs(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        corners.push_back(pose(size * signs / 2));
    }
    addPlate(corners, paint);
}

DryRoom roomWithin(const Object& hull, const std::vector<HullStation>& stations, btScalar inset) {
    std::vector<btVector3> corners;
    for (const HullStation& s : stations)
        corners.insert(corners.end(), {s.chine, s.rim, mirrored(s.chine), mirrored(s.rim)});
    btVector3 middle(0, 0, 0);
    for (const btVector3& corner : corners) middle += corner / btScalar(corners.size());

    DryRoom room{&hull};
    for (const Triangle& t : convexHullOf(corners)) {
        btVector3 normal = (t[1] - t[0]).cross(t[2] - t[0]).normalized();
        if (normal.dot(t[0] - middle) < 0) normal = -normal;
        const auto isSame = [&](const DryRoom::Wall& wall) {
            return wall.normal.dot(normal) > 0.99999F;
        };
        if (std::none_of(room.walls.begin(), room.walls.end(), isSame))
            room.walls.push_back({normal, normal.dot(t[0]) - inset});
    }
    return room;
}

Triangles sectionOf(const DryRoom& room, const btVector3& up, btScalar level) {
    btVector3 u;
    btVector3 v;
    btPlaneSpace1(up, u, v);
    std::vector<btVector3> outline;
    for (const btVector3& corner : {u + v, v - u, -u - v, u - v})
        outline.push_back(up * level + corner * 100);
    for (const DryRoom::Wall& wall : room.walls) {
        std::vector<btVector3> kept;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const btVector3& next = outline[(i + 1) % outline.size()];
            const btScalar here = wall.normal.dot(outline[i]) - wall.offset;
            const btScalar there = wall.normal.dot(next) - wall.offset;
            if (here <= 0) kept.push_back(outline[i]);
            if (here * there < 0) kept.push_back(outline[i].lerp(next, here / (here - there)));
        }
        outline = std::move(kept);
    }
    Triangles section;
    for (std::size_t i = 2; i < outline.size(); ++i)
        section.push_back({outline[0], outline[i - 1], outline[i]});
    return section;
}

}  // namespace bt_fluid::demos
