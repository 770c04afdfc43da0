#include <BulletCollision/CollisionShapes/btEmptyShape.h>

#include "bt_fluid/aero.h"

namespace bt_fluid {
namespace {

// The proportions are those of a free-flight model, with a longer tail and more dihedral than a
// piloted aircraft has. A collision box gives a body several times its real inertia, and with a
// normal tail its phugoid and spiral modes would then diverge.

/// A tail volume coefficient is the surface's area times its arm, divided by the wing's area times
/// its chord (for the tailplane) or its span (for the fin).
constexpr btScalar tailplaneVolume = 0.9F;
constexpr btScalar finVolume = 0.05F;

Wing surfaceOf(btScalar area, btScalar aspectRatio, const btVector3& position,
               const btVector3& forward, const btVector3& up, Control control) {
    Wing surface{position, forward, up, btSqrt(area * aspectRatio), btSqrt(area / aspectRatio)};
    surface.controls = {{control, 0, 1, 0.4F}};
    return surface;
}

}  // namespace

AeroSettings airframe(btScalar span, btScalar chord, const btVector3& forward,
                      const btVector3& up) {
    const btVector3 ahead = btVector3(forward).safeNormalize();
    const btVector3 right = ahead.cross(up).safeNormalize();
    const btVector3 above = right.cross(ahead);
    const btScalar area = btFabs(span * chord);
    const btScalar arm = 1.8F * btSqrt(area);

    // The wing takes the directions as they were given, so that bad ones are reported.
    Wing wing{ahead * (0.25F * chord), forward, up, span, chord};
    wing.taper = 0.7F;
    wing.dihedral = btRadians(8);
    wing.incidence = btRadians(5);
    wing.twist = btRadians(-2);
    wing.controls = {{Control::Flap, 0.1F, 0.5F}, {Control::Aileron, 0.5F, 0.95F}};

    const Wing tailplane = surfaceOf(tailplaneVolume * area * chord / arm, 4.5F, ahead * -arm,
                                     ahead, above, Control::Elevator);
    Wing fin =
        surfaceOf(finVolume * area * span / arm, 1.5F, ahead * -arm, ahead, right, Control::Rudder);
    fin.position += above * (fin.span / 2);
    fin.rootToTip = above;

    // A game's collision box often encloses the wings, and would give far too much drag and
    // buoyancy.
    static const btEmptyShape noShape;
    return {&noShape, {wing, tailplane, fin}, 0.005F * area};
}

}  // namespace bt_fluid
