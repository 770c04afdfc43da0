// A fiber of a game engine has 64 KB of stack, and so has WebAssembly. There every test has that
// stack, and an overflow traps. Elsewhere the stack is filled with a pattern, which a step wears
// off.

#include <gtest/gtest.h>
#include <hwy/base.h>

#include <cstdint>

#include "tests/aboard/hulls.h"
#include "tests/shipping/craft.h"
#include "tests/shores/coast.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/meshes.h"

// A build that is not optimized keeps every temporary on the stack, and a sanitizer pads them.
#if !defined(__EMSCRIPTEN__) && defined(NDEBUG)

namespace bt_fluid::testing {
namespace {

constexpr std::size_t fibersStack = 64 * 1024;
constexpr std::size_t paintedStack = 4 * fibersStack;
constexpr std::uint8_t stackPaint = 0xA5;

HWY_NOINLINE void paintStack(volatile std::uintptr_t& lowest) {
    volatile std::uint8_t area[paintedStack];
    for (volatile std::uint8_t& byte : area) byte = stackPaint;
    lowest = reinterpret_cast<std::uintptr_t>(&area[0]);
}

HWY_NOINLINE std::size_t stackUsedBy(const std::function<void()>& work) {
    volatile std::uintptr_t lowest = 0;
    paintStack(lowest);
    const auto* const area = reinterpret_cast<const volatile std::uint8_t*>(lowest);
    work();
    std::size_t untouched = 0;
    while (untouched < paintedStack && area[untouched] == stackPaint) ++untouched;
    return paintedStack - untouched;
}

TEST(Stack, IsMeasured) {
    const auto useFifty = [] {
        volatile std::uint8_t bytes[50000];
        for (volatile std::uint8_t& byte : bytes) byte = 0;
    };
    EXPECT_NEAR(double(stackUsedBy(useFifty)), 50000, 1000);
}

Shape nestedDeeply(Shape shape) {
    for (int depth = 0; depth < 31; ++depth) shape = compound({{shape, at(0, 0, 0)}});
    return shape;
}

struct SlopingSource : WaterSource {
    void sample(double /*time*/, const btVector3* points, Sample* samples,
                std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i) samples[i].height = 0.001F * points[i].z();
    }
};

std::vector<WaterSettings> watersOfEveryKind() {
    SeaState sea{1, 5};
    sea.steepness = 0.5F;
    sea.waveCount = maxWaves;
    std::vector<WaterSettings> waters{
        {}, withWaves(jonswapWaves(sea)), over(beach(), {swell(0.4, 7, 0, 0.5)}), {}, {}};
    waters[3].source = std::make_shared<SlopingSource>();
    waters[4].source = *GridOcean::make({{{50, 16}}});
    for (std::size_t i = 1; i < waters.size(); ++i) waters[i].wakes = WakeSettings{3, 64};
    return waters;
}

/// Has bodies for each path through a substep, and shapes that are rebuilt within one.
std::size_t stackOfStepsIn(const WaterSettings& water) {
    Pool pool(water);
    const Shape crate = box(1, 1, 1);
    const Shape log = std::make_shared<btCapsuleShape>(0.3F, 1.5F);
    for (int i = 0; i < 16; ++i) {
        pool.addFloating(crate, Density{500}, at(-100 - 3 * i, 0, 0));
        pool.addFloating(log, Density{500}, at(-100 - 3 * i, 0, 5));
        pool.addFloating(sphere(0.5), Density{500}, at(-100 - 3 * i, 0, 10));
        pool.addFloating(box(1 + 0.02 * i, 0.5, 1), Density{500}, at(-100 - 3 * i, 0, 15));
        pool.addFloating(crate, Density{300}, at(-100 - i, 0.2, 20));
    }
    const Shape mesh = meshShape(boxTriangles({-3, -1, -1}, {3, 1, 1}, 8));
    pool.addFloating(mesh, Density{500}, at(-100, 0, -10));
    const Shape inner = meshShape(boxTriangles({-1, -1, -1}, {1, 1, 1}, 2));
    // Bullet needs its own tree to rescale a mesh.
    for (const Shape& each : {mesh, inner})
        static_cast<btBvhTriangleMeshShape&>(*each).buildOptimizedBvh();
    pool.addFloating(nestedDeeply(inner), Kilograms{3000}, at(-100, 0, -20));

    const Shape planks = ship.ofPlanks();
    auto& hull = pool.addFloating(planks, Kilograms{200e3}, at(-200, 0, 0) * ship.afloat(200e3));
    FloodingAction flooding(pool.environment, hull.body);
    flooding.setWater(0, 50);
    CharacterAction player(pool.environment,
                           pool.addFloating(sphere(0.3), Kilograms{75}, at(-200, 0, 0)).body);
    const auto fittings =
        fitAll(pool.environment, pool.addBody(craftsShape(), craftsMass, at(-100, 0, -30)));
    const HelicopterAction flying(pool.environment,
                                  pool.addBody(crate, Kilograms{900}, at(-100, 6, -30)),
                                  helicopter(pool.environment, 900, 4));
    pool.environment.nextSplashEvent();
    pool.water.fadeToWaves(water.waves, 0.05);
    pool.water.fadeToWaves({swell(0.3, 6)}, 0.05);

    const std::size_t used = stackUsedBy([&] {
        pool.run(Seconds{0.1});
        mesh->setLocalScaling(vec(1.1, 1, 1));
        inner->setLocalScaling(vec(1.1, 1, 1));
        static_cast<btCompoundShape&>(*planks).getChildTransform(0).getOrigin() += vec(0, 0.01, 0);
        pool.run(Seconds{0.05});
    });
    EXPECT_EQ(pool.errors, std::vector<std::string>{});
    return used;
}

TEST(Stack, OfAFiberHoldsAStep) {
    onEachInstructionSet([] {
        std::size_t most = 0;
        for (const WaterSettings& water : watersOfEveryKind())
            most = std::max(most, stackOfStepsIn(water));
        EXPECT_LT(most, fibersStack);
        RecordProperty(std::string(instructionSet()), int(most));
    });
}

}  // namespace
}  // namespace bt_fluid::testing

#endif
