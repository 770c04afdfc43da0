#include <cmath>

#include "demos/scenes/boat_body.h"
#include "demos/scenes/boat_look.h"
#include "demos/scenes/catalog.h"

namespace bt_fluid::demos {

namespace {

/// The wind blows from +x, so the first leg is a beat, and the others are reaches.
const btVector3 marks[] = {{110, 0, 0}, {45, 0, -75}, {-20, 0, -15}};

class Yacht {
public:
    Yacht(Scene& scene, std::string name, const btVector3& place, const Color& color)
        : object_(addBoat(scene, std::move(name), design_, place, closeHauled,
                          sloopOf(sloop(37, 20), color))),
          engine_(
              scene.keep<PropellerAction>(scene.environment(), *object_.body, design_.propeller)) {
        for (const SailSettings& sail : design_.sails) {
            sails_.push_back({&scene.keep<SailAction>(scene.environment(), *object_.body, sail)});
        }
        scene.environment().setVelocity(*object_.body, object_.pose().getBasis().getColumn(0) * 2,
                                        {0, 0, 0});
    }

    const Object& object() const { return object_; }

    /// `input` is null for the autopilot.
    void update(btScalar timeStep, double time, const Controls* input) {
        const btVector3 way = nextMark() - object_.body->getCenterOfMassPosition();
        if (way.length() < 12) ++marksRounded_;
        if (input == nullptr) {
            object_.buoyancy->setRudder(helmFor(*object_.body, headingFor(bearingOf(way))));
        } else {
            object_.buoyancy->setRudder(input->right);
            engine_.setThrottle(input->lever);
            crewTrims_ = input->primary || (crewTrims_ && input->forward == 0);
        }
        // The crew spill wind rather than let the rail go under.
        const btScalar eased = btMax<btScalar>(btFabs(heelOf(*object_.body)) - btRadians(24), 0);
        for (Sail& sail : sails_) {
            const btScalar sheet = sail.action->sheet();
            const btScalar wanted = crewTrims_ ? 3 * (sail.action->trimmedSheet() + eased - sheet)
                                               : -0.3F * input->forward;
            sail.action->setSheet(sheet + wanted * timeStep);
        }
        animate(timeStep, time);
    }

    void present(Overlay& overlay) const {
        const btRigidBody& body = *object_.body;
        const SailAction& mainsail = *sails_.front().action;
        overlay.gauges.push_back(
            {"Speed", body.getLinearVelocity().length() / knot, 0, 10, "kt", 1});
        overlay.gauges.push_back({"Heel", btDegrees(heelOf(body)), -45, 45, "°"});
        overlay.gauges.push_back({"Sheet", 100 * mainsail.sheet(), 0, 100, "%"});
        overlay.readout("Sheets", crewTrims_ ? "Crew" : "You");
        overlay.readout("Off the wind", fixed(btDegrees(btFabs(headingOf(body))), 0, "°"));
        overlay.readout("Speed to windward", fixed(body.getLinearVelocity().x() / knot, 1, "kt"));
        overlay.readout("Apparent wind", fixed(mainsail.apparentWind().length() / knot, 1, "kt"));
        overlay.readout("Sail's angle of attack",
                        fixed(btDegrees(mainsail.angleOfAttack()), 0, "°"));
        overlay.readout("Marks rounded", std::to_string(marksRounded_));
        overlay.labels.push_back({nextMark() + btVector3(0, 4, 0), "Next mark"});
    }

private:
    static constexpr btScalar closeHauled = 0.8F;

    struct Sail {
        SailAction* action;
        btScalar shownAngle = 0;
        btScalar shownFill = 0;
    };

    const btVector3& nextMark() const { return marks[marksRounded_ % std::size(marks)]; }

    /// Beats toward a mark that lies upwind, and tacks when the other tack would fetch it.
    btScalar headingFor(btScalar bearing) {
        if (btFabs(bearing) < closeHauled) return tack_ * closeHauled;
        tack_ = bearing > 0 ? 1 : -1;
        return bearing;
    }

    void animate(btScalar timeStep, double time) {
        Part* part = &object_.parts.back() - sails_.size() - 1;
        (part++)->pose.setRotation({{0, 1, 0}, object_.buoyancy->rudder() * btRadians(30)});
        const btVector3 wind = sails_.front().action->apparentWind() * object_.pose().getBasis();
        (part++)->pose.setRotation({{0, 1, 0}, btAtan2(-wind.z(), wind.x())});
        const btScalar easing = 1 - btExp(-5 * timeStep);
        for (Sail& sail : sails_) {
            const btScalar drawing =
                btMin<btScalar>(sail.action->angleOfAttack() / btRadians(8), 1);
            const btScalar belly = sail.action->angle() + 0.01F * wind.z() > 0 ? 1 : -1;
            sail.shownAngle += (sail.action->angle() - sail.shownAngle) * easing;
            sail.shownFill += (belly * drawing - sail.shownFill) * easing;
            const btScalar flap = 0.3F * (1 - drawing) * btScalar(std::sin(17 * time));
            trimLook(*part++, sail.action->settings(), sail.shownAngle, sail.shownFill + flap);
        }
    }

    BoatDesign design_ = sloop();
    Object& object_;
    PropellerAction& engine_;
    std::vector<Sail> sails_;
    btScalar tack_ = 1;
    std::size_t marksRounded_ = 0;
    bool crewTrims_ = true;
};

std::vector<Wave> seaFor(btScalar windSpeed) {
    SeaState sea = seaStateForWind({-windSpeed, 0, 0}, 8000);
    sea.steepness = 0.7F;
    return jonswapWaves(sea);
}

class Sailing : public Scene {
public:
    explicit Sailing(const Values& values) : Scene(values) {
        const btScalar wind = settings().slider({"Wind", 7, 1, 14, "m/s"}, [this](btScalar speed) {
            blow(speed);
            sea_.fadeToWaves(seaFor(speed), 5);
        });
        blow(wind);
        sea_.setSettings({1025, 0, {0, 0, 0}, seaFor(wind)});
        for (const btVector3& mark : marks) addMark(*this, mark, rgb(0xf06a14));
        view_ = {{0, 4.2F, 0},      23, btRadians(-38), btRadians(6), &yacht_.object(),
                 btVector3(1, 0, 0)};
    }

    void present(Overlay& overlay) const override {
        overlay.readout("Helm", playerInControl() ? "You" : "Autopilot");
        yacht_.present(overlay);
    }

private:
    void blow(btScalar speed) { environment().setAir({{-speed, 0, 0}, {speed / 20}}); }

    void update(btScalar timeStep, const Controls& controls) override {
        yacht_.update(timeStep, environment().time(), playerInControl() ? &controls : nullptr);
        rival_.update(timeStep, environment().time(), nullptr);
    }

    Water& sea_ = addWater();
    Yacht yacht_{*this, "Sloop", {0, 0, 0}, rgb(0x14509b)};
    Yacht rival_{*this, "Rival", {16, 0, 34}, rgb(0xd2352b)};
};

}  // namespace

SceneEntry sailingScene() {
    return {"sailing", "Two sloops beat to windward and race round three marks.",
            construct<Sailing>,
            "A, D: steer\n"
            "W, S: haul in, ease the sheets\n"
            "Space: let the crew trim them\n"
            "X, Z: engine ahead, astern"};
}

}  // namespace bt_fluid::demos
