#pragma once

#include "demos/scenes/scene.h"
#include "demos/viewer/frame.h"

namespace bt_fluid::demos {

/// The scene's view, with the user's orbit, pan and zoom on top.
class Camera {
public:
    /// Swings a chase camera in behind what it follows. Call after every step.
    void follow(const View& view, btScalar timeStep);

    /// The mouse's movement is in heights of the window.
    void orbit(const View& view, btScalar right, btScalar down);
    void pan(const Viewpoint& viewpoint, btScalar right, btScalar down);
    /// Multiplies the distance.
    void zoom(btScalar factor);

    Viewpoint viewpoint(const View& view, Size size) const;

private:
    btScalar yaw_ = 0;
    btScalar pitch_ = 0;
    btScalar zoom_ = 1;
    btVector3 pan_{0, 0, 0};
    std::optional<btScalar> chaseYaw_;
};

}  // namespace bt_fluid::demos
