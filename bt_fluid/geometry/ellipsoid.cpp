#include "bt_fluid/geometry/ellipsoid.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "bt_fluid/core/scalar.h"

namespace bt_fluid::detail {
namespace {

/// Returns ∫ du / ((aᵢ² + u) Δ) from 0 to ∞ for each semi-axis, with Δ² = Π (aⱼ² + u). These are
/// Carlson's integrals R_D, and his duplication rule brings their arguments together.
std::array<double, 3> ellipsoidIntegrals(std::array<double, 3> squares) {
    std::array<double, 3> sums{};
    double weight = 1;
    for (int round = 0; round < 40; ++round) {
        const auto [least, greatest] = std::minmax({squares[0], squares[1], squares[2]});
        if (greatest < 1.0001 * least) break;
        const std::array roots{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2])};
        const double shift = roots[0] * roots[1] + roots[1] * roots[2] + roots[2] * roots[0];
        for (std::size_t i = 0; i < 3; ++i) {
            sums[i] += 2 * weight / (roots[i] * (squares[i] + shift));
            squares[i] = (squares[i] + shift) / 4;
        }
        weight /= 4;
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const double mean = (squares[0] + squares[1] + squares[2] + 2 * squares[i]) / 5;
        sums[i] += 2 * weight / (3 * mean * std::sqrt(mean));
    }
    return sums;
}

}  // namespace

EllipsoidFlow flowRoundEllipsoid(const std::array<double, 3>& semiAxes) {
    const auto& [a, b, c] = semiAxes;
    const std::array squares{a * a, b * b, c * c};
    const std::array<double, 3> integrals = ellipsoidIntegrals(squares);
    const double potential = a * a * integrals[0] + b * b * integrals[1] + c * c * integrals[2];
    const double volume = 4 * pi / 3 * a * b * c;

    EllipsoidFlow flow{};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3;
        const std::size_t k = (i + 2) % 3;
        flow.addedMass[i] = volume * integrals[i] / (integrals[j] + integrals[k]);
        const double difference = squares[j] - squares[k];
        const double sum = squares[j] + squares[k];
        if (std::abs(difference) > 1e-3 * sum) {
            const double split = a * b * c * (integrals[k] - integrals[j]);
            flow.addedInertia[i] = std::max(
                volume / 5 * difference * difference * split / (2 * difference - sum * split), 0.0);
        }
        flow.resistance[i] = 16 * pi / (potential + squares[i] * integrals[i]);
        flow.spinResistance[i] =
            16 * pi / 3 * sum / (squares[j] * integrals[j] + squares[k] * integrals[k]);
    }
    return flow;
}

}  // namespace bt_fluid::detail
