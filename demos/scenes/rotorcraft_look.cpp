#include "demos/scenes/rotorcraft_look.h"

namespace bt_fluid::demos {

namespace {

constexpr Paint darkMetal{rgb(0x33373c), Finish::Metal};

}  // namespace

Parts helicopterParts(const HelicopterSettings& settings) {
    const Paint red = gloss(0xd8382c);
    const Paint white = gloss(0xf2f0ea);
    const btVector3 hub = settings.mainRotor.position;
    const btVector3 tail = settings.tailRotor->position;
    Parts parts{{meshOf(skinThrough({{2.3F, -0.3F, 0, 0},
                                     {2.05F, -0.25F, 0.36F, 0.38F},
                                     {1.1F, -0.05F, 0.76F, 0.72F},
                                     {-0.3F, 0, 0.82F, 0.76F},
                                     {-1.5F, 0.2F, 0.52F, 0.48F},
                                     {-2.5F, 0.42F, 0.24F, 0.22F},
                                     {-4.3F, 0.6F, 0.16F, 0.14F},
                                     {tail.x(), tail.y(), 0.1F, 0.09F},
                                     {tail.x() - 0.3F, tail.y(), 0, 0}})),
                 red},
                ellipsoid({1.1F, 0.6F, 0.68F}, gloss(0x16262f), at(1.05F, 0.16F, 0)),
                ellipsoid({0.8F, 0.42F, 0.82F}, gloss(0x16262f), at(-0.05F, 0.2F, 0)),
                ellipsoid({1.2F, 0.36F, 0.42F}, white, at(-0.45F, 0.78F, 0)),
                rod({0, 0.9F, 0}, hub, 0.07F, darkMetal),
                ellipsoid({0.26F, 0.1F, 0.26F}, darkMetal, at(hub)),
                ellipsoid({0.32F, 0.85F, 0.04F}, white,
                          at(tail.x() - 0.1F, tail.y() + 0.2F, 0.1F, {0, 0, 1}, 22)),
                ellipsoid({0.26F, 0.035F, 1}, white, at(-4.3F, 0.6F, 0))};
    for (const btScalar side : {btScalar(-1), btScalar(1)}) {
        parts.push_back(
            capsule(0.3F, 3.6F, gloss(0xf0b429), at(0, -1.3F, 1.2F * side, {0, 0, 1}, 90)));
        for (const btScalar x : {btScalar(-0.8), btScalar(0.9)})
            parts.push_back(
                rod({x, -0.5F, 0.4F * side}, {x, -1.1F, 1.2F * side}, 0.045F, darkMetal));
    }
    return parts;
}

Parts quadcopterParts(const MultirotorSettings& settings) {
    const btScalar reach = settings.propellers.front().position.length();
    Parts parts{ellipsoid(btVector3(0.45F, 0.17F, 0.28F) * reach, gloss(0xf2f0ea)),
                sphere(0.09F * reach, gloss(0x16262f), at(0.4F * reach, -0.05F * reach, 0))};
    const btVector3 below(0, -0.1F * reach, 0);
    for (const PropellerSettings& propeller : settings.propellers) {
        const btVector3& hub = propeller.position;
        parts.push_back(rod(below / 2, hub + below, 0.04F * reach, darkMetal));
        parts.push_back(cylinder(0.075F * reach, 0.17F * reach,
                                 gloss(hub.x() > 0 ? 0xff7a1a : 0x2a6fd6), at(hub + below)));
    }
    return parts;
}

Part bladesOf(const RotorSettings& rotor, const Paint& paint) {
    std::vector<BladeStation> stations = rotor.stations;
    if (stations.empty()) stations = {{0.1F, rotor.chord, 0.1F}, {1, rotor.chord, 0.05F}};
    stations.insert(stations.begin(), {0, stations.front().chord / 3, stations.front().pitch});
    stations.push_back({1.005F, 0, 0});
    const btScalar leading = rotor.handedness == Handedness::Left ? 1 : -1;
    std::vector<std::vector<btVector3>> ribs;
    for (const BladeStation& station : stations) {
        const btVector3 middle(station.place * rotor.radius, 0, 0);
        const btVector3 ahead =
            btVector3(0, btSin(station.pitch), leading * btCos(station.pitch)) * station.chord;
        const btVector3 above = ahead.cross({0.08F, 0, 0});
        ribs.push_back({middle + ahead * 0.3F, middle + above, middle - ahead * 0.7F,
                        middle - above, middle + ahead * 0.3F});
    }
    Triangles all;
    for (int i = 0; i < rotor.blades; ++i) {
        const btQuaternion turn({0, 1, 0}, SIMD_2_PI * btScalar(i) / btScalar(rotor.blades));
        const Triangles blade = transformed(loft(ribs), btMatrix3x3(turn));
        all.insert(all.end(), blade.begin(), blade.end());
    }
    return {meshOf(all), paint};
}

void showRotor(Parts& parts, const Part& blades, btScalar radius, const btTransform& frame,
               const btVector3& hub, const btVector3& normal, btScalar angle, btScalar blur) {
    const btTransform pose =
        frame *
        btTransform(shortestArcQuat({0, 1, 0}, normal) * btQuaternion({0, 1, 0}, angle), hub);
    parts.push_back({blades.mesh, blades.paint, pose});
    const auto opacity = float(0.1F * btMin<btScalar>(blur, 1));
    parts.push_back(
        cylinder(radius, radius / 500, {blades.paint.color, Finish::Matte, opacity}, pose));
}

}  // namespace bt_fluid::demos
