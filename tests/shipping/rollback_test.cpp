#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <optional>

#include "tests/support/dice.h"
#include "tests/support/saved_scene.h"

namespace bt_fluid::testing {
namespace {

using ::testing::HasSubstr;

struct BodyState {
    btTransform pose;
    btVector3 linear, angular;
    int activation;
    btScalar idleFor;
};

struct Snapshot {
    std::vector<BodyState> bodies;
    Bytes fluids;
};

/// Every kind of action, in a game whose inputs depend on the frame alone.
class Harbor {
public:
    explicit Harbor(int crates = 40) {
        pool.environment.setAir({vec(3, 0, 1), {1.5F}});
        pond_ = &pool.environment.addWater(
            {800, 5, vec(0, 0, 0), {}, Region::box(at(0, 4, -60), vec(20, 3, 20))});
        const Shape crate = box(1, 0.6, 0.8);
        for (int i = 0; i < crates; ++i) {
            const btTransform pose = at(4 * i, i % 9 - 2, 0, vec(1, i, 2), 11 * i);
            floating.emplace_back(std::in_place, pool.environment, add(crate, 40 + 15 * i, pose));
        }
        floating.emplace_back(std::in_place, pool.environment,
                              add(crate, 300, at(0, 4.83125, -60)));
        btRigidBody& raft = add(box(3, 0.3, 3), 81, at(0, 0.09, 20));
        floating.emplace_back(std::in_place, pool.environment, raft);
        add(sphere(0.2), 200, at(0, 0.6, 20)).setAngularFactor(0);

        btRigidBody& boat = add(box(4, 1, 2), 1500, at(0, 0.3, 40));
        floating.emplace_back(
            std::in_place, pool.environment, boat,
            BuoyancySettings{nullptr, {rudderAt(vec(-2.4, -0.3, 0), 0.5F, 0.3F)}});
        flooding_.emplace(pool.environment, boat);
        PropellerSettings outboard{vec(-2, -0.5, 0), vec(1, 0, 0), 0.3F, 3e3F, Medium::Water};
        outboard.maxSteering = 0.5F;
        screw_.emplace(pool.environment, boat, outboard);
        sail_.emplace(pool.environment, boat, SailSettings{});
        keel_.emplace(pool.environment, boat, SelfRightingSettings{50});

        btRigidBody& plane = add(box(1, 0.1, 0.1), 1, at(0, 30, 80));
        plane.setLinearVelocity(vec(12, 0, 0));
        Wing tail{vec(-0.5, 0, 0), vec(1, 0, 0), vec(0, 1, 0), 0.4F, 0.1F};
        tail.controls = {{}};
        wings_.emplace(pool.environment, plane, AeroSettings{nullptr, {Wing{}, tail}});
        btRigidBody& toy = add(box(1, 0.2, 1), 5, at(0, 90, 120));
        arcade_.emplace(pool.environment, toy, ArcadeAeroSettings{});
        spin_.emplace(pool.environment, toy);
    }

    /// Gives all that the game can see, frame by frame.
    std::vector<double> play(int from, int to) {
        std::vector<double> seen;
        for (int frame = from; frame < to; ++frame) {
            steer(frame);
            pool.step();
            look(seen);
            while (frame % 50 == 49) {
                const std::optional<WaterEvent> event = pool.environment.nextWaterEvent();
                if (!event) break;
                const auto body = std::find(bodies.begin(), bodies.end(), event->body);
                seen.insert(seen.end(), {event->time, event->energy, double(body - bodies.begin()),
                                         event->water == &pool.water ? 1.0 : 0.0});
            }
        }
        return seen;
    }

    void look(std::vector<double>& seen) const {
        const auto note = [&](const btVector3& v) {
            seen.insert(seen.end(), {v.x(), v.y(), v.z()});
        };
        for (const btRigidBody* body : bodies) note(body->getWorldTransform()(vec(1, 2, 3)));
        for (const auto& action : floating)
            note(action->force() + action->loads().addedMass.force + action->centerOfBuoyancy());
        note(wings_->force() + sail_->force() + arcade_->lift() +
             pool.environment.windAt(vec(0, 0, 0)));
        note(vec(screw_->thrust(), flooding_->waterIn(0).volume, pool.water.heightAt({1, 0, 1})));
    }

    Snapshot save() {
        Snapshot snapshot;
        for (const btRigidBody* body : bodies) {
            snapshot.bodies.push_back({body->getWorldTransform(), body->getLinearVelocity(),
                                       body->getAngularVelocity(), body->getActivationState(),
                                       body->getDeactivationTime()});
        }
        putBack(snapshot.bodies);
        snapshot.fluids = pool.environment.saveState();
        return snapshot;
    }

    bool restore(const Snapshot& snapshot) {
        putBack(snapshot.bodies);
        return pool.environment.restoreState(snapshot.fluids);
    }

    Pool pool;
    std::vector<btRigidBody*> bodies;
    std::deque<std::optional<BuoyancyAction>> floating;

private:
    btRigidBody& add(const Shape& shape, double mass, const btTransform& pose) {
        return *bodies.emplace_back(&pool.addBody(shape, Kilograms{mass}, pose));
    }

    /// Bullet's contacts cannot be saved, so they are dropped on saving and restoring alike.
    void putBack(const std::vector<BodyState>& states) {
        for (btRigidBody* body : bodies) pool.world.removeRigidBody(body);
        pool.world.getBroadphase()->resetPool(pool.world.getDispatcher());
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            btRigidBody& body = *bodies[i];
            body.setLinearVelocity(states[i].linear);
            body.setAngularVelocity(states[i].angular);
            body.setCenterOfMassTransform(states[i].pose);
            pool.world.addRigidBody(&body);
            body.forceActivationState(states[i].activation);
            body.setDeactivationTime(states[i].idleFor);
        }
    }

    void steer(int frame) {
        if (frame == 10) screw_->setThrottle(0.7F);
        if (frame == 20) arcade_->setControls({0.2F, 0.1F, 0, 1});
        if (frame == 40) flooding_->addHole({vec(1, -0.5, 0.5), 0.02F});
        if (frame == 60) pool.water.fadeToWaves({{0.3F, 25}, {0.1F, 12, vec(1, 0, 1)}}, 2);
        if (frame == 90) wings_->setControls({0.3F});
        if (frame == 100) pool.water.fadeToWaves({{0.2F, 6}}, 1);
        if (frame == 105) screw_->setSteering(0.4F);
        if (frame == 115) sail_->setSheet(0.3F);
        if (frame == 125) floating.back()->setRudder(-0.5F);
        if (frame == 130) floating[0]->setEnabled(false);
        if (frame == 150) flooding_->setPump(0, -0.01F);
        if (frame == 170) pool.environment.setAir({vec(-2, 0, 0), {1}});
        if (frame == 400) {
            WaterSettings settings = pond_->settings();
            settings.level += 0.2F;
            pond_->setSettings(settings);
        }
    }

    Water* pond_ = nullptr;
    std::optional<FloodingAction> flooding_;
    std::optional<PropellerAction> screw_;
    std::optional<SailAction> sail_;
    std::optional<SelfRightingAction> keel_;
    std::optional<AeroAction> wings_;
    std::optional<ArcadeAeroAction> arcade_;
    std::optional<SpinAction> spin_;
};

TEST(Rollback, ReplaysBitForBitHereAndInANewWorld) {
    for (const int frame : {0, 1, 35, 61, 120, 185, 390}) {
        Harbor harbor;
        harbor.play(0, frame);
        const Snapshot snapshot = harbor.save();
        std::vector<double> readOuts;
        harbor.look(readOuts);
        const std::vector<double> first = harbor.play(frame, frame + 120);
        const Bytes end = harbor.pool.environment.saveState();

        Harbor twin;
        for (Harbor* again : {&harbor, &twin}) {
            ASSERT_TRUE(again->restore(snapshot)) << again->pool.errors.back();
            EXPECT_TRUE(again->pool.environment.saveState() == snapshot.fluids) << frame;
            std::vector<double> restored;
            again->look(restored);
            EXPECT_TRUE(restored == readOuts) << "at frame " << frame;
            EXPECT_TRUE(again->play(frame, frame + 120) == first) << "from frame " << frame;
            EXPECT_TRUE(again->pool.environment.saveState() == end) << "from frame " << frame;
            EXPECT_THAT(again->pool.errors, ::testing::IsEmpty());
        }
    }
}

TEST(Rollback, NeedsTheSavedState) {
    Harbor harbor;
    harbor.play(0, 5);
    Snapshot snapshot = harbor.save();
    const std::vector<double> first = harbor.play(5, 9);
    snapshot.fluids = harbor.pool.environment.saveState();
    ASSERT_TRUE(harbor.restore(snapshot));
    EXPECT_FALSE(harbor.play(5, 9) == first);
}

TEST(Rollback, TakesActionsThatWereMadeAgainOutOfTurn) {
    Harbor harbor;
    harbor.play(0, 140);
    const Snapshot snapshot = harbor.save();
    const std::vector<double> first = harbor.play(140, 260);
    for (const std::size_t i : {7, 2, 20}) harbor.floating[i].reset();
    for (const std::size_t i : {20, 7, 2})
        harbor.floating[i].emplace(harbor.pool.environment, *harbor.bodies[i]);
    ASSERT_TRUE(harbor.restore(snapshot));
    EXPECT_TRUE(harbor.play(140, 260) == first);
}

TEST(Rollback, GoesBackPastAHelmOrFinsThatAHullDidNotHave) {
    const auto fitRudder = [](BuoyancyAction& hull) {
        hull.setSettings({nullptr, {rudderAt(vec(-0.5, -0.3, 0), 0.3F, 0.2F)}});
    };
    const std::function<void(BuoyancyAction&)> deeds[] = {
        [](BuoyancyAction& hull) { hull.setRudder(0); },
        [](BuoyancyAction& hull) { hull.setControls({0.5F}); }, fitRudder};
    for (const auto& deed : deeds) {
        Harbor harbor(4);
        BuoyancyAction& hull = *harbor.floating[2];
        const auto play = [&] {
            deed(hull);
            std::vector<double> seen = harbor.play(70, 100);
            if (!hull.settings().fins.empty()) hull.setRudder(1);
            return seen;
        };
        harbor.play(0, 70);
        const Snapshot snapshot = harbor.save();
        const std::vector<double> first = play();
        if (!hull.settings().fins.empty()) hull.setSettings({});
        ASSERT_TRUE(harbor.restore(snapshot)) << harbor.pool.errors.back();
        EXPECT_TRUE(play() == first) << "deed " << &deed - deeds;
    }
}

TEST(Saving, ChangesNothing) {
    Harbor saved;
    Harbor unsaved;
    for (int frame = 0; frame < 100; ++frame) {
        ASSERT_FALSE(saved.pool.environment.saveState().empty());
        ASSERT_TRUE(saved.play(frame, frame + 1) == unsaved.play(frame, frame + 1));
    }
}

Bytes resealed(Bytes bytes) {
    bytes.resize(bytes.size() - 8);
    return sealed(std::move(bytes));
}

class Restoring : public ::testing::Test {
protected:
    void SetUp() override {
        harbor.play(0, 110);
        saved = environment.saveState();
        harbor.play(110, 200);
        present = environment.saveState();
    }

    std::string refusalOf(const Bytes& bytes) {
        harbor.pool.errors.clear();
        EXPECT_FALSE(environment.restoreState(bytes));
        EXPECT_TRUE(environment.saveState() == present);
        EXPECT_EQ(harbor.pool.errors.size(), 1U);
        return harbor.pool.errors.empty() ? "" : harbor.pool.errors[0];
    }

    Harbor harbor{2};
    Environment& environment = harbor.pool.environment;
    Bytes saved, present;
};

TEST_F(Restoring, RefusesBytesThatAreCutOrChanged) {
    for (std::size_t i = 0; i < saved.size(); i += i < 32 ? 1 : 13) {
        const Bytes cut(saved.data(), saved.data() + i);
        refusalOf(cut);
        if (i >= 16) refusalOf(resealed(cut));
        Bytes changed = saved;
        changed[i] ^= std::byte{4};
        EXPECT_THAT(refusalOf(changed), HasSubstr(i < 4 ? "not from saveState" : "checksum"));
    }
    saved.resize(saved.size() + 1);
    EXPECT_THAT(refusalOf(resealed(saved)), HasSubstr("go on past"));
}

TEST_F(Restoring, RefusesALaterVersion) {
    Bytes later = saved;
    later[4] = std::byte{3};
    EXPECT_THAT(refusalOf(resealed(later)), HasSubstr("version 3"));
    later = saved;
    later[8] = std::byte{9};  // The first record follows the head, and starts with its version.
    EXPECT_THAT(refusalOf(resealed(later)), HasSubstr("record of the world is of version 9"));
}

TEST_F(Restoring, RefusesAnotherScene) {
    EXPECT_THAT(refusalOf(Harbor(3).pool.environment.saveState()), HasSubstr("number of bodies"));
    EXPECT_THAT(refusalOf(Pool().environment.saveState()), HasSubstr("waters was 1 and is now 2"));
    Harbor other(2);
    const SpinAction spin(other.pool.environment, *other.bodies[1]);
    EXPECT_THAT(refusalOf(other.pool.environment.saveState()), HasSubstr("number of actions"));
    other.floating[1].reset();
    EXPECT_THAT(refusalOf(other.pool.environment.saveState()), HasSubstr("was SpinAction"));
}

TEST_F(Restoring, IsRefusedWithinASubstep) {
    environment.beforeSubstep(0.01F);
    EXPECT_FALSE(environment.restoreState(saved));
    EXPECT_TRUE(environment.saveState().empty());
    environment.afterSubstep();
    EXPECT_THAT(harbor.pool.errors, ::testing::ElementsAre(HasSubstr("within a substep"),
                                                           HasSubstr("within a substep")));
}

TEST_F(Restoring, TakesWhollyOrNotAtAllWhatHasAGoodChecksum) {
    Dice dice(6);
    const Snapshot snapshot = harbor.save();
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        ASSERT_TRUE(harbor.restore(snapshot));
        Bytes bytes = saved;
        bytes[8 + dice.below(bytes.size() - 16)] = std::byte(dice.below(256));
        if (environment.restoreState(resealed(bytes))) {
            harbor.play(49, 50);
        } else {
            ++refused;
            ASSERT_TRUE(environment.saveState() == snapshot.fluids) << "round " << round;
        }
    }
    EXPECT_GT(refused, 50);
}

/// The file is what Harbor(2) saved after 110 frames. It stands for games' saves: never remake it.
// Release 0.2.0 wrote the files of the next two tests.

TEST(SavedState, OfAHullWithControlsAndNoFinsStillOpens) {
    Pool pool;
    Floater& crate = pool.addFloating(box(1, 1, 1), Density{250}, at(0, 0.25, 0));
    crate.setControls({0.5F});
    ASSERT_TRUE(pool.environment.restoreState(savedFile("shipping/state_v1_finless.bin")))
        << pool.errors.back();
    EXPECT_NEAR(crate.submergedVolume(), 0.25, 1e-3);
}

TEST(SavedState, OfVersionOneStillOpens) {
    const Bytes bytes = savedFile("shipping/state_v1.bin");
    Harbor harbor(2);
    ASSERT_TRUE(harbor.pool.environment.restoreState(bytes)) << harbor.pool.errors.back();
    EXPECT_NEAR(harbor.pool.environment.time(), 110.0 / 60, 1e-5);
    EXPECT_EQ(harbor.pool.water.settings().waves.at(0).wavelength, 6);
    EXPECT_EQ(harbor.pool.environment.air().wind, vec(3, 0, 1));
    EXPECT_NEAR(harbor.floating[2]->submergedVolume(), 300.0 / 800, 0.01);
}

TEST(InstructionSet, StaysPinned) {
    const auto play = [] { return Harbor(8).play(0, 100); };
    const std::string best(instructionSet());
    const std::vector<double> unpinned = play();
    ASSERT_TRUE(pinInstructionSet("plain"));
    const std::vector<double> plain = play();
    const std::string name(instructionSet());
    EXPECT_THAT(name, ::testing::AnyOf("SCALAR", "Scalar"));
    EXPECT_FALSE(pinInstructionSet("no such"));
    EXPECT_EQ(instructionSet(), name);
    EXPECT_TRUE(play() == plain);
    EXPECT_EQ(plain == unpinned, name == best);
    ASSERT_TRUE(pinInstructionSet(best));
    EXPECT_TRUE(play() == unpinned);
    ASSERT_TRUE(pinInstructionSet(""));
    EXPECT_EQ(instructionSet(), best);
}

}  // namespace
}  // namespace bt_fluid::testing
