#pragma once

#include <string>

#include "tests/geometry/oracles.h"
#include "tests/support/meshes.h"

namespace bt_fluid::testing {

/// A shape, and the truth about it.
struct Specimen {
    std::string name;
    Shape shape;
    Oracle truth;
    double tolerance = 0;  ///< Of a cut's volume over the whole, and of its centroid over the size.
    double wholeTolerance = 1e-4;
};

inline constexpr double exactShape = 1e-4;
inline constexpr double curvedShape = 5e-3;
inline constexpr double overlappingShapes = 1e-2;

/// Every kind of Bullet shape that has a volume.
const std::vector<Specimen>& everyShape();

/// Holds `measure` to the specimen's truth, under planes at random.
void expectTrueCuts(const Specimen& specimen, const Oracle& measure, int planes);
/// Holds the specimen's solid to it.
void expectTrueSolid(const Specimen& specimen, int planes = 12);

Shape scaled(const Shape& shape, double x, double y, double z);
Shape multiSphere(const std::vector<detail::Ball>& balls);

std::size_t triangleCountOf(const Shape& shape);
double exposedAreaOf(const Shape& shape);

}  // namespace bt_fluid::testing
