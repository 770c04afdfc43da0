#pragma once

#include <deque>

#include "demos/scenes/catalog.h"
#include "demos/scenes/grab.h"
#include "demos/viewer/camera.h"

namespace bt_fluid::demos {

/// The picked body at one moment.
struct Sample {
    btScalar time = 0;
    btScalar height = 0;
    btScalar speed = 0;
};

/// Runs one scene at a time, with its clock, its camera and the body in the user's hand.
class Player {
public:
    /// Throws BadInput.
    Player(const std::string& sceneName, const Values& values);

    /// Where the scene cannot be made, the old one goes on and message() says why.
    void open(const std::string& sceneName);
    bool open(const std::string& sceneName, const Values& values);
    /// Floats an OBJ file in the scene `hull`, and gives any other to `flight` as a polar. Those of
    /// `options` that are that scene's own are passed on.
    bool openFile(const std::string& path, const Values& options = {});
    void restart();

    void step(const Controls& controls);
    /// Pauses, and takes one step.
    void stepOnce();
    /// Takes the steps that are due after this much real time, unless paused.
    void advance(double frameTime, const Controls& controls);

    /// Null picks nothing.
    void pick(const Object* object);
    void grab(const Hit& hit);
    void dragTo(const btVector3& target) { dragTarget_ = target; }
    void release() { grab_.reset(); }

    /// What the scene, the debug drawing and the user's hand add to this frame.
    Overlay overlay() const;

    Scene& scene() const { return *scene_; }
    const SceneEntry& entry() const { return *entry_; }
    /// Whether the scene's clock is at this time or past it, to the nearest step.
    bool hasReached(double seconds) const;
    const Object* picked() const { return picked_; }
    bool holding() const { return grab_ != nullptr; }
    const btVector3& dragTarget() const { return dragTarget_; }
    const std::deque<Sample>& history() const { return history_; }
    /// Wall-clock seconds of a step, smoothed.
    double stepDuration() const { return stepDuration_; }
    /// The last error message, or an empty string.
    const std::string& message() const { return message_; }

    Camera camera;
    int stepsPerSecond = 60;
    bool paused = false;
    bool debugDrawing = false;

private:
    bool load(const std::string& sceneName, const Values& values);

    const SceneEntry* entry_ = nullptr;
    std::unique_ptr<Scene> scene_;
    std::map<std::string, Values> valuesOfScene_;  ///< What each was last made from.
    std::unique_ptr<Grab> grab_;
    btVector3 dragTarget_{0, 0, 0};
    const Object* picked_ = nullptr;
    std::deque<Sample> history_;
    double stepsDue_ = 0;
    double stepDuration_ = 0;
    int stepsAveraged_ = 0;
    std::size_t errorsReported_ = 0;
    std::string message_;
};

}  // namespace bt_fluid::demos
