#pragma once

#include <cstdint>

namespace bt_fluid::detail {

/// A random number generator. The standard's distributions differ between libraries, and this does
/// not.
class SplitMix64 {
public:
    explicit SplitMix64(std::uint64_t seed) : state_(seed) {}

    /// Returns a uniform random number from 0 to 1.
    double uniform() {
        std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
        return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
    }

private:
    std::uint64_t state_;
};

}  // namespace bt_fluid::detail
