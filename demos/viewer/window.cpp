#include "demos/viewer/window.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "demos/viewer/gl.h"
#include "demos/viewer/platform.h"
#include "demos/viewer/theme.h"

namespace bt_fluid::demos {

namespace {

[[noreturn]] void failToOpen() {
    const std::string message = whyNoWindow();
    glfwTerminate();
    throw std::runtime_error(message);
}

}  // namespace

Window::Window(Size size, bool visible) {
    if (glfwInit() == GLFW_FALSE) failToOpen();
    chooseOpenGlVersion();
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, visible ? GLFW_TRUE : GLFW_FALSE);
    window_ = glfwCreateWindow(size.width, size.height, "bt_fluid", nullptr, nullptr);
    if (!window_) failToOpen();
    glfwMakeContextCurrent(window_);
    loadOpenGl();

    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int, int action, int) {
        auto* self = static_cast<Window*>(glfwGetWindowUserPointer(window));
        if (action == GLFW_PRESS && !ImGui::GetIO().WantTextInput) self->newKeys_.push_back(key);
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count > 0) static_cast<Window*>(glfwGetWindowUserPointer(window))->dropped_ = paths[0];
    });

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL3_Init(glslVersion);
    density_ =
        std::max(1.0F, static_cast<float>(sizeInPoints().width) / static_cast<float>(size.width));
}

void Window::fitPanels() {
    const auto [width, height] = sizeInPoints();
    // The panels are laid out for 1280 by 720, and shrink with the window while they stay legible.
    const float fit = std::min(static_cast<float>(width) / 1280, static_cast<float>(height) / 720);
    const float share = isCompact() ? density_ : std::clamp(fit, 0.8F * density_, density_);
    const auto points = static_cast<int>(std::lround(usualFontPixels * share));
    const float pixelsPerPoint = static_cast<float>(size().height) / static_cast<float>(height);
    const auto pixels = static_cast<int>(std::lround(static_cast<float>(points) * pixelsPerPoint));
    const std::pair font{points, pixels};
    if (std::exchange(font_, font) == font) return;
    // Starting the backend again loads the font in every version of Dear ImGui.
    ImGui_ImplOpenGL3_Shutdown();
    applyTheme(points, pixels);
    ImGui_ImplOpenGL3_Init(glslVersion);
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

bool Window::shouldClose() const {
    return glfwWindowShouldClose(window_) == GLFW_TRUE;
}

void Window::close() {
    glfwSetWindowShouldClose(window_, GLFW_TRUE);
}

Size Window::size() const {
    Size size;
    glfwGetFramebufferSize(window_, &size.width, &size.height);
    return size;
}

Size Window::sizeInPoints() const {
    Size size;
    glfwGetWindowSize(window_, &size.width, &size.height);
    return size;
}

void Window::resize(Size points) {
    if (!(points == sizeInPoints())) glfwSetWindowSize(window_, points.width, points.height);
}

bool Window::isCompact() const {
    const auto [width, height] = sizeInPoints();
    return static_cast<float>(width) < 720 * density_ ||
           static_cast<float>(height) < 440 * density_;
}

std::string Window::takeDroppedFile() {
    return std::exchange(dropped_, {});
}

bool Window::drawsInSoftware() {
    return std::strstr(reinterpret_cast<const char*>(glGetString(GL_RENDERER)), "llvmpipe") !=
           nullptr;
}

void Window::beginFrame() {
    glfwPollEvents();
    pressedKeys_ = std::exchange(newKeys_, {});
    while (size().width == 0 || size().height == 0) glfwWaitEvents();
    fitPanels();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::drawPanels() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::show() {
    glfwSwapBuffers(window_);
}

bool Window::pressed(int key) const {
    return std::find(pressedKeys_.begin(), pressedKeys_.end(), key) != pressedKeys_.end();
}

bool Window::held(int key) const {
    return pressed(key) ||
           (glfwGetKey(window_, key) == GLFW_PRESS && !ImGui::GetIO().WantTextInput);
}

Controls Window::readControls(btScalar frameTime) {
    const btScalar most = 4 * frameTime;  // From the middle to the stop in a quarter of a second.
    const auto ease = [most](btScalar& axis, bool up, bool down) {
        const btScalar wanted = btScalar(up ? 1 : 0) - btScalar(down ? 1 : 0);
        axis = btClamped(wanted, axis - most, axis + most);
    };
    ease(keys_.right, held(GLFW_KEY_D) || held(GLFW_KEY_RIGHT),
         held(GLFW_KEY_A) || held(GLFW_KEY_LEFT));
    ease(keys_.forward, held(GLFW_KEY_W) || held(GLFW_KEY_UP),
         held(GLFW_KEY_S) || held(GLFW_KEY_DOWN));
    ease(keys_.twist, held(GLFW_KEY_E), held(GLFW_KEY_Q));
    ease(keys_.lever, held(GLFW_KEY_X), held(GLFW_KEY_Z));
    keys_.primary = held(GLFW_KEY_SPACE);
    keys_.secondary = held(GLFW_KEY_F);
    return withGamepad(keys_);
}

}  // namespace bt_fluid::demos
