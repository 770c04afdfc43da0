#include "tests/support/decay.h"

#include <cmath>

namespace bt_fluid::testing {

Decay measureDecay(World& world, const std::function<double()>& offset, int count) {
    Decay decay;
    std::vector<double> times;
    const double start = offset();
    world.step();
    double before = start;
    double middle = offset();
    for (int step = 1; step < 100000 && int(times.size()) < count; ++step) {
        world.step();
        const double after = offset();
        if ((middle - before) * (after - middle) < 0) {  // The top of a parabola through the three.
            const double shift = (before - after) / (2 * (before - 2 * middle + after));
            times.push_back((step + shift) * world.timeStep);
            decay.extremes.push_back(middle - (before - after) * shift / 4);
        }
        if (after == middle) continue;  // A small swing's extreme may round to one value twice.
        before = middle;
        middle = after;
    }
    if (times.size() < 2) return decay;
    const auto halves = double(times.size() - 1);
    decay.period = 2 * (times.back() - times.front()) / halves;
    const double decrement = std::log(std::abs(decay.extremes[0] / decay.extremes.back())) / halves;
    decay.dampingRatio = decrement / std::hypot(pi, decrement);
    return decay;
}

}  // namespace bt_fluid::testing
