// A sleeping body wakes for a change among its own neighbours, and for nothing else.

#include <BulletDynamics/Featherstone/btMultiBodyPoint2Point.h>
#include <gtest/gtest.h>

#include "tests/coupling/rig.h"

namespace bt_fluid::testing {
namespace {

/// A raft of 400 kg that has fallen asleep under two crates of 500 kg, one on the other.
struct LadenRaft {
    explicit LadenRaft(Form form = Form::Plain)
        : rig(1.0 / 60, worldFor(form)),
          raft(rig.add(box(3, 1, 3), Kilograms{400}, at(0, 0.345, 0), form)) {
        rig.run(Seconds{40});
        EXPECT_FALSE(raft.object->isActive());
    }

    double displacedMassAfterSettling() {
        rig.run(Seconds{40});
        return 1000 * raft.buoyancy->submergedVolume();
    }

    Rig rig;
    const Part& raft;
    const Part& lower = rig.add(box(0.8, 0.4, 0.8), Kilograms{500}, at(0, 1.045, 0));
    const Part& upper = rig.add(box(0.8, 0.4, 0.8), Kilograms{500}, at(0, 1.445, 0));
};

TEST(Waking, FollowsTheLossOfCargoAsAStrangerFallsAsleep) {
    for (const Form form : everyForm) {
        LadenRaft scene(form);
        scene.rig.add(box(10, 1, 10), Kilograms{0}, at(50, 1, 0));
        const Part& stranger = scene.rig.add(box(1, 1, 1), Kilograms{10}, at(50, 2, 0));
        while (stranger.object->isActive()) scene.rig.step();
        scene.rig.world().removeRigidBody(&scene.upper.rigid());
        EXPECT_NEAR(scene.displacedMassAfterSettling(), 900, 5) << int(form);
    }
}

TEST(Waking, FollowsAChangeOfTheCargosMass) {
    LadenRaft scene;
    scene.upper.rigid().setMassProps(100, scene.upper.inertia / 5);
    EXPECT_NEAR(scene.displacedMassAfterSettling(), 1000, 5);
}

TEST(Waking, FollowsTheLossOfCargoThatNeverSlept) {
    LadenRaft scene;
    scene.upper.object->forceActivationState(DISABLE_DEACTIVATION);
    scene.rig.run(Seconds{20});
    ASSERT_EQ(scene.raft.object->getActivationState(), WANTS_DEACTIVATION);
    scene.rig.world().removeRigidBody(&scene.upper.rigid());
    EXPECT_NEAR(scene.displacedMassAfterSettling(), 900, 5);
}

TEST(Waking, FollowsTheLossOfCargoJustAfterARestore) {
    LadenRaft scene;
    ASSERT_TRUE(scene.rig.environment.restoreState(scene.rig.environment.saveState()));
    scene.rig.world().removeRigidBody(&scene.upper.rigid());
    EXPECT_NEAR(scene.displacedMassAfterSettling(), 900, 5);
}

TEST(Waking, FollowsTheCuttingOfAMultibodysTether) {
    Rig rig(1.0 / 60, Kind::MultiBody);
    const Part& plank = rig.add(box(1, 0.2, 0.6), Kilograms{60}, at(0, -3, 0), Form::MultiBody);
    auto& tether = rig.join<btMultiBodyPoint2Point>(&rig.multiBodyOf(plank), -1, nullptr,
                                                    vec(0, -0.1, 0), vec(0, -3.1, 0));
    rig.run(Seconds{15});
    ASSERT_FALSE(plank.object->isActive());
    rig.multiBodyWorld().removeMultiBodyConstraint(&tether);
    rig.run(Seconds{15});
    EXPECT_NEAR(plank.buoyancy->submergedFraction(), 0.5, 0.01);
}

TEST(Waking, PassesOverSunkCratesWhileFarBodiesWake) {
    Rig rig;
    const Shape crate = box(1, 1, 1);
    for (int row = 0; row < 10; ++row) {
        for (int i = 0; i < 10; ++i) rig.add(crate, Kilograms{2500}, at(3 * i, -9.5, 3 * row));
    }
    for (int i = 0; i < 4; ++i) rig.add(crate, Kilograms{10}, at(494 + 3 * i, 2, 0));
    rig.add(box(200, 1, 200), Kilograms{0}, at(0, -10.5, 0));
    rig.add(box(30, 1, 30), Kilograms{0}, at(500, 1, 0));
    rig.run(Seconds{6});
    int wakings = 0;
    for (int second = 0; second < 12; ++second) {
        rig.parts[100 + second % 4].object->activate();
        rig.run(Seconds{1}, [&] {
            for (int i = 0; i < 100; ++i) wakings += rig.parts[i].object->isActive() ? 1 : 0;
        });
    }
    EXPECT_EQ(wakings, 0);
}

}  // namespace
}  // namespace bt_fluid::testing
