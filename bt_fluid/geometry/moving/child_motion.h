#pragma once

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "bt_fluid/geometry/placement.h"

// Here a child is a shape without children of its own, at any depth of a compound. The children
// are numbered depth first, and their poses are in the outermost compound's frame.

namespace bt_fluid::detail {

class Archive;

/// Fills `poses`, and returns a hash of all else that decides the compound's solid. Returns no
/// value if the compound is too large or too deep.
std::optional<std::uint64_t> readChildren(const btCollisionShape& compound,
                                          std::vector<Placement>& poses);

/// Returns true if two poses have the same bits.
bool isSamePose(const Placement& a, const Placement& b);
/// Returns true if a pose is finite, does not mirror, and is far from flattening its child.
bool isRegularPose(const Placement& pose);

/// A child that is kept apart from the union of the others. A MovingUnion is a function of these
/// poses and of those of the other children, and of no other history.
struct MovingChild {
    std::size_t index = 0;
    Placement atSplit;  ///< Its pose when the union of the others was made.
    Placement atKey;    ///< Its pose when the flow round the whole shape was last worked out.
    Placement placed;   ///< The pose at which the hull has it.
};

/// How the children of a compound have moved of late. Times are counted in substeps.
struct ChildMotion {
    /// A child that has not moved for this long is at rest.
    static constexpr std::int64_t restTime = 120;

    bool isAtRest(std::size_t child, std::int64_t now) const {
        return now - movedAt[child] >= restTime;
    }
    const MovingChild* findMoving(std::size_t child) const;
    /// Returns the time at which the first of the moving children will be at rest.
    std::int64_t nextRest() const;

    std::vector<Placement> poses;  ///< Of every child, when it was last seen.
    std::vector<std::int64_t> movedAt;
    std::vector<MovingChild> moving;  ///< In order of index.
    std::int64_t nextSplitAt = 0;     ///< No child starts to be kept apart before this time.
    std::int64_t keysPaidAt = 0;      ///< Each new key puts this off, which limits their rate.
};

/// The saved form of a ChildMotion. It leaves out each child that is at rest where the shape has
/// it, since the game puts those back.
class SavedMotion {
public:
    SavedMotion() = default;
    /// `present` has the poses that the shape has now.
    SavedMotion(const ChildMotion& motion, const std::vector<Placement>& present, std::int64_t now);

    bool empty() const { return children_.empty() && splitWait_ == 0 && keyDebt_ == 0; }
    void serialize(Archive& archive);
    /// A child that the shape no longer has is passed over.
    ChildMotion restored(const std::vector<Placement>& present, std::int64_t now) const;

private:
    struct Child {
        MovingChild child;
        Placement seen;
        std::size_t stillFor = 0;
        bool isMoving = false;
    };

    std::vector<Child> children_;
    std::uint32_t splitWait_ = 0, keyDebt_ = 0;
};

}  // namespace bt_fluid::detail
