#include "bt_fluid/forces/flooding/layout.h"

#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/geometry/region_cut.h"

namespace bt_fluid::detail {
namespace {

/// A hole may be outside the hull by this share of its diagonal, because a game's visible hull
/// differs from its collision shape.
constexpr double holeTolerance = 0.05;

Bounds boundsAround(const Solid& solid) {
    Bounds bounds;
    forEachExtreme(solid, [&](const Point& center, double radius) {
        bounds.add(Bounds{center, center}.grown(radius));
    });
    return bounds;
}

std::string describe(const Bounds& bounds) {
    return "which reaches from " + toText(toVector(bounds.low)) + " to " +
           toText(toVector(bounds.high)) + " in the body's frame";
}

std::string errorIn(const Compartment& compartment) {
    Checks checks;
    checks.positive("permeability", compartment.permeability)
        .within("permeability", compartment.permeability, 0, 1);
    if (!checks.error().empty()) return checks.error();
    const std::string error = detail::errorIn(compartment.region);
    return error.empty() ? error : "its region's " + error;
}

std::string overlapOf(const Solid& solid, const CompartmentSpace& space,
                      const std::vector<CompartmentSpace>& earlier) {
    for (std::size_t i = 0; i < earlier.size(); ++i) {
        if (!space.bounds.grown(-space.bounds.noise()).overlaps(earlier[i].bounds)) continue;
        const double shared = volumeMoments(partWithin(solid, earlier[i].region)).amount;
        if (shared > 1e-3 * std::min(space.container.volume(), earlier[i].container.volume())) {
            return "it shares " + toText(shared) + " m³ with compartment " + std::to_string(i) +
                   "; compartments may touch but not overlap";
        }
    }
    return {};
}

double openingHeightOf(const Basin& basin) {
    double rimLength = 0;
    for (const Weir& weir : basin.rim) rimLength += weir.length;
    return rimLength > 0 ? basin.openArea / rimLength : 0;
}

/// Returns how far a point is inside both a space's region and its bounds. It is negative outside.
double insetIn(const CompartmentSpace& space, const Point& point) {
    double inset = space.region.inset(toVector(point));
    for (int axis = 0; axis < 3; ++axis) {
        inset = std::min(
            {inset, point[axis] - space.bounds.low[axis], space.bounds.high[axis] - point[axis]});
    }
    return inset;
}

}  // namespace

CompartmentSpace::CompartmentSpace(const Solid& part, const Compartment& compartment)
    : container(part),
      surface(part),
      region(compartment.region),
      bounds(boundsAround(part)),
      permeability(compartment.permeability) {}

std::string errorInIndex(std::string_view field, std::size_t index, std::size_t count) {
    if (index < count) return {};
    return std::string(field) + " is " + std::to_string(index) +
           (count == 0 ? ", but there is none" : "; it must be below " + std::to_string(count));
}

Result<Layout> layoutOf(const Solid& solid, const std::vector<Compartment>& compartments) {
    Checks count;
    count.within("the number of compartments", double(compartments.size()), 1, maxCompartments);
    if (!count.error().empty()) return Error{count.error()};

    Layout layout{{}, boundsAround(solid)};
    const double minVolume = 1e-9 * volumeMoments(solid).amount;
    for (const Compartment& compartment : compartments) {
        const std::string name = "Compartment " + std::to_string(layout.spaces.size()) + ": ";
        if (const std::string error = errorIn(compartment); !error.empty()) {
            return Error{name + error};
        }
        const Solid part = partWithin(solid, compartment.region);
        if (!(volumeMoments(part).amount > minVolume)) {
            return Error{name + "its region at " + toText(compartment.region.pose().getOrigin()) +
                         " is outside the hull, " + describe(layout.bounds) +
                         "; it must enclose part of the hull"};
        }
        CompartmentSpace space(part, compartment);
        if (const std::string error = overlapOf(part, space, layout.spaces); !error.empty()) {
            return Error{name + error};
        }
        layout.spaces.push_back(std::move(space));
    }
    return layout;
}

Layout layoutOf(const std::vector<Basin>& basins, const Bounds& bounds) {
    Layout layout{{}, bounds, true};
    for (const Basin& basin : basins) {
        CompartmentSpace& space = layout.spaces.emplace_back(basin.space, Compartment{});
        space.rim = basin.rim;
        space.openingHeight = openingHeightOf(basin);
        space.facing = basin.facing;
    }
    return layout;
}

Result<Layout> layoutOf(const std::vector<Basin>& basins, const Bounds& bounds,
                        const std::vector<Compartment>& compartments) {
    if (compartments.size() == 1 && !compartments[0].region.bounded() &&
        errorIn(compartments[0]).empty()) {
        Layout layout = layoutOf(basins, bounds);
        for (CompartmentSpace& space : layout.spaces)
            space.permeability = compartments[0].permeability;
        return layout;
    }
    Solid all;
    for (const Basin& basin : basins) all.parts.push_back({surfaceOf(basin.space)});
    Result<Layout> layout = layoutOf(all, compartments);
    if (!layout) return layout;
    layout->bounds = bounds;
    layout->ofBasins = true;
    // What comes over the rim runs into the nearest compartment.
    for (const Basin& basin : basins) {
        for (const Weir& weir : basin.rim) {
            CompartmentSpace& nearest = *std::max_element(
                layout->spaces.begin(), layout->spaces.end(), [&](const auto& a, const auto& b) {
                    return insetIn(a, weir.crest) < insetIn(b, weir.crest);
                });
            nearest.rim.push_back(weir);
            nearest.openingHeight = openingHeightOf(basin);
            nearest.facing = basin.facing;
        }
    }
    for (CompartmentSpace& space : layout->spaces) {
        if (space.rim.size() <= Basin::maxWeirs) continue;
        // It spans several basins. Every few weirs then stand for those between them.
        const std::size_t stride = space.rim.size() / Basin::maxWeirs + 1;
        std::vector<Weir> fewer;
        for (std::size_t i = 0; i < space.rim.size(); ++i) {
            if (i % stride == 0) fewer.push_back({space.rim[i].crest});
            fewer.back().length += space.rim[i].length;
        }
        space.rim = std::move(fewer);
    }
    return layout;
}

double Layout::volume() const {
    double sum = 0;
    for (const CompartmentSpace& space : spaces) sum += space.container.volume();
    return sum;
}

std::optional<std::size_t> Layout::compartmentAt(const btVector3& point) const {
    const Point place = toPoint(point);
    const double slack = holeTolerance * bounds.diagonal();
    std::optional<std::size_t> nearest;
    double deepest = -slack;
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        const double inset = ofBasins ? insetIn(spaces[i], place) : spaces[i].region.inset(point);
        if (inset > deepest && spaces[i].bounds.grown(slack).overlaps({place, place})) {
            nearest = i;
            deepest = inset;
        }
    }
    return nearest;
}

std::string Layout::errorInArea(btScalar area) const {
    const double size = bounds.diagonal();
    return Checks()
        .notNegative("area", area)
        .require(area <= 4 * size * size, "area", area, "no larger than the hull")
        .error();
}

std::string Layout::place(Hole& hole, std::size_t index) const {
    const std::string name = "Hole " + std::to_string(index) + ": ";
    const Point position = toPoint(hole.position);
    Checks checks;
    checks.finite("position", hole.position)
        .require(bounds.grown(holeTolerance * bounds.diagonal()).overlaps({position, position}),
                 "position", hole.position, "on the hull, " + describe(bounds))
        .within("dischargeCoefficient", hole.dischargeCoefficient, 0, 1);
    if (!hole.compartment) hole.compartment = compartmentAt(hole.position);
    checks.require(hole.compartment.has_value(), "position", hole.position,
                   "at a compartment, unless the hole names one");
    if (!checks.error().empty()) return name + checks.error();

    std::string error = errorInArea(hole.area);
    if (error.empty()) error = errorInIndex("compartment", *hole.compartment, spaces.size());
    if (error.empty() && hole.neighbor) {
        error = *hole.neighbor == *hole.compartment
                    ? "neighbor and compartment are both " + std::to_string(*hole.neighbor) +
                          "; name the compartment on each side"
                    : errorInIndex("neighbor", *hole.neighbor, spaces.size());
    }
    return error.empty() ? error : name + error;
}

}  // namespace bt_fluid::detail
