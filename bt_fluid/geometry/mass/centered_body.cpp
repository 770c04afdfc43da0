#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <LinearMath/btDefaultMotionState.h>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/geometry/mass/mass_checks.h"
#include "bt_fluid/geometry/mass/principal_frame.h"

namespace bt_fluid {

struct CenteredBody::Parts {
    BT_DECLARE_ALIGNED_ALLOCATOR()

    Parts(btCollisionShape& shape, btScalar mass, const btVector3& inertia,
          const btTransform& modelFrame, const btTransform& modelPose)
        : motion(modelPose, modelFrame), body(mass, &motion, shifted(shape, modelFrame), inertia) {}

    btCollisionShape* shifted(btCollisionShape& shape, const btTransform& modelFrame) {
        if (modelFrame == btTransform::getIdentity()) return &shape;
        wrapper.addChildShape(modelFrame, &shape);
        return &wrapper;
    }

    btCompoundShape wrapper{/*enableDynamicAabbTree=*/false};
    btDefaultMotionState motion;
    btRigidBody body;
};

CenteredBody::CenteredBody(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
CenteredBody::CenteredBody(CenteredBody&& other) noexcept = default;
CenteredBody& CenteredBody::operator=(CenteredBody&& other) noexcept = default;
CenteredBody::~CenteredBody() = default;

btRigidBody& CenteredBody::body() const {
    return parts_->body;
}

const btTransform& CenteredBody::modelFrame() const {
    return parts_->motion.m_centerOfMassOffset;
}

btVector3 CenteredBody::bodyPoint(const btVector3& modelPoint) const {
    return modelFrame() * modelPoint;
}

btVector3 CenteredBody::bodyDirection(const btVector3& modelDirection) const {
    return modelFrame().getBasis() * modelDirection;
}

btTransform CenteredBody::modelPose() const {
    return body().getWorldTransform() * modelFrame();
}

btTransform CenteredBody::drawnPose() const {
    return parts_->motion.m_graphicsWorldTrans;
}

void CenteredBody::setModelPose(const btTransform& pose) {
    parts_->motion.m_graphicsWorldTrans = pose;
    body().setCenterOfMassTransform(pose * modelFrame().inverse());
    body().activate();
}

Result<CenteredBody> centeredBody(btCollisionShape& shape, const Result<MassProperties>& properties,
                                  const btTransform& modelPose) {
    using detail::Matrix;
    const Result<MassProperties> valid = detail::checked(properties);
    if (!valid) return Error{valid.error()};
    const btVector3& moments = valid->principalMoments;
    if (!(moments.x() > SIMD_EPSILON * moments.z())) {
        return Error{"Centred body: the principal moments are " + detail::toText(moments) +
                     "; the least must be above " + detail::toText(SIMD_EPSILON) +
                     " of the greatest, so add a part that has some thickness"};
    }
    const std::string error = detail::errorOfPose("modelPose", modelPose);
    if (!error.empty()) return Error{"Centred body: " + error};

    // A model that is centred to within rounding needs no compound around it, and collides faster.
    constexpr double rounding = 1e-6;
    Matrix axes = detail::nearestToModel(detail::toMatrix(valid->principalAxes));
    if (length(detail::Point{axes.x.y, axes.x.z, axes.y.z}) < rounding) axes = Matrix::scaling(1);
    btVector3 center = valid->centerOfMass;
    if (center.length() < rounding * btSqrt(moments.x() / valid->mass)) center.setZero();

    const Matrix rotated = axes.transposed() * detail::tensorOf(*valid) * axes;
    const btVector3 inertia = detail::toVector({rotated.x.x, rotated.y.y, rotated.z.z});
    const btTransform modelFrame = btTransform(detail::toBullet(axes), center).inverse();
    return CenteredBody(
        std::make_unique<CenteredBody::Parts>(shape, valid->mass, inertia, modelFrame, modelPose));
}

}  // namespace bt_fluid
