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
    Vec6Of<T> damped;  ///< Its velocity after Bullet's damping.
    Vec6Of<T> load;    ///< Gravity and the game's forces.
    Vec3Of<T> gravity;
    Vec3Of<T> inverseInertia;
    /// In level water, the current. In moving water, the body's offset from BodyBatch::origin.
    Vec3Of<T> currentOrOffset;
    T inverseMass;
    T depth;  ///< The depth of its origin in level water.
    T density;
    T viscosity;
    ScalesOf<T> scales;
    T sinceLast;   ///< As in the conditions.
    T gyroscopic;  ///< 1 if Bullet's gyroscopic term is on, or else 0.
    /// 1 if the added mass moves at the sleep state's velocity, or 0 if at the body's own.
    T immersed;
};

/// Bodies that are evaluated and solved together, one in each SIMD lane.
struct BodyBatch {
    static constexpr std::size_t capacity = widestLaneCount;

    enum class Hulls {
        Various,
        Alike,  ///< Single balls, or symmetric hulls without balls that have equal facet counts.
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
    const Hull* hull = nullptr;  ///< One of the hulls, unless they are Various.
    /// It is set only for moving water. The bodies then share a hull and its grid.
    const WaterBody* waterBody = nullptr;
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
void evaluateAndSolve(BodyBatch& batch, const Vec3& up, float timeStep, KernelScratch& scratch);

}  // namespace bt_fluid::detail
