#pragma once

#include <LinearMath/btVector3.h>

#include <cstdint>
#include <limits>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/result.h"

namespace bt_fluid {

/// The greatest number of waves in one water.
inline constexpr int maxWaves = 128;

/// One train of waves. At steepness 0 it adds amplitude · cos(k direction·x − ωt + phase) to the
/// surface, with k = 2π / wavelength and ω² = g k tanh(k depth).
struct Wave {
    btScalar amplitude = 0.25F;    ///< Half the height from trough to crest, m.
    btScalar wavelength = 10;      ///< m
    btVector3 direction{1, 0, 0};  ///< The direction of travel. Its length and tilt are ignored.
    btScalar phase = 0;            ///< rad
    /// From 0, a sine wave, to 1, a Gerstner wave with sharp crests: the surface also sways back
    /// and forth by steepness · amplitude.
    btScalar steepness = 0;
    /// The angle about +Y by which `direction` differs from the main direction of its sea, rad. A
    /// world with another up axis applies this angle about that axis, so jonswapWaves need not know
    /// it.
    btScalar veer = 0;
    /// If above 0, `wavelength` is the length under this gravity, m/s². Under any other, the wave
    /// keeps its period and changes its length, so jonswapWaves need not know the world's gravity.
    btScalar gravity = 0;
    /// That change scales `steepness` with the length, so that no crest folds over. It rises to
    /// this at most.
    btScalar greatestSteepness = 0;
};

/// True if every field is equal.
BT_FLUID_API bool operator==(const Wave& a, const Wave& b);
/// True if any field differs.
inline bool operator!=(const Wave& a, const Wave& b) {
    return !(a == b);
}

/// An irregular sea, as a forecast gives it.
struct SeaState {
    btScalar significantHeight = 1;  ///< Mean of the highest third, trough to crest, m.
    btScalar peakPeriod = 6;         ///< The period of the waves with the most energy, s.
    btVector3 direction{1, 0, 0};    ///< The main direction of travel.
    std::uint64_t seed = 0;          ///< The same seed gives the same sea.

    /// The greatest angle between a wave and `direction`, up to π/2 rad. A swell has about 0.4.
    btScalar spread = SIMD_HALF_PI;
    /// Each wave's Wave::steepness. It is lowered where the crests would otherwise fold over.
    btScalar steepness = 0;
    btScalar peakEnhancement = 3.3F;  ///< JONSWAP's γ. At 1 the spectrum is Pierson-Moskowitz.
    int waveCount = 32;               ///< Up to maxWaves.
    /// The water's depth, m. With `gravity`, it converts periods to wavelengths.
    btScalar depth = std::numeric_limits<btScalar>::infinity();
    btScalar gravity = 9.80665F;  ///< m/s². The periods hold under any gravity: see Wave::gravity.
};

/// Returns the sea that a steady wind (m/s, at 10 m) raises over `fetch` metres of open water. On
/// another planet or in another unit of length, give the world's gravity.
BT_FLUID_API SeaState seaStateForWind(const btVector3& wind,
                                      btScalar fetch = std::numeric_limits<btScalar>::infinity(),
                                      btScalar gravity = SeaState().gravity);

/// Returns waves with the JONSWAP spectrum, or none for a height of 0. An invalid state gives
/// waves that every water refuses.
BT_FLUID_API std::vector<Wave> jonswapWaves(const SeaState& sea);
/// Does the same as jonswapWaves(), but tells what is wrong with an invalid state. Use it for
/// values that a player typed.
BT_FLUID_API Result<std::vector<Wave>> checkedJonswapWaves(const SeaState& state);

}  // namespace bt_fluid
