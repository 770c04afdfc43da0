#include "demos/scenes/boat_designs.h"

namespace bt_fluid::demos {

namespace {

HullSections about(const btVector3& center, HullSections sections) {
    for (auto& section : sections) {
        for (btVector3& point : section) point -= center;
    }
    return sections;
}

/// From the usual radii of gyration: 0.4 beams in roll, and a quarter of the length otherwise.
btVector3 inertiaOf(btScalar mass, btScalar length, btScalar beam) {
    const btVector3 radii(0.4F * beam, length / 4, length / 4);
    return radii * radii * mass;
}

}  // namespace

std::unique_ptr<btConvexHullShape> convexShapeOf(const HullSections& sections) {
    auto shape = std::make_unique<btConvexHullShape>();
    for (const auto& section : sections) {
        for (const btVector3& point : section) shape->addPoint(point, false);
    }
    shape->setMargin(0.01F);
    shape->recalcLocalAabb();
    return shape;
}

HullSections sectionsOf(const VBottom& hull) {
    constexpr btScalar straightShare = 0.45F;
    const btScalar depth = 0.45F * hull.beam;
    const btScalar stem = 0.7F * depth;
    const btScalar rise = hull.beam / 2 * btTan(hull.deadrise);
    HullSections sections;
    for (const btScalar along : {0.0F, 0.45F, 0.56F, 0.66F, 0.75F, 0.83F, 0.9F, 0.955F, 1.0F}) {
        const btScalar bow = btMax<btScalar>(along - straightShare, 0) / (1 - straightShare);
        const btScalar x = 0.93F * hull.length * along;
        const btVector3 keel(x, stem * btPow(bow, 4), 0);
        const btVector3 chine(x, rise + (stem - rise) * btPow(bow, 2.5F),
                              hull.beam / 2 * (1 - btPow(bow, 2.4F)));
        const btScalar sheerX = x + 0.07F * hull.length * bow * bow;
        const btVector3 sheer(sheerX, depth * (1 + 0.18F * sheerX / hull.length),
                              0.55F * hull.beam * (1 - btPow(bow, 3)));
        const btVector3 mirror(1, 1, -1);
        sections.push_back({sheer * mirror, chine * mirror, keel, chine, sheer});
    }
    return sections;
}

BoatDesign motorboat(Helm helm, const VBottom& hull) {
    const btVector3 center(hull.balance * hull.length, 0.25F * hull.beam, 0);
    const btScalar diameter = 0.18F * hull.beam;
    const btVector3 hub = btVector3(-diameter, -0.6F * diameter, 0) - center;

    BoatDesign boat{about(center, sectionsOf(hull)), hull.mass,
                    inertiaOf(hull.mass, hull.length, hull.beam)};
    boat.waterline = hull.mass / (750 * hull.length * hull.beam) +
                     hull.beam / 4 * btTan(hull.deadrise) - center.y();
    boat.propeller = {hub, {1, 0, 0}, diameter, hull.power, Medium::Water};
    // A fin under the centre of mass, as on a ski boat, keeps it from skidding in a turn.
    boat.buoyancy.fins = {keelAt({0, -center.y(), 0}, 0.1F * hull.beam, 0.2F * hull.beam)};
    if (helm == Helm::Outboard) {
        boat.propeller.maxSteering = 0.5F;
    } else {
        boat.buoyancy.fins.push_back(rudderAt(hub + btVector3(-0.6F, 0.55F, 0) * diameter,
                                              1.1F * diameter, 0.6F * diameter));
    }
    return boat;
}

BoatDesign sloop(int stations, int sides) {
    constexpr btScalar length = 8;
    constexpr btScalar beam = 2.7F;
    HullSections sections;
    for (int station = 0; station < stations; ++station) {
        const btScalar along =
            btSin(1.2F * btScalar(station) / btScalar(stations - 1)) / btSin(1.2F);
        const btScalar deck = 0.75F + 0.25F * along;
        const btScalar fore = btMax<btScalar>(along - 0.42F, 0) / 0.58F;
        const btScalar aft = btMax<btScalar>(0.42F - along, 0) / 0.42F;
        const btScalar halfBeam = beam / 2 * (1 - 0.99F * btPow(fore, 2.2F) - 0.3F * aft * aft);
        const btScalar bottom =
            -0.42F + 0.52F * aft * aft + 0.4F * fore * fore + 0.95F * btPow(fore, 12);
        auto& section = sections.emplace_back();
        for (int side = 0; side <= sides; ++side) {
            const btScalar angle = SIMD_PI * (btScalar(side) / btScalar(sides) - 0.5F);
            const btScalar across = halfBeam * btPow(btFabs(btSin(angle)), 0.75F);
            const btScalar down = side % sides == 0 ? 0 : btPow(btCos(angle), 0.75F);
            section.emplace_back(length * along, deck + (bottom - deck) * down,
                                 angle < 0 ? -across : across);
        }
    }

    // The keel's ballast brings the centre of mass under the waterline.
    const btVector3 center(3.65F, -0.2F, 0);
    BoatDesign boat{about(center, sections), 2300, inertiaOf(2300, length, 1.3F * beam), 0.2F};
    Wing keel = keelAt({0.45F, -0.2F, 0}, 1.5F, 1.1F);
    keel.taper = 0.7F;
    keel.sweep = btRadians(12);
    Wing rudder = rudderAt({-3, 0.1F, 0}, 1.3F, 0.45F);
    rudder.taper = 0.65F;
    boat.buoyancy.fins = {keel, rudder};
    boat.propeller = {{-2.3F, -0.3F, 0}, {1, 0, 0}, 0.33F, 7000, Medium::Water};
    boat.sails = {{{1, 2, 0}, {1, 11, 0}, {-2.4F, 2, 0}},
                  {{4.2F, 1.35F, 0}, {1.15F, 9.9F, 0}, {1.15F, 1.7F, 0}, 1.1F}};
    return boat;
}

btScalar helmFor(const btRigidBody& boat, btScalar heading) {
    const btScalar off = btNormalizeAngle(heading - headingOf(boat));
    const btScalar speed = boat.getLinearVelocity().length();
    // The helm bites harder with speed.
    return btClamped<btScalar>((4 * off + 2 * boat.getAngularVelocity().y()) / (1 + speed / 3), -1,
                               1);
}

}  // namespace bt_fluid::demos
