#pragma once

#include <LinearMath/btVector3.h>

#include <cstdint>

namespace bt_fluid::detail {

class Interiors;
class WaterBody;
struct KernelScratch;

/// What holds for every body during one of Bullet's substeps.
struct Substep {
    btScalar duration = 0;
    btVector3 up{0, 1, 0};
    float gravity = 0;  ///< The world's, m/s².
    /// Counts the substeps, and wraps around.
    std::uint32_t index = 0;
    /// How many setters Bullet's solver calls on each body that is awake.
    std::uint32_t solverSetterCalls = 0;
    /// Bullet adds gravity once a frame, to the bodies that are awake. Only its deformable world
    /// adds it in each substep.
    bool gravityByFrame = true;
    /// The game has given a WaterSource or a wind field, which only the stepping thread may call.
    bool hasGameFields = false;
    /// False while chunks of bodies may be running on several threads.
    bool onSteppingThread = true;
    /// That of the thread, in the stages before Bullet's step.
    KernelScratch* scratch = nullptr;
    /// The value of Waters::changes().
    std::uint64_t waterChanges = 0;
    /// The value of StepContext::modelChanges.
    std::uint64_t modelChanges = 0;
    /// The world's water, if it has just one, without bounds. Otherwise it is null.
    const WaterBody* onlyWater = nullptr;
    /// The insides of the world's hulls. It is null if there are none.
    const Interiors* interiors = nullptr;
    /// The length of a metre in the world's units.
    float meter = 1;
    /// A slamming impulse is looked into if it is more than the added mass times this speed.
    float leastSlamChange = 0;
    /// True in the substeps in which bodies report their spray.
    bool samplesSpray = false;
    bool hasWakes = false;        ///< A water has them in its settings.
    bool hasActiveWakes = false;  ///< One of those has waves now.
    /// True in the substeps in which bodies in moving water may ask for a wake.
    bool looksForWakes = false;
};

}  // namespace bt_fluid::detail
