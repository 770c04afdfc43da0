#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "bt_fluid/core/prefetch.h"
#include "bt_fluid/geometry/basins/envelope.h"
#include "bt_fluid/geometry/closed_surface.h"
#include "bt_fluid/geometry/hull_grid.h"
#include "bt_fluid/geometry/moving/child_motion.h"

namespace bt_fluid::detail {

class Archive;
class MovingUnion;

/// Selects what a shape's hull encloses.
enum class HullOf : std::uint8_t { Solid, Envelope };

/// What has happened to a hull. Each kind includes those before it.
enum class HullChange : std::uint8_t {
    None,
    Moved,     ///< Children have moved, and the facets have followed them.
    Refitted,  ///< For the same reason, the added mass and the basins may have changed by a step.
    Replaced,  ///< It is the hull of another solid, or an error has come or gone.
};

/// The hulls of the shapes in use. Shapes that enclose the same solid share one hull, since many
/// games make a shape for each body. A hull is destroyed with its last SharedHull.
class HullCache {
public:
    /// Causes each shape to be checked for changes once, when its hull is next requested. The
    /// calls also measure how long a child has been still, so there must be one in each substep.
    void expire() { ++epoch_; }
    /// It applies to the hulls that are made from now on.
    void setMetersPerUnit(double meters) { metersPerUnit_ = static_cast<float>(meters); }

private:
    friend class SharedHull;
    struct Entry;
    struct SolidHull;

    using Entries = std::unordered_map<const btCollisionShape*, std::weak_ptr<Entry>>;
    Entries& entriesFor(HullOf kind) { return entries_[static_cast<std::size_t>(kind)]; }

    std::int64_t now() const { return static_cast<std::int64_t>(epoch_); }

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

    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    /// Reads the shape as if for the first time.
    void rebuild();
    bool isStale() const { return mustRebuild || fingerprintOf(*shape) != fingerprint; }
    /// Returns true if the shape has changed in more than its children's poses.
    bool isReplaced() const { return mustRebuild || (isStale() && !hasSameChildren()); }
    bool needsUpdate() const { return shape != nullptr && (cache->now() >= restsAt || isStale()); }
    /// Returns true if it needs no update, and notes that for this epoch.
    bool check();
    void update();
    /// Takes up a saved motion, with the shape's children as the game has put them back.
    void restore(const SavedMotion& saved);
    /// Returns the greatest change since a version.
    HullChange changeSince(std::uint32_t seen) const;

    /// Makes the hull, with the children at the poses in `children`.
    void build();
    Result<std::shared_ptr<SolidHull>> solidHullOf(const std::vector<Piece>& pieces,
                                                   Solid* envelope) const;
    void note(HullChange change);
    void startFollowingChildren();
    /// This also reads `Children::present`, which `followChildren` needs.
    bool hasSameChildren() const;
    void followChildren();
    bool tryToKeepApart(const std::vector<std::size_t>& starting);
    HullChange placeMovingChildren();

    struct Children {
        std::uint64_t structure = 0;  ///< From readChildren.
        std::vector<Placement> present;
        ChildMotion motion;
    };

    std::shared_ptr<HullCache> cache;
    const btCollisionShape* shape;
    /// The cache's epoch in which the shape was last compared with its fingerprint.
    std::atomic<std::uint64_t> checkedIn{0};
    std::uint64_t fingerprint = 0;
    std::int64_t restsAt = never;  ///< A copy of ChildMotion::nextRest.
    const Hull* hull = nullptr;    ///< Null if there is an error.
    std::uint32_t version = 0;
    HullOf kind;
    bool mustRebuild = false;  ///< True if a restored state had not yet seen the shape.
    /// The versions of the last changes of two kinds, and of the first warning about the shape.
    std::uint32_t refittedIn = 0, replacedIn = 0, warnedIn = 0;
    /// Null if there is an error. It leaves out the moving children, unless they all move.
    std::shared_ptr<SolidHull> solidHull;
    std::unique_ptr<Children> children;        ///< Null unless the shape is a compound.
    std::unique_ptr<MovingUnion> movingUnion;  ///< Null unless a child is moving.
    std::string error;
};

/// A handle to the hull of a shape that the game may change or replace.
class SharedHull {
public:
    explicit SharedHull(const std::shared_ptr<HullCache>& cache, HullOf kind = HullOf::Solid);

    /// Returns true if `follow` would change nothing. Any thread may call this.
    bool isCurrent(const btCollisionShape* shape) const {
        return entry_->shape == shape && pending_ == HullChange::None && version().isCurrent();
    }
    /// What the handle last saw of its shape. It is valid until the handle changes.
    struct Version {
        bool isCurrent() const {
            return entry->version == number &&
                   (entry->checkedIn.load(std::memory_order_relaxed) == entry->cache->epoch_ ||
                    entry->check());
        }

        HullCache::Entry* entry;
        std::uint32_t number;
    };
    BT_FLUID_INLINE void prefetchEntry() const { prefetch<64>(*entry_); }
    Version version() const { return {entry_.get(), version_}; }
    /// Updates the hull to match `shape`. Returns how it has changed since the last call.
    HullChange follow(const btCollisionShape* shape) {
        return isCurrent(shape) ? HullChange::None : update(shape);
    }
    /// Reads the shape again, for all its users.
    void rebuild(const btCollisionShape* shape);

    /// Null when the shape encloses nothing.
    const Hull* get() const { return entry_->hull; }
    /// Returns the hull in cells of about `spacing` metres. Any thread may call this.
    const HullGrid& grid(float spacing) const;
    // These five may be called only if there is a hull.
    const std::shared_ptr<const std::vector<Basin>>& basins() const {
        return entry_->solidHull->basins;
    }
    bool isHollow() const { return entry_->solidHull->hollow; }
    const std::string& warning() const { return entry_->solidHull->warning; }
    /// Returns true if the last change brought the first warning about this shape.
    bool hasNewWarning() const { return entry_->warnedIn == version_; }
    /// Only the stepping thread may call this.
    const std::shared_ptr<const ClosedSurface>& surface() const;

    const std::string& error() const { return entry_->error; }
    /// `shape` is the shape that the handle follows after loading. The records of older versions
    /// do not have the motion of its children.
    void serialize(Archive& archive, const btCollisionShape* shape, bool hasMotion);

private:
    HullOf kindFor(const btCollisionShape* shape) const {
        return shape != nullptr && !shape->isConvex() ? kind_ : HullOf::Solid;
    }
    HullChange update(const btCollisionShape* shape);
    void acquire(const std::shared_ptr<HullCache>& cache, const btCollisionShape* shape);

    std::shared_ptr<HullCache::Entry> entry_;
    std::uint32_t version_ = 0;
    HullOf kind_;
    HullChange pending_ = HullChange::None;  ///< What a restored state had yet to follow.
};

}  // namespace bt_fluid::detail
