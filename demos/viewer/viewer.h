#pragma once

#include "demos/viewer/panels.h"
#include "demos/viewer/player.h"
#include "demos/viewer/renderer.h"
#include "demos/viewer/window.h"

namespace bt_fluid::demos {

/// Shows a player's scene in a window, and hands it the user's input.
class Viewer {
public:
    Viewer(Player& player, Size size, bool visible);

    /// Reads the input, takes the steps that are due up to the time `end`, and draws the window.
    void showFrame(std::optional<double> end = {});
    /// Draws the scene as it stands.
    void drawStill(const Target& output);
    /// Follows two fingers, which have spread by a factor and moved by some heights of the window.
    void pinch(btScalar spread, btScalar right, btScalar down);

    Window& window() { return window_; }

    Panels panels;
    bool showPanels = true;

private:
    void handleKeys();
    void handleMouse();
    void handleLeftButton(const Viewpoint& viewpoint);
    /// Lays out the panels, and returns what is to be drawn under them.
    Overlay layOut();
    void draw(const Overlay& overlay, const Target* output = nullptr);
    Viewpoint viewpoint() const;

    Player& player_;
    Window window_;
    Renderer renderer_;
    bool mouseInScene_ = false;  ///< The last press of a button was not on a panel.
    btScalar grabDistance_ = 0;  ///< How far ahead of the camera the held point is.
};

}  // namespace bt_fluid::demos
