#include "bt_fluid/arcade_aero.h"
#include "demos/scenes/aircraft_body.h"
#include "demos/scenes/airfield.h"
#include "demos/scenes/autopilot.h"
#include "demos/scenes/catalog.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar mass = 650;
constexpr btScalar hoopRadius = 14;

/// Down the runway and round to the right, over a hump and back.
std::vector<btVector3> racecourse() {
    return {{0, 18, 0},      {420, 20, 0},    {780, 45, 0},    {980, 55, 170},
            {980, 65, 450},  {780, 70, 620},  {380, 100, 700}, {0, 55, 620},
            {-380, 40, 620}, {-580, 35, 450}, {-580, 35, 170}, {-380, 25, 0}};
}

class Arcade : public Scene {
public:
    explicit Arcade(const Values& values)
        : Scene(values),
          plane_(
              addAircraft(*this, "Racer", {mass, {700, 1500, 950}}, 7.6F, look_, at(0, 1.2F, 0))),
          aero_(keep<ArcadeAeroAction>(environment(), *plane_.body, ArcadeAeroSettings{})),
          gear_(*this, *plane_.body, look_.wheels()) {
        const auto tune = [this] {
            ArcadeAeroSettings chosen{{1, 0, 0}, {0, 1, 0}, liftFactorFor(mass, takeOffSpeed_)};
            chosen.grip = grip_;
            aero_.setSettings(chosen);
        };
        takeOffSpeed_ =
            settings().slider({"Take-off speed", 38, 25, 48, "m/s"}, [this, tune](btScalar speed) {
                takeOffSpeed_ = speed;
                tune();
            });
        grip_ = settings().slider({"Grip", 0.06F, 0, 0.2F}, [this, tune](btScalar grip) {
            grip_ = grip;
            tune();
        });
        tune();

        addAirfield(*this);
        addHoops();
        view_ = {{0, 0.3F, 0}, 15, btRadians(14), btRadians(9), &plane_, btVector3(1, 0, 0)};
    }

    void present(Overlay& overlay) const override {
        showInstruments(overlay, FlightState(*plane_.body), aero_.airspeed(), false);
        overlay.gauges.push_back({"Throttle", 100 * throttle_, 0, 100, "%"});
        overlay.readout("Pilot", playerInControl() ? "You" : "Autopilot");
        overlay.readout("Lift over weight",
                        fixed(aero_.lift().length() / (mass * standardGravity), 2));
        overlay.readout("Hoops", std::to_string(hoopsPassed_));
    }

private:
    void addHoops() {
        const SharedMesh hoop = meshOf(torus(hoopRadius, 0.7F, 8, 48), 1);
        Object hoops{"Hoops"};
        const std::vector<btVector3>& points = course_.points();
        for (std::size_t i = 1; i < points.size(); ++i) {
            const btVector3& to = points[(i + 1) % points.size()];
            hoops_.push_back(points[i].lerp(to, 0.6F));
            hoops.parts.push_back(
                {hoop, gloss(0xff7a1a),
                 btTransform(shortestArcQuat({0, 1, 0}, (to - points[i]).normalized()),
                             hoops_.back())});
        }
        add(std::move(hoops));
    }

    ArcadeControls autopilot(const FlightState& state) {
        constexpr btScalar lead = 90;
        const btVector3 aim = course_.aim(state.position, lead);
        throttle_ = aero_.airspeed() < takeOffSpeed_ + 6 ? btMin<btScalar>(throttle_ + 0.01F, 1)
                                                         : throttle_ - 0.01F;
        if (gear_.touches() || aero_.airspeed() < 1)
            return {0, 0, state.rudderForCenterline(), throttle_};
        const btScalar slope =
            btClamped<btScalar>((aim.y() - state.position.y()) / lead, -0.25F, 0.25F);
        const btScalar rise = 3.5F * (slope - state.velocity.y() / aero_.airspeed());
        const btScalar bank = state.bankToward(aim, state.position.y() < 8 ? 0 : btRadians(55));
        // The nose must swing at the rate of the turn, about the world's vertical.
        const btScalar turn =
            standardGravity * btTan(btClamped<btScalar>(state.bank, -1, 1)) / aero_.airspeed();
        return {rise * btCos(state.bank) + turn * btSin(state.bank), 1.2F * (bank - state.bank),
                2 * turn * btCos(state.bank) - rise * btSin(state.bank), throttle_};
    }

    void update(btScalar timeStep, const Controls& controls) override {
        const FlightState state(*plane_.body);
        throttle_ = btClamped<btScalar>(throttle_ + controls.lever * timeStep, 0, 1);
        const ArcadeControls flown =
            playerInControl() ? ArcadeControls{-controls.forward, controls.right, controls.twist,
                                               throttle_, controls.primary ? 1.0F : 0.0F}
                              : autopilot(state);
        aero_.setControls(flown);
        gear_.set(flown.yaw, flown.airbrake, timeStep);
        look_.animate(plane_.parts, {flown.pitch, flown.roll, flown.yaw}, throttle_, timeStep);

        for (const btVector3& hoop : hoops_) {
            if (hoop.distance(state.position) > hoopRadius || &hoop == lastHoop_) continue;
            lastHoop_ = &hoop;
            ++hoopsPassed_;
        }
    }

    AircraftLook look_ = AircraftLook::ofRacer();
    Object& plane_;
    ArcadeAeroAction& aero_;
    LandingGear gear_;
    Course course_{racecourse()};
    std::vector<btVector3> hoops_;
    const btVector3* lastHoop_ = nullptr;
    int hoopsPassed_ = 0;
    btScalar takeOffSpeed_ = 0;
    btScalar grip_ = 0;
    btScalar throttle_ = 0;
};

}  // namespace

SceneEntry arcadeScene() {
    return {"arcade",
            "An arcade plane gathers speed on a runway, lifts off and races through hoops.",
            construct<Arcade>,
            "W, S: nose down, up\n"
            "A, D: roll.  Q, E: yaw\n"
            "Z, X: throttle.  Space: brake"};
}

}  // namespace bt_fluid::demos
