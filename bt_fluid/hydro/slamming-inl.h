// The force of setting fluid in motion as a hull's added mass grows.

#if defined(BT_FLUID_HYDRO_SLAMMING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_SLAMMING_INL_H
#undef BT_FLUID_HYDRO_SLAMMING_INL_H
#else
#define BT_FLUID_HYDRO_SLAMMING_INL_H
#endif

#include "bt_fluid/hydro/wet_state-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns the part of velocity · growth · velocity that a turn about `up` cannot explain. Such a
/// turn keeps the sum of the two horizontal masses and the inertia in yaw, so the changes of those
/// bound the horizontal part.
BT_FLUID_INLINE Real gainWithoutYaw(Real gain, const Sym6& growth, const Vec6& velocity,
                                    const Vec3& up) {
    const Real yaw = dot(velocity.angular, up);
    const Vec6 level{velocity.linear - up * dot(velocity.linear, up), up * yaw};
    const Real levelGain = dot(level, growth * level);
    const Real bound =
        abs(trace(growth.linear) - dot(up, growth.linear * up)) * dot(level.linear, level.linear) +
        abs(dot(up, growth.angular * up)) * yaw * yaw;
    return gain - levelGain + clamped(levelGain, -2.0F * bound, 2.0F * bound);
}

/// A hull that is entering the water. Its masses are those in heave, in kg.
struct Entry {
    Real speed;  ///< Downward.
    Real draft;
    Real gravity;
    Real density;
    Real bodyMass;
    Real mass, lastMass;
    Real finalMass;  ///< When the whole bottom is wet.
    Real share;      ///< The share of the pile-up that acts.
};

/// Returns the factor on von Kármán's slamming force for the water that piles up along a sloping
/// bottom (Wagner). The pile wets a bottom that is wider than the waterplane: by π/2 for a flat
/// wedge and 4/π for a flat cone, and by nothing at a slope of 45°. It reaches the edge of the
/// bottom early, and after that the force is half of von Kármán's.
///
/// The mass with the pile is one function of the mass without it, before the edge and past it. The
/// momentum that the water takes then does not depend on how the entry is cut into steps.
BT_FLUID_INLINE Real pileUpFactor(const Entry& entry, const WettedOf<Real>& wetted,
                                  const Flotation& flotation) {
    const Real round = min(flotation.roundness, 1.0F);
    const Real cosine = clamped(ratio(wetted.flatFootprint, wetted.footprint), 0.7F, 1.0F);
    const Real slope = min(sqrt(1.0F - cosine * cosine) / cosine, 1.0F);
    // For a wedge this is within 1% of Wagner's (π / 2β − 1) tan β.
    const Real widening =
        1.0F + mix(0.571F, 0.273F, round) * (1.0F - slope) / (1.0F + 0.87F * slope);
    const Real piledMass = entry.density * flotation.area * flotation.radius *
                           mix(0.393F, 0.424F * widening, round) * widening * widening;
    const Real growth = clamped(ratio(piledMass, entry.mass), 1.0F, 4.0F);
    const Real atEdge = entry.finalMass / growth;
    const auto pileAt = [&](Real mass) HWY_ATTR {
        return (growth - 1.0F) * min(mass, atEdge) -
               0.5F * (clamped(mass, atEdge, entry.finalMass) - atEdge);
    };
    const Real gained = entry.mass - entry.lastMass;
    const Real pile = pileAt(entry.mass);
    const Real piling = clamped((pile - pileAt(entry.lastMass)) / max(gained, 1e-20F), -0.5F, 3.0F);

    // Up to its edge, the bottom fills ⅓ of its prism for a cone, ½ for a wedge or a ball and all
    // of it for a box. Water cannot pile up along upright sides, and a ball's are too steep where
    // it would. The slope gives the height of the edge, and the empty part stays the same past it.
    const Real height =
        min(entry.draft, flotation.radius * max(slope * mix(0.5F, 1.0F, round), 0.02F));
    const Real fill =
        1.0F - clamped(ratio(flotation.area * entry.draft - wetted.volume, flotation.area * height),
                       0.0F, 1.0F);
    const Real straight = clamped(4.0F - round - 6.0F * fill, 1.0F - round, 1.0F);
    const Real sloping = min(3.0F * (1.0F - fill), 1.0F);
    // Gravity flattens the pile of a slow entry.
    const Real speed = max(entry.speed, 0.0F);
    const Real fast =
        ratio(speed * speed, speed * speed + 0.25F * entry.gravity * max(entry.draft, 0.0F));
    const Real share =
        select(gained > 1e-5F * entry.mass, straight * sloping * fast * entry.share, Real(0.0F));
    // The momentum is shared with the pile too, which is not in the step's mass.
    const Real whole = entry.bodyMass + entry.mass;
    return (1.0F + share * piling) * ratio(whole, whole + share * pile);
}

/// Returns twice the energy of the fluid that has joined the added mass since the last evaluation.
/// What Kirchhoff's terms account for, which is the turning of a `share` of it, is left out.
BT_FLUID_INLINE Real gainOf(const Sym6& mass, const Sym6& last, Real twiceEnergy, Real share,
                            const WetState& wet) {
    const auto unexplainedUnderWater = [&]() HWY_ATTR {
        const Real grown = trace(mass.linear - last.linear);
        return twiceEnergy * max(ratio(grown, trace(mass.linear)), -1.0F);
    };
    if (!any(share * wet.submerged < 1.0F)) return unexplainedUnderWater();
    const Sym6 growth = mass + last * -1.0F;
    const Real gain = dot(wet.velocity, growth * wet.velocity);
    if (!any(share > 0.0F)) return gain;
    Real unexplained = unexplainedUnderWater();
    if (any(wet.submerged < 1.0F)) {
        unexplained = unexplained * wet.submerged +
                      gainWithoutYaw(gain, growth, wet.velocity, wet.up) * (1.0F - wet.submerged);
        // A hull that is just going under changes in both ways at once, so all of a gain counts.
        const Real between = min(200.0F * wet.submerged * (1.0F - wet.submerged), 1.0F);
        unexplained += max(gain - unexplained, 0.0F) * between;
    }
    return gain * (1.0F - share) + unexplained * share;
}

/// Added mass gained since the last evaluation starts at rest, which causes slamming. Added mass
/// that was lost takes its momentum with it. `flotation` is null if no lane has a waterplane.
BT_FLUID_INLINE void addSlamming(const Conditions& conditions, const FlowShape& shape,
                                 const WettedOf<Real>& wetted, const Flotation* flotation,
                                 const WetState& wet, const Vec6& addedMomentum, Real turningShare,
                                 EntrainedOf<Real>& entrained,
                                 LinearizedForceOf<Real>& linearized) {
    const Real twiceEnergy = twiceEnergyOf(linearized.addedMass, addedMomentum, wet);
    const Real gain =
        gainOf(linearized.addedMass, entrained.addedMass, twiceEnergy, turningShare, wet);
    Real joining = min(conditions.scales.slamming * max(gain, 0.0F) / twiceEnergy, 1.0F);
    // A ball has no pile-up.
    const Real piling = wet.open * shape.turns * min(conditions.scales.slamming, 1.0F);
    if (flotation != nullptr && any(piling > 0.0F)) {
        const Real scaledDensity = conditions.density * conditions.scales.addedMass;
        const Entry entry{
            -dot(wet.velocity.linear, wet.normal),
            conditions.deepest,
            wet.gravity,
            scaledDensity,
            conditions.bodyMass,
            dot(wet.up, linearized.addedMass.linear * wet.up),
            dot(wet.up, entrained.addedMass.linear * wet.up),
            0.5F * scaledDensity * dot(conditions.up, shape.addedMass.linear * conditions.up),
            piling};
        // The lower limit is what pays for the energy of the new added mass.
        joining = max(joining * pileUpFactor(entry, wetted, *flotation),
                      joining / (1.0F + sqrt(1.0F - joining)));
        if (any(joining > 1.0F)) {
            // The step's mass grows below, and this keeps the change of speed in heave the same.
            const Real left = entry.bodyMass - (joining - 1.0F) * entry.mass;
            joining =
                select(joining > 1.0F, joining * min(ratio(entry.bodyMass, left), 4.0F), joining);
        }
    }
    if (flotation != nullptr) {
        // In a gentle motion no spray carries energy off, and the added mass changes without loss.
        const Real change =
            clamped(min(conditions.scales.slamming, 1.0F) * gain / twiceEnergy, -0.2F, 1.0F);
        joining = mix(joining, change / (1.0F + sqrt(1.0F - change)), 0.9F * wet.gentle);
    }
    linearized.impulse = addedMomentum * -joining;
    entrained.addedMass = linearized.addedMass;
    entrained.slamImpulse = entrained.slamImpulse * conditions.continuing + linearized.impulse;
    // If more fluid joins than the added mass holds, the step must move that too, or the impulse
    // could throw the body back.
    if (any(joining > 1.0F)) linearized.addedMass = linearized.addedMass * max(joining, 1.0F);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
