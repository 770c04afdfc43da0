#pragma once

#include <BulletDynamics/Dynamics/btActionInterface.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <cstddef>
#include <utility>
#include <vector>

#include "bt_fluid/bullet/pre_tick_chain.h"

namespace bt_fluid::detail {

class ErrorLog;

/// What a TickHook calls.
class TickListener {
public:
    virtual void beforeSubstep(btScalar timeStep) = 0;
    /// Called before afterSubstep if Bullet has taken a substep without beforeSubstep, as it does
    /// when the game has just set a pre-tick of its own.
    virtual void makeUpSubstep(btScalar timeStep) = 0;
    virtual void afterSubstep() = 0;
    virtual bool isInSubstep() const = 0;
    virtual ErrorLog& errors() = 0;
    virtual void draw(btIDebugDraw& drawer) const = 0;

protected:
    ~TickListener() = default;
};

/// Calls a world's listeners around each of its substeps: before, from the pre-tick, and after,
/// as the world's first action.
///
/// The pre-tick has one slot, and shares its user pointer with the post-tick. The hook takes the
/// slot, calls what the game had there first, and finds itself by the world's address, so that
/// every user pointer stays the game's.
class TickHook final : public btActionInterface {
public:
    static void add(btDiscreteDynamicsWorld& world, TickListener& listener);
    static void remove(btDiscreteDynamicsWorld& world, TickListener& listener);

    TickHook(btDiscreteDynamicsWorld& world, PreTickChain& chain);
    ~TickHook() override;
    TickHook(const TickHook&) = delete;
    TickHook& operator=(const TickHook&) = delete;

    void updateAction(btCollisionWorld* world, btScalar timeStep) override;
    void debugDraw(btIDebugDraw* drawer) override;

private:
    static void preTick(btDynamicsWorld* world, btScalar timeStep, std::size_t level);
    template <std::size_t level>
    static void preTickAt(btDynamicsWorld* world, btScalar timeStep) {
        preTick(world, timeStep, level);
    }
    template <std::size_t... levels>
    static constexpr PreTickChain::Functions preTicksFor(std::index_sequence<levels...> /*all*/) {
        return {&preTickAt<levels>...};
    }
    static const PreTickChain::Functions preTicks;

    void goFirst();
    void deliverErrors();

    btDiscreteDynamicsWorld& world_;
    PreTickChain& chain_;
    std::vector<TickListener*> listeners_;
};

}  // namespace bt_fluid::detail
