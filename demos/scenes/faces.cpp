#include "demos/scenes/faces.h"

#include <algorithm>

#include "bt_fluid/geometry/mesh_repair/mesh.h"

namespace bt_fluid::demos {

namespace {

bool isConvexAndWarped(const btVector3& a, const btVector3& b, const btVector3& c,
                       const btVector3& d) {
    const btVector3 area = (c - a).cross(d - b);
    const bool convex = (b - a).cross(c - b).dot((d - c).cross(a - d)) > 0 &&
                        (c - b).cross(d - c).dot((a - d).cross(b - a)) > 0;
    // The gap between the diagonals, against the quad's size.
    return convex && btFabs(area.normalized().dot(b - a)) > 1e-4F * btSqrt(area.length());
}

/// The library's cap for the hole in a fan that runs the other way round the corners.
void clipEars(Triangles& triangles, const std::vector<btVector3>& corners) {
    std::vector<detail::Point> points(corners.size());
    std::transform(corners.begin(), corners.end(), points.begin(), detail::toPoint);
    std::vector<detail::Mesh::Face> faces;
    for (int i = 2; i < static_cast<int>(corners.size()); ++i) faces.push_back({0, i, i - 1});
    const std::size_t fan = faces.size();
    detail::capHoles(points, faces);
    for (std::size_t i = fan; i < faces.size(); ++i) {
        triangles.push_back({corners[faces[i][0]], corners[faces[i][1]], corners[faces[i][2]]});
    }
}

}  // namespace

void addFace(Triangles& triangles, const std::vector<btVector3>& corners) {
    if (corners.size() == 3) {
        triangles.push_back({corners[0], corners[1], corners[2]});
    } else if (corners.size() == 4 &&
               isConvexAndWarped(corners[0], corners[1], corners[2], corners[3])) {
        // One diagonal adds volume and the other takes as much away. Four triangles about the
        // middle enclose just what the bilinear surface through the corners does.
        const btVector3 middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
        for (std::size_t i = 0; i < 4; ++i) {
            triangles.push_back({corners[i], corners[(i + 1) % 4], middle});
        }
    } else {
        clipEars(triangles, corners);
    }
}

}  // namespace bt_fluid::demos
