#include "bt_fluid/fields/air/air_mass.h"

#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/error_log.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

std::string AirMass::errorIn(const AirSettings& settings) {
    return Checks()
        .finite("wind", settings.wind)
        .notNegative("gusts.speed", settings.gusts.speed)
        .positive("gusts.size", settings.gusts.size)
        .positive("gusts.period", settings.gusts.period)
        .notNegative("density", settings.density.value_or(0))
        .finite("seaLevel", settings.seaLevel)
        .error();
}

Result<void> AirMass::setSettings(const AirSettings& settings) {
    if (const std::string error = errorIn(settings); !error.empty())
        return errors_.report("Air: " + error);
    settings_.windField = settings.windField;
    reportedField_ = false;
    applySettings(settings);
    return {};
}

void AirMass::applySettings(const AirSettings& settings) {
    settings_.wind = settings.wind;
    settings_.gusts = settings.gusts;
    settings_.density = settings.density;
    settings_.seaLevel = settings.seaLevel;
    gusts_ = GustField(settings_.gusts, clock_.meter());
    uniform_ = gusts_.calm() && !settings_.windField;
}

FluidProperties AirMass::propertiesAt(btScalar height) const {
    const auto meter = static_cast<btScalar>(clock_.meter());
    constexpr btScalar dynamicViscosity = 1.7894e-5F;  // At 15 °C, Pa·s.
    const FluidProperties air =
        settings_.density
            ? FluidProperties{*settings_.density,
                              dynamicViscosity / btMax(*settings_.density, btScalar(1e-9))}
            : tabulatedAtmosphere((height - settings_.seaLevel) / meter);
    return {air.density / (meter * meter * meter), air.viscosity * meter * meter};
}

bool AirMass::windHasChanged(const btVector3& point, const btVector3& whenLastAwake) {
    const auto threshold = static_cast<btScalar>(0.25 * clock_.meter());  // 0.25 m/s
    return windAt(point).distance2(whenLastAwake) > threshold * threshold;
}

btVector3 AirMass::varyingWindAt(const btVector3& place) {
    const btVector3 point = clock_.unshifted(place);
    const btVector3 wind = settings_.wind + gusts_.velocityAt(point, clock_.time());
    if (!settings_.windField) return wind;
    const btVector3 own = settings_.windField(point, clock_.time());
    if (std::isfinite(own.length2())) return wind + own;
    if (!reportedField_) {
        reportedField_ = true;
        errors_.report("Air: windField gave " + toText(own) + " at " + toText(point) +
                       "; it must be finite, and is taken as zero wherever it is not");
    }
    return wind;
}

void AirMass::serialize(Archive& archive) {
    AirSettings saved{settings_.wind, settings_.gusts, {}, settings_.density, settings_.seaLevel};
    Gusts& gusts = saved.gusts;
    archive.copies(saved.wind, AsDouble{gusts.speed}, AsDouble{gusts.size}, AsDouble{gusts.period},
                   gusts.seed, AsDouble{saved.seaLevel});
    saved.density = archive.maybe(saved.density);
    archive.require(errorIn(saved).empty(), "the air");
    if (archive.loading()) applySettings(saved);
}

}  // namespace bt_fluid::detail
