#include "bt_fluid/core/archive.h"

#include <array>
#include <cstring>
#include <utility>

#include "bt_fluid/hydro/immersion.h"
#include "bt_fluid/wing.h"

namespace bt_fluid::detail {
namespace {

constexpr std::size_t longestName = 64;

template <class To, class From>
To bitsAs(From value) {
    static_assert(sizeof(To) == sizeof(From));
    To result;
    std::memcpy(&result, &value, sizeof(result));
    return result;
}

}  // namespace

std::uint64_t Archive::word(std::uint64_t value, std::size_t size) {
    if (saving()) {
        std::array<std::byte, sizeof(value)> parts{};
        for (std::size_t i = 0; i < parts.size(); ++i)
            parts[i] = static_cast<std::byte>(value >> (8 * i));
        bytes_.insert(bytes_.end(), parts.data(), parts.data() + size);
        return value;
    }
    if (bytesLeft() < size) refuse("the bytes end before their contents do");
    if (!error_.empty()) return 0;
    std::uint64_t saved = 0;
    for (std::size_t i = 0; i < size; ++i)
        saved |= std::to_integer<std::uint64_t>(*next_++) << (8 * i);
    return saved;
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
    transferAll(AsDouble{vector[0]}, AsDouble{vector[1]}, AsDouble{vector[2]});
}

void Archive::transfer(btTransform& pose) {
    transferAll(pose.getBasis()[0], pose.getBasis()[1], pose.getBasis()[2], pose.getOrigin());
}

void Archive::transfer(Vec3Of<float>& vector) {
    transferAll(vector.x, vector.y, vector.z);
}

void Archive::transfer(Vec6Of<float>& vector) {
    transferAll(vector.linear, vector.angular);
}

void Archive::transfer(Sym3Of<float>& matrix) {
    transferAll(matrix.xx, matrix.yy, matrix.zz, matrix.xy, matrix.xz, matrix.yz);
}

void Archive::transfer(EntrainedOf<float>& entrained) {
    Sym6Of<float>& mass = entrained.addedMass;
    transferAll(mass.linear, mass.coupling.x, mass.coupling.y, mass.coupling.z, mass.angular,
                entrained.slamImpulse);
}

void Archive::transfer(ReadOutOf<float>& readOut) {
    transferAll(readOut.buoyancy, readOut.pressureDrag, readOut.friction, readOut.waveDamping,
                readOut.underWay, readOut.volume, readOut.volumeMoment, readOut.area,
                readOut.deepest);
}

void Archive::transfer(PilotControls& controls) {
    transferAll(AsDouble{controls.pitch}, AsDouble{controls.roll}, AsDouble{controls.yaw},
                AsDouble{controls.flaps});
}

}  // namespace bt_fluid::detail
