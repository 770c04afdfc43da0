#include "bt_fluid/world/body_registry.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/world/ghost_proxies.h"
#include "bt_fluid/world/link_proxies.h"

namespace bt_fluid::detail {
namespace {

using Positions = std::vector<btVector3>;

/// Returns the bits of a position, which can be sorted even if it is NaN.
std::array<std::uint64_t, 3> bitsOf(const btVector3& position) {
    const double parts[] = {position.x(), position.y(), position.z()};
    std::array<std::uint64_t, 3> bits{};
    std::memcpy(bits.data(), parts, sizeof(parts));
    return bits;
}

std::vector<std::size_t> sortedOrderOf(const Positions& positions) {
    std::vector<std::size_t> order(positions.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return bitsOf(positions[a]) < bitsOf(positions[b]);
    });
    return order;
}

/// Returns the index of the present body for each saved one. A game that rolls back to before a
/// body was destroyed makes it again, out of order. So if the bodies stand exactly where the saved
/// ones did, their positions say which is which.
std::vector<std::size_t> matchByPosition(const Positions& present, const Positions& saved) {
    std::vector<std::size_t> inOrder(present.size());
    std::iota(inOrder.begin(), inOrder.end(), std::size_t{0});
    if (present == saved) return inOrder;
    const std::vector<std::size_t> then = sortedOrderOf(saved);
    const std::vector<std::size_t> now = sortedOrderOf(present);
    std::vector<std::size_t> matched(present.size());
    for (std::size_t i = 0; i < present.size(); ++i) {
        if (bitsOf(saved[then[i]]) != bitsOf(present[now[i]])) return inOrder;
        matched[then[i]] = now[i];
    }
    return matched;
}

}  // namespace

DrivenBody& BodyRegistry::add(btRigidBody& body) {
    if (DrivenBody* known = find(body)) return *known;
    DrivenBody& driven = *bodies_.emplace_back(std::make_unique<DrivenBody>(body, stepStates_));
    byObject_.insert(&driven.body().object(), &driven);
    reserveStepStates();
    return driven;
}

void BodyRegistry::countUnbatchedModels(int change) {
    unbatchedModels_ += change;
    if (change > 0) reserveStepStates();
}

void BodyRegistry::reserveStepStates() {
    // This many floating bodies can be constrained or slamming at once without an allocation.
    constexpr std::size_t forFloatingBodies = 512;
    stepStates_.reserve(std::min(size(), forFloatingBodies + std::size_t(unbatchedModels_)));
}

DrivenBody* BodyRegistry::find(const btCollisionObject& body) const {
    DrivenBody* const* found = byObject_.find(&body);
    return found == nullptr ? nullptr : *found;
}

void BodyRegistry::remove(DrivenBody& body) {
    byObject_.remove(&body.body().object());
    body.abandon();
    removed_.push_back(&body);
}

void BodyRegistry::compact() {
    if (removed_.empty()) return;
    // Comparing addresses spares a visit to each body's memory.
    std::sort(removed_.begin(), removed_.end(), std::less<>());
    const auto isRemoved = [this](const std::unique_ptr<DrivenBody>& body) {
        return std::binary_search(removed_.begin(), removed_.end(), body.get(), std::less<>());
    };
    bodies_.erase(std::remove_if(bodies_.begin(), bodies_.end(), isRemoved), bodies_.end());
    removed_.clear();
}

void BodyRegistry::serialize(Archive& archive, LinkProxies& links, GhostProxies& ghosts,
                             std::uint32_t nextSubstep) {
    compact();
    links.followGame(*this);
    ghosts.followGame();
    if (!archive.match(size(), "the number of bodies with actions")) return;
    Positions present;
    for (const auto& body : bodies_) present.push_back(body->body().pose().getOrigin());
    Positions saved = present;
    for (btVector3& position : saved) archive.copies(position);

    const std::vector<std::size_t> order = matchByPosition(present, saved);
    for (const std::size_t index : order) {
        archive.record("a body", 3, [&] {
            links.serialize(archive, bodies_[index]->body().object());
            bodies_[index]->serialize(archive, nextSubstep);
            if (archive.version() >= 3) ghosts.serialize(archive, bodies_[index]->body().object());
        });
    }
    if (!archive.loading()) return;
    Bodies reordered;
    reordered.reserve(bodies_.capacity());
    for (const std::size_t index : order) reordered.push_back(std::move(bodies_[index]));
    bodies_ = std::move(reordered);
}

}  // namespace bt_fluid::detail
