#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bt_fluid/flooding.h"
#include "bt_fluid/forces/flooding/container.h"
#include "bt_fluid/geometry/box_tree.h"

namespace bt_fluid::detail {

/// The part of a hull that one compartment occupies.
struct CompartmentSpace {
    Container container;
    Region region;
    Bounds bounds;
    double permeability;

    double capacity() const { return container.volume() * permeability; }
};

/// A hull's compartments, in the body's frame.
struct Layout {
    std::vector<CompartmentSpace> spaces;
    Bounds bounds;  ///< These bound the whole hull.

    std::optional<std::size_t> compartmentAt(const btVector3& point) const;
    std::string errorInArea(btScalar area) const;
    /// Validates a hole and assigns its compartment. Returns an error message, or an empty string.
    std::string place(Hole& hole, std::size_t index) const;
};

Result<Layout> layoutOf(const btCollisionShape* hull, const std::vector<Compartment>& compartments);

/// Returns an error message, or an empty string if `index` is below `count`.
std::string errorInIndex(std::string_view field, std::size_t index, std::size_t count);

}  // namespace bt_fluid::detail
