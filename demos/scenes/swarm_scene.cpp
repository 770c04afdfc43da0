#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <chrono>
#include <cmath>

#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar pitch = 2.2F;

/// A shape with a look of few triangles.
struct BodyKind {
    std::string name;
    btCollisionShape* shape;
    SharedMesh mesh;
    btScalar mass;
};

/// Bands of colour that wind out from the middle.
Color colorAt(btScalar x, btScalar z) {
    constexpr std::array<Color, 6> colors{rgb(0xe2452f), rgb(0xf08a24), rgb(0xf5cf3a),
                                          rgb(0xf4f1e6), rgb(0x62bd55), rgb(0xc05fc4)};
    const btScalar turns = btSqrt(x * x + z * z) / 60 + btAtan2(z, x) / SIMD_PI + 1;
    return colors[static_cast<std::size_t>(turns * btScalar(colors.size())) % colors.size()];
}

class Swarm : public Scene {
public:
    // The scene steps the environment itself, so that it can time it.
    explicit Swarm(const Values& values) : Scene(values, Stepping::Manual) {
        world().setInternalTickCallback(beforeSubstep, this, /*isPreTick=*/true);
        world().setInternalTickCallback(afterSubstep, this);

        const btScalar count = settings().slider({"Bodies", 10000, 100, 100000, "", true});
        const std::vector<BodyKind> kinds = bodyKinds();
        const std::size_t chosen =
            settings().choice("Shape", {"Crates", "Balls", "Barrels", "Mixed"});
        Water& water = addWater();
        const auto setSea = [&water](std::size_t choice) {
            water.fadeToWaves(choice == 0 ? std::vector<Wave>{} : jonswapWaves({2, 6}), 0);
        };
        setSea(settings().choice("Water", {"Flat", "Sea"}, 0, setSea));
        const bool maySleep = settings().toggle("Let them sleep", false);

        const int total = static_cast<int>(std::lround(count));
        const int side = static_cast<int>(std::ceil(std::sqrt(total)));
        for (int i = 0; i < total; ++i) {
            const int row = i / side;
            const btScalar x = pitch * (btScalar(i % side) - btScalar(side - 1) / 2);
            const btScalar z = pitch * (btScalar(row) - btScalar(side - 1) / 2);
            const BodyKind& kind =
                kinds[chosen < kinds.size() ? chosen : static_cast<std::size_t>(i) % kinds.size()];
            const btTransform pose = at(x, 3 + 1.5F * btCos(btSqrt(x * x + z * z) / 6), z,
                                        {scatter(i), 1, scatter(-i)}, 40 * scatter(i + total));
            Object& object = addBody(kind.name, *kind.shape, kind.mass, pose,
                                     Parts{{kind.mesh, {colorAt(x, z), Finish::Matte}}});
            if (!maySleep) object.body->setActivationState(DISABLE_DEACTIVATION);
            makeFloat(object);
        }
        const btScalar width = pitch * btScalar(side);
        view_ = {{0.1F * width, 0, 0.17F * width}, 12 + 0.3F * width, btRadians(30), btRadians(17)};
    }

    /// Tosses the bodies round the click.
    void click(const Hit& hit) override {
        constexpr btScalar reach = 14;
        for (const Object& object : objects()) {
            const btVector3 offset = object.body->getCenterOfMassPosition() - hit.point;
            const btScalar share = 1 - offset.length2() / (reach * reach);
            if (share <= 0) continue;
            object.body->activate();
            environment().setVelocity(*object.body, {0, 14 * share, 0},
                                      offset.cross({0, -share / 2, 0}));
        }
    }

    void present(Overlay& overlay) const override {
        int awake = 0;
        for (const Object& object : objects()) awake += object.body->isActive() ? 1 : 0;
        const auto row = [&](const std::string& name, double seconds) {
            overlay.table.push_back({name, fixed(1e3 * seconds, 2),
                                     fixed(1e9 * seconds / double(objects().size()), 0)});
        };
        overlay.table.push_back({"Time of", "a step, ms", "a body, ns"});
        row("Bullet", meanBullet_);
        row("bt_fluid", meanFluid_);
        if (meanBullet_ > 0) {
            overlay.readout("Both over Bullet's", fixed(1 + meanFluid_ / meanBullet_, 2, "×"));
        }
        overlay.readout("Bodies", std::to_string(objects().size()));
        overlay.readout("Awake", std::to_string(awake));
        overlay.readout("Waves", std::to_string(waters().front().water->settings().waves.size()));
        overlay.readout("Instruction set", std::string(instructionSet()));
    }

private:
    using Clock = std::chrono::steady_clock;

    std::vector<BodyKind> bodyKinds() {
        const btVector3 half(0.5F, 0.5F, 0.5F);
        const Triangles ball = revolve(
            {{0, -0.5F}, {0.3F, -0.4F}, {0.48F, -0.16F}, {0.48F, 0.16F}, {0.3F, 0.4F}, {0, 0.5F}},
            10);
        const Triangles barrel = revolve({{0, -0.6F}, {0.4F, -0.6F}, {0.4F, 0.6F}, {0, 0.6F}}, 12);
        return {
            {"Crate", &keep<btBoxShape>(half), box(2 * half, {}).mesh, 400},
            {"Ball", &keep<btSphereShape>(0.5F), meshOf(ball, btRadians(60)), 200},
            {"Barrel", &keep<btCylinderShape>(btVector3(0.4F, 0.6F, 0.4F)), meshOf(barrel), 250}};
    }

    template <class Call>
    static void timed(btDynamicsWorld& world, const Call& call) {
        Swarm& swarm = *static_cast<Swarm*>(world.getWorldUserInfo());
        const Clock::time_point start = Clock::now();
        call(swarm.environment());
        swarm.fluidTime_ += Clock::now() - start;
    }

    static void beforeSubstep(btDynamicsWorld* world, btScalar timeStep) {
        timed(*world, [&](Environment& environment) { environment.beforeSubstep(timeStep); });
    }

    static void afterSubstep(btDynamicsWorld* world, btScalar /*timeStep*/) {
        timed(*world, [](Environment& environment) { environment.afterSubstep(); });
    }

    /// Takes the last step into the means, which cover about thirty.
    void update(btScalar /*timeStep*/, const Controls& /*controls*/) override {
        const double fluid = std::exchange(fluidTime_, {}).count();
        if (fluid == 0) return;
        stepsAveraged_ = std::min(stepsAveraged_ + 1, 30);
        meanFluid_ += (fluid - meanFluid_) / stepsAveraged_;
        meanBullet_ += (stepDuration() - fluid - meanBullet_) / stepsAveraged_;
    }

    std::chrono::duration<double> fluidTime_{};
    double meanFluid_ = 0;   ///< s
    double meanBullet_ = 0;  ///< s
    int stepsAveraged_ = 0;
};

}  // namespace

SceneEntry swarmScene() {
    return {"swarm", "Ten thousand bodies, with Bullet's time and the library's side by side.",
            construct<Swarm>, "Click to toss them."};
}

}  // namespace bt_fluid::demos
