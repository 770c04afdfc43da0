#pragma once

#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "bt_fluid/air.h"
#include "bt_fluid/precision.h"
#include "bt_fluid/water.h"
#include "bt_fluid/water_event.h"

namespace bt_fluid {

namespace detail {
class Simulation;
}

/// Who tells the environment that Bullet takes a substep.
enum class Stepping {
    Automatic,  ///< The world does. The game's tick callbacks and user pointers keep working.
    Manual,     ///< The game does, through beforeSubstep and afterSubstep.
};

/// Calls `task` once with each number from 0 to `count` − 1, in any order and on any threads, and
/// returns when all are done.
using ParallelFor = std::function<void(int count, const std::function<void(int)>& task)>;

/// The fluids and the clock of one world. The world must outlive it.
class Environment {
public:
    explicit Environment(btDiscreteDynamicsWorld& world, Stepping stepping = Stepping::Automatic);
    ~Environment();
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;

    /// The reference is good until removeWater. Where waters overlap, the later one wins.
    Water& addWater(const WaterSettings& settings);
    void removeWater(const Water& water);
    /// The water that holds a point, or null.
    Water* waterAt(const btVector3& point);
    const Water* waterAt(const btVector3& point) const;

    /// Wakes the bodies that the change reaches. Bad settings are reported and not taken.
    void setAir(const AirSettings& settings);
    const AirSettings& air() const;
    /// The wind, its gusts and the game's field together, at the present time, m/s.
    btVector3 windAt(const btVector3& point) const;
    btScalar airDensityAt(const btVector3& point) const;  ///< kg/m³

    /// Takes the oldest event that is waiting. Call it after stepSimulation until it gives none;
    /// any body, action or water may be destroyed between calls. An action's events die with it,
    /// and old ones make way once there are more than 256 and two for each body. A game that
    /// takes events is told of such a loss.
    std::optional<WaterEvent> nextWaterEvent();

    /// Against the world's gravity. At zero gravity it keeps its last value, at first +Y.
    btVector3 up() const;
    /// Simulated seconds.
    double time() const;
    /// Sets the clock, which moves the waves: clients with the same time have the same sea.
    void setTime(double time);

    /// All that the library carries from step to step, for rollback and saved games. Bullet's own
    /// state and the actions' settings are the game's to keep. Not for use within a substep.
    std::vector<std::byte> saveState() const;
    /// Takes such bytes, once the game has put its bodies back and has the waters and actions that
    /// it had. Bytes that are cut, corrupt or of another scene are reported, and change nothing.
    bool restoreState(const std::vector<std::byte>& bytes);

    /// Gets every complaint. The default prints one line to stderr.
    void setErrorHandler(std::function<void(std::string_view)> handler);

    /// Sets both of a body's velocities and wakes it. Values that are not finite are reported and
    /// not taken. As with Bullet's own setters, the fluid that moves with the body follows.
    void setVelocity(btRigidBody& body, const btVector3& linear, const btVector3& angular);

    /// Shares the floating bodies out among the game's threads. Without one, Bullet's task
    /// scheduler does, if it has been given one. The results are the same bit for bit either way.
    void setParallelFor(ParallelFor parallelFor);

    /// With Stepping::Manual, call these from the pre-tick and the post-tick of every substep.
    void beforeSubstep(btScalar timeStep);
    void afterSubstep();

    /// Draws every action. The world's debugDrawWorld does so too, in wireframe mode.
    void debugDraw(btIDebugDraw& drawer) const;

private:
    friend class detail::Simulation;
    std::unique_ptr<detail::Simulation> simulation_;
};

/// The name of the vector instructions that the library uses on this machine, such as "AVX2".
std::string_view instructionSet();
/// Holds the whole program to the instructions of that name, so that unlike machines round alike.
/// "plain" is one that every machine has, and "" lifts the hold. False, with nothing changed, if
/// this machine or build lacks them. Call it while no world is stepping.
bool pinInstructionSet(std::string_view name);

}  // namespace bt_fluid
