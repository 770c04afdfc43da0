#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/environment.h"

namespace bt_fluid::detail {

class Archive;
class BuoyancyModel;
class DrivenBody;
class Simulation;
class StepPoint;

struct Substep {
    btScalar duration;
    btVector3 up;
    /// Bullet adds gravity once a frame, to the bodies that are awake. Its deformable world does so
    /// in each substep.
    bool gravityByFrame = true;
    /// Counts the substeps, and wraps around.
    std::uint32_t index = 0;
    /// How often Bullet's solver calls a setter of each body that is awake.
    std::uint32_t solverSetterCalls = 0;
};

/// The working part of an Action: one source of force on one body.
///
/// A gentle force is pushed in prepare(). A fluid that can outweigh the body or stop it within a
/// step answers respond() instead, and all such answers on a body are solved as one. The hooks are
/// called only while the model is enabled, its settings are good and its body is dynamic.
class ForceModel {
public:
    virtual ~ForceModel();
    ForceModel(const ForceModel&) = delete;
    ForceModel& operator=(const ForceModel&) = delete;

    /// Before each substep of a body that is awake. To be asked to respond, return the size in
    /// metres of what meets the fluid; else 0.
    virtual float prepare(const Substep& substep) = 0;
    /// Once or more in a substep, at states along the body's way.
    virtual void evaluate(StepPoint& /*stepPoint*/) {}
    /// After a substep that prepare() saw, when the body has its own forces back.
    virtual void finish(const Substep& /*substep*/) {}
    /// Before each substep of a sleeping body. True wakes it.
    virtual bool shouldActivate(const Substep& /*substep*/) { return false; }
    /// The model has stopped acting: clear the read-outs, and all that is carried between steps.
    virtual void reset() {}
    /// Saves or restores all that it carries between steps, its controls and its read-outs.
    virtual void serialize(Archive& /*archive*/) {}
    virtual void draw(btIDebugDraw& /*drawer*/) const {}

    /// The fluid that moved with the body in its last substep, in world space.
    virtual Sym6 addedMass() const { return {}; }

    /// Itself, for the one kind that has a fast lane.
    virtual BuoyancyModel* asFloater() { return nullptr; }

    virtual bool valid() const;
    bool enabled() const { return enabled_; }
    void setEnabled(bool enabled);
    /// Its constructor's complaints wait for this, since a handler may destroy the environment.
    void deliverReports() const;

protected:
    enum class Lane : std::uint8_t { General, Fast };

    /// `name` opens every complaint, and must be a literal. `usual` is the way that it mostly
    /// takes.
    ForceModel(Environment& environment, btRigidBody& body, const char* name,
               Lane usual = Lane::General);
    /// A further model on the body of `owner`, at first vacant.
    ForceModel(const ForceModel& owner, const char* name);

    /// Null once the environment is gone; never within a hook.
    Simulation* simulation() const { return simulation_; }
    /// Only while there is a simulation.
    Body& body() const { return *body_; }

    /// A vacant model has nothing to act with. It keeps its place on the body, but is not saved
    /// and does not keep the body out of the fast lane, so a rollback may go back past its making.
    void setVacant(bool vacant);
    /// A state was restored that leaves this vacant model out.
    virtual void forget() {}

    void report(std::string_view error) const;
    /// Reports a fault in some settings, if there is one. If not, the caller is to take them: the
    /// model works from then on, and its body is woken.
    bool accept(const std::string& error);

private:
    friend class DrivenBody;
    friend class BatchBuilder;
    friend class FastLane;

    bool works() const { return enabled_ && hasSettings_; }

    Simulation* simulation_;
    DrivenBody* driven_ = nullptr;
    Body* body_ = nullptr;
    ForceModel* next_ = nullptr;  ///< On the same body.
    const char* name_;
    Lane usual_ = Lane::General;
    bool enabled_ = true;
    bool hasSettings_ = false;
    bool vacant_ = false;
    bool startedStatic_ = false;
    bool prepared_ = false;
    bool evaluates_ = false;
};

}  // namespace bt_fluid::detail
