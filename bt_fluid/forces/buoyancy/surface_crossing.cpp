#include "bt_fluid/forces/buoyancy/surface_crossing.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

/// Bullet changes the velocity first, and then moves the body in a straight line at the new one.
btTransform FreePath::poseAt(btScalar time) const {
    const btVector3 velocity = time > 0 ? linearVelocity + acceleration * timeStep : linearVelocity;
    btTransform pose(start.getBasis(), start.getOrigin() + velocity * time);
    if (const btScalar spin = angularVelocity.length(); spin > SIMD_EPSILON) {
        const btMatrix3x3 turn(btQuaternion(angularVelocity / spin, spin * time));
        pose.setBasis(turn * start.getBasis());
    }
    return pose;
}

/// Bullet's velocity is therefore the mean over the last substep, which equals the true velocity of
/// half a substep ago.
btVector3 FreePath::velocityAt(btScalar time, const btVector3& position) const {
    return linearVelocity + acceleration * (timeStep / 2 + time) +
           angularVelocity.cross(position - poseAt(time).getOrigin());
}

template <class Visit>
void SurfaceCrossing::forEachPoint(btScalar time, const Visit& visit) const {
    const btTransform pose = path_.poseAt(time);
    const btVector3& up = waterBody_.waters().levelFrame().up;
    const auto sign = static_cast<btScalar>(side_);
    Probes probes;
    const auto offsetOf = [&](int i) {
        return btVector3(probes.offset.x[i], probes.offset.y[i], probes.offset.z[i]);
    };
    const auto flush = [&] {
        waterBody_.probe(pose.getOrigin(), probes);
        for (int i = 0; i < probes.count; ++i) {
            const btVector3 flow(probes.velocity.x[i], probes.velocity.y[i], probes.velocity.z[i]);
            const btScalar rise = waterBody_.steady() ? 0 : up.dot(flow) * (time - waterTime_);
            visit(pose.getOrigin() + offsetOf(i), -sign * (probes.depth[i] + rise));
        }
        probes.count = 0;
    };
    const auto add = [&](const Vec3& center, float radius) {
        const Vec3 offset = toVec3(pose.getBasis() * toBullet(center) - up * (sign * radius));
        probes.offset.x[probes.count] = offset.x;
        probes.offset.y[probes.count] = offset.y;
        probes.offset.z[probes.count] = offset.z;
        if (++probes.count == probeCapacity) flush();
    };

    // An even sample of a detailed mesh's corners follows its outline closely enough.
    constexpr std::size_t enoughCorners = 1024;
    const std::size_t stride = hull_.cornerCount / enoughCorners + 1;
    for (std::size_t i = 0; i < hull_.cornerCount; i += stride)
        add(fromColumns(hull_.corners, i), 0);
    for (std::size_t i = 0; i < hull_.ballCount; ++i)
        add(hull_.ball(i).center, hull_.ball(i).radius);
    if (probes.count > 0) flush();
}

btScalar SurfaceCrossing::clearanceAt(btScalar time) const {
    btScalar least = BT_LARGE_FLOAT;
    forEachPoint(time, [&](const btVector3& /*point*/, btScalar gap) { btSetMin(least, gap); });
    return least;
}

btVector3 SurfaceCrossing::nearestPointAt(btScalar time) const {
    const btScalar widest = clearanceAt(time) + btScalar(2e-3) * hull_.diameter;
    const btVector3 origin = path_.poseAt(time).getOrigin();
    btVector3 sum(0, 0, 0);
    btScalar count = 0;
    forEachPoint(time, [&](const btVector3& point, btScalar gap) {
        if (!(gap <= widest)) return;
        sum += point - origin;
        ++count;
    });
    return origin + sum / btMax<btScalar>(count, 1);
}

std::optional<SurfaceCrossing::Touch> SurfaceCrossing::firstTouch(btScalar from,
                                                                  btScalar to) const {
    btScalar clear = from;
    btScalar gap = clearanceAt(from);
    if (!(gap > 0)) return std::nullopt;
    // A corner of a spinning hull may dip and rise again, so the path is searched in small
    // rotations.
    const btScalar turn = path_.angularVelocity.length() * btFabs(to - from);
    const int stages = 1 + static_cast<int>(btMin<btScalar>(turn * 10, 15));
    for (int stage = 1; stage <= stages; ++stage) {
        btScalar through = from + (to - from) * btScalar(stage) / btScalar(stages);
        btScalar depth = -clearanceAt(through);
        if (!(depth >= 0)) {
            clear = through;
            gap = -depth;
            continue;
        }
        // Two bisections are followed by linear interpolation, which is exact without spin or
        // waves.
        for (int halving = 0; halving < 2; ++halving) {
            const btScalar middle = (clear + through) / 2;
            const btScalar clearance = clearanceAt(middle);
            (clearance > 0 ? clear : through) = middle;
            (clearance > 0 ? gap : depth) = btFabs(clearance);
        }
        const btScalar time = clear + (through - clear) * gap / (gap + depth);
        return Touch{time, nearestPointAt(time)};
    }
    return std::nullopt;
}

}  // namespace bt_fluid::detail
