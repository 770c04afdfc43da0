#pragma once

#include <LinearMath/btTransform.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bt_fluid/core/simd/algebra_types.h"

class btCollisionObject;

namespace bt_fluid {
struct PilotControls;
}

namespace bt_fluid::detail {

struct EventTicket;
template <class T>
struct EntrainedOf;
template <class T>
struct ReadOutOf;

/// Marks a btScalar, which is stored as a double so that both precisions have one layout.
struct AsDouble {
    btScalar& value;
};

/// Marks a btScalar that the game sets, and the range to which its setter holds it.
struct BoundedControl {
    btScalar& value;
    btScalar least = -SIMD_INFINITY;
    btScalar most = SIMD_INFINITY;
};

/// Saved state on its way into or out of bytes, as docs/rollback.md lays it out.
///
/// Each class lists its fields once, in a method named `serialize`, for all three passes. A check
/// reads and judges every byte but changes nothing, so the load that follows it cannot fail.
class Archive {
public:
    enum class Pass : std::uint8_t { Save, Check, Load };

    Archive() = default;  ///< For saving.
    Archive(Pass pass, const std::byte* begin, const std::byte* end)
        : pass_(pass), next_(begin), end_(end) {}

    bool saving() const { return pass_ == Pass::Save; }
    bool loading() const { return pass_ == Pass::Load; }

    /// Fields of the simulation, which only a load changes.
    template <class... Field>
    void members(Field&&... fields) {
        assigning_ = loading();
        (transfer(fields), ...);
    }
    /// Copies of fields, which a check fills too, so that they can be judged.
    template <class... Field>
    void copies(Field&&... fields) {
        assigning_ = true;
        (transfer(fields), ...);
    }
    // Each of these saves its argument, and gives what was saved.
    bool flag(bool value);
    std::size_t number(std::size_t value, std::size_t most, std::string_view field);
    template <class Enum>
    Enum choice(Enum value, Enum last, std::string_view field) {
        return static_cast<Enum>(
            number(static_cast<std::size_t>(value), static_cast<std::size_t>(last), field));
    }
    template <class Real>
    std::optional<Real> maybe(const std::optional<Real>& value) {
        double held = value.value_or(0);
        if (!flag(value.has_value())) return std::nullopt;
        copies(held);
        return static_cast<Real>(held);
    }

    /// Something about the scene that must be now as it was then. False on any fault so far.
    bool match(std::size_t now, std::string_view what);
    bool match(std::string_view now, std::string_view what);
    void require(bool holds, std::string_view field);
    void refuse(std::string error);
    /// The first; empty if all is well. After one, every read gives zero.
    const std::string& error() const { return error_; }

    std::size_t bytesLeft() const { return static_cast<std::size_t>(end_ - next_); }
    std::vector<std::byte>& bytes() { return bytes_; }

    /// An action that can have events waiting, which name it by its place in this list.
    struct EventOwner {
        EventTicket* ticket;
        btCollisionObject* body;
    };
    std::vector<EventOwner>& eventOwners() { return eventOwners_; }

private:
    /// Little-endian. Gives what was saved.
    std::uint64_t word(std::uint64_t value, std::size_t size);

    void transfer(bool& value);
    void transfer(std::uint32_t& value);
    void transfer(std::uint64_t& value);
    void transfer(float& value);
    void transfer(double& value);
    void transfer(AsDouble scalar);
    void transfer(BoundedControl control);
    void transfer(btVector3& vector);
    void transfer(btTransform& pose);
    void transfer(Vec3Of<float>& vector);
    void transfer(Vec6Of<float>& vector);
    void transfer(Sym3Of<float>& matrix);
    void transfer(EntrainedOf<float>& entrained);
    void transfer(ReadOutOf<float>& readOut);
    void transfer(PilotControls& controls);
    template <class... Field>
    void transferAll(Field&&... fields) {
        (transfer(fields), ...);
    }

    Pass pass_ = Pass::Save;
    bool assigning_ = false;
    const std::byte* next_ = nullptr;
    const std::byte* end_ = nullptr;
    std::vector<std::byte> bytes_;
    std::string error_;
    std::vector<EventOwner> eventOwners_;
};

}  // namespace bt_fluid::detail
