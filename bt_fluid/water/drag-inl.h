// Pressure drag and skin friction on the wet pieces of a hull.

#if defined(BT_FLUID_WATER_DRAG_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_WATER_DRAG_INL_H
#undef BT_FLUID_WATER_DRAG_INL_H
#else
#define BT_FLUID_WATER_DRAG_INL_H
#endif

#include "bt_fluid/geometry/wetted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

// Pressure over ½ρu² of the flow along a face's normal. Together they make a cube's 1.05.
inline constexpr float windwardPressure = 0.9F;
inline constexpr float leewardSuction = 0.15F;
inline constexpr float meanPressure = (windwardPressure + leewardSuction) / 2;
inline constexpr float pressureBias = (windwardPressure - leewardSuction) / 2;

using Face = FaceOf<Real>;

template <class Way>
BT_FLUID_INLINE Face faceOf(const FaceOf<Column>& face, Reader<Way> read) {
    return {read(face.area), read(face.s),  read(face.t),       read(face.ss),
            read(face.st),   read(face.tt), read(face.gyration)};
}

/// `least` is an area below which the moments are mostly rounding.
BT_FLUID_INLINE Face faceOf(const PlaneMoments& wet, Real least) {
    const PlaneMoments mean = wet * ratio(1.0F, greater(wet.area, least));
    return {greater(wet.area, 0.0F),
            mean.s,
            mean.t,
            mean.ss,
            mean.st,
            mean.tt,
            greater(mean.ss + mean.tt - mean.s * mean.s - mean.t * mean.t, 0.0F)};
}

/// How a face moves through the fluid, on the axes of its plane.
struct FaceMotion {
    Linear outward;
    Spot slide;  ///< Of its centre.
    Real twist;  ///< About its normal.
};

BT_FLUID_INLINE FaceMotion motionOf(const Plane& plane, const Face& face, const Vec6& velocity) {
    const Real aboutS = dot(plane.alongS, velocity.angular);
    const Real aboutT = dot(plane.alongT, velocity.angular);
    const Real twist = dot(plane.normal, velocity.angular);
    return {{dot(plane.normal, velocity.linear), -aboutT, aboutS},
            {dot(plane.alongS, velocity.linear) + aboutT * plane.offset - twist * face.t,
             dot(plane.alongT, velocity.linear) - aboutS * plane.offset + twist * face.s},
            twist};
}

struct FacePressure {
    Thrust thrust;
    Real power;  ///< What it dissipates.
};

/// Over ½ρ. The normal flow u is linear over a face, and its moments are taken exactly; of the
/// pressure's u·|u|, the second factor is the face's root mean square.
BT_FLUID_INLINE FacePressure pressureDrag(const Face& face, const Linear& outward) {
    const Thrust mean = PlaneMoments{1.0F, face.s, face.t, face.ss, face.st, face.tt} * outward;
    const Real meanSquare =
        greater(mean.total * outward.atOrigin + mean.s * outward.perS + mean.t * outward.perT,
                mean.total * mean.total);
    const Real push =
        face.area * (-meanPressure * squareRoot(meanSquare) - pressureBias * mean.total);
    return {{mean.total * push, mean.s * push, mean.t * push}, -push * meanSquare};
}

/// Over ½ρ and the friction coefficient: adds the load of a face's sliding, and of its twisting.
/// Gives the power that it dissipates.
BT_FLUID_INLINE Real addSkinFriction(const Plane& plane, const Face& face, const FaceMotion& motion,
                                     Vec6& sum) {
    const Spot& slide = motion.slide;
    const Real turning = face.gyration * motion.twist;
    const Real meanSquare = slide.s * slide.s + slide.t * slide.t + turning * motion.twist;
    const Real grip = face.area * squareRoot(meanSquare);
    const Spot hold{slide.s * grip, slide.t * grip};
    sum.linear = sum.linear - plane.alongS * hold.s - plane.alongT * hold.t;
    sum.angular = sum.angular + plane.alongS * (hold.t * plane.offset) -
                  plane.alongT * (hold.s * plane.offset) -
                  plane.normal * (grip * turning + face.s * hold.t - face.t * hold.s);
    return grip * meanSquare;
}

/// Over ½ρ. The pressure's even part has a closed form; the odd part is taken like a patch's,
/// times the factor that makes it exact for a half and a whole ball.
BT_FLUID_INLINE Vec6 pressureDrag(const BallOf<Real>& ball, const Cap& cap, const Vec3& up,
                                  const Vec6& velocity) {
    const Vec3 flow = velocity.linear + cross(velocity.angular, ball.center);
    const Vec3 facingFlow = cap.facing * flow;
    const Real speed = squareRoot(greater(ratio(dot(flow, facingFlow), cap.area), 0.0F));
    const Real roundness = 1.299F - 0.299F * greater(cap.cosine, 0.0F);

    const Real rise = dot(flow, up);
    const Vec3 level = flow - up * rise;
    const Real cosineSquare = cap.cosine * cap.cosine;
    const Real straight = 0.5F * cap.section * (1.0F + cosineSquare);
    const Real mixed = 0.25F * cap.section * (1.0F - cosineSquare);
    const Vec3 even =
        up * (rise * rise * straight + dot(level, level) * mixed) + level * (2.0F * rise * mixed);
    return actingAt(ball.center,
                    even * pressureBias - facingFlow * (meanPressure * roundness * speed));
}

BT_FLUID_INLINE Vec6 skinFriction(const BallOf<Real>& ball, const Cap& cap, const Vec3& up,
                                  const Vec6& velocity) {
    const Vec3 flow = velocity.linear + cross(velocity.angular, ball.center);
    const Vec3& spin = velocity.angular;
    const Sym3 tangential = plusDiagonal(cap.facing * -1.0F, cap.area);
    const Vec3 keel = up * -(cap.section * ball.radius);
    const Vec3 slide = tangential * flow + cross(spin, keel);
    const Vec3 twist = cross(keel, flow) + tangential * spin * (ball.radius * ball.radius);
    const Real grip =
        -squareRoot(greater(ratio(dot(flow, slide) + dot(spin, twist), cap.area), 0.0F));
    return {slide * grip, (cross(ball.center, slide) + twist) * grip};
}

/// The ITTC 1957 line, held at its value for a Reynolds number of 1,000 below that.
BT_FLUID_INLINE Real frictionCoefficient(Real reynolds) {
    const Real decades = 0.30103F * roughLog2(clamped(reynolds, 1e3F, 1e12F)) - 2.0F;
    return 0.075F / (decades * decades);
}

/// The power that a load takes from a motion, kept clear of the rounding in its terms.
BT_FLUID_INLINE Real dissipation(const Vec6& load, const Vec6& velocity) {
    const Vec6 terms = times(load, velocity);
    const Real size = magnitude(terms.linear.x) + magnitude(terms.linear.y) +
                      magnitude(terms.linear.z) + magnitude(terms.angular.x) +
                      magnitude(terms.angular.y) + magnitude(terms.angular.z);
    return greater(-dot(load, velocity), 1e-3F * size + 1e-18F);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
