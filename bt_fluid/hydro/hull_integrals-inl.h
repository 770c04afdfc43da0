// The accumulators for the sums over the pieces of a hull.

#if defined(BT_FLUID_HYDRO_HULL_INTEGRALS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_HULL_INTEGRALS_INL_H
#undef BT_FLUID_HYDRO_HULL_INTEGRALS_INL_H
#else
#define BT_FLUID_HYDRO_HULL_INTEGRALS_INL_H
#endif

#include "bt_fluid/hydro/flow_field-inl.h"
#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/hydro/wetted-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// The greatest and least of a set of depths.
struct DepthExtremes {
    BT_FLUID_INLINE void add(Real greatest, Real least) {
        deepest = max(deepest, greatest);
        shallowest = min(shallowest, least);
    }

    Real deepest, shallowest;
};

/// A level surface over a uniform flow.
struct LevelField {
    static constexpr bool flows = false;

    Vec3 up;
    Real depth;

    BT_FLUID_INLINE Real depthAt(const Vec3& position) const { return depth - dot(position, up); }
    BT_FLUID_INLINE Vec3 depthGradient() const { return -up; }
    // An image is the reflection of a point through the hull's origin.
    BT_FLUID_INLINE Real depthAtImageOf(const Vec3& position) const {
        return depth + dot(position, up);
    }
    BT_FLUID_INLINE void addImages(DepthExtremes& extremes) const {
        extremes.add(2.0F * depth - extremes.shallowest, 2.0F * depth - extremes.deepest);
    }
};

/// What the sums need of a hull's flow shape.
struct Streamlining {
    Sym3 crossFlow;
    Vec3 axis;
    Real axialShare;
};

BT_FLUID_INLINE Streamlining streamliningOf(const FlowShapeOf<float>& shape) {
    return {broadcast(shape.crossFlow), broadcast(shape.axis), shape.axialShare};
}

struct HullIntegrals {
    SurfaceFrame frame;
    Vec6 velocity;
    Vec3 crossFlow;  ///< The part of the linear velocity that FlowShapeOf::crossFlow leaves.
    Vec3 axis;
    Real sense;    ///< 1 if the hull moves along its axis, and −1 if against it.
    bool hasAxis;  ///< False if no lane needs the axial sums.
    DepthExtremes extremes;
    Projection projection;
    InLanes<HullSumsOf> sums;
    InLanes<FlowSumsOf> flow;
};

template <class Field>
BT_FLUID_INLINE void addDrag(const Vec6& pressure, const Vec6& friction, const Vec6& velocity,
                             HullIntegrals& integrals) {
    integrals.sums.pressureDrag += pressure;
    integrals.sums.friction += friction;
    if constexpr (Field::flows) {
        const Vec3 closingFlow = integrals.velocity.linear - integrals.crossFlow;
        integrals.flow.pressurePower += dot(pressure.linear, closingFlow) - dot(pressure, velocity);
        integrals.flow.frictionPower += -dot(friction, velocity);
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
