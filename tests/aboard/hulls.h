#pragma once

#include <gmock/gmock.h>

#include "tests/support/meshes.h"

namespace bt_fluid::testing {

/// An open box, by its outer sizes. Its origin is `keel` above its bottom.
struct Tub {
    double length = 4, height = 0.6, beam = 1.5;
    double wall = 0.03;
    double keel = 0.2;

    double outline() const { return length * height * beam; }
    double floorArea() const { return (length - 2 * wall) * (beam - 2 * wall); }
    double capacity() const { return floorArea() * (height - wall); }
    double material() const { return outline() - capacity(); }
    double draftFor(double mass) const { return mass / (1000 * length * beam); }
    /// The pose at which it floats level with a mass in all.
    btTransform afloat(double mass) const { return at(0, keel - draftFor(mass), 0); }
    double floor() const { return wall - keel; }
    double rim() const { return height - keel; }

    /// A bottom and four walls, which overlap at the corners.
    std::vector<std::pair<Shape, btTransform>> planks() const {
        std::vector<std::pair<Shape, btTransform>> all{
            {box(length, wall, beam), at(0, wall / 2 - keel, 0)}};
        for (const double side : {-0.5, 0.5}) {
            all.emplace_back(box(length, height, wall),
                             at(0, height / 2 - keel, side * (beam - wall)));
            all.emplace_back(box(wall, height, beam),
                             at(side * (length - wall), height / 2 - keel, 0));
        }
        // Bullet's default margin is thicker than a plank.
        for (const auto& plank : all) plank.first->setMargin(btScalar(std::min(wall / 4, 0.04)));
        return all;
    }
    Shape ofPlanks() const { return compound(planks()); }
};

/// The 20 m ship of the cases, which floats 1.67 m deep at 200 t.
inline constexpr Tub ship{20, 4, 6, 0.3, 1};

/// A double-ended hull 5 m long and 1 m wide, with hollow ends and a rim that rises toward them.
/// `inset` moves it inward, for the inner skin.
inline Point canoePoint(double along, double around, double inset) {
    const double taper = std::pow(1 - along * along, 1.3);
    const double rim = 0.2 + 0.25 * along * along;
    const double depth = rim + 0.25 - inset;
    return {(2.5 - inset) * along,
            rim - depth * std::pow(std::abs(std::cos(around)), 0.6) * (std::abs(around) < 1.57),
            (0.02 + 0.48 * taper + 0.01 - inset) * std::sin(around)};
}

template <class Place>
Surface gridOf(int rows, int columns, const Place& place) {
    Surface surface;
    for (int i = 0; i < rows; ++i) {
        for (int j = 0; j < columns; ++j) {
            surface.push_back({place(i, j), place(i + 1, j), place(i + 1, j + 1)});
            surface.push_back({place(i, j), place(i + 1, j + 1), place(i, j + 1)});
        }
    }
    return surface;
}

/// The canoe's skin, of no thickness. Its first and last rows close its ends.
inline Point canoeNode(int row, int column, double inset) {
    const int station = std::clamp(row, 1, 17) - 9;
    Point point = canoePoint(station / 8.0, pi * (column / 8.0 - 0.5), inset);
    if (row == 0 || row == 18) point = {point.x, 0.45, 0};
    return point;
}

inline Surface canoeSkin(double inset = 0) {
    return gridOf(18, 8, [=](int i, int j) { return canoeNode(i, j, inset); });
}

/// The same with walls 2 cm thick.
inline Surface thickCanoe() {
    Surface surface = canoeSkin() + insideOut(canoeSkin(0.02));
    for (const int column : {0, 8}) {
        surface =
            surface + gridOf(18, 1, [=](int i, int j) { return canoeNode(i, column, 0.02 * j); });
    }
    return surface;
}

inline void holdStill(btRigidBody& body) {
    body.setLinearFactor({0, 0, 0});
    body.setAngularFactor(0);
    body.setActivationState(DISABLE_DEACTIVATION);
}

inline btVector3 placeOn(const btRigidBody& carrier, const btRigidBody& body) {
    return carrier.getWorldTransform().invXform(body.getCenterOfMassPosition());
}

inline std::vector<WaterEvent> waterEventsOf(Environment& environment) {
    std::vector<WaterEvent> events;
    while (const auto event = environment.nextWaterEvent()) events.push_back(*event);
    return events;
}

inline void collect(Environment& environment, SplashEvent::Kind kind,
                    std::vector<SplashEvent>& events) {
    while (const auto event = environment.nextSplashEvent()) {
        if (event->kind == kind) events.push_back(*event);
    }
}

}  // namespace bt_fluid::testing
