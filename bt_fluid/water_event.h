#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

#include <cstdint>

#include "bt_fluid/water.h"

namespace bt_fluid {

/// Something that happened to a body with a BuoyancyAction. See Environment::nextWaterEvent.
struct WaterEvent {
    enum class Kind : std::uint8_t {
        Entered,    ///< It was dry and touched water. A body that starts wet gives none.
        WentUnder,  ///< The last of it went under. Bobbing under again soon after gives none.
        Left,       ///< It came out and stayed out, or got well clear.
    };

    Kind kind = Kind::Entered;
    /// The rigid body, or a multibody link's collider.
    btCollisionObject* body = nullptr;
    Water* water = nullptr;  ///< Null if it has been removed.
    double time = 0;         ///< On the environment's clock, when it was seen, s.

    btVector3 position{0, 0, 0};  ///< Where the body crossed the surface, in world space.
    btVector3 velocity{0, 0, 0};  ///< The body's there and then, through the water, m/s.
    btScalar speed = 0;           ///< The length of `velocity`, m/s.
    /// The size of the splash, J: what the body's motion across the surface loses in setting half
    /// its own volume of water moving.
    btScalar energy = 0;
};

}  // namespace bt_fluid
