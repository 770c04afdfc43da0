// Quadcopters and helicopters in flight, and the use and misuse of all the rotor actions.

#include <deque>
#include <limits>
#include <thread>

#include "tests/rotors/stand.h"

namespace bt_fluid::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Lt;

enum class CraftKind : std::uint8_t { Quadcopter, Helicopter };

struct Design {
    CraftKind kind;
    double mass, size;
};

constexpr Design designs[] = {
    {CraftKind::Quadcopter, 0.027, 0.092}, {CraftKind::Quadcopter, 1.5, 0.45},
    {CraftKind::Quadcopter, 400, 4},       {CraftKind::Helicopter, 0.05, 0.12},
    {CraftKind::Helicopter, 4, 0.75},      {CraftKind::Helicopter, 1000, 5},
    {CraftKind::Helicopter, 10000, 8.2}};
constexpr Design drone = designs[1];
constexpr Design lightHelicopter = designs[5];

/// A craft with its nose along x, in a world whose up and unit of length may be any.
struct Flight {
    explicit Flight(const Design& design, double step = 1.0 / 60, const btVector3& up = {0, 1, 0},
                    btScalar meter = 1) {
        hangar.timeStep = step;
        hangar.world.setGravity(up * btScalar(-gravity * meter));
        hangar.environment.setMetersPerUnit(1 / meter);
        const bool isQuadcopter = design.kind == CraftKind::Quadcopter;
        const btScalar size = btScalar(design.size) * meter;
        const btVector3 right = vec(1, 0, 0).cross(up).absolute();
        const btVector3 sides = isQuadcopter ? (vec(0.7, 0, 0) + up * 0.15F + right * 0.7F) * size
                                             : (vec(1.2, 0, 0) + up * 0.35F + right * 0.3F) * size;
        body = &hangar.addBody(box(sides.x(), sides.y(), sides.z()), Kilograms{design.mass},
                               at(0, 0, 0));
        const auto mass = btScalar(design.mass);
        if (isQuadcopter) {
            const MultirotorSettings settings =
                quadcopter(hangar.environment, mass, size, {1, 0, 0}, up);
            limits = settings.controller;
            action = std::make_unique<MultirotorAction>(hangar.environment, *body, settings);
        } else {
            const HelicopterSettings settings =
                helicopter(hangar.environment, mass, size, {1, 0, 0}, up);
            limits = settings.controller;
            action = std::make_unique<HelicopterAction>(hangar.environment, *body, settings);
        }
    }

    void fly(const RotorcraftControls& controls, double seconds) {
        action->setControls(controls);
        hangar.run(Seconds{seconds});
    }
    const btVector3& velocity() const { return body->getLinearVelocity(); }
    btVector3 axis(int index) const {
        return body->getWorldTransform().getBasis().getColumn(index);
    }
    HelicopterAction& asHelicopter() const { return static_cast<HelicopterAction&>(*action); }

    Hangar hangar;
    btRigidBody* body;
    ControllerSettings limits;
    std::unique_ptr<RotorcraftAction> action;
};

TEST(Rotorcraft, HoversAndObeysEachControlAtEverySizeAndStep) {
    for (const Design& design : designs) {
        for (const double step : everyStep) {
            SCOPED_TRACE(std::to_string(design.mass) + " kg, step " + std::to_string(step));
            Flight flight(design, step);
            flight.fly({}, 10);
            EXPECT_LT(flight.velocity().length(), 0.6);
            EXPECT_LT(flight.body->getAngularVelocity().length(), 0.01);
            EXPECT_NEAR(flight.action->thrust() / (design.mass * gravity), 1, 0.02);

            flight.fly({0, 0, 0.5F, 0.5F}, 8);
            EXPECT_NEAR(flight.velocity().y() / flight.limits.maxClimbRate, 0.5, 0.03);
            EXPECT_NEAR(flight.body->getAngularVelocity().y() / flight.limits.maxYawRate, -0.5,
                        0.03);

            flight.fly({}, 3);
            const btVector3 ahead = flight.axis(0), right = flight.axis(2);
            flight.fly({-0.6F, 0, 0, 0}, 12);
            EXPECT_NEAR(std::asin(flight.axis(0).y()), -0.6 * flight.limits.maxTilt, 0.04);
            EXPECT_GT(flight.velocity().dot(ahead), 4);
            EXPECT_NEAR(flight.velocity().y(), 0, 0.3);
            flight.fly({0, 0.6F, 0, 0}, 6);
            EXPECT_NEAR(std::asin(flight.axis(2).y()) - std::asin(right.y()),
                        -0.6 * flight.limits.maxTilt, 0.07);
            EXPECT_GT(flight.velocity().dot(right), 3);
            EXPECT_LT(flight.body->getAngularVelocity().length(), 0.1);
            EXPECT_THAT(flight.hangar.errors, IsEmpty());
        }
    }
}

TEST(Rotorcraft, RecoversFromATumbleAndFromFullStickInGusts) {
    for (const Design& design : designs) {
        SCOPED_TRACE(design.mass);
        Flight flight(design, 1.0 / 30);
        flight.hangar.environment.setAir({{4, 0, 0}, {1.5F}, {}, btScalar(airDensity)});
        flight.body->setCenterOfMassTransform(at(0, 0, 0, vec(1, 0, 1), 120));
        flight.body->setAngularVelocity({1, 2, -1});
        flight.fly({}, 8);
        flight.fly({-1, 0, 0, 0}, 20);
        for (int i = 0; i < 16; ++i) {
            const auto stick = [i](int bit) { return btScalar((i * 7 >> bit & 1) * 2 - 1); };
            flight.fly({stick(0), stick(1), stick(2), stick(3)}, 1.5);
            EXPECT_GT(flight.axis(1).y(), 0.6);
        }
        flight.fly({}, 15);
        EXPECT_GT(flight.axis(1).y(), 0.98);
        EXPECT_NEAR(flight.velocity().y(), 0, 1);
    }
}

TEST(Rotorcraft, GivesUpTiltToHoldItsHeightAtFullSpeed) {
    for (const Design& design : designs) {
        Flight flight(design);
        flight.fly({-1, 0, 0, 0}, 60);
        EXPECT_NEAR(flight.velocity().y(), 0, 0.3) << design.mass;
        flight.fly({0, 0, 0, 1}, 30);
        flight.fly({}, 5);
        EXPECT_NEAR(flight.velocity().y(), 0, 0.5) << design.mass;
    }
}

TEST(Rotorcraft, LandsAndTakesOffAgain) {
    for (const Design& design : {drone, lightHelicopter}) {
        Flight flight(design);
        flight.hangar.addGround(-design.size);
        flight.fly({0, 0, 0, -0.3F}, 15);
        EXPECT_LT(flight.velocity().length(), 0.01);
        EXPECT_GT(flight.axis(1).y(), 0.999);
        flight.fly({0, 0, 0, 0.5F}, 6);
        EXPECT_NEAR(flight.velocity().y() / flight.limits.maxClimbRate, 0.5, 0.1);
        EXPECT_GT(flight.axis(1).y(), 0.99);
    }
}

TEST(Rotorcraft, FliesAlikeWithAnotherUpAndUnit) {
    for (const Design& design : {drone, lightHelicopter}) {
        Flight usual(design), other(design, 1.0 / 60, {0, 0, 1}, 100);
        for (Flight* flight : {&usual, &other}) flight->fly({-0.5F, 0.3F, 0.2F, 0.4F}, 4);
        const btVector3 velocity = other.velocity() / 100;
        EXPECT_LT(usual.velocity().distance(vec(velocity.x(), velocity.z(), -velocity.y())), 0.02);
        EXPECT_NEAR(other.action->power() / usual.action->power(), 1, 0.005);
    }
}

/// A craft with a load on a line, which is hooked a fifth of its size below its centre of mass.
struct SlingFlight : Flight {
    SlingFlight(const Design& design, double loadShare, double length, double step)
        : Flight(design, step),
          hook(vec(0, -design.size / 5, 0)),
          load(hangar.addBody(sphere(design.size / 5), Kilograms{loadShare * design.mass},
                              at(0, hook.y() - length, 0))),
          line(*body, load, hook, vec(0, length, 0)) {
        // The line is a rod fixed to the load, and Bullet's solver needs some inertia to turn it.
        const double inertia = loadShare * design.mass * design.size * design.size / 16;
        load.setMassProps(load.getMass(), vec(inertia, inertia, inertia));
        load.updateInertiaTensor();
        hangar.world.addConstraint(&line, true);
    }
    ~SlingFlight() { hangar.world.removeConstraint(&line); }
    SlingFlight(const SlingFlight&) = delete;
    SlingFlight& operator=(const SlingFlight&) = delete;

    /// Flies with the controls at 0, and returns the line's greatest angle to the vertical.
    double swingWithin(double seconds) {
        double swing = 0;
        action->setControls({});
        hangar.run(Seconds{seconds}, [&] {
            const btVector3 up = body->getWorldTransform()(hook) - load.getCenterOfMassPosition();
            swing = std::max<double>(swing, std::hypot(up.x(), up.z()) / up.length());
        });
        return std::asin(swing);
    }

    btVector3 hook;
    btRigidBody& load;
    btPoint2PointConstraint line;
};

TEST(Rotorcraft, DampsTheSwingOfASlungLoad) {
    constexpr Design smallDrone{CraftKind::Quadcopter, 1, 0.4};
    struct Sling {
        Design design;
        double loadShare, length, step;
    };
    for (const Sling& sling :
         {Sling{smallDrone, 0.3, 2, 1.0 / 60}, Sling{smallDrone, 0.8, 2, 1.0 / 30},
          Sling{smallDrone, 0.8, 0.5, 1.0 / 240}, Sling{smallDrone, 0.5, 10, 1.0 / 60},
          Sling{designs[2], 0.5, 15, 1.0 / 30}, Sling{designs[4], 0.3, 4, 1.0 / 60},
          Sling{lightHelicopter, 0.3, 10, 1.0 / 30}, Sling{lightHelicopter, 0.3, 40, 1.0 / 30}}) {
        SCOPED_TRACE(std::to_string(sling.design.mass) + " kg, " + std::to_string(sling.length));
        SlingFlight flight(sling.design, sling.loadShare, sling.length, sling.step);
        flight.fly({-0.3F, 0, 0, 0}, 2);
        const double first = flight.swingWithin(10);
        EXPECT_GT(first, 0.05);
        flight.swingWithin(50);
        EXPECT_LT(flight.swingWithin(15), first / 4);
        EXPECT_NEAR(flight.velocity().y(), 0, 0.05);
    }
}

TEST(Rotorcraft, HoldsItsTiltWithALoadThatHasMuchDrag) {
    SlingFlight flight(drone, 0.25, 2, 1.0 / 60);
    flight.action->setControls({-0.3F, 0, 0, 0});
    for (int i = 0; i < 3000; ++i) {
        const btVector3 velocity = flight.load.getLinearVelocity();
        flight.load.applyCentralForce(velocity * (-0.2F * velocity.length()));
        flight.hangar.step();
        if (i < 1800) continue;
        ASSERT_NEAR(std::asin(flight.axis(0).y()), -0.3 * flight.limits.maxTilt, 0.01);
    }
}

TEST(Helicopter, ThatIsSmallHoldsItsHeadingAndItsTiltInAFastTurn) {
    for (const auto& [mass, radius] : {std::pair{0.027, 0.09}, {0.25, 0.25}, {1.0, 0.4}}) {
        for (const double step : everyStep) {
            SCOPED_TRACE(std::to_string(mass) + " kg, step " + std::to_string(step));
            Flight flight({CraftKind::Helicopter, mass, radius}, step);
            double yawRate = 0, tilt = 0;
            const auto watch = [&] {
                const double spin = flight.body->getAngularVelocity().dot(flight.axis(1));
                yawRate = std::max(yawRate, std::abs(spin));
                tilt = std::max<double>(tilt, btAcos(flight.axis(1).y()));
            };
            for (const btScalar yaw : {1.0F, -1.0F}) {
                flight.action->setControls({-1, 0, 0, 0});
                flight.hangar.run(Seconds{10}, watch);
                if (yaw > 0) {
                    EXPECT_LT(yawRate, 0.05 * flight.limits.maxYawRate);
                }
                flight.action->setControls({-1, 0, yaw, 0});
                flight.hangar.run(Seconds{5}, watch);
            }
            EXPECT_NEAR(tilt, flight.limits.maxTilt, btRadians(5));
        }
    }
}

TEST(Helicopter, ThatDitchesStopsItsRotorWithinSeconds) {
    for (const Design& design : {designs[3], lightHelicopter}) {
        Flight flight(design, 1.0 / 30);
        flight.hangar.environment.addWater({1000, btScalar(2 * design.size)});
        flight.action->setEngineOn(false);
        flight.fly({}, 5);
        EXPECT_EQ(flight.asHelicopter().rotorSpeed(), 0);
        EXPECT_THAT(flight.hangar.errors, IsEmpty());
    }
}

// Without its brake, a real light helicopter's rotor takes from one to three minutes to stop.
TEST(Helicopter, ThatIsParkedStopsItsRotorAndSleeps) {
    Flight flight(lightHelicopter, 1.0 / 30);
    flight.hangar.addGround(-0.175 * lightHelicopter.size);
    flight.action->setEngineOn(false);
    int seconds = 0;
    for (; seconds < 200 && flight.body->isActive(); ++seconds) flight.fly({0, 0, 0, -1}, 1);
    EXPECT_THAT(seconds, AllOf(Gt(60), Lt(180)));
    EXPECT_EQ(flight.asHelicopter().rotorSpeed(), 0);
}

TEST(Helicopter, AutorotatesWhenItsEngineIsCutAndCanFlare) {
    for (const Design& design : {lightHelicopter, designs[6]}) {
        Flight flight(design);
        const HelicopterAction& craft = flight.asHelicopter();
        flight.fly({}, 3);
        const double induced =
            std::sqrt(design.mass * gravity / (2 * airDensity * pi)) / design.size;
        flight.action->setEngineOn(false);
        flight.fly({}, 30);
        const double sink = -flight.velocity().y();
        EXPECT_NEAR(sink / induced, 1.85, 0.25);
        EXPECT_NEAR(craft.rotorSpeed() / craft.settings().rotorSpeed, 1, 0.1);
        EXPECT_NEAR(craft.power(), 0, 1);
        EXPECT_LT(flight.body->getAngularVelocity().length(), 0.02);

        double leastSink = sink;
        flight.action->setControls({0, 0, 0, 1});
        flight.hangar.run(Seconds{4},
                          [&] { leastSink = std::min<double>(leastSink, -flight.velocity().y()); });
        EXPECT_LT(leastSink, 0.75 * sink);
    }
}

TEST(Helicopter, SpinsAgainstItsRotorWithoutATailRotor) {
    Flight flight(lightHelicopter);
    flight.fly({}, 5);
    HelicopterSettings broken = flight.asHelicopter().settings();
    broken.tailRotor.reset();
    flight.asHelicopter().setSettings(broken);
    flight.fly({}, 0.5);
    const double torque = flight.action->power() / broken.rotorSpeed;
    EXPECT_NEAR(flight.body->getAngularVelocity().y() /
                    (-0.5 * torque / flight.body->getLocalInertia().y()),
                1, 0.1);
}

TEST(RotorState, RestoresToTheSameFlight) {
    for (const Design& design : {drone, lightHelicopter}) {
        Flight flight(design);
        Environment& environment = flight.hangar.environment;
        RotorSettings settings{
            {0, 0, 0}, {1, 0, 0}, btScalar(design.size / 5), 3, btScalar(design.size / 50)};
        settings.hingeOffset = 0.1F;
        RotorAction pusher(environment, *flight.body, settings);
        pusher.setCollective(0.2F);
        pusher.setCyclic({0, 0.02F, 0});
        pusher.setPower(btScalar(design.mass));
        flight.fly({-0.5F, 0.2F, 0.3F, 0.1F}, 1);

        const btTransform pose = flight.body->getWorldTransform();
        const btVector3 velocity = flight.velocity(), spin = flight.body->getAngularVelocity();
        const std::vector<std::byte> saved = environment.saveState();
        flight.hangar.run(Seconds{1});
        const std::vector<std::byte> later = environment.saveState();
        const btVector3 end = flight.body->getCenterOfMassPosition();

        pusher.setSpeed(3);
        pusher.setCollective(0);
        pusher.setCyclic({0, 0, 0});
        flight.action->setEngineOn(false);
        flight.fly({1, 1, 1, 1}, 0.5);
        flight.body->setCenterOfMassTransform(pose);
        flight.body->setLinearVelocity(velocity);
        flight.body->setAngularVelocity(spin);
        ASSERT_TRUE(environment.restoreState(saved));
        flight.hangar.run(Seconds{1});
        EXPECT_EQ(flight.body->getCenterOfMassPosition(), end);
        EXPECT_EQ(environment.saveState(), later);
    }
}

/// Helicopters, quadcopters and free rotors, low over the ground in a wind.
struct RotorFleet {
    RotorFleet() {
        hangar.setWind({3, 0, 1});
        hangar.addGround(-1);
        Environment& environment = hangar.environment;
        const Shape shape = box(0.6, 0.2, 0.3);
        for (int i = 0; i < 300; ++i) {
            const int row = i / 20, column = i % 20;
            btRigidBody& body = hangar.addBody(shape, Kilograms{3}, at(3 * row, 0, 3 * column));
            bodies.push_back(&body);
            const RotorcraftControls controls{-0.003F * btScalar(i), 0.2F, 0.5F, 0.1F};
            if (i % 3 == 0) {
                helicopters.emplace_back(environment, body, helicopter(environment, 3, 0.7F))
                    .setControls(controls);
            } else if (i % 3 == 1) {
                quadcopters.emplace_back(environment, body, quadcopter(environment, 3, 0.6F))
                    .setControls(controls);
            } else {
                RotorAction& rotor = rotors.emplace_back(environment, body, RotorSettings{});
                rotor.setCollective(0.1F);
                rotor.setSpeed(btScalar(i));
                rotor.setPower(0);
            }
        }
    }

    Hangar hangar;
    std::vector<btRigidBody*> bodies;
    std::deque<HelicopterAction> helicopters;
    std::deque<MultirotorAction> quadcopters;
    std::deque<RotorAction> rotors;
};

TEST(RotorState, IsTheSameBitForBitOnTwoThreads) {
    RotorFleet alone, shared;
    int pushedByHelper = 0;
    shared.hangar.environment.setParallelFor([&](int count, const std::function<void(int)>& task) {
        const btVector3 before = shared.bodies.back()->getTotalForce();
        std::thread helper([&] {
            for (int i = count - 1; i >= count / 2; --i) task(i);
        });
        for (int i = 0; i < count / 2; ++i) task(i);
        helper.join();
        if (count > 1 && shared.bodies.back()->getTotalForce() != before) ++pushedByHelper;
    });
    for (RotorFleet* fleet : {&alone, &shared}) fleet->hangar.run(Seconds{0.5});
    EXPECT_GE(pushedByHelper, 30);
    for (std::size_t i = 0; i < alone.bodies.size(); ++i)
        ASSERT_EQ(shared.bodies[i]->getWorldTransform(), alone.bodies[i]->getWorldTransform());
    EXPECT_TRUE(shared.hangar.environment.saveState() == alone.hangar.environment.saveState());
}

TEST(RotorMisuse, IsReportedByTheFieldsName) {
    constexpr btScalar nan = std::numeric_limits<btScalar>::quiet_NaN();
    Hangar hangar;
    btRigidBody& body = hangar.addFree(Kilograms{1000}, 1000);
    const auto expectError = [&](const char* words) {
        hangar.step();
        EXPECT_THAT(std::exchange(hangar.errors, {}), ElementsAre(HasSubstr(words)));
    };
    const auto reject = [&](auto& action, const char* words, const auto& spoil) {
        auto settings = action.settings();
        spoil(settings);
        action.setSettings(settings);
        expectError(words);
    };

    RotorAction rotor(hangar.environment, body, {});
    reject(rotor, "RotorAction: radius is -1", [](auto& s) { s.radius = -1; });
    reject(rotor, "blades is 0", [](auto& s) { s.blades = 0; });
    reject(rotor, "chord is 5", [](auto& s) { s.chord = 5; });
    reject(rotor, "twist is NaN", [&](auto& s) { s.twist = nan; });
    reject(rotor, "axis is (0, 0, 0)", [](auto& s) { s.axis.setZero(); });
    reject(rotor, "rootCutout is 1", [](auto& s) { s.rootCutout = 1; });
    reject(rotor, "inertia is 0", [](auto& s) { s.inertia = 0; });
    reject(rotor, "friction is -1", [](auto& s) { s.friction = -1; });
    reject(rotor, "hingeOffset is 2", [](auto& s) { s.hingeOffset = 2; });
    reject(rotor, "stations[1].place is 0.2", [](auto& s) { s.stations = {{0.5F, 1}, {0.2F, 1}}; });
    reject(rotor, "stations make", [](auto& s) { s.stations = {{0.5F, 0}, {1, 0}}; });
    rotor.setSpeed(nan);
    expectError("speed is NaN");
    rotor.setPower(nan);
    expectError("power is NaN");
    rotor.setGovernor(30, -1);
    expectError("maxPower is -1");
    rotor.setCollective(8);
    expectError("collective is 8");
    rotor.setCyclic({nan, 0, 0});
    expectError("cyclic is (NaN");

    MultirotorAction quad(hangar.environment, body, quadcopter(hangar.environment, 1000, 5));
    reject(quad, "propellers: there are 3", [](auto& s) { s.propellers.pop_back(); });
    reject(quad, "opposite handedness", [](auto& s) {
        for (auto& propeller : s.propellers) propeller.handedness = Handedness::None;
    });
    reject(quad, "controller.maxTilt is 2", [](auto& s) { s.controller.maxTilt = 2; });
    quad.setControls({0, 0, 0, nan});
    expectError("climb is NaN");

    HelicopterAction craft(hangar.environment, body, helicopter(hangar.environment, 1000, 5));
    reject(craft, "mainRotor.hingeOffset", [](auto& s) { s.mainRotor.hingeOffset.reset(); });
    reject(craft, "tailRotor.position", [](auto& s) { s.tailRotor->position.setZero(); });
    for (const btScalar bad : {btScalar(0), btScalar(-1), nan}) {
        const Environment& units = hangar.environment;
        EXPECT_FALSE(HelicopterAction(hangar.environment, body, helicopter(units, bad, 5)).valid());
        EXPECT_FALSE(HelicopterAction(hangar.environment, body, helicopter(units, 1, bad)).valid());
        EXPECT_FALSE(MultirotorAction(hangar.environment, body, quadcopter(units, bad, 1)).valid());
        EXPECT_FALSE(MultirotorAction(hangar.environment, body, quadcopter(units, 1, bad)).valid());
    }
    EXPECT_TRUE(std::isfinite(body.getLinearVelocity().length()));
}

}  // namespace
}  // namespace bt_fluid::testing
