#include "bt_fluid/sea/water_watch.h"

#include <cmath>
#include <utility>

#include "bt_fluid/sea/waters.h"

namespace bt_fluid::detail {
namespace {

using Kind = WaterEvent::Kind;

/// A body has left once it has been dry this long, s, as for a hop of 8 cm...
constexpr double hopSeconds = 0.25;
/// ...or has risen by this share of its diameter.
constexpr btScalar hopHeight = 0.5F;

/// Two periods of the slowest bobbing that a body of this size can have, s.
double bobbingSeconds(btScalar diameter, double gravity) {
    return 2 * twoPi * std::sqrt(diameter / gravity);
}

/// The water that holds a point or, failing that, the last added that is close to it.
const Liquid* liquidNear(const Waters& waters, const btVector3& point, btScalar reach) {
    if (const Water* holding = waters.at(point)) return &Liquid::of(*holding);
    const Liquid* last = nullptr;
    waters.forEachIn(btDbvtVolume::FromCR(point, reach), [&](const Liquid& liquid) {
        if (liquid.settings().dry || !liquid.mayTouch(point, reach)) return;
        if (last == nullptr || liquid.serial() > last->serial()) last = &liquid;
    });
    return last;
}

}  // namespace

void WaterWatch::forget() {
    stage_ = Stage::Unknown;
    leaving_ = false;
    lastUnder_ = -std::numeric_limits<double>::infinity();
    departure_ = {};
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

WaterWatch::Crossing WaterWatch::describe(const Wetting& wetting, const Vec6& bodyVelocity,
                                          const Waters& waters) {
    const Body& body = wetting.body;
    btVector3 position = wetting.center;
    btVector3 velocity = toBullet(bodyVelocity.linear) +
                         toBullet(bodyVelocity.angular).cross(position - body.pose().getOrigin());
    btScalar energy = 0;

    const btScalar reach = wetting.diameter + 2 * velocity.length() * wetting.timeStep;
    if (const Liquid* liquid = liquidNear(waters, wetting.center, reach)) {
        departure_.waterSerial = liquid->serial();
        const Horizon& horizon = waters.horizon();
        btScalar height = 0;
        btVector3 normal = horizon.up;
        liquid->surfaceAt(&wetting.center, 1, &height, &normal);
        const btScalar depth = height - horizon.up.dot(wetting.center);
        // Far under the surface, it has come through the side of a region.
        const bool atSurface = btFabs(depth) <= reach;
        if (atSurface) position += horizon.up * depth;
        btVector3 flow{0, 0, 0};
        liquid->velocitiesAt(&position, 1, &flow);
        velocity -= flow;

        const btScalar across = atSurface ? velocity.dot(normal) : velocity.length();
        const btScalar moved = liquid->settings().density * wetting.volume / 2;
        energy = moved / (1 + moved * body.inverseMass()) * across * across / 2;
    }
    return {departure_.waterSerial,
            waters.time(),
            {position.x(), position.y(), position.z()},
            {velocity.x(), velocity.y(), velocity.z()},
            energy};
}

void WaterWatch::observe(const Wetting& wetting, const Waters& waters, EventQueue& queue) {
    const btVector3& up = waters.horizon().up;
    const double now = waters.time();
    const Stage stage = stageOf(wetting.wetVolume, wetting.volume);
    Stage before = std::exchange(stage_, stage);
    if (before == Stage::Unknown) {
        // One that is no deeper than it fell in its first substep started dry.
        const btScalar fallen = -up.dot(toBullet(approach_.linear)) * wetting.timeStep;
        if (stage == Stage::Dry) return;
        if (wetting.draft > fallen) {
            describe(wetting, approach_, waters);  // To learn its water.
            return;
        }
        before = Stage::Dry;
    }
    if (before == Stage::Under) lastUnder_ = now;

    if (stage == Stage::Dry) {
        if (!std::exchange(leaving_, true)) {
            departure_ = describe(wetting, wetting.body.velocity(), waters);
        }
        const double seconds = std::abs(now - departure_.time);
        if (seconds < hopSeconds && up.dot(wetting.center - toBullet(departure_.position)) <
                                        (0.5F + hopHeight) * wetting.diameter) {
            return;
        }
        queue.push(eventOf(Kind::Left, departure_, wetting.body), ticket_);
        forget();
        stage_ = Stage::Dry;
        return;
    }

    if (before == Stage::Dry && !std::exchange(leaving_, false)) {
        queue.push(eventOf(Kind::Entered, describe(wetting, approach_, waters), wetting.body),
                   ticket_);
    }
    if (stage == Stage::Under &&
        std::abs(now - lastUnder_) > bobbingSeconds(wetting.diameter, waters.gravity())) {
        const Crossing crossing = describe(wetting, wetting.body.velocity(), waters);
        queue.push(eventOf(Kind::WentUnder, crossing, wetting.body), ticket_);
    }
}

}  // namespace bt_fluid::detail
