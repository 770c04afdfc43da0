#include "bt_fluid/forces/rotor/blades.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {
namespace {

constexpr btScalar referencePlace = 0.75F;
/// The blades of the fullest ships' screws overlap, and cover a little more than their disc.
constexpr double mostSolidity = 1.5;

std::vector<BladeStation> stationsOf(const RotorSettings& settings) {
    if (!settings.stations.empty()) return settings.stations;
    return {{settings.rootCutout, settings.chord,
             settings.twist * (settings.rootCutout - referencePlace)},
            {1, settings.chord, settings.twist * (1 - referencePlace)}};
}

BladeStation stationAt(const std::vector<BladeStation>& stations, btScalar place) {
    const auto outer =
        std::find_if(stations.begin() + 1, stations.end() - 1,
                     [place](const BladeStation& station) { return station.place >= place; });
    const BladeStation& inner = *(outer - 1);
    const btScalar share =
        btClamped<btScalar>((place - inner.place) / (outer->place - inner.place), 0, 1);
    return {place, inner.chord + (outer->chord - inner.chord) * share,
            inner.pitch + (outer->pitch - inner.pitch) * share};
}

std::string errorInStations(const std::vector<BladeStation>& stations) {
    if (stations.size() == 1) return "stations has one row; it must have none, or two or more";
    for (std::size_t i = 0; i < stations.size(); ++i) {
        const BladeStation& station = stations[i];
        Checks checks;
        checks.within("place", station.place, 0, 1)
            .require(i == 0 || station.place > stations[i - 1].place, "place", station.place,
                     "more than that of the station before")
            .require(i > 0 || station.place <= 0.9F, "place", station.place,
                     "0.9 or less at the root")
            .require(i + 1 < stations.size() || station.place >= 0.9F, "place", station.place,
                     "from 0.9 to 1 at the tip")
            .notNegative("chord", station.chord)
            .within("pitch", station.pitch, -SIMD_PI, SIMD_PI);
        if (!checks.error().empty()) return "stations[" + std::to_string(i) + "]." + checks.error();
    }
    return {};
}

}  // namespace

std::string errorIn(const RotorSettings& settings, double meter) {
    Checks checks;
    checks.finite("position", settings.position)
        .direction("axis", settings.axis)
        .positive("radius", settings.radius)
        .within("radius", settings.radius, 1e-3 * meter, 500 * meter)
        .within("blades", settings.blades, 1, 100)
        .within("hingeOffset", settings.hingeOffset.value_or(0), 0, 0.3F);
    if (settings.stations.empty()) {
        checks.positive("chord", settings.chord)
            .within("twist", settings.twist, -2, 2)
            .within("rootCutout", settings.rootCutout, 0, 0.9F);
    }
    if (settings.friction) {
        checks.within("friction", *settings.friction, 0, 1e12 * meter * meter);
    }
    if (settings.inertia) {
        checks.positive("inertia", *settings.inertia)
            .within("inertia", *settings.inertia, 1e-15 * meter * meter, 1e12 * meter * meter);
    }
    if (!checks.error().empty()) return checks.error();
    if (std::string error = errorInStations(settings.stations); !error.empty()) return error;

    const double solidity =
        geometryOf(settings, meter).bladeArea / (SIMD_PI * settings.radius * settings.radius);
    if (solidity >= 1e-4 && solidity <= mostSolidity) return {};
    return (settings.stations.empty() ? "chord is " + toText(settings.chord) + ", so the"
                                      : std::string("the chords of stations make")) +
           " blades cover " + toText(solidity) + " times the disc; that must be from 0.0001 to " +
           toText(mostSolidity);
}

RotorGeometry geometryOf(const RotorSettings& settings, double meter) {
    const std::vector<BladeStation> stations = stationsOf(settings);
    const BladeStation reference = stationAt(stations, referencePlace);
    const btScalar radius = settings.radius;
    const auto count = btScalar(settings.blades);
    const btScalar root = stations.front().place;
    // The annuli narrow toward the tip, since the load changes fastest there.
    const auto placeAt = [root](btScalar index) {
        return root + (1 - root) * btSin(SIMD_HALF_PI * index / annulusCount);
    };
    // A blade's mass per length is this times its chord squared, kg/m³. It is that of a section 12%
    // thick at 600 kg/m³ in air, and of one 4% thick in bronze in water.
    const double massPerVolume =
        (settings.medium == Medium::Air ? 50 : 230) / (meter * meter * meter);

    RotorGeometry geometry;
    Blades& blades = geometry.blades;
    double inertia = 0;
    for (std::size_t i = 0; i < annulusCount; ++i) {
        const btScalar width = (placeAt(btScalar(i + 1)) - placeAt(btScalar(i))) * radius;
        const BladeStation station = stationAt(stations, placeAt(btScalar(i) + 0.5F));
        const btScalar distance = station.place * radius;
        blades.radius[i] = float(distance);
        blades.bladeArea[i] = float(count * station.chord * width);
        blades.discArea[i] = float(SIMD_2_PI * distance * width);
        blades.pitch[i] = float(station.pitch - reference.pitch);
        blades.tipDistance[i] = float(count / 2 * (1 - station.place) / station.place);
        // Strength sets a wide blade's thickness, which is taken from the Wageningen series. Each
        // neighbour displaces the flow as a doublet does, and a row of them sums to π/6.
        const btScalar thickness =
            btMin(0.15F * station.chord, (0.09F - 0.084F * station.place) * radius);
        const btScalar spacing = SIMD_2_PI * distance / count;
        blades.blockage[i] =
            min(float(SIMD_PI / 6 * 0.7F * thickness * station.chord / (spacing * spacing)), 0.15F);
        geometry.bladeArea += blades.bladeArea[i];
        inertia += massPerVolume * blades.bladeArea[i] * station.chord * distance * distance;
    }
    // The inflow stands for the trailing vortices. What a wide blade loses beyond them is the ratio
    // of Helmbold's lift slope to the lifting line's.
    const auto span = float((1 - root) * radius);
    const float aspectRatio =
        span * span * float(count) / max(geometry.bladeArea, 1e-6F * span * span);
    blades.slopeShare = aspectRatio / std::sqrt(aspectRatio * aspectRatio + 4);
    // Such a blade is also thin and has a swept edge, as a ship's screw does.
    blades.suctionLoss = std::clamp((4 - aspectRatio) / 2.5F, 0.0F, 1.0F);
    blades.polar = settings.polar;
    blades.referenceRadius = float(referencePlace * radius);
    blades.referenceChord = float(reference.chord);
    geometry.radius = float(radius);
    geometry.inertia = float(settings.inertia ? *settings.inertia : inertia);
    // Bearings resist with the blades' weight times an arm, which is a share of the radius. In air
    // that is a coefficient of 0.02 on a twentieth of the radius. A screw's shaft has a seal too.
    const double weight = 3 * geometry.inertia / (radius * radius) * 9.81 * meter;
    const double arm = (settings.medium == Medium::Air ? 0.001 : 0.02) * radius;
    geometry.friction = float(settings.friction ? *settings.friction : weight * arm);
    geometry.builtInPitch = settings.stations.empty() ? 0 : float(reference.pitch);
    return geometry;
}

}  // namespace bt_fluid::detail
