#pragma once

#include <functional>
#include <vector>

#include "bt_fluid/environment.h"
#include "bt_fluid/world/body_registry.h"
#include "bt_fluid/world/chunk_step.h"

namespace bt_fluid::detail {

/// Takes the bodies through a substep in chunks, which any thread may run.
///
/// A body that needs the stepping thread is deferred, and goes through the same stages afterwards,
/// in order. That happens with or without threads, so they make no difference to the result.
class Pipeline {
public:
    Pipeline() { workspaces_.reserve(1); }

    void setParallelFor(ParallelFor parallelFor);
    void reserveFor(std::size_t bodyCount);

    /// Computes the jets of the propellers and rotors, before begin().
    void findWashes(Washes& washes, const Substep& substep) const;
    /// Gathers, evaluates, solves and commits, before Bullet's substep.
    void begin(const BodyRegistry::Bodies& bodies, const Substep& substep);
    /// Removes the committed forces and takes in the results, after Bullet's substep.
    void finish(const Substep& substep);

    /// Advances the patches of a water's wakes, each on any thread.
    void advanceWakes(WaterBody& water, const Substep& substep) const;

    /// How many bodies the last substep solved outside a batch.
    std::size_t solvedAlone() const;

private:
    void forEach(std::size_t taskCount, const std::function<void(int)>& task) const;

    std::vector<BodyChunk> chunks_;
    std::size_t activeChunks_ = 0;
    ObjectPool<ChunkWorkspace> workspaces_;
    ParallelFor parallelFor_;
};

}  // namespace bt_fluid::detail
