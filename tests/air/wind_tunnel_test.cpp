// Wings against what was measured in wind tunnels. All have the default section, unless they say.

#include <array>

#include "tests/air/sky.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

struct Measured {
    double angle;  ///< Degrees.
    double lift, drag;
};

/// Our curve for the plot, and the tunnel's points.
void recordCurves(const std::string& name, const Tunnel& tunnel, double lastAngle,
                  const std::vector<Measured>& points, double dragLeftOut = 0) {
    for (int i = 0; recordFolder() != nullptr && i <= 180; ++i) {
        const double angle = lastAngle * i / 180;
        const Reading ours = tunnel.at(angle * degrees);
        record(name + ".dat", "%g %g %g", angle, ours.lift, ours.drag - dragLeftOut);
    }
    for (const auto& [angle, lift, drag] : points) {
        record(name + "_measured.dat", "%g %g %g", angle, lift, drag);
    }
}

/// Stands for a section that reaches from wall to wall.
Tunnel endlessWing() {
    return Tunnel({plainWing(1000, 1)});
}

// Weber and Brebner, R&M 2882, table 4B: aspect ratio 5, no taper, 45° of sweep. The drag is that
// of the pressures, less its value at 0°.
TEST(WindTunnel, ASweptWingLiftsAndDragsAsMeasured) {
    const std::vector<Measured> points{
        {4.2, 0.238, 0.005}, {6.3, 0.350, 0.012}, {8.4, 0.456, 0.022}, {10.5, 0.559, 0.035}};
    Wing wing = plainWing(2.49, 0.498);
    wing.sweep = btScalar(45 * degrees);
    Tunnel tunnel({wing});
    tunnel.speed = 49.7;
    const double dragAtZero = tunnel.at(0).drag;
    recordCurves("swept", tunnel, 12, points, dragAtZero);
    for (const auto& [angle, lift, drag] : points) {
        const Reading ours = tunnel.at(angle * degrees);
        record("swept.md", "%g° | %.3f | %.3f | %.3f | %.3f", angle, ours.lift, lift,
               ours.drag - dragAtZero, drag);
        recordError("Lift", ours.lift / lift - 1);
        EXPECT_NEAR(ours.lift, lift, 0.1 * lift) << angle;
        // The aim is 20%. docs/validation.md reports the miss at the highest angle, which must not
        // grow.
        EXPECT_NEAR(ours.drag - dragAtZero, drag, (angle < 10 ? 0.2 : 0.22) * drag) << angle;
    }
}

// Neely and others, NACA TN 1270, table II: NACA 44-series sections, and a taper of 0.4.
TEST(WindTunnel, TaperedWingsHaveTheirMeasuredLiftSlopes) {
    for (const auto& [aspectRatio, perDegree] :
         {std::pair{8.04, 0.082}, {10.05, 0.086}, {12.06, 0.087}}) {
        Wing wing = plainWing(aspectRatio, 1);
        wing.taper = 0.4F;
        const double slope = Tunnel({wing}).at(4 * degrees).lift / (4 * degrees);
        recordError("Lift", slope * degrees / perDegree - 1);
        record("wings.md",
               "Lift slope per radian, taper 0.4, aspect ratio %.0f | %.2f | %.2f, measured: NACA "
               "TN 1270",
               aspectRatio, slope, perDegree / degrees);
        EXPECT_NEAR(slope * degrees, perDegree, 0.05 * perDegree);
    }
}

// Ladson, NASA TM 4074: NACA 0012 at a Reynolds number of 6 million, tripped with grit 80.
TEST(WindTunnel, TheDefaultSectionLiftsAsANaca0012UntilItStalls) {
    const std::vector<Measured> points{
        {2.05, 0.2125, 0.00816},  {4.04, 0.4316, 0.00823},  {6.09, 0.6546, 0.00885},
        {8.30, 0.8873, 0.01050},  {10.12, 1.0707, 0.01201}, {12.12, 1.2605, 0.01332},
        {14.22, 1.4365, 0.01625}, {16.30, 1.5739, 0.02218}, {17.13, 1.6116, 0.02560}};
    const Tunnel tunnel = endlessWing();
    recordCurves("section", tunnel, 18, points);
    for (const auto& [angle, lift, drag] : points) {
        if (lift > Section{}.maxLift) break;
        const Reading ours = tunnel.at(angle * degrees);
        recordError("Lift", ours.lift / lift - 1);
        EXPECT_NEAR(ours.lift, lift, 0.1 * lift) << angle;
        // The aim is 20%. docs/validation.md reports the excess from 6° on, which must not grow.
        EXPECT_GT(ours.drag, 0.8 * drag) << angle;
        EXPECT_LT(ours.drag, (angle < 6 ? 1.2 : 1.55) * drag) << angle;
    }
}

// Sheldahl and Klimas, SAND80-2114: NACA 0015, as the turbine code CACTUS tabulates it.
TEST(WindTunnel, AStalledSectionIsNearTheMeasuredOne) {
    const std::vector<Measured> points{{30, 0.855, 0.570}, {40, 1.035, 0.920}, {50, 1.020, 1.215},
                                       {60, 0.875, 1.470}, {70, 0.630, 1.665}, {80, 0.365, 1.780},
                                       {90, 0.090, 1.800}};
    const Tunnel tunnel = endlessWing();
    recordCurves("stalled", tunnel, 90, points);
    for (const auto& [angle, lift, drag] : points) {
        const Reading ours = tunnel.at(angle * degrees);
        // The aim is 20%. docs/validation.md reports the miss at 30°, which must not grow.
        const double error = std::hypot(ours.lift - lift, ours.drag - drag);
        EXPECT_LT(error / std::hypot(lift, drag), angle == 30 ? 0.26 : 0.2) << angle;
    }
}

}  // namespace
}  // namespace bt_fluid::testing
