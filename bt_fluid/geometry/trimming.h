#pragma once

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {

/// A solid that may hide part of a face.
struct Cover {
    Enclosure* solid = nullptr;
    /// Where the face lies flush with one of the solid's, facing the same way, only one may stay.
    bool winsTies = false;
    /// Faces closer than this touch.
    double tolerance = 0;
};

/// Adds the parts of the face that the cover leaves exposed. True if that is all of it. Gives up
/// when the solid's effort is exhausted.
bool appendExposed(const Polygon& face, const Point& normal, const Cover& cover,
                   std::vector<Polygon>& exposed);

}  // namespace bt_fluid::detail
