#include "tests/aboard/hulls.h"
#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Kind = SplashEvent::Kind;

WaterSettings withWaves(std::vector<Wave> waves) {
    WaterSettings sea;
    sea.waves = std::move(waves);
    return sea;
}

TEST(Waterline, OfABoxAndABallHasTheirSectionsLengthAndArea) {
    Pool pool;
    auto& raft = pool.addFloating(box(4, 1, 2), Kilograms{100}, at(5, 0.1, 0, {0, 1, 0}, 25));
    auto& ball = pool.addFloating(sphere(1), Kilograms{100}, at(0, 0.6, 0));
    holdStill(raft.body);
    holdStill(ball.body);
    pool.step();
    const auto expect = [](const Floater& floater, double length, double area) {
        std::vector<WaterlineSegment> segments(floater.waterline(nullptr, 0));
        ASSERT_EQ(floater.waterline(segments.data(), segments.size()), segments.size());
        double sum = 0;
        double enclosed = 0;
        for (const WaterlineSegment& segment : segments) {
            sum += segment.from.distance(segment.to);
            enclosed += segment.from.cross(segment.to).y() / 2;
            EXPECT_NEAR(segment.from.y(), 0, 1e-5);
            EXPECT_GT(segment.normal.dot(segment.from - floater.body.getCenterOfMassPosition()),
                      0.9);
        }
        EXPECT_NEAR(sum, length, 0.005 * length);
        EXPECT_NEAR(enclosed, area, 0.015 * area);
    };
    expect(raft, 12, 8);
    expect(ball, 2 * pi * 0.8, pi * 0.64);
}

TEST(Waterline, FollowsTheWaves) {
    Pool pool(withWaves({Wave{0.4F, 12}}));
    auto& barge = pool.addFloating(box(20, 3, 4), Kilograms{100});
    holdStill(barge.body);
    pool.run(Seconds{0.5});
    std::vector<WaterlineSegment> segments(barge.waterline(nullptr, 0));
    barge.waterline(segments.data(), segments.size());
    ASSERT_GT(segments.size(), 20U);
    for (const WaterlineSegment& segment : segments)
        EXPECT_NEAR(segment.to.y(), pool.water.heightAt(segment.to), 0.03);
}

TEST(Slam, AStoneHasOneForEachSkipWithItsPlaceAndImpulse) {
    // A pebble's skip is over in 10 ms, so at 60 Hz the stone is 16 times its size.
    for (const double size : {1, 16}) {
        const double speed = 22 * std::sqrt(size);
        const double step = std::sqrt(size) / 240;
        Pool pool;
        pool.timeStep = step;
        const auto shape =
            std::make_shared<btCylinderShape>(vec(0.04, 0.01, 0.04) * btScalar(size));
        shape->setMargin(0.001F);
        auto& stone = pool.addFloating(shape, Density{2000}, at(0, 0.3 * size, 0, {0, 0, 1}, 30));
        stone.body.setAngularFactor(0);
        stone.body.setLinearVelocity(vec(speed, -speed / 22, 0));

        // A skip is the change of momentum between two flights, less that of gravity.
        std::vector<double> places;
        std::vector<btVector3> impulses;
        std::vector<SplashEvent> slams;
        btVector3 last = stone.body.getLinearVelocity();
        bool wasFlying = true;
        for (int i = 0; i < 1000 && (places.size() < 5 || !wasFlying); ++i) {
            const double x = stone.body.getCenterOfMassPosition().x();
            pool.step();
            const btVector3 gain = stone.body.getLinearVelocity() -
                                   std::exchange(last, stone.body.getLinearVelocity()) +
                                   vec(0, gravity * step, 0);
            const bool flying = gain.length() < 1e-4 * speed;
            if (std::exchange(wasFlying, flying) && !flying) {
                places.push_back(x);
                impulses.emplace_back(0, 0, 0);
            }
            if (!flying) impulses.back() += gain * stone.body.getMass();
            collect(pool.environment, Kind::Slam, slams);
        }
        ASSERT_EQ(places.size(), 5U) << step;
        ASSERT_EQ(slams.size(), 5U) << step;
        for (std::size_t i = 0; i < 5; ++i) {
            EXPECT_NEAR(slams[i].position.x(), places[i], speed * step + 0.05 * size)
                << step << ' ' << i;
            EXPECT_NEAR(slams[i].position.y(), 0, 1e-4);
            EXPECT_NEAR(slams[i].impulse.y(), impulses[i].y(), 0.15 * impulses[i].y())
                << step << ' ' << i;
            EXPECT_GT(slams[i].direction.x() * slams[i].direction.y(), 0);
        }
    }
}

/// A hull 15 m long with a flared bow at +x.
Shape launch() {
    auto hull = std::make_shared<btConvexHullShape>();
    hull->addPoint(vec(8, 1.5, 0));
    for (const double x : {-7.0, 4.0}) {
        hull->addPoint(vec(x, -0.9, 0));
        for (const double side : {-1, 1}) {
            hull->addPoint(vec(x, -0.3, 1.7 * side));
            hull->addPoint(vec(x, 1.5, 2.1 * side));
        }
    }
    return hull;
}

/// Tows the launch at a steady speed, free to heave and pitch. Positions are relative to it.
std::vector<SplashEvent> splashesOfLaunch(Kind kind, const WaterSettings& sea, double speed,
                                          double step = 1.0 / 60) {
    Pool pool(sea);
    pool.timeStep = step;
    auto& boat = pool.addFloating(launch(), Kilograms{18000});
    boat.body.setLinearFactor({0, 1, 0});
    boat.body.setAngularFactor(btVector3(0, 0, 1));
    boat.body.setLinearVelocity(vec(speed, 0, 0));
    std::vector<SplashEvent> events;
    pool.run(Seconds{10}, [&] { collect(pool.environment, kind, events); });
    events.clear();
    pool.run(Seconds{20}, [&] { collect(pool.environment, kind, events); });
    for (SplashEvent& event : events) event.position -= vec(speed * event.time, 0, 0);
    return events;
}

TEST(Slam, ABoatInHeadSeasHasOneForEachWaveAtItsBow) {
    const double wavelength = 22;
    const double met = 20 * (6 + std::sqrt(gravity * wavelength / (2 * pi))) / wavelength;
    for (const double step : everyStep) {
        const auto slams = splashesOfLaunch(
            Kind::Slam, withWaves({Wave{0.7F, btScalar(wavelength), {-1, 0, 0}}}), 6, step);
        // Its flat stern may slap the water too.
        double atBow = 0;
        for (const SplashEvent& slam : slams) {
            atBow += slam.position.x() > 2 ? 1 : 0;
            EXPECT_LT(std::abs(slam.position.x() - 0.5), 7.5);
            EXPECT_GT(slam.impulse.y(), 0);
            EXPECT_GT(slam.direction.y(), 0.3);
        }
        EXPECT_NEAR(atBow, met, 1) << step;
        EXPECT_LT(double(slams.size()), 1.5 * met) << step;
    }
}

TEST(Slam, NoneInCalmWaterOrInALowSwell) {
    EXPECT_THAT(splashesOfLaunch(Kind::Slam, {}, 6), IsEmpty());
    EXPECT_THAT(splashesOfLaunch(Kind::Slam, withWaves({Wave{0.3F, 60, {-1, 0, 0}}}), 3),
                IsEmpty());
}

TEST(Spray, LeavesEachSideOfABowTenTimesASecondAndGrowsWithSpeed) {
    EXPECT_THAT(splashesOfLaunch(Kind::Spray, {}, 0.9), IsEmpty());
    const auto slow = splashesOfLaunch(Kind::Spray, {}, 4);
    const auto fast = splashesOfLaunch(Kind::Spray, {}, 7);
    ASSERT_EQ(slow.size(), 400U);
    for (const SplashEvent& spray : slow) {
        EXPECT_GT(spray.position.x(), 3);
        EXPECT_GT(spray.direction.z() * spray.position.z(), 0);
        EXPECT_GT(spray.direction.y(), 0);
        EXPECT_LT(spray.impulse.x(), 0);
    }
    EXPECT_GT(fast.back().impulse.length(), 3 * slow.back().impulse.length());
}

TEST(Spray, NoneFromABodyThatDriftsWithAFastRiver) {
    WaterSettings river;
    river.current = vec(4, 0, 0);
    Pool pool(river);
    pool.addFloating(box(2, 1, 2), Density{500}).body.setLinearVelocity(river.current);
    pool.run(Seconds{2});
    EXPECT_FALSE(pool.environment.nextSplashEvent());
}

TEST(SurfaceRay, FindsTheFirstCrossingOfASineWave) {
    Pool pool(withWaves({Wave{0.5F, 10}}));
    // At time 0 the surface is 0.5 cos(2πx / 10), which rises through 0.25 at x = 10 − 10/6.
    const auto hit = pool.environment.castRay(vec(3, 0.25, 1), vec(300, 0.25, 1));
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->water, &pool.water);
    EXPECT_NEAR(hit->position.x(), 10 - 10.0 / 6, 0.1);
    EXPECT_NEAR(hit->distance, hit->position.x() - 3, 1e-4);
    EXPECT_LT(hit->normal.x(), -0.2);
    EXPECT_FALSE(pool.environment.castRay(vec(0, 0.7, 0), vec(300, 0.7, 0)));
}

TEST(SurfaceRay, AgreesWithAFineMarchInARoughSeaFromEitherSide) {
    SeaState state{2, 6};
    state.steepness = 0.7F;
    Pool pool(withWaves(jonswapWaves(state)));
    Dice dice(3);
    for (int i = 0; i < 40; ++i) {
        const double side = i % 2 == 0 ? 1 : -1;
        const btVector3 from = vec(dice.between(-50, 50), 3 * side, dice.between(-50, 50));
        const btVector3 to = vec(dice.between(-50, 50), -3 * side, dice.between(-50, 50));
        btScalar share = 0;
        while ((from.lerp(to, share).y() - pool.water.heightAt(from.lerp(to, share))) * side > 0)
            share += 1e-3F;
        const auto hit = pool.environment.castRay(from, to);
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->distance / from.distance(to), share, 1.5e-3) << i;
    }
}

TEST(WaterBelow, IsTheNearestSurfaceAndRespectsBoundsAndHulls) {
    Pool pool;
    WaterSettings tarn;
    tarn.level = 40;
    tarn.region = Region::box(at(100, 38, 0), vec(5, 2, 5));
    const Water& upper = pool.environment.addWater(tarn);
    pool.addFloating(ship.ofPlanks(), Kilograms{200e3}, ship.afloat(200e3));

    EXPECT_EQ(pool.environment.waterBelow(vec(100, 50, 0))->water, &upper);
    EXPECT_NEAR(pool.environment.waterBelow(vec(100, 50, 0))->distance, 10, 1e-4);
    EXPECT_NEAR(pool.environment.waterBelow(vec(106, 50, 0))->distance, 50, 1e-4);
    EXPECT_NEAR(pool.environment.waterBelow(vec(100, 30, 0))->distance, 30, 1e-4);
    EXPECT_FALSE(pool.environment.waterBelow(vec(50, -1, 0)));
    EXPECT_FALSE(pool.environment.waterBelow(vec(0, 5, 0)));
    EXPECT_FALSE(pool.environment.castRay(vec(0, NAN, 0), vec(0, 0, 0)));
    EXPECT_THAT(pool.errors, ElementsAre(HasSubstr("from is")));
}

}  // namespace
}  // namespace bt_fluid::testing
