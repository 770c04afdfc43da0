#pragma once

#include <LinearMath/btTransform.h>

#include <optional>

#include "bt_fluid/fields/water/water_body.h"
#include "bt_fluid/geometry/hull.h"

namespace bt_fluid::detail {

/// A body's motion around the start of a substep, as it would be without water. Times are in
/// seconds from that start.
struct FreePath {
    btTransform start;
    btVector3 linearVelocity, angularVelocity, acceleration;
    btScalar timeStep;

    btTransform poseAt(btScalar time) const;
    /// Returns the velocity of the body's point that is at `position` at that time.
    btVector3 velocityAt(btScalar time, const btVector3& position) const;
};

/// Finds where a hull on a free path meets the surface of a water.
class SurfaceCrossing {
public:
    /// The side of the surface that the hull starts on.
    enum class Side : std::int8_t { Above = 1, Below = -1 };

    struct Touch {
        btScalar time;
        btVector3 position;  ///< If an edge or a face touches all at once, this is its middle.
    };

    /// `waterTime` is the time on the path that equals the water's current time.
    SurfaceCrossing(const Hull& hull, const FreePath& path, const WaterBody& waterBody, Side side,
                    btScalar waterTime)
        : hull_(hull), path_(path), waterBody_(waterBody), side_(side), waterTime_(waterTime) {}

    /// Returns the first touch from `from` to `to`, which may run backward in time. Returns no
    /// value if the hull already touches at `from`, or does not by `to`.
    std::optional<Touch> firstTouch(btScalar from, btScalar to) const;
    /// Returns the gap between the hull and the surface, m. It is negative if the hull crosses it.
    btScalar clearanceAt(btScalar time) const;

private:
    /// Calls `visit` with the position and the clearance of each corner, and of each ball's point
    /// that is nearest to the surface.
    template <class Visit>
    void forEachPoint(btScalar time, const Visit& visit) const;
    btVector3 nearestPointAt(btScalar time) const;

    const Hull& hull_;
    const FreePath& path_;
    const WaterBody& waterBody_;
    Side side_;
    btScalar waterTime_;
};

}  // namespace bt_fluid::detail
