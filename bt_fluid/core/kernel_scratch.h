#pragma once

#include <cstddef>
#include <new>
#include <type_traits>

namespace bt_fluid::detail {

/// Room for one large local variable of a kernel, whose size depends on the instruction set.
template <std::size_t kibibytes>
class ScratchSlot {
public:
    /// Makes an uninitialized object, which takes the place of the last one.
    template <class Object>
    Object& make() {
        static_assert(sizeof(Object) <= sizeof(bytes_) && alignof(Object) <= alignment);
        static_assert(std::is_trivially_destructible_v<Object>);
        return *new (bytes_) Object;
    }

private:
    static constexpr std::size_t alignment = 64;

    alignas(alignment) std::byte bytes_[kibibytes * 1024];
};

/// Holds what one thread's kernels would otherwise keep on the stack. A step must fit the 64 KB
/// that a fiber or WebAssembly gives, and with AVX-512 these alone are larger than that.
struct KernelScratch {
    ScratchSlot<56> bodies;  ///< The records of the bodies that are in the lanes.
    ScratchSlot<21> nodes;   ///< The water at the nodes of their hulls.
    ScratchSlot<32> waves;   ///< The phase of each wave at those nodes.
};

}  // namespace bt_fluid::detail
