#include "bt_fluid/geometry/face_cutter.h"

namespace bt_fluid::detail {
namespace {

using Cut = FaceCutter::Cut;

/// Returns the part of the cut that is below the plane.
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
    // Faces that cross at a clear angle are cut where they meet exactly, which leaves no crack.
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
    std::optional<FaceCutter::Outcome> outcome;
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

FaceCutter::Outcome FaceCutter::classify(const std::function<Outcome(const Point&)>& outcomeAt,
                                         WorkBudget& budget, std::vector<Polygon>& kept) && {
    // The longest cuts are made first, and cuts are taken from the back.
    std::stable_sort(cuts_.begin(), cuts_.end(), [](const Cut& a, const Cut& b) {
        return dot(a.to - a.from, a.to - a.from) < dot(b.to - b.from, b.to - b.from);
    });
    std::vector<Fragment> fragments{{face_, std::move(cuts_), 0, {}}};
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        budget.left -= std::int64_t(fragments[i].cuts.size() + fragments[i].polygon.size());
        if (budget.exhausted()) return Outcome::Dropped;
        if (!splitFragment(fragments, i, tolerance_ / 2))
            fragments[i].outcome = outcomeAt(middleOf(fragments[i].polygon));
    }
    for (std::size_t i = fragments.size() - 1; i > 0; --i) {
        std::optional<Outcome>& whole = fragments[fragments[i].parent].outcome;
        whole = !whole || whole == fragments[i].outcome ? fragments[i].outcome : Outcome::Mixed;
    }
    // A fragment with the same outcome on both sides of its cut is output in one piece.
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        auto& [polygon, cuts, parent, outcome] = fragments[i];
        if (i > 0 && fragments[parent].outcome != Outcome::Mixed) continue;
        if (outcome == Outcome::Reversed) std::reverse(polygon.begin(), polygon.end());
        if (outcome == Outcome::Kept || outcome == Outcome::Reversed)
            kept.push_back(std::move(polygon));
    }
    return *fragments[0].outcome;
}

}  // namespace bt_fluid::detail
