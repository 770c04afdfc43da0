#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bt_fluid/flooding.h"
#include "bt_fluid/forces/flooding/container.h"
#include "bt_fluid/geometry/box_tree.h"

namespace bt_fluid::detail {

/// A compartment as cut out of its hull.
struct Room {
    Container space;
    Region region;
    Bounds bounds;
    double permeability;

    double capacity() const { return space.volume() * permeability; }
};

/// A hull's compartments, in the body's frame.
struct Layout {
    std::vector<Room> rooms;
    Bounds bounds;  ///< Of the hull.

    std::optional<std::size_t> roomAt(const btVector3& point) const;
    std::string errorInArea(btScalar area) const;
    /// Empty if the hole is good, and has then been given its compartment.
    std::string place(Hole& hole, std::size_t index) const;
};

Result<Layout> layoutOf(const btCollisionShape* hull, const std::vector<Compartment>& compartments);

/// Empty if `index` is one of `count`.
std::string errorInIndex(std::string_view field, std::size_t index, std::size_t count);

}  // namespace bt_fluid::detail
