#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <cstdint>
#include <memory>
#include <string>

#include "bt_fluid/bullet/ground_finder.h"
#include "bt_fluid/core/error_log.h"
#include "bt_fluid/fields/air/air_mass.h"
#include "bt_fluid/fields/wash.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/solver/substep.h"

namespace bt_fluid {
class Environment;
}

namespace bt_fluid::detail {

class DrivenBody;
struct BuoyancyResources;

/// Keeps the bodies that force models act on.
class BodyHost {
public:
    /// Returns the body's DrivenBody, which is made if there is none.
    virtual DrivenBody& add(btRigidBody& body) = 0;
    /// Call this when a body has lost its last model.
    virtual void remove(DrivenBody& body) = 0;
    virtual std::size_t bodyCount() const = 0;
    /// Counts the models that cannot be evaluated in batches, to reserve memory for their bodies.
    virtual void countUnbatchedModels(int change) = 0;
    /// Explains why a link's proxy is static. Returns an empty string for any other body.
    virtual std::string errorOf(const btRigidBody& body) const = 0;

protected:
    ~BodyHost() = default;
};

/// All that a force model can reach beyond its own body. There is one for each environment.
struct StepContext {
    StepContext(btDiscreteDynamicsWorld& itsWorld, BodyHost& host, BuoyancyResources& resources)
        : world(itsWorld), bodies(host), buoyancy(resources) {}

    /// This is defined beside the environment.
    static StepContext& of(Environment& environment);

    btVector3 up() const { return upAgainst(world.getGravity()).value_or(waters.levelFrame().up); }

    btDiscreteDynamicsWorld& world;
    BodyHost& bodies;
    BuoyancyResources& buoyancy;
    /// The substep under way, or the last one. Its duration is 0 before the first.
    Substep substep;
    /// It grows whenever a model is made, destroyed, set or restored.
    std::uint64_t modelChanges = 0;
    ErrorLog errors;
    std::shared_ptr<HullCache> hulls = std::make_shared<HullCache>();
    Waters waters{[this](std::string_view message) { return errors.report(std::string(message)); }};
    AirMass air{waters, errors};
    Washes washes;
    GroundFinder ground;
};

}  // namespace bt_fluid::detail
