#pragma once

#include <LinearMath/btIDebugDraw.h>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "bt_fluid/core/linearized_force.h"
#include "bt_fluid/wings/planform.h"
#include "bt_fluid/wings/wing_loads.h"

namespace bt_fluid::detail {

class AirMass;
class Archive;

/// A check fills in the controls too, so pass a copy and validate it.
void serializeControls(Archive& archive, PilotControls& controls);
bool same(const PilotControls& a, const PilotControls& b);
/// Empty for controls that are finite.
std::string errorIn(const PilotControls& controls);

/// The strides a second that follow a body's swing into the flow. Longer ones are stable, but they
/// misjudge its sideslip in a turn, and can send a paper dart into a spiral.
float stepRateFor(const WingLoads& loads, const Vec3Of<float>& inertia);

/// The loads in world space, from wings whose frame has this basis.
inline LinearizedForce linearizedForceOf(const WingLoads& loads, const Mat3& basis) {
    LinearizedForce linearized = zeroForce();
    linearized.load = turned(basis, loads.load);
    linearized.damping = turned(basis, loads.damping);
    linearized.stiffness.angular = turned(basis, loads.stiffness);
    return linearized;
}

/// One body's wings in one fluid, with their controls. Vectors are in the body's frame.
class WingSet {
public:
    /// Takes wings in which errorIn finds none. `up` is as for planformOf.
    explicit WingSet(const std::vector<Wing>& wings = {}, const btVector3& up = {0, 0, 0});

    const Planform& planform() const { return *planform_; }
    bool empty() const { return deflections_.empty(); }
    std::size_t strips() const { return planform_->wings.size() * stripCount; }
    btVector3 position(std::size_t strip) const {
        return laneOf(planform_->blocks[strip / blockSize].position, strip % blockSize);
    }

    /// Takes finite controls.
    void setControls(const PilotControls& controls);
    /// Some surface follows this control, and faces so that it can turn the body that way.
    bool answers(Control control) const;

    /// Puts every strip wholly in an even flow, far from the ground. The setters below undo it.
    void exposeEvenly() { even_ = true; }
    /// The fluid's velocity at a wing's two end strips, beyond that which WingMotion counts from.
    /// It is linear between them.
    void setCurrents(std::size_t firstStrip, const btVector3& atFirst, const btVector3& atLast);
    /// The same for every wing, from the air about a body at `pose` whose own wind is `wind`.
    void setWinds(AirMass& air, const btTransform& pose, const btVector3& wind);
    /// Adds to that, at one strip.
    void addCurrent(std::size_t strip, const btVector3& current);
    /// The share of a strip that is in this fluid.
    void setShare(std::size_t strip, btScalar share);
    /// The share of a strip that lies below a plane. `depth` is that of the body's origin, and `up`
    /// the plane's normal.
    btScalar shareBelow(std::size_t strip, const btVector3& up, btScalar depth) const;
    /// `height` is that of the body's origin over ground whose normal is `up`.
    void setGround(const btVector3& up, btScalar height);

    WingLoads loads(const WingMotion& motion) const;
    /// Each strip's chord, and its force. A weight spread evenly over the main surface would be two
    /// chords long. It allocates.
    void draw(btIDebugDraw& drawer, const btTransform& pose, const WingMotion& motion,
              btScalar weight) const;

private:
    Exposure& exposureOf(std::size_t strip);

    std::shared_ptr<const Planform> planform_;
    std::vector<Deflection> deflections_;
    std::vector<Exposure> exposures_;
    bool even_ = true;
};

}  // namespace bt_fluid::detail
