// What libFuzzer calls.

#include "tests/fuzz/fuzzing.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>
#include <random>

namespace bt_fluid::testing {
namespace {

/// Numbers that changes to single bytes seldom make.
template <class Real>
void writeExtreme(std::uint8_t* data, std::size_t size, std::minstd_rand& random) {
    using Limits = std::numeric_limits<Real>;
    const Real extremes[] = {0,
                             1,
                             1e-30F,
                             Limits::denorm_min(),
                             1e4F,
                             1e9F,
                             1e18F,
                             1e30F,
                             Limits::max(),
                             Limits::infinity(),
                             Limits::quiet_NaN()};
    if (size < sizeof(Real)) return;
    Real value = extremes[random() % std::size(extremes)];
    if (random() % 2 == 0) value = -value;
    std::memcpy(data + random() % (size - sizeof(Real) + 1), &value, sizeof(Real));
}

}  // namespace

void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::fprintf(stderr, "Broken: %.*s\n", int(promise.size()), promise.data());
    std::abort();
}

}  // namespace bt_fluid::testing

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Writes the seeds beside the program, and adds them to its options.
int LLVMFuzzerInitialize(int* count, char*** arguments) {
    static std::string option = "-seed_inputs=";
    static std::vector<char*> all(*arguments, *arguments + *count);
    const std::filesystem::path folder = std::string(all[0]) + "_seeds";
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const std::string& seed : bt_fluid::testing::seeds()) {
        const std::filesystem::path path = folder / std::to_string(number);
        std::ofstream(path, std::ios::binary) << seed;
        option += (number++ == 0 ? "" : ",") + path.string();
    }
    all.insert(all.end(), {option.data(), nullptr});
    ++*count;
    *arguments = all.data();
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned seed) {
    std::minstd_rand random(seed);
    switch (random() % 4) {
        case 0:
            bt_fluid::testing::writeExtreme<float>(data, size, random);
            return size;
        case 1:
            bt_fluid::testing::writeExtreme<double>(data, size, random);
            return size;
        default:
            return LLVMFuzzerMutate(data, size, room);
    }
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    bt_fluid::testing::tryInput({reinterpret_cast<const char*>(data), size});
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
