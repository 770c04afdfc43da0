#include "demos/scenes/boat_body.h"

#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include "bt_fluid/rotation.h"

namespace bt_fluid::demos {

Object& addBoat(Scene& scene, std::string name, const BoatDesign& design, const btVector3& place,
                btScalar heading, Parts parts) {
    auto& shape = *scene.keep<std::unique_ptr<btConvexHullShape>>(convexShapeOf(design.sections));
    Object& boat =
        scene.addBody(std::move(name), shape, design.mass,
                      at(place.x(), -design.waterline, place.z(), {0, 1, 0}, -btDegrees(heading)),
                      std::move(parts));
    boat.body->setMassProps(design.mass, design.inertia);
    boat.body->updateInertiaTensor();
    scene.makeFloat(boat, design.buoyancy);
    return boat;
}

void addMark(Scene& scene, const btVector3& place, const Color& color) {
    const Paint paint{color, Finish::Gloss};
    const Parts parts{sphere(0.7F, paint), cone(0.62F, 1.7F, paint, at(0, 1.1F, 0)),
                      cylinder(0.37F, 0.25F, gloss(0xf4f3ee), at(0, 1.1F, 0))};
    Object& mark = scene.addBody("Mark", scene.keep<btSphereShape>(0.7F), 500, at(place),
                                 Parts{{merged(parts), gloss(0xffffff)}});
    mark.body->setLinearFactor({0, 1, 0});
    scene.makeFloat(mark);
    scene.keep<SelfRightingAction>(scene.environment(), *mark.body,
                                   SelfRightingSettings{300, {0, -0.7F, 0}});
}

}  // namespace bt_fluid::demos
