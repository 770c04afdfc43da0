#include "demos/viewer/panels.h"

#include <algorithm>
#include <cmath>

#include "demos/viewer/theme.h"
#include "demos/viewer/widgets.h"

namespace bt_fluid::demos {

namespace {

constexpr float margin = 0.8F;  ///< In heights of the font, like the widths below.
constexpr float controlsWidth = 16;
constexpr float plotWidth = 15;

/// The corner is from 0 to 1 across the window. The width is in pixels, and 0 fits the contents.
void beginPanel(const char* name, ImVec2 corner, float width) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 room(screen.x - 2 * em(margin), screen.y - 2 * em(margin) - em(2));
    ImGui::SetNextWindowPos({em(margin) + corner.x * room.x, em(margin) + corner.y * room.y},
                            ImGuiCond_Always, corner);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : room.x, room.y});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
}

void paragraph(ImU32 color, const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

/// Writes a label, and gives the rest of its row to the next widget, whose ID it returns.
std::string labelled(const std::string& label) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", label.c_str());
    if (ImGui::CalcTextSize(label.c_str()).x < em(6.5F)) ImGui::SameLine(em(7.4F));
    ImGui::SetNextItemWidth(-1);
    return "##" + label;
}

bool choose(const std::string& id, const std::vector<std::string>& names, std::size_t& index) {
    if (!ImGui::BeginCombo(id.c_str(), names[index].c_str(), ImGuiComboFlags_HeightLargest)) {
        return false;
    }
    const std::size_t before = index;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (ImGui::Selectable(names[i].c_str(), i == before)) index = i;
    }
    ImGui::EndCombo();
    return index != before;
}

/// The new value, where the user changed it.
std::optional<btScalar> editSlider(const Setting& setting) {
    auto value = static_cast<float>(setting.value);
    const btScalar size = setting.logarithmic ? setting.value : setting.max - setting.min;
    const int decimals = size >= 100 ? 0 : (size >= 10 ? 1 : (size >= 0.1F ? 2 : 4));
    const std::string unit = setting.unit == "%" ? "%%" : setting.unit;
    const std::string format = "%." + std::to_string(decimals) + "f " + unit;
    const bool changed =
        ImGui::SliderFloat(labelled(setting.label).c_str(), &value, static_cast<float>(setting.min),
                           static_cast<float>(setting.max), format.c_str(),
                           ImGuiSliderFlags_NoRoundToFormat |
                               (setting.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    return changed ? std::optional<btScalar>(value) : std::nullopt;
}

std::optional<btScalar> edit(const Setting& setting) {
    auto index = static_cast<std::size_t>(btMax(setting.value, btScalar(0)));
    bool on = index != 0;
    switch (setting.kind) {
        case Setting::Kind::Slider:
            return editSlider(setting);
        case Setting::Kind::Choice:
            if (choose(labelled(setting.label), setting.names, index)) return btScalar(index);
            break;
        case Setting::Kind::Toggle:
            if (ImGui::Checkbox(setting.label.c_str(), &on)) return btScalar(on ? 1 : 0);
            break;
        case Setting::Kind::Button:
            if (ImGui::Button(setting.label.c_str(), {-1, 0})) return btScalar(0);
            break;
    }
    return std::nullopt;
}

void showSceneList(Player& player) {
    std::vector<std::string> names;
    for (const SceneEntry& entry : catalog()) names.push_back(entry.name);
    const auto shown = static_cast<std::size_t>(&player.entry() - catalog().data());
    std::size_t chosen = shown;
    if (ImGui::ArrowButton("previous", ImGuiDir_Left)) {
        chosen = (shown + names.size() - 1) % names.size();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    choose("##scene", names, chosen);
    ImGui::SameLine();
    if (ImGui::ArrowButton("next", ImGuiDir_Right)) chosen = (shown + 1) % names.size();
    if (chosen != shown) player.open(names[chosen]);
}

void showSettings(Player& player) {
    Settings& settings = player.scene().settings();
    if (!settings.all().empty()) ImGui::Separator();
    for (const Setting& setting : settings.all()) {
        if (const auto value = edit(setting)) settings.change(setting.label, *value);
    }
    // Not before the slider is let go, since a scene may be slow to make.
    if (!ImGui::IsAnyItemActive() && settings.takeRestart()) player.restart();
}

void showClock(Player& player) {
    const ImVec2 size((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3,
                      0);
    if (ImGui::Button(player.paused ? "Run" : "Pause", size)) player.paused = !player.paused;
    ImGui::SameLine();
    if (ImGui::Button("Step", size)) player.stepOnce();
    ImGui::SameLine();
    if (ImGui::Button("Restart", size)) player.restart();

    if (ImGui::BeginCombo(labelled("Step rate").c_str(),
                          general(player.stepsPerSecond, "Hz").c_str())) {
        for (const int rate : {30, 60, 120, 240}) {
            if (ImGui::Selectable(general(rate, "Hz").c_str(), rate == player.stepsPerSecond)) {
                player.stepsPerSecond = rate;
            }
        }
        ImGui::EndCombo();
    }
    drawTable("clock",
              {{fixed(player.scene().environment().time(), 2, "s"),
                significant(1000 * player.stepDuration(), 2, "ms a step")}},
              false);
}

void showPicked(const Object& object, const std::deque<Sample>& history) {
    ImGui::TextColored(ImColor(accentColor), "%s", object.name.c_str());
    Table rows{{"Mass", significant(object.body->getMass(), 3, "kg")}};
    if (const BuoyancyAction* buoyancy = object.buoyancy) {
        rows.push_back({"Under water", significant(buoyancy->submergedVolume(), 3, "m³, ") +
                                           fixed(100 * buoyancy->submergedFraction(), 0, "%")});
        rows.push_back({"Water's force", fixed(buoyancy->force().length(), 0, "N")});
    }
    rows.push_back({"State", object.body->isActive() ? "awake" : "asleep"});
    drawTable("picked", rows, false);

    Plot height{"Height, m", "s", {{}}};
    Plot speed{"Speed, m/s", "s", {{}}};
    for (const Sample& sample : history) {
        const btScalar ago = sample.time - history.back().time;
        height.curves.front().points.push_back({ago, sample.height});
        speed.curves.front().points.push_back({ago, sample.speed});
    }
    drawPlot(height, em(3.5F));
    drawPlot(speed, em(3.5F));
}

bool hasReadouts(const Overlay& overlay) {
    return !overlay.table.empty() || !overlay.readouts.empty() || !overlay.plots.empty();
}

void listReadouts(const Player& player, const Overlay& overlay) {
    drawTable("table", overlay.table, true);
    if (!overlay.table.empty() && !overlay.readouts.empty()) ImGui::Separator();
    drawTable("readouts", overlay.readouts, false);
    for (const Plot& plot : overlay.plots) drawPlot(plot, em(6));
    if (player.picked()) {
        if (hasReadouts(overlay)) ImGui::Separator();
        showPicked(*player.picked(), player.history());
    }
}

void showReadouts(const Player& player, const Overlay& overlay) {
    if (!hasReadouts(overlay) && !player.picked()) return;
    const bool plots = !overlay.plots.empty() || player.picked();
    const float contents =
        std::max({widthOf(overlay.table), widthOf(overlay.readouts), plots ? em(plotWidth) : 0});
    // In steps, so that it keeps still while the numbers change.
    const float width = em(2 * std::ceil(contents / em(2) + 0.25F));
    beginPanel("readings", {1, 0}, width + 2 * ImGui::GetStyle().WindowPadding.x);
    listReadouts(player, overlay);
    ImGui::End();
}

/// Adds the read-outs to the end of the left panel, with each instrument as a row.
void appendReadouts(const Player& player, const Overlay& overlay) {
    Overlay listed;
    listed.table = overlay.table;
    listed.readouts = overlay.readouts;
    listed.plots = overlay.plots;
    for (const Gauge& gauge : overlay.gauges)
        listed.readout(gauge.label, fixed(gauge.value, gauge.decimals, gauge.unit));
    ImGui::Begin("controls");
    listReadouts(player, listed);
    ImGui::End();
}

void showInstruments(const Overlay& overlay) {
    if (overlay.gauges.empty() && !overlay.attitude) return;
    beginPanel("instruments", {1, 1}, 0);
    if (overlay.attitude) drawAttitude(*overlay.attitude);
    for (const Gauge& gauge : overlay.gauges) {
        if (overlay.attitude || &gauge != &overlay.gauges.front()) ImGui::SameLine(0, em(0.6F));
        drawGauge(gauge);
    }
    ImGui::End();
}

/// Text on a dark tag behind the panels, centred above a point.
void drawTag(ImVec2 foot, const std::string& text) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const ImVec2 corner(foot.x - size.x / 2, foot.y - size.y - em(0.2F));
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.AddRectFilled({corner.x - em(0.4F), corner.y - em(0.2F)},
                         {corner.x + size.x + em(0.4F), foot.y}, IM_COL32(12, 22, 33, 150),
                         em(0.3F));
    canvas.AddText(corner, textColor, text.c_str());
}

}  // namespace

void Panels::showPageButtons() {
    const ImVec2 size((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0);
    for (const auto& [page, name] :
         {std::pair{Page::Settings, "Settings"}, {Page::Readouts, "Read-outs"}}) {
        if (page == Page::Readouts) ImGui::SameLine();
        if (ImGui::Button(page == page_ ? "Close" : name, size))
            page_ = page == page_ ? Page::Closed : page;
    }
}

void Panels::showControls(Player& player) {
    const bool isWide = compact && page_ == Page::Readouts;
    const float room = ImGui::GetIO().DisplaySize.x - 2 * em(margin);
    beginPanel("controls", {0, 0}, std::min(em(isWide ? 26 : controlsWidth), room));
    if (!compact) {
        ImGui::TextColored(ImColor(accentColor), "bt_fluid");
        ImGui::SameLine();
        ImGui::TextDisabled("water and air for Bullet");
    }
    showSceneList(player);
    if (compact) showPageButtons();
    if (!compact || page_ == Page::Settings) {
        paragraph(dimColor, player.entry().description);
        if (!player.entry().help.empty()) paragraph(textColor, player.entry().help);
        showSettings(player);
        ImGui::Separator();
        showClock(player);
        ImGui::Checkbox("Debug lines", &player.debugDrawing);
        ImGui::SameLine();
        ImGui::Checkbox("Anti-alias", &antialiased);
    }
    if (!player.message().empty()) paragraph(alarmColor, player.message());
    ImGui::End();
}

void Panels::showReadings(const Player& player, const Overlay& overlay,
                          const Viewpoint& viewpoint) const {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    for (const Label& label : overlay.labels) {
        if (const auto point = viewpoint.project(label.position)) {
            drawTag({point->x * screen.x, point->y * screen.y}, label.text);
        }
    }
    if (compact) {
        if (page_ == Page::Readouts) appendReadouts(player, overlay);
        return;
    }
    showReadouts(player, overlay);
    showInstruments(overlay);
    drawTag(
        {screen.x / 2, screen.y - em(margin)},
        touch
            ? "Drag a body, or drag elsewhere to orbit  ·  Two fingers zoom and pan"
            : "Drag a body, or drag elsewhere to orbit  ·  Wheel zooms  ·  P pause  ·  N step  ·  "
              "R restart  ·  G debug lines  ·  H hide panels");
}

}  // namespace bt_fluid::demos
