#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <memory>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/result.h"

namespace bt_fluid {

/// The mass distribution of an object, in the frame that it was modelled in.
///
/// A game may change the first three fields, and the functions that take one follow them:
/// `properties.centerOfMass -= btVector3(0, 0.3, 0)` lowers a boat's centre of mass.
struct MassProperties {
    btScalar mass = 0;                               ///< kg
    btVector3 centerOfMass{0, 0, 0};                 ///< m
    btMatrix3x3 inertia{0, 0, 0, 0, 0, 0, 0, 0, 0};  ///< About the centre of mass, kg·m².
    btVector3 principalMoments{0, 0, 0};             ///< In ascending order, kg·m².
    /// A rotation whose columns are the axes, in the moments' order. Where moments are equal, the
    /// axes nearest the model's own are chosen.
    btMatrix3x3 principalAxes = btMatrix3x3::getIdentity();
};

/// Returns the properties of the solid that a shape encloses, at a density in kg/m³. Overlap counts
/// once.
BT_FLUID_API Result<MassProperties> massProperties(const btCollisionShape& shape, btScalar density);

/// Returns the properties of a shape's solid, at the density that gives it this mass in kg.
BT_FLUID_API Result<MassProperties> massPropertiesForMass(const btCollisionShape& shape,
                                                          btScalar mass);

/// Returns the properties for measured values. The tensor is about the centre of mass.
BT_FLUID_API Result<MassProperties> massProperties(btScalar mass, const btVector3& centerOfMass,
                                                   const btMatrix3x3& inertia);

/// Returns the properties of a skin on a shape, `thickness` metres thick. A mesh's skin is only its
/// own faces, so no deck is added to an open hull.
BT_FLUID_API Result<MassProperties> shellMassProperties(const btCollisionShape& shape,
                                                        btScalar density, btScalar thickness);

/// Returns a point mass, such as an engine, a keel bulb or a pilot, to combine with other parts.
BT_FLUID_API Result<MassProperties> pointMass(btScalar mass, const btVector3& position);

/// Moves a part from the frame that it was modelled in to a pose in the model.
BT_FLUID_API Result<MassProperties> placedAt(const Result<MassProperties>& part,
                                             const btTransform& pose);

/// Adds parts together. Each counts in full, even inside another. A part's error is passed on.
BT_FLUID_API Result<MassProperties> combine(const std::vector<Result<MassProperties>>& parts);

/// A Bullet body whose origin is its centre of mass and whose axes are its principal axes, as
/// Bullet needs, together with the frame that it was modelled in.
///
/// Add body() to a world and remove it like any other body. Its address does not change when the
/// CenteredBody is moved.
class BT_FLUID_API CenteredBody {
public:
    /// The one that was moved from may only be assigned to or destroyed.
    CenteredBody(CenteredBody&& other) noexcept;
    /// Destroys this body, so remove it from its world first.
    CenteredBody& operator=(CenteredBody&& other) noexcept;
    ~CenteredBody();  ///< Remove the body from its world first.

    btRigidBody& body() const;  ///< This object owns it.

    /// The pose of the model's frame in the body's frame.
    const btTransform& modelFrame() const;
    /// Converts a point, such as a wing's position, from the model's frame to the body's.
    btVector3 bodyPoint(const btVector3& modelPoint) const;
    /// Converts a direction, such as a wing's forward, from the model's frame to the body's.
    btVector3 bodyDirection(const btVector3& modelDirection) const;

    /// The pose of the model's frame in world space.
    btTransform modelPose() const;
    /// The same pose for drawing, which includes Bullet's interpolation between substeps.
    btTransform drawnPose() const;
    /// Moves the body and activates it.
    void setModelPose(const btTransform& pose);

private:
    struct Parts;

    explicit CenteredBody(std::unique_ptr<Parts> parts);
    friend BT_FLUID_API Result<CenteredBody> centeredBody(btCollisionShape& shape,
                                                          const Result<MassProperties>& properties,
                                                          const btTransform& modelPose);

    std::unique_ptr<Parts> parts_;
};

/// Makes a body with these mass properties, and puts its model's frame at `modelPose`. The shape is
/// not changed, may be shared, and must outlive the body. The body's axes are the principal axes
/// nearest the model's, so a symmetric model keeps its own.
BT_FLUID_API Result<CenteredBody> centeredBody(
    btCollisionShape& shape, const Result<MassProperties>& properties,
    const btTransform& modelPose = btTransform::getIdentity());

}  // namespace bt_fluid
