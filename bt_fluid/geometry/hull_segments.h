#pragma once

#include <array>
#include <cstddef>

#include "bt_fluid/geometry/hull.h"

namespace bt_fluid::detail {

/// A hull's volume as line segments along one of its axes, on a lattice over the other two.
class HullSegments {
public:
    static constexpr std::size_t capacity = 192;

    /// One ray's span from its first entry into the hull to its last exit, in the hull's frame.
    struct Segment {
        Vec3 low, high;
        float volume;
    };

    /// Casts the rays along the axis that is nearest to `up`, unless it has done so already. It
    /// does not allocate.
    void follow(const Hull& hull, const Vec3& up);

    const Segment* begin() const { return segments_.data(); }
    const Segment* end() const { return segments_.data() + count_; }

private:
    std::array<Segment, capacity> segments_{};
    std::size_t count_ = 0;
    std::uint64_t key_ = 0;
};

}  // namespace bt_fluid::detail
