#include "bt_fluid/geometry/moving/polygon_cutter.h"

#include "bt_fluid/geometry/enclosure.h"

namespace bt_fluid::detail {
namespace {

/// The range that some points cover along a line.
struct Interval {
    double low = Bounds::huge, high = -Bounds::huge;

    void add(double x) { low = std::min(low, x), high = std::max(high, x); }
};

/// Returns the range along `direction` of a polygon's section at the height of zero.
Interval sectionOf(const Point* corners, const double* heights, std::size_t count,
                   const Point& direction) {
    Interval section;
    for (std::size_t i = count - 1, j = 0; j < count; i = j++) {
        if ((heights[i] > 0) != (heights[j] > 0))
            section.add(
                dot(zeroCrossing(corners[i], heights[i], corners[j], heights[j]), direction));
    }
    return section;
}

/// Returns the planes of a convex surface's faces, or none if it is not convex or has many.
std::vector<Plane> sidesOf(const Surface& surface, const std::vector<Point>& normals,
                           double slack) {
    constexpr std::size_t mostTriangles = 64;
    std::vector<Plane> sides;
    for (std::size_t i = 0; i < surface.size() && surface.size() <= mostTriangles; ++i) {
        const Plane side{normals[i], surface[i][0]};
        for (const Triangle& t : surface) {
            if (std::max({side.heightOf(t[0]), side.heightOf(t[1]), side.heightOf(t[2])}) > slack)
                return {};
        }
        const auto isSame = [&](const Plane& other) {
            return length(other.normal - side.normal) < 1e-9;
        };
        if (length(side.normal) > 0 && std::none_of(sides.begin(), sides.end(), isSame))
            sides.push_back(side);
    }
    return sides;
}

}  // namespace

CuttingSolid::CuttingSolid(Surface surface)
    : surface_(std::move(surface)), givenBounds_(boundsOf(surface_)), bounds_(givenBounds_) {
    normals_.reserve(surface_.size());
    for (const Triangle& triangle : surface_) normals_.push_back(normalized(areaVector(triangle)));
    sides_ = sidesOf(surface_, normals_, 1e-9 * givenBounds_.diagonal());
    if (sides_.empty()) tree_ = treeOf(surface_);
}

void CuttingSolid::place(const Placement& placement) {
    toHull_ = placement;
    fromHull_ = inverseOf(placement);
    bounds_ = {};
    forEachCorner(givenBounds_, [&](const Point& corner) { bounds_.add(placement(corner)); });
}

Point CuttingSolid::placedNormal(const Point& normal) const {
    return normalized(fromHull_.basis.transposed() * normal);
}

PolygonCutter::PolygonCutter() {
    constexpr std::size_t usualParts = 256;
    points_.reserve(16 * usualParts);
    heights_.reserve(usualParts);
    for (std::vector<Span>* spans : {&left_, &next_, &parts_}) spans->reserve(usualParts);
}

PolygonCutter::Span PolygonCutter::add(std::initializer_list<Point> corners) {
    points_.insert(points_.end(), corners);
    return {points_.size() - corners.size(), corners.size()};
}

void PolygonCutter::start(const Quad& corners, const Point& normal, double tolerance) {
    points_.clear();
    left_.clear();
    normal_ = normal;
    tolerance_ = tolerance;
    isWhole_ = true;
    reach_ = detail::boundsOf(corners).grown(tolerance);
    const auto& [a, b, c, d] = corners;
    if (dot(areaVector({b, c, d}), normal) > 0 && dot(areaVector({d, a, b}), normal) > 0)
        return left_.push_back(add({a, b, c, d}));
    left_.push_back(add({a, b, c}));
    if (!(c == d)) left_.push_back(add({a, c, d}));
}

PolygonCutter::Span PolygonCutter::mapped(Span span, const Placement& placement) {
    for (std::size_t i = 0; i < span.count; ++i)
        points_.push_back(placement(points_[span.first + i]));
    return {points_.size() - span.count, span.count};
}

Bounds PolygonCutter::boundsOf(Span span) const {
    Bounds bounds;
    for (std::size_t i = 0; i < span.count; ++i) bounds.add(points_[span.first + i]);
    return bounds;
}

std::pair<double, double> PolygonCutter::measure(Span span, const Plane& plane) {
    if (heights_.size() < span.count) heights_.resize(span.count);
    Interval range;
    for (std::size_t i = 0; i < span.count; ++i)
        range.add(heights_[i] = plane.heightOf(points_[span.first + i]));
    return {range.low, range.high};
}

PolygonCutter::Span PolygonCutter::partOf(Span span, double side) {
    const std::size_t first = points_.size();
    for (std::size_t i = span.count - 1, j = 0; j < span.count; i = j++) {
        const Point from = points_[span.first + i];
        if (side * heights_[i] >= 0) points_.push_back(from);
        if (heights_[i] * heights_[j] < 0)
            points_.push_back(
                zeroCrossing(from, heights_[i], points_[span.first + j], heights_[j]));
    }
    return {first, points_.size() - first};
}

void PolygonCutter::splitAt(const Triangle& triangle, const Point& normal, const Plane& plane,
                            const std::array<double, 3>& heights) {
    const Point direction = cross(plane.normal, normal);
    const Interval segment = sectionOf(triangle.data(), heights.data(), 3, direction);
    // A part is not split for a strip that is narrower than the tolerance.
    const double margin = 0.5 * tolerance_ * length(direction);
    for (std::size_t i = 0, count = parts_.size(); i < count; ++i) {
        const Span part = parts_[i];
        const auto [low, high] = measure(part, {normal, triangle[0]});
        if (low >= -margin || high <= margin) continue;
        const Interval chord =
            sectionOf(&points_[part.first], heights_.data(), part.count, direction);
        if (chord.high <= segment.low + margin || chord.low >= segment.high - margin) continue;
        parts_[i] = partOf(part, 1);
        parts_.push_back(partOf(part, -1));
    }
}

bool PolygonCutter::clipBySides(const CuttingSolid& solid, Span polygon, const Point& normal) {
    for (const Plane& side : solid.sides_) {
        const double low = measure(polygon, side).first;
        if (low > 3 * tolerance_) return false;
        mayTie_ = mayTie_ || (low > -tolerance_ && dot(side.normal, normal) > 0.999);
    }
    parts_.clear();
    for (const Plane& side : solid.sides_) {
        const auto [low, high] = measure(polygon, side);
        if (high <= 0) continue;
        const double margin = 0.5 * tolerance_ * length(cross(normal, side.normal));
        if (high <= margin) continue;
        if (low >= -margin) return false;
        parts_.push_back(partOf(polygon, 1));
        polygon = partOf(polygon, -1);
    }
    return true;
}

bool PolygonCutter::clipByTriangles(const CuttingSolid& solid, Span polygon, const Point& normal) {
    const Plane plane{normal, points_[polygon.first]};
    parts_.assign(1, polygon);
    solid.tree_->forEachNear(boundsOf(polygon).grown(3 * tolerance_), [&](int index) {
        const Triangle& t = solid.surface_[index];
        const std::array heights{plane.heightOf(t[0]), plane.heightOf(t[1]), plane.heightOf(t[2])};
        const double low = std::min({heights[0], heights[1], heights[2]});
        const double high = std::max({heights[0], heights[1], heights[2]});
        if (low > 0 || high < -3 * tolerance_) return;
        mayTie_ = mayTie_ || dot(solid.normals_[index], normal) > 0.999;
        if (high > 0) splitAt(t, solid.normals_[index], plane, heights);
    });
    const auto isHidden = [&](Span part) {
        Point middle;
        for (std::size_t i = 0; i < part.count; ++i) middle += points_[part.first + i];
        middle = middle / double(part.count);
        return solid.givenBounds_.overlaps({middle, middle}) &&
               windingNumberAt(middle, solid.surface_, *solid.tree_) > 0;
    };
    const std::size_t count = parts_.size();
    parts_.erase(std::remove_if(parts_.begin(), parts_.end(), isHidden), parts_.end());
    return parts_.size() < count;
}

void PolygonCutter::subtractAt(const CuttingSolid& solid, double offset) {
    const Placement toSolid{solid.fromHull_.basis, solid.fromHull_(normal_ * offset)};
    const Placement back{solid.toHull_.basis, solid.toHull_.origin - normal_ * offset};
    const Point normal = normalized(solid.toHull_.basis.transposed() * normal_);
    const Bounds reach = solid.bounds_.grown(2 * tolerance_);
    next_.clear();
    for (const Span whole : left_) {
        const std::size_t used = points_.size();
        bool isCut = reach.overlaps(boundsOf(whole));
        if (isCut) {
            const Span local = mapped(whole, toSolid);
            isCut = solid.tree_ ? clipByTriangles(solid, local, normal)
                                : clipBySides(solid, local, normal);
        }
        if (!isCut) {
            points_.resize(used);
            next_.push_back(whole);
            continue;
        }
        isWhole_ = false;
        for (const Span part : parts_) next_.push_back(mapped(part, back));
    }
    left_.swap(next_);
}

void PolygonCutter::subtract(const CuttingSolid& solid, bool winsTies) {
    if (left_.empty() || !reach_.overlaps(solid.bounds_)) return;
    mayTie_ = false;
    subtractAt(solid, tolerance_);
    if (mayTie_ && winsTies) subtractAt(solid, -tolerance_);
}

void PolygonCutter::keepWithin(const Bounds& box) {
    next_.clear();
    for (Span span : left_) {
        for (int axis = 0; axis < 3 && span.count > 0; ++axis) {
            const Point along{double(axis == 0), double(axis == 1), double(axis == 2)};
            for (const double side : {1.0, -1.0}) {
                const auto [low, high] =
                    measure(span, {along, along * (side > 0 ? box.low : box.high)[axis]});
                if (span.count == 0 || (side > 0 ? low >= 0 : low < 0 && high <= 0)) continue;
                isWhole_ = false;
                span = low < 0 && high > 0 ? partOf(span, side) : Span{0, 0};
            }
        }
        if (span.count > 0) next_.push_back(span);
    }
    left_.swap(next_);
}

}  // namespace bt_fluid::detail
