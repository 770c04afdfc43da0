#include "tests/benchmarks/timed_world.h"

namespace bt_fluid::benchmarks {

TimedWorld::TimedWorld() {
    world.setGravity(testing::vec(0, -testing::gravity, 0));
    const auto beforeSubstep = [](btDynamicsWorld* stepped, btScalar step) {
        auto& self = *static_cast<TimedWorld*>(stepped->getWorldUserInfo());
        self.before_.time([&] { self.environment.beforeSubstep(step); });
    };
    const auto afterSubstep = [](btDynamicsWorld* stepped, btScalar) {
        auto& self = *static_cast<TimedWorld*>(stepped->getWorldUserInfo());
        self.after_.time([&] { self.environment.afterSubstep(); });
    };
    world.setInternalTickCallback(beforeSubstep, this, true);
    world.setInternalTickCallback(afterSubstep, this, false);
}

btRigidBody& TimedWorld::addBody(const testing::Shape& shape, testing::Kilograms mass,
                                 const btTransform& pose) {
    btRigidBody::btRigidBodyConstructionInfo info(btScalar(mass.value), nullptr, shape.get());
    shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
    info.m_startWorldTransform = pose;
    shapes_.push_back(shape);
    world.addRigidBody(&bodies_.emplace_back(info));
    return bodies_.back();
}

btRigidBody& TimedWorld::addBody(const testing::Shape& shape, testing::Kilograms mass,
                                 const Launch& launch) {
    const auto& [x, y, z, w] = launch.rotation;
    btRigidBody& body =
        addBody(shape, mass, btTransform(btQuaternion(x, y, z, w), toBullet(launch.position)));
    body.setLinearVelocity(toBullet(launch.velocity));
    body.setAngularVelocity(toBullet(launch.spin));
    return body;
}

TimedWorld::Cost TimedWorld::measure() {
    const auto step = [&] { world.stepSimulation(btScalar(timeStep), 0); };
    for (int i = 0; i < warmUpSubsteps; ++i) step();

    before_ = after_ = {};
    Stopwatch whole;
    for (int i = 0; i < timedSubsteps; ++i) whole.time(step);

    const std::size_t count = bodies_.size();
    const double ours = before_.nanosecondsEach(count) + after_.nanosecondsEach(count);
    return {ours, whole.nanosecondsEach(count) - ours,
            before_.wallNanosecondsEach(count) + after_.wallNanosecondsEach(count),
            after_.nanosecondsEach(count)};
}

void TimedWorld::measure(benchmark::State& state) {
    while (state.KeepRunningBatch(timedSubsteps)) {
        const Cost cost = measure();
        state.counters["bt_fluid"] = cost.library;
        state.counters["Bullet"] = cost.bullet;
    }
}

}  // namespace bt_fluid::benchmarks
