#pragma once

// Include this before any Highway header. It leaves out the instruction sets whose vectors have no
// fixed size, since ours are members of structs, and SSSE3, which gains little over plain code.
// The numbers are sets that only later releases of Highway name, and that add nothing for floats:
// SSE2, the extensions of AVX-512, and NEON with bfloat16.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define HWY_DISABLED_TARGETS                                                               \
    (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | (1LL << 14) | \
     (HWY_AVX3 - 1) | (1LL << 26))

// Highway would leave out plain code wherever the compiler may assume something better, such as
// SSE2 or NEON. A game can pin plain code, so it is always built.
#ifndef HWY_COMPILE_ALL_ATTAINABLE
#define HWY_COMPILE_ALL_ATTAINABLE
#endif

// Plain code is to have one lane with every compiler. Highway's other form emulates four with a
// loop in each operation, and Clang takes over ten minutes for a kernel of thousands of loops.
#undef HWY_BROKEN_EMU128
#define HWY_BROKEN_EMU128 1
