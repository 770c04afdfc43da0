#pragma once

#include "bt_fluid/forces/flooding/compartment_water.h"
#include "bt_fluid/forces/flooding/flow_network.h"
#include "bt_fluid/forces/interior/interiors.h"

namespace bt_fluid::detail {

/// The water in a body's compartments. It flows through holes and over rims, loads the body, and
/// floats other bodies. A model owns it, and passes its hooks on.
///
/// Within a substep the water is a rigid mass, which the implicit step takes as added mass. That is
/// stable even if the water far outweighs the body. Between substeps the water flows and levels
/// out. What other bodies displace counts as more water, which is how they weigh on the body.
class FloodWater final : public HullInterior {
public:
    /// Selects what flows over the compartments' rims.
    enum class Rim : std::uint8_t { Nothing, Outflow, BothWays };

    /// `holes` must outlive this object, or be null.
    FloodWater(StepContext& context, DrivenBody& driven, const ForceModel& owner,
               const std::vector<Hole>* holes = nullptr);

    /// Each compartment keeps the pump rate and, as far as it fits, the water of the old one with
    /// the same index.
    void setLayout(std::shared_ptr<const Layout> layout);
    /// Takes a layout of much the same spaces, which may be in another order. The water of each old
    /// compartment goes to the nearest new one.
    void refitLayout(std::shared_ptr<const Layout> layout);
    /// Call this after the holes have been replaced or added to.
    void resizeForHoles();
    void setRim(Rim rim) { rim_ = rim; }
    /// Makes the water weigh as if it had this density, on a body with a floating fraction.
    void setApparentDensity(std::optional<double> density) { apparentDensity_ = density; }

    /// It has no spaces before the first setLayout.
    const Layout& layout() const { return *layout_; }
    std::size_t size() const { return contents_.size(); }
    double volume() const;
    double mass() const;
    WaterAboard waterIn(std::size_t compartment) const;
    std::vector<btScalar>& holeFlows() { return holeFlows_; }
    const std::vector<btScalar>& holeFlows() const { return holeFlows_; }
    double pumpRate(std::size_t compartment) const { return contents_[compartment].pumpRate; }
    void setPump(std::size_t compartment, double rate) { contents_[compartment].pumpRate = rate; }
    /// The density is in kg/m³.
    void setWater(std::size_t compartment, btScalar volume, btScalar density);
    /// Takes up to a volume out, from each compartment in proportion to its water.
    void remove(double volume);
    /// Moves all the water of `other`, which is in the same hull, into these compartments.
    void takeOver(FloodWater& other);

    // These are a ForceModel's hooks.
    float prepare(const Substep& substep);
    void evaluate(StepPoint& stepPoint);
    /// Returns true if a sleeping body must wake for the water to flow.
    bool wouldFlow(const Substep& substep) { return solveFlow(substep); }
    /// Returns true if `prepare` found water to load the body with.
    bool loadsBody() const { return !floodMass_.empty(); }
    /// The mass that `prepare` found, kg.
    float loadingMass() const { return floodMass_.mass(); }
    Sym6 addedMass() const;
    void reset();
    void draw(btIDebugDraw& drawer) const;

    /// Selects whether a record has the fields for trapped air and for floating bodies.
    enum class Fields : std::uint8_t { WaterOnly, All };
    /// Saves or reads `count` compartments. A load applies them to `target` if it has so many.
    static void serialize(Archive& archive, FloodWater* target, std::size_t count, Fields fields);

    std::optional<Aboard> contentsAt(const Point& point) const override;
    std::size_t waterCount() const override { return size(); }
    const CarriedWater* carriedWater(std::size_t index) const override {
        return isPublished_[index] ? carried_[index].get() : nullptr;
    }
    void beginSubstep(const Substep& substep) override;
    void endSubstep() override;
    void publish() override;

private:
    /// Describes the water outside the hull at one point.
    struct OutsideWater {
        double head = 0;
        double density = 0;  ///< This is 0 if there is no water.
        Vec3 velocity{};
    };
    /// What the air in a compartment allows in the substep.
    struct AirPocket {
        bool trapped = false;
        bool vents = false;      ///< True if trapped air reaches the rim, and may bubble out.
        double pressure = 1;     ///< In atmospheres.
        double leastVolume = 0;  ///< Of the water.
    };

    Body& body() const;
    Interiors::Guest asGuest() const;
    /// Returns a density in kg/m³ in the world's units.
    double inWorldUnits(double density) const;
    void levelImmediately(std::size_t compartment);
    /// Locates the floor of a dry compartment, which is needed only if water could enter it.
    void levelIfDry(std::size_t compartment);
    void followMotion(const Substep& substep);
    void admitDisplaced();
    /// Takes what has flowed in from the water of the hull that this body is in, if there is one.
    void drawFromCarrier() const;

    /// Solves one substep's flow in `network_`. Returns true if it is enough to keep the body
    /// active.
    bool solveFlow(const Substep& substep);
    bool runPumps(const Substep& substep);
    OutsideWater outsideWaterAt(const btVector3& point) const;
    OutsideWater waterAtIntake(const btVector3& up) const;
    /// Returns a point's depth in a compartment's water, after the pumps have run.
    double depthIn(std::size_t compartment, const Point& point) const;
    void addOrifice(Orifice orifice, const Point& position, double effectiveArea,
                    const OutsideWater& outside, const Substep& substep);
    void collectHoles(const Substep& substep);
    /// Returns false if no water is over any part of the rim.
    bool sampleRim(const CompartmentSpace& space, const Substep& substep, WaterSample* samples);
    void collectWeirs(std::size_t compartment, const Substep& substep);
    void trapAir(std::size_t compartment, const WaterSample* samples);

    const std::vector<Hole>* holes_;
    std::shared_ptr<const Layout> layout_;
    Rim rim_ = Rim::BothWays;
    std::optional<double> apparentDensity_;
    double cubicMetersPerUnit_;
    WaterSampler sampler_;

    // This is all the state that is kept between substeps.
    std::vector<CompartmentWater> contents_;
    /// The body's velocity at the start of the last substep, if it had water then.
    std::optional<Vec6> startVelocity_;

    // These belong to the current substep.
    FlowNetwork network_;
    std::vector<AirPocket> pockets_;
    FloodMass floodMass_;
    float inflowMass_ = 0;  ///< This mass has entered from outside.
    Vec3 inflowMomentum_{};
    Vec6 guestImpulse_{};
    Vec6 acceleration_{};

    // These are read-outs.
    std::vector<btScalar> holeFlows_;
    std::vector<btScalar> inflows_;
    std::vector<std::unique_ptr<CarriedWater>> carried_;
    /// Other threads read these copies while the body is prepared.
    std::vector<bool> isPublished_, isAwash_;
};

}  // namespace bt_fluid::detail
