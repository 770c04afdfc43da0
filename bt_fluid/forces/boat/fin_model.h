#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/wing_force.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

/// Puts a hull's fins in the water. It acts while the hull's model does.
class FinModel final : public ForceModel {
public:
    explicit FinModel(const ForceModel& hull);

    /// Takes fins in which errorIn finds none. `up` is the boat's, in the body's frame.
    void setFins(const std::vector<Wing>& fins, const btVector3& up);
    const PilotControls& controls() const { return fins_.controls(); }
    void setControls(const PilotControls& controls);
    void setRudder(btScalar rudder);

    Vec6 load() const { return hull_.enabled() ? load_ : Vec6{}; }

    float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    void reset() override { load_ = {}; }
    void serialize(Archive& archive) override;
    const char* stateName() const override { return "Fins"; }
    void draw(btIDebugDraw& drawer) const override;

private:
    /// The water at one fin, as found at the start of the substep.
    struct Surroundings {
        std::array<btScalar, 2> level;  ///< Of the surface over its end strips, along up.
        btScalar heaviness;             ///< Its water's density over the densest's; 0 for none.
    };

    void restoreEmpty() override { fins_.setControls({}); }
    /// False if every fin is clear of the water for the whole substep.
    bool findWater(const Substep& substep);
    void addWash();
    void wet(const btTransform& pose, const btVector3& up);

    const ForceModel& hull_;
    WingSet fins_;
    std::vector<Surroundings> surroundings_;
    std::vector<btVector3> ends_;          ///< Each fin's first and last strip, in world space.
    std::optional<WaterSampler> sampler_;  ///< Made with the first fins.
    btVector3 current_{0, 0, 0};           ///< The velocity that the fins' motion is counted from.
    FluidProperties water_;
    WingMotion motion_{};
    Vec6 load_{};
    bool reportedNoRudder_ = false;
};

}  // namespace bt_fluid::detail
