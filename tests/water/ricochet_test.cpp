#include <gtest/gtest.h>

#include "tests/support/pool.h"

namespace bt_fluid::testing {
namespace {

struct Shot {
    double radius;
    double density;
    double speed;
    double slope;
};

double rangeOf(const Shot& shot, double height, double step) {
    Pool pool;
    pool.timeStep = step;
    const Floater& ball =
        pool.addFloating(sphere(shot.radius), Density{shot.density}, at(0, height, 0));
    ball.body.setLinearVelocity(vec(shot.speed, -shot.speed * shot.slope, 0));
    pool.run(Seconds{2});
    return ball.body.getCenterOfMassPosition().x();
}

/// The reference is the same shot at 2,000 Hz, where a step is a small part of the skip.
TEST(Ricochet, CarriesAsFarWhereverInAStepTheBallMeetsTheWater) {
    for (const Shot& shot :
         {Shot{0.07, 7656, 300, 0.05}, Shot{0.02, 11300, 200, 0.03}, Shot{0.2, 2700, 100, 0.08}}) {
        for (const double height : {3.0, 3.05, 3.1, 3.15, 3.2, 3.25}) {
            const double reference = rangeOf(shot, height, 1.0 / 2000);
            for (const double step : everyStep) {
                EXPECT_NEAR(rangeOf(shot, height, step) / reference, 1, 0.2)
                    << "radius " << shot.radius << " from " << height << " at " << step;
            }
        }
    }
}

}  // namespace
}  // namespace bt_fluid::testing
