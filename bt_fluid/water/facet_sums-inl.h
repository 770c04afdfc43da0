// Sums over a hull's facets. Each is clipped and integrated in its own plane, where there are six
// moments to find rather than ten, and only the results are turned into the hull's frame.
//
// There are more sums than registers. So the facets are clipped a run at a time, and each group of
// sums then has a short loop of its own over the run.

#if defined(BT_FLUID_WATER_FACET_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_WATER_FACET_SUMS_INL_H
#undef BT_FLUID_WATER_FACET_SUMS_INL_H
#else
#define BT_FLUID_WATER_FACET_SUMS_INL_H
#endif

#include "bt_fluid/water/drag-inl.h"
#include "bt_fluid/water/sweep-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The quantity that has this value at a face's centre, and this gradient.
BT_FLUID_INLINE Linear linearOver(const Plane& plane, const Face& face, Real value,
                                  const Vec3& gradient) {
    const Real perS = dot(gradient, plane.alongS);
    const Real perT = dot(gradient, plane.alongT);
    return {value - perS * face.s - perT * face.t, perS, perT};
}

/// Adds what moving water does to a patch, and takes the water's motion from the face's.
template <class Field>
BT_FLUID_INLINE void addFlow(const Plane& plane, const Patch& patch, const Face& face, Real layer,
                             const Field& field, FaceMotion& motion, Sweep& sweep) {
    const Vec3& normal = plane.normal;
    const Vec3 center = plane.alongS * face.s + plane.alongT * face.t + normal * plane.offset;
    const Real downward = -dot(normal, sweep.frame.up);
    addColumn(plane, patch, downward, sweep.frame.up, sweep.sums.wetted);
    addLead(center, downward * patch.depth.total, field, sweep);

    const Thrust extra = patch.moments * linearOver(plane, face, field.at(ExtraHead, center),
                                                    field.gradient(ExtraHead));
    const Thrust& depth = patch.depth;
    addThrust(plane, {-depth.total - extra.total, -depth.s - extra.s, -depth.t - extra.t},
              sweep.flow.pressure);

    const Vec3 velocity = field.vectorAt(Velocity, center);
    const Linear outward =
        linearOver(plane, face, dot(normal, velocity), normal * field.gradients(Velocity));
    const Linear gain = linearOver(plane, face, dot(normal, field.vectorAt(Acceleration, center)),
                                   normal * field.gradients(Acceleration));
    const PlaneMoments moving = patch.moments * layer;
    addThrust(plane, moving * outward, sweep.flow.velocity);
    addThrust(plane, moving * gain, sweep.flow.acceleration);
    motion.outward = {motion.outward.atOrigin - outward.atOrigin,
                      motion.outward.perS - outward.perS, motion.outward.perT - outward.perT};
    motion.slide = {motion.slide.s - dot(plane.alongS, velocity),
                    motion.slide.t - dot(plane.alongT, velocity)};
}

template <class Way, class Field>
class FacetRun {
public:
    BT_FLUID_INLINE FacetRun(const Field& field, Sweep& sweep) : field_(field), sweep_(sweep) {}

    /// Takes the facets of one block up to `end`. Those from `quadsEnd` on are
    /// triangles.
    HWY_NOINLINE void add(const FacetOf<Column>& block, std::size_t end, std::size_t quadsEnd) {
        if (count_ + widestLaneCount / Way::stride > capacity) finish();
        std::size_t count = count_;
        Soundings soundings = sweep_.soundings;
        for (std::size_t i = 0; i < end; i += Way::stride) {
            Wet& wet = wet_[count];
            wet.block = &block;
            wet.index = i;
            if (clip(block, Reader<Way>(i), i < quadsEnd, soundings, wet.patch)) ++count;
        }
        sweep_.soundings = soundings;
        count_ = count;
    }

    BT_FLUID_INLINE void finish() {
        if (count_ == 0) return;
        addLayers();
        addShadows();
        addDrags();
        count_ = 0;
    }

private:
    static constexpr std::size_t capacity = widestLaneCount;

    struct Wet {
        BT_FLUID_INLINE Reader<Way> reader() const { return Reader<Way>(index); }
        BT_FLUID_INLINE Plane plane() const { return planeOf(block->plane, reader()); }

        Patch patch;
        Sym3 leverage;
        const FacetOf<Column>* block;
        std::size_t index;
    };

    /// False where all is dry.
    BT_FLUID_INLINE bool clip(const FacetOf<Column>& block, Reader<Way> read, bool hasQuads,
                              Soundings& soundings, Patch& wet) const {
        const auto corner = [&](const SpotOf<Column>& spot, Real depth) HWY_ATTR {
            return Corner{read(spot.s), read(spot.t), depth};
        };
        const Real depthA = soundings.add(field_.depthAt(read(block.a)));
        const Real depthB = soundings.add(field_.depthAt(read(block.b)));
        const Real depthC = soundings.add(field_.depthAt(read(block.c)));
        const Real depthD = hasQuads ? soundings.add(field_.depthAt(read(block.d))) : depthC;
        if (!any(greater(greater(depthA, depthB), greater(depthC, depthD)) > 0.0F)) return false;

        Patch patch{};
        const Corner a = corner(block.spotA, depthA);
        const Corner c = corner(block.spotC, depthC);
        addTriangle<Field::flows>(a, corner(block.spotB, depthB), c, momentsOf(block.first, read),
                                  patch);
        if (hasQuads) {
            addTriangle<Field::flows>(a, c, corner(block.spotD, depthD),
                                      momentsOf(block.second, read), patch);
        }
        wet.moments = patch.moments;
        wet.halfWaterline = patch.halfWaterline;
        if constexpr (Field::flows) {
            wet.depth = patch.depth;
            wet.depthSquare = patch.depthSquare;
        }
        return true;
    }

    HWY_NOINLINE void addLayers() {
        Sym6 layer = sweep_.sums.wetted.layer;
        for (Wet *wet = wet_, *end = wet + count_; wet != end; ++wet) {
            const Plane plane = wet->plane();
            const PlaneMoments& m = wet->patch.moments;
            const Real thickness = wet->reader()(wet->block->layer);
            const Sym6 own = layerOf(
                plane, {m.area * thickness, m.s * thickness, m.t * thickness, m.ss, m.st, m.tt});
            wet->leverage = own.angular;
            layer += Sym6{own.linear, own.coupling, own.angular * thickness};
        }
        sweep_.sums.wetted.layer = layer;
    }

    HWY_NOINLINE void addShadows() {
        WettedOf<Real>& wetted = sweep_.sums.wetted;
        const Vec3 down = -sweep_.frame.up;
        Shadow shadow = sweep_.shadow;
        Real area = wetted.area;
        Real footprint = wetted.footprint;
        Real flatFootprint = wetted.flatFootprint;
        Real perimeter = wetted.waterplane.perimeter;
        for (const Wet *wet = wet_, *end = wet + count_; wet != end; ++wet) {
            const Plane plane = wet->plane();
            const PlaneMoments& moments = wet->patch.moments;
            const Real downward = dot(plane.normal, down);
            addShadow(plane, moments, wet->leverage, downward, shadow);
            const Real underside = greater(downward, 0.0F) * moments.area;
            const Spot& half = wet->patch.halfWaterline;
            area += moments.area;
            footprint += underside;
            flatFootprint += underside * downward;
            perimeter += 2.0F * squareRoot(half.s * half.s + half.t * half.t);
        }
        sweep_.shadow = shadow;
        wetted.area = area;
        wetted.footprint = footprint;
        wetted.flatFootprint = flatFootprint;
        wetted.waterplane.perimeter = perimeter;
    }

    HWY_NOINLINE void addDrags() {
        Vec6 pressure = sweep_.sums.pressureDrag;
        Vec6 suction = sweep_.sums.suction;
        Vec6 friction = sweep_.sums.friction;
        for (const Wet *wet = wet_, *end = wet + count_; wet != end; ++wet) {
            const Reader<Way> read = wet->reader();
            const Plane plane = wet->plane();
            const Face face = faceOf(wet->patch.moments, 1e-5F * read(wet->block->whole.area));
            FaceMotion motion = motionOf(plane, face, sweep_.velocity);
            if constexpr (Field::flows)
                addFlow(plane, wet->patch, face, read(wet->block->layer), field_, motion, sweep_);
            const auto [thrust, pressurePower] = pressureDrag(face, motion.outward);
            const Mask inLee = thrust.total > 0.0F;
            addThrust(plane, thrust, pressure);
            addThrust(plane,
                      {choose(inLee, thrust.total, 0.0F), choose(inLee, thrust.s, 0.0F),
                       choose(inLee, thrust.t, 0.0F)},
                      suction);
            const Real frictionPower = addSkinFriction(plane, face, motion, friction);
            if constexpr (Field::flows) {
                sweep_.flow.pressurePower += pressurePower;
                sweep_.flow.frictionPower += frictionPower;
            }
        }
        sweep_.sums.pressureDrag = pressure;
        sweep_.sums.suction = suction;
        sweep_.sums.friction = friction;
    }

    Wet wet_[capacity];
    const Field& field_;
    Sweep& sweep_;
    std::size_t count_ = 0;
};

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
