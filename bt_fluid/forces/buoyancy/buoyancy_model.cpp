#include "bt_fluid/forces/buoyancy/buoyancy_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/forces/body_axes.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/buoyancy/water_drawing.h"
#include "bt_fluid/forces/flooding/flood_water.h"
#include "bt_fluid/forces/interior/dry_interior.h"
#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {
namespace {

Load toLoad(const Vec6& load) {
    return {toBullet(load.linear), toBullet(load.angular)};
}

/// Provides a finder that no other thread is using, and that need not allocate.
class BorrowedLayerFinder {
public:
    BorrowedLayerFinder(BuoyancyResources& resources, std::size_t waterCount)
        : pool_(resources.layerFinders) {
        if (waterCount > Footprint::usualWaters) large_ = pool_.take();
    }
    ~BorrowedLayerFinder() { pool_.giveBack(large_); }
    BorrowedLayerFinder(const BorrowedLayerFinder&) = delete;
    BorrowedLayerFinder& operator=(const BorrowedLayerFinder&) = delete;

    DensityLayerFinder& get() { return large_ ? *large_ : small_; }

private:
    ObjectPool<DensityLayerFinder>& pool_;
    std::unique_ptr<DensityLayerFinder> large_;
    DensityLayerFinder small_;
};

bool anyHasSource(const std::vector<const WaterBody*>& waters) {
    return std::any_of(waters.begin(), waters.end(),
                       [](const WaterBody* water) { return water->settings().source != nullptr; });
}

}  // namespace

BuoyancyModel::BuoyancyModel(Environment& environment, btRigidBody& body,
                             const BuoyancySettings& settings)
    : ForceModel(environment, body, "BuoyancyAction", Batching::Yes),
      hull_(context()->hulls, hullKindFor(settings)),
      origin_(body.getCenterOfMassPosition()),
      nearby_(context()->waters) {
    const btVector3 up = axisNearestUp(body.getWorldTransform().getBasis(), context()->up());
    firstUp_ = {std::int8_t(up.x()), std::int8_t(up.y()), std::int8_t(up.z())};
    std::string error;
    if (BuoyancyConfig::isNeededFor(settings)) {
        config_ = std::make_unique<BuoyancyConfig>(*this, up, settings);
        error = BuoyancyConfig::errorIn(settings);
        if (error.empty()) error = config_->apply(settings, body.getMass(), meter());
    }
    if (!accept(error)) return;
    hull_.follow(shape());
    if (hull() == nullptr && ForceModel::valid()) report(hull_.error());
    if (hull() == nullptr) return;
    followInside();
    reportUnknownBasins();

    // The rest reserves memory, so that the first substep need not allocate.
    if (context()->waters.size() > 1) {
        // This many bodies can be in several layers at once without allocation.
        constexpr std::size_t reservedBodies = 128;
        context()->buoyancy.furtherLayers.reserve(
            btMin(context()->bodies.bodyCount(), reservedBodies));
    }
    if (!std::isfinite(origin_.length2())) return;
    const HullBox box = boxAround(0);
    const std::vector<const WaterBody*>& waters = waterBodiesNear(box);
    for (const WaterBody* water : waters) {
        if (!water->flat()) hull_.grid(water->spacing());
    }
    if (waters.size() > Footprint::usualWaters && !anyHasSource(waters)) {
        context()->buoyancy.layerFinders.reserve(1);
        BorrowedLayerFinder(context()->buoyancy, waters.size()).get().findLayers(waters, box);
    }
}

BuoyancyModel::~BuoyancyModel() {
    if (context() == nullptr) return;
    context()->buoyancy.events.withdraw(watch_.ticket());
    context()->buoyancy.splashes.withdraw(splash_.ticket());
    layers_.clear(context()->buoyancy.furtherLayers);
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

Result<void> BuoyancyModel::setSettings(const BuoyancySettings& settings) {
    std::string error = BuoyancyConfig::errorIn(settings);
    const Hull* const before = hull();
    if (error.empty() && context() == nullptr) {
        config().keep(settings);
    } else if (error.empty()) {
        SharedHull next(context()->hulls, hullKindFor(settings));
        next.follow(settings.shape != nullptr ? settings.shape : body().shape());
        if (!settings.floats) error = next.error();
        if (error.empty()) error = config().apply(settings, body().mass(), meter());
        if (error.empty()) {
            next.follow(shape());
            hull_ = next;
        }
    }
    if (auto accepted = accept(error); !accepted) return accepted;
    if (context() == nullptr) return {};
    watersSeen_ = 0;
    followInside();
    if (hull() == before) return {};
    fresh_ = true;
    reportUnknownBasins();
    return {};
}

void BuoyancyModel::refreshShape() {
    if (context() == nullptr) return;
    ++context()->modelChanges;
    hull_.rebuild(shape());
}

bool BuoyancyModel::followShape() {
    const HullChange change = hull_.follow(shape());
    if (change == HullChange::None) return false;
    if (change == HullChange::Replaced) {
        if (hull() == nullptr) report(hull_.error());
        fresh_ = true;
    }
    if (change != HullChange::Moved) {
        followInside(change);
        if (change == HullChange::Replaced || hull_.hasNewWarning()) reportUnknownBasins();
        // A step in the added mass is no slam.
        for (std::size_t i = 0; i < layers_.size(); ++i) layers_[i].joined = true;
    }
    watersSeen_ = 0;
    return true;
}

HullBox BuoyancyModel::boxAround(btScalar travel) const {
    const btTransform& pose = body().pose();
    return {pose(toBullet(hull()->boxCenter)), pose.getBasis(), toBullet(hull()->boxHalfExtents),
            travel};
}

const std::vector<const WaterBody*>& BuoyancyModel::waterBodiesNear(const HullBox& box) {
    return nearby_.find(context()->waters, box.center, box.halfExtents.length() + box.travel);
}

void BuoyancyModel::reset() {
    layers_.clear(context()->buoyancy.furtherLayers);
    fresh_ = true;
    watersSeen_ = 0;
    watch_.forget();
    splash_.forget();
    holdsWater_ = isAboard_ = isSlamming_ = ridesWake_ = false;
    wakeLink_.stopRiding(driven().wake());
    if (ownBasinWater_) ownBasinWater_->reset();
}

void BuoyancyModel::shiftOrigin(const btVector3& origin) {
    origin_ -= origin;
    for (std::size_t i = 0; i < layers_.size(); ++i)
        layers_[i].densityLayer.level -= context()->up().dot(origin);
    nearby_.shiftOrigin(origin);
    watch_.shiftOrigin(origin);
    splash_.shiftOrigin(origin);
}

HullBox BuoyancyModel::sweptBox(const Substep& substep) const {
    const Body& floating = body();
    const btScalar gain = substep.up.dot(toBullet(floating.load().linear)) *
                          floating.inverseMass() * substep.duration;
    const btScalar speed = btFabs(gain) + btFabs(substep.up.dot(floating.linearVelocity())) +
                           floating.angularVelocity().length() * hull()->turnRadius;
    return boxAround(speed * substep.duration);
}

bool BuoyancyModel::isNearSource(const Substep& substep) {
    if (hull() == nullptr) return false;
    // Another model may still push the body, so its path is known only if it has no other model.
    if (driven().batchedModel() == nullptr || swamps_ || !body().hasValidState()) return true;
    if (substep.onlyWater != nullptr) return substep.onlyWater->settings().source != nullptr;
    return anyHasSource(waterBodiesNear(sweptBox(substep)));
}

void BuoyancyModel::findLayers(const Substep& substep) {
    HullBox box = sweptBox(substep);
    if (ridesWake_) {
        const LocalWake& wake = driven().wake();
        box.center = driven().withoutWake(box.center, substep.up);
        box.travel += length(wake.slope) * hull()->radius + abs(wake.rise) * substep.duration;
    }
    const std::vector<const WaterBody*>& waterBodies = waterBodiesNear(box);
    const Waters& waters = context()->waters;
    BorrowedLayerFinder finder(context()->buoyancy, waterBodies.size());
    const DensityLayers& densityLayers = finder.get().findLayers(waterBodies, box);
    sleep_.noteWaters(waterBodies, densityLayers, waters);
    watersSeen_ = waters.changes();
    volume_ = hull()->volume;
    layers_.take(densityLayers, std::exchange(fresh_, false), context()->buoyancy.furtherLayers);
}

float BuoyancyModel::topDensity() const {
    const DensityLayer& layer = layers_[0].densityLayer;
    return isAboard_ ? layer.density : static_cast<float>(layer.waterBody->density());
}

float BuoyancyModel::floatingFractionScale() const {
    if (!config_->floatingFraction() || body().rigidBody().isKinematicObject()) return 1;
    const auto mass = static_cast<float>(body().mass());
    return static_cast<float>(mass / (*config_->floatingFraction() * volume_ * topDensity()));
}

void BuoyancyModel::evaluate(StepPoint& stepPoint) {
    if (holdsWater_) ownBasinWater_->evaluate(stepPoint);
    if (layers_.empty() || (isAboard_ && carried() == nullptr)) return;
    if (!stepPoint.isFirst()) {
        if (watch_.needsPrediction()) watch_.predict(wetBody());
        if (dot(stepPoint.velocity().linear, toVec3(stepPoint.substep().up)) > 0)
            watch_.predictRise();
    }
    const float scale = densityScale();
    for (std::size_t i = 0; i < layers_.size(); ++i) immerse(stepPoint, layers_[i], scale);
}

GivenAddedMass BuoyancyModel::givenAddedMass(float densityScale) const {
    if (!config_ || !config_->addedMass()) return {};
    const float density = topDensity() * densityScale;
    return {&*config_->addedMass(), density,
            min(volume_, static_cast<float>(body().mass()) / density)};
}

FlowSource BuoyancyModel::flowSourceOf(const DensityLayer& layer, const btTransform& pose,
                                       float elapsed) const {
    if (!layer.moving) return {};
    const btVector3& origin = pose.getOrigin();
    return {layer.waterBody,
            &hull_.grid(layer.waterBody->spacing()),
            origin,
            elapsed,
            toVec3(origin - origin_),
            toMat3(pose.getBasis())};
}

void BuoyancyModel::immerse(StepPoint& stepPoint, WetLayer& layer, float densityScale) {
    const btVector3& origin = stepPoint.pose().getOrigin();
    if (isAboard_) stepPoint.add(carryingForceOf(stepPoint, layer, densityScale));
    const FlowSource flow = flowSourceOf(layer.densityLayer, stepPoint.pose(), stepPoint.elapsed());
    Immersion& immersion = stepPoint.immerse(
        *hull(), layer.hydroState.entrained, layer.hydroState.readOut, &layer.hydroState.memory,
        layer.densityLayer.moving ? &flow : nullptr, givenAddedMass(densityScale));
    ConditionsOf<float>& conditions = immersion.conditions;
    describe(layer, origin, stepPoint.velocity(), stepPoint.elapsed(), conditions);
    if (ridesWake_) rideWakes(stepPoint, immersion);
    conditions.density *= densityScale;
    if (stepPoint.wasPlaced()) conditions.scales.slamming = 0;
}

void BuoyancyModel::describe(WetLayer& layer, const btVector3& origin, Vec6 velocity, float elapsed,
                             ConditionsOf<float>& conditions) const {
    const DensityLayer& densityLayer = layer.densityLayer;
    const btVector3& up = context()->substep.up;
    const Mat3& basis = conditions.basis;
    conditions.gravity = toVec3(body().gravity());
    if (isAboard_) {
        moveWithCarriedWater(*carried(), origin, velocity, elapsed, conditions);
    } else {
        if (!densityLayer.moving) velocity.linear -= toVec3(densityLayer.current);
        conditions.up = toVec3(up) * basis;
        conditions.velocity = {velocity.linear * basis, velocity.angular * basis};
        conditions.depth =
            densityLayer.moving ? 0 : static_cast<float>(densityLayer.level - up.dot(origin));
    }
    conditions.density = std::abs(densityLayer.density);
    conditions.viscosity = static_cast<float>(densityLayer.waterBody->viscosity());
    conditions.scales = scales();
    if (std::exchange(layer.joined, false)) conditions.scales.slamming = 0;
    if (densityLayer.density < 0) {
        conditions.sign = -1;
        conditions.scales.lift = 0;
        conditions.scales.addedMass = conditions.scales.waveDamping = conditions.scales.underWay =
            0;
    }
}

void BuoyancyModel::noteApproach() {
    watch_.approach(body(), body().pose().getOrigin() != origin_, context()->substep.duration);
}

WetBody BuoyancyModel::wetBody() const {
    // The game may have removed a water since the layers were found.
    const Water* water = nullptr;
    for (std::size_t i = 0; i < layers_.size() && water == nullptr; ++i) {
        const DensityLayer& densityLayer = layers_[i].densityLayer;
        if (densityLayer.density > 0) water = context()->waters.withSerial(serialOf(densityLayer));
    }
    if (const CarriedWater* aboard = carried()) water = &aboard->water();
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
            context()->substep.duration,
            isAboard_};
}

bool BuoyancyModel::waterHasChanged() {
    if (hull() == nullptr) return false;
    if (isAboard_) return waterAboardHasChanged();
    const HullBox box = boxAround(0);
    const Waters& waters = context()->waters;
    const bool watersChanged =
        std::exchange(watersSleptIn_, waters.changes()) != waters.changes() &&
        watersSeen_ != waters.changes();
    const std::vector<const WaterBody*>& near = waterBodiesNear(box);
    BorrowedLayerFinder finder(context()->buoyancy, near.size());
    return sleep_.shouldActivate({*hull(), box, body().pose().getOrigin(), body().inverseMass(),
                                  layers_, near, waters, finder.get()},
                                 watersChanged);
}

Sym6 BuoyancyModel::addedMass() const {
    const Sym6 outside = layers_.entrained().addedMass;
    return holdsWater_ ? outside + ownBasinWater_->addedMass() : outside;
}

Sym6 BuoyancyModel::addedMassInBodyFrame() const {
    if (layers_.empty()) return {};
    return turned(transposed(toMat3(body().pose().getBasis())), layers_.entrained().addedMass);
}

btVector3 BuoyancyModel::centerOfBuoyancy() const {
    const ReadOutOf<float> sum = readOut();
    if (sum.volume > 0) return origin_ + toBullet(sum.volumeMoment) / sum.volume;
    return context() != nullptr ? body().pose().getOrigin() : origin_;
}

WaterLoads BuoyancyModel::loads() const {
    if (layers_.empty() || body().rigidBody().isKinematicObject()) return {};
    const auto perSecond = static_cast<float>(1 / context()->substep.duration);
    const ReadOutOf<float> sum = readOut();
    const EntrainedOf<float> entrained = layers_.entrained();
    return {toLoad(sum.buoyancy),
            toLoad(sum.pressureDrag),
            toLoad(sum.friction),
            toLoad(sum.waveDamping),
            toLoad(sum.underWay),
            scales().addedMass > 0 ? toLoad(driven().reaction(*this) * perSecond) : Load{},
            toLoad(entrained.slamImpulse * perSecond)};
}

void BuoyancyModel::draw(btIDebugDraw& drawer) const {
    if (ownBasinWater_) ownBasinWater_->draw(drawer);
    if (!(layers_.volume() > 0)) return;
    forEachWaterline(Waterline::Whole, waterlineDrawing(drawer));
    drawWaterLoads(drawer, loads(), centerOfBuoyancy(), body().pose().getOrigin(),
                   referenceWeight(), hull()->diameter);
}

void BuoyancyModel::serialize(Archive& archive) {
    const Waters& waters = context()->waters;
    hull_.serialize(archive, shape(), archive.version() >= 4);
    const bool seen = archive.flag(watersSeen_ == waters.changes());
    const bool sleptIn = archive.flag(watersSleptIn_ == waters.changes());
    if (archive.loading()) {
        watersSeen_ = seen ? waters.changes() : 0;
        watersSleptIn_ = sleptIn ? waters.changes() : 0;
    }
    archive.members(fresh_, origin_, volume_);
    sleep_.serialize(archive);
    nearby_.serialize(archive, waters);
    layers_.serialize(archive, seen ? &waters : nullptr, context()->buoyancy.furtherLayers);
    watch_.serialize(archive, body(), context()->buoyancy.events);

    const bool hasInside = archive.version() >= 3;
    splash_.serialize(archive, hasInside, body(), context()->buoyancy.splashes);
    const bool aboard = hasInside && archive.flag(isAboard_);
    const bool holdsWater = hasInside && archive.flag(holdsWater_);
    const std::size_t basins = hasInside ? archive.number(swamps_ ? ownBasinWater_->size() : 0,
                                                          maxBasins, "the number of basins")
                                         : 0;
    // A body that is aboard finds its layers again in every substep.
    archive.require(!(aboard && seen), "whether a body is aboard");
    if (archive.loading()) {
        followInside();
        if (swamps_ && basins != ownBasinWater_->size()) ownBasinWater_->remove(HUGE_VAL);
        isAboard_ = aboard;
        holdsWater_ = holdsWater && swamps_;
        isSlamming_ = splash_.isBusy();
        carried_ = nullptr;
    }
    FloodWater::serialize(archive, ownBasinWater_.get(), basins, FloodWater::Fields::All);
    wakeLink_.serialize(archive, driven().wake());
    ridesWake_ = wakeLink_.rides();
    ownsPatch_ = wakeLink_.ownsPatch();
}

}  // namespace bt_fluid::detail
