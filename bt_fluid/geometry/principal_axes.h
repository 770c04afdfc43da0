#pragma once

#include <algorithm>
#include <array>

#include "bt_fluid/core/eigensystem.h"
#include "bt_fluid/geometry/placement.h"

namespace bt_fluid::detail {

/// A symmetric 3 × 3 tensor as its values along three perpendicular axes, the greatest first.
struct PrincipalAxes {
    explicit PrincipalAxes(const Matrix& m) {
        const Eigensystem<3> system(
            {{{m.x.x, m.x.y, m.x.z}, {m.x.y, m.y.y, m.y.z}, {m.x.z, m.y.z, m.z.z}}});
        std::array<std::size_t, 3> order{0, 1, 2};
        for (const std::size_t i : {0, 1, 0}) {
            if (system.values[order[i]] < system.values[order[i + 1]])
                std::swap(order[i], order[i + 1]);
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const auto& [x, y, z] = system.vectors[order[i]];
            axes[i] = {x, y, z};
            values[i] = std::max(system.values[order[i]], 0.0);
        }
    }

    /// Returns the tensor that has other values on the same axes.
    Matrix with(const std::array<double, 3>& others) const {
        Matrix sum;
        for (std::size_t i = 0; i < 3; ++i) sum = sum + Matrix::outer(axes[i], axes[i]) * others[i];
        return sum;
    }

    std::array<Point, 3> axes;
    std::array<double, 3> values{};
};

}  // namespace bt_fluid::detail
