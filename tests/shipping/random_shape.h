#pragma once

#include "tests/support/dice.h"

namespace bt_fluid::testing {

/// No wider than twice `size`.
inline Shape randomShape(Dice& dice, double size) {
    const auto x = btScalar(size * dice.scale(0.05, 1));
    const auto y = btScalar(size * dice.scale(0.05, 1));
    const auto z = btScalar(size);
    switch (dice.below(7)) {
        case 0:
            return sphere(size / 2);
        case 1:
            return std::make_shared<btCapsuleShape>(x / 2, z);
        case 2:
            return std::make_shared<btCylinderShape>(vec(x, y, x) / 2);
        case 3:
            return std::make_shared<btConeShape>(x / 2, z);
        case 4: {
            auto hull = std::make_shared<btConvexHullShape>();
            for (int i = 0; i < 8; ++i) {
                const auto reach = btScalar(dice.between(0.3, 0.5));
                hull->addPoint(vec(i % 2 == 0 ? x : -x, i % 4 < 2 ? y : -y, i < 4 ? z : -z) *
                               reach);
            }
            hull->setMargin(0);
            return hull;
        }
        case 5:
            return compound(
                {{box(x / 3, y, z), at(x / 2, 0, 0)}, {box(x / 3, y, z), at(-x / 2, 0, 0)}});
        default:
            return box(x, y, z);
    }
}

}  // namespace bt_fluid::testing
