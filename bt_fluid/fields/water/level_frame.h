#pragma once

#include <LinearMath/btVector3.h>

#include <cmath>
#include <optional>

namespace bt_fluid::detail {

/// A position on the level plane, m. It is double in both builds, to keep wave phases accurate far
/// from the origin.
struct MapPoint {
    double east = 0, north = 0;
};

inline MapPoint operator+(const MapPoint& a, const MapPoint& b) {
    return {a.east + b.east, a.north + b.north};
}
inline MapPoint operator*(const MapPoint& a, double factor) {
    return {a.east * factor, a.north * factor};
}
inline MapPoint operator-(const MapPoint& a, const MapPoint& b) {
    return {a.east - b.east, a.north - b.north};
}
inline double dot(const MapPoint& a, const MapPoint& b) {
    return a.east * b.east + a.north * b.north;
}
inline double cross(const MapPoint& a, const MapPoint& b) {
    return a.east * b.north - a.north * b.east;
}
inline double length(const MapPoint& a) {
    return std::sqrt(dot(a, a));
}

/// Returns the unit vector opposite to gravity, or nothing if gravity has no direction.
inline std::optional<btVector3> upAgainst(const btVector3& gravity) {
    const btScalar strength = gravity.length();
    if (!(strength > SIMD_EPSILON && std::isfinite(strength))) return std::nullopt;
    // Dividing each component keeps an axis exact, which multiplying by a reciprocal would not.
    return btVector3(-gravity.x() / strength, -gravity.y() / strength, -gravity.z() / strength);
}

/// A right-handed frame with east × north = up. The two level axes have no particular bearing.
struct LevelFrame {
    btVector3 up{0, 1, 0};
    btVector3 east{-1, 0, 0};
    btVector3 north{0, 0, 1};
    double gravity = 9.80665;  ///< The strength of the gravity that gives up, m/s².

    static LevelFrame about(const btVector3& up) {
        LevelFrame levelFrame;
        levelFrame.up = up;
        btPlaneSpace1(up, levelFrame.east, levelFrame.north);
        return levelFrame;
    }

    MapPoint onMap(const btVector3& point) const {
        return {along(east, point), along(north, point)};
    }
    double heightOf(const btVector3& point) const { return along(up, point); }
    btVector3 toWorld(const MapPoint& place, double height) const {
        return east * static_cast<btScalar>(place.east) +
               north * static_cast<btScalar>(place.north) + up * static_cast<btScalar>(height);
    }

private:
    static double along(const btVector3& axis, const btVector3& point) {
        return double{axis.x()} * point.x() + double{axis.y()} * point.y() +
               double{axis.z()} * point.z();
    }
};

}  // namespace bt_fluid::detail
