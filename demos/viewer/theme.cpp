#include "demos/viewer/theme.h"

#include <filesystem>

namespace bt_fluid::demos {

void applyTheme(int fontPoints, int fontPixels) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    ImFontConfig font;
    font.SizePixels = static_cast<float>(fontPixels);
    ImGui::GetIO().FontGlobalScale = static_cast<float>(fontPoints) / font.SizePixels;
    if (std::filesystem::exists(BT_FLUID_FONT)) {
        static constexpr ImWchar ranges[] = {BT_FLUID_FONT_RANGES, 0};
        fonts.AddFontFromFileTTF(BT_FLUID_FONT, font.SizePixels, nullptr, ranges);
    } else {
        fonts.AddFontDefault(&font);
    }

    ImGuiStyle& style = ImGui::GetStyle();
    style = {};
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.WindowPadding = {11, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.CellPadding = {5, 2};
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(static_cast<float>(fontPoints) / usualFontPixels);

    const auto paint = [&style](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint({ImGuiCol_Text}, textColor);
    paint({ImGuiCol_TextDisabled}, dimColor);
    paint({ImGuiCol_WindowBg}, panelColor);
    paint({ImGuiCol_PopupBg}, panelColor | IM_COL32_A_MASK);
    paint({ImGuiCol_Separator, ImGuiCol_Border}, faintColor);
    paint({ImGuiCol_FrameBg, ImGuiCol_Button}, IM_COL32(255, 255, 255, 26));
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered},
          IM_COL32(255, 255, 255, 52));
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_Header},
          IM_COL32(40, 128, 176, 220));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, IM_COL32(60, 160, 210, 130));
    paint({ImGuiCol_CheckMark}, accentColor);
    paint({ImGuiCol_ScrollbarBg}, 0);
}

}  // namespace bt_fluid::demos
