// Any text gives a sound polar or a readable error, and the same one however it was saved.

#include <algorithm>
#include <cmath>

#include "bt_fluid/polar.h"
#include "tests/fuzz/fuzzing.h"

namespace bt_fluid::testing {
namespace {

bool isPrintable(char c) {
    return (c >= ' ' && c <= '~') || c == '\t';
}

/// As Windows saves it: in UTF-16, with its own line ends.
std::string asWindowsText(std::string_view ascii) {
    std::string wide = "\xFF\xFE";
    for (const char c : ascii) {
        if (c == '\n') wide += {'\r', '\0'};
        wide += {c, '\0'};
    }
    return wide;
}

/// Also requires each to be what a wing can have.
std::vector<btScalar> coefficientsOf(const Polar& polar) {
    constexpr btScalar greatest = 50;  // Rows go up to 20, and the curve runs on past them.
    std::vector<btScalar> all;
    for (const btScalar reynolds : {0.0F, 3e5F, 1e30F}) {
        const btScalar stall = polar.stallAngle(reynolds);
        require(std::abs(stall) < SIMD_HALF_PI, "the stall comes before 90 degrees");
        for (int degrees = -180; degrees <= 180; degrees += 5) {
            const auto [lift, drag, moment] = polar.at(btRadians(btScalar(degrees)), reynolds);
            require(std::abs(lift) < greatest && std::abs(moment) < greatest && drag < greatest,
                    "the coefficients are bounded");
            require(drag >= 0, "drag never pushes");
            all.insert(all.end(), {lift, drag, moment});
        }
    }
    return all;
}

}  // namespace

std::vector<std::string> seeds() {
    // NOLINTBEGIN(bugprone-suspicious-missing-comma): long files run over two lines.
    return {
        "alpha,CL,CD\n-4,-0.2,0.012\n0,0.25,0.008\n6.5,0.9,0.015\n",
        "\xEF\xBB\xBFMy wing\r\n\xCE\xB1 (rad);C_L;C_D;Cm\r\n0;0;0,01;0\r\n0,2;1,1;2E-2;-0,05",
        "Re|angle of attack|lift|drag\n1e5|0|0|.02\n1e5|5|.4|.03\n1e6|0|0|.01\n1e6|355|-.5|.01",
        " 1 1 Reynolds number fixed\n Mach = 0.0  Re = 0.500 e 6\n alpha CL CD CM Top Xtr\n"
        " ----- -- -- -- -------\n -4 -0.2 0.012 0 1\n 0 0.25 0.008 0 1\n 16 1.4 0.05 0 1\n",
        "Reynolds Number: 1e4\nAOA (deg) CL CD Cm25\n-180 0 0.02 0\n90 0 1.8 -0.4\n180 0 0.02 0\n"
        "Reynolds Number: 2e4\n# note\n0 0 0.01 0\n\"10\" 1 0.02 0\n",
        asWindowsText("alpha\tCL\tCD\ndeg\t-\t-\n0\t0.25\t0.008\n6.5\t0.9\t0.015\n")};
    // NOLINTEND(bugprone-suspicious-missing-comma)
}

void tryInput(std::string_view text) {
    const Result<Polar> polar = parsePolar(text);
    const std::string& error = polar.error();
    require(bool(polar) == error.empty(), "there is a polar or an error");
    require(error.size() < 300 && std::all_of(error.begin(), error.end(), isPrintable),
            "an error is one short line");
    const std::vector<btScalar> coefficients =
        polar ? coefficientsOf(*polar) : std::vector<btScalar>();

    if (!std::all_of(text.begin(), text.end(), [](char c) { return isPrintable(c) || c == '\n'; }))
        return;
    const Result<Polar> again = parsePolar(asWindowsText(text));
    require(again.error() == error && (!again || coefficientsOf(*again) == coefficients),
            "the encoding and the line ends change nothing");
}

}  // namespace bt_fluid::testing
