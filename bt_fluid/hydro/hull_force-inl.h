// Converts the sums over a hull into the fluid's linearized force, with a body in each lane.

#if defined(BT_FLUID_HYDRO_HULL_FORCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_FORCE_INL_H
#undef BT_FLUID_HYDRO_HULL_FORCE_INL_H
#else
#define BT_FLUID_HYDRO_HULL_FORCE_INL_H
#endif

#include "bt_fluid/hydro/drag-inl.h"
#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/hydro/kirchhoff-inl.h"
#include "bt_fluid/hydro/slamming-inl.h"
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

/// A ball at its origin has no long axis, no lift and no Kirchhoff terms.
template <class Basis>
inline constexpr bool isAnyShape = !std::is_same_v<Basis, IdentityBasis>;

/// Returns the added mass of a hull in world space. It is the sum over the wet faces, times
/// `surfaceScale`, and changes to that of the whole shape as the hull goes under.
BT_FLUID_INLINE Sym6 movingFluidOf(const Mat3& basis, const FlowShape& shape,
                                   const WettedOf<Real>& wetted, Real density, Real surfaceScale,
                                   Real submerged) {
    const Real whole = submerged * shape.confidence;
    Sym6 mass = shape.addedMass * (density * whole);
    if (any(whole < 1.0F)) {
        mass += withSlipInTurns(wetted.faceAddedMass, wetted.area) *
                (density * surfaceScale * (1.0F - whole));
    }
    return turned(basis, mass);
}
BT_FLUID_INLINE Sym6 movingFluidOf(IdentityBasis /*basis*/, const FlowShape& shape,
                                   const WettedOf<Real>& wetted, Real density, Real surfaceScale,
                                   Real submerged) {
    return {wetted.faceAddedMass.linear * (density * surfaceScale * (1.0F - submerged)) +
                shape.addedMass.linear * (density * submerged),
            {},
            {}};
}

/// Quadratic drag never brings a body to rest. Near rest, real flow is ruled by boundary layers
/// and small eddies, whose drag is linear; this is that drag, and it fades as the speed grows.
struct LowSpeedDrag {
    Real rate;  ///< The decay rate of the added mass's momentum, 1/s.
    /// The decay rate of a very slow horizontal drift, on the displaced mass, 1/s.
    Real driftRate;
    Real friction;  ///< The shear of a Stokes boundary layer, as a friction coefficient.
};

BT_FLUID_INLINE LowSpeedDrag lowSpeedDragOf(const Conditions& conditions, Real speed, Real gravity,
                                            Real share) {
    const Real frequency = sqrt(gravity / conditions.hullDiameter);
    const Real relativeSpeed = ratio(speed, 0.1F * frequency * conditions.hullDiameter + 1e-9F);
    const Real fast = min(relativeSpeed * relativeSpeed * (1.0F / 16), 1e6F);
    const Real scale = conditions.scales.waveDamping * share / (1.0F + fast * fast);
    const Real fade = scale / (1.0F + relativeSpeed * relativeSpeed);
    const Real driftFade = scale / (1.0F + 400.0F * relativeSpeed * relativeSpeed);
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
    Vec6 ownVelocity;  ///< `velocity` in the hull's frame.
    Vec3 ownCenter;    ///< The centre of buoyancy in the hull's frame.
    Vec3 ownAxis;      ///< The hull's long axis in its frame.
    Real spinSpeed;    ///< The part of `speed` that is due to the spin.
    Real open;         ///< The share of the footprint that has no water above it.
    Real submerged;    ///< 1 if the fluid closes over the hull, and 0 at the surface.
    Real dry;          ///< The share of the leeward suction that air breaks.
    Real planing;      ///< As RunningHull::planing.
    Real liftScale;    ///< ScalesOf::lift, less what wings or fins take the place of.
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
    const Real open = wet.open;
    const UnderWayLoads underWay =
        underWayLoadsOf({wet.up, wet.velocity, wet.moving, tilting, flotation.area,
                         open * min(1e3F * open, 1.0F) * conditions.scales.underWay, wetted.volume,
                         basis * wet.ownCenter, conditions.density, wet.gravity, conditions.deepest,
                         basis * wet.ownAxis, wet.planing, min(wet.liftScale, 1.0F)});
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

/// Returns the share of the low-speed drag that acts. A submerged body that only translates has the
/// drag of its Reynolds number instead. A long hull that makes way has its resistance instead, from
/// a Froude number of 0.02 or from where its boundary layer turns turbulent.
BT_FLUID_INLINE Real lowSpeedShareOf(const Conditions& conditions, const FlowShape& shape,
                                     const WetState& wet) {
    const Real spinning = ratio(wet.spinSpeed, wet.speed);
    const Real way = abs(dot(wet.ownVelocity.linear, shape.axis)) * shape.axialShare;
    const Real reynolds =
        min(ratio(way * conditions.hullDiameter, 5e5F * conditions.viscosity), 1e3F);
    const Real froudeSquare =
        min(ratio(way * way, 0.02F * 0.02F * wet.gravity * conditions.hullDiameter), 1e6F);
    const Real underWay = reynolds * reynolds + froudeSquare;
    return mix(1.0F, spinning * spinning, wet.submerged) / (1.0F + underWay * underWay);
}

/// Pressure drag and friction in the hull's frame, with the factors that were applied to the sums.
struct Drag {
    Vec6 pressure, friction;
    Real pressureFactor, frictionFactor;
    Real axialPower;  ///< What the pressure along the long axis dissipates.
};

/// What the flow along a hull's long axis adds to its drag.
struct AxialDrag {
    Real rate;  ///< The pressure drag over ½ρ and over the speed along the axis.
    Real formFactor;
    Real spraying;  ///< 1 if the hull is so fast at the surface that its bow throws spray.
    Real planing;   ///< The same, if it also has a transom.
};

BT_FLUID_INLINE AxialDrag axialDragOf(const Conditions& conditions, const FlowShape& shape,
                                      const HullSumsOf<Real>& sums, const WetState& wet,
                                      Real reynolds) {
    const WettedOf<Real>& wetted = sums.wetted;
    const Real way = dot(wet.ownVelocity.linear, shape.axis);
    const Real upright = dot(conditions.up, shape.axis);
    const Ends ends = endsOf(sums.axial, select(way < 0.0F, Real(-1.0F), Real(1.0F)),
                             -wetted.waterplane.area * upright);
    // The proportions are those of a spheroid with the same section and volume. At the surface the
    // hull is taken together with its mirror image.
    const Real section = max(ends.frontArea, ends.rearArea) + 1e-9F * conditions.hullArea;
    const Real spheroidLength = 1.5F * wetted.volume / section;
    const Real thicknessRatio =
        min(ratio(sqrt(section * (1.0F + wet.open) * (4 / piF)), spheroidLength), 1.0F);

    AxialDrag drag;
    drag.spraying = shape.axialShare * (1.0F - upright * upright) * smoothStep(wet.dry, 0.0F, 0.6F);
    drag.planing = drag.spraying * smoothStep(ends.base / section, 0.15F, 0.5F);
    drag.rate = shape.axialShare * abs(way) *
                axialDragArea(ends, thicknessRatio, reynolds, 1.0F - drag.spraying, 1.0F - wet.dry);
    const Real draft = max(conditions.deepest, 1e-6F * conditions.hullDiameter);
    const Real ofShip = shipFormFactor(wetted.volume, conditions.hullDiameter,
                                       min(section / (draft * draft), 6.0F));
    drag.formFactor = max(bodyFormFactor(thicknessRatio), ofShip * wet.open) * shape.axialShare *
                      ratio(way * way, wet.speed * wet.speed) * (1.0F - drag.spraying);
    return drag;
}

/// Scales the force along each axis, and then takes away any part that would drive the motion.
BT_FLUID_INLINE void scaleAlongAxes(const Vec3& scales, const Vec6& velocity, Vec6& load) {
    load.linear = times(load.linear, scales);
    const Real driving = max(dot(load, velocity), 0.0F);
    const Real change = dot(scales - Vec3{1.0F, 1.0F, 1.0F}, scales - Vec3{1.0F, 1.0F, 1.0F});
    const Real excess = ratio(driving, dot(velocity.linear, velocity.linear) + 1e-12F);
    load.linear -= velocity.linear * select(change > 0.0F, excess, Real(0.0F));
}

BT_FLUID_INLINE bool hasDragScales(const ScalesOf<Real>& scales) {
    const Vec3 change = scales.drag - Vec3{1.0F, 1.0F, 1.0F};
    return any(dot(change, change) > 0.0F);
}

/// The pressure in the wake of a plate is nearly uniform, so a flow across the plate does not damp
/// its rocking as the pressures on its faces would. This leaves a torque that is quadratic in the
/// spin, as in Andersen, Pesavento and Wang's model, and lets a falling plate flutter.
BT_FLUID_INLINE void relieveSpinDamping(Real share, Real crossSpeed, const WetState& wet,
                                        Vec6& pressure) {
    const Vec3 torque = pressure.angular - cross(wet.ownCenter, pressure.linear);
    const Real relief = share * ratio(3.0F * crossSpeed, 3.0F * crossSpeed + wet.spinSpeed);
    // What is left must still take energy out.
    const Real ofTorque = -dot(torque, wet.ownVelocity.angular);
    const Real ofAll = max(-dot(pressure, wet.ownVelocity), 0.0F);
    pressure.angular -= torque * select(relief * ofTorque > ofAll, ratio(ofAll, ofTorque), relief);
}

/// Returns the quadratic drag, and sets `wet.planing`.
template <class Basis>
BT_FLUID_INLINE Drag dragOf(const Conditions& conditions, const FlowShape& shape,
                            const HullSumsOf<Real>& sums, WetState& wet) {
    // Each Reynolds number is taken on the shape's length along its flow.
    const Vec3& velocity = wet.ownVelocity.linear;
    const Real spinSquare = wet.spinSpeed * wet.spinSpeed;
    const Real perViscosity = 1.0F / max(conditions.viscosity, 1e-12F);
    const auto reynoldsOf = [&](const Vec3& flow) HWY_ATTR {
        return perViscosity * sqrt(max(dot(flow, shape.lengthSquares * flow), 0.0F) +
                                   spinSquare * conditions.hullArea * (1 / piF));
    };
    const Real reynolds = reynoldsOf(velocity);

    Drag drag{sums.pressureDrag - sums.suction * wet.dry, sums.friction, 0.0F, 0.0F, 0.0F};
    AxialDrag axial{};
    Real crossFactor;
    if constexpr (isAnyShape<Basis>) {
        const Vec3 across = shape.crossFlow * velocity;
        const Real roundness = ratio(dot(across, shape.roundness * across) +
                                         spinSquare * trace(shape.roundness) * (1.0F / 3),
                                     dot(across, across) + spinSquare);
        crossFactor = shape.spanFactor * mix(1.0F, roundBodyFactor(reynoldsOf(across)), roundness);
        drag.pressure.linear = shape.crossFlow * drag.pressure.linear;
        const Real plate =
            wet.submerged * min(wet.liftScale, 1.0F) * smoothStep(shape.flatness, 0.93F, 0.98F);
        if (any(plate > 0.0F)) relieveSpinDamping(plate, length(across), wet, drag.pressure);
        if (any(shape.axialShare > 0.0F))
            axial = axialDragOf(conditions, shape, sums, wet, reynolds);
    } else {
        crossFactor = roundBodyFactor(reynolds);
    }
    wet.planing = axial.planing;

    const Real dynamic = 0.5F * conditions.density * conditions.scales.pressureDrag;
    drag.pressureFactor = dynamic * crossFactor;
    drag.pressure = drag.pressure * drag.pressureFactor;
    Real friction = frictionCoefficient(reynolds) * (1.0F + axial.formFactor);
    if constexpr (isAnyShape<Basis>) {
        const Vec6 along = actingAt(wet.ownCenter, shape.axis);
        const Real way = dot(along, wet.ownVelocity);
        drag.pressure -= along * (dynamic * axial.rate * way);
        drag.axialPower = dynamic * axial.rate * way * way;
        if (any(axial.spraying > 0.0F)) {
            // The water that meets a planing bow leaves as spray, so its pressure is not recovered.
            // That pressure keeps the bow up.
            const Real push = dot(sums.bow, wet.ownVelocity);
            const Real blunt =
                abs(dot(sums.bow.linear, shape.axis)) + 1e-3F * length(sums.bow.linear) + 1e-20F;
            const Real factor =
                dynamic * forebodyPressure * axial.spraying * abs(way) * (push / blunt);
            drag.pressure -= sums.bow * factor;
            drag.axialPower += factor * push;
        }
        // Only a hull in water has waves, and only such a hull is taken to be painted.
        const Real painted = wet.open * shape.axialShare * min(conditions.scales.underWay, 1.0F);
        if (any(painted > 0.0F))
            friction += painted * roughnessAllowance(reynolds, conditions.hullDiameter);
    }
    drag.frictionFactor = 0.5F * conditions.density * conditions.scales.friction *
                          (friction + wet.lowSpeedDrag.friction);
    drag.friction = drag.friction * drag.frictionFactor;
    if (hasDragScales(conditions.scales)) {
        scaleAlongAxes(conditions.scales.drag, wet.ownVelocity, drag.pressure);
        scaleAlongAxes(conditions.scales.drag, wet.ownVelocity, drag.friction);
    }
    return drag;
}

/// Adds the forces that are linear in the velocity across the hull: Stokes's drag, and the lift of
/// a submerged shape. Their whole matrices go into the damping, so they are stable in any fluid.
template <class Basis>
BT_FLUID_INLINE void addLinearResistance(const Conditions& conditions, const FlowShape& shape,
                                         const Basis& basis, Real wetArea, const WetState& wet,
                                         ReadOutOf<Real>& readOut,
                                         LinearizedForceOf<Real>& linearized) {
    const Real viscosity = conditions.density * conditions.viscosity * conditions.scales.friction *
                           clamped(wetArea / conditions.hullArea, 0.0F, 1.0F);
    PointResistance stokes{wet.ownCenter, shape.resistance * viscosity};
    if (hasDragScales(conditions.scales)) {
        const Vec3& scales = conditions.scales.drag;
        const Mat3 roots{{sqrt(scales.x), 0.0F, 0.0F},
                         {0.0F, sqrt(scales.y), 0.0F},
                         {0.0F, 0.0F, sqrt(scales.z)}};
        stokes.resistance = turned(roots, stokes.resistance);
    }
    const Sym3 spinning = shape.spinResistance * viscosity;
    Vec6 load = stokes.loadAt(wet.ownVelocity);
    load.angular -= spinning * wet.ownVelocity.angular;
    readOut.friction += turned(basis, load);
    Sym6 damping = actingAt(stokes.point, stokes.resistance);
    damping.angular += spinning;

    if constexpr (isAnyShape<Basis>) {
        const Real scale = conditions.density * wet.submerged * wet.liftScale;
        if (any(scale * shape.greatestLiftingMass > 0.0F)) {
            const PointResistance lift =
                sheddingLiftOf(shape, wet.ownCenter, wet.ownVelocity, scale);
            readOut.underWay += turned(basis, lift.loadAt(wet.ownVelocity));
            damping += actingAt(lift.point, lift.resistance);
        }
    }
    linearized.damping += turned(basis, damping);
}

/// Returns the added mass that the step is to use: the game's own, or else the hull's.
template <class Basis>
BT_FLUID_INLINE Sym6 addedMassOf(const Conditions& conditions, const FlowShape& shape,
                                 const Basis& basis, Real volume, const WetState& wet) {
    const Real scale = conditions.scales.addedMass;
    const Mask isGiven = shape.givenVolume > 0.0F;
    if (!isAnyShape<Basis> || !any(isGiven)) return wet.moving * scale;
    const Real share = select(isGiven, min(ratio(volume, shape.givenVolume), 1.0F), Real(0.0F));
    return wet.moving * select(isGiven, Real(0.0F), scale) +
           turned(basis, shape.addedMass) * (scale * share * conditions.density);
}

/// Returns the share of the added mass that turns with the hull. At the surface that needs a steady
/// waterline, so it fades for a hull that heaves and rocks more than it travels.
BT_FLUID_INLINE Real turningShareOf(const Conditions& conditions, const WetState& wet) {
    const Real rocking =
        abs(dot(wet.velocity.linear, wet.up)) +
        0.5F * conditions.hullDiameter * length(cross(wet.velocity.angular, wet.up));
    const Real unsteady = smoothStep(ratio(rocking, wet.speed), 0.2F, 0.5F);
    return min(wet.liftScale, 1.0F) * (1.0F - unsteady * (1.0F - wet.submerged));
}

/// Adds Kirchhoff's terms for a `share` of the added mass. `momentum` is that of the whole.
BT_FLUID_INLINE void addTurningMass(Real share, const Vec6& momentum, const WetState& wet,
                                    Real liftingMass, ReadOutOf<Real>& readOut,
                                    LinearizedForceOf<Real>& linearized) {
    TurningMassOf<Real>& turning = linearized.turning;
    turning.mass = linearized.addedMass * share;
    turning.velocity = wet.velocity;
    turning.load =
        kirchhoffLoadOf(turning.mass, wet.velocity, momentum * share, wet.up, wet.submerged);
    turning.tiltShare = wet.submerged;
    const Sym3& mass = turning.mass.linear;
    turning.stiffness =
        dot(wet.velocity.linear, wet.velocity.linear) *
        mix(trace(mass) - dot(wet.up, mass * wet.up), liftingMass * share, wet.submerged);
    readOut.underWay += turning.load;
}

/// Returns twice the energy of the fluid that has joined the added mass since the last evaluation.
/// What Kirchhoff's terms account for, which is the turning of a `share` of it, is left out.
BT_FLUID_INLINE Real gainOf(const Sym6& mass, const Sym6& last, Real twiceEnergy, Real share,
                            const WetState& wet) {
    const Sym6 growth = mass + last * -1.0F;
    const Real gain = dot(wet.velocity, growth * wet.velocity);
    if (!any(share > 0.0F)) return gain;
    Real unexplained = twiceEnergy * max(ratio(trace(growth.linear), trace(mass.linear)), -1.0F);
    if (any(wet.submerged < 1.0F)) {
        unexplained =
            mix(gainWithoutYaw(gain, growth, wet.velocity, wet.up), unexplained, wet.submerged);
        // A hull that is just going under changes in both ways at once, so all of a gain counts.
        const Real between = min(200.0F * wet.submerged * (1.0F - wet.submerged), 1.0F);
        unexplained += max(gain - unexplained, 0.0F) * between;
    }
    return gain * (1.0F - share) + unexplained * share;
}

/// `basis` rotates from the hull's frame to world space. `flow` is null in a level, uniform fluid.
template <class Basis>
BT_FLUID_INLINE void evaluate(const Conditions& HWY_RESTRICT conditions,
                              const FlowShape& HWY_RESTRICT shape, const Basis& basis,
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
    wet.ownVelocity = flow != nullptr ? conditions.velocity - flow->velocity : conditions.velocity;
    wet.velocity = turned(basis, wet.ownVelocity);
    wet.spinSpeed = 0.5F * conditions.hullDiameter * length(wet.velocity.angular);
    wet.speed = length(wet.velocity.linear) + wet.spinSpeed;
    wet.gravity = length(conditions.gravity);
    wet.ownAxis = shape.axis;
    wet.ownCenter =
        wetted.volumeMoment * ratio(1.0F, wetted.volume + 1e-6F * conditions.hullVolume);
    wet.liftScale = scales.lift * shape.turns *
                    (1.0F - smoothStep(scales.wingArea / conditions.hullArea, 0.15F, 0.4F));
    // Without a waterline, the waterplane's area is only rounding error.
    wetted.waterplane.area =
        select(wetted.waterplane.perimeter > 0.0F, max(wetted.waterplane.area, 0.0F), Real(0.0F));
    const bool atSurface = any(wetted.waterplane.area > 0.0F);
    Flotation flotation;
    Radiation radiation{1.0F, 0.0F};
    wet.open = wet.dry = 0.0F;
    if (atSurface) {
        flotation =
            flotationOf(wetted.waterplane, frameAround(conditions.up), conditions.hullTurnRadius);
        radiation = radiationOf(wetted, flotation, conditions.up, wet.gravity);
        wet.open = openShare(wetted, flotation);
        wet.dry = wet.open * min(scales.underWay, 1.0F) *
                  ventilatedShare(wet.velocity.linear, wet.up, conditions.deepest, wet.gravity);
    }
    wet.submerged = smoothStep(wetted.area / conditions.hullArea, 0.9F, 0.999F) * (1.0F - wet.open);
    wet.moving =
        movingFluidOf(basis, shape, wetted, density, radiation.addedMassScale, wet.submerged);
    wet.lowSpeedDrag =
        lowSpeedDragOf(conditions, wet.speed, wet.gravity, lowSpeedShareOf(conditions, shape, wet));

    readOut.volume = wetted.volume;
    readOut.volumeMoment = basis * wetted.volumeMoment;
    readOut.area = wetted.area;
    readOut.deepest = conditions.deepest;
    const Vec3 lift = conditions.gravity * -density;
    readOut.buoyancy = {lift * wetted.volume, cross(readOut.volumeMoment, lift)};
    if (flow != nullptr) readOut.buoyancy += turned(basis, flow->pressure) * density;

    const Drag drag = dragOf<Basis>(conditions, shape, sums, wet);
    readOut.pressureDrag = turned(basis, drag.pressure);
    readOut.friction = turned(basis, drag.friction);

    // Drag is written as a matrix that gives exactly the present load at the present velocity, and
    // is proportional to the added mass in the other directions (a BFGS update). It can then stop a
    // motion within a step but never reverse it.
    const Vec6 momentum = wet.moving * wet.velocity;
    const auto twiceEnergyOf = [&](const Sym6& mass, const Vec6& itsMomentum) HWY_ATTR {
        // The Cauchy–Schwarz bound holds the energy up where rounding has left too little.
        const Real whole = abs(trace(mass.linear));
        const Real least = dot(itsMomentum.linear, itsMomentum.linear * (1.0F / (whole + 1e-18F)));
        return max(max(dot(wet.velocity, itsMomentum), least),
                   1e-5F * (whole * wet.speed * wet.speed) + 1e-18F);
    };
    const Real perEnergy = 1.0F / twiceEnergyOf(wet.moving, momentum);
    Real pressurePower = dissipation(readOut.pressureDrag, wet.velocity);
    Real frictionPower = dissipation(readOut.friction, wet.velocity);
    if (flow != nullptr) {
        pressurePower =
            max(pressurePower, flow->pressurePower * drag.pressureFactor + drag.axialPower);
        frictionPower = max(frictionPower, flow->frictionPower * drag.frictionFactor);
    }
    const Real perPressurePower = 1.0F / pressurePower;
    const Real resistance = dot(readOut.pressureDrag, wet.velocity);
    // A face that slides along itself has drag but almost no energy. The limit, which is several
    // times the rate of a face that moves along its normal, keeps rounding errors from growing.
    const Real perMass = 1.0F / max(trace(wet.moving.linear), 1e-18F);
    const Real normalSpeed = min(sqrt(perMass / perEnergy), wet.speed);
    const Real fastest =
        8.0F * density * scales.pressureDrag * max(wetted.area, 0.0F) * normalSpeed * perMass;
    const Real rate = min((resistance * perPressurePower) * (resistance * perEnergy), fastest);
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
    addLinearResistance(conditions, shape, basis, wetted.area, wet, readOut, linearized);
    // A centre of buoyancy above the centre of mass adds the stiffness of a pendulum.
    const Real pendulum = density * wet.gravity * max(dot(readOut.volumeMoment, wet.up), 0.0F);
    linearized.stiffness.angular += plusDiagonal(square(wet.up, -pendulum), pendulum);

    linearized.addedMass = addedMassOf(conditions, shape, basis, wetted.volume, wet);
    const Vec6 addedMomentum = linearized.addedMass * wet.velocity;
    const Real turningShare = isAnyShape<Basis> ? turningShareOf(conditions, wet) : Real(0.0F);
    if constexpr (isAnyShape<Basis>) {
        addTurningMass(turningShare, addedMomentum, wet,
                       shape.greatestLiftingMass * density * scales.addedMass, readOut, linearized);
    }
    linearized.load = (readOut.buoyancy + readOut.pressureDrag + readOut.friction +
                       readOut.waveDamping + readOut.underWay) *
                      conditions.sign;
    linearized.limits = limitsOf(conditions);
    if (flow != nullptr) {
        linearized.load += linearized.addedMass * turned(basis, flow->acceleration);
        linearized.limits.surfaceRise = flow->meanRise + dot(flow->velocity.linear, conditions.up);
    }

    // Added mass gained since the last evaluation starts at rest, which causes slamming. Added mass
    // that was lost takes its momentum with it.
    const Real twiceEnergy = twiceEnergyOf(linearized.addedMass, addedMomentum);
    const Real gain =
        gainOf(linearized.addedMass, entrained.addedMass, twiceEnergy, turningShare, wet);
    Real joining = min(scales.slamming * max(gain, 0.0F) / twiceEnergy, 1.0F);
    if (atSurface) {
        const Real scaledDensity = density * scales.addedMass;
        const Entry entry{
            -dot(wet.velocity.linear, wet.up),
            conditions.deepest,
            wet.gravity,
            scaledDensity,
            dot(wet.up, linearized.addedMass.linear * wet.up),
            dot(wet.up, entrained.addedMass.linear * wet.up),
            0.5F * scaledDensity * dot(conditions.up, shape.addedMass.linear * conditions.up)};
        // The lower limit is what pays for the energy of the new added mass.
        joining = max(joining * pileUpFactor(entry, wetted, flotation),
                      joining / (1.0F + sqrt(1.0F - joining)));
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
