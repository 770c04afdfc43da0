#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/forces/buoyancy/buoyancy_config.h"
#include "bt_fluid/forces/buoyancy/sleep_guard.h"
#include "bt_fluid/forces/buoyancy/splash_watch.h"
#include "bt_fluid/forces/buoyancy/wake_link.h"
#include "bt_fluid/forces/buoyancy/water_watch.h"
#include "bt_fluid/forces/buoyancy/wet_layers.h"
#include "bt_fluid/forces/interior/interiors.h"
#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

class DryInterior;

/// The model of a BuoyancyAction: finds the water around a body's hull and evaluates its forces.
class BuoyancyModel final : public ForceModel {
public:
    BuoyancyModel(Environment& environment, btRigidBody& body, const BuoyancySettings& settings);
    ~BuoyancyModel() override;

    const BuoyancySettings& settings() const;
    Result<void> setSettings(const BuoyancySettings& settings);
    void refreshShape();
    /// Creates the config if the action has had default settings so far.
    BuoyancyConfig& config();
    PilotControls controls() const { return config_ ? config_->controls() : PilotControls{}; }
    Vec6 finLoad() const { return config_ ? config_->finLoad() : Vec6{}; }

    const Hull* hull() const { return hull_.get(); }
    ReadOutOf<float> readOut() const { return layers_.readOut(); }
    Sym6 addedMass() const override;
    float carriedMass() const override;
    Sym6 addedMassInBodyFrame() const;
    btVector3 centerOfBuoyancy() const;
    WaterLoads loads() const;
    /// Cuts the hull at its present pose with the surfaces that it was in. A sample leaves out some
    /// facets of a detailed mesh, and follows the waves less closely.
    enum class Waterline : std::uint8_t { Whole, Sample };
    void forEachWaterline(Waterline detail, const WaterlineVisitor& visit) const;
    /// Returns the velocity of the water that the hull is in, or zero. It may call the game's code.
    btVector3 flowAt(const btVector3& point) const;

    /// Returns true if water may come over the rims of the hull's basins.
    bool canSwamp() const { return swamps_; }
    /// Returns the density that the water has for a hull with a floating fraction.
    std::optional<double> apparentDensity() const;
    btScalar waterAboard() const;
    Result<void> bail(btScalar volume);

    // The common cases of these hooks are inline, for the bodies that are evaluated in batches.
    // Two of them also take the body, so that a sleeping one needs only one cache line of its
    // model.
    bool needsSteppingThread(const Substep& substep) override {
        return needsSteppingThread(substep, body());
    }
    bool needsSteppingThread(const Substep& substep, const Body& floating) {
        return !hull_.isCurrent(shapeOn(floating)) ||
               (substep.hasGameFields && isNearSource(substep));
    }
    bool shouldActivate(const Substep& substep) override { return shouldActivate(substep, body()); }
    bool shouldActivate(const Substep& substep, const Body& floating) {
        if (substep.onSteppingThread && followShape()) return true;
        return (!isQuiet(substep, floating) && waterHasChanged()) ||
               (substep.hasActiveWakes && isStirredByWakes());
    }
    /// Returns true if a sleeping body has been found to lie in waters that do not change.
    bool isQuiet(const Substep& substep, const Body& floating) const {
        return watersSleptIn_ == substep.waterChanges && sleep_.isQuiet(floating.inverseMass());
    }
    inline float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    Finish finishNeeded() const override {
        const Substep& substep = context()->substep;
        const bool needed = mayHaveEvent() || isSlamming_ ||
                            (!layers_.empty() && (isAboard_ || mayStrike(substep) ||
                                                  maySpray(substep) || takesPartInWakes(substep)));
        return needed ? Finish::OnSteppingThread : Finish::NotNeeded;
    }
    void finish(const Substep& substep) override;
    void observe(const Substep& substep) override;
    void shiftOrigin(const btVector3& origin) override;
    void reset() override;
    void serialize(Archive& archive) override;
    std::uint32_t stateVersion() const override { return 4; }
    void draw(btIDebugDraw& drawer) const override;
    bool valid() const override { return ForceModel::valid() && hull() != nullptr; }
    std::string errorInShape() const override { return hull_.error(); }

    /// Returns the layer that the hull lies in, if it lies in just one and can be evaluated in a
    /// BodyBatch. Otherwise it returns null.
    WetLayer* batchedLayer(const Substep& substep) {
        if (holdsWater_ || isAboard_ || ridesWake_) return nullptr;
        if (layers_.size() > 1 || (config_ && config_->addedMass())) return nullptr;
        const DensityLayer& layer = layers_[0].densityLayer;
        const bool callsGame =
            layer.moving && !substep.onSteppingThread && layer.waterBody->settings().source;
        return layer.density < 0 || callsGame ? nullptr : &layers_[0];
    }
    void noteEvaluatedInBatch() { layers_[0].joined = false; }
    const SharedHull& sharedHull() const { return hull_; }
    const ScalesOf<float>& scales() const { return config_ ? config_->scales() : trueScales; }
    /// Returns the factor on the water's density that gives the settings' floating fraction.
    float densityScale() const { return config_ ? floatingFractionScale() : 1; }

    BT_FLUID_INLINE void prefetchAsleep() const { prefetch<1>(config_); }
    BT_FLUID_INLINE void prefetchActive(bool immersed) const {
        prefetch<1>(*this);
        prefetch<1>(origin_);
        prefetch<sizeof(DensityLayer) + 16>(layers_[0].densityLayer);
        if (immersed) prefetch<sizeof(HydroStateOf<float>)>(layers_[0].hydroState);
    }

private:
    const btCollisionShape* shapeOn(const Body& floating) const {
        return config_ && config_->shape() != nullptr ? config_->shape() : floating.shape();
    }
    const btCollisionShape* shape() const { return shapeOn(body()); }
    static HullOf hullKindFor(const BuoyancySettings& settings) {
        return settings.floats || settings.interior == Interior::Wet ? HullOf::Solid
                                                                     : HullOf::Envelope;
    }
    /// Returns true if the hull has changed.
    bool followShape();
    HullBox boxAround(btScalar travel) const;
    /// Returns the hull's box with the distance that it may rise or sink in the substep.
    HullBox sweptBox(const Substep& substep) const;
    const std::vector<const WaterBody*>& waterBodiesNear(const HullBox& box);
    bool isNearSource(const Substep& substep);
    bool waterHasChanged();
    inline bool staysClearOf(const WaterBody& water, const Substep& substep) const;
    /// Finds the density layers that the hull may be in during the substep.
    void findLayers(const Substep& substep);
    /// Finds the hull's layers, and notes its state at the start of the substep.
    inline void locate(const Substep& substep);
    void noteApproach();
    WetBody wetBody() const;
    bool mayHaveEvent() const { return watch_.mayBeEvent(layers_.volume(), volume_); }
    inline bool mayStrike(const Substep& substep) const;
    inline bool maySpray(const Substep& substep) const;
    void noteEvents(const Substep& substep);
    /// Returns the density of the uppermost water.
    float topDensity() const;
    float floatingFractionScale() const;
    GivenAddedMass givenAddedMass(float densityScale) const;
    void immerse(StepPoint& stepPoint, WetLayer& layer, float densityScale);
    /// Returns what a water that rides on a body adds to the force of a still one.
    LinearizedForce carryingForceOf(const StepPoint& stepPoint, const WetLayer& layer,
                                    float densityScale) const;
    FlowSource flowSourceOf(const DensityLayer& layer, const btTransform& pose,
                            float elapsed) const;
    /// Fills in the conditions of a layer. Their basis and sign must have been set.
    void describe(WetLayer& layer, const btVector3& origin, Vec6 velocity, float elapsed,
                  ConditionsOf<float>& conditions) const;

    // These are for wakes.
    HullInWater hullInWater() const { return {body(), *hull(), layers_}; }
    void findWakes(const Substep& substep, bool aboard);
    bool isStirredByWakes() const;
    void rideWakes(const StepPoint& stepPoint, Immersion& immersion) const;
    bool isNearWakes() const;
    inline bool takesPartInWakes(const Substep& substep) const;
    void makeWakes(const Substep& substep, const btVector3& travel);

    // These are for the inside of its own hull.
    /// Call this on the stepping thread whenever the hull or the settings may have changed.
    void followInside(HullChange change = HullChange::Replaced);
    void reportUnknownBasins() const;
    float prepareBasins(const Substep& substep);

    // These are for a body inside another hull.
    btVector3 footing() const;
    std::optional<Aboard> placeAboard(const Substep& substep) const;
    /// Returns false if the body is in no hull, and then leaves its layers alone.
    bool findLayersAboard(const Substep& substep);
    /// Returns the water that it found aboard in this substep, unless that has been destroyed.
    const CarriedWater* carried() const;
    void moveWithCarriedWater(const CarriedWater& water, const btVector3& origin,
                              const Vec6& velocity, float elapsed,
                              ConditionsOf<float>& conditions) const;
    /// Returns StruckBody::dynamicImpulse for the substep that has just ended.
    std::optional<Vec3> dynamicImpulse(const Substep& substep) const;
    void loadCarrier(const Substep& substep) const;
    bool waterAboardHasChanged();

    /// If true, the next water that the hull is found in counts as already moving with it.
    bool fresh_ = true;
    bool swamps_ = false;      ///< True if there is an `ownBasinWater_`.
    bool holdsWater_ = false;  ///< True if that loads the body in this substep.
    bool isAboard_ = false;    ///< True if the body is inside another hull.
    bool isSlamming_ = false;  ///< A copy of SplashWatch::isBusy, which is in another cache line.
    // These two are copies from the WakeLink, for the same reason.
    bool ridesWake_ = false;
    bool ownsPatch_ = false;
    float volume_ = 1;  ///< The hull's volume, m³.

    // The fields that a sleeping body reads share this cache line.
    /// It is null while the action has default settings.
    alignas(Column) std::unique_ptr<BuoyancyConfig> config_;
    SharedHull hull_;
    // The value of Waters::changes() when the model last read them, asleep and awake.
    std::uint64_t watersSleptIn_ = 0;
    std::uint64_t watersSeen_ = 0;
    SleepGuard sleep_;
    btVector3 origin_{0, 0, 0};  ///< The body's position, to which the read-outs refer.
    WaterWatch watch_;
    alignas(Column) WetLayers layers_;
    NearbyWaters nearby_;

    /// The body's axis that pointed up when the action was made.
    std::array<std::int8_t, 3> firstUp_{};
    SplashWatch splash_;
    std::unique_ptr<DryInterior> dryInterior_;
    std::unique_ptr<FloodWater> ownBasinWater_;
    const CarriedWater* carried_ = nullptr;
    std::uint64_t carriedRevision_ = 0;
    WakeLink wakeLink_;
};

BT_FLUID_INLINE bool BuoyancyModel::staysClearOf(const WaterBody& water,
                                                 const Substep& substep) const {
    const Body& floating = body();
    const btVector3& up = substep.up;
    const btScalar gain =
        up.dot(toBullet(floating.load().linear)) * floating.inverseMass() * substep.duration;
    const btScalar travel =
        (btFabs(gain) + btFabs(up.dot(floating.linearVelocity()))) * substep.duration;
    return up.dot(floating.pose().getOrigin()) - hull()->radius - travel > water.highest();
}

/// The test is that the slamming force would give the added mass a few percent of gravity.
BT_FLUID_INLINE bool BuoyancyModel::mayStrike(const Substep& substep) const {
    const EntrainedOf<float>& entrained = layers_[0].hydroState.entrained;
    const Vec3& impulse = entrained.slamImpulse.linear;
    const float least = trace(entrained.addedMass.linear) * substep.leastSlamChange;
    return dot(impulse, impulse) > least * least;
}

BT_FLUID_INLINE bool BuoyancyModel::maySpray(const Substep& substep) const {
    if (!substep.samplesSpray || !watch_.isAfloat()) return false;
    const Vec6& velocity = watch_.startVelocity();
    const float radius = hull()->turnRadius;
    const float least = leastSpraySpeed * substep.meter;
    return dot(velocity.linear, velocity.linear) +
               dot(velocity.angular, velocity.angular) * radius * radius >
           least * least;
}

BT_FLUID_INLINE bool BuoyancyModel::takesPartInWakes(const Substep& substep) const {
    if (!substep.hasWakes) return false;
    if (ridesWake_ || ownsPatch_) return true;
    const Vec6& velocity = watch_.startVelocity();
    const DensityLayer& water = layers_[0].densityLayer;
    const Vec3 through = velocity.linear - toVec3(water.current);
    const float size = hull()->diameter;
    const float speedSquare =
        dot(through, through) + dot(velocity.angular, velocity.angular) * size * size;
    return (water.moving || speedSquare > WakeLink::leastActivity * size * substep.gravity) &&
           WakeLink::mayWantPatch(hullInWater(), substep);
}

BT_FLUID_INLINE void BuoyancyModel::locate(const Substep& substep) {
    const Body& floating = body();
    const bool mayBeAboard = isAboard_ || (substep.interiors != nullptr &&
                                           substep.interiors->mayHold(floating.pose().getOrigin()));
    // In a world with one water, a hull that was wet or stays far above it keeps its layers.
    const auto layersAreKnown = [&] {
        return substep.onlyWater != nullptr && watersSeen_ == substep.waterChanges &&
               (layers_.empty() ? !ridesWake_ && staysClearOf(*substep.onlyWater, substep)
                                : watch_.isWet());
    };
    const bool aboard = mayBeAboard && findLayersAboard(substep);
    if (substep.hasActiveWakes || ridesWake_) findWakes(substep, aboard);
    if (!aboard && !layersAreKnown()) findLayers(substep);

    if (!layers_.empty() && !watch_.isWet()) noteApproach();
    origin_ = floating.pose().getOrigin();
    sleep_.noteActive(floating.inverseMass());
    watch_.noteStart(floating);
}

BT_FLUID_INLINE float BuoyancyModel::prepare(const Substep& substep) {
    if (substep.onSteppingThread) followShape();
    if (hull() == nullptr) {
        reset();
        return 0;
    }
    locate(substep);
    const float size = layers_.empty() ? 0 : hull()->diameter;
    return swamps_ ? max(size, prepareBasins(substep)) : size;
}

}  // namespace bt_fluid::detail
