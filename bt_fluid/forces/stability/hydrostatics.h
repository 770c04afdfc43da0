#pragma once

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/scalar.h"
#include "bt_fluid/forces/flooding/container.h"

namespace bt_fluid::detail {

/// Describes a floating hull at one heel and trim. Arms and heights are in metres.
struct Attitude {
    double heel = 0, trim = 0;
    Fill displaced{};
    double arm = 0;                          ///< A positive arm reduces the heel.
    double trimmingArm = 0;                  ///< A positive arm raises the bow.
    double rollHeight = 0, pitchHeight = 0;  ///< These are the metacentric heights.
};

/// Floats a hull of a given displacement at any heel, free to sink and trim.
class Hydrostatics {
public:
    Hydrostatics(const Container& hull, double volume, const Point& centerOfMass, const Point& up,
                 const Point& forward)
        : hull_(hull), volume_(volume), centerOfMass_(centerOfMass), up_(up), forward_(forward) {}

    /// An arm shorter than this is only rounding error.
    double noise() const { return 2e-6 * (hull_.hull().diameter + length(hull_.center())); }

    Attitude upright() const {
        Attitude start;
        start.displaced.level = dot(hull_.center(), up_);
        return heeled(0, start);
    }

    /// Finds the trim at a heel, starting from a nearby attitude. It uses Newton's method, with
    /// steps small enough to reach the nearest equilibrium, and within a bracket once there is one.
    Attitude heeled(double heel, const Attitude& nearby) const {
        constexpr double longestStep = 0.1;
        Attitude now = held(heel, nearby.trim, nearby.displaced.level);
        double low = -twoPi;
        double high = twoPi;
        for (int i = 0; i < 60 && std::abs(now.trimmingArm) > noise() && high - low > 1e-6; ++i) {
            (now.trimmingArm > 0 ? low : high) = now.trim;
            const double stiffness =
                std::max(now.pitchHeight, std::abs(now.trimmingArm) / longestStep);
            const double next = now.trim + now.trimmingArm / stiffness;
            now = held(heel, next > low && next < high ? next : (low + high) / 2,
                       now.displaced.level);
        }
        return now;
    }

    /// Returns the last attitude between `from` and the heel `to` that passes a test. `from` must
    /// pass.
    template <class Test>
    Attitude edge(Attitude from, double to, const Test& passes) const {
        for (int i = 0; i < 14; ++i) {
            const Attitude middle = heeled((from.heel + to) / 2, from);
            if (passes(middle)) {
                from = middle;
            } else {
                to = middle.heel;
            }
        }
        return from;
    }

private:
    Attitude held(double heel, double trim, double guess) const {
        const Point side = cross(forward_, up_);
        const Point heeledUp = up_ * std::cos(heel) - side * std::sin(heel);
        const Point right = side * std::cos(heel) + up_ * std::sin(heel);
        const Point up = heeledUp * std::cos(trim) + forward_ * std::sin(trim);
        const Point ahead = cross(up, right);

        const Fill displaced = hull_.filledTo(volume_, up, guess);
        const Point offset = displaced.center - centerOfMass_;
        const auto heightAbout = [&](const Point& axis) {
            const Vec3 about = narrowed(axis);
            return dot(offset, up) + dot(about, displaced.areaInertia * about) / displaced.volume;
        };
        return {heel,
                trim,
                displaced,
                dot(offset, right),
                dot(offset, ahead),
                heightAbout(ahead),
                heightAbout(right)};
    }

    const Container& hull_;
    double volume_;
    Point centerOfMass_, up_, forward_;
};

}  // namespace bt_fluid::detail
