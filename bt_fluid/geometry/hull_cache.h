#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "bt_fluid/geometry/basins/envelope.h"
#include "bt_fluid/geometry/closed_surface.h"
#include "bt_fluid/geometry/hull_grid.h"

namespace bt_fluid::detail {

class Archive;

/// Selects what a shape's hull encloses.
enum class HullOf : std::uint8_t { Solid, Envelope };

/// The hulls of the shapes in use. Shapes that enclose the same solid share one hull, since many
/// games make a shape for each body. A hull is destroyed with its last SharedHull.
class HullCache {
public:
    /// Causes each shape to be checked for changes once, when its hull is next requested.
    void expire() { ++epoch_; }
    /// It applies to the hulls that are made from now on.
    void setMetersPerUnit(double meters) { metersPerUnit_ = static_cast<float>(meters); }

private:
    friend class SharedHull;
    struct Entry;
    struct SolidHull;

    using Entries = std::unordered_map<const btCollisionShape*, std::weak_ptr<Entry>>;
    Entries& entriesFor(HullOf kind) { return entries_[static_cast<std::size_t>(kind)]; }

    std::array<Entries, 2> entries_;
    /// The key is the solid's fingerprint.
    std::unordered_map<std::uint64_t, std::weak_ptr<SolidHull>> solidHulls_;
    std::uint64_t epoch_ = 1;
    float metersPerUnit_ = 1;
};

struct HullCache::SolidHull {
    SolidHull(HullCache& owner, std::uint64_t solidsFingerprint, Envelope envelope);
    ~SolidHull() { cache.solidHulls_.erase(fingerprint); }
    SolidHull(const SolidHull&) = delete;
    SolidHull& operator=(const SolidHull&) = delete;

    Hull hull;
    std::array<HullGrid, HullGrid::divisions.size()> grids;  ///< Each is cut when first needed.
    std::array<std::atomic<bool>, HullGrid::divisions.size()> isCut{};
    std::mutex cutting;
    HullCache& cache;
    std::uint64_t fingerprint;
    // These three are those of the Envelope. `basins` is null if there are none.
    std::shared_ptr<const std::vector<Basin>> basins;
    bool hollow;
    std::string warning;
    std::shared_ptr<const ClosedSurface> surface;  ///< It is made when first needed.
};

struct HullCache::Entry {
    Entry(std::shared_ptr<HullCache> owner, const btCollisionShape* source, HullOf itsKind);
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
    HullOf kind;
    std::shared_ptr<SolidHull> solidHull;  ///< Null if there is an error.
    std::string error;
};

/// A handle to the hull of a shape that the game may change or replace.
class SharedHull {
public:
    explicit SharedHull(const std::shared_ptr<HullCache>& cache, HullOf kind = HullOf::Solid);

    /// Returns true if `follow` would change nothing. Any thread may call this.
    bool isCurrent(const btCollisionShape* shape) const {
        return entry_->shape == shape && entry_->version == version_ &&
               (entry_->checkedIn.load(std::memory_order_relaxed) == entry_->cache->epoch_ ||
                check());
    }
    /// Updates the hull to match `shape`. Returns true if it has changed since the last call.
    bool follow(const btCollisionShape* shape) { return !isCurrent(shape) && update(shape); }
    /// Reads the shape again, for all its users.
    void rebuild(const btCollisionShape* shape);

    /// Null when the shape encloses nothing.
    const Hull* get() const { return entry_->solidHull ? &entry_->solidHull->hull : nullptr; }
    /// Returns the hull in cells of about `spacing` metres. Any thread may call this.
    const HullGrid& grid(float spacing) const;
    // These four may be called only if there is a hull.
    const std::shared_ptr<const std::vector<Basin>>& basins() const {
        return entry_->solidHull->basins;
    }
    bool isHollow() const { return entry_->solidHull->hollow; }
    const std::string& warning() const { return entry_->solidHull->warning; }
    /// Only the stepping thread may call this.
    const std::shared_ptr<const ClosedSurface>& surface() const;

    const std::string& error() const { return entry_->error; }
    /// `shape` is the shape that the handle follows after loading.
    void serialize(Archive& archive, const btCollisionShape* shape);

private:
    /// Returns true if the shape still has its fingerprint, and notes that for this epoch.
    bool check() const;
    bool update(const btCollisionShape* shape);
    void acquire(const std::shared_ptr<HullCache>& cache, const btCollisionShape* shape);

    std::shared_ptr<HullCache::Entry> entry_;
    std::uint32_t version_ = 0;
    HullOf kind_;
};

}  // namespace bt_fluid::detail
