// Writes bt_fluid/geometry/added_mass_tables.inc to the standard output. It takes half a minute.

#include <cmath>
#include <cstdio>
#include <vector>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/geometry/added_mass_tables.h"
#include "tests/support/reference_panels.h"

namespace bt_fluid::detail {
namespace {

constexpr double everywhere = 1e9;

/// Runs from 0 to 1 in steps that are finest at both ends, where the flow turns round an edge.
/// Collocation at the half steps then converges quickly, even on a thin plate.
double cosineSpaced(double step, int steps) {
    return (1 - std::cos(pi * step / steps)) / 2;
}

std::vector<Panel> boxPanels(const Point& size) {
    constexpr int steps = 10;
    std::vector<Panel> panels;
    for (int face = 0; face < 6; ++face) {
        const double side = face < 3 ? 1 : -1;
        const auto at = [&](double i, double j) {
            const std::array<double, 3> p{side / 2, side * (cosineSpaced(i, steps) - 0.5),
                                          cosineSpaced(j, steps) - 0.5};
            return Point{size.x * p[face % 3], size.y * p[(face + 1) % 3],
                         size.z * p[(face + 2) % 3]};
        };
        for (int i = 0; i < steps; ++i) {
            for (int j = 0; j < steps; ++j) {
                panels.push_back({{at(i, j), at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)},
                                  at(i + 0.5, j + 0.5)});
            }
        }
    }
    return panels;
}

/// Revolves a line about z. Its points have the radius as x, and run from the bottom to the top.
void addBand(const Point& from, const Point& to, int steps, std::vector<Panel>& panels) {
    constexpr int sides = 20;
    constexpr double angle = 2 * pi / sides;
    const double toEqualArea = std::sqrt(angle / std::sin(angle));
    const auto at = [&](double step, int side) {
        const Point p = from + (to - from) * cosineSpaced(step, steps);
        const double radius = p.x * toEqualArea;
        return Point{radius * std::cos(side * angle), radius * std::sin(side * angle), p.z};
    };
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < sides; ++j) {
            panels.push_back({{at(i, j), at(i, j + 1), at(i + 1, j + 1), at(i + 1, j)},
                              (at(i + 0.5, j) + at(i + 0.5, j + 1)) / 2});
        }
    }
}

std::vector<Panel> cylinderPanels(double length) {
    std::vector<Panel> panels;
    addBand({0, 0, -length / 2}, {0.5, 0, -length / 2}, 10, panels);
    addBand({0.5, 0, -length / 2}, {0.5, 0, length / 2}, 20, panels);
    addBand({0.5, 0, length / 2}, {0, 0, length / 2}, 10, panels);
    return panels;
}

std::vector<Panel> conePanels(double length) {
    std::vector<Panel> panels;
    addBand({0, 0, -length / 4}, {0.5, 0, -length / 4}, 18, panels);
    addBand({0.5, 0, -length / 4}, {0, 0, 3 * length / 4}, 18, panels);
    return panels;
}

std::vector<Panel> capsulePanels(double length) {
    constexpr int steps = 10;
    const auto onEnd = [&](int step, double side) {
        const double latitude = pi / 2 * step / steps;
        return Point{step == steps ? 0 : std::cos(latitude) / 2, 0,
                     side * (length + std::sin(latitude)) / 2};
    };
    std::vector<Panel> panels;
    addBand(onEnd(0, -1), onEnd(0, 1), 20, panels);
    for (int i = 0; i < steps; ++i) {
        addBand(onEnd(i, 1), onEnd(i + 1, 1), 1, panels);
        addBand(onEnd(i + 1, -1), onEnd(i, -1), 1, panels);
    }
    return panels;
}

void writeBoxTable() {
    std::printf("constexpr BoxTable boxAddedMasses{{\n");
    for (const double longest : boxTableRatios) {
        for (const double thinness : boxTableRatios) {
            const auto mass = addedMassOfPanels(boxPanels({longest, 1, 1 / thinness}), everywhere);
            for (std::size_t i = 0; i < 6; ++i)
                std::printf("%s%.3fF", i == 0 ? "    {" : ", ", std::log(mass[i][i]));
            std::printf("},\n");
        }
    }
    std::printf("}};\n");
}

void writeRoundTable(const char* name, std::vector<Panel> (*panelsOf)(double)) {
    std::printf("\nconstexpr RoundTable %sAddedMasses{{\n", name);
    for (const double length : roundTableRatios) {
        const auto mass = addedMassOfPanels(panelsOf(length), everywhere);
        const double arm = mass[0][4] / mass[0][0];
        const double share = arm / (length + 1);
        std::printf("    {%.3fF, %.3fF, %.3fF, %.4fF},\n", std::log(mass[2][2]),
                    std::log(mass[0][0]), std::log(mass[4][4] - arm * mass[0][4]),
                    std::abs(share) < 5e-5 ? 0 : share);
    }
    std::printf("}};\n");
}

}  // namespace
}  // namespace bt_fluid::detail

int main() {
    using namespace bt_fluid::detail;
    std::printf(
        "// Written by tests/tables/write_added_mass_tables.cpp. added_mass_tables.h has the "
        "layout.\n\n");
    writeBoxTable();
    writeRoundTable("cylinder", cylinderPanels);
    writeRoundTable("cone", conePanels);
    writeRoundTable("capsule", capsulePanels);
}
