#include "bt_fluid/bullet/tick_hook.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "bt_fluid/bullet/protected_members.h"
#include "bt_fluid/core/error_log.h"

namespace bt_fluid::detail {
namespace {

struct Registry {
    std::mutex mutex;
    std::map<const btDynamicsWorld*, TickHook> hooks;
    /// A chain outlives its hook if one of the game's callbacks may still call into it.
    std::map<const btDynamicsWorld*, PreTickChain> chains;
};

Registry& registry() {
    // This is never destroyed, since a game's static environment may be destroyed after it would
    // be.
    static auto* const instance = new Registry;
    return *instance;
}

TickHook* hookOf(const btDynamicsWorld* world) {
    const std::lock_guard lock(registry().mutex);
    const auto found = registry().hooks.find(world);
    return found == registry().hooks.end() ? nullptr : &found->second;
}

PreTickChain* chainOf(const btDynamicsWorld* world) {
    const std::lock_guard lock(registry().mutex);
    const auto found = registry().chains.find(world);
    return found == registry().chains.end() ? nullptr : &found->second;
}

}  // namespace

const PreTickChain::Functions TickHook::preTicks =
    preTicksFor(std::make_index_sequence<PreTickChain::levelCount>());

void TickHook::add(btDiscreteDynamicsWorld& world, TickListener& listener) {
    const std::lock_guard lock(registry().mutex);
    TickHook& hook =
        registry().hooks.try_emplace(&world, world, registry().chains[&world]).first->second;
    hook.listeners_.push_back(&listener);
}

void TickHook::remove(btDiscreteDynamicsWorld& world, TickListener& listener) {
    std::vector<TickListener*>& listeners = hookOf(&world)->listeners_;
    listeners.erase(std::find(listeners.begin(), listeners.end(), &listener));
    const std::lock_guard lock(registry().mutex);
    if (!listeners.empty()) return;
    registry().hooks.erase(&world);
    if (!registry().chains[&world].giveBack(world, preTicks)) registry().chains.erase(&world);
}

TickHook::TickHook(btDiscreteDynamicsWorld& world, PreTickChain& chain)
    : world_(world), chain_(chain) {
    // The hook starts as the last action, because the world may be iterating over them.
    (world.*WorldMembers::actions).push_back(this);
    chain_.take(world, preTicks);
}

TickHook::~TickHook() {
    auto& actions = world_.*WorldMembers::actions;
    for (int i = actions.findLinearSearch(this); i + 1 < actions.size(); ++i)
        actions.swap(i, i + 1);
    world_.removeAction(this);  // Removing the last keeps the others in order.
}

/// Makes the hook the first action, so that the game's actions find each body with its own forces.
void TickHook::goFirst() {
    auto& actions = world_.*WorldMembers::actions;
    for (int i = actions.findLinearSearch(this); i > 0; --i) actions.swap(i, i - 1);
}

void TickHook::preTick(btDynamicsWorld* world, btScalar timeStep, std::size_t level) {
    PreTickChain* const chain = chainOf(world);
    if (chain == nullptr) return;
    if (const btInternalTickCallback gamesPreTick = chain->enter(level))
        gamesPreTick(world, timeStep);
    if (!chain->leave(level)) return;
    TickHook* const hook = hookOf(world);  // The game may have destroyed the environment.
    if (hook == nullptr) return;
    hook->goFirst();
    for (TickListener* listener : hook->listeners_) listener->beforeSubstep(timeStep);
}

void TickHook::updateAction(btCollisionWorld* /*world*/, btScalar timeStep) {
    chain_.take(world_, preTicks);
    for (TickListener* listener : listeners_) {
        if (!listener->isInSubstep()) listener->makeUpSubstep(timeStep);
        listener->afterSubstep();
    }
    deliverErrors();
}

/// An error handler may destroy any listener, and with the last of them this hook.
void TickHook::deliverErrors() {
    const btDynamicsWorld* const world = &world_;
    for (const TickHook* hook = this; hook != nullptr; hook = hookOf(world)) {
        const auto found =
            std::find_if(hook->listeners_.begin(), hook->listeners_.end(),
                         [](TickListener* each) { return each->errors().hasMessages(); });
        if (found == hook->listeners_.end()) return;
        (*found)->errors().deliver();
    }
}

void TickHook::debugDraw(btIDebugDraw* drawer) {
    for (const TickListener* listener : listeners_) listener->draw(*drawer);
}

}  // namespace bt_fluid::detail
