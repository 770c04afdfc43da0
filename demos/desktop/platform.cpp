#include "demos/viewer/platform.h"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "demos/viewer/gl.h"

namespace bt_fluid::demos {

namespace {

/// Ignores the slack of a stick at rest.
btScalar pastDeadZone(float axis) {
    constexpr float slack = 0.15F;
    return (axis - std::clamp(axis, -slack, slack)) / (1 - slack);
}

}  // namespace

const char* const glslVersion = "#version 330 core";

void chooseOpenGlVersion() {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
}

std::string whyNoWindow() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return std::string("Cannot open a window with OpenGL 3.3: ") +
           (cause ? cause : "no cause was given") + ". Without a display, run this under xvfb-run.";
}

void loadOpenGl() {
    glfwSwapInterval(1);
#ifdef GLAD_GL_H_
    gladLoadGL(glfwGetProcAddress);
#else
    gladLoadGLLoader(reinterpret_cast<GLADloadproc>(glfwGetProcAddress));
#endif
}

Controls withGamepad(Controls controls) {
    GLFWgamepadstate pad{};
    int joystick = GLFW_JOYSTICK_1;
    while (glfwGetGamepadState(joystick, &pad) == GLFW_FALSE) {
        if (++joystick > GLFW_JOYSTICK_LAST) return controls;
    }
    const auto add = [](btScalar& control, float axis) {
        control = btClamped(control + pastDeadZone(axis), btScalar(-1), btScalar(1));
    };
    add(controls.right, pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X]);
    add(controls.forward, -pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]);
    add(controls.twist, pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X]);
    add(controls.lever,
        (pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] - pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]) / 2);
    controls.primary = controls.primary || pad.buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS;
    controls.secondary = controls.secondary || pad.buttons[GLFW_GAMEPAD_BUTTON_B] == GLFW_PRESS;
    return controls;
}

}  // namespace bt_fluid::demos
