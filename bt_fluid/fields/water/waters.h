#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "bt_fluid/core/tree_walk.h"
#include "bt_fluid/fields/water/water_body.h"

namespace bt_fluid::detail {

/// Holds all the waters of one world, the time and gravity that move them, and a spatial index.
class Waters {
public:
    using Report = std::function<Error(std::string_view)>;

    explicit Waters(Report report) : report_(std::move(report)) {}
    Waters(const Waters&) = delete;
    Waters& operator=(const Waters&) = delete;
    ~Waters() = default;

    Water& add(const WaterSettings& settings);
    /// Reports an error if the water is not in this collection.
    Result<void> remove(const Water& water);
    /// Makes a water for a body to carry. It is not added.
    std::unique_ptr<Water> makeCarried();
    /// Returns null if that water has been removed.
    Water* withSerial(std::uint64_t serial) const;

    /// Waters are indexed in the order in which they were added.
    std::size_t size() const { return entries_.size(); }
    Water& operator[](std::size_t index) const { return *entries_[index].water; }

    const LevelFrame& levelFrame() const { return levelFrame_; }
    double gravity() const { return levelFrame_.gravity; }
    /// This is cheap if gravity has not changed. Zero gravity keeps the previous up and wave
    /// speeds.
    void setGravity(const btVector3& gravity);
    double time() const { return time_; }
    void setTime(double time);
    /// The length of a metre in the world's units.
    double meter() const { return meter_; }
    void setMeter(double meter);
    /// Returns where the origin that the world had before any shift is now.
    MapPoint firstOrigin() const {
        const auto along = [&](const btVector3& axis) {
            return -(axis.x() * origin_[0] + axis.y() * origin_[1] + axis.z() * origin_[2]);
        };
        return {along(levelFrame_.east), along(levelFrame_.north)};
    }
    /// Returns a point in the coordinates that the world had before any shift.
    btVector3 unshifted(const btVector3& point) const {
        return {btScalar(point.x() + origin_[0]), btScalar(point.y() + origin_[1]),
                btScalar(point.z() + origin_[2])};
    }
    void shiftOrigin(const btVector3& origin);

    /// This changes whenever a water is added or removed, or its extent changes.
    std::uint64_t revision() const { return revision_; }
    /// This changes with any change to any water, and is never 0.
    std::uint64_t changes() const { return changes_ + revision_; }
    bool areAllEndless() const { return tree_.empty(); }
    /// Returns the valid waters that have no extent, in the order in which they were added.
    const std::vector<const WaterBody*>& endless() const { return endless_; }
    /// Calls `visit` with every valid water whose extent meets the box, in no particular order.
    template <class Visit>
    void forEachIn(const btDbvtVolume& box, const Visit& visit) const;

    /// Returns the waters whose settings have wakes, in the order in which they were added.
    const std::vector<WaterBody*>& withWakes() const { return withWakes_; }
    /// Returns true if the game has given any water a WaterSource.
    bool hasSource();

    // The methods below are for WaterBody.
    Error report(std::string_view message) const { return report_(message); }
    /// Updates the index after a water has changed, and returns the water's new revision.
    std::uint64_t didChange(WaterBody& waterBody);
    /// Returns the index of the first water whose serial number is at least `serial`.
    std::size_t indexOf(std::uint64_t serial) const;
    void serialize(Archive& archive);

private:
    struct Entry {
        std::unique_ptr<Water> water;
        std::uint64_t serial = 0;
        btDbvtNode* leaf = nullptr;
        bool endless = false;
    };

    void addToIndex(Entry& entry);
    void removeFromIndex(Entry& entry);

    Report report_;
    std::vector<Entry> entries_;
    std::vector<const WaterBody*> endless_;
    std::vector<WaterBody*> advancing_;
    std::vector<WaterBody*> withWakes_;
    bool hasSource_ = false;
    std::uint64_t sourcesCheckedAt_ = 0;
    btDbvt tree_;
    int insertsSinceBalance_ = 0;
    std::uint64_t nextSerial_ = 1;
    std::uint64_t revision_ = 1;
    std::uint64_t changes_ = 0;
    btVector3 gravityVector_{0, 0, 0};
    LevelFrame levelFrame_;
    double time_ = 0;
    double meter_ = 1;
    std::array<double, 3> origin_{};
    std::uint64_t carriedCount_ = 0;
};

template <class Visit>
void Waters::forEachIn(const btDbvtVolume& box, const Visit& visit) const {
    for (const WaterBody* waterBody : endless_) visit(*waterBody);
    forEachLeafIn<WaterBody>(tree_, box, visit);
}

/// Caches the waters around one body, so that the index is searched only when the body moves away.
class NearbyWaters {
public:
    /// Reserves memory, unless all waters are endless and every body can share one list.
    explicit NearbyWaters(const Waters& waters) {
        if (!waters.areAllEndless()) waterBodies_.reserve(btMin(waters.size(), reservedCount));
    }

    /// Returns every water that may touch the sphere, and perhaps some that do not, from the lowest
    /// precedence to the highest. The list is valid until the next call or any change to the
    /// waters.
    const std::vector<const WaterBody*>& find(const Waters& waters, const btVector3& center,
                                              btScalar radius) {
        if (waters.areAllEndless()) return waters.endless();
        const btScalar slack = radius_ - radius;
        const bool covered = slack >= 0 && center.distance2(center_) <= slack * slack;
        if (revision_ != waters.revision() || !covered) search(waters, center, radius);
        return waterBodies_;
    }
    void shiftOrigin(const btVector3& origin) { center_ -= origin; }
    void serialize(Archive& archive, const Waters& waters);

private:
    /// A body that is near more waters than this allocates once.
    static constexpr std::size_t reservedCount = 5;

    void search(const Waters& waters, const btVector3& center, btScalar radius);
    void gather(const Waters& waters);

    std::vector<const WaterBody*> waterBodies_;
    std::uint64_t revision_ = 0;
    btVector3 center_{0, 0, 0};
    btScalar radius_ = 0;
};

}  // namespace bt_fluid::detail
