// This file has what an entry of the HullCache does for a compound whose children move.
//
// A child that moves once is built into the union at its new place. If it moves again before it is
// at rest, it is kept apart in a MovingUnion until it is.

#include <algorithm>
#include <utility>

#include "bt_fluid/geometry/bullet_shapes.h"
#include "bt_fluid/geometry/hull_cache.h"
#include "bt_fluid/geometry/moving/moving_union.h"

namespace bt_fluid::detail {
namespace {

/// After children could not be kept apart, this many substeps pass before the next try.
constexpr std::int64_t splitRetryTime = 30;
/// The flow shape may be computed for this many key poses in quick succession, as for a keel that
/// is lowered. A large child that never stops then gets one in each `keyInterval` substeps.
constexpr std::int64_t keysInRun = 40;
constexpr std::int64_t keyInterval = 30;

void splitAtPresentPoses(ChildMotion& motion) {
    for (MovingChild& child : motion.moving)
        child.atSplit = child.atKey = child.placed = motion.poses[child.index];
}

bool haveSamePoses(const ChildMotion& a, const ChildMotion& b, Placement MovingChild::*pose) {
    return std::equal(a.moving.begin(), a.moving.end(), b.moving.begin(), b.moving.end(),
                      [&](const MovingChild& first, const MovingChild& second) {
                          return first.index == second.index &&
                                 isSamePose(first.*pose, second.*pose);
                      });
}

}  // namespace

bool HullCache::Entry::hasSameChildren() const {
    return children && readChildren(*shape, children->present) == children->structure;
}

void HullCache::Entry::startFollowingChildren() {
    children.reset();
    restsAt = never;
    if (shape == nullptr || !hasChildren(*shape)) return;
    auto found = std::make_unique<Children>();
    const std::optional<std::uint64_t> structure = readChildren(*shape, found->present);
    if (!structure) return;
    found->structure = *structure;
    found->motion = SavedMotion().restored(found->present, cache->now());
    children = std::move(found);
}

/// The basins are those of the fixed children. So the children that start to move must not be what
/// holds the water, as a plank or a bow door is.
bool HullCache::Entry::tryToKeepApart(const std::vector<std::size_t>& starting) {
    const auto basinCount = [&] { return solidHull->basins ? solidHull->basins->size() : 0; };
    const float volume = hull->volume;
    const std::size_t basins = basinCount();
    ChildMotion& motion = children->motion;
    const std::vector<MovingChild> before = motion.moving;
    for (const std::size_t index : starting) motion.moving.push_back({index, {}, {}, {}});
    std::sort(motion.moving.begin(), motion.moving.end(),
              [](const MovingChild& a, const MovingChild& b) { return a.index < b.index; });
    splitAtPresentPoses(motion);
    build();
    if (hull != nullptr && basinCount() == basins && abs(hull->volume - volume) < 0.01F * volume)
        return true;
    motion.moving = before;
    motion.nextSplitAt = cache->now() + splitRetryTime;
    return false;
}

HullChange HullCache::Entry::placeMovingChildren() {
    ChildMotion& motion = children->motion;
    if (!movingUnion || !movingUnion->lags(motion.moving, motion.poses)) return HullChange::None;
    for (MovingChild& child : motion.moving) child.placed = motion.poses[child.index];
    movingUnion->place(motion.moving);
    const std::int64_t now = cache->now();
    if (motion.keysPaidAt - now > keysInRun * keyInterval || !movingUnion->needsKey())
        return HullChange::Moved;
    motion.keysPaidAt = std::max(motion.keysPaidAt, now) + keyInterval;
    for (MovingChild& child : motion.moving) child.atKey = child.placed;
    movingUnion->setKey(motion.moving);
    return HullChange::Refitted;
}

void HullCache::Entry::followChildren() {
    ChildMotion& motion = children->motion;
    const std::vector<Placement>& present = children->present;
    const std::int64_t now = cache->now();
    bool mustBuild = false;
    std::vector<std::size_t> starting;
    for (std::size_t i = 0; i < present.size(); ++i) {
        if (isSamePose(present[i], motion.poses[i])) continue;
        if (hull == nullptr) {
            mustBuild = true;
        } else if (motion.findMoving(i) == nullptr) {
            const bool starts = !motion.isAtRest(i, now) && now >= motion.nextSplitAt &&
                                isRegularPose(motion.poses[i]) && isRegularPose(present[i]);
            if (starts) starting.push_back(i);
            mustBuild = mustBuild || !starts;
        }
        motion.movedAt[i] = now;
    }
    const std::string lastError = error;
    if (!starting.empty() && !tryToKeepApart(starting)) mustBuild = true;

    motion.poses = present;
    const auto stopped =
        std::remove_if(motion.moving.begin(), motion.moving.end(), [&](const MovingChild& child) {
            return motion.isAtRest(child.index, now) || !isRegularPose(present[child.index]);
        });
    mustBuild = mustBuild || stopped != motion.moving.end();
    motion.moving.erase(stopped, motion.moving.end());
    restsAt = motion.nextRest();

    HullChange change = HullChange::None;
    if (mustBuild) {
        splitAtPresentPoses(motion);
        build();
    } else {
        change = placeMovingChildren();
    }
    if (mustBuild || !starting.empty())
        change = error == lastError ? HullChange::Refitted : HullChange::Replaced;
    note(change);
}

void HullCache::Entry::restore(const SavedMotion& saved) {
    if (shape == nullptr) return;
    mustRebuild = false;
    const std::uint64_t found = fingerprintOf(*shape);
    if (children ? !hasSameChildren() : found != fingerprint) rebuild();
    if (!children) return;

    ChildMotion& motion = children->motion;
    const std::vector<Placement>& present = children->present;
    const ChildMotion last = std::exchange(motion, saved.restored(present, cache->now()));
    bool isSameFixed = haveSamePoses(motion, last, &MovingChild::atSplit);
    bool isSeen = true;
    for (std::size_t i = 0; i < present.size(); ++i) {
        isSeen = isSeen && isSamePose(motion.poses[i], present[i]);
        if (motion.findMoving(i) == nullptr && !isSamePose(motion.poses[i], last.poses[i]))
            isSameFixed = false;
    }
    // The game may have moved a child between the last substep and the save.
    fingerprint = isSeen ? found : ~found;
    restsAt = motion.nextRest();
    if (!isSameFixed) {
        build();
    } else if (movingUnion && !haveSamePoses(motion, last, &MovingChild::atKey)) {
        movingUnion->setKey(motion.moving);
    } else if (movingUnion && !haveSamePoses(motion, last, &MovingChild::placed)) {
        movingUnion->place(motion.moving);
    }
}

}  // namespace bt_fluid::detail
