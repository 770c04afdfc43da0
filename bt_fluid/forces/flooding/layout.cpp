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

}  // namespace

std::string errorInIndex(std::string_view field, std::size_t index, std::size_t count) {
    if (index < count) return {};
    return std::string(field) + " is " + std::to_string(index) +
           (count == 0 ? ", but there is none" : "; it must be below " + std::to_string(count));
}

Result<Layout> layoutOf(const btCollisionShape* hull,
                        const std::vector<Compartment>& compartments) {
    Checks count;
    count.within("the number of compartments", double(compartments.size()), 1, maxCompartments);
    if (!count.error().empty()) return Error{count.error()};
    if (hull == nullptr) return Error{"the body has no shape; give it one, or set shape"};
    const Result<Solid> solid = solidOf(*hull);
    if (!solid) return Error{solid.error()};

    Layout layout{{}, boundsAround(*solid)};
    const double minVolume = 1e-9 * volumeMoments(*solid).amount;
    for (const Compartment& compartment : compartments) {
        const std::string name = "Compartment " + std::to_string(layout.spaces.size()) + ": ";
        if (const std::string error = errorIn(compartment); !error.empty()) {
            return Error{name + error};
        }
        const Solid part = partWithin(*solid, compartment.region);
        if (!(volumeMoments(part).amount > minVolume)) {
            return Error{name + "its region at " + toText(compartment.region.pose().getOrigin()) +
                         " is outside the hull, " + describe(layout.bounds) +
                         "; it must enclose part of the hull"};
        }
        CompartmentSpace space{Container(part), compartment.region, boundsAround(part),
                               compartment.permeability};
        if (const std::string error = overlapOf(part, space, layout.spaces); !error.empty()) {
            return Error{name + error};
        }
        layout.spaces.push_back(std::move(space));
    }
    return layout;
}

std::optional<std::size_t> Layout::compartmentAt(const btVector3& point) const {
    const Point place = toPoint(point);
    const double slack = holeTolerance * bounds.diagonal();
    std::optional<std::size_t> nearest;
    double deepest = -slack;
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        const double inset = spaces[i].region.inset(point);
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
