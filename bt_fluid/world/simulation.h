#pragma once

#include "bt_fluid/bullet/tick_hook.h"
#include "bt_fluid/environment.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/solver/step_context.h"
#include "bt_fluid/world/body_registry.h"
#include "bt_fluid/world/contact_coupling.h"
#include "bt_fluid/world/deformable_world.h"
#include "bt_fluid/world/ghost_proxies.h"
#include "bt_fluid/world/link_proxies.h"
#include "bt_fluid/world/pipeline.h"

namespace bt_fluid::detail {

/// The implementation of an Environment: its fluids, its bodies and the order of a substep.
class Simulation final : private BodyHost, private TickListener {
public:
    Simulation(btDiscreteDynamicsWorld& world, Stepping stepping);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    static Simulation& of(Environment& environment) { return *environment.simulation_; }

    StepContext& context() { return context_; }
    const BodyRegistry& registry() const { return registry_; }
    LinkProxies& links() { return links_; }
    GhostProxies& ghosts() { return ghosts_; }
    /// Returns the game's object for a proxy, and any other body itself.
    btCollisionObject& realOf(btCollisionObject& body) const;
    Pipeline& pipeline() { return pipeline_; }
    /// Lays the waters out for the world's gravity, if that has changed.
    void followGravity() { context_.waters.setGravity(context_.world.getGravity()); }
    void setMetersPerUnit(double meters);
    void shiftOrigin(const btVector3& origin, Shift what);

    // These two leave their errors waiting in the log.
    void beforeSubstep(btScalar timeStep) override;
    void afterSubstep() override;
    bool isInSubstep() const override { return inSubstep_; }

    void draw(btIDebugDraw& drawer) const override;
    void serialize(Archive& archive);

private:
    DrivenBody& add(btRigidBody& body) override;
    void remove(DrivenBody& body) override;
    std::size_t bodyCount() const override { return registry_.size(); }
    void countUnbatchedModels(int change) override { registry_.countUnbatchedModels(change); }
    std::string errorOf(const btRigidBody& body) const override { return links_.errorOf(body); }

    void makeUpSubstep(btScalar timeStep) override;
    ErrorLog& errors() override { return context_.errors; }

    bool canBegin(btScalar timeStep) const;
    void begin(btScalar timeStep);
    void checkUnit();

    Stepping stepping_;
    bool inSubstep_ = false;
    bool unitIsChecked_ = false;
    BuoyancyResources buoyancy_;
    StepContext context_;
    /// Every new action holds this one first, so it is kept instead of being made each time.
    SharedHull noHull_{context_.hulls};
    DeformableWorld deformable_;
    LinkProxies links_;
    GhostProxies ghosts_;
    BodyRegistry registry_;
    Pipeline pipeline_;
    ContactCoupling coupling_{context_.world, registry_, links_};
};

}  // namespace bt_fluid::detail
