#include "demos/viewer/platform.h"

namespace bt_fluid::demos {

const char* const glslVersion = "#version 300 es";

// The program is linked against WebGL 2.
void chooseOpenGlVersion() {}
void loadOpenGl() {}

std::string whyNoWindow() {
    return "The browser gave no WebGL 2 context. Close other pages that use 3D, and reload.";
}

// Emscripten's GLFW has no gamepad mappings.
Controls withGamepad(Controls controls) {
    return controls;
}

}  // namespace bt_fluid::demos
