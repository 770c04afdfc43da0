// What is saved of each driven body, whatever its actions.

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <numeric>
#include <string>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/world/body_registry.h"
#include "bt_fluid/world/link_proxies.h"

namespace bt_fluid::detail {
namespace {

using Bodies = std::vector<DrivenBody*>;

/// A position by its bits, which sort even where it is NaN.
std::array<std::uint64_t, 3> bitsOf(const btVector3& position) {
    const double parts[] = {position.x(), position.y(), position.z()};
    std::array<std::uint64_t, 3> bits{};
    std::memcpy(bits.data(), parts, sizeof(parts));
    return bits;
}

std::vector<std::size_t> sortedOrderOf(const std::vector<btVector3>& positions) {
    std::vector<std::size_t> order(positions.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return bitsOf(positions[a]) < bitsOf(positions[b]);
    });
    return order;
}

/// A game that rolls back past the death of a body makes it again, out of its turn. So where the
/// bodies stand just where the saved ones did, that says which is which.
Bodies matchedByPosition(const Bodies& bodies, const std::vector<btVector3>& saved) {
    std::vector<btVector3> present;
    present.reserve(bodies.size());
    for (DrivenBody* body : bodies) present.push_back(body->body().pose().getOrigin());
    if (present == saved) return bodies;
    const std::vector<std::size_t> then = sortedOrderOf(saved);
    const std::vector<std::size_t> now = sortedOrderOf(present);
    Bodies matched(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (bitsOf(saved[then[i]]) != bitsOf(present[now[i]])) return bodies;
        matched[then[i]] = bodies[now[i]];
    }
    return matched;
}

}  // namespace

void BodyRegistry::serialize(Archive& archive, LinkProxies& links, std::uint32_t substeps) {
    links.followGame(*this);
    const std::size_t count = bodies_.size();
    if (!archive.match(count, "the number of bodies with actions")) return;
    Bodies byAge;
    byAge.reserve(count);
    for (const auto& body : bodies_) byAge.push_back(body.get());
    std::sort(byAge.begin(), byAge.end(),
              [](DrivenBody* a, DrivenBody* b) { return a->serial() < b->serial(); });

    // The order of work decides which bodies share a flotilla, and so their rounding.
    std::vector<btVector3> positions(count, btVector3(0, 0, 0));
    std::vector<std::size_t> turns(count);
    std::vector<bool> taken(count);
    for (std::size_t i = 0; i < count; ++i) {
        positions[i] = byAge[i]->body().pose().getOrigin();
        archive.copies(positions[i]);
        turns[i] = archive.number(byAge[i]->index(), count - 1, "a body's turn");
        archive.require(!taken[turns[i]], "a body's turn");
        taken[turns[i]] = true;
    }
    byAge = matchedByPosition(byAge, positions);
    for (DrivenBody* body : byAge) {
        links.serialize(archive, body->body().object());
        body->serialize(archive, substeps);
    }

    if (!archive.loading()) return;
    for (std::size_t i = 0; i < count; ++i) {
        byAge[i]->serial() = nextSerial_++;
        byAge[i]->index() = static_cast<std::uint32_t>(turns[i]);
    }
    std::sort(bodies_.begin(), bodies_.end(),
              [](const auto& a, const auto& b) { return a->index() < b->index(); });
}

void DrivenBody::serialize(Archive& archive, std::uint32_t substeps) {
    if (archive.saving()) followSetters(substeps);
    const Phase phase = archive.choice(phase_, Phase::Awake, "a body's phase");
    const bool knownAsFloater = archive.flag(floater_ != nullptr);
    archive.members(immersed_, sleepState_.size, AsDouble{lastPosition_.x},
                    AsDouble{lastPosition_.y}, AsDouble{lastPosition_.z}, sleepState_.velocity,
                    lastChange_, sleepState_.drift, sleepState_.stillFor);
    std::uint32_t signature = stepState_ ? stepState_->islandSignature : 0;
    archive.copies(signature, 0.0F, 0.0F, 0.0F);
    const bool constrained = archive.flag(isConstrained());
    archive.copies(false, Vec6{}, Vec6{}, Vec6{}, 0.0F, 0.0F);  // Unused.
    if (archive.loading()) {
        releaseStepState();
        if (constrained) {
            stepState().constrained = true;
            stepState_->islandSignature = signature;
        }
        enterFluid();
        if (phase == Phase::Asleep) watch_.restartAsleep(body_.rigidBody(), substeps);
        phase_ = phase;
        floater_ = nullptr;
    }

    std::size_t all = 0;
    std::size_t inUse = 0;
    for (const ForceModel* model = models_; model != nullptr; model = model->next_) {
        ++all;
        if (!model->vacant_) ++inUse;
    }
    // Release 0.1 saved the vacant ones too.
    const std::size_t saved =
        archive.number(inUse, std::numeric_limits<int>::max(), "the number of actions on a body");
    const bool withVacant = saved == all;
    if (saved != inUse && !withVacant) {
        archive.refuse("the number of actions and sets of fins on a body was " +
                       std::to_string(saved) + " and is now " + std::to_string(inUse) +
                       "; make the scene as it was first");
    }
    if (!archive.error().empty()) return;
    for (ForceModel* model = models_; model != nullptr; model = model->next_) {
        if (model->vacant_ && !withVacant) {
            if (archive.loading()) model->forget();
            continue;
        }
        if (!archive.match(model->name_, "an action") ||
            !archive.match(model->hasSettings_ ? 1 : 0, "whether an action has good settings")) {
            return;
        }
        archive.members(model->enabled_, model->prepared_);
        if (model->hasSettings_) model->serialize(archive);
    }
    if (archive.loading() && knownAsFloater) findFloater();
}

}  // namespace bt_fluid::detail
