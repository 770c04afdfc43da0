#include "demos/scenes/rowing_boat.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include "demos/scenes/angles.h"
#include "demos/scenes/planked_hull.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar planking = 0.07F;
constexpr btScalar boatFloor = -0.13F;
constexpr btScalar gunwale = 0.33F;
constexpr btScalar halfBeam = 0.8F;
constexpr btScalar bucket = 0.03F;  // m³
constexpr Paint varnish{rgb(0xd2a561), Finish::Wood};

std::vector<HullStation> boatStations() {
    const auto station = [](btScalar x, btScalar rake, btScalar bottom, btScalar top,
                            btScalar sheer) {
        return HullStation{{x - rake, boatFloor - planking, bottom}, {x, gunwale + sheer, top}};
    };
    return {station(-1.8F, -0.1F, 0.45F, 0.6F, 0.04F), station(-0.6F, 0, 0.62F, halfBeam, 0),
            station(0.6F, 0, 0.6F, halfBeam, 0), station(1.6F, 0.15F, 0.36F, 0.56F, 0.06F),
            station(2.4F, 0.4F, 0.07F, 0.09F, 0.16F)};
}

/// Joins two bodies about an axis through a point of the world. Its angle is 0 now.
btHingeConstraint& hingeBetween(Scene& scene, btRigidBody& a, btRigidBody& b,
                                const btVector3& pivot, const btVector3& axis) {
    const btTransform frame(shortestArcQuat({0, 0, 1}, axis), pivot);
    auto& hinge = scene.keep<btHingeConstraint>(a, b, a.getWorldTransform().inverseTimes(frame),
                                                b.getWorldTransform().inverseTimes(frame), true);
    scene.world().addConstraint(&hinge, true);
    return hinge;
}

void turnTo(btHingeConstraint& hinge, btScalar angle, btScalar timeStep) {
    constexpr btScalar strongest = 400;  // N·m
    hinge.enableAngularMotor(true, btClamped<btScalar>(12 * (angle - hinge.getHingeAngle()), -3, 3),
                             strongest * timeStep);
}

void stopCollisionsOf(Scene& scene, btRigidBody& body) {
    scene.world().removeRigidBody(&body);
    scene.world().addRigidBody(&body, btBroadphaseProxy::DebrisFilter, 0);
}

}  // namespace

RowingBoat::RowingBoat(Scene& scene, const btVector3& place) : scene_(scene) {
    const std::vector<HullStation> stations = boatStations();
    PlankedHull hull(scene, stations, planking, gloss(0xf2c230), varnish);
    hull.addBlock({0.3F, 0.04F, 1.15F}, at(-1.45F, 0.18F, 0), varnish);
    hull.addBlock({0.3F, 0.04F, 1.08F}, at(1.35F, 0.2F, 0), varnish);
    hull.parts.push_back(box({0.3F, 0.04F, 1.45F}, varnish, at(0.15F, 0.15F, 0)));
    object_ = &scene.addBody("Rowing boat", hull.shape, 150, at(place), hull.parts);
    scene.makeFloat(*object_);
    // The boat swamps without this action. It is here to tell where the water's surface is.
    flooding_ = &scene.keep<FloodingAction>(scene.environment(), *object_->body);
    room_ = &scene.keepSeaOutOf(roomWithin(*object_, stations, planking / 2));
    oars_ = {addOar(scene, -1), addOar(scene, 1)};
}

RowingBoat::Oar RowingBoat::addOar(Scene& scene, btScalar side) {
    const btVector3 pivot = object_->pose()({-0.3F, gunwale + 0.06F, side * halfBeam});
    auto& pin = scene.keep<btSphereShape>(0.25F);
    Object& oarlock = scene.addBody("Oarlock", pin, 8, at(pivot),
                                    Parts{cylinder(0.03F, 0.14F, {rgb(0x555a60), Finish::Metal})});
    auto& shape = scene.keep<btCompoundShape>();
    const auto addBox = [&](const btVector3& half, btScalar out) {
        auto& part = scene.keep<btBoxShape>(half);
        part.setMargin(0.005F);
        shape.addChildShape(at(0, 0, side * out), &part);
    };
    addBox({0.02F, 0.02F, 0.95F}, -0.1F);
    addBox({0.012F, 0.11F, 0.3F}, 1.15F);
    Object& oar = scene.addBody("Oar", shape, 5, at(pivot + btVector3(0, 0, side * 0.4F)), varnish);
    scene.makeFloat(oar);
    stopCollisionsOf(scene, *oarlock.body);
    stopCollisionsOf(scene, *oar.body);
    // A positive sweep takes the blade forward, and a positive lift raises it.
    return {&hingeBetween(scene, *object_->body, *oarlock.body, pivot, {0, side, 0}),
            &hingeBetween(scene, *oarlock.body, *oar.body, pivot, {-side, 0, 0})};
}

btVector3 RowingBoat::seat() const {
    return object_->pose()({0.1F, boatFloor, 0});
}

bool RowingBoat::holds(const btVector3& feet) const {
    const btVector3 place = object_->pose().invXform(feet);
    return btFabs(place.x()) < 1.8F && btFabs(place.z()) < 0.65F &&
           btFabs(place.y() - boatFloor) < 0.25F;
}

btScalar RowingBoat::swamped() const {
    const WaterAboard water = flooding_->waterIn(0);
    return water.volume / water.capacity;
}

void RowingBoat::obey(const Orders& orders, btScalar timeStep) {
    const bool bails = orders.bail && swamped() > 0;
    const bool rows = !bails && (orders.stroke != 0 || orders.turn != 0);
    phase_ += (bails ? 11 : rows ? 3.2F : 0) * timeStep;
    if (phase_ > SIMD_2_PI) {
        phase_ -= SIMD_2_PI;
        if (bails) throwBucket();
    }
    for (std::size_t i = 0; i < 2; ++i) {
        const btScalar pull =
            rows ? btClamped<btScalar>(orders.stroke + (i == 0 ? 1 : -1) * orders.turn, -1, 1) : 0;
        turnTo(*oars_[i].sweep, 0.65F * pull * btCos(phase_), timeStep);
        const btScalar dip = pull != 0 ? btClamped<btScalar>(3 * btSin(phase_), -1, 1) : -1;
        turnTo(*oars_[i].lift, -0.14F - 0.3F * dip, timeStep);
    }

    btRigidBody& body = *object_->body;
    if (rows || orders.lean != 0) body.activate();
    if (orders.lean != 0) {
        // The rower leans out until the gunwale dips, and no further.
        const btVector3 edge =
            object_->pose()({0, gunwale, orders.lean > 0 ? halfBeam : -halfBeam});
        const btVector3 arm = edge - body.getCenterOfMassPosition();
        const Water& sea = *scene_.waters().front().water;
        const btScalar rise = (body.getVelocityInLocalPoint(arm) - sea.velocityAt(edge)).y();
        const btScalar push = 15000 * (edge.y() - sea.heightAt(edge) + 0.35F) + 1500 * rise;
        body.applyForce({0, -btFabs(orders.lean) * btClamped<btScalar>(push, 0, 4000), 0}, arm);
    }
    // The sea is drawn across a boat that it has filled.
    room_->active = swamped() < 0.95F;
}

void RowingBoat::throwBucket() {
    object_->buoyancy->bail(bucket);
    const btTransform pose = object_->pose();
    Splash splash{0, scene_.environment().time(), pose({0, gunwale + 0.3F, 0.5F})};
    splash.radius = 0.12F;
    splash.spraySpeed = 3;
    splash.throwing = object_->body->getLinearVelocity() + pose.getBasis() * btVector3(0, 0, 2.5F);
    scene_.addSplash(splash);
}

void RowingBoat::present(Overlay& overlay) const {
    const WaterAboard water = flooding_->waterIn(0);
    const Triangles surface = sectionOf(*room_, water.up, water.level);
    if (water.volume < 0.005F || !room_->active || surface.empty()) return;
    overlay.parts.push_back(
        {meshOf(surface), {rgb(0x1b6f86), Finish::Gloss, 0.75F}, object_->pose()});
}

}  // namespace bt_fluid::demos
