#pragma once

#include "bt_fluid/forces/propeller/disc_medium.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

/// The base of a model that has propellers or rotors, and so feels the ground and makes a wash.
class DiscModel : public ForceModel, public WashSource {
public:
    ~DiscModel() override {
        if (context() == nullptr) return;
        context()->washes.remove(*this);
        context()->ground.countUsers(-1);
    }

protected:
    DiscModel(Environment& environment, btRigidBody& body, const char* name)
        : ForceModel(environment, body, name), probe_(context()->waters) {
        context()->washes.add(*this);
        context()->ground.countUsers(1);
    }

    /// computeWash() is called even on a model that is not acting. One on a kinematic body acts.
    bool isActing() const {
        return enabled() && valid() && body().object().getBroadphaseHandle() != nullptr &&
               !body().isStatic() && body().hasValidMotion();
    }
    /// Returns the fluid at a disc whose position and unit axis are in the body's frame.
    DiscMedium mediumAt(Medium kind, const btVector3& position, const btVector3& axis,
                        btScalar radius) {
        const btTransform& pose = body().pose();
        return probe_.read(*context(), driven(), kind, pose(position), pose.getBasis() * axis,
                           radius);
    }
    void activateBody() {
        if (valid() && enabled()) body().activate();
    }
    WaterSampler& waterSampler() { return probe_.sampler(); }

private:
    DiscProbe probe_;
};

}  // namespace bt_fluid::detail
