#include "bt_fluid/mass.h"

#include "bt_fluid/core/validation.h"
#include "bt_fluid/geometry/mass/mass_checks.h"
#include "bt_fluid/geometry/mass/principal_frame.h"
#include "bt_fluid/geometry/mass/shape_moments.h"

namespace bt_fluid {
namespace detail {
namespace {

/// The allowed error of a measured tensor, as a share of its norm.
constexpr double slack = 1e-4;

Error massError(const std::string& error) {
    return {"Mass properties: " + error};
}

double sizeOf(const Matrix& m) {
    return length({length(m.x), length(m.y), length(m.z)});
}

Result<MassProperties> assembled(double mass, const Point& center, const Matrix& inertia) {
    MassProperties properties{btScalar(mass), toVector(center), toBullet(inertia)};
    Checks checks;
    checks.positive("mass", properties.mass).finite("centerOfMass", properties.centerOfMass);
    for (int i = 0; i < 9; ++i)
        checks.finite("an entry of inertia", properties.inertia[i / 3][i % 3]);
    if (!checks.error().empty()) return massError(checks.error());

    const double allowed = slack * sizeOf(inertia);
    if (sizeOf(inertia + inertia.transposed() * -1) > allowed) {
        return massError(
            "inertia is not symmetric; each product of inertia must appear in it twice");
    }
    const Matrix symmetric = (inertia + inertia.transposed()) * 0.5;
    const auto [moments, axes] = principalFrameOf(symmetric);
    if (inertia.trace() < allowed || moments.x + moments.y < moments.z - allowed) {
        const std::string figures = inertia.trace() > 0
                                        ? "principal moments " + toText(toVector(moments))
                                        : "the trace " + toText(inertia.trace());
        return massError(
            "inertia has " + figures +
            ", which is impossible; no moment may be negative or exceed the sum of the other two");
    }
    properties.principalMoments = toVector({std::max(moments.x, 0.0), moments.y, moments.z});
    properties.principalAxes = toBullet(axes);
    return properties;
}

Result<MassProperties> assembled(const Moments& mass) {
    const Matrix spread = mass.spread();
    return assembled(mass.amount, mass.centroid(), Matrix::scaling(spread.trace()) + spread * -1);
}

}  // namespace

Matrix tensorOf(const MassProperties& properties) {
    const Matrix axes = toMatrix(properties.principalAxes);
    const Point moments = toPoint(properties.principalMoments);
    const Matrix rebuilt =
        Matrix{axes.x * moments.x, axes.y * moments.y, axes.z * moments.z} * axes.transposed();
    const btMatrix3x3 rounded = toBullet(rebuilt);
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            // Moments that differ by less than this were taken as equal when the axes were chosen.
            const double allowed =
                2 * equalMomentsShare * std::sqrt(double(rounded[i][i]) * rounded[j][j]);
            if (!(std::abs(rounded[i][j] - properties.inertia[i][j]) <= allowed))
                return toMatrix(properties.inertia);
        }
    }
    return rebuilt;
}

Result<MassProperties> checked(const Result<MassProperties>& properties) {
    if (!properties) return properties;
    return assembled(properties->mass, toPoint(properties->centerOfMass), tensorOf(*properties));
}

std::string errorOfPose(std::string_view field, const btTransform& pose) {
    const Matrix basis = toMatrix(pose.getBasis());
    const std::string name(field);
    if (!(sizeOf(basis.transposed() * basis + Matrix::scaling(-1)) < 1e-3 &&
          basis.determinant() > 0)) {
        return name + "'s basis is scaled, mirrored or not finite; it must be a rotation";
    }
    return Checks().finite(name + "'s origin", pose.getOrigin()).error();
}

}  // namespace detail

using detail::assembled;
using detail::Checks;
using detail::massError;
using detail::Matrix;
using detail::Moments;
using detail::Point;
using detail::toMatrix;
using detail::toPoint;

Result<MassProperties> massProperties(const btCollisionShape& shape, btScalar density) {
    Checks checks;
    if (!checks.positive("density", density).error().empty()) return massError(checks.error());
    const Result<Moments> matter = detail::matterMoments(shape);
    if (!matter) return Error{matter.error()};
    return assembled(*matter * density);
}

Result<MassProperties> massPropertiesForMass(const btCollisionShape& shape, btScalar mass) {
    Checks checks;
    if (!checks.positive("mass", mass).error().empty()) return massError(checks.error());
    const Result<Moments> matter = detail::matterMoments(shape);
    if (!matter) return Error{matter.error()};
    return assembled(*matter * (mass / matter->amount));
}

Result<MassProperties> massProperties(btScalar mass, const btVector3& centerOfMass,
                                      const btMatrix3x3& inertia) {
    return assembled(mass, toPoint(centerOfMass), toMatrix(inertia));
}

Result<MassProperties> shellMassProperties(const btCollisionShape& shape, btScalar density,
                                           btScalar thickness) {
    Checks checks;
    checks.positive("density", density).positive("thickness", thickness);
    if (!checks.error().empty()) return massError(checks.error());
    const Result<Moments> skin = detail::skinMoments(shape);
    if (!skin) return Error{skin.error()};
    return assembled(*skin * density * thickness);
}

Result<MassProperties> pointMass(btScalar mass, const btVector3& position) {
    Checks checks;
    if (!checks.finite("position", position).error().empty()) return massError(checks.error());
    return assembled(mass, toPoint(position), {});
}

Result<MassProperties> placedAt(const Result<MassProperties>& part, const btTransform& pose) {
    Result<MassProperties> valid = detail::checked(part);
    if (!valid) return valid;
    const std::string error = detail::errorOfPose("pose", pose);
    if (!error.empty()) return massError(error);
    const Matrix rotation = toMatrix(pose.getBasis());
    return assembled(part->mass, toPoint(pose * part->centerOfMass),
                     rotation * detail::tensorOf(*part) * rotation.transposed());
}

Result<MassProperties> combine(const std::vector<Result<MassProperties>>& parts) {
    if (parts.empty()) return massError("there are no parts to combine; give at least one");
    double mass = 0;
    Point moment;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Result<MassProperties> part = detail::checked(parts[i]);
        if (!part) return Error{"Part " + std::to_string(i) + ": " + part.error()};
        mass += part->mass;
        moment += toPoint(part->centerOfMass) * part->mass;
    }
    const Point center = moment / mass;
    Matrix inertia;
    for (const Result<MassProperties>& part : parts) {  // The parallel axis theorem.
        const Point arm = toPoint(part->centerOfMass) - center;
        inertia = inertia + detail::tensorOf(*part) +
                  (Matrix::scaling(dot(arm, arm)) + Matrix::outer(arm, -arm)) * part->mass;
    }
    return assembled(mass, center, inertia);
}

}  // namespace bt_fluid
