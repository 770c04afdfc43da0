// The MSS tanker in waves, against WAMIT's results in the outside data. Skipped without it.

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <tuple>

#include "tests/support/decay.h"
#include "tests/support/meshes.h"
#include "tests/validation/record.h"
#include "tests/validation/wave_basin.h"

namespace bt_fluid::testing {
namespace {

/// The centre of mass is this far ahead of WAMIT's origin and above the waterline, m.
constexpr double centerAhead = 3.93;
constexpr double centerHeight = 2.5;

class TankerInWaves : public ::testing::Test {
protected:
    void SetUp() override {
        Surface surface = withTopsides(sharedHull("mss_tanker_wetted.obj"), 8);
        std::ifstream file(BT_FLUID_SHARED_DATA "/wamit/tanker.4");
        if (surface.empty() || !file) GTEST_SKIP() << "the tanker is not in " BT_FLUID_SHARED_DATA;
        for (detail::Triangle& triangle : surface) {
            for (Point& p : triangle) p = {p.x - centerAhead, p.z - centerHeight, -p.y};
        }
        // The radii of gyration are from WAMIT's mass matrix, moved to the centre of mass.
        tanker = {meshShape(surface), 94620210, vec(283.4, 4396, 4069), centerHeight, 1025};
        double period = 0, heading = 0, size = 0, phase = 0, real = 0, imaginary = 0;
        for (int motion = 0;
             file >> period >> heading >> motion >> size >> phase >> real >> imaginary;)
            motions_[{std::lround(100 * period), std::lround(heading), motion}] = {real, imaginary};
    }

    static double wavelengthOf(double period) { return gravity * period * period / (2 * pi); }

    WaveResponse computedAt(double period, Heading heading) const {
        const auto motion = [&](int number) {
            return motions_.at(
                {std::lround(100 * period), heading == Heading::HeadOn ? 180 : 90, number});
        };
        const double slope = 2 * pi / wavelengthOf(period);
        return {std::abs(motion(3) - centerAhead * motion(5)),
                std::abs(motion(heading == Heading::HeadOn ? 5 : 4)) / slope, 0};
    }

    Vessel tanker;

private:
    std::map<std::tuple<long, long, int>, std::complex<double>> motions_;
};

TEST_F(TankerInWaves, HeavesAndPitchesAsComputed) {
    for (const double period : {11.48, 12.64, 13.91, 16.88, 22.61, 36.95}) {
        SCOPED_TRACE(period);
        const double wavelength = wavelengthOf(period);
        const WaveResponse headOn = responseOf(tanker, wavelength, Heading::HeadOn, 0.2, 0.25);
        const WaveResponse beamOn = responseOf(tanker, wavelength, Heading::BeamOn, 0.2, 0.25);
        const WaveResponse ahead = computedAt(period, Heading::HeadOn);
        const WaveResponse abeam = computedAt(period, Heading::BeamOn);
        record("tanker_motions.md", "%.2f | %s", wavelength / 246,
               cellsOf(std::array{headOn.heave, ahead.heave, headOn.tilt, ahead.tilt, beamOn.heave,
                                  abeam.heave},
                       2)
                   .c_str());
        EXPECT_NEAR(headOn.heave, ahead.heave, std::max(0.12 * ahead.heave, 0.07));
        EXPECT_NEAR(beamOn.heave, abeam.heave, std::max(0.12 * abeam.heave, 0.07));
        EXPECT_NEAR(headOn.tilt, ahead.tilt, std::max(0.15 * ahead.tilt, 0.1));
    }
}

// WAMIT's mean forces in waves of 1 m amplitude are from wamit/tanker.9, in kN.
TEST_F(TankerInWaves, DriftsAsComputed) {
    const double computed[][3] = {{5.95, 119, 913},  {7.86, 117, 984},  {8.63, 147, 1144},
                                  {9.49, 170, 1333}, {10.44, 257, 901}, {11.48, 184, 322},
                                  {13.91, 34, 66},   {18.6, 5, 0}};
    double headOnPeak = 0;
    double beamOnPeak = 0;
    for (const auto& [period, ahead, abeam] : computed) {
        const double headOn =
            responseOf(tanker, wavelengthOf(period), Heading::HeadOn, 1, 0.25).drift / 1000;
        const double beamOn =
            responseOf(tanker, wavelengthOf(period), Heading::BeamOn, 1, 0.25).drift / 1000;
        record("tanker_drift.md", "%.2f | %s", wavelengthOf(period) / 246,
               cellsOf(std::array{headOn, ahead, beamOn, abeam}, 0).c_str());
        for (const auto& [ours, wamit] : {std::pair{headOn, ahead}, {beamOn, abeam}}) {
            if (wamit >= 1) recordError("Drift", ours / wamit - 1);
        }
        EXPECT_NEAR(headOn, ahead, 0.35 * 257) << period;
        headOnPeak = std::max(headOnPeak, headOn);
        // The model's force is up to twice too large in a wave about as long as the beam of 46 m.
        if (wavelengthOf(period) < 1.5 * 46) {
            EXPECT_NEAR(std::log2(beamOn / abeam), 0, 1) << period;
            continue;
        }
        EXPECT_NEAR(beamOn, abeam, 0.35 * 1333) << period;
        beamOnPeak = std::max(beamOnPeak, beamOn);
    }
    EXPECT_NEAR(headOnPeak / 257, 1, 0.35);
    EXPECT_NEAR(beamOnPeak / 1333, 1, 0.35);
}

}  // namespace
}  // namespace bt_fluid::testing
