#include <array>

#include "demos/scenes/angles.h"
#include "demos/scenes/catalog.h"
#include "demos/scenes/freighter.h"
#include "demos/scenes/rowing_boat.h"
#include "demos/scenes/swimmer.h"

namespace bt_fluid::demos {

namespace {

std::vector<Wave> headSea(btScalar height) {
    SeaState sea{height, 5.5F, {-1, 0, 0}, 3, 0.7F, 0.8F};
    return jonswapWaves(sea);
}

enum class Task : std::uint8_t { Walk, AwaitStop, Jump, Swim, Row, Swamp, Bail, RowOn };
/// One part of the autopilot's story.
struct Leg {
    Task task;
    const char* caption;
    btScalar x = 0, z = 0;  ///< Where to walk to, in the ship's frame.
    btScalar seconds = 0;   ///< How long to stay there, or to row.
};
constexpr std::array<Leg, 17> legs{{
    {Task::Walk, "walks to the bow", 4, 1.7F},
    {Task::Walk, "watches the spray", 10, 0, 11},
    {Task::Walk, "walks aft", 1, -1.8F},
    {Task::Walk, "walks aft", -5.6F, -1.7F},
    {Task::Walk, "goes below", -5.6F, 0},
    {Task::Walk, "checks the cargo", 2.6F, 0, 5},
    {Task::Walk, "goes on deck", 0.6F, 0},
    {Task::Walk, "goes on deck", -5.6F, 0},
    {Task::Walk, "goes to the gangway", -5.4F, 1.7F},
    {Task::Walk, "goes to the gangway", Freighter::gangway, 1.5F},
    {Task::AwaitStop, "waits for the ship to stop", Freighter::gangway, 1.5F},
    {Task::Jump, "jumps overboard", Freighter::gangway, 20},
    {Task::Swim, "swims to the boat"},
    {Task::Row, "rows", 0, 0, 14},
    {Task::Swamp, "swamps the boat"},
    {Task::Bail, "bails"},
    {Task::RowOn, "rows on"},
}};

class Voyage : public Scene {
public:
    explicit Voyage(const Values& values)
        : Scene(values),
          ship_(*this),
          boat_(*this, {150, 0.15F, 12}),
          player_(*this, {-2, Freighter::deck + 0.05F, 1.9F}) {
        WaterSettings water;
        water.waves = headSea(0.8F);
        sea_ = &addWater(water, {nullptr, rgb(0x12495c), 7});
        const auto setStorm = [this](btScalar height) { sea_->fadeToWaves(headSea(height), 14); };
        storm_ = settings().slider({"Storm", 2.4F, 0, 3.5F, "m"}, setStorm);
        setStorm(storm_);
        for (const Object& object : objects()) {
            if (object.body->getCenterOfMassPosition().x() < 20)
                environment().setVelocity(*object.body, {4, 0, 0}, {0, 0, 0});
        }
        aimCamera();
    }

    void present(Overlay& overlay) const override {
        boat_.present(overlay);
        if (!playerInControl()) overlay.readout("The player", legs[leg_].caption);
        overlay.readout("Ship's speed", fixed(ship_.speed() / knot, 1, "kn"));
        overlay.readout("Cargo under water", fixed(100 * ship_.wetCargo(), 0, "%"));
        overlay.readout("Water in the boat",
                        fixed(1000 * boat_.object().buoyancy->waterAboard(), 0, "L"));
        overlay.readout("Rowed", fixed(rowed_, 1, "m"));
    }

private:
    btVector3 feet() const { return player_.position() - btVector3(0, Swimmer::height / 2, 0); }
    btVector3 berth() const { return boat_.object().pose().getOrigin() - btVector3(-3, 0, 11); }
    bool isInHold() const {
        const btVector3 place = ship_.object().pose().invXform(player_.position());
        return place.y() < Freighter::deck + 0.2F && btFabs(place.z()) < 2.6F &&
               btFabs(place.x()) < 10 && place.y() > Freighter::floor;
    }

    void update(btScalar timeStep, const Controls& controls) override {
        if (!boarded_) berth_ = berth();
        ship_.makeFor(berth_);
        // The worst of the storm has passed when the ship reaches the boat.
        if (ship_.object().pose().getOrigin().distance(berth_) < 18 &&
            !std::exchange(arrived_, true))
            sea_->fadeToWaves(headSea(0.4F * storm_), 8);
        if (playerInControl()) {
            obey(controls, timeStep);
        } else {
            legSeconds_ += timeStep;
            if (play(legs[leg_], timeStep)) {
                ++leg_;
                legSeconds_ = waited_ = 0;
            }
        }
        ship_.setCutAway(isInHold());
        aimCamera();
    }

    void obey(const Controls& controls, btScalar timeStep) {
        if (boat_.holds(feet()) && !controls.primary)
            return crew({controls.forward, controls.right, controls.twist, controls.secondary},
                        timeStep);
        boat_.obey({}, timeStep);
        player_.move(controls.forward, 2.5F * controls.right, timeStep,
                     {controls.lever, controls.primary, controls.primary});
    }

    void crew(const RowingBoat::Orders& orders, btScalar timeStep) {
        boarded_ = true;
        boat_.obey(orders, timeStep);
        const btTransform pose = boat_.object().pose();
        player_.sit(boat_.seat(), -pose.getBasis().getColumn(0), boat_.phase());
        if (orders.stroke > 0)
            rowed_ += (boat_.object().body->getLinearVelocity() * pose.getBasis()).x() * timeStep;
    }

    /// Returns the level distance that is left.
    btScalar goTo(const btVector3& goal, btScalar pace, btScalar timeStep,
                  const Swimmer::Moves& moves = {}) {
        const btScalar left = ((goal - player_.position()) * btVector3(1, 0, 1)).length();
        const btScalar turn = left > 0.35F ? player_.turnToward(goal) : 0;
        const bool goes = left > 0.35F && btFabs(turn) < 3.5F;
        boat_.obey({}, timeStep);
        player_.move(goes ? pace : 0, turn, timeStep, moves);
        return left;
    }

    /// Returns true when the leg is over.
    bool play(const Leg& leg, btScalar timeStep) {
        const btTransform ship = ship_.object().pose();
        const btVector3 goal = ship({leg.x, ship.invXform(player_.position()).y(), leg.z});
        const bool inWater = player_.object().buoyancy->submergedFraction() > 0.5F;
        if (leg.task < Task::Jump && inWater) return true;
        if (leg.task >= Task::Swim && !boat_.holds(feet())) {
            goTo(boat_.seat(), 1, timeStep, {0, false, true});
            return false;
        }
        const btScalar offCourse = -headingOf(boat_.object().pose()) + 0.5F;
        const btScalar turn = btClamped<btScalar>(btNormalizeAngle(offCourse), -1, 1);
        switch (leg.task) {
            case Task::Walk:
                if (goTo(goal, 0.7F, timeStep) < 0.5F || waited_ > 0) waited_ += timeStep;
                // Loose cargo may be in the way.
                return waited_ > leg.seconds || legSeconds_ > leg.seconds + 10;
            case Task::AwaitStop:
                goTo(goal, 0.5F, timeStep);
                return ship_.speed() < 0.8F && ship.getOrigin().distance(berth_) < 8;
            case Task::Jump:
                goTo(goal, 1, timeStep, {0, ship.invXform(player_.position()).z() > 2.5F, false});
                return inWater;
            case Task::Swim:
                crew({}, timeStep);
                return true;
            case Task::Row:
            case Task::RowOn:
                crew({1, turn, 0, boat_.swamped() > 0.15F}, timeStep);
                return leg.task == Task::Row && legSeconds_ > leg.seconds;
            case Task::Swamp:
                crew({0, 0, 1}, timeStep);
                return boat_.swamped() > 0.3F;
            case Task::Bail:
                crew({0, 0, 0, legSeconds_ > 2}, timeStep);
                return boat_.swamped() == 0;
        }
        return false;
    }

    void aimCamera() {
        const Object* player = &player_.object();
        const bool inBoat = boat_.holds(feet());
        if (isInHold()) {
            view_ = {{0.5F, 0, 0}, 13, btRadians(35), btRadians(52), player};
        } else if (playerInControl()) {
            view_ = {{0, 0.7F, 0},      9, 0, btRadians(24), inBoat ? &boat_.object() : player,
                     btVector3(1, 0, 0)};
        } else if (legs[leg_].task < Task::Swim) {
            view_ = {{0, 0, 0}, 21, btRadians(48), btRadians(16), player};
        } else {
            view_ = {{0, 0.3F, 0}, inBoat ? 8.0F : 12.0F, btRadians(20), btRadians(27), player};
        }
    }

    Freighter ship_;
    RowingBoat boat_;
    Swimmer player_;
    Water* sea_;
    btScalar storm_ = 0;
    btVector3 berth_{0, 0, 0};  ///< Where the ship stops, beside the boat.
    bool arrived_ = false, boarded_ = false;
    std::size_t leg_ = 0;
    btScalar legSeconds_ = 0, waited_ = 0;
    btScalar rowed_ = 0;
};

}  // namespace

SceneEntry voyageScene() {
    return {"voyage",
            "Walk a ship in a storm, go below, jump overboard, and row, swamp and bail a boat.",
            construct<Voyage>,
            "W, S: walk, swim or row\n"
            "A, D: turn.  Z, X: dive, rise\n"
            "Space: jump or climb\n"
            "Q, E: lean out.  F: bail"};
}

}  // namespace bt_fluid::demos
