#pragma once

#include <string>

#include "bt_fluid/air.h"
#include "bt_fluid/bullet/ground_finder.h"
#include "bt_fluid/fields/air/atmosphere.h"
#include "bt_fluid/fields/air/gust_field.h"

namespace bt_fluid::detail {

class Archive;
class Simulation;

/// The air of a Simulation, at its present time.
class AirMass {
public:
    explicit AirMass(Simulation& simulation) : simulation_(simulation) {}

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
    GroundFinder& ground() { return ground_; }
    void serialize(Archive& archive);

private:
    static std::string errorIn(const AirSettings& settings);
    /// All but the wind field.
    void take(const AirSettings& settings);
    btVector3 unevenWindAt(const btVector3& point);

    Simulation& simulation_;
    AirSettings settings_;
    GustField gusts_;
    GroundFinder ground_;
    bool even_ = true;
    bool reportedField_ = false;
};

/// Whether the wind has changed enough to wake a sleeping body.
inline bool windHasChanged(const btVector3& wind, const btVector3& whenLastAwake) {
    constexpr btScalar faintBreath = 0.25F;
    return wind.distance2(whenLastAwake) > faintBreath * faintBreath;
}

}  // namespace bt_fluid::detail
