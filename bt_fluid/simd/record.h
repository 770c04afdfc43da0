#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

// A record is a struct template whose members are all made of its number type. It is filled as
// floats, worked on as lanes with one record in each, and read as floats again.

namespace bt_fluid::detail {

/// The most lanes of any instruction set.
inline constexpr std::size_t widestLaneCount = 16;

/// Rounds a record up to whole registers.
template <class Record>
struct alignas(widestLaneCount * sizeof(float)) Padded : Record {};

/// One field of as many records as the widest register holds.
struct alignas(widestLaneCount * sizeof(float)) Column {
    float lane[widestLaneCount];
};

/// Where the record of each lane is. It must fill whole registers.
template <template <class> class Record>
class Places {
public:
    template <class Stored>
    void set(std::size_t lane, Stored& record) {
        static_assert(sizeof(Stored) % sizeof(Column) == 0);
        places_[lane] = reinterpret_cast<float*>(static_cast<Record<float>*>(&record));
    }
    template <class Stored>
    void setToRead(std::size_t lane, const Stored& record) {
        set(lane, const_cast<Stored&>(record));
    }
    void copyLane(const Places& source, std::size_t from, std::size_t to) {
        places_[to] = source.places_[from];
    }
    float* const* data() const { return places_; }

private:
    float* places_[widestLaneCount];
};

/// Lays records side by side, and fills the last block up with `spare`.
template <template <class> class Record>
std::vector<Record<Column>> inColumns(const std::vector<Record<float>>& records,
                                      const Record<float>& spare) {
    std::vector<Record<Column>> blocks((records.size() + widestLaneCount - 1) / widestLaneCount);
    for (std::size_t i = 0; i < blocks.size() * widestLaneCount; ++i) {
        float fields[sizeof(spare) / sizeof(float)];
        std::memcpy(fields, i < records.size() ? &records[i] : &spare, sizeof(fields));
        auto* column = reinterpret_cast<Column*>(&blocks[i / widestLaneCount]);
        for (const float field : fields) (column++)->lane[i % widestLaneCount] = field;
    }
    return blocks;
}

template <template <class> class Record>
Record<float> fromColumns(const std::vector<Record<Column>>& blocks, std::size_t index) {
    float fields[sizeof(Record<float>) / sizeof(float)];
    const auto* column = reinterpret_cast<const Column*>(&blocks[index / widestLaneCount]);
    for (float& field : fields) field = (column++)->lane[index % widestLaneCount];
    Record<float> record;
    std::memcpy(&record, fields, sizeof(fields));
    return record;
}

}  // namespace bt_fluid::detail
