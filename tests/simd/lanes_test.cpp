// Holds each operation on lanes to plain scalar code, on every instruction set.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <new>
#include <numeric>
#include <vector>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/core/simd/dispatch.h"
#include "tests/support/instruction_sets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/simd/lanes_test.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/core/simd/record-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

using Floats = std::array<float, laneCount>;

Real inLanes(const Floats& values) {
    return hn::LoadU(Tag{}, values.data());
}

Floats floatsOf(Real lanes) {
    Floats values{};
    hn::StoreU(lanes.raw(), Tag{}, values.data());
    return values;
}

Floats filledWith(float value) {
    Floats values{};
    values.fill(value);
    return values;
}

/// Unlike numbers of both signs, whose sums are exact. Each `shift` puts them in other lanes.
Floats numbers(std::size_t shift) {
    constexpr std::array<float, 17> all{3.5F, -1.25F, 0,   7,     -40,   0.5F,  12.75F, -3, 100,
                                        1,    -0.75F, 2.F, -9.5F, 64.0F, 0.25F, -17.0F, 5};
    Floats values{};
    for (std::size_t i = 0; i < laneCount; ++i) values[i] = all[(i + shift) % all.size()];
    return values;
}

constexpr std::size_t shiftCount = 17;

void checkArithmetic() {
    for (std::size_t shift = 0; shift < shiftCount; ++shift) {
        const Floats as = numbers(shift), bs = numbers(3 * shift + 1);
        const Real a = inLanes(as), b = inLanes(bs);
        Real sum = a;
        sum += b;
        for (std::size_t i = 0; i < laneCount; ++i) {
            const float x = as[i], y = bs[i];
            const struct {
                const char* name;
                float found, expected;
            } results[] = {
                {"constant", floatsOf(2.5F)[i], 2.5F},
                {"+", floatsOf(a + b)[i], x + y},
                {"+=", floatsOf(sum)[i], x + y},
                {"-", floatsOf(a - b)[i], x - y},
                {"*", floatsOf(a * b)[i], x * y},
                {"/", floatsOf(a / (b + 0.125F))[i], x / (y + 0.125F)},
                {"negation", floatsOf(-a)[i], -x},
                {"absolute value", floatsOf(abs(a))[i], std::abs(x)},
                {"square root", floatsOf(sqrt(abs(a)))[i], std::sqrt(std::abs(x))},
                {"maximum", floatsOf(max(a, b))[i], std::max(x, y)},
                {"minimum", floatsOf(min(a, b))[i], std::min(x, y)},
                {"clamp", floatsOf(clamped(a, -2.0F, 6.0F))[i], std::clamp(x, -2.0F, 6.0F)},
                {"ratio", floatsOf(ratio(a * b, abs(b)))[i], y == 0 ? 0 : x * y / std::abs(y)},
                {"<", floatsOf(select(a < b, Real(1.0F), Real(2.0F)))[i], x < y ? 1.0F : 2.0F},
                {">", floatsOf(select(a > b, Real(1.0F), Real(2.0F)))[i], x > y ? 1.0F : 2.0F}};
            for (const auto& result : results)
                EXPECT_EQ(result.found, result.expected) << result.name << ": " << x << ", " << y;
            EXPECT_NEAR(floatsOf(roughLog2(abs(a) + 0.01F))[i], std::log2(std::abs(x) + 0.01F),
                        0.01);
        }
    }
}

void checkArcTangent() {
    for (int degrees = -179; degrees <= 180; ++degrees) {
        for (const double radius : {1e-6, 1.0, 1e6}) {
            const auto y = float(radius * std::sin(degrees * pi / 180));
            const auto x = float(radius * std::cos(degrees * pi / 180));
            EXPECT_NEAR(floatsOf(arcTangent(y, x))[0], degrees * pi / 180, 2e-6) << radius;
        }
    }
    EXPECT_EQ(floatsOf(arcTangent(0.0F, 0.0F)), filledWith(0));
}

void checkNaN() {
    const Real nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_FALSE(any(nan < 1.0F));
    EXPECT_FALSE(any(nan > 1.0F));
    EXPECT_EQ(floatsOf(max(nan, 1.0F)), filledWith(1));
    EXPECT_EQ(floatsOf(min(nan, 1.0F)), filledWith(1));
}

void checkReductions() {
    for (std::size_t shift = 0; shift < shiftCount; ++shift) {
        const Floats values = numbers(shift);
        const Real lanes = inLanes(values);
        const float sum = std::accumulate(values.begin(), values.end(), 0.0F);
        const float least = *std::min_element(values.begin(), values.end());
        const float greatest = *std::max_element(values.begin(), values.end());
        EXPECT_EQ(sumOfLanes(lanes), sum);
        EXPECT_EQ(minOfLanes(lanes), least);
        EXPECT_EQ(maxOfLanes(lanes), greatest);
        EXPECT_EQ(floatsOf(PiecePerLane::total(lanes)), filledWith(sum));
        EXPECT_EQ(floatsOf(PiecePerLane::least(lanes)), filledWith(least));
        // The first of each pair is decided by one lane.
        EXPECT_TRUE(any(lanes > greatest - 0.125F));
        EXPECT_FALSE(any(lanes > greatest));
        EXPECT_FALSE(all(lanes > least));
        EXPECT_TRUE(all(lanes > least - 0.125F));
    }
}

void checkSingleLanes() {
    Floats first = numbers(0);
    const Floats second = numbers(5);
    Real pair[] = {inLanes(first), inLanes(second)};
    for (std::size_t i = 0; i < laneCount; ++i) {
        EXPECT_EQ(getLane(pair[0], i), first[i]);
        EXPECT_EQ(PiecePerLane::valueOf(pair, laneCount + i), second[i]);
        first[i] = 1000 + float(i);
        setLane(pair[0], i, first[i]);
        EXPECT_EQ(floatsOf(pair[0]), first);
        EXPECT_EQ(floatsOf(pair[1]), second);
    }
}

void checkShuffles() {
    Register rows[laneCount];
    for (std::size_t row = 0; row < laneCount; ++row) rows[row] = inLanes(numbers(2 * row)).raw();
    transpose(rows);
    for (std::size_t row = 0; row < laneCount; ++row) {
        for (std::size_t i = 0; i < laneCount; ++i)
            EXPECT_EQ(floatsOf(rows[row])[i], numbers(2 * i)[row]) << row << ", " << i;
    }

    const Real low = inLanes(numbers(0)), high = inLanes(numbers(laneCount));
    for (std::size_t i = 0; i < laneCount; ++i) {
        EXPECT_EQ(floatsOf(evenLanes(low, high))[i], numbers(2 * i)[0]);
        EXPECT_EQ(floatsOf(oddLanes(low, high))[i], numbers(2 * i + 1)[0]);
    }
}

/// Its 19 fields fill no whole number of registers.
template <class T>
struct SampleOf {
    Vec3Of<T> head;
    T body[15];
    T tail;
};

template <class Sample>
auto& fieldOf(Sample& sample, std::size_t field) {
    if (field < 3) return field == 0 ? sample.head.x : field == 1 ? sample.head.y : sample.head.z;
    return field < 18 ? sample.body[field - 3] : sample.tail;
}

constexpr std::size_t sampleFields = 19;

float valueAt(std::size_t record, std::size_t field) {
    return float(100 * record + field + 1);
}

SampleOf<float> sampleAt(std::size_t record) {
    SampleOf<float> sample{};
    for (std::size_t field = 0; field < sampleFields; ++field)
        fieldOf(sample, field) = valueAt(record, field);
    return sample;
}

HWY_NOINLINE void expectZeros(const SampleOf<Real>& sample) {
    for (std::size_t field = 0; field < sampleFields; ++field)
        EXPECT_EQ(floatsOf(fieldOf(sample, field)), filledWith(0)) << "field " << field;
}

HWY_NOINLINE void fillWithOnes(void* memory, std::size_t size) {
    std::memset(memory, 0xFF, size);
}

void checkZeroing() {
    alignas(Real) std::byte memory[sizeof(SampleOf<Real>)];
    fillWithOnes(memory, sizeof(memory));
    SampleOf<Real>& sample = *new (memory) SampleOf<Real>{};
    expectZeros(sample);
    fillWithOnes(memory, sizeof(memory));
    sample = {};
    expectZeros(sample);
    fillWithOnes(memory, sizeof(memory));
    clear(sample);
    expectZeros(sample);
}

void checkRecords() {
    // The one past the last lane's must stay as it is.
    Padded<SampleOf<float>> records[laneCount + 1]{};
    for (std::size_t i = 0; i <= laneCount; ++i) records[i] = {sampleAt(i)};
    InLanes<SampleOf> lanes;
    gather(placesIn<SampleOf>(records), lanes);
    Padded<SampleOf<float>> sums{};
    sumLanes(lanes, sums);
    for (std::size_t field = 0; field < sampleFields; ++field) {
        float sum = 0;
        for (std::size_t i = 0; i < laneCount; ++i) {
            EXPECT_EQ(floatsOf(fieldOf(lanes, field))[i], valueAt(i, field));
            sum += valueAt(i, field);
        }
        EXPECT_EQ(fieldOf(sums, field), sum);
        fieldOf(lanes, field) = -fieldOf(lanes, field);
    }

    scatter(lanes, placesIn<SampleOf>(records));
    for (std::size_t i = 0; i <= laneCount; ++i) {
        for (std::size_t field = 0; field < sampleFields; ++field)
            EXPECT_EQ(fieldOf(records[i], field), (i < laneCount ? -1 : 1) * valueAt(i, field));
    }

    lanes.tail = 0.5F;
    records[0].head.z = 7;
    gather<3>(placesIn<SampleOf>(records), lanes);
    EXPECT_EQ(floatsOf(lanes.head.z)[0], 7);
    EXPECT_EQ(floatsOf(lanes.tail), filledWith(0.5F));
}

void checkColumns() {
    constexpr std::size_t count = widestLaneCount + 3;
    constexpr std::size_t spare = 99;
    std::vector<SampleOf<float>> records(count);
    for (std::size_t i = 0; i < count; ++i) records[i] = sampleAt(i);
    const std::vector<SampleOf<Column>> blocks = inColumns(records, sampleAt(spare));
    ASSERT_EQ(blocks.size(), 2U);
    for (std::size_t i = 0; i < 2 * widestLaneCount; ++i) {
        const SampleOf<float> record = fromColumns(blocks, i);
        const Reader<PiecePerLane> readPieces(i - i % laneCount);
        for (std::size_t field = 0; field < sampleFields; ++field) {
            const float expected = valueAt(i < count ? i : spare, field);
            const Column& column = fieldOf(blocks[i / widestLaneCount], field);
            EXPECT_EQ(fieldOf(record, field), expected);
            EXPECT_EQ(floatsOf(readPieces(column))[i % laneCount], expected);
            EXPECT_EQ(floatsOf(Reader<BodyPerLane>(i)(column)), filledWith(expected));
        }
    }
}

}  // namespace
}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {
namespace {

using testing::onEachInstructionSet;

HWY_EXPORT(checkArithmetic);
TEST(Lanes, ComputeAsFloatsDo) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkArithmetic)(); });
}

HWY_EXPORT(checkArcTangent);
TEST(Lanes, FindTheAngleOfAnyDirection) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkArcTangent)(); });
}

HWY_EXPORT(checkNaN);
TEST(Lanes, TreatANaNAsFloatsDo) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkNaN)(); });
}

HWY_EXPORT(checkReductions);
TEST(Lanes, ReduceAsALoopDoes) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkReductions)(); });
}

HWY_EXPORT(checkSingleLanes);
TEST(Lanes, AreReadAndWrittenOneByOne) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkSingleLanes)(); });
}

HWY_EXPORT(checkShuffles);
TEST(Lanes, AreTransposedAndDeinterleaved) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkShuffles)(); });
}

HWY_EXPORT(checkZeroing);
TEST(Lanes, AreZeroAfterEmptyBraces) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkZeroing)(); });
}

HWY_EXPORT(checkRecords);
TEST(Lanes, GatherSumAndScatterRecords) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkRecords)(); });
}

HWY_EXPORT(checkColumns);
TEST(Lanes, ReadRecordsFromColumns) {
    onEachInstructionSet([] { BT_FLUID_DISPATCH(checkColumns)(); });
}

}  // namespace
}  // namespace bt_fluid::detail
#endif
