#include "demos/scenes/aircraft_body.h"
#include "demos/scenes/airfield.h"
#include "demos/scenes/autopilot.h"
#include "demos/scenes/catalog.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar cloudBase = 700;
const btVector3 thermals[] = {{520, 0, -260}, {-500, 0, -800}, {-300, 0, 700}, {1300, 0, 500}};

/// Columns of rising air, each in a ring of gentle sink, that fade toward the ground and the cloud.
btVector3 updraft(const btVector3& point, btScalar strength) {
    constexpr btScalar radius = 170;
    btScalar rise = 0;
    for (const btVector3& center : thermals) {
        const btScalar r2 =
            btVector3(point.x(), 0, point.z()).distance2(center) / (radius * radius);
        if (r2 < 12) rise += (1 - r2) * btExp(-r2);
    }
    return {
        0,
        strength * rise * btClamped<btScalar>(btMin(point.y(), cloudBase - point.y()) / 120, 0, 1),
        0};
}

Plot plotOf(const Polar& polar, btScalar reynolds) {
    Plot plot{"Wing section", "°", {{"Lift"}, {"Drag"}}};
    for (int step = -60; step <= 90; ++step) {
        const btScalar angle = btScalar(step) / 2;
        const Coefficients found = polar.at(btRadians(angle), reynolds);
        plot.curves[0].points.push_back({angle, found.lift});
        plot.curves[1].points.push_back({angle, found.drag});
    }
    return plot;
}

struct Aircraft {
    Aircraft(Scene& scene, const std::string& name, const Airframe& airframe, AircraftLook ownLook,
             const btTransform& pose)
        : look(std::move(ownLook)),
          object(addAircraft(scene, name, airframe, airframe.aero.wings[0].span, look, pose)),
          aero(scene.keep<AeroAction>(scene.environment(), *object.body, airframe.aero)) {}

    /// Keys are all or nothing, so the stick is geared down with speed and the turns are balanced.
    PilotControls byHand(const Controls& input) const {
        const btScalar gearing =
            btClamped<btScalar>(900 / (1 + aero.airspeed() * aero.airspeed()), 0.2F, 1);
        const btScalar balance = aero.airspeed() > 20 && input.twist == 0 ? 3 * aero.sideslip() : 0;
        return {hold.trim() - gearing * input.forward, input.right, input.twist + balance};
    }

    AircraftLook look;
    Object& object;
    AeroAction& aero;
    AttitudeHold hold;
};

/// The light aircraft, with an autopilot that takes off, flies a circuit, lands and goes again.
class Trainer : public Aircraft {
public:
    Trainer(Scene& scene, const Airframe& airframe)
        : Aircraft(scene, "Light aircraft", airframe, AircraftLook::ofLightAircraft(airframe),
                   at(0, 1.2F, 0)),
          engine_(
              scene.keep<PropellerAction>(scene.environment(), *object.body, airframe.propeller)),
          gear_(scene, *object.body, look.wheels()) {}

    btScalar throttle() const { return engine_.throttle(); }
    int landings() const { return landings_; }

    /// `input` is null for the autopilot.
    void update(btScalar timeStep, const Controls* input) {
        const FlightState state(*object.body);
        PilotControls controls;
        btScalar brake = 0;
        if (input != nullptr) {
            controls = byHand(*input);
            throttle_ += input->lever * timeStep / 2;
            brake = input->primary ? 1 : 0;
            if (input->secondary && !flapKeyHeld_) flapsDown_ = !flapsDown_;
            flapKeyHeld_ = input->secondary;
        } else if (gear_.touches()) {
            controls = roll(state, timeStep);
            brake = landing_ ? 1 : 0;
        } else {
            controls = fly(state, timeStep);
        }
        throttle_ = btClamped<btScalar>(throttle_, 0, 1);
        controls.flaps = btClamped<btScalar>(
            aero.controls().flaps + (flapsDown_ ? timeStep : -timeStep) / 5, 0, 1);

        aero.setControls(controls);
        engine_.setThrottle(throttle_);
        gear_.set(controls.yaw, brake, timeStep);
        look.animate(object.parts, controls, throttle_, timeStep);
    }

private:
    PilotControls roll(const FlightState& state, btScalar timeStep) {
        if (landing_ && state.velocity.length() < 3) {
            landing_ = false;
            ++landings_;
        }
        flapsDown_ = false;
        throttle_ += landing_ ? -1 : timeStep;
        climbPitch_ = btRadians(8);
        const bool rotating = !landing_ && aero.airspeed() > 29;
        PilotControls controls =
            hold.fly(state, aero, rotating ? climbPitch_ : state.pitch, 0, timeStep);
        controls.yaw = state.rudderForCenterline();
        return controls;
    }

    PilotControls fly(const FlightState& state, btScalar timeStep) {
        constexpr btScalar lead = 300;
        const btVector3 aim = course_.aim(state.position, lead);
        const std::size_t lastPoint = course_.points().size() - 1;
        if (course_.next() == lastPoint) landing_ = true;
        flapsDown_ = landing_;

        const btScalar clearance = state.position.y() - 1.2F;
        const btScalar speed = landing_ ? 33 : 42;
        btScalar climb = btClamped<btScalar>((aim.y() - state.position.y()) * speed / lead, -4, 4);
        throttle_ += (0.05F * (speed - aero.airspeed()) - 0.3F * acceleration(timeStep)) * timeStep;
        if (landing_ && clearance < 8) {
            climb = -0.4F - clearance / 4;
            throttle_ -= timeStep / 2;
        } else if (!landing_) {
            climb = btMin(climb,
                          btMax<btScalar>(1, (aero.airspeed() - 28) / 2.5F));  // Speed comes first.
        }
        const btScalar shortfall = (climb - state.velocity.y()) / speed;
        climbPitch_ = btClamped<btScalar>(climbPitch_ + 0.4F * shortfall * timeStep, -0.2F, 0.2F);
        const btScalar bank = state.bankToward(aim, btRadians(btMin<btScalar>(3 + clearance, 30)));
        return hold.fly(state, aero, climbPitch_ + shortfall, bank, timeStep);
    }

    btScalar acceleration(btScalar timeStep) {
        const btScalar speed = object.body->getLinearVelocity().length();
        return btClamped<btScalar>((speed - std::exchange(lastSpeed_, speed)) / timeStep, -2, 2);
    }

    PropellerAction& engine_;
    LandingGear gear_;
    Course course_{{{400, -4, 0},
                    {1500, 130, 0},
                    {1500, 160, -750},
                    {-1500, 140, -750},
                    {-1500, 100, 0},
                    {170, -2, 0}}};
    btScalar throttle_ = 0, climbPitch_ = 0, lastSpeed_ = 0;
    bool landing_ = false, flapsDown_ = false, flapKeyHeld_ = false;
    int landings_ = 0;
};

/// The sailplane, with an autopilot that circles up each thermal and glides to the next.
class Glider : public Aircraft {
public:
    Glider(Scene& scene, const Airframe& airframe)
        : Aircraft(scene, "Glider", airframe, AircraftLook::ofSailplane(airframe),
                   at(330, 220, -330)) {
        object.body->setLinearVelocity({26, 0, 0});
        object.body->setFriction(0.4F);
    }

    void update(btScalar timeStep, const Controls* input) {
        const PilotControls controls = input != nullptr ? byHand(*input) : soar(timeStep);
        aero.setControls(controls);
        look.animate(object.parts, controls, 0, timeStep);
    }

private:
    PilotControls soar(btScalar timeStep) {
        constexpr btScalar circle = 80;
        const FlightState state(*object.body);
        btVector3 offset = state.position - thermals[thermal_];
        offset.setY(0);
        const bool circling = offset.length() < 2 * circle;
        if (circling && state.position.y() > cloudBase - 140)
            thermal_ = (thermal_ + 1) % std::size(thermals);
        const btVector3 aim =
            thermals[thermal_] + offset.safeNormalize().rotate({0, 1, 0}, -1.2F) * circle;

        const btScalar excess =
            btClamped<btScalar>(aero.airspeed() - (circling ? 25.5F : 32), -4, 4);
        glidePitch_ = btClamped<btScalar>(glidePitch_ + 0.003F * excess * timeStep, -0.2F, 0.2F);
        return hold.fly(state, aero, glidePitch_ + 0.02F * excess,
                        state.bankToward(aim, btRadians(42)), timeStep);
    }

    std::size_t thermal_ = 0;
    btScalar glidePitch_ = 0;
};

Airframe withChosenPolar(Airframe airframe, Settings& settings) {
    if (const auto path = settings.text("polar")) {
        const Result<Polar> polar = loadPolar(*path);
        if (!polar) throw BadInput(polar.error());
        airframe.aero.wings[0].polar = *polar;
    }
    return airframe;
}

class Flight : public Scene {
public:
    explicit Flight(const Values& values)
        : Scene(values),
          trainer_(*this, withChosenPolar(lightAircraft(), settings())),
          glider_(*this, sailplane()) {
        board(settings().choice("Aircraft", {"Light aircraft", "Glider"}, 0,
                                [this](std::size_t index) { board(index); }));
        const auto weather = [this](const Slider& slider, btScalar& value) {
            value = settings().slider(slider, [this, &value](btScalar changed) {
                value = changed;
                environment().setAir(air_);
            });
        };
        weather({"Wind", -2, -10, 3, "m/s"}, air_.wind[0]);
        weather({"Gusts", 0.3F, 0, 3, "m/s"}, air_.gusts.speed);
        weather({"Thermals", 4.5F, 0, 8, "m/s"}, thermalStrength_);
        air_.windField = [this](const btVector3& point, double /*time*/) {
            return updraft(point, thermalStrength_);
        };
        environment().setAir(air_);

        addAirfield(*this);
        int seed = 0;
        for (const btVector3& center : thermals)
            addCloud(*this, center + btVector3(0, cloudBase, 0), 190, ++seed);
    }

    void present(Overlay& overlay) const override {
        const AeroAction& aero = flown_->aero;
        showInstruments(overlay, FlightState(*flown_->object.body), aero.airspeed(),
                        aero.stall() > 0.1F && aero.airspeed() > 10);
        overlay.readout("Pilot", playerInControl() ? "You" : "Autopilot");
        overlay.readout("Angle of attack", fixed(btDegrees(aero.angleOfAttack()), 1, "°"));
        overlay.readout("Sideslip", fixed(btDegrees(aero.sideslip()), 1, "°"));
        if (flown_ == &trainer_) {
            overlay.gauges.push_back({"Throttle", 100 * trainer_.throttle(), 0, 100, "%"});
            overlay.readout("Flaps", fixed(100 * aero.controls().flaps, 0, "%"));
            overlay.readout("Landings", std::to_string(trainer_.landings()));
        } else {
            overlay.readout(
                "Updraft",
                fixed(updraft(glider_.object.pose().getOrigin(), thermalStrength_).y(), 1, "m/s"));
        }
        const Wing& wing = aero.settings().wings[0];
        overlay.plots.push_back(
            plotOf(wing.polar, aero.airspeed() * wing.chord / standardAtmosphere(0).viscosity));
        overlay.plots.back().cursor = btClamped<btScalar>(btDegrees(aero.angleOfAttack()), -30, 45);
    }

private:
    void board(std::size_t index) {
        flown_ = index == 0 ? static_cast<Aircraft*>(&trainer_) : &glider_;
        view_ = {{0, 0.3F, 0},    index == 0 ? 18.0F : 22.0F, btRadians(14), btRadians(9),
                 &flown_->object, btVector3(1, 0, 0)};
    }

    void update(btScalar timeStep, const Controls& controls) override {
        const Controls* input = playerInControl() ? &controls : nullptr;
        trainer_.update(timeStep, flown_ == &trainer_ ? input : nullptr);
        glider_.update(timeStep, flown_ == &glider_ ? input : nullptr);
    }

    Trainer trainer_;
    Glider glider_;
    Aircraft* flown_ = nullptr;
    AirSettings air_;
    btScalar thermalStrength_ = 0;
};

}  // namespace

SceneEntry flightScene() {
    return {"flight",
            "A light aircraft flies circuits, and a glider climbs in thermals, on their geometry "
            "alone.",
            construct<Flight>,
            "W, S: nose down, up\n"
            "A, D: roll.  Q, E: rudder\n"
            "Z, X: throttle.  F: flaps\n"
            "Space: brakes",
            {{"polar", "FILE", "Give the light aircraft's wing this section, and plot it"}}};
}

}  // namespace bt_fluid::demos
