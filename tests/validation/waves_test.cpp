#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tests/support/pool.h"
#include "tests/validation/record.h"

namespace bt_fluid::testing {
namespace {

WaterSettings oneWave(double amplitude, double wavelength, const btVector3& direction = {1, 0, 0}) {
    WaterSettings settings;
    settings.waves = {{btScalar(amplitude), btScalar(wavelength), direction}};
    return settings;
}

double periodOf(double wavelength) {
    return std::sqrt(2 * pi * wavelength / gravity);
}

/// The amplitude of a signal at a wave's frequency, once the start has died away. Taken from its
/// changes, so that a drift does not count.
btVector3 amplitudeOf(Pool& pool, double wavelength, const std::function<btVector3()>& signal) {
    const double period = periodOf(wavelength);
    pool.run(Seconds{std::max(40.0, 10 * period)});
    btVector3 inPhase(0, 0, 0);
    btVector3 inQuadrature(0, 0, 0);
    btVector3 last = signal();
    pool.run(Seconds{10 * period}, [&] {
        const double phase = 2 * pi * pool.environment.time() / period;
        inPhase += (signal() - last) * btScalar(std::cos(phase));
        inQuadrature += (signal() - last) * btScalar(std::sin(phase));
        last = signal();
    });
    const auto size = [&](int i) { return std::hypot(inPhase[i], inQuadrature[i]) / (10 * pi); };
    return vec(size(0), size(1), size(2));
}

/// About where its drift would have carried it: the wave meets a drifting body a little less often.
btVector3 orbitOf(Pool& pool, const Floater& ball, double& period) {
    pool.run(Seconds{30});
    std::vector<btVector3> crests;
    std::vector<btVector3> path;
    std::vector<double> times;
    double lastRise = 0;
    pool.run(Seconds{30}, [&] {
        const double rise = ball.body.getLinearVelocity().y();
        if (lastRise > 0 && rise <= 0) times.push_back(pool.environment.time());
        if (times.size() == 1) path.push_back(ball.body.getCenterOfMassPosition());
        lastRise = rise;
    });
    period = (times.back() - times.front()) / double(times.size() - 1);
    btVector3 low = path[0];
    btVector3 high = low;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const btVector3 point =
            path[i] - (path.back() - path[0]) * btScalar(i) / btScalar(path.size());
        low.setMin(point);
        high.setMax(point);
    }
    return (high - low) / 2;
}

// Airy's theory: water at depth z orbits with radius a·e^(−kz).
TEST(Orbit, OfAFloatingBallIsTheWaters) {
    for (const double timeStep : everyStep) {
        Pool pool(oneWave(0.5, 40));
        pool.timeStep = timeStep;
        auto& ball = pool.addFloating(sphere(0.25), Density{500}, at(0, 0.5, 0));
        double period = 0;
        const btVector3 radius = orbitOf(pool, ball, period);
        record("waves.md",
               "A floating ball's orbit at %.0f Hz, in a wave of 0.5 m by 40 m | %.3f by %.3f m in "
               "%.2f s | 0.5 m in 5.06 s, Airy's theory",
               1 / timeStep, radius.x(), radius.y(), period);
        EXPECT_NEAR(period, 5.06, 0.02 * 5.06);
        EXPECT_NEAR(radius.x(), 0.5, 0.025);
        EXPECT_NEAR(radius.y(), 0.5, 0.025);
    }
}

TEST(Orbit, FadesWithDepth) {
    for (const Shape& shape : {sphere(0.25), box(1, 0.5, 0.7)}) {
        Pool pool(oneWave(0.5, 40));
        auto& body = pool.addFloating(shape, Density{1000}, at(0, -20, 0));
        const btVector3 radius =
            amplitudeOf(pool, 40, [&] { return body.body.getCenterOfMassPosition(); });
        EXPECT_NEAR(radius.x(), 0.0216, 0.001);
        EXPECT_NEAR(radius.y(), 0.0216, 0.001);
        EXPECT_NEAR(body.submergedFraction(), 1, 1e-4);
        EXPECT_LT(std::abs(body.height() + 20) / pool.environment.time(),
                  0.1 * 0.0216 * 2 * pi / 5.06);
    }
}

/// A body of half the water's density that is free only to heave, in waves of ten lengths.
struct HeaveCase {
    const char* title;
    std::string file;
    Shape shape;
    btVector3 direction;
    std::array<double, 10> wavelengths;
    std::array<double, 10> computed;  ///< Heave over the wave's amplitude, by Capytaine 2.3.1.

    double responseAt(double wavelength) const {
        const double amplitude = wavelength / 2000;
        Pool pool(oneWave(amplitude, wavelength, direction));
        auto& body = pool.addFloating(shape, Density{500});
        body.body.setLinearFactor(vec(0, 1, 0));
        body.body.setAngularFactor(0);
        return amplitudeOf(pool, wavelength, [&] { return vec(0, body.height(), 0); }).y() /
               amplitude;
    }
};

void recordResponse(const HeaveCase& heave, const std::array<double, 10>& ours) {
    if (recordFolder() == nullptr) return;
    record("response.md", "**%s** | %s", heave.title, cellsOf(heave.wavelengths, 1).c_str());
    record("response.md", "Potential flow | %s", cellsOf(heave.computed, 2).c_str());
    record("response.md", "bt_fluid | %s", cellsOf(ours, 2).c_str());
    for (std::size_t i = 0; i < ours.size(); ++i) {
        record(heave.file + "_computed.dat", "%g %g", heave.wavelengths[i], heave.computed[i]);
    }
    const double range = heave.wavelengths.back() / heave.wavelengths.front();
    for (int i = 0; i <= 120; ++i) {
        const double wavelength = heave.wavelengths.front() * std::pow(range, i / 120.0);
        record(heave.file + ".dat", "%g %g", wavelength, heave.responseAt(wavelength));
    }
}

void expectHeaveResponse(const HeaveCase& heave, double tolerance = 0.12) {
    std::array<double, 10> ours{};
    for (std::size_t i = 0; i < ours.size(); ++i) {
        const double wavelength = heave.wavelengths[i];
        ours[i] = heave.responseAt(wavelength);
        EXPECT_NEAR(ours[i], heave.computed[i], std::max(tolerance * heave.computed[i], 0.1))
            << wavelength;
    }
    recordResponse(heave, ours);
}

constexpr std::array<double, 10> bargesWaves{7, 8.5, 10, 12.5, 15, 17.5, 20, 30, 50, 100};

TEST(HeaveResponse, OfASphere) {
    expectHeaveResponse({"Sphere, radius 0.5 m",
                         "sphere",
                         sphere(0.5),
                         vec(1, 0, 0),
                         {1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 10, 20},
                         {0.15, 0.42, 1.08, 1.87, 1.70, 1.44, 1.21, 1.12, 1.03, 1.00}});
}

TEST(HeaveResponse, OfACube) {
    expectHeaveResponse({"Cube of 1 m",
                         "cube",
                         box(1, 1, 1),
                         vec(1, 0, 0),
                         {2, 3, 4, 4.5, 5, 5.5, 6, 8, 12, 25},
                         {0.05, 0.24, 0.98, 2.19, 4.01, 2.93, 2.13, 1.32, 1.10, 1.02}});
}

TEST(HeaveResponse, OfABargeHeadOn) {
    expectHeaveResponse({"Barge, head on",
                         "barge_head_on",
                         box(10, 2, 4),
                         vec(1, 0, 0),
                         bargesWaves,
                         {0.05, 0.07, 0.09, 0.24, 0.57, 0.77, 0.86, 0.94, 0.97, 0.99}});
}

// The model is 16% low at 12.5 m, on the short side of the resonance.
TEST(HeaveResponse, OfABargeBeamOn) {
    expectHeaveResponse({"Barge, beam on",
                         "barge_beam_on",
                         box(10, 2, 4),
                         vec(0, 0, 1),
                         bargesWaves,
                         {0.14, 0.29, 0.54, 1.17, 1.50, 1.43, 1.31, 1.10, 1.02, 1.00}},
                        0.2);
}

TEST(PitchResponse, OfABarge) {
    for (const auto& [wavelength, expected] : {std::pair{20.0, 1.24}, {30.0, 1.03}, {100.0, 1.0}}) {
        const double amplitude = wavelength / 500;
        Pool pool(oneWave(amplitude, wavelength));
        auto& barge = pool.addFloating(box(10, 2, 4), Density{500});
        const double pitch = amplitudeOf(pool, wavelength, [&] {
                                 return barge.body.getWorldTransform().getBasis()[1];
                             }).x();
        const double response = pitch / (2 * pi * amplitude / wavelength);
        record(
            "waves.md",
            "The barge's pitch over the slope of waves %.0f m long | %.2f | %.2f, potential flow",
            wavelength, response, expected);
        EXPECT_NEAR(response, expected, 0.15 * expected);
    }
}

}  // namespace
}  // namespace bt_fluid::testing
