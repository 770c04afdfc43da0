#pragma once

#include <cmath>

#include "tests/support/meshes.h"

namespace bt_fluid::testing {

inline WaterSettings withWakes(WaterSettings settings = {}) {
    settings.wakes.emplace();
    return settings;
}

/// Wigley's hull along x, a tenth of its length wide and a sixteenth deep, with upright topsides.
/// Its origin is in the waterline.
inline Shape wigleyHull(double length) {
    constexpr int stations = 24;
    constexpr int levels = 6;
    const auto corner = [&](int i, int j, double side) {
        const double along = 2.0 * i / stations - 1;
        const double down = std::max(1 - double(j) / levels, 0.0);
        return Point{along * length / 2, j > levels ? length / 16 : -down * length / 16,
                     side * length / 20 * (1 - along * along) * (1 - down * down)};
    };
    Surface surface;
    for (int i = 0; i < stations; ++i) {
        for (int j = 0; j <= levels; ++j) {
            surface.push_back({corner(i, j, 1), corner(i + 1, j, 1), corner(i + 1, j + 1, 1)});
            surface.push_back({corner(i, j, 1), corner(i + 1, j + 1, 1), corner(i, j + 1, 1)});
            surface.push_back({corner(i, j, -1), corner(i + 1, j + 1, -1), corner(i + 1, j, -1)});
            surface.push_back({corner(i, j, -1), corner(i, j + 1, -1), corner(i + 1, j + 1, -1)});
        }
        constexpr int deck = levels + 1;
        surface.push_back({corner(i, deck, 1), corner(i + 1, deck, 1), corner(i + 1, deck, -1)});
        surface.push_back({corner(i, deck, 1), corner(i + 1, deck, -1), corner(i, deck, -1)});
    }
    return meshShape(surface);
}

/// A hull of 30 by 7 m with a pointed bow and stern, for 250 t.
inline Shape coasterHull() {
    auto shape = std::make_shared<btConvexHullShape>();
    for (const double y : {-2.0, 2.0}) {
        for (const double end : {-1.0, 1.0}) {
            shape->addPoint(vec(15 * end, y, 0));
            for (const double side : {-3.5, 3.5}) shape->addPoint(vec(7 * end, y, side));
        }
    }
    shape->setMargin(0);
    return shape;
}

/// Holds a body on a level, straight course along x, as a towing carriage does.
inline void tow(btRigidBody& body, double speed, double height) {
    body.setCenterOfMassTransform(at(body.getCenterOfMassPosition().x(), height, 0));
    body.setLinearFactor({0, 0, 0});
    body.setAngularFactor(0);
    body.setLinearVelocity(vec(speed, 0, 0));
    body.setActivationState(DISABLE_DEACTIVATION);
}

}  // namespace bt_fluid::testing
