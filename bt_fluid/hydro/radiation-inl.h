// The added mass of a floating hull at infinite frequency, and the memory of the waves that it
// makes and scatters (Cummins's equation). Together they give an added mass and a damping that vary
// with frequency, for each motion.
//
// The faces' added mass is factorized into six rows, which are the momenta of heave, surge, sway,
// pitch, roll and yaw on the axes of the waterplane. A motion that moves no water, such as a log's
// roll, has no row. Fitted functions of the wet shape scale the rows, and tune the oscillators that
// they drive. tests/tables/radiation has the same model and its fit; change the two together.

#if defined(BT_FLUID_HYDRO_RADIATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_RADIATION_INL_H
#undef BT_FLUID_HYDRO_RADIATION_INL_H
#else
#define BT_FLUID_HYDRO_RADIATION_INL_H
#endif

#include "bt_fluid/hydro/fluid_memory-inl.h"
#include "bt_fluid/hydro/perceptron-inl.h"
#include "bt_fluid/hydro/water_motion-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

#include "bt_fluid/hydro/radiation_fit.inc"

/// The outputs of verticalFit. An oscillator law takes five, and a gain takes two.
enum VerticalCoefficient : std::size_t {
    HeaveScale = 0,
    HeaveLaw = 1,
    HeaveGain = 6,
    RiseGain = 8,
    CurvatureGain = 10,
    YawScale = 12,
    YawOctaves = 13,
    YawLoss = 14,
    YawGain = 15,
    VerticalCoefficientCount = 16
};

/// The outputs of planeFit, for surge with pitch or for sway with roll.
enum PlaneCoefficient : std::size_t {
    SlideScale = 0,
    TiltInSlide = 1,
    TiltScale = 2,
    PlaneLaw = 3,
    /// Those of the slide and the tilt on the first oscillator, and then on the second.
    PlaneGains = 8,
    SlopeGain = 12,
    PlaneCoefficientCount = 14
};

inline constexpr float leastRowScale = 0.25F;

/// The waterplane's centre, axes and size, in world space about the centre of mass.
struct WaterplaneFrame {
    Vec3 center;
    Vec3 axes[2];       ///< They lie in the surface, and their cross product is its normal.
    Real lengths[2];    ///< Of the rectangle that has the waterplane's moments.
    Real cosine, sine;  ///< Of the first axis's bearing among the axes of MemoryOf.
};

BT_FLUID_INLINE WaterplaneFrame waterplaneFrameOf(const Vec3& center, const Sym3& tilting,
                                                  Real area, const WetState& wet) {
    const SurfaceFrame level = frameAround(wet.up);
    // Where the waterplane is round, the direction of least added mass decides instead of rounding.
    const Sym3 across = tilting * ratio(1.0F, trace(tilting)) +
                        wet.moving.linear * (0.01F / (abs(trace(wet.moving.linear)) + 1e-15F));
    const Vec3 ofX = across * level.x;
    const Real excess = clamped(dot(level.y, across * level.y) - dot(level.x, ofX), -2.0F, 2.0F);
    const Real skew = clamped(-2.0F * dot(level.y, ofX), -2.0F, 2.0F);
    const Real sum = sqrt(excess * excess + skew * skew) + abs(excess) + 1e-9F;
    const Real perSize = 1.0F / sqrt(sum * sum + skew * skew);

    WaterplaneFrame frame;
    frame.center = center;
    frame.cosine = select(excess < 0.0F, skew, sum) * perSize;
    frame.sine = select(excess < 0.0F, sum, skew) * perSize;
    const Vec3 bearing = level.x * frame.cosine + level.y * frame.sine;
    const Vec3 abeam = cross(wet.normal, bearing);
    frame.axes[1] = abeam * (1.0F / length(abeam));
    frame.axes[0] = cross(frame.axes[1], wet.normal);
    const Real aboutBearing = dot(bearing, tilting * bearing);
    const Real least = 1e-4F * area + 1e-20F;
    frame.lengths[0] = sqrt(max(ratio(12.0F * (trace(tilting) - aboutBearing), area), least));
    frame.lengths[1] = sqrt(max(ratio(12.0F * aboutBearing, area), least));
    return frame;
}

/// The rows of a mass matrix's Cholesky factor, whose squares add up to the matrix.
struct MassRows {
    enum Motion : std::size_t { Heave = 0, Slide = 1, Tilt = 3, Yaw = 5, MotionCount = 6 };

    /// A pivot below `least` is mostly rounding error, and its row fades out.
    template <class Project>
    BT_FLUID_INLINE void add(std::size_t index, Vec6 momentum, Real least, const Project& project) {
        for (std::size_t i = 0; i < index; ++i) momentum -= rows[i] * project(rows[i]);
        pivots[index] = max(project(momentum), 0.0F);
        perRoots[index] =
            select(pivots[index] > 0.0F, counts / sqrt(max(pivots[index], least)), 0.0F);
        rows[index] = momentum * perRoots[index];
    }
    BT_FLUID_INLINE void addSlide(std::size_t index, const Sym6& mass, const Vec3& axis,
                                  Real least) {
        add(index, {mass.linear * axis, axis * mass.coupling}, least,
            [&](const Vec6& row) HWY_ATTR { return dot(row.linear, axis); });
    }
    BT_FLUID_INLINE void addTurn(std::size_t index, const Sym6& mass, const Vec6& turn,
                                 Real least) {
        add(index, mass * turn, least, [&](const Vec6& row) HWY_ATTR { return dot(row, turn); });
    }

    Real counts;  ///< 0 in a lane whose matrix may be all rounding error, and otherwise 1.
    Vec6 rows[MotionCount];
    Real pivots[MotionCount], perRoots[MotionCount];
};

/// How the surface rises over the waterplane, beyond the water's motion on the faces, m/s.
struct SurfaceExcess {
    Real rise = 0.0F;
    Real curvature = 0.0F;  ///< The mean of the distance from the centre times the gradient.
    Vec3 moment{};          ///< The mean of the rise times the position from the centre.
    Vec3 fittedSpin{};      ///< The water's on the faces, which `moment` still includes.
};

template <class Basis>
BT_FLUID_INLINE SurfaceExcess surfaceExcessOf(const Basis& basis, const Vec3& up,
                                              const Flotation& flotation, const WaterMotion& flow,
                                              Real perArea) {
    const SurfaceSumsOf<Real>& sums = flow.sums->surface;
    return {sums.rise * perArea - dot(actingAt(flotation.center, up), flow.velocity),
            (sums.radialRise - dot(flotation.center, sums.riseGradient)) * perArea,
            basis * (sums.riseMoment - flotation.center * sums.rise) * perArea,
            basis * flow.velocity.angular};
}

struct Radiation {
    Sym6 addedMass;
    Vec6 load;         ///< Of the memory.
    Vec6 momentum;     ///< What the memory holds in all motions.
    Real excessPower;  ///< What the surface's excess motion gives to the memory.
    Vec6 munkLoad;     ///< Kirchhoff's terms in yaw, for the momentum that the memory holds.
    /// The memory's stiffness is at most this times `addedMass`, 1/s².
    Real stiffnessOverMass;
};

/// Returns a bound on the rounding error of the sum of the faces' added masses, kg.
BT_FLUID_INLINE Real massRoundingOf(const Conditions& conditions) {
    return 1e-7F * conditions.density * conditions.hullArea * sqrt(conditions.hullArea) + tiny;
}

/// Returns how much of the theory for a hull at rest holds. It fades as the hull speeds up to a
/// Froude number of 0.6, where the forces under way take over, as the hull goes under, and where it
/// is barely wet.
BT_FLUID_INLINE Real radiatingShareOf(const Conditions& conditions, const WaterplaneFrame& frame,
                                      const WetState& wet) {
    const Vec3 way = cross(wet.velocity.linear, wet.normal);
    const Real froudeSquare =
        ratio(dot(way, way), wet.gravity * max(frame.lengths[0], frame.lengths[1]));
    return select(
        conditions.scales.waveDamping > 0.0F,
        (1.0F - smoothStep(min(froudeSquare, 1.0F), 0.06F, 0.4F)) *
            smoothStep(wet.open, 0.01F, 0.08F) *
            smoothStep(trace(wet.moving.linear) / massRoundingOf(conditions), 30.0F, 300.0F),
        0.0F);
}

/// Evaluates the model for one hull in each lane, and advances its memory.
template <bool turns>
class RadiationModel {
public:
    BT_FLUID_INLINE RadiationModel(const Conditions& conditions, const WettedOf<Real>& wetted,
                                   const Flotation& flotation, const WaterplaneFrame& frame,
                                   const Vec3& centerOfBuoyancy, const SurfaceExcess& excess,
                                   const WetState& wet, Real share)
        : conditions_(conditions),
          frame_(frame),
          excess_(excess),
          wet_(wet),
          share_(share),
          radius_(flotation.radius),
          draft_(min(ratio(wetted.volume, flotation.area), 1e9F)),
          displaced_(conditions.density * wetted.volume),
          columnMass_(conditions.density * flotation.area * flotation.radius) {
        rows_.counts = select(share > 0.0F, Real(1.0F), Real(0.0F));
        const Real rounding = massRoundingOf(conditions);
        const Real mass = abs(trace(wet.moving.linear));
        const Real leastMass = 1e-4F * mass + rounding;
        rows_.addSlide(MassRows::Heave, wet.moving, wet.normal, 0.03F * mass + rounding);
        for (std::size_t i = 0; i < 2; ++i)
            rows_.addSlide(MassRows::Slide + i, wet.moving, frame.axes[i], leastMass);
        if constexpr (turns) {
            const Real least =
                leastMass * radius_ * radius_ +
                (1e-6F * mass + rounding) * conditions.hullTurnRadius * conditions.hullTurnRadius +
                tiny;
            for (std::size_t i = 0; i < 2; ++i)
                rows_.addTurn(MassRows::Tilt + i, wet.moving, turnAbout(tiltAxis(i)), least);
            rows_.addTurn(MassRows::Yaw, wet.moving, turnAbout(wet.normal), least);
        }
        const Real area = frame.lengths[0] * frame.lengths[1];
        // The fits hold down to the shallowest hull that they were made from.
        common_[0] = max(sqrt(partOf(draft_, radius_)), 0.08F);
        common_[1] =
            clamped(partOf(max(dot(frame.center - centerOfBuoyancy, wet.normal), 0.0F), draft_),
                    0.1F, 0.5F);
        common_[2] = clamped(ratio(wetted.flatFootprint, wetted.footprint), 0.0F, 1.0F);
        common_[3] = wet.open;
        common_[4] = min(ratio(radius_ * (frame.lengths[0] + frame.lengths[1]), area), 1.2F);
        common_[5] = partOf(rows_.pivots[MassRows::Heave], columnMass_);
    }

    BT_FLUID_INLINE void evaluate(MemoryOf<Real>& memory, Radiation& result) {
        clear(result);
        addVertical(memory, result);
        Oscillators planes[2] = {
            combined(memory.alongX, frame_.cosine, memory.alongY, frame_.sine),
            combined(memory.alongX, -frame_.sine, memory.alongY, frame_.cosine)};
        Real fitted[PlaneCoefficientCount];
        Pair slideGains[2];
        for (std::size_t i = 0; i < 2; ++i) {
            if (turns || i == 0) fitPlane(i, fitted);
            slideGains[i] = addPlane(i, fitted, planes[i], result);
        }
        memory.alongX = combined(planes[0], frame_.cosine, planes[1], -frame_.sine);
        memory.alongY = combined(planes[0], frame_.sine, planes[1], frame_.cosine);
        if constexpr (turns) result.munkLoad = munkLoadOf(slideGains, planes);
    }

private:
    /// The outer product of a vector with itself, for a hull whose rows may have no angular part.
    static BT_FLUID_INLINE void addSquare(const Vec6& row, Sym6& sum) {
        if constexpr (turns) {
            sum += square(row, 1.0F);
        } else {
            sum.linear += square(row.linear, 1.0F);
        }
    }
    static BT_FLUID_INLINE Real partOf(Real part, Real rest) { return ratio(part, part + rest); }
    BT_FLUID_INLINE Vec3 tiltAxis(std::size_t plane) const {
        return plane == 0 ? frame_.axes[1] : -frame_.axes[0];
    }
    BT_FLUID_INLINE Vec6 turnAbout(const Vec3& axis) const {
        return {cross(frame_.center, axis), axis};
    }
    BT_FLUID_INLINE Real pivot(std::size_t index) const {
        return turns || index < MassRows::Tilt ? rows_.pivots[index] : Real(0.0F);
    }

    /// Returns a frequency that is some octaves from `base`. The force is explicit, so the
    /// frequency is limited to what the step can follow.
    BT_FLUID_INLINE Real frequencyOf(Real base, Real octaves, Real gainSquare,
                                     Radiation& result) const {
        const Real step = max(conditions_.sinceLast, conditions_.timeLeft) + 1e-9F;
        const Real weight = max(gainSquare, 1.0F);
        const Real frequency = min(base * roughExp2(octaves), 0.9F / (step * sqrt(weight)));
        result.stiffnessOverMass =
            max(result.stiffnessOverMass, 2.0F * weight * frequency * frequency);
        return frequency;
    }
    BT_FLUID_INLINE Real baseFrequency(Real size) const {
        return sqrt(wet_.gravity / max(size, 1e-9F));
    }
    BT_FLUID_INLINE OscillatorLaw lawOf(const Real* fitted, Real size, const Pair& gainSquares,
                                        Radiation& result) const {
        const Real base = baseFrequency(size);
        return {{frequencyOf(base, fitted[0], gainSquares.first, result),
                 frequencyOf(base, fitted[1], gainSquares.second, result)},
                fitted[2],
                fitted[3],
                fitted[4]};
    }

    BT_FLUID_INLINE void addVertical(MemoryOf<Real>& memory, Radiation& result) const {
        const auto& [length, beam] = frame_.lengths;
        const Real levelMass = pivot(MassRows::Slide) + pivot(MassRows::Slide + 1);
        const Real features[] = {common_[0],
                                 common_[1],
                                 common_[2],
                                 common_[3],
                                 common_[4],
                                 common_[5],
                                 abs(length - beam) / (length + beam),
                                 partOf(levelMass, displaced_),
                                 partOf(pivot(MassRows::Yaw),
                                        levelMass * (length * length + beam * beam) * (1.0F / 12))};
        Real fitted[VerticalCoefficientCount];
        verticalFit.evaluate(features, fitted);

        const Vec6 heave = rows_.rows[MassRows::Heave] * max(fitted[HeaveScale], leastRowScale);
        addSquare(heave, result.addedMass);
        const Real momentum = dot(heave, wet_.velocity);
        const Real root = dot(heave.linear, wet_.normal);
        const auto byExcess = [&](std::size_t i) HWY_ATTR {
            return -share_ * root *
                   (fitted[RiseGain + i] * excess_.rise +
                    fitted[CurvatureGain + i] * excess_.curvature);
        };
        const auto input = [&](std::size_t i) HWY_ATTR {
            return share_ * fitted[HeaveGain + i] * momentum + byExcess(i);
        };
        const Pair gain{fitted[HeaveGain], fitted[HeaveGain + 1]};
        const OscillatorLaw law =
            lawOf(fitted + HeaveLaw, radius_ + draft_,
                  {gain.first * gain.first, gain.second * gain.second}, result);
        const Pair force = advance(law, {input(0), input(1)}, conditions_.sinceLast, memory.heave);
        result.excessPower = force.first * byExcess(0) + force.second * byExcess(1);
        // This changes nothing but to zero the values that have become tiny.
        memory.heave = combined(memory.heave, 1.0F, memory.heave, 0.0F);
        result.load -= heave * (share_ * (gain.first * force.first + gain.second * force.second));
        result.momentum = heave * (share_ * (gain.first * memory.heave.firstOffset +
                                             gain.second * memory.heave.secondOffset));

        if constexpr (turns) {
            const Vec6 yaw = rows_.rows[MassRows::Yaw] * max(fitted[YawScale], leastRowScale);
            addSquare(yaw, result.addedMass);
            const Real base = baseFrequency(0.1F * max(length, beam) + 0.3F * radius_ + draft_);
            const Real frequency =
                frequencyOf(base, fitted[YawOctaves], fitted[YawGain] * fitted[YawGain], result);
            const Real yawGain = share_ * fitted[YawGain];
            Oscillators state{memory.yawRate, 0.0F, memory.yawOffset, 0.0F};
            const Pair torque =
                advance({{frequency, 0.0F}, fitted[YawLoss], 0.0F, 0.0F},
                        {yawGain * dot(yaw, wet_.velocity), 0.0F}, conditions_.sinceLast, state);
            state = combined(state, 1.0F, state, 0.0F);  // This zeroes tiny values too.
            memory.yawRate = state.firstRate;
            memory.yawOffset = state.firstOffset;
            result.load -= yaw * (yawGain * torque.first);
            result.momentum += yaw * (yawGain * state.firstOffset);
        }
    }

    BT_FLUID_INLINE void fitPlane(std::size_t i, Real (&fitted)[PlaneCoefficientCount]) const {
        const Real along = frame_.lengths[i];
        const Real across = frame_.lengths[1 - i];
        // This is how far the centre of the added mass in a slide is above the waterplane.
        const Real lever = dot(rows_.rows[MassRows::Slide + i], turnAbout(tiltAxis(i))) *
                           rows_.perRoots[MassRows::Slide + i];
        const Real features[] = {common_[0],
                                 common_[1],
                                 common_[2],
                                 common_[3],
                                 common_[4],
                                 common_[5],
                                 (along - across) / (along + across),
                                 partOf(pivot(MassRows::Slide + i), displaced_),
                                 partOf(pivot(MassRows::Slide + 1 - i), displaced_),
                                 lever / (abs(lever) + 0.5F * along + draft_),
                                 partOf(pivot(MassRows::Tilt + i),
                                        pivot(MassRows::Heave) * along * along * (1.0F / 12))};
        planeFit.evaluate(features, fitted);
    }

    /// Returns the gains from the velocity along the plane's axis to its oscillators.
    BT_FLUID_INLINE Pair addPlane(std::size_t i, const Real (&fitted)[PlaneCoefficientCount],
                                  Oscillators& state, Radiation& result) const {
        Vec6 slide = rows_.rows[MassRows::Slide + i] * max(fitted[SlideScale], leastRowScale);
        Vec6 tilt{};
        if constexpr (turns) {
            slide += rows_.rows[MassRows::Tilt + i] * fitted[TiltInSlide];
            tilt = rows_.rows[MassRows::Tilt + i] * max(fitted[TiltScale], leastRowScale);
            addSquare(tilt, result.addedMass);
        }
        addSquare(slide, result.addedMass);

        const Real along = frame_.lengths[i];
        const Real slope = (12.0F * dot(excess_.moment, frame_.axes[i]) / along +
                            dot(excess_.fittedSpin, tiltAxis(i)) * along) *
                           sqrt(columnMass_ * (1.0F / 12));
        const Real* const gains = fitted + PlaneGains;
        const Real sliding = dot(slide, wet_.velocity);
        const Real tilting = turns ? dot(tilt, wet_.velocity) : Real(0.0F);
        const auto input = [&](std::size_t k) HWY_ATTR {
            return share_ * (gains[2 * k] * sliding + gains[2 * k + 1] * tilting -
                             fitted[SlopeGain + k] * slope);
        };
        const Pair squares{gains[0] * gains[0] + gains[1] * gains[1],
                           gains[2] * gains[2] + gains[3] * gains[3]};
        const OscillatorLaw law =
            lawOf(fitted + PlaneLaw, 0.15F * along + 0.3F * radius_ + draft_, squares, result);
        const Pair force = advance(law, {input(0), input(1)}, conditions_.sinceLast, state);
        result.excessPower +=
            -share_ * slope *
            (force.first * fitted[SlopeGain] + force.second * fitted[SlopeGain + 1]);
        const auto addRow = [&](const Vec6& row, Real first, Real second) HWY_ATTR {
            result.load -= row * (share_ * (first * force.first + second * force.second));
            result.momentum +=
                row * (share_ * (first * state.firstOffset + second * state.secondOffset));
        };
        addRow(slide, gains[0], gains[2]);
        if constexpr (turns) addRow(tilt, gains[1], gains[3]);
        const Real root = share_ * dot(slide.linear, frame_.axes[i]);
        return {gains[0] * root, gains[2] * root};
    }

    /// The oscillators keep their bearing while the hull turns. In a steady slide they hold the
    /// difference between the added masses at zero and at infinite frequency. This gives that mass
    /// its Munk moment, with the force that makes the two do no work.
    BT_FLUID_INLINE Vec6 munkLoadOf(const Pair (&gains)[2], const Oscillators (&planes)[2]) const {
        const auto momentumOf = [&](const Oscillators& state) HWY_ATTR {
            return (gains[0].first - gains[1].first) * state.firstOffset +
                   (gains[0].second - gains[1].second) * state.secondOffset;
        };
        const Vec6 crossed = actingAt(frame_.center, frame_.axes[0] * momentumOf(planes[1]) +
                                                         frame_.axes[1] * momentumOf(planes[0]));
        const Vec6 yaw{{0.0F, 0.0F, 0.0F}, wet_.normal};
        return yaw * dot(crossed, wet_.velocity) -
               crossed * dot(wet_.normal, wet_.velocity.angular);
    }

    const Conditions& conditions_;
    const WaterplaneFrame& frame_;
    const SurfaceExcess& excess_;
    const WetState& wet_;
    Real share_;
    Real radius_, draft_;          ///< The waterplane's hydraulic radius, and the mean draft.
    Real displaced_, columnMass_;  ///< The second is that of water as deep as the radius.
    Real common_[6];               ///< The features that both fits begin with.
    MassRows rows_;
};

/// The added mass is the faces' own, as far as the model's `share` is less than 1.
template <bool turns>
HWY_NOINLINE void radiate(const Conditions& conditions, const WettedOf<Real>& wetted,
                          const Flotation& flotation, const WaterplaneFrame& frame,
                          const Vec3& centerOfBuoyancy, const SurfaceExcess& excess,
                          const WetState& wet, const Real& share,
                          MemoryOf<Real>& HWY_RESTRICT memory, Radiation& HWY_RESTRICT result) {
    RadiationModel<turns>(conditions, wetted, flotation, frame, centerOfBuoyancy, excess, wet,
                          share)
        .evaluate(memory, result);
    if (!any(share < 1.0F)) return;
    result.addedMass = result.addedMass * share + wet.moving * (1.0F - share);
    // A lane that makes no waves forgets them, as it would if no other lane made any.
    keepWaves(select(share > 0.0F, Real(1.0F), Real(0.0F)), memory);
}

/// Returns the damping by waves for a hull that is too fast for the model above. It is that of
/// heave at the natural frequency, over the waterplane. Tilting makes waves that partly cancel, as
/// one side rises where the other falls.
BT_FLUID_INLINE Sym6 waveDampingAtSpeed(const Conditions& conditions, Real volume,
                                        const Flotation& flotation, const Vec3& center,
                                        const Sym3& tilting, const WetState& wet, Real share) {
    const Real heaveMass = max(dot(wet.up, wet.moving.linear * wet.up), 0.0F);
    const Real depthOfMass =
        min(ratio(volume + ratio(heaveMass, conditions.density), flotation.area), 1e9F);
    const Real kR = min(ratio(flotation.radius, depthOfMass), 2.5F);
    const Real root = sqrt(kR);
    const Real dampingRatio = (0.097F - 0.025F * flotation.roundness) * kR * root * sqrt(root);
    const Real perArea = 2.0F * dampingRatio * conditions.density *
                         sqrt(wet.gravity * depthOfMass) * share * conditions.scales.waveDamping;
    Sym6 damping = square(actingAt(center, wet.normal), flotation.area * perArea);
    damping.angular += tilting * (0.4F * perArea);
    return damping;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
