#include "bt_fluid/forces/flooding/flow_network.h"

#include <algorithm>
#include <cmath>

namespace bt_fluid::detail {
namespace {

/// Under this head, in metres, the flow turns linear: a square root has no slope to solve on at 0.
constexpr double creepingHead = 1e-5;

bool isDoor(const Channel& channel) {
    return channel.far != Channel::outside;
}

double stored(const Basin& basin, double rise) {
    return std::clamp(basin.area * rise, -basin.volume, basin.capacity - basin.volume);
}

bool fillsUp(const Basin& basin) {
    return basin.area * basin.rise >= basin.capacity - basin.volume;
}

/// The zero of a function that never falls, searched for outward from 0.
template <class Function>
double zeroOf(const Function& function) {
    const double atStart = function(0.0);
    if (atStart == 0) return 0;
    const auto isShort = [&](double x) { return function(x) * atStart > 0; };
    double inner = 0;
    double outer = atStart > 0 ? -creepingHead : creepingHead;
    for (int i = 0; i < 20 && isShort(outer); ++i) {
        inner = outer;
        outer *= 4;
    }
    for (int i = 0; i < 28; ++i) {
        const double middle = (inner + outer) / 2;
        (isShort(middle) ? inner : outer) = middle;
    }
    return outer;
}

}  // namespace

void FlowNetwork::reserve(std::size_t basinCount, std::size_t channelCount) {
    basins.resize(basinCount);
    members_.reserve(basinCount);
    channels.reserve(channelCount);
    crossing_.reserve(channelCount);
}

double FlowNetwork::densityBeyond(const Channel& channel) const {
    return isDoor(channel) ? basins[channel.far].density : channel.outsideDensity;
}

double FlowNetwork::headAcross(const Channel& channel, double nearShift, double farShift) const {
    const Basin& near = basins[channel.near];
    const double farRise = isDoor(channel) ? basins[channel.far].rise + farShift : 0;
    const double farDensity = densityBeyond(channel);
    const double pressure = farDensity * std::max(channel.farDepth + farRise, 0.0) -
                            near.density * std::max(channel.nearDepth + near.rise + nearShift, 0.0);
    return pressure / (pressure > 0 ? farDensity : near.density);
}

double FlowNetwork::flowThrough(const Channel& channel, double nearShift, double farShift) const {
    const double head = headAcross(channel, nearShift, farShift);
    return channel.conductance * head / std::sqrt(std::abs(head) + creepingHead);
}

/// Raises or lowers a group's basins together, until they store what flows into them.
void FlowNetwork::balance(std::size_t group) {
    const auto isIn = [&](std::size_t basin) {
        return basin != Channel::outside && basins[basin].group == group;
    };
    crossing_.clear();
    for (const Channel& channel : channels) {
        if (isIn(channel.near) != isIn(channel.far)) crossing_.push_back(&channel);
    }
    if (crossing_.empty()) return;
    members_.clear();
    for (const Basin& basin : basins) {
        if (basin.group == group) members_.push_back(&basin);
    }

    const double shift = zeroOf([&](double x) {
        double excess = 0;
        for (const Basin* basin : members_) excess += stored(*basin, basin->rise + x);
        for (const Channel* channel : crossing_) {
            excess +=
                isIn(channel->near) ? -flowThrough(*channel, x, 0) : flowThrough(*channel, 0, x);
        }
        return excess;
    });
    for (Basin& basin : basins) {
        if (basin.group == group) basin.rise += shift;
    }
}

/// Full basins with a wide door between them hold each other's pressure, so that one at a time
/// they would take thousands of turns to find it.
void FlowNetwork::balanceFullGroups() {
    for (const Channel& door : channels) {
        if (!isDoor(door) || !fillsUp(basins[door.near]) || !fillsUp(basins[door.far])) continue;
        const std::size_t kept = basins[door.near].group;
        const std::size_t merged = basins[door.far].group;
        if (kept == merged) continue;
        for (Basin& basin : basins) {
            if (basin.group == merged) basin.group = kept;
        }
        balance(kept);
    }
}

/// Moves as much of what is pending as there is water and room for. True if that was any.
bool FlowNetwork::transfer(Channel& channel) {
    const bool inward = channel.pending > 0;
    Basin* const far = isDoor(channel) ? &basins[channel.far] : nullptr;
    Basin* const source = inward ? far : &basins[channel.near];
    Basin* const target = inward ? &basins[channel.near] : far;
    double amount = std::abs(channel.pending);
    if (source != nullptr) amount = std::min(amount, source->volume);
    if (target != nullptr) amount = std::min(amount, target->capacity - target->volume);
    if (!(amount > 0)) return false;

    if (source != nullptr) source->volume -= amount;
    if (target != nullptr) {
        const double density = source != nullptr ? source->density : channel.outsideDensity;
        target->volume = std::min(target->volume + amount, target->capacity);
        target->density += (density - target->density) * (amount / target->volume);
    }
    channel.moved += inward ? amount : -amount;
    channel.pending -= inward ? amount : -amount;
    return true;
}

void FlowNetwork::run() {
    const bool hasDoors = std::any_of(channels.begin(), channels.end(), isDoor);
    for (int sweep = 0; sweep < (hasDoors ? 4 : 1); ++sweep) {
        for (std::size_t i = 0; i < basins.size(); ++i) basins[i].group = i;
        for (std::size_t i = 0; i < basins.size(); ++i) balance(i);
        balanceFullGroups();
    }
    for (Channel& channel : channels) {
        channel.head = headAcross(channel, 0, 0);
        channel.pending = flowThrough(channel, 0, 0);
        channel.moved = 0;
    }
    // Water that passes through a full or an empty basin waits for the hole before or after it.
    bool moving = true;
    for (std::size_t pass = 0; moving && pass <= basins.size(); ++pass) {
        moving = false;
        for (Channel& channel : channels) moving = transfer(channel) || moving;
    }
}

}  // namespace bt_fluid::detail
