#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "bt_fluid/polar.h"

namespace bt_fluid::detail {

inline constexpr double halfTurn = 3.14159265358979323846;
inline constexpr double degree = halfTurn / 180;

/// One row of a polar.
struct PolarPoint {
    double angle = 0, lift = 0, drag = 0, moment = 0;
};

/// A section's coefficients all round the circle, at one Reynolds number.
class PolarCurve {
public:
    /// Lift, drag, moment and separation. The last is 0 up to the stall, and 1 where the section
    /// has become a flat plate.
    using Sample = std::array<float, 4>;
    static constexpr int sampleIntervals = 720;

    /// Takes two or more points of rising angle, within one turn.
    PolarCurve(std::vector<PolarPoint> points, double reynoldsNumber);

    PolarPoint at(double angle) const;

    double reynolds;
    double zeroLiftAngle = 0;
    double liftSlope = 0;  ///< Per radian, below the stall.
    double stallAngle = 0;
    double invertedStallAngle = 0;
    /// The lifts at those two stalls over the slope: how far from zero lift a line would reach
    /// them.
    double liftReach = 0, invertedLiftReach = 0;
    double leastDrag = 0;
    double broadsideDrag = 0;
    /// At even steps from −180° to 180° and one beyond, so that a step needs no search.
    std::array<Sample, sampleIntervals + 2> samples{};

private:
    void findLandmarks();
    void fillSamples();

    std::vector<PolarPoint> points_;  ///< The last is one turn after the first.
};

/// What a Polar holds.
class PolarCurves {
public:
    /// The curves on either side of a Reynolds number.
    struct Blend {
        const PolarCurve* lower;
        const PolarCurve* upper;
        double share;  ///< Of the upper one.

        double of(double PolarCurve::*landmark) const {
            return lower->*landmark + share * (upper->*landmark - lower->*landmark);
        }
    };

    static const PolarCurves& of(const Polar& polar) { return *polar.curves_; }
    /// Takes one or more curves of different Reynolds numbers, in rising order.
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
