#include "tests/support/meshes.h"

#include <fstream>
#include <sstream>

#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::testing {

Surface boxTriangles(const Point& low, const Point& high, int cells) {
    Surface surface;
    for (int side = 0; side < 6; ++side) {
        const auto corner = [&](int u, int v) {
            if (side % 2 == 0) std::swap(u, v);
            std::array<double, 3> share{};
            share[side / 2] = side % 2;
            share[(side / 2 + 1) % 3] = double(u) / cells;
            share[(side / 2 + 2) % 3] = double(v) / cells;
            const Point size = high - low;
            return low + Point{size.x * share[0], size.y * share[1], size.z * share[2]};
        };
        for (int u = 0; u < cells; ++u) {
            for (int v = 0; v < cells; ++v) {
                surface.push_back({corner(u, v), corner(u + 1, v), corner(u + 1, v + 1)});
                surface.push_back({corner(u, v), corner(u + 1, v + 1), corner(u, v + 1)});
            }
        }
    }
    return surface;
}

Surface operator+(Surface a, const Surface& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Surface insideOut(Surface surface) {
    for (auto& triangle : surface) std::swap(triangle[0], triangle[1]);
    return surface;
}

std::shared_ptr<btTriangleMesh> bulletMesh(const Surface& surface) {
    auto mesh = std::make_shared<btTriangleMesh>();
    for (const auto& t : surface) mesh->addTriangle(toVector(t[0]), toVector(t[1]), toVector(t[2]));
    return mesh;
}

Shape meshShape(const Surface& surface) {
    return holding<btBvhTriangleMeshShape>(bulletMesh(surface), true, /*buildBvh=*/false);
}

Surface withTopsides(const Surface& wetted, double height) {
    Surface surface = wetted;
    const Point rise{0, 0, height};
    for (const detail::Triangle& triangle : wetted) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Point& a = triangle[i];
            const Point& b = triangle[(i + 1) % 3];
            if (a.z < -1e-3 || b.z < -1e-3) continue;
            surface.push_back({b, a, a + rise});
            surface.push_back({b, a + rise, b + rise});
        }
    }
    return surface;
}

Surface sharedHull(const std::string& name) {
    std::ifstream file(BT_FLUID_SHARED_DATA "/hulls/" + name);
    std::vector<Point> vertices;
    Surface surface;
    for (std::string line, word; std::getline(file, line);) {
        std::istringstream words(line);
        if (!(words >> word)) continue;
        if (word == "v") {
            Point& p = vertices.emplace_back();
            words >> p.x >> p.y >> p.z;
        } else if (word == "f") {
            detail::Polygon face;
            while (words >> word) face.push_back(vertices.at(std::stoul(word) - 1));
            detail::appendFan(face, surface);
        }
    }
    return surface;
}

void Blocks::add(const Cell& low, const Cell& size, int quadsEachWay) {
    const Point corner{1.0 * low[0], 1.0 * low[1], 1.0 * low[2]};
    const Point extent{1.0 * size[0], 1.0 * size[1], 1.0 * size[2]};
    const Point center = corner + extent / 2;
    children.emplace_back(box(extent.x, extent.y, extent.z), at(center.x, center.y, center.z));
    triangles = triangles + boxTriangles(corner, corner + extent, quadsEachWay);
    for (int k = 0; k < size[0] * size[1] * size[2]; ++k) {
        cells.insert({low[0] + k % size[0], low[1] + k / size[0] % size[1],
                      low[2] + k / (size[0] * size[1])});
    }
}

double Blocks::exposedArea() const {
    double faces = 0;
    for (const Cell& cell : cells) {
        for (int side = 0; side < 6; ++side) {
            Cell neighbor = cell;
            neighbor[side / 2] += side % 2 * 2 - 1;
            faces += cells.count(neighbor) == 0 ? 1 : 0;
        }
    }
    return faces;
}

}  // namespace bt_fluid::testing
