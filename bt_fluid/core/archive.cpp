#include "bt_fluid/core/archive.h"

#include <cmath>
#include <cstring>
#include <utility>

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

constexpr std::size_t longestName = 64;

}  // namespace

const std::byte* Archive::takeBytes(std::size_t size) {
    if (bytesLeft() < size) refuse("the bytes end before their contents do");
    return error_.empty() ? std::exchange(next_, next_ + size) : nullptr;
}

std::uint64_t Archive::word(std::uint64_t value, std::size_t size) {
    std::uint64_t saved = saving() ? value : 0;
    words<std::uint8_t>(
        size, [&](std::size_t i) { return static_cast<std::uint8_t>(value >> (8 * i)); },
        [&](std::size_t i, std::uint64_t byte) { saved |= byte << (8 * i); });
    return saved;
}

void Archive::floats(float* values, std::size_t count, float limit, std::string_view field) {
    const bool assigns = loading();
    bool areInRange = true;
    words<std::uint32_t>(
        count, [&](std::size_t i) { return bitsAs<std::uint32_t>(values[i]); },
        [&](std::size_t i, std::uint32_t bits) {
            areInRange = areInRange && std::abs(bitsAs<float>(bits)) <= limit;
            if (assigns) values[i] = bitsAs<float>(bits);
        });
    require(areInRange, field);
}

Archive::Enclosing Archive::openRecord(std::string_view name, std::uint32_t latestVersion) {
    Enclosing enclosing{version_, end_, 0};
    version_ = static_cast<std::uint32_t>(word(latestVersion, 4));
    const std::uint64_t length = word(0, 4);
    enclosing.recordStart = bytes_.size();
    if (saving()) return enclosing;
    if (version_ > latestVersion) {
        refuse("the record of " + std::string(name) + " is of version " + std::to_string(version_) +
               ", and this release reads up to version " + std::to_string(latestVersion) +
               "; use the release that saved it, or a later one");
    }
    require(version_ > 0 && length <= bytesLeft(), "the head of a record");
    if (error_.empty()) end_ = next_ + length;
    return enclosing;
}

void Archive::closeRecord(std::string_view name, const Enclosing& enclosing) {
    if (saving()) {
        const std::size_t length = bytes_.size() - enclosing.recordStart;
        for (std::size_t i = 0; i < 4; ++i) {
            bytes_[enclosing.recordStart - 4 + i] = static_cast<std::byte>(length >> (8 * i));
        }
    } else if (bytesLeft() > 0) {
        refuse("the record of " + std::string(name) + " is longer than its contents");
    }
    version_ = enclosing.version;
    end_ = enclosing.end;
}

void Archive::refuse(std::string error) {
    if (error_.empty() && !saving()) error_ = std::move(error);
}

void Archive::require(bool holds, std::string_view field) {
    if (!holds) refuse("the bytes hold an impossible value for " + std::string(field));
}

bool Archive::flag(bool value) {
    const std::uint64_t saved = word(value ? 1 : 0, 1);
    require(saved <= 1, "a flag");
    return saved == 1;
}

std::size_t Archive::number(std::size_t value, std::size_t most, std::string_view field) {
    const auto saved = static_cast<std::size_t>(word(value, 4));
    require(saved <= most, field);
    return error_.empty() ? saved : 0;
}

bool Archive::match(std::size_t now, std::string_view what) {
    if (const std::uint64_t then = word(now, 4); then != now) {
        refuse(std::string(what) + " was " + std::to_string(then) + " and is now " +
               std::to_string(now) + "; make the scene as it was first");
    }
    return error_.empty();
}

bool Archive::match(std::string_view now, std::string_view what) {
    std::string then(now);
    then.resize(number(now.size(), longestName, what));
    for (char& letter : then)
        letter = static_cast<char>(word(static_cast<unsigned char>(letter), 1));
    if (then != now) {
        refuse(std::string(what) + " was " + then + " and is now " + std::string(now) +
               "; make the scene as it was first");
    }
    return error_.empty();
}

void Archive::transfer(bool& value) {
    const bool saved = flag(value);
    if (assigning_) value = saved;
}

void Archive::transfer(std::uint32_t& value) {
    const std::uint64_t saved = word(value, 4);
    if (assigning_) value = static_cast<std::uint32_t>(saved);
}

void Archive::transfer(std::uint64_t& value) {
    const std::uint64_t saved = word(value, 8);
    if (assigning_) value = saved;
}

void Archive::transfer(float& value) {
    auto bits = bitsAs<std::uint32_t>(value);
    transfer(bits);
    if (assigning_) value = bitsAs<float>(bits);
}

void Archive::transfer(double& value) {
    auto bits = bitsAs<std::uint64_t>(value);
    transfer(bits);
    if (assigning_) value = bitsAs<double>(bits);
}

void Archive::transfer(AsDouble scalar) {
    double value = scalar.value;
    transfer(value);
    if (assigning_) scalar.value = static_cast<btScalar>(value);
}

void Archive::transfer(BoundedControl control) {
    const auto saved = bitsAs<double>(word(bitsAs<std::uint64_t>(double{control.value}), 8));
    require(saved >= control.least && saved <= control.most, "a control");
    if (assigning_) control.value = static_cast<btScalar>(saved);
}

void Archive::transfer(btVector3& vector) {
    parts(AsDouble{vector[0]}, AsDouble{vector[1]}, AsDouble{vector[2]});
}

void Archive::transfer(btTransform& pose) {
    parts(pose.getBasis()[0], pose.getBasis()[1], pose.getBasis()[2], pose.getOrigin());
}

void Archive::transfer(Vec3Of<float>& vector) {
    parts(vector.x, vector.y, vector.z);
}

void Archive::transfer(Vec6Of<float>& vector) {
    parts(vector.linear, vector.angular);
}

void Archive::transfer(Sym3Of<float>& matrix) {
    parts(matrix.xx, matrix.yy, matrix.zz, matrix.xy, matrix.xz, matrix.yz);
}

}  // namespace bt_fluid::detail
