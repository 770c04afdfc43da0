// An event describes the moment at which the body crossed the surface, wherever in a substep that
// was. The expected values are those of free flight.

#include "tests/sea/exact_sea.h"

namespace bt_fluid::testing {
namespace {

using Kind = WaterEvent::Kind;

/// Steps until an event of one kind comes.
WaterEvent awaitEvent(World& world, Kind kind) {
    while (world.environment.time() < 10) {
        world.step();
        while (const auto event = world.environment.nextWaterEvent()) {
            if (event->kind == kind) return *event;
        }
    }
    ADD_FAILURE() << "The event did not come.";
    return {};
}

void expectFreeFall(const Shape& shape, double halfHeight, double density, double drop,
                    double step) {
    SCOPED_TRACE(::testing::Message() << density << " kg/m³ from " << drop << " m at " << 1 / step);
    Pool pool;
    pool.timeStep = step;
    const Floater& body = pool.addFloating(shape, Density{density}, at(3, drop + halfHeight, 0));
    const WaterEvent event = awaitEvent(pool, Kind::Entered);
    const double speed = std::sqrt(2 * gravity * drop);
    EXPECT_NEAR(event.speed, speed, 0.005 * speed);
    // A plastic collision with half its volume of water loses the energy of their reduced mass.
    const double reduced = 1 / (1 / (density * body.volume()) + 1 / (500 * body.volume()));
    EXPECT_NEAR(event.energy, reduced * gravity * drop, 0.01 * reduced * gravity * drop);
    EXPECT_THAT(event.position, isNear({3, 0, 0}, 1e-3));
}

TEST(Entered, GivesTheSpeedAndEnergyOfTheFall) {
    for (const double step : everyStep) {
        for (const double density : {2, 100, 900, 8000}) {
            for (double drop = 10; drop < 10.5; drop += 0.025) {
                expectFreeFall(box(1, 1, 1), 0.5, density, drop, step);
            }
            for (double drop = 0.3; drop < 0.4; drop += 0.013) {
                expectFreeFall(box(2, 0.02, 1), 0.01, density, drop, step);
                expectFreeFall(sphere(0.05), 0.05, density, drop, step);
            }
        }
    }
}

TEST(Entered, DoesNotDependOnTheWatersForces) {
    for (double drop = 5; drop < 5.2; drop += 0.02) {
        Pool pool;
        BuoyancySettings settings;
        settings.addedMassScale = 0;
        pool.addFloating(box(1, 1, 1), Density{10}, at(0, drop + 0.5, 0), settings);
        EXPECT_NEAR(awaitEvent(pool, Kind::Entered).speed, std::sqrt(2 * gravity * drop), 0.01);
    }
}

TEST(Entered, GivesThePlaceOfAFastShotEvenIfItSkipsWithinASubstep) {
    for (const double step : everyStep) {
        for (const double density : {300, 7800}) {
            for (double height = 1; height < 1.5; height += 0.07) {
                Pool pool;
                pool.timeStep = step;
                Floater& shot =
                    pool.addFloating(sphere(0.05), Density{density}, at(0, height + 0.05, 0));
                shot.body.setGravity({0, 0, 0});
                shot.body.setLinearVelocity({300, -15, 0});
                const WaterEvent event = awaitEvent(pool, Kind::Entered);
                EXPECT_THAT(event.position, isNear(vec(20 * height, 0, 0), 1e-3));
                EXPECT_THAT(event.velocity, isNear({300, -15, 0}, 1e-3));
            }
        }
    }
}

TEST(Entered, GivesTheVelocityOfTheEndOfASpinningPole) {
    for (const double step : everyStep) {
        for (const double spin : {4.0, 5.0, 7.0, 9.0}) {
            Pool pool;
            pool.timeStep = step;
            // The middle stays 1 m up, so the end of the 4 m pole touches at 30° of turn.
            Floater& pole = pool.addFloating(box(4, 0.002, 0.2), Density{300}, at(0, 1.001, 0));
            pole.body.setGravity({0, 0, 0});
            pole.body.setAngularVelocity(vec(0, 0, -spin));
            const WaterEvent event = awaitEvent(pool, Kind::Entered);
            EXPECT_THAT(event.position, isNear(vec(std::sqrt(3), 0, 0), 0.005));
            EXPECT_THAT(event.velocity,
                        isNear(vec(-1, -std::sqrt(3), 0) * btScalar(spin), 0.01 * spin));
        }
    }
}

TEST(Entered, GivesTheSpeedOfABodyThatIsLowered) {
    for (const double step : everyStep) {
        Pool pool;
        pool.timeStep = step;
        pool.addFloating(box(1, 1, 1), Density{2000}, at(0, 1.01, 0));
        btRigidBody& lift = pool.addBody(box(4, 1, 4), Kilograms{1e9}, at(0, 0.01, 0));
        lift.setGravity({0, 0, 0});
        lift.setLinearVelocity({0, -0.5F, 0});
        lift.setActivationState(DISABLE_DEACTIVATION);
        EXPECT_NEAR(awaitEvent(pool, Kind::Entered).speed, 0.5, 0.01);
    }
}

TEST(Entered, GivesTheSpeedThroughAWave) {
    const double omega = std::sqrt(gravity * 2 * pi / 40);
    for (const double step : everyStep) {
        for (double height = 5; height < 5.4; height += 0.05) {
            Pool pool(withWaves({wave(0.5, 40)}));
            pool.timeStep = step;
            pool.addFloating(box(0.3, 0.3, 0.3), Density{50}, at(0, height + 0.15, 0));
            double time = 1;
            for (int i = 0; i < 20; ++i) {
                time = std::sqrt(2 * (height - 0.5 * std::cos(omega * time)) / gravity);
            }
            const double expected = -gravity * time + 0.5 * omega * std::sin(omega * time);
            EXPECT_NEAR(awaitEvent(pool, Kind::Entered).velocity.y(), expected, 0.05);
        }
    }
}

TEST(Entered, NamesTheTopLayer) {
    Pool oil({800, 0.05F});
    oil.environment.addWater({});
    oil.addFloating(box(1, 1, 1), Density{2000}, at(0, 10.55, 0));
    const WaterEvent event = awaitEvent(oil, Kind::Entered);
    EXPECT_EQ(event.water, &oil.water);
    EXPECT_NEAR(event.position.y(), 0.05, 1e-4);
}

TEST(Entered, DoesNotComeForAShotThatAPierStops) {
    Pool pool;
    pool.addBody(box(10, 1, 10), Kilograms{0}, at(0, -0.2, 0));
    Floater& shot = pool.addFloating(sphere(0.05), Density{7800}, at(0, 2, 0));
    shot.body.setCcdMotionThreshold(0.01F);
    shot.body.setCcdSweptSphereRadius(0.05F);
    shot.body.setLinearVelocity({0, -80, 0});
    pool.run(Seconds{0.2}, [&] { ASSERT_GT(shot.height(), 0.1); });
    EXPECT_FALSE(pool.environment.nextWaterEvent());
}

TEST(Left, GivesThePlaceAndVelocityOfLeaving) {
    BuoyancySettings noDrag;
    noDrag.pressureDragScale = noDrag.frictionScale = noDrag.addedMassScale = 0;
    for (const double step : everyStep) {
        for (double depth = 1; depth < 1.4; depth += 0.06) {
            // The water is too thin to bend the path of a lead ball.
            Pool pool({0.01F});
            pool.timeStep = step;
            pool.addFloating(sphere(0.1), Density{11'000}, at(0, 0.1 - depth, 0), noDrag)
                .body.setLinearVelocity(vec(20, 10 + gravity * step / 2, 0));
            const double rise = std::sqrt(100 - 2 * gravity * depth);
            const WaterEvent event = awaitEvent(pool, Kind::Left);
            EXPECT_THAT(event.velocity, isNear(vec(20, rise, 0), 0.01));
            EXPECT_THAT(event.position, isNear(vec(20 * (10 - rise) / gravity, 0, 0), 0.01));
        }
    }
}

TEST(WentUnder, GivesTheSpeedThatAFineStepGives) {
    const auto speedAt = [](double step, double radius, double speed, double height) {
        Pool pool;
        pool.timeStep = step;
        pool.addFloating(sphere(radius), Density{7800}, at(0, height, 0))
            .body.setLinearVelocity(vec(0, -speed, 0));
        return awaitEvent(pool, Kind::WentUnder).speed;
    };
    for (const auto& [radius, speed] : {std::pair{0.02, 50.0}, std::pair{0.25, 10.0}}) {
        for (double height = 2; height < 3.7; height += 0.23) {
            const double fine = speedAt(1.0 / 4000, radius, speed, height);
            for (const double step : everyStep) {
                EXPECT_NEAR(speedAt(step, radius, speed, height), fine, 0.1 * fine) << 1 / step;
            }
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
