// Moves records (record.h) in and out of lanes.

#if defined(BT_FLUID_CORE_SIMD_RECORD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_CORE_SIMD_RECORD_INL_H
#undef BT_FLUID_CORE_SIMD_RECORD_INL_H
#else
#define BT_FLUID_CORE_SIMD_RECORD_INL_H
#endif

#include <cstring>
#include <functional>
#include <type_traits>

#include "bt_fluid/core/simd/lanes-inl.h"
#include "bt_fluid/core/simd/record.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Reads the register number `index` of an object's bytes.
BT_FLUID_INLINE Real readRegister(const std::byte* bytes, std::size_t index) {
    Real value;
    std::memcpy(static_cast<void*>(&value), bytes + index * sizeof(Real), sizeof(Real));
    return value;
}

BT_FLUID_INLINE void writeRegister(std::byte* bytes, std::size_t index, Real value) {
    std::memcpy(bytes + index * sizeof(Real), &value, sizeof(Real));
}

/// Returns one lane of a register, or of an array of registers whose lanes are numbered
/// consecutively.
template <class Registers>
BT_FLUID_INLINE float getLane(const Registers& registers, std::size_t lane) {
    float value = 0;
    std::memcpy(&value, bytesOf(registers) + lane * sizeof(float), sizeof(float));
    return value;
}

BT_FLUID_INLINE void setLane(Real& lanes, std::size_t lane, float value) {
    std::memcpy(bytesOf(lanes) + lane * sizeof(float), &value, sizeof(float));
}

/// A record in lanes, with room for its padding.
template <template <class> class Record>
struct InLanes : Record<Real> {
    BT_FLUID_INLINE void clearPadding() {
        for (std::size_t i = 0; (fieldCount<Record> + i) % laneCount != 0; ++i) padding[i] = 0.0F;
    }

    Real padding[widestLaneCount - fieldCount<Record> % widestLaneCount];
};

BT_FLUID_INLINE Real evenLanes(Real low, [[maybe_unused]] Real high) {
#if HWY_TARGET == HWY_SCALAR
    return low;
#else
    return hn::ConcatEven(Tag{}, high.raw(), low.raw());
#endif
}

BT_FLUID_INLINE Real oddLanes([[maybe_unused]] Real low, Real high) {
#if HWY_TARGET == HWY_SCALAR
    return high;
#else
    return hn::ConcatOdd(Tag{}, high.raw(), low.raw());
#endif
}

/// Transposes a square of floats: first each square of four, since shuffles within a block of 128
/// bits are the cheapest, and then the blocks.
BT_FLUID_INLINE void transpose([[maybe_unused]] Register (&rows)[laneCount]) {
#if HWY_TARGET != HWY_SCALAR
    const Tag tag;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < laneCount; i += 4) {
        const Register a = hn::InterleaveLower(tag, rows[i], rows[i + 2]);
        const Register b = hn::InterleaveLower(tag, rows[i + 1], rows[i + 3]);
        const Register c = hn::InterleaveUpper(tag, rows[i], rows[i + 2]);
        const Register d = hn::InterleaveUpper(tag, rows[i + 1], rows[i + 3]);
        rows[i] = hn::InterleaveLower(tag, a, b);
        rows[i + 1] = hn::InterleaveUpper(tag, a, b);
        rows[i + 2] = hn::InterleaveLower(tag, c, d);
        rows[i + 3] = hn::InterleaveUpper(tag, c, d);
    }
    constexpr std::size_t half = laneCount / 2;
    HWY_UNROLL(8)
    for (std::size_t i = 0; half >= 4 && i < half; ++i) {
        const Register low = rows[i];
        rows[i] = hn::ConcatLowerLower(tag, rows[i + half], low);
        rows[i + half] = hn::ConcatUpperUpper(tag, rows[i + half], low);
    }
    HWY_UNROLL(16)
    for (std::size_t i = 0; half >= 8 && i < laneCount; ++i) {
        if ((i & 4) != 0) continue;
        const Register crossed = hn::SwapAdjacentBlocks(hn::OddEvenBlocks(rows[i], rows[i + 4]));
        rows[i] = hn::OddEvenBlocks(crossed, rows[i]);
        rows[i + 4] = hn::OddEvenBlocks(rows[i + 4], crossed);
    }
#endif
}

inline HWY_NOINLINE void gatherFields(std::byte* const* records, std::size_t count,
                                      std::byte* HWY_RESTRICT fields) {
    for (std::size_t group = 0; group * laneCount < count; ++group) {
        Register rows[laneCount];
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < laneCount; ++i) rows[i] = readRegister(records[i], group).raw();
        transpose(rows);
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < laneCount; ++i)
            writeRegister(fields, group * laneCount + i, rows[i]);
    }
}

inline HWY_NOINLINE void scatterFields(const std::byte* HWY_RESTRICT fields, std::size_t count,
                                       std::byte* const* HWY_RESTRICT records) {
    for (std::size_t group = 0; group * laneCount < count; ++group) {
        Register rows[laneCount];
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < laneCount; ++i)
            rows[i] = readRegister(fields, group * laneCount + i).raw();
        transpose(rows);
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < laneCount; ++i) writeRegister(records[i], group, rows[i]);
    }
}

/// Loads the fields of the records from index `first` on. Given a `count`, it loads only the first
/// `wholeRegisters(count)` fields, and leaves the others unchanged.
template <std::size_t count = 0, template <class> class Record>
BT_FLUID_INLINE void gather(const Places<Record>& places, InLanes<Record>& lanes,
                            std::size_t first = 0) {
    static_assert(count <= fieldCount<Record>);
    gatherFields(places.data() + first, count > 0 ? count : fieldCount<Record>, bytesOf(lanes));
}

/// Puts one record in every lane.
template <template <class> class Record>
BT_FLUID_INLINE void broadcast(const Padded<Record<float>>& record, InLanes<Record>& lanes) {
    for (std::size_t i = 0; i < fieldCount<Record>; ++i) {
        float field = 0;
        std::memcpy(&field, bytesOf(record) + i * sizeof(float), sizeof(float));
        writeRegister(bytesOf(lanes), i, field);
    }
}

template <template <class> class Record>
BT_FLUID_INLINE void scatter(InLanes<Record>& lanes, const Places<Record>& places,
                             std::size_t first = 0) {
    lanes.clearPadding();
    scatterFields(bytesOf(lanes), fieldCount<Record>, places.data() + first);
}

template <template <class> class Record>
BT_FLUID_INLINE Places<Record> placesIn(Padded<Record<float>>* records) {
    Places<Record> places;
    for (std::size_t i = 0; i < laneCount; ++i) places.set(i, records[i]);
    return places;
}

/// Returns the address of one member of each item, or of what that member points to. An item may be
/// a pointer. Lanes past the last item repeat it.
template <template <class> class Record, class Stored, class Item, class Member>
BT_FLUID_INLINE Places<Record> placesOf(Stored* items, std::size_t count, Member Item::*member) {
    Places<Record> places;
    for (std::size_t i = 0; i < laneCount; ++i) {
        Member& own = std::invoke(member, items[HWY_MIN(i, count - 1)]);
        if constexpr (std::is_pointer_v<Member>) {
            places.set(i, *own);
        } else {
            places.set(i, own);
        }
    }
    return places;
}

/// Clears register by register. For `= {}` compilers call memset, which is several times slower.
template <class Record>
BT_FLUID_INLINE void clear(Record& record) {
    const Real zero = 0.0F;
    HWY_UNROLL(64)
    for (std::size_t i = 0; i < sizeof(Record) / sizeof(Real); ++i) {
        writeRegister(bytesOf(record), i, zero);
    }
}

/// Adds up each field's lanes.
template <template <class> class Record>
BT_FLUID_INLINE void sumLanes(InLanes<Record>& lanes, Padded<Record<float>>& sums) {
    lanes.clearPadding();
    for (std::size_t field = 0; field < fieldCount<Record>; field += laneCount) {
        Real rows[laneCount];
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < laneCount; ++i) {
            rows[i] = readRegister(bytesOf(lanes), field + i);
        }
        HWY_UNROLL(4)
        for (std::size_t left = laneCount / 2; left > 0; left /= 2) {
            HWY_UNROLL(8)
            for (std::size_t i = 0; i < left; ++i) {
                rows[i] = evenLanes(rows[2 * i], rows[2 * i + 1]) +
                          oddLanes(rows[2 * i], rows[2 * i + 1]);
            }
        }
        writeRegister(bytesOf(sums), field / laneCount, rows[0]);
    }
}

BT_FLUID_INLINE Real load(const Column& column, std::size_t first) {
    return hn::Load(Tag{}, column.lane + first);
}

// These layouts map a list of pieces to SIMD lanes. Code with a `Layout` template parameter works
// for all of them. It takes `stride` pieces at a time, from blocks of `perBlock`.

/// One body, with a piece in each lane.
struct PiecePerLane {
    template <template <class> class Piece>
    using Block = Piece<Column>;
    static constexpr std::size_t stride = laneCount;
    static constexpr std::size_t perBlock = widestLaneCount;
    /// The type of a value that belongs to the whole body.
    using Value = float;

    static BT_FLUID_INLINE Real get(const Column& column, std::size_t lane) {
        return load(column, lane);
    }
    // These two reduce over the pieces.
    static BT_FLUID_INLINE Real total(Real x) { return hn::SumOfLanes(Tag{}, x.raw()); }
    static BT_FLUID_INLINE Real least(Real x) { return hn::MinOfLanes(Tag{}, x.raw()); }
    template <std::size_t count>
    static BT_FLUID_INLINE Value valueOf(const Real (&pieces)[count], std::size_t piece) {
        return getLane(pieces, piece);
    }
};

/// A body in each lane, all with the same pieces. No lane is idle, and lanes are never summed.
struct BodyPerLane {
    template <template <class> class Piece>
    using Block = Piece<Column>;
    static constexpr std::size_t stride = 1;
    static constexpr std::size_t perBlock = widestLaneCount;
    using Value = Real;

    static BT_FLUID_INLINE Real get(const Column& column, std::size_t lane) {
        return column.lane[lane];
    }
    static BT_FLUID_INLINE Real total(Real x) { return x; }
    static BT_FLUID_INLINE Real least(Real x) { return x; }
    static BT_FLUID_INLINE Value valueOf(const Real* pieces, std::size_t piece) {
        return pieces[piece];
    }
};

/// Like BodyPerLane, for pieces that are stored as an array of structures.
struct BodyPerLaneInRows {
    template <template <class> class Piece>
    using Block = Padded<Piece<float>>;
    static constexpr std::size_t stride = 1;
    static constexpr std::size_t perBlock = 1;

    static BT_FLUID_INLINE Real get(float field, std::size_t /*lane*/) { return field; }
};

/// A body in each lane, with pieces of its own that have been gathered.
struct OwnPiecePerLane {
    template <template <class> class Piece>
    using Block = InLanes<Piece>;
    static constexpr std::size_t stride = 1;
    static constexpr std::size_t perBlock = 1;

    static BT_FLUID_INLINE Real get(const Real& field, std::size_t /*lane*/) { return field.raw(); }
};

/// Reads the fields of the pieces from `index` on.
template <class Layout>
struct Reader {
    BT_FLUID_INLINE explicit Reader(std::size_t index) : lane(index % Layout::perBlock) {}

    template <class Field>
    BT_FLUID_INLINE Real operator()(const Field& field) const {
        return Layout::get(field, lane);
    }
    template <class Field>
    BT_FLUID_INLINE Vec3 operator()(const Vec3Of<Field>& v) const {
        return {(*this)(v.x), (*this)(v.y), (*this)(v.z)};
    }
    template <class Field>
    BT_FLUID_INLINE Sym3 operator()(const Sym3Of<Field>& m) const {
        return {(*this)(m.xx), (*this)(m.yy), (*this)(m.zz),
                (*this)(m.xy), (*this)(m.xz), (*this)(m.yz)};
    }

    std::size_t lane;
};

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
