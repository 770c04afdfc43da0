#pragma once

#include <optional>

#include "bt_fluid/forces/propeller/disc_medium.h"
#include "bt_fluid/forces/rotor/blades.h"
#include "bt_fluid/forces/rotor/rotor_force.h"
#include "bt_fluid/forces/rotor/shaft.h"

namespace bt_fluid::detail {

class Archive;

/// Asks a rotor that flaps to find its own cyclic pitch, so that it turns its body as wanted.
struct RotorSteering {
    btVector3 moment;  ///< This is about the centre of mass, in the body's frame.
    /// This is about the change of that moment for a radian of the disc's tilt.
    btScalar stiffness;
};

struct RotorInput {
    RotorDrive drive{};
    btScalar collective = 0;
    btVector3 cyclic{0, 0, 0};  ///< This is in the body's frame.
    /// A gearbox takes this from the drive before the rotor, N·m.
    btScalar gearedTorque = 0;
    /// With this, `cyclic` is only the first guess.
    std::optional<RotorSteering> steering{};
    /// No contact or joint holds the body, so all that the rotor gains must come from its motion.
    bool bodyIsFree = false;
};

/// One rotor on a body, with its speed, its inflow and the tilt of its disc.
///
/// Its own frame has z along the shaft. For a left-handed rotor it is mirrored, so that the blades
/// always turn about z by the right-hand rule.
class Rotor {
public:
    /// The settings must have passed errorIn. The rotor keeps its state.
    void setSettings(const RotorSettings& settings, double meter);
    const RotorGeometry& geometry() const { return geometry_; }
    // These two are in the body's frame.
    btVector3 position() const { return toBullet(position_); }
    btVector3 axis() const { return toBullet(frame_.z); }

    void setSpeed(btScalar speed) { speed_ = float(speed); }
    /// Takes the rotor through a substep, and adds its load on the body to `force`.
    void step(const Body& body, const DiscMedium& medium, const RotorInput& input, float duration,
              RotorForce& force);
    /// Returns the jet of the last substep's inflow, from the body's present pose.
    std::optional<Wash> wash(const Body& body, const DiscMedium& medium) const;

    btScalar thrust() const { return thrust_; }
    /// Returns the drive's torque, of which a gearbox may take a part.
    btScalar torque() const { return driveTorque_; }
    btScalar speed() const { return speed_; }
    btScalar induced() const { return meanInduced_; }
    btScalar angle() const { return mirror_ * angle_; }
    /// Returns the disc's normal in the body's frame.
    btVector3 normal() const { return toBullet(discFrame().z * frame_); }
    /// Returns the cyclic pitch of the step just taken, in the body's frame.
    btVector3 cyclic() const { return toBullet(cyclic_ * frame_); }
    /// Returns the shaft's torque on the body, in the body's frame.
    btVector3 reaction() const { return axis() * (-turnSign_ * torque_); }
    /// Returns the moment on the hub for each radian that the disc tilts.
    float hubStiffness() const;
    /// Returns about the time that the disc takes to follow its swashplate, up to a second.
    float flapTime(const DiscMedium& medium) const;

    /// Clears all but the speed and the angle, which go on as the body's own motion does.
    void reset();
    void serialize(Archive& archive);
    void draw(btIDebugDraw& drawer, const Body& body, btScalar weight) const;

private:
    /// Returns the disc's axes in the rotor's frame.
    Mat3 discFrame() const;
    Shaft shaftFor(const DiscMedium& medium, RotorDrive drive, float duration) const;
    /// Adds the torque of the medium that the rotor is not made for.
    void addOtherMedium(const DiscMedium& medium, float collective, BladeLoads& loads) const;
    /// Returns the change of tilt that would give the wanted moment.
    Vec3 tiltChangeFor(const RotorSteering& steering, const BladeLoads& loads) const;
    /// Takes one step of Newton's method toward the end of the substep, and returns true if that
    /// step was small. `hubSpin` is the body's, and `discSpin` has the disc's flapping as well.
    bool solveTilt(const BladeLoads& loads, const Vec3& hubSpin, const Vec3& discSpin,
                   const RotorInput& input, float duration);
    void addLoads(const Body& body, const BladeLoads& loads, const Vec3& discSpin,
                  const RotorInput& input, float duration, RotorForce& force) const;

    RotorGeometry geometry_;
    Mat3 frame_{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};  ///< The rows are in the body's frame.
    Vec3 position_{};
    float mirror_ = 1;
    float turnSign_ = 1;
    float meter_ = 1;
    std::optional<float> hingeOffset_;
    /// The blades' torque over their speed squared, their drag coefficient and the density.
    double dragMoment_ = 1;
    double nominalDensity_ = 1;
    Vec3 cyclic_{};  ///< This is of the substep under way.

    StripRow induced_{};
    float meanInduced_ = 0;
    float speed_ = 0;
    float angle_ = 0;
    float tiltX_ = 0, tiltY_ = 0;  ///< The disc's normal leans this way from the shaft.
    float bodySpin_ = 0;  ///< This was the body's spin about the shaft in the last substep.
    float thrust_ = 0;
    float torque_ = 0;  ///< This is what the shaft gives the rotor, less the friction.
    float driveTorque_ = 0;
    bool hasStepped_ = false;
};

}  // namespace bt_fluid::detail
