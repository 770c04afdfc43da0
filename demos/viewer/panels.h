#pragma once

#include <cstdint>

#include "demos/viewer/player.h"

namespace bt_fluid::demos {

/// All that is drawn over the scene.
class Panels {
public:
    /// The left panel: the scenes, the clock and the scene's settings. It may replace the scene.
    void showControls(Player& player);
    /// The read-outs, the picked body, the instruments, the labels and the line of help.
    void showReadings(const Player& player, const Overlay& overlay,
                      const Viewpoint& viewpoint) const;

    bool antialiased = true;
    bool compact = false;  ///< One panel shows the settings or the read-outs, when it is asked to.
    bool touch = false;    ///< The user has fingers in place of a mouse and keys.

private:
    enum class Page : std::uint8_t { Closed, Settings, Readouts };

    void showPageButtons();

    Page page_ = Page::Closed;
};

}  // namespace bt_fluid::demos
