#pragma once

#include <BulletDynamics/Dynamics/btActionInterface.h>

#include <memory>
#include <string>

#include "bt_fluid/export.h"
#include "bt_fluid/result.h"

class btMultiBody;

namespace bt_fluid {

namespace detail {
class ForceModel;
}

/// The base class of all actions. An action works from construction to destruction, and its body
/// and shapes must outlive it. An action that was moved from may only be assigned to or destroyed.
class BT_FLUID_API Action : public btActionInterface {
public:
    ~Action() override;  ///< Ends the action's effect on its body.
    Action(const Action&) = delete;
    Action& operator=(const Action&) = delete;

    /// Returns false while invalid settings or an invalid body keep the action from working, and
    /// after its environment is destroyed.
    bool valid() const;
    /// Tells why the action is not valid, or returns an empty string.
    std::string error() const;

    bool enabled() const;  ///< True until setEnabled turns it off.
    /// A disabled action has no effect on its body.
    void setEnabled(bool enabled);

    /// Does nothing. The environment runs its actions, so addAction is harmless but not needed.
    void updateAction(btCollisionWorld* world, btScalar timeStep) final;
    /// Draws the action's forces. Environment::debugDraw does this for every action.
    void debugDraw(btIDebugDraw* drawer) final;

protected:
    /// \cond
    explicit Action(std::unique_ptr<detail::ForceModel> model);
    Action(Action&& other) noexcept;
    Action& operator=(Action&& other) noexcept;

    template <class Kind>
    Kind& model() const {
        return static_cast<Kind&>(*model_);
    }
    /// \endcond

private:
    std::unique_ptr<detail::ForceModel> model_;
};

}  // namespace bt_fluid
