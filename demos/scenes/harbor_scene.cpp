#include <cmath>

#include "bt_fluid/force.h"
#include "demos/scenes/autopilot.h"
#include "demos/scenes/boat_body.h"
#include "demos/scenes/boat_look.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

// The breakwater runs out from the shore to a corner, and then along the coast to its head.
const btVector3 wallRoot(-110, 0, -110);
const btVector3 wallCorner(-110, 0, 50);
const btVector3 wallHead(10, 0, 50);
constexpr btScalar wallHalfWidth = 4;

btScalar distanceToWall(btScalar x, btScalar z) {
    const btScalar toRoot = btMax<btScalar>(z - wallCorner.z(), 0);
    const btScalar alongArm = x - btClamped(x, wallCorner.x(), wallHead.x());
    return btMin(std::hypot(x - wallRoot.x(), toRoot), std::hypot(alongArm, z - wallHead.z()));
}

/// The height of the sand. The harbour is dredged, and east of it is a gentle beach.
btScalar sandAt(btScalar x, btScalar z) {
    const btScalar east = btClamped<btScalar>((x - 10) / 70, 0, 1);
    const btScalar beach = east * east * (3 - 2 * east);
    const btScalar inland = -z - 62 + 14 * beach + 3 * btSin(x / 37);
    if (inland > 0)
        return 3.5F * (1 - btExp(-inland / 30)) + 2e-4F * btMin(inland * inland, btScalar(4e4));
    return -9 * (1 - btExp(inland / (25 + 150 * beach)));
}

std::shared_ptr<DepthMap> harborMap() {
    auto map =
        std::make_shared<DepthMap>(DepthMap{{-250, 0, -100}, {2, 0, 0}, {0, 0, 2}, 251, 176});
    for (int row = 0; row < map->rows; ++row) {
        for (int column = 0; column < map->columns; ++column) {
            const btVector3 point =
                map->origin + map->columnStep * btScalar(column) + map->rowStep * btScalar(row);
            const bool isWall = distanceToWall(point.x(), point.z()) < wallHalfWidth;
            map->depths.push_back(isWall ? 0 : static_cast<float>(-sandAt(point.x(), point.z())));
        }
    }
    return map;
}

/// A long swell from the west, with a little spread.
std::vector<Wave> harborSwellOf(btScalar height) {
    return jonswapWaves({height, 6.5F, {0.6F, 0, -0.8F}, 5, 0.25F, 0.5F, 7, 8, 9});
}

void addCoast(Scene& scene) {
    std::vector<std::vector<btVector3>> rows;
    const auto spread = [](int i) { return 3 * btScalar(i) + 2e-7F * btPow(btScalar(i), 5); };
    for (int row = -110; row <= 110; row += 2) {
        auto& points = rows.emplace_back();
        for (int column = -120; column <= 120; column += 2) {
            const btScalar z = spread(row) - 55;
            points.emplace_back(spread(column), sandAt(spread(column), z), z);
        }
    }
    const Triangles ground = loft(rows);
    const auto mesh = std::make_shared<Mesh>(*meshOf(ground));
    for (Vertex& vertex : mesh->vertices) {
        const btScalar grass =
            btClamped(btScalar(vertex.position[1] - 1.9F) * 2, btScalar(0), btScalar(1));
        vertex.tint = floatsOf(vectorOf(rgb(0xe6d3a3)).lerp(vectorOf(rgb(0x6c9448)), grass));
    }
    scene.addBody("Ground", meshShape(scene, ground), 0, at(0, 0, 0),
                  Parts{{mesh, {rgb(0xffffff), Finish::Sand}}});

    for (const btVector3& end : {wallRoot, wallHead}) {
        std::vector<btVector3> corners;
        for (int i = 0; i < 24; ++i) {
            const btVector3 out = btVector3(1, 0, 0).rotate({0, 1, 0}, SIMD_PI * btScalar(i) / 12);
            for (const btVector3& center : {wallCorner, end}) {
                corners.push_back(center + out * (wallHalfWidth - 0.5F) + btVector3(0, 2.8F, 0));
                corners.push_back(center + out * (wallHalfWidth + 4) + btVector3(0, -9, 0));
            }
        }
        scene.addBody("Breakwater", convexShape(scene, corners), 0, at(0, 0, 0),
                      Parts{{meshOf(convexHullOf(corners)), {rgb(0x9c9a94), Finish::Stone}}});
    }
    const Parts light{cylinder(1.2F, 7, gloss(0xf4f3ee), at(0, 6.3F, 0)),
                      cylinder(1.23F, 1.8F, gloss(0xc8312b), at(0, 6.6F, 0)),
                      cylinder(0.8F, 1.3F, gloss(0xffe9a0), at(0, 10.4F, 0)),
                      cone(1.3F, 1.2F, gloss(0xc8312b), at(0, 11.6F, 0))};
    scene.add({"Light", nullptr, light, at(wallHead)});

    Parts houses;
    for (int i = 0; i < 22; ++i) {
        const btScalar x = 9.5F * btScalar(i) - 150 + 2 * scatter(i);
        const btScalar z = -100 - 16 * btScalar(i % 2) + 3 * scatter(-i);
        const btScalar floor = sandAt(x, z);
        const std::uint32_t walls[] = {0xf4efe2, 0xe8c98a, 0xc9553d, 0xbfd4dc};
        houses.push_back(box({9, 6, 7}, {rgb(walls[i % 4])}, at(x, floor + 2, z)));
        houses.push_back(box({8.9F, 5, 5}, {rgb(0x8a4434)}, at(x, floor + 4.9F, z, {1, 0, 0}, 45)));
    }
    scene.add({"Houses", nullptr, houses});
}

Parts ferryOf(const BoatDesign& design) {
    const Paint white = gloss(0xf4f3ee);
    const Paint glass = gloss(0x1c2c3a);
    const btVector3& stern = design.sections.front().front();
    const auto onDeck = [&](btScalar along, btScalar height) {
        return at(stern.x() + along, stern.y() + height, 0);
    };
    return {{meshOf(surfaceOf(design.sections)), gloss(0x1f4f8f)},
            box({12, 2.8F, 4.8F}, white, onDeck(8, 1.3F)),
            box({11.2F, 0.8F, 4.85F}, glass, onDeck(8, 1.8F)),
            box({13, 0.15F, 5.4F}, white, onDeck(7.8F, 2.75F)),
            box({3.4F, 2, 3.6F}, white, onDeck(11.5F, 3.8F)),
            box({3.45F, 0.7F, 3.65F}, glass, onDeck(11.55F, 4.1F)),
            cylinder(0.7F, 2.2F, gloss(0xf2b517), onDeck(6.5F, 3.9F))};
}

class Harbor : public Scene {
public:
    explicit Harbor(const Values& values) : Scene(values) {
        WaterSettings sea{1025};
        sea.depth = 9;
        sea.depthMap = harborMap();
        sea.waves = harborSwellOf(settings().slider(
            {"Swell", 1.4F, 0, 2.5F, "m"}, [this](btScalar height) { wantedSwell_ = height; }));
        sea_ = &addWater(sea, {nullptr, rgb(0x0f5f70), 5});
        addCoast(*this);
        addFerry();
        for (int i = 0; i < 6; ++i) moor(i, {-78 + 13 * btScalar(i), 0, 27 + 5 * btScalar(i % 2)});
        view_ = {{0, 0, 15}, 150, btRadians(-42), btRadians(26)};
    }

    void present(Overlay& overlay) const override {
        overlay.gauges.push_back(
            {"Ferry", ferry_->body->getLinearVelocity().length() / knot, 0, 20, "kt"});
        overlay.readout("Helm", playerInControl() ? "You" : "Autopilot");
        btScalar heel = 0;
        for (const Object* boat : moored_) btSetMax(heel, btFabs(heelOf(*boat->body)));
        overlay.readout("Greatest heel at the moorings", fixed(btDegrees(heel), 1, "°"));
    }

    void click(const Hit& hit) override {
        if (hit.object == nullptr && sea_->settings().wakes)
            sea_->disturb({hit.point, 2.5F, 1.5F, 1});
    }

private:
    void addFerry() {
        BoatDesign design = motorboat(Helm::Outboard, {22, 6, btRadians(14), 55e3F, 0.42F, 700e3F});
        ferry_ = &addBoat(*this, "Ferry", design, course_.points()[0], 0, ferryOf(design));
        ferry_->body->setLinearVelocity({5, 0, 0});
        motor_ = &keep<PropellerAction>(environment(), *ferry_->body, design.propeller);
        motor_->setThrottle(0.55F);
    }

    /// Each boat lies between two anchors, whose lines act as soft springs.
    void moor(int number, const btVector3& place) {
        const BoatDesign design = number % 3 == 1 ? sloop() : motorboat(Helm::Outboard);
        const std::uint32_t colors[] = {0xc8312b, 0xf4f3ee, 0x2e7d4f, 0xf2b517, 0x14509b, 0xf06a14};
        Parts parts = number % 3 == 1 ? sloopOf(design, rgb(colors[number]))
                                      : runaboutOf(design, rgb(colors[number]));
        parts.resize(parts.size() - design.sails.size());
        Object& boat = addBoat(*this, "Moored boat", design, place, 0, std::move(parts));
        moored_.push_back(&boat);
        const btScalar stiffness = 0.1F * design.mass;
        keep<ForceAction>(environment(), *boat.body, [place, stiffness](const BodyState& state) {
            LinearizedForce lines;
            for (const btVector3& end : {btVector3(3, 0, 0), btVector3(-3, 0, 0)}) {
                const btVector3 pull =
                    (place + end - state.transform(end)) * btVector3(stiffness, 0, stiffness);
                lines.force += pull;
                lines.torque += (state.transform.getBasis() * end).cross(pull);
            }
            return lines;
        });
    }

    void update(btScalar timeStep, const Controls& controls) override {
        // New waves are solved over the whole map, so the slider is followed once a second.
        if ((sinceNewSwell_ += timeStep) > 1 && wantedSwell_) {
            sea_->fadeToWaves(harborSwellOf(*std::exchange(wantedSwell_, std::nullopt)), 1);
            sinceNewSwell_ = 0;
        }
        const btRigidBody& body = *ferry_->body;
        if (playerInControl()) {
            motor_->setThrottle(motor_->throttle() + controls.forward * timeStep / 2);
            motor_->setSteering(controls.right);
            return;
        }
        const btVector3& place = body.getCenterOfMassPosition();
        motor_->setSteering(helmFor(body, bearingOf(course_.aim(place, 35) - place)));
    }

    Water* sea_ = nullptr;
    std::optional<btScalar> wantedSwell_;
    btScalar sinceNewSwell_ = 0;
    Course course_{{{-80, 0, 6},
                    {55, 0, 6},
                    {75, 0, 130},
                    {160, 0, 130},
                    {130, 0, 40},
                    {30, 0, -25},
                    {-72, 0, -35}}};
    Object* ferry_ = nullptr;
    PropellerAction* motor_ = nullptr;
    std::vector<const Object*> moored_;
};

}  // namespace

SceneEntry harborScene() {
    return {"harbor",
            "Swell wraps round a breakwater and breaks on a beach. A ferry's wake rocks the moored "
            "boats.",
            construct<Harbor>, "W, S: throttle.  A, D: steer\nClick the water to make a splash."};
}

}  // namespace bt_fluid::demos
