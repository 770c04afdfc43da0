#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include <cstdint>

#include "bt_fluid/water.h"

namespace bt_fluid {

/// The water that a body with a BuoyancyAction has thrown up. See Environment::nextSplashEvent.
/// Vectors are in world space.
struct SplashEvent {
    /// The cause of a splash.
    enum class Kind : std::uint8_t {
        /// The body struck the surface: it fell in, skipped, or met a wave. One blow is one event.
        Slam,
        /// Its waterline is pushing water aside. Each side gives ten such events a second.
        Spray,
    };

    Kind kind = Kind::Slam;  ///< What threw the water.
    /// The rigid body, the ghost object, or a multibody link's collider.
    btCollisionObject* body = nullptr;
    Water* water = nullptr;  ///< Null if the water has been removed.
    double time = 0;         ///< The environment's time when the splash began, s.

    btVector3 position{0, 0, 0};   ///< The middle of the splash, on the surface.
    btVector3 direction{0, 1, 0};  ///< The unit vector along which the water is thrown.
    btScalar speed = 0;            ///< The speed at which it is thrown, m/s.
    /// The water's impulse on the body, N·s: over the whole slam, or for a tenth of a second of
    /// spray.
    btVector3 impulse{0, 0, 0};
};

}  // namespace bt_fluid
