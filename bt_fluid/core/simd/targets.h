#pragma once

// Include this before any Highway header. It leaves out the instruction sets whose vectors have no
// fixed size, since ours are members of structs, and SSSE3, which gains little over plain code.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)

// Highway would leave out plain code wherever the compiler may assume something better, such as
// SSE2 or NEON. A game can pin plain code, so it is always built.
#ifndef HWY_COMPILE_ALL_ATTAINABLE
#define HWY_COMPILE_ALL_ATTAINABLE
#endif
