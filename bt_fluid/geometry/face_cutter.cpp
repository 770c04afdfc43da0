#include "bt_fluid/geometry/face_cutter.h"

namespace bt_fluid::detail {
namespace {

using Cut = FaceCutter::Cut;

/// The part of the cut that is below the plane.
std::optional<Cut> clipped(Cut cut, const Plane& plane) {
    const double from = plane.heightOf(cut.from);
    const double to = plane.heightOf(cut.to);
    if (from >= 0 && to >= 0) return {};
    if (from > 0 || to > 0)
        (from > 0 ? cut.from : cut.to) = zeroCrossing(cut.from, from, cut.to, to);
    return cut;
}

std::optional<Cut> cutBy(const Triangle& triangle, const Plane& face, double offset) {
    std::array<Point, 2> ends;
    int found = 0;
    for (int i = 0; i < 3; ++i) {
        const Point& a = triangle[i];
        const Point& b = triangle[(i + 1) % 3];
        const double heightA = face.heightOf(a) - offset;
        const double heightB = face.heightOf(b) - offset;
        if ((heightA < 0) != (heightB < 0)) ends[found++] = zeroCrossing(a, heightA, b, heightB);
    }
    if (found == 0) return {};
    const Point normal = normalized(areaVector(triangle));
    const double cosine = dot(normal, face.normal);
    const Point slope = normal - face.normal * cosine;
    const double sine = length(slope);
    if (sine == 0) return {};
    // Faces that cross at a real angle are cut where they truly meet, which leaves no crack.
    const Point slide =
        sine > FaceCutter::flushSine ? slope * (offset * cosine / (sine * sine)) : Point{};
    const Point back = slide - face.normal * offset;
    return Cut{ends[0] + back, ends[1] + back, slope / sine};
}

/// A node of the binary partition of a face.
struct Fragment {
    Polygon polygon;
    std::vector<Cut> cuts;
    std::size_t parent = 0;
    std::optional<FaceCutter::Fate> fate;
};

/// Splits the fragment along its longest cut that leaves something on both sides.
bool splitFragment(std::vector<Fragment>& fragments, std::size_t index, double tolerance) {
    std::vector<Cut> cuts = std::move(fragments[index].cuts);
    while (!cuts.empty()) {
        const Plane plane{cuts.back().across, cuts.back().from};
        cuts.pop_back();
        auto halves = split(fragments[index].polygon, plane, tolerance);
        if (!halves) continue;
        const auto addHalf = [&](Polygon& polygon, const Plane& limit) {
            fragments.push_back({std::move(polygon), {}, index, {}});
            for (const Cut& cut : cuts) {
                if (const auto part = clipped(cut, limit)) fragments.back().cuts.push_back(*part);
            }
        };
        addHalf(halves->first, plane);
        addHalf(halves->second, {-plane.normal, plane.point});
        return true;
    }
    return false;
}

}  // namespace

void FaceCutter::add(std::optional<Cut> cut) {
    for (std::size_t i = 0; cut && i < face_.size(); ++i) {
        const Point edge = face_[(i + 1) % face_.size()] - face_[i];
        cut = clipped(*cut, {normalized(cross(edge, plane_.normal)), face_[i]});
    }
    if (cut) cuts_.push_back(*cut);
}

void FaceCutter::cutInFront(const Triangle& other) {
    add(cutBy(other, plane_, tolerance_));
}

void FaceCutter::cutBehind(const Triangle& other) {
    add(cutBy(other, plane_, -tolerance_));
}

void FaceCutter::cutAround(const Triangle& other) {
    const auto dropped = [&](const Point& p) { return p - plane_.normal * plane_.heightOf(p); };
    for (int i = 0; i < 3; ++i) {
        const Point from = dropped(other[i]);
        const Point to = dropped(other[(i + 1) % 3]);
        add(Cut{from, to, normalized(cross(to - from, plane_.normal))});
    }
}

FaceCutter::Fate FaceCutter::sort(const std::function<Fate(const Point&)>& fateAt, Effort& effort,
                                  std::vector<Polygon>& staying) && {
    // The longest go first, and so are taken from the back.
    std::stable_sort(cuts_.begin(), cuts_.end(), [](const Cut& a, const Cut& b) {
        return dot(a.to - a.from, a.to - a.from) < dot(b.to - b.from, b.to - b.from);
    });
    std::vector<Fragment> fragments{{face_, std::move(cuts_), 0, {}}};
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        effort.left -= std::int64_t(fragments[i].cuts.size() + fragments[i].polygon.size());
        if (effort.exhausted()) return Fate::Dropped;
        if (!splitFragment(fragments, i, tolerance_ / 2))
            fragments[i].fate = fateAt(middleOf(fragments[i].polygon));
    }
    for (std::size_t i = fragments.size() - 1; i > 0; --i) {
        std::optional<Fate>& whole = fragments[fragments[i].parent].fate;
        whole = !whole || whole == fragments[i].fate ? fragments[i].fate : Fate::Mixed;
    }
    // A fragment with one fate on both sides of its cut goes out whole.
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        auto& [polygon, cuts, parent, fate] = fragments[i];
        if (i > 0 && fragments[parent].fate != Fate::Mixed) continue;
        if (fate == Fate::Reversed) std::reverse(polygon.begin(), polygon.end());
        if (fate == Fate::Kept || fate == Fate::Reversed) staying.push_back(std::move(polygon));
    }
    return *fragments[0].fate;
}

}  // namespace bt_fluid::detail
