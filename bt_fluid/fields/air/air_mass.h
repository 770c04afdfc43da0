#pragma once

#include <string>

#include "bt_fluid/air.h"
#include "bt_fluid/fields/air/atmosphere.h"
#include "bt_fluid/fields/air/gust_field.h"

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
    /// Bad settings are reported and not taken.
    void setSettings(const AirSettings& settings);

    /// The wind is the same everywhere.
    bool isEven() const { return even_; }
    btVector3 windAt(const btVector3& point) {
        return even_ ? settings_.wind : unevenWindAt(point);
    }
    /// `height` is along up.
    FluidProperties propertiesAt(btScalar height) const;
    void serialize(Archive& archive);

private:
    static std::string errorIn(const AirSettings& settings);
    /// All but the wind field.
    void take(const AirSettings& settings);
    btVector3 unevenWindAt(const btVector3& point);

    const Waters& clock_;
    ErrorLog& errors_;
    AirSettings settings_;
    GustField gusts_;
    bool even_ = true;
    bool reportedField_ = false;
};

/// Whether the wind has changed enough to wake a sleeping body.
inline bool windHasChanged(const btVector3& wind, const btVector3& whenLastAwake) {
    constexpr btScalar faintBreath = 0.25F;
    return wind.distance2(whenLastAwake) > faintBreath * faintBreath;
}

}  // namespace bt_fluid::detail
