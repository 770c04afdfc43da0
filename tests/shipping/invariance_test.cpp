// What must not change a result: addresses, where a scene stands, which way it faces, and how a
// shape is described.

#include <gtest/gtest.h>

#include <numeric>
#include <optional>

#include "tests/shipping/craft.h"
#include "tests/support/dice.h"

namespace bt_fluid::testing {
namespace {

/// The saved state and the poses of a crowded harbour, whose bodies, shapes and waters lie in
/// memory in an order that the seed picks.
std::pair<std::vector<std::byte>, std::vector<btVector3>> playAtAddresses(std::uint64_t seed) {
    constexpr std::size_t count = 40;
    Dice dice(seed);
    std::vector<std::size_t> slots(count);
    std::iota(slots.begin(), slots.end(), std::size_t{0});
    for (std::size_t i = count; i > 1; --i) std::swap(slots[i - 1], slots[dice.below(i)]);
    // Gaps in the heap, for the library's own objects to fall into.
    std::vector<std::vector<char>> litter(4000);
    for (auto& piece : litter) piece.resize(std::size_t(dice.scale(8, 4000)));
    for (int i = 0; i < 3000; ++i) litter[dice.below(litter.size())] = std::vector<char>();

    std::vector<std::optional<btBoxShape>> shapes(count);
    std::vector<std::optional<btRigidBody>> bodies(count);
    Pool pool;
    stirUp(pool);
    std::vector<std::vector<std::unique_ptr<Action>>> craft;
    std::vector<BuoyancyAction> crates;
    for (std::size_t i = 0; i < count; ++i) {
        const auto x = double(i);
        if (i < 10) shapes[slots[i]].emplace(vec(2 - 0.1 * x, 0.5, 1));
        if (i < 4) {
            pool.environment.addWater({btScalar(900 + 50 * x),
                                       0.1F,
                                       vec(0, 0, x),
                                       {},
                                       Region::box(at(4 * x, 0, 5), vec(4, 3, 4))});
        }
        btRigidBody& body =
            bodies[slots[i]].emplace(1500, nullptr, &*shapes[slots[i % 10]], vec(6e2, 25e2, 21e2));
        body.setWorldTransform(at(4.1 * double(i % 5), 0.3 + 0.02 * x, 0.44 * x));
        pool.world.addRigidBody(&body);
        if (i % 4 == 0) craft.push_back(fitAll(pool.environment, body));
        if (i % 4 != 0) crates.emplace_back(pool.environment, body);
    }
    pool.run(Seconds{2});
    EXPECT_GT(pool.world.getDispatcher()->getNumManifolds(), 10);
    EXPECT_TRUE(pool.errors.empty());
    std::vector<btVector3> corners;
    for (const std::size_t slot : slots) {
        corners.push_back(bodies[slot]->getWorldTransform()(vec(1, 2, 3)));
    }
    return {pool.environment.saveState(), corners};
}

TEST(Addresses, ChangeNoBit) {
    const auto first = playAtAddresses(0);
    for (std::uint64_t seed = 1; seed < 5; ++seed) EXPECT_TRUE(playAtAddresses(seed) == first);
}

enum class Fluid { StillWater, Waves, Air };

/// A body about a metre across, thrown at random into one fluid.
class Throw {
public:
    Throw(Fluid fluid, std::uint64_t seed) : fluid_(fluid), dice_(seed) {}

    /// Where a corner is after a second, in the frame of a scene that stands at `frame`.
    btVector3 cornerOf(const Shape& shape, const btTransform& frame = at(0, 0, 0)) const {
        const btMatrix3x3& turn = frame.getBasis();
        World scene;
        scene.world.setGravity(turn * vec(0, -gravity, 0));
        const btScalar level = frame.getOrigin().dot(turn * vec(0, 1, 0));
        WaterSettings water{1000, level, turn * flow_};
        if (fluid_ == Fluid::Waves) water.waves = waves_;
        for (Wave& wave : water.waves) {
            wave.direction = turn * wave.direction;
            const double turns = wave.direction.dot(frame.getOrigin()) / wave.wavelength;
            wave.phase -= btScalar(2 * pi * std::remainder(turns, 1));
        }
        AirSettings air{turn * flow_ * 5};
        air.seaLevel = level;
        scene.environment.setAir(air);
        if (fluid_ != Fluid::Air) scene.environment.addWater(water);

        const double volume = size.x() * size.y() * size.z();
        const double mass = share_ * volume * (fluid_ == Fluid::Air ? 30 : 1000);
        // The fluid sees `shape`, and Bullet the same box every time.
        btRigidBody& body =
            scene.addBody(box(size.x(), size.y(), size.z()), Kilograms{mass}, frame * pose_);
        body.setLinearVelocity(turn * velocity_);
        body.setAngularVelocity(turn * spin_);
        std::optional<BuoyancyAction> floating;
        std::optional<AeroAction> flying;
        if (fluid_ == Fluid::Air) {
            flying.emplace(scene.environment, body,
                           AeroSettings{shape.get(), {Wing{vec(-1, 0, 0)}}});
        } else {
            floating.emplace(scene.environment, body, BuoyancySettings{shape.get()});
        }
        scene.run(Seconds{1});
        EXPECT_TRUE(scene.errors.empty());
        return frame.invXform(body.getWorldTransform()(size / 2));
    }

private:
    btVector3 anyVector(double length) { return dice_.turnedAt(0, 0, 0)(vec(length, 0, 0)); }
    btVector3 anyHeading() {
        return at(0, 0, 0, vec(0, 1, 0), dice_.between(0, 360))(vec(1, 0, 0));
    }

    Fluid fluid_;
    Dice dice_;
    double share_ = dice_.between(0.2, 1.2);
    btTransform pose_ = dice_.turnedAt(0, dice_.between(-0.5, 1), 0);
    btVector3 velocity_ = anyVector(2);
    btVector3 spin_ = anyVector(1);
    btVector3 flow_ = anyHeading();
    std::vector<Wave> waves_{{0.3F, 15, anyHeading(), 1, 0.5F}, {0.1F, 6, anyHeading(), 2}};

public:
    const btVector3 size{btScalar(dice_.between(0.4, 1.6)), btScalar(dice_.between(0.4, 1.6)), 1};
};

class Thrown : public ::testing::TestWithParam<Fluid> {};

Shape shapeNumber(std::uint64_t number, const btVector3& size) {
    switch (number % 4) {
        case 0:
            return sphere(size.x() / 2);
        case 1:
            return std::make_shared<btCylinderShapeZ>(size / 2);
        case 2:
            return compound({{box(size.x(), 0.4, 1), at(0, 0, 0)}, {sphere(0.3), at(0, 0.6, 0)}});
        default:
            return box(size.x(), size.y(), size.z());
    }
}

// It moves some metres. At 100 m from the origin, a float rounds each step by 0.004 mm.
constexpr double tolerance = 0.002;

TEST_P(Thrown, GoesTheSameWayWhereverTheSceneStands) {
    Dice dice(11);
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const Throw thrown(GetParam(), seed);
        const Shape shape = shapeNumber(seed, thrown.size);
        const btVector3 shift = dice.turnedAt(0, 0, 0)(vec(100, 0, 0));
        const btVector3 there = thrown.cornerOf(shape, at(shift.x(), shift.y(), shift.z()));
        EXPECT_LT(there.distance(thrown.cornerOf(shape)), tolerance) << seed;
    }
}

TEST_P(Thrown, GoesTheSameWayWhicheverWayTheSceneFaces) {
    Dice dice(12);
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const Throw thrown(GetParam(), seed);
        const Shape shape = shapeNumber(seed, thrown.size);
        const btVector3 turned = thrown.cornerOf(shape, dice.turnedAt(0, 0, 0));
        EXPECT_LT(turned.distance(thrown.cornerOf(shape)), tolerance) << seed;
    }
}

std::vector<std::pair<std::string, Shape>> descriptionsOfBox(const btVector3& size) {
    const Shape scaled = box(1, 1, 1);
    scaled->setLocalScaling(size);
    auto hull = std::make_shared<btConvexHullShape>();
    const auto corner = [&](int i) { return vec(i & 1, i >> 1 & 1, i >> 2) * size - size / 2; };
    for (int i = 0; i < 8; ++i) hull->addPoint(corner(i));
    hull->addPoint(vec(0.1, 0, 0));
    auto triangles = std::make_shared<btTriangleMesh>();
    const int faces[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                             {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    for (const auto& [a, b, c, d] : faces) {
        triangles->addTriangle(corner(a), corner(b), corner(c));
        triangles->addTriangle(corner(a), corner(c), corner(d));
    }
    const Shape mesh(new btBvhTriangleMeshShape(triangles.get(), true),
                     [triangles](btCollisionShape* dying) { delete dying; });
    const Shape half = box(size.x(), size.y(), 0.5);
    return {{"scaled", scaled},
            {"hull", hull},
            {"mesh", mesh},
            {"turned", compound({{box(size.y(), size.x(), 1), at(0, 0, 0, vec(0, 0, 1), 90)}})},
            {"halves", compound({{half, at(0, 0, -0.25)}, {half, at(0, 0, 0.25)}})}};
}

TEST_P(Thrown, GoesTheSameWayHoweverABoxIsDescribed) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Throw thrown(GetParam(), seed);
        const btVector3 plain = thrown.cornerOf(shapeNumber(3, thrown.size));
        for (const auto& [name, shape] : descriptionsOfBox(thrown.size)) {
            // Drag is summed facet by facet, so other facets give a slightly other path. The
            // halves have more of them, and waves cut each face along its diagonal.
            const bool sameFacets =
                name == "scaled" || (name != "halves" && GetParam() != Fluid::Waves);
            EXPECT_LT(thrown.cornerOf(shape).distance(plain), sameFacets ? tolerance : 0.1)
                << name << ", " << seed;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Into, Thrown,
                         ::testing::Values(Fluid::StillWater, Fluid::Waves, Fluid::Air));

}  // namespace
}  // namespace bt_fluid::testing
