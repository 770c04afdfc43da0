// The part of a facet that lies under a surface.

#if defined(BT_FLUID_HYDRO_WETTED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_WETTED_INL_H
#undef BT_FLUID_HYDRO_WETTED_INL_H
#else
#define BT_FLUID_HYDRO_WETTED_INL_H
#endif

#include "bt_fluid/core/simd/record-inl.h"
#include "bt_fluid/geometry/hull.h"
#include "bt_fluid/geometry/wetted.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The up direction, and two level axes that form a right-handed basis with it.
struct SurfaceFrame {
    Vec3 x, y, up;
};

/// Duff et al. 2017, "Building an orthonormal basis, revisited". The axes jump where z is −0.6,
/// and not at 0, so that they are continuous round every axis that a world may have as its up.
BT_FLUID_INLINE SurfaceFrame frameAround(const Vec3& up) {
    const Real sign = select(up.z < -0.6F, Real(-1.0F), Real(1.0F));
    const Real a = -1.0F / (sign + up.z);
    const Real b = up.x * up.y * a;
    return {{1.0F + sign * up.x * up.x * a, sign * b, -sign * up.x},
            {b, sign + up.y * up.y * a, -up.y},
            up};
}

using Plane = PlaneOf<Real>;
using PlanePoint = PlanePointOf<Real>;
using PlaneMoments = PlaneMomentsOf<Real>;

#include "bt_fluid/geometry/plane_sums.inc"

template <class Field, class Layout>
BT_FLUID_INLINE Plane planeOf(const PlaneOf<Field>& plane, Reader<Layout> read) {
    return {read(plane.alongS), read(plane.alongT), read(plane.normal), read(plane.offset)};
}

template <class Field, class Layout>
BT_FLUID_INLINE PlaneMoments momentsOf(const PlaneMomentsOf<Field>& m, Reader<Layout> read) {
    return {read(m.area), read(m.s), read(m.t), read(m.ss), read(m.st), read(m.tt)};
}

BT_FLUID_INLINE PlaneMoments operator*(const PlaneMoments& m, Real factor) {
    return {m.area * factor, m.s * factor,  m.t * factor,
            m.ss * factor,   m.st * factor, m.tt * factor};
}
BT_FLUID_INLINE PlaneMoments operator+(const PlaneMoments& a, const PlaneMoments& b) {
    return {a.area + b.area, a.s + b.s, a.t + b.t, a.ss + b.ss, a.st + b.st, a.tt + b.tt};
}
BT_FLUID_INLINE PlaneMoments operator-(const PlaneMoments& a, const PlaneMoments& b) {
    return {a.area - b.area, a.s - b.s, a.t - b.t, a.ss - b.ss, a.st - b.st, a.tt - b.tt};
}

/// A quantity that is linear over a plane.
struct Linear {
    Real atOrigin, perS, perT;
};

/// The integrals of a pressure p over a region of a plane: ∫ p, ∫ p·s and ∫ p·t.
struct PressureMoments {
    Real total, s, t;
};

BT_FLUID_INLINE PressureMoments operator*(const PlaneMoments& m, const Linear& f) {
    return {m.area * f.atOrigin + m.s * f.perS + m.t * f.perT,
            m.s * f.atOrigin + m.ss * f.perS + m.st * f.perT,
            m.t * f.atOrigin + m.st * f.perS + m.tt * f.perT};
}

/// Adds the force and the torque of a pressure along the normal.
BT_FLUID_INLINE void addPressureLoad(const Plane& plane, const PressureMoments& pressure,
                                     Vec6& sum) {
    sum.linear += plane.normal * pressure.total;
    sum.angular = sum.angular + plane.alongS * pressure.t - plane.alongT * pressure.s;
}

struct Corner {
    Real s, t;
    Real depth;
};

BT_FLUID_INLINE Corner select(Mask mask, const Corner& yes, const Corner& no) {
    return {select(mask, yes.s, no.s), select(mask, yes.t, no.t),
            select(mask, yes.depth, no.depth)};
}

/// The wet part of one facet.
struct WetPart {
    PlaneMoments moments;
    PlanePoint halfWaterline;  ///< Half of the vector along the waterline.
};

/// How the waterline divides a triangle over which the depth is linear. It cuts off one corner, so
/// the wet part is that corner or the whole minus the corner. Every lane does the same work.
struct TriangleSplit {
    BT_FLUID_INLINE TriangleSplit(const Corner& a, const Corner& b, const Corner& c) {
        const Mask wetA = a.depth > 0.0F;
        const Mask differAB = hn::Xor(wetA, b.depth > 0.0F);
        const Mask differAC = hn::Xor(wetA, c.depth > 0.0F);
        loneA = hn::And(differAB, differAC);
        loneB = hn::AndNot(differAC, differAB);
        loneC = hn::AndNot(differAB, differAC);
        cut = hn::Or(differAB, differAC);
        whole = select(hn::Xor(wetA, loneA), Real(1.0F), Real(0.0F));
    }

    Mask loneA, loneB, loneC, cut;
    Real whole;  ///< 1 where two corners or three are wet, else 0.
};

/// The corner that is cut off. The midpoints of its edges integrate a quadratic exactly.
struct Tip {
    BT_FLUID_INLINE Tip(const Corner& a, const Corner& b, const Corner& c,
                        const TriangleSplit& split, Real triangleArea) {
        const Corner tip = select(split.loneA, a, select(split.loneB, b, c));
        const Corner one = select(split.loneA, b, a);
        const Corner other = select(split.loneC, b, c);
        const Mask cut = hn::And(split.cut, triangleArea > 0.0F);
        // These are half of the fraction of each edge up to the waterline.
        const Real half = 0.5F * tip.depth;
        const Real toOne = select(cut, half / (tip.depth - one.depth), Real(0.0F));
        const Real toOther = select(cut, half / (tip.depth - other.depth), Real(0.0F));
        const PlanePoint edge{(other.s - tip.s) * toOther, (other.t - tip.t) * toOther};
        midOne = {tip.s + (one.s - tip.s) * toOne, tip.t + (one.t - tip.t) * toOne};
        midOther = {tip.s + edge.s, tip.t + edge.t};
        midWaterline = {midOne.s + edge.s, midOne.t + edge.t};
        const Real sign = 1.0F - 2.0F * split.whole;
        third = sign * triangleArea * (4.0F / 3) * toOne * toOther;
        sense = select(split.loneB, -sign, sign);
    }

    PlanePoint midOne, midOther, midWaterline;
    Real third;  ///< A third of its area; negative if it is dry, and 0 if nothing is cut.
    Real sense;  ///< The sign that orients midOne − midOther along the waterline.
};

BT_FLUID_INLINE void addMidpoint(const PlanePoint& point, Real weight, PlaneMoments& sum) {
    const Real s = point.s * weight;
    const Real t = point.t * weight;
    sum.s += s;
    sum.t += t;
    sum.ss += s * point.s;
    sum.st += s * point.t;
    sum.tt += t * point.t;
}

/// Adds the wet part of a triangle, whose moments are `whole`.
BT_FLUID_INLINE void addTriangle(const Corner& a, const Corner& b, const Corner& c,
                                 const PlaneMoments& whole, WetPart& part) {
    const TriangleSplit split(a, b, c);
    PlaneMoments& wet = part.moments;
    wet.area += whole.area * split.whole;
    wet.s += whole.s * split.whole;
    wet.t += whole.t * split.whole;
    wet.ss += whole.ss * split.whole;
    wet.st += whole.st * split.whole;
    wet.tt += whole.tt * split.whole;
    if (!any(split.cut)) return;

    const Tip tip(a, b, c, split, whole.area);
    part.halfWaterline.s += (tip.midOne.s - tip.midOther.s) * tip.sense;
    part.halfWaterline.t += (tip.midOne.t - tip.midOther.t) * tip.sense;
    wet.area += 3.0F * tip.third;
    addMidpoint(tip.midOne, tip.third, wet);
    addMidpoint(tip.midOther, tip.third, wet);
    addMidpoint(tip.midWaterline, tip.third, wet);
}

/// The integrals of 1, r and r rᵀ over the wet faces, each weighted by the downward component of
/// its normal. Projected on the level plane, they are the moments of the waterplane.
struct Projection {
    Real area;
    Vec3 first;
    Sym3 second;
};

/// Adds to the first moment.
BT_FLUID_INLINE void addProjection(const Plane& plane, const PlaneMoments& m, Real downward,
                                   Vec3& first) {
    first = first + plane.alongS * (m.s * downward) + plane.alongT * (m.t * downward) +
            plane.normal * (m.area * downward * plane.offset);
}

/// Adds to the area and second moment. With p the part of r in the plane, p pᵀ is |p|² (1 − n nᵀ)
/// minus `armMoments`.
BT_FLUID_INLINE void addProjection(const Plane& plane, const PlaneMoments& m,
                                   const Sym3& armMoments, Real downward, Projection& projection) {
    const Vec3& n = plane.normal;
    const Real weightedOffset = downward * plane.offset;
    const Real spread = (m.ss + m.tt) * downward;
    const Vec3 p = plane.alongS * (m.s * weightedOffset) + plane.alongT * (m.t * weightedOffset);
    const Vec3 q = p + n * (m.area * weightedOffset * plane.offset - spread);
    projection.area += m.area * downward;
    const Sym3 s = plusDiagonal(projection.second - armMoments * downward, spread);
    projection.second = {s.xx + n.x * (q.x + p.x),     s.yy + n.y * (q.y + p.y),
                         s.zz + n.z * (q.z + p.z),     s.xy + n.x * q.y + p.x * n.y,
                         s.xz + n.x * q.z + p.x * n.z, s.yz + n.y * q.z + p.y * n.z};
}

BT_FLUID_INLINE void addWaterplane(const Projection& projection, const SurfaceFrame& frame,
                                   WaterplaneOf<Real>& plane) {
    const Vec3 alongX = projection.second * frame.x;
    plane.area += projection.area;
    plane.x += dot(frame.x, projection.first);
    plane.y += dot(frame.y, projection.first);
    plane.xx += dot(frame.x, alongX);
    plane.xy += dot(frame.y, alongX);
    plane.yy += dot(frame.y, projection.second * frame.y);
}

/// Adds the volume of the columns between the wet faces and a level surface at `depth` above the
/// origin.
BT_FLUID_INLINE void addColumns(const Projection& projection, const Vec3& up, Real depth,
                                WettedOf<Real>& wetted) {
    const Real volume = depth * projection.area - dot(up, projection.first);
    const Vec3 depthMoment = projection.first * depth - projection.second * up;
    wetted.volume += volume;
    wetted.volumeMoment += depthMoment + up * (0.5F * (depth * volume - dot(up, depthMoment)));
}

/// Adds the column above one wet part, over which the depth is linear. `moments` are the depth's.
BT_FLUID_INLINE void addColumn(const Plane& plane, const Linear& depth,
                               const PressureMoments& moments, Real downward, const Vec3& up,
                               WettedOf<Real>& wetted) {
    const Real volume = downward * moments.total;
    const Real depthSquare =
        moments.total * depth.atOrigin + moments.s * depth.perS + moments.t * depth.perT;
    wetted.volume += volume;
    wetted.volumeMoment = wetted.volumeMoment + plane.alongS * (downward * moments.s) +
                          plane.alongT * (downward * moments.t) +
                          plane.normal * (volume * plane.offset) +
                          up * (0.5F * downward * depthSquare);
}

/// The wet cap of a ball.
struct Cap {
    Real height;
    Real area;
    Real section;  ///< Area of the waterplane.
    Real volume;
    Real cosine;  ///< The cosine of the angle from the lowest point to the waterline.
    Sym3 facing;  ///< ∫ n nᵀ
};

BT_FLUID_INLINE Cap capOf(Real radius, Real centerDepth, const Vec3& up) {
    const Real height = clamped(centerDepth + radius, 0.0F, 2.0F * radius);
    const Real share = ratio(height, radius);
    const Real area = 2 * piF * radius * height;
    const Real sideways = piF * height * height * (1.0F - share * (1.0F / 3));
    return {height,
            area,
            piF * height * (2.0F * radius - height),
            sideways * radius,
            1.0F - share,
            plusDiagonal(square(up, area - 3.0F * sideways), sideways)};
}

/// Potential flow gives a sphere an added mass thickness of half its radius.
BT_FLUID_INLINE Sym3 faceAddedMassOf(Real radius, const Cap& cap) {
    return cap.facing * (0.5F * radius);
}

/// Adds the cap of a ball at the origin.
BT_FLUID_INLINE void addCap(Real radius, const Cap& cap, const Vec3& up, WettedOf<Real>& wetted) {
    const Real ownMoment = cap.section * cap.section * (0.25F / piF);
    wetted.volume += cap.volume;
    wetted.volumeMoment -= up * ownMoment;
    wetted.area += cap.area;
    const Real cosine = max(cap.cosine, 0.0F);
    const Real underside = 2 * piF * radius * min(cap.height, radius);
    wetted.footprint += underside * 0.5F * (1.0F + cosine);
    wetted.flatFootprint += underside * (1.0F / 3) * (1.0F + cosine + cosine * cosine);

    WaterplaneOf<Real>& plane = wetted.waterplane;
    plane.area += cap.section;
    plane.xx += ownMoment;
    plane.yy += ownMoment;
    plane.perimeter += sqrt(4 * piF * cap.section);
}

/// Adds the terms that move that cap from the origin to `center`.
BT_FLUID_INLINE void moveCap(const Vec3& center, const Cap& cap, const SurfaceFrame& frame,
                             WettedOf<Real>& wetted) {
    const Real x = dot(center, frame.x);
    const Real y = dot(center, frame.y);
    WaterplaneOf<Real>& plane = wetted.waterplane;
    wetted.volumeMoment += center * cap.volume;
    plane.x += cap.section * x;
    plane.y += cap.section * y;
    plane.xx += cap.section * x * x;
    plane.yy += cap.section * y * y;
    plane.xy += cap.section * x * y;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
