#include "demos/scenes/angles.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/coaster.h"
#include "demos/scenes/props.h"
#include "demos/scenes/submarine.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar seaDepth = 22;
constexpr btScalar patrolRadius = 29;

class Sinking : public Scene {
public:
    explicit Sinking(const Values& values)
        : Scene(values),
          ship_(*this, at(0, 0, 0)),
          submarine_(*this, at(-13, -4.5F, 16, {0, 1, 0}, -15)) {
        DrawnWater look;
        look.clarity = 26;
        Water& water = addWater({}, look);
        addSeaBed(*this, seaDepth);

        const auto setSea = [&water](btScalar height, double seconds = 3) {
            water.fadeToWaves(jonswapWaves({height, 6}), seconds);
        };
        setSea(settings().slider({"Wave height", 0, 0, 3, "m"}, setSea), 0);
        const auto setHoleArea = [this](btScalar area) { holeArea_ = area; };
        setHoleArea(settings().slider({"Hole area", 1.5F, 0.05F, 4, "m²", true}, setHoleArea));
        addSwitch("Doors open", true, &Coaster::setDoorsOpen);
        addSwitch("Pumps", false, &Coaster::setPumping);
        addSwitch("See inside", false, &Coaster::setSeeThrough);
        if (settings().toggle("Start holed", true)) {
            ship_.breach({5, -0.6F, 3.8F}, {0.05F, 0, btSqrt(1 - 0.05F * 0.05F)}, holeArea_);
        }
        settings().button("Patch the holes", [this] { ship_.patchHoles(); });
        const auto setCamera = [this](std::size_t camera) { camera_ = Camera(camera); };
        setCamera(settings().choice("Camera", {"Automatic", "Ship", "Submarine"}, 0, setCamera));
        aimCamera();
        const Object& boat = submarine_.object();
        environment().setVelocity(*boat.body, boat.pose().getBasis() * btVector3(2.5F, 0, 0),
                                  {0, 0, 0});
    }

    void click(const Hit& hit) override {
        if (hit.object == &ship_.object()) ship_.breach(hit.point, hit.normal, holeArea_);
    }

    void present(Overlay& overlay) const override {
        ship_.present(overlay);
        if (view_.follow) submarine_.present(overlay);
        overlay.readout("Submarine's depth", fixed(submarine_.depth(), 1, "m"));
        overlay.readout("Submarine's orders",
                        orders_.depth > 0 ? "hold " + fixed(orders_.depth, 1, "m") : "surface");
    }

private:
    enum class Camera : std::uint8_t { Automatic, Ship, Submarine };

    void addSwitch(const std::string& label, bool initial, void (Coaster::*set)(bool)) {
        const auto apply = [this, set](bool on) { (ship_.*set)(on); };
        apply(settings().toggle(label, initial, apply));
    }

    void update(btScalar timeStep, const Controls& controls) override {
        if (playerInControl()) {
            orders_.throttle =
                btClamped<btScalar>(orders_.throttle + 0.5F * controls.forward * timeStep, -1, 1);
            orders_.rudder = controls.right;
            const btScalar depth = orders_.depth - 4 * controls.lever * timeStep;
            orders_.depth = controls.primary ? 0 : btClamped<btScalar>(depth, 0, seaDepth - 3);
        } else {
            patrol();
        }
        submarine_.obey(orders_, timeStep);
        aimCamera();
    }

    /// Circles the ship at periscope depth, deep down and on the surface in turn.
    void patrol() {
        constexpr std::array<btScalar, 4> depths{4.5F, 14, 14, 0};
        const btTransform pose = submarine_.object().pose();
        const btVector3 outward =
            (pose.getOrigin() - ship_.object().pose().getOrigin()) * btVector3(1, 0, 1);
        const btVector3 aim =
            outward.rotate({0, 1, 0}, 0.7F).safeNormalize() * patrolRadius - outward;
        const btScalar bearing = bearingOf(aim * pose.getBasis());
        orders_ = {0.3F, btClamped<btScalar>(2.5F * bearing, -1, 1),
                   depths[static_cast<std::size_t>(btFabs(btScalar(environment().time())) / 30) %
                          depths.size()]};
    }

    void aimCamera() {
        if (camera_ == Camera::Submarine || (camera_ == Camera::Automatic && playerInControl())) {
            view_ = {{0, 1, 0},         30, btRadians(28), btRadians(9), &submarine_.object(),
                     btVector3(1, 0, 0)};
            return;
        }
        // It stays at the surface until the ship is well under, and then goes down after it.
        const btVector3 ship = ship_.object().pose().getOrigin();
        const btScalar under = btClamped<btScalar>((-ship.y() - 7) / 9, 0, 1);
        view_ = {{ship.x(), -5 + under * (ship.y() + 6), ship.z()},
                 60 - 18 * under,
                 btRadians(22),
                 btRadians(21 - 9 * under)};
    }

    Coaster ship_;
    Submarine submarine_;
    Submarine::Orders orders_{0.3F, 0, 4.5F};
    btScalar holeArea_ = 0;
    Camera camera_ = Camera::Automatic;
};

}  // namespace

SceneEntry sinkingScene() {
    return {"sinking", "A holed ship floods, lists and goes down, while a submarine circles it.",
            construct<Sinking>,
            "Click the ship to hole it, or take the submarine:\n"
            "W, S: throttle.  A, D: steer\n"
            "Z, X: deeper, shallower\n"
            "Space: surface"};
}

}  // namespace bt_fluid::demos
