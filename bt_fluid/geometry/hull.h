#pragma once

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/flow_shape.h"
#include "bt_fluid/geometry/hull_pieces.h"
#include "bt_fluid/geometry/round_hull.h"
#include "bt_fluid/geometry/solid.h"
#include "bt_fluid/geometry/wetted.h"

namespace bt_fluid::detail {

/// A solid prepared for the force models, in its shape's frame.
struct Hull : HullPieces {
    /// Returns true if both hulls have the same counts of pieces, and so can share a BodyBatch.
    bool isAlike(const Hull& other) const {
        return facetCount == other.facetCount && quadCount == other.quadCount &&
               half.size() == other.half.size() && ballCount == other.ballCount &&
               isBall() == other.isBall() && round.has_value() == other.round.has_value() &&
               (!round || round->isCapsule == other.round->isCapsule);
    }
    bool isBall() const { return facetCount == 0 && ballCount == 1 && turnRadius == 0; }
    Bounds bounds() const {
        return {widened(boxCenter - boxHalfExtents), widened(boxCenter + boxHalfExtents)};
    }
    /// Returns the point that is furthest along `down`, a unit vector. On a detailed mesh it is the
    /// lowest of an even sample of the corners.
    Vec3 lowestPoint(const Vec3& down) const;

    /// One facet of each pair, if every facet has a twin (its reflection through the origin).
    /// Otherwise it is empty.
    std::vector<Padded<FacetOf<float>>> half;  ///< Quads come first.
    /// If it is set, it takes the place of the facets in a level fluid.
    std::optional<RoundHull> round;
    /// The facets' corners, without duplicates.
    std::vector<Vec3Of<Column>> corners;
    std::size_t cornerCount = 0;
    Sym6 facetAddedMass{};  ///< WettedOf::faceAddedMass for all facets.
    Vec3 volumeMoment{};
    float volume = 0;
    float area = 0;
    float diameter = 0;    ///< Twice the greatest distance from the centre of volume.
    float radius = 0;      ///< The greatest distance from the origin.
    float turnRadius = 0;  ///< How far a turn of one radian about the origin can move the outline.
    Vec3 boxCenter{};
    Vec3 boxHalfExtents{};
    AxialSumsOf<float> facetAxialSums{};
    Padded<FlowShapeOf<float>> flowShape{};
};

/// The inside of a tank needs no flow shape, which can take milliseconds to find.
enum class FlowAround { Needed, NotNeeded };

Hull hullOf(const Solid& solid, FlowAround flow = FlowAround::Needed);

}  // namespace bt_fluid::detail
