#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "bt_fluid/core/simd/record.h"
#include "bt_fluid/fields/water/shore/shoaling.h"

namespace bt_fluid::detail {

inline constexpr std::size_t maxPatchSize = 256;
/// A patch absorbs its waves beyond this share of its radius.
inline constexpr float clearShare = 0.65F;
/// The bed is sampled at nodes so many cells apart.
inline constexpr std::size_t bedBlock = 4;
/// A hollow or a crest of more cells than this is too steep to stand.
inline constexpr float heightPerCell = 4;
/// Foam is a whole number of parts in this many, so that 16 bits hold it exactly.
inline constexpr float foamSteps = 65535;

struct FourierTables {
    struct Root {
        float re, im;
    };

    std::array<Root, maxPatchSize> roots;             ///< exp(−2πi j / maxPatchSize)
    std::array<std::uint8_t, maxPatchSize> reversed;  ///< Each index with its bits reversed.
};

const FourierTables& fourierTables();

/// The square grids of one patch, each by rows from south to north.
class PatchFields {
public:
    /// All values start at zero. `itsSize` is a power of two from 32 to maxPatchSize.
    explicit PatchFields(std::size_t itsSize);
    PatchFields(const PatchFields&) = delete;
    PatchFields& operator=(const PatchFields&) = delete;
    ~PatchFields() = default;

    void clear();

    std::size_t size;
    // These three are the state.
    float* height;
    float* potential;  ///< The velocity potential at the surface, m²/s.
    float* foam;
    // These two follow from the potential.
    float* potentialSpectrum;
    float* rise;  ///< The water's upward speed at the surface, m/s.
    /// The heights that a hull adds in a step, as it heaves and tilts, and as it makes way.
    float* heaveSource;
    float* waySource;
    // These two have one row for every bedBlock rows, and one more.
    float* land;   ///< 1 on land and 0 in water.
    float* limit;  ///< The greatest size of a height, m.
    float* scratch;
    float* strip;

private:
    std::vector<Column> memory_;
};

/// Waves of number k feel a source by the factor exp(−k · mean / (1 + k · spread)).
struct SourceDepth {
    float mean = 0, spread = 0;  ///< m
};

struct PatchStep {
    float cell, depth;  ///< m
    float gravity, viscosity, duration;
    bool hasSource;
    bool hasBed;  ///< If false, `land` and `limit` are not read.
    /// If true, `rise` holds a change of the potential instead, which a blow has made.
    bool hasImpulse;
    SourceDepth heave, way, impulse;
    float wayGain;              ///< The factor on the source under way.
    int shiftEast, shiftNorth;  ///< The cells by which the patch moves over its waves.
    float speed;                ///< Of the patch through the water, m/s.
    float kept;                 ///< The share of all waves and foam that outlasts the step.
};

struct PatchTotals {
    float highest;  ///< The greatest size of any height, m.
    float foam;     ///< The greatest.
    // These two are over the water's density.
    float energy;
    float wayWork;  ///< What the source under way has done in the step.
};

/// Advances the state, updates what follows from it, and clears the sources.
PatchTotals advanceFields(PatchFields& fields, const PatchStep& step);
/// Updates what follows from the potential, exactly as a step does.
void deriveFields(PatchFields& fields, float cell, float depth);
/// Replaces a grid of the patch's size by its transform, as hartley-inl.h describes.
void hartleyTransform(float* grid, PatchFields& fields);

}  // namespace bt_fluid::detail
