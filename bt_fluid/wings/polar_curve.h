#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/polar.h"

namespace bt_fluid::detail {

inline constexpr double degree = pi / 180;

/// One row of a polar.
struct PolarPoint {
    double angle = 0, lift = 0, drag = 0, moment = 0;
};

/// Holds a section's coefficients over the full circle, at one Reynolds number.
class PolarCurve {
public:
    /// A sample holds lift, drag, moment and separation. Separation is 0 up to the stall, and 1
    /// where the section acts as a flat plate.
    using Sample = std::array<float, 4>;
    static constexpr int sampleIntervals = 720;

    /// There must be two or more points, in order of increasing angle and within one turn.
    PolarCurve(std::vector<PolarPoint> points, double reynoldsNumber);

    PolarPoint at(double angle) const;

    double reynolds;
    double zeroLiftAngle = 0;
    double liftSlope = 0;  ///< This is per radian, below the stall.
    double stallAngle = 0;
    double invertedStallAngle = 0;
    /// These are the lifts at the two stalls divided by the slope, which are the angles from zero
    /// lift at which a straight line would reach them.
    double liftReach = 0, invertedLiftReach = 0;
    double leastDrag = 0;
    double broadsideDrag = 0;
    /// The samples are evenly spaced from −180° to 180°, plus one more, so a look-up needs no
    /// search.
    std::array<Sample, sampleIntervals + 2> samples{};

private:
    void findKeyValues();
    void fillSamples();

    std::vector<PolarPoint> points_;  ///< The last point is one turn after the first.
};

/// Holds the data behind a Polar.
class PolarCurves {
public:
    /// The curves on either side of a Reynolds number.
    struct Blend {
        const PolarCurve* lower;
        const PolarCurve* upper;
        double share;  ///< This is the weight of the upper curve.

        double of(double PolarCurve::*keyValue) const {
            return lower->*keyValue + share * (upper->*keyValue - lower->*keyValue);
        }
    };

    static const PolarCurves& of(const Polar& polar) { return *polar.curves_; }
    /// There must be one or more curves, in order of strictly increasing Reynolds number.
    static Polar polarOf(std::vector<PolarCurve> curves);

    bool dependsOnReynolds() const { return curves_.size() > 1; }
    Blend at(double reynolds) const {
        if (!dependsOnReynolds()) return {curves_.data(), curves_.data(), 0};
        return between(reynolds);
    }

private:
    Blend between(double reynolds) const;

    std::vector<PolarCurve> curves_;
};

}  // namespace bt_fluid::detail
