#include <cmath>

#include "tests/air/sky.h"
#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

btVector3 vectorFrom(Dice& dice) {
    const double x = dice.between(-1, 1), y = dice.between(-1, 1);
    return vec(x, y, dice.between(-1, 1));
}

Flyer& addPaperDart(Sky& sky) {
    Wing wing = plainWing(0.16, 0.12, vec(0.025, 0, 0));
    wing.taper = 0.15F;
    wing.sweep = 0.9F;
    wing.dihedral = 0.2F;
    wing.controls = {{Control::Elevator, 0, 1, 0.15F, 0.2F}};
    Flyer& dart = sky.addFlying(box(0.25, 0.002, 0.002), Kilograms{0.005}, at(0, 0, 0),
                                {nullptr, {wing, plainFin(0.03, 0.12, vec(-0.05, -0.015, 0))}});
    dart.setInertia(vec(4e-6, 2.2e-5, 1.9e-5));
    dart.setControls({1});
    return dart;
}

TEST(Tail, DampsAKickAtEveryStep) {
    for (const double step : everyStep) {
        Sky sky;
        sky.timeStep = step;
        sky.world.setGravity({0, 0, 0});
        Flyer& dart = sky.addFlying(sphere(0.005), Kilograms{0.5}, at(0, 0, 0),
                                    {nullptr, {plainWing(0.5, 0.1, vec(-0.5, 0, 0))}});
        dart.setInertia(vec(0.01, 0.01, 0.01));
        dart.body.setLinearVelocity(vec(60, 0, 0));
        dart.body.setAngularVelocity(vec(0, 0, 1));
        sky.run(Seconds{1}, [&] { ASSERT_LE(dart.spin().length(), 1) << step; });
        EXPECT_LT(dart.spin().length(), 1e-3) << step;
        EXPECT_GT(dart.speed(), 55) << step;
    }
}

TEST(PaperDart, SettlesIntoTheSameGlideAtEveryStepFromAnySpeed) {
    std::vector<btVector3> glides;
    for (const double speed : {5.0, 300.0}) {
        for (const double step : everyStep) {
            Sky sky;
            sky.useEvenAir();
            sky.timeStep = step;
            Flyer& dart = addPaperDart(sky);
            dart.body.setLinearVelocity(vec(speed, 0, 0));
            sky.run(Seconds{40}, [&] { ASSERT_LE(dart.speed(), std::max(speed, 15.0)); });
            const btVector3& velocity = dart.body.getLinearVelocity();
            glides.push_back(vec(std::hypot(velocity.x(), velocity.z()), velocity.y(), 0));
            EXPECT_GT(glides.back().x(), -3 * glides.back().y()) << speed << " " << step;
            EXPECT_LT(glides.back().distance(glides.front()), 0.05) << speed << " " << step;
        }
    }
}

TEST(Jet, FliesStraightAt300MetresASecondAtEveryStep) {
    for (const double step : everyStep) {
        Sky sky;
        sky.timeStep = step;
        const demos::Airframe airframe = demos::lightAircraft();
        Flyer& plane = sky.addAircraft(airframe, box(6, 1, 1));
        plane.body.setAngularVelocity(vec(1, 1, 1));
        plane.body.setLinearVelocity(vec(300, 0, 0));
        sky.run(Seconds{4}, [&] {
            plane.body.setLinearVelocity(plane.body.getLinearVelocity().normalized() * 300);
        });
        EXPECT_LT(std::abs(plane.sideslip()), 0.002) << step;
        EXPECT_LT(std::abs(plane.angleOfAttack()), 0.08) << step;
        EXPECT_LT(std::abs(plane.spin().x()), 0.05) << step;
    }
}

/// Returns the added mass of a shape in the air at sea level, which is that in water as dense.
MassMatrix addedMassInAir(const Shape& shape) {
    Pool pool({btScalar(seaLevelDensity), 100});
    const Floater& twin = pool.addFloating(shape, Kilograms{1});
    pool.step();
    return twin.addedMass();
}

/// Without gravity, all of the energy is kinetic: the body's, and that of the air that it moves.
void expectNoGain(Sky& sky, Flyer& flyer, Dice& dice, double speed, double allowance,
                  const MassMatrix& addedMass = {}) {
    sky.world.setGravity({0, 0, 0});
    flyer.body.setLinearVelocity(vectorFrom(dice) * btScalar(speed));
    flyer.body.setAngularVelocity(vectorFrom(dice) * 8);
    const auto energy = [&] {
        const btVector3 v =
            flyer.body.getLinearVelocity() * flyer.body.getWorldTransform().getBasis();
        const btVector3 w = flyer.spin();
        const std::array<double, 6> u{v.x(), v.y(), v.z(), w.x(), w.y(), w.z()};
        double sum = flyer.kineticEnergy();
        for (std::size_t i = 0; i < 36; ++i)
            sum += u[i / 6] * addedMass[i / 6][i % 6] * u[i % 6] / 2;
        return sum;
    };
    double least = energy();
    sky.run(Seconds{1.5}, [&] {
        if (::testing::Test::HasFailure()) return;
        EXPECT_LE(energy(), least * (1 + allowance));
        least = std::min(least, energy());
    });
}

TEST(StillAir, GivesNoEnergyToAnyWings) {
    Dice dice(1);
    Section cambered;
    cambered.zeroLiftAngle = -0.1F;
    cambered.moment = -0.15F;
    const Polar polars[] = {Polar(), *Polar::fromSection(cambered)};
    for (std::size_t trial = 0; trial < 150; ++trial) {
        SCOPED_TRACE(trial);
        std::vector<Wing> wings(1 + trial % 4);
        for (Wing& wing : wings) {
            wing = {vectorFrom(dice),
                    vectorFrom(dice),
                    vectorFrom(dice),
                    btScalar(1.2 + dice.between(-1, 1)),
                    btScalar(0.3 + 0.2 * dice.between(-1, 1)),
                    polars[trial % 2]};
            wing.sweep = btScalar(0.7 * dice.between(-1, 1));
            wing.controls = {{Control::Elevator}};
        }
        Sky sky;
        sky.timeStep = everyStep[trial % 3];
        const auto mass = btScalar(std::pow(30, dice.between(-1, 1)));
        Flyer& flyer = sky.addFlying(sphere(0.001), Kilograms{mass}, at(0, 0, 0), {nullptr, wings});
        flyer.setInertia(vec(0.1, 0.2, 0.25) * mass);
        flyer.setControls({btScalar(dice.between(-1, 1))});
        expectNoGain(sky, flyer, dice, 10 * std::pow(30, dice.between(-1, 1)), 1e-4);
    }
}

// A shape shares its energy with the air that moves with it, and can get some of that back.
TEST(StillAir, GivesNoEnergyToAnyShape) {
    Dice dice(1);
    const std::pair<Shape, double> bodies[] = {{box(0.3, 0.002, 0.21), 0.005},
                                               {sphere(0.02), 0.0027},
                                               {sphere(0.3), 0.15},
                                               {box(2, 0.3, 0.3), 0.5}};
    for (std::size_t trial = 0; trial < 48; ++trial) {
        SCOPED_TRACE(trial);
        Sky sky;
        sky.timeStep = everyStep[trial % 3];
        const auto& [shape, mass] = bodies[trial % 4];
        Flyer& flyer = sky.addFlying(shape, Kilograms{mass}, at(0, 0, 0));
        expectNoGain(sky, flyer, dice, 10 * std::pow(30, dice.between(-1, 1)), 1e-3,
                     addedMassInAir(shape));
    }
}

TEST(StillAir, NeverLiftsAGliderAboveItsEnergyHeight) {
    for (const double step : everyStep) {
        Sky sky;
        sky.timeStep = step;
        const demos::Airframe airframe = demos::sailplane();
        Flyer& glider = sky.addAircraft(airframe, sphere(0.01));
        glider.body.setLinearVelocity(vec(70, 0, 0));
        glider.setControls({0.6F, 0.2F});
        const auto energy = [&] {
            return glider.kineticEnergy() + airframe.mass * gravity * glider.height();
        };
        double last = energy();
        sky.run(Seconds{20}, [&] {
            ASSERT_LE(energy(), last + 1) << step;
            last = energy();
        });
    }
}

}  // namespace
}  // namespace bt_fluid::testing
