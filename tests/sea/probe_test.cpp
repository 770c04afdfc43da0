#include "bt_fluid/fields/water/water_body.h"
#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

struct Reading {
    double head;
    btVector3 velocity, acceleration;
};

Reading probe(const Water& water, const btVector3& point, float resolution = 0) {
    // Everything that the call should not read is poisoned.
    detail::Probes probes;
    for (auto* column : {&probes.offset.x, &probes.offset.y, &probes.offset.z, &probes.head}) {
        column->fill(NAN);
    }
    probes.count = 1;
    probes.offset.x[0] = 1;
    probes.offset.y[0] = 2;
    probes.offset.z[0] = -3;
    detail::WaterBody::of(water).probe(point - btVector3(1, 2, -3), resolution, probes);
    const auto first = [](const detail::ProbeVectors& v) { return vec(v.x[0], v.y[0], v.z[0]); };
    return {probes.head[0], first(probes.velocity), first(probes.acceleration)};
}

TEST(Probe, HeadIsZeroOnTheSurfaceNegativeAboveAndPositiveBelow) {
    for (const btScalar depth : {btScalar(INFINITY), btScalar(12)}) {
        WaterSettings settings = withWaves(jonswapWaves(seaState(4, 7, 1)));
        settings.level = 3;
        settings.depth = depth;
        const Pool pool(settings);
        for (btVector3 point : scatter(100, 200)) {
            point.setY(pool.water.heightAt(point));
            EXPECT_NEAR(probe(pool.water, point).head, 0, 5e-4);
            for (const double away : {0.01, 1.0, 50.0}) {
                EXPECT_LT(probe(pool.water, point + vec(0, away, 0)).head, 0);
                EXPECT_GT(probe(pool.water, point - vec(0, away, 0)).head, 0);
            }
        }
    }
}

TEST(Probe, WavePressureFadesWithDepthAsAirysDoes) {
    const double k = 2 * pi / 40;
    WaterSettings settings = withWaves({wave(0.05, 40)});
    EXPECT_NEAR(probe(Pool(settings).water, {0, -5, 0}).head, 5 + 0.05 * std::exp(-5 * k), 3e-4);
    settings.depth = 8;
    EXPECT_NEAR(probe(Pool(settings).water, {0, -5, 0}).head,
                5 + 0.05 * std::cosh(3 * k) / std::cosh(8 * k), 3e-4);
}

TEST(Probe, PressureAccelerationAndVelocityObeyEuler) {
    for (const btScalar depth : {btScalar(INFINITY), btScalar(4)}) {
        WaterSettings settings = withWaves({wave(0.02, 20, {1, 0, 2}), wave(0.01, 9, {-1, 0, 0})});
        settings.depth = depth;
        Pool pool(settings);
        for (const btVector3& point : scatter(20, 20, {0, -1, 0})) {
            pool.environment.setTime(0);
            const btVector3 acceleration = probe(pool.water, point).acceleration;
            btVector3 push = vec(0, -gravity, 0);
            for (const btVector3& step : {vec(0.1, 0, 0), vec(0, 0.1, 0), vec(0, 0, 0.1)}) {
                const double drop =
                    probe(pool.water, point - step).head - probe(pool.water, point + step).head;
                push += step * btScalar(gravity * drop / 0.02);
            }
            EXPECT_THAT(acceleration, isNear(push, 0.002));
            pool.environment.setTime(-0.01);
            const btVector3 before = probe(pool.water, point).velocity;
            pool.environment.setTime(0.01);
            const btVector3 gain = probe(pool.water, point).velocity - before;
            EXPECT_THAT(acceleration, isNear(gain / 0.02F, 0.002));
        }
    }
}

TEST(Probe, HeadHasNoKinkAtTheSurface) {
    const Pool pool(withWaves({wave(0.5, 10)}));
    EXPECT_NEAR(probe(pool.water, vec(0, 0.52, 0)).head, -probe(pool.water, vec(0, 0.48, 0)).head,
                1e-4);
}

TEST(Probe, WavesTooShortForTheSpacingFadeAway) {
    const Pool pool(withWaves({wave(0.1, 6)}));
    const auto crest = [&](float spacing) { return probe(pool.water, {0, 0, 0}, spacing).head; };
    EXPECT_EQ(crest(2), crest(0));
    EXPECT_EQ(crest(4), 0);
    for (int step = 0; step < 200; ++step) {
        const float spacing = 2 + static_cast<float>(step) / 100;
        EXPECT_NEAR(crest(spacing) - crest(spacing + 0.01F), 0.0005, 0.00051);
    }
}

TEST(Probe, BoundsHoldTheSurface) {
    WaterSettings settings = withWaves({wave(0.5, 40), wave(0.1, 7)});
    settings.level = 2;
    const Pool waves(settings);
    const detail::WaterBody& liquid = detail::WaterBody::of(waves.water);
    EXPECT_FALSE(liquid.flat());
    EXPECT_NEAR(liquid.highest(), 2.6, 1e-6);
    EXPECT_NEAR(liquid.lowest(), 1.4, 1e-6);
    EXPECT_TRUE(detail::WaterBody::of(Pool(withWaves({wave(0, 10)})).water).flat());
}

}  // namespace
}  // namespace bt_fluid::testing
