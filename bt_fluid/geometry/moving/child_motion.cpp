#include "bt_fluid/geometry/moving/child_motion.h"

#include <cstring>
#include <limits>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/hash.h"
#include "bt_fluid/geometry/bullet_shapes.h"
#include "bt_fluid/geometry/solid.h"

namespace bt_fluid::detail {
namespace {

struct ChildReader {
    bool read(const btCollisionShape& compound, const Placement& at, int depth) {
        bool fits = depth < maxDepth;
        forEachChild(compound, [&](int, const btCollisionShape* child, const btTransform& local) {
            fits = fits && ++count <= maxChildren;
            if (!fits) return false;
            const Placement pose = at * toPlacement(local);
            if (child != nullptr && hasChildren(*child))
                return fits = read(*child, pose, depth + 1);
            poses.push_back(pose);
            structure.addBits(child != nullptr ? fingerprintOf(*child) : 0);
            return true;
        });
        return fits;
    }

    std::vector<Placement>& poses;
    Hash structure{};
    int count = 0;
};

void serializePose(Archive& archive, Placement& pose) {
    for (Point* p : {&pose.basis.x, &pose.basis.y, &pose.basis.z, &pose.origin})
        archive.copies(p->x, p->y, p->z);
}

}  // namespace

std::optional<std::uint64_t> readChildren(const btCollisionShape& compound,
                                          std::vector<Placement>& poses) {
    poses.clear();
    ChildReader reader{poses};
    if (!reader.read(compound, {}, 0)) return std::nullopt;
    return reader.structure.value();
}

bool isSamePose(const Placement& a, const Placement& b) {
    std::array<std::uint64_t, 12> first{};
    std::array<std::uint64_t, 12> second{};
    static_assert(sizeof first == sizeof a);
    std::memcpy(first.data(), &a, sizeof a);
    std::memcpy(second.data(), &b, sizeof b);
    return first == second;
}

bool isRegularPose(const Placement& pose) {
    const Matrix& m = pose.basis;
    const double size = std::sqrt(std::max({dot(m.x, m.x), dot(m.y, m.y), dot(m.z, m.z)}));
    return size > 0.01 && size < 100 && m.determinant() > 0.01 * size * size * size &&
           length(pose.origin) < 1e6;
}

const MovingChild* ChildMotion::findMoving(std::size_t child) const {
    const auto found = std::partition_point(
        moving.begin(), moving.end(), [&](const MovingChild& each) { return each.index < child; });
    return found != moving.end() && found->index == child ? &*found : nullptr;
}

std::int64_t ChildMotion::nextRest() const {
    std::int64_t time = std::numeric_limits<std::int64_t>::max();
    for (const MovingChild& child : moving) time = std::min(time, movedAt[child.index] + restTime);
    return time;
}

SavedMotion::SavedMotion(const ChildMotion& motion, const std::vector<Placement>& present,
                         std::int64_t now)
    : splitWait_(std::uint32_t(std::max<std::int64_t>(motion.nextSplitAt - now, 0))),
      keyDebt_(std::uint32_t(std::max<std::int64_t>(motion.keysPaidAt - now, 0))) {
    for (std::size_t i = 0; i < motion.poses.size(); ++i) {
        const MovingChild* moving = motion.findMoving(i);
        if (!moving && motion.isAtRest(i, now) && isSamePose(motion.poses[i], present[i])) continue;
        children_.push_back({moving ? *moving : MovingChild{i, {}, {}, {}}, motion.poses[i],
                             std::size_t(std::min(now - motion.movedAt[i], ChildMotion::restTime)),
                             moving != nullptr});
    }
}

void SavedMotion::serialize(Archive& archive) {
    constexpr std::size_t bytesEach = 105;
    archive.copies(splitWait_, keyDebt_);
    children_.resize(archive.number(
        children_.size(), archive.saving() ? maxChildren : archive.bytesLeft() / bytesEach,
        "the number of children that have moved"));
    std::size_t least = 0;
    for (auto& [child, seen, stillFor, isMoving] : children_) {
        child.index = archive.number(child.index, maxChildren, "the index of a child");
        archive.require(child.index >= least, "the order of the children");
        least = child.index + 1;
        stillFor = archive.number(stillFor, ChildMotion::restTime, "a child's time at rest");
        serializePose(archive, seen);
        isMoving = archive.flag(isMoving);
        if (!isMoving) continue;
        archive.require(isRegularPose(seen), "the pose of a moving child");
        for (Placement* pose : {&child.atSplit, &child.atKey, &child.placed}) {
            serializePose(archive, *pose);
            archive.require(isRegularPose(*pose), "the pose of a moving child");
        }
    }
}

ChildMotion SavedMotion::restored(const std::vector<Placement>& present, std::int64_t now) const {
    ChildMotion motion{present,
                       std::vector<std::int64_t>(present.size(), now - ChildMotion::restTime),
                       {},
                       now + splitWait_,
                       now + keyDebt_};
    for (const auto& [child, seen, stillFor, isMoving] : children_) {
        if (child.index >= present.size()) break;
        motion.poses[child.index] = seen;
        motion.movedAt[child.index] = now - std::int64_t(stillFor);
        if (isMoving) motion.moving.push_back(child);
    }
    return motion;
}

}  // namespace bt_fluid::detail
