// This file has what a BuoyancyModel does for the inside of its own hull, and for a body that is
// inside another hull.

#include <algorithm>
#include <utility>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/flooding/flood_water.h"
#include "bt_fluid/forces/interior/dry_interior.h"
#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {
namespace {

/// Boats of one shape share their compartments.
std::shared_ptr<const Layout> sharedLayoutOf(const SharedHull& hull, BuoyancyResources& resources) {
    auto& layouts = resources.basinLayouts;
    std::shared_ptr<const Layout> layout = layouts[hull.basins()].lock();
    if (layout) return layout;
    for (auto entry = layouts.begin(); entry != layouts.end();)
        entry = entry->second.expired() ? layouts.erase(entry) : std::next(entry);
    layout = std::make_shared<const Layout>(layoutOf(*hull.basins(), hull.get()->bounds()));
    layouts[hull.basins()] = layout;
    return layout;
}

}  // namespace

void BuoyancyModel::followInside(HullChange change) {
    const BuoyancySettings& given = settings();
    const bool isEnvelope = hull() != nullptr && hullKindFor(given) == HullOf::Envelope;
    // A body may have room inside its collision shape, and float as a simpler one.
    const bool mayHaveRoom =
        given.shape != nullptr && body().shape() != nullptr && !body().shape()->isConvex();
    if (!isEnvelope || !(hull_.basins() || hull_.isHollow() || mayHaveRoom)) {
        dryInterior_.reset();
    } else if (!dryInterior_ || !dryInterior_->isOf(hull_)) {
        dryInterior_ = std::make_unique<DryInterior>(*context(), driven(), *this, hull_);
    }

    swamps_ = isEnvelope && hull_.basins() && given.interior == Interior::Floodable;
    if (!swamps_) {
        holdsWater_ = false;
        return ownBasinWater_.reset();
    }
    if (!ownBasinWater_) ownBasinWater_ = std::make_unique<FloodWater>(*context(), driven(), *this);
    std::shared_ptr<const Layout> layout = sharedLayoutOf(hull_, context()->buoyancy);
    if (layout.get() == &ownBasinWater_->layout()) return;
    if (change == HullChange::Refitted) return ownBasinWater_->refitLayout(std::move(layout));
    ownBasinWater_->setLayout(std::move(layout));
}

void BuoyancyModel::reportUnknownBasins() const {
    if (hull() == nullptr || hull_.warning().empty()) return;
    report("the shape's basins cannot be worked out, because " + hull_.warning() +
           ", so it floats as its solid; give shape a closed outline, or set interior to "
           "Interior::Wet");
}

std::optional<double> BuoyancyModel::apparentDensity() const {
    if (!config_ || !config_->floatingFraction() || hull() == nullptr) return std::nullopt;
    return body().mass() / (*config_->floatingFraction() * hull()->volume);
}

float BuoyancyModel::prepareBasins(const Substep& substep) {
    if (FloodWater* taken = driven().basinWater()) {
        if (ownBasinWater_->volume() > 0) taken->takeOver(*ownBasinWater_);
        holdsWater_ = false;
        return 0;
    }
    ownBasinWater_->setApparentDensity(apparentDensity());
    const float size = ownBasinWater_->prepare(substep);
    holdsWater_ = ownBasinWater_->loadsBody();
    return size;
}

btScalar BuoyancyModel::waterAboard() const {
    const FloodWater* taken = context() != nullptr ? driven().basinWater() : nullptr;
    return btScalar((taken != nullptr ? taken->volume() : 0) +
                    (ownBasinWater_ ? ownBasinWater_->volume() : 0));
}

Result<void> BuoyancyModel::bail(btScalar volume) {
    if (!(volume >= 0))
        return report(Checks().require(false, "volume", volume, "0 or more").error());
    if (context() == nullptr || volume == 0 || waterAboard() == 0) return {};
    FloodWater* taken = driven().basinWater();
    if (taken != nullptr && ownBasinWater_ && ownBasinWater_->volume() > 0)
        taken->takeOver(*ownBasinWater_);
    (taken != nullptr ? *taken : *ownBasinWater_).remove(volume);
    body().activate();
    return {};
}

/// A body is where its lowest point is: a person who stands in a boat is mostly above it, and an
/// oar is wet if its blade is. The point is moved inward a little, to clear the floor.
btVector3 BuoyancyModel::footing() const {
    const btTransform& pose = body().pose();
    const Vec3 lowest = hull()->lowestPoint(toVec3(-context()->up() * pose.getBasis()));
    return pose(toBullet(lowest * 0.9F + hull()->volumeMoment * (0.1F / hull()->volume)));
}

std::optional<Aboard> BuoyancyModel::placeAboard(const Substep& substep) const {
    if (substep.interiors == nullptr) return std::nullopt;
    const Interiors::Guest guest{&body(), hull()->volume};
    const btVector3 travel = body().linearVelocity() * substep.duration;
    if (!substep.interiors->anyNear(guest, body().pose().getOrigin(),
                                    hull()->radius + travel.length())) {
        return std::nullopt;
    }
    const btVector3 point = footing();
    std::optional<Aboard> aboard = substep.interiors->find(guest, point);
    // Bullet lets a corner of tumbling cargo sink through a thin floor for a moment.
    if (!aboard && isAboard_) {
        const btVector3 center =
            body().pose()(toBullet(hull()->volumeMoment * (1 / hull()->volume)));
        aboard = substep.interiors->find(guest, point.lerp(center, 0.75F));
    }
    // A body that falls fast may pass from above a hull to below its waterline in one substep.
    const btScalar fall = -substep.up.dot(travel);
    if (!aboard && !watch_.isWet() && fall > 0)
        aboard = substep.interiors->find(guest, point - substep.up * fall);
    return aboard;
}

bool BuoyancyModel::findLayersAboard(const Substep& substep) {
    const std::optional<Aboard> aboard = placeAboard(substep);
    isAboard_ = aboard.has_value();
    carried_ = aboard ? aboard->water : nullptr;
    if (!aboard) return false;

    DensityLayers found;
    if (carried_ != nullptr) {
        carriedRevision_ = substep.interiors->revision();
        const HullBox box = sweptBox(substep);
        const btVector3& origin = body().pose().getOrigin();
        const btVector3 flow = carried_->velocityAt(origin);
        const btScalar rise = btFabs(flow.dot(carried_->up())) * substep.duration;
        if (carried_->depthAt(box.center) + box.reach(carried_->up()) + box.travel + rise > 0) {
            // The level is the origin's depth plus its height. The key names none of the waters.
            found.add({&carried_->waterBody(), 0, flow,
                       carried_->depthAt(origin) + substep.up.dot(origin),
                       static_cast<float>(carried_->waterBody().density()), 1, false});
        }
    }
    watersSeen_ = 0;
    volume_ = hull()->volume;
    layers_.take(found, std::exchange(fresh_, false), context()->buoyancy.furtherLayers);
    return true;
}

const CarriedWater* BuoyancyModel::carried() const {
    return isAboard_ && carriedRevision_ == context()->buoyancy.interiors.revision() ? carried_
                                                                                     : nullptr;
}

/// In water that accelerates, the pressure follows gravity less that acceleration.
void BuoyancyModel::moveWithCarriedWater(const CarriedWater& water, const btVector3& origin,
                                         const Vec6& velocity, float elapsed,
                                         ConditionsOf<float>& conditions) const {
    const btVector3 acceleration = water.accelerationAt(origin_);
    const btVector3 flow = water.velocityAt(origin_);
    const Vec6 through =
        velocity - Vec6{toVec3(flow + acceleration * elapsed), toVec3(water.spin())};
    conditions.up = toVec3(water.up()) * conditions.basis;
    conditions.velocity = {through.linear * conditions.basis, through.angular * conditions.basis};
    conditions.gravity -= toVec3(acceleration);
    conditions.depth = static_cast<float>(water.depthAt(origin - flow * elapsed));
}

float BuoyancyModel::carriedMass() const {
    return holdsWater_ ? ownBasinWater_->loadingMass() : 0;
}

LinearizedForce BuoyancyModel::carryingForceOf(const StepPoint& stepPoint, const WetLayer& layer,
                                               float densityScale) const {
    const CarriedWater& water = *carried();
    const btVector3 acceleration = water.accelerationAt(origin_);
    // The added mass resists only the acceleration relative to the water.
    LinearizedForce force = zeroForce();
    force.load = layer.hydroState.entrained.addedMass * Vec6{toVec3(acceleration), {}};

    const ReadOut& last = layer.hydroState.readOut;
    if (!(last.deepest > 0 && last.volume > 0 && last.volume < 0.999F * volume_)) return force;
    const btScalar weight = layer.densityLayer.density * densityScale * body().gravity().length();
    const auto damping = static_cast<float>(
        weight * water.lagDampingOf(last.volume / last.deepest, stepPoint.substep().duration));
    const Vec6 heave{toVec3(water.up()), {}};
    const Vec3 flow = toVec3(water.velocityAt(origin_) + acceleration * stepPoint.elapsed());
    force.damping = square(heave, damping);
    force.load -= heave * (damping * dot(heave.linear, stepPoint.velocity().linear - flow));
    return force;
}

std::optional<Vec3> BuoyancyModel::dynamicImpulse(const Substep& substep) const {
    if (body().rigidBody().isKinematicObject() || driven().isConstrained()) return std::nullopt;
    const WaterLoads all = loads();
    return toVec3(all.pressureDrag.force + all.friction.force + all.waveDamping.force +
                  all.underWay.force + all.addedMass.force + all.slamming.force) *
           static_cast<float>(substep.duration);
}

/// The carrier bears the body's buoyancy as the weight of more water. The rest of the water's
/// impulse on the body goes back to it directly.
void BuoyancyModel::loadCarrier(const Substep& substep) const {
    const CarriedWater* water = carried();
    if (water == nullptr || layers_.empty()) return;
    water->addDisplaced(layers_.volume() * densityScale());
    const std::optional<Vec3> impulse = dynamicImpulse(substep);
    if (impulse && isFinite(Vec6{*impulse, {}})) water->addImpulse(-*impulse);
}

bool BuoyancyModel::waterAboardHasChanged() {
    const Substep& substep = context()->substep;
    const std::optional<Aboard> aboard = placeAboard(substep);
    if (!aboard) return true;
    const CarriedWater* water = aboard->water;
    const bool wasWet = layers_.volume() > 0;
    if (water == nullptr) return wasWet;
    if (!wasWet) return water->depthAt(footing()) > 0;

    const DensityLayer& then = layers_[0].densityLayer;
    const btVector3& origin = body().pose().getOrigin();
    const btScalar radius = hull()->radius;
    const btScalar rise =
        btMin(water->depthAt(origin), radius) - btMin(then.level - substep.up.dot(origin), radius);
    if (btFabs(rise) > noticeableShare * radius || !sleep_.hasMass(body().inverseMass()) ||
        water->velocityAt(origin).length() > noticeableFlow * substep.meter ||
        btFabs(water->waterBody().density() - then.density) > 1e-3F * then.density) {
        return true;
    }
    water->addDisplaced(layers_.volume() * densityScale());
    return false;
}

}  // namespace bt_fluid::detail
