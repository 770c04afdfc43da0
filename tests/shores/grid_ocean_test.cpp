#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

/// A game's ocean, with one list of Gerstner waves in each cascade.
class GameOcean {
public:
    GameOcean(const GridOceanSettings& settings, std::vector<std::vector<Wave>> waves)
        : source(*GridOcean::make(settings)), waves_(std::move(waves)) {}

    void show(double time) {
        const GridOceanSettings& settings = source->settings();
        for (std::size_t i = 0; i < waves_.size(); ++i) {
            const auto [size, side] = settings.cascades[i];
            std::vector<float> texels;
            for (int row = 0; row < side; ++row) {
                for (int column = 0; column < side; ++column) {
                    const btVector3 rest = vec(column, 0, row) * size / btScalar(side);
                    const btVector3 moved =
                        exactSurface(waves_[i], rest.x(), rest.z(), time) - rest;
                    const btVector3 inWorld = settings.columnAxis * moved.x() +
                                              settings.up * moved.y() +
                                              settings.rowAxis * moved.z();
                    texels.insert(texels.end(), {float(inWorld.x()), float(inWorld.y()),
                                                 float(inWorld.z()), NAN});
                }
            }
            ASSERT_TRUE(source->setDisplacements(i, time, texels.data(), texels.size(), 4));
        }
    }
    WaterSettings settings() const {
        WaterSettings water;
        water.source = source;
        return water;
    }
    WaterSource::Sample sampleAt(const btVector3& point, double time) const {
        WaterSource::Sample sample;
        source->sample(time, &point, &sample, 1);
        return sample;
    }

    std::shared_ptr<GridOcean> source;

private:
    std::vector<std::vector<Wave>> waves_;
};

/// Returns a wave that has whole numbers of crests along the sides of a cascade.
Wave tiling(double amplitude, double size, int alongX, int alongZ, double steepness = 0) {
    return wave(amplitude, size / std::hypot(alongX, alongZ), vec(alongX, 0, alongZ), 1, steepness);
}

TEST(GridOcean, HasGerstnersSurfaceInEveryTileOfEveryCascade) {
    const std::vector<Wave> big{tiling(1.5, 100, 2, 1, 1), tiling(0.6, 100, 3, -2, 1)};
    const std::vector<Wave> small{tiling(0.2, 17, 1, 2, 1)};
    GameOcean ocean({{{100, 128}, {17, 64}}}, {big, small});
    Pool pool(ocean.settings());
    ocean.show(5 - 1.0 / 60);
    ocean.show(5);
    for (const double time : {5.0, 5.01}) {
        pool.environment.setTime(time);
        for (const btVector3& rest : scatter(300, 3000)) {
            const btVector3 point =
                exactSurface({big[0], big[1], small[0]}, rest.x(), rest.z(), time);
            ASSERT_NEAR(pool.water.heightAt(point), point.y(), 0.01);
        }
    }
}

TEST(GridOcean, HasAirysFlowAndPressureAtEveryDepth) {
    for (const Wave& each :
         {tiling(0.02, 64, 1, 0), tiling(0.02, 64, 2, -3), tiling(0.02, 64, 6, 5)}) {
        SCOPED_TRACE(each.wavelength);
        GameOcean ocean({{{64, 128}}}, {{each}});
        ocean.show(2 - 1.0 / 30);
        ocean.show(2);
        const double k = 2 * pi / each.wavelength;
        const double omega = std::sqrt(gravity * k);
        const btVector3 way = each.direction.normalized();
        // The coarsest blur has only two points along a wave that is as long as the cascade.
        const double velocityError = each.wavelength == 64 ? 0.06 : 0.05;
        for (const double kz : {0.02, 0.1, 0.4, 1.0, 2.5, 8.0, 100.0}) {
            for (const btVector3& point : scatter(20, 200, vec(0, -kz / k, 0))) {
                const double angle = k * way.dot(point) - omega * 2 + 1;
                const double size = 0.02 * std::exp(-kz);
                const WaterSource::Sample sample = ocean.sampleAt(point, 2);
                const auto orbit = [&](double along, double up) {
                    return way * btScalar(size * along) + vec(0, size * up, 0);
                };
                EXPECT_NEAR(sample.height + sample.extraHead, size * std::cos(angle), 0.04 * 0.02)
                    << kz;
                EXPECT_THAT(sample.velocity / btScalar(omega),
                            isNear(orbit(std::cos(angle), std::sin(angle)), velocityError * 0.02))
                    << kz;
                EXPECT_THAT(sample.acceleration / btScalar(omega * omega),
                            isNear(orbit(std::sin(angle), -std::cos(angle)), 0.08 * 0.02))
                    << kz;
            }
        }
    }
}

TEST(GridOcean, FloatsABodyAsTheLibrarysOwnWavesDoAndLeavesADeepOneAlone) {
    const std::vector<Wave> waves{tiling(0.4, 40, 1, 0, 1)};
    GameOcean ocean({{{40, 32}}}, {waves});
    Pool grid(ocean.settings());
    Pool own(withWaves(waves));
    const Floater& a = grid.addFloating(box(2, 0.6, 2), Density{500});
    const Floater& b = own.addFloating(box(2, 0.6, 2), Density{500});
    const Floater& deep = grid.addFloating(sphere(1), Density{1000}, at(0, -60, 0));
    ocean.show(-1.0 / 60);
    for (int step = 0; step < 360; ++step) {
        ocean.show(grid.environment.time());
        grid.step();
        own.step();
        ASSERT_NEAR(a.height(), b.height(), 0.03);
        ASSERT_NEAR(a.body.getLinearVelocity().x(), b.body.getLinearVelocity().x(), 0.1);
        ASSERT_LT(deep.speed(), 2e-3);
    }
}

TEST(GridOcean, ServesAnyAxesAndLevel) {
    GridOceanSettings settings{{{50, 32}}, {3, 4, 10}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}};
    GameOcean turned(settings, {{tiling(0.8, 50, 1, 1, 1)}});
    GameOcean plain({settings.cascades}, {{tiling(0.8, 50, 1, 1, 1)}});
    for (GameOcean* ocean : {&turned, &plain}) {
        ocean->show(0);
        ocean->show(0.02);
    }
    const auto turn = [](const btVector3& v) { return btVector3(v.z(), v.x(), v.y()); };
    for (const btVector3& point : scatter(20, 100, {0, -3, 0})) {
        const WaterSource::Sample expected = plain.sampleAt(point, 0.02);
        const WaterSource::Sample sample = turned.sampleAt(settings.origin + turn(point), 0.02);
        EXPECT_NEAR(sample.height, expected.height, 1e-4);
        EXPECT_NEAR(sample.extraHead, expected.extraHead, 1e-4);
        EXPECT_THAT(sample.velocity, isNear(turn(expected.velocity), 1e-3));
    }
}

TEST(GridOcean, StaysBoundedThroughFoldsPausesAndJumpsInTime) {
    GameOcean ocean({{{20, 64}}}, {{tiling(1.2, 20, 3, 1, 1), tiling(0.5, 20, -2, 5, 1)}});
    EXPECT_EQ(ocean.sampleAt({1, -1, 1}, 0).height, 0);
    for (const double time : {0.0, 0.02, 0.02, 900.0, 900.02, 899.9}) {
        ocean.show(time);
        for (const btVector3& point : scatter(100, 40, {0, -1, 0})) {
            const WaterSource::Sample sample = ocean.sampleAt(point, time + 50);
            ASSERT_LT(std::abs(sample.height), 4);
            ASSERT_LT(sample.velocity.length(), 12);
        }
    }
}

TEST(GridOcean, RefusesBadSettingsAndGrids) {
    using ::testing::HasSubstr;
    EXPECT_THAT(GridOcean::make({}).error(), HasSubstr("number of cascades is 0"));
    EXPECT_THAT(GridOcean::make({{{10, 16}, {10, 100}}}).error(),
                HasSubstr("cascade 1's resolution is 100"));
    EXPECT_THAT(GridOcean::make({{{NAN, 16}}}).error(), HasSubstr("cascade 0's size is NaN"));
    EXPECT_THAT(GridOcean::make({{{10, 16}}, {0, 0, 0}, {0, 1, 0}}).error(),
                HasSubstr("columnAxis"));

    const std::shared_ptr<GridOcean> ocean = *GridOcean::make({{{10, 4}}});
    std::vector<float> grid(48, 0.25F);
    const auto errorOf = [&](std::size_t cascade, double time, std::size_t count) {
        return ocean->setDisplacements(cascade, time, grid.data(), count).error();
    };
    EXPECT_EQ(errorOf(0, 0, 48), "");
    EXPECT_THAT(errorOf(1, 0, 48), HasSubstr("cascade is 1"));
    EXPECT_THAT(errorOf(0, NAN, 48), HasSubstr("time is NaN"));
    EXPECT_THAT(errorOf(0, 0, 16), HasSubstr("count is 16; it must be 48"));
    grid.assign(48, 1);
    grid[3 * (2 * 4 + 1) + 1] = NAN;
    EXPECT_THAT(errorOf(0, 0.1, 48), HasSubstr("row 2, column 1"));
    WaterSource::Sample sample;
    const btVector3 point(1, 0, 1);
    ocean->sample(0.1, &point, &sample, 1);
    EXPECT_NEAR(sample.height, 0.25, 1e-6);
}

}  // namespace
}  // namespace bt_fluid::testing
