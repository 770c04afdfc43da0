#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <optional>
#include <utility>

#include "demos/scenes/catalog.h"
#include "demos/scenes/duck.h"
#include "demos/scenes/props.h"
#include "demos/scenes/swimmer.h"
#include "demos/scenes/valley.h"

namespace bt_fluid::demos {

namespace {

using valley::highPond;
using valley::lowPond;

/// The autopilot walks round the low pond this far from its middle, m.
constexpr btScalar pathRadius = lowPond.radius + 1.5F;
constexpr int waypoints = 8;

/// On the ground, from the near shore, at 0, round the pond's closed end to the far shore.
btVector3 waypoint(int index) {
    const btScalar angle = SIMD_PI * btScalar(index) / waypoints;
    const btScalar x = lowPond.x + pathRadius * btSin(angle);
    const btScalar z = pathRadius * btCos(angle);
    return {x, valley::groundAt(x, z), z};
}

class RiverScene : public Scene {
public:
    explicit RiverScene(const Values& values) : Scene(values), swimmer_(*this, waypoint(0)) {
        valley::build(*this);
        auto& trunk = keep<btCylinderShapeX>(btVector3(1.1F, 0.2F, 0.2F));
        const Parts log{{meshOf(logSurface(1.1F, 0.2F)), {rgb(0x6e4a2c), Finish::Wood}},
                        {meshOf(logSurface(1.11F, 0.17F)), {rgb(0xd9b47c)}}};
        auto& ball = keep<btSphereShape>(0.3F);
        Part duckling = duck();
        duckling.scale *= 0.7F;
        for (int i = 0; i < 18; ++i) {
            const btVector3 place = valley::midstreamAt(highPond.x - 2 + 1.9F * btScalar(i));
            const btTransform pose = at(place.x(), place.y() + 0.6F, place.z() + scatter(i),
                                        {0, 1, 0}, 40 * scatter(-i));
            Object& object = i % 3 == 0 ? addBody("Log", trunk, 160, pose, log)
                                        : addBody("Duck", ball, 25, pose, Parts{duckling});
            if (i % 3 != 0) object.body->setAngularFactor({0, 1, 0});
            makeFloat(object);
            drifters_.push_back({object.body});
        }
        view_ = {{11, 0, 0}, 25, btRadians(72), btRadians(19)};
    }

    void present(Overlay& overlay) const override {
        const btVector3 velocity = swimmer_.object().body->getLinearVelocity() * btVector3(1, 0, 1);
        const bool wet = swimmer_.object().buoyancy->submergedFraction() > 0;
        const char* gait = !wet ? "On foot" : swimmer_.standing() ? "Wading" : "Swimming";
        overlay.readout(gait, fixed(velocity.length(), 1, "m/s"));
        if (across_) overlay.readout("Across the pond", fixed(*across_, 1, "s"));
        if (round_) overlay.readout("Round the pond", fixed(*round_, 1, "s"));
        overlay.readout("Carried down", std::to_string(arrivals_));
    }

private:
    /// A log or a duck.
    struct Drifter {
        btRigidBody* body;
        btScalar secondsInLowPond = 0;
    };

    static Triangles logSurface(btScalar halfLength, btScalar radius) {
        return revolveAboutX(
            {{0, -halfLength}, {radius, -halfLength}, {radius, halfLength}, {0, halfLength}}, 14);
    }

    void update(btScalar timeStep, const Controls& controls) override {
        recycle(timeStep);
        if (!playerInControl()) return tour(timeStep);
        swimmer_.move(controls.forward, 2.5F * controls.right, timeStep);
        view_ = {{0, 0.7F, 0}, 8, 0, btRadians(20), &swimmer_.object(), btVector3(1, 0, 0)};
    }

    /// Swims across the low pond and walks back round it, against the clock.
    void tour(btScalar timeStep) {
        legSeconds_ += timeStep;
        const btVector3 goal = waypoint(goal_);
        swimmer_.move(1, swimmer_.turnToward(goal), timeStep);
        if (((goal - swimmer_.position()) * btVector3(1, 0, 1)).length() > 0.8F) return;
        if (goal_ == waypoints) across_ = std::exchange(legSeconds_, btScalar(0));
        if (goal_ == 0) round_ = std::exchange(legSeconds_, btScalar(0));
        goal_ = goal_ == 0 ? waypoints : goal_ - 1;
    }

    /// What has lain a while in the low pond is dropped into the high one, one at a time.
    void recycle(btScalar timeStep) {
        sinceDrop_ += timeStep;
        for (Drifter& drifter : drifters_) {
            if (drifter.body->getCenterOfMassPosition().x() < lowPond.x - lowPond.radius) continue;
            if (drifter.secondsInLowPond == 0) ++arrivals_;
            drifter.secondsInLowPond += timeStep;
            if (drifter.secondsInLowPond < 8 || sinceDrop_ < 2.5F) continue;
            drifter.body->setCenterOfMassTransform(at(highPond.x - 1, highPond.level + 3,
                                                      2 * scatter(drops_), {0, 1, 0},
                                                      50 * scatter(-drops_)));
            environment().setVelocity(*drifter.body, {0, 0, 0}, {0, 0, 0});
            drifter.secondsInLowPond = sinceDrop_ = 0;
            ++drops_;
        }
    }

    Swimmer swimmer_;
    std::vector<Drifter> drifters_;
    int arrivals_ = 0;
    int drops_ = 0;
    btScalar sinceDrop_ = 0;
    int goal_ = waypoints;
    btScalar legSeconds_ = 0;
    std::optional<btScalar> across_, round_;
};

}  // namespace

SceneEntry riverScene() {
    return {"river",
            "A river carries logs and ducks from a high pond to a low one, where you swim.",
            construct<RiverScene>,
            "W, S: walk or swim\n"
            "A, D: turn"};
}

}  // namespace bt_fluid::demos
