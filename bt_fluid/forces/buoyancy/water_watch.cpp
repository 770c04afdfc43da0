#include "bt_fluid/forces/buoyancy/water_watch.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/water/near_water.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

using Kind = WaterEvent::Kind;
using Side = SurfaceCrossing::Side;

/// A body has left once it has been dry this long, s, as for a hop of 8 cm...
constexpr double hopSeconds = 0.25;
/// ...or has risen by this share of its diameter.
constexpr btScalar hopHeight = 0.5F;

/// Two periods of the slowest bobbing that a body of this size can have, s.
double bobbingSeconds(btScalar diameter, double gravity) {
    return 2 * twoPi * std::sqrt(diameter / gravity);
}

/// The water that holds a point or lies under it or, failing that, the last added that is close.
const WaterBody* waterBodyNear(const Waters& waters, const btVector3& point, btScalar reach) {
    const NearWater under = waterNear(waters, point, waters.levelFrame().up, reach);
    if (under.water != nullptr) return &WaterBody::of(*under.water);
    const WaterBody* last = nullptr;
    waters.forEachIn(btDbvtVolume::FromCR(point, reach), [&](const WaterBody& waterBody) {
        if (waterBody.settings().dry || !waterBody.mayTouch(point, reach)) return;
        if (last == nullptr || waterBody.serial() > last->serial()) last = &waterBody;
    });
    return last;
}

/// Under gravity and the game's forces.
btVector3 freeAccelerationOf(const Body& body) {
    return toBullet(body.ownLoad().linear) * body.inverseMass();
}

/// Whether a change of velocity over a substep is more like a free fall than like being held.
bool isFall(const Body& body, const btVector3& gain, btScalar timeStep) {
    const btVector3 acceleration = freeAccelerationOf(body);
    return 2 * gain.dot(acceleration) > acceleration.length2() * timeStep;
}

}  // namespace

void WaterWatch::forget() {
    stage_ = Stage::Unknown;
    leaving_ = false;
    lastUnder_ = -std::numeric_limits<double>::infinity();
    forecast_ = Forecast::None;
    crossing_ = {};
}

WaitingEvent WaterWatch::eventOf(Kind kind, const Crossing& crossing, const Body& body) {
    WaterEvent event;
    event.kind = kind;
    // The game gave the body to its action to be changed, and gets it back as such.
    event.body = const_cast<btCollisionObject*>(&body.object());
    event.time = crossing.time;
    event.position = toBullet(crossing.position);
    event.velocity = toBullet(crossing.velocity);
    event.speed = event.velocity.length();
    event.energy = crossing.energy;
    return {event, crossing.waterSerial};
}

void WaterWatch::approach(const Body& body, bool moved, btScalar timeStep) {
    const btVector3 gain = toBullet(toVec3(body.linearVelocity()) - velocity_.linear);
    const bool calledTwice = !moved && gain.isZero() && !body.linearVelocity().isZero();
    if (!calledTwice) falling_ = isFall(body, gain, timeStep);
}

FreePath WaterWatch::pathOf(const Wetting& wetting, bool substepIsOver, bool falling) const {
    FreePath path{btTransform(wetting.body.pose().getBasis(), wetting.origin),
                  toBullet(velocity_.linear), toBullet(velocity_.angular),
                  falling ? freeAccelerationOf(wetting.body) : btVector3(0, 0, 0),
                  wetting.timeStep};
    if (substepIsOver) path.start.setBasis(path.poseAt(-wetting.timeStep).getBasis());
    return path;
}

void WaterWatch::foresee(const Wetting& wetting) {
    forecast_ = Forecast::Miss;
    if (wetting.waterBody == nullptr) return;
    const FreePath path = pathOf(wetting, false, falling_ || stage_ == Stage::Unknown);
    const SurfaceCrossing surface(wetting.hull, path, *wetting.waterBody, Side::Above, 0);
    const auto touch = surface.clearanceAt(0) > 0 ? surface.firstTouch(0, wetting.timeStep)
                                                  : surface.firstTouch(-wetting.timeStep, 0);
    if (!touch) return;
    forecast_ = Forecast::Touch;
    copy(touch->position, crossing_.position);
    copy(path.velocityAt(touch->time, touch->position), crossing_.velocity);
}

/// For a body that began the substep dry. A deck or a pier may have stopped it short of the water.
bool WaterWatch::hasTouched(const Wetting& wetting, Forecast forecast) const {
    if (forecast == Forecast::Skip) return true;
    if (forecast != Forecast::Touch || wetting.waterBody == nullptr) {
        return wetting.slammed && forecast == Forecast::Miss;
    }
    FreePath atEnd = pathOf(wetting, false, false);
    atEnd.start = wetting.body.pose();
    const SurfaceCrossing surface(wetting.hull, atEnd, *wetting.waterBody, Side::Above, 0);
    // A very light body stops at the surface itself, and may end a little above it.
    return surface.clearanceAt(0) < (wetting.slammed ? wetting.hull.diameter / 100 : 0);
}

/// For a body that was put in the water, or came in through a side or between its corners.
WaterWatch::MovingPoint WaterWatch::centerOf(const Wetting& wetting) const {
    return {wetting.center, toBullet(velocity_.linear) +
                                toBullet(velocity_.angular).cross(wetting.center - wetting.origin)};
}

WaterWatch::MovingPoint WaterWatch::entryOf(const Wetting& wetting, Forecast forecast) const {
    if (forecast >= Forecast::Touch) {
        return {toBullet(crossing_.position), toBullet(crossing_.velocity)};
    }
    if (forecast == Forecast::Miss || wetting.waterBody == nullptr) return centerOf(wetting);
    const FreePath path = pathOf(wetting, true, falling_);
    const auto touch =
        SurfaceCrossing(wetting.hull, path, *wetting.waterBody, Side::Above, wetting.timeStep)
            .firstTouch(-wetting.timeStep, 0);
    if (!touch) return centerOf(wetting);
    return {touch->position, path.velocityAt(touch->time, touch->position)};
}

WaterWatch::MovingPoint WaterWatch::exitOf(const Wetting& wetting, const Waters& waters) const {
    const btScalar timeStep = wetting.timeStep;
    const btVector3 velocity = toBullet(velocity_.linear);
    const WaterBody* waterBody = waterBodyNear(
        waters, wetting.origin, wetting.hull.radius + 2 * velocity.length() * timeStep);
    if (waterBody == nullptr) return centerOf(wetting);
    const FreePath path = pathOf(
        wetting, true, isFall(wetting.body, wetting.body.linearVelocity() - velocity, timeStep));
    const auto touch = SurfaceCrossing(wetting.hull, path, *waterBody, Side::Above, timeStep)
                           .firstTouch(0, -2 * timeStep);
    if (!touch) return centerOf(wetting);
    return {touch->position, path.velocityAt(touch->time, touch->position)};
}

/// The speed is taken back over the distance s that the body has come since it went under. With a
/// quadratic drag k, an implicit step leaves 1 − ks of the speed, and a steady acceleration a moves
/// the square of the speed toward a / k.
WaterWatch::MovingPoint WaterWatch::submergenceOf(const Wetting& wetting) const {
    if (wetting.waterBody == nullptr) return centerOf(wetting);
    const FreePath path = pathOf(wetting, true, false);
    // A body that is slowing down has come much further than its present speed would bring it.
    const auto touch =
        SurfaceCrossing(wetting.hull, path, *wetting.waterBody, Side::Below, wetting.timeStep)
            .firstTouch(0, -(path.angularVelocity.length() * wetting.timeStep < 0.1F ? 8 : 2) *
                               wetting.timeStep);
    if (!touch) return centerOf(wetting);
    MovingPoint point{touch->position, path.velocityAt(touch->time, touch->position)};

    btVector3 flow{0, 0, 0};
    wetting.waterBody->velocitiesAt(&wetting.origin, 1, &flow);
    const btVector3 through = path.linearVelocity - flow;
    const double speed = through.length();
    if (!(speed > 1e-6)) return point;
    const Vec3 heading = toVec3(through.normalized());
    const double mass = wetting.body.mass() + dot(heading, wetting.addedMass * heading);
    const double pull = dot(heading, wetting.body.ownLoad().linear + wetting.buoyancy) / mass;
    const double drag = std::max(-dot(heading, wetting.drag) / (mass * speed * speed), 1e-9);
    const double left = std::max(1 + drag * speed * touch->time, 1e-3);
    const double growth = 1 / (left * left) - 1;
    const double square = speed * speed + growth * (speed * speed - pull / drag);
    const double fastest = std::max<double>(speed, toBullet(crossing_.velocity).length());
    const double earlier = std::min(std::sqrt(std::max(square, 0.0)), fastest);
    point.velocity += toBullet(heading) * static_cast<btScalar>(earlier - speed);
    return point;
}

WaterWatch::Crossing WaterWatch::describe(const Wetting& wetting, const MovingPoint& point,
                                          const Waters& waters) const {
    btVector3 position = point.position;
    btVector3 velocity = point.velocity;
    std::uint64_t serial = crossing_.waterSerial;
    btScalar energy = 0;

    const LevelFrame& levelFrame = waters.levelFrame();
    const btScalar reach = wetting.hull.diameter + 2 * velocity.length() * wetting.timeStep;
    if (const WaterBody* waterBody = waterBodyNear(waters, position, reach)) {
        serial = waterBody->serial();
        btScalar height = 0;
        btVector3 normal = levelFrame.up;
        waterBody->surfaceAt(&position, 1, &height, &normal);
        const btScalar depth = height - levelFrame.up.dot(position);
        // Far under the surface, it has come through the side of a region.
        const bool atSurface = btFabs(depth) <= reach;
        if (atSurface) position += levelFrame.up * depth;
        btVector3 flow{0, 0, 0};
        waterBody->velocitiesAt(&position, 1, &flow);
        velocity -= flow;

        const btScalar across = atSurface ? velocity.dot(normal) : velocity.length();
        const btScalar moved = waterBody->settings().density * wetting.hull.volume / 2;
        energy = moved / (1 + moved * wetting.body.inverseMass()) * across * across / 2;
    }
    return {serial,
            waters.time(),
            {position.x(), position.y(), position.z()},
            {velocity.x(), velocity.y(), velocity.z()},
            energy};
}

void WaterWatch::observe(const Wetting& wetting, const Waters& waters, EventQueue& queue) {
    const btVector3& up = waters.levelFrame().up;
    const double now = waters.time();
    const btScalar diameter = wetting.hull.diameter;
    const Forecast forecast = std::exchange(forecast_, Forecast::None);
    Stage stage = stageOf(wetting.wetVolume, wetting.hull.volume);
    if (stage == Stage::Dry && hasTouched(wetting, forecast)) stage = Stage::Afloat;
    Stage before = std::exchange(stage_, stage);
    if (before == Stage::Unknown) {
        // One that is no deeper than it falls in a substep started dry.
        const btScalar fallen = -up.dot(toBullet(velocity_.linear)) * wetting.timeStep;
        if (stage == Stage::Dry) return;
        if (wetting.wetVolume > 0 && wetting.draft > fallen) {
            crossing_ = describe(wetting, centerOf(wetting), waters);
            return;
        }
        before = Stage::Dry;
        falling_ = false;
    }
    if (before == Stage::Under) lastUnder_ = now;

    if (stage == Stage::Dry) {
        if (before == Stage::Dry && !leaving_) return;
        if (!std::exchange(leaving_, true)) {
            crossing_ = describe(wetting, exitOf(wetting, waters), waters);
        }
        const btScalar height =
            up.dot(wetting.body.pose().getOrigin() - toBullet(crossing_.position));
        if (std::abs(now - crossing_.time) < hopSeconds && height < (0.5F + hopHeight) * diameter) {
            return;
        }
        queue.push(eventOf(Kind::Left, crossing_, wetting.body), ticket_, waters);
        forget();
        stage_ = Stage::Dry;
        return;
    }

    if (before == Stage::Dry && !std::exchange(leaving_, false)) {
        crossing_ = describe(wetting, entryOf(wetting, forecast), waters);
        queue.push(eventOf(Kind::Entered, crossing_, wetting.body), ticket_, waters);
    }
    if (stage == Stage::Under &&
        std::abs(now - lastUnder_) > bobbingSeconds(diameter, waters.gravity())) {
        crossing_ = describe(wetting, submergenceOf(wetting), waters);
        queue.push(eventOf(Kind::WentUnder, crossing_, wetting.body), ticket_, waters);
    }
}

void WaterWatch::serialize(Archive& archive, const Body& body, EventQueue& events) {
    WaitingEvent departure = eventOf(WaterEvent::Kind::Left, crossing_, body);
    events.addOwner(ticket_, departure.event.body);
    const Stage stage = archive.choice(stage_, Stage::Under, "a body's stage of wetness");
    archive.members(leaving_, lastUnder_);
    serializeEvent(archive, departure);
    archive.members(velocity_);
    if (!archive.loading()) return;
    stage_ = stage;
    falling_ = false;
    forecast_ = Forecast::None;
    crossing_ = {departure.waterSerial, departure.event.time, {}, {}, departure.event.energy};
    copy(departure.event.position, crossing_.position);
    copy(departure.event.velocity, crossing_.velocity);
}

}  // namespace bt_fluid::detail
