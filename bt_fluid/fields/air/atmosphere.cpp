#include "bt_fluid/fields/air/atmosphere.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace bt_fluid {
namespace {

// These are the defining constants of the U.S. Standard Atmosphere, 1976.
constexpr double earthRadius = 6356766;
constexpr double standardGravity = 9.80665;
constexpr double gasConstant = 8314.32 / 28.9644;
constexpr double heatCapacityRatio = 1.4;
constexpr double sutherlandScale = 1.458e-6;
constexpr double sutherlandTemperature = 110.4;
constexpr double lowestAltitude = -5000;
constexpr double vacuumAltitude = 300000;

struct AtmosphereBand {
    double top;    ///< Geopotential height, m.
    double lapse;  ///< K/m
};
constexpr AtmosphereBand atmosphereBands[] = {
    {11000, -0.0065}, {20000, 0},
    {32000, 0.001},   {47000, 0.0028},
    {51000, 0},       {71000, -0.0028},
    {84852, -0.002},  {std::numeric_limits<double>::infinity(), 0}};

}  // namespace

AirState standardAtmosphere(btScalar altitude) {
    const double geometric = std::clamp<double>(altitude, lowestAltitude, vacuumAltitude);
    const double height = earthRadius * geometric / (earthRadius + geometric);
    double base = 0;
    double temperature = 288.15;
    double pressure = 101325;
    for (const AtmosphereBand& band : atmosphereBands) {
        const double rise = std::min(height, band.top) - base;
        const double ratio = 1 + band.lapse * rise / temperature;
        pressure *= band.lapse == 0
                        ? std::exp(-standardGravity * rise / (gasConstant * temperature))
                        : std::pow(ratio, -standardGravity / (gasConstant * band.lapse));
        temperature *= ratio;
        if (height <= band.top) break;
        base = band.top;
    }
    const double density = pressure / (gasConstant * temperature);
    const double dynamicViscosity = sutherlandScale * temperature * std::sqrt(temperature) /
                                    (temperature + sutherlandTemperature);
    return {btScalar(density), btScalar(pressure), btScalar(temperature),
            btScalar(dynamicViscosity / density),
            btScalar(std::sqrt(heatCapacityRatio * gasConstant * temperature))};
}

detail::FluidProperties detail::tabulatedAtmosphere(btScalar altitude) {
    static constexpr double spacing = 100;
    static constexpr std::size_t intervals = 350;
    static const auto table = [] {
        std::array<FluidProperties, intervals + 1> rows;
        for (std::size_t i = 0; i <= intervals; ++i) {
            const AirState air = standardAtmosphere(btScalar(lowestAltitude + spacing * double(i)));
            rows[i] = {air.density, air.viscosity};
        }
        return rows;
    }();

    const double place = (altitude - lowestAltitude) * (1 / spacing);
    if (!(place >= 0 && place < intervals)) {
        const AirState air = standardAtmosphere(altitude);
        return {air.density, air.viscosity};
    }
    const int row = int(place);
    const auto share = btScalar(place - row);
    const FluidProperties& below = table[std::size_t(row)];
    const FluidProperties& above = table[std::size_t(row) + 1];
    return {below.density + share * (above.density - below.density),
            below.viscosity + share * (above.viscosity - below.viscosity)};
}

}  // namespace bt_fluid
