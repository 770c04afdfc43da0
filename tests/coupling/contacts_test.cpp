// Contacts and joints on floating bodies, scene by scene.

#include <BulletDynamics/ConstraintSolver/btNNCGConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointFeedback.h>
#include <BulletDynamics/Featherstone/btMultiBodyPoint2Point.h>
#include <BulletDynamics/MLCPSolvers/btDantzigSolver.h>
#include <BulletDynamics/MLCPSolvers/btMLCPSolver.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/coupling/rig.h"

namespace bt_fluid::testing {
namespace {

TEST(Cargo, ThatSlidesKeepsItsMomentumLessTheWatersImpulse) {
    for (const double step : everyStep) {
        for (const Form form : everyForm) {
            Rig rig(step, worldFor(form));
            const double draft = 527.0 / 32000;
            const Part& raft = rig.add(box(8, 0.3, 4), Kilograms{27}, at(0, 0.15 - draft, 0), form);
            const Part& crate = rig.add(box(0.8, 0.2, 0.8), Kilograms{500}, at(0, 0.4 - draft, 0));
            rig.run(Seconds{1});
            crate.setVelocity(vec(1, 0, 0));
            double watersImpulse = 0;
            double worst = 0;
            rig.run(Seconds{2}, [&] {
                watersImpulse += raft.waterForce().x() * step;
                const double momentum = 27 * raft.velocity().x() + 500 * crate.velocity().x();
                worst = std::max(worst, std::abs(momentum - watersImpulse - 500));
            });
            EXPECT_LT(worst, 0.03 * 500) << step << " s, form " << int(form);
        }
    }
}

/// Drops 500 kg from 2 m on a raft of 9 kg, and returns where the crate ends in the raft's frame.
btVector3 placeOfDroppedCrate(Rig& rig, Form raftForm, Form crateForm) {
    const Part& raft = rig.add(box(3, 0.2, 3), Kilograms{9}, at(0, 0.1, 0), raftForm);
    rig.run(Seconds{1});
    const Part& crate = rig.add(box(0.8, 0.8, 0.8), Kilograms{500}, at(0.5, 2.6, 0), crateForm);
    rig.run(Seconds{6});
    EXPECT_NEAR(raft.buoyancy->submergedVolume(), 0.509, 0.005);
    return raft.pose().invXform(crate.position());
}

TEST(Cargo, ThatIsDroppedOffCentreStaysAboardInEveryForm) {
    for (const double step : everyStep) {
        for (const Form raft : everyForm) {
            for (const Form crate : everyForm) {
                SCOPED_TRACE(::testing::Message() << step << " s, " << int(raft) << int(crate));
                Rig rig(step, worldFor(raft, crate));
                EXPECT_LT(placeOfDroppedCrate(rig, raft, crate).distance(vec(0.5, 0.5, 0)), 0.05);
            }
        }
    }
}

TEST(Cargo, ThatIsDroppedStaysAboardInEveryWorld) {
    for (const Kind kind : {Kind::Mt, Kind::SoftRigid, Kind::MultiBody, Kind::Deformable}) {
        for (const bool splitsIslands : {true, false}) {
            SCOPED_TRACE(::testing::Message() << "world " << int(kind) << ", " << splitsIslands);
            if (kind == Kind::Mt && !splitsIslands) continue;
            Rig rig(1.0 / 30, kind);
            rig.world().getSimulationIslandManager()->setSplitIslands(splitsIslands);
            EXPECT_LT(placeOfDroppedCrate(rig, Form::Plain, Form::Plain).distance(vec(0.5, 0.5, 0)),
                      0.05);
        }
    }
}

TEST(Cargo, ThatIsDroppedStaysAboardWithTheGamesChoiceOfSolver) {
    btDantzigSolver dantzig;
    btMLCPSolver direct(&dantzig);
    btNNCGConstraintSolver conjugateGradient;
    for (btConstraintSolver* solver :
         std::array<btConstraintSolver*, 2>{&direct, &conjugateGradient}) {
        Rig rig(1.0 / 30);
        rig.world().setConstraintSolver(solver);
        EXPECT_LT(placeOfDroppedCrate(rig, Form::Plain, Form::Plain).distance(vec(0.5, 0.5, 0)),
                  0.05);
        EXPECT_EQ(rig.world().getConstraintSolver(), solver);
    }
}

TEST(Cargo, IsCarriedWhileASecondEnvironmentComesAndGoes) {
    Rig rig;
    btRigidBody& stranger = rig.add(box(1, 1, 1), Kilograms{0}, at(50, 0, 0)).rigid();
    stranger.setMassProps(1, {1, 1, 1});
    std::optional<Environment> second(std::in_place, rig.world());
    const SpinAction spin(*second, stranger);
    EXPECT_LT(placeOfDroppedCrate(rig, Form::Plain, Form::Plain).distance(vec(0.5, 0.5, 0)), 0.05);
    second.reset();
    rig.parts[1].object->activate();
    rig.run(Seconds{1});
    EXPECT_NEAR(rig.parts[1].buoyancy->submergedVolume(), 0.509, 0.005);
}

TEST(Cargo, MeetsTheWaterUnderASleepingRaftAtOnce) {
    for (const Form form : everyForm) {
        std::vector<double> speeds;
        for (const double rest : {0.1, 20.0}) {
            Rig rig(1.0 / 60, worldFor(form));
            const Part& raft = rig.add(box(3, 0.2, 3), Kilograms{9}, at(0, 0.099, 0), form);
            rig.run(Seconds{rest});
            ASSERT_EQ(raft.object->isActive(), rest < 1);
            const Part& crate = rig.add(box(0.8, 0.8, 0.8), Kilograms{500}, at(0, 0.598, 0));
            crate.setVelocity(vec(0, -5, 0));
            rig.step();
            rig.step();
            speeds.push_back(crate.velocity().y());
        }
        // A square plate at the surface carries about 0.23·ρ·side³, or 6 t.
        EXPECT_NEAR(speeds[1], -5 * 500.0 / 6700, 0.1) << int(form);
        EXPECT_NEAR(speeds[1], speeds[0], 0.05) << int(form);
    }
}

TEST(BreakableJoint, HoldsJustAboveTheSteadyPullAndBreaksJustBelow) {
    for (const double step : everyStep) {
        for (const double rating : {0.95, 1.05, 1.15}) {
            Rig rig(step);
            const Part& held = rig.add(box(2, 0.2, 2), Kilograms{80}, at(0, -3, 0));
            auto& joint = rig.join<btPoint2PointConstraint>(held.rigid(), vec(0, 0, 0));
            joint.setBreakingImpulseThreshold(btScalar(rating * (800 - 80) * gravity * step));
            rig.run(Seconds{1});
            EXPECT_EQ(joint.isEnabled(), rating > 1) << rating << " at " << step;
        }
    }
}

TEST(BreakableJoint, OnATiltedPlateHoldsAndBreaksAtTheSameRatings) {
    for (const double rating : {0.9, 1.15}) {
        Rig rig;
        const Part& held = rig.add(box(2, 0.2, 2), Kilograms{8}, at(0, -3, 0, vec(1, 0, 1), 40));
        auto& joint = rig.join<btPoint2PointConstraint>(held.rigid(), vec(0, 0, 0));
        joint.setBreakingImpulseThreshold(btScalar(rating * (800 - 8) * gravity * rig.timeStep));
        rig.run(Seconds{1});
        EXPECT_EQ(joint.isEnabled(), rating > 1) << rating;
    }
}

TEST(Spring, UnderALightFloatStretchesByHookesLaw) {
    for (const double step : everyStep) {
        Rig rig(step);
        const Part& pontoon = rig.add(box(2, 1, 2), Kilograms{10}, at(0, 0.2, 0));
        const Part& weight = rig.add(box(0.6, 0.6, 0.6), Kilograms{1500}, at(0, -3, 0));
        auto& spring = rig.join<btGeneric6DofSpring2Constraint>(pontoon.rigid(), weight.rigid(),
                                                                at(0, -3.2, 0), at(0, 0, 0));
        spring.setLimit(1, 1, -1);
        spring.enableSpring(1, true);
        spring.setStiffness(1, 20000);
        spring.setDamping(1, 3000);
        rig.run(Seconds{20});
        const double stretch = pontoon.position().y() - weight.position().y() - 3.2;
        EXPECT_NEAR(stretch, (1500 - 216) * gravity / 20000, 0.01) << step;
    }
}

TEST(Gear, KeepsTwoPaddlesInStepSoThatTheBoatRunsStraight) {
    for (const double step : everyStep) {
        Rig rig(step);
        const Part& hull = rig.add(box(4, 0.5, 2), Kilograms{100}, at(0, 0.24, 0));
        const btVector3 axis = vec(0, 0, 1);
        for (const double side : {-1.4, 1.4}) {
            const Part& paddle = rig.add(box(1.6, 0.05, 0.6), Kilograms{2}, at(0, 0.3, side));
            rig.join<btHingeConstraint>(hull.rigid(), paddle.rigid(), vec(0, 0.06, side),
                                        vec(0, 0, 0), axis, axis)
                .enableAngularMotor(side < 0, 4, btScalar(6000 * step));
        }
        rig.join<btGearConstraint>(rig.parts[1].rigid(), rig.parts[2].rigid(), axis, axis, -1);
        rig.run(Seconds{20});
        EXPECT_LT(std::abs(hull.position().z()), 0.1 * std::abs(hull.position().x())) << step;
    }
}

TEST(HingedSheets, SettleAtTheirDraftAndSleep) {
    for (const double thickness : {0.001, 0.004}) {
        Rig rig(1.0 / 30);
        for (std::size_t i = 0; i < 5; ++i) {
            const Shape sheet = box(1, thickness, 1);
            sheet->setMargin(btScalar(thickness / 4));
            const Part& part =
                rig.add(sheet, Kilograms{300 * thickness}, at(1.05 * double(i), 0.4, 0));
            if (i == 0) continue;
            rig.join<btHingeConstraint>(rig.parts[i - 1].rigid(), part.rigid(), vec(0.525, 0, 0),
                                        vec(-0.525, 0, 0), vec(0, 0, 1), vec(0, 0, 1));
        }
        rig.run(Seconds{20});
        for (const Part& part : rig.parts) {
            EXPECT_NEAR(part.position().y() / thickness, 0.5 - 0.3, 0.01) << thickness;
            EXPECT_FALSE(part.object->isActive()) << thickness;
        }
    }
}

TEST(Glider, TurnsAlikeWithATinyLoadOnAJoint) {
    std::vector<btVector3> ends;
    for (const bool loaded : {false, true}) {
        Rig rig(1.0 / 30);
        const Part& glider = rig.add(box(0.6, 0.05, 0.05), Kilograms{0.5}, at(0, 1000, 0));
        glider.rigid().setMassProps(0.5F, vec(0.02, 0.035, 0.015));
        AeroAction flying(rig.environment, glider.rigid(), airframe(1, 0.15F));
        ASSERT_TRUE(flying.trimFor(11));
        flying.setControls({0, 0.05F});
        glider.setVelocity(vec(11, 0, 0));
        if (loaded) {
            const Part& load = rig.add(sphere(0.01), Kilograms{5e-4}, at(0, 1000, 0));
            load.setVelocity(vec(11, 0, 0));
            rig.join<btFixedConstraint>(glider.rigid(), load.rigid(), at(0, 0, 0), at(0, 0, 0));
        }
        rig.run(Seconds{10});
        ends.push_back(glider.position());
    }
    EXPECT_GT(std::abs(ends[0].z()), 10) << "it has not turned";
    EXPECT_LT(ends[0].distance(ends[1]), 0.03 * 110);
}

TEST(Cloth, AnchoredToALightRaftWeighsWhatItWeighs) {
    Rig rig(1.0 / 240, Kind::Deformable);
    const Part& raft = rig.add(box(3, 0.4, 3), Kilograms{10}, at(0, 0.197, 0));
    auto& world = static_cast<btDeformableMultiBodyDynamicsWorld&>(rig.world());
    const std::unique_ptr<btSoftBody> cloth(
        btSoftBodyHelpers::CreatePatch(world.getWorldInfo(), vec(-0.5, 2, 0), vec(0.5, 2, 0),
                                       vec(-0.5, 1, 0), vec(0.5, 1, 0), 3, 3, 0, true));
    cloth->setTotalMass(20);
    cloth->m_cfg.collisions = 0;
    world.addSoftBody(cloth.get());
    btDeformableMassSpringForce threads(1000, 10, true);
    btDeformableGravityForce weight(vec(0, -gravity, 0));
    world.addForce(cloth.get(), &threads);
    world.addForce(cloth.get(), &weight);
    for (const int node : {0, 1, 2}) cloth->appendDeformableAnchor(node, &raft.rigid());
    rig.run(Seconds{10});
    EXPECT_NEAR(1000 * raft.buoyancy->submergedVolume(), 30, 1.5);
    world.removeSoftBody(cloth.get());
}

/// Returns the speed at which a floating cube leaves a wall over the speed at which it met it.
double reboundOverApproach(double step, Form form, double gap) {
    Rig rig(step, worldFor(form));
    rig.add(box(1, 20, 20), Kilograms{0}, at(0.5, 0, 0)).object->setRestitution(1);
    const Part& cube = rig.add(box(1, 1, 1), Kilograms{500}, at(-0.5 - gap, 0, 0), form);
    if (form != Form::MultiBody) cube.rigid().setAngularFactor(0);
    cube.object->setRestitution(0.8F);
    cube.object->setFriction(0);
    cube.setVelocity(vec(2, 0, 0));
    double approach = 2;
    double rebound = 0;
    rig.run(Seconds{1}, [&] {
        const double speed = cube.velocity().x();
        if (speed > 0 && rebound == 0) approach = speed;
        rebound = std::max(rebound, -speed);
    });
    return rebound / approach;
}

TEST(Bounce, OffAWallKeepsItsRestitution) {
    // Bullet adds a push for the depth to which a body has entered the wall when it is found there.
    EXPECT_NEAR(reboundOverApproach(1.0 / 60, Form::Plain, 0.8), 0.8, 0.2 * 0.8);
    for (const double step : everyStep) {
        for (const Form form : everyForm) {
            EXPECT_NEAR(reboundOverApproach(step, form, -1e-4), 0.8, 0.05)
                << step << " s, form " << int(form);
        }
    }
}

TEST(PaddleWheel, ObeysItsMotorAndDrivesTheBoatAlikeAtEveryStep) {
    std::vector<double> distances;
    for (const double step : everyStep) {
        Rig rig(step);
        const Part& hull = rig.add(box(3, 0.5, 2), Kilograms{450}, at(0, 0.15, 0));
        const Part& paddle = rig.add(box(1.2, 0.05, 1), Kilograms{1.8}, at(-2.3, 0.2, 0));
        const btVector3 axis = vec(0, 0, 1);
        rig.join<btHingeConstraint>(hull.rigid(), paddle.rigid(), vec(-2.3, 0.05, 0), vec(0, 0, 0),
                                    axis, axis)
            .enableAngularMotor(true, 10, btScalar(3000 * step));
        double fastest = 0;
        rig.run(Seconds{10}, [&] {
            fastest = std::max<double>(fastest, (paddle.spin() - hull.spin()).length());
        });
        EXPECT_NEAR(fastest, 10, 0.5) << step;
        distances.push_back(hull.position().x());
    }
    EXPECT_NEAR(distances[0] / distances[2], 1, 0.1);
    EXPECT_NEAR(distances[1] / distances[2], 1, 0.1);
}

TEST(Chain, MovesAlikeAsAMultibodyAndAsJoinedRigidBodies) {
    const std::vector<double> masses{3, 150, 10, 60};
    const Shape plank = box(0.9, 0.2, 0.6);
    const btTransform start = at(0, -2, 0, vec(0, 0, 1), 10);
    Rig articulated(1.0 / 240, Kind::MultiBody);
    articulated.addMultiBodyChain(plank, masses, 1, Rig::Joint::Hinge, start);
    Rig joined(1.0 / 240);
    for (std::size_t i = 0; i < masses.size(); ++i) {
        const Part& part = joined.add(plank, Kilograms{masses[i]}, start * at(double(i), 0, 0));
        if (i == 0) continue;
        joined.join<btHingeConstraint>(joined.parts[i - 1].rigid(), part.rigid(), vec(0.5, 0, 0),
                                       vec(-0.5, 0, 0), vec(0, 0, 1), vec(0, 0, 1));
    }
    articulated.run(Seconds{0.6});
    joined.run(Seconds{0.6});
    EXPECT_GT(joined.parts[0].position().y(), -1.8) << "the chain has not moved";
    for (std::size_t i = 0; i < masses.size(); ++i) {
        EXPECT_LT(articulated.parts[i].position().distance(joined.parts[i].position()), 0.01) << i;
    }
}

TEST(MultiBodyJoints, ReportThePhysicalLoadFromTheFirstSubstep) {
    for (const Kind kind : {Kind::MultiBody, Kind::Deformable}) {
        // A tether holds a light base, with a light link above it, under water.
        Rig rig(1.0 / 60, kind);
        rig.addMultiBodyChain(box(0.5, 1, 1), {20, 50}, 1, Rig::Joint::Ball,
                              at(0, -5, 0, vec(0, 0, 1), 90));
        btMultiBody& multiBody = rig.multiBodyOf(rig.parts[0]);
        auto& tether =
            rig.join<btMultiBodyPoint2Point>(&multiBody, -1, nullptr, vec(0, 0, 0), vec(0, -5, 0));
        tether.setMaxAppliedImpulse(1e6F);
        btMultiBodyJointFeedback feedback;
        multiBody.getLink(0).m_jointFeedback = &feedback;
        for (int step = 0; step < 5; ++step) {
            rig.step();
            EXPECT_NEAR(std::abs(tether.getAppliedImpulse(1)) / rig.timeStep, 930 * gravity, 90);
            EXPECT_NEAR(feedback.m_reactionForces.getLinear().length(), 450 * gravity, 45);
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
