// Turns the sums of drag over a hull's faces into the drag of the whole shape.

#if defined(BT_FLUID_HYDRO_HULL_DRAG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_DRAG_INL_H
#undef BT_FLUID_HYDRO_HULL_DRAG_INL_H
#else
#define BT_FLUID_HYDRO_HULL_DRAG_INL_H
#endif

#include "bt_fluid/hydro/kirchhoff-inl.h"
#include "bt_fluid/hydro/resistance-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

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

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
