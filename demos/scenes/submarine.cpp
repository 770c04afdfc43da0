#include "demos/scenes/submarine.h"

#include "bt_fluid/shapes.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar hullRadius = 1.5F;
constexpr btScalar halfLength = 10;
constexpr btScalar reserveBuoyancy = 0.16F;
constexpr btScalar tail = -8.4F;
constexpr btScalar finSpan = 3.4F;
constexpr btScalar hub = -10.1F;

constexpr Paint yellow = gloss(0xf2c118);
constexpr Paint dark = gloss(0x23282e);

/// About the x axis: an ellipsoid of a nose, a tube and a parabolic tail.
Triangles body(int steps, int segments) {
    std::vector<ProfilePoint> profile{{0, -halfLength}};
    for (int i = steps; i >= 0; --i) {
        const btScalar share = btScalar(i) / btScalar(steps);
        profile.push_back({hullRadius * (1 - 0.9F * share * share), -3 - 7 * share});
    }
    for (int i = 0; i <= steps; ++i) {
        const btScalar angle = SIMD_HALF_PI * btScalar(i) / btScalar(steps);
        profile.push_back({i < steps ? hullRadius * btCos(angle) : 0, 7 + 3 * btSin(angle)});
    }
    return revolveAboutX(profile, segments);
}

/// A streamlined blade along y, about its middle.
Part blade(const btVector3& size, const Paint& paint, const btTransform& pose) {
    std::vector<btVector3> points;
    for (int i = 0; i < 24; ++i) {
        const btScalar x = btCos(SIMD_2_PI * btScalar(i) / 24);
        const btScalar z = btSin(SIMD_2_PI * btScalar(i) / 24) * (0.75F + 0.35F * x);
        points.push_back(btVector3(x, 0, z) * size / 2);
        for (const btScalar y : {-1.0F, 1.0F}) {
            points.push_back(btVector3(0.75F * x - 0.15F, y, 0.75F * z) * size / 2);
        }
    }
    return {meshOf(convexHullOf(points)), paint, pose};
}

/// The screw comes last.
Parts submarineParts() {
    const btVector3 x(1, 0, 0);
    Parts parts{{meshOf(body(12, 32)), yellow},
                blade({4.2F, 5, 1.3F}, yellow, at(2.6F, 1.1F, 0)),
                blade({1.1F, 4, 0.2F}, dark, at(3, 2.7F, 0, x, 90)),
                blade({1.3F, finSpan, 0.2F}, dark, at(tail, 0, 0)),
                blade({1.3F, finSpan, 0.2F}, dark, at(tail, 0, 0, x, 90)),
                rod({2.8F, 3.5F, 0}, {2.8F, 5.2F, 0}, 0.07F, dark),
                rod({2.75F, 5.15F, 0}, {3.15F, 5.15F, 0}, 0.09F, dark),
                rod({1.9F, 3.5F, 0}, {1.9F, 4.5F, 0}, 0.05F, dark)};
    for (int i = 0; i < 5; ++i) {
        const btTransform place = at(1.9F * btScalar(i) - 1.8F, 0, 0, x, 90);
        parts.push_back(cylinder(0.36F, 2 * hullRadius + 0.04F, dark, place));
        parts.push_back(
            cylinder(0.26F, 2 * hullRadius + 0.08F, {rgb(0xbfe6f5), Finish::Ice}, place));
    }
    Parts screw{ellipsoid({0.45F, 0.2F, 0.2F}, {})};
    for (int i = 0; i < 5; ++i) {
        screw.push_back(
            ellipsoid({0.04F, 0.45F, 0.2F}, {},
                      at(0, 0, 0, x, 72 * btScalar(i)) * at(0, 0.5F, 0, {0, 1, 0}, 30)));
    }
    parts.push_back({merged(screw), {rgb(0xd8a050), Finish::Metal}, at(hub, 0, 0)});
    return parts;
}

Wing tailFin(const btTransform& modelFrame, const btVector3& up, Control control) {
    Wing fin{modelFrame({tail + 0.35F, 0, 0}), modelFrame.getBasis().getColumn(0),
             modelFrame.getBasis() * up, finSpan, 1.1F};
    fin.controls = {{control, 0, 1, 1, 0.55F}};
    return fin;
}

}  // namespace

Submarine::Submarine(Scene& scene, const btTransform& pose) {
    btCollisionShape& shape = convexShape(scene, cornersOf(body(4, 12)));
    MassProperties properties = *massProperties(shape, 1000 * (1 - reserveBuoyancy));
    const btScalar middle = properties.centerOfMass.x();
    properties.centerOfMass.setY(-0.3F);
    object_ = &scene.addCentered("Submarine", shape, properties, pose, submarineParts());
    const btTransform& frame = object_->modelFrame;

    BuoyancySettings buoyancy;
    buoyancy.fins = {tailFin(frame, {0, 0, 1}, Control::Rudder),
                     tailFin(frame, {0, 1, 0}, Control::Elevator)};
    scene.makeFloat(*object_, buoyancy);
    PropellerSettings screw{frame({hub, 0, 0}), frame.getBasis().getColumn(0), 1.9F, 300e3F,
                            Medium::Water};
    screw.maxSteering = 0.5F;
    screw_ = &scene.keep<PropellerAction>(scene.environment(), *object_->body, screw);

    FloodingSettings tanks;
    tanks.compartments = {{Region::box(frame * at(middle - 3, 0, 0), {0.9F, 2, 2})},
                          {Region::box(frame * at(middle + 3, 0, 0), {0.9F, 2, 2})}};
    tanks_ = &scene.keep<FloodingAction>(scene.environment(), *object_->body, tanks);
    neutralVolume_ = reserveBuoyancy * *volumeOf(shape) / 2;
    for (const std::size_t tank : {0, 1}) tanks_->setWater(tank, neutralVolume_);
}

void Submarine::obey(const Orders& orders, btScalar timeStep) {
    const auto within = [](btScalar value, btScalar limit) {
        return btClamped(value, -limit, limit);
    };
    const btRigidBody& boat = *object_->body;
    const btMatrix3x3 basis = object_->pose().getBasis();
    const btScalar speed = boat.getLinearVelocity().dot(basis.getColumn(0));
    const btScalar wantedRise = within(0.2F * (depth() - orders.depth), 0.8F);

    // The tanks make up what it lacks of that rise, and the planes point it along its path.
    const btScalar excess = 5 * (boat.getLinearVelocity().y() - wantedRise);
    const btScalar wanted = orders.depth > 0 ? neutralVolume_ + excess : 0;
    for (const std::size_t tank : {0, 1}) {
        tanks_->setPump(tank, within(2 * (wanted - tanks_->waterIn(tank).volume), 1));
    }
    const btScalar wantedPitch = within(wantedRise / btMax(btFabs(speed), btScalar(2)), 0.2F) *
                                 within(speed, 1) * btClamped<btScalar>(depth() / 2 - 1, 0, 1);
    const btScalar pitchRate = boat.getAngularVelocity().dot(basis.getColumn(2));
    PilotControls controls;
    controls.pitch = (5 * (wantedPitch - basis[1].x()) - 4 * pitchRate) * within(speed, 1);
    controls.yaw = orders.rudder;
    object_->buoyancy->setControls(controls);
    screw_->setThrottle(orders.throttle);
    screw_->setSteering(orders.rudder);

    screwAngle_ = btFmod(screwAngle_ + 700 * orders.throttle * timeStep, 360);
    object_->parts.back().pose =
        at(hub, 0, 0, {0, 1, 0}, btDegrees(screw_->settings().maxSteering) * orders.rudder) *
        at(0, 0, 0, {1, 0, 0}, screwAngle_);
}

void Submarine::present(Overlay& overlay) const {
    const btScalar capacity = tanks_->waterIn(0).capacity + tanks_->waterIn(1).capacity;
    overlay.gauges.push_back(
        {"Speed", object_->body->getLinearVelocity().length(), 0, 8, "m/s", 1});
    overlay.gauges.push_back({"Depth", depth(), 0, 25, "m", 1});
    overlay.gauges.push_back({"Tanks", 100 * tanks_->waterVolume() / capacity, 0, 100, "%"});
}

}  // namespace bt_fluid::demos
