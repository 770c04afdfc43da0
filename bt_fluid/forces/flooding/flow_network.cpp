#include "bt_fluid/forces/flooding/flow_network.h"

#include <algorithm>
#include <cmath>

namespace bt_fluid::detail {
namespace {

/// Below this head the flow is linear, because a square root has an infinite slope at 0. It is
/// in the world's unit of length.
constexpr double linearFlowHead = 1e-5;

bool isDoor(const Orifice& orifice) {
    return orifice.far != Orifice::outside;
}

double stored(const Tank& tank, double rise) {
    return std::clamp(tank.area * rise, -tank.volume, tank.capacity - tank.volume);
}

bool fillsUp(const Tank& tank) {
    return tank.area * tank.rise >= tank.capacity - tank.volume;
}

/// Returns the zero of a non-decreasing function, searching outward from 0.
template <class Function>
double zeroOf(const Function& function) {
    const double atStart = function(0.0);
    if (atStart == 0) return 0;
    const auto isShort = [&](double x) { return function(x) * atStart > 0; };
    double inner = 0;
    double outer = atStart > 0 ? -linearFlowHead : linearFlowHead;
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

void FlowNetwork::reserve(std::size_t tankCount, std::size_t orificeCount) {
    tanks.resize(tankCount);
    members_.reserve(tankCount);
    orifices.reserve(orificeCount);
    crossing_.reserve(orificeCount);
}

double FlowNetwork::densityBeyond(const Orifice& orifice) const {
    return isDoor(orifice) ? tanks[orifice.far].density : orifice.outsideDensity;
}

double FlowNetwork::headAcross(const Orifice& orifice, double nearShift, double farShift) const {
    const Tank& near = tanks[orifice.near];
    const double farRise = isDoor(orifice) ? tanks[orifice.far].rise + farShift : 0;
    const double farDensity = densityBeyond(orifice);
    const double pressure = farDensity * std::max(orifice.farDepth + farRise, 0.0) -
                            near.density * std::max(orifice.nearDepth + near.rise + nearShift, 0.0);
    return pressure / (pressure > 0 ? farDensity : near.density);
}

double FlowNetwork::flowThrough(const Orifice& orifice, double nearShift, double farShift) const {
    const double head = headAcross(orifice, nearShift, farShift);
    return orifice.conductance * head / std::sqrt(std::abs(head) + linearFlowHead);
}

/// Raises or lowers a group's tanks together, until they store what flows into them.
void FlowNetwork::balance(std::size_t group) {
    const auto isIn = [&](std::size_t tank) {
        return tank != Orifice::outside && tanks[tank].group == group;
    };
    crossing_.clear();
    for (const Orifice& orifice : orifices) {
        if (isIn(orifice.near) != isIn(orifice.far)) crossing_.push_back(&orifice);
    }
    if (crossing_.empty()) return;
    members_.clear();
    for (const Tank& tank : tanks) {
        if (tank.group == group) members_.push_back(&tank);
    }

    const double shift = zeroOf([&](double x) {
        double excess = 0;
        for (const Tank* tank : members_) excess += stored(*tank, tank->rise + x);
        for (const Orifice* orifice : crossing_) {
            excess +=
                isIn(orifice->near) ? -flowThrough(*orifice, x, 0) : flowThrough(*orifice, 0, x);
        }
        return excess;
    });
    for (Tank& tank : tanks) {
        if (tank.group == group) tank.rise += shift;
    }
}

/// Full tanks with a wide door between them share one pressure. They are balanced as a group,
/// because one at a time they would need thousands of iterations.
void FlowNetwork::balanceFullGroups() {
    for (const Orifice& door : orifices) {
        if (!isDoor(door) || !fillsUp(tanks[door.near]) || !fillsUp(tanks[door.far])) continue;
        const std::size_t kept = tanks[door.near].group;
        const std::size_t merged = tanks[door.far].group;
        if (kept == merged) continue;
        for (Tank& tank : tanks) {
            if (tank.group == merged) tank.group = kept;
        }
        balance(kept);
    }
}

/// Moves as much of the pending volume as the source holds and the target can take. Returns true if
/// any water moved.
bool FlowNetwork::transfer(Orifice& orifice) {
    const bool inward = orifice.pending > 0;
    Tank* const far = isDoor(orifice) ? &tanks[orifice.far] : nullptr;
    Tank* const source = inward ? far : &tanks[orifice.near];
    Tank* const target = inward ? &tanks[orifice.near] : far;
    double amount = std::abs(orifice.pending);
    if (source != nullptr) amount = std::min(amount, source->volume);
    if (target != nullptr) amount = std::min(amount, target->capacity - target->volume);
    if (!(amount > 0)) return false;

    if (source != nullptr) source->volume -= amount;
    if (target != nullptr) {
        const double density = source != nullptr ? source->density : orifice.outsideDensity;
        target->volume = std::min(target->volume + amount, target->capacity);
        target->density += (density - target->density) * (amount / target->volume);
    }
    orifice.moved += inward ? amount : -amount;
    orifice.pending -= inward ? amount : -amount;
    return true;
}

void FlowNetwork::run() {
    const bool hasDoors = std::any_of(orifices.begin(), orifices.end(), isDoor);
    for (int sweep = 0; sweep < (hasDoors ? 4 : 1); ++sweep) {
        for (std::size_t i = 0; i < tanks.size(); ++i) tanks[i].group = i;
        for (std::size_t i = 0; i < tanks.size(); ++i) balance(i);
        balanceFullGroups();
    }
    for (Orifice& orifice : orifices) {
        orifice.head = headAcross(orifice, 0, 0);
        orifice.pending = flowThrough(orifice, 0, 0);
        orifice.moved = 0;
    }
    // Water that passes through a full or empty tank must wait for the other orifice, so this
    // repeats.
    bool moving = true;
    for (std::size_t pass = 0; moving && pass <= tanks.size(); ++pass) {
        moving = false;
        for (Orifice& orifice : orifices) moving = transfer(orifice) || moving;
    }
}

}  // namespace bt_fluid::detail
