#include "tests/allocation/counting_new.h"

#include <LinearMath/btAlignedAllocator.h>

#include <cstdlib>
#include <new>

namespace {
std::size_t allocations = 0;
}

std::size_t bt_fluid::testing::allocationsSoFar() {
    return allocations;
}

void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocations;
    return btAlignedAlloc(size, int(alignment));
}
// A sanitizer's own forms do not pass through those above, as the standard library's do.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return operator new(size);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    btAlignedFree(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    btAlignedFree(memory);
}
