#pragma once

#include <vector>

#include "bt_fluid/air.h"

namespace bt_fluid::detail {

/// Models turbulence as a sum of plane shear waves with Kolmogorov's spectrum. Each wave moves the
/// air across its own direction, so the field has no divergence.
class GustField {
public:
    GustField() = default;
    /// `meter` is the length of a metre in the world's units.
    GustField(const Gusts& gusts, double meter);

    bool calm() const { return modes_.empty(); }
    btVector3 velocityAt(const btVector3& point, double time) const;

private:
    struct Mode {
        btVector3 turnsPerMeter;
        btVector3 velocity;
        double frequency;  ///< Hz
        double phase;      ///< Turns.
    };
    std::vector<Mode> modes_;
};

}  // namespace bt_fluid::detail
