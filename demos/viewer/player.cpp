#include "demos/viewer/player.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <filesystem>

namespace bt_fluid::demos {

Player::Player(const std::string& sceneName, const Values& values) {
    if (!load(sceneName, values)) throw BadInput(message_);
}

bool Player::load(const std::string& sceneName, const Values& values) {
    auto made = makeScene(sceneName, values);
    message_ = made.error();
    if (!made) return false;
    release();
    pick(nullptr);
    scene_ = std::move(*made);
    scene_->turnWakesOn();
    entry_ = &*std::find_if(catalog().begin(), catalog().end(),
                            [&](const SceneEntry& entry) { return entry.name == sceneName; });
    valuesOfScene_[sceneName] = values;
    errorsReported_ = 0;
    stepsAveraged_ = 0;
    camera.follow(scene_->view(), 0);
    return true;
}

void Player::open(const std::string& sceneName) {
    open(sceneName, valuesOfScene_[sceneName]);
}

bool Player::open(const std::string& sceneName, const Values& values) {
    if (!load(sceneName, values)) return false;
    camera = {};
    camera.follow(scene_->view(), 0);
    return true;
}

bool Player::openFile(const std::string& path, const Values& options) {
    const std::string extension = keyOf(std::filesystem::path(path).extension().string());
    for (const char* mesh : {".stl", ".fbx", ".gltf", ".glb", ".ply", ".dae", ".blend", ".3dm"}) {
        if (extension != mesh) continue;
        message_ = path + ": a hull must be a Wavefront OBJ file; export it as one";
        return false;
    }
    const bool isHull = extension == ".obj";
    const SceneEntry entry = isHull ? hullScene() : flightScene();
    Values values{{isHull ? "hull" : "polar", path}};
    for (const Option& option : entry.options) {
        if (const auto given = options.find(option.key); given != options.end())
            values.insert(*given);
    }
    return open(entry.name, values);
}

void Player::restart() {
    load(entry_->name, scene_->settings().values());
}

void Player::step(const Controls& controls) {
    const btScalar timeStep = 1 / btScalar(stepsPerSecond);
    if (grab_) grab_->pullToward(dragTarget_, timeStep);
    scene_->step(timeStep, controls);
    camera.follow(scene_->view(), timeStep);
    stepsAveraged_ = std::min(stepsAveraged_ + 1, 30);
    stepDuration_ += (scene_->stepDuration() - stepDuration_) / stepsAveraged_;

    while (errorsReported_ < scene_->errors().size()) {
        message_ = scene_->errors()[errorsReported_++];
        std::fprintf(stderr, "%s\n", message_.c_str());
    }

    if (!picked_) return;
    constexpr btScalar plottedSeconds = 10;
    const auto now = static_cast<btScalar>(scene_->environment().time());
    const btRigidBody& body = *picked_->body;
    history_.push_back(
        {now, body.getCenterOfMassPosition().y(), body.getLinearVelocity().length()});
    while (history_.front().time < now - plottedSeconds) history_.pop_front();
}

void Player::stepOnce() {
    paused = true;
    step({});
}

bool Player::hasReached(double seconds) const {
    return scene_->environment().time() + 0.5 / stepsPerSecond > seconds;
}

void Player::advance(double frameTime, const Controls& controls) {
    if (paused) return;
    // A frame that lasts nearly a whole number of steps takes just those, or motion would judder.
    const double steps = std::min(frameTime, 0.25) * stepsPerSecond;
    stepsDue_ += std::abs(steps - std::round(steps)) < 0.05 * steps ? std::round(steps) : steps;

    // A scene that is too heavy for real time slows down, and leaves the window responsive.
    const auto limit = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    while (stepsDue_ >= 1) {
        step(controls);
        stepsDue_ = std::chrono::steady_clock::now() < limit ? stepsDue_ - 1 : 0;
    }
}

void Player::pick(const Object* object) {
    if (object != picked_) history_.clear();
    picked_ = object;
}

void Player::grab(const Hit& hit) {
    grab_ = std::make_unique<Grab>(*scene_, *hit.object, hit.point);
    dragTarget_ = hit.point;
}

Overlay Player::overlay() const {
    Overlay overlay;
    scene_->present(overlay);
    if (debugDrawing) scene_->environment().debugDraw(overlay);
    if (grab_) overlay.line(grab_->point(), dragTarget_, rgb(0xffffff));
    return overlay;
}

}  // namespace bt_fluid::demos
