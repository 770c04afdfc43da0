#pragma once

#include "bt_fluid/forces/flooding/contents.h"
#include "bt_fluid/forces/flooding/flow_network.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

/// Fills and drains a body's compartments, and loads the body with their water.
///
/// Within a substep the water is a rigid mass that the fluids' solver takes as added mass, which is
/// stable however far it outweighs the body. Between substeps it flows, and runs level.
class FloodingModel final : public ForceModel {
public:
    FloodingModel(Environment& environment, btRigidBody& body, const FloodingSettings& settings);

    const FloodingSettings& settings() const { return settings_; }
    void setSettings(const FloodingSettings& settings);
    const Layout& layout() const { return layout_; }
    const std::vector<Contents>& contents() const { return contents_; }

    std::optional<std::size_t> addHole(Hole hole);
    void setHoleArea(std::size_t hole, btScalar area);
    btScalar flowThrough(std::size_t hole) const;
    void setPump(std::size_t compartment, btScalar rate);
    void setWater(std::size_t compartment, btScalar volume, btScalar density);
    WaterAboard waterIn(std::size_t compartment) const;
    /// Reports one that there is not.
    bool hasCompartment(std::size_t compartment) const;

    float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    bool shouldActivate(const Substep& substep) override;
    Sym6 addedMass() const override;
    void reset() override;
    void serialize(Archive& archive) override;
    void draw(btIDebugDraw& drawer) const override;

private:
    /// The water outside, at a point.
    struct Sea {
        double head = 0;
        double density = 0;  ///< 0 if there is none.
        Vec3 velocity{};
    };

    bool hasHole(std::size_t hole) const;
    void makeRoomForHoles();
    Sea seaAt(const btVector3& point) const;
    Sea seaAtIntake(const btVector3& up) const;
    void levelAtOnce(std::size_t compartment);
    void followMotion(const Substep& substep);

    /// Works a substep's flow out in `network_`. True if it is enough to keep the body awake.
    bool flow(const Substep& substep);
    bool runPumps(const Substep& substep);
    void openChannels(const Substep& substep);

    FloodingSettings settings_;
    Layout layout_;
    std::vector<Contents> contents_;  ///< All the state that there is.

    // Of the substep under way.
    FlowNetwork network_;
    std::vector<Vec3> seaVelocities_;  ///< At each hole.
    FloodMass floodMass_;
    float joinedMass_ = 0;  ///< Taken in from outside.
    Vec3 joinedMomentum_{};

    // Read-outs.
    std::vector<btScalar> holeFlows_;
    std::vector<btScalar> inflows_;
};

}  // namespace bt_fluid::detail
