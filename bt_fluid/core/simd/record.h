#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

// A record is a struct template whose members are all made of its number type. It is filled as
// floats, worked on as lanes with one record in each, and read as floats again.
//
// C++ does not allow a struct to be indexed as an array of its members. Code that treats all fields
// alike therefore copies them to and from the record's bytes.

namespace bt_fluid::detail {

/// The most lanes of any instruction set.
inline constexpr std::size_t widestLaneCount = 16;

template <class Object>
std::byte* bytesOf(Object& object) {
    static_assert(std::is_trivially_copyable_v<Object>);
    return reinterpret_cast<std::byte*>(&object);
}
template <class Object>
const std::byte* bytesOf(const Object& object) {
    static_assert(std::is_trivially_copyable_v<Object>);
    return reinterpret_cast<const std::byte*>(&object);
}

/// Rounds a record up to whole registers.
template <class Record>
struct alignas(widestLaneCount * sizeof(float)) Padded : Record {};

/// One field of as many records as the widest register holds.
struct alignas(widestLaneCount * sizeof(float)) Column {
    float lane[widestLaneCount];
};

/// The address of each lane's record. A record must fill whole registers.
template <template <class> class Record>
class Places {
public:
    template <class Stored>
    void set(std::size_t lane, Stored& record) {
        static_assert(std::is_base_of_v<Record<float>, Stored>);
        static_assert(sizeof(Stored) == sizeof(Padded<Record<float>>));
        places_[lane] = bytesOf(record);
    }
    template <class Stored>
    void setToRead(std::size_t lane, const Stored& record) {
        set(lane, const_cast<Stored&>(record));
    }
    void copyLane(const Places& source, std::size_t from, std::size_t to) {
        places_[to] = source.places_[from];
    }
    std::byte* const* data() const { return places_; }

private:
    std::byte* places_[widestLaneCount];
};

template <template <class> class Record>
inline constexpr std::size_t fieldCount = sizeof(Record<float>) / sizeof(float);

/// Returns the byte offset of a field of the record `index` in its block of columns.
constexpr std::size_t offsetInColumns(std::size_t field, std::size_t index) {
    return field * sizeof(Column) + index % widestLaneCount * sizeof(float);
}

/// Writes one record of a structure of arrays.
template <template <class> class Record>
void putInColumns(std::vector<Record<Column>>& blocks, std::size_t index,
                  const Record<float>& record) {
    std::byte* const to = bytesOf(blocks[index / widestLaneCount]);
    for (std::size_t field = 0; field < fieldCount<Record>; ++field)
        std::memcpy(to + offsetInColumns(field, index), bytesOf(record) + field * sizeof(float),
                    sizeof(float));
}

/// Converts records to a structure of arrays, and pads the last block with `spare`.
template <template <class> class Record>
std::vector<Record<Column>> inColumns(const std::vector<Record<float>>& records,
                                      const Record<float>& spare) {
    std::vector<Record<Column>> blocks((records.size() + widestLaneCount - 1) / widestLaneCount);
    for (std::size_t i = 0; i < blocks.size() * widestLaneCount; ++i)
        putInColumns(blocks, i, i < records.size() ? records[i] : spare);
    return blocks;
}

template <template <class> class Record>
Record<float> fromColumns(const std::vector<Record<Column>>& blocks, std::size_t index) {
    Record<float> record;
    const std::byte* const from = bytesOf(blocks[index / widestLaneCount]);
    std::byte* const to = bytesOf(record);
    for (std::size_t field = 0; field < fieldCount<Record>; ++field)
        std::memcpy(to + field * sizeof(float), from + offsetInColumns(field, index),
                    sizeof(float));
    return record;
}

}  // namespace bt_fluid::detail
