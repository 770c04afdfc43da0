// Converts the sums over a hull into the fluid's linearized force, with a body in each lane.

#if defined(BT_FLUID_HYDRO_HULL_FORCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_FORCE_INL_H
#undef BT_FLUID_HYDRO_HULL_FORCE_INL_H
#else
#define BT_FLUID_HYDRO_HULL_FORCE_INL_H
#endif

#include "bt_fluid/hydro/drag-inl.h"
#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/hydro/under_way-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

using Conditions = ConditionsOf<Real>;

/// The basis of a ball at its origin, which is integrated in world axes and needs no rotation.
struct IdentityBasis {};

BT_FLUID_INLINE const Vec3& operator*(IdentityBasis /*basis*/, const Vec3& vector) {
    return vector;
}
template <class Quantity>
BT_FLUID_INLINE const Quantity& turned(IdentityBasis /*basis*/, const Quantity& quantity) {
    return quantity;
}

/// Returns the added mass of a hull in world space, for a fluid of `density`.
BT_FLUID_INLINE Sym6 movingFluidOf(const Mat3& basis, const WettedOf<Real>& wetted, Real density) {
    return turned(basis, withSlipInTurns(wetted.faceAddedMass, wetted.area)) * density;
}
BT_FLUID_INLINE Sym6 movingFluidOf(IdentityBasis /*basis*/, const WettedOf<Real>& wetted,
                                   Real density) {
    return {wetted.faceAddedMass.linear * density, {}, {}};
}

/// Quadratic drag never brings a body to rest. Near rest, real flow is ruled by boundary layers
/// and small eddies, whose drag is linear; this is that drag, and it fades as the speed grows.
struct LowSpeedDrag {
    Real rate;  ///< The decay rate of the added mass's momentum, 1/s.
    /// The decay rate of a very slow horizontal drift, on the displaced mass, 1/s.
    Real driftRate;
    Real friction;  ///< The shear of a Stokes boundary layer, as a friction coefficient.
};

BT_FLUID_INLINE LowSpeedDrag lowSpeedDragOf(const Conditions& conditions, Real speed,
                                            Real gravity) {
    const Real frequency = sqrt(gravity / conditions.hullDiameter);
    const Real relativeSpeed = ratio(speed, 0.1F * frequency * conditions.hullDiameter + 1e-9F);
    const Real fade = conditions.scales.waveDamping / (1.0F + relativeSpeed * relativeSpeed);
    const Real driftFade =
        conditions.scales.waveDamping / (1.0F + 400.0F * relativeSpeed * relativeSpeed);
    return {0.12F * frequency * fade, 0.12F * frequency * driftFade,
            2.0F * fade * sqrt(conditions.viscosity * frequency) / max(speed, 1e-6F)};
}

/// Returns how far the hull may move in one implicit step. The wetted part changes smoothly only
/// while the hull moves by a small share of its draft.
BT_FLUID_INLINE LimitsOf<Real> limitsOf(const Conditions& conditions) {
    const Real section = 0.25F * conditions.hullArea;  // The mean over all directions (Cauchy).
    const Real restingDraft = min(conditions.bodyMass / (conditions.density * section), 1e9F);
    const Real cover = max(conditions.shallowest, 0.0F);
    const Real gap = max(-conditions.deepest, 0.0F);
    // A body that skims the surface runs at far less than its resting draft, even if it is too
    // dense to float. The two drafts begin to differ at a speed of about √(g · draft).
    const Vec3 skimming = cross(conditions.velocity.linear, conditions.up);
    const Real waveSpeedSquared = length(conditions.gravity) * restingDraft;
    const Real skimmingDraft =
        max(restingDraft * ratio(waveSpeedSquared, waveSpeedSquared + dot(skimming, skimming)),
            0.125F * (conditions.deepest - conditions.shallowest));
    const Real slack = 0.25F * max(min(restingDraft, skimmingDraft), conditions.deepest - cover);
    return {select(cover > 0.0F, Real(unlimited), gap + slack),
            select(gap > 0.0F, Real(unlimited), cover + slack), conditions.hullTurnRadius, 0.0F,
            0.25F * conditions.hullDiameter + 0.5F * restingDraft};
}

/// The rigid motion that best matches the flow on a hull's faces, with the other sums of that flow.
struct WaterMotion {
    Vec6 velocity, acceleration, pressure;
    Real pressurePower, frictionPower, meanRise, riseExcess;
    Vec3 riseExcessMoment;
};

inline HWY_NOINLINE void fitWaterMotion(const FlowSumsOf<Real>& sums, const Sym6& faceAddedMass,
                                        const Real& diameter, WaterMotion& flow) {
    // The small diagonal terms give zero for a motion that no face resists, such as a ball's spin.
    const Real mass = 1e-3F * abs(trace(faceAddedMass.linear)) + 1e-15F;
    const Real inertia = 0.01F * mass * diameter * diameter;
    const Sym6 inverseMass =
        inverse({plusDiagonal(faceAddedMass.linear, mass), faceAddedMass.coupling,
                 plusDiagonal(faceAddedMass.angular, inertia)},
                mass, inertia);
    flow = {inverseMass * sums.velocity,
            inverseMass * sums.acceleration,
            sums.pressure,
            sums.pressurePower,
            sums.frictionPower,
            sums.meanRise,
            sums.riseExcess,
            sums.riseExcessMoment};
}

/// The values that all force terms share, in world space about the centre of mass.
struct WetState {
    Vec3 up;
    Vec6 velocity;  ///< Relative to the fluid.
    Real speed;     ///< The approximate speed of the hull's fastest point.
    Real gravity;
    Sym6 moving;  ///< The added mass, before the game's scale is applied.
    LowSpeedDrag lowSpeedDrag;
};

/// Adds radiation damping, the waterplane's hydrostatic stiffness and the forces under way.
template <class Basis>
BT_FLUID_INLINE void addSurface(const Conditions& conditions, const Basis& basis,
                                const WettedOf<Real>& wetted, const Flotation& flotation,
                                Real heaveDamping, const WaterMotion* flow, const WetState& wet,
                                ReadOutOf<Real>& readOut, LinearizedForceOf<Real>& linearized) {
    const Vec6 heave = actingAt(basis * flotation.center, wet.up);
    const Sym3 tilting = turned(basis, flotation.tilting);
    const Sym6 heaving = square(heave, flotation.area);
    const Real weight = conditions.density * wet.gravity;
    linearized.stiffness = heaving * weight;
    linearized.stiffness.angular += tilting * weight;

    // Tilting makes waves that partly cancel, as one side rises where the other falls.
    constexpr float tiltingShare = 0.4F;
    const Real waves = conditions.density * heaveDamping * conditions.scales.waveDamping;
    Vec6 motion = heave * (flotation.area * dot(heave, wet.velocity));
    motion.angular += tilting * wet.velocity.angular * tiltingShare;
    if (flow != nullptr) {  // The surface moves faster than the water below it.
        motion -= heave * flow->riseExcess;
        motion.angular -=
            cross(basis * (flow->riseExcessMoment - flotation.center * flow->riseExcess), wet.up) *
            tiltingShare;
    }
    readOut.waveDamping -= motion * waves;
    linearized.damping += heaving * (0.5F * waves);
    linearized.damping.angular += tilting * (0.5F * tiltingShare * waves);

    // The length of a tiny waterplane is mostly rounding error, so its forces are faded out.
    const Real open = openShare(wetted, flotation);
    const UnderWayLoads underWay = underWayLoadsOf(
        {wet.up, wet.velocity, wet.moving, tilting, flotation.area,
         open * min(1e3F * open, 1.0F) * conditions.scales.underWay, wetted.volume,
         readOut.volumeMoment * ratio(1.0F, wetted.volume + 1e-6F * conditions.hullVolume),
         conditions.density, wet.gravity});
    readOut.underWay = underWay.lift + underWay.waveResistance;
    linearized.damping += underWay.damping;
}

/// Half of a linear damping goes into the matrix, which gives the trapezium rule.
BT_FLUID_INLINE void addLowSpeedDrag(const Conditions& conditions, Real volume, const WetState& wet,
                                     const Vec6& momentum, ReadOutOf<Real>& readOut,
                                     LinearizedForceOf<Real>& linearized) {
    const Real displaced = conditions.density * volume;
    // Exact for a ball.
    const Real equivalentRadius = 3.0F * conditions.hullVolume / conditions.hullArea;
    const Real turning =
        wet.lowSpeedDrag.rate * displaced * 0.4F * equivalentRadius * equivalentRadius;
    const Real drift = wet.lowSpeedDrag.driftRate * displaced;
    const Sym3 drifting = plusDiagonal(square(wet.up, -drift), drift);
    readOut.waveDamping = momentum * -wet.lowSpeedDrag.rate -
                          Vec6{drifting * wet.velocity.linear, wet.velocity.angular * turning};
    linearized.damping.linear += drifting * 0.5F;
    linearized.damping.angular = plusDiagonal(linearized.damping.angular, 0.5F * turning);
}

/// `basis` rotates from the hull's frame to world space. `flow` is null in a level, uniform fluid.
template <class Basis>
BT_FLUID_INLINE void evaluate(const Conditions& HWY_RESTRICT conditions, const Basis& basis,
                              HullSumsOf<Real>& HWY_RESTRICT sums,
                              const WaterMotion* HWY_RESTRICT flow,
                              EntrainedOf<Real>& HWY_RESTRICT entrained,
                              ReadOutOf<Real>& HWY_RESTRICT readOut,
                              LinearizedForceOf<Real>& HWY_RESTRICT linearized) {
    const ScalesOf<Real>& scales = conditions.scales;
    const Real density = conditions.density;
    WettedOf<Real>& wetted = sums.wetted;
    wetted.volume = max(wetted.volume, 0.0F);

    WetState wet;
    wet.up = basis * conditions.up;
    wet.velocity =
        turned(basis, flow != nullptr ? conditions.velocity - flow->velocity : conditions.velocity);
    wet.speed =
        length(wet.velocity.linear) + 0.5F * conditions.hullDiameter * length(wet.velocity.angular);
    wet.gravity = length(conditions.gravity);
    wet.lowSpeedDrag = lowSpeedDragOf(conditions, wet.speed, wet.gravity);
    // Without a waterline, the waterplane's area is only rounding error.
    wetted.waterplane.area =
        select(wetted.waterplane.perimeter > 0.0F, wetted.waterplane.area, Real(0.0F));
    const bool atSurface = any(wetted.waterplane.area > 0.0F);
    Flotation flotation;
    Radiation radiation{1.0F, 0.0F};
    if (atSurface) {
        flotation =
            flotationOf(wetted.waterplane, frameAround(conditions.up), conditions.hullTurnRadius);
        radiation = radiationOf(wetted, flotation, conditions.up, wet.gravity);
        sums.pressureDrag -=
            sums.suction *
            (openShare(wetted, flotation) * min(scales.underWay, 1.0F) *
             ventilatedShare(wet.velocity.linear, wet.up, conditions.deepest, wet.gravity));
    }
    wet.moving = movingFluidOf(basis, wetted, density * radiation.addedMassScale);

    readOut.volume = wetted.volume;
    readOut.volumeMoment = basis * wetted.volumeMoment;
    readOut.area = wetted.area;
    readOut.deepest = conditions.deepest;
    const Vec3 lift = conditions.gravity * -density;
    readOut.buoyancy = {lift * wetted.volume, cross(readOut.volumeMoment, lift)};
    if (flow != nullptr) readOut.buoyancy += turned(basis, flow->pressure) * density;

    const Real friction =
        frictionCoefficient(ratio(wet.speed * conditions.hullDiameter, conditions.viscosity)) +
        wet.lowSpeedDrag.friction;
    const Real pressureFactor = 0.5F * density * scales.pressureDrag;
    const Real frictionFactor = 0.5F * density * scales.friction * friction;
    readOut.pressureDrag = turned(basis, sums.pressureDrag) * pressureFactor;
    readOut.friction = turned(basis, sums.friction) * frictionFactor;

    // Drag is written as a matrix that gives exactly the present load at the present velocity, and
    // is proportional to the added mass in the other directions (a BFGS update). It can then stop a
    // motion within a step but never reverse it.
    const Vec6 momentum = wet.moving * wet.velocity;
    const Real twiceEnergy =
        max(dot(wet.velocity, momentum),
            1e-5F * (abs(trace(wet.moving.linear)) * wet.speed * wet.speed) + 1e-18F);
    const Real perEnergy = 1.0F / twiceEnergy;
    Real pressurePower = dissipation(readOut.pressureDrag, wet.velocity);
    Real frictionPower = dissipation(readOut.friction, wet.velocity);
    if (flow != nullptr) {
        pressurePower = max(pressurePower, flow->pressurePower * pressureFactor);
        frictionPower = max(frictionPower, flow->frictionPower * frictionFactor);
    }
    const Real perPressurePower = 1.0F / pressurePower;
    const Real resistance = dot(readOut.pressureDrag, wet.velocity);
    const Real rate = (resistance * perPressurePower) * (resistance * perEnergy);
    linearized.damping = wet.moving * (rate + 0.5F * wet.lowSpeedDrag.rate) +
                         square(momentum, -rate * perEnergy) +
                         square(readOut.pressureDrag, perPressurePower) +
                         square(readOut.friction, 1.0F / frictionPower);
    addLowSpeedDrag(conditions, wetted.volume, wet, momentum, readOut, linearized);
    if (atSurface) {
        addSurface(conditions, basis, wetted, flotation, radiation.heaveDamping, flow, wet, readOut,
                   linearized);
    } else {
        clear(readOut.underWay);
        clear(linearized.stiffness);
    }
    // A centre of buoyancy above the centre of mass adds the stiffness of a pendulum.
    const Real pendulum = density * wet.gravity * max(dot(readOut.volumeMoment, wet.up), 0.0F);
    linearized.stiffness.angular += plusDiagonal(square(wet.up, -pendulum), pendulum);

    // Added mass gained since the last evaluation starts at rest, which causes slamming. Added mass
    // that was lost takes its momentum with it.
    const Real gain =
        dot(wet.velocity, momentum * scales.addedMass - entrained.addedMass * wet.velocity);
    linearized.impulse =
        momentum * -min(scales.slamming * max(gain, 0.0F) * perEnergy, scales.addedMass);
    linearized.addedMass = wet.moving * scales.addedMass;
    linearized.load = (readOut.buoyancy + readOut.pressureDrag + readOut.friction +
                       readOut.waveDamping + readOut.underWay) *
                      conditions.sign;
    linearized.limits = limitsOf(conditions);
    if (flow != nullptr) {
        linearized.load += linearized.addedMass * turned(basis, flow->acceleration);
        linearized.limits.surfaceRise = flow->meanRise + dot(flow->velocity.linear, conditions.up);
    }
    entrained.addedMass = linearized.addedMass;
    entrained.slamImpulse = entrained.slamImpulse * conditions.continuing + linearized.impulse;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
