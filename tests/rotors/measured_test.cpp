// Rotors made from their geometry, against measurements in the outside data.

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "tests/rotors/stand.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

using NumberRows = std::vector<std::vector<double>>;

/// Returns the lines of a file of rotor data that are `columns` or more numbers after a prefix.
NumberRows rotorData(const std::string& name, std::size_t columns, const std::string& prefix = {}) {
    std::ifstream file(BT_FLUID_SHARED_DATA "/rotors/" + name);
    NumberRows rows;
    for (std::string line; std::getline(file, line);) {
        if (line.rfind(prefix, 0) != 0) continue;
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream cells(line.substr(prefix.size()));
        std::vector<double> row;
        for (double value = 0; cells >> value;) row.push_back(value);
        if (row.size() >= columns) rows.push_back(row);
    }
    return rows;
}

Polar measuredPolar(const std::string& name, double radiansPerUnit, double furtherDrag) {
    std::vector<PolarRow> rows;
    for (const auto& row : rotorData(name, 3)) {
        const double angle = row[0] * radiansPerUnit;
        if (std::abs(angle) > 3.1) continue;
        rows.push_back({btScalar(angle), btScalar(row[1]), btScalar(row[2] + furtherDrag)});
    }
    const Result<Polar> polar = Polar::fromRows(rows);
    EXPECT_TRUE(polar) << polar.error();
    return polar ? *polar : Polar();
}

/// Each comparison is also a case in the README's table.
double percentOver(double ours, double measured) {
    recordError("Thrust", ours / measured - 1);
    return 100 * (ours / measured - 1);
}

TEST(MeasuredRotor, Apc10x5HasItsThrustAndPower) {
    const NumberRows measured = rotorData("apc10x5_measured.csv", 4);
    if (measured.empty()) GTEST_SKIP() << "rotors/ is not in " BT_FLUID_SHARED_DATA;
    constexpr double diameter = 0.254;
    constexpr double turns = 5400.0 / 60;
    RotorSettings settings{{0, 0, 0}, {1, 0, 0}, btScalar(diameter / 2), 2};
    settings.polar = measuredPolar("ccblade_naca4412.dat", 1, 0);
    for (const auto& row : rotorData("apc10x5_geometry.csv", 3)) {
        settings.stations.push_back(
            {btScalar(row[0]), btScalar(row[1] * diameter / 2), btRadians(btScalar(row[2]))});
    }
    Hangar tunnel;
    RotorAction propeller(tunnel.environment, tunnel.addStand(), settings);
    propeller.setSpeed(btScalar(2 * pi * turns));
    std::array<double, 2> worst{};
    double lastAdvance = 0;
    for (const auto& row : measured) {
        tunnel.setWind(vec(-row[0] * turns * diameter, 0, 0));
        tunnel.run(Seconds{0.2});
        const double unit = airDensity * turns * turns * std::pow(diameter, 4);
        const double thrust = propeller.thrust() / unit;
        const double power = propeller.power() / (unit * turns * diameter);
        record("apc.dat", "%g %g %g %g %g", row[0], thrust, power, row[1], row[2]);
        const std::array errors{percentOver(thrust, row[1]), percentOver(power, row[2])};
        // The working range ends where the thrust has fallen to a fifth. That is well past the best
        // efficiency, and the thrust is then a small difference of large terms.
        const bool isWorking = row[1] > measured.front()[1] / 5;
        if (!isWorking) {
            record("apc.md", "Up to %.3f, at worst | %+.0f%% | %+.0f%%", lastAdvance, worst[0],
                   worst[1]);
            record("apc.md", "%.3f | %+.0f%% | %+.0f%%", row[0], errors[0], errors[1]);
        }
        lastAdvance = row[0];
        for (std::size_t k = 0; k < 2; ++k) {
            EXPECT_NEAR(errors[k], 0, isWorking ? 12 : 20) << "J = " << row[0];
            if (isWorking && std::abs(errors[k]) > std::abs(worst[k])) worst[k] = errors[k];
        }
    }
}

// The measurements give no pitch, so the power is compared at equal thrust, and the thrust at equal
// power. They scatter by up to 17%, so the comparison is with the mean of each group of them.
TEST(MeasuredRotor, NasaHoverRotorHasItsThrustAndPower) {
    const NumberRows measured = rotorData("nasa_hover_ct_cq.csv", 2);
    if (measured.empty()) GTEST_SKIP() << "rotors/ is not in " BT_FLUID_SHARED_DATA;
    constexpr double radius = 0.656;
    constexpr double speed = 800 * pi / 30;
    RotorSettings settings{{0, 0, 0}, {0, 1, 0}, btScalar(radius), 3, 0.06F};
    settings.rootCutout = 0.19F;
    // The data's source adds this drag to its polar, for the rotor's low Reynolds number.
    settings.polar = measuredPolar("ccblade_naca0012.txt", pi / 180, 0.014);
    Hangar hall;
    RotorAction rotor(hall.environment, hall.addStand(), settings);
    rotor.setSpeed(btScalar(speed));

    const double unit = airDensity * 3 * 0.06 * radius * std::pow(speed * radius, 2);
    NumberRows curve;
    for (double degrees = 0; degrees <= 16; degrees += 0.5) {
        rotor.setCollective(btRadians(btScalar(degrees)));
        hall.run(Seconds{0.15});
        curve.push_back({rotor.thrust() / unit, rotor.torque() / (unit * radius)});
        record("hover_rotor.dat", "%g %g", curve.back()[0], curve.back()[1]);
    }
    const auto onCurve = [&](std::size_t given, double value) {
        std::size_t i = 1;
        while (i + 1 < curve.size() && curve[i][given] < value) ++i;
        const double share =
            (value - curve[i - 1][given]) / (curve[i][given] - curve[i - 1][given]);
        return curve[i - 1][1 - given] + share * (curve[i][1 - given] - curve[i - 1][1 - given]);
    };
    for (const auto& row : measured) record("hover_rotor_measured.dat", "%g %g", row[0], row[1]);
    const std::array edges{0.04, 0.06, 0.08, 0.09, 0.11, 0.13};
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        double thrust = 0, torque = 0, count = 0;
        for (const auto& row : measured) {
            if (row[0] < edges[i] || row[0] >= edges[i + 1]) continue;
            thrust += row[0];
            torque += row[1];
            ++count;
        }
        thrust /= count;
        torque /= count;
        const double powerError = percentOver(onCurve(0, thrust), torque);
        const double thrustError = percentOver(onCurve(1, torque), thrust);
        record("hover_rotor.md", "%.3f | %.4f | %+.0f%% | %+.0f%%", thrust, torque, powerError,
               thrustError);
        EXPECT_NEAR(powerError, 0, 12) << "CT/σ = " << thrust;
        EXPECT_NEAR(thrustError, 0, 12) << "CT/σ = " << thrust;
    }
}

TEST(MeasuredRotor, WageningenB4HasItsThrustAndTorque) {
    const NumberRows thrustTerms = rotorData("wageningen_b.csv", 5, "KT");
    const NumberRows torqueTerms = rotorData("wageningen_b.csv", 5, "KQ");
    if (thrustTerms.empty()) GTEST_SKIP() << "rotors/ is not in " BT_FLUID_SHARED_DATA;
    struct Screw {
        int blades;
        double areaRatio, pitchRatio, mostAdvance;
        double percent = 15;
    };
    // The series' chord is this times the diameter and the area ratio over the number of blades,
    // from 0.2 of the radius to the tip. With four blades, the pitch is less at the root.
    const std::array chords{1.662, 1.882, 2.050, 2.152, 2.187, 2.144, 1.970, 1.582, 0.0};
    const std::array rootPitches{0.822, 0.887, 0.950, 0.992, 1.0, 1.0, 1.0, 1.0, 1.0};
    for (const Screw& screw :
         {Screw{4, 0.7, 1, 0.85}, Screw{4, 0.4, 0.7, 0.55, 20}, Screw{5, 0.75, 1.3, 1.1}}) {
        RotorSettings settings{{0, 0, 0}, {1, 0, 0}, 0.5F, screw.blades};
        settings.medium = Medium::Water;
        for (std::size_t i = 0; i < chords.size(); ++i) {
            const double place = double(i + 2) / 10;
            const double pitch = screw.pitchRatio * (screw.blades == 4 ? rootPitches[i] : 1);
            settings.stations.push_back({btScalar(place),
                                         btScalar(chords[i] * screw.areaRatio / screw.blades),
                                         btScalar(std::atan(pitch / (pi * place)))});
        }
        // The section at 0.7 of the radius has a flat face, so its camber is half its thickness.
        const double camber = (0.0216 - 0.0015 * screw.blades) / settings.stations[5].chord / 2;
        Section section;
        section.zeroLiftAngle = btScalar(-1.8 * camber);  // This is the rule that Section gives.
        settings.polar = *Polar::fromSection(section);
        const auto regression = [&](const NumberRows& terms, double advance) {
            double sum = 0;
            for (const auto& term : terms) {
                sum += term[0] * std::pow(advance, term[1]) * std::pow(screw.pitchRatio, term[2]) *
                       std::pow(screw.areaRatio, term[3]) * std::pow(screw.blades, term[4]);
            }
            return sum;
        };

        Hangar tank;
        Water& water = tank.environment.addWater({});
        RotorAction rotor(tank.environment, tank.addStand(at(0, -5, 0)), settings);
        rotor.setSpeed(btScalar(2 * pi * 10));
        std::array<double, 2> worst{};
        for (int i = 0; i <= 17; ++i) {
            const double advance = screw.mostAdvance * i / 17;
            water.setSettings({1000, 0, vec(-10 * advance, 0, 0)});
            tank.run(Seconds{0.2});
            const std::array ours{rotor.thrust() / 1e5, rotor.torque() / 1e5};
            const std::array series{regression(thrustTerms, advance),
                                    regression(torqueTerms, advance)};
            if (screw.pitchRatio == 1)
                record("screw.dat", "%g %g %g %g %g", advance, ours[0], ours[1], series[0],
                       series[1]);
            for (std::size_t k = 0; k < 2; ++k) {
                const double error = percentOver(ours[k], series[k]);
                if (std::abs(error) > std::abs(worst[k])) worst[k] = error;
            }
        }
        record("screws.md", "B%d-%.0f | %.1f | 0 to %.2f | %+.0f%% | %+.0f%%", screw.blades,
               100 * screw.areaRatio, screw.pitchRatio, screw.mostAdvance, worst[0], worst[1]);
        EXPECT_NEAR(worst[0], 0, screw.percent) << "P/D = " << screw.pitchRatio;
        EXPECT_NEAR(worst[1], 0, screw.percent) << "P/D = " << screw.pitchRatio;
    }
}

}  // namespace
}  // namespace bt_fluid::testing
