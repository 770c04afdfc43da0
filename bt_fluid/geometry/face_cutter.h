#pragma once

#include <functional>

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {

/// Cuts a face where other triangles meet it, and sorts the fragments.
///
/// What matters to a fragment is what lies just in front of it and just behind it. Cutting along
/// the outlines in those two offset planes turns touching and flush faces into the general case, so
/// that one point can speak for each fragment.
class FaceCutter {
public:
    enum class Fate : std::uint8_t { Kept, Reversed, Dropped, Mixed };

    /// Faces at an angle with a smaller sine than this may lie on each other.
    static constexpr double flushSine = 0.01;

    /// A stretch of an outline, in the face's plane.
    struct Cut {
        Point from, to;
        Point across;  ///< Of length 1, in that plane.
    };

    /// The face must outlive it. Faces closer than `tolerance` touch.
    FaceCutter(const Polygon& face, const Point& normal, double tolerance)
        : face_(face), plane_{normal, face[0]}, tolerance_(tolerance) {}

    void cutInFront(const Triangle& other);
    void cutBehind(const Triangle& other);
    /// Along the edges of a triangle that lies on the face.
    void cutAround(const Triangle& other);

    /// Adds the fragments that stay, as `fateAt` decides from a point of each, and gives the fate
    /// of the whole. It gives up when the effort is exhausted.
    Fate sort(const std::function<Fate(const Point&)>& fateAt, Effort& effort,
              std::vector<Polygon>& staying) &&;

private:
    void add(std::optional<Cut> cut);

    const Polygon& face_;
    Plane plane_;
    double tolerance_;
    std::vector<Cut> cuts_;
};

}  // namespace bt_fluid::detail
