#include "bt_fluid/geometry/union.h"

#include "bt_fluid/geometry/trimming.h"

namespace bt_fluid::detail {
namespace {

/// A ball that penetrates by less than this share of its radius counts as only touching. The
/// overlap is then under a millionth of its volume.
constexpr double touchingDepth = 1e-3;

/// The budget allows a few seconds of work, and more for a large shape.
constexpr std::int64_t baseBudget = 50'000'000;
constexpr std::int64_t budgetPerTriangle = 200;

/// Consecutive triangles of a surface that form one convex polygon.
struct Face {
    Polygon polygon;
    Point normal;
    std::size_t first = 0, end = 0;
};

/// Merges triangles into faces, which are cut into fewer fragments than the triangles would be.
std::vector<Face> facesOf(const Surface& surface, double tolerance) {
    constexpr std::size_t maxCorners = 64;
    std::vector<Face> faces;
    for (std::size_t i = 0; i < surface.size(); ++i) {
        const Triangle& triangle = surface[i];
        Face face{{triangle.begin(), triangle.end()}, normalized(areaVector(triangle)), i, i + 1};
        while (!faces.empty() && faces.back().polygon.size() < maxCorners) {
            const Face& last = faces.back();
            const Plane plane{last.normal, last.polygon[0]};
            const auto offPlane = [&](const Point& p) {
                return std::abs(plane.heightOf(p)) > tolerance;
            };
            if (dot(last.normal, face.normal) < 0.5 ||
                std::any_of(face.polygon.begin(), face.polygon.end(), offPlane)) {
                break;
            }
            auto both = joined(last.polygon, face.polygon, last.normal, tolerance);
            if (!both) break;
            face = {std::move(*both), last.normal, last.first, face.end};
            faces.pop_back();
        }
        faces.push_back(std::move(face));
    }
    return faces;
}

/// Joins the fragments of cuts that a later occluder made unnecessary.
void rejoin(std::vector<Polygon>& fragments, const Point& normal, double tolerance) {
    constexpr std::size_t maxFragments = 500;  // Every pair is tried.
    if (fragments.size() > maxFragments) return;
    for (std::size_t i = 0; i < fragments.size(); ++i) {
        for (std::size_t j = 0; j < i;) {
            auto both = joined(fragments[i], fragments[j], normal, tolerance);
            if (!both) {
                ++j;
                continue;
            }
            fragments[i--] = std::move(*both);
            fragments.erase(fragments.begin() + std::ptrdiff_t(j));
            j = 0;
        }
    }
}

std::vector<Bounds> boundsOfEach(const std::vector<Piece>& pieces) {
    std::vector<Bounds> boxes;
    for (const Piece& piece : pieces) {
        boxes.push_back(boundsOf(piece.surface));
        if (const auto& ball = piece.ball) {
            boxes.back().add(Bounds{ball->center, ball->center}.grown(ball->radius));
        }
    }
    return boxes;
}

class Union {
public:
    Union(const std::vector<Piece>& pieces, const std::vector<Bounds>& boxes)
        : pieces_(pieces), tree_(boxes), tolerance_(boundsOf(boxes).noise()) {
        for (const Piece& piece : pieces) {
            enclosures_.emplace_back(piece.surface, budget_);
            budget_.left += budgetPerTriangle * std::int64_t(piece.surface.size());
            volumes_.push_back(volumeMoments(piece.surface).amount);
        }
        for (int i = 0; i < int(pieces.size()); ++i)
            isFreeBall_.push_back(isBallWithoutOverlap(i, boxes[i]));
    }

    Result<Solid> solid() {
        Solid solid;
        for (int i = 0; i < int(pieces_.size()); ++i) {
            if (isFreeBall_[i]) {
                solid.balls.push_back(*pieces_[i].ball);
            } else if (Part part = exposedPart(i); !part.triangles.empty()) {
                solid.parts.push_back(std::move(part));
            }
            if (budget_.exhausted()) {
                return Error{"Shape: its " + std::to_string(pieces_.size()) +
                             " pieces intersect too many times to be merged; use a "
                             "simpler shape"};
            }
        }
        return solid;
    }

private:
    bool isBallWithoutOverlap(int index, const Bounds& bounds) {
        const std::optional<Ball>& ball = pieces_[index].ball;
        if (!ball) return false;
        bool overlaps = false;
        tree_.forEachNear(bounds, [&](int other) {
            if (overlaps || other == index) return;
            if (const std::optional<Ball>& second = pieces_[other].ball) {
                const double depth =
                    ball->radius + second->radius - length(ball->center - second->center);
                overlaps = depth > touchingDepth * std::min(ball->radius, second->radius);
            } else {
                Enclosure& solid = enclosures_[other];
                overlaps = solid.contains(ball->center) ||
                           solid.comesWithin(ball->radius * (1 - touchingDepth), ball->center);
            }
        });
        return !overlaps;
    }

    /// Large pieces cut first and keep their coincident faces, which gives fewer fragments.
    bool hasPriority(int a, int b) const {
        return volumes_[a] != volumes_[b] ? volumes_[a] > volumes_[b] : a < b;
    }

    std::vector<int> occludersOf(int index, const Bounds& place) {
        std::vector<int> occluders;
        tree_.forEachNear(place.grown(tolerance_), [&](int other) {
            if (other != index && !isFreeBall_[other]) occluders.push_back(other);
        });
        budget_.left -= std::int64_t(occluders.size());
        std::sort(occluders.begin(), occluders.end(),
                  [&](int a, int b) { return hasPriority(a, b); });
        return occluders;
    }

    /// Returns the exposed fragments of a face, or no value if all of it is exposed.
    std::optional<std::vector<Polygon>> trimmed(int index, const Face& face) {
        std::vector<Polygon> fragments{face.polygon};
        bool whole = true;
        for (const int other : occludersOf(index, boundsOf(face.polygon))) {
            budget_.left -= std::int64_t(fragments.size());
            if (fragments.empty() || budget_.exhausted()) break;
            const Occluder occluder{&enclosures_[other], hasPriority(other, index), tolerance_};
            const Bounds reach = occluder.solid->bounds().grown(tolerance_);
            std::vector<Polygon> exposed;
            for (Polygon& fragment : fragments) {
                if (reach.overlaps(boundsOf(fragment))) {
                    whole = appendExposed(fragment, face.normal, occluder, exposed) && whole;
                } else {
                    exposed.push_back(std::move(fragment));
                }
            }
            fragments = std::move(exposed);
        }
        if (whole) return {};
        rejoin(fragments, face.normal, tolerance_ / 2);
        return fragments;
    }

    Part exposedPart(int index) {
        const Surface& surface = pieces_[index].surface;
        if (occludersOf(index, enclosures_[index].bounds()).empty()) return {surface};
        Part part;
        for (const Face& face : facesOf(surface, tolerance_ * 1e-3)) {
            if (const auto fragments = trimmed(index, face)) {
                for (const Polygon& fragment : *fragments) appendFan(fragment, part.triangles);
            } else {
                part.triangles.insert(part.triangles.end(), surface.data() + face.first,
                                      surface.data() + face.end);
            }
        }
        return part;
    }

    const std::vector<Piece>& pieces_;
    BoxTree tree_;
    double tolerance_;
    WorkBudget budget_{baseBudget};
    std::vector<Enclosure> enclosures_;
    std::vector<double> volumes_;
    std::vector<bool> isFreeBall_;
};

}  // namespace

Result<Solid> unionOf(const std::vector<Piece>& pieces) {
    Result<Solid> solid = Union(pieces, boundsOfEach(pieces)).solid();
    if (solid && pieces.size() == 1) solid->round = pieces[0].round;
    return solid;
}

}  // namespace bt_fluid::detail
