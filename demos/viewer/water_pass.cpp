#include "demos/viewer/water_pass.h"

#include <shaders.h>

#include <algorithm>
#include <utility>

#include "bt_fluid/shore_shader.h"
#include "demos/viewer/water_sheet.h"

namespace bt_fluid::demos {

namespace {

constexpr std::size_t maxWakes = 32;  ///< As in wakes.glsl.
constexpr std::size_t maxWalls = 64;  ///< As in water.frag.
constexpr int wakesUnit = 4;
constexpr int shoreUnit = 5;

std::vector<std::uint32_t> trianglesOf(const WaterSheet& sheet) {
    const auto columns = static_cast<std::uint32_t>(sheet.columns);
    std::vector<std::uint32_t> indices;
    indices.reserve(6 * sheet.points.size());
    for (std::uint32_t here = 0, below = columns; below < sheet.points.size(); ++here, ++below) {
        if (here % columns == columns - 1) continue;
        indices.insert(indices.end(), {here, below, here + 1, here + 1, below, below + 1});
    }
    return indices;
}

}  // namespace

WaterPass::WaterPass()
    : program_(
          {shoreShaderSource(), shaders::wakes_glsl, shaders::water_vert},
          {shoreShaderSource(), shaders::noise_glsl, shaders::light_glsl, shaders::water_body_glsl,
           shaders::water_marks_glsl, shaders::wakes_glsl, shaders::water_frag}) {
    layout_.attach(vertices_, VertexArray::Rate::PerVertex, {3, 4, 2});
}

void WaterPass::setWaves(const Frame& frame, const Water& water) const {
    program_.set("uWaveOrigin", frame.viewpoint.focus);
    waves_.fill(std::vector{waveUniforms(water, frame.viewpoint.focus)}, GL_STREAM_DRAW);
    program_.setBlock("BtFluidWaves", 0, waves_);
    shore_.fill(std::vector{shoreUniforms(water, frame.viewpoint.focus)}, GL_STREAM_DRAW);
    program_.setBlock("BtFluidShore", 1, shore_);
    program_.set("btFluidShoreMap", shoreUnit);
    shoreMap_.bind(shoreUnit);
    const std::uint64_t key = shoreTextureKey(water);
    if (std::exchange(shoreKey_, key) != key) FloatLayers::fill(shoreTexture(water));
}

void WaterPass::setWakes(const Water& water) const {
    std::vector<WakeGrid> grids = water.wakeGrids();
    grids.resize(std::min(grids.size(), maxWakes));
    std::vector<const float*> layers;
    std::array<std::array<float, 4>, maxWakes> axes{};
    std::array<Float3, maxWakes> places{};
    for (std::size_t i = 0; i < grids.size(); ++i) {
        const WakeGrid& grid = grids[i];
        layers.insert(layers.end(), {grid.heights, grid.foam});
        const Float3 column = floatsOf(grid.columnStep.normalized());
        const Float3 row = floatsOf(grid.rowStep.normalized());
        axes[i] = {column[0], column[2], row[0], row[2]};
        places[i] = floatsOf({grid.origin.x(), grid.origin.z(), grid.rowStep.length()});
    }
    program_.set("uWakes", wakesUnit);
    wakes_.bind(wakesUnit);
    FloatLayers::fill(grids.empty() ? 0 : grids[0].size, layers);
    program_.set("uWakeCount", static_cast<int>(grids.size()));
    glUniform4fv(program_.location("uWakeAxes"), maxWakes, axes[0].data());
    glUniform3fv(program_.location("uWakePlaces"), maxWakes, places[0].data());
}

void WaterPass::setDryRooms(const std::deque<DryRoom>& rooms) const {
    std::array<std::array<float, 4>, maxWalls> walls{};
    std::size_t count = 0;
    for (const DryRoom& room : rooms) {
        if (!room.active || count + room.walls.size() >= maxWalls) continue;
        const btTransform pose = room.hull->pose();
        for (const DryRoom::Wall& wall : room.walls) {
            const btVector3 normal = pose.getBasis() * wall.normal;
            const Float3 n = floatsOf(normal);
            walls[count++] = {n[0], n[1], n[2],
                              static_cast<float>(wall.offset + normal.dot(pose.getOrigin()))};
        }
        ++count;  // A wall of zeros ends the room.
    }
    program_.set("uWallCount", static_cast<int>(count));
    glUniform4fv(program_.location("uWalls"), maxWalls, walls[0].data());
}

void WaterPass::draw(const Frame& frame, const DrawnWater& water,
                     const Surroundings& surroundings) const {
    const WaterSettings& settings = water.water->settings();
    if (settings.dry || !water.water->valid()) return;
    const btVector3 eye = frame.viewpoint.eye();
    program_.use(frame);
    setWaterBody(program_, water);
    setWaves(frame, *water.water);
    setWakes(*water.water);
    setDryRooms(surroundings.dryRooms);
    program_.set("uIntoRegion", settings.region.pose().inverse());
    program_.set("uRegionSize", settings.region.halfExtents());
    program_.set("uRiver", !settings.river.empty());
    program_.set("uFromBelow", eye.y() < water.water->heightAt(eye));
    program_.set("uMirrorLevel", surroundings.mirrorLevel);
    program_.setTexture("uBehind", 1, surroundings.behind.color());
    program_.setTexture("uBehindDepth", 2, surroundings.behind.depth());
    program_.setTexture("uMirror", 3, surroundings.mirror.color());

    const WaterSheet sheet = sheetOf(*water.water, frame.viewpoint);
    const std::vector<std::uint32_t> indices = trianglesOf(sheet);
    layout_.bind();
    vertices_.fill(sheet.points, GL_STREAM_DRAW);
    indices_.fill(indices, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, nullptr);
    glDisable(GL_BLEND);
}

void setWaterBody(const Program& program, const DrawnWater& water) {
    program.set("uWaterColor", vectorOf(water.color));
    program.set("uClarity", water.clarity);
}

}  // namespace bt_fluid::demos
