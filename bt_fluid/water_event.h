#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include <cstdint>

#include "bt_fluid/water.h"

namespace bt_fluid {

/// Something that happened to a body with a BuoyancyAction. See Environment::nextWaterEvent.
struct WaterEvent {
    /// The ways in which a body can cross the surface.
    enum class Kind : std::uint8_t {
        Entered,    ///< A dry body touched water. One that starts wet has no such event.
        WentUnder,  ///< It became fully submerged. Bobbing under again soon after is no event.
        Left,       ///< It stayed out of the water, or rose well clear of it.
    };

    Kind kind = Kind::Entered;  ///< What the body did.
    /// The rigid body, the ghost object, or a multibody link's collider.
    btCollisionObject* body = nullptr;
    Water* water = nullptr;  ///< Null if the water has been removed.
    double time = 0;         ///< The environment's time when the event was detected, s.

    btVector3 position{0, 0, 0};  ///< Where the body crossed the surface, in world space.
    btVector3 velocity{0, 0, 0};  ///< The body's velocity there, relative to the water, m/s.
    btScalar speed = 0;           ///< The length of `velocity`, m/s.
    /// The size of the splash, J. It is the energy that the body's motion across the surface would
    /// lose in setting half its own volume of water in motion.
    btScalar energy = 0;
};

}  // namespace bt_fluid
