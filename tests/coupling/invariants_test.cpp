// Seeded random scenes, held to the laws that any coupling of a fluid to contacts and joints must
// obey. Steps are from 1/240 to 1/30 s, and masses in one scene differ by up to 1,000 times.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/coupling/rig.h"
#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

/// A sanitizer makes each case about fifteen times slower, and needs fewer to reach all the code.
constexpr std::uint64_t trials(std::uint64_t count) {
    return BT_FLUID_IS_SANITIZED ? count / 20 : count;
}

double randomStep(Dice& dice) {
    return 1 / dice.scale(30, 240);
}

WaterSettings randomSea(Dice& dice) {
    WaterSettings sea;
    sea.waves = jonswapWaves({btScalar(dice.between(0.2, 1.5)), btScalar(dice.between(5, 8))});
    sea.current = vec(dice.between(0, 1), 0, 0);
    return sea;
}

/// From foam to lead, so that parts of one size differ in mass by up to 1,000 times.
double randomDensity(Dice& dice) {
    return dice.scale(11, 11000);
}

enum class Assembly { BallChain, HingeChain, MultiBodyChain, Stack, Impact };
constexpr Assembly everyAssembly[] = {Assembly::BallChain, Assembly::HingeChain,
                                      Assembly::MultiBodyChain, Assembly::Stack, Assembly::Impact};

Kind worldFor(Assembly assembly) {
    return assembly == Assembly::MultiBodyChain ? Kind::MultiBody : Kind::Discrete;
}

/// Adds planks that are joined end to end, a little above or below the surface.
void addChain(Rig& rig, Dice& dice, Assembly assembly, double size) {
    const Shape plank = box(size, size * dice.between(0.1, 0.4), size * dice.between(0.2, 1));
    std::vector<double> masses(2 + dice.below(7));
    for (double& mass : masses) mass = randomDensity(dice) * *volumeOf(*plank);
    const btTransform start =
        at(0, size * dice.between(-1, 1), 0, vec(dice.between(-2, 2), 0, 1), dice.between(-30, 30));
    const double pitch = 1.2 * size;
    if (assembly == Assembly::MultiBodyChain) {
        rig.addMultiBodyChain(plank, masses, pitch, Rig::Joint::Hinge, start);
        return;
    }
    const btVector3 end = vec(pitch / 2, 0, 0);
    const btVector3 axis = vec(0, 0, 1);
    for (std::size_t i = 0; i < masses.size(); ++i) {
        btRigidBody& body =
            rig.add(plank, Kilograms{masses[i]}, start * at(pitch * double(i), 0, 0)).rigid();
        if (i == 0) continue;
        btRigidBody& before = rig.parts[i - 1].rigid();
        if (assembly == Assembly::BallChain) {
            rig.join<btPoint2PointConstraint>(before, body, end, -end);
        } else {
            rig.join<btHingeConstraint>(before, body, end, -end, axis, axis);
        }
    }
}

/// Adds a raft at its draft, with crates that rest on it or one that is thrown at it.
void addLoadedRaft(Rig& rig, Dice& dice, Assembly assembly, double size) {
    const double density = dice.scale(3, 600);
    const double thickness = 0.4 * size;
    const double deck = thickness * (1 - density / 1000);
    const double raftMass = density * 9 * size * size * thickness;
    rig.add(box(3 * size, thickness, 3 * size), Kilograms{raftMass},
            at(0, deck - thickness / 2, 0));
    const std::size_t crates = assembly == Assembly::Stack ? 1 + dice.below(4) : 1;
    const double mass = std::min(raftMass * dice.scale(0.01, 1000), 5000 * std::pow(size, 3));
    const double gap = assembly == Assembly::Stack ? 0 : size * dice.between(0, 2);
    const double x = size * dice.between(-1, 1);
    for (std::size_t i = 0; i < crates; ++i) {
        rig.add(box(size, 0.6 * size, size), Kilograms{mass / double(crates)},
                at(x, deck + gap + size * (0.3 + 0.6 * double(i)), 0));
    }
    if (assembly == Assembly::Impact) {
        rig.parts.back().setVelocity(vec(dice.between(-2, 2), dice.between(-2, 0), 0));
    }
}

void addAssembly(Rig& rig, Dice& dice, Assembly assembly, double size) {
    if (assembly == Assembly::Stack || assembly == Assembly::Impact) {
        addLoadedRaft(rig, dice, assembly, size);
    } else {
        addChain(rig, dice, assembly, size);
    }
}

TEST(Coupling, AddsNoEnergyInStillWater) {
    for (std::uint64_t trial = 0; trial < trials(300); ++trial) {
        Dice dice(trial);
        const Assembly assembly = everyAssembly[trial % std::size(everyAssembly)];
        Rig rig(randomStep(dice), worldFor(assembly));
        const double size = dice.scale(0.5, 3);
        addAssembly(rig, dice, assembly, size);

        // The water starts at rest, so whatever energy it has later came from the bodies.
        std::vector<double> energies;
        double scale = 0;
        for (const Part& part : rig.parts) {
            scale += std::max(part.mass, 1000 * double(part.buoyancy->volume())) * gravity * size;
        }
        for (int step = 0; step * rig.timeStep < 4; ++step) {
            double energy = 0;
            for (const Part& part : rig.parts) energy += part.energy();
            rig.step();
            for (const Part& part : rig.parts) energy += part.displacementEnergy();
            energies.push_back(energy);
        }
        const double gain = *std::max_element(energies.begin(), energies.end()) - energies.front();
        EXPECT_LT(gain, 1e-3 * scale) << "seed " << trial;
        EXPECT_LT(energies.back(), energies.front()) << "seed " << trial;
    }
}

TEST(Coupling, KeepsEveryAssemblyBoundedInWaves) {
    for (std::uint64_t trial = 0; trial < trials(200); ++trial) {
        Dice dice(trial + 1000);
        const Assembly assembly = everyAssembly[trial % std::size(everyAssembly)];
        const double step = randomStep(dice);
        Rig rig(step, worldFor(assembly), randomSea(dice));
        const double size = dice.scale(0.5, 3);
        addAssembly(rig, dice, assembly, size);

        // In four seconds nothing can outrun a free fall, and the sea adds less than 5 m/s.
        double fastest = 0;
        rig.run(Seconds{4}, [&] {
            double mass = 0;
            double twiceEnergy = 0;
            for (const Part& part : rig.parts) {
                mass += part.mass;
                twiceEnergy += part.mass * part.velocity().length2();
            }
            const double speed = std::sqrt(twiceEnergy / mass);
            if (!(speed < fastest)) fastest = speed;
        });
        EXPECT_LT(fastest, 4 * gravity + 5) << "seed " << trial;
    }
}

/// A ball under water carries half its displaced mass in every direction (Lamb, §92).
double virtualMassOf(const Part& ball) {
    return ball.mass + 500 * double(ball.buoyancy->volume());
}

/// Adds a ball far under water that feels only its added mass, and neither rises nor sinks.
Part& addInviscidBall(Rig& rig, Dice& dice, double radius, const btVector3& position) {
    const Shape shape = sphere(radius);
    Part& ball = rig.add(shape, Kilograms{randomDensity(dice) * *volumeOf(*shape)},
                         at(position.x(), position.y() - 100, position.z()));
    ball.buoyancy->setSettings(withoutDrag());
    ball.rigid().setGravity({0, 0, 0});
    ball.rigid().setActivationState(DISABLE_DEACTIVATION);
    return ball;
}

TEST(Coupling, ConservesTheMomentumOfBodiesAndWater) {
    for (std::uint64_t trial = 0; trial < trials(100); ++trial) {
        Dice dice(trial + 2000);
        Rig rig(randomStep(dice));
        const std::size_t count = 2 + dice.below(10);
        for (std::size_t i = 0; i < count; ++i) {
            Part& ball = addInviscidBall(rig, dice, 0.4, vec(double(i), 0, 0));
            ball.setVelocity(vec(dice.between(-2, 2), dice.between(-1, 1), dice.between(-1, 1)));
            if (i == 0 || trial % 2 == 0) continue;  // The loose ones collide.
            rig.join<btPoint2PointConstraint>(rig.parts[i - 1].rigid(), ball.rigid(),
                                              vec(0.5, 0, 0), vec(-0.5, 0, 0));
        }
        const auto momentum = [&] {
            btVector3 sum(0, 0, 0);
            for (const Part& ball : rig.parts) sum += ball.velocity() * virtualMassOf(ball);
            return sum;
        };
        double scale = 0;
        for (const Part& ball : rig.parts) scale += ball.velocity().length() * virtualMassOf(ball);
        const btVector3 before = momentum();
        rig.run(Seconds{2});
        EXPECT_LT(momentum().distance(before), 1e-3 * scale) << "seed " << trial;
    }
}

TEST(Coupling, ReportsTheImpulseOfAnImpactBetweenVirtualMasses) {
    for (std::uint64_t trial = 0; trial < trials(100); ++trial) {
        Dice dice(trial + 3000);
        Rig rig(randomStep(dice));
        const double speed = dice.between(0.5, 3);
        const double restitution = dice.between(0, 1);
        const double radius = dice.scale(0.1, 1);
        Part& striker = addInviscidBall(rig, dice, radius, vec(0, 0, 0));
        Part& target = addInviscidBall(rig, dice, 0.5, vec(radius + 0.5 - 1e-5, 0, 0));
        striker.object->setRestitution(btScalar(restitution));
        target.object->setRestitution(1);
        striker.setVelocity(vec(speed, 0, 0));
        rig.step();

        const double reducedMass = 1 / (1 / virtualMassOf(striker) + 1 / virtualMassOf(target));
        const double impulse = (1 + restitution) * reducedMass * speed;
        const btPersistentManifold& contact =
            *rig.world().getDispatcher()->getManifoldByIndexInternal(0);
        EXPECT_NEAR(contact.getContactPoint(0).getAppliedImpulse() / impulse, 1, 0.005) << trial;
        EXPECT_NEAR(target.velocity().x() * virtualMassOf(target) / impulse, 1, 0.005) << trial;
    }
}

TEST(Coupling, ReportsATethersPullFromTheFirstSubstep) {
    for (std::uint64_t trial = 0; trial < trials(100); ++trial) {
        Dice dice(trial + 4000);
        Rig rig(randomStep(dice));
        const btVector3 size = vec(dice.scale(0.3, 3), dice.scale(0.1, 1), dice.scale(0.3, 3));
        const double volume = size.x() * size.y() * size.z();
        const double density = trial % 2 == 0 ? dice.scale(2, 800) : dice.scale(1200, 11000);
        Part& held = rig.add(box(size.x(), size.y(), size.z()), Kilograms{density * volume},
                             dice.turnedAt(0, -10, 0));
        btJointFeedback feedback;
        rig.join<btPoint2PointConstraint>(held.rigid(), vec(0, 0, 0)).setJointFeedback(&feedback);
        for (int step = 0; step < 5; ++step) {
            rig.step();
            const double pull = (density - 1000) * volume * gravity;
            EXPECT_LT(feedback.m_appliedForceBodyA.distance(vec(0, pull, 0)), 0.02 * std::abs(pull))
                << "seed " << trial << ", step " << step;
        }
    }
}

TEST(Coupling, LeavesVelocitiesThatObeyAMotorizedHinge) {
    for (std::uint64_t trial = 0; trial < trials(100); ++trial) {
        Dice dice(trial + 5000);
        const double step = randomStep(dice);
        Rig rig(step, Kind::Discrete, trial % 2 == 0 ? WaterSettings{} : randomSea(dice));
        // Without error correction, the joint allows no relative velocity at all.
        rig.world().getSolverInfo().m_erp = 0;
        const Part& hull = rig.add(box(3, 0.6, 2), Kilograms{dice.scale(100, 2000)}, at(0, 0, 0));
        const Part& paddle = rig.add(box(dice.between(0.4, 1.4), 0.05, 1),
                                     Kilograms{hull.mass * dice.scale(1e-3, 0.1)}, at(-2.3, 0, 0));
        const btVector3 pivot = vec(-2.3, 0, 0);
        const btVector3 axis = vec(0, 0, 1);
        const double rate = dice.between(1, 10);
        auto& hinge = rig.join<btHingeConstraint>(hull.rigid(), paddle.rigid(), pivot, vec(0, 0, 0),
                                                  axis, axis);
        hinge.setUseFrameOffset(false);
        hinge.enableAngularMotor(true, btScalar(rate), 1e9F);
        for (int i = 0; i * rig.timeStep < 1; ++i) {
            const btMatrix3x3 basis = hull.pose().getBasis();
            rig.step();
            ASSERT_LT(hull.velocityAt(basis * pivot).distance(paddle.velocity()), 0.01) << trial;
            ASSERT_NEAR((hull.spin() - paddle.spin()).dot(basis * axis), rate, 0.01) << trial;
        }
    }
}

/// Returns the greatest speed of a boat on a rope of floating links, in a sea with a current.
double fastestOnMooring(Rig& rig, std::size_t linkCount, double radius, double density,
                        double boatMass, Seconds time) {
    constexpr double pitch = 0.5;
    const Shape link = std::make_shared<btCapsuleShapeX>(radius, pitch - 2 * radius);
    const btTransform bow = at(0, rig.water.heightAt({0, 0, 0}), 0, vec(0, 0, 1), 30);
    const btVector3 end = vec(pitch / 2, 0, 0);
    for (std::size_t i = 0; i < linkCount; ++i) {
        btRigidBody& body = rig.add(link, Kilograms{density * *volumeOf(*link)},
                                    bow * at(pitch * (double(i) + 0.5 - double(linkCount)), 0, 0))
                                .rigid();
        if (i == 0) rig.join<btPoint2PointConstraint>(body, -end);
        if (i > 0) rig.join<btPoint2PointConstraint>(rig.parts[i - 1].rigid(), body, end, -end);
    }
    const Part& boat = rig.add(box(5, 1, 2), Kilograms{boatMass}, at(2.5, bow.getOrigin().y(), 0));
    rig.join<btPoint2PointConstraint>(rig.parts[linkCount - 1].rigid(), boat.rigid(), end,
                                      vec(-2.5, 0, 0));
    double fastest = 0;
    rig.run(time, [&] {
        if (const double speed = boat.velocity().length(); !(speed < fastest)) fastest = speed;
    });
    return fastest;
}

TEST(Mooring, HoldsABoatInASeaAndACurrent) {
    for (const double step : everyStep) {
        Rig rig(step, Kind::Discrete, {1000, 0, vec(1, 0, 0), jonswapWaves({1.5, 5})});
        EXPECT_LT(fastestOnMooring(rig, 20, 0.02, 950, 1500, Seconds{30}), 5) << step;
    }
}

TEST(Soak, LaunchesNoneOfFiveHundredMooredBoats) {
    for (std::uint64_t trial = 0; trial < trials(500); ++trial) {
        Dice dice(trial + 6000);
        const double step = randomStep(dice);
        Rig rig(step, Kind::Discrete, randomSea(dice));
        const auto linkCount = std::size_t(dice.scale(5, 61));
        const double radius = dice.scale(0.01, 0.06);
        const double density = dice.scale(200, 7800);
        const double boatMass = dice.scale(300, 5000);
        EXPECT_LT(fastestOnMooring(rig, linkCount, radius, density, boatMass, Seconds{6}), 5)
            << "seed " << trial;
    }
}

}  // namespace
}  // namespace bt_fluid::testing
