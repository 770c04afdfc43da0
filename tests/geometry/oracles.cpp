#include "tests/geometry/oracles.h"

#include <algorithm>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

Point onAxis(int axis, double value) {
    return {axis == 0 ? value : 0, axis == 1 ? value : 0, axis == 2 ? value : 0};
}

Point times(const Point& a, const Point& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

/// The part below the plane of the endless cone from `apex` along three edges, signed.
Portion cornerBelow(const Plane& plane, const Point& apex, const std::array<Point, 3>& edges) {
    const double depth = -plane.heightOf(apex);
    if (depth <= 0) return {};
    double volume = std::abs(dot(edges[0], cross(edges[1], edges[2]))) / 6;
    Point centroid = apex;
    for (const Point& edge : edges) {
        const double reach = depth / dot(edge, plane.normal);
        volume *= reach;
        centroid += edge * (reach / 4);
    }
    return {volume, centroid * volume};
}

Portion ballBelow(const detail::Ball& ball, const Plane& plane) {
    const double r = ball.radius;
    const double h = std::clamp(r - plane.heightOf(ball.center), 0.0, 2 * r);
    const double volume = pi * h * h * (3 * r - h) / 3;
    const double drop = 3 * (2 * r - h) * (2 * r - h) / (4 * (3 * r - h));
    return {volume, (ball.center - plane.normal * drop) * volume};
}

Portion triangleBelow(const detail::Triangle& triangle, const Plane& plane) {
    std::array<Point, 4> kept;
    int count = 0;
    for (int i = 0; i < 3; ++i) {
        const Point& a = triangle[i];
        const Point& b = triangle[(i + 1) % 3];
        const double heightA = plane.heightOf(a);
        const double heightB = plane.heightOf(b);
        if (heightA < 0) kept[count++] = a;
        if ((heightA < 0) != (heightB < 0))
            kept[count++] = detail::zeroCrossing(a, heightA, b, heightB);
    }
    Portion portion;
    const Point& apex = plane.point;
    for (int i = 2; i < count; ++i) {
        const double volume = dot(kept[0] - apex, cross(kept[i - 1] - apex, kept[i] - apex)) / 6;
        portion += {volume, (apex + kept[0] + kept[i - 1] + kept[i]) * (volume / 4)};
    }
    return portion;
}

}  // namespace

Oracle boxOracle(const Point& low, const Point& high) {
    return [=](const Plane& plane) {
        const Point size = high - low;
        const double volume = size.x * size.y * size.z;
        if (plane.heightOf(low) < -length(size))
            return Portion{volume, (low + high) * (volume / 2)};
        Portion portion;
        for (int corner = 0; corner < 8; ++corner) {
            Point apex = low;
            std::array<Point, 3> edges;
            for (int axis = 0; axis < 3; ++axis) {
                const bool isHigh = (corner >> axis & 1) != 0;
                if (isHigh) apex += onAxis(axis, size[axis]);
                edges[axis] = onAxis(axis, isHigh ? -1 : 1);
            }
            portion += cornerBelow(plane, apex, edges);
        }
        return portion;
    };
}

Oracle tetrahedronOracle(const std::array<Point, 4>& c) {
    return [=](const Plane& plane) {
        Portion portion;
        for (int i = 0; i < 4; ++i) {
            portion += cornerBelow(
                plane, c[i], {c[(i + 1) % 4] - c[i], c[(i + 2) % 4] - c[i], c[(i + 3) % 4] - c[i]});
        }
        return portion;
    };
}

Oracle revolvedOracle(int axis, double halfLength, const std::function<double(double)>& radiusAt) {
    return [=](const Plane& plane) {
        constexpr int discs = 2000;
        const double thickness = 2 * halfLength / discs;
        const Point across = plane.normal - onAxis(axis, plane.normal[axis]);
        const Point uphill = normalized(across);
        Portion portion;
        for (int i = 0; i < discs; ++i) {
            const Point center = onAxis(axis, (i + 0.5) * thickness - halfLength);
            const double r = radiusAt(center[axis]);
            const double s = std::clamp(-plane.heightOf(center) / length(across) / r, -1.0, 1.0);
            const double c = std::sqrt(1 - s * s);
            const double volume = r * r * (std::acos(-s) + s * c) * thickness;
            portion +=
                {volume, center * volume - uphill * (2 * std::pow(r * c, 3) / 3 * thickness)};
        }
        return portion;
    };
}

Oracle sampledOracle(const Point& reach, const std::function<bool(const Point&)>& contains) {
    // A Kronecker sequence, stepping by powers of the root of x⁴ = x + 1.
    constexpr int count = 200'000;
    constexpr double root = 1.2207440846057595;
    auto inside = std::make_shared<std::vector<Point>>();
    for (int i = 0; i < count; ++i) {
        const auto spread = [i](double step) { return 2 * (i * step - std::floor(i * step)) - 1; };
        const Point p = times(
            reach, {spread(1 / root), spread(1 / (root * root)), spread(1 / (root * root * root))});
        if (contains(p)) inside->push_back(p);
    }
    const double each = 8 * reach.x * reach.y * reach.z / count;
    return [=](const Plane& plane) {
        Portion portion;
        for (const Point& p : *inside) {
            if (plane.heightOf(p) < 0) portion += {each, p * each};
        }
        return portion;
    };
}

Oracle sumOf(const std::vector<Oracle>& oracles) {
    return [=](const Plane& plane) {
        Portion portion;
        for (const Oracle& oracle : oracles) portion += oracle(plane);
        return portion;
    };
}

Oracle stretched(const Oracle& oracle, const Point& scale) {
    return [=](const Plane& plane) {
        const Portion plain = oracle({normalized(times(plane.normal, scale)),
                                      times(plane.point, {1 / scale.x, 1 / scale.y, 1 / scale.z})});
        const double growth = std::abs(scale.x * scale.y * scale.z);
        return Portion{plain.volume * growth, times(plain.moment, scale) * growth};
    };
}

Oracle clippedOracle(const detail::Solid& solid) {
    return [=](const Plane& plane) {
        Portion portion;
        for (const detail::Part& part : solid.parts) {
            for (const auto& triangle : part.triangles) portion += triangleBelow(triangle, plane);
        }
        for (const detail::Ball& ball : solid.balls) portion += ballBelow(ball, plane);
        return portion;
    };
}

Portion wholeOf(const Oracle& oracle) {
    const Point up = normalized(Point{3, 5, 7});
    return oracle({up, up * 60});
}

Point ShapeDice::direction() {
    const double z = between(-1, 1);
    const double angle = between(0, 2 * pi);
    return Point{std::cos(angle), std::sin(angle), 0} * std::sqrt(1 - z * z) + Point{0, 0, z};
}

Surface ShapeDice::jumbled(Surface surface) {
    for (int i = 0; i < int(surface.size()); ++i) {
        if (below(2) == 0) std::swap(surface[i][0], surface[i][1]);
        std::swap(surface[i], surface[below(i + 1)]);
    }
    return surface;
}

btTransform ShapeDice::pose(double reach) {
    const btVector3 axis = toVector(direction());
    const btQuaternion turn(axis, btScalar(between(0, 2 * pi)));
    return btTransform(turn, toVector(within(reach)));
}

}  // namespace bt_fluid::testing
