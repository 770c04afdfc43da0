#include "demos/scenes/aircraft_look.h"

#include <algorithm>

#include "bt_fluid/wings/wing_outline.h"

namespace bt_fluid::demos {

namespace {

using Ring = std::vector<btVector3>;

constexpr Paint white = gloss(0xf4f4f0);
constexpr Paint glass = gloss(0x16293a);
constexpr Paint rubber{rgb(0x1b1b1d)};

/// The point on the chord line at a share of the chord from the leading edge.
btVector3 onChord(const detail::WingOutline& outline, btScalar place, btScalar share) {
    const btVector3 normal = outline.axes(place).normal;
    const btVector3 along = (outline.forward - normal * normal.dot(outline.forward)).normalized();
    return outline.quarterChord(place) + along * (outline.chord(place) * (0.25F - share));
}

/// A closed piece of wing between two places and two shares of the chord, with the thickness of a
/// NACA four-digit section. It is rounded off where it reaches a tip.
SharedMesh panel(const detail::WingOutline& outline, btScalar thickness, btScalar from, btScalar to,
                 btScalar front, btScalar back) {
    const auto rib = [&](btScalar place, btScalar scale) {
        constexpr int steps = 10;
        const btVector3 up =
            outline.axes(place).normal * (outline.chord(place) * thickness * scale);
        Ring ring;
        for (int i = -steps; i <= steps; ++i) {
            const btScalar x = front + (back - front) * btScalar(i * i) / (steps * steps);
            const btScalar half =
                1.4845F * btSqrt(x) - x * (0.63F + x * (1.758F - x * (1.4215F - x * 0.5075F)));
            ring.push_back(onChord(outline, place, x) + up * (i < 0 ? -half : half));
            if (i == 0) ring.insert(ring.end() - 1, ring.back() - up * (2 * half));
        }
        ring.push_back(ring.front());
        return ring;
    };
    // The root's two sides differ in their axes, so each rib is taken from just inside its panel.
    const btScalar inset = (to - from) / 1000;
    const auto end = [&](btScalar place, btScalar outward) {
        const bool isTip = outline.fromRoot(place) > 0.999F;
        return rib(place + (isTip ? outward * 0.1F / outline.wing.span : -outward * inset), 0);
    };
    return meshOf(loft({end(from, -1), rib(from + inset, 1), rib(to - inset, 1), end(to, 1)}),
                  btRadians(50));
}

/// A smooth body through stations that run from the nose to the tail.
class Fuselage {
public:
    /// A boxiness of 1 gives ellipses, and less gives rounded rectangles.
    Fuselage(std::vector<Oval> stations, btScalar boxiness)
        : stations_(std::move(stations)), boxiness_(boxiness) {}

    Part skin(const Paint& paint) const {
        return patch(0, btScalar(stations_.size() - 1), 0, 360, 0, paint);
    }

    /// A window or a stripe on both sides, between stations and between degrees from the top.
    void paintOn(Parts& parts, btScalar from, btScalar to, btScalar top, btScalar bottom,
                 const Paint& paint) const {
        parts.push_back(patch(from, to, top, bottom, 0.012F, paint));
        parts.push_back(patch(from, to, -top, -bottom, 0.012F, paint));
    }

private:
    Part patch(btScalar from, btScalar to, btScalar top, btScalar bottom, btScalar proud,
               const Paint& paint) const {
        const int rows = 2 + int(6 * (to - from));
        const int columns = 2 + int(btFabs(bottom - top) / 9);
        std::vector<Ring> rings(std::size_t(rows) + 1);
        for (int i = 0; i <= rows; ++i) {
            const Oval s = ovalAt(stations_, from + (to - from) * btScalar(i) / btScalar(rows));
            for (int j = 0; j <= columns; ++j) {
                const btScalar angle =
                    btRadians(top + (bottom - top) * btScalar(j) / btScalar(columns));
                const btScalar cosine = btCos(angle), sine = btSin(angle);
                const btScalar power = 2 / boxiness_;
                const btScalar radius =
                    btPow(btPow(btFabs(cosine), power) + btPow(btFabs(sine), power), -1 / power);
                rings[std::size_t(i)].emplace_back(s.x,
                                                   s.y + (s.halfHeight + proud) * radius * cosine,
                                                   (s.halfWidth + proud) * radius * sine);
            }
        }
        return {meshOf(loft(rings), btRadians(60)), paint};
    }

    std::vector<Oval> stations_;
    btScalar boxiness_;
};

}  // namespace

void AircraftLook::addWing(const Wing& wing, btScalar thickness, const Paint& paint,
                           const Paint& trim) {
    const detail::WingOutline outline(wing);
    const btScalar tipSide = wing.rootToTip.dot(outline.right);
    for (const btScalar side : {btScalar(-1), btScalar(1)}) {
        if (side * tipSide < 0) continue;
        const auto placeOf = [&](btScalar fromRoot) {
            return side * (tipSide == 0 ? fromRoot : 2 * fromRoot - 1);
        };
        const auto add = [&](btScalar from, btScalar to, btScalar front, btScalar back,
                             const Paint& coat) {
            if (to <= from) return;
            const btScalar a = placeOf(from), b = placeOf(to);
            parts_.push_back(
                {panel(outline, thickness, btMin(a, b), btMax(a, b), front, back), coat});
        };
        btScalar reached = 0;
        for (const ControlSurface& control : wing.controls) {
            const btScalar hinge = 1 - control.chordFraction;
            add(reached, control.from, 0, 1, paint);
            add(control.from, control.to, 0, hinge, paint);
            add(control.from, control.to, hinge + 0.01F, 1,
                control.control == Control::Flap ? paint : trim);
            const btVector3 inner = onChord(outline, placeOf(control.from), hinge);
            const btVector3 outer = onChord(outline, placeOf(control.to), hinge);
            const bool lowers = control.control == Control::Flap ||
                                (control.control == Control::Aileron && side < 0);
            flaps_.push_back({parts_.size() - 1, inner, (outer - inner).normalized() * side,
                              control.control,
                              lowers ? control.maxDeflection : -control.maxDeflection});
            reached = control.to;
        }
        add(reached, 1, 0, 1, trim);
    }
}

void AircraftLook::addPropeller(const btVector3& hub, btScalar diameter, const Paint& spinner) {
    const btTransform alongX = at(hub.x(), hub.y(), hub.z(), {0, 0, 1}, -90);
    parts_.push_back(
        {meshOf(revolve({{0.17F, -0.1F}, {0.15F, 0.06F}, {0.09F, 0.2F}, {0, 0.29F}}), 1), spinner,
         alongX});
    parts_.push_back(cylinder(diameter / 2, 0.004F, {rgb(0x303030), Finish::Matte, 0.12F}, alongX));
    blades_ = parts_.size();
    parts_.push_back(ellipsoid({0.02F, diameter / 2, 0.07F}, rubber, at(hub)));
}

void AircraftLook::addWheel(const btVector3& contact, const btVector3& mount,
                            const Paint& fairing) {
    const btVector3 axle = contact + btVector3(0, 0.21F, 0);
    parts_.push_back(ellipsoid({0.21F, 0.21F, 0.085F}, rubber, at(axle)));
    parts_.push_back(ellipsoid({0.44F, 0.17F, 0.12F}, fairing,
                               at(axle.x() - 0.07F, axle.y() + 0.09F, axle.z())));
    parts_.push_back(rod(axle + btVector3(0, 0.1F, 0), mount, 0.035F, white));
    wheels_.push_back(contact);
}

AircraftLook AircraftLook::ofLightAircraft(const Airframe& airframe, Gear gear) {
    constexpr Paint blue = gloss(0x1f4f9c);
    AircraftLook look;
    const Fuselage body({{2.03F, -0.05F, 0, 0},
                         {1.97F, -0.08F, 0.25F, 0.36F},
                         {1.55F, -0.14F, 0.39F, 0.48F},
                         {1, -0.15F, 0.46F, 0.53F},
                         {0.4F, 0.09F, 0.72F, 0.55F},
                         {-0.2F, 0.1F, 0.73F, 0.55F},
                         {-0.95F, 0.1F, 0.68F, 0.5F},
                         {-1.8F, -0.02F, 0.44F, 0.38F},
                         {-3.3F, 0.08F, 0.28F, 0.21F},
                         {-4.7F, 0.16F, 0.14F, 0.08F},
                         {-5, 0.17F, 0, 0}},
                        0.65F);
    look.parts_.push_back(body.skin(white));
    body.paintOn(look.parts_, 3.1F, 3.9F, 0, 58, glass);
    body.paintOn(look.parts_, 4.02F, 5.15F, 50, 86, glass);
    body.paintOn(look.parts_, 5.27F, 6.15F, 50, 84, glass);
    body.paintOn(look.parts_, 6.25F, 6.85F, 0, 42, glass);
    body.paintOn(look.parts_, 1.2F, 9, 98, 112, blue);
    for (const Wing& wing : airframe.aero.wings) look.addWing(wing, 0.12F, white, blue);
    look.addPropeller(airframe.propeller.position, airframe.propeller.diameter, blue);
    if (gear == Gear::Wheels) look.addWheel({1.3F, -1.2F, 0}, {1.25F, -0.4F, 0}, blue);
    for (const btScalar side : {btScalar(-1), btScalar(1)}) {
        if (gear == Gear::Wheels) {
            look.addWheel({-0.4F, -1.2F, 1.2F * side}, {-0.3F, -0.52F, 0.4F * side}, blue);
        }
        look.parts_.push_back(
            rod({0.35F, -0.45F, 0.5F * side}, {0.15F, 0.87F, 2.6F * side}, 0.032F, white));
    }
    return look;
}

AircraftLook AircraftLook::ofSailplane(const Airframe& airframe) {
    constexpr Paint orange = gloss(0xe8541c);
    AircraftLook look;
    const Fuselage body({{2.2F, -0.14F, 0, 0},
                         {2.05F, -0.13F, 0.13F, 0.13F},
                         {1.55F, -0.07F, 0.29F, 0.26F},
                         {0.85F, 0, 0.41F, 0.32F},
                         {0.1F, 0.02F, 0.37F, 0.29F},
                         {-0.9F, 0.07F, 0.21F, 0.17F},
                         {-2.4F, 0.1F, 0.125F, 0.11F},
                         {-4.2F, 0.13F, 0.09F, 0.065F},
                         {-4.6F, 0.14F, 0, 0}},
                        1);
    look.parts_.push_back(body.skin(white));
    body.paintOn(look.parts_, 1.7F, 3.6F, 0, 72, glass);
    body.paintOn(look.parts_, 0.1F, 1.2F, 0, 180, orange);
    for (const Wing& wing : airframe.aero.wings) look.addWing(wing, 0.13F, white, orange);
    look.parts_.push_back(ellipsoid({0.17F, 0.17F, 0.06F}, rubber, at(0.15F, -0.33F, 0)));
    return look;
}

AircraftLook AircraftLook::ofRacer() {
    constexpr Paint red = gloss(0xd0261e);
    constexpr Paint yellow = gloss(0xf7c21e);
    AircraftLook look;
    const Fuselage body({{2.02F, 0, 0, 0},
                         {1.97F, -0.02F, 0.3F, 0.34F},
                         {1.4F, -0.04F, 0.45F, 0.45F},
                         {0.4F, -0.04F, 0.5F, 0.46F},
                         {-0.9F, 0, 0.48F, 0.4F},
                         {-2.3F, 0.08F, 0.32F, 0.24F},
                         {-3.7F, 0.15F, 0.15F, 0.08F},
                         {-4, 0.16F, 0, 0}},
                        0.85F);
    look.parts_.push_back(body.skin(red));
    body.paintOn(look.parts_, 0.1F, 1.8F, 0, 180, yellow);
    body.paintOn(look.parts_, 1.8F, 6, 80, 98, white);
    look.parts_.push_back(ellipsoid({1.05F, 0.42F, 0.32F}, glass, at(-0.45F, 0.4F, 0)));

    Wing wing{{0.2F, -0.3F, 0}, {1, 0, 0}, {0, 1, 0}, 7.6F, 1.4F};
    wing.taper = 0.5F;
    wing.dihedral = btRadians(5);
    wing.controls = {{Control::Aileron, 0.4F, 0.88F, 0.27F}};
    Wing tailplane{{-3.3F, 0.22F, 0}, {1, 0, 0}, {0, 1, 0}, 2.9F, 0.8F};
    tailplane.taper = 0.6F;
    tailplane.controls = {{Control::Elevator, 0, 1, 0.4F}};
    Wing fin = finAt({-3.35F, 0.85F, 0}, 1.25F, 1);
    fin.sweep = btRadians(20);
    for (const Wing& each : {wing, tailplane, fin}) look.addWing(each, 0.12F, red, yellow);

    look.addPropeller({2.1F, 0, 0}, 1.9F, red);
    look.addWheel({1.4F, -1.2F, 0}, {1.35F, -0.4F, 0}, red);
    for (const btScalar side : {btScalar(-1), btScalar(1)}) {
        look.addWheel({-0.35F, -1.2F, 1.2F * side}, {-0.1F, -0.25F, 1.1F * side}, red);
    }
    return look;
}

void AircraftLook::animate(Parts& parts, const PilotControls& controls, btScalar throttle,
                           btScalar timeStep) {
    for (const Flap& flap : flaps_) {
        const btScalar input = flap.control == Control::Elevator  ? controls.pitch
                               : flap.control == Control::Aileron ? controls.roll
                               : flap.control == Control::Rudder  ? controls.yaw
                                                                  : controls.flaps;
        const btQuaternion turn(flap.axis, btClamped<btScalar>(input, -1, 1) * flap.anglePerInput);
        parts[flap.part].pose = btTransform(turn, flap.hinge - quatRotate(turn, flap.hinge));
    }
    bladeAngle_ = btNormalizeAngle(bladeAngle_ + (20 + 50 * throttle) * timeStep);
    if (blades_) parts[*blades_].pose.setRotation(btQuaternion({1, 0, 0}, bladeAngle_));
}

}  // namespace bt_fluid::demos
