#pragma once

#include <deque>
#include <vector>

#include "tests/benchmarks/fleet.h"
#include "tests/support/pool.h"

namespace bt_fluid::benchmarks {

inline btVector3 toBullet(const Triple& triple) {
    return {triple[0], triple[1], triple[2]};
}

/// A Bullet world that times the library apart from the rest of its step. To add a benchmark, add
/// a file that calls addRow with a function that fills one of these and calls measure.
class TimedWorld {
public:
    TimedWorld();
    TimedWorld(const TimedWorld&) = delete;
    TimedWorld& operator=(const TimedWorld&) = delete;

    btRigidBody& addBody(const testing::Shape& shape, testing::Kilograms mass,
                         const btTransform& pose);
    btRigidBody& addBody(const testing::Shape& shape, testing::Kilograms mass,
                         const Launch& launch);

    /// Nanoseconds a body a substep.
    struct Cost {
        double library, bullet, libraryByWallClock;
        double afterSubstep;  ///< The part of `library` that comes after Bullet's step.
    };

    /// Runs one round.
    Cost measure();
    /// Runs one round, and sets the counters "bt_fluid" and "Bullet".
    void measure(benchmark::State& state);

private:
    std::vector<testing::Shape> shapes_;
    std::deque<btRigidBody> bodies_;
    Stopwatch before_, after_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;

public:
    btDiscreteDynamicsWorld world{&dispatcher_, &broadphase_, &solver_, &configuration_};
    Environment environment{world, Stepping::Manual};
};

}  // namespace bt_fluid::benchmarks
