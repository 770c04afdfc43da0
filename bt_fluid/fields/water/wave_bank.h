#pragma once

#include <vector>

#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/waves.h"

namespace bt_fluid::detail {

inline constexpr double twoPi = 6.283185307179586;
inline constexpr double log2OfE = 1.4426950408889634;

/// A fade holds the old waves and the new.
inline constexpr int maxWaveTerms = 2 * maxWaves;

/// Sway per metre at which crests count as folding over. At 1 the surface has a cusp.
inline constexpr double maxFolding = 0.9;

/// One wave's constants, in the form in which the kernel multiplies by them.
struct WaveTerm {
    float turnsEast, turnsNorth;  ///< Cycles per metre.
    float slopeEast, slopeNorth;  ///< The wave vector, rad/m.
    float swayEast, swayNorth;    ///< Steepness times direction.
    /// The sway times the wave vector: a symmetric matrix.
    float foldEast, foldCross, foldNorth;
    float halvings;  ///< Of the motion, per metre of depth.
    /// 1 / (1 + e^(−2kd)), which makes the wave's pressure its height at the surface.
    float headScale;
    /// ω / (1 − e^(−2kd)), times the direction or alone; and the same times ω.
    float speedEast, speedNorth, speedUp;
    float rateEast, rateNorth, rateUp;
};

/// What the wave kernel reads: the waves of one water, longest first, laid out on a horizon.
struct WaveBank {
    /// The columns are padded with zeros to a multiple of this.
    static constexpr int padding = 16;

    std::vector<WaveTerm> terms;
    /// A wave's phase in cycles is start + turnsEast·east + turnsNorth·north − frequency·time.
    std::vector<double> start, turnsEast, turnsNorth, frequency;
    /// Its amplitude is amplitude + change·fade, with the fade going from 0 to 1.
    std::vector<float> amplitude, change;
    std::vector<float> wavelength;
    std::vector<float> slopeEast, slopeNorth;  ///< The wave vector, rad/m.

    LevelFrame levelFrame;
    float depth = 0;
    float perGravity = 0;  ///< s²/m
    float meanSlope = 1;   ///< The wave number, averaged by energy, rad/m.
    bool shallow = false;  ///< Whether any wave feels the bed.
    bool sways = false;    ///< Whether any wave is a Gerstner wave.
    float reach = 0;       ///< The most that the surface leaves its level, m.
    /// The search for the water under a point stops at a step whose square is below this, m².
    float tolerance = 0;

    int count() const { return static_cast<int>(terms.size()); }

    /// Of one wave at a place and a time, in cycles from −½ to ½.
    float phaseAt(std::size_t wave, const MapPoint& place, double time) const {
        const double turns =
            start[wave] - frequency[wave] * time + dot({turnsEast[wave], turnsNorth[wave]}, place);
        return static_cast<float>(turns - std::nearbyint(turns));
    }

    /// Makes room, so that `lay` need not allocate.
    void reserve(std::size_t waves);
    /// Lays out waves that fade out and waves that fade in. With no fade, all are the latter.
    void lay(const std::vector<Wave>& leaving, const std::vector<Wave>& coming, double gravity);
};

/// The unit direction in which a wave travels on the map; zero if it points along up.
MapPoint headingOf(const Wave& wave, const LevelFrame& levelFrame);

/// The most that the waves' sway can squeeze the surface, as a share of its length.
double foldingOf(const std::vector<Wave>& waves, const LevelFrame& levelFrame);

}  // namespace bt_fluid::detail
