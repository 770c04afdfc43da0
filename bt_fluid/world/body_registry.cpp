#include "bt_fluid/world/body_registry.h"

#include <LinearMath/btThreads.h>

#include <algorithm>
#include <utility>

namespace bt_fluid::detail {
namespace {

class BulletsLoop : public btIParallelForBody {
public:
    explicit BulletsLoop(const std::function<void(int)>& task) : task_(task) {}

    void forLoop(int begin, int end) const override {
        for (int i = begin; i < end; ++i) task_(i);
    }

private:
    const std::function<void(int)>& task_;
};

/// Bullet's schedulers serve only its main thread, and one loop at a time.
bool bulletHasThreads() {
    const btITaskScheduler* scheduler = btGetTaskScheduler();
    return scheduler != nullptr && scheduler->getNumThreads() > 1 && btIsMainThread() &&
           !btThreadsAreRunning();
}

}  // namespace

DrivenBody& BodyRegistry::add(btRigidBody& body) {
    if (DrivenBody* known = find(body)) return *known;
    DrivenBody& driven =
        *bodies_.emplace_back(std::make_unique<DrivenBody>(body, bodies_.size(), stepStates_));
    driven.serial() = nextSerial_++;
    byObject_.insert(&driven.body().object(), &driven);
    if (chunks_.size() * BodyChunk::capacity < bodies_.size()) chunks_.emplace_back();
    reserveStepStates();
    return driven;
}

void BodyRegistry::countGeneralModels(int change) {
    generalModels_ += change;
    if (change > 0) reserveStepStates();
}

void BodyRegistry::reserveStepStates() {
    constexpr std::size_t forFloaters = 512;  // Those that are loaded or slamming at one time.
    stepStates_.reserve(std::min(bodies_.size(), forFloaters + std::size_t(generalModels_)));
}

DrivenBody* BodyRegistry::find(const btCollisionObject& body) const {
    DrivenBody* const* found = byObject_.find(&body);
    return found == nullptr ? nullptr : *found;
}

void BodyRegistry::drop(DrivenBody& body) {
    byObject_.remove(&body.body().object());
    if (activeChunks_ == 0) return erase(body);
    body.abandon();
    dropped_.push_back(&body);
}

void BodyRegistry::erase(DrivenBody& body) {
    const std::uint32_t index = body.index();
    std::swap(bodies_[index], bodies_.back());
    bodies_[index]->index() = index;
    bodies_.pop_back();
}

void BodyRegistry::forEachChunk(const std::function<void(int)>& task) const {
    const auto count = static_cast<int>(activeChunks_);
    if (count > 1 && parallelFor_) {
        parallelFor_(count, task);
    } else if (count > 1 && bulletHasThreads()) {
        btGetTaskScheduler()->parallelFor(0, count, 1, BulletsLoop(task));
    } else {
        for (int i = 0; i < count; ++i) task(i);
    }
}

void BodyRegistry::begin(const Substep& substep, const Waters& waters) {
    activeChunks_ = (bodies_.size() + BodyChunk::capacity - 1) / BodyChunk::capacity;
    const FastLane::Weather weather = FastLane::weatherOf(substep, waters);
    forEachChunk([this, &weather](int shift) {
        const std::size_t first = static_cast<std::size_t>(shift) * BodyChunk::capacity;
        FastLane(weather, chunks_[shift])
            .begin(&bodies_[first], std::min(BodyChunk::capacity, bodies_.size() - first));
    });

    batch_.begin(substep);
    for (std::size_t i = 0; i < activeChunks_; ++i) {
        for (DrivenBody* body : chunks_[i].left) body->begin(substep, batch_);
    }
    batch_.drain();
}

void BodyRegistry::finish(const Substep& substep) {
    forEachChunk([this](int shift) { FastLane::finish(chunks_[shift]); });
    for (std::size_t i = 0; i < activeChunks_; ++i) {
        for (DrivenBody* body : chunks_[i].left) body->finish(substep);
    }
    activeChunks_ = 0;
    for (DrivenBody* body : dropped_) erase(*body);
    dropped_.clear();
    stepStates_.trim();
}

}  // namespace bt_fluid::detail
