#pragma once

// A body in one regular wave, and the measures of its motion.

#include <cmath>
#include <complex>
#include <utility>

#include "tests/support/pool.h"

namespace bt_fluid::testing {

/// A floating body's shape and mass. The shape's origin is the centre of mass, and its bow is +x.
struct Vessel {
    Shape shape;
    double mass;
    btVector3 gyrationSquares;  ///< About x, y and z, m².
    double height;              ///< Of the centre of mass over the waterline.
    double waterDensity = 1000;

    Floater& launch(Pool& pool, const btQuaternion& attitude = btQuaternion::getIdentity()) const {
        Floater& vessel = pool.addFloating(box(1, 1, 1), Kilograms{mass},
                                           btTransform(attitude, vec(0, height, 0)), {shape.get()});
        vessel.body.setMassProps(btScalar(mass), gyrationSquares * btScalar(mass));
        vessel.body.updateInertiaTensor();
        vessel.body.setActivationState(DISABLE_DEACTIVATION);
        return vessel;
    }
};

enum class Heading { HeadOn, BeamOn };

struct WaveResponse {
    double heave;  ///< Of the centre of mass, over the wave's amplitude.
    double tilt;   ///< Over the wave's greatest slope.
    double drift;  ///< The mean force along the wave, over the square of its amplitude, N/m².
};

/// Raises a wave round a vessel that is softly moored, and measures over whole periods. A Hann
/// window keeps out what is left of the start.
inline WaveResponse responseOf(const Vessel& vessel, double wavelength, Heading heading,
                               double amplitude, double longestStep) {
    const double period = std::sqrt(2 * pi * wavelength / gravity);
    const double omega = 2 * pi / period;
    const btVector3 way = heading == Heading::HeadOn ? vec(-1, 0, 0) : vec(0, 0, 1);
    Pool pool({btScalar(vessel.waterDensity)});
    pool.timeStep = period / std::ceil(period / std::min(longestStep, period / 40));
    Floater& floater = vessel.launch(pool);
    btRigidBody& body = floater.body;
    pool.water.fadeToWaves({{btScalar(amplitude), btScalar(wavelength), way}}, 6 * period);

    // The mooring follows the mean place, so that it hardly acts at the wave's frequency.
    const double rate = omega / 30;
    double pull = 0;
    const auto moor = [&] {
        const double wanted = -vessel.mass * rate *
                              (rate * way.dot(body.getCenterOfMassPosition()) +
                               2 * way.dot(body.getLinearVelocity()));
        pull += (wanted - pull) * 5 * rate * pool.timeStep;
        body.applyCentralForce(way * btScalar(pull));
    };
    pool.run(Seconds{10 * period}, moor);

    constexpr int periods = 6;
    const double start = pool.environment.time();
    std::complex<double> heave;
    std::complex<double> tilt;
    double drift = 0;
    double speed = way.dot(body.getLinearVelocity());
    pool.run(Seconds{periods * period}, [&] {
        const double phase = omega * (pool.environment.time() - start);
        const double weight = (1 - std::cos(phase / periods)) * pool.timeStep / (periods * period);
        const std::complex<double> turn = std::polar(2 * weight, phase);
        heave += turn * (floater.height() - vessel.height);
        tilt += turn * double{body.getWorldTransform().getBasis().getColumn(1).dot(way)};
        const double last = std::exchange(speed, way.dot(body.getLinearVelocity()));
        const MassMatrix added = floater.addedMass();
        const double slowMass =
            vessel.mass + (heading == Heading::HeadOn ? added[0][0] : added[2][2]);
        drift += weight * (slowMass * (speed - last) / pool.timeStep - pull);
        moor();
    });
    return {std::abs(heave) / amplitude, std::abs(tilt) / (2 * pi * amplitude / wavelength),
            drift / (amplitude * amplitude)};
}

}  // namespace bt_fluid::testing
