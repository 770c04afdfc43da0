// Sums over a hull's facets. Each is clipped and integrated in its own plane, where there are six
// moments to find rather than ten, and only the results are turned into the hull's frame.
//
// There are more sums than registers. So the facets are clipped a run at a time, and each group of
// sums then has a short loop of its own over the run.
//
// In a hull that is symmetric through its origin, each facet has a twin on the opposite side. The
// twin's wet part is the reflection of a part of the same facet, so the two are rotated into the
// hull's frame together.

#if defined(BT_FLUID_HYDRO_FACET_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_FACET_SUMS_INL_H
#undef BT_FLUID_HYDRO_FACET_SUMS_INL_H
#else
#define BT_FLUID_HYDRO_FACET_SUMS_INL_H
#endif

#include "bt_fluid/hydro/drag-inl.h"
#include "bt_fluid/hydro/hull_integrals-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns the linear function that has this value at a face's centre, and this gradient.
BT_FLUID_INLINE Linear linearOver(const Plane& plane, const Face& face, Real value,
                                  const Vec3& gradient) {
    const Real perS = dot(gradient, plane.alongS);
    const Real perT = dot(gradient, plane.alongT);
    return {value - perS * face.s - perT * face.t, perS, perT};
}

/// Adds the sums of moving water for a wet part, and subtracts the water's velocity from `motion`.
template <class Field>
BT_FLUID_INLINE void addFlow(const Plane& plane, const WetPart& part, const Face& face,
                             Real thickness, const Field& field, FaceMotion& motion,
                             HullIntegrals& integrals) {
    const Vec3& normal = plane.normal;
    const Vec3 center = plane.alongS * face.s + plane.alongT * face.t + normal * plane.offset;
    const Real downward = -dot(normal, integrals.frame.up);
    const Vec3 downhill = field.gradient(Depth);
    const Linear depthOver{field.depthAt(normal * plane.offset), dot(downhill, plane.alongS),
                           dot(downhill, plane.alongT)};
    const PressureMoments depth = part.moments * depthOver;
    addColumn(plane, depthOver, depth, downward, integrals.frame.up, integrals.sums.wetted);

    // With the mean of its twist, the head's force does not depend on how a face is divided. The
    // two sides of a thin sheet would otherwise differ by more than its buoyancy.
    const Expansion head = field.about(ExtraHead, center);
    const Vec3& u = plane.alongS;
    const Vec3& v = plane.alongT;
    const Real st = face.st - face.s * face.t;
    const Vec3 p = u * (face.ss - face.s * face.s) + v * st;
    const Vec3 q = v * (face.tt - face.t * face.t) + u * st;
    const Real mean = head.value + dot(head.twist, {u.y * p.z + v.y * q.z, u.x * p.z + v.x * q.z,
                                                    u.x * p.y + v.x * q.y});
    const PressureMoments extra = part.moments * linearOver(plane, face, mean, head.gradient);
    addPressureLoad(plane, {-depth.total - extra.total, -depth.s - extra.s, -depth.t - extra.t},
                    integrals.flow.pressure);

    const Vec3 velocity = field.vectorAt(Velocity, center);
    const Linear outward = linearOver(plane, face, dot(normal, velocity),
                                      normal * field.gradientsAt(Velocity, center));
    const Linear acceleration =
        linearOver(plane, face, dot(normal, field.vectorAt(Acceleration, center)),
                   normal * field.gradientsAt(Acceleration, center));
    const PlaneMoments moving = part.moments * thickness;
    addPressureLoad(plane, moving * outward, integrals.flow.velocity);
    addPressureLoad(plane, moving * acceleration, integrals.flow.acceleration);
    motion.outward = {motion.outward.atOrigin - outward.atOrigin,
                      motion.outward.perS - outward.perS, motion.outward.perT - outward.perT};
    motion.slide = {motion.slide.s - dot(plane.alongS, velocity),
                    motion.slide.t - dot(plane.alongT, velocity)};
}

/// Returns the wet part of a facet with these depths at its corners.
template <class Stored, class Layout>
BT_FLUID_INLINE WetPart clip(const FacetOf<Stored>& block, Reader<Layout> read, bool hasQuads,
                             Real depthA, Real depthB, Real depthC, Real depthD) {
    const auto corner = [&](const PlanePointOf<Stored>& point, Real depth) HWY_ATTR {
        return Corner{read(point.s), read(point.t), depth};
    };
    WetPart part{};
    const Corner a = corner(block.pointA, depthA);
    const Corner c = corner(block.pointC, depthC);
    addTriangle(a, corner(block.pointB, depthB), c, momentsOf(block.first, read), part);
    if (hasQuads) {
        addTriangle(a, c, corner(block.pointD, depthD), momentsOf(block.second, read), part);
    }
    return part;
}

BT_FLUID_INLINE Real waterlineOf(const WetPart& part) {
    const PlanePoint& half = part.halfWaterline;
    return 2.0F * sqrt(half.s * half.s + half.t * half.t);
}

enum class Facets { Single, Twinned };

template <class Layout, class Field, Facets facets>
class FacetRun {
public:
    using Block = typename Layout::template Block<FacetOf>;

    BT_FLUID_INLINE FacetRun(const Field& field, HullIntegrals& integrals)
        : field_(field), integrals_(integrals) {}

    /// Adds `count` facets, which must stay valid until `finish`. Those from `quadCount` on are
    /// triangles.
    BT_FLUID_INLINE void add(const Block* blocks, std::size_t count, std::size_t quadCount) {
        for (std::size_t first = 0; first < count;) {
            if (count_ == capacity) finish();
            const std::size_t end = HWY_MIN(count, first + (capacity - count_) * Layout::stride);
            addClipped(blocks, first, end, quadCount);
            first = end;
        }
    }

    BT_FLUID_INLINE void finish() {
        if (count_ == 0) return;
        addFaceAddedMasses();
        addProjections();
        if (integrals_.hasAxis) addAxialSums();
        addDrags();
        count_ = 0;
    }

private:
    static constexpr std::size_t capacity = widestLaneCount;
    static constexpr bool twinned = facets == Facets::Twinned;

    struct ClippedFacet {
        BT_FLUID_INLINE Reader<Layout> reader() const { return Reader<Layout>(index); }
        BT_FLUID_INLINE Plane plane() const { return planeOf(block->plane, reader()); }
        // A twin adds to the sums that are even under reflection, and subtracts from the odd ones.
        BT_FLUID_INLINE PlaneMoments even() const {
            return twinned ? part.moments + twin : part.moments;
        }
        BT_FLUID_INLINE PlaneMoments odd() const {
            return twinned ? part.moments - twin : part.moments;
        }

        WetPart part;
        PlaneMoments twin;
        Sym3 armMoments;  ///< Computed from `odd()`.
        const Block* block;
        std::size_t index;
    };

    HWY_NOINLINE void addClipped(const Block* blocks, std::size_t first, std::size_t end,
                                 std::size_t quadCount) {
        std::size_t count = count_;
        DepthExtremes extremes = integrals_.extremes;
        Real perimeter = integrals_.sums.wetted.waterplane.perimeter;
        for (std::size_t i = first; i < end; i += Layout::stride) {
            const Block& block = blocks[i / Layout::perBlock];
            const Reader<Layout> read(i);
            const bool hasQuads = i < quadCount;
            const Real a = field_.depthAt(read(block.a));
            const Real b = field_.depthAt(read(block.b));
            const Real c = field_.depthAt(read(block.c));
            const Real d = hasQuads ? field_.depthAt(read(block.d)) : c;
            const Real deepest = max(max(a, b), max(c, d));
            extremes.add(deepest, min(min(a, b), min(c, d)));
            if (!twinned && !any(deepest > 0.0F)) continue;

            ClippedFacet& wet = wet_[count++];
            wet.block = &block;
            wet.index = i;
            WetPart part = clip(block, read, hasQuads, a, b, c, d);
            perimeter += waterlineOf(part);
            wet.part.moments = part.moments;
            if constexpr (twinned) {
                const auto image = [&](const auto& corner)
                                       HWY_ATTR { return field_.depthAtImageOf(read(corner)); };
                part = clip(block, read, hasQuads, image(block.a), image(block.b), image(block.c),
                            image(block.d));
                perimeter += waterlineOf(part);
                wet.twin = part.moments;
            }
        }
        if constexpr (twinned) field_.addImages(extremes);
        integrals_.extremes = extremes;
        integrals_.sums.wetted.waterplane.perimeter = perimeter;
        count_ = count;
    }

    HWY_NOINLINE void addFaceAddedMasses() {
        Sym6 faceAddedMass = integrals_.sums.wetted.faceAddedMass;
        for (ClippedFacet *wet = wet_, *end = wet + count_; wet != end; ++wet) {
            const Plane plane = wet->plane();
            const Real thickness = wet->reader()(wet->block->addedThickness);
            PlaneMoments even = wet->even();
            PlaneMoments odd = wet->odd();
            Sym6 own = faceAddedMassOf(plane, {even.area * thickness, odd.s * thickness,
                                               odd.t * thickness, even.ss, even.st, even.tt});
            wet->armMoments = armMomentsOf(plane, odd);
            faceAddedMass += Sym6{own.linear, own.coupling, own.angular * thickness};
        }
        integrals_.sums.wetted.faceAddedMass = faceAddedMass;
    }

    HWY_NOINLINE void addProjections() {
        WettedOf<Real>& wetted = integrals_.sums.wetted;
        const Vec3 down = -integrals_.frame.up;
        Projection projection = integrals_.projection;
        Real area = wetted.area;
        Real footprint = wetted.footprint;
        Real flatFootprint = wetted.flatFootprint;
        for (const ClippedFacet *wet = wet_, *end = wet + count_; wet != end; ++wet) {
            const Plane plane = wet->plane();
            const Real downward = dot(plane.normal, down);
            addProjection(plane, wet->even(), downward, projection.first);
            addProjection(plane, wet->odd(), wet->armMoments, downward, projection);
            const Real above = twinned ? wet->twin.area : Real(0.0F);
            const Real underside =
                abs(downward) * select(downward > 0.0F, wet->part.moments.area, above);
            area += wet->even().area;
            footprint += underside;
            flatFootprint += underside * abs(downward);
        }
        integrals_.projection = projection;
        wetted.area = area;
        wetted.footprint = footprint;
        wetted.flatFootprint = flatFootprint;
    }

    HWY_NOINLINE void addAxialSums() {
        AxialSumsOf<Real> sums = integrals_.sums.axial;
        Vec6 bow = integrals_.sums.bow;
        for (const ClippedFacet *wet = wet_, *end = wet + count_; wet != end; ++wet) {
            const Plane plane = wet->plane();
            const Real w = dot(plane.normal, integrals_.axis);
            addAxial(w, wet->even().area, wet->odd().area, sums);
            const Real leading = max(w * integrals_.sense, 0.0F);
            const PlaneMoments& own = wet->part.moments;
            const Real weight = leading * leading;
            PressureMoments pressure{own.area * weight, own.s * weight, own.t * weight};
            if constexpr (twinned) {
                const Real rest = w * w - weight;
                pressure = {pressure.total - wet->twin.area * rest, pressure.s + wet->twin.s * rest,
                            pressure.t + wet->twin.t * rest};
            }
            addPressureLoad(plane, pressure, bow);
        }
        integrals_.sums.axial = sums;
        integrals_.sums.bow = bow;
    }

    BT_FLUID_INLINE FaceDrag dragOf(const ClippedFacet& wet, const Plane& plane) {
        const Real least =
            1e-5F * (wet.reader()(wet.block->first.area) + wet.reader()(wet.block->second.area));
        const Face face = faceOf(wet.part.moments, least);
        const Vec6 velocity = onAxesOf(plane, integrals_.velocity, integrals_.crossFlow);
        if constexpr (twinned) {
            return dragOnTwins(face, faceOf(wet.twin, least), plane.offset, velocity);
        } else {
            FaceMotion motion = motionOf(face, plane.offset, velocity.linear, velocity.angular);
            if constexpr (Field::flows) {
                addFlow(plane, wet.part, face, wet.reader()(wet.block->addedThickness), field_,
                        motion, integrals_);
            }
            return dragOn(face, plane.offset, motion);
        }
    }

    HWY_NOINLINE void addDrags() {
        HullSumsOf<Real>& sums = integrals_.sums;
        for (const ClippedFacet *wet = wet_, *end = wet + count_; wet != end; ++wet) {
            const Plane plane = wet->plane();
            const FaceDrag drag = dragOf(*wet, plane);
            addPressureLoad(plane, drag.pressure, sums.pressureDrag);
            addPressureLoad(plane, drag.suction, sums.suction);
            addFriction(plane, drag, sums.friction);
            if constexpr (Field::flows) {
                integrals_.flow.pressurePower += drag.pressurePower;
                integrals_.flow.frictionPower += drag.frictionPower;
            }
        }
    }

    ClippedFacet wet_[capacity];
    const Field& field_;
    HullIntegrals& integrals_;
    std::size_t count_ = 0;
};

template <class Layout, Facets facets, class Block, class Field>
BT_FLUID_INLINE void addFacets(const Block* blocks, std::size_t count, std::size_t quadCount,
                               const Field& field, HullIntegrals& integrals) {
    FacetRun<Layout, Field, facets> run(field, integrals);
    run.add(blocks, count, quadCount);
    run.finish();
}

/// Adds the drag of a fully submerged hull, whose other sums are precomputed.
template <class Layout, Facets facets, class Block>
BT_FLUID_INLINE void addWholeDrag(const Block* blocks, std::size_t count,
                                  HullIntegrals& integrals) {
    Vec6 pressure = integrals.sums.pressureDrag;
    Vec6 friction = integrals.sums.friction;
    for (std::size_t i = 0; i < count; i += Layout::stride) {
        const Block& block = blocks[i / Layout::perBlock];
        const Reader<Layout> read(i);
        Plane plane = planeOf(block.plane, read);
        Face face = faceOf(block.whole, read);
        Vec6 velocity = onAxesOf(plane, integrals.velocity, integrals.crossFlow);
        FaceDrag drag =
            facets == Facets::Twinned
                ? dragOnTwins(face, face, plane.offset, velocity)
                : dragOn(face, plane.offset,
                         motionOf(face, plane.offset, velocity.linear, velocity.angular));
        addPressureLoad(plane, drag.pressure, pressure);
        addFriction(plane, drag, friction);
    }
    integrals.sums.pressureDrag = pressure;
    integrals.sums.friction = friction;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
