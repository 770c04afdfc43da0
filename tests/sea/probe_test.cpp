#include <optional>

#include "bt_fluid/fields/water/water_body.h"
#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

struct Reading {
    double head;
    btVector3 velocity, acceleration;
};

/// Returns the nodes of a hull that moves at a velocity, with cells of this size along x and z.
detail::NodeMotion nodesOf(const btVector3& velocity, float alongX = 0, float alongZ = 0) {
    detail::NodeMotion nodes{{alongX * alongX, 0, alongZ * alongZ, 0, 0, 0}, 0, {}, {}};
    nodes.velocity.set(0, velocity);
    return nodes;
}

Reading probe(const Water& water, const btVector3& point,
              const std::optional<detail::NodeMotion>& nodes = {}) {
    // Everything that the call should not read is poisoned.
    detail::Probes probes;
    for (auto* column : {&probes.offset.x, &probes.offset.y, &probes.offset.z, &probes.head}) {
        column->fill(NAN);
    }
    probes.count = 1;
    probes.nodes = nodes ? &*nodes : nullptr;
    probes.offset.x[0] = 1;
    probes.offset.y[0] = 2;
    probes.offset.z[0] = -3;
    detail::WaterBody::of(water).probe(point - btVector3(1, 2, -3), probes);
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

TEST(Probe, AccelerationIsTheRateOfTheVelocityAtAMovingNode) {
    for (const double steepness : {0.0, 0.6}) {
        for (const btScalar depth : {btScalar(INFINITY), btScalar(9)}) {
            WaterSettings settings = withWaves(jonswapWaves(seaState(2.5, 6, steepness)));
            settings.depth = depth;
            settings.current = {1, 0, -1};
            Pool pool(settings);
            const btVector3 way(3, -0.5F, 2);
            for (btVector3 point : scatter(40, 100)) {
                const auto flowAt = [&](double time) {
                    pool.environment.setTime(time);
                    return probe(pool.water, point + way * btScalar(time), nodesOf(way));
                };
                pool.environment.setTime(0);
                point.setY(pool.water.heightAt(point) - btFabs(point.x()) / 10);
                const btVector3 gain = flowAt(0.01).velocity - flowAt(-0.01).velocity;
                EXPECT_THAT(flowAt(0).acceleration, isNear(gain / 0.02F, 0.02));
            }
        }
    }
}

TEST(Probe, HeadHasNoKinkAtTheSurface) {
    const Pool pool(withWaves({wave(0.5, 10)}));
    const auto headAt = [&](double y) {
        return probe(pool.water, vec(0, y, 0), nodesOf({0, 0, 0})).head;
    };
    EXPECT_NEAR(headAt(0.52), -headAt(0.48), 1e-4);
}

TEST(Probe, WavesTooShortForTheCellsAlongThemFadeAway) {
    const Pool pool(withWaves({wave(0.1, 6)}));
    const auto crest = [&](float alongX, float alongZ = 0) {
        return probe(pool.water, {0, 0, 0}, nodesOf({0, 0, 0}, alongX, alongZ)).head;
    };
    EXPECT_NEAR(crest(0, 50), crest(0), 1e-6);
    EXPECT_GT(crest(2), crest(0));
    EXPECT_EQ(crest(4.01F), 0);
    for (int step = 0; step < 400; ++step) {
        const float spacing = static_cast<float>(step) / 100;
        EXPECT_NEAR(crest(spacing), crest(spacing + 0.01F), 0.0015);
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
