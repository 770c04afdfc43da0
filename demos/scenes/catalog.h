#pragma once

#include "bt_fluid/result.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// A setting with a flag of its own: `--polar FILE` is `--set polar=FILE`, and picks its scene.
struct Option {
    std::string key;
    std::string valueName;
    std::string help;
};

struct SceneEntry {
    std::string name;
    std::string description;  ///< One sentence.
    std::unique_ptr<Scene> (*make)(const Values&) = nullptr;
    std::string help{};  ///< The scene's own controls, shown on screen.
    std::vector<Option> options{};
};

/// A SceneEntry::make.
template <class Kind>
std::unique_ptr<Scene> construct(const Values& values) {
    return std::make_unique<Kind>(values);
}

/// Every scene, in the viewer's order.
const std::vector<SceneEntry>& catalog();

/// The error names an unknown scene, a bad setting or a bad file.
Result<std::unique_ptr<Scene>> makeScene(const std::string& name, const Values& values = {});

SceneEntry cratesScene();
SceneEntry shapesScene();
SceneEntry hullScene();
SceneEntry arcadeScene();
SceneEntry flightScene();
SceneEntry rotorsScene();
SceneEntry balloonsScene();
SceneEntry motorboatScene();
SceneEntry sailingScene();
SceneEntry ducksScene();
SceneEntry inertiaScene();
SceneEntry sinkingScene();
SceneEntry swarmScene();
SceneEntry oceanScene();
SceneEntry riverScene();
SceneEntry voyageScene();
SceneEntry harborScene();

}  // namespace bt_fluid::demos
