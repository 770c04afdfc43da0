#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bt_fluid/environment.h"
#include "bt_fluid/fields/air/air_mass.h"
#include "bt_fluid/fields/water/wash.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/forces/buoyancy/event_queue.h"
#include "bt_fluid/forces/buoyancy/wet_layers.h"
#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/world/body_registry.h"
#include "bt_fluid/world/contact_coupling.h"
#include "bt_fluid/world/deformable_world.h"
#include "bt_fluid/world/link_proxies.h"

namespace bt_fluid::detail {

/// What an Environment is made of: its clock, its fluids and the bodies that it drives.
class Simulation {
public:
    Simulation(btDiscreteDynamicsWorld& world, Stepping stepping);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    static Simulation& of(Environment& environment) { return *environment.simulation_; }

    btDiscreteDynamicsWorld& world() const { return world_; }
    btVector3 up() const;
    double time() const { return waters_.time(); }
    /// Of the last substep; 0 before the first.
    btScalar timeStep() const { return substep_.duration; }
    const std::shared_ptr<HullCache>& hulls() const { return hulls_; }
    AirMass& air() { return air_; }
    Waters& waters() { return waters_; }
    Washes& washes() { return washes_; }
    BodyRegistry& registry() { return registry_; }
    LinkProxies& links() { return links_; }
    EventQueue& events() { return events_; }
    ObjectPool<FurtherLayers>& furtherLayers() { return furtherLayers_; }
    /// Lays the waters out for the world's gravity, if that has changed.
    void followGravity() { waters_.setGravity(world_.getGravity()); }

    void setErrorHandler(std::function<void(std::string_view)> handler);
    /// The handler may destroy anything, this included, so a caller must touch nothing afterwards.
    /// Within a substep, or while an action is being made, the message waits instead.
    void report(std::string message);
    /// For an action that is being made, until `deliverReports`.
    void holdReports() { holdingReports_ = true; }
    bool hasReports() const { return !inSubstep_ && !waitingErrors_.empty(); }
    /// Does nothing within a substep. As with `report`, this may be gone afterwards.
    void deliverReports();

    /// Makes one if the body has none.
    DrivenBody& drivenBody(btRigidBody& body);
    DrivenBody* find(const btCollisionObject& body) const { return registry_.find(body); }
    void drop(DrivenBody& body);

    // These leave their complaints waiting.
    void beforeSubstep(btScalar timeStep);
    void afterSubstep();
    bool isInSubstep() const { return inSubstep_; }
    /// For a substep that Bullet has taken without beforeSubstep, as when the game has just set a
    /// pre-tick of its own.
    void makeUpSubstep(btScalar timeStep);

    void draw(btIDebugDraw& drawer) const;
    void serialize(Archive& archive);

private:
    using ErrorHandler = std::function<void(std::string_view)>;

    bool admits(btScalar timeStep) const;
    void begin(btScalar timeStep);

    btDiscreteDynamicsWorld& world_;
    Stepping stepping_;
    Substep substep_{0, {0, 1, 0}};
    bool inSubstep_ = false;
    std::shared_ptr<HullCache> hulls_ = std::make_shared<HullCache>();
    SharedHull noHull_{hulls_};  ///< Every new action holds this one first, so it is kept.
    /// Shared with a call under way, in which the handler may be replaced.
    std::shared_ptr<ErrorHandler> errorHandler_;
    std::shared_ptr<bool> alive_ = std::make_shared<bool>();
    bool holdingReports_ = false;
    std::vector<std::string> waitingErrors_;
    AirMass air_{*this};
    Waters waters_{[this](std::string_view message) { report(std::string(message)); }};
    EventQueue events_;
    ObjectPool<FurtherLayers> furtherLayers_;
    Washes washes_;
    DeformableWorld deformable_;
    LinkProxies links_;
    BodyRegistry registry_;
    ContactCoupling coupling_{world_, registry_, links_};
};

}  // namespace bt_fluid::detail
