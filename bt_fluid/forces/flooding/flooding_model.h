#pragma once

#include "bt_fluid/forces/flooding/compartment_water.h"
#include "bt_fluid/forces/flooding/flow_network.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

/// Fills and drains a body's compartments, and loads the body with their water.
///
/// Within a substep the water is a rigid mass, which the implicit step takes as added mass. That is
/// stable even if the water far outweighs the body. Between substeps the water flows and levels
/// out.
class FloodingModel final : public ForceModel {
public:
    FloodingModel(Environment& environment, btRigidBody& body, const FloodingSettings& settings);

    const FloodingSettings& settings() const { return settings_; }
    void setSettings(const FloodingSettings& settings);
    const Layout& layout() const { return layout_; }
    const std::vector<CompartmentWater>& contents() const { return contents_; }

    std::optional<std::size_t> addHole(Hole hole);
    void setHoleArea(std::size_t hole, btScalar area);
    btScalar flowThrough(std::size_t hole) const;
    void setPump(std::size_t compartment, btScalar rate);
    void setWater(std::size_t compartment, btScalar volume, btScalar density);
    WaterAboard waterIn(std::size_t compartment) const;
    /// Reports an error and returns false if there is no such compartment.
    bool hasCompartment(std::size_t compartment) const;

    float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    bool shouldActivate(const Substep& substep) override;
    Sym6 addedMass() const override;
    void reset() override;
    void serialize(Archive& archive) override;
    void draw(btIDebugDraw& drawer) const override;

private:
    /// Describes the water outside the hull at one point.
    struct OutsideWater {
        double head = 0;
        double density = 0;  ///< This is 0 if there is no water.
        Vec3 velocity{};
    };

    bool hasHole(std::size_t hole) const;
    void resizeForHoles();
    OutsideWater outsideWaterAt(const btVector3& point) const;
    OutsideWater waterAtIntake(const btVector3& up) const;
    void levelImmediately(std::size_t compartment);
    void followMotion(const Substep& substep);

    /// Solves one substep's flow in `network_`. Returns true if it is enough to keep the body
    /// active.
    bool solveFlow(const Substep& substep);
    bool runPumps(const Substep& substep);
    void collectOrifices(const Substep& substep);

    FloodingSettings settings_;
    Layout layout_;
    std::vector<CompartmentWater>
        contents_;  ///< This is all the state that is kept between substeps.

    // These belong to the current substep.
    FlowNetwork network_;
    std::vector<Vec3> outsideVelocities_;  ///< There is one for each hole.
    FloodMass floodMass_;
    float inflowMass_ = 0;  ///< This mass has entered from outside.
    Vec3 inflowMomentum_{};

    // These are read-outs.
    std::vector<btScalar> holeFlows_;
    std::vector<btScalar> inflows_;
};

}  // namespace bt_fluid::detail
