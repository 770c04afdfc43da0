#pragma once

#include "bt_fluid/forces/interior/interiors.h"
#include "bt_fluid/geometry/hull_cache.h"

namespace bt_fluid::detail {

/// The inside of the shape that a body floats as.
class DryInterior final : public HullInterior {
public:
    DryInterior(StepContext& context, DrivenBody& driven, const ForceModel& owner,
                const SharedHull& shared)
        : HullInterior(context, driven, owner), surface_(shared.surface()) {
        setExtent(shared.get()->bounds(), shared.get()->volume);
    }

    bool isOf(const SharedHull& shared) const { return shared.surface() == surface_; }
    std::optional<Aboard> contentsAt(const Point& point) const override {
        return surface_->contains(point) ? std::optional(Aboard{}) : std::nullopt;
    }

private:
    std::shared_ptr<const ClosedSurface> surface_;
};

}  // namespace bt_fluid::detail
