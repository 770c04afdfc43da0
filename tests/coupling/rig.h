#pragma once

#include <BulletDynamics/Featherstone/btMultiBodyConstraint.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include <optional>

#include "tests/support/any_world.h"

namespace bt_fluid::testing {

/// The ways in which a game can give Bullet one and the same solid.
enum class Form { Plain, Compound, MultiBody };
inline constexpr Form everyForm[] = {Form::Plain, Form::Compound, Form::MultiBody};

/// A rigid body or a link, with its buoyancy.
struct Part {
    btRigidBody& rigid() const { return *btRigidBody::upcast(object); }
    const btTransform& pose() const { return object->getWorldTransform(); }
    const btVector3& position() const { return pose().getOrigin(); }
    btVector3 velocity() const { return velocityAt({0, 0, 0}); }
    btVector3 spin() const;
    /// `arm` is from the centre of mass, in world space.
    btVector3 velocityAt(const btVector3& arm) const;
    /// Only for a rigid body or a base.
    void setVelocity(const btVector3& velocity) const;
    /// The body's own kinetic energy, and the potential energy of its weight, J.
    double energy() const;
    /// The potential energy of the displaced water, at the start of the last substep, J.
    double displacementEnergy() const;
    /// All that the water did to the body in the last substep, N.
    btVector3 waterForce() const;

    btCollisionObject* object;
    double mass;
    btVector3 inertia;
    std::optional<BuoyancyAction> buoyancy;
};

/// One of Bullet's worlds with water below height 0. It owns the parts and joints added to it.
class Rig {
public:
    explicit Rig(double step = 1.0 / 60, Kind kind = Kind::Discrete,
                 const WaterSettings& settings = {});
    ~Rig();
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    btDiscreteDynamicsWorld& world() { return scene_.world(); }
    btMultiBodyDynamicsWorld& multiBodyWorld() {
        return static_cast<btMultiBodyDynamicsWorld&>(world());
    }

    /// A mass of 0 makes it static. A multibody has no damping of its own.
    Part& add(const Shape& shape, Kilograms mass, const btTransform& pose, Form form = Form::Plain);
    /// Adds a multibody whose links lie in a row along its x axis, each joined to the one before
    /// by a ball joint or by a hinge about z. Returns the index of the base in `parts`.
    enum class Joint { Ball, Hinge };
    std::size_t addMultiBodyChain(const Shape& shape, const std::vector<double>& masses,
                                  double pitch, Joint joint, const btTransform& pose);
    btMultiBody& multiBodyOf(const Part& part) const;

    template <class Constraint, class... Arguments>
    Constraint& join(Arguments&&... arguments) {
        // Bullet's classes have their own aligned `new`.
        auto* const joint = new Constraint(std::forward<Arguments>(arguments)...);
        keep(joint);
        return *joint;
    }

    void step() { world().stepSimulation(btScalar(timeStep), 0); }
    void run(Seconds time, const std::function<void()>& eachStep = {});

private:
    void keep(btTypedConstraint* joint);
    void keep(btMultiBodyConstraint* joint);

    AnyWorld scene_;
    std::vector<Shape> shapes_;
    std::vector<std::unique_ptr<btMultiBody>> multiBodies_;
    std::vector<std::unique_ptr<btMultiBodyLinkCollider>> colliders_;
    std::vector<std::unique_ptr<btTypedConstraint>> joints_;
    std::vector<std::unique_ptr<btMultiBodyConstraint>> multiBodyJoints_;

public:
    double timeStep;
    Environment environment{world()};
    Water& water;
    std::deque<Part> parts;
};

inline Kind worldFor(Form a, Form b = Form::Plain) {
    return a == Form::MultiBody || b == Form::MultiBody ? Kind::MultiBody : Kind::Discrete;
}

/// Leaves only buoyancy and added mass, for which closed forms exist.
BuoyancySettings withoutDrag();

}  // namespace bt_fluid::testing
