#include "demos/viewer/viewer.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace bt_fluid::demos {

Viewer::Viewer(Player& player, Size size, bool visible) : player_(player), window_(size, visible) {}

void Viewer::showFrame(std::optional<double> end) {
    window_.beginFrame();
    const float frameTime = ImGui::GetIO().DeltaTime;
    if (const std::string path = window_.takeDroppedFile(); !path.empty()) player_.openFile(path);
    handleKeys();
    handleMouse();
    const double timeLeft = end ? *end - player_.scene().environment().time() : frameTime;
    player_.advance(std::min<double>(frameTime, timeLeft), window_.readControls(frameTime));
    draw(layOut());
    window_.show();
}

void Viewer::drawStill(const Target& output) {
    // Panels and their tables find their sizes over a few frames.
    for (int i = 0; i < 4; ++i) {
        window_.beginFrame();
        layOut();
        ImGui::EndFrame();
    }
    window_.beginFrame();
    draw(layOut(), &output);
}

void Viewer::pinch(btScalar spread, btScalar right, btScalar down) {
    // The first finger has been taken for the mouse.
    mouseInScene_ = false;
    player_.release();
    player_.camera.zoom(1 / spread);
    player_.camera.pan(viewpoint(), right, down);
}

void Viewer::handleKeys() {
    if (window_.pressed(GLFW_KEY_P)) player_.paused = !player_.paused;
    if (window_.pressed(GLFW_KEY_N)) player_.stepOnce();
    if (window_.pressed(GLFW_KEY_R)) player_.restart();
    if (window_.pressed(GLFW_KEY_G)) player_.debugDrawing = !player_.debugDrawing;
    if (window_.pressed(GLFW_KEY_H)) showPanels = !showPanels;
    if (window_.pressed(GLFW_KEY_ESCAPE)) window_.close();
}

void Viewer::handleMouse() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) player_.release();
    if (!io.WantCaptureMouse) player_.camera.zoom(std::pow(0.88F, io.MouseWheel));
    const bool newPress = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
                          ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
                          ImGui::IsMouseClicked(ImGuiMouseButton_Middle);
    if (newPress) mouseInScene_ = !io.WantCaptureMouse;
    if (!mouseInScene_ || !ImGui::IsMousePosValid()) return;

    handleLeftButton(viewpoint());
    if (newPress) return;  // The mouse's way to the press is no drag.
    const btScalar right = io.MouseDelta.x / io.DisplaySize.y;
    const btScalar down = io.MouseDelta.y / io.DisplaySize.y;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Middle)) {
        player_.camera.pan(viewpoint(), right, down);
    } else if (ImGui::IsMouseDown(ImGuiMouseButton_Right) ||
               (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !player_.holding())) {
        player_.camera.orbit(player_.scene().view(), right, down);
    }
}

void Viewer::handleLeftButton(const Viewpoint& viewpoint) {
    const ImGuiIO& io = ImGui::GetIO();
    const btVector3 ray =
        viewpoint.rayThrough({io.MousePos.x / io.DisplaySize.x, io.MousePos.y / io.DisplaySize.y});
    const btScalar ahead = -ray.dot(viewpoint.pose.getBasis().getColumn(2));
    const ImVec2 dragged = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    const bool pressed = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    const bool clicked =
        ImGui::IsMouseReleased(ImGuiMouseButton_Left) && dragged.x == 0 && dragged.y == 0;

    if (player_.holding()) player_.dragTo(viewpoint.eye() + ray * (grabDistance_ / ahead));
    if (!pressed && !clicked) return;
    const std::optional<Hit> hit = player_.scene().cast(viewpoint.eye(), ray);
    const bool onBody = hit && hit->object && !hit->object->body->isStaticOrKinematicObject();
    if (pressed && onBody) {
        player_.pick(hit->object);
        player_.grab(*hit);
        grabDistance_ = viewpoint.eye().distance(hit->point) * ahead;
    }
    if (clicked && !onBody) player_.pick(nullptr);
    if (clicked && hit) player_.scene().click(*hit);
}

Overlay Viewer::layOut() {
    panels.compact = window_.isCompact();
    if (showPanels) panels.showControls(player_);
    Overlay overlay = player_.overlay();
    if (showPanels) panels.showReadings(player_, overlay, viewpoint());
    return overlay;
}

void Viewer::draw(const Overlay& overlay, const Target* output) {
    const Size points = window_.sizeInPoints();
    const int samples = panels.antialiased && points.height <= 1440 ? 2 : 1;
    renderer_.draw({player_.scene(),
                    overlay,
                    viewpoint(),
                    window_.size(),
                    {points.width * samples, points.height * samples},
                    player_.picked(),
                    output});
    Window::drawPanels();
}

Viewpoint Viewer::viewpoint() const {
    return player_.camera.viewpoint(player_.scene().view(), window_.size());
}

}  // namespace bt_fluid::demos
