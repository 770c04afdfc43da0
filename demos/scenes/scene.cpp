#include "demos/scenes/scene.h"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include <chrono>
#include <cmath>

namespace bt_fluid::demos {

struct Scene::Physics {
    explicit Physics(Stepping stepping) : environment(world, stepping) {
        world.setGravity({0, -standardGravity, 0});
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    Environment environment;
};

Scene::Scene(const Values& values, Stepping stepping)
    : settings_(values), physics_(std::make_unique<Physics>(stepping)) {
    environment().setErrorHandler([this](std::string_view error) { errors_.emplace_back(error); });
}

Scene::~Scene() {
    while (world().getNumConstraints() > 0) world().removeConstraint(world().getConstraint(0));
    physics_.reset();
    while (!kept_.empty()) kept_.pop_back();
}

btDiscreteDynamicsWorld& Scene::world() const {
    return physics_->world;
}

Environment& Scene::environment() const {
    return physics_->environment;
}

void Scene::step(btScalar timeStep, const Controls& controls) {
    playerInControl_ = playerInControl_ || controls.right != 0 || controls.forward != 0 ||
                       controls.twist != 0 || controls.lever != 0 || controls.primary ||
                       controls.secondary;
    update(timeStep, controls);
    const auto start = std::chrono::steady_clock::now();
    world().stepSimulation(timeStep, 0);
    stepDuration_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    followSplashes(environment(), splashes_);
}

void Scene::run(double seconds, btScalar timeStep, const Controls& controls) {
    for (auto left = std::llround(seconds / timeStep); left > 0; --left) step(timeStep, controls);
}

std::string Scene::summary() const {
    Overlay overlay;
    present(overlay);
    for (const Gauge& gauge : overlay.gauges) {
        overlay.readout(gauge.label, fixed(gauge.value, gauge.decimals, gauge.unit));
    }
    const bool both = !overlay.table.empty() && !overlay.readouts.empty();
    return aligned(overlay.table) + (both ? "\n" : "") + aligned(overlay.readouts);
}

std::optional<Hit> Scene::cast(const btVector3& from, const btVector3& direction) {
    const btVector3 to = from + direction * (100 * view_.distance);
    btCollisionWorld::ClosestRayResultCallback ray(from, to);
    world().rayTest(from, to, ray);
    for (Object& object : objects_) {
        if (!ray.hasHit() || object.body != ray.m_collisionObject) continue;
        const bool isSeaBed =
            object.body->isStaticObject() && environment().waterAt(ray.m_hitPointWorld);
        if (!isSeaBed) return Hit{&object, ray.m_hitPointWorld, ray.m_hitNormalWorld};
    }
    const btScalar level = waters_.empty() ? 0 : waters_.front().water->settings().level;
    const btScalar drop = level - from.y();
    if (drop * direction.y() <= 0) return std::nullopt;
    return Hit{nullptr, from + direction * (drop / direction.y())};
}

Object* Scene::find(const std::string& name) {
    for (Object& object : objects_) {
        if (object.name == name) return &object;
    }
    return nullptr;
}

Object& Scene::addBody(std::string name, btCollisionShape& shape, btScalar mass,
                       const btTransform& pose, Parts parts) {
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape);
    if (mass > 0) shape.calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform = pose;
    return add({std::move(name), &keep<btRigidBody>(info), std::move(parts)});
}

Object& Scene::addBody(std::string name, btCollisionShape& shape, btScalar mass,
                       const btTransform& pose, const Paint& paint) {
    return addBody(std::move(name), shape, mass, pose, partsOf(shape, paint));
}

Object& Scene::addCentered(std::string name, btCollisionShape& shape,
                           const Result<MassProperties>& properties, const btTransform& pose,
                           Parts parts) {
    Result<CenteredBody> made = centeredBody(shape, properties, pose);
    if (!made) throw BadInput(name + ": " + made.error());
    const CenteredBody& centered = keep<CenteredBody>(std::move(*made));
    return add({std::move(name), &centered.body(), std::move(parts), centered.modelFrame()});
}

Object& Scene::add(Object object) {
    if (object.body && !object.body->isInWorld()) world().addRigidBody(object.body);
    return objects_.emplace_back(std::move(object));
}

BuoyancyAction& Scene::makeFloat(Object& object, const BuoyancySettings& settings) {
    object.buoyancy = &keep<BuoyancyAction>(environment(), *object.body, settings);
    return *object.buoyancy;
}

void Scene::turnWakesOn() {
    for (const DrawnWater& drawn : waters_) {
        WaterSettings settings = drawn.water->settings();
        if (settings.wakes || settings.dry) continue;
        settings.wakes = wakes_;
        drawn.water->setSettings(settings);
    }
}

Water& Scene::addWater(const WaterSettings& settings, DrawnWater look) {
    look.water = &environment().addWater(settings);
    waters_.push_back(look);
    return *look.water;
}

}  // namespace bt_fluid::demos
