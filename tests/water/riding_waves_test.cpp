// Bodies that are small or light move as the water round them does.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

Floater& addAtSurface(Pool& pool, const Shape& shape, Kilograms mass, double clearance) {
    Floater& floater =
        pool.addFloating(shape, mass, at(0, pool.water.heightAt({0, 0, 0}) + clearance, 0));
    floater.body.setActivationState(DISABLE_DEACTIVATION);
    return floater;
}

/// Returns the mean of a value over the steps of some time.
double meanOver(Pool& pool, Seconds time, const std::function<double()>& value) {
    double sum = 0;
    pool.run(time, [&] { sum += value() * pool.timeStep; });
    return sum / time.value;
}

TEST(Plywood, StaysAtTheSurface) {
    for (const double steepness : {0, 1}) {
        for (const auto& waves : {std::vector{wave(0.25, 10, {1, 0, 0}, 0, steepness)},
                                  jonswapWaves(seaState(2.5, 7, steepness, 0))}) {
            Pool pool(withWaves(waves));
            const Floater& sheet =
                addAtSurface(pool, box(2.4, 0.012, 1.2), Kilograms{600 * 2.4 * 0.012 * 1.2}, 0.012);
            double deepest = 0;
            const double under = meanOver(pool, Seconds{60}, [&] {
                deepest =
                    std::max(deepest, pool.water.heightAt(sheet.body.getCenterOfMassPosition()) -
                                          sheet.height());
                return sheet.submergedFraction() > 0.999 ? 1.0 : 0.0;
            });
            // A rigid sheet of this length is 7 cm under the middle of a crest.
            EXPECT_LT(deepest, 0.15) << waves.size() << " waves of steepness " << steepness;
            EXPECT_LT(under, 0.1) << waves.size() << " waves of steepness " << steepness;
        }
    }
}

/// Returns the mean mass of water that a raft of 3 × 3 m displaces in the default wave.
double meanDisplacementOfRaft(Kilograms mass) {
    Pool pool(withWaves({Wave{}}));
    const Floater& raft = addAtSurface(pool, box(3, 0.3, 3), mass, 0.15);
    pool.run(Seconds{10});
    return meanOver(pool, Seconds{50}, [&] { return 1000 * raft.submergedVolume(); });
}

TEST(LightRaft, DisplacesItsWeightOnAverage) {
    for (const double mass : {81, 270})
        EXPECT_NEAR(meanDisplacementOfRaft(Kilograms{mass}), mass, 0.05 * mass);
}

// This raft has a draft of 1.2 mm, and it rattles on the crests.
TEST(LightRaft, OfElevenKilogramsKeepsItsMeanDraftWithinAMillimeter) {
    EXPECT_NEAR(meanDisplacementOfRaft(Kilograms{11}) / 9, 11.0 / 9, 1);
}

// Waves bring their momentum at the group velocity, so they cannot push a raft any faster.
TEST(WideRaft, DriftsSlowerThanTheWavesEnergy) {
    Pool pool(withWaves({wave(0.25, 15, {1, 0, 0}, 0, 0)}));
    const Floater& raft = addAtSurface(pool, box(30, 0.3, 30), Kilograms{135000}, 0);
    pool.run(Seconds{80});
    const double drift =
        meanOver(pool, Seconds{40}, [&] { return raft.body.getLinearVelocity().x(); });
    EXPECT_GT(drift, 0);
    EXPECT_LT(drift, 0.5 * std::sqrt(gravity * 15 / (2 * pi)));
}

TEST(NeutralBody, KeepsItsDepthUnderAWave) {
    for (const double timeStep : everyStep) {
        for (const double steepness : {0, 1}) {
            for (const Shape& shape : {sphere(0.1), sphere(0.3), box(0.4, 0.2, 0.3)}) {
                Pool pool(withWaves({wave(0.25, 10, {1, 0, 0}, 0, steepness)}));
                pool.timeStep = timeStep;
                Floater& body = pool.addFloating(shape, Density{1000}, at(0, -1, 0));
                body.body.setLinearVelocity(pool.water.velocityAt({0, -1, 0}));
                const Seconds twoPeriods{2 * std::sqrt(2 * pi * 10 / gravity)};
                const double first = meanOver(pool, twoPeriods, [&] { return body.height(); });
                pool.run(Seconds{50});
                EXPECT_NEAR(meanOver(pool, twoPeriods, [&] { return body.height(); }), first, 0.1)
                    << 1 / timeStep << " Hz, steepness " << steepness << ", volume "
                    << body.volume();
            }
        }
    }
}

TEST(SmallFloat, DriftsAtStokessSpeed) {
    for (const auto& [amplitude, wavelength] : {std::pair{0.5, 30.0}, {0.25, 10.0}, {0.8, 80.0}}) {
        Pool pool(withWaves({wave(amplitude, wavelength)}));
        const Floater& ball = addAtSurface(pool, sphere(0.1), Kilograms{2.1}, 0);
        const double k = 2 * pi / wavelength;
        const double omega = std::sqrt(gravity * k);
        pool.run(Seconds{40});
        const double drift = meanOver(pool, Seconds{30 * 2 * pi / omega},
                                      [&] { return ball.body.getLinearVelocity().x(); });
        EXPECT_NEAR(drift / (amplitude * amplitude * k * omega), 1, 0.2) << wavelength;
    }
}

TEST(Current, CarriesTheWavesAndAllThatRidesThem) {
    const btVector3 current = vec(1.5, 0, -2);
    for (const Shape& shape : {box(2, 0.05, 0.3), sphere(0.3), box(8, 1, 3)}) {
        WaterSettings settings = withWaves(jonswapWaves(seaState(1, 5, 0.5)));
        Pool still(settings);
        settings.current = current;
        Pool flowing(settings);
        const Floater& first = still.addFloating(shape, Density{500});
        Floater& second = flowing.addFloating(shape, Density{500});
        second.body.setLinearVelocity(current);
        still.run(Seconds{10}, [&] {
            flowing.step();
            const btVector3 carried = first.body.getCenterOfMassPosition() +
                                      current * btScalar(flowing.environment.time());
            ASSERT_LT(second.body.getCenterOfMassPosition().distance(carried), 0.01);
        });
    }
}

TEST(Pontoon, HeavesAlikeBeamOnAtAnyLength) {
    const auto heaveOf = [](double length) {
        Pool pool(withWaves({wave(0.1, 5, {0, 0, 1})}));
        const Floater& pontoon = pool.addFloating(box(length, 0.5, 1), Density{500});
        pool.run(Seconds{8});
        return std::sqrt(
            2 * meanOver(pool, Seconds{5.4}, [&] { return std::pow(pontoon.height() / 0.1, 2); }));
    };
    const double shortest = heaveOf(15);
    EXPECT_NEAR(shortest, 1.1, 0.25);
    for (const double length : {30, 60, 100})
        EXPECT_NEAR(heaveOf(length) / shortest, 1, 0.15) << length;
}

TEST(Surfboard, PlanesInAWavesFaceAndKeepsUp) {
    const auto board = std::make_shared<btConvexHullShape>();
    board->addPoint(vec(1.9, 0.25, 0));
    for (int i = 0; i < 8; ++i)
        board->addPoint(vec((i & 1) != 0 ? 1.1 : -0.9, (i & 2) != 0 ? 0.05 : -0.05,
                            (i & 4) != 0 ? 0.35 : -0.35));
    const double speed = std::sqrt(gravity * 40 / (2 * pi));
    for (const double timeStep : everyStep) {
        for (const double steepness : {0, 1}) {
            SCOPED_TRACE(::testing::Message() << 1 / timeStep << " Hz, steepness " << steepness);
            Pool pool(withWaves({wave(2, 40, {1, 0, 0}, 0, steepness)}));
            pool.timeStep = timeStep;
            const btVector3 normal = pool.water.normalAt({6, 0, 0});
            Floater& surfer =
                pool.addFloating(board, Kilograms{80},
                                 btTransform(shortestArcQuat(vec(0, 1, 0), normal),
                                             vec(6, pool.water.heightAt({6, 0, 0}) + 0.04, 0)));
            surfer.body.setMassProps(80, vec(15, 25, 30));
            surfer.body.setLinearVelocity(vec(speed, 0, 0));
            pool.run(Seconds{0.5});
            EXPECT_NEAR(surfer.body.getLinearVelocity().x(), speed, 0.15 * speed);
            EXPECT_NEAR(meanOver(pool, Seconds{8}, [&] { return surfer.submergedFraction(); }), 0.2,
                        0.17);
            // The face runs from the crest to the trough, half a wavelength ahead.
            EXPECT_NEAR(surfer.body.getCenterOfMassPosition().x() - speed * pool.environment.time(),
                        10, 10);
        }
    }
}

// The surface of this sea tilts at less than 1 rad/s.
TEST(FoamChip, TurnsWithTheWaterAtEveryStep) {
    SeaState sea = seaState(8, 11, 1, 0);
    sea.waveCount = 16;
    for (const double timeStep : everyStep) {
        Pool pool(withWaves(jonswapWaves(sea)));
        pool.timeStep = timeStep;
        Floater& chip = addAtSurface(pool, box(0.04, 0.004, 0.008),
                                     Kilograms{100 * 0.04 * 0.004 * 0.008}, 0.01);
        chip.body.getWorldTransform().setRotation(btQuaternion(vec(1, 2, 0), btRadians(20)));
        pool.run(Seconds{3});
        double fastest = 0;
        pool.run(Seconds{17}, [&] { fastest = std::max(fastest, chip.spin()); });
        EXPECT_LT(fastest, 2) << 1 / timeStep << " Hz";
    }
}

TEST(Loads, AddUpToNewtonsSecondLawInASwell) {
    for (const double timeStep : everyStep) {
        // Six equal bodies are solved in a batch, and a single one is not.
        for (const int count : {1, 6}) {
            Pool pool(withWaves({wave(0.25, 40)}));
            pool.timeStep = timeStep;
            const Shape shape = box(3, 0.3, 3);
            const Floater& raft = pool.addFloating(shape, Kilograms{81}, at(0, 0.4, 0));
            for (int i = 1; i < count; ++i)
                pool.addFloating(shape, Kilograms{81}, at(0, 0.4, 10 * i));
            pool.run(Seconds{5});
            btVector3 last = raft.body.getLinearVelocity();
            pool.run(Seconds{10}, [&] {
                const btVector3 change = raft.body.getLinearVelocity() - last;
                last += change;
                const btVector3 needed = 81 * (change / btScalar(timeStep) + vec(0, gravity, 0));
                const WaterLoads loads = raft.loads();
                ASSERT_LT(
                    needed.distance(raft.force() + loads.addedMass.force + loads.slamming.force),
                    0.02 * 81 * gravity)
                    << 1 / timeStep << " Hz";
            });
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
