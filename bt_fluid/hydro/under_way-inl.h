// The forces on a hull that runs along the surface: lift, side force and wave resistance.

#if defined(BT_FLUID_HYDRO_UNDER_WAY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_UNDER_WAY_INL_H
#undef BT_FLUID_HYDRO_UNDER_WAY_INL_H
#else
#define BT_FLUID_HYDRO_UNDER_WAY_INL_H
#endif

#include "bt_fluid/hydro/drag-inl.h"
#include "bt_fluid/hydro/flotation-inl.h"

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
    Real draft;
    Vec3 axis;       ///< The long axis.
    Real planing;    ///< 1 if the flow leaves a dry transom, and 0 if it closes behind the hull.
    Real munkShare;  ///< The share of Munk's moment that acts on the hull.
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
    // At low speeds Michell's resistance coefficient grows with the fourth power.
    const Real rise = fourth * (froudeSquare + 0.05F);
    const Real blunt = fullness * (1 / 0.03F);
    return 38.0F * fullness * rise /
           ((rise + 0.0073F) * (1.0F + 1.5F * fourth) * (1.0F + blunt * blunt * blunt));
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

/// Returns the factor that brings the lift of slender-body theory to that of Savitsky's formula.
/// His dynamic lift goes on growing with the wetted length, for up to four beams. His buoyancy is
/// 35% less than at rest, because the pressure falls to the air's toward the transom. That loss is
/// taken from the lift, of which it may have half, so that it cannot pull a hull under.
BT_FLUID_INLINE Real planingFactor(const RunningHull& hull, Real lift, Real wettedBeams) {
    const Real growth = 1.0F + 0.165F * hull.planing * min(wettedBeams, 4.0F);
    const Real buoyancy = hull.density * hull.gravity * hull.volume;
    return growth - hull.planing * min(ratio(0.35F * buoyancy, lift), 0.5F * growth);
}

/// Returns the damping by which the keel and the chines of a planing hull resist sliding, which the
/// pressure on its nearly level bottom leaves out. The flow separates from these edges as from an
/// upright plate as deep as the keel: Jones's side force, and cross-flow drag.
BT_FLUID_INLINE Sym6 keelGripOf(const RunningHull& hull, Real speed, Real length) {
    const Vec3 side = cross(hull.axis, hull.up);
    // The keel is deepest at the transom, so the force acts halfway to there.
    const Real ahead = dot(hull.axis, hull.velocity.linear) / max(speed, 1e-6F);
    const Vec3 center =
        hull.centerOfBuoyancy - hull.axis * (0.25F * length * clamped(ahead, -1.0F, 1.0F));
    const Vec6 sideways = actingAt(center, side);
    const Real draft = max(hull.draft, 0.0F);
    constexpr float longPlateDrag = 2;
    const Real grip =
        0.5F * hull.density * draft *
        (piF * draft * speed + longPlateDrag * length * abs(dot(sideways, hull.velocity)));
    return square(sideways, grip * hull.planing * hull.open);
}

/// The side force arises where the flow leaves the hull, behind the centre of its added mass. There
/// it cancels some of Munk's moment and damps yaw. The arm and the damping are those that are usual
/// in captive tests of ships; a planing hull sheds the flow at its transom.
BT_FLUID_INLINE void moveSideForceAft(const RunningHull& hull, const Vec3& course,
                                      const Vec3& abeam, Real length, Sym6& crossFlow) {
    const Sym3& mass = hull.addedMass.linear;
    const Real slender =
        hull.munkShare *
        clamped(1.0F - ratio(dot(course, mass * course), dot(abeam, mass * abeam)), 0.0F, 1.0F);
    const Real arm = slender * length * mix(0.23F, 0.5F, hull.planing);
    const Vec6 sideways{crossFlow.linear * abeam, abeam * crossFlow.coupling};
    const Real slope = max(dot(sideways.linear, abeam), 0.0F);
    const Vec3 yaw = hull.up * arm;
    const Mat3 both = outer(sideways.angular, yaw);
    crossFlow.coupling = crossFlow.coupling + outer(sideways.linear, yaw);
    crossFlow.angular += Sym3{2.0F * both.x.x,     2.0F * both.y.y,     2.0F * both.z.z,
                              both.x.y + both.y.x, both.x.z + both.z.x, both.y.z + both.z.y} +
                         square(hull.up, slope * (arm * arm + 0.07F * slender * length * length));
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
    const Real beamSquare = ratio(12.0F * dot(course, hull.tilting * course), hull.waterplane);
    if (any(hull.planing > 0.0F)) {
        const Real lift = -dot(hull.up, (crossFlow * hull.velocity).linear);
        crossFlow = crossFlow * planingFactor(hull, lift, sqrt(ratio(lengthSquare, beamSquare)));
    }
    if (any(hull.munkShare > 0.0F)) moveSideForceAft(hull, course, abeam, waterline, crossFlow);
    if (any(hull.planing > 0.0F)) crossFlow += keelGripOf(hull, speed, waterline);
    // A pitching hull sheds that water half a length from its middle, which stops porpoising. The
    // lift is spread evenly across the beam, which damps rolling.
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
