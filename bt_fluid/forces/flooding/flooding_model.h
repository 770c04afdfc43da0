#pragma once

#include "bt_fluid/forces/flooding/flood_water.h"

namespace bt_fluid::detail {

/// The model of a FloodingAction: its settings, its holes and the checks on the game's input.
class FloodingModel final : public ForceModel {
public:
    FloodingModel(Environment& environment, btRigidBody& body, const FloodingSettings& settings);

    const FloodingSettings& settings() const { return settings_; }
    Result<void> setSettings(const FloodingSettings& settings);
    const FloodWater& water() const { return water_; }

    std::optional<std::size_t> addHole(Hole hole);
    Result<void> setHoleArea(std::size_t hole, btScalar area);
    btScalar flowThrough(std::size_t hole) const;
    Result<void> setPump(std::size_t compartment, btScalar rate);
    Result<void> setWater(std::size_t compartment, btScalar volume, btScalar density);
    /// Reports an error and returns it, if there is no such compartment.
    Result<void> checkCompartment(std::size_t compartment) const;

    float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override { water_.evaluate(stepPoint); }
    bool shouldActivate(const Substep& substep) override;
    Sym6 addedMass() const override { return water_.addedMass(); }
    float carriedMass() const override { return water_.loadingMass(); }
    FloodWater* basinWater() override { return water_.layout().ofBasins ? &water_ : nullptr; }
    void reset() override { water_.reset(); }
    void serialize(Archive& archive) override;
    std::uint32_t stateVersion() const override { return 2; }
    void draw(btIDebugDraw& drawer) const override { water_.draw(drawer); }

private:
    Result<void> checkHole(std::size_t hole) const;
    Result<void> checkIndex(const char* kind, std::size_t index, std::size_t count) const;
    Result<Layout> layoutFor(const FloodingSettings& settings) const;
    /// The rim is open unless the body floats as if it had none.
    void followBuoyancy();

    FloodingSettings settings_;
    FloodWater water_;
};

}  // namespace bt_fluid::detail
