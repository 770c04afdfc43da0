#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "tests/support/pool.h"

namespace bt_fluid::testing {

inline constexpr double airDensity = 1.225;

/// A world of sea-level air at every height.
class Hangar : public World {
public:
    Hangar() { setWind({0, 0, 0}); }

    void setWind(const btVector3& wind) {
        AirSettings air;
        air.density = btScalar(airDensity);
        air.wind = wind;
        environment.setAir(air);
    }
    /// Adds a small body that cannot move, so that an action's read-outs describe a known pose.
    btRigidBody& addStand(const btTransform& pose = at(0, 0, 0)) {
        btRigidBody& body = addBody(box(0.02, 0.02, 0.02), Kilograms{1000}, pose);
        body.setLinearFactor({0, 0, 0});
        body.setAngularFactor({0, 0, 0});
        body.forceActivationState(DISABLE_DEACTIVATION);
        return body;
    }
    btRigidBody& addGround(double height) {
        return addBody(box(400, 2, 400), Kilograms{0}, at(0, height - 1, 0));
    }
    /// Adds a free body with this moment of inertia about every axis.
    btRigidBody& addFree(Kilograms mass, double inertia) {
        btRigidBody& body = addBody(box(0.1, 0.1, 0.1), mass, at(0, 0, 0));
        body.setMassProps(btScalar(mass.value), vec(inertia, inertia, inertia));
        body.updateInertiaTensor();
        body.forceActivationState(DISABLE_DEACTIVATION);
        return body;
    }
};

/// Two blades of 5 m by 0.33 m, which turn about y.
inline RotorSettings lightRotor() {
    return {{0, 0, 0}, {0, 1, 0}, 5, 2, 0.33F};
}

/// The power of an ideal disc over the power that was spent.
inline double figureOfMerit(double thrust, double power, double radius, double density) {
    return std::pow(std::abs(thrust), 1.5) / std::sqrt(2 * density * pi * radius * radius) / power;
}

}  // namespace bt_fluid::testing
