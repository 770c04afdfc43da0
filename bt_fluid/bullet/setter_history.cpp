#include "bt_fluid/bullet/setter_history.h"

#include <algorithm>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

std::array<float, 6> componentsOf(const Vec6& v) {
    return {v.linear.x, v.linear.y, v.linear.z, v.angular.x, v.angular.y, v.angular.z};
}

std::uint16_t shortHashOf(float value) {
    return static_cast<std::uint16_t>((bitsAs<std::uint32_t>(value) * 0x9E3779B1U) >> 16);
}

}  // namespace

Vec6 SetterHistory::follow(const Vec6& known, const Vec6& present,
                           const VelocityWatch::SetParts& parts, std::uint32_t substep,
                           float timeStep) {
    constexpr float longestFrame = 0.2F;  // s
    const std::uint32_t since = substep - std::exchange(lastSubstep_, substep);
    const bool repeated =
        std::exchange(used_, true) && since < longAgo && float(since) * timeStep < longestFrame;
    std::array<float, 6> result = componentsOf(known);
    const std::array<float, 6> values = componentsOf(present);
    unsigned setComponents = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        using Evidence = VelocityWatch::Evidence;
        const Evidence evidence = i < 3 ? parts.linear : parts.angular;
        const float change = values[i] - result[i];
        const std::uint16_t hash = shortHashOf(values[i]);
        const bool changeRepeats =
            abs(change - std::exchange(changes_[i], change)) <= 1e-3F * abs(change);
        const bool valueRepeats = std::exchange(valueHashes_[i], hash) == hash;

        bool set = evidence != Evidence::NotSet;
        if (set && repeated) {
            if (valueRepeats != changeRepeats) {
                set = valueRepeats;
            } else {
                set = valueRepeats ? (setComponents_ >> i & 1U) != 0 : evidence == Evidence::Set;
            }
        }
        if (!set) continue;
        result[i] = values[i];
        setComponents |= 1U << i;
    }
    setComponents_ = static_cast<std::uint8_t>(setComponents);
    return {{result[0], result[1], result[2]}, {result[3], result[4], result[5]}};
}

void SetterHistory::serialize(Archive& archive, std::uint32_t nextSubstep) {
    std::uint32_t since = used_ ? std::min(nextSubstep - lastSubstep_, longAgo) : longAgo;
    const bool used = archive.flag(since < longAgo);
    if (archive.loading()) *this = {};
    if (!used) return;
    SetterHistory saved = *this;
    archive.copies(since);
    saved.setComponents_ =
        static_cast<std::uint8_t>(archive.number(setComponents_, 63, "a setter's history"));
    for (std::size_t i = 0; i < changes_.size(); ++i) {
        archive.copies(saved.changes_[i]);
        saved.valueHashes_[i] = static_cast<std::uint16_t>(
            archive.number(valueHashes_[i], 0xFFFF, "a setter's history"));
    }
    saved.used_ = true;
    saved.lastSubstep_ = nextSubstep - since;
    if (archive.loading()) *this = saved;
}

}  // namespace bt_fluid::detail
