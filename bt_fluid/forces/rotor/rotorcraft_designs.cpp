// Sizes a quadcopter and a helicopter. A mass or a size that is not valid gives settings that the
// action reports.

#include <cmath>

#include "bt_fluid/rotorcraft.h"

namespace bt_fluid {
namespace {

constexpr btScalar designGravity = 9.81F;
constexpr btScalar designDensity = 1.225F;

/// Returns the power of an ideal disc that holds `thrust` newtons, W. `radius` is in metres.
btScalar hoverPowerOf(btScalar thrust, btScalar radius) {
    return thrust * btSqrt(thrust / (2 * designDensity * SIMD_PI * radius * radius));
}

struct CraftAxes {
    CraftAxes(const btVector3& forward, const btVector3& up)
        : above(btVector3(up).safeNormalize()),
          right(forward.cross(above).safeNormalize()),
          ahead(above.cross(right)) {}

    btVector3 above, right, ahead;
};

}  // namespace

MultirotorSettings quadcopter(const Environment& environment, btScalar mass, btScalar size,
                              const btVector3& forward, const btVector3& up) {
    const auto unit = btScalar(environment.metersPerUnit());
    const CraftAxes axes(forward, up);
    PropellerSettings propeller;
    propeller.axis = axes.above;
    propeller.diameter = 0.55F * size;
    propeller.efficiency = 0.6F;  // Small blades have a low Reynolds number.
    propeller.power = hoverPowerOf(2.2F * mass * designGravity / 4, propeller.diameter * unit / 2) /
                      propeller.efficiency;

    MultirotorSettings settings;
    for (const int ahead : {1, -1}) {
        for (const int right : {1, -1}) {
            propeller.position = (axes.ahead * btScalar(ahead) + axes.right * btScalar(right)) *
                                 (size * SIMDSQRT12 / 2);
            propeller.handedness = ahead == right ? Handedness::Right : Handedness::Left;
            settings.propellers.push_back(propeller);
        }
    }
    settings.dragArea = 0.2F * size * size;
    settings.controller = {forward, up};
    settings.controller.maxClimbRate = 3 / unit;
    // Craft of one shape move alike in times that grow as the root of their size.
    settings.controller.responseTime = btMax<btScalar>(0.25F * btSqrt(size * unit), 0.12F);
    return settings;
}

HelicopterSettings helicopter(const Environment& environment, btScalar mass, btScalar radius,
                              const btVector3& forward, const btVector3& up) {
    const auto unit = btScalar(environment.metersPerUnit());
    const CraftAxes axes(forward, up);
    const btScalar weight = mass * designGravity;
    const btScalar meters = radius * unit;
    const btScalar densityArea = designDensity * SIMD_PI * meters * meters;

    // The blades hover at a thrust coefficient of 0.07 times their solidity, which is half of their
    // stall. A heavy rotor gets wider blades, to keep its tips well below the speed of sound.
    constexpr btScalar bladeLoading = 0.07F;
    const btScalar tipSpeed =
        btMin<btScalar>(btSqrt(weight / (densityArea * 0.05F * bladeLoading)), 215);
    const auto solidityFor = [&](btScalar thrust, btScalar radiusShare, btScalar loading) {
        return thrust / (densityArea * radiusShare * radiusShare * tipSpeed * tipSpeed * loading);
    };
    const auto bladed = [](RotorSettings rotor, btScalar solidity, btScalar mostForTwo) {
        rotor.blades = solidity < mostForTwo ? 2 : 4;
        rotor.chord = solidity * SIMD_PI * rotor.radius / btScalar(rotor.blades);
        return rotor;
    };

    HelicopterSettings settings;
    settings.mainRotor = bladed({axes.above * (0.3F * radius), axes.above, radius},
                                solidityFor(weight, 1, bladeLoading), 0.07F);
    settings.mainRotor.twist = -0.14F;
    settings.mainRotor.hingeOffset = 0.05F;
    settings.rotorSpeed = tipSpeed / meters;
    constexpr btScalar figureOfMerit = 0.65F;
    const btScalar hoverPower = hoverPowerOf(weight, meters) / figureOfMerit;
    settings.power = 1.7F * hoverPower;
    // A gearbox loses about a hundredth of the torque that it is built for.
    settings.mainRotor.friction = 0.01F * settings.power / (settings.rotorSpeed * unit * unit);

    // The tail rotor is lightly loaded in a hover, so that it can hold the engine's full torque.
    constexpr btScalar tailArm = 1.22F;
    constexpr btScalar tailRadius = 0.19F;
    const btScalar tailThrust = hoverPower / (tipSpeed * tailArm);
    settings.tailRotor = bladed(
        {(axes.above * 0.15F - axes.ahead * tailArm) * radius, axes.right, tailRadius * radius},
        solidityFor(tailThrust, tailRadius, 0.05F), 0.18F);
    settings.tailRotor->hingeOffset = 0;

    // Real fuselages have about 1 m² at 1,000 kg, and grow as the mass to the power of two thirds.
    settings.dragArea = 0.01F * std::cbrt(mass * mass) / (unit * unit);
    settings.controller = {forward, up};
    settings.controller.maxTilt = 0.35F;
    settings.controller.maxYawRate = btMin<btScalar>(1.8F / btSqrt(meters), 3);
    settings.controller.maxClimbRate = btMin<btScalar>(2 * btSqrt(meters), 5) / unit;
    settings.controller.responseTime = btMax<btScalar>(0.22F * btSqrt(meters), 0.2F);
    return settings;
}

}  // namespace bt_fluid
