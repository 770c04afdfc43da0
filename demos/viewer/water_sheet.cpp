#include "demos/viewer/water_sheet.h"

#include <LinearMath/btAabbUtil2.h>

#include <algorithm>
#include <cmath>

#include "bt_fluid/wave_shader.h"

namespace bt_fluid::demos {

namespace {

using Lines = std::vector<btScalar>;

/// Close together around what the camera looks at, and stretching out to the horizon.
Lines linesAround(btScalar focus, btScalar distance, int cells) {
    constexpr btScalar horizon = 60000;
    // It grows in steps and moves by whole cells, so that the waves do not crawl over it.
    const btScalar scale = btPow(1.5F, std::ceil(btLog(distance) / btLog(1.5F)));
    const btScalar cell = 2 * scale / btScalar(cells);
    Lines lines;
    for (int i = 0; i <= cells; ++i) {
        const btScalar out = 2 * btScalar(i) / btScalar(cells) - 1;
        lines.push_back(std::round(focus / cell) * cell + scale * (out + 8 * btPow(out, 5)) +
                        horizon * btPow(out, 41));
    }
    return lines;
}

btScalar gapAt(const Lines& lines, std::size_t i) {
    return (lines[std::min(i + 1, lines.size() - 1)] - lines[i > 0 ? i - 1 : 0]) / 2;
}

WaterSheet levelSheet(const WaterSettings& settings, const Viewpoint& viewpoint, int cells) {
    Lines xs = linesAround(viewpoint.focus.x(), viewpoint.distance(), cells);
    Lines zs = linesAround(viewpoint.focus.z(), viewpoint.distance(), cells);
    if (settings.region.bounded()) {
        btVector3 low;
        btVector3 high;
        btTransformAabb(settings.region.halfExtents(), 1, settings.region.pose(), low, high);
        for (btScalar& x : xs) btClamp(x, low.x(), high.x());
        for (btScalar& z : zs) btClamp(z, low.z(), high.z());
        for (Lines* lines : {&xs, &zs}) {
            lines->erase(std::unique(lines->begin(), lines->end()), lines->end());
        }
    }
    const Float3 current = floatsOf(settings.current);
    WaterSheet sheet{{}, xs.size()};
    sheet.points.reserve(xs.size() * zs.size());
    for (std::size_t row = 0; row < zs.size(); ++row) {
        for (std::size_t column = 0; column < xs.size(); ++column) {
            sheet.points.push_back({floatsOf({xs[column], settings.level, zs[row]}),
                                    {current[0], current[2]},
                                    {},
                                    static_cast<float>(btMax(gapAt(xs, column), gapAt(zs, row)))});
        }
    }
    return sheet;
}

/// A row across the river at each station, on the line that halves its bend.
WaterSheet riverSheet(const WaterSettings& settings) {
    constexpr int cells = 12;
    const River& river = settings.river;
    const btVector3 level(1, 0, 1);
    WaterSheet sheet{{}, cells + 1};
    for (std::size_t i = 0; i < river.size(); ++i) {
        const btVector3 here = river[i].position;
        const btVector3 before = river[i > 0 ? i - 1 : i].position;
        const btVector3 after = river[std::min(i + 1, river.size() - 1)].position;
        const btVector3 reach = ((i > 0 ? here - before : after - here) * level).normalized();
        const btVector3 next = i + 1 < river.size() ? ((after - here) * level).normalized() : reach;
        const btVector3 along = (reach + next).normalized();
        const btVector3 across = along.cross({0, 1, 0}) * river[i].width / along.dot(reach);
        const btScalar run = ((after - before) * level).length();
        const Float3 flow = floatsOf(along * river[i].speed + settings.current);
        const Float3 slope = floatsOf(along * (after.y() - before.y()) / run);
        const bool end = (i == 0 || i + 1 == river.size()) && river.size() > 4;
        for (int column = 0; column <= cells; ++column) {
            const btVector3 calm = here + across * (btScalar(column) / cells - 0.5F);
            sheet.points.push_back({floatsOf(calm + btVector3(0, settings.level, 0)),
                                    {flow[0], flow[2]},
                                    {slope[0], slope[2]},
                                    static_cast<float>(btMax(run / 2, river[i].width / cells)),
                                    end || column == 0 || column == cells ? 0.0F : 1.0F});
        }
    }
    return sheet;
}

}  // namespace

WaterSheet sheetOf(const Water& water, const Viewpoint& viewpoint) {
    const WaterSettings& settings = water.settings();
    if (!settings.river.empty()) return riverSheet(settings);
    const bool calm = waveUniforms(water, {0, 0, 0}).count == 0 && !settings.wakes;
    return levelSheet(settings, viewpoint, calm ? 64 : 320);
}

}  // namespace bt_fluid::demos
