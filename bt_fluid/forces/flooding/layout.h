#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bt_fluid/flooding.h"
#include "bt_fluid/forces/flooding/container.h"
#include "bt_fluid/geometry/basins/envelope.h"
#include "bt_fluid/geometry/closed_surface.h"

namespace bt_fluid::detail {

/// The part of a hull that one compartment occupies.
struct CompartmentSpace {
    CompartmentSpace(const Solid& part, const Compartment& compartment);

    Container container;
    ClosedSurface surface;
    Region region;
    Bounds bounds;
    double permeability;
    std::vector<Weir> rim;
    double openingHeight = 0;  ///< The area within the rim, divided by the rim's length.
    Point facing;              ///< As Basin::facing.

    double capacity() const { return container.volume() * permeability; }
};

/// A hull's compartments, in the body's frame.
struct Layout {
    std::vector<CompartmentSpace> spaces;
    Bounds bounds;          ///< These bound the whole hull.
    bool ofBasins = false;  ///< True if the spaces are cut from basins, and not from a solid.

    double volume() const;
    std::optional<std::size_t> compartmentAt(const btVector3& point) const;
    std::string errorInArea(btScalar area) const;
    /// Validates a hole and assigns its compartment. Returns an error message, or an empty string.
    std::string place(Hole& hole, std::size_t index) const;
};

/// Cuts the compartments from a solid.
Result<Layout> layoutOf(const Solid& solid, const std::vector<Compartment>& compartments);
/// Makes a compartment of each basin. `bounds` are the hull's.
Layout layoutOf(const std::vector<Basin>& basins, const Bounds& bounds);
/// Cuts the compartments from the basins. A single one without bounds stands for all basins.
Result<Layout> layoutOf(const std::vector<Basin>& basins, const Bounds& bounds,
                        const std::vector<Compartment>& compartments);

/// Returns an error message, or an empty string if `index` is below `count`.
std::string errorInIndex(std::string_view field, std::size_t index, std::size_t count);

}  // namespace bt_fluid::detail
