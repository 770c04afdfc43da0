#include "bt_fluid/forces/boat/fin_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/turning_step_rate.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {
namespace {

constexpr std::size_t lastStrip = stripCount - 1;
static_assert(2 * mostWings <= probeCapacity);

}  // namespace

FinModel::FinModel(const ForceModel& hull) : ForceModel(hull, "BuoyancyAction"), hull_(hull) {}

void FinModel::setFins(const std::vector<Wing>& fins, const btVector3& up) {
    accept({});
    setEmpty(fins.empty());
    if (!sampler_) sampler_.emplace(context()->waters);
    fins_.setWings(fins, up);
    finWaters_.resize(fins.size());
    ends_.resize(2 * fins.size());
    if (fins.empty()) reset();
}

Result<void> FinModel::setControls(const PilotControls& controls) {
    if (same(controls, fins_.controls())) return {};
    if (const std::string error = errorIn(controls); !error.empty()) return report(error);
    fins_.setControls(controls);
    if (hull_.valid() && hull_.enabled() && !current_.isZero()) body().activate();
    if (controls.yaw == 0) return {};
    const ControlEffect rudder = fins_.effectOf(Control::Rudder);
    if (rudder == ControlEffect::Turns || std::exchange(reportedNoRudder_, true)) return {};
    report(rudder == ControlEffect::Misaligned
               ? "the rudder lies level and cannot steer; give rudderAt and keelAt the boat's "
                 "forward and its up, which is " +
                     toText(fins_.planform().up)
               : "no fin has a Control::Rudder surface to steer by; add a fin from rudderAt");
    return {};
}

Result<void> FinModel::setRudder(btScalar rudder) {
    if (!std::isfinite(rudder)) return report(Checks().finite("rudder", rudder).error());
    PilotControls controls = fins_.controls();
    controls.yaw = btClamped<btScalar>(rudder, -1, 1);
    return setControls(controls);
}

void FinModel::serialize(Archive& archive) {
    fins_.serializeControls(archive, "a boat's controls");
    archive.members(current_, motion_.velocity, motion_.density, motion_.viscosity, load_);
}

float FinModel::prepare(const Substep& substep) {
    if (fins_.empty() || !hull_.enabled() || !hull_.valid() || !findWater(substep)) {
        reset();
        return 0;
    }
    fins_.addWashes(context()->washes, Medium::Water, body().pose());
    return 2 * float(fins_.planform().reach);
}

bool FinModel::findWater(const Substep& substep) {
    const btTransform& pose = body().pose();
    const Planform& planform = fins_.planform();
    const std::size_t count = planform.wings.size();
    const btScalar travel = (btFabs(substep.up.dot(body().linearVelocity())) +
                             body().angularVelocity().length() * planform.reach) *
                            substep.duration;

    std::array<WaterSample, 2 * mostWings> samples;
    for (std::size_t i = 0; i < count; ++i) {
        ends_[2 * i] = pose(fins_.position(i * stripCount));
        ends_[2 * i + 1] = pose(fins_.position(i * stripCount + lastStrip));
    }
    sampler_->read(context()->waters, pose.getOrigin(), planform.reach + travel, ends_.data(),
                   samples.data(), 2 * count, driven().wakeHeightAt(ends_[0]));
    context()->buoyancy.interiors.replaceSamples({&body()}, ends_[0].lerp(ends_[1], 0.5F),
                                                 ends_.data(), samples.data(), 2 * count);

    const WaterSample* densest = nullptr;
    for (std::size_t i = 0; i < count; ++i) {
        WaterSample& first = samples[2 * i];
        WaterSample& last = samples[2 * i + 1];
        const WaterSample& deeper = first.depth > last.depth ? first : last;
        FinWater& finWater = finWaters_[i];
        finWater.relativeDensity = 0;
        if (deeper.depth < -2 * planform.wings[i].chord - travel) continue;
        finWater.relativeDensity = deeper.waterBody->density();
        if (densest == nullptr || finWater.relativeDensity > densest->waterBody->density()) {
            densest = &deeper;
        }
        finWater.level = {substep.up.dot(ends_[2 * i]) + first.depth,
                          substep.up.dot(ends_[2 * i + 1]) + last.depth};
        // One end of the fin may be outside a pool's side.
        if (first.waterBody == nullptr || last.waterBody == nullptr) {
            finWater.level.fill(std::max(finWater.level[0], finWater.level[1]));
            first.velocity = last.velocity = deeper.velocity;
        }
    }
    if (densest == nullptr) return false;

    current_ = densest->velocity;
    water_ = {densest->waterBody->density(), densest->waterBody->viscosity()};
    for (std::size_t i = 0; i < count; ++i) {
        finWaters_[i].relativeDensity /= water_.density;
        fins_.setCurrents(i * stripCount, (samples[2 * i].velocity - current_) * pose.getBasis(),
                          (samples[2 * i + 1].velocity - current_) * pose.getBasis());
    }
    return true;
}

void FinModel::updateImmersion(const btTransform& pose, const btVector3& up) {
    const btVector3 localUp = up * pose.getBasis();
    const btScalar height = up.dot(pose.getOrigin());
    for (std::size_t strip = 0; strip < fins_.strips(); ++strip) {
        const FinWater& finWater = finWaters_[strip / stripCount];
        btScalar share = finWater.relativeDensity;
        if (share > 0) {
            const btScalar along = btScalar(strip % stripCount) / lastStrip;
            const btScalar level =
                finWater.level[0] + (finWater.level[1] - finWater.level[0]) * along;
            share *= fins_.shareBelow(strip, localUp, level - height);
        }
        fins_.setShare(strip, share);
    }
}

void FinModel::evaluate(StepPoint& stepPoint) {
    updateImmersion(stepPoint.pose(), stepPoint.substep().up);
    const Vec6 velocity = stepPoint.velocity() - Vec6{toVec3(current_), {}};
    const WingForce force = evaluateWings(fins_, stepPoint, velocity, water_);
    requireStepRateInTurns(stepPoint);
    motion_ = force.motion;
    if (stepPoint.isFirst()) load_ = force.linearized.load;
    stepPoint.add(force.linearized);
}

void FinModel::draw(btIDebugDraw& drawer) const {
    if (!hull_.enabled() || !hull_.valid()) return;
    const WingMotion motion = dot(load_, load_) > 0 ? motion_ : WingMotion{};
    fins_.draw(drawer, body().pose(), referenceWeight(), motion);
}

}  // namespace bt_fluid::detail
