#include "demos/scenes/freighter.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>

#include "bt_fluid/boat.h"
#include "demos/scenes/angles.h"
#include "demos/scenes/planked_hull.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar plating = 0.15F;
constexpr btScalar hatchHalfWidth = 0.8F;
constexpr btScalar hatchEnd = 0.2F;
constexpr Paint deckPlanks{rgb(0xc9a36b), Finish::Wood};
constexpr Paint holdPlanks{rgb(0x9a7548), Finish::Wood};
constexpr Paint whitePaint = gloss(0xf1efe6);

std::vector<HullStation> freighterStations() {
    const auto station = [](btScalar x, btScalar rake, btScalar bottom, btScalar top) {
        return HullStation{{x - rake, Freighter::floor - plating, bottom},
                           {x, Freighter::deck, top}};
    };
    return {station(-10, -0.6F, 1.7F, 2.5F),  station(Freighter::rampTop, 0, 2.3F, 3.1F),
            station(hatchEnd, 0, 2.3F, 3.1F), station(4.5F, 0.3F, 2.2F, 3.1F),
            station(9, 1, 1.1F, 2.3F),        station(13, 2.4F, 0.16F, 0.3F)};
}

void addDeck(PlankedHull& hull, const std::vector<HullStation>& stations) {
    const auto addSlab = [&](std::vector<btVector3> top) {
        for (std::size_t i = 0; i < 4; ++i) {
            top.push_back(top[i] - btVector3(0, 0.1F, 0));
            top[i] += btVector3(0, 0.01F, 0);
        }
        for (btVector3& corner : top) corner *= btVector3(1, 1, 0.98F);
        hull.addPlate(top, deckPlanks);
    };
    for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
        const btVector3& a = stations[i].rim;
        const btVector3& b = stations[i + 1].rim;
        if (a.x() != Freighter::rampTop) {
            addSlab({a, b, mirrored(b), mirrored(a)});
            continue;
        }
        const btVector3 c(b.x(), b.y(), hatchHalfWidth);
        const btVector3 d(a.x(), a.y(), hatchHalfWidth);
        addSlab({a, b, c, d});
        addSlab({mirrored(a), mirrored(b), mirrored(c), mirrored(d)});
    }
}

/// The rails are only drawn, so that the player can go overboard anywhere.
void addRails(Parts& parts, const std::vector<HullStation>& stations) {
    const auto addRail = [&](const btVector3& from, const btVector3& to) {
        const int posts = int(from.distance(to) / 1.3F) + 1;
        for (int i = 0; i <= posts; ++i) {
            const btVector3 foot = from.lerp(to, btScalar(i) / btScalar(posts));
            parts.push_back(rod(foot, foot + btVector3(0, 0.95F, 0), 0.025F, whitePaint));
        }
        for (const btVector3& lift : {btVector3(0, 0.5F, 0), btVector3(0, 0.95F, 0)})
            parts.push_back(rod(from + lift, to + lift, 0.025F, whitePaint));
    };
    const btVector3 inboard(1, 1, 0.96F);
    for (std::size_t i = 0; i + 1 < stations.size(); ++i) {
        const btVector3 from = stations[i].rim * inboard;
        const btVector3 to = stations[i + 1].rim * inboard;
        addRail(mirrored(from), mirrored(to));
        const bool hasGangway = from.x() < Freighter::gangway && to.x() > Freighter::gangway;
        addRail(hasGangway ? btVector3(Freighter::gangway + 1.6F, from.y(), from.z()) : from, to);
    }
    addRail(stations[0].rim * inboard, mirrored(stations[0].rim * inboard));
    const btVector3 corner(hatchEnd, Freighter::deck, hatchHalfWidth);
    const btVector3 head(Freighter::rampTop + 1, Freighter::deck, hatchHalfWidth);
    addRail(head, corner);
    addRail(corner, mirrored(corner));
    addRail(mirrored(head), mirrored(corner));
}

void addWheelhouse(PlankedHull& hull) {
    constexpr btScalar x = -8.2F;
    constexpr btScalar deck = Freighter::deck;
    hull.addBlock({2.6F, 2.3F, 3}, at(x, deck + 1.15F, 0), whitePaint);
    const Paint glass = gloss(0x1d3240);
    hull.parts.insert(
        hull.parts.end(),
        {box({2.64F, 0.6F, 2.5F}, glass, at(x, deck + 1.65F, 0)),
         box({1.9F, 0.6F, 3.04F}, glass, at(x, deck + 1.65F, 0)),
         box({3, 0.1F, 3.4F}, gloss(0xb5392b), at(x, deck + 2.35F, 0)),
         cylinder(0.35F, 1.3F, gloss(0x24282c), at(x - 0.5F, deck + 3, 0)),
         rod({x + 0.8F, deck + 2.3F, 0}, {x + 0.8F, deck + 5.5F, 0}, 0.05F, whitePaint)});
}

}  // namespace

Freighter::Freighter(Scene& scene) {
    const std::vector<HullStation> stations = freighterStations();
    PlankedHull hull(scene, stations, plating, gloss(0x8f2d22), holdPlanks);
    std::vector<btVector3> ramp;
    for (const btScalar side : {-hatchHalfWidth, hatchHalfWidth}) {
        ramp.insert(ramp.end(), {{rampTop, deck, side},
                                 {rampTop, deck - 0.2F, side},
                                 {rampFoot, floor, side},
                                 {rampFoot - 0.35F, floor, side}});
    }
    hull.addPlate(ramp, deckPlanks);
    firstDeckPart_ = hull.parts.size();
    addDeck(hull, stations);
    addWheelhouse(hull);
    Parts rails;
    addRails(rails, stations);
    hull.parts.push_back({merged(rails), gloss(0xffffff)});

    object_ = &scene.addBody("Ship", hull.shape, 125e3F, at(0, 0, 0), hull.parts);
    btRigidBody& body = *object_->body;
    BuoyancySettings floating;
    floating.fins = {keelAt({-7, floor - plating, 0}, 0.7F, 3)};
    scene.makeFloat(*object_, floating);
    motor_ = &scene.keep<PropellerAction>(scene.environment(), body,
                                          outboardFor(scene.environment(), body, 600e3F));
    scene.keepSeaOutOf(roomWithin(*object_, stations, plating / 2));
    addCargo(scene);
}

void Freighter::addCargo(Scene& scene) {
    auto& crate = scene.keep<btBoxShape>(btVector3(0.4F, 0.4F, 0.4F));
    auto& drum = scene.keep<btCylinderShapeX>(btVector3(0.45F, 0.3F, 0.3F));
    const Part crateLook = woodenCrate(0.8F);
    for (int i = 0; i < 8; ++i) {
        const int row = i / 3;
        const btScalar x = 4.6F + 1.05F * btScalar(row) + 0.1F * scatter(i);
        const btScalar z = (1.25F - 0.2F * btScalar(row)) * btScalar(i % 3 - 1);
        Object& cargo =
            i % 3 == 1 ? scene.addBody("Drum", drum, 120, at(x, floor + 0.35F, z), gloss(0x2c6fb0))
                       : scene.addBody("Crate", crate, 90,
                                       at(x, floor + 0.45F, z, {0, 1, 0}, 8 * scatter(-i)),
                                       Parts{crateLook});
        cargo.body->setFriction(0.3F);
        cargo_.push_back(&scene.makeFloat(cargo));
    }
}

btScalar Freighter::speed() const {
    return (object_->body->getLinearVelocity() * object_->pose().getBasis()).x();
}

btScalar Freighter::wetCargo() const {
    btScalar sum = 0;
    for (const BuoyancyAction* cargo : cargo_) sum += cargo->submergedFraction();
    return sum / btScalar(cargo_.size());
}

void Freighter::makeFor(const btVector3& place) {
    const btVector3 ahead = object_->pose().invXform(place);
    const btScalar wanted = btClamped<btScalar>(0.2F * ahead.x(), -1, 5);
    const btScalar throttle = btClamped<btScalar>(0.5F * (wanted - speed()), -1, 1);
    // Near the place it keeps its head to the sea instead.
    const btScalar turn = ahead.x() > 15 ? bearingOf(ahead) : -headingOf(object_->pose());
    const btScalar helm = 3 * turn + 4 * object_->body->getAngularVelocity().y();
    motor_->setThrottle(throttle);
    motor_->setSteering(btClamped<btScalar>(throttle < 0 ? -helm : helm, -1, 1));
}

void Freighter::setCutAway(bool cutAway) {
    for (std::size_t i = firstDeckPart_; i < object_->parts.size(); ++i)
        object_->parts[i].paint.opacity = cutAway ? 0 : 1;
}

}  // namespace bt_fluid::demos
