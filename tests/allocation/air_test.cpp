#include <gtest/gtest.h>

#include "demos/scenes/airframes.h"
#include "tests/allocation/counting_new.h"
#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

TEST(Allocation, NoneAsAircraftAreFlownThroughGustsOntoTheWater) {
    Pool pool;
    pool.environment.setAir({vec(3, 0, 0), {2}});
    pool.addBody(box(500, 1, 500), Kilograms{0}, at(0, -3, 0));
    const demos::Airframe airframe = demos::lightAircraft();
    const Floater& seaplane =
        pool.addFloating(box(7, 1, 2), Kilograms{airframe.mass}, at(0, 15, 0));
    AeroAction aero(pool.environment, seaplane.body, airframe.aero);
    PropellerAction engine(pool.environment, seaplane.body, airframe.propeller);
    ArcadeAeroAction arcade(pool.environment,
                            pool.addBody(box(4, 1, 4), Kilograms{500}, at(0, 90, 50)), {});

    const std::size_t before = allocationsSoFar();
    for (int step = 0; step < 240; ++step) {
        const btScalar input = btScalar(step) / 500;
        aero.setControls({input, input, input, input});
        engine.setThrottle(input);
        arcade.setControls({input, input, input, input});
        pool.step();
    }
    EXPECT_EQ(allocationsSoFar(), before);
    EXPECT_GT(seaplane.submergedVolume(), 0);
}

TEST(Allocation, NoneAsRotorcraftBlowOnACrateOverTheWater) {
    Pool pool;
    Environment& environment = pool.environment;
    btRigidBody& fuselage = pool.addBody(box(6, 2, 1.5), Kilograms{1000}, at(0, 6, 0));
    HelicopterAction craft(environment, fuselage, helicopter(environment, 1000, 5));
    RotorAction pusher(environment, fuselage, {{-3, 0, 0}, {1, 0, 0}});
    MultirotorAction drone(environment,
                           pool.addBody(box(0.3, 0.1, 0.3), Kilograms{1.5}, at(30, 1, 0)),
                           quadcopter(environment, 1.5F, 0.45F));
    const AeroAction crate(environment, pool.addFloating(box(1, 1, 1), Kilograms{100}).body);

    const std::size_t before = allocationsSoFar();
    for (int step = 0; step < 120; ++step) {
        const btScalar input = btScalar(step) / 500;
        craft.setControls({input, input, input, input});
        drone.setControls({input, input, input, input});
        pusher.setPower(1000 * input);
        pusher.setCollective(input);
        pool.step();
    }
    EXPECT_EQ(allocationsSoFar(), before);
    EXPECT_GT(craft.thrust(), 5000);
}

}  // namespace
}  // namespace bt_fluid::testing
