#include "tests/benchmarks/fleet.h"
#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {
namespace {

testing::Shape shapeOf(Form form) {
    switch (form) {
        case Form::Sphere:
            return testing::sphere(roundRadius);
        case Form::Box:
            return std::make_shared<btBoxShape>(toBullet(boxHalfSize));
        case Form::Capsule:
            return std::make_shared<btCapsuleShape>(roundRadius, 2 * roundHalfLength);
        case Form::Cylinder:
            return std::make_shared<btCylinderShape>(
                btVector3(roundRadius, roundHalfLength, roundRadius));
        case Form::Hull32:
        case Form::Hull100: {
            auto hull = std::make_shared<btConvexHullShape>();
            for (const Triple& point : hullPoints(form)) hull->addPoint(toBullet(point));
            return hull;
        }
        case Form::FourBoxes:
            break;
    }
    const testing::Shape child = std::make_shared<btBoxShape>(toBullet(childHalfSize));
    std::vector<std::pair<testing::Shape, btTransform>> children;
    for (const auto& [x, y, z] : childCenters) children.emplace_back(child, testing::at(x, y, z));
    return testing::compound(children);
}

void floatFleet(benchmark::State& state, Form form, Immersion immersion) {
    TimedWorld timed;
    timed.environment.addWater({});
    const testing::Shape shape = shapeOf(form);

    // The gauge's body is out of the world, so it takes no part in the step.
    btRigidBody sample(1, nullptr, shape.get(), {1, 1, 1});
    const BuoyancyAction gauge(timed.environment, sample);
    const testing::Kilograms mass{fleetDensity * gauge.volume()};

    std::vector<BuoyancyAction> actions;
    for (const Launch& launch : fleet(immersion)) {
        actions.emplace_back(timed.environment, timed.addBody(shape, mass, launch));
    }

    timed.measure(state);
    for (const auto& action : actions) {
        expectImmersion(immersion, action.submergedFraction());
    }
}

[[maybe_unused]] const bool addedFleets = addFleetRows(floatFleet);

}  // namespace
}  // namespace bt_fluid::benchmarks
