#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/forces/buoyancy/buoyancy_config.h"
#include "bt_fluid/forces/buoyancy/sleep_guard.h"
#include "bt_fluid/forces/buoyancy/water_watch.h"
#include "bt_fluid/forces/buoyancy/wet_layers.h"
#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

/// The model of a BuoyancyAction: finds the water around a body's hull and evaluates its forces.
class BuoyancyModel final : public ForceModel {
public:
    BuoyancyModel(Environment& environment, btRigidBody& body, const BuoyancySettings& settings);
    ~BuoyancyModel() override;

    const BuoyancySettings& settings() const;
    void setSettings(const BuoyancySettings& settings);
    void refreshShape();
    /// Creates the config if the action has had default settings so far.
    BuoyancyConfig& config();
    PilotControls controls() const { return config_ ? config_->controls() : PilotControls{}; }
    Vec6 finLoad() const { return config_ ? config_->finLoad() : Vec6{}; }

    const Hull* hull() const { return hull_.get(); }
    ReadOutOf<float> readOut() const { return layers_.readOut(); }
    Sym6 addedMass() const override { return layers_.entrained().addedMass; }
    Sym6 addedMassInBodyFrame() const;
    btVector3 centerOfBuoyancy() const;
    WaterLoads loads() const;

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
        const bool quiet =
            watersSleptIn_ == substep.waterChanges && sleep_.isQuiet(floating.inverseMass());
        return !quiet && waterHasChanged();
    }
    inline float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    Finish finishNeeded() const override {
        return mayHaveEvent() ? Finish::OnSteppingThread : Finish::NotNeeded;
    }
    void finish(const Substep& substep) override;
    void reset() override;
    void serialize(Archive& archive) override;
    std::uint32_t stateVersion() const override { return 2; }
    void draw(btIDebugDraw& drawer) const override;
    bool valid() const override { return ForceModel::valid() && hull() != nullptr; }

    /// Returns the layer that the hull lies in, if it lies in just one and can be evaluated in a
    /// BodyBatch. Otherwise it returns null.
    WetLayer* batchedLayer() {
        if (layers_.size() > 1 || (config_ && config_->addedMass())) return nullptr;
        const DensityLayer& layer = layers_[0].densityLayer;
        const bool callsGame = layer.moving && layer.waterBody->settings().source;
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
    void noteApproach();
    WetBody wetBody() const;
    bool mayHaveEvent() const { return watch_.mayBeEvent(layers_.volume(), volume_); }
    float floatingFractionScale() const;
    GivenAddedMass givenAddedMass(float densityScale) const;
    void immerse(StepPoint& stepPoint, WetLayer& layer, float densityScale);

    /// If true, the next water that the hull is found in counts as already moving with it.
    bool fresh_ = true;
    /// The body's axis that pointed up when the action was made.
    std::array<std::int8_t, 3> firstUp_{};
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

BT_FLUID_INLINE float BuoyancyModel::prepare(const Substep& substep) {
    if (substep.onSteppingThread) followShape();
    if (hull() == nullptr) {
        reset();
        return 0;
    }
    // In a world with one water, a hull that was wet or stays far above it keeps its layers.
    const bool layersAreKnown =
        substep.onlyWater != nullptr && watersSeen_ == substep.waterChanges &&
        (layers_.empty() ? staysClearOf(*substep.onlyWater, substep) : watch_.isWet());
    if (!layersAreKnown) findLayers(substep);

    const Body& floating = body();
    if (!layers_.empty() && !watch_.isWet()) noteApproach();
    origin_ = floating.pose().getOrigin();
    sleep_.noteActive(floating.inverseMass());
    watch_.noteStart(floating);
    return layers_.empty() ? 0 : hull()->diameter;
}

}  // namespace bt_fluid::detail
