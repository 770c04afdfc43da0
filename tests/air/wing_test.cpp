#include "bt_fluid/core/simd/targets.h"

#include <hwy/targets.h>

#include <cmath>

#include "tests/air/sky.h"
#include "tests/support/instruction_sets.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

double liftSlopeOf(const Tunnel& tunnel) {
    return (tunnel.at(4 * degrees).lift - tunnel.at(0).lift) / (4 * degrees);
}

/// The rolling moment coefficient for each unit of the tips' helix angle, pb/2V.
double rollDampingOf(Tunnel tunnel, double span, double angleOfAttack = 0) {
    tunnel.spin = vec(0.1, 0, 0);
    const double unit = seaLevelDensity / 2 * tunnel.speed * tunnel.speed * tunnel.area * span;
    return tunnel.at(angleOfAttack).torque.x() / unit / (0.1 * span / (2 * tunnel.speed));
}

void expectLiftSlope(const Wing& wing, double expected, const char* source) {
    const double slope = liftSlopeOf(Tunnel({wing}));
    record("wings.md", "Lift slope per radian, %s, aspect ratio %g | %.2f | %.2f, %s",
           wing.sweep == 0 ? "rectangle" : "swept 45°", wing.span / wing.chord, slope, expected,
           source);
    recordError("Lift", slope / expected - 1);
    EXPECT_NEAR(slope, expected, 0.05 * expected);
}

TEST(Wing, HasTheLiftSlopeOfItsAspectRatio) {
    expectLiftSlope(plainWing(6, 1), 4.25, "lifting-surface theory: Falkner, R&M 2596");
    expectLiftSlope(plainWing(2, 1), 2.52, "Falkner");
    // NACA TN 1270 measured a tapered wing, so this one is held to it but not recorded beside it.
    EXPECT_NEAR(liftSlopeOf(Tunnel({plainWing(10, 1)})), 4.93, 0.05 * 4.93);
}

TEST(Wing, SlenderHasJonesLiftSlope) {
    expectLiftSlope(plainWing(0.5, 1), pi * 0.5 / 2, "slender-wing theory");
}

TEST(Wing, SweptHasDiederichsLiftSlope) {
    Wing swept = plainWing(5, 1);
    swept.sweep = btScalar(45 * degrees);
    expectLiftSlope(swept, 2 * pi * 5 / (2 + std::sqrt(4 + 25 * 2.0)), "Diederich's formula");
}

double spanEfficiencyOf(const Wing& wing) {
    const Tunnel tunnel({wing});
    const Reading lifting = tunnel.at(6 * degrees);
    return lifting.lift * lifting.lift /
           (pi * wing.span / wing.chord * (lifting.drag - tunnel.at(0).drag));
}

TEST(Wing, PaysInducedDrag) {
    for (const double aspectRatio : {2.0, 6.0, 10.0}) {
        const double efficiency = spanEfficiencyOf(plainWing(aspectRatio, 1));
        record("wings.md",
               "Span efficiency, with the section's drag rise, aspect ratio %g | %.2f | At most 1",
               aspectRatio, efficiency);
        EXPECT_THAT(efficiency, ::testing::AllOf(::testing::Gt(0.7), ::testing::Lt(1.0)));
    }
}

// An elliptic load has an efficiency of 1, and a taper of 0.4 comes within about 1% of it.
TEST(Wing, TaperBringsInducedDragNearTheEllipses) {
    Wing wing = plainWing(10, 1);
    wing.polar =
        *Polar::fromRows({{-0.2F, -0.2F * SIMD_2_PI, 0.01F}, {0.2F, 0.2F * SIMD_2_PI, 0.01F}});
    const double rectangle = spanEfficiencyOf(wing);
    wing.taper = 0.4F;
    EXPECT_NEAR(spanEfficiencyOf(wing), 0.99, 0.02);
    EXPECT_GT(spanEfficiencyOf(wing), rectangle + 0.02);
}

TEST(Wing, IsContinuousAndDragsAllRoundTheCircle) {
    for (const double aspectRatio : {1.0, 6.0}) {
        const Tunnel tunnel({plainWing(aspectRatio, 1)});
        Reading last = tunnel.at(-pi);
        for (int step = -1799; step <= 1800; ++step) {
            const Reading now = tunnel.at(step * degrees / 10);
            ASSERT_NEAR(now.lift, last.lift, 0.02) << step / 10;
            ASSERT_NEAR(now.drag, last.drag, 0.02) << step / 10;
            ASSERT_GT(now.drag, 0) << step / 10;
            last = now;
        }
    }
}

TEST(Wing, LiftDoesNoWork) {
    // With the same drag at every angle and a span too great for any more, drag is all that is
    // left.
    Wing wing = plainWing(1000, 1);
    wing.polar = *Polar::fromRows({{-0.2F, -1.2F, 0.01F}, {0.2F, 1.2F, 0.01F}});
    const Reading reading = Tunnel({wing}).at(0.15);
    EXPECT_NEAR(reading.lift, 0.9, 0.01);
    EXPECT_NEAR(reading.drag, 0.01, 0.001);
}

TEST(Wing, StallsAndIsAFlatPlateBroadside) {
    const Tunnel tunnel({plainWing(6, 1)});
    EXPECT_EQ(tunnel.at(12 * degrees).stall, 0);
    EXPECT_GT(tunnel.at(30 * degrees).stall, 0.8);
    EXPECT_LT(tunnel.at(35 * degrees).lift, 0.7 * tunnel.at(20 * degrees).lift);

    const Reading broadside = tunnel.at(90 * degrees);
    EXPECT_NEAR(broadside.lift, 0, 0.01);
    EXPECT_NEAR(broadside.drag, 1.2, 0.06);  // Hoerner's plate of this aspect ratio.
    EXPECT_NEAR(broadside.torque.z() / broadside.force.y(), -0.25, 0.01);  // At mid-chord.
}

TEST(Wing, SideslipCostsTheSquareOfItsCosine) {
    const Tunnel tunnel({plainWing(6, 1)});
    const double angle = 5 * degrees;
    const btVector3 inSection = vec(std::cos(angle), -std::sin(angle), 0) * 30;
    const btVector3 slipping = inSection * btScalar(std::cos(30 * degrees)) + vec(0, 0, 15);
    const double share = tunnel.moving(slipping).lift / tunnel.moving(inSection).lift;
    record("wings.md", "The share of the lift left at 30° of sideslip | %.2f | 0.75, cos² 30°",
           share);
    EXPECT_NEAR(share, 0.75, 0.002);
}

TEST(Wing, FeelsOnlyItsMotionThroughTheAir) {
    Tunnel tunnel({plainWing(6, 1)});
    const btVector3 velocity = vec(19.9, -2, 0);
    const Reading flying = tunnel.moving(velocity);
    tunnel.wind = -velocity;
    EXPECT_LT(tunnel.moving({0, 0, 0}).force.distance(flying.force), 1e-4 * flying.force.length());
    EXPECT_LT(tunnel.moving(-velocity).force.length(), 1e-6);
}

TEST(Wing, TwoHalvesFlyAsTheWhole) {
    const Tunnel whole({plainWing(6, 1)});
    Tunnel halves({plainWing(3, 1, vec(0, 0, -1.51)), plainWing(3, 1, vec(0, 0, 1.51))});
    halves.area = 6;
    EXPECT_NEAR(liftSlopeOf(halves) / liftSlopeOf(whole), 1, 0.01);
    EXPECT_NEAR(halves.at(0.1).drag / whole.at(0.1).drag, 1, 0.02);
    EXPECT_NEAR(rollDampingOf(halves, 6) / rollDampingOf(whole, 6), 1, 0.03);
}

TEST(Wing, OneSidedHalvesFlyAsTheSweptTaperedWhole) {
    Wing wing = plainWing(8, 1);
    wing.taper = 0.5F;
    wing.sweep = 0.4F;
    wing.twist = -0.04F;
    std::vector<Wing> sides(2, wing);
    for (const int side : {0, 1}) {
        sides[std::size_t(side)].span = 4;
        sides[std::size_t(side)].rootToTip = vec(0, 0, side - 0.5);
        sides[std::size_t(side)].position = vec(-2 * std::tan(0.4), 0, 4 * side - 2);
    }
    const Reading whole = Tunnel({wing}).at(0.1);
    const Reading halves = Tunnel(sides).at(0.1);
    EXPECT_NEAR(halves.force.y() / whole.force.y(), 1, 0.03);
    EXPECT_NEAR(halves.torque.z() / whole.torque.z(), 1, 0.03);
}

TEST(Wing, DampsRollUntilItStallsAndThenAutorotates) {
    const Tunnel tunnel({plainWing(6, 1)});
    // Lifting-line theory with Jones's edge correction, for an elliptic load.
    const double edge = std::sqrt(1 + 16.0 / 36);
    const double expected = -pi / 4 * 6 / (6 * edge + 4);
    const double damping = rollDampingOf(tunnel, 6);
    record("wings.md",
           "Roll damping, aspect ratio 6 | %.2f | %.2f, lifting line with an edge correction",
           damping, expected);
    EXPECT_NEAR(damping, expected, 0.04);
    EXPECT_GT(rollDampingOf(tunnel, 6, 30 * degrees), 0);
}

TEST(Wing, DihedralAndSweepRollItAwayFromASlip) {
    const btVector3 slippingRight = vec(30, -2, 3);
    Wing wing = plainWing(8, 1);
    EXPECT_NEAR(Tunnel({wing}).moving(slippingRight).torque.x(), 0, 0.1);
    wing.dihedral = 0.1F;
    EXPECT_LT(Tunnel({wing}).moving(slippingRight).torque.x(), -100);
    wing.dihedral = 0;
    wing.sweep = 0.5F;
    EXPECT_LT(Tunnel({wing}).moving(slippingRight).torque.x(), -100);
}

TEST(Wing, IncidenceIsAngleOfAttackAndWashoutLessensIt) {
    Wing wing = plainWing(6, 1);
    const double lift = Tunnel({wing}).at(0.1).lift;
    wing.incidence = 0.1F;
    EXPECT_NEAR(Tunnel({wing}).at(0).lift, lift, 0.002);
    wing.twist = -0.1F;  // An elliptic load has its centre 4/3π of the way to the tip.
    EXPECT_NEAR(Tunnel({wing}).at(0).lift / lift, 1 - 4 / (3 * pi), 0.03);
}

TEST(Wing, GivesItsSectionsPitchingMoment) {
    Section cambered;
    cambered.moment = -0.08F;
    Wing wing = plainWing(6, 2);
    wing.polar = *Polar::fromSection(cambered);
    EXPECT_NEAR(Tunnel({wing}).at(0.05).torque.z() / (seaLevelDensity / 2 * 900 * 12 * 2), -0.08,
                1e-3);
}

TEST(Wing, ReadsItsPolarAtItsOwnReynoldsNumber) {
    Wing wing = plainWing(6, 1);
    wing.polar = *Polar::fromTables({{{{-0.2F, -1, 0.03F}, {0.2F, 1, 0.03F}}, 1e5F},
                                     {{{-0.2F, -1, 0.01F}, {0.2F, 1, 0.01F}}, 1e7F}});
    Tunnel tunnel({wing});
    tunnel.speed = 14.607;  // Re = 10⁶.
    EXPECT_NEAR(tunnel.at(0).drag, 0.02, 1e-4);
}

// Far behind an elliptic wing the downwash angle is 2 CL / (π AR); a rectangle has less mid-span.
TEST(Wing, WashesItsTailDown) {
    Wing wing = plainWing(8, 1);
    wing.taper = 0.55F;
    const Wing tail = plainWing(2, 0.5, vec(-6, 0, 0));
    const double angle = 0.05;
    const Reading alone = Tunnel({wing}).at(angle);
    const double tailShare = (Tunnel({wing, tail}).at(angle).torque.z() - alone.torque.z()) /
                             Tunnel({tail}).at(angle).torque.z();
    EXPECT_NEAR(1 - tailShare, 2 * alone.lift / (pi * 8) / angle, 0.06);
}

void addGroundBelow(Sky& sky, double depth) {
    sky.addBody(box(200, 2, 200), Kilograms{0}, at(0, -depth - 1, 0));
}

// Wieselsberger: a tenth of a span up, the same lift costs 52% of the induced drag.
TEST(GroundEffect, CutsInducedDragAndAddsLift) {
    Wing wing = plainWing(8, 1);
    wing.polar = *Polar::fromRows({{-0.2F, -1.2F, 0.01F}, {0.2F, 1.2F, 0.01F}});
    Tunnel tunnel({wing});
    const auto inducedFactor = [](const Reading& r) { return (r.drag - 0.01) / (r.lift * r.lift); };
    const Reading high = tunnel.at(0.1);
    tunnel.furnish = [](Sky& sky) { addGroundBelow(sky, 0.8); };
    const Reading low = tunnel.at(0.1);
    EXPECT_NEAR(inducedFactor(low) / inducedFactor(high), 0.52, 0.03);
    EXPECT_GT(low.lift, 1.05 * high.lift);

    tunnel.furnish = [](Sky& sky) { sky.environment.addWater({1000, -0.8F}); };
    EXPECT_NEAR(tunnel.at(0.1).lift, low.lift, 1e-3);
}

TEST(GroundEffect, IsTheSameInACrowdedWorld) {
    Tunnel tunnel({plainWing(8, 1)});
    tunnel.furnish = [](Sky& sky) { addGroundBelow(sky, 0.8); };
    const double lift = tunnel.at(0.1).lift;
    tunnel.furnish = [](Sky& sky) {
        for (int i = 0; i < 30; ++i) sky.addBody(box(1, 1, 1), Kilograms{0}, at(20 + i, 0, 0));
        addGroundBelow(sky, 0.8);
    };
    EXPECT_EQ(tunnel.at(0.1).lift, lift);
}

TEST(GroundEffect, NeedsSolidGroundWithinASpan) {
    Tunnel tunnel({plainWing(8, 1)});
    const double lift = tunnel.at(0.1).lift;
    tunnel.furnish = [](Sky& sky) {
        addGroundBelow(sky, 8.1);
        sky.addBody(box(20, 1, 20), Kilograms{10}, at(0, -1.5, 0));
        sky.addBody(box(20, 1, 20), Kilograms{0}, at(0, -3, 0))
            .setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                               btCollisionObject::CF_NO_CONTACT_RESPONSE);
    };
    EXPECT_EQ(tunnel.at(0.1).lift, lift);
}

TEST(ControlSurface, TurnsTheBodyAsAskedWhereverItIs) {
    const auto torqueOf = [](Wing surface, Control control, const PilotControls& controls) {
        surface.controls = {{control}};
        Tunnel tunnel({plainWing(10, 1, vec(0, 20, 0)), surface});
        const btVector3 neutral = tunnel.at(0).torque;
        tunnel.controls = controls;
        return tunnel.at(0).torque - neutral;
    };
    for (const double x : {-4.0, 4.0}) {
        EXPECT_GT(torqueOf(plainWing(3, 1, vec(x, 0, 0)), Control::Elevator, {1}).z(), 1000);
        EXPECT_LT(torqueOf(plainFin(3, 1, vec(x, 0, 0)), Control::Rudder, {0, 0, 1}).y(), -1000);
    }
    EXPECT_GT(torqueOf(plainWing(6, 1), Control::Aileron, {0, 1}).x(), 1000);
    EXPECT_GT(torqueOf(plainWing(6, 1), Control::Elevator, {1}).z(), 100);  // A flying plank.
}

TEST(ControlSurface, AileronsYawAgainstTheRoll) {
    Wing wing = plainWing(10, 1);
    wing.controls = {{Control::Aileron, 0.5F, 1}};
    Tunnel tunnel({wing});
    tunnel.controls.roll = 1;
    const btVector3 torque = tunnel.at(0.1).torque;
    const btVector3 acrossFlow = vec(std::sin(0.1), std::cos(0.1), 0);
    EXPECT_GT(torque.dot(acrossFlow), 0.02 * torque.x());
}

TEST(ControlSurface, AllMovingIsIncidence) {
    Wing wing = plainWing(4, 1);
    wing.controls = {{Control::Flap, 0, 1, 1, 0.8F}};
    Tunnel tunnel({wing});
    const Reading turned = tunnel.at(0.8);
    tunnel.controls.flaps = 1;
    EXPECT_NEAR(tunnel.at(0).lift, turned.lift, 0.002);
    EXPECT_NEAR(tunnel.at(0).drag, turned.drag, 0.002);
}

TEST(ControlSurface, FlapsAddLiftAndDragAndRaiseTheGreatestLift) {
    Wing wing = plainWing(8, 1);
    wing.controls = {{Control::Flap, 0, 1, 0.25F, 0.5F}};
    Tunnel tunnel({wing});
    const auto greatestLift = [&] {
        double most = 0;
        for (int angle = 5; angle < 30; ++angle)
            most = std::max(most, tunnel.at(angle * degrees).lift);
        return most;
    };
    const double clean = greatestLift();
    const double slope = liftSlopeOf(tunnel);

    // Thin-aerofoil theory gives 0.61 of the deflection, and real flaps about four fifths of that.
    tunnel.controls.flaps = 0.2F;
    EXPECT_NEAR(tunnel.at(0).lift / (slope * 0.1), 0.8 * 0.61, 0.04);
    tunnel.controls.flaps = 1;
    EXPECT_GT(greatestLift(), clean + 0.4);
    const Reading lowered = tunnel.at(0);
    EXPECT_GT(lowered.drag, lowered.lift * lowered.lift / (pi * 8) + 0.03);
    EXPECT_LT(tunnel.at(0).torque.z(), 0);
}

TEST(InstructionSets, GiveTheSameWingLoads) {
    Wing wing = plainWing(8, 1);
    wing.sweep = 0.3F;
    wing.controls = {{Control::Aileron, 0.5F, 1}};
    Tunnel tunnel({wing, plainWing(2, 0.5, vec(-4, 0, 0)), plainFin(1, 1, vec(-4, 1, 0))});
    tunnel.spin = vec(1, 2, 0.5);
    tunnel.controls.roll = 0.5F;
    for (const double angle : {0.1, 0.5, -2.5}) {
        const Reading chosen = tunnel.at(angle);
        for (const std::int64_t target : instructionSets()) {
            hwy::SetSupportedTargetsForTest(target);
            const Reading other = tunnel.at(angle);
            EXPECT_LT(other.force.distance(chosen.force), 1e-4 * chosen.force.length());
            EXPECT_LT(other.torque.distance(chosen.torque), 1e-4 * chosen.torque.length());
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
