// Any triangles give a possible solid or an error. Those of boxes give the boxes' very volume.

#include <fuzzer/FuzzedDataProvider.h>

#include <cmath>
#include <random>

#include "tests/fuzz/fuzzing.h"
#include "tests/support/meshes.h"

namespace bt_fluid::testing {
namespace {

enum class Kind : std::uint8_t { Blocks, DamagedBlocks, Lattice, AnyFloats };
constexpr int kindCount = 4;
constexpr std::size_t mostBlocks = 8;
constexpr std::size_t mostLooseTriangles = 24;

class Recipe {
public:
    explicit Recipe(std::string_view input)
        : data_(reinterpret_cast<const std::uint8_t*>(input.data()), input.size()) {}

    int below(std::size_t count) { return data_.ConsumeIntegralInRange<int>(0, int(count) - 1); }
    bool goesOn() { return data_.remaining_bytes() > 0; }

    Blocks blocks() {
        Blocks blocks;
        for (int left = below(mostBlocks); left >= 0; --left) {
            const Blocks::Cell low{below(3), below(3), below(3)};
            const Blocks::Cell size{1 + below(2), 1 + below(2), 1 + below(2)};
            blocks.add(low, size, 1 + below(2));
        }
        return blocks;
    }

    /// Changes that leave the solid as it is.
    void disguise(Surface& surface) {
        std::minstd_rand random(unsigned(1 + below(1 << 16)));
        const bool shuffles = below(2) == 1;
        const bool flips = below(2) == 1;
        const btTransform pose = at(below(8), 0, 0, vec(below(4), 1, below(4)), 15 * below(24));
        for (std::size_t i = 0; i < surface.size(); ++i) {
            for (Point& corner : surface[i]) corner = detail::toPoint(pose(toVector(corner)));
            if (flips && random() % 2 == 0) std::swap(surface[i][0], surface[i][1]);
            if (shuffles) std::swap(surface[i], surface[random() % (i + 1)]);
        }
    }

    void damage(Surface& surface) {
        for (int left = below(16); left >= 0 && !surface.empty(); --left) {
            const auto victim = surface.begin() + below(surface.size());
            if (below(2) == 0) {
                surface.erase(victim);
            } else {
                const Point direction = latticePoint() - Point{2, 2, 2};
                (*victim)[below(3)] += direction * std::pow(0.3, below(14));
            }
        }
    }

    Point latticePoint() {
        const int index = below(125);
        return detail::toPoint(btVector3(btScalar(index % 5), btScalar(index / 5 % 5),
                                         std::floor(btScalar(index) / 25)));
    }

    Point anyPoint() {
        std::array<float, 3> parts{};
        data_.ConsumeData(parts.data(), sizeof(parts));
        return {parts[0], parts[1], parts[2]};
    }

    Surface soupOf(Point (Recipe::*point)()) {
        std::vector<Point> points(std::size_t(3 + below(10)));
        for (Point& each : points) each = (this->*point)();
        Surface soup;
        while (goesOn() && soup.size() < mostLooseTriangles) {
            for (Point& corner : soup.emplace_back()) corner = points[below(points.size())];
        }
        return soup;
    }

private:
    FuzzedDataProvider data_;
};

void requirePossibleMass(const btCollisionShape& shape, const Surface& surface, btScalar volume) {
    btVector3 low = toVector(surface[0][0]);
    btVector3 high = low;
    for (const detail::Triangle& triangle : surface) {
        for (const Point& corner : triangle) {
            low.setMin(toVector(corner));
            high.setMax(toVector(corner));
        }
    }
    const btVector3 slack = btVector3(1, 1, 1) * 1e-4F * (high.length() + low.length());
    const btVector3 size = high - low + slack;
    require(volume > 0 && volume <= size.x() * size.y() * size.z(), "the volume fits the bounds");

    const Result<MassProperties> mass = massProperties(shape, 1);
    if (!mass) return require(!mass.error().empty(), "a refusal has a reason");
    // Faces that all but touch may leave a sliver open, as docs/shapes.md says.
    require(mass->mass > 0 && mass->mass <= volume * 1.01F, "a cavity adds no mass");
    require(TestPointAgainstAabb2(low - slack, high + slack, mass->centerOfMass),
            "the centre of mass is within the bounds");
    const btVector3& moments = mass->principalMoments;
    require(moments[0] >= 0 && moments[2] <= (moments[0] + moments[1]) * 1.001F,
            "the moments of inertia are those of a solid");
}

void requireToFloat(const Shape& shape, const Result<btScalar>& volume) {
    static Pool pool;
    pool.errors.clear();
    btSphereShape collider(1);
    btRigidBody body(volume ? 500 * *volume : 1, nullptr, &collider);
    pool.world.addRigidBody(&body);
    {
        const BuoyancyAction floating(pool.environment, body, {shape.get()});
        require(floating.valid() == bool(volume), "what has a volume floats");
        require(floating.valid() || pool.errors.size() == 1, "what has none is reported once");
        pool.step();
        pool.step();
        require(std::isfinite(floating.submergedVolume()), "the submerged volume is finite");
        require(std::isfinite(body.getLinearVelocity().length()), "the body's speed is finite");
    }
    pool.world.removeRigidBody(&body);
}

}  // namespace

std::vector<std::string> seeds() {
    std::minstd_rand random;
    std::vector<std::string> all(std::size_t{8} * kindCount);
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] += char(i);
        while (all[i].size() < 200) all[i] += char(random() >> 8);
        if (Kind(i % kindCount) != Kind::AnyFloats) continue;
        for (std::size_t top = 4; top < all[i].size(); top += 4) all[i][top] = '\x3F';  // About 1.
    }
    return all;
}

void tryInput(std::string_view input) {
    if (input.empty()) return;
    const auto kind = Kind(std::uint8_t(input[0]) % kindCount);
    Recipe recipe(input.substr(1));
    Blocks blocks;
    Surface surface;
    if (kind == Kind::Lattice || kind == Kind::AnyFloats) {
        surface = recipe.soupOf(kind == Kind::Lattice ? &Recipe::latticePoint : &Recipe::anyPoint);
    } else {
        blocks = recipe.blocks();
        surface = blocks.triangles;
        if (kind == Kind::DamagedBlocks) recipe.damage(surface);
        recipe.disguise(surface);
    }
    if (surface.empty()) return;

    const Shape shape = meshShape(surface);
    const Result<btScalar> volume = volumeOf(*shape);
    require(volume || !volume.error().empty(), "a refusal has a reason");
    if (kind == Kind::Blocks) {
        require(volume && std::abs(*volume / double(blocks.cells.size()) - 1) < 1e-4,
                "boxes have the volume of their cells");
    }
    if (volume) requirePossibleMass(*shape, surface, *volume);
    if (kind != Kind::Blocks) requireToFloat(shape, volume);
}

}  // namespace bt_fluid::testing
