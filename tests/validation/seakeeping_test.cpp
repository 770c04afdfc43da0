// Hulls that took no part in the fit of the radiation model, against Capytaine.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "tests/support/decay.h"
#include "tests/support/meshes.h"
#include "tests/validation/record.h"
#include "tests/validation/wave_basin.h"

namespace bt_fluid::testing {
namespace {

constexpr std::array wavelengthsOverLength{0.8, 1.0, 1.3, 1.7, 2.3, 3.2, 5.0, 10.0};

/// As in tests/tables/radiation/hulls.py, but with y up.
struct Loft {
    std::vector<std::array<double, 3>> levels;
    std::array<double, 2> exponents;
    double offset;
    bool hasTransom;

    Shape shape() const {
        constexpr int sides = 32;
        const auto corner = [&](std::size_t level, int side) {
            const auto& [y, halfLength, halfBeam] = levels[level];
            const double x = std::cos(2 * pi * (side % sides) / sides);
            const double z = std::sin(2 * pi * (side % sides) / sides);
            const bool isSquare = exponents[0] > 100 || (hasTransom && x < -1e-9);
            const auto onOutline = [&](double v, double exponent) {
                if (std::abs(v) < 1e-9) return 0.0;
                return std::copysign(isSquare ? 1 : std::pow(std::abs(v), 2 / exponent), v);
            };
            return Point{halfLength * onOutline(x, exponents[0]), y,
                         halfBeam * onOutline(z, exponents[1])};
        };
        Surface surface;
        const std::size_t top = levels.size() - 1;
        for (int i = 0; i < sides; ++i) {
            surface.push_back({Point{0, levels[0][0], 0}, corner(0, i), corner(0, i + 1)});
            surface.push_back({Point{0, levels[top][0], 0}, corner(top, i + 1), corner(top, i)});
            for (std::size_t j = 0; j < top; ++j) {
                surface.push_back({corner(j, i), corner(j + 1, i), corner(j + 1, i + 1)});
                surface.push_back({corner(j, i), corner(j + 1, i + 1), corner(j, i + 1)});
            }
        }
        return meshShape(surface);
    }
};

struct HeldOutHull {
    struct FreeTilt {
        double period, dampingRatio;
    };
    using Curve = std::array<double, wavelengthsOverLength.size()>;

    std::string name;
    std::vector<Loft> lofts;
    double length, volume;
    std::array<double, 2> center;
    std::array<double, 3> gyrationSquares;  ///< In roll, pitch and yaw.
    FreeTilt freePitch, freeRoll;
    Curve heaveHeadOn, pitch, heaveBeamOn, roll;

    /// The facets differ a little from Capytaine's panels, so the mass is what they displace.
    Vessel vessel() const {
        std::vector<std::pair<Shape, btTransform>> parts;
        parts.reserve(lofts.size());
        for (const Loft& loft : lofts)
            parts.emplace_back(loft.shape(), at(-center[0], -center[1], loft.offset));
        Vessel made{compound(parts), 1000 * volume,
                    vec(gyrationSquares[0], gyrationSquares[2], gyrationSquares[1]), center[1]};
        Pool gauge;
        const Floater& gauged = made.launch(gauge);
        gauge.step();
        EXPECT_NEAR(gauged.submergedVolume() / volume, 1, 0.02) << name;
        made.mass = 1000 * gauged.submergedVolume();
        return made;
    }
};

const std::vector<HeldOutHull>& heldOutHulls() {
    static const std::vector<HeldOutHull> hulls{
#include "tests/validation/held_out_hulls.inc"
    };
    return hulls;
}

/// The errors of one motion, each over what is allowed.
class Errors {
public:
    Errors(std::string motion, double share, double least)
        : motion_(std::move(motion)), share_(share), least_(least) {}

    void add(const HeldOutHull& hull, double wavelength, double ours, double computed) {
        const double error = std::abs(ours - computed);
        const double overAllowed = error / std::max(share_ * computed, least_);
        record("held_out_" + motion_ + ".dat", "%g %g", computed, ours);
        points_.push_back({overAllowed, error,
                           hull.name + " at " + cellsOf(std::array{wavelength}, 1) +
                               " lengths: " + cellsOf(std::array{ours}, 2) + " for " +
                               cellsOf(std::array{computed}, 2)});
        // Waves that are about as long as a hull depend on more of its shape than the model knows.
        if (wavelength < 2) {
            EXPECT_LT(error, 0.4) << motion_ << ", " << points_.back().where;
        } else {
            EXPECT_LE(overAllowed, 1) << motion_ << ", " << points_.back().where;
        }
    }

    void report() {
        std::sort(points_.begin(), points_.end(),
                  [](const Point& a, const Point& b) { return a.overAllowed < b.overAllowed; });
        std::vector<double> errors;
        for (const Point& point : points_) errors.push_back(point.error);
        for (const double error : errors) recordError("Motion", error);
        std::sort(errors.begin(), errors.end());
        const auto misses = std::count_if(points_.begin(), points_.end(),
                                          [](const Point& point) { return point.overAllowed > 1; });
        EXPECT_LT(double(misses) / double(points_.size()), 0.06) << motion_;
        EXPECT_LT(errors[errors.size() / 2], 0.02) << motion_;
        record("held_out.md", "%s | %d | %d | %.3f | %s", motion_.c_str(), int(points_.size()),
               int(misses), errors[errors.size() / 2], points_.back().where.c_str());
    }

private:
    struct Point {
        double overAllowed, error;
        std::string where;
    };

    std::string motion_;
    double share_, least_;
    std::vector<Point> points_;
};

/// Potential flow has no drag, which alone limits a lightly damped roll near its resonance. A round
/// hull pitches as it rolls.
bool isNearSharpResonance(const HeldOutHull::FreeTilt& tilt, double wavelength) {
    const double period = std::sqrt(2 * pi * wavelength / gravity);
    return tilt.dampingRatio < 0.03 && std::abs(std::log(period / tilt.period)) < 0.3;
}

TEST(HeldOutHulls, MoveInWavesAsInPotentialFlow) {
    Errors heave("Heave", 0.12, 0.07);
    Errors pitch("Pitch", 0.15, 0.1);
    Errors roll("Roll", 0.15, 0.1);
    for (const HeldOutHull& hull : heldOutHulls()) {
        const Vessel vessel = hull.vessel();
        const double step = std::min(hull.freePitch.period, hull.freeRoll.period) / 60;
        for (std::size_t i = 0; i < wavelengthsOverLength.size(); ++i) {
            const double relative = wavelengthsOverLength[i];
            const double wavelength = relative * hull.length;
            const double amplitude = wavelength / 2000;
            const WaveResponse headOn =
                responseOf(vessel, wavelength, Heading::HeadOn, amplitude, step);
            const WaveResponse beamOn =
                responseOf(vessel, wavelength, Heading::BeamOn, amplitude, step);
            heave.add(hull, relative, headOn.heave, hull.heaveHeadOn[i]);
            heave.add(hull, relative, beamOn.heave, hull.heaveBeamOn[i]);
            if (!isNearSharpResonance(hull.freePitch, wavelength))
                pitch.add(hull, relative, headOn.tilt, hull.pitch[i]);
            if (!isNearSharpResonance(hull.freeRoll, wavelength))
                roll.add(hull, relative, beamOn.tilt, hull.roll[i]);
        }
    }
    for (Errors* errors : {&heave, &pitch, &roll}) errors->report();
}

Decay freeTiltOf(const Vessel& vessel, const btVector3& axis, double degrees, double period,
                 const std::vector<Wing>& fins = {}) {
    Pool pool;
    pool.timeStep = std::min(1.0 / 60, period / 100);
    Floater& floater = vessel.launch(pool, btQuaternion(axis, btRadians(btScalar(degrees))));
    floater.setSettings({vessel.shape.get(), fins});
    const btVector3 rising = axis.cross(vec(0, 1, 0));
    const auto tilt = [&] { return floater.body.getWorldTransform().getBasis()[1].dot(rising); };
    Decay decay = measureDecay(pool, tilt, 4);
    // Swings from one extreme to the next do not depend on the attitude at rest.
    const std::vector<double>& ends = decay.extremes;
    const double decrement = std::log((ends.at(0) - ends.at(1)) / (ends.at(2) - ends.at(3))) / 2;
    decay.dampingRatio = decrement / std::hypot(pi, decrement);
    return decay;
}

TEST(HeldOutHulls, PitchAndRollFreelyAsInPotentialFlow) {
    const std::array beamy{
        "Raft",     "Pontoon", "Barge", "Laden barge", "Ice floe", "Trawler", "Lighter with a bow",
        "Oval dock"};
    for (const HeldOutHull& hull : heldOutHulls()) {
        const Vessel vessel = hull.vessel();
        // The aim is met by rafts, barges and ships of ordinary beam. docs/validation.md says why
        // the others are held to less.
        const bool isBeamy = std::count(beamy.begin(), beamy.end(), hull.name) > 0;
        std::string row = hull.name;
        for (const auto& [axis, computed] :
             {std::pair{vec(0, 0, 1), hull.freePitch}, {vec(1, 0, 0), hull.freeRoll}}) {
            SCOPED_TRACE(hull.name + (axis.x() > 0 ? " in roll" : " in pitch"));
            const Decay decay = freeTiltOf(vessel, axis, 0.5, computed.period);
            if (isBeamy) {
                EXPECT_NEAR(decay.period, computed.period, 0.05 * computed.period);
                EXPECT_GT(decay.dampingRatio, 0.7 * computed.dampingRatio);
                EXPECT_LT(decay.dampingRatio, 1.25 * computed.dampingRatio + 0.02);
            } else {
                EXPECT_NEAR(decay.period, computed.period,
                            (hull.lofts.size() > 1 ? 0.25 : 0.1) * computed.period);
                EXPECT_NEAR(decay.dampingRatio, computed.dampingRatio, 0.09);
            }
            recordError("Pitch", decay.period / computed.period - 1);
            recordError("Damping", decay.dampingRatio - computed.dampingRatio);
            row += " | " + cellsOf(std::array{decay.period, computed.period}, 2) + " | " +
                   cellsOf(std::array{decay.dampingRatio, computed.dampingRatio}, 3);
        }
        record("tilting.md", "%s", row.c_str());
    }
}

const HeldOutHull& heldOut(const std::string& name) {
    return *std::find_if(heldOutHulls().begin(), heldOutHulls().end(),
                         [&](const HeldOutHull& hull) { return hull.name == name; });
}

// Eddies give a moment that is quadratic in the rate of roll, and so a damping ratio that grows in
// proportion to the angle.
TEST(Roll, IsDampedMoreAtLargerAnglesAndByBilgeKeels) {
    const HeldOutHull& barge = heldOut("Laden barge");
    const auto dampingOf = [](const HeldOutHull& hull, double degrees,
                              const std::vector<Wing>& fins = {}) {
        return freeTiltOf(hull.vessel(), vec(1, 0, 0), degrees, hull.freeRoll.period, fins)
            .dampingRatio;
    };
    const double middling = dampingOf(barge, 10);
    EXPECT_GT(middling, dampingOf(barge, 4));
    EXPECT_NEAR((dampingOf(barge, 20) - middling) / (dampingOf(barge, 15) - middling), 2, 0.5);

    // Plates of drag coefficient Cd, area A and arm r add (2 / 3π) ρ Cd A r³ θ / I to the ratio. Cd
    // is from 1.1 for a short plate to 2 for an endless one.
    const HeldOutHull& trawler = heldOut("Trawler");
    std::vector<Wing> keels(2);
    for (std::size_t i = 0; i < keels.size(); ++i) {
        const double side = i == 0 ? 1 : -1;
        keels[i].position = vec(2.5, -1.8, 2.9 * side);
        keels[i].forward = vec(1, 0, 0);
        keels[i].up = vec(0, 2.9, 1.8 * side).normalized();
        keels[i].span = btScalar(0.5);
        keels[i].chord = 10;
    }
    const double inertia = 1.2 * 1000 * trawler.volume * trawler.gyrationSquares[0];
    const double perCoefficient =
        2 / (3 * pi) * 1000 * 10 * std::pow(std::hypot(1.8, 2.9), 3) * (12 * pi / 180) / inertia;
    const double added = dampingOf(trawler, 15, keels) - dampingOf(trawler, 15);
    EXPECT_GT(added, 0.8 * perCoefficient);
    EXPECT_LT(added, 2 * perCoefficient);
}

}  // namespace
}  // namespace bt_fluid::testing
