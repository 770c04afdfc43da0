#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "tests/support/decay.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

/// Where some tumbling bodies are, a moment after they meet the water.
std::vector<btVector3> splash() {
    Pool pool;
    std::vector<Floater*> bodies;
    const Shape shapes[] = {
        box(1, 0.5, 2), sphere(0.5), std::make_shared<btCapsuleShape>(0.3F, 1.0F),
        compound({{sphere(0.3), at(0.7, 0, 0)}, {box(0.5, 1, 1), at(0, 0, 0)}})};
    for (int i = 0; i < 21; ++i) {
        bodies.push_back(&pool.addFloating(shapes[i % 4], Density{200.0 + 40 * i},
                                           at(5 * i, 0.3, 0, vec(1, i, 2), 17 * i)));
        bodies.back()->body.setAngularVelocity(vec(1, 0.5, -1));
    }
    pool.run(Seconds{1});
    std::vector<btVector3> corners;
    corners.reserve(bodies.size());
    for (const Floater* body : bodies)
        corners.push_back(body->body.getWorldTransform()(vec(1, 1, 1)));
    return corners;
}

TEST(InstructionSets, AgreeWithPlainCode) {
    ASSERT_TRUE(pinInstructionSet("plain"));
    const std::vector<btVector3> plain = splash();
    onEachInstructionSet([&] {
        const std::vector<btVector3> corners = splash();
        for (std::size_t i = 0; i < plain.size(); ++i)
            EXPECT_LT(corners[i].distance(plain[i]), 1e-3) << "body " << i;
    });
}

// The period is the one on x86-64, within the bound of the other tests of heave. Without its added
// mass the pontoon would take 1.42 s.
TEST(InstructionSets, GiveAPontoonItsHeavePeriod) {
    onEachInstructionSet([] {
        Pool pool;
        auto& pontoon = pool.addFloating(box(6, 1, 2), Density{500}, at(0, 0.05, 0));
        pontoon.body.setActivationState(DISABLE_DEACTIVATION);
        const auto offset = [&] { return pontoon.height(); };
        EXPECT_NEAR(measureDecay(pool, offset, 4).period, 2.19, 0.06 * 2.19);
    });
}

// Lifting-surface theory gives a rectangle of aspect ratio 4 a slope of 3.6 per radian.
TEST(InstructionSets, GiveAWingItsLiftSlope) {
    onEachInstructionSet([] {
        constexpr double span = 4, chord = 1, speed = 30, angle = 0.03, airDensity = 1.225;
        World sky;
        sky.world.setGravity(vec(0, 0, 0));
        btRigidBody& body = sky.addBody(box(10, 10, 10), Kilograms{1e6}, at(0, 0, 0));
        body.setLinearVelocity(vec(std::cos(angle), -std::sin(angle), 0) * speed);
        const Wing wing{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, span, chord};
        const btEmptyShape noFuselage;
        const AeroAction aero(sky.environment, body, {&noFuselage, {wing}});
        sky.step();
        const double lift = aero.force().dot(vec(std::sin(angle), std::cos(angle), 0));
        EXPECT_NEAR(lift / (airDensity / 2 * speed * speed * span * chord * angle), 3.6,
                    0.05 * 3.6);
    });
}

}  // namespace
}  // namespace bt_fluid::testing
