#include <BulletCollision/CollisionShapes/btBoxShape.h>

#include "demos/scenes/boat_body.h"
#include "demos/scenes/boat_look.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"
#include "demos/scenes/seaplane.h"

namespace bt_fluid::demos {

namespace {

/// Two long waves that beat into sets and run along −z, under a light chop.
std::vector<Wave> swellOf(btScalar height) {
    std::vector<Wave> waves = jonswapWaves({0.1F, 2, {-1, 0, -1}, 3, 1, 0.6F, 1, 10});
    waves.push_back({height / 4, 23, {0, 0, -1}, 0, 0.8F});
    waves.push_back({height / 4, 29, {0, 0, -1}, 2, 0.8F});
    return waves;
}

/// Anything afloat with an outboard motor, which is its object's last part.
class Launch {
public:
    Launch(Scene& scene, Object& object, const PropellerSettings& motor, Course course)
        : object_(object),
          motor_(scene.keep<PropellerAction>(scene.environment(), *object.body, motor)),
          course_(std::move(course)) {}

    const Object& object() const { return object_; }

    /// `input` is null for the autopilot.
    void update(btScalar timeStep, const Controls* input) {
        const btRigidBody& body = *object_.body;
        const btScalar speed = body.getLinearVelocity().length();
        btScalar throttle = motor_.throttle() + timeStep / 3;
        btScalar helm = 0;
        if (input != nullptr) {
            throttle = input->primary
                           ? 0
                           : motor_.throttle() + (input->forward + input->lever) * timeStep / 2;
            helm = input->right / (1 + speed / 40);
        } else {
            const btVector3& place = body.getCenterOfMassPosition();
            const btVector3 way = course_.aim(place, 4 + 3 * speed) - place;
            helm = helmFor(body, bearingOf(way));
        }
        motor_.setThrottle(btMax<btScalar>(throttle, -0.15F));
        motor_.setSteering(helm);
        object_.parts.back().pose.setRotation({{0, 1, 0}, helm * motor_.settings().maxSteering});

        const bool flying = object_.buoyancy->submergedVolume() == 0;
        jumps_ +=
            timeAloft_ < shortestJump && timeAloft_ + timeStep >= shortestJump && flying ? 1 : 0;
        timeAloft_ = flying ? timeAloft_ + timeStep : 0;
    }

    void present(Overlay& overlay) const {
        const btRigidBody& body = *object_.body;
        overlay.gauges.push_back({"Speed", body.getLinearVelocity().length() / knot, 0, 50, "kt"});
        overlay.gauges.push_back({"Throttle", 100 * motor_.throttle(), -20, 100, "%"});
        overlay.readout("Trim", fixed(btDegrees(trimOf(body)), 1, "°"));
        overlay.readout("Heel", fixed(btDegrees(heelOf(body)), 1, "°"));
        const btScalar buoyancy = object_.buoyancy->loads().buoyancy.force.y();
        overlay.readout("Buoyancy over weight",
                        fixed(100 * buoyancy / (body.getMass() * standardGravity), 0, "%"));
        overlay.readout("Thrust", fixed(motor_.thrust(), 0, "N"));
        overlay.readout("Jumps", std::to_string(jumps_));
    }

private:
    static constexpr btScalar shortestJump = 0.1F;  ///< s

    Object& object_;
    PropellerAction& motor_;
    Course course_;
    btScalar timeAloft_ = 0;
    int jumps_ = 0;
};

Launch addRunabout(Scene& scene) {
    BoatDesign design = motorboat(Helm::Outboard);
    design.propeller.power = 100e3F;
    Object& boat =
        addBoat(scene, "Motorboat", design, {0, 0, 0}, 0, runaboutOf(design, rgb(0x14509b)));
    // Along the crests, into the swell, and home before it.
    const Course course({{-40, 0, 0}, {170, 0, 0}, {170, 0, 260}, {-40, 0, 260}});
    for (const btVector3& corner : course.points()) {
        addMark(scene, corner.lerp({65, 0, 130}, 0.35F), rgb(0xf06a14));
    }
    return {scene, boat, design.propeller, course};
}

Launch addPlank(Scene& scene) {
    constexpr btScalar draft = 0.18F;
    const PropellerSettings motor{{-2.2F, -0.55F, 0}, {1, 0, 0}, 0.3F, 700,
                                  Medium::Water,      0.75F,     0.7F};
    Parts parts;
    for (int board = -3; board <= 3; ++board) {
        parts.push_back(box({4, 0.08F, 0.27F},
                            {rgb(board % 2 == 0 ? 0xc79a5e : 0xb88a50), Finish::Wood},
                            at(0, 0, 0.285F * btScalar(board))));
    }
    std::vector<btVector3> corners;
    for (const btScalar x : {-1.6F, 1.6F}) {
        for (const btScalar z : {-0.9F, 0.9F}) {
            corners.emplace_back(x, -0.04F - 2 * draft, z);
            parts.push_back(
                ellipsoid({0.8F, 1.1F * draft, 0.19F}, gloss(0xf2b517), at(x, -0.04F - draft, z)));
        }
    }
    parts.push_back(woodenCrate(0.6F));
    parts.back().pose = at(0.2F, 0.34F, 0, {0, 1, 0}, 20);
    parts.push_back(outboardOf(motor, 0.95F));
    Object& plank = scene.addBody("Plank", scene.keep<btBoxShape>(btVector3(2, 0.04F, 1)), 180,
                                  at(9, 0.04F + draft, 7), std::move(parts));
    scene.makeFloat(plank, onFloats(corners, draft));
    return {scene, plank, motor, Course({{9, 0, 7}, {70, 0, 9}, {70, 0, 40}, {9, 0, 40}})};
}

class Motorboat : public Scene {
public:
    explicit Motorboat(const Values& values) : Scene(values) {
        const auto setSwell = [this](btScalar height) { sea_.fadeToWaves(swellOf(height), 3); };
        WaterSettings water{1025};
        water.waves = swellOf(settings().slider({"Swell", 1, 0, 2, "m"}, setSwell));
        sea_.setSettings(water);
        board(settings().choice("Craft", {"Motorboat", "Plank", "Seaplane"}, 0,
                                [this](std::size_t index) { board(index); }));
    }

    void present(Overlay& overlay) const override {
        overlay.readout("Helm", playerInControl() ? "You" : "Autopilot");
        if (boarded_ == &seaplane_.object()) return seaplane_.present(overlay);
        (boarded_ == &boat_.object() ? boat_ : plank_).present(overlay);
    }

private:
    void board(std::size_t index) {
        const Object* const craft[] = {&boat_.object(), &plank_.object(), &seaplane_.object()};
        boarded_ = craft[index];
        view_ = {{0, 0.8F, 0}, index == 2 ? 24.0F : 20.0F, btRadians(32), btRadians(17),
                 boarded_,     btVector3(1, 0, 0)};
    }

    void update(btScalar timeStep, const Controls& controls) override {
        const auto inputFor = [&](const Object& craft) {
            return playerInControl() && boarded_ == &craft ? &controls : nullptr;
        };
        boat_.update(timeStep, inputFor(boat_.object()));
        plank_.update(timeStep, inputFor(plank_.object()));
        seaplane_.update(timeStep, inputFor(seaplane_.object()));
    }

    Water& sea_ = addWater();
    Launch boat_ = addRunabout(*this);
    Launch plank_ = addPlank(*this);
    Seaplane seaplane_{*this, {22, 0, -20}};
    const Object* boarded_ = nullptr;
};

}  // namespace

SceneEntry motorboatScene() {
    return {
        "motorboat",
        "A runabout planes and jumps a swell, beside a plank on four floats and a seaplane.",
        construct<Motorboat>,
        "W, S: throttle.  Space: cut it\n"
        "A, D: steer\n"
        "The seaplane flies by W, A, S, D, with Q, E for its rudder and Z, X for its throttle."};
}

}  // namespace bt_fluid::demos
