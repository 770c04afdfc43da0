// The flow under a surface of waves.
//
// The flow is Airy's at a depth that is stretched to follow the surface. Two terms of second order
// make it one flow with that surface: a drift, and a vertical velocity that keeps water on the
// surface once it is there. The acceleration is the exact derivative of that velocity.
// docs/theory.md has the equations.

#if defined(BT_FLUID_FIELDS_WATER_WAVE_FLOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_FIELDS_WATER_WAVE_FLOW_INL_H
#undef BT_FLUID_FIELDS_WATER_WAVE_FLOW_INL_H
#else
#define BT_FLUID_FIELDS_WATER_WAVE_FLOW_INL_H
#endif

#include "bt_fluid/fields/water/wave_surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Whatever the water's acceleration, its head grows at least this fast with depth.
inline constexpr float leastHeadPerDepth = 0.1F;
/// Above the surface, the motion grows for at most this many doublings.
inline constexpr float mostDoublings = 1.5F;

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

/// Adds a wave's motion at `depth` by Airy's theory, for a point whose rest position moves at
/// `restVelocity`. `term` has the fields of a WaveTerm, and `cosine` and `sine` include the
/// amplitude.
template <bool Sways, bool Shallow, class Term>
BT_FLUID_INLINE void addAiryTerm(AirySums& sums, const Term& term, Real cosine, Real sine,
                                 const Changing<Real>& depth, const Level& restVelocity,
                                 float bed) {
    const Real below = -depth.value;
    const Real mirrored = -2 * bed - below;
    Real level = powerOfTwo(min(below * term.halvingsPerMeter, mostDoublings));
    Real upright = level;
    if constexpr (Shallow) {
        const Real reflected = powerOfTwo(mirrored * term.halvingsPerMeter);
        level += reflected;
        upright = upright - reflected;
        accumulate(sums.head, cosine * level, term.headScale);
    } else {
        sums.head += cosine * level;
    }
    // This is minus the phase's rate, so that no constant of the wave needs to be negated.
    const Real passing = Real(term.omega) - restVelocity.east * term.slopeEast -
                         restVelocity.north * term.slopeNorth;
    const Real decayRate = depth.rate * term.waveNumber;
    const Real cosineFall = cosine * passing;
    const Real sineRise = sine * passing;
    accumulate(sums.level.value, cosine * level, term.speedEast, term.speedNorth);
    accumulate(sums.upward.value, sine * upright, term.speedUp);
    accumulate(sums.level.rate, sineRise * level - cosine * upright * decayRate, term.speedEast,
               term.speedNorth);
    sums.upward.rate =
        sums.upward.rate - (cosineFall * upright + sine * level * decayRate) * term.speedUp;
    accumulate(sums.gradientRate, cosineFall, term.slopeEast, term.slopeNorth);
    if constexpr (Sways) {
        accumulate(sums.swayRate, sineRise * term.omega, term.swayEast, term.swayNorth);
        sums.jacobianRate.addFold(-sineRise, term);
    }
}

/// Returns e^(−k · depth) and its rate.
BT_FLUID_INLINE Changing<Real> decayAt(const Changing<Real>& depth, float k) {
    const Real value = powerOfTwo(min(depth.value * (-float(log2OfE) * k), 0.5F * mostDoublings));
    return {value, value * depth.rate * -k};
}

/// The steady current that brings the water's drift to Stokes's under sine waves, and to none under
/// Gerstner waves. Its two parts fade with depth as e^(−kz) and as e^(−2kz).
struct DriftCurrent {
    BT_FLUID_INLINE DriftCurrent() : first{0.0F, 0.0F}, second{0.0F, 0.0F} {}

    /// Adds a wave in each lane. Call total() after the last.
    BT_FLUID_INLINE void addWaves(Real size, const Level& k, Real omega, Real steepness) {
        const Level half = k * (0.5F * size * size * omega);
        first = first + half * steepness;
        second = second + half * (1.0F - 2.0F * steepness);
    }
    BT_FLUID_INLINE void total() {
        first = {sumOfLanes(first.east), sumOfLanes(first.north)};
        second = {sumOfLanes(second.east), sumOfLanes(second.north)};
    }

    BT_FLUID_INLINE void addTo(Changing<Level>& velocity, const Changing<Real>& decay) const {
        velocity.value = velocity.value + (first + second * decay.value) * decay.value;
        velocity.rate = velocity.rate + (first + second * (2.0F * decay.value)) * decay.rate;
    }

    Level first, second;
};

struct WaveMotion {
    Real depth, head, riseExcess;
    Vec3 velocity, acceleration;  ///< The axes are east, north and up.
};

/// These are as the fields of WaveBank and LocalWaves.
struct FlowScales {
    float meanWaveNumber, driftWaveNumber;
    float bed, lift;
};

/// Returns the flow at a point that moves at `observer` through the waves' frame. Above the surface
/// it is that of the surface, unless it `continues`. `sumsAt(depth, restVelocity)` gives AirySums.
template <bool Sways, class SumsAt>
BT_FLUID_INLINE WaveMotion motionUnder(const Surface& surface, const FlowScales& scales,
                                       const DriftCurrent& drift, Real calmDepth,
                                       const Vec3& observer, bool continues, const SumsAt& sumsAt) {
    const auto toRest = [&](const Level& v)
                            HWY_ATTR { return Sways ? surface.inverseJacobian * v : v; };
    const Level passing = Level{observer.x, observer.y} - surface.sway;
    const Real heightRate = surface.rise + dot(passing, surface.slope);
    const Real trueDepth = calmDepth + scales.lift + surface.height;
    Changing<Real> depth{trueDepth, heightRate - observer.z};
    if (!continues) depth = {max(trueDepth, 0.0F), select(trueDepth > 0.0F, depth.rate, 0.0F)};

    // Near the surface, depth is measured from the moving surface (Wheeler stretching). Further
    // down it is measured from the calm level, or the water there would have a steady upward force.
    const float k = scales.meanWaveNumber;
    const Changing<Real> decay = decayAt(depth, k);
    const Real stretch = min(surface.height, 0.9F / k);
    const Real stretchRate = select(stretch < surface.height, 0.0F, heightRate);
    Changing<Real> stretched{
        depth.value - stretch * (1.0F - decay.value),
        depth.rate - stretchRate * (1.0F - decay.value) + stretch * decay.rate};
    stretched = {min(stretched.value, scales.bed),
                 select(stretched.value < scales.bed, stretched.rate, 0.0F)};
    AirySums sums = sumsAt(stretched, toRest(passing));
    drift.addTo(sums.level, decayAt(stretched, scales.driftWaveNumber));

    // Water that flows along the sloping surface must rise with it. That fades toward the bed.
    const Level slip = sums.level.value - surface.sway;
    const Level slopeRate = toRest(sums.gradientRate - sums.jacobianRate * surface.slope);
    const Real climb = dot(slip, surface.slope);
    const Real climbRate =
        dot(sums.level.rate - sums.swayRate, surface.slope) + dot(slip, slopeRate);
    const Real aboveBed = max(1.0F - depth.value * (1 / scales.bed), 0.0F);
    const Real share = decay.value * aboveBed;
    const Real shareRate =
        decay.rate * aboveBed -
        select(aboveBed > 0.0F, decay.value * depth.rate * (1 / scales.bed), 0.0F);

    const Real head = trueDepth + sums.head - surface.height + scales.lift * (decay.value - 1.0F);
    const Real leastHead = trueDepth * leastHeadPerDepth;
    return {trueDepth,
            select(trueDepth > 0.0F, max(head, leastHead), min(head, leastHead)),
            surface.rise - sums.upward.value + climb * (1.0F - share),
            {sums.level.value.east, sums.level.value.north, sums.upward.value + climb * share},
            {sums.level.rate.east, sums.level.rate.north,
             sums.upward.rate + climbRate * share + climb * shareRate}};
}

/// Returns the matrix that takes a vector in world space to east, north and up.
BT_FLUID_INLINE Mat3 axesOf(const LevelFrame& levelFrame) {
    return {broadcast(toVec3(levelFrame.east)), broadcast(toVec3(levelFrame.north)),
            broadcast(toVec3(levelFrame.up))};
}

/// Returns the velocities of the probes from `first` on through the waves' frame, along `axes`.
BT_FLUID_INLINE Vec3 observersOf(const Probes& probes, int first, const Mat3& axes,
                                 const WaveView& view) {
    if (probes.nodes == nullptr) return {};
    const Vec3 current{float(view.current.east), float(view.current.north), 0.0F};
    return axes * loadUsed(probes.nodes->velocity, first, probes.count) - current;
}

/// Adds the waves' motion to the probes from `first` on.
BT_FLUID_INLINE void addMotion(Probes& probes, int first, const Mat3& axes,
                               const WaveMotion& motion) {
    const int count = probes.count;
    addTo(probes.head, first, count, motion.head - loadUsed(probes.depth, first, count));
    storeTo(&probes.depth[first], motion.depth);
    storeTo(&probes.riseExcess[first], motion.riseExcess);
    addTo(probes.velocity, first, count, motion.velocity * axes);
    addTo(probes.acceleration, first, count, motion.acceleration * axes);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
