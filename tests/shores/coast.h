#pragma once

#include <complex>
#include <functional>
#include <memory>

#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {

using DepthFunction = std::function<double(double x, double z)>;

/// Returns a map that starts at (x, z) and has square cells.
inline std::shared_ptr<DepthMap> mapOf(double x, double z, int columns, int rows, double cell,
                                       const DepthFunction& depthAt) {
    auto map = std::make_shared<DepthMap>(
        DepthMap{vec(x, 0, z), vec(cell, 0, 0), vec(0, 0, cell), columns, rows});
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            map->depths.push_back(float(depthAt(x + column * cell, z + row * cell)));
        }
    }
    return map;
}

/// A slope of 1 in 10 that rises toward +x, and meets the surface at x = 0.
inline std::shared_ptr<DepthMap> beach() {
    return mapOf(-600, -100, 161, 51, 4, [](double x, double /*z*/) { return -x / 10; });
}

/// A cone with a radius of 60 m at the surface, in a sea that is 25 m deep.
inline std::shared_ptr<DepthMap> island() {
    return mapOf(-300, -300, 151, 151, 4,
                 [](double x, double z) { return std::min((std::hypot(x, z) - 60) / 6, 25.0); });
}

inline WaterSettings over(std::shared_ptr<const DepthMap> map, std::vector<Wave> waves = {}) {
    WaterSettings settings = withWaves(std::move(waves));
    settings.depthMap = std::move(map);
    return settings;
}

inline btVector3 heading(double degrees) {
    return vec(std::cos(degrees * pi / 180), 0, std::sin(degrees * pi / 180));
}

/// A wave of Airy's theory at one depth (Dean and Dalrymple, chapters 3 and 4).
struct AiryWave {
    AiryWave(double period, double depth) : omega(2 * pi / period), k(omega * omega / gravity) {
        for (int i = 0; i < 200; ++i)
            k = (k + omega * omega / (gravity * std::tanh(k * depth))) / 2;
        groupSpeed = omega / k * (0.5 + k * depth / std::sinh(std::min(2 * k * depth, 100.0)));
    }
    double wavelength() const { return 2 * pi / k; }

    double omega, k, groupSpeed;
};

inline Wave swell(double amplitude, double period, double degrees = 0, double steepness = 0) {
    return wave(amplitude, gravity * period * period / (2 * pi), heading(degrees), 0, steepness);
}

/// Measures a single train of sine waves from the surface's heights.
struct WaveGauge {
    std::complex<double> phasorAt(const btVector3& point) const {
        pool.environment.setTime(0);
        const double now = pool.water.heightAt(point);
        pool.environment.setTime(period / 4);
        return {now, pool.water.heightAt(point)};
    }
    double amplitudeAt(const btVector3& point) const { return std::abs(phasorAt(point)); }
    btVector3 waveVectorAt(const btVector3& point) const {
        const auto along = [&](const btVector3& step) {
            return std::arg(phasorAt(point + step) / phasorAt(point - step)) / 2;
        };
        return vec(along({1, 0, 0}), 0, along({0, 0, 1}));
    }
    double degreesAt(const btVector3& point) const {
        const btVector3 k = waveVectorAt(point);
        return std::atan2(k.z(), k.x()) * 180 / pi;
    }

    Pool& pool;
    double period;
};

}  // namespace bt_fluid::testing
