#include <atomic>
#include <cstdint>
#include <string>

#include "bt_fluid/core/simd/dispatch.h"
#include "bt_fluid/environment.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/core/simd/instruction_set.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace bt_fluid::detail::HWY_NAMESPACE {

std::int64_t ownTarget() {
    return HWY_TARGET;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE

#if HWY_ONCE
namespace bt_fluid {
namespace detail {
namespace {

/// Entry 0 of Highway's tables is not an instruction set: it makes Highway choose one.
constexpr std::size_t unpinned = 0;
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a pin holds for all worlds.
std::atomic<std::size_t> pinnedIndex{unpinned};

HWY_EXPORT(ownTarget);

constexpr std::int64_t plain = HWY_TARGETS & HWY_SCALAR;

/// The targets that were built, that the processor has and that the game has not disabled.
std::int64_t usableTargets() {
    const std::int64_t supported = hwy::SupportedTargets();
    // That call resets Highway's choice to all that the processor has, disabled or not.
    hwy::GetChosenTarget().Update(supported);
    return supported & HWY_TARGETS;
}

std::string usableNames() {
    std::string names = "plain";
    for (std::int64_t left = usableTargets() & ~plain; left != 0; left &= left - 1)
        names.append(", ").append(hwy::TargetName(left & -left));
    return names;
}

/// Returns 0 if no usable target has the name.
std::int64_t targetNamed(std::string_view name) {
    if (name == "plain") return plain;
    for (std::int64_t left = usableTargets() | plain; left != 0; left &= left - 1) {
        const std::int64_t target = left & -left;
        if (name == hwy::TargetName(target)) return target;
    }
    return 0;
}

}  // namespace

std::size_t dispatchIndex() {
    const std::size_t pinned = pinnedIndex.load(std::memory_order_relaxed);
    return pinned == unpinned ? hwy::GetChosenTarget().GetIndex() : pinned;
}

}  // namespace detail

std::string_view instructionSet() {
    return hwy::TargetName(BT_FLUID_DISPATCH(detail::ownTarget)());
}

Result<void> pinInstructionSet(std::string_view name) {
    if (name.empty()) {
        detail::pinnedIndex = detail::unpinned;
        return {};
    }
    const std::int64_t target = detail::targetNamed(name);
    if (target == 0) {
        return Error{"pinInstructionSet: name is \"" + std::string(name) +
                     "\"; on this machine it must be one of " + detail::usableNames()};
    }
    hwy::ChosenTarget choice;
    choice.Update(target);
    detail::pinnedIndex = choice.GetIndex();
    return {};
}

}  // namespace bt_fluid
#endif
