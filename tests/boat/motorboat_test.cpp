#include <cmath>
#include <optional>
#include <utility>

#include "tests/boat/harbor.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

struct Trials {
    double topSpeed;
    double turningCircle;
};

Trials trialsOf(const demos::BoatDesign& design, double timeStep) {
    Pool pool;
    pool.timeStep = timeStep;
    Boat boat(pool, design);
    boat.propeller.setThrottle(1);
    pool.run(Seconds{40});
    const double topSpeed = boat.speed();
    boat.steer(0.5F);
    pool.run(Seconds{30});
    EXPECT_GT(boat.rateOfTurn(), 0.05);
    return {topSpeed, 2 * boat.speed() / boat.rateOfTurn()};
}

TEST(Motorboat, HasTheSameTopSpeedAndTurningCircleAtEveryStep) {
    const demos::VBottom deepV{10, 2.8F, btRadians(22), 4500, 0.38F, 400e3F};
    double speedError = 0;
    double circleError = 0;
    for (const demos::BoatDesign& design :
         {demos::motorboat(Helm::Rudder), demos::motorboat(Helm::Outboard),
          demos::motorboat(Helm::Rudder, deepV)}) {
        const Trials finest = trialsOf(design, 1.0 / 240);
        for (const double timeStep : {1.0 / 30, 1.0 / 60}) {
            const Trials coarse = trialsOf(design, timeStep);
            speedError = std::max(speedError, std::abs(coarse.topSpeed / finest.topSpeed - 1));
            circleError =
                std::max(circleError, std::abs(coarse.turningCircle / finest.turningCircle - 1));
            EXPECT_NEAR(coarse.topSpeed / finest.topSpeed, 1, 0.01) << timeStep;
            EXPECT_NEAR(coarse.turningCircle / finest.turningCircle, 1, 0.01) << timeStep;
        }
    }
    record("boats.md",
           "Three motor boats at 30 and 60 Hz, against 240 Hz | Top speed within %.3f%%, turning "
           "circle within %.1f%%",
           100 * speedError, 100 * circleError);
}

TEST(Motorboat, ItsPropellerKeepsToMomentumTheoryAndToItsPower) {
    Pool pool;
    const demos::BoatDesign design = demos::motorboat(Helm::Rudder);
    const double power = design.propeller.power;
    const double area = pi / 4 * std::pow(design.propeller.diameter, 2);
    Boat boat(pool, design);
    boat.propeller.setThrottle(1);
    pool.step();
    const double atRest = boat.propeller.thrust();
    EXPECT_NEAR(atRest / std::cbrt(2 * 1000 * area * power * power), 0.75, 0.25);
    pool.run(Seconds{20}, [&] { ASSERT_LT(boat.propeller.thrust() * boat.speed(), power); });

    boat.body.setCenterOfMassTransform(at(0, 1.2, 0));
    pool.step();
    EXPECT_LT(boat.propeller.thrust(), 0.02 * atRest);
}

TEST(Motorboat, BacksAndSwingsItsSternAfterAnOutboard) {
    Pool pool;
    Boat boat(pool, demos::motorboat(Helm::Outboard));
    boat.propeller.setThrottle(-0.05F);
    pool.run(Seconds{4});
    EXPECT_LT(boat.body.getLinearVelocity().x(), -1);
    boat.propeller.setSteering(1);
    pool.run(Seconds{2});
    EXPECT_LT(boat.rateOfTurn(), -0.05);
}

/// A rudder blade of its own, on a hinge whose motor holds it at an angle.
struct HingedRudder {
    HingedRudder(Pool& pool, Boat& boat, Wing fin, double mass) {
        const btVector3 stock = std::exchange(fin.position, {0, 0, 0});
        fin.controls.clear();
        const btTransform pose =
            boat.body.getWorldTransform() * at(stock.x(), stock.y(), stock.z());
        blade = &pool.addFloating(box(fin.chord, fin.span, 0.02), Kilograms{mass}, pose,
                                  {nullptr, {fin}});
        hinge = std::make_unique<btHingeConstraint>(boat.body, blade->body, stock, vec(0, 0, 0),
                                                    vec(0, 1, 0), vec(0, 1, 0));
        pool.world.addConstraint(hinge.get(), true);
    }
    void hold(btScalar angle) { hinge->setLimit(angle, angle); }

    Floater* blade;
    std::unique_ptr<btHingeConstraint> hinge;
};

TEST(Rudder, OnAHingedBodyTurnsTheBoatAsAFixedOneDoes) {
    const auto rateOfTurn = [](double bladeMass, double timeStep) {
        std::optional<HingedRudder> hinged;
        Pool pool;
        pool.timeStep = timeStep;
        demos::BoatDesign design = demos::motorboat(Helm::Rudder);
        const Wing rudder = design.buoyancy.fins.back();
        // The keel is left off, because its sidewash would reach only a rudder on the same body.
        design.buoyancy.fins.assign(bladeMass > 0 ? 0 : 1, rudder);
        Boat boat(pool, design);
        if (bladeMass > 0) {
            hinged.emplace(pool, boat, rudder, bladeMass).hold(btRadians(-15));
        } else {
            boat.hull.setRudder(0.5F);
        }
        boat.propeller.setThrottle(0.1F);
        pool.run(Seconds{30});
        return boat.rateOfTurn();
    };
    const double fixed = rateOfTurn(0, 1.0 / 60);
    EXPECT_GT(fixed, 0.1);
    for (const double timeStep : everyStep) {
        for (const double mass : {3, 30}) {
            EXPECT_NEAR(rateOfTurn(mass, timeStep) / fixed, 1, 0.15) << mass << ", " << timeStep;
        }
    }
}

TEST(Rudder, NeverThrowsTheBoat) {
    for (const double timeStep : everyStep) {
        for (const bool onHinge : {false, true}) {
            std::optional<HingedRudder> hinged;
            Pool pool;
            pool.timeStep = timeStep;
            demos::BoatDesign design = demos::motorboat(Helm::Rudder);
            const Wing rudder = design.buoyancy.fins.back();
            if (onHinge) design.buoyancy.fins.pop_back();
            Boat boat(pool, design);
            if (onHinge) hinged.emplace(pool, boat, rudder, 5).hold(0);
            boat.propeller.setThrottle(1);
            pool.run(Seconds{20});
            const double topSpeed = boat.speed();

            for (const btScalar helm : {1.0F, -1.0F, 1.0F, -1.0F}) {
                if (onHinge) hinged->hold(helm * btRadians(-30));
                if (!onHinge) boat.hull.setRudder(helm);
                pool.run(Seconds{2}, [&] {
                    ASSERT_LT(boat.speed(), 1.02 * topSpeed) << onHinge << ", " << timeStep;
                    ASSERT_LT(boat.hull.height(), 0.8);
                    ASSERT_LT(std::abs(degrees(heelOf(boat.body))), 45);
                });
            }
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
