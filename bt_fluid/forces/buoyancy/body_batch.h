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
    T gyroscopic;  ///< 1 if Bullet's gyroscopic term is on, or else 0.
    /// 1 if the water moves with the velocity in the sleep state, or 0 if with the body's own.
    T immersed;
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

/// Evaluates and solves each body. Fills in the results, and advances the hydrodynamic and sleep
/// states of the bodies that were solved.
void evaluateAndSolve(BodyBatch& batch, const Vec3& up, float timeStep);

}  // namespace bt_fluid::detail
