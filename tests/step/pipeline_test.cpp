#include <gtest/gtest.h>

#include "bt_fluid/core/simd/targets.h"

#include <LinearMath/btThreads.h>
#include <hwy/targets.h>

#include <atomic>
#include <thread>
#include <tuple>
#include <vector>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

enum class Way { Fast, General };

struct Fleet {
    /// Of several kinds that share their shapes, and several that do not; afloat, under and
    /// falling.
    Fleet(const WaterSettings& water, int count, double pitch, Way way = Way::Fast) : pool(water) {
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
            const Shape shape = i % 2 == 1 ? own[i / 2 % 5] : shared[i / 2 % 6];
            const int row = i / 30;
            auto& body =
                pool.addFloating(shape, Density{200.0 + i % 7 * 150},
                                 at(pitch * (i % 30), i % 11 - 5, pitch * row, vec(1, i, 2), i));
            body.body.setAngularVelocity(vec(0.5, -0.3, 0.2));
            if (i % 3 == 0) body.body.setDamping(0.1F, 0.1F);
            bodies.push_back(&body.body);
            // A second action, even one that is off, keeps a body out of the fast lane.
            if (way == Way::General)
                idle.emplace_back(pool.environment, body.body).setEnabled(false);
        }
    }

    btVector3 corner(std::size_t i) const {
        return bodies[i]->getWorldTransform()(vec(0.5, 0.5, 0.5));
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

TEST(FastLane, AgreesInEachInstructionSetWithTheGeneralWayInPlainCode) {
    for (const WaterSettings& water : {WaterSettings{1025, 0.2F, vec(1, 0, 0)}, swell()}) {
        const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
        ASSERT_TRUE(pinInstructionSet("plain"));
        Fleet general(water, 177, 12, Way::General);
        general.pool.run(Seconds{1.5});
        for (const std::int64_t target : targets) {
            ASSERT_TRUE(pinInstructionSet(hwy::TargetName(target)));
            Fleet fast(water, 177, 12);
            fast.pool.run(Seconds{1.5});
            for (std::size_t i = 0; i < fast.bodies.size(); ++i) {
                EXPECT_LT(fast.corner(i).distance(general.corner(i)), 5e-3)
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

TEST(Threads, ChangeNoBit) {
    for (const WaterSettings& water : {WaterSettings{}, swell()}) {
        Fleet alone(water, 800, 1.9);  // Close enough to collide.
        Fleet shared(water, 800, 1.9);
        std::atomic<int> tasks = 0;
        shared.pool.environment.setParallelFor(
            [&](int count, const std::function<void(int)>& task) {
                std::atomic<int> next = count;
                const auto work = [&] {
                    for (int i = --next; i >= 0; i = --next, ++tasks) task(i);
                };
                std::thread helper(work);
                work();
                helper.join();
            });
        alone.pool.run(Seconds{1.5});
        shared.pool.run(Seconds{1.5});
        EXPECT_GT(tasks, 90);
        for (std::size_t i = 0; i < alone.bodies.size(); ++i)
            ASSERT_EQ(shared.corner(i), alone.corner(i));
    }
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
