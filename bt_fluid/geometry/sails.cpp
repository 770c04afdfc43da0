// A shape's frame has no known up, so a sail is told from a deckless hull by its form and by its
// place beside the other pieces.

#include "bt_fluid/geometry/sails.h"

#include <algorithm>

#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/principal_axes.h"

namespace bt_fluid::detail {
namespace {

/// The measures of a piece's modelled faces, without any cap.
struct PieceForm {
    explicit PieceForm(const Piece& piece) : open(!piece.openFaces.empty()) {
        const Surface& faces = open ? piece.openFaces : piece.surface;
        const Moments moments = areaMoments(faces);
        Point opening;
        for (const Triangle& t : faces) opening += areaVector(t);
        area = moments.amount;
        center = moments.centroid();
        normal = normalized(opening);
        flatness = length(opening) / area;
        double steep = 0;
        for (const Triangle& t : faces) {
            const Point facing = areaVector(t);
            if (dot(facing, normal) < 0.35 * length(facing)) steep += length(facing);
        }
        steepShare = steep / area;

        const PrincipalAxes spread(moments.spread() * (1 / area));
        longAxis = spread.axes[0];
        extent = std::sqrt(12 * spread.values[0]);
        breadth = std::sqrt(12 * spread.values[1]);
        along = normalized(longAxis - normal * dot(longAxis, normal));
        for (const Triangle& t : faces) {
            for (const Point& corner : t) footprint.add(projected(corner));
        }
    }

    Point projected(const Point& p) const {
        return {dot(p, along), dot(p, cross(normal, along)), 0};
    }
    /// Returns true if a point is over or under the opening.
    bool spans(const Point& p) const { return footprint.overlaps({projected(p), projected(p)}); }
    /// A sail with a camber of 30% has a flatness of 0.8, and none of it is as steep as a hull's
    /// sides.
    bool isShallowSheet() const { return open && flatness > 0.65 && steepShare < 0.1; }
    /// A hemisphere has a flatness of 0.5.
    bool isDeepSheet() const { return open && flatness > 0.45 && extent < 2.2 * breadth; }

    bool open;
    double area, flatness, steepShare;
    double extent, breadth;  ///< Its two greatest sizes.
    Point center, normal, longAxis, along;
    Bounds footprint;
};

bool isSailOf(const PieceForm& sheet, const PieceForm& hull) {
    // Neither a spar nor a fitting is a hull.
    if (hull.breadth < 0.12 * sheet.breadth || hull.extent < 0.4 * sheet.extent) return false;
    if (sheet.spans(hull.center)) return false;
    if (hull.isShallowSheet()) return sheet.isShallowSheet() && hull.spans(sheet.center);
    // A spinnaker is as deep as a hull, but it opens along its boat.
    return sheet.isShallowSheet() || (sheet.isDeepSheet() && hull.extent > 1.8 * hull.breadth &&
                                      std::abs(dot(sheet.normal, hull.longAxis)) > 0.7);
}

}  // namespace

void removeSails(std::vector<Piece>& pieces) {
    const auto isOpen = [](const Piece& piece) { return !piece.openFaces.empty(); };
    if (pieces.size() < 2 || std::none_of(pieces.begin(), pieces.end(), isOpen)) return;
    const std::vector<PieceForm> forms(pieces.begin(), pieces.end());

    // The hull is among the largest pieces.
    constexpr std::size_t maxCandidates = 64;
    std::vector<const PieceForm*> hulls;
    for (const PieceForm& form : forms) hulls.push_back(&form);
    std::stable_sort(hulls.begin(), hulls.end(),
                     [](const PieceForm* a, const PieceForm* b) { return a->area > b->area; });
    hulls.resize(std::min(hulls.size(), maxCandidates));

    std::vector<bool> isSail;
    double keptArea = 0;
    double sailArea = 0;
    for (const PieceForm& form : forms) {
        isSail.push_back(form.open &&
                         std::any_of(hulls.begin(), hulls.end(), [&](const PieceForm* hull) {
                             return hull != &form && isSailOf(form, *hull);
                         }));
        (isSail.back() ? sailArea : keptArea) += form.area;
    }
    // With nothing left to carry them, the sheets were the hull.
    if (keptArea < 0.02 * sailArea) return;
    std::vector<Piece> kept;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (!isSail[i]) kept.push_back(std::move(pieces[i]));
    }
    pieces = std::move(kept);
}

}  // namespace bt_fluid::detail
