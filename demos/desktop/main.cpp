#include <cstdio>
#include <filesystem>

#include "demos/desktop/command_line.h"
#include "demos/desktop/screenshot.h"

namespace bt_fluid::demos {

namespace {

std::vector<Flag> sceneFlags() {
    std::vector<Flag> flags;
    for (const SceneEntry& entry : catalog()) {
        for (const Option& option : entry.options) {
            flags.push_back({entry.name, option.key, option.valueName, option.help});
        }
    }
    return flags;
}

std::string allowedValuesOf(const Setting& setting) {
    if (setting.kind == Setting::Kind::Slider) {
        return general(setting.min) + " to " + general(setting.max, setting.unit);
    }
    std::vector<std::string> keys;
    keys.reserve(setting.names.size());
    for (const std::string& name : setting.names) keys.push_back(keyOf(name));
    return listed(keys);
}

void listScenes() {
    for (const SceneEntry& entry : catalog()) {
        const std::unique_ptr<Scene> scene = entry.make({});
        Table rows;
        for (const Setting& setting : scene->settings().all()) {
            if (setting.kind == Setting::Kind::Button) continue;
            rows.push_back({"", keyOf(setting.label), allowedValuesOf(setting)});
        }
        std::printf("%s: %s\n%s", entry.name.c_str(), entry.description.c_str(),
                    aligned(rows).c_str());
    }
}

void saveFrames(const CommandLine& line, Player& player, Viewer& viewer) {
    constexpr double framesPerSecond = 20;
    const double start = player.scene().environment().time();
    const std::string stem = std::filesystem::path(line.screenshot).replace_extension().string();
    std::printf("\n");
    for (int frame = 0; frame < line.frames; ++frame) {
        while (!player.hasReached(start + frame / framesPerSecond)) player.step({});
        const std::string number = std::to_string(1000 + frame).substr(1);
        const std::string path = line.frames == 1 ? line.screenshot : stem + "-" + number + ".png";
        saveScreenshot(viewer, path);
        std::printf("Saved %s\n", path.c_str());
    }
}

void play(const CommandLine& line) {
    Values values;
    for (const auto& [key, value] : line.values) values[keyOf(key)] = value;
    Player player(line.scene.empty() ? catalog().front().name : line.scene, values);
    player.stepsPerSecond = line.stepsPerSecond;
    player.debugDrawing = line.debugDrawing;
    if (!line.pick.empty()) {
        const Object* object = player.scene().find(line.pick);
        if (!object || !object->body) throw BadInput("This scene has no body '" + line.pick + "'");
        player.pick(object);
    }

    const bool live = line.screenshot.empty();
    Viewer viewer(player, {line.width, line.height}, live);
    viewer.showPanels = !line.hidePanels;
    if (live) {
        viewer.panels.antialiased = !Window::drawsInSoftware();
        while (!viewer.window().shouldClose() &&
               !(line.seconds && player.hasReached(*line.seconds)))
            viewer.showFrame(line.seconds);
    } else {
        while (!player.hasReached(line.seconds.value_or(10))) player.step({});
    }
    if (line.seconds || !live) {
        std::printf("%s after %s\n\n%s", player.entry().name.c_str(),
                    fixed(player.scene().environment().time(), 1, "s").c_str(),
                    player.scene().summary().c_str());
    }
    if (!live) saveFrames(line, player, viewer);
}

}  // namespace

}  // namespace bt_fluid::demos

int main(int argc, char** argv) {
    using namespace bt_fluid::demos;
    try {
        const CommandLine line = parseCommandLine(argc, argv, sceneFlags());
        if (line.exitCode) return *line.exitCode;
        if (line.list) {
            listScenes();
        } else {
            play(line);
        }
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bt_fluid_demo: %s\n", error.what());
        return 1;
    }
}
