// Pressure drag and skin friction on the wet pieces of a hull.

#if defined(BT_FLUID_HYDRO_DRAG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_DRAG_INL_H
#undef BT_FLUID_HYDRO_DRAG_INL_H
#else
#define BT_FLUID_HYDRO_DRAG_INL_H
#endif

#include "bt_fluid/geometry/flow_shape.h"
#include "bt_fluid/hydro/wetted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

using Face = FaceOf<Real>;

template <class Field, class Layout>
BT_FLUID_INLINE Face faceOf(const FaceOf<Field>& face, Reader<Layout> read) {
    return {read(face.area), read(face.s),  read(face.t),       read(face.ss),
            read(face.st),   read(face.tt), read(face.gyration)};
}

/// `least` is the area below which the moments are mostly rounding error.
BT_FLUID_INLINE Face faceOf(const PlaneMoments& wet, Real least) {
    const Real perArea = ratio(1.0F, max(wet.area, least));
    const Real s = wet.s * perArea;
    const Real t = wet.t * perArea;
    return {max(wet.area, 0.0F),
            wet.s * perArea,
            wet.t * perArea,
            wet.ss * perArea,
            wet.st * perArea,
            wet.tt * perArea,
            max(wet.ss * perArea + wet.tt * perArea - s * s - t * t, 0.0F)};
}

/// Returns a hull's velocity on the axes of a plane: s, t and the normal. Only the cross flow
/// presses on a face, so it takes the place of the linear velocity along the normal.
BT_FLUID_INLINE Vec6 onAxesOf(const Plane& plane, const Vec6& velocity, const Vec3& crossFlow) {
    const Mat3 axes{plane.alongS, plane.alongT, plane.normal};
    return {{dot(plane.alongS, velocity.linear), dot(plane.alongT, velocity.linear),
             dot(plane.normal, crossFlow)},
            axes * velocity.angular};
}

/// How a face moves through the fluid, on the axes of its plane.
struct FaceMotion {
    Linear outward;
    PlanePoint slide;  ///< The tangential velocity of its centre.
    Real twist;        ///< The angular velocity about its normal.
};

BT_FLUID_INLINE FaceMotion motionOf(const Face& face, Real offset, const Vec3& velocity,
                                    const Vec3& spin) {
    return {{velocity.z, -spin.y, spin.x},
            {velocity.x + spin.y * offset - spin.z * face.t,
             velocity.y - spin.x * offset + spin.z * face.s},
            spin.z};
}

/// The drag on a face, on the axes of its plane. Pressure is divided by ½ρ, and friction by ½ρ and
/// the friction coefficient.
struct FaceDrag {
    PressureMoments pressure;
    PressureMoments suction;  ///< Equals `pressure` on a leeward face, and is zero otherwise.
    PlanePoint friction;
    Vec3 frictionTorque;
    Real pressurePower, frictionPower;  ///< The power that each dissipates.
};

/// The normal flow u is linear over a face, and its moments are exact. In the pressure u·|u|, |u|
/// is replaced by its root mean square over the face. Friction opposes sliding and twisting.
BT_FLUID_INLINE FaceDrag dragOn(const Face& face, Real offset, const FaceMotion& motion) {
    const auto& [outward, slide, twist] = motion;
    const PressureMoments mean =
        PlaneMoments{1.0F, face.s, face.t, face.ss, face.st, face.tt} * outward;
    const Real flowSquare =
        max(mean.total * outward.atOrigin + mean.s * outward.perS + mean.t * outward.perT,
            mean.total * mean.total);
    const Real push = face.area * (-meanPressure * sqrt(flowSquare) - pressureBias * mean.total);
    const Mask inLee = mean.total < 0.0F;

    const Real turning = face.gyration * twist;
    const Real slideSquare = slide.s * slide.s + slide.t * slide.t + turning * twist;
    const Real grip = -face.area * sqrt(slideSquare);
    const Real s = slide.s * grip;
    const Real t = slide.t * grip;
    return {{mean.total * push, mean.s * push, mean.t * push},
            {select(inLee, mean.total * push, 0.0F), select(inLee, mean.s * push, 0.0F),
             select(inLee, mean.t * push, 0.0F)},
            {slide.s * grip, slide.t * grip},
            {-offset * t, offset * s, grip * turning + face.s * t - face.t * s},
            -push * flowSquare,
            -grip * slideSquare};
}

BT_FLUID_INLINE void addFriction(const Plane& plane, const FaceDrag& drag, Vec6& sum) {
    const Vec3& torque = drag.frictionTorque;
    sum.linear = sum.linear + plane.alongS * drag.friction.s + plane.alongT * drag.friction.t;
    sum.angular =
        sum.angular + plane.alongS * torque.x + plane.alongT * torque.y + plane.normal * torque.z;
}

/// Returns the drag on a facet and on its twin, which is its reflection through the origin. The
/// twin meets the flow as the facet would with the velocity reversed, and gets the reverse force.
BT_FLUID_INLINE FaceDrag dragOnTwins(const Face& face, const Face& twin, Real offset,
                                     const Vec6& velocity) {
    const Vec3& spin = velocity.angular;
    const FaceDrag a = dragOn(face, offset, motionOf(face, offset, velocity.linear, spin));
    const FaceDrag b = dragOn(twin, offset, motionOf(twin, offset, -velocity.linear, spin));
    const auto both = [](const PressureMoments& p, const PressureMoments& q) HWY_ATTR {
        return PressureMoments{p.total - q.total, p.s + q.s, p.t + q.t};
    };
    return {both(a.pressure, b.pressure),
            both(a.suction, b.suction),
            {a.friction.s - b.friction.s, a.friction.t - b.friction.t},
            a.frictionTorque + b.frictionTorque,
            a.pressurePower + b.pressurePower,
            a.frictionPower + b.frictionPower};
}

/// Returns the pressure drag on a ball's cap, divided by ½ρ. The part that is even in the flow has
/// a closed form. The odd part is treated as on a face, and scaled to be exact for a half and a
/// whole ball.
BT_FLUID_INLINE Vec3 pressureDrag(const Cap& cap, const Vec3& up, const Vec3& flow) {
    const Vec3 facingFlow = cap.facing * flow;
    const Real speed = sqrt(max(ratio(dot(flow, facingFlow), cap.area), 0.0F));
    const Real roundness = 1.299F - 0.299F * max(cap.cosine, 0.0F);

    const Real rise = dot(flow, up);
    const Vec3 level = flow - up * rise;
    const Real cosineSquare = cap.cosine * cap.cosine;
    const Real straight = 0.5F * cap.section * (1.0F + cosineSquare);
    const Real mixed = 0.25F * cap.section * (1.0F - cosineSquare);
    const Vec3 even =
        up * (rise * rise * straight + dot(level, level) * mixed) + level * (2.0F * rise * mixed);
    return even * pressureBias - facingFlow * (meanPressure * roundness * speed);
}

/// Returns the friction about the ball's centre, whose velocity is `flow`.
BT_FLUID_INLINE Vec6 skinFriction(Real radius, const Cap& cap, const Vec3& up, const Vec3& flow,
                                  const Vec3& spin) {
    const Sym3 tangential = plusDiagonal(cap.facing * -1.0F, cap.area);
    const Vec3 keel = up * -(cap.section * radius);
    const Vec3 slide = tangential * flow + cross(spin, keel);
    const Vec3 twist = cross(keel, flow) + tangential * spin * (radius * radius);
    const Real grip = -sqrt(max(ratio(dot(flow, slide) + dot(spin, twist), cap.area), 0.0F));
    return {slide * grip, twist * grip};
}

/// Returns the power that a load dissipates, with a lower limit above the rounding error of its
/// terms.
BT_FLUID_INLINE Real dissipation(const Vec6& load, const Vec6& velocity) {
    const Vec6 terms = times(load, velocity);
    const Real size = abs(terms.linear.x) + abs(terms.linear.y) + abs(terms.linear.z) +
                      abs(terms.angular.x) + abs(terms.angular.y) + abs(terms.angular.z);
    return max(-dot(load, velocity), 1e-3F * size + 1e-18F);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
