#include <algorithm>
#include <array>
#include <cmath>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/core/split_mix64.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/dispersion.h"
#include "bt_fluid/fields/water/wave_bank.h"
#include "bt_fluid/waves.h"

namespace bt_fluid {
namespace {

using detail::bisect;
using detail::SplitMix64;
using detail::twoPi;

/// Waves are made between these multiples of the peak frequency, which hold 99.7% of the energy.
constexpr double lowestFrequency = 0.6;
constexpr double highestFrequency = 4;
constexpr std::size_t slices = 1024;
/// This stays below maxFolding, to allow for rounding.
constexpr double foldingAllowed = 0.85;

/// Rounding to float hides the last bits of a double, in which maths libraries differ. It also
/// gives both precisions of Bullet the same sea.
btScalar portable(double value) {
    // Without volatile, GCC 12 drops the rounding when it vectorizes two of these.
    const volatile auto rounded = static_cast<float>(value);
    return rounded;
}

SeaState portable(SeaState sea) {
    for (btScalar* field : {&sea.significantHeight, &sea.peakPeriod, &sea.spread, &sea.steepness,
                            &sea.peakEnhancement, &sea.depth, &sea.gravity, &sea.direction[0],
                            &sea.direction[1], &sea.direction[2]}) {
        *field = portable(*field);
    }
    return sea;
}

/// The spectrum S, cut into bands with equal integrals of √S. Bands of equal energy would crowd at
/// the peak and leave no short waves. Bands of equal width would put only two or three on the peak.
class Spectrum {
public:
    explicit Spectrum(double enhancement) {
        for (std::size_t i = 0; i < slices; ++i) {
            const double f = frequencyOf(static_cast<double>(i) + 0.5);
            const double offPeak = (f - 1) / (f < 1 ? 0.07 : 0.09);
            const double density = std::pow(f, -5) * std::exp(-1.25 * std::pow(f, -4)) *
                                   std::pow(enhancement, std::exp(-offPeak * offPeak / 2));
            energy_[i + 1] = energy_[i] + density;
            measure_[i + 1] = measure_[i] + std::sqrt(density);
        }
    }

    /// Returns the frequency at a share of the way through the bands, as a multiple of the peak's.
    double frequencyAt(double share) const { return frequencyOf(sliceAt(share)); }

    /// Returns the share of the energy that lies below that frequency.
    double energyBelow(double share) const {
        const double slice = sliceAt(share);
        const std::size_t i = std::min(static_cast<std::size_t>(slice), slices - 1);
        const double part = slice - static_cast<double>(i);
        return (energy_[i] + (energy_[i + 1] - energy_[i]) * part) / energy_.back();
    }

private:
    static double frequencyOf(double slice) {
        return lowestFrequency + (highestFrequency - lowestFrequency) * slice / slices;
    }

    double sliceAt(double share) const {
        const double wanted = share * measure_.back();
        const auto above = std::upper_bound(measure_.begin() + 1, measure_.end() - 1, wanted);
        return static_cast<double>(above - measure_.begin()) -
               (*above - wanted) / (*above - *(above - 1));
    }

    std::array<double, slices + 1> energy_{};
    std::array<double, slices + 1> measure_{};
};

/// Maps a uniform share from 0 to 1 onto −1 to 1, with the probability density cos²(πx/2).
double cosineSquaredAt(double share) {
    return bisect(-1, 1, 2 * share - 1,
                  [](double x) { return x + std::sin(detail::pi * x) / detail::pi; });
}

btVector3 veered(const btVector3& direction, double angle) {
    const double x = direction.x();
    const double y = direction.y();
    const double z = direction.z();
    const double size = std::sqrt(x * x + y * y + z * z);
    return {portable((x * std::cos(angle) + z * std::sin(angle)) / size), portable(y / size),
            portable((z * std::cos(angle) - x * std::sin(angle)) / size)};
}

}  // namespace

Result<std::vector<Wave>> checkedJonswapWaves(const SeaState& state) {
    const SeaState sea = portable(state);
    if (auto error = detail::errorIn(sea)) return *error;
    if (sea.significantHeight == 0) return std::vector<Wave>{};

    const Spectrum spectrum(sea.peakEnhancement);
    SplitMix64 random(sea.seed);
    // Steps of the golden ratio spread any few neighbouring bands over all directions.
    const double firstBearing = random.uniform();
    constexpr double goldenStep = 0.6180339887498949;
    const double variance = std::pow(sea.significantHeight / 4.0, 2);
    const double band = 1.0 / sea.waveCount;
    double folding = 0;
    std::vector<Wave> waves;
    for (int i = 0; i < sea.waveCount; ++i) {
        // A random frequency within each band keeps the sea from repeating.
        const double frequency = spectrum.frequencyAt((i + 0.25 + random.uniform() / 2) * band);
        const double energy = spectrum.energyBelow((i + 1) * band) - spectrum.energyBelow(i * band);
        Wave wave;
        wave.amplitude = portable(std::sqrt(2 * variance * energy));
        wave.wavelength = portable(
            detail::wavelengthOf(twoPi * frequency / sea.peakPeriod, sea.gravity, sea.depth));
        wave.phase = portable(twoPi * random.uniform());
        wave.veer =
            portable(sea.spread * cosineSquaredAt(std::fmod(firstBearing + i * goldenStep, 1)));
        wave.direction = veered(sea.direction, wave.veer);
        wave.gravity = sea.gravity;
        wave.greatestSteepness = sea.steepness;
        folding += twoPi / wave.wavelength * wave.amplitude;
        waves.push_back(wave);
    }
    const double steepness = std::min(double{sea.steepness}, foldingAllowed / folding);
    for (Wave& wave : waves) wave.steepness = portable(steepness);
    return waves;
}

std::vector<Wave> jonswapWaves(const SeaState& sea) {
    if (auto waves = checkedJonswapWaves(sea)) return *std::move(waves);
    return {Wave{std::numeric_limits<btScalar>::quiet_NaN()}};
}

SeaState seaStateForWind(const btVector3& wind, btScalar fetch, btScalar gravity) {
    SeaState sea;
    sea.gravity = gravity;
    sea.direction = wind;
    const double speed = wind.length();
    if (speed == 0) {
        sea.significantHeight = 0;
        return sea;
    }
    // These are JONSWAP's growth laws, which give gH/U² and gT/U from gF/U², up to a fully
    // developed sea.
    constexpr double fullyGrown = 23100;
    const double reach = std::min(sea.gravity * fetch / (speed * speed), fullyGrown);
    sea.significantHeight = portable(0.0016 * std::sqrt(reach) * speed * speed / sea.gravity);
    sea.peakPeriod = portable(0.2857 * std::cbrt(reach) * speed / sea.gravity);
    if (reach == fullyGrown) sea.peakEnhancement = 1;
    return sea;
}

}  // namespace bt_fluid
