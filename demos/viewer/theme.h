#pragma once

#include <imgui.h>

namespace bt_fluid::demos {

inline constexpr ImU32 accentColor = IM_COL32(92, 200, 245, 255);
inline constexpr ImU32 alarmColor = IM_COL32(255, 112, 96, 255);
inline constexpr ImU32 textColor = IM_COL32(236, 242, 247, 255);
inline constexpr ImU32 dimColor = IM_COL32(160, 178, 192, 255);
inline constexpr ImU32 faintColor = IM_COL32(255, 255, 255, 36);
inline constexpr ImU32 panelColor = IM_COL32(12, 22, 33, 218);

inline constexpr int usualFontPixels = 15;

/// Sets the panels' font, colours and spacing. Call it between frames.
void applyTheme(int fontPoints, int fontPixels);

/// A length in heights of the font, in pixels.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

}  // namespace bt_fluid::demos
