#include "bt_fluid/forces/stiff_modes.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/matrix6.h"

namespace bt_fluid::detail {
namespace {

/// The damping is faded in between these values of (ω·h)², which are about 6 and 3 steps a period.
constexpr double resolved = 1;
constexpr double unresolved = 4;
/// The most that a mode may add to the mass in one step, as a multiple of the body's own.
constexpr double heaviest = 1e5;
/// A part that is smaller than this share of a single-precision matrix or vector is rounding.
constexpr double rounding = 1e-6;

/// Coordinates in which the body's mass matrix is the identity.
struct UnitMassFrame {
    UnitMassFrame(const StepPoint& stepPoint, const Vec6& factors) {
        // A locked axis counts as a very heavy one.
        const auto root = [](const Vec3& v, float power) {
            const auto of = [&](float x) { return std::pow(max(abs(x), 1e-12F), power); };
            return btVector3(of(v.x), of(v.y), of(v.z));
        };
        const btMatrix3x3& identity = btMatrix3x3::getIdentity();
        const auto factorTo = [&](float power) {
            return blockDiagonal(
                identity.scaled(root(factors.linear, power) * std::pow(stepPoint.mass(), -power)),
                identity.scaled(root(factors.angular, power)) *
                    stepPoint.pose().getBasis().scaled(root(stepPoint.inertia(), -power)));
        };
        velocityToWorld = factorTo(0.5F);
        loadToWorld = factorTo(-0.5F);
    }

    Matrix6 fromWorld(const Sym6& m) const {
        return transposed(velocityToWorld) * toMatrix6(m) * velocityToWorld;
    }
    Sym6 toWorld(const Matrix6& m) const {
        return toSym6(loadToWorld * m * transposed(loadToWorld));
    }

    // Each is the inverse of the other's transpose.
    Matrix6 velocityToWorld;
    Matrix6 loadToWorld;
};

double traceOf(const Matrix6& m) {
    return m[0][0] + m[1][1] + m[2][2] + m[3][3] + m[4][4] + m[5][5];
}

/// Returns the matrix with the same eigenvectors, and `function` of each eigenvalue.
template <class Function>
Matrix6 mapEigenvalues(const Eigensystem6& modes, const Function& function) {
    Matrix6 scaled;
    for (int i = 0; i < 6; ++i) scaled[i] = modes.vectors[i] * function(modes.values[i]);
    return transposed(modes.vectors) * scaled;
}

Vector6 softened(const Vector6& load, const Eigensystem6& modes) {
    const double noise = rounding * std::sqrt(dot(load, load));
    Vector6 parts = modes.vectors * load;
    for (int i = 0; i < 6; ++i) {
        const bool isStiff = modes.values[i] > heaviest;
        if (isStiff) parts[i] *= heaviest / modes.values[i];
        if (!isStiff && std::abs(parts[i]) < noise) parts[i] = 0;
    }
    return parts * modes.vectors;
}

}  // namespace

void adaptStiffModes(const StepPoint& stepPoint, const Vec6& factors, LinearizedForce& force) {
    const double h = stepPoint.substep().duration;
    const UnitMassFrame frame(stepPoint, factors);
    // These two are what each adds to the mass in a step of backward Euler.
    Matrix6 stiffness = frame.fromWorld(force.stiffness) * (h * h);
    Matrix6 damping = frame.fromWorld(force.damping) * h;
    if (traceOf(stiffness) < resolved && traceOf(damping) < heaviest) return;

    const Matrix6 added = mapEigenvalues(eigensystemOf(stiffness), [&](double value) {
        if (value < rounding * traceOf(stiffness)) return 0.0;
        return value * std::clamp((value - resolved) / (unresolved - resolved), 0.0, 1.0);
    });
    const Vector6 velocity = toVector6(stepPoint.velocity()) * frame.loadToWorld;
    Vector6 load = toVector6(force.load) * frame.velocityToWorld - added * velocity * (1 / h);
    damping = damping + added;

    if (const Matrix6 mass = damping + stiffness * 0.5; traceOf(mass) > heaviest) {
        const Eigensystem6 modes = eigensystemOf(mass);
        const double noise = rounding * traceOf(mass);
        const Matrix6 scale = mapEigenvalues(modes, [&](double value) {
            return value > noise ? std::sqrt(std::min(heaviest / value, 1.0)) : 0;
        });
        stiffness = scale * stiffness * scale;
        damping = scale * damping * scale;
        load = softened(load, modes);
    }
    force.load = toVec6(frame.loadToWorld * load);
    force.stiffness = frame.toWorld(stiffness * (1 / (h * h)));
    force.damping = frame.toWorld(damping * (1 / h));
}

}  // namespace bt_fluid::detail
