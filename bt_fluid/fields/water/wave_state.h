#pragma once

#include <optional>
#include <vector>

#include "bt_fluid/fields/water/wave_kernel.h"

namespace bt_fluid::detail {

/// A water's waves through time: those that it has, and any fade to others.
class WaveState {
public:
    /// All that it carries from step to step.
    struct State {
        std::vector<Wave> leaving, coming, waiting;
        double start = 0;    ///< Of the fade from `leaving` to `coming`, s.
        double seconds = 0;  ///< Its length; 0 when there is none.
        std::optional<double> waitingSeconds;
    };

    const State& state() const { return state_; }
    const WaveBank& bank() const { return bank_; }
    bool fading() const { return state_.seconds > 0; }
    /// From 0 to 1, with no kink at either end.
    float fadeAt(double time) const;

    // The bank is stale after each of these four, until layOut.
    void resume(const State& state);
    void set(const std::vector<Wave>& waves);
    void fadeTo(const std::vector<Wave>& waves, double seconds, double now);
    /// Ends and starts fades that are due, without allocating. Gives whether it did.
    bool followClock(double now);

    void layOut(const LevelFrame& levelFrame, double gravity, double depth);

private:
    void begin(double start);

    State state_;
    WaveBank bank_;
};

}  // namespace bt_fluid::detail
