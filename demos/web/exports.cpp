// The functions that page.js calls. One that returns text returns an error, or an empty string,
// unless it says otherwise. The text is valid until the next call.

#include <algorithm>
#include <exception>
#include <memory>
#include <string>
#include <utility>

#include "demos/scenes/obj_file.h"
#include "demos/viewer/viewer.h"

namespace bt_fluid::demos {

namespace {

struct PageState {
    Values values;  ///< For the next scene or file that is opened.
    std::unique_ptr<Player> player;
    std::unique_ptr<Viewer> viewer;
    std::string text;
};

PageState& page() {
    static PageState state;
    return state;
}

/// Returns the text that `call` gives, or the message of what it throws.
template <class Call>
const char* textOf(const Call& call) {
    try {
        page().text = call();
    } catch (const std::exception& error) {
        page().text = error.what();
    }
    return page().text.c_str();
}

}  // namespace

extern "C" {

unsigned maxFileMegabytes() {
    return maxObjMegabytes;
}

void setOption(const char* key, const char* value) {
    page().values[keyOf(key)] = value;
}

/// An empty name gives the first scene. After an error, the scene that was open goes on.
const char* openScene(const char* name) {
    return textOf([name]() -> std::string {
        const std::string scene = *name == 0 ? catalog().front().name : name;
        const Values values = std::exchange(page().values, {});
        if (page().player)
            return page().player->open(scene, values) ? "" : page().player->message();
        page().player = std::make_unique<Player>(scene, values);
        return {};
    });
}

// The rest need an open scene.

const char* openFile(const char* path) {
    return textOf([path]() -> std::string {
        Player& player = *page().player;
        return player.openFile(path, std::exchange(page().values, {})) ? "" : player.message();
    });
}

const char* simulateUntil(double seconds) {
    return textOf([seconds] {
        while (!page().player->hasReached(seconds)) page().player->step({});
        return "";
    });
}

const char* openWindow(int width, int height, bool antialiased) {
    return textOf([=] {
        page().viewer = std::make_unique<Viewer>(*page().player, Size{width, height}, true);
        page().viewer->panels.antialiased = antialiased;
        return "";
    });
}

const char* showFrame(int width, int height, bool touch) {
    return textOf([=] {
        page().viewer->window().resize({width, height});
        page().viewer->panels.touch = touch;
        page().viewer->showFrame();
        return "";
    });
}

void pinch(double spread, double right, double down) {
    page().viewer->pinch(btScalar(spread), btScalar(right), btScalar(down));
}

// These describe the open scene.

const char* sceneName() {
    return page().player->entry().name.c_str();
}

const char* sceneHelp() {
    return page().player->entry().help.c_str();
}

bool sceneHasOption(const char* key) {
    const auto& options = page().player->entry().options;
    return std::any_of(options.begin(), options.end(),
                       [key](const Option& option) { return option.key == keyOf(key); });
}

const char* sceneSummary() {
    return textOf([] { return page().player->scene().summary(); });
}

double sceneTime() {
    return page().player->scene().environment().time();
}

}  // extern "C"

}  // namespace bt_fluid::demos
