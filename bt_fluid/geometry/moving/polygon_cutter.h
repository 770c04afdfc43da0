#pragma once

#include <optional>

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/placement.h"
#include "bt_fluid/geometry/polygon.h"

namespace bt_fluid::detail {

/// A closed surface that can be moved about in a hull's frame, and cut out of polygons there.
class CuttingSolid {
public:
    /// The surface must not be empty.
    explicit CuttingSolid(Surface surface);

    /// Moves the solid from where its surface was given. The placement must not mirror it.
    void place(const Placement& placement);
    const Placement& placement() const { return toHull_; }
    /// Returns the present direction of what was a unit normal in the given surface.
    Point placedNormal(const Point& normal) const;
    const Bounds& givenBounds() const { return givenBounds_; }
    const Bounds& bounds() const { return bounds_; }

private:
    friend class PolygonCutter;

    Surface surface_;
    std::vector<Point> normals_;
    std::vector<Plane> sides_;     ///< Empty unless the solid is convex and has few of them.
    std::optional<BoxTree> tree_;  ///< It is made only if there are no `sides_`.
    Bounds givenBounds_, bounds_;
    Placement toHull_, fromHull_;
};

/// Cuts solids out of a facet. It follows the rules of appendExposed, which is its reference, but
/// keeps all its polygons in buffers that it uses again, and so is fit to run in every substep.
class PolygonCutter {
public:
    PolygonCutter();

    /// Faces closer than `tolerance` count as touching.
    void start(const Quad& corners, const Point& normal, double tolerance);
    /// Removes what the solid hides. If `winsTies`, that includes its own faces' places.
    void subtract(const CuttingSolid& solid, bool winsTies);
    /// Removes what is outside a box. A facet on a side of the box is kept only on a low side.
    void keepWithin(const Bounds& box);

    /// Returns true if nothing has been removed.
    bool isWhole() const { return isWhole_; }
    /// Calls `visit(quad)` for each part of what is left. A triangle repeats its last corner.
    template <class Visit>
    void forEachQuad(const Visit& visit) const {
        for (const Span& span : left_) {
            const Point* const corner = &points_[span.first];
            for (std::size_t i = 1; i + 1 < span.count; i += 2)
                visit(Quad{corner[0], corner[i], corner[i + 1],
                           corner[std::min(i + 2, span.count - 1)]});
        }
    }

private:
    /// A convex polygon in `points_`.
    struct Span {
        std::size_t first, count;
    };

    Span add(std::initializer_list<Point> corners);
    Span mapped(Span span, const Placement& placement);
    Bounds boundsOf(Span span) const;
    /// Writes the heights of a polygon's corners to `heights_`, and returns the least and greatest.
    std::pair<double, double> measure(Span span, const Plane& plane);
    /// Returns the part of the polygon that was last measured where `side` times the height is
    /// positive.
    Span partOf(Span span, double side);
    /// Splits each of `parts_` that the triangle passes through. They lie in `plane`.
    void splitAt(const Triangle& triangle, const Point& normal, const Plane& plane,
                 const std::array<double, 3>& heights);
    /// These two leave in `parts_` what is outside the solid of a polygon in the solid's frame, and
    /// return false if that is all of it.
    bool clipBySides(const CuttingSolid& solid, Span polygon, const Point& normal);
    bool clipByTriangles(const CuttingSolid& solid, Span polygon, const Point& normal);
    /// Removes the places that are inside the solid when moved by `offset` along the normal.
    void subtractAt(const CuttingSolid& solid, double offset);

    std::vector<Point> points_;
    std::vector<double> heights_;
    std::vector<Span> left_, next_, parts_;
    Point normal_;
    Bounds reach_;
    double tolerance_ = 0;
    bool isWhole_ = true;
    /// True if the clipping met a face that may coincide with the facet and point the same way.
    bool mayTie_ = false;
};

inline Quad cornersOf(const FacetOf<float>& facet) {
    return {widened(facet.a), widened(facet.b), widened(facet.c), widened(facet.d)};
}

/// Calls `visit` with each of a box's eight corners.
template <class Visit>
void forEachCorner(const Bounds& box, const Visit& visit) {
    for (const double x : {box.low.x, box.high.x}) {
        for (const double y : {box.low.y, box.high.y}) {
            for (const double z : {box.low.z, box.high.z}) visit(Point{x, y, z});
        }
    }
}

}  // namespace bt_fluid::detail
