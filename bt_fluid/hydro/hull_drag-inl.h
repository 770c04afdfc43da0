// Turns the sums of drag over a hull's faces into the drag of the whole shape.

#if defined(BT_FLUID_HYDRO_HULL_DRAG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_DRAG_INL_H
#undef BT_FLUID_HYDRO_HULL_DRAG_INL_H
#else
#define BT_FLUID_HYDRO_HULL_DRAG_INL_H
#endif

#include "bt_fluid/hydro/kirchhoff-inl.h"
#include "bt_fluid/hydro/oblique_drag-inl.h"
#include "bt_fluid/hydro/resistance-inl.h"
#include "bt_fluid/hydro/shedding_lift-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Pressure drag and friction in the hull's frame, with the factors that were applied to the sums.
struct Drag {
    Vec6 pressure, friction;
    Real pressureFactor, frictionFactor;
    Real axialPower;  ///< What the pressure that is not in the sums dissipates.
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
    const Ends ends = endsOf(shape, sums.axial, way, -wetted.waterplane.area * upright);
    // The proportions are those of a spheroid with the same section and volume. At the surface the
    // hull is taken together with its mirror image.
    const Real section = max(ends.frontArea, ends.rearArea) + 1e-9F * conditions.hullArea;
    const Real spheroidLength = 1.5F * wetted.volume / section;
    const Real thicknessRatio =
        min(ratio(sqrt(section * (1.0F + wet.open) * (4 / piF)), spheroidLength), 1.0F) *
        mix(shape.sectionFactor, 1.0F, wet.open);

    AxialDrag drag;
    drag.spraying = shape.axialShare * (1.0F - upright * upright) * smoothStep(wet.dry, 0.0F, 0.6F);
    drag.planing = drag.spraying * smoothStep(ends.base / section, 0.15F, 0.5F);
    drag.rate = shape.axialShare * abs(way) *
                axialDragArea(ends, thicknessRatio, reynolds, 1.0F - drag.spraying, 1.0F - wet.dry);
    Real formFactor = bodyFormFactor(thicknessRatio);
    if (any(wet.open > 0.0F)) {
        const Real draft = max(conditions.deepest, 1e-6F * conditions.hullDiameter);
        const Real ofShip = shipFormFactor(wetted.volume, conditions.hullDiameter,
                                           min(section / (draft * draft), 6.0F));
        formFactor = max(formFactor, ofShip * wet.open);
    }
    drag.formFactor = formFactor * shape.axialShare * ratio(way * way, wet.speed * wet.speed) *
                      (1.0F - drag.spraying);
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

/// The pressures on its faces would damp the rocking of a plate that moves broadside, but its wake
/// drives that rocking instead, which makes a falling plate flutter. This reverses the faces'
/// torque for as long as the plate slips, and its edges move, at less than about half its speed
/// broadside.
BT_FLUID_INLINE void relieveSpinDamping(const FlowShape& shape, Real share, const WetState& wet,
                                        Vec6& pressure) {
    const Vec3& normal = shape.plate.normal;
    const Vec3& spin = wet.ownVelocity.angular;
    const Vec3 whole = pressure.angular - cross(wet.ownCenter, pressure.linear);
    const Vec3 torque = whole - normal * dot(whole, normal);
    const Vec3 motion = wet.ownVelocity.linear + cross(spin, wet.ownCenter);
    const Real across = dot(motion, normal);
    const Vec3 slip = motion - normal * across;
    const Vec3 rocking = cross(spin, normal);
    const Real edgeSquare = max(0.15F * dot(rocking, shape.lengthSquares * rocking), 0.0F);
    const Real relief =
        4.0F * share *
        ratio(across * across, across * across + 10.0F * (dot(slip, slip) + edgeSquare));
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
    Real obliquePower = 0.0F;
    if constexpr (isAnyShape<Basis>) {
        const Vec3 across = shape.crossFlow * velocity;
        Real ofRoundness = 1.0F;
        if (any(trace(shape.roundness) > 0.0F)) {
            const Real roundness = ratio(dot(across, shape.roundness * across) +
                                             spinSquare * trace(shape.roundness) * (1.0F / 3),
                                         dot(across, across) + spinSquare);
            ofRoundness = mix(1.0F, roundBodyFactor(reynoldsOf(across)), roundness);
        }
        crossFactor = shape.spanFactor * ofRoundness;
        if (any(trace(shape.oblique.stretch) > 0.0F))
            obliquePower = addObliqueDrag(shape, sums, wet, conditions.up, across, drag.pressure);
        drag.pressure.linear = shape.crossFlow * drag.pressure.linear;
        const Real plate = plateShareOf(shape, wet) * min(wet.liftScale, 1.0F);
        if (HWY_UNLIKELY(any(plate > 0.0F))) relieveSpinDamping(shape, plate, wet, drag.pressure);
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
        drag.axialPower = dynamic * axial.rate * way * way + drag.pressureFactor * obliquePower;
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
            friction += painted *
                        roughnessAllowance(reynolds, conditions.hullDiameter * shape.metersPerUnit);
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

/// Adds Stokes's drag. Its whole matrix goes into the damping, so it is stable in any fluid.
template <class Basis>
BT_FLUID_INLINE void addStokesDrag(const Conditions& conditions, const FlowShape& shape,
                                   const Basis& basis, Real wetArea, const WetState& wet,
                                   ReadOutOf<Real>& readOut, LinearizedForceOf<Real>& linearized) {
    const Real viscosity = conditions.density * conditions.viscosity * conditions.scales.friction *
                           clamped(wetArea / conditions.hullArea, 0.0F, 1.0F);
    Sym3 resistance = shape.resistance;
    if (hasDragScales(conditions.scales)) {
        const Vec3& scales = conditions.scales.drag;
        const Mat3 roots{{sqrt(scales.x), 0.0F, 0.0F},
                         {0.0F, sqrt(scales.y), 0.0F},
                         {0.0F, 0.0F, sqrt(scales.z)}};
        resistance = turned(roots, resistance);
    }
    const Vec6& velocity = wet.ownVelocity;
    Vec6 load = actingAt(wet.ownCenter,
                         resistance * (velocity.linear + cross(velocity.angular, wet.ownCenter)));
    load.angular += shape.spinResistance * velocity.angular;
    readOut.friction -= turned(basis, load) * viscosity;

    // A drag that takes a quarter of an hour to stop the body needs no matrix, which saves time in
    // water and air.
    const Mask matters = viscosity * trace(resistance) > 1e-3F * conditions.bodyMass;
    if (!any(matters)) return;
    Sym6 damping = actingAt(wet.ownCenter, resistance);
    damping.angular += shape.spinResistance;
    linearized.damping += turned(basis, damping) * select(matters, viscosity, Real(0.0F));
}

/// Adds the forces that are linear in the velocity across the hull.
template <class Basis>
BT_FLUID_INLINE void addLinearResistance(const Conditions& conditions, const FlowShape& shape,
                                         const Basis& basis, Real wetArea, const WetState& wet,
                                         ReadOutOf<Real>& readOut,
                                         LinearizedForceOf<Real>& linearized) {
    addStokesDrag(conditions, shape, basis, wetArea, wet, readOut, linearized);
    if constexpr (isAnyShape<Basis>)
        addSheddingLift(conditions, shape, basis, wet, readOut, linearized);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
