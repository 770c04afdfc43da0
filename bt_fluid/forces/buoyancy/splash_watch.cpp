#include "bt_fluid/forces/buoyancy/splash_watch.h"

#include <array>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// A slam's event is given once its force has fallen to this share of its peak, or after this time.
constexpr float slamEndShare = 0.25F;
constexpr float longestSlam = 0.25F;     // s
constexpr float slamRetestTime = 0.05F;  // s

/// Returns Ochi's threshold, the least closing speed at which a hull slams.
btScalar leastSlamSpeed(const StruckBody& body) {
    return btScalar(0.093 * std::sqrt(body.waters.gravity() * body.wet.hull.diameter));
}

/// A piece of the waterline, and how the hull moves through the water there.
struct MovingWaterline {
    btVector3 position;
    btVector3 velocity;
    btVector3 hullNormal, surfaceNormal;
    btScalar length;

    /// The water takes the face's speed along its normal, and its stagnation pressure drives it up
    /// the face at that speed too.
    btVector3 sprayVelocity() const {
        const btVector3 upslope =
            (surfaceNormal - hullNormal * hullNormal.dot(surfaceNormal)).safeNormalize();
        const btVector3 spray = (hullNormal + upslope) * btFabs(velocity.dot(hullNormal));
        return spray - surfaceNormal * btMin<btScalar>(2 * spray.dot(surfaceNormal), 0);
    }
};

/// Samples the water for many pieces of the waterline at once.
template <class Visit>
void forEachMovingWaterline(const StruckBody& body, const Visit& visit) {
    struct Batch {
        std::array<btVector3, probeCapacity> positions, hullNormals, flows, surfaceNormals;
        std::array<btScalar, probeCapacity> lengths;
        std::size_t count = 0;
    } batch;
    const auto flush = [&] {
        const WaterBody& water = *body.wet.waterBody;
        water.velocitiesAt(batch.positions.data(), batch.count, batch.flows.data());
        water.surfaceAt(batch.positions.data(), batch.count, nullptr, batch.surfaceNormals.data());
        const Body& hull = body.wet.body;
        for (std::size_t i = 0; i < batch.count; ++i) {
            const btVector3 velocity = toBullet(body.startVelocity.linear) - batch.flows[i] +
                                       toBullet(body.startVelocity.angular)
                                           .cross(batch.positions[i] - hull.pose().getOrigin());
            visit(MovingWaterline{batch.positions[i], velocity, batch.hullNormals[i],
                                  batch.surfaceNormals[i], batch.lengths[i]});
        }
        batch.count = 0;
    };
    body.sampleWaterline([&batch, &flush](const WaterlinePiece& piece) {
        batch.positions[batch.count] = piece.from.lerp(piece.to, 0.5F);
        batch.hullNormals[batch.count] = piece.normal;
        batch.lengths[batch.count] = piece.from.distance(piece.to) * piece.weight;
        if (++batch.count == probeCapacity) flush();
    });
    if (batch.count > 0) flush();
}

/// The weighted mean of some places that throw water.
class SplashSum {
public:
    explicit SplashSum(const btVector3& origin) : origin_(origin) {}

    void add(const btVector3& position, const btVector3& spray, btScalar weight) {
        weight_ += weight;
        offset_ += (position - origin_) * weight;
        spray_ += spray * weight;
        speed_ += spray.length() * weight;
    }
    bool empty() const { return !(weight_ > 0 && std::isfinite(speed_)); }

    WaitingEvent<SplashEvent> event(SplashEvent::Kind kind, const StruckBody& body) const {
        SplashEvent event;
        event.kind = kind;
        event.body = eventBodyOf(body.wet.body);
        event.time = body.waters.time();
        event.position = origin_ + offset_ / weight_;
        btScalar height = 0;
        body.wet.waterBody->surfaceAt(&event.position, 1, &height, nullptr);
        const btVector3& up = body.substep.up;
        event.position += up * (height - up.dot(event.position));
        event.speed = speed_ / weight_;
        event.direction = spray_.length() > 1e-3F * speed_ ? spray_.normalized() : up;
        return {event, body.wet.waterBody->serial()};
    }

private:
    btVector3 origin_;
    btVector3 offset_{0, 0, 0}, spray_{0, 0, 0};
    btScalar weight_ = 0, speed_ = 0;
};

/// The water leaves the point of entry as if the surface had reflected the body.
void addEntry(const StruckBody& body, SplashSum& sum) {
    const WetBody& wet = body.wet;
    FreePath path{btTransform(wet.body.pose().getBasis(), wet.origin),
                  toBullet(body.startVelocity.linear),
                  toBullet(body.startVelocity.angular),
                  {0, 0, 0},
                  wet.timeStep};
    path.start.setBasis(path.poseAt(-wet.timeStep).getBasis());
    const auto touch =
        SurfaceCrossing(wet.hull, path, *wet.waterBody, SurfaceCrossing::Side::Above, wet.timeStep)
            .firstTouch(-wet.timeStep, wet.timeStep);
    const btVector3 position = touch ? touch->position : wet.center;
    btVector3 flow;
    btVector3 normal;
    wet.waterBody->velocitiesAt(&position, 1, &flow);
    wet.waterBody->surfaceAt(&position, 1, nullptr, &normal);
    const btVector3 velocity = path.velocityAt(touch ? touch->time : 0, position) - flow;
    const btScalar closing = -velocity.dot(normal);
    if (closing > leastSlamSpeed(body)) sum.add(position, velocity + normal * (2 * closing), 1);
}

void addBlow(const StruckBody& body, SplashSum& sum) {
    // Ochi's speed for a small body is too low to splash.
    const btScalar least = btMax<btScalar>(leastSlamSpeed(body), 0.5F * body.substep.meter);
    forEachMovingWaterline(body, [&](const MovingWaterline& line) {
        const btScalar closing = -line.velocity.dot(line.surfaceNormal);
        if (closing <= least) return;
        const btScalar pushing = btMax(line.velocity.dot(line.hullNormal), 0.1F * closing);
        sum.add(line.position, line.sprayVelocity() + line.surfaceNormal * closing,
                pushing * pushing * line.length);
    });
}

}  // namespace

void SplashWatch::begin(const StruckBody& body) {
    SplashSum sum(body.wet.origin);
    body.wasWet ? addBlow(body, sum) : addEntry(body, sum);
    age_ = peak_ = 0;
    stage_ = sum.empty() ? Stage::Slow : body.wasWet ? Stage::Afloat : Stage::Entry;
    if (!sum.empty()) slam_ = sum.event(SplashEvent::Kind::Slam, body);
}

void SplashWatch::observeSlam(const StruckBody& body, EventQueue<SplashEvent>& queue) {
    age_ += static_cast<float>(body.substep.duration);
    // A slam pushes the hull out of the water. Any other change of added mass is not one.
    const bool strikes =
        body.strikes && (!body.wasWet || dot(body.slamImpulse, toVec3(body.substep.up)) > 0);
    if ((stage_ == Stage::Slow && (age_ > slamRetestTime || !body.wasWet)) ||
        (stage_ == Stage::Reported && (!strikes || !body.wasWet))) {
        stage_ = Stage::Idle;
    }
    if (stage_ == Stage::Idle && strikes && body.wet.waterBody != nullptr) begin(body);
    if (stage_ != Stage::Entry && stage_ != Stage::Afloat) return;

    // Lift throws a skipping stone back as much as slamming does. But a hull that was afloat had
    // its lift and drag before the blow too.
    const bool isWhole = stage_ == Stage::Entry && body.dynamicImpulse;
    const bool touches = body.wet.wetVolume > 0 || body.wet.slammed;
    const Vec3 impulse = !touches ? Vec3{} : isWhole ? *body.dynamicImpulse : body.slamImpulse;
    const float strength = isWhole ? abs(dot(impulse, toVec3(body.substep.up))) : length(impulse);
    slam_.event.impulse += toBullet(impulse);
    peak_ = max(peak_, strength);
    if (strength > slamEndShare * peak_ && age_ < longestSlam) return;
    if (std::isfinite(slam_.event.impulse.length2())) queue.push(slam_, ticket_, body.waters);
    slam_ = {};
    stage_ = Stage::Reported;
}

/// The impulse is that of the stagnation pressure, on the strip of the hull that the water climbs.
void SplashWatch::observeSpray(const StruckBody& body, EventQueue<SplashEvent>& queue) {
    const WetBody& wet = body.wet;
    if (wet.waterBody == nullptr) return;
    btVector3 flow;
    wet.waterBody->velocitiesAt(&wet.center, 1, &flow);
    const btVector3 way = toBullet(body.startVelocity.linear) - flow;
    const btScalar least = leastSpraySpeed * body.substep.meter;
    if (way.length() + length(body.startVelocity.angular) * wet.hull.turnRadius < least) return;

    const btVector3 left = body.substep.up.cross(way);
    std::array<SplashSum, 2> sides{SplashSum(wet.origin), SplashSum(wet.origin)};
    std::array<btVector3, 2> impulses{btVector3(0, 0, 0), btVector3(0, 0, 0)};
    const auto gravity = btScalar(body.waters.gravity());
    forEachMovingWaterline(body, [&](const MovingWaterline& line) {
        const btScalar speed = line.velocity.dot(line.hullNormal);
        if (speed <= least) return;
        const btScalar climb = btMin(speed * speed / (2 * gravity), wet.draft);
        const btScalar force = wet.waterBody->density() / 2 * speed * speed * climb * line.length;
        const std::size_t side =
            left.dot(line.position - wet.body.pose()(toBullet(wet.hull.boxCenter))) > 0;
        sides[side].add(line.position, line.sprayVelocity(), force);
        impulses[side] -= line.hullNormal * (force * btScalar(sprayInterval));
    });
    for (std::size_t side = 0; side < 2; ++side) {
        if (sides[side].empty()) continue;
        WaitingEvent<SplashEvent> spray = sides[side].event(SplashEvent::Kind::Spray, body);
        spray.event.impulse = impulses[side];
        queue.push(spray, ticket_, body.waters);
    }
}

void SplashWatch::serialize(Archive& archive, bool isSaved, const Body& body,
                            EventQueue<SplashEvent>& queue) {
    SplashWatch saved = archive.saving() ? *this : SplashWatch(ticket_);
    saved.slam_.event.body = eventBodyOf(body);
    queue.addOwner(ticket_, saved.slam_.event.body);
    if (isSaved) saved.stage_ = archive.choice(stage_, Stage::Reported, "a slam's stage");
    if (saved.isBusy()) archive.copies(saved.age_, saved.peak_);
    if (saved.stage_ == Stage::Entry || saved.stage_ == Stage::Afloat)
        serializeEvent(archive, saved.slam_);
    if (archive.loading()) *this = saved;
}

}  // namespace bt_fluid::detail
