// Sums over a capsule or a cylinder under a level surface, without facets.
//
// The surface is taken as rings about its axis. The wet part of a ring is an arc, over which every
// sum but the pressure drag has a closed form. Along the profile, the barrel and each end are split
// where the waterline begins and ends. Gauss's rule is then exact over the rings that are all wet.
// Over the others, its points are drawn toward both limits, where the arc grows as a square root.
//
// The sums are taken on axes that follow the surface: z is the hull's axis, pointing upward, and x
// points down across it. A ring's angle φ is measured from x.

#if defined(BT_FLUID_HYDRO_ROUND_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_ROUND_SUMS_INL_H
#undef BT_FLUID_HYDRO_ROUND_SUMS_INL_H
#else
#define BT_FLUID_HYDRO_ROUND_SUMS_INL_H
#endif

#include "bt_fluid/hydro/drag-inl.h"
#include "bt_fluid/hydro/hull_integrals-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The spans of the profile. The top of a capsule may be wet on both sides of the waterline.
enum RoundSpan : std::uint8_t {
    WetBottom,
    WetBarrel,
    WetTop,
    WetPole,
    CutBottom,
    CutBarrel,
    CutTop,
    RoundSpanCount
};

struct GaussRule {
    float nodes[5], weights[5];
};

/// These have 2, 3 and 5 points from 0 to 1.
inline constexpr GaussRule gaussRules[] = {
    {{0.21132487F, 0.78867513F}, {0.5F, 0.5F}},
    {{0.11270167F, 0.5F, 0.88729833F}, {5.0F / 18, 8.0F / 18, 5.0F / 18}},
    {{0.04691008F, 0.23076534F, 0.5F, 0.76923466F, 0.95308992F},
     {0.11846344F, 0.23931434F, 0.28444444F, 0.23931434F, 0.11846344F}}};

/// The points of the rule. Spare lanes have no weight.
struct RingRule {
    static constexpr std::size_t count = 24;

    constexpr RingRule() {
        constexpr float sides[] = {-1, 0, 1, 1, -1, 0, 1};
        // The wet barrel has a third point for the pressure of a spin, which is not a polynomial.
        constexpr std::size_t sizes[] = {2, 3, 2, 2, 5, 5, 5};
        std::size_t i = 0;
        const auto set = [&i](Column(&columns)[2], float value) {
            columns[i / widestLaneCount].lane[i % widestLaneCount] = value;
        };
        for (std::size_t own = 0; own < RoundSpanCount; ++own) {
            const GaussRule& gauss = gaussRules[sizes[own] == 5 ? 2 : sizes[own] - 2];
            for (std::size_t k = 0; k < sizes[own]; ++k, ++i) {
                const float t = gauss.nodes[k];
                set(span, static_cast<float>(own));
                set(side, sides[own]);
                set(place, own < CutBottom ? t : t * t * (3 - 2 * t));
                set(weight, gauss.weights[k] * (own < CutBottom ? 1 : 6 * t * (1 - t)));
            }
        }
    }

    Column span[2]{}, side[2]{}, place[2]{}, weight[2]{};
};

/// The integrals over an arc from −θ to θ of 1, and of products of cos φ and sin φ.
struct Arc {
    /// The angle is by Abramowitz and Stegun's 4.4.46, within 2e-8.
    BT_FLUID_INLINE Arc(Real cosine, Real weight) : sine(sqrt((1.0F - cosine) * (1.0F + cosine))) {
        const Real x = abs(cosine);
        Real acute = -0.0012624911F;
        for (const float term : {0.0066700901F, -0.0170881256F, 0.0308918810F, -0.0501743046F,
                                 0.0889789874F, -0.2145988016F, 1.5707963050F})
            acute = acute * x + term;
        acute = acute * sqrt(1.0F - x);
        angle = select(cosine < 0.0F, piF - acute, acute);
        area = 2.0F * angle * weight;
        c = 2.0F * sine * weight;
        cc = 0.5F * (area + c * cosine);
        ss = max(area - cc, 0.0F);
        css = c * sine * sine * (1.0F / 3);
        ccc = c - css;
    }

    Real sine, angle;  ///< Of θ.
    Real area, c, cc, ss, ccc, css;
};

/// A quantity mean + c · cos φ + s · sin φ, or the integrals of a quantity times those three.
struct Harmonics {
    Real mean, c, s;
};

BT_FLUID_INLINE Harmonics operator*(const Arc& arc, const Harmonics& f) {
    return {arc.area * f.mean + arc.c * f.c, arc.c * f.mean + arc.cc * f.c, arc.ss * f.s};
}
BT_FLUID_INLINE Real dot(const Harmonics& a, const Harmonics& b) {
    return a.mean * b.mean + a.c * b.c + a.s * b.s;
}

struct Ring {
    /// Adds the load of a pressure along the normal, from its integrals.
    BT_FLUID_INLINE void addPressure(const Harmonics& pressure, Vec6& sum) const {
        sum.linear += Vec3{outward * pressure.c, outward * pressure.s, along * pressure.mean};
        sum.angular.x += -arm * pressure.s;
        sum.angular.y += arm * pressure.c;
    }

    Real radius, z;
    Real outward, along;  ///< The parts of the normal.
    Real arm;             ///< r × n is this times (−sin φ, cos φ, 0).
};

/// The flow along the normal may change its sign on the arc, so its pressure is summed at the
/// middles of eight equal parts. That is within 1.5%.
BT_FLUID_INLINE void addRingPressure(const Ring& ring, const Arc& arc, const Vec3& spin,
                                     const Vec3& crossFlow, HullSumsOf<Real>& sums) {
    const Harmonics u{ring.along * crossFlow.z, ring.outward * crossFlow.x + ring.arm * spin.y,
                      ring.outward * crossFlow.y - ring.arm * spin.x};
    const Real first = arc.angle * (1.0F / 8);
    const Real square = first * first;
    Real sine = first * (1.0F - square * (1.0F / 6 - square * (1.0F / 120)));
    Real cosine = 1.0F - square * (0.5F - square * (1.0F / 24 - square * (1.0F / 720)));
    const Real stepSine = 2.0F * sine * cosine;
    const Real stepCosine = 1.0F - 2.0F * sine * sine;
    Harmonics windward{};
    Harmonics leeward{};
    HWY_UNROLL(4)
    for (int pair = 0; pair < 4; ++pair) {
        const Real left = u.mean + u.c * cosine + u.s * sine;
        const Real right = u.mean + u.c * cosine - u.s * sine;
        const auto addSquares = [&](Real a, Real b, Harmonics& sum) HWY_ATTR {
            sum = {sum.mean + (a * a + b * b), sum.c + (a * a + b * b) * cosine,
                   sum.s + (a * a - b * b) * sine};
        };
        addSquares(max(left, 0.0F), max(right, 0.0F), windward);
        addSquares(min(left, 0.0F), min(right, 0.0F), leeward);
        const Real next = cosine * stepCosine - sine * stepSine;
        sine = sine * stepCosine + cosine * stepSine;
        cosine = next;
    }
    const Real push = arc.area * (-windwardPressure / 8);
    const Real pull = arc.area * (leewardSuction / 8);
    const Harmonics suction{leeward.mean * pull, leeward.c * pull, leeward.s * pull};
    ring.addPressure(suction, sums.suction);
    ring.addPressure({windward.mean * push + suction.mean, windward.c * push + suction.c,
                      windward.s * push + suction.s},
                     sums.pressureDrag);
}

/// As on a face, the speed of sliding is taken as its root mean square.
BT_FLUID_INLINE void addRingFriction(const Ring& ring, const Arc& arc, const Vec6& velocity,
                                     HullSumsOf<Real>& sums) {
    const auto& [v, spin] = velocity;
    // The surface slides along its profile and round its axis.
    const Real reach = ring.radius * ring.outward + ring.z * ring.along;
    const Harmonics ahead{ring.outward * v.z, -ring.along * v.x - reach * spin.y,
                          reach * spin.x - ring.along * v.y};
    const Harmonics round{ring.radius * spin.z, v.y - ring.z * spin.x, -v.x - ring.z * spin.y};
    const Harmonics a = arc * ahead;
    const Harmonics b = arc * round;
    const Real grip = -sqrt(ratio(max(dot(a, ahead) + dot(b, round), 0.0F), arc.area));
    sums.friction +=
        Vec6{{-ring.along * a.c - b.s, b.c - ring.along * a.s, ring.outward * a.mean},
             {reach * a.s - ring.z * b.c, -reach * a.c - ring.z * b.s, ring.radius * b.mean}} *
        grip;
}

BT_FLUID_INLINE void addRingMass(const Ring& ring, const Arc& arc, Real thickness, Sym6& sum) {
    const Real outward = ring.outward * thickness;
    const Real along = ring.along * thickness;
    const Real armSquare = ring.arm * ring.arm * thickness;
    sum.linear.xx += outward * ring.outward * arc.cc;
    sum.linear.yy += outward * ring.outward * arc.ss;
    sum.linear.zz += along * ring.along * arc.area;
    sum.linear.xz += outward * ring.along * arc.c;
    sum.coupling.x.y += outward * ring.arm * arc.cc;
    sum.coupling.y.x += -outward * ring.arm * arc.ss;
    sum.coupling.z.y += along * ring.arm * arc.c;
    sum.angular.xx += armSquare * arc.ss;
    sum.angular.yy += armSquare * arc.cc;
}

/// `downward` is the downward part of the normal.
BT_FLUID_INLINE void addRingProjection(const Ring& ring, const Arc& arc, const Harmonics& downward,
                                       Projection& sum) {
    const Harmonics first = arc * downward;
    const Real radiusSquare = ring.radius * ring.radius;
    sum.area += first.mean;
    sum.first.x += ring.radius * first.c;
    sum.first.z += ring.z * first.mean;
    sum.second.xx += radiusSquare * (downward.mean * arc.cc + downward.c * arc.ccc);
    sum.second.yy += radiusSquare * (downward.mean * arc.ss + downward.c * arc.css);
    sum.second.zz += ring.z * ring.z * first.mean;
    sum.second.xz += ring.radius * ring.z * first.c;
}

/// A round hull's attitude, and the limits of its spans. Their variable is z on the barrel, the
/// radius on a flat end, and the normal's part along the axis on a capsule's end.
struct RoundPose {
    BT_FLUID_INLINE RoundPose(const RoundHullOf<Real>& hull, bool isCapsule, const Vec3& up,
                              Real depth) {
        const Real along = dot(hull.axis, up);
        const Vec3 axis = hull.axis * select(along < 0.0F, Real(-1.0F), Real(1.0F));
        const Vec3 side = cross(up, axis);
        upright = abs(along);
        leaning = length(side);
        const Vec3 down = cross(select(leaning > 1e-6F, side, hull.across), axis);
        axes.x = down * (1.0F / length(down));
        axes.y = cross(axis, axes.x);
        axes.z = axis;
        reach = upright * hull.halfLength + hull.radius * (isCapsule ? 1.0F : leaning);
        // A level waterline would have no span, and so no length. It is given a slight tilt, but
        // never so much that it crosses a flat end.
        const Real toEnd = abs(abs(depth) - upright * hull.halfLength) / hull.radius;
        cutLeaning = max(leaning, isCapsule ? Real(1e-3F) : clamped(toEnd, 1e-9F, 1e-3F));

        const auto setSpans = [&](RoundSpan wet, RoundSpan cut, Real least, Real most, Real begin,
                                  Real end, Mask isWet) HWY_ATTR {
            start[cut] = clamped(begin, least, most);
            size[cut] = clamped(end, least, most) - start[cut];
            start[wet] = least;
            size[wet] = select(isWet, start[cut] - least, 0.0F);
        };
        const Real perUpright = 1.0F / max(upright, 1e-9F);
        const Real rim = cutLeaning * hull.radius;
        setSpans(WetBarrel, CutBarrel, -hull.halfLength, hull.halfLength,
                 (depth - rim) * perUpright, (depth + rim) * perUpright, rim > 0.0F);
        start[WetPole] = size[WetPole] = 0.0F;
        for (const float sign : {-1.0F, 1.0F}) {
            const RoundSpan wet = sign < 0 ? WetBottom : WetTop;
            const RoundSpan cut = sign < 0 ? CutBottom : CutTop;
            const Real center = depth - sign * upright * hull.halfLength;
            if (!isCapsule) {
                // An end that lies exactly in the surface is dry.
                const Real begin = max(abs(center), 1e-8F * hull.radius) / cutLeaning;
                setSpans(wet, cut, 0.0F, hull.radius, begin, hull.radius, center > 0.0F);
                continue;
            }
            const Real x = clamped(center / hull.radius, -1.0F, 1.0F);
            const Real half = cutLeaning * sqrt(1.0F - x * x);
            setSpans(wet, cut, (sign - 1) / 2, (sign + 1) / 2, x * upright - half,
                     x * upright + half, hn::Or(x > -upright, center > 0.0F));
            if (sign < 0) continue;
            start[WetPole] = start[cut] + size[cut];
            size[WetPole] = select(center > upright * hull.radius, 1.0F - start[WetPole], 0.0F);
        }
    }

    Mat3 axes;                          ///< The rows are x, y and z in the hull's frame.
    Real upright, leaning, cutLeaning;  ///< The cosine and the sine of the axis's tilt.
    Real reach;                         ///< The height of its top over its origin.
    Real start[RoundSpanCount], size[RoundSpanCount];
};

template <class Layout>
BT_FLUID_INLINE void addRings(const RoundHullOf<Real>& hull, bool isCapsule, const RoundPose& pose,
                              Real depth, const HullIntegrals& integrals, HullSumsOf<Real>& sums,
                              Projection& projection) {
    static constexpr RingRule rule;
    const Vec6 velocity = turned(pose.axes, integrals.velocity);
    const Vec3 crossFlow = pose.axes * integrals.crossFlow;
    const bool isNearSurface = any(depth < pose.reach);
    const Real forward = dot(pose.axes.z, integrals.axis);
    for (std::size_t i = 0; i < RingRule::count; i += Layout::stride) {
        const auto read = [i](const Column(&columns)[2])
                              HWY_ATTR { return Reader<Layout>(i)(columns[i / widestLaneCount]); };
        // The spans come in order, so the lanes have only a few of them.
        auto span =
            static_cast<std::size_t>(rule.span[i / widestLaneCount].lane[i % widestLaneCount]);
        Real start = pose.start[span];
        Real size = pose.size[span];
        while (Layout::stride > 1 && ++span < RoundSpanCount) {
            const Mask isLater = read(rule.span) > float(span) - 0.5F;
            start = select(isLater, pose.start[span], start);
            size = select(isLater, pose.size[span], size);
        }
        const Real place = start + size * read(rule.place);
        size = size * read(rule.weight);
        if (!any(size > 0.0F)) continue;

        const Real side = read(rule.side);
        const Mask isEnd = abs(side) > 0.0F;
        Ring ring;
        ring.along = select(isEnd, isCapsule ? place : side, 0.0F);
        ring.outward = sqrt(max(1.0F - ring.along * ring.along, 0.0F));
        ring.radius = isCapsule ? hull.radius * ring.outward : select(isEnd, place, hull.radius);
        ring.z =
            select(isEnd, side * hull.halfLength + (isCapsule ? hull.radius * place : 0.0F), place);
        ring.arm = ring.z * ring.outward - ring.radius * ring.along;
        const Real weight =
            size * (isCapsule ? hull.radius * select(isEnd, hull.radius, 1.0F) : ring.radius);

        const Mask isCut = read(rule.span) > float{WetPole};
        const Real reach = pose.cutLeaning * ring.radius;
        const Real cosine =
            select(isCut, clamped(ratio(pose.upright * ring.z - depth, reach), -1.0F, 1.0F), -1.0F);
        const Arc arc(cosine, weight);
        const Harmonics downward{-ring.along * pose.upright, ring.outward * pose.leaning, 0.0F};
        addRingProjection(ring, arc, downward, projection);
        addRingMass(ring, arc,
                    mix(hull.barrelThickness, hull.endThickness, ring.along * ring.along),
                    sums.wetted.faceAddedMass);
        addRingPressure(ring, arc, velocity.angular, crossFlow, sums);
        addRingFriction(ring, arc, velocity, sums);

        WettedOf<Real>& wetted = sums.wetted;
        wetted.area += arc.area;
        if (any(isCut)) {
            const Real atWaterline = downward.mean + downward.c * cosine;
            const Real slope = sqrt(max(1.0F - atWaterline * atWaterline, 1e-6F));
            wetted.waterplane.perimeter += select(
                arc.sine > 0.0F, 2.0F * weight * ratio(slope, reach * max(arc.sine, 0.02F)), 0.0F);
        }
        if (integrals.hasAxis) {
            const Real w = ring.along * forward;
            const Real cube = w * w * w * arc.area;
            sums.axial.first += abs(w) * arc.area;
            sums.axial.cube += abs(cube);
            sums.axial.signedCube += cube;
            const Real leading = max(w * integrals.sense, 0.0F);
            ring.addPressure(arc * Harmonics{leading * leading, 0.0F, 0.0F}, sums.bow);
        }
        if (!isNearSurface) continue;
        const Arc underside(clamped(ratio(-downward.mean, downward.c), cosine, 1.0F), weight);
        const Harmonics projected = underside * downward;
        wetted.footprint += max(projected.mean, 0.0F);
        wetted.flatFootprint += max(dot(projected, downward), 0.0F);
    }
}

/// Sets the sums of a round hull whose origin is at `depth`, but for those that follow from the
/// projection. start() must have been called.
template <class Layout>
HWY_NOINLINE void addRoundHull(const RoundHullOf<Real>& hull, bool isCapsule, const Real& depth,
                               HullIntegrals& HWY_RESTRICT integrals) {
    const RoundPose pose(hull, isCapsule, integrals.frame.up, depth);
    HullSumsOf<Real> own;
    Projection projection;
    clear(own);
    clear(projection);
    addRings<Layout>(hull, isCapsule, pose, depth, integrals, own, projection);

    integrals.extremes.add(depth + pose.reach, depth - pose.reach);
    const Mat3 back = transposed(pose.axes);
    integrals.projection = {projection.area, back * projection.first,
                            turned(back, projection.second)};
    HullSumsOf<Real>& sums = integrals.sums;
    sums.wetted = own.wetted;
    sums.wetted.area = own.wetted.area * hull.areaScale;
    sums.wetted.faceAddedMass = turned(back, own.wetted.faceAddedMass);
    sums.pressureDrag = turned(back, own.pressureDrag);
    sums.suction = turned(back, own.suction);
    sums.friction = turned(back, own.friction);
    sums.bow = turned(back, own.bow);
    sums.axial = {own.axial.first, own.axial.cube, own.axial.cube * hull.ninthOverCube,
                  own.axial.signedCube, own.axial.signedCube * hull.ninthOverCube};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
