#include "bt_fluid/forces/buoyancy/water_watch.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

using Kind = WaterEvent::Kind;
using Side = SurfaceCrossing::Side;

/// A body has left the water once it has been dry this long, s. A hop of 8 cm takes this long.
constexpr double hopSeconds = 0.25;
/// It has also left once it has risen by this share of its diameter.
constexpr btScalar hopHeight = 0.5F;

/// Returns two periods of the slowest bobbing that a body of this size can have, s.
double bobbingSeconds(btScalar diameter, double gravity) {
    return 2 * twoPi * std::sqrt(diameter / gravity);
}

/// Returns the water at or below a point. If there is none, returns the nearby one that was added
/// last.
const WaterBody* waterBodyNear(const WetBody& wetBody, const Waters& waters, const btVector3& point,
                               btScalar reach) {
    if (wetBody.aboard) return wetBody.waterBody;
    const NearWater under = waterNear(waters, point, reach);
    if (under.waterBody != nullptr) return under.waterBody;
    const WaterBody* last = nullptr;
    waters.forEachIn(btDbvtVolume::FromCR(point, reach), [&](const WaterBody& waterBody) {
        if (waterBody.settings().dry || !waterBody.mayTouch(point, reach)) return;
        if (last == nullptr || takesPrecedence(waterBody, *last)) last = &waterBody;
    });
    return last;
}

/// Returns the acceleration from gravity and the game's forces.
btVector3 freeAccelerationOf(const Body& body) {
    return toBullet(body.ownLoad().linear) * body.inverseMass();
}

/// Returns true if a change of velocity over a substep is nearer to free fall than to rest.
bool isFall(const Body& body, const btVector3& gain, btScalar timeStep) {
    const btVector3 acceleration = freeAccelerationOf(body);
    return 2 * gain.dot(acceleration) > acceleration.length2() * timeStep;
}

}  // namespace

void WaterWatch::forget() {
    stage_ = Stage::Unknown;
    leaving_ = false;
    lastUnder_ = -std::numeric_limits<double>::infinity();
    prediction_ = Prediction::None;
    crossing_ = {};
}

WaitingEvent<WaterEvent> WaterWatch::eventOf(Kind kind, const Crossing& crossing,
                                             const Body& body) {
    WaterEvent event;
    event.kind = kind;
    event.body = eventBodyOf(body);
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

FreePath WaterWatch::pathOf(const WetBody& wetBody, bool substepIsOver, bool falling) const {
    FreePath path{btTransform(wetBody.body.pose().getBasis(), wetBody.origin),
                  toBullet(velocity_.linear), toBullet(velocity_.angular),
                  falling ? freeAccelerationOf(wetBody.body) : btVector3(0, 0, 0),
                  wetBody.timeStep};
    if (substepIsOver) path.start.setBasis(path.poseAt(-wetBody.timeStep).getBasis());
    return path;
}

void WaterWatch::predict(const WetBody& wetBody) {
    prediction_ = Prediction::Miss;
    if (wetBody.waterBody == nullptr) return;
    const FreePath path = pathOf(wetBody, false, falling_ || stage_ == Stage::Unknown);
    const SurfaceCrossing surface(wetBody.hull, path, *wetBody.waterBody, Side::Above, 0);
    const auto touch = surface.clearanceAt(0) > 0 ? surface.firstTouch(0, wetBody.timeStep)
                                                  : surface.firstTouch(-wetBody.timeStep, 0);
    if (!touch) return;
    prediction_ = Prediction::Touch;
    copy(touch->position, crossing_.position);
    copy(path.velocityAt(touch->time, touch->position), crossing_.velocity);
}

/// Returns true if a body that began the substep dry has touched the water. A deck or a pier may
/// have stopped it first.
bool WaterWatch::hasTouched(const WetBody& wetBody, Prediction prediction) const {
    if (prediction == Prediction::Skip) return true;
    if (prediction != Prediction::Touch || wetBody.waterBody == nullptr) {
        return wetBody.slammed && prediction == Prediction::Miss;
    }
    FreePath atEnd = pathOf(wetBody, false, false);
    atEnd.start = wetBody.body.pose();
    const SurfaceCrossing surface(wetBody.hull, atEnd, *wetBody.waterBody, Side::Above, 0);
    // A very light body stops at the surface itself, and may end a little above it.
    return surface.clearanceAt(0) < (wetBody.slammed ? wetBody.hull.diameter / 100 : 0);
}

/// This is the fallback for a body that was placed in the water, or that entered through a region's
/// side or between its own corners.
WaterWatch::MovingPoint WaterWatch::centerOf(const WetBody& wetBody) const {
    return {wetBody.center, toBullet(velocity_.linear) +
                                toBullet(velocity_.angular).cross(wetBody.center - wetBody.origin)};
}

WaterWatch::MovingPoint WaterWatch::entryOf(const WetBody& wetBody, Prediction prediction) const {
    if (prediction >= Prediction::Touch) {
        return {toBullet(crossing_.position), toBullet(crossing_.velocity)};
    }
    if (prediction == Prediction::Miss || wetBody.waterBody == nullptr) return centerOf(wetBody);
    const FreePath path = pathOf(wetBody, true, falling_);
    const auto touch =
        SurfaceCrossing(wetBody.hull, path, *wetBody.waterBody, Side::Above, wetBody.timeStep)
            .firstTouch(-wetBody.timeStep, 0);
    if (!touch) return centerOf(wetBody);
    return {touch->position, path.velocityAt(touch->time, touch->position)};
}

WaterWatch::MovingPoint WaterWatch::exitOf(const WetBody& wetBody, const Waters& waters) const {
    const btScalar timeStep = wetBody.timeStep;
    const btVector3 velocity = toBullet(velocity_.linear);
    const WaterBody* waterBody = waterBodyNear(
        wetBody, waters, wetBody.origin, wetBody.hull.radius + 2 * velocity.length() * timeStep);
    if (waterBody == nullptr) return centerOf(wetBody);
    const FreePath path = pathOf(
        wetBody, true, isFall(wetBody.body, wetBody.body.linearVelocity() - velocity, timeStep));
    const auto touch = SurfaceCrossing(wetBody.hull, path, *waterBody, Side::Above, timeStep)
                           .firstTouch(0, -2 * timeStep);
    if (!touch) return centerOf(wetBody);
    return {touch->position, path.velocityAt(touch->time, touch->position)};
}

/// The speed is extrapolated back over the distance s that the body has moved since it went under.
/// With a quadratic drag k, an implicit step leaves 1 − ks of the speed, and a steady acceleration
/// a moves the square of the speed toward a / k.
WaterWatch::MovingPoint WaterWatch::submergenceOf(const WetBody& wetBody) const {
    if (wetBody.waterBody == nullptr) return centerOf(wetBody);
    const FreePath path = pathOf(wetBody, true, false);
    // A body that is slowing down has moved much further than its present speed suggests.
    const auto touch =
        SurfaceCrossing(wetBody.hull, path, *wetBody.waterBody, Side::Below, wetBody.timeStep)
            .firstTouch(0, -(path.angularVelocity.length() * wetBody.timeStep < 0.1F ? 8 : 2) *
                               wetBody.timeStep);
    if (!touch) return centerOf(wetBody);
    MovingPoint point{touch->position, path.velocityAt(touch->time, touch->position)};
    if (wetBody.body.rigidBody().isKinematicObject()) return point;

    btVector3 flow{0, 0, 0};
    wetBody.waterBody->velocitiesAt(&wetBody.origin, 1, &flow);
    const btVector3 through = path.linearVelocity - flow;
    const double speed = through.length();
    if (!(speed > 1e-6)) return point;
    const Vec3 heading = toVec3(through.normalized());
    const double mass = wetBody.body.mass() + dot(heading, wetBody.addedMass * heading);
    const double pull = dot(heading, wetBody.body.ownLoad().linear + wetBody.buoyancy) / mass;
    const double drag = std::max(-dot(heading, wetBody.drag) / (mass * speed * speed), 1e-9);
    const double left = std::max(1 + drag * speed * touch->time, 1e-3);
    const double growth = 1 / (left * left) - 1;
    const double square = speed * speed + growth * (speed * speed - pull / drag);
    const double fastest = std::max<double>(speed, toBullet(crossing_.velocity).length());
    const double earlier = std::min(std::sqrt(std::max(square, 0.0)), fastest);
    point.velocity += toBullet(heading) * static_cast<btScalar>(earlier - speed);
    return point;
}

WaterWatch::Crossing WaterWatch::describe(const WetBody& wetBody, const MovingPoint& point,
                                          const Waters& waters) const {
    btVector3 position = point.position;
    btVector3 velocity = point.velocity;
    std::uint64_t serial = crossing_.waterSerial;
    btScalar energy = 0;

    const LevelFrame& levelFrame = waters.levelFrame();
    const btScalar reach = wetBody.hull.diameter + 2 * velocity.length() * wetBody.timeStep;
    if (const WaterBody* waterBody = waterBodyNear(wetBody, waters, position, reach)) {
        serial = waterBody->serial();
        btScalar height = 0;
        btVector3 normal = levelFrame.up;
        waterBody->surfaceAt(&position, 1, &height, &normal);
        const btScalar depth = height - levelFrame.up.dot(position);
        // A body far below the surface has entered through the side of a region.
        const bool atSurface = btFabs(depth) <= reach;
        if (atSurface) position += levelFrame.up * depth;
        btVector3 flow{0, 0, 0};
        waterBody->velocitiesAt(&position, 1, &flow);
        velocity -= flow;

        const btScalar across = atSurface ? velocity.dot(normal) : velocity.length();
        const btScalar moved = waterBody->density() * wetBody.hull.volume / 2;
        energy = moved / (1 + moved * wetBody.body.inverseMass()) * across * across / 2;
    }
    return {serial,
            waters.time(),
            {position.x(), position.y(), position.z()},
            {velocity.x(), velocity.y(), velocity.z()},
            energy};
}

void WaterWatch::observe(const WetBody& wetBody, const Waters& waters,
                         EventQueue<WaterEvent>& queue) {
    const btVector3& up = waters.levelFrame().up;
    const double now = waters.time();
    const btScalar diameter = wetBody.hull.diameter;
    const Prediction prediction = std::exchange(prediction_, Prediction::None);
    Stage stage = stageOf(wetBody.wetVolume, wetBody.hull.volume);
    if (stage == Stage::Dry && hasTouched(wetBody, prediction)) stage = Stage::Afloat;
    Stage before = std::exchange(stage_, stage);
    if (before == Stage::Unknown) {
        // A body that is no deeper than it falls in one substep counts as having started dry.
        const btScalar fallen = -up.dot(toBullet(velocity_.linear)) * wetBody.timeStep;
        if (stage == Stage::Dry) return;
        if (wetBody.wetVolume > 0 && wetBody.draft > fallen) {
            crossing_ = describe(wetBody, centerOf(wetBody), waters);
            return;
        }
        before = Stage::Dry;
        falling_ = false;
    }
    if (before == Stage::Under) lastUnder_ = now;

    if (stage == Stage::Dry) {
        if (before == Stage::Dry && !leaving_) return;
        if (!std::exchange(leaving_, true)) {
            crossing_ = describe(wetBody, exitOf(wetBody, waters), waters);
        }
        const btScalar height =
            up.dot(wetBody.body.pose().getOrigin() - toBullet(crossing_.position));
        if (std::abs(now - crossing_.time) < hopSeconds && height < (0.5F + hopHeight) * diameter) {
            return;
        }
        queue.push(eventOf(Kind::Left, crossing_, wetBody.body), ticket_, waters);
        forget();
        stage_ = Stage::Dry;
        return;
    }

    if (before == Stage::Dry && !std::exchange(leaving_, false)) {
        crossing_ = describe(wetBody, entryOf(wetBody, prediction), waters);
        queue.push(eventOf(Kind::Entered, crossing_, wetBody.body), ticket_, waters);
    }
    if (stage == Stage::Under &&
        std::abs(now - lastUnder_) > bobbingSeconds(diameter, waters.gravity())) {
        crossing_ = describe(wetBody, submergenceOf(wetBody), waters);
        queue.push(eventOf(Kind::WentUnder, crossing_, wetBody.body), ticket_, waters);
    }
}

void WaterWatch::serialize(Archive& archive, const Body& body, EventQueue<WaterEvent>& events) {
    WaitingEvent<WaterEvent> departure = eventOf(WaterEvent::Kind::Left, crossing_, body);
    events.addOwner(ticket_, departure.event.body);
    const Stage stage = archive.choice(stage_, Stage::Under, "a body's stage of wetness");
    archive.members(leaving_, lastUnder_);
    serializeEvent(archive, departure);
    archive.members(velocity_);
    if (!archive.loading()) return;
    stage_ = stage;
    falling_ = false;
    prediction_ = Prediction::None;
    crossing_ = {departure.waterSerial, departure.event.time, {}, {}, departure.event.energy};
    copy(departure.event.position, crossing_.position);
    copy(departure.event.velocity, crossing_.velocity);
}

}  // namespace bt_fluid::detail
