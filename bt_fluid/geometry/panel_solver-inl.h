// Solves the dense equations of panel_kernel.cpp. The matrix has `count` columns, and then a
// right-hand side for each rigid motion, which each solver replaces by the solution. Its rows from
// `count` on must be zero. The order of every sum is the same for any number of lanes.

#if defined(BT_FLUID_GEOMETRY_PANEL_SOLVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_GEOMETRY_PANEL_SOLVER_INL_H
#undef BT_FLUID_GEOMETRY_PANEL_SOLVER_INL_H
#else
#define BT_FLUID_GEOMETRY_PANEL_SOLVER_INL_H
#endif

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/simd/lanes-inl.h"
#include "bt_fluid/core/simd/record.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

inline constexpr std::size_t motionCount = 6;

/// A matrix by columns. It starts as zero, and a whole register may be read or written from any
/// row.
class ColumnMatrix {
public:
    ColumnMatrix(std::size_t rows, std::size_t columns)
        : stride_((rows / widestLaneCount + 2) * widestLaneCount),
          blocks_(stride_ / widestLaneCount * columns) {}
    float* operator[](std::size_t column) {
        return reinterpret_cast<float*>(blocks_.data()) + column * stride_;
    }

private:
    std::size_t stride_;
    std::vector<Column> blocks_;
};

BT_FLUID_INLINE void subtractMultiple(float* target, const float* source, float factor,
                                      std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; i += laneCount)
        storeTo(target + i, loadFrom(target + i) - loadFrom(source + i) * factor);
}

inline constexpr std::size_t blockWidth = 8;

/// Factors the columns from `first` to `end`, and swaps the rows of all the later ones to match.
inline void factorBlock(ColumnMatrix& equations, std::size_t count, std::size_t first,
                        std::size_t end) {
    for (std::size_t k = first; k < end; ++k) {
        float* const column = equations[k];
        std::size_t best = k;
        float largest = std::abs(column[k]);
        for (std::size_t i = k + 1; i < count; ++i) {
            if (std::abs(column[i]) > largest) largest = std::abs(column[best = i]);
        }
        for (std::size_t j = first; best != k && j < count + motionCount; ++j)
            std::swap(equations[j][k], equations[j][best]);
        const float perPivot = 1 / column[k];
        for (std::size_t i = k + 1; i < count; i += laneCount)
            storeTo(column + i, loadFrom(column + i) * perPivot);
        for (std::size_t j = k + 1; j < end; ++j)
            subtractMultiple(equations[j], column, equations[j][k], k + 1, count);
    }
}

/// Solves by a blocked LU factorization with partial pivoting.
inline void solveByFactors(ColumnMatrix& equations, std::size_t count) {
    const std::size_t width = count + motionCount;
    for (std::size_t first = 0; first < count; first += blockWidth) {
        const std::size_t end = std::min(first + blockWidth, count);
        factorBlock(equations, count, first, end);
        for (std::size_t k = first; k < end; ++k) {
            for (std::size_t i = k + 1; i < end; ++i) {
                const float factor = equations[k][i];
                for (std::size_t j = end; j < width; ++j)
                    equations[j][i] -= factor * equations[j][k];
            }
        }
        if (end == count) break;
        const float* lower[blockWidth];
        for (std::size_t k = 0; k < blockWidth; ++k) lower[k] = equations[first + k];
        for (std::size_t j = end; j < width; ++j) {
            float* const column = equations[j];
            Real upper[blockWidth];
            HWY_UNROLL(8)
            for (std::size_t k = 0; k < blockWidth; ++k) upper[k] = column[first + k];
            for (std::size_t i = end; i < count; i += laneCount) {
                const auto pair = [&](std::size_t k) HWY_ATTR {
                    return loadFrom(lower[k] + i) * upper[k] +
                           loadFrom(lower[k + 1] + i) * upper[k + 1];
                };
                storeTo(column + i,
                        loadFrom(column + i) - ((pair(0) + pair(2)) + (pair(4) + pair(6))));
            }
        }
    }
    for (std::size_t k = count; k-- > 0;) {
        float* const column = equations[k];
        const float perPivot = 1 / column[k];
        // The last register of each subtraction reaches rows that are already solved.
        std::fill_n(column + k, laneCount, 0.0F);
        for (std::size_t j = count; j < width; ++j)
            subtractMultiple(equations[j], column, equations[j][k] *= perPivot, 0, k);
    }
}

inline float dotOfColumns(const float* a, const float* b, std::size_t count) {
    float sums[widestLaneCount];
    for (std::size_t lane = 0; lane < widestLaneCount; lane += laneCount) {
        Real sum = 0.0F;
        for (std::size_t i = 0; i < count; i += widestLaneCount)
            sum += loadFrom(a + i + lane) * loadFrom(b + i + lane);
        storeTo(sums + lane, sum);
    }
    float total = 0;
    for (const float sum : sums) total += sum;
    return total;
}

/// Adds the matrix times each of six columns of `from` to the same columns of `to`.
inline void addProducts(ColumnMatrix& equations, std::size_t count, ColumnMatrix& from,
                        ColumnMatrix& to, std::size_t first) {
    constexpr std::size_t group = 4;  // Past the matrix are the right-hand sides, which meet zeros.
    float* targets[motionCount];
    for (std::size_t k = 0; k < motionCount; ++k) targets[k] = to[first + k];
    for (std::size_t j = 0; j < count; j += group) {
        Real factors[motionCount][group];
        const float* columns[group];
        for (std::size_t m = 0; m < group; ++m) {
            columns[m] = equations[j + m];
            for (std::size_t k = 0; k < motionCount; ++k) factors[k][m] = from[first + k][j + m];
        }
        for (std::size_t i = 0; i < count; i += laneCount) {
            const Real a = loadFrom(columns[0] + i);
            const Real b = loadFrom(columns[1] + i);
            const Real c = loadFrom(columns[2] + i);
            const Real d = loadFrom(columns[3] + i);
            HWY_UNROLL(6)
            for (std::size_t k = 0; k < motionCount; ++k) {
                const Real* const f = factors[k];
                storeTo(targets[k] + i,
                        loadFrom(targets[k] + i) + ((a * f[0] + b * f[1]) + (c * f[2] + d * f[3])));
            }
        }
    }
}

/// Solves by the generalized conjugate residual method (Eisenstat, Elman and Schultz), in a few
/// products for a closed surface that is not thin. Returns false, with nothing changed, if that
/// would take longer than the factors do.
inline bool solveByResiduals(ColumnMatrix& equations, std::size_t count) {
    constexpr float tolerance = 1e-3F;
    const std::size_t rounds = count / 20;
    ColumnMatrix residuals(count, motionCount);
    ColumnMatrix solutions(count, motionCount);
    ColumnMatrix steps(count, rounds * motionCount);
    ColumnMatrix images(count, rounds * motionCount);
    std::vector<float> perSquares(rounds * motionCount);
    float allowed[motionCount];
    for (std::size_t k = 0; k < motionCount; ++k) {
        std::copy_n(equations[count + k], count, residuals[k]);
        allowed[k] = tolerance * tolerance * dotOfColumns(residuals[k], residuals[k], count);
    }
    for (std::size_t first = 0; first < rounds * motionCount; first += motionCount) {
        for (std::size_t k = 0; k < motionCount; ++k)
            std::copy_n(residuals[k], count, steps[first + k]);
        addProducts(equations, count, steps, images, first);
        bool isSolved = true;
        for (std::size_t k = 0; k < motionCount; ++k) {
            float* const step = steps[first + k];
            float* const image = images[first + k];
            for (std::size_t old = k; old < first; old += motionCount) {
                const float share = dotOfColumns(image, images[old], count) * perSquares[old];
                subtractMultiple(image, images[old], share, 0, count);
                subtractMultiple(step, steps[old], share, 0, count);
            }
            perSquares[first + k] = 1 / (dotOfColumns(image, image, count) + 1e-30F);
            const float length = dotOfColumns(residuals[k], image, count) * perSquares[first + k];
            subtractMultiple(residuals[k], image, length, 0, count);
            subtractMultiple(solutions[k], step, -length, 0, count);
            isSolved = isSolved && dotOfColumns(residuals[k], residuals[k], count) <= allowed[k];
        }
        if (!isSolved) continue;
        for (std::size_t k = 0; k < motionCount; ++k)
            std::copy_n(solutions[k], count, equations[count + k]);
        return true;
    }
    return false;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
