#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/solver/step_context.h"

namespace bt_fluid::detail {

class Archive;
class FloodWater;
class StepPoint;

/// The working part of an Action: one source of force on one body.
///
/// A gentle force is applied in prepare(). A force that can outweigh the body or stop it within a
/// step is linearized in evaluate() instead, and all such forces on a body are solved together. The
/// hooks are called only while the model is enabled, its settings are good and its body is dynamic.
/// They may run on any thread, and may then change only the model and its body.
class ForceModel {
public:
    virtual ~ForceModel();
    ForceModel(const ForceModel&) = delete;
    ForceModel& operator=(const ForceModel&) = delete;

    /// Returns true if, in this substep, the hooks before Bullet's step would call the game's code
    /// or change something that other bodies share.
    virtual bool needsSteppingThread(const Substep& substep) { return substep.hasGameFields; }
    /// Called before each substep of a sleeping body. Returning true wakes the body.
    virtual bool shouldActivate(const Substep& /*substep*/) { return false; }
    /// Called before each substep of a body that is awake. To have evaluate() called, return the
    /// size in metres of what the force acts on. Otherwise return 0.
    virtual float prepare(const Substep& substep) = 0;
    /// Adds the force at one point of the body's path. It is called once for each implicit step.
    virtual void evaluate(StepPoint& /*stepPoint*/) {}

    enum class Finish : std::uint8_t { NotNeeded, OnAnyThread, OnSteppingThread };
    /// Tells, once the substep's forces are known, whether and where finish() must be called.
    virtual Finish finishNeeded() const { return Finish::NotNeeded; }
    /// Called after Bullet's substep, when the body has its own forces back.
    virtual void finish(const Substep& /*substep*/) {}

    /// Called before each substep of a kinematic body, on the stepping thread. It applies no force.
    virtual void observe(const Substep& /*substep*/) {}
    /// The world's origin has moved to this point. The model must move the positions that it keeps.
    virtual void shiftOrigin(const btVector3& /*origin*/) {}
    /// Returns the water in the hull's basins, if this model has taken that over from the buoyancy.
    virtual FloodWater* basinWater() { return nullptr; }

    /// The model has stopped acting. It must clear its read-outs and all that it keeps.
    virtual void reset() {}
    virtual void draw(btIDebugDraw& /*drawer*/) const {}
    /// The fluid that moved with the body in its last substep, in world space.
    virtual Sym6 addedMass() const { return {}; }
    /// The mass of the water that the body carries through this substep, kg.
    virtual float carriedMass() const { return 0; }

    /// Saves or restores its controls, its read-outs and all that it keeps between substeps.
    virtual void serialize(Archive& /*archive*/) {}
    /// Raise this when serialize() gains a field. Archive::version() tells what is being read.
    virtual std::uint32_t stateVersion() const { return 1; }
    virtual const char* stateName() const { return name_; }

    virtual bool valid() const;
    /// Tells why the model is not valid, or returns an empty string.
    std::string error() const;
    bool enabled() const { return enabled_; }
    void setEnabled(bool enabled);
    /// The constructor's errors wait for this, because a handler may destroy the environment.
    void deliverErrors() const { context_->errors.deliver(); }

protected:
    /// Only BuoyancyModel can be evaluated in batches.
    enum class Batching : std::uint8_t { No, Yes };

    /// `name` starts every error message, and must be a literal.
    ForceModel(Environment& environment, btRigidBody& body, const char* name,
               Batching batching = Batching::No);
    /// Makes a further model on the body of `owner`. It starts out empty.
    ForceModel(const ForceModel& owner, const char* name);

    /// Returns null once the environment is gone, which is never the case within a hook.
    StepContext* context() const { return context_; }
    /// The length of a metre in the world's units, or 1 once the environment is gone.
    double meter() const { return context_ != nullptr ? context_->waters.meter() : 1; }
    // These three may be called only while there is a context.
    Body& body() const { return *body_; }
    DrivenBody& driven() const { return *driven_; }
    /// The weight against which the body's forces are measured and drawn. It is taken at 1 m/s² or
    /// more, so that a world without gravity has one too.
    btScalar referenceWeight() const {
        return body().mass() * btMax(body().gravity().length(), btScalar(meter()));
    }

    /// An empty model has nothing to act with, such as that of a hull's fins when there are none.
    /// It keeps its place on the body, but it is not saved and does not prevent batching, so a
    /// rollback may go back to before it was made.
    void setEmpty(bool empty);
    /// Called on an empty model when a state is restored that does not include it.
    virtual void restoreEmpty() {}
    /// Tells why a model with good settings is not valid, if it overrides valid().
    virtual std::string errorInShape() const { return {}; }

    /// Sends an error to the game's handler, and returns it.
    Error report(std::string_view error) const;
    /// Reports and returns an error in some settings, if there is one. Otherwise the caller
    /// must take the settings: the model works from now on, and its body is woken.
    Result<void> accept(const std::string& error);

private:
    friend class DrivenBody;

    std::string named(std::string_view error) const;
    std::string errorInStaticBody() const;
    bool works() const { return enabled_ && hasSettings_; }

    StepContext* context_;
    DrivenBody* driven_ = nullptr;
    Body* body_ = nullptr;
    ForceModel* next_ = nullptr;  ///< The next model on the same body.
    const char* name_;
    std::unique_ptr<std::string> refusal_;  ///< Why it has no settings yet.
    Batching batching_ = Batching::No;
    bool enabled_ = true;
    bool hasSettings_ = false;
    bool empty_ = false;
    bool startedStatic_ = false;
    // These two are of the substep under way.
    bool prepared_ = false;
    bool evaluates_ = false;
};

}  // namespace bt_fluid::detail
