#pragma once

#include <functional>

#include "bt_fluid/geometry/enclosure.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {

/// Cuts a face where other triangles meet it, and classifies the fragments.
///
/// A fragment is classified by what lies just in front of it and just behind it. Cutting along the
/// outlines in those two offset planes makes touching and coplanar faces ordinary cases, so that
/// one point is enough to classify each fragment.
class FaceCutter {
public:
    enum class Outcome : std::uint8_t { Kept, Reversed, Dropped, Mixed };

    /// Two faces may be coincident if the sine of their angle is below this.
    static constexpr double flushSine = 0.01;

    /// A segment of an outline, in the face's plane.
    struct Cut {
        Point from, to;
        Point across;  ///< The segment's unit normal in that plane.
    };

    /// The face must outlive the cutter. Faces closer than `tolerance` count as touching.
    FaceCutter(const Polygon& face, const Point& normal, double tolerance)
        : face_(face), plane_{normal, face[0]}, tolerance_(tolerance) {}

    void cutInFront(const Triangle& other);
    void cutBehind(const Triangle& other);
    /// Cuts along the edges of a triangle that lies on the face.
    void cutAround(const Triangle& other);

    /// Classifies each fragment by calling `outcomeAt` with a point in it, and appends those that
    /// are not dropped to `kept`. Returns the outcome for the whole face. Stops when the budget
    /// runs out.
    Outcome classify(const std::function<Outcome(const Point&)>& outcomeAt, WorkBudget& budget,
                     std::vector<Polygon>& kept) &&;

private:
    void add(std::optional<Cut> cut);

    const Polygon& face_;
    Plane plane_;
    double tolerance_;
    std::vector<Cut> cuts_;
};

}  // namespace bt_fluid::detail
