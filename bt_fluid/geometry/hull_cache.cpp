#include "bt_fluid/geometry/hull_cache.h"

#include <utility>

#include "bt_fluid/core/archive.h"

namespace bt_fluid::detail {

HullCache::Entry::Entry(std::shared_ptr<HullCache> owner, const btCollisionShape* source)
    : cache(std::move(owner)), shape(source) {
    rebuild();
}

HullCache::Entry::~Entry() {
    cache->entries_.erase(shape);
}

void HullCache::Entry::rebuild() {
    ++version;
    const std::shared_ptr<SolidHull> last = std::move(solidHull);  // Kept alive for reuse.
    if (shape == nullptr) {
        error = "the body has no collision shape; give it one";
        return;
    }
    fingerprint = fingerprintOf(*shape);
    const Result<Solid> solid = solidOf(*shape);
    error = solid.error();
    if (!solid) return;
    const std::uint64_t key = fingerprintOf(*solid);
    std::weak_ptr<SolidHull>& known = cache->solidHulls_[key];
    solidHull = known.lock();
    if (!solidHull) known = solidHull = std::make_shared<SolidHull>(*cache, key, *solid);
}

SharedHull::SharedHull(const std::shared_ptr<HullCache>& cache) {
    acquire(cache, nullptr);
}

void SharedHull::rebuild(const btCollisionShape* shape) {
    follow(shape);
    entry_->rebuild();
}

const HullGrid& SharedHull::grid(float spacing) const {
    HullCache::SolidHull& solidHull = *entry_->solidHull;
    const std::size_t fineness = finenessFor(solidHull.hull, spacing);
    if (!solidHull.isCut[fineness]) {
        const std::lock_guard lock(solidHull.cutting);
        if (!solidHull.isCut[fineness])
            solidHull.grids[fineness] = gridOf(solidHull.hull, fineness);
        solidHull.isCut[fineness] = true;
    }
    return solidHull.grids[fineness];
}

bool SharedHull::check() const {
    if (entry_->shape != nullptr && entry_->isStale()) return false;
    entry_->checkedIn.store(entry_->cache->epoch_, std::memory_order_relaxed);
    return true;
}

bool SharedHull::update(const btCollisionShape* shape) {
    if (entry_->shape != shape) acquire(entry_->cache, shape);
    HullCache::Entry& entry = *entry_;
    if (entry.checkedIn != entry.cache->epoch_) {
        if (shape != nullptr && entry.isStale()) entry.rebuild();
        entry.checkedIn = entry.cache->epoch_;
    }
    return std::exchange(version_, entry.version) != entry.version;
}

void SharedHull::acquire(const std::shared_ptr<HullCache>& cache, const btCollisionShape* shape) {
    std::weak_ptr<HullCache::Entry>& known = cache->entries_[shape];
    std::shared_ptr<HullCache::Entry> entry = known.lock();
    if (!entry) known = entry = std::make_shared<HullCache::Entry>(cache, shape);
    entry->checkedIn = 0;  // The game may have changed the shape since the last substep.
    entry_ = std::move(entry);
    version_ = 0;
}

void SharedHull::serialize(Archive& archive, const btCollisionShape* shape) {
    const bool current = archive.flag(entry_->shape == shape && version_ == entry_->version &&
                                      (shape == nullptr || !entry_->isStale()));
    if (!archive.loading()) return;
    follow(shape);
    if (!current) version_ = 0;
}

}  // namespace bt_fluid::detail
