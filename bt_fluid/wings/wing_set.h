#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/wings/planform.h"
#include "bt_fluid/wings/wing_loads.h"

namespace bt_fluid {
enum class Medium;
}

namespace bt_fluid::detail {

class AirMass;
class Archive;
class Washes;

bool same(const PilotControls& a, const PilotControls& b);
/// Returns an empty string if the controls are finite.
std::string errorIn(const PilotControls& controls);

/// What a control does to the body.
enum class ControlEffect : std::uint8_t {
    NoSurface,   ///< No surface follows the control.
    Misaligned,  ///< The surfaces that follow it face the wrong way to turn the body.
    Turns,
};

/// One body's wings in one fluid, with their controls. Vectors are in the body's frame.
class WingSet {
public:
    /// The wings must have passed errorIn. `up` is as for planformOf.
    explicit WingSet(const std::vector<Wing>& wings = {}, const btVector3& up = {0, 0, 0}) {
        setWings(wings, up);
    }

    /// Replaces the wings and keeps the controls.
    void setWings(const std::vector<Wing>& wings, const btVector3& up);
    const Planform& planform() const { return *planform_; }
    bool empty() const { return deflections_.empty(); }
    std::size_t strips() const { return planform_->wings.size() * stripCount; }
    btVector3 position(std::size_t strip) const {
        return laneOf(planform_->blocks[strip / blockSize].position, strip % blockSize);
    }

    const PilotControls& controls() const { return controls_; }
    /// The controls must be finite.
    void setControls(const PilotControls& controls);
    /// The trim is added to the pitch input.
    void setTrim(btScalar trim);
    /// `name` describes the controls in an error message.
    void serializeControls(Archive& archive, std::string_view name);
    ControlEffect effectOf(Control control) const;

    /// Puts every strip wholly in a uniform flow, far from the ground. The setters below change
    /// that.
    void exposeUniformly() {
        uniform_ = true;
        groundHeight_ = unlimited;
    }
    /// Sets the fluid's velocity at a wing's two end strips, relative to the flow that WingMotion
    /// is measured in. It is interpolated linearly between them.
    void setCurrents(std::size_t firstStrip, const btVector3& atFirst, const btVector3& atLast);
    /// Puts the wings of a body at `pose` in the air, whose velocity at the body is `wind`. If
    /// there is water nearby, `depth` is the depth of the body's origin, and the submerged part of
    /// each strip is left out. `wind` and `up` are in world space.
    void exposeToAir(AirMass& air, const btTransform& pose, const btVector3& wind,
                     const btVector3& up, std::optional<btScalar> depth);
    /// Adds the jets of propellers and rotors to the flow over the wings of a body at `pose`.
    void addWashes(const Washes& washes, Medium medium, const btTransform& pose);
    /// Sets the share of a strip that is in this fluid.
    void setShare(std::size_t strip, btScalar share);
    /// Returns the share of a strip that is below a plane. `depth` is the depth of the body's
    /// origin, and `up` is the plane's normal.
    btScalar shareBelow(std::size_t strip, const btVector3& up, btScalar depth) const;
    /// `height` is the height of the body's origin over the ground, whose normal is `up`.
    void setGround(const btVector3& up, btScalar height);

    /// Wings that spin as a rotor's blades do are put in their own inflow. `stripForces` is as for
    /// wingLoads.
    WingLoads loads(const WingMotion& motion, Vec3Of<StripRow>* stripForces = nullptr) const;
    /// Draws each strip's chord and force. If the body's weight were spread evenly over the main
    /// surface, each line would be two chords long. This method allocates.
    void draw(btIDebugDraw& drawer, const btTransform& pose, btScalar weight,
              const WingMotion& motion) const;

private:
    void deflectSurfaces();
    Exposure& exposureOf(std::size_t strip);

    std::shared_ptr<const Planform> planform_;
    std::vector<Deflection> deflections_;
    std::vector<Exposure> exposures_;
    PilotControls controls_;
    btScalar trim_ = 0;
    bool uniform_ = true;
    Vec3 groundNormal_{};
    float groundHeight_ = unlimited;  ///< This is the height of the main surface's centre.
};

}  // namespace bt_fluid::detail
