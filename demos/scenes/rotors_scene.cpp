#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>

#include "demos/scenes/angles.h"
#include "demos/scenes/autopilot.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/props.h"
#include "demos/scenes/rotorcraft_look.h"
#include "demos/scenes/sling_helicopter.h"

namespace bt_fluid::demos {

namespace {

const btVector3 deckTop(26, 3, -14);

void addDeck(Scene& scene) {
    const Paint concrete{rgb(0x8d9194), Finish::Stone};
    const Paint yellow{rgb(0xf0c030)};
    Parts parts{box({13, 0.6F, 13}, concrete),
                {meshOf(torus(4.6F, 0.18F, 6, 48)), yellow, at(0, 0.3F, 0), {1, 0.1F, 1}},
                box({0.5F, 0.03F, 2}, yellow, at(0, 0.3F, 0))};
    for (const btScalar side : {btScalar(-1), btScalar(1)}) {
        parts.push_back(box({3.6F, 0.03F, 0.5F}, yellow, at(0, 0.3F, 1.25F * side)));
        for (const btScalar x : {btScalar(-5), btScalar(5)})
            parts.push_back(cylinder(0.5F, 12, {rgb(0x8a4a2c), Finish::Rust}, at(x, -6, 5 * side)));
    }
    scene.addBody("Deck", scene.keep<btBoxShape>(btVector3(6.5F, 0.3F, 6.5F)), 0,
                  at(deckTop - btVector3(0, 0.3F, 0)), parts);
}

/// A turbine that faces a wind along −x, with a generator that holds its best tip speed ratio.
class WindTurbine {
public:
    WindTurbine(Scene& scene, const btVector3& hub)
        : nacelle_(addNacelle(scene, hub)),
          rotor_(scene.keep<RotorAction>(scene.environment(), *nacelle_.body, rotorSettings())),
          blades_(bladesOf(rotor_.settings(), gloss(0xf4f4f0))) {
        const btScalar height = hub.y() + 6;
        scene.addBody(
            "Tower", scene.keep<btCylinderShape>(btVector3(0.6F, height / 2, 0.6F)), 0,
            at(hub.x(), height / 2 - 7, hub.z()),
            {{meshOf(revolve({{0.85F, -height / 2}, {0.45F, height / 2 + 0.5F}})), gloss(0xf4f4f0)},
             cylinder(0.95F, 9, gloss(0xf0c030), at(0, 5.5F - height / 2, 0))});
        rotor_.setSpeed(3.3F);
    }

    btScalar power() const { return -rotor_.power(); }

    void update() {
        constexpr btScalar bestRatio = 7;
        constexpr btScalar bestShare = 0.45F;
        const btScalar wind = rotor_.speed() * radius / bestRatio;
        rotor_.setPower(-bestShare * 1.225F / 2 * SIMD_PI * radius * radius * wind * wind * wind);
    }

    void show(Overlay& overlay) const {
        showRotor(overlay.parts, blades_, radius, nacelle_.pose(), rotor_.settings().position,
                  rotor_.discNormal(), rotor_.angle(), 0);
    }

private:
    static constexpr btScalar radius = 12;

    static RotorSettings rotorSettings() {
        RotorSettings settings{{2.2F, 0, 0}, {-1, 0, 0}, radius, 3};
        settings.stations = {{0.15F, 1.5F, -0.42F},
                             {0.3F, 1.35F, -0.17F},
                             {0.5F, 0.95F, -0.05F},
                             {0.75F, 0.66F, 0.01F},
                             {1, 0.4F, 0.04F}};
        return settings;
    }

    /// The nacelle is kinematic, so its rotor turns without moving it.
    static Object& addNacelle(Scene& scene, const btVector3& hub) {
        Object& nacelle =
            scene.addBody("Nacelle", scene.keep<btBoxShape>(btVector3(2, 0.8F, 0.8F)), 0, at(hub),
                          {capsule(0.8F, 2.4F, gloss(0xf4f4f0), at(-0.2F, 0, 0, {0, 0, 1}, 90)),
                           ellipsoid({1, 0.65F, 0.65F}, gloss(0xd8382c), at(2.1F, 0, 0))});
        nacelle.body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        return nacelle;
    }

    Object& nacelle_;
    RotorAction& rotor_;
    Part blades_;
};

/// A quadcopter, with an autopilot that flies round a ring of gates.
class GateRacer {
public:
    explicit GateRacer(Scene& scene)
        : settings_(racerSettings(scene.environment())),
          object_(scene.addBody("Quadcopter",
                                scene.keep<btBoxShape>(btVector3(0.33F, 0.07F, 0.33F)), mass,
                                at(coursePoint(-0.6F)), quadcopterParts(settings_))),
          action_(scene.keep<MultirotorAction>(scene.environment(), *object_.body, settings_)),
          pilot_(*object_.body, settings_.controller),
          blades_(bladesOf({{0, 0, 0}, {0, 1, 0}, propellerRadius(), 2, 0.04F}, {rgb(0x24272b)})) {
        scene.makeFloat(object_);
        const SharedMesh ring = meshOf(torus(gateRadius, 0.11F, 16, 48));
        for (int i = 0; i < gateCount; ++i) {
            const btVector3 center = coursePoint(btScalar(i));
            const btTransform pose(shortestArcQuat({0, 1, 0}, courseDirection(btScalar(i))),
                                   center);
            scene.add({"Gate",
                       nullptr,
                       {{ring, gloss(0xff7a1a), pose},
                        rod(center - btVector3(0, gateRadius, 0), {center.x(), -4, center.z()},
                            0.06F, gloss(0xf2f0ea))}});
        }
    }

    const Object& object() const { return object_; }
    MultirotorAction& action() const { return action_; }
    int passed() const { return passed_; }
    int missed() const { return missed_; }

    /// `input` is null for the autopilot.
    void update(btScalar timeStep, const Controls* input) {
        const btVector3 position = object_.pose().getOrigin();
        const btScalar place = bearingOf(position - courseCenter()) * gateCount / SIMD_2_PI;
        const btVector3 aim = coursePoint(place + 0.17F);
        const btVector3 velocity =
            courseDirection(place + 0.2F) * 5 + (aim - position).safeNormalize() * 3 +
            (coursePoint(place) - position) *
                (1 / btMax<btScalar>(coursePoint(place).distance(position) / 3, 1));
        action_.setControls(input != nullptr ? RotorcraftPilot::byHand(*input)
                                             : pilot_.fly(velocity, bearingOf(velocity), timeStep));
        angle_ = btNormalizeAngle(angle_ + (action_.engineOn() ? 140 * timeStep : 0));

        const auto gate = btScalar((passed_ + missed_) % gateCount);
        const btVector3 offset = position - coursePoint(gate);
        if (offset.dot(courseDirection(gate)) > 0 && offset.length() < 6 * gateRadius)
            ++(offset.length() < gateRadius ? passed_ : missed_);
    }

    void show(Overlay& overlay) const {
        for (const PropellerSettings& propeller : settings_.propellers) {
            showRotor(overlay.parts, blades_, propellerRadius(), object_.pose(), propeller.position,
                      propeller.axis, propeller.handedness == Handedness::Right ? angle_ : -angle_,
                      action_.engineOn() ? 1 : 0);
        }
    }

private:
    static constexpr btScalar mass = 5;
    static constexpr int gateCount = 8;
    static constexpr btScalar gateRadius = 1.5F;

    static MultirotorSettings racerSettings(const Environment& environment) {
        MultirotorSettings settings = quadcopter(environment, mass, 0.9F);
        settings.controller.maxTilt = 0.7F;
        settings.controller.responseTime = 0.17F;
        return settings;
    }
    static btVector3 courseCenter() { return {-8, 0, -38}; }
    /// The gates stand at the whole numbers.
    static btVector3 coursePoint(btScalar place) {
        const btScalar angle = SIMD_2_PI * place / gateCount;
        return courseCenter() +
               btVector3(20 * btCos(angle), 4.5F + 1.3F * btSin(2 * angle), 20 * btSin(angle));
    }
    static btVector3 courseDirection(btScalar place) {
        return (coursePoint(place + 0.05F) - coursePoint(place - 0.05F)).normalized();
    }
    btScalar propellerRadius() const { return settings_.propellers.front().diameter / 2; }

    MultirotorSettings settings_;
    Object& object_;
    MultirotorAction& action_;
    RotorcraftPilot pilot_;
    Part blades_;
    btScalar angle_ = 0;
    int passed_ = 0, missed_ = 0;
};

Object& addCrateInTheSea(Scene& scene) {
    WaterSettings sea{1025};
    sea.waves = jonswapWaves({0.3F, 3.2F, {-1, 0, 0.3F}, 5, 1, 0.5F, 3.3F, 16});
    scene.addWater(sea);
    Object& crate = scene.addBody("Crate", scene.keep<btBoxShape>(btVector3(0.55F, 0.55F, 0.55F)),
                                  220, at(0, 0.4F, 0), {woodenCrate(1.1F)});
    crate.body->setDamping(0, 0.3F);
    scene.makeFloat(crate);
    scene.keep<AeroAction>(scene.environment(), *crate.body);
    return crate;
}

class Rotors : public Scene {
public:
    explicit Rotors(const Values& values)
        : Scene(values),
          startsWithoutEngine_(settings().toggle("Start in autorotation", false)),
          helicopter_(*this, startsWithoutEngine_ ? btVector3(-420, 200, 14) : btVector3(-9, 10, 0),
                      addCrateInTheSea(*this), deckTop),
          racer_(*this),
          turbine_(*this, {-48, 19, -84}) {
        addDeck(*this);
        helicopter_.action().setEngineOn(!startsWithoutEngine_);
        if (startsWithoutEngine_) helicopter_.object().body->setLinearVelocity({22, 0, 0});
        board(settings().choice("Craft", {"Helicopter", "Quadcopter"}, 0,
                                [this](std::size_t index) { board(index); }));
        const auto setWind = [this](btScalar speed) {
            environment().setAir({{-speed, 0, 0}, {speed / 25}});
        };
        setWind(settings().slider({"Wind", 6, 0, 12, "m/s"}, setWind));
        settings().button("Cut or start the engine", [this] { switchEngine(); });
    }

    void present(Overlay& overlay) const override {
        helicopter_.show(overlay);
        racer_.show(overlay);
        turbine_.show(overlay);

        const FlightState state(*view_.follow->body);
        showInstruments(overlay, state,
                        state.velocity.distance(environment().windAt(state.position)), false);
        overlay.readout("Pilot", playerInControl() ? "You" : "Autopilot");
        overlay.readout("Engine",
                        flown().engineOn() ? fixed(flown().power() / 1000, 1, "kW") : "Off");
        if (fliesHelicopter_) {
            const HelicopterAction& craft = helicopter_.action();
            const btScalar percent = 100 * craft.rotorSpeed() / craft.settings().rotorSpeed;
            overlay.gauges.push_back({"Rotor", percent, 0, 120, "%", 0, percent < 85});
            overlay.readout("Collective", fixed(btDegrees(craft.collective()), 1, "°"));
            overlay.readout("Line", fixed(helicopter_.tension(), 0, "N"));
        }
        overlay.readout("Crates landed", std::to_string(helicopter_.cratesLanded()));
        overlay.readout("Gates", std::to_string(racer_.passed()));
        overlay.readout("Gates missed", std::to_string(racer_.missed()));
        overlay.readout("Turbine", fixed(turbine_.power() / 1000, 1, "kW"));
    }

private:
    RotorcraftAction& flown() const {
        if (fliesHelicopter_) return helicopter_.action();
        return racer_.action();
    }
    void switchEngine() { flown().setEngineOn(!flown().engineOn()); }

    void board(std::size_t index) {
        fliesHelicopter_ = index == 0;
        view_ =
            fliesHelicopter_
                ? View{{0, -3, 0},        27, btRadians(100), btRadians(12), &helicopter_.object(),
                       btVector3(1, 0, 0)}
                : View{{0, 0.3F, 0}, 3.5F, 0, btRadians(12), &racer_.object(), btVector3(1, 0, 0)};
    }

    void update(btScalar timeStep, const Controls& controls) override {
        if (controls.secondary && !engineKeyHeld_) switchEngine();
        engineKeyHeld_ = controls.secondary;
        const Controls* input = playerInControl() ? &controls : nullptr;
        // A player steers more easily from behind.
        if (input != nullptr && !std::exchange(hasTakenOver_, true)) view_.yaw = 0;
        helicopter_.update(timeStep, fliesHelicopter_ ? input : nullptr);
        racer_.update(timeStep, fliesHelicopter_ ? nullptr : input);
        turbine_.update();
    }

    bool startsWithoutEngine_;
    SlingHelicopter helicopter_;
    GateRacer racer_;
    WindTurbine turbine_;
    bool fliesHelicopter_ = true;
    bool engineKeyHeld_ = false;
    bool hasTakenOver_ = false;
};

}  // namespace

SceneEntry rotorsScene() {
    return {
        "rotors",
        "A helicopter lifts a crate out of the sea, a quadcopter flies gates, and a wind turbine "
        "turns.",
        construct<Rotors>,
        "W, S, A, D: tilt.  Q, E: yaw\n"
        "Z, X: sink, climb\n"
        "Space: let go of the crate\n"
        "F: cut or start the engine"};
}

}  // namespace bt_fluid::demos
