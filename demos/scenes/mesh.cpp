#include "demos/scenes/mesh.h"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <map>

namespace bt_fluid::demos {

namespace {

struct Corner {
    std::size_t index;  ///< In Mesh::indices.
    btVector3 faceNormal;
    btScalar angle;
};

}  // namespace

SharedMesh meshOf(const Triangles& triangles, btScalar creaseAngle) {
    auto mesh = std::make_shared<Mesh>();
    std::map<Float3, std::vector<Corner>> cornersAt;
    std::size_t cornerCount = 0;
    for (const Triangle& triangle : triangles) {
        const btVector3 area = (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
        if (!(area.length2() > 0)) continue;
        for (std::size_t i = 0; i < 3; ++i) {
            const btVector3 next = triangle[(i + 1) % 3] - triangle[i];
            const btVector3 previous = triangle[(i + 2) % 3] - triangle[i];
            cornersAt[floatsOf(triangle[i])].push_back(
                {cornerCount++, area.normalized(), btAtan2(area.length(), next.dot(previous))});
        }
    }

    mesh->indices.resize(cornerCount);
    const btScalar leastCosine = btCos(creaseAngle);
    for (const auto& [position, corners] : cornersAt) {
        const auto firstHere = static_cast<std::ptrdiff_t>(mesh->vertices.size());
        for (const Corner& corner : corners) {
            btVector3 sum(0, 0, 0);
            for (const Corner& other : corners) {
                if (other.faceNormal.dot(corner.faceNormal) < leastCosine) continue;
                sum += other.faceNormal * other.angle;
            }
            const Float3 normal = floatsOf(sum.fuzzyZero() ? corner.faceNormal : sum.normalized());
            const auto same = std::find_if(mesh->vertices.begin() + firstHere, mesh->vertices.end(),
                                           [&](const Vertex& v) { return v.normal == normal; });
            mesh->indices[corner.index] = static_cast<std::uint32_t>(same - mesh->vertices.begin());
            if (same == mesh->vertices.end())
                mesh->vertices.push_back({position, normal, position});
        }
    }
    return mesh;
}

Triangles loft(const std::vector<std::vector<btVector3>>& rows) {
    Triangles triangles;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        const auto& before = rows[row - 1];
        const auto& after = rows[row];
        for (std::size_t i = 1; i < std::min(before.size(), after.size()); ++i) {
            triangles.push_back({before[i - 1], before[i], after[i]});
            triangles.push_back({before[i - 1], after[i], after[i - 1]});
        }
    }
    return triangles;
}

Triangles revolve(const std::vector<ProfilePoint>& profile, int segments) {
    std::vector<std::vector<btVector3>> rings;
    for (const ProfilePoint& point : profile) {
        auto& ring = rings.emplace_back();
        for (int i = 0; i <= segments; ++i) {
            const btScalar angle = SIMD_2_PI * btScalar(i % segments) / btScalar(segments);
            ring.emplace_back(point.radius * btSin(angle), point.height,
                              point.radius * btCos(angle));
        }
    }
    return loft(rings);
}

Triangles revolveAboutX(const std::vector<ProfilePoint>& profile, int segments) {
    return transformed(revolve(profile, segments), {0, 1, 0, -1, 0, 0, 0, 0, 1});
}

Triangles torus(btScalar radius, btScalar tubeRadius, int sides, int segments) {
    std::vector<ProfilePoint> tube;
    for (int i = 0; i <= sides; ++i) {
        const btScalar angle = SIMD_2_PI * btScalar(i % sides) / btScalar(sides);
        tube.push_back({radius + tubeRadius * btCos(angle), tubeRadius * btSin(angle)});
    }
    return revolve(tube, segments);
}

Triangles transformed(Triangles triangles, const btMatrix3x3& matrix) {
    for (Triangle& triangle : triangles) {
        for (btVector3& corner : triangle) corner = matrix * corner;
    }
    return triangles;
}

std::vector<btVector3> cornersOf(const Triangles& triangles) {
    std::vector<btVector3> corners;
    for (const Triangle& triangle : triangles) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    return corners;
}

Oval ovalAt(const std::vector<Oval>& ovals, btScalar place) {
    const int whole = int(place);
    const btScalar t = place - btScalar(whole);
    const auto mixed = [&](btScalar Oval::*field) {
        const auto value = [&](int offset) {
            return ovals[std::size_t(std::clamp(whole + offset, 0, int(ovals.size()) - 1))].*field;
        };
        const btScalar a = value(-1), b = value(0), c = value(1), d = value(2);
        return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
    };
    return {mixed(&Oval::x), mixed(&Oval::y), mixed(&Oval::halfHeight), mixed(&Oval::halfWidth)};
}

Triangles skinThrough(const std::vector<Oval>& ovals, std::size_t rings, int sides) {
    std::vector<std::vector<btVector3>> rows;
    for (std::size_t step = 0; step <= rings * (ovals.size() - 1); ++step) {
        const Oval oval = ovalAt(ovals, btScalar(step) / btScalar(rings));
        std::vector<btVector3>& row = rows.emplace_back();
        for (int i = 0; i <= sides; ++i) {
            const btScalar angle = SIMD_2_PI * btScalar(i % sides) / btScalar(sides);
            row.emplace_back(oval.x, oval.y + oval.halfHeight * btCos(angle),
                             oval.halfWidth * btSin(angle));
        }
    }
    return loft(rows);
}

Triangles convexHullOf(const std::vector<btVector3>& points) {
    Triangles triangles;
    if (points.empty()) return triangles;
    btConvexHullComputer hull;
    hull.compute(points.front().m_floats, sizeof(btVector3), static_cast<int>(points.size()), 0, 0);
    for (int face = 0; face < hull.faces.size(); ++face) {
        const auto* edge = &hull.edges[hull.faces[face]];
        const int first = edge->getSourceVertex();
        for (edge = edge->getNextEdgeOfFace(); edge->getTargetVertex() != first;
             edge = edge->getNextEdgeOfFace()) {
            triangles.push_back({hull.vertices[first], hull.vertices[edge->getSourceVertex()],
                                 hull.vertices[edge->getTargetVertex()]});
        }
    }
    return triangles;
}

Triangles roundedBox(const btVector3& size, btScalar radius) {
    // Each face is a grid, pulled in to one radius from the box's core. The lines just inside the
    // rounding keep its normals from spreading over the flat.
    const btVector3 half = size / 2;
    const btVector3 core = half - btVector3(radius, radius, radius);
    const auto linesOf = [&](int axis) {
        std::vector<btScalar> lines;
        for (const btScalar beyond : {1.0F, 0.4F, 0.0F, -0.2F}) {
            lines.push_back(core[axis] + beyond * radius);
            lines.push_back(-lines.back());
        }
        std::sort(lines.begin(), lines.end());
        return lines;
    };

    Triangles triangles;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const int across = (axis + 1 + face % 2) % 3;
        const int along = 3 - axis - across;
        std::vector<std::vector<btVector3>> rows;
        for (const btScalar v : linesOf(along)) {
            auto& row = rows.emplace_back();
            for (const btScalar u : linesOf(across)) {
                btVector3 point(0, 0, 0);
                point[axis] = (core[axis] + radius) * btScalar(1 - 2 * (face % 2));
                point[across] = u;
                point[along] = v;
                btVector3 nearest = point;
                nearest.setMin(core);
                nearest.setMax(-core);
                row.push_back(nearest + (point - nearest).normalized() * radius);
            }
        }
        const Triangles side = loft(rows);
        triangles.insert(triangles.end(), side.begin(), side.end());
    }
    return triangles;
}

}  // namespace bt_fluid::demos
