#include "bt_fluid/forces/buoyancy/wake_link.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "bt_fluid/bullet/body.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/wakes/wake_source.h"
#include "bt_fluid/fields/water/waters.h"
#include "bt_fluid/forces/buoyancy/sleep_guard.h"

namespace bt_fluid::detail {
namespace {

/// The level rectangle that a box covers.
struct LevelRectangle {
    LevelRectangle(const HullBox& box, const Vec3& up) {
        const Mat3 edges = transposed(toMat3(box.basis));
        const Vec3 half = toVec3(box.halfExtents);
        const auto level = [&](const Vec3& edge, float size) {
            return (edge - up * dot(edge, up)) * (2 * size);
        };
        const std::array<Vec3, 3> sides{level(edges.x, half.x), level(edges.y, half.y),
                                        level(edges.z, half.z)};
        const Vec3& longest = *std::max_element(
            sides.begin(), sides.end(), [](auto& a, auto& b) { return dot(a, a) < dot(b, b); });
        axes[0] = longest * (1 / max(length(longest), tiny));
        axes[1] = cross(up, axes[0]);
        for (std::size_t i = 0; i < 2; ++i) {
            const Vec3 along{dot(sides[0], axes[i]), dot(sides[1], axes[i]),
                             dot(sides[2], axes[i])};
            lengths[i] = max(length(along), 1e-3F * length(half));
        }
    }

    Vec3 axes[2];
    float lengths[2];
};

/// Returns about the square of the vertical speed with which a hull would make waves as strong as
/// its own are, m²/s².
float activityOf(const HullInWater& waking, const Vec6& velocity, const Vec3& up, float gravity) {
    const Hull& hull = waking.hull;
    const ReadOut& readOut = waking.layers[0].hydroState.readOut;
    const float heave = dot(velocity.linear, up);
    const float yaw = dot(velocity.angular, up);
    const float radiusSquare = hull.turnRadius * hull.turnRadius / 4;
    const float way =
        max(dot(velocity.linear, velocity.linear) - heave * heave, 0) + yaw * yaw * radiusSquare;
    const float froudeSquare = way / (gravity * hull.diameter);
    const float fourth = min(froudeSquare * froudeSquare, 1e6F);
    const float ofWay = way * (0.005F + 0.05F * fourth / (fourth + 0.03F));
    if (readOut.volume > 0 && !(readOut.waterplane > 0)) {
        // Under water, only the waves that travel with the hull reach the surface.
        const float depth = max(readOut.deepest - std::cbrt(hull.volume), 0);
        return ofWay *
               std::exp(-min(2 * depth * max(gravity / (way + tiny), 1 / hull.diameter), 40));
    }
    return ofWay + heave * heave +
           max(dot(velocity.angular, velocity.angular) - yaw * yaw, 0) * radiusSquare;
}

struct WaveMaking {
    float strength;  ///< About the power of the waves, W.
    bool matters;    ///< True if the waves would be higher than a few thousandths of the hull.
};

WaveMaking waveMakingOf(const HullInWater& waking, const Vec6& velocity, const WaterBody& water) {
    const LevelFrame& frame = water.waters().levelFrame();
    const auto gravity = static_cast<float>(frame.gravity);
    const float activity = activityOf(waking, velocity, toVec3(frame.up), gravity);
    const float speedSquare = gravity * waking.hull.diameter;
    const float waterplane = waking.layers[0].hydroState.readOut.waterplane;
    const float area = waterplane > 0 ? waterplane : waking.hull.area / 4;
    return {0.1F * static_cast<float>(water.density()) * area * sqrt(speedSquare) * activity,
            activity > WakeLink::leastActivity * speedSquare};
}

/// Returns a water's surface and motion, as means over a hull and about its origin. The height is
/// measured from that origin.
LocalWake ambientAround(const WaterBody& water, const btVector3& origin, const btVector3& center,
                        const LevelRectangle& rectangle) {
    const btVector3& up = water.waters().levelFrame().up;
    LocalWake mean;
    if (water.flat()) {
        mean.height = static_cast<float>(water.settings().level - up.dot(origin));
        mean.velocity.linear = toVec3(water.settings().current);
        mean.rise = dot(mean.velocity.linear, toVec3(up));
        return mean;
    }
    constexpr std::size_t counts[] = {8, 2};
    constexpr std::size_t count = counts[0] * counts[1];
    const auto offsetOf = [&](std::size_t point, std::size_t axis) {
        const std::size_t index = axis == 0 ? point % counts[0] : point / counts[0];
        return ((float(index) + 0.5F) / float(counts[axis]) - 0.5F) * rectangle.lengths[axis];
    };
    std::array<btVector3, count> points;
    std::array<btVector3, count> velocities;
    std::array<btScalar, count> heights;
    for (std::size_t i = 0; i < count; ++i) {
        points[i] = center + toBullet(rectangle.axes[0] * offsetOf(i, 0) +
                                      rectangle.axes[1] * offsetOf(i, 1));
    }
    water.surfaceAt(points.data(), count, heights.data(), nullptr);
    for (std::size_t i = 0; i < count; ++i) points[i] += up * (heights[i] - up.dot(points[i]));
    water.velocitiesAt(points.data(), count, velocities.data());
    for (std::size_t i = 0; i < count; ++i) {
        const auto height = static_cast<float>(heights[i] - up.dot(origin));
        mean.height += height / count;
        mean.velocity.linear += toVec3(velocities[i]) * (1.0F / count);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const float length = rectangle.lengths[axis];
            const float spread =
                length * length / 12 * (1 - 1 / float(counts[axis] * counts[axis]));
            const Vec3 weight = rectangle.axes[axis] * (offsetOf(i, axis) / (spread * count));
            mean.slope += weight * height;
            mean.velocity.angular += cross(weight, toVec3(up)) * float(up.dot(velocities[i]));
        }
    }
    const Vec3 arm = toVec3(origin - center);
    mean.height = mean.heightAt(arm);
    mean.velocity.linear += cross(mean.velocity.angular, arm);
    mean.rise = dot(mean.velocity.linear, toVec3(up));
    return mean;
}

/// Returns the loads that take energy from a hull's motion through the water.
Vec6 resistanceIn(const ReadOut& readOut) {
    return readOut.pressureDrag + readOut.friction + readOut.waveDamping + readOut.underWay;
}

}  // namespace

WakeSum WakeLink::sumAt(const HullInWater& waking, const HullBox& box, const Waters& waters,
                        RidingHull& riding) const {
    const btVector3& up = waters.levelFrame().up;
    const auto height = static_cast<float>(min(float(box.reach(up)), waking.hull.diameter / 2) * 2);
    const LevelRectangle rectangle(box, toVec3(up));
    riding.center = box.center;
    riding.origin = waking.body.pose().getOrigin();
    riding.owner = owner_;
    riding.least = noticeableShare / 4 * max(height / 2, 0.1F * waking.hull.diameter);
    riding.cover = riding.draft = riding.heaveDepth = 0;
    float fullness = 1;
    if (!waking.layers.empty()) {
        const WetLayer& top = waking.layers[0];
        const ReadOut& readOut = top.hydroState.readOut;
        const float added = dot(toVec3(up), top.hydroState.entrained.addedMass.linear * toVec3(up));
        riding.cover = max(readOut.deepest - height, 0);
        riding.draft = std::clamp(readOut.deepest, 0.0F, height);
        riding.heaveDepth = std::clamp(
            (readOut.volume + added / top.densityLayer.density) / max(readOut.waterplane, tiny),
            0.0F, height + rectangle.lengths[1] / 2);
        fullness = readOut.waterplane / (rectangle.lengths[0] * rectangle.lengths[1]);
    }
    for (std::size_t i = 0; i < 2; ++i) {
        riding.axes[i] = rectangle.axes[i];
        riding.lengths[i] = rectangle.lengths[i] * sqrt(std::clamp(fullness, 0.6F, 1.0F));
    }

    WakeSum sum;
    for (const WaterBody* water : waters.withWakes()) {
        if (water->wakes().active().empty()) continue;
        if (water->bounded() && water->inset(box.center) < -waking.hull.diameter) continue;
        riding.gap =
            static_cast<float>(up.dot(box.center) - box.travel - water->highest()) - height / 2;
        addWakesOf(*water, riding, sum);
    }
    return sum;
}

bool WakeLink::ride(const HullInWater& waking, const HullBox& box, const Waters& waters,
                    LocalWake& wake) {
    RidingHull riding;
    const WakeSum sum = sumAt(waking, box, waters, riding);
    rides_ = sum.amplitude > 0;
    wake = sum.wake;
    riddenWater_ = sum.water;
    riddenPatch_ = static_cast<std::uint8_t>(sum.patch);
    slopeMoment_ = {};
    for (std::size_t i = 0; i < 2; ++i) {
        slopeMoment_ += riding.axes[i] * (dot(wake.slope, riding.axes[i]) * riding.lengths[i] *
                                          riding.lengths[i] / 12);
    }
    return rides_;
}

bool WakeLink::isStirred(const HullInWater& sleeping, const HullBox& box,
                         const Waters& waters) const {
    RidingHull riding;
    const WakeSum sum = sumAt(sleeping, box, waters, riding);
    const bool reaches =
        sum.wake.height + length(sum.wake.slope) * riding.lengths[0] / 2 > riding.gap;
    return sum.amplitude > 4 * riding.least && (sleeping.layers.volume() > 0 || reaches);
}

bool WakeLink::mayWantPatch(const HullInWater& waking, const Substep& substep) {
    const WetLayer& top = waking.layers[0];
    const WaterBody& water = *top.densityLayer.waterBody;
    if (!water.wakes().enabled()) return false;
    // The water's own motion is not known here, so in a sea most hulls would seem to make waves.
    if (top.densityLayer.moving && top.hydroState.readOut.volume > 0 && !substep.looksForWakes)
        return false;
    Vec6 velocity = waking.body.velocity();
    velocity.linear -= toVec3(top.densityLayer.current);
    const WaveMaking making = waveMakingOf(waking, velocity, water);
    // A river or a game's source may flow past a hull that is at rest.
    return (making.matters && making.strength > water.wakes().leastStrength()) ||
           (!water.hasOnlyWaves() && substep.looksForWakes);
}

float WakeLink::powerTakenFrom(const LocalWake& wake, const HullInWater& waking,
                               const Vec3& up) const {
    const WetLayer& top = waking.layers[0];
    const ReadOut& readOut = top.hydroState.readOut;
    const float density = top.densityLayer.density;
    const auto gravity = static_cast<float>(waking.body.gravity().length());
    Vec6 force = top.hydroState.entrained.addedMass * wake.acceleration;
    force.linear += wake.acceleration.linear * (density * readOut.volume);
    force +=
        Vec6{up * wake.height, cross(slopeMoment_, up)} * (density * gravity * readOut.waterplane);

    // A hull under way gains and loses far more on the slopes than it takes, so that is left out.
    Vec6 velocity = waking.body.velocity();
    const Vec3 heave = up * dot(velocity.linear, up);
    const Vec3 way = velocity.linear - heave - toVec3(top.densityLayer.current);
    const float pace = dot(way, way) / (0.04F * gravity * waking.hull.diameter + tiny);
    velocity.linear = heave + way * (1 / (1 + pace * pace));
    Vec6 flow = wake.velocity;
    flow.linear = turningPartOf(flow.linear, up, 1 / (1 + pace * pace));
    return dot(force, velocity) + dot(resistanceIn(readOut), flow);
}

void WakeLink::finish(const HullInWater& waking, const HullBox& box, const btVector3& travel,
                      const LocalWake& wake, Waters& waters, WaterBody* water,
                      const Substep& substep) {
    if (waking.layers.empty()) return;
    const Vec3 up = toVec3(substep.up);
    const auto duration = static_cast<float>(substep.duration);
    if (Water* ridden = rides_ ? waters.withSerial(riddenWater_) : nullptr) {
        const float energy = powerTakenFrom(wake, waking, up) * duration;
        if (std::isfinite(energy)) WaterBody::of(*ridden).wakes().charge(riddenPatch_, energy);
    }
    if (water == nullptr || !water->wakes().enabled()) return;

    const Body& body = waking.body;
    const LevelRectangle rectangle(box, up);
    const LocalWake ambient = ambientAround(*water, body.pose().getOrigin(), box.center, rectangle);
    const Vec3 leaning = up - ambient.slope - wake.slope;
    Vec6 flow = ambient.velocity + wake.velocity;
    flow.linear += up * (ambient.rise + wake.rise - dot(flow.linear, up));
    const WetLayer& top = waking.layers[0];
    const ReadOut& readOut = top.hydroState.readOut;
    const Entrained& entrained = top.hydroState.entrained;
    const float weight = top.densityLayer.density * static_cast<float>(waters.gravity());

    WakeSource source;
    source.pose = body.pose();
    source.normal = leaning * (1 / length(leaning));
    source.depth = (ambient.height + wake.height + wake.rise * duration) / length(leaning);
    source.velocity = Vec6{toVec3(travel) * (1 / duration), body.velocity().angular} - flow;
    source.addedVolume = entrained.addedMass.linear * (1 / top.densityLayer.density);
    source.liftVolume = std::clamp(dot((readOut.underWay + readOut.pressureDrag).linear, up), 0.0F,
                                   static_cast<float>(body.mass() * waters.gravity())) /
                        weight;
    source.impulse =
        dot(entrained.slamImpulse.linear + readOut.pressureDrag.linear * duration, up) /
        top.densityLayer.density;
    source.diameter = waking.hull.diameter;
    const WaveMaking making = waveMakingOf(waking, source.velocity, *water);
    source.loss = body.rigidBody().isKinematicObject()
                      ? unlimited
                      : -dot(resistanceIn(readOut) * duration + entrained.slamImpulse,
                             body.velocity() - flow);
    if (!std::isfinite(source.depth + source.loss + source.impulse + making.strength)) return;
    // A hull's waves are about two beams long as it bobs, and from 0.4 lengths when under way.
    // A box that is tilted covers more than its own beam, and so do the two hulls of a catamaran.
    const Vec3 sides = toVec3(box.halfExtents) * 2.0F;
    const float middleSide = max(min(sides.x, sides.y), min(max(sides.x, sides.y), sides.z));
    const float solidBeam =
        waking.hull.volume / (rectangle.lengths[0] * float(box.reach(substep.up)));
    const float cell =
        max(min(min(rectangle.lengths[1], middleSide), solidBeam) / 3, rectangle.lengths[0] / 18);
    owner_ =
        water->wakes().take(owner_, {source, waking.hull, cell, making.strength, making.matters});
}

void WakeLink::serialize(Archive& archive, LocalWake& wake) {
    const bool isSaved = archive.version() >= 4;
    const bool rides = isSaved && archive.flag(rides_);
    if (archive.loading()) {
        stopRiding(wake);
        owner_ = 0;
        rides_ = rides;
    }
    if (isSaved) archive.members(owner_);
    if (rides) archive.members(wake);
}

}  // namespace bt_fluid::detail
