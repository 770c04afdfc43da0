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
#include "bt_fluid/export.h"
#include "bt_fluid/precision.h"
#include "bt_fluid/splash_event.h"
#include "bt_fluid/water.h"
#include "bt_fluid/water_event.h"

namespace bt_fluid {

namespace detail {
class Simulation;
}

/// Selects who tells the environment that Bullet takes a substep.
enum class Stepping {
    Automatic,  ///< The world does. The game's tick callbacks and user pointers keep working.
    Manual,     ///< The game does, through beforeSubstep and afterSubstep.
};

/// Calls `task` once with each number from 0 to `count` − 1, in any order and on any threads, and
/// returns when all are done.
using ParallelFor = std::function<void(int count, const std::function<void(int)>& task)>;

/// Selects what Environment::shiftOrigin moves.
enum class Shift {
    Everything,  ///< The fluids, and the world's bodies with their motion states and joints.
    FluidsOnly,  ///< The game moves Bullet's bodies itself.
};

/// A point on the surface of a water.
struct WaterHit {
    Water* water = nullptr;       ///< The water whose surface it is.
    btVector3 position{0, 0, 0};  ///< In world space, m.
    btVector3 normal{0, 1, 0};    ///< It points out of the water.
    btScalar distance = 0;        ///< From the start of the ray, m.
};

/// The fluids and the clock of one world. The world must outlive it.
class BT_FLUID_API Environment {
public:
    /// Starts with still air and no water. Set the world's gravity first, because it defines up.
    explicit Environment(btDiscreteDynamicsWorld& world, Stepping stepping = Stepping::Automatic);
    ~Environment();  ///< Its actions may outlive it, but they are then not valid.
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;

    /// Gives the world's unit of length: 0.01 for a game in centimetres. Call it before making any
    /// action. All lengths, speeds and forces are then in that unit, wherever a comment says
    /// metres. Densities, viscosities and powers stay in SI units.
    Result<void> setMetersPerUnit(double meters);
    double metersPerUnit() const;  ///< It is 1 until it is set.

    /// Makes a point the world's new origin, by subtracting it from every position. Nothing jumps:
    /// the waves and gusts go on, and a WaterSource or a wind field is still asked about the points
    /// that it knew. Call it between steps.
    Result<void> shiftOrigin(const btVector3& newOrigin, Shift what = Shift::Everything);

    /// The reference is valid until removeWater. Where waters overlap, the one added last is used.
    /// Invalid settings are reported, and give a water that is not Water::valid().
    Water& addWater(const WaterSettings& settings);
    /// Destroys a water, and activates the bodies that it affected.
    Result<void> removeWater(const Water& water);
    /// Returns the water that contains a point, or null. Inside a hull that is null, or the water
    /// that the hull carries there, which is valid until its action's settings or shape change.
    Water* waterAt(const btVector3& point);
    const Water* waterAt(const btVector3& point) const;  ///< The same, for reading only.
    /// Returns the nearest surface straight below a point that is not in water.
    std::optional<WaterHit> waterBelow(const btVector3& point) const;
    /// Returns the first point at which a ray crosses a surface, from above or from below. Bodies
    /// do not stop the ray, but the sea has no surface inside a hull.
    std::optional<WaterHit> castRay(const btVector3& from, const btVector3& to) const;

    /// Activates the bodies that the change affects. Invalid settings are reported and ignored.
    Result<void> setAir(const AirSettings& settings);
    const AirSettings& air() const;  ///< The settings that are in use.
    /// The sum of the wind, its gusts and the game's wind field at the present time, m/s.
    btVector3 windAt(const btVector3& point) const;
    btScalar airDensityAt(const btVector3& point) const;  ///< kg/m³

    /// Removes and returns the oldest waiting event. Call it after stepSimulation until it returns
    /// no value. Any body, action or water may be destroyed between calls, and an action's events
    /// are destroyed with it. Old events are dropped once there are more than 256 plus two for each
    /// body. If the game reads events, such a loss is reported.
    std::optional<WaterEvent> nextWaterEvent();
    /// Does the same as nextWaterEvent for slams and spray. Until it is first called, only the
    /// first few are made.
    std::optional<SplashEvent> nextSplashEvent();

    /// The direction opposite to the world's gravity. At zero gravity it keeps its last value, at
    /// first +Y.
    btVector3 up() const;
    /// The simulated time, s.
    double time() const;
    /// Sets the clock, which moves the waves: clients with the same time have the same sea.
    Result<void> setTime(double time);

    /// Returns all the state that the library keeps between steps, for rollback and saved games.
    /// The game must save Bullet's state and the actions' settings itself. Within a substep,
    /// it reports an error and returns no bytes.
    std::vector<std::byte> saveState() const;
    /// Restores a state from saveState. The game must first restore its bodies, and have the same
    /// waters and actions as before. Bytes that are truncated, corrupt or from another scene are
    /// reported, and change nothing.
    Result<void> restoreState(const std::vector<std::byte>& bytes);

    /// Sets the function that receives every error message. The default prints one line to stderr.
    void setErrorHandler(std::function<void(std::string_view)> handler);

    /// Sets both of a body's velocities and activates it. Values that are not finite are reported
    /// and ignored. As with Bullet's own setters, the body's added mass gets the same velocity.
    Result<void> setVelocity(btRigidBody& body, const btVector3& linear, const btVector3& angular);

    /// Distributes the bodies over the game's threads. Without a ParallelFor, Bullet's task
    /// scheduler is used, if the game has set one. The results are the same bit for bit either way.
    void setParallelFor(ParallelFor parallelFor);

    /// With Stepping::Manual, call this from the pre-tick of every substep, with its length in s.
    void beforeSubstep(btScalar timeStep);
    /// With Stepping::Manual, call this from the post-tick of every substep.
    void afterSubstep();

    /// Draws every action. The world's debugDrawWorld does so too, in wireframe mode.
    void debugDraw(btIDebugDraw& drawer) const;

private:
    friend class detail::Simulation;
    std::unique_ptr<detail::Simulation> simulation_;
};

/// Returns the name of the SIMD instruction set that the library uses, such as "AVX2".
BT_FLUID_API std::string_view instructionSet();
/// Makes the library use the instruction set of that name in every world, so that unlike machines
/// round alike. Every machine has "plain", and "" removes the pin. The game's own use of Highway is
/// not affected. It fails, and changes nothing, if this machine or build lacks the set or the
/// game has disabled it in Highway. Call it while no world is stepping.
BT_FLUID_API Result<void> pinInstructionSet(std::string_view name);

}  // namespace bt_fluid
