// Version 1 has the fields of version 2 in the same order, but no records around them. It also has
// fields for batching and for an estimate of the constraint force, which are dropped. This file is
// the only description of that layout, and it knows each field only by its size.

#include "bt_fluid/world/snapshot_migration.h"

#include <cstdint>
#include <string>
#include <utility>

#include "bt_fluid/core/archive.h"

namespace bt_fluid::detail {
namespace {

constexpr std::size_t flag = 1;
constexpr std::size_t u32 = 4;
constexpr std::size_t u64 = 8;
constexpr std::size_t f32 = 4;
constexpr std::size_t f64 = 8;
constexpr std::size_t vector = 3 * f64;
constexpr std::size_t f3 = 3 * f32;
constexpr std::size_t f6 = 6 * f32;
constexpr std::size_t fluid = 21 * f32 + 6 * f6 + f32 + f3 + 2 * f32;
constexpr std::size_t event = u32 + u64 + f64 + 2 * vector + 2 * f64;

class Migration {
public:
    Migration(const std::byte* begin, const std::byte* end) : next_(begin), end_(end) {}

    std::optional<std::vector<std::byte>> run() {
        read(u32);  // A count of the sleeping contacts.
        record([&] { copy(f64); });
        record([&] { air(); });
        record([&] { waters(); });
        record([&] { bodies(); });
        record([&] { list(u32 + event); });
        if (failed_ || next_ != end_) return std::nullopt;
        return std::move(output_.bytes());
    }

private:
    template <class Fields>
    void record(const Fields& fields) {
        output_.record("", 1, fields);
    }

    /// Moves past some bytes, and returns where they start. Returns null if there are too few.
    const std::byte* skip(std::size_t size) {
        failed_ = failed_ || size > static_cast<std::size_t>(end_ - next_);
        if (failed_) return nullptr;
        next_ += size;
        return next_ - size;
    }
    std::uint32_t read(std::size_t size) {
        const std::byte* const bytes = skip(size);
        std::uint32_t value = 0;
        for (std::size_t i = 0; bytes != nullptr && i < size; ++i) {
            value |= std::to_integer<std::uint32_t>(bytes[i]) << (8 * i);
        }
        return value;
    }
    std::string readName() {
        const std::size_t size = read(u32);
        const std::byte* const letters = skip(size);
        return letters != nullptr ? std::string(reinterpret_cast<const char*>(letters), size) : "";
    }
    void copy(std::size_t size) {
        if (const std::byte* const bytes = skip(size)) {
            output_.bytes().insert(output_.bytes().end(), bytes, bytes + size);
        }
    }
    std::uint32_t copyNumber() {
        std::uint32_t value = read(u32);
        output_.copies(value);
        return value;
    }
    bool copyFlag() {
        const std::uint32_t value = read(flag);
        failed_ = failed_ || value > 1;
        return output_.flag(value == 1);
    }
    void maybe(std::size_t size) { copy(copyFlag() ? size : 0); }
    std::uint32_t list(std::size_t itemSize) {
        const std::uint32_t count = copyNumber();
        for (std::uint32_t i = 0; i < count && !failed_; ++i) copy(itemSize);
        return count;
    }

    void air() {
        copy(vector + 3 * f64 + u64 + f64);
        maybe(f64);
    }

    void waters() {
        copy(f64 + vector + 2 * u64);
        const std::uint32_t count = list(u64);
        for (std::uint32_t i = 0; i < count && !failed_; ++i) record([&] { water(); });
    }

    void water() {
        if (copyNumber() == 0) return;
        copy(u32 + u64 + 2 * f64 + vector + 2 * f64 + flag);
        maybe(5 * vector);
        list(vector + 3 * f64);
        for (int waves = 0; waves < 3; ++waves) list(vector + 5 * f64);
        copy(2 * f64);
        maybe(f64);
    }

    void bodies() {
        bodiesLeft_ = copyNumber();
        for (std::uint32_t i = 0; i < bodiesLeft_ && !failed_; ++i) {
            copy(vector);
            read(u32);  // Its turn in the order of work.
        }
        while (bodiesLeft_ > 0 && !failed_) {
            --bodiesLeft_;
            record([&] {
                bodyFields();
                actionsLeft_ = copyNumber();
                bodyHasHull_ = false;
                while (actionsLeft_ > 0 && !failed_) action();
            });
        }
    }

    void bodyFields() {
        if (copyNumber() == 1) copy(2 * flag + f6);
        copy(u32);
        read(flag);  // Whether it could be batched.
        copy(flag + f32 + vector + 3 * f6 + f32);
        skip(4 * f32);
        output_.copies(std::uint32_t{0});  // The island's signature is not known.
        copyFlag();
        output_.copies(false, false);  // It is not lightly constrained, and has no setter history.
        skip(flag + 20 * f32);         // The estimate of the constraint force.
    }

    void action() {
        --actionsLeft_;
        std::string name = readName();
        if (name == "BuoyancyAction" && std::exchange(bodyHasHull_, true) && finsComeNext()) {
            name = "Fins";
        }
        output_.match(name, "");
        record([&] { actionFields(name); });
    }

    /// A hull's fins were saved as a further action under the hull's name. So the bytes are taken
    /// for fins if what follows them then reads as the next action, the next body or the events.
    bool finsComeNext() const {
        Migration trial(next_, end_);
        trial.actionFields("Fins");
        if (actionsLeft_ == 0 && bodiesLeft_ == 0) {
            const std::uint64_t events = trial.read(u32);
            return !trial.failed_ && events * (u32 + event) == std::uint64_t(end_ - trial.next_);
        }
        if (actionsLeft_ == 0) {
            trial.bodyFields();
            trial.read(u32);
        }
        constexpr std::size_t longestName = 32;
        if (Migration(trial.next_, end_).read(u32) > longestName) return false;
        return trial.readName().find("Action") != std::string::npos;
    }

    void actionFields(const std::string& name) {
        const bool hasSettings = copyNumber() == 1;
        copyFlag();
        read(flag);  // Whether it was prepared in the last substep.
        if (!hasSettings || name == "SpinAction") return;
        if (name == "BuoyancyAction") return buoyancy();
        if (name == "Fins") return copy(4 * f64 + vector + f6 + 2 * f32 + f6);
        if (name == "ArcadeAeroAction") return copy(5 * f64 + 2 * f3 + f32);
        if (name == "PropellerAction") return copy(3 * f64 + vector);
        if (name == "SailAction") return copy(f64 + 2 * vector + 2 * f64 + f6);
        if (name == "SelfRightingAction") return copy(vector);
        if (name == "AeroAction") {
            hull();
            copy(4 * f64 + fluid + f64 + vector + f64 + f6 + 2 * f32 + f6 + f32 + flag);
        } else if (name == "FloodingAction") {
            list(4 * f64 + 3 * vector + 2 * f64 + f6 + flag + f64);
            list(vector + 2 * f64 + 2 * u32 + f64);
        } else {
            failed_ = true;
        }
    }

    void hull() {
        copyFlag();
        read(u32);  // Which of its grids were cut.
    }

    void buoyancy() {
        hull();
        const bool sawWaters = copyFlag();
        copy(2 * flag + vector + f32 + u64 + f64 + flag);
        maybe(f32 + f3);
        copy(flag + vector + f64);
        list(fluid + 2 * flag + f64 + vector + 2 * f32 + u64 + (sawWaters ? u32 : 0));
        copy(u32 + flag + f64 + event + f6);
    }

    const std::byte* next_;
    const std::byte* end_;
    bool failed_ = false;
    std::uint32_t bodiesLeft_ = 0;
    std::uint32_t actionsLeft_ = 0;
    bool bodyHasHull_ = false;
    Archive output_;
};

}  // namespace

std::optional<std::vector<std::byte>> migrateFromVersion1(const std::byte* begin,
                                                          const std::byte* end) {
    return Migration(begin, end).run();
}

}  // namespace bt_fluid::detail
