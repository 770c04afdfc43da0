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
struct RunningHull {
    Vec3 up;
    Vec6 velocity;  ///< Relative to the water.
    Sym6 addedMass;
    Sym3 tilting;  ///< The waterplane's second moment, as Flotation::tilting.
    Real waterplane;
    Real open;  ///< The share of the hull's footprint that has no water above it.
    Real volume;
    Vec3 centerOfBuoyancy;
    Real density;
    Real gravity;
};

struct UnderWayLoads {
    Vec6 lift;
    Vec6 waveResistance;
    Sym6 damping;
};

/// Returns the wave resistance divided by ½ρU² · volume / length. In Michell's thin-ship theory it
/// grows with volume / length³, and peaks near a Froude number of ½. It fades out for a blunt body,
/// whose measured pressure drag coefficients already include it.
BT_FLUID_INLINE Real waveResistanceCoefficient(Real froudeSquare, Real fullness) {
    const Real fourth = froudeSquare * froudeSquare;
    const Real sixth = fourth * froudeSquare;
    const Real blunt = fullness * (1 / 0.03F);
    return 38.0F * fullness * sixth /
           ((sixth + 0.0073F) * (1.0F + 1.5F * fourth) * (1.0F + blunt * blunt * blunt));
}

/// Returns the share of the leeward suction that is lost when air is drawn down from the surface.
/// The suction on a transom cannot exceed its hydrostatic pressure; beyond that, it runs dry.
BT_FLUID_INLINE Real ventilatedShare(const Vec3& velocity, const Vec3& up, Real draft,
                                     Real gravity) {
    const Vec3 level = velocity - up * dot(velocity, up);
    const Real suction = 0.5F * leewardSuction * dot(level, level);
    // The mean depth is ⅓ of the draft for a V and ½ for a box.
    const Real head = 0.4F * gravity * max(draft, 0.0F);
    return max(suction - head, 0.0F) / max(suction, 1e-12F);
}

/// In slender-body theory, each slice of water that the hull passes takes on the hull's motion
/// across the flow, and leaves the stern with it. This momentum flux gives the lift of a planing
/// bottom, the side force that holds a course, and the damping of heave, pitch and yaw.
BT_FLUID_INLINE UnderWayLoads underWayLoadsOf(const RunningHull& hull) {
    const Vec3 level = hull.velocity.linear - hull.up * dot(hull.velocity.linear, hull.up);
    const Real speed = length(level);
    const Vec3 course = level * (1.0F / max(speed, 1e-6F));
    const Vec3 abeam = cross(course, hull.up);
    // The length is that of a rectangle with the waterplane's moments. The lower limit is for a
    // tiny waterplane.
    const Real lengthSquare = max(ratio(12.0F * dot(abeam, hull.tilting * abeam), hull.waterplane),
                                  0.01F * hull.waterplane + 1e-12F);
    const Real waterline = sqrt(lengthSquare);
    const Real perLength = 1.0F / waterline;

    // Water that the bow parts closes again behind the hull, so the direction of least added mass
    // gives no lift and is removed.
    const Real wholeMass = abs(trace(hull.addedMass.linear)) + 1e-11F;
    const Real least = 1e-4F * wholeMass;
    const Vec3 easiest =
        inverse(plusDiagonal(hull.addedMass.linear, least), least) * course * least;
    const Vec6 parted{hull.addedMass.linear * easiest, easiest * hull.addedMass.coupling};
    // If only a flat bottom is wet, the mass in that direction is rounding error. The margin and
    // the Cauchy–Schwarz bound keep the remaining matrix positive, so that it never adds energy.
    const Real partedMass =
        max(dot(easiest, parted.linear) + 1e-5F * wholeMass * dot(easiest, easiest),
            dot(parted.linear, parted.linear) / wholeMass + 1e-9F * least);
    // The stern's section has more added mass than the mean section, because the mean includes flow
    // that escapes fore and aft.
    const Real passing = 1.4F * hull.open * speed * perLength;
    Sym6 crossFlow = (hull.addedMass + square(parted, -1.0F / partedMass)) * passing;
    // A pitching hull sheds that water half a length from its middle, which stops porpoising. The
    // lift is spread evenly across the beam, which damps rolling.
    const Real beamSquare = ratio(12.0F * dot(course, hull.tilting * course), hull.waterplane);
    const Vec6 lifting{crossFlow.linear * hull.up, hull.up * crossFlow.coupling};
    const Real liftSlope = max(dot(lifting.linear, hull.up), 0.0F);
    crossFlow.angular += square(abeam, 0.25F * lengthSquare * liftSlope) +
                         square(course, max(beamSquare, 0.0F) * liftSlope * (1.0F / 12));
    Vec6 lift = crossFlow * hull.velocity * -1.0F;

    // Lift acts forward of the middle (Savitsky gives 0.75 of the length from the stern at speed).
    // A rising bow adds lift by the same factor, so that the two terms together do no work.
    const Vec3 liftArm = abeam * (0.2F * waterline);
    lift += lifting * dot(liftArm, hull.velocity.angular);
    lift.angular -= liftArm * dot(lifting, hull.velocity);

    const Real froudeSquare = min(ratio(speed * speed * perLength, hull.gravity), 1e3F);
    const Real fullness = min(hull.volume * perLength / lengthSquare, 1e3F);
    const Real resistance = 0.5F * hull.density * speed * hull.volume * perLength * hull.open *
                            waveResistanceCoefficient(froudeSquare, fullness);
    const Vec6 ahead = actingAt(hull.centerOfBuoyancy, course);
    return {lift, ahead * (-resistance * dot(ahead, hull.velocity)),
            crossFlow + square(ahead, resistance)};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
