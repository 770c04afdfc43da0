#pragma once

#include <cstdint>

#include "bt_fluid/core/linearized_force.h"
#include "bt_fluid/forces/propeller/disc_medium.h"
#include "bt_fluid/forces/rotor/blades.h"

namespace bt_fluid::detail {

class Archive;
class StepPoint;

/// Tells how a rotor's shaft is driven.
struct RotorDrive {
    enum class Kind : std::uint8_t { Power, Speed, Governor };
    Kind kind = Kind::Power;
    btScalar speed = 0;  ///< rad/s
    btScalar power = 0;  ///< W
};

struct RotorInput {
    RotorDrive drive{};
    btScalar collective = 0;
    btVector3 cyclic{0, 0, 0};  ///< This is in the body's frame.
    /// A gearbox takes this from the drive before the rotor, N·m.
    btScalar gearedTorque = 0;
};

/// Holds the loads of a body's rotors through one substep, in world space.
struct RotorForce {
    /// Starts a substep with no load.
    void begin(const Body& body) { *this = {body.velocity(), {}, {}}; }
    void addTo(StepPoint& stepPoint) const;

    Vec6 velocity{};  ///< The load was found at this velocity of the body.
    Vec6 load{};
    Sym6 damping{};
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
    btScalar torque() const { return torque_; }
    btScalar speed() const { return speed_; }
    btScalar induced() const { return meanInduced_; }
    btScalar angle() const { return mirror_ * angle_; }
    /// Returns the disc's normal in the body's frame.
    btVector3 normal() const { return toBullet(discFrame().z * frame_); }
    /// Returns the shaft's torque on the body, in the body's frame.
    btVector3 reaction() const { return axis() * (-turnSign_ * torque_); }
    /// Returns the moment on the hub for each radian that the disc tilts.
    float hubStiffness() const;
    /// Returns about the time that the disc takes to follow its swashplate, up to a second.
    float flapTime(const DiscMedium& medium) const;

    /// Clears all but the speed and the angle, which go on as the body's own motion does.
    void reset();
    void serialize(Archive& archive);
    void draw(btIDebugDraw& drawer, const Body& body) const;

private:
    /// Returns the disc's axes in the rotor's frame.
    Mat3 discFrame() const;
    /// Each of these two takes one step of Newton's method toward the end of the substep, and
    /// returns true if that step was small.
    bool solveSpeed(const BladeLoads& loads, const RotorInput& input, float start, float duration);
    bool solveTilt(const BladeLoads& loads, const Vec3& discSpin, float duration);
    void addLoads(const Body& body, const BladeLoads& loads, const Vec3& discSpin,
                  const RotorInput& input, float duration, RotorForce& force) const;

    RotorGeometry geometry_;
    Mat3 frame_{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};  ///< The rows are in the body's frame.
    Vec3 position_{};
    float mirror_ = 1;
    float turnSign_ = 1;
    float meter_ = 1;
    std::optional<float> hingeOffset_;
    /// The blades' torque over their speed squared when they are broadside to their path.
    float broadsideTorque_ = 1;

    StripRow induced_{};
    float meanInduced_ = 0;
    float speed_ = 0;
    float angle_ = 0;
    float tiltX_ = 0, tiltY_ = 0;  ///< The disc's normal leans this way from the shaft.
    float bodySpin_ = 0;  ///< This was the body's spin about the shaft in the last substep.
    float thrust_ = 0;
    float torque_ = 0;
    bool hasStepped_ = false;
};

}  // namespace bt_fluid::detail
