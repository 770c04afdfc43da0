#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace bt_fluid::detail {

/// A wave breaks when its height passes 0.78 of the depth (McCowan, 1894). This is its amplitude
/// over the depth.
inline constexpr float breakingAmplitude = 0.39F;

/// Hunt's (1979) solution of the dispersion relation is coth²(kh) = 1 + 1 / (y · P(y)), where
/// y = ω²h/g. These are the coefficients of P, highest first, and they give k within 0.01%.
inline constexpr std::array<float, 10> huntCoefficients{
    0.00011F, 0.00039F, 0.00171F, 0.00654F, 0.02174F, 0.06320F, 0.16084F, 0.35550F, 0.66667F, 1.0F};
/// Past this value of y the bed has no effect that a float can hold.
inline constexpr float deepestRelativeDepth = 20;

/// What the depth does to a wave, as multiples of the values in deep water.
struct Shoaling {
    /// `relativeDepth` is ω²h/g, and is above 0.
    static Shoaling at(float relativeDepth) {
        return inRange(std::min(relativeDepth, deepestRelativeDepth));
    }
    /// This needs a `y` of at most deepestRelativeDepth.
    static Shoaling inRange(float y) {
        float sum = 0;
        for (const float coefficient : huntCoefficients) sum = sum * y + coefficient;
        const float k = std::sqrt(1 + 1 / (y * sum));
        // The amplitude goes as one over the root of the group velocity.
        return {k, std::sqrt(k / (1 + 1 / sum))};
    }

    float waveNumber, amplitude;
};

}  // namespace bt_fluid::detail
