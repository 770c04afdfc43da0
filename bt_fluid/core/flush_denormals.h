#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace bt_fluid::detail {

/// While one lives, its thread takes numbers below 1e-38 as zero. The squares of the velocities of
/// a body at rest are that small, and x86 processors take a hundred times as long over them.
class FlushDenormals {
public:
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

#if defined(__SSE2__) || defined(_M_X64)
    FlushDenormals() {
        _mm_setcsr(before_ | flushResults | flushOperands);
    }
    ~FlushDenormals() {
        _mm_setcsr(before_);
    }

private:
    static constexpr std::uint32_t flushResults = 0x8000, flushOperands = 0x40;

    std::uint32_t before_ = _mm_getcsr();
#else
    // Other processors are not slowed. The body keeps compilers from calling the object unused.
    FlushDenormals() {}  // NOLINT(modernize-use-equals-default)
    ~FlushDenormals() = default;
#endif
};

}  // namespace bt_fluid::detail
