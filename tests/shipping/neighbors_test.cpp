// Bodies are stepped together in the lanes of a register, so each runs code that only its
// neighbours need. That must not change where it goes.

#include <gtest/gtest.h>

#include <optional>

#include "tests/support/dice.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

/// A box that flies, skims the surface or is under water, by its number.
class Traveler {
public:
    Traveler(World& world, std::uint64_t seed, int number) {
        Dice dice(100 * seed + number);
        size_ = dice.scale(0.3, 30);
        const double heights[] = {200, 0, -2 * size_};
        const double speeds[] = {dice.between(100, 300), dice.between(3, 6) * std::sqrt(size_), 2};
        const int kind = number % 3;
        // They travel along x, each in a line of its own.
        start_ = at(0, heights[kind], 40.0 * number, vec(0, 0, 1), 4);
        body_ = &world.addBody(box(size_, size_ / 8, size_ / 3),
                               Kilograms{dice.between(200, 500) * std::pow(size_, 3) / 24}, start_);
        body_->setLinearVelocity(vec(speeds[kind], 0, 0));
        floating_.emplace(world.environment, *body_);
        flying_.emplace(world.environment, *body_);
    }

    btVector3 travelOfBow() const {
        const btVector3 bow = vec(size_ / 2, 0, 0);
        return body_->getWorldTransform()(bow) - start_(bow);
    }

private:
    double size_;
    btTransform start_;
    btRigidBody* body_;
    std::optional<BuoyancyAction> floating_;
    std::optional<AeroAction> flying_;
};

TEST(Neighbors, InAnotherFluidOrAtAnotherDepthChangeNoPath) {
    constexpr int count = 9;
    const Seconds time{0.25};
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        WaterSettings water;
        if (seed % 2 == 1) water.waves = {Wave{0.3F, 40}};
        Pool shared(water);
        std::deque<Traveler> crowd;
        for (int i = 0; i < count; ++i) crowd.emplace_back(shared, seed, i);
        shared.run(time);
        EXPECT_EQ(shared.errors, std::vector<std::string>{}) << seed;
        for (int i = 0; i < count; ++i) {
            Pool own(water);
            const Traveler alone(own, seed, i);
            own.run(time);
            const btVector3 travel = alone.travelOfBow();
            EXPECT_LT(crowd[i].travelOfBow().distance(travel), 1e-3 * travel.length())
                << seed << ", " << i;
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
