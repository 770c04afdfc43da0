#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include "bt_fluid/rotation.h"
#include "bt_fluid/shapes.h"
#include "demos/scenes/angles.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/duck.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar radius = 0.5F;
constexpr btScalar density = 150;
constexpr btScalar beachHeight = 0.5F;

/// A doll on a ball, facing +z.
Parts rolyPoly(btScalar size) {
    const Paint red = gloss(0xd92b2b);
    const Paint white = gloss(0xf7f3ea);
    const Paint black = gloss(0x18181c);
    Parts parts{sphere(1, red),
                cylinder(1.005F, 0.16F, white),
                cylinder(0.5F, 0.12F, white, at(0, 0.93F, 0)),
                sphere(0.6F, red, at(0, 1.45F, 0)),
                sphere(0.46F, gloss(0xffd9b8), at(0, 1.45F, 0.2F)),
                sphere(0.15F, white, at(0, 2.12F, 0)),
                sphere(0.06F, red, at(0, 1.4F, 0.65F)),
                sphere(0.09F, black, at(0, 0.38F, 0.9F)),
                sphere(0.09F, black, at(0, 0.66F, 0.73F))};
    for (const btScalar side : {-1.0F, 1.0F}) {
        parts.push_back(sphere(0.06F, black, at(side * 0.16F, 1.56F, 0.59F)));
        parts.push_back(sphere(0.24F, red, at(side * 0.85F, 0.6F, 0.15F)));
    }
    return {{merged(parts), gloss(0xffffff), at(0, 0, 0), {size, size, size}}};
}

class Ducks : public Scene {
public:
    explicit Ducks(const Values& values) : Scene(values) {
        // There are many small sources, whose rings need not travel far.
        wakes_ = {32, 64};
        addWater();
        addSeaBed(*this, 8);
        addShore();
        addFlock();
        Object& box = addBody("Box", keep<btBoxShape>(btVector3(2.5F, 2.5F, 2.5F)), 500,
                              at(0, 200, 0, {1, 0, 0}, 30) * at(0, 0, 0, {0, 0, 1}, 30),
                              Parts{woodenCrate(5)});
        makeFloat(box);

        const auto setWeight = [this](btScalar mass) {
            for (SelfRightingAction* weight : weights_)
                weight->setSettings({mass, {0, -radius, 0}});
        };
        setWeight(settings().slider({"Weight", 5, 0, 30, "kg"}, setWeight));
        view_ = {{0.8F, 0, 0}, 30, btRadians(32), btRadians(27)};
    }

    void present(Overlay& overlay) const override {
        int upright = 0;
        btScalar worst = 0;
        for (const Object* duck : ducks_) {
            const btScalar tilt = btDegrees(tiltOf(duck->pose()));
            upright += tilt < 5 ? 1 : 0;
            worst = btMax(worst, tilt);
        }
        overlay.readout("Ducks upright within 5°",
                        fixed(upright, 0) + " of " + fixed(double(ducks_.size()), 0));
        overlay.readout("Greatest tilt", fixed(worst, 1, "°"));
        overlay.readout("Roly-poly's tilt", fixed(btDegrees(tiltOf(rolyPoly_->pose())), 1, "°"));
    }

    /// Knocks over what was clicked.
    void click(const Hit& hit) override {
        if (!hit.object || hit.object->body->isStaticObject()) return;
        btRigidBody& body = *hit.object->body;
        body.applyTorqueImpulse(torqueImpulseFor(body, 8 * hit.normal.cross({0, 1, 0})));
        body.activate();
    }

private:
    void addFlock() {
        constexpr int side = 10;
        constexpr btScalar pitch = 1.7F;
        const Part look = duck();
        for (int made = 0; made < side * side; ++made) {
            // Of equal splashes, the first get the wakes, so the order is spread over the flock.
            const int i = made * 37 % (side * side);
            const int row = i / side;
            const btTransform pose =
                at((btScalar(i % side) - 4.5F) * pitch, 10, (btScalar(row) - 4.5F) * pitch,
                   {0, 1, 0}, 180 * scatter(i + 1));
            ducks_.push_back(&addWeighted("Duck", pose, {look}));
        }
    }

    void addShore() {
        const btVector3 center(15, 0, 1);
        const std::vector<ProfilePoint> profile{
            {0, beachHeight}, {3.6F, beachHeight}, {4.3F, 0.38F}, {5, 0.1F},
            {5.6F, -0.3F},    {7.5F, -2.5F},       {11.5F, -8}};
        const Triangles sand = revolve(profile, 48);
        btConvexHullShape& shape = convexShape(*this, cornersOf(sand));
        shape.setMargin(0);
        shape.recalcLocalAabb();
        addBody("Shore", shape, 0, at(center.x(), 0, center.z()),
                Parts{{meshOf(sand), {rgb(0xe6d3a3), Finish::Sand}}});
        rolyPoly_ = &addWeighted(
            "Roly-poly", at(center.x() - 2.5F, beachHeight + radius, center.z() + 1, {0, 0, 1}, 70),
            rolyPoly(radius));
    }

    Object& addWeighted(const std::string& name, const btTransform& pose, Parts parts) {
        Object& object = addBody(name, ball_, mass_, pose, std::move(parts));
        makeFloat(object);
        weights_.push_back(&keep<SelfRightingAction>(environment(), *object.body));
        return object;
    }

    btSphereShape& ball_ = keep<btSphereShape>(radius);
    btScalar mass_ = density * *volumeOf(ball_);
    std::vector<const Object*> ducks_;
    std::vector<SelfRightingAction*> weights_;
    const Object* rolyPoly_ = nullptr;
};

}  // namespace

SceneEntry ducksScene() {
    return {"ducks", "A box from 200 m scatters a hundred ducks, which right themselves.",
            construct<Ducks>, "Click a duck or the roly-poly to knock it over."};
}

}  // namespace bt_fluid::demos
