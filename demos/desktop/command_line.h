#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bt_fluid::demos {

/// A scene's flag of its own, such as --hull.
struct Flag {
    std::string scene;
    std::string key;
    std::string valueName;
    std::string help;
};

struct CommandLine {
    std::optional<int> exitCode;  ///< Set where help or an error has been printed.
    std::string scene;
    std::map<std::string, std::string> values;
    std::optional<double> seconds;
    std::string screenshot;
    int frames = 1;
    int width = 1280;
    int height = 720;
    int stepsPerSecond = 60;
    std::string pick;
    bool list = false;
    bool debugDrawing = false;
    bool hidePanels = false;
};

CommandLine parseCommandLine(int argc, const char* const* argv, const std::vector<Flag>& flags);

}  // namespace bt_fluid::demos
