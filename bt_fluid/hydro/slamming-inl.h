// The force of setting fluid in motion as a hull's added mass grows.

#if defined(BT_FLUID_HYDRO_SLAMMING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_SLAMMING_INL_H
#undef BT_FLUID_HYDRO_SLAMMING_INL_H
#else
#define BT_FLUID_HYDRO_SLAMMING_INL_H
#endif

#include "bt_fluid/hydro/radiation-inl.h"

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
    Real mass, lastMass;
    Real finalMass;  ///< When the whole bottom is wet.
};

/// Returns the factor on von Kármán's slamming force for the water that piles up along a sloping
/// bottom (Wagner). The pile wets a bottom that is wider than the waterplane: by π/2 for a flat
/// wedge and 4/π for a flat cone, and by nothing at a slope of 45°. It reaches the edge of the
/// bottom early, and after that the force is less than von Kármán's.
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
    const auto withPile = [&](Real mass)
                              HWY_ATTR { return min(mass * growth, max(entry.finalMass, mass)); };
    const Real gained = entry.mass - entry.lastMass;
    const Real factor = clamped(
        (withPile(entry.mass) - withPile(entry.lastMass)) / max(gained, 1e-20F), 0.5F, growth);

    // The wet volume fills ⅓ of its prism for a cone, ½ for a wedge or a ball and all of it for a
    // box. Water cannot pile up along upright sides, and a ball's are too steep where it would.
    const Real fill = min(ratio(wetted.volume, flotation.area * entry.draft), 1.0F);
    const Real straight = clamped(4.0F - round - 6.0F * fill, 1.0F - round, 1.0F);
    const Real sloping = min(3.0F * (1.0F - fill), 1.0F);
    // Gravity flattens the pile of a slow entry.
    const Real speed = max(entry.speed, 0.0F);
    const Real fast =
        ratio(speed * speed, speed * speed + 0.25F * entry.gravity * max(entry.draft, 0.0F));
    const Real share = straight * sloping * fast * openShare(wetted, flotation);
    return select(gained > 1e-5F * entry.mass, mix(1.0F, factor, share), Real(1.0F));
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
