#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/wing_force.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

/// Applies the forces of the water to a hull's fins. It acts only while the hull's model does.
class FinModel final : public ForceModel {
public:
    explicit FinModel(const ForceModel& hull);

    /// The fins must have passed errorIn. `up` is the boat's up, in the body's frame.
    void setFins(const std::vector<Wing>& fins, const btVector3& up);
    const PilotControls& controls() const { return fins_.controls(); }
    Result<void> setControls(const PilotControls& controls);
    Result<void> setRudder(btScalar rudder);

    Vec6 load() const { return hull_.enabled() ? load_ : Vec6{}; }

    float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    void reset() override { load_ = {}; }
    void serialize(Archive& archive) override;
    const char* stateName() const override { return "Fins"; }
    void draw(btIDebugDraw& drawer) const override;

private:
    /// Describes the water at one fin, as found at the start of the substep.
    struct FinWater {
        /// These are the surface's heights over the two end strips.
        std::array<btScalar, 2> level;
        btScalar
            relativeDensity;  ///< This is relative to the densest water at any fin, or 0 if dry.
    };

    void restoreEmpty() override { fins_.setControls({}); }
    /// Returns false if every fin is clear of the water for the whole substep.
    bool findWater(const Substep& substep);
    void updateImmersion(const btTransform& pose, const btVector3& up);

    const ForceModel& hull_;
    WingSet fins_;
    std::vector<FinWater> finWaters_;
    std::vector<btVector3> ends_;  ///< These are each fin's first and last strips, in world space.
    std::optional<WaterSampler> sampler_;  ///< It is created with the first fins.
    btVector3 current_{0, 0, 0};  ///< The fins' motion is relative to this velocity of the water.
    FluidProperties water_;
    WingMotion motion_{};
    Vec6 load_{};
    bool reportedNoRudder_ = false;
};

}  // namespace bt_fluid::detail
