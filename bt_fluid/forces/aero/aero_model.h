#pragma once

#include <optional>

#include "bt_fluid/aero.h"
#include "bt_fluid/fields/air/atmosphere.h"
#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/solver/force_model.h"
#include "bt_fluid/wings/wing_set.h"

namespace bt_fluid::detail {

/// Applies the forces of the air to a body's hull and wings.
class AeroModel final : public ForceModel {
public:
    AeroModel(Environment& environment, btRigidBody& body, const AeroSettings& settings);
    ~AeroModel() override;

    const AeroSettings& settings() const { return settings_; }
    Result<void> setSettings(const AeroSettings& settings);
    const PilotControls& controls() const { return wings_.controls(); }
    Result<void> setControls(const PilotControls& controls);
    Result<void> trimFor(btScalar airspeed);

    Vec6 load() const;
    /// Returns the velocity through the air on the aircraft's axes: forward, up and right.
    btVector3 airflow() const;
    /// Returns the world's up on the same axes.
    btVector3 worldUp() const;
    btScalar stalledShare() const { return stalledShare_; }

    bool needsSteppingThread(const Substep& substep) override {
        return substep.hasGameFields || !hull_.isCurrent(shapeFor(settings_));
    }
    float prepare(const Substep& substep) override;
    void evaluate(StepPoint& stepPoint) override;
    bool shouldActivate(const Substep& substep) override;
    Sym6 addedMass() const override { return entrained_.addedMass; }
    void reset() override;
    void serialize(Archive& archive) override;
    std::uint32_t stateVersion() const override { return 3; }
    void draw(btIDebugDraw& drawer) const override;
    bool valid() const override { return ForceModel::valid() && hasGeometry(); }
    std::string errorInShape() const override { return hull_.error(); }

private:
    const Hull* hull() const { return hull_.get(); }
    /// A body with wings or a drag area needs no shape that encloses a volume.
    bool hasGeometry() const { return hull() != nullptr || !wings_.empty() || settings_.dragArea; }
    const btCollisionShape* shapeFor(const AeroSettings& settings) const {
        return settings.shape != nullptr ? settings.shape : body().shape();
    }
    void reportIneffectiveControl();
    /// Updates the hull from the shape, and returns true if it has changed.
    bool updateHull();
    void forgetHull();
    btVector3 washOverBody() const;
    void exposeWings(const btVector3& up);
    void immerseHull(StepPoint& stepPoint, const Vec6& velocity, float clearance);

    Entrained entrained_{};
    ReadOut hullReadOut_{};
    WingSet wings_;
    SharedHull hull_;

    // These were found at the start of the last substep.
    FluidProperties air_;
    btVector3 wind_{0, 0, 0};
    btVector3 wash_{0, 0, 0};  ///< Other bodies' propellers and rotors add this to the wind.
    std::optional<btScalar> waterLevel_;
    btScalar inverseMass_ = 0;
    WingMotion motion_{};
    Vec6 ownLoad_{};  ///< This is the load without the hull's part.
    float stalledShare_ = 0;
    /// The air around the body starts out moving with it, so there is no slam.
    bool startsWithAir_ = true;

    AeroSettings settings_;
    bool reportedIneffectiveControl_ = false;
};

}  // namespace bt_fluid::detail
