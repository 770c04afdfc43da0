#pragma once

#include <btBulletDynamicsCommon.h>

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bt_fluid/bt_fluid.h"
#include "bt_fluid/core/scalar.h"

namespace bt_fluid::testing {

inline constexpr double gravity = 9.80665;
using detail::pi;
inline constexpr double everyStep[] = {1.0 / 30, 1.0 / 60, 1.0 / 240};

struct Kilograms {
    double value;
};
struct Density {
    double value;  ///< kg/m³
};
struct Seconds {
    double value;
};

using Shape = std::shared_ptr<btCollisionShape>;

btVector3 vec(double x, double y, double z);
btTransform at(double x, double y, double z);
btTransform at(double x, double y, double z, const btVector3& axis, double degrees);

Shape box(double x, double y, double z);  ///< Full sizes.
Shape sphere(double radius);
/// A compound that keeps its children alive.
Shape compound(const std::vector<std::pair<Shape, btTransform>>& children);

/// A Bullet world with y up and an environment, without water. It owns what is added to it.
class World {
public:
    World();
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// A mass of 0 makes it static.
    btRigidBody& addBody(const Shape& shape, Kilograms mass, const btTransform& pose);
    /// Steps for a time, calling eachStep after every step.
    void run(Seconds time, const std::function<void()>& eachStep = {});
    void step();

private:
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    std::vector<Shape> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;

public:
    btDiscreteDynamicsWorld world{&dispatcher_, &broadphase_, &solver_, &configuration_};
    Environment environment{world};
    std::vector<std::string> errors;  ///< All that the environment has reported.
    double timeStep = 1.0 / 60;
};

struct Floater : BuoyancyAction {
    Floater(Environment& environment, btRigidBody& floating, const BuoyancySettings& settings)
        : BuoyancyAction(environment, floating, settings), body(floating) {}

    double height() const { return body.getCenterOfMassPosition().y(); }
    double speed() const { return body.getLinearVelocity().length(); }
    double spin() const { return body.getAngularVelocity().length(); }

    btRigidBody& body;
};

/// A world with water below height 0.
class Pool : public World {
public:
    explicit Pool(const WaterSettings& settings = {}) : water(environment.addWater(settings)) {}

    Floater& addFloating(const Shape& shape, Kilograms mass, const btTransform& pose = at(0, 0, 0),
                         const BuoyancySettings& settings = {});
    Floater& addFloating(const Shape& shape, Density density, const btTransform& pose = at(0, 0, 0),
                         const BuoyancySettings& settings = {});

    Water& water;

private:
    std::deque<Floater> floaters_;
};

}  // namespace bt_fluid::testing
