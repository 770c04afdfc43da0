#include "bt_fluid/fields/water/wave_state.h"

#include <algorithm>

#include "bt_fluid/fields/water/checks.h"

namespace bt_fluid::detail {

float WaveState::fadeAt(double time) const {
    if (!fading()) return 1;
    const double share = std::clamp((time - state_.start) / state_.seconds, 0.0, 1.0);
    return static_cast<float>(share * share * (3 - 2 * share));
}

void WaveState::set(const std::vector<Wave>& waves) {
    state_.coming = waves;
    state_.leaving.clear();
    state_.waiting.clear();
    state_.seconds = 0;
    state_.waitingSeconds.reset();
}

void WaveState::resume(const State& state) {
    state_ = state;
    bank_.reserve(state_.coming.size() + state_.waiting.size());
}

void WaveState::fadeTo(const std::vector<Wave>& waves, double seconds, double now) {
    if (seconds == 0) return set(waves);
    state_.waiting = waves;
    state_.waitingSeconds = seconds;
    bank_.reserve(state_.coming.size() + waves.size());
    if (!fading()) begin(now);
}

void WaveState::begin(double start) {
    state_.leaving.clear();
    state_.start = start;
    state_.seconds = state_.waitingSeconds.value_or(0);
    if (!state_.waitingSeconds) return;
    state_.leaving.swap(state_.coming);
    state_.coming.swap(state_.waiting);
    state_.waitingSeconds.reset();
}

bool WaveState::followClock(double now) {
    // A clock set back to before the fade would otherwise hold it up for as long.
    state_.start = std::min(state_.start, now);
    bool changed = false;
    while (fading() && now >= state_.start + state_.seconds) {
        begin(state_.start + state_.seconds);
        changed = true;
    }
    return changed;
}

void WaveState::layOut(const LevelFrame& levelFrame, double gravity, double depth) {
    bank_.levelFrame = levelFrame;
    bank_.depth = static_cast<float>(std::min(depth, largestMeasure));
    bank_.lay(state_.leaving, state_.coming, gravity);
}

}  // namespace bt_fluid::detail
