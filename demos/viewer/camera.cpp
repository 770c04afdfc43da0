#include "demos/viewer/camera.h"

namespace bt_fluid::demos {

namespace {

constexpr btScalar steepestPitch = 1.55F;
constexpr btScalar focalY = 2.4F;  ///< A field of view of 45° from top to bottom.

}  // namespace

void Camera::follow(const View& view, btScalar timeStep) {
    if (!view.follow || !view.chase) {
        chaseYaw_.reset();
        return;
    }
    const btVector3 forward = view.follow->pose().getBasis() * view.chase->normalized();
    const btScalar behind = btAtan2(-forward.x(), -forward.z());
    const btScalar yaw = chaseYaw_.value_or(behind);
    // It turns more slowly as the nose points up or down, where the heading means little.
    const btScalar rate = 3 * (1 - forward.y() * forward.y());
    chaseYaw_ = yaw + btNormalizeAngle(behind - yaw) * (1 - btExp(-rate * timeStep));
}

void Camera::orbit(const View& view, btScalar right, btScalar down) {
    yaw_ -= SIMD_PI * right;
    pitch_ = btClamped(view.pitch + pitch_ + 2 * down, -steepestPitch, steepestPitch) - view.pitch;
}

void Camera::pan(const Viewpoint& viewpoint, btScalar right, btScalar down) {
    pan_ += viewpoint.pose.getBasis() * btVector3(-right, down, 0) * 2 * viewpoint.distance() /
            viewpoint.focalY;
}

void Camera::zoom(btScalar factor) {
    zoom_ = btClamped(zoom_ * factor, btScalar(0.02F), btScalar(30));
}

Viewpoint Camera::viewpoint(const View& view, Size size) const {
    Viewpoint result;
    result.focus = view.target + pan_;
    if (view.follow) result.focus += view.follow->pose().getOrigin();
    const btQuaternion turn = btQuaternion({0, 1, 0}, view.yaw + yaw_ + chaseYaw_.value_or(0)) *
                              btQuaternion({1, 0, 0}, -(view.pitch + pitch_));
    result.pose = btTransform(turn, result.focus + quatRotate(turn, {0, 0, view.distance * zoom_}));
    // An upright window has that field of view from side to side, and a wider one upward.
    const btScalar shorter = btScalar(btMin(size.width, size.height));
    result.focalY = focalY * shorter / btScalar(size.height);
    result.focalX = focalY * shorter / btScalar(size.width);
    return result;
}

}  // namespace bt_fluid::demos
