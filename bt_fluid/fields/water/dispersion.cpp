#include "bt_fluid/fields/water/dispersion.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/fields/water/wave_bank.h"

namespace bt_fluid::detail {

double wavelengthOf(double omega, double gravity, double depth) {
    const double deep = omega * omega / gravity;
    const double highest = deep / std::tanh(deep * depth);
    if (highest == deep) return twoPi / deep;
    return twoPi / bisect(deep, highest, deep, [&](double k) { return k * std::tanh(k * depth); });
}

Wave underGravity(Wave wave, double gravity, double depth) {
    // Gravities that differ only by a float's rounding give the same wave.
    if (!(wave.gravity > 0) || std::abs(gravity - wave.gravity) < 1e-6 * gravity) return wave;
    const double k = twoPi / wave.wavelength;
    const double omega = std::sqrt(wave.gravity * k * std::tanh(k * depth));
    const double wavelength = wavelengthOf(omega, gravity, depth);
    wave.steepness =
        static_cast<btScalar>(std::min<double>(wave.steepness * wavelength / wave.wavelength,
                                               std::max(wave.steepness, wave.greatestSteepness)));
    wave.wavelength = static_cast<btScalar>(wavelength);
    wave.gravity = static_cast<btScalar>(gravity);
    return wave;
}

}  // namespace bt_fluid::detail
