#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/fields/water/water_body.h"
#include "bt_fluid/hydro/footprint.h"

namespace bt_fluid::detail {

/// The space below one surface, filled with a difference in density. Any arrangement of waters is a
/// sum of such layers. Oil on water is a layer of oil below the oil's surface, plus a layer of the
/// density difference below the water's surface.
struct DensityLayer {
    const WaterBody* waterBody;  ///< Valid only within the substep.
    /// Identifies the surface (the top or bottom of a water) and `waterBody`. Where waters adjoin,
    /// it changes as the hull moves.
    std::uint64_t key;
    btVector3 current;  ///< In moving water, only the uniform part of the flow.
    btScalar level;     ///< Exact only in a water that is not moving.
    float density;      ///< Negative under the bottom of a water.
    float share;        ///< The change across the surface in the share of the space that is water.
    bool moving;        ///< True if the surface and the flow must be sampled from `waterBody`.
};

/// Returns the serial number of the layer's water. Unlike the pointer, it is still safe to use
/// after waters were added or removed.
inline std::uint64_t serialOf(const DensityLayer& densityLayer) {
    return densityLayer.key & 0xFFFFFFFFU;
}

/// A hull is seldom in more layers than this. Further layers are allocated on the heap.
inline constexpr std::size_t usualLayerCount = 4;
using DensityLayers = SmallVector<DensityLayer, usualLayerCount>;

/// Converts the waters around a hull into density layers. Surfaces and bottoms cut the hull
/// exactly. At its sides, a water is weighted by the share of the hull's footprint that is inside
/// it. Adjoining waters with a common surface give one layer.
///
/// The object holds only working memory. When it is reused, it allocates only if it must grow.
class DensityLayerFinder final : Footprint::CellVisitor {
public:
    /// Takes the waters in the order in which they were added, and returns the layers from the top
    /// down. The result is valid until the next call.
    const DensityLayers& findLayers(const std::vector<const WaterBody*>& waterBodies,
                                    const HullBox& box);

private:
    /// One water on the vertical through the hull's centre.
    struct Span {
        const WaterBody* waterBody;
        btScalar bottom;
        btScalar top;
        bool open;  ///< True if the top is the water's surface, and not its region's lid.
    };
    /// The waters on one side of a boundary, each weighted by its share of the footprint.
    struct Mixture {
        const WaterBody* waterBody;  ///< The one that was added last; null if there are none.
        double share, density;
        double momentum[3];
    };
    /// The tops and bottoms of waters that meet at one height, or on one moving surface.
    struct Boundary {
        const WaterBody* moving;  ///< Null if it is level.
        std::uint64_t id;         ///< Identifies the top or bottom that was added last.
        btScalar height;
        btScalar viscosity;  ///< Adjoining waters of different viscosity get separate boundaries.
        Mixture above, below;
    };
    /// The surface height and velocity of one wave pattern at the hull's centre.
    struct CenterSample {
        std::uint64_t pattern;
        btScalar surface;
        btVector3 velocity;
    };

    bool findSpan(const WaterBody& waterBody, bool alone, Span& span, Footprint::Outline& outline);
    CenterSample sampleAtCenter(const WaterBody& waterBody);
    void visit(double share, const std::uint32_t* first, const std::uint32_t* last) override;
    void addBoundary(btScalar height, bool atTop, const Span* above, const Span* below,
                     double share);
    void mix(const Span* span, double share, bool moving, Mixture& mixture);
    void addDensityLayers(const Boundary& boundary);

    const HullBox* box_ = nullptr;
    btScalar low_ = 0, high_ = 0;  ///< The heights between which the hull stays.
    btScalar tolerance_ = 0;       ///< Heights that are this close count as equal, m.
    Footprint footprint_;
    /// The water that was added last comes first.
    SmallVector<Span, Footprint::usualWaters> spans_;
    SmallVector<CenterSample, Footprint::usualWaters> samples_;
    SmallVector<Boundary, Footprint::usualWaters> boundaries_;
    DensityLayers densityLayers_;
};

}  // namespace bt_fluid::detail
