#include "demos/scenes/catalog.h"

namespace bt_fluid::demos {

const std::vector<SceneEntry>& catalog() {
    static const std::vector<SceneEntry> scenes{
        cratesScene(),    shapesScene(),  hullScene(),    oceanScene(),   riverScene(),
        motorboatScene(), sailingScene(), arcadeScene(),  flightScene(),  rotorsScene(),
        balloonsScene(),  ducksScene(),   inertiaScene(), sinkingScene(), voyageScene(),
        harborScene(),    swarmScene(),
    };
    return scenes;
}

Result<std::unique_ptr<Scene>> makeScene(const std::string& name, const Values& values) {
    std::vector<std::string> names;
    for (const SceneEntry& entry : catalog()) {
        names.push_back(entry.name);
        if (entry.name != name) continue;
        try {
            std::unique_ptr<Scene> scene = entry.make(values);
            scene->settings().rejectUnknown();
            return scene;
        } catch (const BadInput& bad) {
            return Error{bad.what()};
        }
    }
    return Error{"There is no scene '" + name + "'; there are: " + listed(names)};
}

}  // namespace bt_fluid::demos
