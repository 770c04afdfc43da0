#include "bt_fluid/world/pipeline.h"

#include <LinearMath/btThreads.h>

#include <algorithm>
#include <thread>
#include <tuple>
#include <utility>

#include "bt_fluid/fields/wakes/wake_patch.h"

namespace bt_fluid::detail {
namespace {

class BulletLoopBody : public btIParallelForBody {
public:
    explicit BulletLoopBody(const std::function<void(int)>& task) : task_(task) {}

    void forLoop(int begin, int end) const override {
        for (int i = begin; i < end; ++i) task_(i);
    }

private:
    const std::function<void(int)>& task_;
};

/// Bullet's schedulers serve only its main thread, and only one loop at a time.
bool bulletHasThreads() {
    const btITaskScheduler* scheduler = btGetTaskScheduler();
    return scheduler != nullptr && scheduler->getNumThreads() > 1 && btIsMainThread() &&
           !btThreadsAreRunning();
}

std::size_t dividedUp(std::size_t count, std::size_t size) {
    return (count + size - 1) / size;
}

/// A few hundred bodies are cut into 2, 4 or 8 chunks, so that threads get equal shares.
std::size_t chunksFor(std::size_t bodyCount) {
    std::size_t count = 1;
    while (count < 8 && bodyCount >= 128 * count) count *= 2;
    return std::max(count, dividedUp(bodyCount, BodyChunk::capacity));
}

/// Returns a whole number of batches.
std::size_t chunkSizeFor(std::size_t bodyCount) {
    const std::size_t batches = dividedUp(bodyCount, chunksFor(bodyCount) * BodyBatch::capacity);
    return std::max<std::size_t>(batches, 1) * BodyBatch::capacity;
}

}  // namespace

void Pipeline::setParallelFor(ParallelFor parallelFor) {
    parallelFor_ = std::move(parallelFor);
}

void Pipeline::reserveFor(std::size_t bodyCount) {
    if (chunks_.size() >= chunksFor(bodyCount)) return;
    chunks_.resize(chunksFor(bodyCount));
    // Each chunk that is running needs a workspace.
    workspaces_.reserve(
        std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, chunks_.size()));
}

void Pipeline::forEach(std::size_t taskCount, const std::function<void(int)>& task) const {
    const auto count = static_cast<int>(taskCount);
    if (count > 1 && parallelFor_) {
        parallelFor_(count, task);
    } else if (count > 1 && bulletHasThreads()) {
        btGetTaskScheduler()->parallelFor(0, count, 1, BulletLoopBody(task));
    } else {
        for (int i = 0; i < count; ++i) task(i);
    }
}

void Pipeline::findWashes(Washes& washes, const Substep& substep) const {
    static constexpr std::size_t each = 64;
    forEach(dividedUp(washes.sourceCount(), each), [&washes, &substep](int index) {
        washes.computeOnAnyThread(static_cast<std::size_t>(index) * each, each, substep);
    });
    washes.gather(substep);
}

void Pipeline::begin(const BodyRegistry::Bodies& bodies, const Substep& substep) {
    const std::size_t size = chunkSizeFor(bodies.size());
    activeChunks_ = dividedUp(bodies.size(), size);
    // A std::function holds two pointers without an allocation.
    const auto arguments = std::tie(bodies, substep, size);
    forEach(activeChunks_, [this, &arguments](int index) {
        const auto& [all, common, each] = arguments;
        Substep onAnyThread = common;
        onAnyThread.onSteppingThread = false;
        const std::size_t first = static_cast<std::size_t>(index) * each;
        ChunkStep(chunks_[index], onAnyThread, workspaces_)
            .begin(&all[first], std::min(each, all.size() - first));
    });
    for (std::size_t i = 0; i < activeChunks_; ++i) {
        if (chunks_[i].deferred.count == 0) continue;
        ChunkStep(chunks_[i], substep, workspaces_).beginDeferred();
    }
}

void Pipeline::finish(const Substep& substep) {
    forEach(activeChunks_,
            [this, &substep](int index) { ChunkStep::finish(chunks_[index], substep); });
    for (std::size_t i = 0; i < activeChunks_; ++i) {
        for (DrivenBody* body : chunks_[i].deferred) body->finish(substep);
    }
}

void Pipeline::advanceWakes(WaterBody& water, const Substep& substep) const {
    if (water.wakes().active().empty()) return;
    forEach(water.wakes().active().size(), [&water, &substep](int index) {
        water.wakes().active()[index]->advance(water, static_cast<float>(substep.duration));
    });
    water.wakes().update();
}

std::size_t Pipeline::solvedAlone() const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < activeChunks_; ++i) count += chunks_[i].solvedAlone;
    return count;
}

}  // namespace bt_fluid::detail
