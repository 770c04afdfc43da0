#include "bt_fluid/fields/water/waters.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/water_query.h"

namespace bt_fluid::detail {
namespace {

bool hasLowerPrecedence(const WaterBody* a, const WaterBody* b) {
    return takesPrecedence(*b, *a);
}

template <class Item>
void erase(std::vector<Item*>& items, const WaterBody* item) {
    items.erase(std::remove(items.begin(), items.end(), item), items.end());
}

}  // namespace

Water& Waters::add(const WaterSettings& settings) {
    const std::uint64_t serial = nextSerial_++;
    entries_.push_back(
        {std::unique_ptr<Water>(new Water(std::make_unique<WaterBody>(*this, serial))), serial});
    Water& water = *entries_.back().water;
    water.setSettings(settings);
    return water;
}

std::unique_ptr<Water> Waters::makeCarried() {
    const std::uint64_t serial = WaterBody::firstCarriedSerial + carriedCount_++;
    return std::unique_ptr<Water>(new Water(std::make_unique<WaterBody>(*this, serial)));
}

Result<void> Waters::remove(const Water& water) {
    // By address, since a water that was removed already can no longer be read.
    const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Entry& each) { return each.water.get() == &water; });
    if (entry == entries_.end()) {
        return report("Environment: removeWater was given a water that it does not hold");
    }
    removeFromIndex(*entry);
    erase(advancing_, &WaterBody::of(water));
    erase(withWakes_, &WaterBody::of(water));
    entries_.erase(entry);
    return {};
}

bool Waters::hasSource() {
    if (std::exchange(sourcesCheckedAt_, revision_ + changes_) != revision_ + changes_) {
        hasSource_ = std::any_of(entries_.begin(), entries_.end(), [](const Entry& entry) {
            return entry.water->settings().source != nullptr;
        });
    }
    return hasSource_;
}

std::size_t Waters::indexOf(std::uint64_t serial) const {
    const auto found = std::partition_point(
        entries_.begin(), entries_.end(), [&](const Entry& each) { return each.serial < serial; });
    return static_cast<std::size_t>(found - entries_.begin());
}

Water* Waters::withSerial(std::uint64_t serial) const {
    const std::size_t index = indexOf(serial);
    return index < size() && entries_[index].serial == serial ? &(*this)[index] : nullptr;
}

void Waters::setGravity(const btVector3& gravity) {
    if (gravity == gravityVector_) return;
    const std::optional<btVector3> up = upAgainst(gravity);
    if (!up) return;
    gravityVector_ = gravity;
    levelFrame_ = LevelFrame::about(*up);
    levelFrame_.gravity = gravity.length();
    for (Entry& entry : entries_) WaterBody::of(*entry.water).rebuild();
}

void Waters::setMeter(double meter) {
    meter_ = meter;
    for (Entry& entry : entries_) WaterBody::of(*entry.water).rebuild();
}

void Waters::shiftOrigin(const btVector3& origin) {
    for (int axis = 0; axis < 3; ++axis) origin_[axis] += origin[axis];
    for (Entry& entry : entries_) WaterBody::of(*entry.water).shiftOrigin(origin);
}

void Waters::setTime(double time) {
    time_ = time;
    for (WaterBody* waterBody : advancing_) waterBody->advance();
    const auto done = [](const WaterBody* waterBody) { return !waterBody->needsAdvance(); };
    advancing_.erase(std::remove_if(advancing_.begin(), advancing_.end(), done), advancing_.end());
}

std::uint64_t Waters::didChange(WaterBody& waterBody) {
    if (waterBody.needsAdvance() &&
        std::count(advancing_.begin(), advancing_.end(), &waterBody) == 0) {
        advancing_.push_back(&waterBody);
    }
    erase(withWakes_, &waterBody);
    if (waterBody.wakes().enabled()) {
        withWakes_.insert(
            std::upper_bound(withWakes_.begin(), withWakes_.end(), &waterBody, hasLowerPrecedence),
            &waterBody);
    }
    if (waterBody.valid()) addToIndex(entries_[indexOf(waterBody.serial())]);
    return ++changes_;
}

void Waters::addToIndex(Entry& entry) {
    WaterBody& waterBody = WaterBody::of(*entry.water);
    std::optional<btDbvtVolume> extent = waterBody.extent();
    if (!extent) {
        if (entry.endless) return;
        removeFromIndex(entry);
        entry.endless = true;
        endless_.insert(
            std::upper_bound(endless_.begin(), endless_.end(), &waterBody, hasLowerPrecedence),
            &waterBody);
    } else if (entry.leaf != nullptr) {
        if (!NotEqual(entry.leaf->volume, *extent)) return;
        tree_.update(entry.leaf, *extent);
        ++revision_;
    } else {
        removeFromIndex(entry);
        entry.leaf = tree_.insert(*extent, &waterBody);
        // Bullet's tree degenerates into a list when waters are added along a line.
        if (++insertsSinceBalance_ > 8 + tree_.m_leaves / 16) {
            tree_.optimizeTopDown(2);
            insertsSinceBalance_ = 0;
        }
    }
}

void Waters::removeFromIndex(Entry& entry) {
    if (entry.leaf != nullptr) tree_.remove(entry.leaf);
    if (entry.endless) erase(endless_, &WaterBody::of(*entry.water));
    entry.leaf = nullptr;
    entry.endless = false;
    ++revision_;
}

void NearbyWaters::search(const Waters& waters, const btVector3& center, btScalar radius) {
    // With this margin, a fast body searches once in several steps and a bobbing body only once.
    const auto margin = static_cast<btScalar>(waters.meter());
    center_ = center;
    radius_ = radius + margin;
    gather(waters);
}

void NearbyWaters::gather(const Waters& waters) {
    revision_ = waters.revision();
    waterBodies_.clear();
    waters.forEachIn(btDbvtVolume::FromCR(center_, radius_),
                     [&](const WaterBody& waterBody) { waterBodies_.push_back(&waterBody); });
    std::sort(waterBodies_.begin(), waterBodies_.end(), hasLowerPrecedence);
}

void Waters::serialize(Archive& archive) {
    constexpr double maxTime = 2e12;  // This is twice the limit of setTime.
    double time = time_;
    btVector3 gravity = gravityVector_;
    std::uint64_t nextSerial = nextSerial_;
    std::uint64_t changes = changes_;
    archive.copies(time, gravity, nextSerial, changes);
    archive.require(std::abs(time) <= maxTime, "the time");
    archive.require(changes >> 63 == 0 && nextSerial < WaterBody::firstCarriedSerial,
                    "the waters' counters");
    double meter = meter_;
    std::array<double, 3> origin = archive.saving() ? origin_ : std::array<double, 3>{};
    if (archive.version() >= 2) archive.copies(meter, origin[0], origin[1], origin[2]);
    archive.require(std::abs(origin[0]) + std::abs(origin[1]) + std::abs(origin[2]) < 1e18,
                    "the origin");
    if (meter != meter_) {
        archive.refuse("metersPerUnit was " + toText(1 / meter) + " and is now " +
                       toText(1 / meter_) + "; set it as it was first");
    }
    if (!archive.match(size(), "the number of waters")) return;

    Waters savedGravity([](std::string_view /*message*/) { return Error{}; });
    savedGravity.setGravity(gravity);
    if (archive.loading()) {
        time_ = time;
        origin_ = origin;
        gravityVector_ = savedGravity.gravityVector_;
        levelFrame_ = savedGravity.levelFrame_;
        advancing_.clear();
        withWakes_.clear();
    }

    std::uint64_t previous = 0;
    std::vector<std::uint64_t> serials;
    for (const Entry& entry : entries_) {
        archive.copies(serials.emplace_back(entry.serial));
        archive.require(serials.back() > previous && serials.back() < nextSerial,
                        "a water's serial");
        previous = serials.back();
    }
    for (std::size_t i = 0; archive.loading() && i < size(); ++i) entries_[i].serial = serials[i];
    for (const Entry& entry : entries_) {
        archive.record("a water", 4, [&] {
            WaterBody::of(*entry.water).serialize(archive, entry.serial, savedGravity.levelFrame_);
        });
    }

    if (!archive.loading()) return;
    nextSerial_ = nextSerial;
    changes_ = changes;
    sourcesCheckedAt_ = 0;
    ++revision_;  // It is not restored, because bodies cache pointers to waters until it changes.
}

void NearbyWaters::serialize(Archive& archive, const Waters& waters) {
    const bool current = archive.flag(revision_ == waters.revision());
    archive.members(center_, AsDouble{radius_});
    if (!archive.loading()) return;
    revision_ = 0;
    if (current) gather(waters);
}

}  // namespace bt_fluid::detail
