#include "bt_fluid/fields/water/wave_kernel.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "bt_fluid/core/simd/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/fields/water/wave_kernel.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/core/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

constexpr int width = laneCount;
static_assert(WaveBank::padding % width == 0 && probeCapacity % width == 0);

/// Newton's method needs 2 or 3 passes on a sea, and 7 on the steepest crest allowed.
constexpr int maxPasses = 16;
/// Whatever the water's acceleration, its head grows at least this fast with depth.
constexpr float leastHeadPerDepth = 0.1F;

/// Computes a · b + c in one instruction, which not every compiler does for the operators.
BT_FLUID_INLINE Real fused(Real a, Real b, Real c) {
    return hn::MulAdd(a.raw(), b.raw(), c.raw());
}
BT_FLUID_INLINE Real loadFrom(const float* values) {
    return hn::LoadU(Tag{}, values);
}
BT_FLUID_INLINE void storeTo(float* values, Real lanes) {
    hn::StoreU(lanes.raw(), Tag{}, values);
}
BT_FLUID_INLINE void accumulate(Real& sum, Real value, float weight) {
    sum = fused(value, weight, sum);
}

template <class... Higher>
BT_FLUID_INLINE Real polynomial(Real x, float constant, Higher... higher) {
    if constexpr (sizeof...(higher) == 0) {
        return constant;
    } else {
        return fused(polynomial(x, higher...), x, constant);
    }
}

// These are minimax fits for angles in cycles from −½ to ½. Their errors are 8e-7 and 6e-6.
BT_FLUID_INLINE Real cosineOf(Real turns) {
    return polynomial(turns * turns, 0.999999226F, -19.7389829F, 64.9287357F, -85.2724806F,
                      58.7943749F, -21.077273F);
}
BT_FLUID_INLINE Real sineOf(Real turns) {
    return turns * polynomial(turns * turns, 6.28305582F, -41.3312152F, 81.3668266F, -74.4780599F,
                              32.7814935F);
}

/// Returns 2^x for x ≤ 0, with a relative error of 4e-6 and exactly at 0. It stops at 2^−40 to
/// avoid denormals.
BT_FLUID_INLINE Real powerOfTwo(Real x) {
    const hn::RebindToSigned<Tag> integers;
    x = max(x, -40.0F);
    const auto whole = hn::NearestInt(x.raw());
    const Real rest = polynomial(x - Real(hn::ConvertTo(Tag{}, whole)), 1.0F, 0.693121461F,
                                 0.240220387F, 0.0559200068F, 0.00968110301F);
    return hn::BitCast(Tag{}, hn::BitCast(integers, rest.raw()) + hn::ShiftLeft<23>(whole));
}

/// Holds the waves' phases and amplitudes at a view's origin, which all its points share.
struct LocalWaves {
    LocalWaves(const WaveBank& bank, const WaveView& view) : terms(bank.terms.data()) {
        count = bank.count();
        const float shortest = 1.5F * view.resolution;
        while (count > 0 && bank.wavelength[count - 1] <= shortest) --count;
        findPhases(bank, view);

        const Real perLength = 1 / std::max(shortest, 1e-9F);
        for (int i = 0; i < count; i += width) {
            const Real rise = min(loadFrom(&bank.wavelength[i]) * perLength - 1.0F, 1.0F);
            const Real size =
                fused(loadFrom(&bank.change[i]), view.fade, loadFrom(&bank.amplitude[i]));
            storeTo(amplitude + i, size * rise * rise * polynomial(rise, 3.0F, -2.0F));
        }
    }

    /// Linear interpolation over a cell with edges e keeps 1 − Σ(k·e)²/12 of a wave's mean height.
    /// This raises the amplitudes to make up for that.
    BT_FLUID_INLINE void compensateInterpolation(const WaveBank& bank, const Sym3Of<float>& cell) {
        const Vec3 east = broadcast(toVec3(bank.levelFrame.east));
        const Vec3 north = broadcast(toVec3(bank.levelFrame.north));
        const Sym3 edges = broadcast(cell);
        for (int i = 0; i < count; i += width) {
            const Vec3 k =
                east * loadFrom(&bank.slopeEast[i]) + north * loadFrom(&bank.slopeNorth[i]);
            storeTo(amplitude + i,
                    loadFrom(amplitude + i) * (1.0F + dot(k, edges * k) * (1.0F / 12)));
        }
    }

    /// Whole cycles are removed in double precision, so a float holds the remainder to 3e-8.
    BT_FLUID_INLINE void findPhases(const WaveBank& bank, const WaveView& view) {
#if HWY_HAVE_FLOAT64
        const hn::CappedTag<double, laneCount> wide;
        const hn::Rebind<float, decltype(wide)> narrow;
        for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(wide))) {
            const auto term = [&](const std::vector<double>& column, double factor) HWY_ATTR {
                return hn::LoadU(wide, &column[i]) * hn::Set(wide, factor);
            };
            const auto turns = hn::LoadU(wide, &bank.start[i]) - term(bank.frequency, view.time) +
                               term(bank.turnsEast, view.origin.east) +
                               term(bank.turnsNorth, view.origin.north);
            hn::Store(hn::DemoteTo(narrow, turns - hn::Round(turns)), narrow, phase + i);
        }
#else
        for (int i = 0; i < count; ++i) phase[i] = bank.phaseAt(i, view.origin, view.time);
#endif
    }

    BT_FLUID_INLINE Real angleAt(int i, Real east, Real north) const {
        const Real turns =
            fused(east, terms[i].turnsEast, fused(north, terms[i].turnsNorth, phase[i]));
        return turns - Real(hn::Round(turns.raw()));
    }

    const WaveTerm* terms;
    int count;
    alignas(64) float phase[maxWaveTerms];
    alignas(64) float amplitude[maxWaveTerms];
};

/// Stores each wave's amplitude times the cosine and sine of its phase, for one point in each lane.
struct Phasors {
    Real cosine[maxWaveTerms], sine[maxWaveTerms];

    BT_FLUID_INLINE void keep(int i, Real cosines, Real sines) {
        cosine[i] = cosines;
        sine[i] = sines;
    }
};

struct NoPhasors {
    BT_FLUID_INLINE void keep(int /*i*/, Real /*cosines*/, Real /*sines*/) {}
};

struct Surface {
    Real height, slopeEast, slopeNorth;
};

/// The compiler removes what a caller does not read, so no sines are computed for heights alone.
template <class Record>
BT_FLUID_INLINE Surface sineSurface(const LocalWaves& waves, Real east, Real north,
                                    Record& record) {
    Surface surface{0.0F, 0.0F, 0.0F};
    for (int i = 0; i < waves.count; ++i) {
        const Real angle = waves.angleAt(i, east, north);
        const Real cosine = cosineOf(angle) * waves.amplitude[i];
        const Real sine = sineOf(angle) * waves.amplitude[i];
        record.keep(i, cosine, sine);
        surface.height += cosine;
        accumulate(surface.slopeEast, sine, -waves.terms[i].slopeEast);
        accumulate(surface.slopeNorth, sine, -waves.terms[i].slopeNorth);
    }
    return surface;
}

/// Water whose rest position is q is displaced to q − Σ sway · sin θ(q). Newton's method finds the
/// q that is displaced to each point. A lane stops once it converges, so other lanes do not affect
/// it.
template <class Record>
BT_FLUID_INLINE Surface gerstnerSurface(const LocalWaves& waves, float tolerance, float reach,
                                        Real east, Real north, Record& record) {
    Real shiftEast = 0.0F;
    Real shiftNorth = 0.0F;
    Real lastResidual = unlimited;
    Real movedEast = 0.0F;
    Real movedNorth = 0.0F;
    for (int pass = 1;; ++pass) {
        Real height = 0.0F;
        Real fallEast = 0.0F;
        Real fallNorth = 0.0F;
        Real residualEast = -shiftEast;
        Real residualNorth = -shiftNorth;
        Real foldEast = -1.0F;
        Real foldCross = 0.0F;
        Real foldNorth = -1.0F;
        const Real restEast = east + shiftEast;
        const Real restNorth = north + shiftNorth;
        for (int i = 0; i < waves.count; ++i) {
            const WaveTerm& term = waves.terms[i];
            const Real angle = waves.angleAt(i, restEast, restNorth);
            const Real cosine = cosineOf(angle) * waves.amplitude[i];
            const Real sine = sineOf(angle) * waves.amplitude[i];
            record.keep(i, cosine, sine);
            height += cosine;
            accumulate(fallEast, sine, term.slopeEast);
            accumulate(fallNorth, sine, term.slopeNorth);
            accumulate(residualEast, sine, term.swayEast);
            accumulate(residualNorth, sine, term.swayNorth);
            accumulate(foldEast, cosine, term.foldEast);
            accumulate(foldCross, cosine, term.foldCross);
            accumulate(foldNorth, cosine, term.foldNorth);
        }
        // The fold matrix is minus the Jacobian. For validated waves its determinant is above the
        // limit.
        const Real inverse = 1.0F / max(foldEast * foldNorth - foldCross * foldCross, 0.005F);
        const Real stepEast = (foldCross * residualNorth - foldNorth * residualEast) * inverse;
        const Real stepNorth = (foldCross * residualEast - foldEast * residualNorth) * inverse;
        const Real steps = stepEast * stepEast + stepNorth * stepNorth;
        const auto searching = steps * max(inverse, 1.0F) > tolerance;
        if (pass == maxPasses || !any(searching)) {
            const Real corrected = height - fallEast * stepEast - fallNorth * stepNorth;
            return {clamped(corrected, -reach, reach),
                    (foldNorth * fallEast - foldCross * fallNorth) * inverse,
                    (foldEast * fallNorth - foldCross * fallEast) * inverse};
        }
        // Near a sharp crest a step can overshoot, so a step that increased the error is halved.
        const Real residual = residualEast * residualEast + residualNorth * residualNorth;
        const auto worse = residual > lastResidual;
        lastResidual = min(residual, lastResidual);
        movedEast = select(worse, movedEast * 0.5F, stepEast);
        movedNorth = select(worse, movedNorth * 0.5F, stepNorth);
        const Real way = select(searching, select(worse, -1.0F, 1.0F), 0.0F);
        shiftEast = fused(movedEast, way, shiftEast);
        shiftNorth = fused(movedNorth, way, shiftNorth);
    }
}

template <class Record>
BT_FLUID_INLINE Surface surfaceAt(const WaveBank& bank, const LocalWaves& waves, Real east,
                                  Real north, Record& record) {
    if (bank.sways) return gerstnerSurface(waves, bank.tolerance, bank.reach, east, north, record);
    return sineSurface(waves, east, north, record);
}

struct WaveMotion {
    Real headChange;  ///< This is the waves' pressure head minus its value at the surface.
    /// The axes are east, north and up.
    Vec3 velocity, acceleration;
};

/// Returns the motion of Airy waves at `depth` below the surface.
template <bool Shallow>
BT_FLUID_INLINE WaveMotion motionAt(const LocalWaves& waves, const Phasors& phasors, Real depth,
                                    float bed) {
    const Real below = -clamped(depth, 0.0F, bed);
    const Real mirrored = -2 * bed - below;
    WaveMotion motion{0.0F, {0.0F, 0.0F, 0.0F}, {0.0F, 0.0F, 0.0F}};
    for (int i = 0; i < waves.count; ++i) {
        const WaveTerm& term = waves.terms[i];
        Real level = powerOfTwo(below * term.halvingsPerMeter);
        Real upright = level;
        Real head = level;
        if constexpr (Shallow) {
            const Real reflected = powerOfTwo(mirrored * term.halvingsPerMeter);
            level += reflected;
            upright = upright - reflected;
            head = level * term.headScale;
        }
        const Real cosine = phasors.cosine[i];
        const Real sine = phasors.sine[i];
        motion.headChange += cosine * head - cosine;
        accumulate(motion.velocity.x, cosine * level, term.speedEast);
        accumulate(motion.velocity.y, cosine * level, term.speedNorth);
        accumulate(motion.velocity.z, sine * upright, term.speedUp);
        accumulate(motion.acceleration.x, sine * level, term.rateEast);
        accumulate(motion.acceleration.y, sine * level, term.rateNorth);
        accumulate(motion.acceleration.z, cosine * upright, -term.rateUp);
    }
    return motion;
}

BT_FLUID_INLINE Real loadUsed(const ProbeColumn& column, int first, int count) {
    return select(hn::FirstN(Tag{}, static_cast<std::size_t>(count - first)),
                  loadFrom(&column[first]), 0.0F);
}

BT_FLUID_INLINE Vec3 loadUsed(const ProbeVectors& vectors, int first, int count) {
    return {loadUsed(vectors.x, first, count), loadUsed(vectors.y, first, count),
            loadUsed(vectors.z, first, count)};
}

BT_FLUID_INLINE void addTo(ProbeColumn& column, int first, int count, Real more) {
    storeTo(&column[first], loadUsed(column, first, count) + more);
}

BT_FLUID_INLINE void addTo(ProbeVectors& vectors, int first, int count, const Vec3& more) {
    addTo(vectors.x, first, count, more.x);
    addTo(vectors.y, first, count, more.y);
    addTo(vectors.z, first, count, more.z);
}

template <bool Slopes>
BT_FLUID_INLINE void addToSamples(const WaveBank& bank, const WaveView& view,
                                  SurfaceSamples& samples) {
    const LocalWaves waves(bank, view);
    NoPhasors unrecorded;
    for (int first = 0; first < samples.count; first += width) {
        const Surface surface =
            surfaceAt(bank, waves, loadUsed(samples.east, first, samples.count),
                      loadUsed(samples.north, first, samples.count), unrecorded);
        addTo(samples.height, first, samples.count, surface.height);
        if constexpr (Slopes) {
            addTo(samples.slopeEast, first, samples.count, surface.slopeEast);
            addTo(samples.slopeNorth, first, samples.count, surface.slopeNorth);
        }
    }
}

void addToSurface(const WaveBank& bank, const WaveView& view, SurfaceSamples& samples) {
    if (samples.wantsSlopes) return addToSamples<true>(bank, view, samples);
    addToSamples<false>(bank, view, samples);
}

void addToProbes(const WaveBank& bank, const WaveView& view, Probes& probes) {
    LocalWaves waves(bank, view);
    if (waves.count == 0) return;
    waves.compensateInterpolation(bank, probes.cell);
    const LevelFrame& levelFrame = bank.levelFrame;
    const Mat3 axes{broadcast(toVec3(levelFrame.east)), broadcast(toVec3(levelFrame.north)),
                    broadcast(toVec3(levelFrame.up))};
    const int count = probes.count;
    Phasors phasors;
    for (int first = 0; first < count; first += width) {
        const Vec3 offset = axes * loadUsed(probes.offset, first, count);
        const Real height = surfaceAt(bank, waves, offset.x, offset.y, phasors).height;
        const Real calmDepth = loadUsed(probes.depth, first, count);
        const Real depth = calmDepth + height;
        // Near the surface, depth is measured from the moving surface (Wheeler stretching). Further
        // down it is measured from the calm level, or the water there would have a steady upward
        // force.
        const Real settled =
            1.0F - powerOfTwo(max(depth, 0.0F) * (-float(log2OfE) * bank.meanWaveNumber));
        const Real stretch = min(height * bank.meanWaveNumber, 0.9F);
        const Real stretchedDepth = depth - stretch * settled * (1 / bank.meanWaveNumber);
        const WaveMotion motion = bank.shallow
                                      ? motionAt<true>(waves, phasors, stretchedDepth, bank.depth)
                                      : motionAt<false>(waves, phasors, stretchedDepth, bank.depth);

        // Above the surface the head continues with the gradient that it has at the surface, so
        // that it can be interpolated across the waterline.
        const Real rate =
            max(fused(motion.acceleration.z * (1.0F - stretch), bank.perGravity, 1.0F),
                leastHeadPerDepth);
        const Real under = max(depth + motion.headChange, depth * leastHeadPerDepth);
        const Real head = select(depth > 0.0F, under, depth * rate);
        const Real extraHead = loadUsed(probes.head, first, count) - calmDepth;
        storeTo(&probes.head[first], head + extraHead);
        storeTo(&probes.depth[first], depth);
        addTo(probes.velocity, first, count, motion.velocity * axes);
        addTo(probes.acceleration, first, count, motion.acceleration * axes);
    }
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
