#include "demos/scenes/swimmer.h"

#include <BulletCollision/CollisionShapes/btCapsuleShape.h>

namespace bt_fluid::demos {

namespace {

constexpr btScalar swimmerMass = 75;
constexpr btScalar swimmerRadius = 0.3F;
/// The capsule that it collides as would float like a cork. One this slim has a person's volume.
constexpr btScalar floatingRadius = 0.135F;
constexpr std::size_t limbCount = 4;

/// Its two arms and two legs come first.
Parts figure() {
    const Paint skin{rgb(0xe8b48a)};
    const Paint shirt{rgb(0xe8452c)};
    const Part arm = capsule(0.06F, 0.5F, skin);
    const Part leg = capsule(0.09F, 0.7F, {rgb(0x24406b)});
    return {arm,
            arm,
            leg,
            leg,
            capsule(0.19F, 0.35F, shirt, at(0, 0.22F, 0)),
            sphere(0.14F, skin, at(0, 0.73F, 0)),
            sphere(0.145F, gloss(0xffd23f), at(-0.025F, 0.765F, 0))};
}

}  // namespace

Swimmer::Swimmer(Scene& scene, const btVector3& feet)
    : object_(scene.addBody("Swimmer",
                            scene.keep<btCapsuleShape>(swimmerRadius, height - 2 * swimmerRadius),
                            swimmerMass, at(feet.x(), feet.y() + height / 2, feet.z()), figure())),
      legs_(scene.keep<CharacterAction>(scene.environment(), *object_.body)) {
    object_.body->setActivationState(DISABLE_DEACTIVATION);
    BuoyancySettings floating;
    floating.shape = &scene.keep<btCapsuleShape>(floatingRadius, height - 2 * floatingRadius);
    scene.makeFloat(object_, floating);
    pose(0, 0);
}

void Swimmer::move(btScalar effort, btScalar turn, btScalar timeStep, const Moves& moves) {
    heading_ -= turn * timeStep;
    object_.modelFrame = btTransform(btQuaternion({0, 1, 0}, heading_));
    legs_.setControls({facing() * effort + btVector3(0, moves.rise, 0), moves.jump, moves.climb});
    pose(effort, timeStep);
}

void Swimmer::sit(const btVector3& place, const btVector3& forward, btScalar phase) {
    heading_ = btAtan2(-forward.z(), forward.x());
    object_.modelFrame = btTransform(btQuaternion({0, 1, 0}, heading_), {0, -0.5F, 0});
    const btVector3 way = (place - position()) * btVector3(1, 0, 1);
    legs_.setControls({way.length() > 0.2F ? way : btVector3(0, 0, 0)});
    for (std::size_t limb = 0; limb < limbCount; ++limb)
        swingLimb(limb, limb < 2 ? 0.9F + 0.45F * btCos(phase) : 1.25F);
}

btScalar Swimmer::turnToward(const btVector3& place) const {
    const btVector3 way = place - position();
    const btScalar angle = btAtan2(way.cross(facing()).y(), way.dot(facing()));
    return btClamped(6 * angle, btScalar(-4), btScalar(4));
}

void Swimmer::pose(btScalar effort, btScalar timeStep) {
    const bool swimming = object_.buoyancy->submergedFraction() > 0.7F;
    stride_ += effort * (swimming ? 4 : 10) * timeStep;
    for (std::size_t limb = 0; limb < limbCount; ++limb) {
        const bool arm = limb < 2;
        const btScalar side = limb % 2 == 0 ? 1 : -1;
        btScalar swing = 0.6F * btFabs(effort) * btSin(stride_) * (arm ? side : -side);
        if (arm && swimming) swing = side * SIMD_HALF_PI - stride_;
        if (arm && legs_.climbing()) swing = 2.2F;
        swingLimb(limb, swing);
    }
}

void Swimmer::swingLimb(std::size_t limb, btScalar angle) {
    const bool arm = limb < 2;
    const btScalar side = limb % 2 == 0 ? 1 : -1;
    const btVector3 joint = arm ? btVector3(0, 0.48F, 0.25F * side) : btVector3(0, 0, 0.1F * side);
    object_.parts[limb].pose =
        btTransform(btQuaternion({0, 0, 1}, angle), joint) * at(0, arm ? -0.27F : -0.45F, 0);
}

}  // namespace bt_fluid::demos
