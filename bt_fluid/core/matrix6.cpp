#include "bt_fluid/core/matrix6.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/eigensystem.h"

namespace bt_fluid::detail {

Matrix6 toMatrix6(const Sym6& m) {
    const Mat3 linear = full(m.linear);
    const Mat3 torques = transposed(m.coupling);
    const Mat3 angular = full(m.angular);
    return {{toVector6({linear.x, m.coupling.x}), toVector6({linear.y, m.coupling.y}),
             toVector6({linear.z, m.coupling.z}), toVector6({torques.x, angular.x}),
             toVector6({torques.y, angular.y}), toVector6({torques.z, angular.z})}};
}

Sym6 toSym6(const Matrix6& symmetric) {
    std::array<Vec6, 6> r{};
    std::transform(symmetric.begin(), symmetric.end(), r.begin(), toVec6);
    return {
        {r[0].linear.x, r[1].linear.y, r[2].linear.z, r[0].linear.y, r[0].linear.z, r[1].linear.z},
        {r[0].angular, r[1].angular, r[2].angular},
        {r[3].angular.x, r[4].angular.y, r[5].angular.z, r[3].angular.y, r[3].angular.z,
         r[4].angular.z}};
}

Matrix6 blockDiagonal(const btMatrix3x3& linear, const btMatrix3x3& angular) {
    const btVector3 zero(0, 0, 0);
    Matrix6 result;
    for (int i = 0; i < 3; ++i) {
        result[i] = toVector6(linear[i], zero);
        result[i + 3] = toVector6(zero, angular[i]);
    }
    return result;
}

Matrix6 operator*(const Matrix6& a, const Matrix6& b) {
    return {{a[0] * b, a[1] * b, a[2] * b, a[3] * b, a[4] * b, a[5] * b}};
}

Matrix6 operator*(Matrix6 m, double scale) {
    for (Vector6& row : m) row = row * scale;
    return m;
}

Matrix6 operator+(Matrix6 a, const Matrix6& b) {
    for (int i = 0; i < 6; ++i) a[i] = a[i] + b[i];
    return a;
}

Matrix6 transposed(const Matrix6& m) {
    Matrix6 result;
    for (int i = 0; i < 6; ++i) {
        for (int j = 0; j < 6; ++j) result[i][j] = m[j][i];
    }
    return result;
}

Matrix6 inverseFactor(const Matrix6& symmetric, double leastPivot) {
    // Row i of `lower` is that of Cholesky's factor, and row i of `inverted` that of its inverse.
    Matrix6 lower{};
    Matrix6 inverted{};
    for (int i = 0; i < 6; ++i) {
        Vector6 row{};
        row[i] = 1;
        for (int j = 0; j < i; ++j) {
            lower[i][j] = (symmetric[i][j] - dot(lower[i], lower[j])) * inverted[j][j];
            row = row - inverted[j] * lower[i][j];
        }
        lower[i][i] = std::sqrt(std::max(symmetric[i][i] - dot(lower[i], lower[i]), leastPivot));
        inverted[i] = row * (1 / lower[i][i]);
    }
    return transposed(inverted);
}

Eigensystem6 eigensystemOf(Matrix6 symmetric) {
    SquareMatrix<6> rows{};
    std::copy(symmetric.begin(), symmetric.end(), rows.begin());
    const Eigensystem<6> system(rows);
    Eigensystem6 result{{system.values}, {}};
    for (std::size_t i = 0; i < 6; ++i) result.vectors[i] = {system.vectors[i]};
    return result;
}

}  // namespace bt_fluid::detail
