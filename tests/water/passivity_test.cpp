// The step is stable because water's damping only ever takes energy. Rounding must not undo that.

#include <gtest/gtest.h>

#include <random>

#include "bt_fluid/hydro/immersion.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

using detail::Vec3;
using detail::Vec6;

TEST(Damping, IsNeverNegativeOnAFlatBottomThatIsBarelyWet) {
    std::mt19937 random(1);
    const auto upTo = [&](float limit) { return limit * (float(random() % 2001) / 1000 - 1); };
    const auto vectorUpTo = [&](float limit) {
        return Vec3{upTo(limit), upTo(limit), upTo(limit)};
    };
    const detail::Hull hull = detail::hullOf(*detail::solidOf(*box(3, 0.3, 3)));
    for (int trial = 0; trial < 2000; ++trial) {
        detail::Entrained entrained{};
        detail::ReadOut readOut{};
        detail::LinearizedForce response{};
        detail::Immersion immersion{};
        immersion.hull = &hull;
        immersion.entrained = &entrained;
        immersion.readOut = &readOut;
        immersion.linearized = &response;
        auto& conditions = immersion.conditions;
        conditions.basis =
            detail::toMat3(btMatrix3x3(btQuaternion(upTo(3), upTo(0.1F), upTo(0.1F))));
        conditions.up = conditions.basis.y;
        conditions.velocity = {vectorUpTo(3), vectorUpTo(1)};
        conditions.gravity = {0, -10, 0};
        conditions.depth = -0.15F - std::abs(upTo(0.1F));
        conditions.density = 1000;
        conditions.viscosity = 1e-6F;
        conditions.bodyMass = 10;
        conditions.scales = {1, 1, 1, 1, 1, 1};
        conditions.sign = 1;
        // In waves the bottom can be wet while the sides are dry. Here their layer is taken away.
        detail::Hull bottomOnly = hull;
        for (std::size_t i = 0; i < hull.facetCount; ++i) {
            if (hull.facet(i).plane.normal.y > -0.5F)
                bottomOnly.facets[0].addedThickness.lane[i] = 0;
        }
        if (trial % 2 == 0) immersion.hull = &bottomOnly;
        static detail::KernelScratch scratch;
        detail::evaluate(&immersion, 1, scratch);

        const Vec6 motion{vectorUpTo(1), vectorUpTo(1)};
        const float rounding = 1e-4F * std::abs(trace(response.damping.linear)) + 1e-9F;
        ASSERT_GE(dot(motion, response.damping * motion), -rounding) << "trial " << trial;
    }
}

TEST(Raft, RidesOutASeaWithItsCargo) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        Pool pool({1025, 0, vec(0, 0, 0), jonswapWaves({1, 5, vec(1, 0, 0), seed})});
        const Floater& raft = pool.addFloating(box(3, 0.3, 3), Kilograms{10}, at(0, 0.3, 0));
        const Floater& crate = pool.addFloating(box(0.8, 0.8, 0.8), Kilograms{1}, at(0.3, 0.86, 0));
        double fastest = 0;
        pool.run(Seconds{40}, [&] { fastest = std::max({fastest, raft.speed(), crate.speed()}); });
        // The water in such a sea moves at under 2 m/s, and a fall from a crest gives under 4.
        EXPECT_LT(fastest, 4) << "seed " << seed;
        EXPECT_NEAR(raft.height(), 0, 1.5) << "seed " << seed;
    }
}

}  // namespace
}  // namespace bt_fluid::testing
