#pragma once

#include "bt_fluid/fields/water/water_component.h"

namespace bt_fluid::detail {

/// The slope of a water that a body carries, while the body accelerates.
class SurfaceTilt final : public WaterComponent {
public:
    /// The surface rises by `gradient` · (point − `pivot`), within `reach` of the pivot.
    void set(const btVector3& pivot, const btVector3& gradient, btScalar reach) {
        pivot_ = pivot;
        gradient_ = gradient;
        range_ = gradient.length() * reach;
    }

    bool active() const override { return range_ > 0; }
    Bounds bounds(const WaterBody& /*water*/) const override { return {-range_, range_}; }
    void addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const override;
    void addSurface(const WaterBody& water, const btVector3* points,
                    SurfaceSamples& samples) const override;

private:
    btScalar heightAt(const btVector3& point) const {
        return btClamped(gradient_.dot(point - pivot_), -range_, range_);
    }

    btScalar range_ = 0;
    btVector3 pivot_{0, 0, 0};
    btVector3 gradient_{0, 0, 0};
};

}  // namespace bt_fluid::detail
