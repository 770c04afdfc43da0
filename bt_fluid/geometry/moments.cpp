#include "bt_fluid/geometry/moments.h"

#include "bt_fluid/geometry/round.h"

namespace bt_fluid::detail {

Moments placed(const Moments& moments, const Placement& placement) {
    const auto& [basis, origin] = placement;
    const Point turned = basis * moments.first;
    const Point first = turned + origin * moments.amount;
    const Matrix second = basis * moments.second * basis.transposed() +
                          Matrix::outer(turned, origin) + Matrix::outer(origin, first);
    return Moments{moments.amount, first, second} * std::abs(basis.determinant());
}

Moments volumeMoments(const Surface& surface, const Point& apex) {
    Moments total;
    for (const Triangle& triangle : surface) {
        const Matrix edges{triangle[0] - apex, triangle[1] - apex, triangle[2] - apex};
        const Point sum = edges.x + edges.y + edges.z;
        const Matrix products = edges * edges.transposed() + Matrix::outer(sum, sum);
        total = total + Moments{1, sum * 0.25, products * 0.05} * (edges.determinant() / 6);
    }
    return placed(total, {Matrix::scaling(1), apex});
}

Moments volumeMoments(const Surface& closed) {
    return closed.empty() ? Moments{} : volumeMoments(closed, closed[0][0]);
}

Moments volumeMoments(const Solid& solid) {
    Moments total;
    for (const Part& part : solid.parts) {
        total = total + volumeMoments(part.triangles, solid.parts[0].triangles[0][0]);
    }
    for (const Ball& ball : solid.balls) total = total + volumeMoments(ball);
    return total;
}

Moments areaMoments(const Surface& surface) {
    Moments total;
    for (const Triangle& triangle : surface) {
        const Matrix corners{triangle[0], triangle[1], triangle[2]};
        const Point sum = corners.x + corners.y + corners.z;
        const Matrix products = corners * corners.transposed() + Matrix::outer(sum, sum);
        total = total + Moments{1, sum / 3, products * (1.0 / 12)} * length(areaVector(triangle));
    }
    return total;
}

}  // namespace bt_fluid::detail
