#pragma once

#include <atomic>

#include "bt_fluid/fields/water/water_component.h"

namespace bt_fluid::detail {

/// Adds the game's own WaterSource to a water, and replaces any sample that is not finite.
class GameSource final : public WaterComponent {
public:
    bool active() const override { return source_ != nullptr; }
    Bounds bounds(const WaterBody& water) const override;
    void addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const override;
    void addSurface(const WaterBody& water, const btVector3* points,
                    SurfaceSamples& samples) const override;
    void configure(const WaterBody& water) override;

private:
    void sample(const WaterBody& water, const btVector3* points, WaterSource::Sample* samples,
                int count) const;

    const WaterSource* source_ = nullptr;  ///< The water's settings own it.
    WaterSource::Limits limits_;
    mutable std::atomic<bool> reportedInvalid_{false};
};

}  // namespace bt_fluid::detail
