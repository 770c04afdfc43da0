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

namespace bt_fluid::detail {

/// Marks a btScalar. It is stored as a double, so that both precisions have one layout.
struct AsDouble {
    btScalar& value;
};

/// Marks a btScalar that the game sets, and gives the range that its setter allows.
struct BoundedControl {
    btScalar& value;
    btScalar least = -SIMD_INFINITY;
    btScalar most = SIMD_INFINITY;
};

/// Writes saved state to bytes or reads it from them, in the format that docs/rollback.md gives.
///
/// Each class lists its fields once, in a method named `serialize`, which serves all three passes.
/// A check reads and validates every byte but changes nothing, so the load after it cannot fail.
class Archive {
public:
    enum class Pass : std::uint8_t { Save, Check, Load };

    Archive() = default;  ///< For saving.
    Archive(Pass pass, const std::byte* begin, const std::byte* end)
        : pass_(pass), next_(begin), end_(end) {}

    bool saving() const { return pass_ == Pass::Save; }
    bool loading() const { return pass_ == Pass::Load; }

    /// Puts what `fields` lists in a record with its own version and length. `latestVersion` is
    /// what is saved, and any version up to it is read. `name` is for error messages.
    template <class Fields>
    void record(std::string_view name, std::uint32_t latestVersion, const Fields& fields) {
        const Enclosing enclosing = openRecord(name, latestVersion);
        if (error_.empty()) fields();
        closeRecord(name, enclosing);
    }
    /// The version of the innermost record.
    std::uint32_t version() const { return version_; }

    /// Lists fields of the simulation, which only a load changes.
    template <class... Field>
    void members(Field&&... fields) {
        assigning_ = loading();
        (transfer(fields), ...);
    }
    /// Lists copies of fields. A check fills them too, so that they can be validated.
    template <class... Field>
    void copies(Field&&... fields) {
        assigning_ = true;
        (transfer(fields), ...);
    }
    /// Lists the parts of a struct. Call it from the struct's `serializeParts(Archive&, Struct&)`,
    /// through which `members` and `copies` handle that struct.
    template <class... Field>
    void parts(Field&&... fields) {
        (transfer(fields), ...);
    }
    // Each of these saves its argument, and returns what was saved.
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

    /// Lists `count` unsigned numbers at once. A save calls `get(index)` for each, and the other
    /// passes call `set(index, number)`.
    template <class Word, class Get, class Set>
    void words(std::size_t count, const Get& get, const Set& set);
    /// Lists an array of the simulation, whose values are at most `limit` in size.
    void floats(float* values, std::size_t count, float limit, std::string_view field);

    /// Requires something about the scene to be as it was saved. Returns false after any error.
    bool match(std::size_t now, std::string_view what);
    bool match(std::string_view now, std::string_view what);
    void require(bool holds, std::string_view field);
    void refuse(std::string error);
    /// The first error, or an empty string. After an error, every read returns zero.
    const std::string& error() const { return error_; }

    std::size_t bytesLeft() const { return static_cast<std::size_t>(end_ - next_); }
    std::vector<std::byte>& bytes() { return bytes_; }

private:
    /// The state of the enclosing record, which is restored at the end of a record.
    struct Enclosing {
        std::uint32_t version;
        const std::byte* end;
        std::size_t recordStart;
    };

    Enclosing openRecord(std::string_view name, std::uint32_t latestVersion);
    void closeRecord(std::string_view name, const Enclosing& enclosing);
    /// Saves or reads a little-endian number, and returns what was saved.
    std::uint64_t word(std::uint64_t value, std::size_t size);
    /// Returns the next bytes and passes over them, or returns null after an error.
    const std::byte* takeBytes(std::size_t size);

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
    template <class Struct>
    void transfer(Struct& value) {
        serializeParts(*this, value);
    }

    Pass pass_ = Pass::Save;
    bool assigning_ = false;
    std::uint32_t version_ = 0;
    const std::byte* next_ = nullptr;
    const std::byte* end_ = nullptr;
    std::vector<std::byte> bytes_;
    std::string error_;
};

template <class Word, class Get, class Set>
void Archive::words(std::size_t count, const Get& get, const Set& set) {
    if (saving()) {
        bytes_.resize(bytes_.size() + count * sizeof(Word));
        std::byte* to = bytes_.data() + (bytes_.size() - count * sizeof(Word));
        for (std::size_t i = 0; i < count; ++i) {
            const Word value = get(i);
            for (std::size_t k = 0; k < sizeof(Word); ++k)
                *to++ = static_cast<std::byte>(value >> (8 * k));
        }
    } else if (const std::byte* from = takeBytes(count * sizeof(Word))) {
        for (std::size_t i = 0; i < count; ++i) {
            std::uint64_t value = 0;
            for (std::size_t k = 0; k < sizeof(Word); ++k)
                value |= std::to_integer<std::uint64_t>(*from++) << (8 * k);
            set(i, static_cast<Word>(value));
        }
    }
}

}  // namespace bt_fluid::detail
