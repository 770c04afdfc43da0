#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>

#include <array>
#include <cstddef>

namespace bt_fluid::detail {

/// The game's pre-tick callbacks that the library has displaced from a world's only slot.
///
/// A game may keep the callback that it finds in the slot, to call it from its own or to put it
/// back later. So each displaced callback gets a level, with a function of its own in the slot, and
/// calling or restoring that function reaches just the callback that it displaced.
class PreTickChain {
public:
    static constexpr std::size_t levelCount = 16;
    using Functions = std::array<btInternalTickCallback, levelCount>;

    /// Puts one of `functions` in the slot, unless one is there already.
    void take(btDiscreteDynamicsWorld& world, const Functions& functions);
    /// Puts the displaced callback back. Returns true if the game may still call some level.
    bool giveBack(btDiscreteDynamicsWorld& world, const Functions& functions);

    /// Returns the callback to call, or null if there is none or that level is running already.
    btInternalTickCallback enter(std::size_t level);
    /// Returns true if this was the outermost level. Call it once for each `enter`.
    bool leave(std::size_t level);

private:
    Functions displaced_{};
    std::array<int, levelCount> calls_{};
    std::size_t levelsUsed_ = 0;
    int depth_ = 0;
};

}  // namespace bt_fluid::detail
