#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "bt_fluid/geometry/hull_grid.h"

namespace bt_fluid::detail {

class Archive;

/// The hulls of the shapes in use. Shapes that enclose the same solid share one, since many games
/// make a shape for each body. A hull dies with its last SharedHull.
class HullCache {
public:
    /// From here on each shape is looked at once more, when it is next asked for.
    void expire() { ++epoch_; }

private:
    friend class SharedHull;
    struct Entry;
    struct Form;

    std::unordered_map<const btCollisionShape*, std::weak_ptr<Entry>> entries_;
    std::unordered_map<std::uint64_t, std::weak_ptr<Form>>
        forms_;  ///< By their solids' fingerprints.
    std::uint64_t epoch_ = 1;
};

struct HullCache::Form {
    Form(HullCache& owner, std::uint64_t solidsFingerprint, const Solid& solid)
        : hull(hullOf(solid)), cache(owner), fingerprint(solidsFingerprint) {}
    ~Form() { cache.forms_.erase(fingerprint); }
    Form(const Form&) = delete;
    Form& operator=(const Form&) = delete;

    Hull hull;
    std::array<HullGrid, HullGrid::divisions.size()> grids;  ///< Each is cut when first needed.
    std::array<std::atomic<bool>, HullGrid::divisions.size()> isCut{};
    std::mutex cutting;
    HullCache& cache;
    std::uint64_t fingerprint;
};

struct HullCache::Entry {
    Entry(std::shared_ptr<HullCache> owner, const btCollisionShape* source);
    ~Entry();
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;

    void rebuild();
    bool isStale() const { return fingerprintOf(*shape) != fingerprint; }

    std::shared_ptr<HullCache> cache;
    const btCollisionShape* shape;
    /// The cache's epoch in which the shape was last compared with its fingerprint.
    std::atomic<std::uint64_t> checkedIn{0};
    std::uint64_t fingerprint = 0;
    std::uint32_t version = 0;
    std::shared_ptr<Form> form;  ///< Null with an error.
    std::string error;
};

/// One user's hold on the hull of a shape that the game may change or replace.
class SharedHull {
public:
    explicit SharedHull(const std::shared_ptr<HullCache>& cache);

    /// Returns true if `follow` would change nothing. Any thread may call this.
    bool isCurrent(const btCollisionShape* shape) const {
        return entry_->shape == shape && entry_->version == version_ &&
               (entry_->checkedIn.load(std::memory_order_relaxed) == entry_->cache->epoch_ ||
                check());
    }
    /// Brings the hull up to date with `shape`. Returns true if it differs from the last call's.
    bool follow(const btCollisionShape* shape) { return !isCurrent(shape) && catchUp(shape); }
    /// Reads the shape again, for all its users.
    void rebuild(const btCollisionShape* shape);

    /// Null when the shape encloses nothing.
    const Hull* get() const { return entry_->form ? &entry_->form->hull : nullptr; }
    /// Returns the hull in cells of about `spacing` metres. Any thread may call this.
    const HullGrid& grid(float spacing) const;
    const std::string& error() const { return entry_->error; }
    /// `shape` is the one that it is to follow.
    void serialize(Archive& archive, const btCollisionShape* shape);

private:
    /// Returns true if the shape still has its fingerprint, and notes that for this epoch.
    bool check() const;
    bool catchUp(const btCollisionShape* shape);
    void hold(const std::shared_ptr<HullCache>& cache, const btCollisionShape* shape);

    std::shared_ptr<HullCache::Entry> entry_;
    std::uint32_t version_ = 0;
};

}  // namespace bt_fluid::detail
