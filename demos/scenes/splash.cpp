#include "demos/scenes/splash.h"

#include <BulletCollision/CollisionShapes/btCollisionShape.h>

#include <algorithm>
#include <cmath>

namespace bt_fluid::demos {

namespace {

btVector3 driftAt(const Water& water, const btVector3& point) {
    return water.settings().waves.empty() ? water.velocityAt(point) : water.settings().current;
}

Splash splashOf(const WaterEvent& event) {
    btVector3 low;
    btVector3 high;
    event.body->getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
    const btVector3 size = high - low;
    const btScalar volume = size.x() * size.y() * size.z();

    Splash splash{0, event.time, event.position};
    const WaterSettings& water = event.water->settings();
    splash.drift = driftAt(*event.water, event.position);
    splash.radius = std::cbrt(volume) / 2;
    // As if all the energy went into a tenth of the body's volume of water.
    const btScalar speed = btSqrt(2 * event.energy / (water.density * volume / 10));
    const bool entering = event.kind == WaterEvent::Kind::Entered;
    splash.spraySpeed = btMin(speed * (entering ? 0.9F : 0.4F), 12 * btSqrt(splash.radius));
    return splash;
}

Splash splashOf(const SplashEvent& event) {
    Splash splash{0, event.time, event.position, driftAt(*event.water, event.position)};
    // This volume of water carries the impulse at the event's speed.
    const btScalar volume =
        event.impulse.length() / (event.water->settings().density * event.speed);
    const bool slam = event.kind == SplashEvent::Kind::Slam;
    splash.radius = (slam ? 0.9F : 2.2F) * std::cbrt(volume);
    const btVector3 velocity = event.direction * event.speed;
    splash.spraySpeed =
        btMin(1.7F * btMax(velocity.y(), event.speed / 2), 12 * btSqrt(splash.radius));
    splash.throwing = velocity * btVector3(0.6F, 0, 0.6F);
    return splash;
}

}  // namespace

void appendSplash(Splash splash, std::deque<Splash>& splashes) {
    splash.number = splashes.empty() ? 0 : splashes.back().number + 1;
    splashes.push_back(splash);
}

void followSplashes(Environment& environment, std::deque<Splash>& splashes) {
    while (const auto event = environment.nextWaterEvent()) {
        if (event->water != nullptr) appendSplash(splashOf(*event), splashes);
    }
    while (const auto event = environment.nextSplashEvent()) {
        // A body that falls in slams too, and its entry has been drawn already.
        const auto isItsEntry = [&](const Splash& splash) {
            return splash.throwing.isZero() && std::abs(splash.time - event->time) < 0.05 &&
                   splash.position.distance(event->position) < 2 * splash.radius;
        };
        const auto recent =
            splashes.end() - std::min<std::ptrdiff_t>(std::ptrdiff_t(splashes.size()), 256);
        if (event->water == nullptr || event->impulse.fuzzyZero()) continue;
        if (event->kind == SplashEvent::Kind::Spray ||
            std::none_of(recent, splashes.end(), isItsEntry))
            appendSplash(splashOf(*event), splashes);
    }
    while (!splashes.empty() && environment.time() - splashes.front().time > Splash::seconds) {
        splashes.pop_front();
    }
}

}  // namespace bt_fluid::demos
