#include "bt_fluid/geometry/normal_distribution.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/geometry/added_mass.h"

namespace bt_fluid::detail {

double FrontalSums::straightness() const {
    // This ratio is 1 only for a single slope. It is 0.89 for a ball and 0.93 for a cylinder.
    return smoothStep(second * second / (first * third + 1e-60), 0.95, 0.99);
}

NormalDistribution::NormalDistribution(const std::vector<FacetOf<float>>& facets,
                                       const std::vector<Ball>& balls) {
    for (const Ball& ball : balls) ballArea_ += 4 * double(piF) * ball.radius * ball.radius;
    constexpr std::size_t mostFaces = 300;
    if (facets.size() > mostFaces) {
        gather(facets);
        return;
    }
    faces_.reserve(facets.size());
    for (const FacetOf<float>& f : facets) faces_.push_back({f.plane.normal, f.whole.area});
}

Matrix NormalDistribution::facing() const {
    Matrix sum = Matrix::scaling(ballArea_ / 3);
    for (const Face& face : faces_) sum = sum + face.square();
    return sum;
}

FrontalSums NormalDistribution::seenFrom(const Point& direction, float greatestCosine) const {
    FrontalSums sums{ballArea_ / 4, ballArea_ / 6, ballArea_ / 8};
    const Vec3 toward = narrowed(direction);
    for (const Face& face : faces_) {
        const float cosine = dot(face.normal, toward);
        if (cosine <= 0 || cosine > greatestCosine) continue;
        const double frontal = face.area * cosine;
        sums.first += frontal;
        sums.second += frontal * cosine;
        sums.third += frontal * cosine * cosine;
    }
    return sums;
}

NormalDistribution::Curvature NormalDistribution::curvature() const {
    constexpr float sameNormal = 0.9995F;
    constexpr float sharpEdge = 0.64F;  // The cosine of 50°.
    Matrix round = Matrix::scaling(ballArea_ / 3);
    double area = ballArea_;
    double flatArea = 0;
    for (const Face& face : faces_) {
        auto seen = static_cast<float>(ballArea_ / 4);
        float weighted = seen / 2;
        float parallel = 0;
        float near = 0;
        for (const Face& other : faces_) {
            const float cosine = dot(other.normal, face.normal);
            const float facing = 0.5F * (cosine + abs(cosine));
            seen += other.area * facing;
            weighted += other.area * facing * facing * facing;
            parallel += other.area * float(cosine > sameNormal);
            near += other.area * float(cosine > sharpEdge);
        }
        round = round + face.square() * (1 - smoothStep(weighted / max(seen, tiny), 0.5, 0.75));
        area += face.area;
        flatArea += face.area * smoothStep(parallel / max(near, tiny), 0.4, 0.8);
    }
    return {round, flatArea / (area + 1e-30)};
}

Point NormalDistribution::leastSeenNear(Point guess) const {
    for (int round = 0; round < 30; ++round) {
        Matrix sum = Matrix::scaling(2 * ballArea_ / 3);
        for (const Face& face : faces_)
            sum = sum + face.square() * (1 / (std::abs(dot(widened(face.normal), guess)) + 2e-3));
        const Point last = std::exchange(guess, PrincipalAxes(sum).axes[2]);
        if (length(cross(last, guess)) < 1e-4) break;
    }
    return guess;
}

void NormalDistribution::gather(const std::vector<FacetOf<float>>& facets) {
    constexpr long half = 12;
    constexpr long side = 2 * half + 1;
    std::vector<std::uint16_t> numbers(side * side * side);
    std::vector<Point> sums;
    for (const FacetOf<float>& facet : facets) {
        const Point normal = widened(facet.plane.normal);
        long place = 0;
        for (int i = 0; i < 3; ++i) place = place * side + std::lround(normal[i] * half) + half;
        std::uint16_t& number = numbers[std::size_t(std::clamp(place, 0L, side * side * side - 1))];
        if (number == 0) {
            sums.emplace_back();
            number = static_cast<std::uint16_t>(sums.size());
        }
        sums[number - 1U] += normal * facet.whole.area;
    }
    for (const Point& sum : sums)
        faces_.push_back({narrowed(normalized(sum)), static_cast<float>(length(sum))});
}

}  // namespace bt_fluid::detail
