#include "bt_fluid/fields/air/gust_field.h"

#include <LinearMath/btMatrix3x3.h>

#include <cmath>

#include "bt_fluid/core/split_mix64.h"

namespace bt_fluid::detail {
namespace {

btMatrix3x3 randomFrame(SplitMix64& random) {
    const auto yaw = btScalar(SIMD_2_PI * random.uniform());
    const auto pitch = btScalar(std::asin(2 * random.uniform() - 1));
    const auto roll = btScalar(SIMD_2_PI * random.uniform());
    btMatrix3x3 frame;
    frame.setEulerYPR(yaw, pitch, roll);
    return frame;
}

/// Approximates sin(2π turns) within 0.001, with two parabolas.
btScalar sineOfTurns(double turns) {
    const double whole = double(std::int64_t(turns));
    const auto x = btScalar(2 * std::abs(turns - whole) - 1);
    const btScalar rough = 4 * x * (btFabs(x) - 1);
    const btScalar sine = rough * (btScalar(0.775) + btScalar(0.225) * btFabs(rough));
    return turns < 0 ? -sine : sine;
}

}  // namespace

GustField::GustField(const Gusts& gusts, double meter) {
    if (gusts.speed == 0) return;
    constexpr int bands = 6;
    SplitMix64 random(gusts.seed);
    double variance = 0;
    for (int band = 0; band < bands; ++band) {
        // Three waves at right angles give every axis the same share of a band.
        const btMatrix3x3 frame = randomFrame(random);
        const double scale = std::pow(30.0, double(band) / (bands - 1));
        const double amplitude = 1 / std::cbrt(scale);
        variance += amplitude * amplitude / 2;
        for (int axis = 0; axis < 3; ++axis) {
            const double detuned = scale * (0.8 + 0.4 * random.uniform());
            modes_.push_back({frame[axis] * btScalar(detuned / (gusts.size * meter)),
                              frame[(axis + 1) % 3] * btScalar(amplitude),
                              std::cbrt(detuned * detuned) / gusts.period, random.uniform()});
        }
    }
    for (Mode& mode : modes_) mode.velocity *= btScalar(gusts.speed / std::sqrt(variance));
}

btVector3 GustField::velocityAt(const btVector3& point, double time) const {
    btVector3 velocity(0, 0, 0);
    for (const Mode& mode : modes_) {
        const double turns = mode.turnsPerMeter.dot(point) - mode.frequency * time + mode.phase;
        if (std::abs(turns) < 1e15) velocity += mode.velocity * sineOfTurns(turns);
    }
    return velocity;
}

}  // namespace bt_fluid::detail
