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

/// What a body has beyond a shape that floats by default: settings of its own, fins and floats.
class BuoyancyConfig {
public:
    /// `up` stands in for a BuoyancySettings::up of zero.
    BuoyancyConfig(const ForceModel& hull, const btVector3& up, const BuoyancySettings& settings);
    ~BuoyancyConfig();
    BuoyancyConfig(const BuoyancyConfig&) = delete;
    BuoyancyConfig& operator=(const BuoyancyConfig&) = delete;

    static bool areNeededFor(const BuoyancySettings& settings);
    /// The first fault in all but the fins and the floats.
    static std::string errorIn(const BuoyancySettings& settings);

    /// Takes settings, or gives the first fault in their fins and floats and changes nothing.
    std::string fit(const BuoyancySettings& settings, btScalar mass);
    /// Takes settings only to give them back, for an action whose environment is gone.
    void keep(const BuoyancySettings& settings) { settings_ = settings; }
    const BuoyancySettings& settings() const { return settings_; }

    // These have any floats in them.
    const btCollisionShape* shape() const { return shape_; }
    const std::optional<btScalar>& floatingFraction() const { return floatingFraction_; }
    const ScalesOf<float>& scales() const { return scales_; }

    PilotControls controls() const;
    void setControls(const PilotControls& controls);
    void setRudder(btScalar rudder);
    Vec6 finLoad() const;

private:
    FinModel& fins();

    const btCollisionShape* shape_ = nullptr;
    std::optional<btScalar> floatingFraction_;
    ScalesOf<float> scales_ = trueScales;
    BuoyancySettings settings_;
    const ForceModel& hull_;
    btVector3 up_;
    std::unique_ptr<FloatSet> floats_;
    std::unique_ptr<FinModel> fins_;
};

}  // namespace bt_fluid::detail
