// Sums the waves at many points, with a point in each lane.
//
// The flow is Airy's at a depth that is stretched to follow the surface. Two terms of second order
// make it one flow with that surface: a drift, and a vertical velocity that keeps water on the
// surface once it is there. The acceleration is the exact derivative of that velocity.
// docs/theory.md has the equations.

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
/// Above the surface, the motion grows for at most this many doublings.
constexpr float mostDoublings = 1.5F;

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

/// Returns 2^x, with a relative error of 4e-6 and exactly at 0. It stops at 2^−40 to
/// avoid denormals.
BT_FLUID_INLINE Real powerOfTwo(Real x) {
    const hn::RebindToSigned<Tag> integers;
    x = max(x, -40.0F);
    const auto whole = hn::NearestInt(x.raw());
    const Real rest = polynomial(x - Real(hn::ConvertTo(Tag{}, whole)), 1.0F, 0.693121461F,
                                 0.240220387F, 0.0559200068F, 0.00968110301F);
    return hn::BitCast(Tag{}, hn::BitCast(integers, rest.raw()) + hn::ShiftLeft<23>(whole));
}

/// A vector on the level plane.
struct Level {
    Real east, north;
};

BT_FLUID_INLINE Level operator+(const Level& a, const Level& b) {
    return {a.east + b.east, a.north + b.north};
}
BT_FLUID_INLINE Level operator-(const Level& a, const Level& b) {
    return {a.east - b.east, a.north - b.north};
}
BT_FLUID_INLINE Level operator*(const Level& a, Real factor) {
    return {a.east * factor, a.north * factor};
}
BT_FLUID_INLINE Real dot(const Level& a, const Level& b) {
    return a.east * b.east + a.north * b.north;
}
BT_FLUID_INLINE void accumulate(Level& sum, Real value, float east, float north) {
    accumulate(sum.east, value, east);
    accumulate(sum.north, value, north);
}

/// A symmetric matrix on the level plane.
struct LevelMatrix {
    BT_FLUID_INLINE void addFold(Real value, const WaveTerm& term) {
        accumulate(east, value, term.foldEast);
        accumulate(cross, value, term.foldCross);
        accumulate(north, value, term.foldNorth);
    }
    BT_FLUID_INLINE Level operator*(const Level& v) const {
        return {east * v.east + cross * v.north, cross * v.east + north * v.north};
    }
    /// For validated waves, the determinant of the sway's Jacobian is above the limit.
    BT_FLUID_INLINE Real perDeterminant() const {
        return 1.0F / max(east * north - cross * cross, 0.005F);
    }
    BT_FLUID_INLINE LevelMatrix inverse() const {
        const Real scale = perDeterminant();
        return {north * scale, -cross * scale, east * scale};
    }

    Real east, cross, north;
};

/// Holds the waves' phases and amplitudes at a view's origin, which all its points share.
struct LocalWaves {
    /// `cell` is as in NodeMotion, or null for points that nothing is interpolated between.
    LocalWaves(const WaveBank& bank, const WaveView& view, const Sym3Of<float>* cell)
        : terms(bank.terms.data()), count(bank.count()) {
        Real twiceLift = 0.0F;
        for (int i = 0; i < count; i += width) {
            Real size = fused(loadFrom(&bank.change[i]), view.fade, loadFrom(&bank.amplitude[i]));
            const Level k{loadFrom(&bank.slopeEast[i]), loadFrom(&bank.slopeNorth[i])};
            if (cell != nullptr) size = size * resolvedShare(bank.levelFrame, k, broadcast(*cell));
            storeTo(amplitude + i, size);
            if (bank.sways)
                twiceLift += size * size * loadFrom(&bank.steepness[i]) * sqrt(dot(k, k));
        }
        if (bank.sways) lift = 0.5F * sumOfLanes(twiceLift);
        while (count > 0 && amplitude[count - 1] == 0) --count;
        findPhases(bank, view);
    }

    /// Returns the factor on a wave that is sampled at the corners of cells with the edges e.
    /// Linear interpolation keeps 1 − Σ(k·e)²/12 of its mean height, which this makes up for.
    static BT_FLUID_INLINE Real resolvedShare(const LevelFrame& frame, const Level& k,
                                              const Sym3& edges) {
        const Vec3 up = broadcast(toVec3(frame.up));
        const Vec3 along =
            broadcast(toVec3(frame.east)) * k.east + broadcast(toVec3(frame.north)) * k.north;
        const Real phaseSquare = max(dot(along, edges * along), 0.0F);
        // A wave's decay with depth is easier to follow than its crests, and counts for half.
        const Real phase = sqrt(phaseSquare + 0.25F * dot(k, k) * abs(dot(up, edges * up)));
        return smoothStep(ratio(2 * piF, phase + 1e-6F), 1.5F, 3.0F) *
               (1.0F + phaseSquare * (1.0F / 12));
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

    BT_FLUID_INLINE Real angleAt(int i, const Level& place) const {
        const Real turns = fused(place.east, terms[i].turnsEast,
                                 fused(place.north, terms[i].turnsNorth, phase[i]));
        return turns - Real(hn::Round(turns.raw()));
    }

    const WaveTerm* terms;
    int count;
    /// The sway of Gerstner waves widens their troughs. This restores the mean level, m.
    float lift = 0;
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
    Real height;  ///< Without LocalWaves::lift.
    Level slope;
    Real rise;  ///< The rate of the height at a fixed rest position.
    // The other fields are set only for Gerstner waves.
    Level lastStep;  ///< From the rest position of the phasors to the true one.
    Level sway;      ///< The velocity of the point of the surface that has this rest position.
    LevelMatrix inverseJacobian;  ///< Takes a change of position to one of rest position.
};

/// The compiler removes what a caller does not read, so no sines are computed for heights alone.
template <class Record>
BT_FLUID_INLINE Surface sineSurface(const LocalWaves& waves, const Level& place, Record& record) {
    Surface surface{};
    for (int i = 0; i < waves.count; ++i) {
        const WaveTerm& term = waves.terms[i];
        const Real angle = waves.angleAt(i, place);
        const Real cosine = cosineOf(angle) * waves.amplitude[i];
        const Real sine = sineOf(angle) * waves.amplitude[i];
        record.keep(i, cosine, sine);
        surface.height += cosine;
        accumulate(surface.slope, sine, -term.slopeEast, -term.slopeNorth);
        accumulate(surface.rise, sine, term.omega);
    }
    return surface;
}

/// Water whose rest position is q is displaced to q − Σ sway · sin θ(q). Newton's method finds the
/// q that is displaced to each point. A lane stops once it converges, so other lanes do not affect
/// it. This sets the height, the slope and the last step.
template <class Record>
BT_FLUID_INLINE Surface gerstnerSurface(const WaveBank& bank, const LocalWaves& waves,
                                        const Level& place, Record& record) {
    Level shift{0.0F, 0.0F};
    Level moved{0.0F, 0.0F};
    Real lastResidual = unlimited;
    for (int pass = 1;; ++pass) {
        Real height = 0.0F;
        Level gradient{0.0F, 0.0F};
        Level residual = shift * -1.0F;
        LevelMatrix jacobian{1.0F, 0.0F, 1.0F};
        const Level rest = place + shift;
        for (int i = 0; i < waves.count; ++i) {
            const WaveTerm& term = waves.terms[i];
            const Real angle = waves.angleAt(i, rest);
            const Real cosine = cosineOf(angle) * waves.amplitude[i];
            const Real sine = sineOf(angle) * waves.amplitude[i];
            record.keep(i, cosine, sine);
            height += cosine;
            accumulate(gradient, sine, -term.slopeEast, -term.slopeNorth);
            accumulate(residual, sine, term.swayEast, term.swayNorth);
            jacobian.addFold(-cosine, term);
        }
        const LevelMatrix inverse = jacobian.inverse();
        const Level step = inverse * residual;
        const auto searching =
            dot(step, step) * max(jacobian.perDeterminant(), 1.0F) > bank.tolerance;
        if (pass == maxPasses || !any(searching)) {
            Surface surface{};
            surface.height = clamped(height + dot(gradient, step), -bank.reach, bank.reach);
            surface.slope = inverse * gradient;
            surface.lastStep = step;
            return surface;
        }
        // Near a sharp crest a step can overshoot, so a step that increased the error is halved.
        const auto worse = dot(residual, residual) > lastResidual;
        lastResidual = min(dot(residual, residual), lastResidual);
        moved = {select(worse, moved.east * 0.5F, step.east),
                 select(worse, moved.north * 0.5F, step.north)};
        shift = shift + moved * select(searching, select(worse, -1.0F, 1.0F), 0.0F);
    }
}

/// Turns the phasors by Newton's last step, and sums all of the surface again from them. Without
/// this, neighbouring points that took different numbers of steps would have different flows.
BT_FLUID_INLINE void refine(const LocalWaves& waves, Phasors& phasors, Surface& surface) {
    const Level step = surface.lastStep;
    Level gradient{0.0F, 0.0F};
    LevelMatrix jacobian{1.0F, 0.0F, 1.0F};
    for (int i = 0; i < waves.count; ++i) {
        const WaveTerm& term = waves.terms[i];
        const Real turn =
            clamped(fused(step.east, term.slopeEast, step.north * term.slopeNorth), -0.5F, 0.5F);
        const Real kept = fused(turn * turn, -0.5F, 1.0F);
        const Real cosine = phasors.cosine[i] * kept - phasors.sine[i] * turn;
        const Real sine = phasors.sine[i] * kept + phasors.cosine[i] * turn;
        phasors.keep(i, cosine, sine);
        accumulate(gradient, sine, -term.slopeEast, -term.slopeNorth);
        accumulate(surface.rise, sine, term.omega);
        accumulate(surface.sway, cosine * term.omega, term.swayEast, term.swayNorth);
        jacobian.addFold(-cosine, term);
    }
    surface.inverseJacobian = jacobian.inverse();
    surface.slope = surface.inverseJacobian * gradient;
}

/// A quantity, and its rate of change at a moving point.
template <class Value>
struct Changing {
    Value value, rate;
};

struct AirySums {
    Real head;
    Changing<Level> level;  ///< The horizontal velocity.
    Changing<Real> upward;
    /// The rates of the height's gradient by rest position, of the sway and of its Jacobian.
    Level gradientRate, swayRate;
    LevelMatrix jacobianRate;
};

/// Sums Airy's motion at `depth`, for a point whose rest position moves at `restVelocity`.
template <bool Sways, bool Shallow>
BT_FLUID_INLINE AirySums airySumsAt(const LocalWaves& waves, const Phasors& phasors,
                                    const Changing<Real>& depth, const Level& restVelocity,
                                    float bed) {
    const Real below = -depth.value;
    const Real mirrored = -2 * bed - below;
    AirySums sums{};
    for (int i = 0; i < waves.count; ++i) {
        const WaveTerm& term = waves.terms[i];
        Real level = powerOfTwo(min(below * term.halvingsPerMeter, mostDoublings));
        Real upright = level;
        const Real cosine = phasors.cosine[i];
        const Real sine = phasors.sine[i];
        if constexpr (Shallow) {
            const Real reflected = powerOfTwo(mirrored * term.halvingsPerMeter);
            level += reflected;
            upright = upright - reflected;
            accumulate(sums.head, cosine * level, term.headScale);
        } else {
            sums.head += cosine * level;
        }
        const Real phaseRate = fused(restVelocity.east, term.slopeEast,
                                     fused(restVelocity.north, term.slopeNorth, -term.omega));
        const Real sineRate = cosine * phaseRate;
        const Real cosineFall = sine * phaseRate;
        const Real decayRate = depth.rate * term.waveNumber;
        accumulate(sums.level.value, cosine * level, term.speedEast, term.speedNorth);
        accumulate(sums.upward.value, sine * upright, term.speedUp);
        accumulate(sums.level.rate, fused(cosineFall, level, cosine * upright * decayRate),
                   -term.speedEast, -term.speedNorth);
        accumulate(sums.upward.rate, sineRate * upright - sine * level * decayRate, term.speedUp);
        accumulate(sums.gradientRate, sineRate, -term.slopeEast, -term.slopeNorth);
        if constexpr (Sways) {
            accumulate(sums.swayRate, cosineFall * -term.omega, term.swayEast, term.swayNorth);
            sums.jacobianRate.addFold(cosineFall, term);
        }
    }
    return sums;
}

/// Returns e^(−k · depth) and its rate.
BT_FLUID_INLINE Changing<Real> decayAt(const Changing<Real>& depth, float k) {
    const Real value = powerOfTwo(min(depth.value * (-float(log2OfE) * k), 0.5F * mostDoublings));
    return {value, value * depth.rate * -k};
}

/// The steady current that brings the water's drift to Stokes's under sine waves, and to none under
/// Gerstner waves. Its two parts fade with depth as e^(−kz) and as e^(−2kz).
struct DriftCurrent {
    DriftCurrent(const WaveBank& bank, const LocalWaves& waves) {
        for (int i = 0; i < waves.count; i += width) {
            const Real size = loadFrom(waves.amplitude + i);
            const Real steepness = loadFrom(&bank.steepness[i]);
            const Level half = Level{loadFrom(&bank.slopeEast[i]), loadFrom(&bank.slopeNorth[i])} *
                               (0.5F * size * size * loadFrom(&bank.omega[i]));
            first = first + half * steepness;
            second = second + half * (1.0F - 2.0F * steepness);
        }
        first = {sumOfLanes(first.east), sumOfLanes(first.north)};
        second = {sumOfLanes(second.east), sumOfLanes(second.north)};
    }

    BT_FLUID_INLINE void addTo(Changing<Level>& velocity, const Changing<Real>& decay) const {
        velocity.value = velocity.value + (first + second * decay.value) * decay.value;
        velocity.rate = velocity.rate + (first + second * (2.0F * decay.value)) * decay.rate;
    }

    Level first{0.0F, 0.0F}, second{0.0F, 0.0F};
};

struct WaveMotion {
    Real depth, head, riseExcess;
    Vec3 velocity, acceleration;  ///< The axes are east, north and up.
};

/// Returns the flow at a point that moves at `observer` through the waves' frame. Above the surface
/// it is that of the surface, unless it `continues`.
template <bool Sways>
BT_FLUID_INLINE WaveMotion motionAt(const WaveBank& bank, const LocalWaves& waves,
                                    const DriftCurrent& drift, const Level& place, Real calmDepth,
                                    const Vec3& observer, bool continues, Phasors& phasors) {
    Surface surface =
        Sways ? gerstnerSurface(bank, waves, place, phasors) : sineSurface(waves, place, phasors);
    if constexpr (Sways) refine(waves, phasors, surface);
    const auto toRest = [&](const Level& v)
                            HWY_ATTR { return Sways ? surface.inverseJacobian * v : v; };
    const Level passing = Level{observer.x, observer.y} - surface.sway;
    const Real heightRate = surface.rise + dot(passing, surface.slope);
    const Real trueDepth = calmDepth + waves.lift + surface.height;
    Changing<Real> depth{trueDepth, heightRate - observer.z};
    if (!continues) depth = {max(trueDepth, 0.0F), select(trueDepth > 0.0F, depth.rate, 0.0F)};

    // Near the surface, depth is measured from the moving surface (Wheeler stretching). Further
    // down it is measured from the calm level, or the water there would have a steady upward force.
    const float k = bank.meanWaveNumber;
    const Changing<Real> decay = decayAt(depth, k);
    const Real stretch = min(surface.height, 0.9F / k);
    const Real stretchRate = select(stretch < surface.height, 0.0F, heightRate);
    Changing<Real> stretched{
        depth.value - stretch * (1.0F - decay.value),
        depth.rate - stretchRate * (1.0F - decay.value) + stretch * decay.rate};
    stretched = {min(stretched.value, bank.depth),
                 select(stretched.value < bank.depth, stretched.rate, 0.0F)};
    AirySums sums =
        bank.shallow
            ? airySumsAt<Sways, true>(waves, phasors, stretched, toRest(passing), bank.depth)
            : airySumsAt<Sways, false>(waves, phasors, stretched, toRest(passing), bank.depth);
    drift.addTo(sums.level, decayAt(stretched, bank.driftWaveNumber));

    // Water that flows along the sloping surface must rise with it. That fades toward the bed.
    const Level slip = sums.level.value - surface.sway;
    const Level slopeRate = toRest(sums.gradientRate - sums.jacobianRate * surface.slope);
    const Real climb = dot(slip, surface.slope);
    const Real climbRate =
        dot(sums.level.rate - sums.swayRate, surface.slope) + dot(slip, slopeRate);
    const Real aboveBed = max(1.0F - depth.value * (1 / bank.depth), 0.0F);
    const Real share = decay.value * aboveBed;
    const Real shareRate =
        decay.rate * aboveBed -
        select(aboveBed > 0.0F, decay.value * depth.rate * (1 / bank.depth), 0.0F);

    const Real head = trueDepth + sums.head - surface.height + waves.lift * (decay.value - 1.0F);
    const Real leastHead = trueDepth * leastHeadPerDepth;
    return {trueDepth,
            select(trueDepth > 0.0F, max(head, leastHead), min(head, leastHead)),
            surface.rise - sums.upward.value + climb * (1.0F - share),
            {sums.level.value.east, sums.level.value.north, sums.upward.value + climb * share},
            {sums.level.rate.east, sums.level.rate.north,
             sums.upward.rate + climbRate * share + climb * shareRate}};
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
    const LocalWaves waves(bank, view, nullptr);
    NoPhasors unrecorded;
    for (int first = 0; first < samples.count; first += width) {
        const Level place{loadUsed(samples.east, first, samples.count),
                          loadUsed(samples.north, first, samples.count)};
        const Surface surface = bank.sways ? gerstnerSurface(bank, waves, place, unrecorded)
                                           : sineSurface(waves, place, unrecorded);
        addTo(samples.height, first, samples.count, surface.height + waves.lift);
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

void addToProbes(const WaveBank& bank, const WaveView& view, Probes& probes) {
    const NodeMotion* const nodes = probes.nodes;
    const LocalWaves waves(bank, view, nodes != nullptr ? &nodes->cell : nullptr);
    if (waves.count == 0) return;
    const DriftCurrent drift(bank, waves);
    const LevelFrame& levelFrame = bank.levelFrame;
    const Mat3 axes{broadcast(toVec3(levelFrame.east)), broadcast(toVec3(levelFrame.north)),
                    broadcast(toVec3(levelFrame.up))};
    const Vec3 current{float(view.current.east), float(view.current.north), 0.0F};
    const int count = probes.count;
    Phasors phasors;
    for (int first = 0; first < count; first += width) {
        const Vec3 offset = axes * loadUsed(probes.offset, first, count);
        const Real calmDepth = loadUsed(probes.depth, first, count);
        const Vec3 observer =
            nodes != nullptr ? axes * loadUsed(nodes->velocity, first, count) - current : Vec3{};
        const WaveMotion motion =
            bank.sways ? motionAt<true>(bank, waves, drift, {offset.x, offset.y}, calmDepth,
                                        observer, nodes != nullptr, phasors)
                       : motionAt<false>(bank, waves, drift, {offset.x, offset.y}, calmDepth,
                                         observer, nodes != nullptr, phasors);
        addTo(probes.head, first, count, motion.head - calmDepth);
        storeTo(&probes.depth[first], motion.depth);
        storeTo(&probes.riseExcess[first], motion.riseExcess);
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
