#pragma once

#include "demos/scenes/overlay.h"

namespace bt_fluid::demos {

/// The least that shows every cell whole, in pixels.
float widthOf(const Table& table);

// Each draws one thing at Dear ImGui's cursor.

/// The first column is flush left and the others flush right.
void drawTable(const char* id, const Table& table, bool hasHeadings);
/// The height is in pixels.
void drawPlot(const Plot& plot, float height);
void drawGauge(const Gauge& gauge);
void drawAttitude(const Attitude& attitude);

}  // namespace bt_fluid::demos
