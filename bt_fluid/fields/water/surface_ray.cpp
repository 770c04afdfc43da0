#include "bt_fluid/fields/water/surface_ray.h"

#include <algorithm>
#include <array>
#include <utility>

#include "bt_fluid/fields/wakes/wake_patch.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// The part of a ray that is worth searching, as shares of its length.
struct RayInterval {
    /// Keeps the part in which a value that goes linearly from `start` to `end` is in a range.
    void clip(double start, double end, double low, double high) {
        if (start == end) {
            if (start < low || start > high) last = -1;
            return;
        }
        const double a = (low - start) / (end - start);
        const double b = (high - start) / (end - start);
        first = std::max(first, std::min(a, b));
        last = std::min(last, std::max(a, b));
    }

    double first = 0, last = 1;
};

}  // namespace

/// The ray is sampled more closely than a hull is, and each change of side is found by bisection.
std::optional<btScalar> firstCrossing(const WaterBody& water, const btVector3& from,
                                      const btVector3& to,
                                      const std::function<bool(const btVector3&)>& counts) {
    const LevelFrame& frame = water.waters().levelFrame();
    const double start = frame.heightOf(from);
    const double end = frame.heightOf(to);
    const double margin = 1e-3 * water.waters().meter() + 1e-6 * (std::abs(start) + std::abs(end));
    RayInterval interval;
    interval.clip(start, end, water.lowest() - margin - water.wakes().reach(),
                  water.highest() + margin + water.wakes().reach());
    if (const std::optional<btDbvtVolume> box = water.extent()) {
        for (int axis = 0; axis < 3; ++axis)
            interval.clip(from[axis], to[axis], box->Mins()[axis] - margin,
                          box->Maxs()[axis] + margin);
    }
    if (!(interval.first < interval.last)) return std::nullopt;

    const auto pointAt = [&](double share) {
        const auto mixed = [&](int i) { return btScalar(from[i] + (to[i] - from[i]) * share); };
        return btVector3(mixed(0), mixed(1), mixed(2));
    };
    const auto isUnder = [&](double share, btScalar height) {
        return start + (end - start) * share < height;
    };
    const auto bisect = [&](double low, double high, bool underAtLow) {
        for (int halving = 0; halving < 24; ++halving) {
            const double middle = (low + high) / 2;
            const btVector3 point = pointAt(middle);
            btScalar height = 0;
            water.surfaceAt(&point, 1, &height, nullptr, WakeUse::Included);
            (isUnder(middle, height) == underAtLow ? low : high) = middle;
        }
        return (low + high) / 2;
    };

    const double span = interval.last - interval.first;
    const double run = span * length(frame.onMap(to) - frame.onMap(from));
    constexpr double maxSteps = 65536;
    float spacing = water.spacing();
    for (const WakePatch* patch : water.wakes().active())
        spacing = std::min(spacing, 2 * patch->place().cell);
    const bool isFlat = water.flat() && water.wakes().active().empty();
    const int steps = isFlat ? 1 : static_cast<int>(std::clamp(4 * run / spacing, 16.0, maxSteps));
    const auto shareAt = [&](int step) { return interval.first + span * step / steps; };
    std::array<btVector3, probeCapacity> points;
    std::array<btScalar, probeCapacity> heights;
    bool wasUnder = false;
    for (int first = 0; first <= steps; first += probeCapacity) {
        const int count = std::min(steps + 1 - first, probeCapacity);
        for (int i = 0; i < count; ++i) points[i] = pointAt(shareAt(first + i));
        water.surfaceAt(points.data(), static_cast<std::size_t>(count), heights.data(), nullptr,
                        WakeUse::Included);
        for (int i = 0; i < count; ++i) {
            const int step = first + i;
            const bool under = isUnder(shareAt(step), heights[i]);
            if (std::exchange(wasUnder, under) == under || step == 0) continue;
            const double share = bisect(shareAt(step - 1), shareAt(step), !under);
            if (counts(pointAt(share))) return static_cast<btScalar>(share);
        }
    }
    return std::nullopt;
}

}  // namespace bt_fluid::detail
