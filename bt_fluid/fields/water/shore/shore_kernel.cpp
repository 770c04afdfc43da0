// Sums the waves over a depth map. At each point they are taken as plane waves with the local
// amplitude, phase, direction and depth, and the flow under them is that of wave_flow-inl.h.

#include "bt_fluid/fields/water/shore/shore_kernel.h"

#include <algorithm>

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/fields/water/shore/shore_kernel.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/fields/water/shore/shore_surface-inl.h"
#include "bt_fluid/fields/water/wave_flow-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

/// Returns the heights at the first `count` points of a register. Each stage is done for all of
/// them before the next, because a processor overlaps short chains of arithmetic better than long
/// ones.
HWY_NOINLINE Real shoreHeights(const OpenWaves& open, const Level& place, int count) {
    const GridCells<false> cells(open, place);
    PointWaves waves[width];
    PerPoint cosines{}, sines{}, lifts{};
    for (int point = 0; point < count; ++point) waves[point].read(open, cells, point);
    if (open.sways) {
        undoSway(open, waves, count);
        for (int point = 0; point < count; ++point) lifts.values[point] = waves[point].lift(open);
    }
    const int end = open.end;
    bool mayBreak[width];
    for (int point = 0; point < count; ++point) {
        Real sum = 0.0F;
        Real reach = 0.0F;
        for (int i = 0; i < end; i += width) {
            accumulate(sum, cosineOf(waves[point].angle[i]), waves[point].amplitude[i]);
            reach += waves[point].amplitude[i];
        }
        cosines.values[point] = sumOfLanes(sum);
        mayBreak[point] = any(reach > cells.depth[point] * (breakingAmplitude / width));
    }
    for (int point = 0; point < count; ++point) {
        if (!mayBreak[point]) continue;
        Real sum = 0.0F;
        for (int i = 0; i < end; i += width)
            accumulate(sum, sineOf(waves[point].angle[i]), waves[point].amplitude[i]);
        sines.values[point] = sumOfLanes(sum);
    }
    const Real share = unbrokenShare(cosines.all(), sines.all(), cells.depth.all());
    return fused(lifts.all(), share, cosines.all()) * share;
}

void addToShoreSurface(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin,
                       SurfaceSamples& samples) {
    const OpenWaves open(shore, view, origin);
    const int count = samples.count;
    for (int first = 0; first < count; first += width) {
        const Level place{loadUsed(samples.east, first, count),
                          loadUsed(samples.north, first, count)};
        const int used = HWY_MIN(count - first, width);
        addTo(samples.height, first, count, shoreHeights(open, place, used));
        if (!samples.wantsSlopes) continue;
        // Differences take in all that shapes the surface: the gains, the sway and the breaking.
        const float step = shore.slopeStep();
        const auto slopeAlong = [&](const Level& shift) HWY_ATTR {
            return (shoreHeights(open, place + shift, used) -
                    shoreHeights(open, place - shift, used)) *
                   (0.5F / step);
        };
        addTo(samples.slopeEast, first, count, slopeAlong({step, 0.0F}));
        addTo(samples.slopeNorth, first, count, slopeAlong({0.0F, step}));
    }
}

Crest crestOverShore(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin) {
    const OpenWaves open(shore, view, origin);
    const GridCells<false> cells(open, {0.0F, 0.0F});
    PointWaves waves;
    waves.read(open, cells, 0);
    const LevelMatrix jacobian = undoSway(open, waves);
    Real cosines = 0.0F;
    Real sines = 0.0F;
    Real fall = 0.0F;
    for (int i = 0; i < open.end; i += width) {
        const Real cosine = cosineOf(waves.angle[i]) * waves.amplitude[i];
        cosines += cosine;
        accumulate(sines, sineOf(waves.angle[i]), waves.amplitude[i]);
        accumulate(fall, cosine, loadFrom(&open.columns.waveNumber[i]));
    }
    const Real depth = cells.depth[0];
    const Real share = unbrokenShare(sumOfLanes(cosines), sumOfLanes(sines), depth);
    const Real foam =
        max(smoothStep(share * sumOfLanes(fall), float(firstFoamFall), float(fullFoamFall)),
            smoothStep(ratio(share * sumOfLanes(cosines), depth * breakingAmplitude), firstSurfFoam,
                       fullSurfFoam));
    const Real squeeze =
        share * (1.0F - (jacobian.east * jacobian.north - jacobian.cross * jacobian.cross));
    return {hn::GetLane(squeeze.raw()), hn::GetLane(foam.raw())};
}

/// Has the fields of a WaveTerm, for a wave in each lane.
struct LocalTerm {
    Real slopeEast, slopeNorth, swayEast, swayNorth;
    Real foldEast, foldCross, foldNorth;
    Real halvingsPerMeter, headScale, speedEast, speedNorth, speedUp;
    Real omega, waveNumber;
};

BT_FLUID_INLINE Level totalOf(const Level& v) {
    return {sumOfLanes(v.east), sumOfLanes(v.north)};
}

/// Finds the flow at one point after another. What it returns is the same in every lane.
template <bool Sways>
class PointFlow {
public:
    PointFlow(const OpenWaves& open, const NodeMotion* nodes) : open_(open), nodes_(nodes) {}

    BT_FLUID_INLINE WaveMotion at(const GridCells<true>& cells, int point, Real calmDepth,
                                  const Vec3& observer) {
        bed_ = HWY_MAX(cells.depth[point], float(1e-3 * open_.shore.meter()));
        forEachLocalWave(open_, cells, point,
                         [&](int i, Real amplitude, Real angle, const Level& turns) HWY_ATTR {
                             waves_.keep(i, amplitude, angle);
                             keepWaveVector(i, turns);
                         });
        for (int i = 0; nodes_ != nullptr && i < open_.end; i += width) {
            const LevelFrame& frame = open_.shore.sets()[1].bank.levelFrame;
            waves_.amplitude.set(
                i, waves_.amplitude[i] *
                       resolvedShare(frame, heading(i) * waveNumber_[i], broadcast(nodes_->cell)));
        }
        Surface surface{};
        if constexpr (Sways) surface.inverseJacobian = undoSway(open_, waves_).inverse();
        const float lift = Sways ? waves_.lift(open_) : 0;
        const float share = findPhasors(cells.depth[point]);

        DriftCurrent drift;
        Real energy = 0.0F, energySlope = 0.0F, stokes = 0.0F, stokesSlope = 0.0F;
        for (int i = 0; i < open_.end; i += width) {
            cosine_.set(i, cosine_[i] * share);
            sine_.set(i, sine_[i] * share);
            const LocalTerm term = termOf(i);
            const Real size = waves_.amplitude[i] * share;
            surface.height += cosine_[i];
            accumulate(surface.slope, sine_[i], -term.slopeEast, -term.slopeNorth);
            accumulate(surface.rise, sine_[i], term.omega);
            if constexpr (Sways)
                accumulate(surface.sway, cosine_[i] * term.omega, term.swayEast, term.swayNorth);
            drift.addWaves(size, {term.slopeEast, term.slopeNorth}, term.omega, steepnessOf(i));
            const Real weighted = size * size * term.waveNumber;
            energy += size * size;
            energySlope += weighted;
            accumulate(stokes, weighted, term.omega);
            accumulate(stokesSlope, weighted * term.omega, term.waveNumber);
        }
        drift.total();
        surface.height = sumOfLanes(surface.height);
        surface.rise = sumOfLanes(surface.rise);
        surface.slope = totalOf(surface.slope);
        if constexpr (Sways) {
            surface.slope = surface.inverseJacobian * surface.slope;
            surface.sway = totalOf(surface.sway);
        }
        const FlowScales scales{(sumOfLanes(energySlope) + tiny) / (sumOfLanes(energy) + tiny),
                                (sumOfLanes(stokesSlope) + tiny) / (sumOfLanes(stokes) + tiny),
                                bed_, lift * share * share};
        return motionUnder<Sways>(surface, scales, drift, calmDepth, observer, nodes_ != nullptr,
                                  [&](const Changing<Real>& depth, const Level& restVelocity)
                                      HWY_ATTR { return sumsAt(depth, restVelocity); });
    }

private:
    /// The direction comes from the phase. The wave number comes from the depth, because the phase
    /// has kinks where waves meet.
    BT_FLUID_INLINE void keepWaveVector(int i, const Level& turns) {
        const Real deep = loadFrom(&open_.columns.deepWaveNumber[i]);
        const Real y = min(deep * bed_, deepestRelativeDepth);
        Real sum = 0.0F;
        for (const float coefficient : huntCoefficients) sum = fused(sum, y, coefficient);
        waveNumber_.set(i, deep * sqrt(1.0F + 1.0F / (y * sum)));
        const Real perLength = ratio(1.0F, sqrt(dot(turns, turns)) + 1e-15F);
        headingEast_.set(i, turns.east * perLength);
        headingNorth_.set(i, turns.north * perLength);
    }

    /// Returns the share of the waves that breaking leaves.
    BT_FLUID_INLINE float findPhasors(float depth) {
        Real cosines = 0.0F;
        Real sines = 0.0F;
        for (int i = 0; i < open_.end; i += width) {
            cosine_.set(i, cosineOf(waves_.angle[i]) * waves_.amplitude[i]);
            sine_.set(i, sineOf(waves_.angle[i]) * waves_.amplitude[i]);
            cosines += cosine_[i];
            sines += sine_[i];
        }
        return hn::GetLane(unbrokenShare(sumOfLanes(cosines), sumOfLanes(sines), depth).raw());
    }

    BT_FLUID_INLINE Level heading(int i) const { return {headingEast_[i], headingNorth_[i]}; }

    /// Returns the steepness of a plane wave of the local length that has crests as sharp.
    BT_FLUID_INLINE Real steepnessOf(int i) const {
        if (!Sways) return 0.0F;
        return ratio(loadFrom(&open_.columns.steepness[i]) *
                         loadFrom(&open_.columns.waveNumber[i]) *
                         max(waves_.swayAmplitude(open_, i), 0.0F),
                     waveNumber_[i] * waves_.amplitude[i]);
    }

    BT_FLUID_INLINE LocalTerm termOf(int i) const {
        const Real k = waveNumber_[i];
        const Real omega = loadFrom(&open_.columns.omega[i]);
        const Real halvings = k * float(log2OfE);
        const Real reflection = powerOfTwo(halvings * (-2 * bed_));
        const Real speed = omega / max(1.0F - reflection, 1e-6F);
        const Level slope = heading(i) * k;
        const Level sway = heading(i) * steepnessOf(i);
        return {slope.east,
                slope.north,
                sway.east,
                sway.north,
                sway.east * slope.east,
                sway.east * slope.north,
                sway.north * slope.north,
                halvings,
                1.0F / (1.0F + reflection),
                headingEast_[i] * speed,
                headingNorth_[i] * speed,
                speed,
                omega,
                k};
    }

    BT_FLUID_INLINE AirySums sumsAt(const Changing<Real>& depth, const Level& restVelocity) const {
        AirySums sums{};
        for (int i = 0; i < open_.end; i += width) {
            addAiryTerm<Sways, true>(sums, termOf(i), cosine_[i], sine_[i], depth, restVelocity,
                                     bed_);
        }
        sums.head = sumOfLanes(sums.head);
        sums.level = {totalOf(sums.level.value), totalOf(sums.level.rate)};
        sums.upward = {sumOfLanes(sums.upward.value), sumOfLanes(sums.upward.rate)};
        sums.gradientRate = totalOf(sums.gradientRate);
        if constexpr (Sways) {
            const LevelMatrix& rate = sums.jacobianRate;
            sums.swayRate = totalOf(sums.swayRate);
            sums.jacobianRate = {sumOfLanes(rate.east), sumOfLanes(rate.cross),
                                 sumOfLanes(rate.north)};
        }
        return sums;
    }

    const OpenWaves& open_;
    const NodeMotion* nodes_;
    float bed_ = 0;
    PointWaves waves_;
    PerWave waveNumber_, headingEast_, headingNorth_;
    PerWave cosine_, sine_;  ///< These include the amplitude.
};

template <bool Sways>
HWY_NOINLINE void addShoreMotion(const OpenWaves& open, const WaveView& view, Probes& probes) {
    const Mat3 axes = axesOf(open.shore.sets()[1].bank.levelFrame);
    PointFlow<Sways> flow(open, probes.nodes);
    for (int first = 0; first < probes.count; first += width) {
        const Vec3 offset = axes * loadUsed(probes.offset, first, probes.count);
        const GridCells<true> cells(open, {offset.x, offset.y});
        const Vec3 observers = observersOf(probes, first, axes, view);
        PerPoint east, north, up;
        east.set(observers.x);
        north.set(observers.y);
        up.set(observers.z);
        WaveMotion all{};
        for (int point = 0; point < HWY_MIN(probes.count - first, width); ++point) {
            const WaveMotion one = flow.at(cells, point, probes.depth[first + point],
                                           {east[point], north[point], up[point]});
            const Mask done = hn::FirstN(Tag{}, static_cast<std::size_t>(point));
            all = {select(done, all.depth, one.depth), select(done, all.head, one.head),
                   select(done, all.riseExcess, one.riseExcess),
                   select(done, all.velocity, one.velocity),
                   select(done, all.acceleration, one.acceleration)};
        }
        addMotion(probes, first, axes, all);
    }
}

void addToShoreProbes(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin,
                      Probes& probes) {
    const OpenWaves open(shore, view, origin);
    if (open.sways) return addShoreMotion<true>(open, view, probes);
    addShoreMotion<false>(open, view, probes);
}

}  // namespace
}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(addToShoreSurface);
HWY_EXPORT(addToShoreProbes);
HWY_EXPORT(crestOverShore);

void addShoreSurface(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin,
                     SurfaceSamples& samples) {
    BT_FLUID_DISPATCH(addToShoreSurface)(shore, view, origin, samples);
}

void addShoreWaves(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin,
                   Probes& probes) {
    BT_FLUID_DISPATCH(addToShoreProbes)(shore, view, origin, probes);
}

Crest shoreCrestAt(const ShoreWaves& shore, const WaveView& view, const MapPoint& origin) {
    return BT_FLUID_DISPATCH(crestOverShore)(shore, view, origin);
}

}  // namespace bt_fluid::detail
#endif
