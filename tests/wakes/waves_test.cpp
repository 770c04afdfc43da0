// The waves that bodies and the game make, against linear wave theory.

#include <gtest/gtest.h>

#include <complex>

#include "bt_fluid/fields/wakes/patch_kernel.h"
#include "tests/support/instruction_sets.h"
#include "tests/wakes/wake_scenes.h"

namespace bt_fluid::testing {
namespace {

TEST(WakeTransform, IsTheSumThatDefinesIt) {
    onEachInstructionSet([] {
        for (const std::size_t size : {64, 128, 256}) {
            detail::PatchFields fields(size);
            const auto valueAt = [](std::size_t i) { return std::sin(double(i * i % 1009)); };
            for (std::size_t i = 0; i < size * size; ++i) fields.height[i] = float(valueAt(i));
            detail::hartleyTransform(fields.height, fields);

            std::vector<double> cas;
            for (std::size_t i = 0; i < size; ++i) {
                const double angle = 2 * pi * double(i) / double(size);
                cas.push_back(std::cos(angle) + std::sin(angle));
            }
            for (std::size_t k = 0; k < size * size; k += size * size / 8 - 13) {
                double sum = 0;
                for (std::size_t i = 0; i < size * size; ++i)
                    sum += valueAt(i) * cas[i % size * (k % size) % size] *
                           cas[i / size * (k / size) % size];
                EXPECT_NEAR(fields.height[k], sum / double(size), 1e-5) << size << " at " << k;
            }
        }
    });
}

/// A half-immersed sphere that a machine heaves by a tenth of its radius.
struct HeavedSphere : Pool {
    explicit HeavedSphere(double radius, double step, const WaterSettings& settings = {})
        : Pool(withWakes(settings)),
          stroke(radius / 10),
          frequency(4.555 * std::sqrt(0.5 / radius)),
          ball(addFloating(sphere(radius), Density{500})) {
        timeStep = step;
        ball.body.setLinearFactor({0, 0, 0});
        ball.body.setActivationState(DISABLE_DEACTIVATION);
    }

    /// Returns the greatest height at a distance in each period.
    std::vector<double> heave(int periods, const btVector3& gauge) {
        std::vector<double> greatest(periods);
        while (environment.time() * frequency < 2 * pi * periods) {
            const double time = environment.time();
            const double next = stroke * std::sin(frequency * (time + timeStep));
            ball.body.setLinearVelocity(vec(0, (next - ball.height()) / timeStep, 0));
            step();
            double& own = greatest[int(time * frequency / (2 * pi))];
            own = std::max<double>(own, std::abs(water.heightAt(gauge)));
        }
        return greatest;
    }

    double stroke, frequency;
    Floater& ball;
};

// The rings carry off the power that the damping takes. Capytaine gives 281 N·s/m for a radius of
// 0.5 m, and Froude's scaling gives the others.
TEST(Rings, CarryThePowerOfTheDamping) {
    for (const auto& [radius, step, radii] : {std::array{0.5, 1.0 / 60, 8.0},
                                              {0.5, 1.0 / 30, 20.0},
                                              {0.05, 1.0 / 240, 8.0},
                                              {6.0, 1.0 / 30, 12.0}}) {
        HeavedSphere tank(radius, step);
        const double distance = radii * radius;
        const double damping = 281 * std::pow(radius / 0.5, 2.5);
        const double expected = tank.stroke * std::sqrt(damping * std::pow(tank.frequency, 3) /
                                                        (pi * 1000 * gravity * gravity * distance));
        const double measured = tank.heave(14, vec(0.8, 0, -0.6) * btScalar(distance)).back();
        EXPECT_NEAR(measured, expected, 0.15 * expected) << radius;
    }
}

// The front of a train is where its waves have half their height.
TEST(Rings, SpreadAtHalfTheSpeedOfTheirCrests) {
    const auto arrivalAt = [](double distance) {
        HeavedSphere tank(0.5, 1.0 / 30);
        const std::vector<double> heights = tank.heave(16, vec(distance, 0, 0));
        const double half = heights.back() / 2;
        std::size_t i = 0;
        while (heights[i + 1] < half) ++i;
        return (double(i) + (half - heights[i]) / (heights[i + 1] - heights[i])) * 2 * pi / 4.555;
    };
    const double groupSpeed = gravity / 4.555 / 2;
    EXPECT_NEAR(8 / (arrivalAt(12) - arrivalAt(4)), groupSpeed, 0.1 * groupSpeed);
}

TEST(Rings, QueriesAgreeWithEachOther) {
    HeavedSphere tank(0.5, 1.0 / 120);
    tank.heave(8, vec(0, 0, 0));
    const Water& water = tank.water;
    const double k = 4.555 * 4.555 / gravity;
    const double amplitude = 7.4e-3;
    for (const double x : {3.3, 3.9, 4.4, 5.0}) {
        const btVector3 point = vec(x, 0, 0);
        const double slope =
            (water.heightAt(vec(x + 0.02, 0, 0)) - water.heightAt(vec(x - 0.02, 0, 0))) / 0.04;
        EXPECT_NEAR(-water.normalAt(point).x(), slope, 0.02 * k * amplitude);
        // In a deep wave that travels outward, the water moves with the crest at ω times its
        // height.
        const btVector3 velocity = water.velocityAt(point);
        EXPECT_NEAR(velocity.x(), 4.555 * water.heightAt(point), 0.15 * 4.555 * amplitude);
        EXPECT_NEAR(velocity.y(), -slope * 4.555 / k, 0.2 * 4.555 * amplitude);
        EXPECT_NEAR(water.velocityAt(vec(x, -0.4, 0)).length() / velocity.length(),
                    std::exp(-0.4 * k), 0.06);

        const btScalar height = water.heightAt(point);
        EXPECT_NE(tank.environment.waterAt(vec(x, height - 1e-4, 0)), nullptr);
        EXPECT_EQ(tank.environment.waterAt(vec(x, height + 1e-4, 0)), nullptr);
        const auto hit = tank.environment.castRay(vec(x, 5, 0), vec(x, -5, 0));
        EXPECT_NEAR(hit.value_or(WaterHit{}).position.y(), height, 1e-5);
    }

    const std::vector<WakeGrid> grids = water.wakeGrids();
    ASSERT_EQ(grids.size(), 1U);
    const WakeGrid& grid = grids[0];
    const int entry = 60 * grid.size + 75;
    EXPECT_NE(grid.heights[entry], 0);
    EXPECT_NEAR(grid.heights[entry],
                water.heightAt(grid.origin + grid.columnStep * 75 + grid.rowStep * 60), 1e-6);
}

/// Michell's integral for wigleyHull, in which both inner integrals have closed forms.
double michellResistance(double length, double speed) {
    const double k = gravity / (speed * speed);
    double sum = 0;
    constexpr double step = 1e-3;
    for (int i = 0; i < 4000; ++i) {
        const double secant = std::cosh((i + 0.5) * step);
        const double a = k * secant * length / 2;
        const double b = k * secant * secant * length / 16;
        const double along = length / 5 * (std::sin(a) - a * std::cos(a)) / (a * a);
        const double down = length / 16 * (b * b - 2 + 2 * (1 + b) * std::exp(-b)) / (b * b * b);
        sum += along * along * down * down * secant * secant * step;
    }
    return 4 * 1000 * gravity * gravity / (pi * speed * speed) * sum;
}

/// The resistance that the waves through a transverse cut carry off (Eggers, 1962).
double resistanceInCut(const Water& water, double x, double halfWidth, double speed) {
    constexpr int count = 200;
    const double dz = 2 * halfWidth / count;
    const double k = gravity / (speed * speed);
    double sum = 0;
    for (int m = -count / 2; m < count / 2; ++m) {
        const double across = pi * m / halfWidth;
        const double alongSquare = k * (k + std::sqrt(k * k + 4 * across * across)) / 2;
        std::complex<double> height;
        std::complex<double> slope;
        for (int i = 0; i < count; ++i) {
            const btVector3 point = vec(x, 0, dz * i - halfWidth);
            const btVector3 normal = water.normalAt(point);
            const std::complex<double> wave = std::polar(1.0 / count, across * point.z());
            height += wave * double{water.heightAt(point)};
            slope += wave * double{normal.x() / normal.y()};
        }
        sum += (std::norm(height) + std::norm(slope) / alongSquare) * (1 - k * k / alongSquare / 2);
    }
    return 1000 * gravity * halfWidth * sum;
}

TEST(KelvinWake, HasTheLengthAngleAndEnergyOfTheory) {
    for (const auto& [length, froude] :
         {std::array{4.0, 0.25}, {4.0, 0.3}, {100.0, 0.35}, {4.0, 0.4}, {16.0, 0.5}}) {
        SCOPED_TRACE(froude);
        Pool tank(withWakes());
        tank.timeStep = length > 10 ? 1.0 / 15 : 1.0 / 60;
        const double speed = froude * std::sqrt(gravity * length);
        Floater& ship = tank.addFloating(wigleyHull(length), Kilograms{std::pow(length, 3) / 0.36});
        tow(ship.body, speed, 0);
        tank.run(Seconds{12 * length / speed});
        const double x = ship.body.getCenterOfMassPosition().x();
        const auto heightAt = [&, unit = length](double behind, double aside) {
            return tank.water.heightAt(vec(x - behind * unit, 0, aside * unit));
        };

        std::vector<double> crossings;
        for (int i = 800; i < 3600; ++i) {
            if (heightAt(i * 1e-3, 0) * heightAt((i + 1) * 1e-3, 0) < 0)
                crossings.push_back(i * 1e-3);
        }
        ASSERT_GE(crossings.size(), 3U);
        const std::size_t waves = (crossings.size() - 1) / 2;
        const double wavelength = 2 * pi * froude * froude;
        EXPECT_NEAR((crossings[2 * waves] - crossings[0]) / double(waves), wavelength,
                    0.05 * wavelength);

        // The angle is measured from the bow, where the pattern starts.
        double highest = 0;
        double angle = 0;
        for (int i = 0; i < 100 * 100; ++i) {
            const double behind = 2 + 0.01 * (i % 100);
            const double aside = 0.0002 * (i - i % 100);
            if (std::abs(heightAt(behind, aside)) < highest) continue;
            highest = std::abs(heightAt(behind, aside));
            angle = std::atan2(aside, behind + 0.5) * 180 / pi;
        }
        EXPECT_LT(angle, 19.5);
        EXPECT_LT(std::abs(heightAt(-1.5, 0)) + std::abs(heightAt(1, 1.5)), 0.1 * highest);

        const double share = resistanceInCut(tank.water, x - 2 * length, 2 * length, speed) /
                             michellResistance(length, speed);
        EXPECT_GT(share, 0.7);
        EXPECT_LT(share, 1.2);
    }
}

/// Returns the energy of a water's wakes, as twice their potential energy.
double energyOf(const Water& water) {
    double sum = 0;
    for (const WakeGrid& grid : water.wakeGrids()) {
        for (int i = 0; i < grid.size * grid.size; ++i)
            sum += grid.heights[i] * grid.heights[i] * grid.rowStep.length2();
    }
    return 1000 * gravity * sum;
}

// Most of a splash's energy goes into spray and eddies, and the waves can have only the rest.
TEST(Rings, OfASplashHaveAPartOfItsEnergy) {
    const std::pair<Shape, double> falling[] = {
        {box(5, 5, 5), 500}, {box(1, 1, 1), 500}, {sphere(0.05), 1.3}, {box(3, 0.1, 2), 100}};
    for (const auto& [shape, mass] : falling) {
        for (const double speed : {5.0, 60.0}) {
            Pool pool(withWakes());
            const Floater& body =
                pool.addFloating(shape, Kilograms{mass}, at(0, 0, 0, vec(1, 0, 1), 30));
            const double size = std::cbrt(body.volume());
            body.body.translate(vec(0, 1.5 * size, 0));
            body.body.setLinearVelocity(vec(0, -speed, 0));
            pool.run(Seconds{0.3 + 1.5 * std::sqrt(size)});
            const double energy = mass * (speed * speed / 2 + gravity * 1.5 * size);
            // A stone takes most of its energy down, and leaves a hollow of about its own size.
            const double ofHollow = 1000 * gravity * body.volume() * size;
            EXPECT_GT(energyOf(pool.water), 5e-3 * std::min(energy, ofHollow))
                << mass << " kg at " << speed;
            EXPECT_LT(energyOf(pool.water), 0.5 * energy) << mass << " kg at " << speed;
        }
    }
}

TEST(KelvinWake, OfABluntHullCarriesNoMoreThanItsResistance) {
    const std::tuple<Shape, double, double> hulls[] = {
        {coasterHull(), 250e3, 0.38}, {box(30, 4, 10), 600e3, 0}, {sphere(15), 7e6, 0}};
    for (const auto& [shape, mass, height] : hulls) {
        for (const double speed : {5.0, 8.0, 12.0}) {
            Pool tank(withWakes());
            tank.timeStep = 1.0 / 10;
            Floater& ship = tank.addFloating(shape, Kilograms{mass});
            tow(ship.body, speed, height);
            tank.run(Seconds{400 / speed});
            const double x = ship.body.getCenterOfMassPosition().x();
            const double share = resistanceInCut(tank.water, x - 90, 90, speed) / -ship.force().x();
            EXPECT_LT(share, 1.1) << mass << " kg at " << speed;
        }
    }
}

/// Cauchy and Poisson's integral for the hollow that Water::disturb makes.
double heightAfterHollow(const Disturbance& hollow, double distance, double time, double depth) {
    const double radius = hollow.radius;
    double sum = 0;
    for (int i = 0; i < 800; ++i) {
        const double q = (i + 0.5) / 100;
        const double k = q / radius;
        double bessel = 0;
        for (int j = 0; j < 100; ++j)
            bessel += std::cos(k * distance * std::sin(pi * j / 100)) / 100;
        sum += q * q * q / 8 * std::exp(-q * q / 4) * bessel *
               std::cos(std::sqrt(gravity * k * std::tanh(k * depth)) * time) / 100;
    }
    return -hollow.depth * sum;
}

TEST(Disturbance, SpreadsAsCauchyAndPoissonFoundAndDriftsWithTheCurrent) {
    for (const double depth : {100.0, 0.4}) {
        WaterSettings settings;
        settings.depth = btScalar(depth);
        settings.current = vec(1, 0, -0.5);
        Pool pool(withWakes(settings));
        const Disturbance hollow{vec(20, 3, 7), 1, 0.1F, 0.8F};
        ASSERT_TRUE(pool.water.disturb(hollow));
        EXPECT_NEAR(pool.water.heightAt(hollow.position), -0.1, 1e-5);
        EXPECT_NEAR(pool.water.foamAt(hollow.position), 0.8, 1e-3);
        pool.run(Seconds{4});
        for (int i = 0; i < 16; ++i) {
            const btVector3 point = vec(24 + 0.6 * i * 0.6, 0, 5 + 0.6 * i * 0.8);
            EXPECT_NEAR(pool.water.heightAt(point), heightAfterHollow(hollow, 0.6 * i, 4, depth),
                        1.5e-3)
                << depth << " at " << i;
        }
    }
}

TEST(KelvinWake, BreaksOnABeach) {
    auto beach = std::make_shared<DepthMap>(
        DepthMap{vec(0, 0, -80), vec(900, 0, 0), vec(0, 0, 160), 2, 2, {7, 7, -1, -1}});
    WaterSettings settings;
    settings.depthMap = beach;
    Pool sea(withWakes(settings));
    sea.timeStep = 1.0 / 30;
    tow(sea.addFloating(coasterHull(), Kilograms{250e3}).body, 8, 0.38);
    const Floater& chip = sea.addFloating(box(0.3, 0.04, 0.3), Density{500}, at(100, 0, 56));
    chip.body.setLinearFactor({0, 1, 0});  // The surf would carry it ashore.
    double surf = 0;
    double lift = 0;
    sea.run(Seconds{30}, [&] {
        surf = std::max<double>(surf, std::abs(sea.water.heightAt(vec(100, 0, 59))));
        lift = std::max(lift, std::abs(chip.height()));
    });
    // McCowan's limit is a height of 0.78 of the depth, which is 5 cm at the gauge and 20 at the
    // chip.
    EXPECT_NEAR(surf, 0.39 * 0.05, 0.002);
    EXPECT_NEAR(lift, 0.39 * 0.2, 0.03);
}

TEST(Disturbance, DiesAtTheBankAndInLava) {
    WaterSettings pond;
    pond.region = Region::box(at(0, -5, 0), vec(4, 5, 30));
    WaterSettings lava;
    lava.viscosity = 1;
    const auto greatestAt = [](const WaterSettings& settings) {
        Pool pool(withWakes(settings));
        pool.water.disturb({vec(0, 0, 0), 1, 0.2F});
        double greatest = 0;
        pool.run(Seconds{12}, [&] {
            greatest = std::max<double>(greatest, std::abs(pool.water.heightAt(vec(9, 0, 0))));
        });
        return greatest;
    };
    const double open = greatestAt({});
    EXPECT_LT(greatestAt(pond), 0.05 * open);
    EXPECT_LT(greatestAt(lava), 0.05 * open);
}

}  // namespace
}  // namespace bt_fluid::testing
