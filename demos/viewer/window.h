#pragma once

#include <string>
#include <utility>
#include <vector>

#include "demos/scenes/scene.h"
#include "demos/viewer/frame.h"

struct GLFWwindow;

namespace bt_fluid::demos {

/// The window, with its OpenGL context and Dear ImGui. There is one at a time.
class Window {
public:
    /// Throws, with the cause, where there is no display or no OpenGL 3.3.
    Window(Size size, bool visible);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    bool shouldClose() const;
    void close();
    /// In pixels; empty while minimised.
    Size size() const;
    /// In the units of the mouse and the panels. A dense screen has several pixels to each.
    Size sizeInPoints() const;
    void resize(Size points);
    /// Whether it is too small for the panels to stand beside the scene, as a phone's screen is.
    bool isCompact() const;
    /// Returns the path of a file that was dropped on the window since the last call, if any.
    std::string takeDroppedFile();
    /// Whether OpenGL runs on the CPU.
    static bool drawsInSoftware();

    /// Reads the input, and starts the frame's panels.
    void beginFrame();
    /// Draws the panels over the scene.
    static void drawPanels();
    void show();

    /// Whether a GLFW key went down since the last frame, however briefly.
    bool pressed(int key) const;
    /// Reads the keyboard and the first gamepad. Call once for each frame.
    Controls readControls(btScalar frameTime);

private:
    bool held(int key) const;
    void fitPanels();

    GLFWwindow* window_ = nullptr;
    std::vector<int> pressedKeys_;
    std::vector<int> newKeys_;  ///< A browser reports keys between frames.
    std::string dropped_;
    Controls keys_;
    float density_ = 1;         ///< Of the screen, over that of a usual one.
    std::pair<int, int> font_;  ///< Its height in points and in pixels.
};

}  // namespace bt_fluid::demos
