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

/// Puts a body's hull in the water that it lies in.
class BuoyancyModel final : public ForceModel {
public:
    BuoyancyModel(Environment& environment, btRigidBody& body, const BuoyancySettings& settings);
    ~BuoyancyModel() override;

    const BuoyancySettings& settings() const;
    void setSettings(const BuoyancySettings& settings);
    void refreshShape();
    /// Makes them if there are none.
    BuoyancyConfig& config();
    PilotControls controls() const { return config_ ? config_->controls() : PilotControls{}; }
    Vec6 finLoad() const { return config_ ? config_->finLoad() : Vec6{}; }

    const Hull* hull() const { return hull_.get(); }
    ReadOutOf<float> readOut() const { return layers_.readOut(); }
    Sym6 addedMass() const override { return layers_.entrained().addedMass; }
    btVector3 centerOfBuoyancy() const;
    WaterLoads loads() const;

    float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    void finish(const Substep& substep) override;
    bool shouldActivate(const Substep& substep) override;
    void reset() override;
    void serialize(Archive& archive) override;
    void draw(btIDebugDraw& drawer) const override;
    bool valid() const override { return ForceModel::valid() && hull() != nullptr; }
    BuoyancyModel* asFloater() override { return this; }

private:
    friend class BatchBuilder;
    friend class FastLane;

    const btCollisionShape* shapeOn(const Body& floating) const {
        return config_ && config_->shape() != nullptr ? config_->shape() : floating.shape();
    }
    const btCollisionShape* shape() const { return shapeOn(body()); }
    const ScalesOf<float>& scales() const { return config_ ? config_->scales() : trueScales; }
    /// True if the hull has changed.
    bool followShape();
    HullBox boxAround(btScalar travel) const;
    const std::vector<const WaterBody*>& waterBodiesNear(const HullBox& box);
    /// Finds the strata that the hull is in. For the fast lane it changes nothing but this model,
    /// and gives false, with nothing found, among several strata or many waters, or near a
    /// game's own water.
    bool survey(const Substep& substep, Lane lane);
    /// The fast lane has the body at hand, and is spared a read.
    void noteStart(const Body& floating) {
        if (!layers_.empty() && !watch_.isWet()) noteApproach();
        origin_ = floating.pose().getOrigin();
        sleep_.noteAwake(floating.inverseMass());
        watch_.noteStart(floating);
    }
    void noteApproach();
    Wetting wetting() const;
    bool mayHaveEvent() const { return watch_.mayBeEvent(layers_.volume(), volume_); }
    /// On the strata's densities, for the settings' floating fraction.
    float densityScale(float mass) const;
    void immerse(StepPoint& stepPoint, WetLayer& layer, float densityScale);

    bool fresh_ = true;                     ///< Whatever water it is in is already moving with it.
    std::array<std::int8_t, 3> firstUp_{};  ///< The body's axis that was up at its making.
    float volume_ = 1;                      ///< The hull's.

    // All that a sleeping body reads is in this line.
    alignas(
        Column) std::unique_ptr<BuoyancyConfig> config_;  ///< Null while it has default settings.
    SharedHull hull_;
    // Waters::changes() when it last looked at them, asleep and awake.
    std::uint64_t watersSleptIn_ = 0;
    std::uint64_t watersSeen_ = 0;
    SleepGuard sleep_;
    btVector3 origin_{0, 0, 0};  ///< Of the read-outs.
    WaterWatch watch_;
    alignas(Column) WetLayers layers_;
    NearbyWaters nearby_;
};

}  // namespace bt_fluid::detail
