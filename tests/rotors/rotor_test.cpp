// A rotor's speed, flapping and energy, on every kind of body.

#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include "tests/rotors/stand.h"
#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

using ::testing::AllOf;
using ::testing::Gt;
using ::testing::Lt;

TEST(Rotor, NeverBeatsAnIdealDiscAndNeverAddsEnergy) {
    for (const int blades : {1, 3, 8}) {
        for (const double chord : {0.02, 0.4}) {
            Hangar hangar;
            RotorSettings settings{{0, 0, 0}, {0, 1, 0}, 1, blades, btScalar(chord), -0.3F};
            settings.polar = *Polar::fromSection({SIMD_2_PI, 0, 1.4F, {}, 0});
            RotorAction rotor(hangar.environment, hangar.addStand(), settings);
            for (double pitch = -3; pitch < 3; pitch += 0.07) {
                rotor.setCollective(btScalar(pitch));
                for (const double speed : {-40, 100}) {
                    rotor.setSpeed(btScalar(speed));
                    hangar.setWind({0, 0, 0});
                    hangar.run(Seconds{0.05});
                    ASSERT_THAT(figureOfMerit(rotor.thrust(), rotor.power(), 1, airDensity),
                                AllOf(Gt(0), Lt(1)))
                        << blades << " " << chord << " " << pitch;
                    for (const double climb : {-60, -8, 30}) {
                        hangar.setWind(vec(0, -climb, 0));
                        hangar.run(Seconds{0.05});
                        ASSERT_GT(rotor.power(), rotor.thrust() * climb) << pitch << " " << climb;
                    }
                }
            }
        }
    }
}

TEST(Rotor, DrivenByAPowerSettlesAtTheSpeedThatAbsorbsIt) {
    for (const double radius : {0.023, 8.0}) {
        for (const double step : everyStep) {
            Hangar hangar;
            hangar.timeStep = step;
            RotorAction rotor(hangar.environment, hangar.addStand(),
                              {{0, 0, 0}, {0, 1, 0}, btScalar(radius), 3, btScalar(radius / 12)});
            rotor.setCollective(0.2F);
            rotor.setSpeed(btScalar(100 / radius));
            hangar.run(Seconds{0.2});
            const btScalar power = rotor.power();
            rotor.setSpeed(0);
            rotor.setPower(power);
            double fastest = 0;
            hangar.run(Seconds{radius < 1 ? 1.0 : 60.0},
                       [&] { fastest = std::max<double>(fastest, rotor.speed()); });
            EXPECT_NEAR(rotor.speed() * radius, 100, 1);
            EXPECT_LT(fastest * radius, 102);
        }
    }
}

/// A ship's screw with four wide blades, along x.
RotorSettings screwOf(double radius) {
    return {{0, 0, 0}, {1, 0, 0}, btScalar(radius), 4, btScalar(radius / 2), -0.5F, Medium::Water};
}

// A screw would settle within a small part of a step. The expected values are those at a set speed,
// which is not solved for.
TEST(Rotor, InWaterSettlesAlikeUnderEveryDriveAndStepWithAnyInertia) {
    Dice dice(2);
    for (int i = 0; i < 72; ++i) {
        SCOPED_TRACE(i);
        const double radius = dice.scale(0.02, 2);
        const auto speed = btScalar(dice.between(5, 30) / radius);
        const double advance = i % 4 == 3 ? 0.1 * speed * radius : 0;
        Hangar tank;
        tank.timeStep = everyStep[i % 3];
        tank.environment.addWater({1000, 100, vec(-advance, 0, 0)});
        RotorSettings settings = screwOf(radius);
        if (i >= 36) settings.inertia = btScalar(std::pow(radius, 5) * dice.scale(1e-3, 10));
        RotorAction screw(tank.environment, tank.addStand(), settings);
        screw.setCollective(btScalar(dice.between(0.3, 0.7)));
        screw.setSpeed(speed);
        tank.run(Seconds{0.2});
        const btScalar thrust = screw.thrust(), power = screw.power();
        EXPECT_LT(figureOfMerit(thrust, power, radius, 1000), 1);

        const auto expectShareOfSpeed = [&](double share) {
            tank.run(Seconds{0.3 + 30 / speed});
            EXPECT_NEAR(screw.speed() / speed, share, 0.005);
            EXPECT_NEAR(screw.thrust() / thrust, share * share, 0.01);
            screw.setSpeed(0);
        };
        screw.setSpeed(0);
        screw.setPower(power);
        expectShareOfSpeed(1);
        screw.setGovernor(speed, 2 * power);
        expectShareOfSpeed(1);
        if (advance > 0) continue;
        // This governor has a quarter of the torque, and torque grows as the speed squared.
        screw.setGovernor(4 * speed, power);
        expectShareOfSpeed(0.5);
    }
}

struct WeightlessVacuum : Hangar {
    explicit WeightlessVacuum(double step) {
        timeStep = step;
        world.setGravity({0, 0, 0});
        environment.setAir({{0, 0, 0}, {}, {}, 0});
    }
};

TEST(Rotor, IsStoppedByItsFrictionWhichTurnsItsBody) {
    for (const double step : everyStep) {
        WeightlessVacuum hangar(step);
        btRigidBody& body = hangar.addFree(Kilograms{10}, 9);
        RotorSettings settings;
        settings.inertia = 1;
        settings.friction = 5;
        RotorAction rotor(hangar.environment, body, settings);
        rotor.setSpeed(10);
        rotor.setPower(0);
        hangar.run(Seconds{1});
        EXPECT_NEAR(rotor.speed(), 10 - 5 - 5.0 / 9, 0.03);
        EXPECT_EQ(rotor.power(), 0);
        // The two end with the same spin, and with the angular momentum that the rotor had.
        hangar.run(Seconds{2});
        EXPECT_EQ(rotor.speed(), 0);
        EXPECT_NEAR(body.getAngularVelocity().y(), 1, 0.005);
    }
}

TEST(Rotor, OutOfItsMediumGivesNoThrustAndCoastsToRest) {
    Hangar hangar;
    hangar.timeStep = 1.0 / 30;
    RotorAction screw(hangar.environment, hangar.addStand(), screwOf(0.15));
    screw.setCollective(0.4F);
    screw.setSpeed(177);
    hangar.step();
    // It takes 20 kW at this speed in water, which is 816 times as dense.
    EXPECT_THAT(screw.power() / (20e3 / 816), AllOf(Gt(0.5), Lt(2)));
    EXPECT_EQ(screw.thrust(), 0);
    screw.setPower(0);
    hangar.run(Seconds{1});
    EXPECT_GT(screw.speed(), 100);
    hangar.run(Seconds{40});
    EXPECT_EQ(screw.speed(), 0);
}

// First-harmonic flapping theory, for a teetering rotor with a uniform inflow.
TEST(Rotor, FlapsBackInAnEdgewiseFlowAndFollowsItsCyclic) {
    for (const Handedness handedness : {Handedness::Right, Handedness::Left}) {
        Hangar hangar;
        RotorSettings settings = lightRotor();
        settings.handedness = handedness;
        settings.hingeOffset = 0;
        RotorAction rotor(hangar.environment, hangar.addStand(), settings);
        rotor.setSpeed(35);
        rotor.setCollective(0.1F);
        rotor.setCyclic({0.06F, 0, -0.08F});
        hangar.run(Seconds{1});
        EXPECT_LT(rotor.discNormal().distance(vec(0.06, 0.995, -0.08)), 0.005);

        rotor.setCyclic({0, 0, 0});
        hangar.setWind({-26, 0, 0});
        hangar.run(Seconds{1});
        const double advance = 26.0 / 175;
        const double inflow = rotor.inducedVelocity() / 175;
        EXPECT_NEAR(-rotor.discNormal().x() /
                        (2 * advance * (0.4 / 3 - inflow) / (1 - advance * advance / 2)),
                    1, 0.1);
        // Glauert's induced velocity in fast flight is T / 2ρAV. Tip loss and an uneven load add up
        // to a fifth to that.
        const double ideal = rotor.thrust() / (2 * airDensity * pi * 25 * 26);
        EXPECT_THAT(rotor.inducedVelocity() / ideal, AllOf(Gt(1), Lt(1.2)));
    }
}

TEST(Rotor, PrecessesItsBodyAsAGyroscopeDoes) {
    for (const double step : everyStep) {
        WeightlessVacuum hangar(step);
        btRigidBody& body = hangar.addFree(Kilograms{10}, 1);
        RotorSettings settings;
        settings.inertia = 0.01F;
        RotorAction rotor(hangar.environment, body, settings);
        rotor.setSpeed(100);
        // It nutates at the rotor's momentum over the body's inertia, which is 1 rad/s.
        body.setAngularVelocity({0.01F, 0, 0});
        hangar.run(Seconds{pi / 2});
        EXPECT_LT(body.getAngularVelocity().distance(vec(0, 0, -0.01)), 4e-4);
        rotor.setSpeed(5e4F);
        hangar.run(Seconds{2});
        EXPECT_LT(body.getAngularVelocity().length(), 0.0101);
    }
}

// The gyroscopic torque, the flapping and the blades' loads are all stiff for a light body.
TEST(Rotor, ThatTurnsFreelyOnRandomBodiesOnlyLosesEnergy) {
    Dice dice(1);
    for (int i = 0; i < 150; ++i) {
        const bool inWater = i % 4 == 0;
        const double radius = dice.scale(0.02, 5);
        const double size = radius * dice.scale(0.2, 3);
        const double mass =
            (inWater ? 1000 : airDensity) * std::pow(radius, 3) * dice.scale(1, 300);
        const double tipSpeed = radius * dice.scale(20, 1000);
        const auto anyWay = [&] { return dice.turnedAt(0, 0, 0).getBasis()[0]; };
        Hangar hangar;
        hangar.timeStep = everyStep[i % 3];
        hangar.world.setGravity({0, 0, 0});
        if (inWater) hangar.environment.addWater({1000, 1e5F});
        btRigidBody& body =
            hangar.addBody(box(size, size / 4, size / 2), Kilograms{mass}, at(0, 0, 0));
        RotorSettings settings{anyWay() * btScalar(size / 2), anyWay(), btScalar(radius), 3,
                               btScalar(radius * dice.scale(0.04, 0.3))};
        settings.medium = inWater ? Medium::Water : Medium::Air;
        settings.inertia = btScalar(mass * size * size * dice.scale(3e-4, 0.02));
        if (dice.below(2) == 0) settings.hingeOffset = btScalar(dice.between(0, 0.15));
        RotorAction rotor(hangar.environment, body, settings);
        rotor.setCollective(btScalar(dice.between(-0.1, 0.4)));
        rotor.setSpeed(btScalar(tipSpeed / radius));
        rotor.setPower(0);
        body.setLinearVelocity(anyWay() * btScalar(tipSpeed / 10));
        body.setAngularVelocity(anyWay());
        const auto twiceEnergy = [&] {
            const btVector3 spin = body.getAngularVelocity() * body.getWorldTransform().getBasis();
            return mass * body.getLinearVelocity().length2() +
                   spin.dot(body.getLocalInertia() * spin) +
                   *settings.inertia * std::pow(rotor.speed() + spin.dot(settings.axis), 2);
        };
        const double start = twiceEnergy();
        hangar.run(Seconds{2});
        EXPECT_LT(twiceEnergy() / start, 1.01) << i;
        EXPECT_THAT(hangar.errors, ::testing::IsEmpty()) << i;
    }
}

// These bodies turn by more than Bullet's 45° in a step, and some rotors have more inertia than
// they.
TEST(Rotor, ThatTurnsFreelyAddsNoEnergyToATumblingBodyInAnyStep) {
    Dice dice(3);
    for (int i = 0; i < 200; ++i) {
        const bool inWater = i % 4 == 0;
        const double radius = dice.scale(0.02, 0.5);
        const double size = radius * dice.scale(0.2, 1);
        const double mass = (inWater ? 1000 : airDensity) * std::pow(radius, 3) * dice.scale(1, 30);
        const auto anyWay = [&] { return dice.turnedAt(0, 0, 0).getBasis()[0]; };
        Hangar hangar;
        hangar.timeStep = 1.0 / 30;
        hangar.world.setGravity({0, 0, 0});
        if (inWater) hangar.environment.addWater({1000, 1e5F});
        btRigidBody& body =
            hangar.addBody(box(size, size / 4, size / 2), Kilograms{mass}, at(0, 0, 0));
        RotorSettings settings{anyWay() * btScalar(size / 2), anyWay(), btScalar(radius), 3,
                               btScalar(radius * dice.scale(0.04, 0.3))};
        settings.medium = inWater ? Medium::Water : Medium::Air;
        settings.inertia = btScalar(mass * size * size * dice.scale(3e-4, 0.5));
        if (i % 3 != 0) settings.hingeOffset = btScalar(dice.between(0, 0.15));
        RotorAction rotor(hangar.environment, body, settings);
        rotor.setCollective(btScalar(dice.between(-0.1, 0.4)));
        rotor.setSpeed(btScalar(dice.scale(20, 1000)));
        rotor.setPower(0);
        body.setLinearVelocity(anyWay() * btScalar(rotor.speed() * radius / 10));
        body.setAngularVelocity(anyWay() * 60);
        const auto spin = [&] {
            return body.getAngularVelocity() * body.getWorldTransform().getBasis();
        };
        // The rotor's speed is relative to the body as it turned at the step's start.
        const auto twiceEnergy = [&](const btVector3& spinAtStart) {
            return mass * body.getLinearVelocity().length2() +
                   spin().dot(body.getLocalInertia() * spin()) +
                   *settings.inertia * std::pow(rotor.speed() + spinAtStart.dot(settings.axis), 2);
        };
        const double start = twiceEnergy(spin());
        for (int k = 0; k < 30; ++k) {
            const btVector3 before = spin();
            hangar.step();
            ASSERT_LT(twiceEnergy(before) / start, 1.01) << i << ", step " << k;
        }
    }
}

TEST(Rotor, TurnsOnAKinematicBody) {
    Hangar hangar;
    hangar.setWind({0, 10, 0});
    btRigidBody& tower = hangar.addBody(box(1, 1, 1), Kilograms{0}, at(0, 0, 0));
    tower.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    RotorAction onTower(hangar.environment, tower, {});
    RotorAction onStand(hangar.environment, hangar.addStand(at(50, 0, 0)), {});
    for (RotorAction* rotor : {&onTower, &onStand}) rotor->setCollective(-0.2F);
    hangar.run(Seconds{5});
    EXPECT_GT(onStand.speed(), 10);
    EXPECT_FLOAT_EQ(onTower.speed(), onStand.speed());
}

TEST(Rotor, LiftsAMultibodyByALightLink) {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btMultiBodyConstraintSolver solver;
    btMultiBodyDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    btMultiBody craft(1, 780, {900, 900, 900}, false, false);
    craft.setupFixed(0, 20, {1, 1, 1}, -1, btQuaternion::getIdentity(), {0, 1, 0}, {0, 0.5F, 0});
    craft.finalizeMultiDof();
    craft.setLinearDamping(0);
    btSphereShape hub(0.1F);
    btMultiBodyLinkCollider collider(&craft, 0);
    collider.setCollisionShape(&hub);
    collider.setWorldTransform(at(0, 1.5, 0));
    craft.getLink(0).m_collider = &collider;
    world.addMultiBody(&craft);
    world.addCollisionObject(&collider);
    {
        Environment environment(world);
        RotorSettings settings = lightRotor();
        settings.handedness = Handedness::None;
        RotorAction rotor(environment, craft, 0, settings);
        rotor.setSpeed(35);
        rotor.setCollective(btRadians(8));
        for (int i = 0; i < 900; ++i) world.stepSimulation(btScalar(1) / 60, 0);
        // It climbs until the thrust has fallen to its weight.
        EXPECT_NEAR(rotor.thrust() / (800 * world.getGravity().length()), 1, 0.01);
        EXPECT_NEAR(craft.getBaseVel().y(), 4, 2);
    }
    world.removeCollisionObject(&collider);
    world.removeMultiBody(&craft);
}

}  // namespace
}  // namespace bt_fluid::testing
