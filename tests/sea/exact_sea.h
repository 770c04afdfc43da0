#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "tests/support/pool.h"

namespace bt_fluid::testing {

inline Wave wave(double amplitude, double wavelength, const btVector3& direction = {1, 0, 0},
                 double phase = 0, double steepness = 0) {
    return {btScalar(amplitude), btScalar(wavelength), direction, btScalar(phase),
            btScalar(steepness)};
}

inline WaterSettings withWaves(std::vector<Wave> waves) {
    WaterSettings settings;
    settings.waves = std::move(waves);
    return settings;
}

inline SeaState seaState(double height, double period, double steepness = 0,
                         std::uint64_t seed = 1) {
    SeaState sea{btScalar(height), btScalar(period), {1, 0, 0}, seed};
    sea.steepness = btScalar(steepness);
    return sea;
}

/// Where the water that rests at (x, 0, z) stands: Gerstner's formula, forward, in doubles. The
/// centres of his orbits are a²k/2 above the still level (Lamb, article 251).
inline btVector3 exactSurface(const std::vector<Wave>& waves, double x, double z, double time) {
    double moved[3] = {x, 0, z};
    for (const Wave& each : waves) {
        const double size = std::hypot(double{each.direction.x()}, double{each.direction.z()});
        const double dx = each.direction.x() / size;
        const double dz = each.direction.z() / size;
        const double k = 2 * pi / each.wavelength;
        const double omega = std::sqrt(btScalar(gravity) * k);
        const double angle = k * (dx * x + dz * z) - omega * time + each.phase;
        moved[0] -= each.steepness * each.amplitude * dx * std::sin(angle);
        moved[1] += each.amplitude * (std::cos(angle) + each.steepness * each.amplitude * k / 2);
        moved[2] -= each.steepness * each.amplitude * dz * std::sin(angle);
    }
    return vec(moved[0], moved[1], moved[2]);
}

/// Points of y = 0 that fill a square evenly, in no rows.
inline std::vector<btVector3> scatter(int count, double side, const btVector3& center = {0, 0, 0}) {
    std::vector<btVector3> points;
    for (int i = 0; i < count; ++i) {
        points.push_back(center + vec(side * (std::fmod(i * 0.7548776662, 1) - 0.5), 0,
                                      side * (std::fmod(i * 0.5698402910, 1) - 0.5)));
    }
    return points;
}

inline std::vector<btScalar> heightsOf(const Water& water, const std::vector<btVector3>& points) {
    std::vector<btScalar> heights(points.size());
    water.heightsAt(points.data(), heights.data(), points.size());
    return heights;
}

inline auto isNear(const btVector3& expected, double tolerance) {
    const auto part = [&](int axis) {
        return ::testing::ResultOf([axis](const btVector3& v) { return double{v[axis]}; },
                                   ::testing::DoubleNear(expected[axis], tolerance));
    };
    return ::testing::AllOf(part(0), part(1), part(2));
}

}  // namespace bt_fluid::testing
