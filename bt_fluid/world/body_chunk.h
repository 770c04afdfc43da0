#pragma once

#include <array>
#include <cstddef>

namespace bt_fluid::detail {

class DrivenBody;

/// A run of bodies that one thread takes at a time.
struct BodyChunk {
    static constexpr std::size_t capacity = 256;

    struct List {
        void add(DrivenBody& body) { bodies[count++] = &body; }
        DrivenBody* const* begin() const { return bodies.data(); }
        DrivenBody* const* end() const { return bodies.data() + count; }

        std::size_t count = 0;
        std::array<DrivenBody*, capacity> bodies;
    };

    List steered;  ///< By the fast lane.
    List left;     ///< For the general way.
};

}  // namespace bt_fluid::detail
