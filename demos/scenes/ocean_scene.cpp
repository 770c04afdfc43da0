#include <BulletCollision/CollisionShapes/btBoxShape.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar seaDensity = 1025;

/// The sea at the top of each degree of the Douglas scale, and evenly between them.
SeaState seaOf(btScalar degree) {
    constexpr std::array<btScalar, 8> heights{0, 0.1F, 0.5F, 1.25F, 2.5F, 4, 6, 9};
    const auto below = std::min(static_cast<std::size_t>(degree), heights.size() - 2);
    const btScalar part = degree - btScalar(below);
    SeaState sea;
    sea.significantHeight = heights[below] + (heights[below + 1] - heights[below]) * part;
    sea.peakPeriod = 1.2F + 3.2F * btSqrt(sea.significantHeight);
    sea.direction = {-1, 0, 0.25F};
    sea.seed = 3;
    sea.steepness = 1;
    sea.waveCount = 48;
    return sea;
}

/// The ship's sections from stern to bow, between two shares of its depth. Its centre of mass is
/// the origin, 3 m above the keel.
std::vector<std::vector<btVector3>> shipSections(btScalar from, btScalar to) {
    constexpr int stations = 20;
    constexpr int levels = 4;
    std::vector<std::vector<btVector3>> sections;
    for (int station = 0; station <= stations; ++station) {
        const btScalar along = 2 * btScalar(station) / stations - 1;
        const btScalar taper = along > 0 ? 1 - btPow(along, 4) : 1 - 0.6F * btPow(along, 6);
        std::vector<btVector3> side;
        for (int level = 0; level <= levels; ++level) {
            const btScalar up = from + (to - from) * btScalar(level) / levels;
            side.emplace_back(along * (28 + 4 * up), 6.5F * up - 3,
                              5.5F * taper * (1 - 0.3F * btPow(1 - up, 6)));
        }
        std::vector<btVector3>& ring = sections.emplace_back(side);
        for (auto point = side.rbegin(); point != side.rend(); ++point) {
            ring.push_back(*point * btVector3(1, 1, -1));
        }
        ring.push_back(ring.front());
    }
    sections.insert(sections.begin(), sections.front());
    for (btVector3& point : sections.front()) point.setZ(0);
    return sections;
}

Parts shipParts() {
    const Paint white = gloss(0xf2f0e8);
    const Paint glass = gloss(0x1a2630);
    Parts parts{{meshOf(loft(shipSections(0, 0.5F))), {rgb(0x9c2f24)}},
                {meshOf(loft(shipSections(0.5F, 0.98F))), gloss(0x1d3557)},
                {meshOf(loft(shipSections(0.98F, 1))), {rgb(0x8a9490)}},
                box({8, 5, 8}, white, at(-22, 6, 0)),
                box({5, 2.4F, 10}, white, at(-21, 9.7F, 0)),
                box({5.1F, 0.8F, 10.1F}, glass, at(-21, 10, 0)),
                box({8.1F, 0.5F, 7}, glass, at(-22, 7, 0)),
                cylinder(1, 4.5F, gloss(0xe0a526), at(-25, 10.5F, 0)),
                rod({-21, 10, 0}, {-21, 15, 0}, 0.12F, white),
                rod({26, 3, 0}, {26, 10, 0}, 0.15F, white)};
    constexpr std::array<std::uint32_t, 5> colors{0xc8452f, 0x2f7f9e, 0xe0a526, 0x3f8556, 0xd9d6cc};
    for (int i = 0; i < 30; ++i) {
        const int bay = i % 5;
        const int row = i / 5 % 3;
        const int tier = i / 15;
        if (tier == 1 && scatter(i) > 0.2F) continue;
        const auto color = static_cast<std::size_t>(2.49F * (1 + scatter(7 * i)));
        parts.push_back(box({6, 2.4F, 2.4F}, {rgb(colors[color])},
                            at(6.4F * btScalar(bay) - 12, 4.7F + 2.45F * btScalar(tier),
                               2.55F * btScalar(row - 1))));
    }
    return parts;
}

Parts bargeParts() {
    const Paint steel{rgb(0x4a4f55), Finish::Rust};
    Parts parts{{meshOf(roundedBox({16, 2.4F, 7}, 0.25F)), steel}};
    for (const btScalar side : {-1.0F, 1.0F}) {
        parts.push_back(box({13, 0.6F, 0.2F}, {rgb(0xd9822b)}, at(0, 1.5F, 2.7F * side)));
        parts.push_back(box({0.2F, 0.6F, 5.6F}, {rgb(0xd9822b)}, at(6.5F * side, 1.5F, 0)));
        parts.push_back(
            ellipsoid({3.6F, 1.4F, 2.6F}, {rgb(0xcdb68a), Finish::Sand}, at(2.7F * side, 1.2F, 0)));
    }
    return parts;
}

/// Its centre of mass, the origin, is in the ballast under the float.
Parts buoyParts(const Color& color) {
    const Paint paint{color, Finish::Gloss};
    Parts parts{cylinder(1, 1.2F, paint, at(0, 0.8F, 0)), cone(0.4F, 0.7F, paint, at(0, 4, 0)),
                sphere(0.2F, gloss(0xfff2b0), at(0, 3.45F, 0)),
                cylinder(0.45F, 0.5F, {rgb(0xf2f0e8)}, at(0, 2.7F, 0))};
    for (int leg = 0; leg < 4; ++leg) {
        const btVector3 out = btVector3(1, 0, 0).rotate({0, 1, 0}, SIMD_HALF_PI * btScalar(leg));
        parts.push_back(rod(out * 0.8F + btVector3(0, 1.4F, 0), out * 0.2F + btVector3(0, 3.3F, 0),
                            0.05F, paint));
    }
    return parts;
}

class Ocean : public Scene {
public:
    explicit Ocean(const Values& values)
        : Scene(values), water_(addWater({seaDensity}, {nullptr, rgb(0x0b4a66), 7})) {
        const auto change = [this](btScalar degree) { setSea(degree, 3); };
        setSea(settings().slider({"Sea state", 4.5F, 0, 7}, change), 0);

        btCollisionShape& hull = convexShape(*this, cornersOf(loft(shipSections(0, 1))));
        moor("Ship", hull, 1.4e6F, at(-2, 0, -24, {0, 1, 0}, 8), shipParts());
        moor("Barge", keep<btBoxShape>(btVector3(8, 1.2F, 3.5F)), 1.1e5F,
             at(20, 0.2F, -4, {0, 1, 0}, 15), bargeParts());

        btCollisionShape& drum = convexShape(*this, cornersOf(revolve({{1, 0.2F}, {1, 1.4F}}, 16)));
        for (int i = 0; i < 3; ++i) {
            moor("Buoy", drum, 1900, at(13 * btScalar(i) - 17, -0.8F, 9 + 5 * btScalar(i)),
                 buoyParts(rgb(i == 1 ? 0x1f9d55 : 0xd8342a)));
        }
        auto& cube = keep<btBoxShape>(btVector3(0.6F, 0.6F, 0.6F));
        const Part crate = woodenCrate(1.2F);
        for (int i = 0; i < 15; ++i) {
            const int row = i / 5;
            const btTransform pose =
                at(4 * btScalar(i % 5) - 8 + scatter(i), 5 + btScalar(i),
                   4 * btScalar(row) - 3 + scatter(-i), {scatter(i), 1, scatter(3 * i)}, 40);
            Object& object = addBody("Crate", cube, 300, pose, Parts{crate});
            makeFloat(object);
            crates_.push_back({object.body, pose});
        }
        view_ = {{0, 1, -2}, 48, btRadians(20), btRadians(14)};
    }

    void present(Overlay& overlay) const override {
        overlay.readout("Significant height", fixed(sea_.significantHeight, 2, "m"));
        overlay.readout("Peak period", fixed(sea_.peakPeriod, 1, "s"));
    }

private:
    struct Berth {
        btRigidBody* body;
        btTransform home;
    };

    /// Waves carry things along, so the vessels are moored and a crate that strays is dropped anew.
    void update(btScalar /*timeStep*/, const Controls& /*controls*/) override {
        const btVector3 level(1, 0, 1);
        for (const auto& [body, home] : moored_) {
            // So slack that it swings once in 40 s, and leaves the waves alone.
            constexpr btScalar rate = SIMD_2_PI / 40;
            const btVector3 offset = body->getCenterOfMassPosition() - home.getOrigin();
            body->applyCentralForce((offset * rate + body->getLinearVelocity()) * level *
                                    (-rate * body->getMass()));
            const btVector3 bow = body->getWorldTransform().getBasis().getColumn(0);
            const btScalar yaw = home.getBasis().getColumn(0).cross(bow).y();
            body->applyTorque({0,
                               (2 * yaw * rate + body->getAngularVelocity().y()) * -2 * rate *
                                   body->getLocalInertia().y(),
                               0});
        }
        for (const auto& [body, home] : crates_) {
            if (((body->getCenterOfMassPosition() - home.getOrigin()) * level).length() < 20)
                continue;
            body->setCenterOfMassTransform(at(0, sea_.significantHeight, 0) * home);
            environment().setVelocity(*body, {0, 0, 0}, {0, 0, 0});
        }
    }

    void setSea(btScalar degree, double seconds) {
        sea_ = seaOf(degree);
        water_.fadeToWaves(jonswapWaves(sea_), seconds);
    }

    void moor(const std::string& name, btCollisionShape& shape, btScalar mass,
              const btTransform& pose, Parts parts) {
        Object& object = addBody(name, shape, mass, pose, std::move(parts));
        makeFloat(object);
        moored_.push_back({object.body, pose});
    }

    Water& water_;
    SeaState sea_;
    std::vector<Berth> moored_;
    std::vector<Berth> crates_;
};

}  // namespace

SceneEntry oceanScene() {
    return {"ocean",
            "Buoys and crates ride every wave, a barge the long ones, and a ship the swell.",
            construct<Ocean>};
}

}  // namespace bt_fluid::demos
