#include "bt_fluid/geometry/hull_cache.h"

#include <utility>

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
    const std::shared_ptr<Form> last = std::move(form);  // It may be wanted again.
    if (shape == nullptr) {
        error = "the body has no collision shape; give it one";
        return;
    }
    fingerprint = fingerprintOf(*shape);
    const Result<Solid> solid = solidOf(*shape);
    error = solid.error();
    if (!solid) return;
    const std::uint64_t key = fingerprintOf(*solid);
    std::weak_ptr<Form>& known = cache->forms_[key];
    form = known.lock();
    if (!form) known = form = std::make_shared<Form>(*cache, key, *solid);
}

SharedHull::SharedHull(const std::shared_ptr<HullCache>& cache) {
    hold(cache, nullptr);
}

void SharedHull::rebuild(const btCollisionShape* shape) {
    follow(shape);
    entry_->rebuild();
}

const HullGrid& SharedHull::grid(float spacing) const {
    const std::size_t fineness = finenessFor(entry_->form->hull, spacing);
    HullGrid& grid = entry_->form->grids[fineness];
    if (grid.cells.empty()) grid = gridOf(entry_->form->hull, fineness);
    return grid;
}

const HullGrid* SharedHull::heldGrid(float spacing) const {
    const HullGrid& grid = entry_->form->grids[finenessFor(entry_->form->hull, spacing)];
    return grid.cells.empty() ? nullptr : &grid;
}

bool SharedHull::catchUp(const btCollisionShape* shape) {
    if (entry_->shape != shape) hold(entry_->cache, shape);
    HullCache::Entry& entry = *entry_;
    if (entry.checkedIn != entry.cache->epoch_) {
        if (shape != nullptr && fingerprintOf(*shape) != entry.fingerprint) entry.rebuild();
        entry.checkedIn = entry.cache->epoch_;
    }
    return std::exchange(version_, entry.version) != entry.version;
}

void SharedHull::hold(const std::shared_ptr<HullCache>& cache, const btCollisionShape* shape) {
    std::weak_ptr<HullCache::Entry>& known = cache->entries_[shape];
    std::shared_ptr<HullCache::Entry> entry = known.lock();
    if (!entry) known = entry = std::make_shared<HullCache::Entry>(cache, shape);
    entry->checkedIn = 0;  // The game may have changed it since the last substep.
    entry_ = std::move(entry);
    version_ = 0;
}

}  // namespace bt_fluid::detail
