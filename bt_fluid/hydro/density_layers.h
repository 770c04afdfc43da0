#pragma once

#include <cstdint>
#include <vector>

#include "bt_fluid/fields/water/water_body.h"
#include "bt_fluid/hydro/footprint.h"

namespace bt_fluid::detail {

/// All that lies under one surface, filled with a step in density. Any arrangement of waters is a
/// sum of these: oil over water is oil under its surface, plus the difference under the other.
struct DensityLayer {
    const WaterBody* waterBody;  ///< Good only within the substep.
    /// Names the water whose top or bottom the surface is, and `waterBody`. On adjoining waters it
    /// changes as the hull moves.
    std::uint64_t key;
    btVector3 current;  ///< In moving water, only the uniform part of the flow.
    btScalar level;     ///< Exact only in a water that is not moving.
    float density;      ///< Negative under the bottom of a water.
    float share;        ///< The step in how much of the space is water at all.
    bool moving;        ///< The surface and flow are the liquid's.
};

/// The serial number of the stratum's liquid, which can be looked up after the waters have changed.
inline std::uint64_t serialOf(const DensityLayer& densityLayer) {
    return densityLayer.key & 0xFFFFFFFFU;
}

/// A hull is seldom in more strata than this. More take memory from the heap.
inline constexpr std::size_t usualLayerCount = 4;
using DensityLayers = SmallVector<DensityLayer, usualLayerCount>;

/// Resolves the waters around a hull into strata. Surfaces and bottoms cut the hull exactly; a side
/// takes the share of the hull's footprint that is inside it. Adjoining waters with one surface
/// give one stratum, however many they are.
///
/// The object is only working memory. One that is kept allocates only for a new peak.
class DensityLayerFinder final : Footprint::CellVisitor {
public:
    /// Takes the waters in the order added, and gives the strata from the top down. They are good
    /// until the next call.
    const DensityLayers& findLayers(const std::vector<const WaterBody*>& waterBodies,
                                    const HullBox& box);

private:
    /// One water on the vertical through the hull's centre.
    struct Span {
        const WaterBody* waterBody;
        btScalar bottom;
        btScalar top;
        bool open;  ///< The top is its own surface, and not its region's lid.
    };
    /// The waters on one side of a boundary, each weighted by its share of the footprint.
    struct Mixture {
        const WaterBody* waterBody;  ///< The latest of them; null if there are none.
        double share, density;
        double momentum[3];
    };
    /// The tops and bottoms of waters that meet at one height, or on one moving surface.
    struct Boundary {
        const WaterBody* moving;  ///< Null if it is level.
        std::uint64_t place;      ///< Names the latest top or bottom in it.
        btScalar height;
        btScalar viscosity;  ///< Waters that lie side by side and differ in it are kept apart.
        Mixture above, below;
    };
    /// What a pattern of waves and flow gives at the hull's centre.
    struct Reading {
        std::uint64_t pattern;
        btScalar surface;
        btVector3 velocity;
    };

    bool findSpan(const WaterBody& waterBody, bool alone, Span& span, Footprint::Outline& outline);
    Reading read(const WaterBody& waterBody);
    void visit(double share, const std::uint32_t* first, const std::uint32_t* last) override;
    void addBoundary(btScalar height, bool atTop, const Span* above, const Span* below,
                     double share);
    void mix(const Span* span, double share, bool moving, Mixture& mixture);
    void addDensityLayers(const Boundary& boundary);

    const HullBox* box_ = nullptr;
    btScalar low_ = 0, high_ = 0;  ///< The heights between which the hull stays.
    btScalar tolerance_ = 0;       ///< Heights that differ by no more than this are one, m.
    Footprint footprint_;
    SmallVector<Span, Footprint::usualWaters> spans_;  ///< The latest water comes first.
    SmallVector<Reading, Footprint::usualWaters> readings_;
    SmallVector<Boundary, Footprint::usualWaters> boundaries_;
    DensityLayers densityLayers_;
};

}  // namespace bt_fluid::detail
