// Real ships, from the outside data. These tests are skipped without it.

#include <gtest/gtest.h>

#include <array>

#include "tests/validation/record.h"
#include "tests/validation/towing.h"

namespace bt_fluid::testing {
namespace {

/// A ship that is free to sink and trim, and is towed along x at its centre of mass. The file has z
/// up and its waterline at z = 0. `bow` is 1 if the bow is toward +x, or else −1.
class TowedShip {
public:
    TowedShip(Surface surface, double bow, const WaterSettings& water) : water_(water) {
        for (detail::Triangle& triangle : surface) {
            for (Point& p : triangle) p = {bow * p.x, p.z, -bow * p.y};
        }
        const Shape hull = meshShape(surface);
        Pool pool(water);
        const Floater& held = towed(pool, hull, at(0, 0.001, 0), vec(0, 0, 0));
        volume = held.submergedVolume();
        area = held.wettedArea();
        center_ = held.centerOfBuoyancy();
        shape_ = compound({{hull, at(-center_.x(), -center_.y(), -center_.z())}});
    }

    /// Returns the resistance at each speed in turn, N.
    template <std::size_t count>
    std::array<double, count> resistances(const std::array<double, count>& speeds,
                                          double length) const {
        Pool pool(water_);
        pool.timeStep = std::sqrt(length) / 40;
        Floater& ship = pool.addFloating(box(length, length / 20, length / 7),
                                         Kilograms{water_.density * volume}, at(0, center_.y(), 0),
                                         {shape_.get()});
        ship.body.setLinearFactor(vec(0, 1, 0));
        ship.body.setAngularFactor(vec(0, 0, 1));
        std::array<double, count> forces{};
        for (std::size_t i = 0; i < count; ++i) {
            pool.environment.setVelocity(ship.body, vec(speeds[i], 0, 0), vec(0, 0, 0));
            pool.run(Seconds{100 * pool.timeStep});
            forces[i] = -ship.force().x();
            EXPECT_LT(std::abs(ship.loads().waveDamping.force.x()), 0.01 * forces[i]);
        }
        return forces;
    }

    double volume, area;

private:
    WaterSettings water_;
    btVector3 center_;
    Shape shape_;
};

// The towing tests of the Tokyo 2015 workshop, case 2.1.
TEST(ContainerShip, HasItsMeasuredResistance) {
    const Surface surface = sharedHull("kcs.obj");
    if (surface.empty()) GTEST_SKIP() << "hulls/kcs.obj is not in " BT_FLUID_SHARED_DATA;
    WaterSettings tank;
    tank.viscosity = btScalar(1.27e-6);
    constexpr double length = 7.2786;
    const std::array froudes{0.108, 0.152, 0.195, 0.227, 0.260, 0.282};
    const std::array measured{3.796, 3.641, 3.475, 3.467, 3.711, 4.501};
    std::array<double, 6> speeds{};
    for (std::size_t i = 0; i < 6; ++i) speeds[i] = froudes[i] * std::sqrt(gravity * length);
    const std::array forces = TowedShip(surface, -1, tank).resistances(speeds, length);
    for (std::size_t i = 0; i < 6; ++i) {
        const double ours = 1000 * forces[i] / (500 * speeds[i] * speeds[i] * 9.4379);
        record("container_ship.md", "%.3f | %.3f | %.3f | %+.0f%%", froudes[i], ours, measured[i],
               100 * (ours / measured[i] - 1));
        recordError("Resistance", ours / measured[i] - 1);
        record("container_ship.dat", "%g %g %g %g", froudes[i], ours, measured[i],
               1000 * ittcFriction(speeds[i] * length / 1.27e-6));
        EXPECT_NEAR(ours / measured[i], 1, 0.15) << "Froude number " << froudes[i];
    }
}

/// Holtrop and Mennen 1982, for a full ship with normal sections and with no bulb or transom.
struct HoltropMennen {
    double resistance(double speed, double density, double viscosity) const {
        const double block = volume / (length * beam * draft);
        const double cp = block / midship;
        const double run = length * (1 - cp + 0.06 * cp * lcb / (4 * cp - 1));
        const double c12 = 48.2 * std::pow(draft / length - 0.02, 2.078) + 0.479948;
        const double formFactor = 0.93 + c12 * std::pow(beam / run, 0.92497) *
                                             std::pow(0.95 - cp, -0.521448) *
                                             std::pow(1 - cp + 0.0225 * lcb, 0.6906);
        const double entrance =
            1 +
            89 * std::exp(-std::pow(length / beam, 0.80856) * std::pow(1 - waterplane, 0.30484) *
                          std::pow(1 - cp - 0.0225 * lcb, 0.6367) * std::pow(run / beam, 0.34574) *
                          std::pow(100 * volume / std::pow(length, 3), 0.16302));
        const double c1 = 2223105 * std::pow(beam / length, 3.78613) *
                          std::pow(draft / beam, 1.07961) * std::pow(90 - entrance, -1.37565);
        const double m1 = 0.0140407 * length / draft - 1.75254 * std::cbrt(volume) / length -
                          4.79323 * beam / length - (1.73014 - 0.7067 * cp);
        const double froude = speed / std::sqrt(gravity * length);
        const double m2 = -1.69385 * cp * cp * std::exp(-0.1 / (froude * froude));
        const double lambda = 1.446 * cp - 0.03 * length / beam;
        const double waves =
            c1 * volume * density * gravity *
            std::exp(m1 * std::pow(froude, -0.9) + m2 * std::cos(lambda / (froude * froude)));
        const double allowance = 0.006 * std::pow(length + 100, -0.16) - 0.00205;
        return density / 2 * speed * speed * area *
                   (formFactor * ittcFriction(speed * length / viscosity) + allowance) +
               waves;
    }

    double length, beam, draft, volume, area;
    double midship, waterplane;  ///< The coefficients of those two sections.
    double lcb;                  ///< The centre of buoyancy ahead of the middle, % of the length.
};

TEST(Tanker, HasHoltropAndMennensResistanceAtFifteenKnots) {
    const Surface surface = sharedHull("mss_tanker_wetted.obj");
    if (surface.empty())
        GTEST_SKIP() << "hulls/mss_tanker_wetted.obj is not in " BT_FLUID_SHARED_DATA;
    double waterplane = 0;
    for (const detail::Triangle& triangle : surface) waterplane -= areaVector(triangle).z;
    WaterSettings sea;
    sea.density = 1025;
    sea.viscosity = btScalar(1.19e-6);
    const double speed = 15 * 0.514444;
    const TowedShip tanker(withTopsides(surface, 8), 1, sea);
    const double ours = tanker.resistances(std::array{speed}, 246)[0];
    const double expected =
        HoltropMennen{
            246, 46, 10, tanker.volume, tanker.area, 0.99, std::abs(waterplane) / (246 * 46), 1.6}
            .resistance(speed, 1025, 1.19e-6);
    recordError("Resistance", ours / expected - 1);
    record("tanker.md",
           "A tanker of 246 m at 15 knots: resistance | %.0f kN | %.0f kN, Holtrop and Mennen's "
           "method",
           ours / 1000, expected / 1000);
    EXPECT_NEAR(ours / expected, 1, 0.25);
}

}  // namespace
}  // namespace bt_fluid::testing
