#include "demos/desktop/command_line.h"

#include <CLI/CLI.hpp>

namespace bt_fluid::demos {

CommandLine parseCommandLine(int argc, const char* const* argv, const std::vector<Flag>& flags) {
    CommandLine line;
    std::vector<std::string> assignments;
    CLI::App app("The demos of bt_fluid: water and air for Bullet Physics.", "bt_fluid_demo");
    app.add_flag("--list", line.list, "List the scenes and their settings");
    app.add_option("--scene", line.scene, "The scene to start with")->type_name("NAME");
    app.add_option("--set", assignments, "Give one of the scene's settings, as in material=ice")
        ->type_name("KEY=VALUE");
    app.add_option_function<double>(
           "--seconds",
           [&line](double seconds) {
               if (!(seconds >= 0 && seconds <= 86400)) {
                   throw CLI::ValidationError("--seconds", "it must be from 0 to 86400");
               }
               line.seconds = seconds;
           },
           "Stop after this much simulated time, and print a summary")
        ->type_name("N");
    app.add_option("--screenshot", line.screenshot, "Show no window, and save the last frame")
        ->type_name("FILE.png");
    app.add_option("--frames", line.frames,
                   "Save this many, 20 to a second, as FILE-000.png and on")
        ->type_name("N")
        ->check(CLI::Range(1, 1000))
        ->needs("--screenshot");
    app.add_option("--width", line.width, "Of the window or the picture")
        ->type_name("PIXELS")
        ->check(CLI::Range(320, 7680));
    app.add_option("--height", line.height, "Of the window or the picture")
        ->type_name("PIXELS")
        ->check(CLI::Range(240, 4320));
    app.add_option("--rate", line.stepsPerSecond, "Steps a second")
        ->type_name("HZ")
        ->check(CLI::Range(10, 1000));
    app.add_option("--pick", line.pick, "Plot the first body of this name")->type_name("NAME");
    app.add_flag("--debug-lines", line.debugDrawing, "Start with the debug drawing on");
    app.add_flag("--hide-panels", line.hidePanels, "Start with the panels hidden");

    std::string sceneOfFlags;
    for (const Flag& flag : flags) {
        const auto take = [&](const std::string& value) {
            line.values[flag.key] = value;
            sceneOfFlags = flag.scene;
        };
        app.add_option_function<std::string>("--" + flag.key, take, flag.help)
            ->type_name(flag.valueName)
            ->group("Scene '" + flag.scene + "'");
    }

    try {
        app.parse(argc, argv);
        for (const std::string& assignment : assignments) {
            const std::size_t sign = assignment.find('=');
            if (sign == std::string::npos) {
                throw CLI::ValidationError("--set",
                                           "'" + assignment + "' has no '='; write KEY=VALUE");
            }
            line.values[assignment.substr(0, sign)] = assignment.substr(sign + 1);
        }
    } catch (const CLI::ParseError& error) {
        line.exitCode = app.exit(error) == 0 ? 0 : 1;
    }
    if (line.scene.empty()) line.scene = sceneOfFlags;
    return line;
}

}  // namespace bt_fluid::demos
