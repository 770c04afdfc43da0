// Reads a polar for the sections in SIMD lanes. The strips of wings and the blades of rotors share
// this.

#if defined(BT_FLUID_WINGS_SECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_WINGS_SECTION_INL_H
#undef BT_FLUID_WINGS_SECTION_INL_H
#else
#define BT_FLUID_WINGS_SECTION_INL_H
#endif

#include "bt_fluid/core/simd/lanes-inl.h"
#include "bt_fluid/wings/planform.h"
#include "bt_fluid/wings/polar_curve.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

inline constexpr std::size_t sampleSize = std::tuple_size_v<PolarCurve::Sample>;

/// Holds a block's samples of the polar, section by section.
struct alignas(64) SectionSamples : std::array<float, blockSize * sampleSize> {};

struct SectionCoefficients {
    Real lift, drag, moment, separation;
};

/// Reads and writes one register's worth of a block's rows.
struct Lanes {
    BT_FLUID_INLINE Real operator()(const StripRow& row) const {
        return hn::Load(Tag{}, row.data() + first);
    }
    BT_FLUID_INLINE Vec3 operator()(const Vec3Of<StripRow>& rows) const {
        return {(*this)(rows.x), (*this)(rows.y), (*this)(rows.z)};
    }
    BT_FLUID_INLINE void store(StripRow& row, Real value) const {
        hn::Store(value.raw(), Tag{}, row.data() + first);
    }

    std::size_t first;
};

/// Returns a fractional index into a polar's samples, for an angle within one and a half turns of
/// 0.
BT_FLUID_INLINE Real samplePlaceOf(Real angle) {
    constexpr int intervals = PolarCurve::sampleIntervals;
    // One turn is added, so that truncation rounds down. The comparisons also catch a NaN.
    const Real place = angle * (intervals / (2 * piF)) + 1.5F * intervals;
    return select(place > 0.0F, min(place, 3.0F * intervals), 0.0F);
}

/// Reads the samples of one wing's worth of sections, from `firstLane` on.
inline void readPolar(const PolarCurves::Blend& polar, const StripRow& places,
                      std::size_t firstLane, SectionSamples& samples) {
    const hn::CappedTag<float, sampleSize> tag;
    for (std::size_t lane = firstLane; lane < firstLane + stripCount; ++lane) {
        const int whole = int(places[lane]);
        const auto share = hn::Set(tag, places[lane] - float(whole));
        const std::size_t index = unsigned(whole) % PolarCurve::sampleIntervals;
        for (std::size_t i = 0; i < sampleSize; i += hn::Lanes(tag)) {
            const PolarCurve::Sample* pair = &polar.lower->samples[index];
            auto before = hn::LoadU(tag, &pair[0][i]);
            auto after = hn::LoadU(tag, &pair[1][i]);
            if (polar.lower != polar.upper) {
                const auto upperShare = hn::Set(tag, float(polar.share));
                pair = &polar.upper->samples[index];
                before =
                    hn::MulAdd(upperShare, hn::Sub(hn::LoadU(tag, &pair[0][i]), before), before);
                after = hn::MulAdd(upperShare, hn::Sub(hn::LoadU(tag, &pair[1][i]), after), after);
            }
            hn::StoreU(hn::MulAdd(share, hn::Sub(after, before), before), tag,
                       &samples[lane * sampleSize + i]);
        }
    }
}

BT_FLUID_INLINE SectionCoefficients coefficientsIn(const SectionSamples& samples, Lanes at) {
    Register read[sampleSize];
    hn::LoadInterleaved4(Tag{}, samples.data() + at.first * sampleSize, read[0], read[1], read[2],
                         read[3]);
    return {read[0], read[1], read[2], read[3]};
}

BT_FLUID_INLINE Vec3Of<float> summed(const Vec3& v) {
    return {sumOfLanes(v.x), sumOfLanes(v.y), sumOfLanes(v.z)};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
