#include <gtest/gtest.h>

#include "bt_fluid/core/simd/targets.h"

#include <LinearMath/btThreads.h>
#include <hwy/targets.h>

#include <atomic>
#include <thread>
#include <tuple>
#include <vector>

#include "bt_fluid/world/simulation.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

enum class Batching : std::uint8_t { Allowed, Prevented };

struct Fleet {
    /// Of several kinds that share their shapes, and several that do not; afloat, under and
    /// falling.
    Fleet(const WaterSettings& water, int count, double pitch,
          Batching batching = Batching::Allowed)
        : pool(water) {
        const Shape shared[] = {box(1, 0.6, 0.8),
                                sphere(0.4),
                                std::make_shared<btCapsuleShape>(0.3, 0.7),
                                std::make_shared<btConeShape>(0.4, 0.8),
                                compound({{sphere(0.3), at(0.2, 0, 0)}}),
                                compound({{box(0.4, 0.5, 0.6), at(0.3, 0.1, 0)},
                                          {box(0.4, 0.5, 0.6), at(-0.3, -0.1, 0)}})};
        for (int i = 0; i < count; ++i) {
            const double size = 0.5 + 0.001 * i;
            const Shape own[] = {box(size, 0.7, 1), sphere(size),
                                 std::make_shared<btCylinderShape>(vec(size, 0.3, size)),
                                 std::make_shared<btConeShape>(size, 1), box(0.8, 0.8, 0.8)};
            // In waves, only a run of bodies with one shape is batched.
            const int group = i / 14;
            const Shape shape = group % 2 == 1 ? own[i % 5] : shared[group / 2 % 6];
            const int row = i / 30;
            auto& body =
                pool.addFloating(shape, Density{200.0 + i % 7 * 150},
                                 at(pitch * (i % 30), i % 11 - 5, pitch * row, vec(1, i, 2), i));
            body.body.setAngularVelocity(vec(0.5, -0.3, 0.2));
            if (i % 3 == 0) body.body.setDamping(0.1F, 0.1F);
            bodies.push_back(&body.body);
            // A second action, even one that is off, keeps a body out of the batches.
            if (batching == Batching::Prevented)
                idle.emplace_back(pool.environment, body.body).setEnabled(false);
        }
    }

    btVector3 corner(std::size_t i) const {
        return bodies[i]->getWorldTransform()(vec(0.5, 0.5, 0.5));
    }

    /// Returns how many times a body was solved outside a batch.
    std::size_t run(Seconds time) {
        std::size_t alone = 0;
        pool.run(time, [&] {
            alone += detail::Simulation::of(pool.environment).pipeline().solvedAlone();
        });
        return alone;
    }

    Pool pool;
    std::vector<btRigidBody*> bodies;
    std::vector<BuoyancyAction> idle;
};

WaterSettings swell() {
    WaterSettings settings{1000, 0, vec(0.3, 0, 0)};
    settings.waves = {{0.4F, 40, vec(1, 0, 0)}, {0.1F, 25, vec(1, 0, 1)}};
    return settings;
}

TEST(Batches, AgreeInEachInstructionSetWithSingleBodiesInPlainCode) {
    for (const WaterSettings& water : {WaterSettings{1025, 0.2F, vec(1, 0, 0)}, swell()}) {
        const std::vector<std::int64_t> targets = instructionSets();
        ASSERT_TRUE(pinInstructionSet("plain"));
        Fleet single(water, 177, 12, Batching::Prevented);
        const std::size_t solves = single.run(Seconds{1.5});
        EXPECT_GT(solves, 177 * 90 / 2);
        for (const std::int64_t target : targets) {
            ASSERT_TRUE(pinInstructionSet(hwy::TargetName(target)));
            Fleet batched(water, 177, 12);
            EXPECT_LT(batched.run(Seconds{1.5}), solves * 3 / 4) << instructionSet();
            for (std::size_t i = 0; i < batched.bodies.size(); ++i) {
                EXPECT_LT(batched.corner(i).distance(single.corner(i)), 5e-3)
                    << instructionSet() << ", body " << i;
            }
        }
        pinInstructionSet("");
    }
}

TEST(EqualShapes, PartWhenOneIsResized) {
    Pool pool;
    std::vector<Shape> shapes;
    std::vector<const Floater*> crates;
    for (int i = 0; i < 20; ++i) {
        shapes.push_back(box(1, 1, 1));
        crates.push_back(&pool.addFloating(shapes.back(), Density{1000}, at(5 * i, -9, 0)));
    }
    pool.run(Seconds{0.1});
    shapes[7]->setLocalScaling(vec(2, 1, 1));
    pool.run(Seconds{0.1});
    for (std::size_t i = 0; i < crates.size(); ++i)
        EXPECT_NEAR(crates[i]->submergedVolume(), i == 7 ? 2 : 1, 1e-5) << "crate " << i;
}

TEST(EqualShapes, ReplayFromJustAfterOneIsResized) {
    for (int count = 4; count <= 8; ++count) {
        Pool pool;
        std::vector<Shape> shapes;
        std::vector<btRigidBody*> crates;
        for (int i = 0; i < count; ++i) {
            shapes.push_back(box(1, 1, 1));
            const btTransform pose = at(5 * i, 0, 0, vec(1, i, 2), 20);
            crates.push_back(&pool.addFloating(shapes.back(), Density{400}, pose).body);
        }
        pool.run(Seconds{0.2});
        shapes[1]->setLocalScaling(vec(2, 1, 1));
        const std::vector<std::byte> saved = pool.environment.saveState();
        std::vector<std::tuple<btTransform, btVector3, btVector3>> motions;
        for (const btRigidBody* crate : crates) {
            motions.emplace_back(crate->getWorldTransform(), crate->getLinearVelocity(),
                                 crate->getAngularVelocity());
        }
        pool.run(Seconds{0.5});
        const std::vector<std::byte> end = pool.environment.saveState();

        for (std::size_t i = 0; i < crates.size(); ++i) {
            crates[i]->setCenterOfMassTransform(std::get<0>(motions[i]));
            crates[i]->setLinearVelocity(std::get<1>(motions[i]));
            crates[i]->setAngularVelocity(std::get<2>(motions[i]));
        }
        ASSERT_TRUE(pool.environment.restoreState(saved));
        pool.run(Seconds{0.5});
        EXPECT_TRUE(pool.environment.saveState() == end) << count << " crates";
    }
}

/// Runs the tasks from last to first, on two threads.
void runOnTwoThreads(int count, const std::function<void(int)>& task) {
    std::atomic<int> next = count;
    const auto work = [&] {
        for (int i = --next; i >= 0; i = --next) task(i);
    };
    std::thread helper(work);
    work();
    helper.join();
}

TEST(Threads, ChangeNoBit) {
    for (const WaterSettings& water : {WaterSettings{}, swell()}) {
        Fleet alone(water, 800, 1.9);  // Close enough to collide.
        Fleet shared(water, 800, 1.9);
        int tasks = 0;
        shared.pool.environment.setParallelFor(
            [&](int count, const std::function<void(int)>& task) {
                tasks += count;
                runOnTwoThreads(count, task);
            });
        alone.pool.run(Seconds{1.5});
        shared.pool.run(Seconds{1.5});
        EXPECT_GT(tasks, 90);
        for (std::size_t i = 0; i < alone.bodies.size(); ++i)
            ASSERT_EQ(shared.corner(i), alone.corner(i));
    }
}

/// Sailing boats with a rudder, an engine and a leak, and gliders above them.
struct Regatta {
    Regatta() {
        pool.environment.setAir({vec(3, 0, 4)});
        const Shape hull = box(4, 1, 2);
        const Shape fuselage = box(1, 0.1, 0.1);
        const BuoyancySettings steered{nullptr, {rudderAt(vec(-2.4, -0.3, 0), 0.5F, 0.3F)}};
        const PropellerSettings outboard{vec(-2, -0.5, 0), vec(1, 0, 0), 0.3F, 3e3F, Medium::Water};
        for (int i = 0; i < 150; ++i) {
            btRigidBody& boat = pool.addBody(hull, Kilograms{1500}, at(0, 0.3, 9 * i));
            act<BuoyancyAction>(boat, steered).setRudder(0.002F * btScalar(i));
            act<PropellerAction>(boat, outboard).setThrottle(0.7F);
            act<FloodingAction>(boat).addHole({vec(1, -0.5, 0.5), 0.05F});
            act<SailAction>(boat, SailSettings{});
            btRigidBody& glider = pool.addBody(fuselage, Kilograms{1}, at(0, 30, 9 * i));
            glider.setLinearVelocity(vec(12, 0, 0));
            act<AeroAction>(glider, AeroSettings{nullptr, {Wing{}}});
            bodies.insert(bodies.end(), {&boat, &glider});
        }
    }

    template <class Kind, class... Settings>
    Kind& act(btRigidBody& body, const Settings&... settings) {
        actions.push_back(std::make_unique<Kind>(pool.environment, body, settings...));
        return static_cast<Kind&>(*actions.back());
    }

    Pool pool{swell()};
    std::vector<btRigidBody*> bodies;
    std::vector<std::unique_ptr<Action>> actions;
};

TEST(Threads, TakeBoatsAndAircraftToo) {
    Regatta alone;
    Regatta shared;
    std::size_t mostInOneLoop = 0;
    shared.pool.environment.setParallelFor([&](int count, const std::function<void(int)>& task) {
        std::vector<btVector3> before;
        for (const btRigidBody* body : shared.bodies) before.push_back(body->getTotalForce());
        runOnTwoThreads(count, task);
        std::size_t pushed = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (shared.bodies[i]->getTotalForce() != before[i]) ++pushed;
        }
        mostInOneLoop = std::max(mostInOneLoop, pushed);
    });
    alone.pool.run(Seconds{0.25});
    shared.pool.run(Seconds{0.25});
    EXPECT_EQ(mostInOneLoop, shared.bodies.size());
    EXPECT_TRUE(shared.pool.environment.saveState() == alone.pool.environment.saveState());
}

/// Gives the second half of each loop to a thread of its own.
class TwoThreads : public btITaskScheduler {
public:
    TwoThreads() : btITaskScheduler("Two") {}

    int getMaxNumThreads() const override { return 2; }
    int getNumThreads() const override { return 2; }
    void setNumThreads(int /*count*/) override {}
    void parallelFor(int begin, int end, int /*grain*/, const btIParallelForBody& body) override {
        ++loops;
        const int middle = (begin + end) / 2;
        std::thread helper([&] { body.forLoop(middle, end); });
        body.forLoop(begin, middle);
        helper.join();
    }
    btScalar parallelSum(int begin, int end, int /*grain*/,
                         const btIParallelSumBody& body) override {
        return body.sumLoop(begin, end);
    }

    int loops = 0;
};

TEST(Threads, ComeFromBulletsScheduler) {
    Fleet alone({}, 600, 12);
    Fleet shared({}, 600, 12);
    alone.pool.run(Seconds{0.5});
    TwoThreads scheduler;
    btITaskScheduler* const before = btGetTaskScheduler();
    btSetTaskScheduler(&scheduler);
    shared.pool.run(Seconds{0.5});
    btSetTaskScheduler(before);
    EXPECT_EQ(scheduler.loops, 2 * 30);  // Before and after each substep.
    for (std::size_t i = 0; i < alone.bodies.size(); ++i)
        ASSERT_EQ(shared.corner(i), alone.corner(i));
}

}  // namespace
}  // namespace bt_fluid::testing
