#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bt_fluid/fields/water/water_component.h"
#include "bt_fluid/fields/water/wave_kernel.h"

namespace bt_fluid::detail {

class ShoreWaves;

/// The component that holds a water's waves, and any fade from them to other waves.
class WaveState final : public WaterComponent {
public:
    bool active() const override { return bank_.count() > 0; }
    Bounds bounds(const WaterBody& water) const override;
    void addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const override;
    void addSurface(const WaterBody& water, const btVector3* points,
                    SurfaceSamples& samples) const override;
    void rebuild(const WaterBody& water) override;
    void configure(const WaterBody& water) override;
    bool needsAdvance() const override { return fading(); }
    /// Ends and starts the fades that are due.
    bool advance(const WaterBody& water) override;
    void serialize(Archive& archive, const WaterBody& water, WaterSettings& settings,
                   const SettingsTest& areValid) override;

    const WaveBank& bank() const { return bank_; }
    /// Returns the waves over the water's depth map, or null if it has no map.
    const ShoreWaves* shore() const { return shore_.get(); }
    /// Returns the waves' energy over a point, as a share of that in the open sea. It needs
    /// shore().
    float energyShareAt(const btVector3& point, double time) const;
    /// Returns the view from a point at a time, in the frame that the current carries.
    WaveView viewFrom(const btVector3& origin, double time) const;
    /// Returns the progress of the fade, which goes smoothly from 0 to 1.
    float fadeAt(double time) const;
    /// Starts or queues a fade to the waves in the water's settings.
    void startFade(const WaterBody& water, double seconds);

private:
    struct State {
        std::vector<Wave> leaving, coming, waiting;
        double start = 0;    ///< The time at which the fade from `leaving` to `coming` began, s.
        double seconds = 0;  ///< The length of that fade, or 0 if there is none.
        std::optional<double> waitingSeconds;
        /// The waves have been carried by this distance plus the current times the time, m.
        MapPoint offset;
    };

    /// Returns the waves that remain once every fade has ended.
    static const std::vector<Wave>& targetOf(const State& state) {
        return state.waitingSeconds ? state.waiting : state.coming;
    }
    bool fading() const { return state_.seconds > 0; }
    /// Keeps the crests where they are now, when the current changes.
    void followCurrent(const WaterBody& water);
    void set(const std::vector<Wave>& waves);
    void begin(double start);
    void rebuildShore(const WaterBody& water);

    State state_;
    btScalar depth_ = WaterSettings().depth;
    MapPoint current_;
    MapPoint firstOrigin_;  ///< The phases are measured from here, so that a shift leaves them.
    WaveBank bank_;
    std::shared_ptr<ShoreWaves> shore_;
};

}  // namespace bt_fluid::detail
