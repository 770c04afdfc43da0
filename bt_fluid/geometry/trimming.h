#pragma once

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {

/// A solid that may hide part of a face.
struct Occluder {
    Enclosure* solid = nullptr;
    /// True if the solid's face is the one to keep where two coincident faces point the same way.
    bool winsTies = false;
    /// Faces closer than this count as touching.
    double tolerance = 0;
};

/// Appends the parts of the face that the occluder leaves exposed, and returns true if that is the
/// whole face. Stops when the solid's budget runs out.
bool appendExposed(const Polygon& face, const Point& normal, const Occluder& occluder,
                   std::vector<Polygon>& exposed);

}  // namespace bt_fluid::detail
