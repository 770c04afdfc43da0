// Scenes like a game's, whose bodies differ, touch, or have more than one action.

#include <cmath>
#include <random>

#include "tests/benchmarks/spinning_helper.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

using testing::at;
using testing::Kilograms;
using testing::vec;

struct GameScene : TimedWorld {
    Water& addSea() {
        WaterSettings sea;
        sea.waves = jonswapWaves({1, 6});
        return environment.addWater(sea);
    }
    btRigidBody& addFloating(const testing::Shape& shape, Kilograms mass, const btTransform& pose) {
        btRigidBody& body = addBody(shape, mass, pose);
        body.setActivationState(DISABLE_DEACTIVATION);
        hulls.emplace_back(environment, body);
        return body;
    }
    /// Lets the bodies find their drafts and their contacts.
    void settle() {
        for (int i = 0; i < 40; ++i) world.stepSimulation(btScalar(timeStep), 0);
    }

    std::vector<BuoyancyAction> hulls;
    std::vector<PropellerAction> motors;
};

btTransform onSurface(const Water& water, const Launch& launch, double spread, double height) {
    const btVector3 place = toBullet(launch.position) * btScalar(spread);
    return at(place.x(), water.heightAt(place) + height, place.z());
}

void addRafts(GameScene& scene) {
    const Water& lake = scene.environment.addWater({});
    const testing::Shape raft = testing::box(3, 0.3, 3);
    const testing::Shape crate = testing::box(0.6, 0.6, 0.6);
    for (const Launch& launch : fleet(Immersion::Surface, 20, 25)) {
        scene.addFloating(raft, Kilograms{800}, onSurface(lake, launch, 1, 0.05));
        scene.addFloating(crate, Kilograms{100}, onSurface(lake, launch, 1, 0.5));
    }
}

void addDebris(GameScene& scene) {
    const Water& sea = scene.addSea();
    std::mt19937 random(2);
    std::normal_distribution<float> normal;
    for (const Launch& launch : fleet(Immersion::Surface)) {
        auto hull = std::make_shared<btConvexHullShape>();
        for (int i = 0; i < 16; ++i) {
            const btVector3 direction{normal(random), normal(random), normal(random)};
            hull->addPoint(direction.normalized() * btVector3(0.8F, 0.4F, 0.6F));
        }
        scene.addFloating(hull, Kilograms{250}, onSurface(sea, launch, 1, 0));
    }
}

/// It is as cheap as a source can be, so that the time is the library's.
class ParabolicSwell : public WaterSource {
public:
    void sample(double time, const btVector3* points, Sample* samples,
                std::size_t count) const override {
        for (std::size_t i = 0; i < count; ++i) {
            const btScalar cycles = points[i].x() / 20 - btScalar(time) / 3.6F + 100;
            const btScalar phase = 2 * (cycles - btScalar(int(cycles))) - 1;
            samples[i].height = 1.2F * phase * (1 - btFabs(phase));
            samples[i].velocity.setY(-1.2F * (1 - 2 * btFabs(phase)) / 1.8F);
        }
    }
    Limits limits() const override { return {-0.3F, 0.3F, 20}; }
};

void addCratesOnSource(GameScene& scene) {
    WaterSettings settings;
    settings.source = std::make_shared<ParabolicSwell>();
    const Water& sea = scene.environment.addWater(settings);
    const testing::Shape crate = testing::box(1.4, 0.8, 1);
    for (const Launch& launch : fleet(Immersion::Surface))
        scene.addFloating(crate, Kilograms{560}, onSurface(sea, launch, 1, 0));
}

void addMotorBoats(GameScene& scene) {
    const Water& sea = scene.addSea();
    auto hull = std::make_shared<btConvexHullShape>();
    hull->addPoint(vec(3.4, 0.5, 0));
    for (const double x : {-2.4, 1.2}) {
        hull->addPoint(vec(x, -0.5, 0));
        for (const double side : {-1.0, 1.0}) {
            hull->addPoint(vec(x, -0.2, 0.9 * side));
            hull->addPoint(vec(x, 0.5, side));
        }
    }
    const PropellerSettings outboard{vec(-2.6, -0.6, 0), vec(1, 0, 0), 0.35F, 40e3F,
                                     Medium::Water,      0.7F,         0.6F};
    for (const Launch& launch : fleet(Immersion::Surface, 15, 20)) {
        btRigidBody& body =
            scene.addFloating(hull, Kilograms{1100}, onSurface(sea, launch, 4, 0.2));
        body.setLinearVelocity(vec(4, 0, 0));
        scene.motors.emplace_back(scene.environment, body, outboard).setThrottle(0.4F);
    }
}

TimedWorld::Cost costOf(void (*fill)(GameScene&), const ParallelFor& parallelFor = {}) {
    GameScene scene;
    fill(scene);
    scene.environment.setParallelFor(parallelFor);
    scene.settle();
    return scene.measure();
}

void addScene(const std::string& name, void (*fill)(GameScene&), bool onThreads) {
    addComparison("scenes/" + name + " : Bullet's step", 3, [fill] {
        const TimedWorld::Cost cost = costOf(fill);
        return Comparison{cost.library, cost.bullet};
    });
    if (!onThreads) return;
    addComparison("threads/" + name + ", one : two", 3, [fill] {
        const double one = costOf(fill).libraryByWallClock;
        SpinningHelper helper;
        const auto share = [&](int count, const auto& task) { helper.share(count, task); };
        return Comparison{one, costOf(fill, share).libraryByWallClock};
    });
}

/// Returns the time of a whole step of a ship with 30 children, one of which turns at a rate.
double costOfShip(double degreesEachStep) {
    GameScene scene;
    scene.addSea();
    std::vector<std::pair<testing::Shape, btTransform>> children{
        {testing::box(20, 3, 6), at(0, 0, 0)}};
    const testing::Shape mast = std::make_shared<btCylinderShape>(vec(0.5, 1, 0.5));
    for (int i = 1; i < 30; ++i) {
        children.emplace_back(
            i % 2 == 0 ? mast : testing::box(1.5, 1, 1),
            at(9 * std::sin(i * 1.7), 1.7, 2 * std::sin(i * 2.9), vec(0, 1, 0), 37 * i));
    }
    const testing::Shape ship = testing::compound(children);
    scene.addFloating(ship, Kilograms{1e5}, at(0, 0.7, 0));
    int steps = 0;
    const auto run = [&] {
        for (const int end = steps + 30; steps < end; ++steps) {
            const btTransform turn = at(0, 0, 0, vec(0, 1, 0), degreesEachStep * steps);
            static_cast<btCompoundShape&>(*ship).updateChildTransform(1, children[1].second * turn);
            scene.world.stepSimulation(btScalar(timeStep), 0);
        }
    };
    run();
    Stopwatch watch;
    watch.time(run);
    return watch.nanoseconds() / 30;
}

bool addSceneRows() {
    addScene("500 rafts with crates", addRafts, true);
    addScene("1,000 hulls of debris", addDebris, true);
    addScene("1,000 crates on a source", addCratesOnSource, false);
    addScene("300 motor boats", addMotorBoats, true);
    return addComparison("scenes/a ship with a turning child : with none", 3, [] {
        return Comparison{costOfShip(0.5), costOfShip(0)};
    });
}

[[maybe_unused]] const bool addedScenes = addSceneRows();

}  // namespace
}  // namespace bt_fluid::benchmarks
