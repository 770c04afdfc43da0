#include "demos/viewer/widgets.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "demos/viewer/theme.h"

namespace bt_fluid::demos {

namespace {

constexpr float pi = static_cast<float>(SIMD_PI);
constexpr float dialRadius = 2.6F;  ///< In heights of the font.

/// The values that an axis of a plot spans.
struct Range {
    double low = std::numeric_limits<double>::max();
    double high = std::numeric_limits<double>::lowest();

    void include(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }

    /// Widens it to round numbers, and so that rounding errors do not fill the plot.
    void round() {
        if (low > high) low = high = 0;
        const double span = std::max({high - low, 0.02 * std::abs(high), 0.02});
        const double unit = std::pow(10, std::floor(std::log10(span / 2)));
        const double middle = (low + high) / 2;
        low = unit * std::floor((middle - span / 2) / unit + 0.01);
        high = unit * std::ceil((middle + span / 2) / unit - 0.01);
    }

    float shareOf(double value) const { return static_cast<float>((value - low) / (high - low)); }
};

/// An anchor of 0 puts the text's left edge at the point, 0.5 its middle and 1 its right edge.
void drawText(ImVec2 point, float anchor, ImU32 color, const std::string& text) {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    ImGui::GetWindowDrawList()->AddText({point.x - anchor * size.x, point.y - size.y / 2}, color,
                                        text.c_str());
}

ImVec2 polar(ImVec2 center, float radius, float angle) {
    return {center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)};
}

/// Takes the room of a round instrument, and gives its centre.
ImVec2 placeDial() {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({em(2 * dialRadius), em(2 * dialRadius)});
    return {corner.x + em(dialRadius), corner.y + em(dialRadius)};
}

ImU32 curveColor(std::size_t index) {
    constexpr std::array<ImU32, 4> colors{accentColor, IM_COL32(255, 190, 80, 255),
                                          IM_COL32(130, 225, 140, 255),
                                          IM_COL32(240, 140, 200, 255)};
    return colors[index % colors.size()];
}

float columnWidth(const Table& table, std::size_t column) {
    float width = 0;
    for (const auto& row : table) {
        if (column < row.size())
            width = std::max(width, ImGui::CalcTextSize(row[column].c_str()).x);
    }
    return width;
}

}  // namespace

float widthOf(const Table& table) {
    if (table.empty()) return 0;
    float width = columnWidth(table, 0);
    for (std::size_t column = 1; column < table.front().size(); ++column) {
        width += 2 * ImGui::GetStyle().CellPadding.x + columnWidth(table, column);
    }
    return width;
}

void drawTable(const char* id, const Table& table, bool hasHeadings) {
    if (table.empty()) return;
    const int columns = static_cast<int>(table.front().size());
    if (!ImGui::BeginTable(id, columns, ImGuiTableFlags_SizingFixedFit)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    for (std::size_t column = 1; column < table.front().size(); ++column) {
        // A column that is flush right would never shrink by itself.
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, columnWidth(table, column));
    }
    for (const auto& row : table) {
        ImGui::TableNextRow();
        for (const std::string& cell : row) {
            ImGui::TableNextColumn();
            const bool first = &cell == &row.front();
            const float spare =
                ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(cell.c_str()).x;
            if (!first) ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
            const bool isHeading = hasHeadings ? &row == &table.front() : first;
            ImGui::PushStyleColor(ImGuiCol_Text, isHeading ? dimColor : textColor);
            ImGui::TextUnformatted(cell.c_str());
            ImGui::PopStyleColor();
        }
    }
    ImGui::EndTable();
}

void drawPlot(const Plot& plot, float height) {
    Range x;
    Range y;
    ImGui::TextDisabled("%s", plot.title.c_str());
    for (std::size_t i = 0; i < plot.curves.size(); ++i) {
        ImGui::SameLine();
        ImGui::TextColored(ImColor(curveColor(i)), "%s", plot.curves[i].label.c_str());
        for (const PlotPoint& point : plot.curves[i].points) {
            x.include(point.x);
            y.include(point.y);
        }
    }
    x.round();
    y.round();

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 topLeft(corner.x + em(3), corner.y + em(0.3F));
    const ImVec2 bottomRight(corner.x + ImGui::GetContentRegionAvail().x, topLeft.y + height);
    ImGui::Dummy({0, height + em(1.4F)});
    const auto place = [&](double atX, double atY) {
        return ImVec2(topLeft.x + x.shareOf(atX) * (bottomRight.x - topLeft.x),
                      bottomRight.y - y.shareOf(atY) * height);
    };

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRect(topLeft, bottomRight, faintColor);
    if (y.low < 0 && y.high > 0) canvas.AddLine(place(x.low, 0), place(x.high, 0), faintColor);
    if (x.low < 0 && x.high > 0) canvas.AddLine(place(0, y.low), place(0, y.high), faintColor);
    drawText({topLeft.x - em(0.3F), topLeft.y + em(0.3F)}, 1, dimColor, general(y.high));
    drawText({topLeft.x - em(0.3F), bottomRight.y - em(0.3F)}, 1, dimColor, general(y.low));
    drawText({topLeft.x, bottomRight.y + em(0.7F)}, 0, dimColor, general(x.low));
    drawText({bottomRight.x, bottomRight.y + em(0.7F)}, 1, dimColor, general(x.high, plot.xUnit));
    for (std::size_t i = 0; i < plot.curves.size(); ++i) {
        for (const PlotPoint& point : plot.curves[i].points)
            canvas.PathLineTo(place(point.x, point.y));
        canvas.PathStroke(curveColor(i), ImDrawFlags_None, em(0.11F));
    }
    if (plot.cursor) {
        const double at = std::clamp<double>(*plot.cursor, x.low, x.high);
        canvas.AddLine(place(at, y.low), place(at, y.high), textColor);
    }
}

void drawGauge(const Gauge& gauge) {
    const ImVec2 center = placeDial();
    const auto share = static_cast<float>((gauge.value - gauge.min) / (gauge.max - gauge.min));
    const auto angleOf = [](float along) {
        return pi * (0.75F + 1.5F * std::clamp(along, 0.0F, 1.0F));
    };
    const float radius = em(dialRadius - 0.3F);
    const ImU32 color = gauge.alarm ? alarmColor : accentColor;
    const float zero = angleOf(static_cast<float>(-gauge.min / (gauge.max - gauge.min)));

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PathArcTo(center, radius, angleOf(0), angleOf(1), 48);
    canvas.PathStroke(faintColor, ImDrawFlags_None, em(0.35F));
    canvas.PathArcTo(center, radius, zero, angleOf(share), 48);
    canvas.PathStroke(color, ImDrawFlags_None, em(0.35F));
    canvas.AddLine(polar(center, radius - em(0.6F), angleOf(share)),
                   polar(center, radius + em(0.25F), angleOf(share)), textColor, em(0.15F));
    drawText({center.x, center.y - em(0.4F)}, 0.5F, gauge.alarm ? alarmColor : textColor,
             fixed(gauge.value, gauge.decimals));
    drawText({center.x, center.y + em(0.7F)}, 0.5F, dimColor, gauge.unit);
    drawText({center.x, center.y + radius}, 0.5F, dimColor, gauge.label);
}

void drawAttitude(const Attitude& attitude) {
    const ImVec2 center = placeDial();
    const float radius = em(dialRadius - 0.2F);
    const float down = pi / 2 - static_cast<float>(attitude.roll);
    const auto drop = static_cast<float>(attitude.pitch) / (pi / 4);  // 45° to the rim.
    const float halfArc = std::acos(std::clamp(drop, -0.97F, 0.97F));

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddCircleFilled(center, radius, IM_COL32(70, 150, 220, 255), 48);
    canvas.PathArcTo(center, radius, down - halfArc, down + halfArc, 48);
    canvas.PathFillConvex(IM_COL32(140, 96, 56, 255));
    for (const float side : {-1.0F, 1.0F}) {
        canvas.AddLine({center.x + side * em(0.5F), center.y},
                       {center.x + side * em(1.7F), center.y}, IM_COL32(255, 220, 70, 255),
                       em(0.2F));
    }
    canvas.AddCircleFilled(center, em(0.17F), IM_COL32(255, 220, 70, 255));
}

}  // namespace bt_fluid::demos
