#pragma once

#include <array>
#include <cstddef>

#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/solver/sleep_state.h"

namespace bt_fluid::detail {

/// A free body in one water at the start of a substep, in world space.
template <class T>
struct BatchInputOf {
    Mat3Of<T> basis;
    Vec6Of<T> damped;  ///< Its velocity, as Bullet's solver will find it.
    Vec6Of<T> load;    ///< Gravity and the game's.
    Vec3Of<T> gravity;
    Vec3Of<T> inverseInertia;
    /// A level water's current; or in a moving one, the body's place from the flotilla's origin.
    Vec3Of<T> currentOrOffset;
    T inverseMass;
    T depth;  ///< Of its origin in a level water.
    T density;
    T viscosity;
    ScalesOf<T> scales;
    // 1 or 0.
    T gyroscopic;
    T tracked;  ///< Its water knows of its track's velocity.
    T arrived;  ///< It was put here.
};

template <class T>
struct StepResultOf {
    Vec6Of<T> push;    ///< The force and torque to apply.
    Vec6Of<T> change;  ///< Of velocity.
    T restless;        ///< Above 0 keeps it awake.
    T holds;  ///< 0 if one stride will not do. Nothing of the body's has been written then.
};

/// Bodies that go through a substep side by side, one in each lane.
struct BodyBatch {
    static constexpr std::size_t capacity = widestLaneCount;

    enum class Hulls {
        Various,
        Alike,  ///< Balls, or hulls without any whose facets all have twins.
        Same
    };

    void copyLane(const BodyBatch& source, std::size_t from, std::size_t to) {
        hulls[to] = source.hulls[from];
        hydroStates.copyLane(source.hydroStates, from, to);
        sleepStates.copyLane(source.sleepStates, from, to);
        inputs[to] = source.inputs[from];
    }

    std::size_t count = 0;
    Hulls similarity = Hulls::Various;
    const Hull* hull = nullptr;  ///< One of them, unless they are various.
    const WaterBody* waterBody =
        nullptr;  ///< If the water moves. They then share a hull, and its grid.
    const HullGrid* grid;
    btVector3 origin;
    std::array<const Hull*, capacity> hulls;
    Places<HydroStateOf> hydroStates;
    Places<SleepStateOf> sleepStates;
    std::array<Padded<BatchInputOf<float>>, capacity> inputs;
    std::array<Padded<StepResultOf<float>>, capacity> results;
};

/// Fills in the steerings, and moves the soaks and the tracks on.
void steer(BodyBatch& batch, const Vec3& up, float timeStep);

}  // namespace bt_fluid::detail
