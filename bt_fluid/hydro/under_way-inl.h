// The forces on a hull that runs along the surface: lift, side force and wave resistance.

#if defined(BT_FLUID_HYDRO_UNDER_WAY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_UNDER_WAY_INL_H
#undef BT_FLUID_HYDRO_UNDER_WAY_INL_H
#else
#define BT_FLUID_HYDRO_UNDER_WAY_INL_H
#endif

#include "bt_fluid/hydro/drag-inl.h"
#include "bt_fluid/hydro/radiation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// A hull at the surface, in world space about its centre of mass.
struct Running {
    Vec3 up;
    Vec6 velocity;  ///< Through the water.
    Sym6 addedMass;
    Sym3 tilting;  ///< Of the waterplane.
    Real waterplane;
    Real open;  ///< The share of the hull's footprint that has no water above it.
    Real volume;
    Vec3 centerOfBuoyancy;
    Real density;
    Real gravity;
};

struct WayLoads {
    Vec6 lift;
    Vec6 waveResistance;
    Sym6 damping;
};

/// Over ½ρU² times the volume over the length. Michell's thin-ship law has it grow with the volume
/// over the length cubed, to a hump near a Froude number of ½. A blunt body's is left to the
/// pressure drag, whose measured coefficients hold it already.
BT_FLUID_INLINE Real waveResistanceCoefficient(Real froudeSquare, Real fullness) {
    const Real fourth = froudeSquare * froudeSquare;
    const Real sixth = fourth * froudeSquare;
    const Real blunt = fullness * (1 / 0.03F);
    return 38.0F * fullness * sixth /
           ((sixth + 0.0073F) * (1.0F + 1.5F * fourth) * (1.0F + blunt * blunt * blunt));
}

/// The share of the suction in a hull's lee that air drawn down from the surface breaks. A transom
/// can lose no more pressure than its depth gives it, and from then on it runs dry.
BT_FLUID_INLINE Real ventilatedShare(const Vec3& velocity, const Vec3& up, Real draft,
                                     Real gravity) {
    const Vec3 level = velocity - up * dot(velocity, up);
    const Real suction = 0.5F * leewardSuction * dot(level, level);
    const Real head = 0.4F * gravity * max(draft, 0.0F);  // Between a V's third and a box's half.
    return max(suction - head, 0.0F) / max(suction, 1e-12F);
}

/// Slender-body theory: each slice of water that the hull passes is given the hull's motion across
/// the flow, and leaves the stern with it. That one flow of momentum is the lift of a planing
/// bottom, the side force that holds a course, and their damping of heave, pitch and yaw.
BT_FLUID_INLINE WayLoads wayLoadsOf(const Running& hull) {
    const Vec3 level = hull.velocity.linear - hull.up * dot(hull.velocity.linear, hull.up);
    const Real speed = length(level);
    const Vec3 riverPath = level * (1.0F / max(speed, 1e-6F));
    const Vec3 abeam = cross(riverPath, hull.up);
    // Of the rectangle with the waterplane's moments. The floor is for a speck of one.
    const Real lengthSquare = max(ratio(12.0F * dot(abeam, hull.tilting * abeam), hull.waterplane),
                                  0.01F * hull.waterplane + 1e-12F);
    const Real waterline = sqrt(lengthSquare);
    const Real perLength = 1.0F / waterline;

    // Water that the bow parts closes again behind, so the motion of least added mass gives none.
    const Real wholeMass = abs(trace(hull.addedMass.linear)) + 1e-11F;
    const Real least = 1e-4F * wholeMass;
    const Vec3 easiest =
        inverse(plusDiagonal(hull.addedMass.linear, least), least) * riverPath * least;
    const Vec6 parted{hull.addedMass.linear * easiest, easiest * hull.addedMass.coupling};
    // With only a flat bottom wet, that motion's mass is all rounding. The margin and the bound
    // (Cauchy and Schwarz) keep what is taken away within what there is, so damping stays damping.
    const Real partedMass =
        max(dot(easiest, parted.linear) + 1e-5F * wholeMass * dot(easiest, easiest),
            dot(parted.linear, parted.linear) / wholeMass + 1e-9F * least);
    // The stern's section carries more than the mean one, whose flow also escapes fore and aft.
    const Real passing = 1.4F * hull.open * speed * perLength;
    Sym6 crossFlow = (hull.addedMass + square(parted, -1.0F / partedMass)) * passing;
    // A pitching hull throws that water off half a length from its middle, which stops porpoising.
    // The lift is spread evenly across the beam, which damps rolling.
    const Real beamSquare =
        ratio(12.0F * dot(riverPath, hull.tilting * riverPath), hull.waterplane);
    const Vec6 lifting{crossFlow.linear * hull.up, hull.up * crossFlow.coupling};
    const Real liftSlope = max(dot(lifting.linear, hull.up), 0.0F);
    crossFlow.angular += square(abeam, 0.25F * lengthSquare * liftSlope) +
                         square(riverPath, max(beamSquare, 0.0F) * liftSlope * (1.0F / 12));
    Vec6 lift = crossFlow * hull.velocity * -1.0F;

    // Lift stands forward of the middle (Savitsky has 0.75 of the length from the stern at speed).
    // A rising bow adds lift in the same measure, so that the two do no work between them.
    const Vec3 control = abeam * (0.2F * waterline);
    lift += lifting * dot(control, hull.velocity.angular);
    lift.angular -= control * dot(lifting, hull.velocity);

    const Real froudeSquare = min(ratio(speed * speed * perLength, hull.gravity), 1e3F);
    const Real fullness = min(hull.volume * perLength / lengthSquare, 1e3F);
    const Real resistance = 0.5F * hull.density * speed * hull.volume * perLength * hull.open *
                            waveResistanceCoefficient(froudeSquare, fullness);
    const Vec6 ahead = actingAt(hull.centerOfBuoyancy, riverPath);
    return {lift, ahead * (-resistance * dot(ahead, hull.velocity)),
            crossFlow + square(ahead, resistance)};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
