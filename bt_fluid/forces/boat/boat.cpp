#include "bt_fluid/boat.h"

#include <utility>

namespace bt_fluid {

BuoyancySettings onFloats(std::vector<btVector3> points, btScalar draft) {
    BuoyancySettings settings;
    settings.floats = Floats{std::move(points), draft};
    return settings;
}

Wing keelAt(const btVector3& root, btScalar depth, btScalar chord, const btVector3& forward,
            const btVector3& up) {
    const btVector3 down = -btVector3(up).safeNormalize();
    Wing fin{root + down * (depth / 2), forward, forward.cross(up), depth, chord};
    fin.rootToTip = down;
    return fin;
}

Wing rudderAt(const btVector3& root, btScalar depth, btScalar chord, const btVector3& forward,
              const btVector3& up) {
    Wing fin = keelAt(root, depth, chord, forward, up);
    fin.controls = {{Control::Rudder, 0, 1, 1, btRadians(30)}};
    return fin;
}

}  // namespace bt_fluid
