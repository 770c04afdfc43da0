#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <memory>

#include "bt_fluid/bullet/fluid_coupling.h"

namespace bt_fluid::detail {

/// The part of a SolverHook for the multibody and deformable worlds, which reach their solver
/// through an island callback of their own. It takes that callback's place, solves the islands that
/// have a constrained body in a fluid, and passes the others on.
class IslandRouter {
public:
    /// Returns null for any other kind of world.
    static std::unique_ptr<IslandRouter> makeFor(btDiscreteDynamicsWorld& world,
                                                 CouplingSource& source);
    virtual ~IslandRouter() = default;

    virtual void install() = 0;
    virtual void uninstall() = 0;
};

}  // namespace bt_fluid::detail
