// Finds the flow under a grid of heights without a Fourier transform.
//
// Each wave's motion decays with the depth z as e^(−kz), and that is a mixture of Gaussian blurs:
//
//     e^(−kz)     = ∫ e^(−k²t) · x e^(−x²) / √π · d(ln t),   with x = z / (2√t),
//     e^(−kz) / k = ∫ e^(−k²t) · √(t/π) e^(−x²) · d(ln t).
//
// A pyramid of blurred grids has e^(−k²t) at values of t that grow by a factor of 4, and the
// trapezoid rule over them gives both integrals. The first turns the height into the pressure head,
// and the height's rate into the upward velocity. The second turns that rate into the velocity
// potential.

#include "bt_fluid/fields/water/ocean/cascade_grids.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "bt_fluid/core/b_spline.h"

namespace bt_fluid::detail {
namespace {

/// Grids that are further apart in time than this say nothing about the velocity, s.
constexpr double longestInterval = 0.5;
/// The surface moves on for this long after the last grid, or for the last interval, s.
constexpr double longestLead = 0.1;
/// This is the step of the trapezoid rule, ln 4, over √π.
constexpr double ruleWeight = 0.7821332838;

/// A position along one axis of a grid that repeats.
struct GridCoordinate {
    GridCoordinate(double position, int resolution)
        : whole(static_cast<std::int64_t>(std::floor(position))),
          part(static_cast<float>(position - static_cast<double>(whole))),
          mask(resolution - 1) {}

    std::size_t index(int offset) const {
        return static_cast<std::size_t>((whole + offset) & mask);
    }

    std::array<float, 4> weights() const { return bSplineWeightsAt(part); }
    std::array<float, 4> slopes() const { return bSplineSlopesAt(part); }

    std::int64_t whole;
    float part;
    std::int64_t mask;
};

/// Interpolates between four points of a grid, as a texture sampler does.
class BilinearCell {
public:
    struct Value {
        double value;
        MapPoint gradient;
    };

    BilinearCell(const MapPoint& rest, double spacing, int resolution)
        : perSpacing_(1 / spacing),
          column_(rest.east * perSpacing_, resolution),
          row_(rest.north * perSpacing_, resolution),
          resolution_(static_cast<std::size_t>(resolution)) {}

    /// `read` takes the index of a point.
    template <class Read>
    Value of(const Read& read) const {
        const auto at = [&](int east, int north) -> double {
            return read(row_.index(north) * resolution_ + column_.index(east));
        };
        const double first = at(0, 0);
        const double east = at(1, 0) - first;
        const double north = at(0, 1) - first;
        const double twist = at(1, 1) - first - east - north;
        const MapPoint rise{east + twist * row_.part, north + twist * column_.part};
        return {first + east * column_.part + rise.north * row_.part, rise * perSpacing_};
    }

private:
    double perSpacing_;
    GridCoordinate column_, row_;
    std::size_t resolution_;
};

}  // namespace

struct CascadeGrids::Smoothed {
    /// Adds `weight` times the difference of two others.
    void add(const Smoothed& a, const Smoothed& b, double weight) {
        height += (a.height - b.height) * weight;
        rate += (a.rate - b.rate) * weight;
        slope = slope + (a.slope - b.slope) * weight;
        rateSlope = rateSlope + (a.rateSlope - b.rateSlope) * weight;
    }

    double height = 0, rate = 0;
    MapPoint slope, rateSlope;
};

CascadeGrids::CascadeGrids(const OceanCascade& cascade)
    : resolution_(cascade.resolution),
      spacing_(double{cascade.size} / cascade.resolution),
      sways_(static_cast<std::size_t>(resolution_ * resolution_)),
      blurredRow_(static_cast<std::size_t>(resolution_)) {
    for (std::size_t size = sways_.size(); size > 0; size /= 4) levels_.emplace_back(size);
}

void CascadeGrids::set(double time, const float* values, std::size_t stride,
                       const btMatrix3x3& axes) {
    // A game that is paused may give the same time again. The rates then stay.
    const bool repeats = time_ && std::abs(time - *time_) < 1e-6;
    if (!repeats)
        interval_ = time_ && std::abs(time - *time_) <= longestInterval ? time - *time_ : 0;
    time_ = time;
    const float perInterval = interval_ != 0 ? static_cast<float>(1 / interval_) : 0;
    const auto update = [&](btScalar next, float& value, float& rate) {
        if (!repeats) rate = (static_cast<float>(next) - value) * perInterval;
        value = static_cast<float>(next);
    };
    for (std::size_t i = 0; i < sways_.size(); ++i, values += stride) {
        const btVector3 moved = axes * btVector3(values[0], values[1], values[2]);
        update(moved.x(), sways_[i].east, sways_[i].eastRate);
        update(moved.y(), sways_[i].north, sways_[i].northRate);
        update(moved.z(), levels_[0][i].height, levels_[0][i].rate);
    }
    for (std::size_t level = 1; level < levels_.size(); ++level) smooth(level);
}

void CascadeGrids::smooth(std::size_t level) {
    const auto fine = static_cast<std::size_t>(resolution_ >> (level - 1));
    const std::size_t mask = fine - 1;
    const Heave* const from = levels_[level - 1].data();
    Heave* to = levels_[level].data();
    // These are binomial weights, from the middle outward. The first blur is the wider one, which
    // makes t grow by exactly 4 from the game's grid on.
    const std::array<float, 4> weights =
        level == 1 ? std::array{20 / 64.0F, 15 / 64.0F, 6 / 64.0F, 1 / 64.0F}
                   : std::array{6 / 16.0F, 4 / 16.0F, 1 / 16.0F, 0.0F};
    const auto blurred = [&](const Heave* values, std::size_t middle, std::size_t stride) {
        Heave sum{values[middle * stride].height * weights[0],
                  values[middle * stride].rate * weights[0]};
        for (std::size_t i = 1; i < weights.size(); ++i) {
            const Heave& before = values[((middle - i) & mask) * stride];
            const Heave& after = values[((middle + i) & mask) * stride];
            sum = {sum.height + (before.height + after.height) * weights[i],
                   sum.rate + (before.rate + after.rate) * weights[i]};
        }
        return sum;
    };
    for (std::size_t row = 0; row < fine; row += 2) {
        for (std::size_t column = 0; column < fine; ++column)
            blurredRow_[column] = blurred(from + column, row, fine);
        for (std::size_t column = 0; column < fine; column += 2)
            *to++ = blurred(blurredRow_.data(), column, 1);
    }
}

double CascadeGrids::leadAt(double time) const {
    const double longest = std::max(std::abs(interval_), longestLead);
    return std::clamp(time - time_.value_or(time), -longest, longest);
}

void CascadeGrids::addDisplacement(double time, const MapPoint& rest, Displacement& sum) const {
    const double lead = leadAt(time);
    const BilinearCell cell(rest, spacing_, resolution_);
    const auto east =
        cell.of([&](std::size_t i) { return sways_[i].east + sways_[i].eastRate * lead; });
    const auto north =
        cell.of([&](std::size_t i) { return sways_[i].north + sways_[i].northRate * lead; });
    sum.height +=
        cell.of([&](std::size_t i) { return levels_[0][i].height + levels_[0][i].rate * lead; })
            .value;
    sum.sway = sum.sway + MapPoint{east.value, north.value};
    sum.swayPerEast = sum.swayPerEast + MapPoint{east.gradient.east, north.gradient.east};
    sum.swayPerNorth = sum.swayPerNorth + MapPoint{east.gradient.north, north.gradient.north};
}

CascadeGrids::Smoothed CascadeGrids::unsmoothedAt(const MapPoint& rest) const {
    const BilinearCell cell(rest, spacing_, resolution_);
    // The slope of a bilinear cell jumps at its edges, and the spline's does not.
    Smoothed result = smoothedAt(0, rest);
    result.height = cell.of([&](std::size_t i) { return levels_[0][i].height; }).value;
    result.rate = cell.of([&](std::size_t i) { return levels_[0][i].rate; }).value;
    return result;
}

CascadeGrids::Smoothed CascadeGrids::smoothedAt(std::size_t level, const MapPoint& rest) const {
    const int resolution = resolution_ >> level;
    const double perSpacing = 1 / (spacing_ * (1 << level));
    const GridCoordinate column(rest.east * perSpacing, resolution);
    const GridCoordinate row(rest.north * perSpacing, resolution);
    const std::array<float, 4> eastWeights = column.weights(), eastSlopes = column.slopes();
    const std::array<float, 4> northWeights = row.weights(), northSlopes = row.slopes();
    const auto add = [](Heave& sum, const Heave& more, float weight) {
        sum = {sum.height + more.height * weight, sum.rate + more.rate * weight};
    };
    Heave value{}, perEast{}, perNorth{};
    for (int j = 0; j < 4; ++j) {
        const Heave* const points =
            levels_[level].data() + row.index(j - 1) * static_cast<std::size_t>(resolution);
        Heave inRow{}, slopeInRow{};
        for (int i = 0; i < 4; ++i) {
            add(inRow, points[column.index(i - 1)], eastWeights[i]);
            add(slopeInRow, points[column.index(i - 1)], eastSlopes[i]);
        }
        add(value, inRow, northWeights[j]);
        add(perEast, slopeInRow, northWeights[j]);
        add(perNorth, inRow, northSlopes[j]);
    }
    return {value.height, value.rate, MapPoint{perEast.height, perNorth.height} * perSpacing,
            MapPoint{perEast.rate, perNorth.rate} * perSpacing};
}

void CascadeGrids::addFlow(double time, const MapPoint& rest, double depth, double gravity,
                           Flow& sum) const {
    const double lead = leadAt(time);
    const int top = static_cast<int>(levels_.size()) - 1;
    // No wave reaches further down than this.
    depth = std::min(depth, 2 * spacing_ * resolution_);
    const Smoothed surface = unsmoothedAt(rest);
    const Smoothed mean{levels_.back()[0].height, levels_.back()[0].rate, {}, {}};
    const Smoothed first = smoothedAt(1, rest);

    // Level n has t = 4ⁿ/3 square cells. The rule goes on past both ends of the pyramid, and its
    // terms there halve from one to the next, so the last one counts twice.
    constexpr int finest = -2;
    const int coarsest = top + 5;
    double root = spacing_ * (1 << coarsest) / std::sqrt(3.0);
    double x = depth / (2 * root);
    double gaussian = std::exp(-x * x);
    Smoothed decay, decayPerDepth;
    MapPoint levelVelocity;
    double total = 0;
    double totalPerDepth = 0;
    int level = coarsest;
    for (; level >= finest && x < 4; --level) {
        Smoothed blurred = level >= top ? mean
                           : level > 1  ? smoothedAt(static_cast<std::size_t>(level), rest)
                                        : first;
        if (level < 1) {
            // A slight blur is in proportion to t.
            blurred = surface;
            blurred.add(first, surface, 0.25 / (1 << -2 * level));
        }
        const double term = ruleWeight * gaussian * (level == coarsest || level == finest ? 2 : 1);
        const double perDepth = term * (1 - 2 * x * x) / (2 * root);
        decay.add(blurred, surface, term * x);
        decayPerDepth.add(blurred, surface, perDepth);
        levelVelocity = levelVelocity + blurred.rateSlope * (term * root);
        total += term * x;
        totalPerDepth += perDepth;
        root /= 2;
        x *= 2;
        gaussian *= gaussian;
        gaussian *= gaussian;
    }
    // Where the weights should add up to 1, the rule misses by 0.2%, which would be felt far down.
    if (level < finest) {
        total = 1;
        totalPerDepth = 0;
    }
    decayPerDepth.add({}, decay, totalPerDepth / total);
    Smoothed here = surface;
    here.add(decay, {}, 1 / total);

    const MapPoint slope = here.slope + here.rateSlope * lead;
    const btVector3 headGradient(
        btScalar(slope.east), btScalar(slope.north),
        btScalar(-(decayPerDepth.height + decayPerDepth.rate * lead) / total));
    sum.extraHead += (decay.height + decay.rate * lead) / total;
    sum.headGradient += headGradient;
    // The rates belong to the middle of the last interval.
    sum.velocity += btVector3(btScalar(levelVelocity.east), btScalar(levelVelocity.north),
                              btScalar(here.rate)) -
                    headGradient * btScalar(gravity * (lead + interval_ / 2));
}

}  // namespace bt_fluid::detail
