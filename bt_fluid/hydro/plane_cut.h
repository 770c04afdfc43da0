#pragma once

#include "bt_fluid/geometry/hull.h"

namespace bt_fluid::detail {

/// The part of a hull under a plane, and its section in that plane, in the hull's frame.
struct PlaneCut {
    float volume;
    Vec3 volumeMoment;
    float deepest, shallowest;  ///< The depths of the hull's lowest and highest points.
    float area;
    Vec3 areaCenter;   ///< It is projected on the parallel plane through the origin.
    Sym3 areaInertia;  ///< ∫ (r × up)(r × up)ᵀ dA about that centre.
};

/// `depth` is that of the hull's origin under the plane.
PlaneCut cutByPlane(const Hull& hull, const Vec3& up, float depth);

}  // namespace bt_fluid::detail
