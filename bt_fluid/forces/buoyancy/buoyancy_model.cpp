#include "bt_fluid/forces/buoyancy/buoyancy_model.h"

#include <cmath>
#include <utility>

#include "bt_fluid/forces/body_axes.h"
#include "bt_fluid/forces/buoyancy/water_drawing.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid::detail {
namespace {

Load toLoad(const Vec6& load) {
    return {toBullet(load.linear), toBullet(load.angular)};
}

}  // namespace

BuoyancyModel::BuoyancyModel(Environment& environment, btRigidBody& body,
                             const BuoyancySettings& settings)
    : ForceModel(environment, body, "BuoyancyAction", Lane::Fast),
      hull_(simulation()->hulls()),
      origin_(body.getCenterOfMassPosition()),
      nearby_(simulation()->waters()) {
    const btVector3 up = axisNearestUp(body.getWorldTransform().getBasis(), simulation()->up());
    firstUp_ = {std::int8_t(up.x()), std::int8_t(up.y()), std::int8_t(up.z())};
    std::string error;
    if (BuoyancyConfig::areNeededFor(settings)) {
        config_ = std::make_unique<BuoyancyConfig>(*this, up, settings);
        error = BuoyancyConfig::errorIn(settings);
        if (error.empty()) error = config_->fit(settings, body.getMass());
    }
    if (!accept(error)) return;
    hull_.follow(shape());
    if (hull() == nullptr && ForceModel::valid()) report(hull_.error());
    if (hull() == nullptr) return;

    // So that the first substep need not allocate.
    if (simulation()->waters().size() > 1) {
        constexpr std::size_t acrossEdges = 128;  // Bodies in several strata at one time.
        simulation()->furtherLayers().reserve(
            btMin(simulation()->registry().bodies().size(), acrossEdges));
    }
    if (!std::isfinite(origin_.length2())) return;
    const HullBox box = boxAround(0);
    bool hasSource = false;
    for (const WaterBody* waterBody : waterBodiesNear(box)) {
        if (!waterBody->flat()) hull_.grid(waterBody->spacing());
        hasSource = hasSource || waterBody->settings().source;
    }
    if (!hasSource && waterBodiesNear(box).size() > Footprint::usualWaters) {
        simulation()->waters().layerFinder().findLayers(waterBodiesNear(box), box);
    }
}

BuoyancyModel::~BuoyancyModel() {
    if (simulation() == nullptr) return;
    simulation()->events().withdraw(watch_.ticket());
    layers_.clear(simulation()->furtherLayers());
}

const BuoyancySettings& BuoyancyModel::settings() const {
    static const BuoyancySettings defaults;
    return config_ ? config_->settings() : defaults;
}

BuoyancyConfig& BuoyancyModel::config() {
    if (!config_) {
        const btVector3 up(firstUp_[0], firstUp_[1], firstUp_[2]);
        config_ = std::make_unique<BuoyancyConfig>(*this, up, BuoyancySettings{});
    }
    return *config_;
}

void BuoyancyModel::setSettings(const BuoyancySettings& settings) {
    std::string error = BuoyancyConfig::errorIn(settings);
    if (error.empty() && simulation() == nullptr) {
        config().keep(settings);
    } else if (error.empty()) {
        SharedHull next(simulation()->hulls());
        next.follow(settings.shape != nullptr ? settings.shape : body().shape());
        if (!settings.floats) error = next.error();
        if (error.empty()) error = config().fit(settings, body().mass());
        if (error.empty()) {
            next.follow(shape());
            hull_ = next;
        }
    }
    if (accept(error)) watersSeen_ = 0;
}

void BuoyancyModel::refreshShape() {
    if (simulation() != nullptr) hull_.rebuild(shape());
}

bool BuoyancyModel::followShape() {
    if (!hull_.follow(shape())) return false;
    if (hull() == nullptr) report(hull_.error());
    fresh_ = true;
    watersSeen_ = 0;
    return true;
}

HullBox BuoyancyModel::boxAround(btScalar travel) const {
    const btTransform& pose = body().pose();
    return {pose(toBullet(hull()->boxCenter)), pose.getBasis(), toBullet(hull()->boxHalfExtents),
            travel};
}

const std::vector<const WaterBody*>& BuoyancyModel::waterBodiesNear(const HullBox& box) {
    return nearby_.find(simulation()->waters(), box.center, box.halfExtents.length() + box.travel);
}

void BuoyancyModel::reset() {
    layers_.clear(simulation()->furtherLayers());
    fresh_ = true;
    watersSeen_ = 0;
    watch_.forget();
}

float BuoyancyModel::prepare(const Substep& substep) {
    followShape();
    if (hull() == nullptr) {
        reset();
        return 0;
    }
    survey(substep, Lane::General);
    noteStart(body());
    return layers_.empty() ? 0 : hull()->diameter;
}

bool BuoyancyModel::survey(const Substep& substep, Lane lane) {
    const Body& floating = body();
    const btScalar gain = substep.up.dot(toBullet(floating.load().linear)) *
                          floating.inverseMass() * substep.duration;
    const btScalar speed = btFabs(gain) + btFabs(substep.up.dot(floating.linearVelocity())) +
                           floating.angularVelocity().length() * hull()->turnRadius;
    const HullBox box = boxAround(speed * substep.duration);
    const std::vector<const WaterBody*>& waterBodies = waterBodiesNear(box);
    Waters& waters = simulation()->waters();
    // The fast lane runs on many threads, so it works in memory on its own stack.
    DensityLayerFinder onStack;
    if (lane == Lane::Fast) {
        if (layers_.size() > 1 || waterBodies.size() > Footprint::usualWaters) return false;
        for (const WaterBody* waterBody : waterBodies) {
            if (waterBody->settings().source) return false;
        }
    }
    const DensityLayers& densityLayers =
        (lane == Lane::Fast ? onStack : waters.layerFinder()).findLayers(waterBodies, box);
    if (lane == Lane::Fast && densityLayers.size() > 1) return false;

    sleep_.noteWaters(waterBodies, densityLayers, waters);
    watersSeen_ = waters.changes();
    volume_ = hull()->volume;
    layers_.take(densityLayers, std::exchange(fresh_, false), simulation()->furtherLayers());
    return true;
}

float BuoyancyModel::densityScale(float mass) const {
    if (!config_ || !config_->floatingFraction()) return 1;
    const btScalar density = layers_[0].densityLayer.waterBody->settings().density;
    return static_cast<float>(mass / (*config_->floatingFraction() * volume_ * density));
}

void BuoyancyModel::evaluate(StepPoint& stepPoint) {
    if (!stepPoint.isFirst()) {
        if (watch_.needsForecast()) watch_.foresee(wetting());
        if (dot(stepPoint.velocity().linear, toVec3(stepPoint.substep().up)) > 0)
            watch_.foreseeRise();
    }
    const float scale = densityScale(stepPoint.mass());
    for (std::size_t i = 0; i < layers_.size(); ++i) immerse(stepPoint, layers_[i], scale);
}

void BuoyancyModel::immerse(StepPoint& stepPoint, WetLayer& layer, float densityScale) {
    const DensityLayer& densityLayer = layer.densityLayer;
    const btVector3& up = stepPoint.substep().up;
    const btVector3& origin = stepPoint.pose().getOrigin();
    const Mat3& basis = stepPoint.basis();
    Vec6 velocity = stepPoint.velocity();

    FlowSource flow;
    if (densityLayer.moving) {
        // The water's pattern has drifted since its time, much as the body has.
        const btVector3 drift = origin - origin_;
        flow = {densityLayer.waterBody, &hull_.grid(densityLayer.waterBody->spacing()),
                origin_ + up * up.dot(drift), stepPoint.elapsed()};
    } else {
        velocity.linear -= toVec3(densityLayer.current);
    }
    ConditionsOf<float>& conditions =
        stepPoint.immerse(*hull(), layer.hydroState.entrained, layer.hydroState.readOut,
                          densityLayer.moving ? &flow : nullptr);
    conditions.up = toVec3(up) * basis;
    conditions.velocity = {velocity.linear * basis, velocity.angular * basis};
    conditions.gravity = toVec3(body().gravity());
    conditions.depth =
        densityLayer.moving ? 0 : static_cast<float>(densityLayer.level - up.dot(origin));
    conditions.density = std::abs(densityLayer.density) * densityScale;
    conditions.viscosity = static_cast<float>(densityLayer.waterBody->settings().viscosity);
    conditions.scales = scales();
    if (std::exchange(layer.joined, false) || stepPoint.hasArrived())
        conditions.scales.slamming = 0;
    if (densityLayer.density < 0) {
        conditions.sign = -1;
        conditions.scales.addedMass = conditions.scales.waveDamping = conditions.scales.underWay =
            0;
    }
}

void BuoyancyModel::finish(const Substep& /*substep*/) {
    if (hull() == nullptr || !mayHaveEvent()) return;
    watch_.observe(wetting(), simulation()->waters(), simulation()->events());
}

void BuoyancyModel::noteApproach() {
    watch_.approach(body(), body().pose().getOrigin() != origin_, simulation()->timeStep());
}

Wetting BuoyancyModel::wetting() const {
    // The game may have removed a water since the strata were found.
    const Water* water = nullptr;
    for (std::size_t i = 0; i < layers_.size() && water == nullptr; ++i) {
        const DensityLayer& densityLayer = layers_[i].densityLayer;
        if (densityLayer.density > 0)
            water = simulation()->waters().withSerial(serialOf(densityLayer));
    }
    const ReadOutOf<float> sum = readOut();
    const EntrainedOf<float> entrained = layers_.entrained();
    return {body(),
            *hull(),
            origin_,
            water != nullptr ? &WaterBody::of(*water) : nullptr,
            sum.volume,
            sum.volume > 0 ? centerOfBuoyancy() : origin_,
            sum.deepest,
            sum.buoyancy.linear,
            sum.pressureDrag.linear + sum.friction.linear,
            entrained.addedMass.linear,
            dot(entrained.slamImpulse, entrained.slamImpulse) > 0,
            simulation()->timeStep()};
}

bool BuoyancyModel::shouldActivate(const Substep& /*substep*/) {
    if (followShape()) return true;
    if (hull() == nullptr) return false;
    const HullBox box = boxAround(0);
    Waters& waters = simulation()->waters();
    const bool watersChanged =
        std::exchange(watersSleptIn_, waters.changes()) != waters.changes() &&
        watersSeen_ != waters.changes();
    return sleep_.isUpset({*hull(), box, body().pose().getOrigin(), body().inverseMass(), layers_,
                           waterBodiesNear(box), waters},
                          watersChanged);
}

btVector3 BuoyancyModel::centerOfBuoyancy() const {
    const ReadOutOf<float> sum = readOut();
    if (sum.volume > 0) return origin_ + toBullet(sum.volumeMoment) / sum.volume;
    return simulation() != nullptr ? body().pose().getOrigin() : origin_;
}

WaterLoads BuoyancyModel::loads() const {
    if (layers_.empty()) return {};
    const auto perSecond = static_cast<float>(1 / simulation()->timeStep());
    const Vec6& change = simulation()->find(body().object())->lastChange();
    const ReadOutOf<float> sum = readOut();
    const EntrainedOf<float> entrained = layers_.entrained();
    return {toLoad(sum.buoyancy),
            toLoad(sum.pressureDrag),
            toLoad(sum.friction),
            toLoad(sum.waveDamping),
            toLoad(sum.underWay),
            toLoad(entrained.addedMass * change * -perSecond),
            toLoad(entrained.slamImpulse * perSecond)};
}

void BuoyancyModel::draw(btIDebugDraw& drawer) const {
    if (!(layers_.volume() > 0)) return;
    const btVector3 up = simulation()->up();
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        const DensityLayer& densityLayer = layers_[i].densityLayer;
        if (!densityLayer.moving) {
            drawWaterline(drawer, *hull(), body().pose(), up,
                          [&](const btVector3& /*point*/) { return densityLayer.level; });
        } else if (const Water* water = simulation()->waters().withSerial(serialOf(densityLayer))) {
            for (const HullGrid::Cell& cell : hull_.grid(WaterBody::of(*water).spacing()).cells) {
                drawWaterline(drawer, cell.pieces, body().pose(), up,
                              [&](const btVector3& point) { return water->heightAt(point); });
            }
        }
    }
    drawWaterLoads(drawer, loads(), centerOfBuoyancy(), body(), hull()->diameter);
}

}  // namespace bt_fluid::detail
