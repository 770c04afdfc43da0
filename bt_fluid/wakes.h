#pragma once

#include <LinearMath/btVector3.h>

namespace bt_fluid {

/// The budget of a water's wakes. Each source of waves gets a patch: a square grid that follows
/// it, with cells that suit its size. Time and saved bytes grow with patches · resolution².
struct WakeSettings {
    /// From 2 to 64. The strongest sources get them, and one is kept ready for the next splash.
    int patches = 6;
    /// The cells along a patch's side: 64, 128 or 256. With more, the waves travel further.
    int resolution = 128;
};

/// True if every field is equal.
inline bool operator==(const WakeSettings& a, const WakeSettings& b) {
    return a.patches == b.patches && a.resolution == b.resolution;
}
/// True if any field differs.
inline bool operator!=(const WakeSettings& a, const WakeSettings& b) {
    return !(a == b);
}

/// A hollow that the game makes in the surface, as a shell or a footstep does. The water from it
/// stands in a ring round it, and spreads as waves.
struct Disturbance {
    btVector3 position{0, 0, 0};  ///< In world space. Its height is ignored.
    btScalar radius = 0.2F;       ///< m
    /// At the centre, m. It is limited to ± the radius, and to the height of surf on the bed there.
    btScalar depth = 0.05F;
    btScalar foam = 0;  ///< What it adds at the centre, from 0 to 1.
};

/// One patch of wakes, ready to upload as a texture. The patches of a water add to its surface.
/// The arrays are valid until the next step, restore or change of the water's settings.
struct WakeGrid {
    /// The entry `row * size + column` is over origin + column · columnStep + row · rowStep.
    btVector3 origin{0, 0, 0};
    btVector3 columnStep{0, 0, 0};   ///< From one column to the next, m.
    btVector3 rowStep{0, 0, 0};      ///< From one row to the next, m.
    int size = 0;                    ///< Its columns and its rows: WakeSettings::resolution.
    const float* heights = nullptr;  ///< m. They are zero at the edges.
    const float* foam = nullptr;     ///< From 0 to 1.
};

}  // namespace bt_fluid
