#include <algorithm>

#include "tests/shores/coast.h"
#include "tests/support/instruction_sets.h"

namespace bt_fluid::testing {
namespace {

TEST(Beach, TurnsAndShoalsAnEightSecondWave) {
    Pool pool(over(beach(), {swell(0.5, 8, 30)}));
    const WaveGauge gauge{pool, 8};
    struct Row {
        double depth, height, degrees;
    };
    // These are from Snell's law and the conservation of the flux of energy.
    for (const Row& row : {Row{10, 0.898, 20.8}, Row{5, 0.970, 15.4}, Row{2, 1.150, 10.0}}) {
        for (const double z : {-98, 0, 98, 300}) {
            const btVector3 point = vec(-10 * row.depth, 0, z);
            const double tolerance = z == 300 ? 0.08 : 0.02;
            EXPECT_NEAR(gauge.amplitudeAt(point) / 0.5, row.height, tolerance * row.height) << z;
            EXPECT_NEAR(gauge.degreesAt(point), row.degrees, 1) << z;
        }
    }
    for (const double depth : {1.2, 0.8, 0.4, 0.1}) {
        EXPECT_NEAR(2 * gauge.amplitudeAt(vec(-10 * depth, 0, 0)) / depth, 0.78, 0.01);
    }
    for (const double x : {0.0, 1.0, 30.0, 500.0})
        EXPECT_NEAR(gauge.amplitudeAt(vec(x, 0, 0)), 0, 1e-6);
}

TEST(Beach, FollowsSnellsLawAtAnyAngleToTheWavesAndToTheMap) {
    for (const double shore : {0, 25, 45, 110, 200}) {
        const btVector3 normal = heading(shore);
        // The map's edges are nowhere deep.
        const auto map = mapOf(-240, -240, 121, 121, 4, [&](double x, double z) {
            return 5 - normal.dot(vec(x, 0, z)) / 25;
        });
        for (const auto& [period, incidence] : {std::pair{5.0, -50.0}, {9.0, 0.0}, {12.0, 60.0}}) {
            SCOPED_TRACE(::testing::Message() << shore << "°, " << period << " s");
            Pool pool(over(map, {swell(0.2, period, shore + incidence)}));
            const WaveGauge gauge{pool, period};
            const AiryWave deep(period, 1e4);
            for (const double depth : {9.0, 5.0, 2.0}) {
                const AiryWave local(period, depth);
                const double angle = std::asin(std::sin(incidence * pi / 180) * deep.k / local.k);
                const double gain = std::sqrt(deep.groupSpeed * std::cos(incidence * pi / 180) /
                                              (local.groupSpeed * std::cos(angle)));
                const btVector3 point = normal * btScalar(25 * (5 - depth));
                EXPECT_NEAR(gauge.amplitudeAt(point) / 0.2, gain, 0.03 * gain);
                EXPECT_NEAR(std::remainder(gauge.degreesAt(point) - shore - angle * 180 / pi, 360),
                            0, 1);
                EXPECT_NEAR(gauge.waveVectorAt(point).length(), local.k, 0.03 * local.k);
            }
        }
    }
}

TEST(Beach, IsTheSameOnASkewedACoarseOrAMirroredMap) {
    Pool plain(over(beach(), {swell(0.5, 8, 30)}));
    for (DepthMap map : {DepthMap{vec(-800, 0, -100), vec(5, 0, 0), vec(3, 0, 4), 181, 51},
                         DepthMap{vec(-600, 0, -100), vec(700, 0, 0), vec(0, 0, 200), 2, 2},
                         DepthMap{vec(40, 0, 100), vec(0, 0, -10), vec(-2, 0, 0), 21, 321}}) {
        for (int i = 0; i < map.columns * map.rows; ++i) {
            const int row = i / map.columns;
            const btVector3 point = map.origin + map.columnStep * btScalar(i % map.columns) +
                                    map.rowStep * btScalar(row);
            map.depths.push_back(float(-point.x() / 10));
        }
        Pool pool(over(std::make_shared<DepthMap>(map), {swell(0.5, 8, 30)}));
        for (const double x : {-100, -50, -20}) {
            const btVector3 point = vec(x, 0, 0);
            EXPECT_NEAR(pool.water.depthAt(point), -x / 10, 1e-3);
            EXPECT_NEAR((WaveGauge{pool, 8}.amplitudeAt(point)),
                        (WaveGauge{plain, 8}.amplitudeAt(point)), 0.015);
            EXPECT_NEAR((WaveGauge{pool, 8}.degreesAt(point)),
                        (WaveGauge{plain, 8}.degreesAt(point)), 1);
        }
    }
}

TEST(Surf, LimitsTheSumOfASeasWaves) {
    for (const double steepness : {0, 1}) {
        Pool pool(over(beach(), jonswapWaves(seaState(3, 8, steepness))));
        for (const double depth : {0.3, 1.0, 2.5}) {
            double low = 0;
            double high = 0;
            double foam = 0;
            for (int i = 0; i < 2000; ++i) {
                pool.environment.setTime(0.2 * i);
                const btVector3 point = vec(-10 * depth, 0, 0);
                low = std::min<double>(low, pool.water.heightAt(point));
                high = std::max<double>(high, pool.water.heightAt(point));
                foam = std::max<double>(foam, pool.water.foamAt(point));
            }
            EXPECT_NEAR((high - low) / depth, 0.78, 0.02);
            EXPECT_EQ(foam, 1);
        }
    }
}

TEST(Surf, LeavesWavesLowBehindAReef) {
    const auto reef = mapOf(-400, -40, 151, 21, 4, [](double x, double /*z*/) {
        return std::min(1 + std::abs(x) / 8, x < 0 ? 50.0 : 6.0);
    });
    Pool pool(over(reef, {swell(1.5, 9, 15)}));
    const double expected = 0.39 * std::sqrt(AiryWave(9, 1).groupSpeed / AiryWave(9, 6).groupSpeed);
    for (const double z : {-38, 0, 38})
        EXPECT_NEAR((WaveGauge{pool, 9}.amplitudeAt(vec(120, 0, z))), expected, 0.05 * expected);
}

TEST(FlatBed, AtTheOpenSeasDepthChangesNothing) {
    for (const double steepness : {0, 1}) {
        SeaState sea = seaState(2, 7, steepness);
        sea.depth = 15;
        sea.waveCount = 21;
        WaterSettings settings = withWaves(jonswapWaves(sea));
        settings.depth = 15;
        settings.current = vec(0.5, 0, -0.3);
        Pool open(settings);
        settings.depthMap = mapOf(-100, -100, 41, 41, 4, [](double, double) { return 15; });
        Pool mapped(settings);
        for (Pool* pool : {&open, &mapped}) pool->environment.setTime(1234.5);
        onEachInstructionSet([&] {
            for (const btVector3& point : scatter(100, 600, {0, -2, 0})) {
                ASSERT_NEAR(mapped.water.heightAt(point), open.water.heightAt(point), 2e-3);
                ASSERT_THAT(mapped.water.normalAt(point), isNear(open.water.normalAt(point), 5e-3));
                ASSERT_THAT(mapped.water.velocityAt(point),
                            isNear(open.water.velocityAt(point), 5e-3));
                ASSERT_NEAR(mapped.water.squeezeAt(point), open.water.squeezeAt(point), 5e-3);
            }
        });
        const Floater& a = open.addFloating(box(4, 1, 2), Density{500});
        const Floater& b = mapped.addFloating(box(4, 1, 2), Density{500});
        for (Pool* pool : {&open, &mapped}) pool->run(Seconds{4});
        EXPECT_THAT(b.body.getCenterOfMassPosition(),
                    isNear(a.body.getCenterOfMassPosition(), 0.03));
    }
}

/// Returns the integral of e^(iπt²/2) from −∞ to `end`, over that from −∞ to ∞.
std::complex<double> fresnelShare(double end) {
    std::complex<double> sum;
    for (int i = 0; i < 2000; ++i)
        sum += std::polar(1.0 / 2000, pi / 2 * std::pow((i + 0.5) * end / 2000, 2));
    return 0.5 + sum * end / std::complex<double>(1, 1);
}

/// Returns Sommerfeld's height behind a wall along −z (Penney and Price, 1952), as a share of that
/// in front. The distance is in wavelengths, and the angles are in degrees from +x.
double sommerfeldShare(double distance, double bearing, double incoming) {
    const auto part = [&](double degrees) {
        const double angle = degrees * pi / 180;
        return fresnelShare(-std::sqrt(8 * distance) * std::sin(angle / 2)) *
               std::polar(1.0, 2 * pi * distance * std::cos(angle));
    };
    return std::abs(part(incoming - bearing) + part(180 + incoming + bearing));
}

/// The water is 10 m deep, and the waves are 40 m long.
WaterSettings basin(double degrees, const std::function<bool(double x, double z)>& isWall) {
    WaterSettings settings = over(
        mapOf(-100, -240, 221, 241, 2, [&](double x, double z) { return isWall(x, z) ? -2 : 10; }),
        {wave(0.5, 40, heading(degrees))});
    settings.depth = 10;
    return settings;
}
const double basinPeriod = 2 * pi / std::sqrt(gravity * 2 * pi / 40 * std::tanh(2 * pi / 40 * 10));

TEST(Breakwater, CastsSommerfeldsShadow) {
    for (const double degrees : {0, 30, -30, 50}) {
        Pool pool(basin(degrees, [](double x, double z) { return x == 0 && z < 0; }));
        const WaveGauge gauge{pool, basinPeriod};
        for (const double distance : {80, 200}) {
            for (const double inShadow : {0, 15, 30, 50}) {
                SCOPED_TRACE(::testing::Message()
                             << degrees << "°, " << distance << " m, " << inShadow << "°");
                const double expected = sommerfeldShare(distance / 40, degrees - inShadow, degrees);
                const btVector3 point = heading(degrees - inShadow) * btScalar(distance);
                EXPECT_NEAR(gauge.amplitudeAt(point) / 0.5, expected, 0.1);
                EXPECT_NEAR(gauge.degreesAt(point), degrees - inShadow, 6);
            }
        }
        EXPECT_NEAR(gauge.amplitudeAt(vec(-40, 0, 200)), 0.5, 0.01);
    }
}

/// Returns the greatest slope between points that are 2 cm apart along a line.
double steepestBetween(const Water& water, const btVector3& from, const btVector3& to) {
    const int count = int(from.distance(to) / 0.02);
    std::vector<btVector3> points;
    for (int i = 0; i <= count; ++i) points.push_back(from.lerp(to, btScalar(i) / btScalar(count)));
    const std::vector<btScalar> heights = heightsOf(water, points);
    double steepest = 0;
    for (std::size_t i = 1; i < heights.size(); ++i)
        steepest = std::max(steepest, std::abs(heights[i] - heights[i - 1]) / 0.02);
    return steepest;
}

TEST(Harbor, IsCalmBehindAMouthThatIsAWavelengthWide) {
    for (const double degrees : {0, 25, 55}) {
        SCOPED_TRACE(degrees);
        Pool pool(
            basin(degrees, [](double x, double z) { return std::abs(x) < 3 && std::abs(z) > 20; }));
        const WaveGauge gauge{pool, basinPeriod};
        EXPECT_NEAR(gauge.amplitudeAt(vec(-50, 0, 60)), 0.5, 0.01);
        for (const double aside : {-60, -35, 35, 60}) {
            if (degrees + aside > 85) continue;
            for (const double distance : {160, 230}) {
                const double share =
                    gauge.amplitudeAt(heading(degrees + aside) * btScalar(distance)) / 0.5;
                EXPECT_LT(share, 0.25) << aside;
                EXPECT_GT(share, 0.01) << aside;
            }
        }
        // Straight through the mouth, Fraunhofer's height is the width over √(wavelength ·
        // distance).
        const double through = 40 * std::cos(degrees * pi / 180) / std::sqrt(40 * 280.0);
        EXPECT_NEAR(gauge.amplitudeAt(heading(degrees) * 280) / 0.5, through, 0.35 * through);
        for (const double across : {-21.3, 0.7, 19.1, 70.0}) {
            EXPECT_LT(steepestBetween(pool.water, vec(-150, 0, across), vec(400, 0, across)), 0.5);
            EXPECT_LT(
                steepestBetween(pool.water, vec(across / 5, 0, -300), vec(across / 5, 0, 300)),
                0.5);
        }
    }
}

TEST(Harbor, LetsLessRoundEachCornerAndNothingIntoAClosedDock) {
    const auto isWall = [](double x, double z) {
        return (x == 0 && z < 100) || (x == 80 && z > -100) || x == 200;
    };
    Pool pool(basin(0, isWall));
    const WaveGauge gauge{pool, basinPeriod};
    const double first = gauge.amplitudeAt(vec(40, 0, -40));
    const double second = gauge.amplitudeAt(vec(140, 0, -20));
    EXPECT_LT(first, 0.25 * 0.5);
    EXPECT_LT(second, first / 2);
    EXPECT_GT(second, first / 50);
    EXPECT_NEAR(gauge.degreesAt(vec(40, 0, -40)), -74, 5);
    EXPECT_EQ(gauge.amplitudeAt(vec(250, 0, 0)), 0);
}

TEST(Island, HasWavesComeInOnEverySideAndIsSymmetric) {
    for (const double degrees : {0, 45, 160}) {
        SCOPED_TRACE(degrees);
        WaterSettings settings =
            over(island(), {wave(0.3, AiryWave(9, 25).wavelength(), heading(degrees))});
        settings.depth = 25;
        Pool pool(settings);
        const WaveGauge gauge{pool, 9};
        const auto at = [&](double bearing) { return heading(degrees + 180 + bearing) * 75; };
        for (const double bearing : {30, 70, 110}) {
            EXPECT_NEAR(gauge.amplitudeAt(at(bearing)), gauge.amplitudeAt(at(-bearing)), 0.03);
            EXPECT_LT(gauge.waveVectorAt(at(bearing)).dot(at(bearing)), 0);
        }
        EXPECT_GT(gauge.amplitudeAt(at(0)), 0.3);
        EXPECT_LT(gauge.amplitudeAt(at(140)), 0.6 * gauge.amplitudeAt(at(0)));
        EXPECT_GT(gauge.amplitudeAt(at(140)), 0.02);
    }
}

TEST(Island, HasNoStepInASteepSeaNorAtTheMapsEdge) {
    SeaState sea = seaState(2, 7, 1);
    sea.waveCount = 12;
    Pool pool(over(island(), jonswapWaves(sea)));
    pool.environment.setTime(40);
    for (const double across : {3.0, 58.0, 299.0}) {
        EXPECT_LT(steepestBetween(pool.water, vec(-340, 0, across), vec(340, 0, across)), 1);
        EXPECT_LT(steepestBetween(pool.water, vec(across, 0, -340), vec(across, 0, 340)), 1);
    }
    const Pool open(withWaves(jonswapWaves(sea)));
    double mapped = 0;
    double expected = 0;
    for (const btVector3& point : scatter(4000, 1500, {3000, 0, 0})) {
        mapped += std::pow(pool.water.heightAt(point), 2);
        expected += std::pow(open.water.heightAt(point), 2);
    }
    EXPECT_NEAR(std::sqrt(mapped / expected), 1, 0.05);
}

TEST(Shallows, MoveTheWaterAsAirySays) {
    Pool pool(over(beach(), {swell(0.05, 8, 30)}));
    const WaveGauge gauge{pool, 8};
    const AiryWave local(8, 4);
    const btVector3 point = vec(-40, -3, 2);
    const std::complex<double> phasor = gauge.phasorAt(point);
    const btVector3 way = heading(gauge.degreesAt(point));
    for (const double time : {0.0, 1.0, 2.5, 5.0}) {
        pool.environment.setTime(time);
        const std::complex<double> orbit =
            phasor * std::polar(local.omega / std::sinh(local.k * 4), -local.omega * time);
        const btVector3 expected = way * btScalar(orbit.real() * std::cosh(local.k)) +
                                   vec(0, orbit.imag() * std::sinh(local.k), 0);
        EXPECT_THAT(pool.water.velocityAt(point), isNear(expected, 0.002));
    }
}

TEST(Shallows, CarryAFloatAndANeutralBallOnTheLocalOrbit) {
    Pool pool(over(beach(), {swell(0.15, 8)}));
    const AiryWave local(8, 3);
    const double amplitude = 0.15 * std::sqrt(AiryWave(8, 1e4).groupSpeed / local.groupSpeed);
    Floater& raft = pool.addFloating(box(1, 0.3, 1), Density{500}, at(-30, 0, 0));
    Floater& ball = pool.addFloating(sphere(0.3), Density{1000}, at(-30, -2, 20));
    for (Floater* each : {&raft, &ball}) {
        each->body.setLinearVelocity(pool.water.velocityAt(each->body.getCenterOfMassPosition()));
    }
    pool.run(Seconds{4});
    double heave = 0;
    double surge = 0;
    pool.run(Seconds{8}, [&] {
        heave += raft.height() * raft.height() / 240;
        surge += std::pow(ball.body.getLinearVelocity().x(), 2) / 240;
    });
    EXPECT_NEAR(std::sqrt(heave), amplitude, 0.05 * amplitude);
    const double speed = amplitude * local.omega * std::cosh(local.k) / std::sinh(local.k * 3);
    EXPECT_NEAR(std::sqrt(surge), speed, 0.05 * speed);
}

TEST(Harbor, SheltersALongHullFromTheDriftOfShortWaves) {
    WaterSettings settings =
        over(mapOf(-100, -100, 51, 51, 4, [](double x, double /*z*/) { return x == 0 ? -1 : 20; }),
             {wave(0.3, 8)});
    Pool pool(settings);
    Pool open(withWaves(settings.waves));
    const auto moor = [](Pool& where, double x) -> const Floater& {
        Floater& barge = where.addFloating(box(16, 4, 30), Density{500}, at(x, 0, 0));
        barge.body.setActivationState(DISABLE_DEACTIVATION);
        return barge;
    };
    const Floater& outside = moor(pool, -60);
    const Floater& inside = moor(pool, 60);
    const Floater& atSea = moor(open, -60);
    for (Pool* each : {&pool, &open}) each->run(Seconds{10});
    EXPECT_GT(atSea.speed(), 0.03);
    EXPECT_NEAR(outside.speed(), atSea.speed(), 0.1 * atSea.speed());
    EXPECT_LT(inside.speed(), 1e-3);
}

}  // namespace
}  // namespace bt_fluid::testing
