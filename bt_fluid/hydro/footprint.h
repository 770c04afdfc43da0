#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "bt_fluid/core/small_vector.h"
#include "bt_fluid/fields/water/level_frame.h"
#include "bt_fluid/hydro/hull_box.h"

namespace bt_fluid::detail {

/// A hull's projection on the level plane, divided by the sides of the waters around it.
///
/// The cuts are a binary space partition into convex cells, each of which is wholly inside or
/// outside each water. The cells' areas add up to the whole however the waters adjoin or overlap.
class Footprint {
public:
    /// Up to this many waters usually need no memory beyond the object's own.
    static constexpr std::size_t usualWaters = 16;

    /// A half plane. A point at p from the hull's centre is `inset + east · p.east + north ·
    /// p.north` metres inside it.
    struct Side {
        double inset, east, north;
        double tolerance;  ///< A cell that crosses it by no more than this is not cut, m.
    };
    /// The sides of one water that cross the footprint: at most four of a region, one river
    /// bank and one shoreline.
    struct Outline {
        std::array<Side, 6> sides;
        std::size_t count;
    };

    class CellVisitor {
    public:
        /// The range lists the outlines that hold a cell, in the order in which they were added.
        /// `share` is the cell's part of the whole footprint.
        virtual void visit(double share, const std::uint32_t* first, const std::uint32_t* last) = 0;

    protected:
        ~CellVisitor() = default;
    };

    /// Starts again, with no outlines.
    void reset(const HullBox& box, const LevelFrame& levelFrame);
    /// Adds a side to an outline if it crosses the footprint. Returns false if the whole footprint
    /// is outside it.
    bool bound(Outline& outline, double inset, const MapPoint& inward) const;
    void add(const Outline& outline) { outlines_.add(outline); }
    void forEachCell(CellVisitor& visitor);

private:
    struct Corner {
        double east, north;
    };

    void addCorners();
    /// The cell is the corners from `firstCorner` on, and the outlines that may hold some of it are
    /// the candidates from `firstCandidate` on.
    void divide(std::size_t firstCorner, std::size_t firstCandidate, CellVisitor& visitor);
    /// Drops the candidates that the cell is outside of. Returns the side that crosses the cell
    /// nearest to its middle, or null if none crosses it.
    const Side* chooseCut(std::size_t firstCorner, std::size_t firstCandidate);
    /// Adds the corners of the part of a cell inside a side, or outside it if `sign` is −1.
    void addClipped(std::size_t first, std::size_t last, const Side& side, double sign);
    double areaFrom(std::size_t firstCorner) const;

    std::array<Corner, 3> halfEdges_;
    double area_ = 0;
    SmallVector<Outline, usualWaters> outlines_;
    // These two are stacks, with a range for each level of the recursion.
    SmallVector<Corner, 128> corners_;
    SmallVector<std::uint32_t, 16 * usualWaters> candidates_;
};

}  // namespace bt_fluid::detail
