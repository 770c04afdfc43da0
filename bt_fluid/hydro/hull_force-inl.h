// Converts the sums over a hull into the fluid's linearized force, with a body in each lane.

#if defined(BT_FLUID_HYDRO_HULL_FORCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_FORCE_INL_H
#undef BT_FLUID_HYDRO_HULL_FORCE_INL_H
#else
#define BT_FLUID_HYDRO_HULL_FORCE_INL_H
#endif

#include "bt_fluid/hydro/added_mass-inl.h"
#include "bt_fluid/hydro/hull_drag-inl.h"
#include "bt_fluid/hydro/low_speed_drag-inl.h"
#include "bt_fluid/hydro/mean_drift-inl.h"
#include "bt_fluid/hydro/slamming-inl.h"
#include "bt_fluid/hydro/under_way-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns one over the waterplane's area, with a limit where that is mostly rounding error.
BT_FLUID_INLINE Real perWaterplaneOf(const Conditions& conditions, const Flotation& flotation) {
    return 1.0F / max(flotation.area, 1e-5F * conditions.hullArea);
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

/// Adds the waterplane's hydrostatic stiffness and the forces under way.
template <class Basis>
BT_FLUID_INLINE void addSurface(const Conditions& conditions, const Basis& basis,
                                const WettedOf<Real>& wetted, const Flotation& flotation,
                                const Sym3& tilting, const WetState& wet, ReadOutOf<Real>& readOut,
                                LinearizedForceOf<Real>& linearized) {
    const Real weight = conditions.density * wet.gravity;
    linearized.stiffness =
        square(actingAt(basis * flotation.center, wet.up), flotation.area * weight);
    linearized.stiffness.angular += tilting * weight;

    // The length of a tiny waterplane is mostly rounding error, so its forces are faded out.
    const Real open = wet.open;
    // In another lane may be a body in the air, whose depth is too great to square.
    const Real draft = min(conditions.deepest, conditions.hullDiameter);
    const UnderWayLoads underWay =
        underWayLoadsOf({wet.normal, wet.velocity, wet.moving, tilting, flotation.area,
                         open * min(1e3F * open, 1.0F) * conditions.scales.underWay, wetted.volume,
                         basis * wet.ownCenter, conditions.density, wet.gravity, draft,
                         basis * wet.ownAxis, wet.planing, min(wet.liftScale, 1.0F)});
    readOut.underWay = underWay.lift + underWay.waveResistance;
    linearized.damping += underWay.damping;
}

/// Adds the force of the hull's own waves, and sets the added mass that goes with it. Returns false
/// if no lane makes waves.
template <class Basis>
BT_FLUID_INLINE bool addRadiation(const Conditions& conditions, const FlowShape& shape,
                                  const Basis& basis, const WettedOf<Real>& wetted,
                                  const Flotation& flotation, const Sym3& tilting,
                                  const WaterMotion* flow, const WetState& wet, Real turningShare,
                                  HydroStateOf<Real>& state, Radiation& radiation,
                                  LinearizedForceOf<Real>& linearized) {
    const Real perArea = perWaterplaneOf(conditions, flotation);
    Real height = conditions.depth;
    if (flow != nullptr) height += flow->sums->surface.height * perArea;
    height = clamped(height, -conditions.hullTurnRadius - conditions.hullDiameter,
                     conditions.hullTurnRadius + conditions.hullDiameter);
    const WaterplaneFrame frame =
        waterplaneFrameOf(basis * flotation.center + wet.up * height, tilting, flotation.area, wet);
    const Real share = radiatingShareOf(conditions, frame, wet);
    if (any(share < 1.0F)) {
        const Sym6 damping = waveDampingAtSpeed(conditions, wetted.volume, flotation, frame.center,
                                                tilting, wet, 1.0F - share);
        state.readOut.waveDamping -= damping * wet.velocity;
        linearized.damping += damping * 0.5F;
    }
    if (!any(share > 0.0F)) return false;

    const SurfaceExcess excess =
        flow != nullptr ? surfaceExcessOf(basis, conditions.up, flotation, *flow, perArea)
                        : SurfaceExcess{};
    radiate<isAnyShape<Basis>>(conditions, wetted, flotation, frame, basis * wet.ownCenter, excess,
                               wet, share, state.memory, radiation);
    const Real scale = conditions.scales.waveDamping;
    radiation.load = radiation.load * scale;
    radiation.momentum = radiation.momentum * scale;
    state.readOut.waveDamping += radiation.load;
    if constexpr (isAnyShape<Basis>)
        state.readOut.underWay += radiation.munkLoad * (scale * turningShare);
    // The hull's own added mass keeps the explicit memory stable. What the game's settings add to
    // the memory or take from that mass is made up for.
    const Real unmatched =
        scale - select(shape.givenVolume > 0.0F, Real(0.0F), conditions.scales.addedMass);
    if (any(unmatched > 0.0F))
        linearized.stiffness +=
            radiation.addedMass * (max(unmatched, 0.0F) * share * radiation.stiffnessOverMass);
    return true;
}

/// `basis` rotates from the hull's frame to world space. `flow` is null in a level, uniform fluid,
/// and `linearized.flow` is then not set.
template <class Basis>
BT_FLUID_INLINE void evaluate(const Conditions& HWY_RESTRICT conditions,
                              const FlowShape& HWY_RESTRICT shape, const Basis& basis,
                              HullSumsOf<Real>& HWY_RESTRICT sums,
                              const WaterMotion* HWY_RESTRICT flow,
                              HydroStateOf<Real>& HWY_RESTRICT state,
                              LinearizedForceOf<Real>& HWY_RESTRICT linearized) {
    ReadOutOf<Real>& readOut = state.readOut;
    const ScalesOf<Real>& scales = conditions.scales;
    const Real density = conditions.density;
    WettedOf<Real>& wetted = sums.wetted;
    wetted.volume = max(wetted.volume, 0.0F);

    WetState wet;
    wet.up = wet.normal = basis * conditions.up;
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
    Real surfaceScale = 1.0F;
    wet.open = wet.dry = 0.0F;
    if (atSurface) {
        flotation = flotationOf(wetted.waterplane, frameAround(conditions.up),
                                conditions.hullTurnRadius, conditions.hullDiameter);
        surfaceScale = surfaceScaleOf(wetted, flotation, conditions.up);
        if (flow != nullptr) {
            const Vec3 leaning = wet.up - basis * flow->sums->surface.slope *
                                              select(flotation.area > 0.0F,
                                                     perWaterplaneOf(conditions, flotation), 0.0F);
            wet.normal = leaning * (1.0F / length(leaning));
        }
        wet.open = openShare(wetted, flotation);
        wet.dry = wet.open * min(scales.underWay, 1.0F) *
                  ventilatedShare(wet.velocity.linear, wet.normal, conditions.deepest, wet.gravity);
    }
    wet.submerged = smoothStep(wetted.area / conditions.hullArea, 0.9F, 0.999F) * (1.0F - wet.open);
    wet.moving = movingFluidOf(basis, shape, wetted, density, surfaceScale, wet.submerged);
    wet.calm = wet.drifting = 1.0F;
    if (flow != nullptr) {
        const Real unrest =
            min(ratio(length(flow->acceleration.linear), 3e-4F * wet.gravity), 1e6F);
        wet.calm = 1.0F / (1.0F + unrest * unrest);
        const Vec3& slowness = flow->sums->slowness;
        const Real phase =
            min(dot(slowness, slowness) * wet.gravity * conditions.hullDiameter, 1e3F);
        wet.drifting = max(wet.calm, 1.0F - smoothStep(phase, 0.3F, 1.0F));
    }
    const Real closing = dot(wet.velocity.linear, wet.normal);
    const Real slowest = min(ratio(wet.speed * wet.speed,
                                   wet.gravity * min(conditions.deepest, conditions.hullDiameter)),
                             1.0F);
    wet.gentle = wet.open * (1.0F - smoothStep(slowest, 0.05F, 0.25F));
    wet.lowSpeedDrag = lowSpeedDragOf(conditions, shape, wet);

    readOut.volume = wetted.volume;
    readOut.volumeMoment = basis * wetted.volumeMoment;
    readOut.area = wetted.area;
    readOut.deepest = conditions.deepest;
    readOut.waterplane = wetted.waterplane.area;
    const Vec3 lift = conditions.gravity * -density;
    readOut.buoyancy = {lift * wetted.volume, cross(readOut.volumeMoment, lift)};
    if (flow != nullptr) readOut.buoyancy += turned(basis, flow->sums->pressure) * density;

    Drag drag = dragOf<Basis>(conditions, shape, sums, wet);
    // A round hull that bobs moves too short a way for the flow to separate from it.
    const Real attached = wet.gentle * dot(conditions.up, shape.roundness * conditions.up) *
                          ratio(closing * closing, wet.speed * wet.speed);
    drag.pressure = drag.pressure * (1.0F - min(attached, 1.0F));
    readOut.pressureDrag = turned(basis, drag.pressure);
    readOut.friction = turned(basis, drag.friction);

    // Drag is written as a matrix that gives exactly the present load at the present velocity, and
    // is proportional to the added mass in the other directions (a BFGS update). It can then stop a
    // motion within a step but never reverse it.
    const Vec6 momentum = wet.moving * wet.velocity;
    const Real perEnergy = 1.0F / twiceEnergyOf(wet.moving, momentum, wet);
    Real pressurePower = dissipation(readOut.pressureDrag, wet.velocity);
    Real frictionPower = dissipation(readOut.friction, wet.velocity);
    if (flow != nullptr) {
        pressurePower =
            max(pressurePower, flow->sums->pressurePower * drag.pressureFactor + drag.axialPower);
        frictionPower = max(frictionPower, flow->sums->frictionPower * drag.frictionFactor);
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
    const Real turningShare = isAnyShape<Basis> ? turningShareOf(conditions, wet) : Real(0.0F);
    bool radiates = false;
    Radiation radiation;
    if (atSurface) {
        const Sym3 tilting = turned(basis, flotation.tilting);
        addSurface(conditions, basis, wetted, flotation, tilting, wet, readOut, linearized);
        radiates = addRadiation(conditions, shape, basis, wetted, flotation, tilting, flow, wet,
                                turningShare, state, radiation, linearized);
    } else {
        clear(readOut.underWay);
        clear(linearized.stiffness);
    }
    if (!radiates) {
        keepWaves(0.0F, state.memory);
        radiation.addedMass = wet.moving;
        radiation.load = radiation.momentum = {};
        radiation.excessPower = 0.0F;
    }
    clear(state.unused);
    state.memory.timeLeft = conditions.timeLeft;
    addLinearResistance(conditions, shape, basis, wetted.area, wet, readOut, linearized);
    // A centre of buoyancy above the centre of mass adds the stiffness of a pendulum.
    const Real pendulum = density * wet.gravity * max(dot(readOut.volumeMoment, wet.up), 0.0F);
    linearized.stiffness.angular += plusDiagonal(square(wet.up, -pendulum), pendulum);

    linearized.addedMass =
        addedMassOf(conditions, shape, basis, wetted.volume, radiation.addedMass);
    const Vec6 addedMomentum = linearized.addedMass * wet.velocity;
    if constexpr (isAnyShape<Basis>) {
        addTurningMass(conditions, shape, turningShare, addedMomentum, wet, readOut, linearized);
    }
    linearized.load = (readOut.buoyancy + readOut.pressureDrag + readOut.friction +
                       readOut.waveDamping + readOut.underWay) *
                      conditions.sign;
    linearized.limits = limitsOf(conditions);
    FluidMomentum fluid;
    if (flow != nullptr) {
        fluid.water = turned(basis, flow->velocity + Vec6{flow->sums->meanVelocity, {}});
        fluid.acceleration = turned(basis, flow->acceleration);
        fluid.ofLastMass = linearMomentumOf(state.entrained.addedMass, fluid.water + wet.velocity);
        fluid.whole = addedMomentum + radiation.momentum;
        fluid.excessPower = radiation.excessPower * scales.waveDamping;
        fluid.force = radiation.load.linear;
        if constexpr (isAnyShape<Basis>) fluid.force += linearized.turning.load.linear;
    }
    addSlamming(conditions, shape, wetted, atSurface ? &flotation : nullptr, wet, addedMomentum,
                turningShare, state.entrained, linearized);
    if (flow == nullptr) {
        state.memory.lostMomentum = state.memory.momentumBalance = state.memory.momentumRate = {};
        return;
    }
    const Vec3 mean = returnLostMomentum(conditions, fluid, state.entrained,
                                         linearized.impulse.linear, wet, state.memory) +
                      driftForceOf(fluid, flow->sums->slowness, wet);
    const Vec6 returned = actingAt(basis * wet.ownCenter, mean * driftingShareOf(conditions, wet));
    readOut.waveDamping += returned;
    linearized.load += returned;

    setFlowImpulse(conditions, basis, *flow, wetted.volume, wet, linearized);
    // A hull that runs along a sloping surface does not close with it.
    linearized.limits.surfaceRise =
        dot(flow->sums->meanVelocity + conditions.velocity.linear, conditions.up) -
        closing / dot(wet.normal, wet.up);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
