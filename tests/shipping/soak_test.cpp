#include <gtest/gtest.h>

#include <algorithm>

#include "tests/shipping/random_shape.h"

namespace bt_fluid::testing {
namespace {

/// A body that is dropped from rest into still water can never have more energy than it began with.
TEST(Soak, LaunchesNoneOfTenThousandBodies) {
    Dice dice(4);
    int launched = 0;
    for (int round = 0; round < 50; ++round) {
        Pool pool;
        const double size = dice.scale(0.01, 50);
        pool.timeStep = dice.scale(1.0 / 240, 0.1);
        std::vector<Shape> shapes(20);
        for (Shape& shape : shapes) shape = randomShape(dice, size);
        // So that all are in the water for most of their steps.
        const double highest = std::min(2 * size, gravity * std::pow(20 * pool.timeStep, 2) / 2);
        std::vector<std::pair<Floater*, double>> bodies;
        for (int i = 0; i < 200; ++i) {
            const Shape& shape = shapes[dice.below(shapes.size())];
            const int row = i / 15;
            btTransform pose = dice.turnedAt(8 * size * (i % 15), 0, 8 * size * row);
            btVector3 low;
            btVector3 high;
            shape->getAabb(pose, low, high);
            pose.getOrigin().setY(btScalar(dice.between(0, highest) - low.y()));
            Floater& body = pool.addFloating(shape, Density{dice.scale(1, 20000)}, pose);
            body.body.getBroadphaseHandle()->m_collisionFilterMask = 0;
            bodies.emplace_back(&body, body.height());
        }
        for (int step = 0; step < 80; ++step) {
            pool.step();
            for (auto& [body, start] : bodies) {
                const double head = body->height() + body->speed() * body->speed() / (2 * gravity);
                if (head <= start + 0.01 * size && std::isfinite(body->spin())) continue;
                ADD_FAILURE() << "round " << round << ", step " << step << " of " << pool.timeStep
                              << " s: a " << body->body.getCollisionShape()->getName() << " of "
                              << size << " m and " << body->body.getMass() / body->volume()
                              << " kg/m³, dropped from " << start << " m, can reach " << head;
                start = HUGE_VAL;
                ASSERT_LT(++launched, 20);
            }
        }
        EXPECT_TRUE(pool.errors.empty()) << pool.errors.front();
    }
}

/// Here the sea and the wind do give energy, but no more than their own speeds can.
TEST(Soak, LaunchesNoneOfTwoThousandBodiesInWindAndWaves) {
    Dice dice(13);
    for (int round = 0; round < 20; ++round) {
        const double size = dice.scale(0.05, 20);
        const double height = dice.scale(0.1, 3);
        SeaState sea{btScalar(height), btScalar(4.5 * std::sqrt(height))};
        sea.seed = std::uint64_t(round);
        sea.steepness = btScalar(round % 2);
        sea.waveCount = 8;
        Pool pool({1000, 0, vec(0, 0, 0), jonswapWaves(sea)});
        pool.environment.setAir({vec(3, 0, 0), {1}});
        pool.timeStep = dice.scale(1.0 / 240, 0.1);
        std::vector<Shape> shapes(10);
        for (Shape& shape : shapes) shape = randomShape(dice, size);
        std::vector<Floater*> bodies;
        std::vector<AeroAction> flying;
        for (int i = 0; i < 100; ++i) {
            btTransform pose = dice.turnedAt(8 * size * i, 0, 0);
            pose.getOrigin().setY(pool.water.heightAt(pose.getOrigin()) + btScalar(size));
            Floater& body = pool.addFloating(shapes[dice.below(shapes.size())],
                                             Density{dice.scale(5, 20000)}, pose);
            body.body.getBroadphaseHandle()->m_collisionFilterMask = 0;
            if (i % 2 == 0) flying.emplace_back(pool.environment, body.body);
            bodies.push_back(&body);
        }
        // From a crest as high as the sea, with the speed of its water or of a gust, 6 m/s.
        const double highest = size + height + 6 * 6 / (2 * gravity);
        for (int step = 0; step < 80; ++step) {
            pool.step();
            for (const Floater* body : bodies) {
                const double head = body->height() + body->speed() * body->speed() / (2 * gravity);
                ASSERT_TRUE(head < highest && std::isfinite(body->spin()))
                    << "round " << round << ", step " << step << ": a "
                    << body->body.getCollisionShape()->getName() << " of " << size << " m and "
                    << body->body.getMass() / body->volume() << " kg/m³ can reach " << head;
            }
        }
        EXPECT_TRUE(pool.errors.empty()) << pool.errors.front();
    }
}

/// Such a stick often has just two faces wet, and so no added mass along its length.
TEST(Soak, KeepsLightSticksOnTheWaves) {
    Dice dice(17);
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SeaState sea{0.4F, 3, vec(1, 0, 0), seed};
        sea.waveCount = 8;
        Pool pool({1000, 0, vec(0, 0, 0), jonswapWaves(sea)});
        std::vector<Floater*> sticks;
        for (int i = 0; i < 10; ++i) {
            const Shape stick = box(dice.scale(0.03, 0.2), dice.scale(0.03, 0.2), 1);
            sticks.push_back(
                &pool.addFloating(stick, Density{dice.scale(5, 100)}, dice.turnedAt(20 * i, 1, 0)));
        }
        pool.run(Seconds{10}, [&] {
            for (const Floater* stick : sticks) ASSERT_LT(stick->speed(), std::sqrt(3 * gravity));
        });
        EXPECT_TRUE(pool.errors.empty()) << pool.errors.front();
    }
}

/// Bodies of about one size in a sea, that lean on and pull at each other.
class Anchorage {
public:
    explicit Anchorage(std::uint64_t seed) : dice_(seed * 0x9E3779B97F4A7C15U) {
        pool_.timeStep = dice_.scale(1.0 / 240, 1.0 / 30);
        SeaState sea{btScalar(height_), btScalar(4.5 * std::sqrt(height_)), vec(1, 0, 1), seed};
        sea.waveCount = 8;
        sea.steepness = btScalar(dice_.below(2));
        pool_.water.setSettings({1000, 0, vec(dice_.between(0, 1), 0, 0), jonswapWaves(sea)});
        for (Shape& shape : shapes_) shape = randomShape(dice_, size_);
    }

    void addRaftWithCargo() {
        const Floater& raft = addRaft(nextBerth());
        const double spare = 1000 * raft.volume() - raft.body.getMass();
        // Bullet itself holds no more than some tens to one.
        const double cargo = std::min(spare * dice_.between(0.05, 0.6), 20.0 * raft.body.getMass());
        for (const double side : {-1, 1}) {
            const btVector3 place =
                raft.body.getWorldTransform()(vec(side, 0.6, 0) * btScalar(size_));
            add(box(0.6 * size_, 0.6 * size_, 0.6 * size_), Kilograms{cargo / 2}, place);
        }
    }

    void addTetheredBuoy() {
        const Floater& buoy = addAny(dice_.scale(10, 900), nextBerth());
        const double arm = dice_.scale(1, 4) * size_;
        join(std::make_unique<btPoint2PointConstraint>(buoy.body, vec(0, -arm, 0)));
    }

    /// Some of it floats off.
    void addPileOnTheBed() {
        const btVector3 bed = nextBerth() - vec(0, dice_.scale(1, 8) * size_, 0);
        pool_.addBody(box(10 * size_, size_, 10 * size_), Kilograms{0},
                      moved(bed - vec(0, 1.5 * size_, 0)));
        for (int i = 0; i < 4; ++i) {
            const Shape block = box(size_, 0.4 * size_, size_);
            add(block, Density{dice_.scale(300, 5000)},
                bed + vec(dice_.between(-0.3, 0.3), 0.41 * i - 0.79, 0) * btScalar(size_));
        }
    }

    /// A tug that pulls with half its weight, and two rafts on tow bars.
    void addTow() {
        const btVector3 berth = nextBerth();
        btRigidBody* ahead = tugs_.emplace_back(&addRaft(berth).body);
        for (int i = 1; i < 3; ++i) {
            btRigidBody& raft = addRaft(berth - vec(4 * size_ * i, 0, 0)).body;
            const btVector3 bar = vec(2 * size_, 0, 0);
            join(std::make_unique<btPoint2PointConstraint>(*ahead, raft, -bar, bar));
            ahead = &raft;
        }
    }

    /// Empty if, for `steps`, all stay finite and none moves faster than the sea could make it.
    std::string faultIn(int steps) {
        // A fall from crest to trough and through its own size, twice over, on the current.
        const double fastest = 2 * std::sqrt(2 * gravity * (2 * height_ + 4 * size_)) + 1;
        for (int step = 0; step < steps; ++step) {
            for (btRigidBody* tug : tugs_)
                tug->applyCentralForce(vec(tug->getMass() * gravity / 2, 0, 0));
            pool_.step();
            for (std::size_t i = 0; i < bodies_.size(); ++i) {
                const Floater& body = *bodies_[i];
                if (body.speed() < fastest && std::isfinite(body.spin())) continue;
                return (::testing::Message()
                        << "step " << step << " of " << pool_.timeStep << " s: body " << i << ", a "
                        << body.body.getCollisionShape()->getName() << " of " << size_ << " m and "
                        << body.body.getMass() / body.volume() << " kg/m³, moves at "
                        << body.speed())
                    .GetString();
            }
        }
        return pool_.errors.empty() ? "" : pool_.errors.front();
    }

    std::size_t count() const { return bodies_.size(); }

private:
    static btTransform moved(const btVector3& place) { return at(place.x(), place.y(), place.z()); }

    btVector3 nextBerth() {
        btVector3 place = vec(0, 0, 20 * size_ * berths_++);
        place.setY(pool_.water.heightAt(place));
        return place;
    }
    template <class Weight>
    Floater& add(const Shape& shape, Weight weight, const btVector3& place) {
        return *bodies_.emplace_back(&pool_.addFloating(shape, weight, moved(place)));
    }
    Floater& addRaft(const btVector3& place) {
        return add(box(3 * size_, 0.5 * size_, 2 * size_), Density{dice_.scale(20, 600)}, place);
    }
    Floater& addAny(double density, const btVector3& place) {
        return add(shapes_[dice_.below(shapes_.size())], Density{density}, place);
    }
    void join(std::unique_ptr<btTypedConstraint> joint) {
        pool_.world.addConstraint(joints_.emplace_back(std::move(joint)).get());
    }

    Dice dice_;
    double size_ = dice_.scale(0.3, 5);
    double height_ = dice_.scale(0.1, 2);
    std::vector<Shape> shapes_{4};
    std::vector<std::unique_ptr<btTypedConstraint>> joints_;
    Pool pool_;
    std::vector<Floater*> bodies_;
    std::vector<btRigidBody*> tugs_;
    int berths_ = 0;
};

TEST(Soak, LaunchesNoneOfTwoThousandBodiesThatTouchOrAreJoined) {
    std::size_t count = 0;
    for (std::uint64_t seed = 0; count < 2000; ++seed) {
        Anchorage anchorage(seed);
        for (int i = 0; i < 2; ++i) {
            anchorage.addRaftWithCargo();
            anchorage.addTetheredBuoy();
            anchorage.addPileOnTheBed();
            anchorage.addTow();
        }
        EXPECT_EQ(anchorage.faultIn(120), "") << "seed " << seed;
        count += anchorage.count();
    }
}

}  // namespace
}  // namespace bt_fluid::testing
