#pragma once

// What differs between a desktop and a browser. demos/desktop and demos/web each define these.

#include <string>

#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// The #version line of every shader.
extern const char* const glslVersion;

/// Call this before the window is made.
void chooseOpenGlVersion();
/// Returns the message for the user, after GLFW has failed to start or to make the window.
std::string whyNoWindow();
/// Call this once the window's context is current.
void loadOpenGl();
/// Adds the input of the first gamepad, if there is one.
Controls withGamepad(Controls controls);

}  // namespace bt_fluid::demos
