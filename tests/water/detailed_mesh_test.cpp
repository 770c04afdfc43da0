// A detailed hull is summed by its tree. The same hull without one, facet by facet, is the truth.

#include <gtest/gtest.h>

#include "bt_fluid/core/simd/targets.h"

#include <hwy/targets.h>

#include <cmath>
#include <cstdint>

#include "bt_fluid/fields/water/water_body.h"
#include "bt_fluid/hydro/immersion.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

using detail::Hull;
using detail::HullGrid;
using detail::Immersion;
using detail::Point;
using detail::Vec3;
using detail::Vec6;

/// From −1 to 1, with no pattern.
double noise(double seed) {
    return std::fmod(43758.5453 * std::sin(12.9898 * seed), 1.0);
}

Point noisyPoint(double seed) {
    return {noise(seed + 0.1), noise(seed + 0.2), noise(seed + 0.3)};
}

/// The surface of the cube from −1 to 1 in squares, each corner moved by `mold`.
template <class Mold>
Hull molded(int cells, const Mold& mold) {
    detail::Solid solid;
    std::vector<detail::Triangle>& triangles = solid.parts.emplace_back().triangles;
    for (int face = 0; face < 6; ++face) {
        const double side = face < 3 ? 1 : -1;
        const auto corner = [&](int i, int j) {
            const double p[] = {side, side * (2 * i - cells) / cells,
                                1.0 * (2 * j - cells) / cells};
            return mold(Point{p[face % 3], p[(face + 1) % 3], p[(face + 2) % 3]});
        };
        for (int i = 0; i < cells; ++i) {
            for (int j = 0; j < cells; ++j) {
                triangles.push_back({corner(i, j), corner(i + 1, j), corner(i + 1, j + 1)});
                triangles.push_back({corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)});
            }
        }
    }
    return detail::hullOf(solid);
}

/// Off its origin. `roughness` is how far a corner strays, over the size of a facet.
Hull boulder(int cells, double roughness) {
    return molded(cells, [=](const Point& p) {
        const double stray = roughness / cells * noise(p.x + 3.1 * p.y + 7.3 * p.z);
        const Point q = normalized(p) * (1 + 0.1 * std::sin(3 * p.x + 2 * p.z) + stray);
        return Point{2 * q.x + 0.3, 0.8 * q.y - 0.2, 1.2 * q.z};
    });
}

/// Its facets differ in size, or a float sum of them one by one would round the same way each time.
Hull slab(int cells, const Point& half) {
    const auto graded = [](double x) { return x + 0.1 * std::sin(pi * x) + 0.05 * (x * x - 1); };
    return molded(cells, [=](const Point& p) {
        return Point{half.x * graded(p.x), half.y * graded(p.y), half.z * graded(p.z)};
    });
}

const std::vector<std::pair<std::string, Hull>>& detailedHulls() {
    static const std::vector<std::pair<std::string, Hull>> hulls{
        {"coarse boulder", boulder(10, 0)},   {"smooth boulder", boulder(45, 0)},
        {"rough boulder", boulder(45, 0.3)},  {"jagged boulder", boulder(30, 2)},
        {"barge", slab(41, {2.5, 0.4, 0.8})}, {"plate", slab(20, {2, 0.02, 1.5})}};
    return hulls;
}

Immersion summed(const Hull& hull, int trial, const Water* sea = nullptr,
                 const HullGrid* grid = nullptr) {
    const btMatrix3x3 basis(btQuaternion(toVector(noisyPoint(trial)), btScalar(trial)));
    const float depth = trial % 5 == 4 ? 6 : float(0.3 * hull.radius * noise(trial + 0.4));
    const float spin = float(trial % 3);
    detail::Entrained entrained{};
    detail::ReadOut readOut{};
    detail::LinearizedForce response{};
    Immersion immersion{};
    immersion.hull = &hull;
    immersion.entrained = &entrained;
    immersion.readOut = &readOut;
    immersion.linearized = &response;
    if (sea != nullptr) {
        immersion.flow = {&detail::WaterBody::of(*sea), grid, vec(3 * trial, -depth, 0), 0};
    }
    auto& conditions = immersion.conditions;
    conditions.basis = detail::toMat3(basis);
    conditions.up = conditions.basis.y;
    conditions.velocity = {narrowed(noisyPoint(trial + 0.5) * 2),
                           narrowed(noisyPoint(trial + 0.9) * spin)};
    conditions.gravity = {0, -1, 0};
    conditions.depth = depth;
    conditions.density = conditions.viscosity = conditions.bodyMass = conditions.sign = 1;
    static detail::KernelScratch scratch;
    detail::evaluate(&immersion, 1, scratch);
    immersion.entrained = nullptr;
    immersion.readOut = nullptr;
    immersion.linearized = nullptr;
    return immersion;
}

/// Over the size of the truth, with torques as forces at `arm`.
double errorOf(const Vec6& found, const Vec6& truth, float arm) {
    const auto size = [&](const Vec6& v) { return length(v.linear) + length(v.angular) / arm; };
    return size(found - truth) / (size(truth) + 1e-9);
}

void expectAlike(const Immersion& found, const Immersion& truth, double volumeShare) {
    const Hull& hull = *truth.hull;
    const auto& wet = found.sums.wetted;
    const auto& trulyWet = truth.sums.wetted;
    EXPECT_NEAR(wet.volume, trulyWet.volume, volumeShare * hull.volume);
    EXPECT_LT(length(wet.volumeMoment - trulyWet.volumeMoment),
              volumeShare * hull.volume * hull.diameter);
    EXPECT_NEAR(wet.area, trulyWet.area, 1e-5 * hull.area);
    EXPECT_NEAR(wet.waterplane.area, trulyWet.waterplane.area, 1e-5 * hull.area);
    EXPECT_NEAR(wet.waterplane.xx, trulyWet.waterplane.xx,
                1e-5 * hull.area * hull.radius * hull.radius);
    if (truth.conditions.shallowest < 0) {
        EXPECT_NEAR(wet.footprint, trulyWet.footprint, 0.02 * trulyWet.footprint);
        EXPECT_NEAR(wet.flatFootprint, trulyWet.flatFootprint, 0.02 * trulyWet.footprint);
    }
    EXPECT_NEAR(found.conditions.deepest, truth.conditions.deepest, 1e-5 * hull.diameter);
    EXPECT_NEAR(found.conditions.shallowest, truth.conditions.shallowest, 1e-5 * hull.diameter);

    const Vec6& motion = truth.conditions.velocity;
    EXPECT_LT(errorOf(wet.faceAddedMass * motion, trulyWet.faceAddedMass * motion, hull.radius),
              1e-4);
    EXPECT_LT(errorOf(found.sums.pressureDrag, truth.sums.pressureDrag, hull.radius), 0.04);
    EXPECT_LT(errorOf(found.sums.friction, truth.sums.friction, hull.radius), 0.03);
}

TEST(DetailedMesh, SumsLikeItsFacetsInFlatWaterOnEveryInstructionSet) {
    for (const auto& [name, hull] : detailedHulls()) {
        ASSERT_FALSE(hull.tree.empty()) << name;
        Hull plain = hull;
        plain.tree.clear();
        for (const std::int64_t target : instructionSets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (int trial = 0; trial < 20; ++trial) {
                SCOPED_TRACE(name + ", " + hwy::TargetName(target) + ", " + std::to_string(trial));
                expectAlike(summed(hull, trial), summed(plain, trial), 1e-5);
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(DetailedMesh, SumsLikeItsFacetsInWaves) {
    WaterSettings settings;
    settings.waves = {{0.5F, 20, {1, 0, 0}}, {0.2F, 9, {0.6F, 0, 0.8F}}};
    Pool pool(settings);
    pool.step();
    for (const auto& [name, hull] : detailedHulls()) {
        const HullGrid grid =
            gridOf(hull, finenessFor(hull, detail::WaterBody::of(pool.water).spacing()));
        HullGrid plain = grid;
        for (HullGrid::Cell& cell : plain.cells) cell.pieces.tree.clear();
        for (int trial = 0; trial < 20; ++trial) {
            SCOPED_TRACE(name + ", " + std::to_string(trial));
            const Immersion found = summed(hull, trial, &pool.water, &grid);
            const Immersion truth = summed(hull, trial, &pool.water, &plain);
            // Facets take a curved surface as flat over each, which costs the barge's 4e-5 of
            // its volume. As they are made finer, they converge on what the clusters give.
            expectAlike(found, truth, 1e-4);
            const auto& flow = found.flowSums;
            const auto& trueFlow = truth.flowSums;
            const Vec6 missed = flow.pressure - trueFlow.pressure;
            EXPECT_LT(length(missed.linear) + length(missed.angular) / hull.radius,
                      1e-3 * gravity * hull.volume);
            EXPECT_LT(errorOf(flow.acceleration, trueFlow.acceleration, hull.radius), 0.03);
            EXPECT_LT(errorOf(flow.velocity, trueFlow.velocity, hull.radius), 0.03);
            EXPECT_NEAR(flow.pressurePower, trueFlow.pressurePower, 0.03 * trueFlow.pressurePower);
            EXPECT_NEAR(flow.frictionPower, trueFlow.frictionPower, 0.03 * trueFlow.frictionPower);
        }
    }
}

TEST(DetailedMesh, BargeDisplacesItsDraftTimesItsBottom) {
    const Hull barge = slab(41, {2.5, 0.4, 0.8});
    const Immersion level = summed(barge, 0);
    const double draft = 0.4 + level.conditions.depth;
    EXPECT_NEAR(level.conditions.deepest, draft, 1e-5);
    EXPECT_NEAR(level.sums.wetted.volume, 5 * 1.6 * draft, 1e-5 * barge.volume);
}

}  // namespace
}  // namespace bt_fluid::testing
