// Advances linear surface waves on a grid. With the height η and the potential φ, each wave number
// k is an oscillator, which a step turns by its exact frequency:
//
//   dη/dt = K φ + source,   dφ/dt = −g η,   K = k tanh(k · depth)
//
// The grid is periodic, so a rim absorbs the waves before they wrap round. The rim, land, breaking
// and foam act on the grid itself, between two transforms.

#include "bt_fluid/fields/wakes/patch_kernel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/fields/wakes/patch_kernel.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/fields/wakes/hartley-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

BT_FLUID_INLINE Real countingFrom(std::size_t first) {
    return hn::Iota(Tag{}, static_cast<float>(first));
}

/// Calls `visit(phase, at, opposite)` for each register of a spectrum's upper half. The phase is
/// the wave number times the cell. The other two are the places of the two rows that have it, and
/// are equal where a row is its own opposite.
template <class Visit>
BT_FLUID_INLINE void forEachWaveNumber(std::size_t size, const Visit& visit) {
    const float unit = 2 * piF / static_cast<float>(size);
    for (std::size_t row = 0; row <= size / 2; ++row) {
        const auto y = static_cast<float>(row);
        for (std::size_t column = 0; column < size; column += laneCount) {
            const Real x =
                min(countingFrom(column), static_cast<float>(size) - countingFrom(column));
            visit(sqrt(x * x + y * y) * unit, row * size + column,
                  (size - row) % size * size + column);
        }
    }
}

/// Returns K, by a Padé approximant of tanh that is within 0.2%.
BT_FLUID_INLINE Real verticalNumberOf(Real k, float depth) {
    const Real x = min(k * depth, 3.64F);
    const Real s = x * x;
    return k * x * (945.0F + s * (105.0F + s)) / (945.0F + s * (420.0F + 15.0F * s));
}

/// A source was spread by a cubic B-spline, whose filter exp(−phase² / 6) this undoes.
BT_FLUID_INLINE Real responseTo(const SourceDepth& source, Real k, Real phase) {
    const Real exponent = phase * phase * (1.0F / 6) - k * source.mean / (1.0F + k * source.spread);
    return roughExp2(max(exponent, -30.0F) * 1.442695F) * (1.0F - smoothStep(phase, 2.0F, 3.0F));
}

/// `fields.height` holds its spectrum here. Returns the sum of the heights times the source under
/// way.
template <bool hasSource>
HWY_NOINLINE float turnOscillators(const PatchFields& fields, const PatchStep& given) {
    const PatchStep step = given;
    float* const HWY_RESTRICT heights = fields.height;
    float* const HWY_RESTRICT potentials = fields.potentialSpectrum;
    const float* const HWY_RESTRICT heave = fields.heaveSource;
    const float* const HWY_RESTRICT way = fields.waySource;
    const float half = step.duration / 2;
    // Waves of under four cells cannot be interpolated well, so they are damped.
    const float shortLoss = 0.08F * std::sqrt(step.gravity / step.cell) * step.duration;
    const float viscousLoss = 2 * step.viscosity * step.duration;
    const float perCell = 1 / step.cell;
    Real work = 0.0F;
    forEachWaveNumber(fields.size, [&](Real phase, std::size_t at, std::size_t opposite) HWY_ATTR {
        const Real k = phase * perCell;
        const Real vertical = verticalNumberOf(k, step.depth);
        // The turn is written with the tangent of its half, so that it keeps the energy exactly.
        const Real angleSquare = min(vertical * (step.gravity * half * half), 1e3F);
        const Real stretch = 1.0F + angleSquare * (1.0F / 3 + angleSquare * (2.0F / 15));
        const Real tangentSquare = angleSquare * stretch * stretch;
        const Real loss = shortLoss * smoothStep(phase, 1.6F, 3.0F) + viscousLoss * k * k;
        const Real scale = 1.0F / ((1.0F + tangentSquare) * (1.0F + loss));
        const Real cosine = (1.0F - tangentSquare) * scale;
        const Real sineOverFrequency = stretch * scale * step.duration;
        const Real ofHeave = hasSource ? 0.5F * responseTo(step.heave, k, phase) : Real(0.0F);
        const Real ofWay =
            hasSource ? 0.5F * step.wayGain * responseTo(step.way, k, phase) : Real(0.0F);
        // Half of the source is added before the turn, and half after it.
        const auto turn = [&](std::size_t i) HWY_ATTR {
            const Real byWay = hasSource ? loadFrom(way + i) * ofWay : Real(0.0F);
            const Real added = hasSource ? loadFrom(heave + i) * ofHeave + byWay : Real(0.0F);
            const Real height = loadFrom(heights + i) + added;
            const Real potential = loadFrom(potentials + i);
            const Real turned = cosine * height + vertical * sineOverFrequency * potential;
            work += byWay * (height + turned);
            storeTo(heights + i, turned + added);
            storeTo(potentials + i, cosine * potential - step.gravity * sineOverFrequency * height);
        };
        turn(at);
        if (opposite != at) turn(opposite);
    });
    return sumOfLanes(work);
}

void addImpulse(const PatchFields& fields, const PatchStep& step) {
    hartley(fields.rise, fields.rise, fields);
    forEachWaveNumber(fields.size, [&](Real phase, std::size_t at, std::size_t opposite) HWY_ATTR {
        const Real response = responseTo(step.impulse, phase * (1 / step.cell), phase);
        const auto sumAt = [&](std::size_t i) HWY_ATTR {
            return loadFrom(fields.potentialSpectrum + i) + loadFrom(fields.rise + i) * response;
        };
        const Real other = sumAt(opposite);
        storeTo(fields.potentialSpectrum + at, sumAt(at));
        storeTo(fields.potentialSpectrum + opposite, other);
    });
}

/// Returns 0 at the rim's inner edge and within it, and 1 at its outer edge and beyond.
BT_FLUID_INLINE Real depthInRim(std::size_t size, std::size_t row, std::size_t column) {
    const float middle = static_cast<float>(size) / 2;
    const float radius = middle - 3;
    const Real x = countingFrom(column) - middle;
    const float y = static_cast<float>(row) - middle;
    return clamped((sqrt(x * x + y * y) - clearShare * radius) * (1 / ((1 - clearShare) * radius)),
                   0.0F, 1.0F);
}

/// Moves a grid's values as its patch moves. Those that come in at an edge are zero.
void scroll(float* grid, const PatchFields& fields, const PatchStep& step) {
    const auto size = static_cast<std::ptrdiff_t>(fields.size);
    const std::ptrdiff_t count = size * size;
    const std::ptrdiff_t shift = step.shiftNorth * size + step.shiftEast;
    if (shift > 0) {
        std::fill(std::copy(grid + shift, grid + count, grid), grid + count, 0.0F);
    } else if (shift < 0) {
        std::fill(grid, std::copy_backward(grid, grid + count + shift, grid + count), 0.0F);
    }
}

/// Writes the heights to `fields.scratch`, because each depends on its neighbours.
HWY_NOINLINE void absorb(const PatchFields& fields, const PatchStep& given, PatchTotals& totals) {
    const PatchStep step = given;
    const std::size_t size = fields.size;
    const float* const HWY_RESTRICT heights = fields.height;
    float* const HWY_RESTRICT absorbed = fields.scratch;
    float* const HWY_RESTRICT potentials = fields.potential;
    float* const HWY_RESTRICT foams = fields.foam;

    const float periods = std::sqrt(step.gravity / step.cell) * step.duration;
    // The waves cross the rim at their own speed plus the patch's.
    const float rimLoss =
        (0.2F * periods + 0.1F * step.speed * step.duration / step.cell) * 128 / float(size);
    const float levelLimit = std::min(breakingAmplitude * step.depth, heightPerCell * step.cell);
    const float smoothing = std::min(periods, 0.2F);
    constexpr float foamSeconds = 5;
    const float foamKept = 1 / (1 + step.duration / foamSeconds);
    const float perSpan = 0.25F / (step.cell * step.cell);

    Real highest = 0.0F;
    Real mostFoam = 0.0F;
    Real squares = 0.0F;
    std::fill_n(absorbed, size, 0.0F);
    std::fill_n(absorbed + (size - 1) * size, size, 0.0F);
    for (float* grid : {potentials, foams}) {
        std::fill_n(grid, size, 0.0F);
        std::fill_n(grid + (size - 1) * size, size, 0.0F);
    }
    for (std::size_t row = 1; row + 1 < size; ++row) {
        for (std::size_t column = 0; column < size; column += laneCount) {
            const std::size_t i = row * size + column;
            const Real rim = depthInRim(size, row, column);
            const auto betweenRows = [&](const float* grid) HWY_ATTR {
                const float* const below = grid + row / bedBlock * size + column;
                return mix(loadFrom(below), loadFrom(below + size),
                           float(row % bedBlock) / bedBlock);
            };
            const Real loss = step.hasBed ? 1.5F * periods * betweenRows(fields.land) : Real(0.0F);
            const Real limit = step.hasBed ? max(betweenRows(fields.limit), 0.0F) : levelLimit;
            const Real kept =
                step.kept * (1.0F - rim) / ((1.0F - rim) * (1.0F + loss) + rimLoss * rim * rim);
            const Real east = loadFrom(heights + i + 1);
            const Real west = loadFrom(heights + i - 1);
            const Real north = loadFrom(heights + i + size);
            const Real south = loadFrom(heights + i - size);
            const Real slopeSquare =
                ((east - west) * (east - west) + (north - south) * (north - south)) * perSpan;
            // A crest spills from a slope of about 0.3, and no wave is steeper than 0.58 (Stokes).
            const Real breaking = smoothStep(slopeSquare, 0.3F * 0.3F, 0.58F * 0.58F);
            const Real own = loadFrom(heights + i);
            const Real unbroken =
                (own + (east + west + north + south - 4.0F * own) * breaking * smoothing) * kept;
            const Real height = clamped(unbroken, -limit, limit);
            const Real surf = ratio(max(unbroken - limit, 0.0F), abs(unbroken) + 0.05F * step.cell);
            const Real foam =
                min(loadFrom(foams + i) * foamKept + 2.0F * breaking * periods + surf, 1.0F) * kept;
            storeTo(absorbed + i, height);
            storeTo(potentials + i, loadFrom(potentials + i) * kept);
            storeTo(foams + i, Real(hn::Floor((foam * foamSteps).raw())) * (1 / foamSteps));
            highest = max(highest, abs(height));
            mostFoam = max(mostFoam, foam);
            squares += height * height;
        }
    }
    totals.highest = maxOfLanes(highest);
    totals.foam = maxOfLanes(mostFoam);
    totals.energy = sumOfLanes(squares) * step.gravity;
}

}  // namespace

/// Returns the sum of the potential times the rise.
HWY_NOINLINE float derivePatch(PatchFields& fields, float cell, float depth) {
    const std::size_t size = fields.size;
    const float* const spectrum = fields.potentialSpectrum;
    float* const rises = fields.rise;
    hartley(fields.potential, fields.potentialSpectrum, fields);
    forEachWaveNumber(size, [&](Real phase, std::size_t at, std::size_t opposite) HWY_ATTR {
        const Real vertical = verticalNumberOf(phase * (1 / cell), depth);
        storeTo(rises + at, loadFrom(spectrum + at) * vertical);
        storeTo(rises + opposite, loadFrom(spectrum + opposite) * vertical);
    });
    hartley(rises, rises, fields);
    Real sum = 0.0F;
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; column += laneCount) {
            const std::size_t i = row * size + column;
            const Real rise = loadFrom(rises + i);
            sum += rise * loadFrom(fields.potential + i);
            storeTo(rises + i, rise * min(4.0F - 4.0F * depthInRim(size, row, column), 1.0F));
        }
    }
    return sumOfLanes(sum);
}

PatchTotals advancePatch(PatchFields& fields, const PatchStep& step) {
    PatchTotals totals{};
    hartley(fields.height, fields.height, fields);
    if (step.hasImpulse) addImpulse(fields, step);
    if (step.hasSource) {
        for (float* source : {fields.heaveSource, fields.waySource})
            hartley(source, source, fields);
        totals.wayWork = turnOscillators<true>(fields, step) * step.gravity * step.cell * step.cell;
        for (float* source : {fields.heaveSource, fields.waySource})
            std::fill_n(source, fields.size * fields.size, 0.0F);
    } else {
        turnOscillators<false>(fields, step);
    }
    hartley(fields.height, fields.height, fields);
    hartley(fields.potentialSpectrum, fields.potential, fields);
    for (float* grid : {fields.height, fields.potential, fields.foam}) scroll(grid, fields, step);

    absorb(fields, step, totals);
    std::swap(fields.height, fields.scratch);
    totals.energy += derivePatch(fields, step.cell, step.depth);
    totals.energy *= 0.5F * step.cell * step.cell;
    return totals;
}

void transformGrid(float* grid, PatchFields& fields) {
    hartley(grid, grid, fields);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(advancePatch);
HWY_EXPORT(derivePatch);
HWY_EXPORT(transformGrid);

const FourierTables& fourierTables() {
    static const FourierTables tables = [] {
        FourierTables made{};
        for (std::size_t i = 0; i < maxPatchSize; ++i) {
            const double angle = -2 * std::acos(-1.0) * static_cast<double>(i) / maxPatchSize;
            made.roots[i] = {static_cast<float>(std::cos(angle)),
                             static_cast<float>(std::sin(angle))};
            made.reversed[i] =
                static_cast<std::uint8_t>(made.reversed[i / 2] / 2 + i % 2 * (maxPatchSize / 2));
        }
        return made;
    }();
    return tables;
}

PatchFields::PatchFields(std::size_t itsSize) : size(itsSize) {
    const std::initializer_list<float**> grids{
        &height, &potential,   &foam,      &rise,    &land,
        &limit,  &heaveSource, &waySource, &scratch, &potentialSpectrum};
    // The gap keeps the same element of two grids out of the same set of the cache.
    const std::size_t blocksEach = size * size / widestLaneCount + 5;
    memory_.resize(grids.size() * blocksEach + 2 * size);
    auto* next = reinterpret_cast<float*>(memory_.data());
    for (float** grid : grids) *grid = std::exchange(next, next + blocksEach * widestLaneCount);
    strip = next;
}

void PatchFields::clear() {
    for (float* grid : {height, potential, foam, potentialSpectrum, rise})
        std::fill_n(grid, size * size, 0.0F);
}

PatchTotals advanceFields(PatchFields& fields, const PatchStep& step) {
    return BT_FLUID_DISPATCH(advancePatch)(fields, step);
}

void deriveFields(PatchFields& fields, float cell, float depth) {
    BT_FLUID_DISPATCH(derivePatch)(fields, cell, depth);
}

void hartleyTransform(float* grid, PatchFields& fields) {
    BT_FLUID_DISPATCH(transformGrid)(grid, fields);
}

}  // namespace bt_fluid::detail
#endif
