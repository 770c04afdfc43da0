#include "demos/scenes/hull_form.h"

#include "bt_fluid/geometry/solid.h"

namespace bt_fluid::demos {

namespace {

/// Along the normal, twice the area long.
btVector3 doubleAreaOf(const Triangle& triangle) {
    return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]);
}

btVector3 centroidOf(const Triangle& triangle) {
    return (triangle[0] + triangle[1] + triangle[2]) / 3;
}

enum class Side : std::int8_t { Below = -1, Above = 1 };

Triangles cut(const Triangles& surface, btScalar height, Side keep) {
    const auto isKept = [&](const btVector3& point) {
        return (point.y() < height) == (keep == Side::Below);
    };
    Triangles kept;
    std::vector<btVector3> polygon;
    for (const Triangle& triangle : surface) {
        polygon.clear();
        for (std::size_t i = 0; i < 3; ++i) {
            const btVector3& from = triangle[i];
            const btVector3& to = triangle[(i + 1) % 3];
            if (isKept(from)) polygon.push_back(from);
            if (isKept(from) == isKept(to)) continue;
            // From the lower end, so that the two triangles of an edge get the very same point.
            const btVector3& low = from.y() < to.y() ? from : to;
            const btVector3& high = from.y() < to.y() ? to : from;
            polygon.push_back(low.lerp(high, (height - low.y()) / (high.y() - low.y())));
        }
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            kept.push_back({polygon[0], polygon[i - 1], polygon[i]});
        }
    }
    return kept;
}

}  // namespace

Bounds boundsOf(const Triangles& triangles) {
    Bounds bounds{triangles.front()[0], triangles.front()[0]};
    for (const Triangle& triangle : triangles) {
        for (const btVector3& corner : triangle) {
            bounds.low.setMin(corner);
            bounds.high.setMax(corner);
        }
    }
    return bounds;
}

int guessUpAxis(const Triangles& triangles) {
    const Bounds bounds = boundsOf(triangles);
    const btVector3 size = bounds.size();
    constexpr btScalar clearly = 1.2F;
    if (size.z() > clearly * btMax(size.x(), size.y())) return 1;
    if (size.y() > clearly * btMax(size.x(), size.z())) return 2;

    // The centroid of the skin lies on any plane of symmetry.
    btVector3 moment(0, 0, 0);
    btScalar area = 0;
    for (const Triangle& triangle : triangles) {
        const btScalar weight = doubleAreaOf(triangle).length();
        moment += weight * (centroidOf(triangle) - (bounds.low + bounds.high) / 2);
        area += weight;
    }
    const btVector3 lopsidedness = (moment / (area * size)).absolute();
    constexpr btScalar noticeable = 0.005F;
    if (btFabs(lopsidedness.y() - lopsidedness.z()) > noticeable) {
        return lopsidedness.y() > lopsidedness.z() ? 1 : 2;
    }
    return size.y() > clearly * size.z() ? 2 : 1;  // A barge is wider than it is deep.
}

Result<Triangles> closedSurfaceOf(const btCollisionShape& shape) {
    const auto solid = detail::solidOf(shape);
    if (!solid) return Error{solid.error()};
    Triangles surface;
    for (const detail::Part& part : solid->parts) {
        for (const auto& [a, b, c] : part.triangles)
            surface.push_back({toVector(a), toVector(b), toVector(c)});
    }
    return surface;
}

Triangles partBelow(const Triangles& surface, btScalar height) {
    return cut(surface, height, Side::Below);
}

btScalar volumeBelow(const Triangles& surface, btScalar height) {
    // The divergence theorem, for a field that is 0 on the waterplane.
    double volume = 0;
    for (const Triangle& triangle : cut(surface, height, Side::Below)) {
        volume += (centroidOf(triangle).y() - height) * doubleAreaOf(triangle).y() / 2;
    }
    return static_cast<btScalar>(volume);
}

btScalar waterlineFor(const Triangles& surface, btScalar volume) {
    const Bounds bounds = boundsOf(surface);
    btScalar low = bounds.low.y();
    btScalar high = bounds.high.y();
    for (int i = 0; i < 12; ++i) {
        const btScalar middle = (low + high) / 2;
        (volumeBelow(surface, middle) < volume ? low : high) = middle;
    }
    return high;
}

Parts paintedHull(const Triangles& surface, btScalar waterline) {
    Triangles deck;
    Triangles shell;
    for (const Triangle& triangle : surface) {
        const btVector3 area = doubleAreaOf(triangle);
        const bool facesUp = area.y() > 0.9F * area.length() && triangle[0].y() >= waterline;
        (facesUp ? deck : shell).push_back(triangle);
    }
    const btScalar paintLine = waterline + (boundsOf(surface).high.y() - waterline) / 6;
    return {{meshOf(cut(shell, paintLine, Side::Below)), {rgb(0xb8382c), Finish::Matte}},
            {meshOf(cut(shell, paintLine, Side::Above)), gloss(0xf0f0ea)},
            {meshOf(deck), {rgb(0xc4a070), Finish::Wood}}};
}

}  // namespace bt_fluid::demos
