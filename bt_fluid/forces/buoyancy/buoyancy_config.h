#pragma once

#include <memory>
#include <optional>
#include <string>

#include "bt_fluid/buoyancy.h"
#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid::detail {

class FinModel;
struct FloatSet;

/// The state that only a body with non-default settings needs: the settings, fins and floats.
class BuoyancyConfig {
public:
    /// `up` is used when BuoyancySettings::up is zero.
    BuoyancyConfig(const ForceModel& hull, const btVector3& up, const BuoyancySettings& settings);
    ~BuoyancyConfig();
    BuoyancyConfig(const BuoyancyConfig&) = delete;
    BuoyancyConfig& operator=(const BuoyancyConfig&) = delete;

    static bool isNeededFor(const BuoyancySettings& settings);
    /// Returns the first error in the settings, other than in the fins and floats.
    static std::string errorIn(const BuoyancySettings& settings);

    /// Applies the settings. If their fins or floats are invalid, it returns the error and changes
    /// nothing.
    std::string apply(const BuoyancySettings& settings, btScalar mass, double meter);
    /// Only stores the settings, for an action whose environment has been destroyed.
    void keep(const BuoyancySettings& settings) { settings_ = settings; }
    const BuoyancySettings& settings() const { return settings_; }

    // These three include the effect of any floats.
    const btCollisionShape* shape() const { return shape_; }
    const std::optional<btScalar>& floatingFraction() const { return floatingFraction_; }
    const ScalesOf<float>& scales() const { return scales_; }

    const std::optional<Sym6>& addedMass() const { return addedMass_; }

    PilotControls controls() const;
    Result<void> setControls(const PilotControls& controls);
    Result<void> setRudder(btScalar rudder);
    Vec6 finLoad() const;

private:
    FinModel& fins();

    const btCollisionShape* shape_ = nullptr;
    std::optional<btScalar> floatingFraction_;
    ScalesOf<float> scales_ = trueScales;
    std::optional<Sym6> addedMass_;
    BuoyancySettings settings_;
    const ForceModel& hull_;
    btVector3 up_;
    std::unique_ptr<FloatSet> floats_;
    std::unique_ptr<FinModel> fins_;
};

}  // namespace bt_fluid::detail
