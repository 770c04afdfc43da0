#pragma once

#include "bt_fluid/waves.h"

namespace bt_fluid::detail {

/// Returns the point at which an increasing function reaches `value`.
template <class Function>
double bisect(double low, double high, double value, const Function& function) {
    for (int i = 0; i < 64; ++i) {
        const double middle = (low + high) / 2;
        (function(middle) < value ? low : high) = middle;
    }
    return low;
}

/// Solves ω² = g k tanh(k · depth) for the wavelength.
double wavelengthOf(double omega, double gravity, double depth);

/// Returns a wave as it is under a world's gravity. See Wave::gravity.
Wave underGravity(Wave wave, double gravity, double depth);

}  // namespace bt_fluid::detail
