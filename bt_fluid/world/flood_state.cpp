// What is saved of a FloodingAction.

#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/forces/flooding/flooding_model.h"

namespace bt_fluid::detail {
namespace {

void serializeContents(Archive& archive, Contents& water) {
    archive.copies(water.volume, water.density, water.pumpRate, water.surcharge);
    for (Point* point : {&water.lean, &water.up, &water.center})
        archive.copies(point->x, point->y, point->z);
    archive.copies(water.level, water.area, water.lastVelocity, water.moving);
    archive.require(water.volume >= 0 && water.density >= 0 &&
                        std::isfinite(water.volume + water.density + water.pumpRate),
                    "a compartment's water");
}

/// False where a body that blew up has left the water with no way to lie.
bool liesSomehow(const Contents& water) {
    constexpr double beyondMeasure = 1e30;
    const double size = length(water.lean) + length(water.up) + length(water.center) +
                        std::abs(water.surcharge) + std::abs(water.level) + water.area;
    return water.area > 0 && size < beyondMeasure;
}

void serializeHole(Archive& archive, Hole& hole, std::size_t rooms) {
    archive.copies(hole.position, AsDouble{hole.area}, AsDouble{hole.dischargeCoefficient});
    hole.compartment = archive.number(hole.compartment.value_or(0), rooms, "a hole's compartment");
    const std::size_t beyond = archive.number(hole.neighbor.value_or(rooms), rooms, "a neighbor");
    hole.neighbor = beyond < rooms ? std::optional(beyond) : std::nullopt;
}

}  // namespace

void FloodingModel::serialize(Archive& archive) {
    if (!archive.match(contents_.size(), "the number of compartments")) return;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        Contents water = contents_[i];
        serializeContents(archive, water);
        archive.members(AsDouble{inflows_[i]});
        if (!archive.loading()) continue;
        const bool sound = liesSomehow(water);
        contents_[i] = sound ? water : Contents{water.volume, water.density, water.pumpRate};
        if (!sound) levelAtOnce(i);
    }

    // Holes are made in play, and cannot be taken away by the game.
    std::vector<Hole> holes = settings_.holes;
    std::vector<btScalar> flows = holeFlows_;
    holes.resize(archive.number(holes.size(), maxHoles, "the number of holes"));
    flows.resize(holes.size());
    for (std::size_t i = 0; i < holes.size(); ++i) {
        serializeHole(archive, holes[i], contents_.size());
        archive.copies(AsDouble{flows[i]});
        archive.refuse(layout_.place(holes[i], i));
    }
    if (!archive.loading()) return;
    settings_.holes = holes;
    holeFlows_ = flows;
    makeRoomForHoles();
}

}  // namespace bt_fluid::detail
