#include "bt_fluid/buoyancy.h"

#include <algorithm>

#include "bt_fluid/core/matrix6.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"

namespace bt_fluid {
namespace {

using detail::BuoyancyModel;

detail::Vec6 totalOf(const BuoyancyModel& model) {
    const detail::ReadOutOf<float> readOut = model.readOut();
    return model.finLoad() + readOut.buoyancy + readOut.pressureDrag + readOut.friction +
           readOut.waveDamping + readOut.underWay;
}

}  // namespace

BuoyancyAction::BuoyancyAction(Environment& environment, btRigidBody& body,
                               const BuoyancySettings& settings)
    : Action(std::make_unique<BuoyancyModel>(environment, body, settings)) {}

const BuoyancySettings& BuoyancyAction::settings() const {
    return model<BuoyancyModel>().settings();
}

Result<void> BuoyancyAction::setSettings(const BuoyancySettings& settings) {
    return model<BuoyancyModel>().setSettings(settings);
}

btScalar BuoyancyAction::rudder() const {
    return controls().yaw;
}

Result<void> BuoyancyAction::setRudder(btScalar rudder) {
    return model<BuoyancyModel>().config().setRudder(rudder);
}

PilotControls BuoyancyAction::controls() const {
    return model<BuoyancyModel>().controls();
}

Result<void> BuoyancyAction::setControls(const PilotControls& controls) {
    return model<BuoyancyModel>().config().setControls(controls);
}

void BuoyancyAction::refreshShape() {
    model<BuoyancyModel>().refreshShape();
}

btScalar BuoyancyAction::volume() const {
    const detail::Hull* hull = model<BuoyancyModel>().hull();
    return hull != nullptr ? hull->volume : 0;
}

btScalar BuoyancyAction::submergedVolume() const {
    return model<BuoyancyModel>().readOut().volume;
}

btScalar BuoyancyAction::submergedFraction() const {
    return volume() > 0 ? std::min<btScalar>(submergedVolume() / volume(), 1) : 0;
}

btScalar BuoyancyAction::wettedArea() const {
    return std::max(model<BuoyancyModel>().readOut().area, 0.0F);
}

btScalar BuoyancyAction::draft() const {
    return std::max(model<BuoyancyModel>().readOut().deepest, 0.0F);
}

btVector3 BuoyancyAction::centerOfBuoyancy() const {
    return model<BuoyancyModel>().centerOfBuoyancy();
}

std::size_t BuoyancyAction::waterline(WaterlineSegment* segments, std::size_t capacity) const {
    struct Output {
        WaterlineSegment* segments;
        std::size_t capacity, count;
    } output{segments, segments != nullptr ? capacity : 0, 0};
    model<BuoyancyModel>().forEachWaterline(
        BuoyancyModel::Waterline::Whole, [&output](const detail::WaterlinePiece& piece) {
            if (output.count < output.capacity)
                output.segments[output.count] = {piece.from, piece.to, piece.normal};
            ++output.count;
        });
    return output.count;
}

btScalar BuoyancyAction::waterAboard() const {
    return model<BuoyancyModel>().waterAboard();
}

Result<void> BuoyancyAction::bail(btScalar volume) {
    return model<BuoyancyModel>().bail(volume);
}

btVector3 BuoyancyAction::force() const {
    return detail::toBullet(totalOf(model<BuoyancyModel>()).linear);
}

btVector3 BuoyancyAction::torque() const {
    return detail::toBullet(totalOf(model<BuoyancyModel>()).angular);
}

MassMatrix BuoyancyAction::addedMass() const {
    const detail::Matrix6 own = detail::toMatrix6(model<BuoyancyModel>().addedMassInBodyFrame());
    MassMatrix matrix{};
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j) matrix[i][j] = static_cast<btScalar>(own[i][j]);
        // A motion that moves no water, such as a ball's spin, may round to less than zero.
        matrix[i][i] = btMax(matrix[i][i], btScalar(0));
    }
    return matrix;
}

WaterLoads BuoyancyAction::loads() const {
    WaterLoads loads = model<BuoyancyModel>().loads();
    const detail::Vec6 fins = model<BuoyancyModel>().finLoad();
    loads.fins = {detail::toBullet(fins.linear), detail::toBullet(fins.angular)};
    return loads;
}

}  // namespace bt_fluid
