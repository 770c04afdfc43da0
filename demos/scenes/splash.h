#pragma once

#include <deque>

#include "bt_fluid/buoyancy.h"

namespace bt_fluid::demos {

/// What a water event leaves to be seen: its spray. The library makes the waves and the foam.
struct Splash {
    static constexpr double seconds = 6;  ///< Until its last drop has fallen.

    int number = 0;  ///< Seeds its drops.
    double time = 0;
    btVector3 position{0, 0, 0};
    btVector3 drift{0, 0, 0};     ///< Of the water that it lies in, m/s.
    btScalar radius = 0;          ///< About that of the hole in the water, m.
    btScalar spraySpeed = 0;      ///< Of the fastest drops, m/s.
    btVector3 throwing{0, 0, 0};  ///< The velocity that all its drops have beyond the drift, m/s.
};

/// Gives the splash its number.
void appendSplash(Splash splash, std::deque<Splash>& splashes);

/// Turns the environment's events into splashes, and drops those that are over.
void followSplashes(Environment& environment, std::deque<Splash>& splashes);

}  // namespace bt_fluid::demos
