#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "bt_fluid/fields/water/water_body.h"

namespace bt_fluid::detail {

/// All the waters of one world, with the clock and the gravity that move them, and an index of
/// where they are.
class Waters {
public:
    using Report = std::function<void(std::string_view)>;

    explicit Waters(Report report) : report_(std::move(report)) {}
    Waters(const Waters&) = delete;
    Waters& operator=(const Waters&) = delete;
    ~Waters() = default;

    Water& add(const WaterSettings& settings);
    /// Reports a water that is not one of these.
    void remove(const Water& water);
    /// Null once it is removed.
    Water* withSerial(std::uint64_t serial) const;

    /// In the order added.
    std::size_t size() const { return entries_.size(); }
    Water& operator[](std::size_t index) const { return *entries_[index].water; }

    const LevelFrame& levelFrame() const { return levelFrame_; }
    double gravity() const { return gravity_; }
    /// Cheap when it has not changed. At zero, up and the waves' speed stay as they were.
    void setGravity(const btVector3& gravity);
    double time() const { return time_; }
    void setTime(double time);

    /// Changes whenever a water comes, goes or takes another extent.
    std::uint64_t revision() const { return revision_; }
    /// Changes with any change to any water. Never 0.
    std::uint64_t changes() const { return changes_ + revision_; }
    bool areAllEndless() const { return tree_.empty(); }
    /// The valid waters that have no extent, in the order added.
    const std::vector<const WaterBody*>& endless() const { return endless_; }
    /// Calls `visit` with every valid water whose extent meets the box, in no order.
    template <class Visit>
    void forEachIn(const btDbvtVolume& box, const Visit& visit) const;

    /// Returns true if the game has given any water a WaterSource.
    bool hasSource();

    // For WaterBody.
    void report(std::string_view message) const { report_(message); }
    /// Gives its new revision.
    std::uint64_t didChange(WaterBody& waterBody);
    /// The place in the order of adding of the first water with at least this serial.
    std::size_t indexOf(std::uint64_t serial) const;
    void serialize(Archive& archive);

private:
    struct Entry {
        std::unique_ptr<Water> water;
        std::uint64_t serial = 0;
        btDbvtNode* leaf = nullptr;
        bool endless = false;
    };

    void file(Entry& entry);
    void unfile(Entry& entry);

    Report report_;
    std::vector<Entry> entries_;
    std::vector<const WaterBody*> endless_;
    std::vector<WaterBody*> advancing_;
    bool hasSource_ = false;
    std::uint64_t sourcesCheckedAt_ = 0;
    btDbvt tree_;
    int filedSinceBalance_ = 0;
    std::uint64_t nextSerial_ = 1;
    std::uint64_t revision_ = 1;
    std::uint64_t changes_ = 0;
    btVector3 gravityVector_{0, 0, 0};
    LevelFrame levelFrame_;
    double gravity_ = 9.80665;
    double time_ = 0;
};

template <class Visit>
void Waters::forEachIn(const btDbvtVolume& box, const Visit& visit) const {
    for (const WaterBody* waterBody : endless_) visit(*waterBody);
    // Bullet's own walks allocate a stack. This one climbs back by the nodes' parents.
    const btDbvtNode* node = tree_.m_root;
    while (node != nullptr) {
        if (Intersect(node->volume, box)) {
            if (node->isinternal()) {
                node = node->childs[0];
                continue;
            }
            visit(*static_cast<const WaterBody*>(node->data));
        }
        while (node->parent != nullptr && node == node->parent->childs[1]) node = node->parent;
        node = node->parent != nullptr ? node->parent->childs[1] : nullptr;
    }
}

/// One body's memory of the waters round it, which spares it the index while it stays in the area.
class NearbyWaters {
public:
    /// Makes room for the waters that there are, unless one list serves for all bodies.
    explicit NearbyWaters(const Waters& waters) {
        if (!waters.areAllEndless()) waterBodies_.reserve(btMin(waters.size(), usualMost));
    }

    /// Every water that may touch the sphere and a few that do not, in the order added. Good
    /// until the next call or change of the waters.
    const std::vector<const WaterBody*>& find(const Waters& waters, const btVector3& center,
                                              btScalar radius) {
        if (waters.areAllEndless()) return waters.endless();
        const btScalar slack = radius_ - radius;
        const bool covered = slack >= 0 && center.distance2(center_) <= slack * slack;
        if (revision_ != waters.revision() || !covered) search(waters, center, radius);
        return waterBodies_;
    }
    void serialize(Archive& archive, const Waters& waters);

private:
    /// A body among more than this many waters allocates, once.
    static constexpr std::size_t usualMost = 5;

    void search(const Waters& waters, const btVector3& center, btScalar radius);
    void gather(const Waters& waters);

    std::vector<const WaterBody*> waterBodies_;
    std::uint64_t revision_ = 0;
    btVector3 center_{0, 0, 0};
    btScalar radius_ = 0;
};

}  // namespace bt_fluid::detail
