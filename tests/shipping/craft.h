#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "tests/support/pool.h"

namespace bt_fluid::testing {

enum class Fitting { Hull, Wings, Arcade, Propeller, Sail, Flooding, Keel, Spin, Rotor };
inline constexpr Fitting everyFitting[] = {Fitting::Hull,      Fitting::Wings, Fitting::Arcade,
                                           Fitting::Propeller, Fitting::Sail,  Fitting::Flooding,
                                           Fitting::Keel,      Fitting::Spin,  Fitting::Rotor};

/// The shape and the mass that the fittings suit.
inline Shape craftsShape() {
    return box(4, 1, 2);
}
inline constexpr Kilograms craftsMass{1500};

/// An action of one kind, at work. `on` is a body, or a multibody and a link.
template <class... On>
std::unique_ptr<Action> fit(Fitting fitting, Environment& environment, On&&... on) {
    switch (fitting) {
        case Fitting::Hull: {
            BuoyancySettings finned{nullptr, {rudderAt(vec(-2.4, -0.3, 0), 0.5F, 0.3F)}};
            finned.up = vec(0, 1, 0);  // It may be made while it lies on its side.
            auto hull = std::make_unique<BuoyancyAction>(environment, on..., finned);
            hull->setRudder(0.3F);
            return hull;
        }
        case Fitting::Wings: {
            const Wing wing{vec(0, 1, 0), vec(1, 0, 0), vec(0, 1, 0), 8, 1};
            const Wing tail{vec(-3, 1, 0), vec(1, 0, 0), vec(0, 1, 0), 3, 0.6F};
            return std::make_unique<AeroAction>(environment, on...,
                                                AeroSettings{nullptr, {wing, tail}});
        }
        case Fitting::Arcade:
            return std::make_unique<ArcadeAeroAction>(
                environment, on..., ArcadeAeroSettings{vec(1, 0, 0), vec(0, 1, 0), 10});
        case Fitting::Propeller: {
            auto screw = std::make_unique<PropellerAction>(
                environment, on...,
                PropellerSettings{vec(-2, -0.5, 0), vec(1, 0, 0), 0.3F, 2e3F, Medium::Water});
            screw->setThrottle(1);
            return screw;
        }
        case Fitting::Sail:
            return std::make_unique<SailAction>(environment, on..., SailSettings{});
        case Fitting::Flooding: {
            auto hold = std::make_unique<FloodingAction>(environment, on..., FloodingSettings{});
            hold->setWater(0, 0.1F);
            hold->addHole({vec(1, -0.5, 0), 1e-4F});
            return hold;
        }
        case Fitting::Keel:
            return std::make_unique<SelfRightingAction>(environment, on...,
                                                        SelfRightingSettings{200});
        case Fitting::Rotor: {
            auto fan = std::make_unique<RotorAction>(environment, on...,
                                                     RotorSettings{vec(0, 2, 0), vec(1, 0, 0)});
            fan->setCollective(0.2F);
            fan->setSpeed(60);
            return fan;
        }
        case Fitting::Spin:
            break;
    }
    return std::make_unique<SpinAction>(environment, on..., SpinSettings{});
}

/// One action of every kind.
template <class... On>
std::vector<std::unique_ptr<Action>> fitAll(Environment& environment, On&&... on) {
    std::vector<std::unique_ptr<Action>> actions;
    for (const Fitting fitting : everyFitting) actions.push_back(fit(fitting, environment, on...));
    return actions;
}

/// A low swell under a gusty breeze.
inline void stirUp(Pool& pool) {
    pool.water.setSettings({1000, 0, vec(0.3, 0, 0), {{0.2F, 20}, {0.05F, 7, vec(1, 0, 2)}}});
    pool.environment.setAir({vec(3, 0, 4), {1}});
}

inline bool isSound(const btRigidBody& body) {
    return std::isfinite(body.getWorldTransform()(vec(1, 1, 1)).length() +
                         body.getLinearVelocity().length() + body.getAngularVelocity().length());
}

}  // namespace bt_fluid::testing
