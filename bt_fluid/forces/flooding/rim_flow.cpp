// This file has the flow over a compartment's rim, and the air that a capsized compartment traps.

#include <algorithm>
#include <array>

#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/flooding/flood_water.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

static_assert(Basin::maxWeirs <= probeCapacity);

bool FloodWater::sampleRim(const CompartmentSpace& space, const Substep& substep,
                           WaterSample* samples) {
    const btTransform& pose = body().pose();
    const btVector3 center = pose(toVector(space.container.center()));
    const Interiors& interiors = context()->buoyancy.interiors;
    const std::size_t count = space.rim.size();
    const Point up = toPoint(substep.up * pose.getBasis());
    double lowest = Bounds::huge;
    for (const Weir& weir : space.rim) lowest = std::min(lowest, dot(up, weir.crest));
    if (substep.onlyWater != nullptr && !substep.hasActiveWakes &&
        !interiors.find(asGuest(), center) &&
        lowest + substep.up.dot(pose.getOrigin()) > substep.onlyWater->highest()) {
        return false;
    }

    std::array<btVector3, Basin::maxWeirs> crests;
    btScalar reach = 0;
    for (std::size_t i = 0; i < count; ++i) {
        crests[i] = pose(toVector(space.rim[i].crest));
        btSetMax(reach, crests[i].distance2(center));
    }
    if (!interiors.replaceSamples(asGuest(), center, crests.data(), samples, count)) {
        for (std::size_t i = 0; i < count; ++i)
            crests[i] = driven().withoutWake(crests[i], substep.up);
        sampler_.read(context()->waters, driven().withoutWake(center, substep.up), btSqrt(reach),
                      crests.data(), samples, count);
    }
    return std::any_of(samples, samples + count, [](const WaterSample& s) { return s.depth > 0; });
}

/// A weir of length b, with the heads H and h over its two sides, passes
/// C b (h + ⅔ (H − h)) √(2g (H − h)). So it is an orifice of that area, up to its share of the
/// whole opening.
void FloodWater::collectWeirs(std::size_t compartment, const Substep& substep) {
    constexpr double dischargeCoefficient = 0.6;
    const CompartmentSpace& space = layout_->spaces[compartment];
    pockets_[compartment] = {};
    contents_[compartment].awash = false;
    if (rim_ == Rim::Nothing || space.rim.empty()) return;
    std::array<WaterSample, Basin::maxWeirs> samples;
    const bool covered = rim_ == Rim::BothWays && sampleRim(space, substep, samples.data());
    Tank& tank = network_.tanks[compartment];
    if (!covered && tank.volume == 0) return;
    levelIfDry(compartment);
    tank.area = contents_[compartment].area;
    contents_[compartment].awash = covered && tank.volume > 0.98 * tank.capacity;
    // Water falls through all of an opening that faces down, however shallow it is.
    const double downward = std::max(-dot(space.facing, contents_[compartment].up), 0.0);

    for (std::size_t i = 0; i < space.rim.size(); ++i) {
        const Weir& weir = space.rim[i];
        OutsideWater outside;
        if (covered && samples[i].depth > 0) {
            outside = {samples[i].depth, samples[i].waterBody->density(),
                       toVec3(samples[i].velocity)};
        }
        const double inside = std::max(depthIn(compartment, weir.crest), 0.0);
        const double high = std::max(inside, outside.head);
        const double low = std::min(inside, outside.head);
        if (high == 0) continue;
        const double height = std::min(low + (high - low) * 2 / 3 + downward * space.openingHeight,
                                       space.openingHeight);
        addOrifice({Orifice::weir, compartment}, weir.crest,
                   dischargeCoefficient * weir.length * height, outside, substep);
    }
    if (covered) trapAir(compartment, samples.data());
}

/// Air leaves only through the highest opening, so water can rise beyond that opening only by
/// compressing it, by Boyle's law. While the sea covers the whole rim, no air can enter either.
void FloodWater::trapAir(std::size_t compartment, const WaterSample* samples) {
    const CompartmentSpace& space = layout_->spaces[compartment];
    const CompartmentWater& water = contents_[compartment];
    Tank& tank = network_.tanks[compartment];
    AirPocket& pocket = pockets_[compartment];

    std::size_t top = 0;
    pocket.trapped = true;
    for (std::size_t i = 0; i < space.rim.size(); ++i) {
        if (dot(water.up, space.rim[i].crest - space.rim[top].crest) > 0) top = i;
        pocket.trapped = pocket.trapped && samples[i].depth > 0;
    }
    double ventLevel = dot(water.up, space.rim[top].crest);
    for (const Hole& hole : *holes_) {
        if (hole.area == 0 || (hole.compartment != compartment && hole.neighbor != compartment))
            continue;
        ventLevel = std::max(ventLevel, dot(water.up, toPoint(hole.position)));
        pocket.trapped = false;
    }
    double vented = space.permeability * space.container.cutAt(water.up, ventLevel).volume;
    // The weirs stand for the rim only at their middles.
    if (vented > 0.98 * tank.capacity) vented = tank.capacity;

    double compressed = tank.volume;
    if (pocket.trapped) {
        constexpr double atmosphere = 101325;  // Pa
        const double head =
            samples[top].depth - std::max(depthIn(compartment, space.rim[top].crest), 0.0);
        const double weight = samples[top].waterBody->density() * context()->waters.gravity();
        pocket.pressure = std::max(1 + weight * head * context()->waters.meter() / atmosphere, 0.1);
        compressed = std::max(tank.capacity - water.air / pocket.pressure, 0.0);
        pocket.leastVolume = std::min(tank.volume, compressed);
    }
    pocket.vents = vented > compressed;
    tank.capacity = std::max(vented, compressed);
    tank.volume = std::min(tank.volume, tank.capacity);
}

}  // namespace bt_fluid::detail
