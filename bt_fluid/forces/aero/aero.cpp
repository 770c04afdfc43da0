#include "bt_fluid/aero.h"

#include "bt_fluid/forces/aero/aero_model.h"

namespace bt_fluid {

using detail::AeroModel;

AeroAction::AeroAction(Environment& environment, btRigidBody& body, const AeroSettings& settings)
    : Action(std::make_unique<AeroModel>(environment, body, settings)) {}

const AeroSettings& AeroAction::settings() const {
    return model<AeroModel>().settings();
}
Result<void> AeroAction::setSettings(const AeroSettings& settings) {
    return model<AeroModel>().setSettings(settings);
}
const PilotControls& AeroAction::controls() const {
    return model<AeroModel>().controls();
}
Result<void> AeroAction::setControls(const PilotControls& controls) {
    return model<AeroModel>().setControls(controls);
}
Result<void> AeroAction::trimFor(btScalar airspeed) {
    return model<AeroModel>().trimFor(airspeed);
}

btVector3 AeroAction::force() const {
    return toBullet(model<AeroModel>().load().linear);
}
btVector3 AeroAction::torque() const {
    return toBullet(model<AeroModel>().load().angular);
}
btScalar AeroAction::airspeed() const {
    return model<AeroModel>().airflow().length();
}

btScalar AeroAction::angleOfAttack() const {
    const btVector3 flow = model<AeroModel>().airflow();
    return flow.isZero() ? 0 : btAtan2(-flow.y(), flow.x());
}

btScalar AeroAction::sideslip() const {
    const btVector3 flow = model<AeroModel>().airflow();
    return btAtan2(flow.z(), btSqrt(flow.x() * flow.x() + flow.y() * flow.y()));
}

btScalar AeroAction::stall() const {
    return model<AeroModel>().stalledShare();
}

btScalar AeroAction::bankAngle() const {
    const btVector3 up = model<AeroModel>().worldUp();
    return btAtan2(-up.z(), up.y());
}

btScalar AeroAction::pitchAngle() const {
    return btAsin(model<AeroModel>().worldUp().x());
}

}  // namespace bt_fluid
