#pragma once

#include <string>

#include "bt_fluid/air.h"
#include "bt_fluid/fields/air/atmosphere.h"
#include "bt_fluid/fields/air/gust_field.h"
#include "bt_fluid/result.h"

namespace bt_fluid::detail {

class Archive;
class ErrorLog;
class Waters;

/// The air of one environment, at the present time.
class AirMass {
public:
    /// The air takes its time from the waters' clock.
    AirMass(const Waters& clock, ErrorLog& errors) : clock_(clock), errors_(errors) {}

    const AirSettings& settings() const { return settings_; }
    /// Invalid settings are reported and ignored.
    Result<void> setSettings(const AirSettings& settings);

    /// Returns true if the wind is the same everywhere.
    bool isUniform() const { return uniform_; }
    btVector3 windAt(const btVector3& point) {
        return uniform_ ? settings_.wind : varyingWindAt(point);
    }
    /// `height` is measured along up. It and the result are in the world's units.
    FluidProperties propertiesAt(btScalar height) const;
    /// Returns true if the wind has changed enough to activate a sleeping body.
    bool windHasChanged(const btVector3& point, const btVector3& whenLastAwake);
    /// Call this after the unit of length has changed.
    void rebuild() { applySettings(settings_); }
    /// `rise` is the height of the new origin.
    void shiftOrigin(btScalar rise) { settings_.seaLevel -= rise; }
    void serialize(Archive& archive);

private:
    static std::string errorIn(const AirSettings& settings);
    /// Applies all the settings except the wind field.
    void applySettings(const AirSettings& settings);
    btVector3 varyingWindAt(const btVector3& point);

    const Waters& clock_;
    ErrorLog& errors_;
    AirSettings settings_;
    GustField gusts_;
    bool uniform_ = true;
    bool reportedField_ = false;
};

}  // namespace bt_fluid::detail
