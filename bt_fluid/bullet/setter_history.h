#pragma once

#include <array>
#include <cstdint>

#include "bt_fluid/bullet/velocity_watch.h"
#include "bt_fluid/core/simd/algebra.h"

namespace bt_fluid::detail {

class Archive;

/// Tells a set velocity from an impulse when the game calls a setter in every frame.
///
/// A controller often applies an impulse, reads the velocity, limits it and sets it again. To take
/// that for a set velocity would give the same impulse to the body's fluid as well, in each frame.
/// So a component whose change repeats is taken for an impulse, and one whose value repeats for
/// set.
class SetterHistory {
public:
    /// Returns `known`, the velocity that the fluid moves with, with the components of `present`
    /// that were set. Call it in each substep in which the watch saw a setter.
    Vec6 follow(const Vec6& known, const Vec6& present, const VelocityWatch::SetParts& parts,
                std::uint32_t substep, float timeStep);
    void serialize(Archive& archive, std::uint32_t nextSubstep);

private:
    static constexpr std::uint32_t longAgo = 1U << 16;

    std::array<float, 6> changes_{};
    std::array<std::uint16_t, 6> valueHashes_{};
    std::uint8_t setComponents_ = 0;  ///< One bit for each.
    bool used_ = false;
    std::uint32_t lastSubstep_ = 0;
};

}  // namespace bt_fluid::detail
