#pragma once

#include <BulletDynamics/Dynamics/btActionInterface.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <cstddef>
#include <utility>
#include <vector>

#include "bt_fluid/bullet/pre_tick_chain.h"

namespace bt_fluid::detail {

class Simulation;

/// Calls a world's simulations around each of its substeps: before, from the pre-tick, and after,
/// as the world's first action.
///
/// The pre-tick has one slot, and shares its user pointer with the post-tick. The hook takes the
/// slot, calls what the game had there first, and finds itself by the world's address, so that
/// every user pointer stays the game's.
class TickHook final : public btActionInterface {
public:
    static void add(btDiscreteDynamicsWorld& world, Simulation& simulation);
    static void remove(btDiscreteDynamicsWorld& world, Simulation& simulation);

    TickHook(btDiscreteDynamicsWorld& world, PreTickChain& chain);
    ~TickHook() override;
    TickHook(const TickHook&) = delete;
    TickHook& operator=(const TickHook&) = delete;

    void updateAction(btCollisionWorld* world, btScalar timeStep) override;
    void debugDraw(btIDebugDraw* drawer) override;

private:
    static void preTick(btDynamicsWorld* world, btScalar timeStep, std::size_t level);
    template <std::size_t... levels>
    static constexpr PreTickChain::Functions preTicksFor(std::index_sequence<levels...> /*all*/) {
        return {[](btDynamicsWorld* world, btScalar step) { preTick(world, step, levels); }...};
    }
    static const PreTickChain::Functions preTicks;

    void goFirst();
    void deliverReports();

    btDiscreteDynamicsWorld& world_;
    PreTickChain& chain_;
    std::vector<Simulation*> simulations_;
};

}  // namespace bt_fluid::detail
