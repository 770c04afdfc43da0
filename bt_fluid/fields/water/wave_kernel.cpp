// Sums the waves of the open sea at many points, with a point or a wave in each lane.

#include "bt_fluid/fields/water/wave_kernel.h"

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/fields/water/wave_kernel.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/fields/water/wave_flow-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

/// This is not inlined, so that its sums stay in registers.
template <bool Sways, bool Shallow, class Waves>
HWY_NOINLINE AirySums airySumsAt(const Waves& waves, const Phasors& phasors,
                                 const Changing<Real>& depth, const Level& restVelocity,
                                 float bed) {
    AirySums sums{};
    for (int i = 0; i < waves.size(); ++i) {
        addAiryTerm<Sways, Shallow>(sums, waves.term(i), phasors.cosine[i], phasors.sine[i], depth,
                                    restVelocity, bed);
    }
    Waves::total(sums);
    // A sum that was returned in place would be stored after each wave.
    return {sums.head,         sums.level,    sums.upward,
            sums.gradientRate, sums.swayRate, sums.jacobianRate};
}

BT_FLUID_INLINE DriftCurrent driftOf(const WaveBank& bank, const LocalWaves& waves) {
    DriftCurrent drift;
    for (int i = 0; i < waves.count; i += width) {
        drift.addWaves(loadFrom(waves.amplitude + i),
                       {loadFrom(&bank.slopeEast[i]), loadFrom(&bank.slopeNorth[i])},
                       loadFrom(&bank.omega[i]), loadFrom(&bank.steepness[i]));
    }
    drift.total();
    return drift;
}

template <bool Sways, class Waves>
BT_FLUID_INLINE WaveMotion motionAt(const WaveBank& bank, const Waves& waves,
                                    const DriftCurrent& drift, const Level& place, Real calmDepth,
                                    const Vec3& observer, bool continues, Phasors& phasors) {
    Surface surface =
        Sways ? gerstnerSurface(bank, waves, place, phasors) : sineSurface(waves, place, phasors);
    if constexpr (Sways) refine(waves, phasors, surface);
    const auto sumsAt = [&](const Changing<Real>& depth, const Level& restVelocity) HWY_ATTR {
        return bank.shallow
                   ? airySumsAt<Sways, true>(waves, phasors, depth, restVelocity, bank.depth)
                   : airySumsAt<Sways, false>(waves, phasors, depth, restVelocity, bank.depth);
    };
    return motionUnder<Sways>(
        surface, {bank.meanWaveNumber, bank.driftWaveNumber, bank.depth, waves.waves.lift}, drift,
        calmDepth, observer, continues, sumsAt);
}

template <bool Slopes>
BT_FLUID_INLINE void addToSamples(const WaveBank& bank, const WaveView& view,
                                  SurfaceSamples& samples) {
    const LocalWaves local(bank, view, nullptr);
    const PointPerLane waves{bank.terms.data(), local};
    NoPhasors unrecorded;
    for (int first = 0; first < samples.count; first += width) {
        const Level place{loadUsed(samples.east, first, samples.count),
                          loadUsed(samples.north, first, samples.count)};
        const Surface surface = bank.sways ? gerstnerSurface(bank, waves, place, unrecorded)
                                           : sineSurface(waves, place, unrecorded);
        addTo(samples.height, first, samples.count, surface.height + local.lift);
        if constexpr (Slopes) {
            addTo(samples.slopeEast, first, samples.count, surface.slope.east);
            addTo(samples.slopeNorth, first, samples.count, surface.slope.north);
        }
    }
}

void addToSurface(const WaveBank& bank, const WaveView& view, SurfaceSamples& samples) {
    if (samples.wantsSlopes) return addToSamples<true>(bank, view, samples);
    addToSamples<false>(bank, view, samples);
}

template <class Waves>
BT_FLUID_INLINE void addMotions(const WaveBank& bank, const WaveView& view, const Waves& waves,
                                Probes& probes, Phasors& phasors) {
    const bool continues = probes.nodes != nullptr;
    const DriftCurrent drift = driftOf(bank, waves.waves);
    const Mat3 axes = axesOf(bank.levelFrame);
    const int count = probes.count;
    for (int first = 0; first < count; first += width) {
        Vec3 offset = axes * loadUsed(probes.offset, first, count);
        Real calmDepth = loadUsed(probes.depth, first, count);
        // A lone point is in the first lane, and the others hold zeros.
        Waves::total(offset);
        Waves::total(calmDepth);
        const Vec3 observer = observersOf(probes, first, axes, view);
        const Level place{offset.x, offset.y};
        addMotion(probes, first, axes,
                  bank.sways ? motionAt<true>(bank, waves, drift, place, calmDepth, observer,
                                              continues, phasors)
                             : motionAt<false>(bank, waves, drift, place, calmDepth, observer,
                                               continues, phasors));
    }
}

HWY_NOINLINE void addToProbesWith(const WaveBank& bank, const WaveView& view, Probes& probes,
                                  Phasors& HWY_RESTRICT phasors) {
    const NodeMotion* const nodes = probes.nodes;
    const LocalWaves local(bank, view, nodes != nullptr ? &nodes->cell : nullptr);
    if (local.count == 0) return;
    if (probes.count == 1 && nodes == nullptr && local.count > 3)
        return addMotions(bank, view, WavePerLane{bank.termColumns.data(), local}, probes, phasors);
    addMotions(bank, view, PointPerLane{bank.terms.data(), local}, probes, phasors);
}

HWY_NOINLINE void addToProbesOnStack(const WaveBank& bank, const WaveView& view, Probes& probes) {
    Phasors phasors;
    addToProbesWith(bank, view, probes, phasors);
}

void addToProbes(const WaveBank& bank, const WaveView& view, Probes& probes) {
    KernelScratch* const scratch = probes.nodes != nullptr ? probes.nodes->scratch : nullptr;
    if (scratch == nullptr) return addToProbesOnStack(bank, view, probes);
    addToProbesWith(bank, view, probes, scratch->waves.make<Phasors>());
}

}  // namespace
}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(addToSurface);
HWY_EXPORT(addToProbes);

void addWaveSurface(const WaveBank& bank, const WaveView& view, SurfaceSamples& samples) {
    BT_FLUID_DISPATCH(addToSurface)(bank, view, samples);
}

void addWaves(const WaveBank& bank, const WaveView& view, Probes& probes) {
    BT_FLUID_DISPATCH(addToProbes)(bank, view, probes);
}

}  // namespace bt_fluid::detail
#endif
