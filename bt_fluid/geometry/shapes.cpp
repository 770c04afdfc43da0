#include "bt_fluid/shapes.h"

#include "bt_fluid/geometry/basins/envelope.h"
#include "bt_fluid/geometry/round.h"

namespace bt_fluid {

Result<btScalar> volumeOf(const btCollisionShape& shape) {
    const Result<detail::Solid> solid = detail::solidOf(shape);
    if (!solid) return Error{solid.error()};
    return btScalar(detail::volumeMoments(*solid).amount);
}

Result<btVector3> centerOfVolume(const btCollisionShape& shape) {
    const Result<detail::Solid> solid = detail::solidOf(shape);
    if (!solid) return Error{solid.error()};
    return detail::toVector(detail::volumeMoments(*solid).centroid());
}

Result<ShapeOutline> outlineOf(const btCollisionShape& shape) {
    using namespace detail;
    const Result<Envelope> envelope = envelopeOf(shape);
    if (!envelope) return Error{envelope.error()};
    if (!envelope->warning.empty())
        return Error{"Shape: its basins cannot be worked out, because " + envelope->warning};
    ShapeOutline outline;
    outline.volume = btScalar(volumeMoments(envelope->solid).amount);
    for (const Basin& basin : envelope->basins)
        outline.basinVolumes.push_back(btScalar(volumeMoments(basin.space).amount));
    const auto add = [&](const Surface& surface) {
        for (const Triangle& t : surface)
            outline.triangles.push_back({toVector(t[0]), toVector(t[1]), toVector(t[2])});
    };
    add(surfaceOf(envelope->solid));
    for (const Ball& ball : envelope->solid.balls) add(facetsOf(ball, 1));
    return outline;
}

Result<btSphereShape> sphereOfEqualVolume(const btCollisionShape& shape) {
    const Result<btScalar> volume = volumeOf(shape);
    if (!volume) return Error{volume.error()};
    return btSphereShape(std::cbrt(3 * *volume / (4 * SIMD_PI)));
}

}  // namespace bt_fluid
