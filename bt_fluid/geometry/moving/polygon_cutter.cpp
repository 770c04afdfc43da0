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
            section.add(dot(zeroCrossing(corners[i], heights[i], corners[j], heights[j]), direction));
    }
    return section;
}

}  // namespace

Placement inverseOf(const Placement& placement) {
    const Matrix& m = placement.basis;
    const Matrix basis = Matrix{cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)}.transposed() *
                         (1 / m.determinant());
    return {basis, -(basis * placement.origin)};
}

CuttingSolid::CuttingSolid(Surface surface)
    : surface_(std::move(surface)),
      tree_(treeOf(surface_)),
      givenBounds_(boundsOf(surface_)),
      bounds_(givenBounds_) {
    normals_.reserve(surface_.size());
    for (const Triangle& triangle : surface_) normals_.push_back(normalized(areaVector(triangle)));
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
            points_.push_back(zeroCrossing(from, heights_[i], points_[span.first + j], heights_[j]));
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

bool PolygonCutter::subtractAt(const CuttingSolid& solid, double offset) {
    const Placement toSolid = solid.fromHull_ * Placement{Matrix::scaling(1), normal_ * offset};
    const Placement back{solid.toHull_.basis, solid.toHull_.origin - normal_ * offset};
    const Point normal = normalized(solid.toHull_.basis.transposed() * normal_);
    bool mayTie = false;
    next_.clear();
    for (const Span whole : left_) {
        const Span local = mapped(whole, toSolid);
        const Bounds reach = boundsOf(local).grown(3 * tolerance_);
        if (!reach.overlaps(solid.givenBounds_)) {
            next_.push_back(whole);
            continue;
        }
        const Plane plane{normal, points_[local.first]};
        parts_.assign(1, local);
        solid.tree_.forEachNear(reach, [&](int index) {
            const Triangle& t = solid.surface_[index];
            const std::array heights{plane.heightOf(t[0]), plane.heightOf(t[1]),
                                     plane.heightOf(t[2])};
            const double low = std::min({heights[0], heights[1], heights[2]});
            const double high = std::max({heights[0], heights[1], heights[2]});
            if (low > 0 || high < -3 * tolerance_) return;
            mayTie = mayTie || dot(solid.normals_[index], normal) > 0.999;
            if (high > 0) splitAt(t, solid.normals_[index], plane, heights);
        });
        const auto isHidden = [&](Span part) {
            Point middle;
            for (std::size_t i = 0; i < part.count; ++i) middle += points_[part.first + i];
            middle = middle / double(part.count);
            return solid.givenBounds_.overlaps({middle, middle}) &&
                   windingNumberAt(middle, solid.surface_, solid.tree_) > 0;
        };
        const auto hidden = std::remove_if(parts_.begin(), parts_.end(), isHidden);
        if (hidden == parts_.end()) {
            next_.push_back(whole);
            continue;
        }
        isWhole_ = false;
        for (auto part = parts_.begin(); part != hidden; ++part)
            next_.push_back(mapped(*part, back));
    }
    left_.swap(next_);
    return mayTie;
}

void PolygonCutter::subtract(const CuttingSolid& solid, bool winsTies) {
    Bounds reach;
    for (const Span span : left_) reach.add(boundsOf(span));
    if (left_.empty() || !reach.grown(tolerance_).overlaps(solid.bounds_)) return;
    if (subtractAt(solid, tolerance_) && winsTies) subtractAt(solid, -tolerance_);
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
