#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace bt_fluid::detail {

template <std::size_t size>
using SquareMatrix = std::array<std::array<double, size>, size>;

/// The eigenvalues and eigenvectors of a symmetric matrix, by Jacobi's method, in no order.
///
/// A matrix that is diagonal to the precision of a float keeps the coordinate axes. So a shape with
/// equal eigenvalues, such as a cube, does not get axes that rounding chose.
template <std::size_t size>
struct Eigensystem {
    explicit Eigensystem(SquareMatrix<size> m) {
        for (std::size_t i = 0; i < size; ++i) vectors[i][i] = 1;
        bool rotated = true;
        for (int sweep = 0; sweep < 30 && rotated; ++sweep) {
            rotated = false;
            for (std::size_t p = 0; p < size; ++p) {
                for (std::size_t q = p + 1; q < size; ++q) {
                    if (!(m[p][q] * m[p][q] > 1e-12 * std::abs(m[p][p] * m[q][q]))) continue;
                    rotate(m, p, q);
                    rotated = true;
                }
            }
        }
        for (std::size_t i = 0; i < size; ++i) values[i] = m[i][i];
    }

    std::array<double, size> values{};
    SquareMatrix<size> vectors{};  ///< Each row is a unit vector.

private:
    /// Makes the element in row p and column q zero.
    void rotate(SquareMatrix<size>& m, std::size_t p, std::size_t q) {
        const double cotangent = (m[q][q] - m[p][p]) / (2 * m[p][q]);
        const double tangent =
            1 / (cotangent + std::copysign(std::sqrt(1 + cotangent * cotangent), cotangent));
        const double cosine = 1 / std::sqrt(1 + tangent * tangent);
        const auto turn = [&](double& a, double& b) {
            const double first = cosine * (a - tangent * b);
            b = cosine * (b + tangent * a);
            a = first;
        };
        for (std::size_t k = 0; k < size; ++k) turn(m[k][p], m[k][q]);
        for (std::size_t k = 0; k < size; ++k) {
            turn(m[p][k], m[q][k]);
            turn(vectors[p][k], vectors[q][k]);
        }
        m[p][q] = m[q][p] = 0;
    }
};

}  // namespace bt_fluid::detail
