#include "bt_fluid/shore_shader.h"

#include <string>

#include "bt_fluid/core/hash.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/shader_text.h"
#include "bt_fluid/fields/water/shore/shoaling.h"
#include "bt_fluid/fields/water/shore/shore_kernel.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid {

static_assert(sizeof(ShoreUniforms) == 48, "The block in the GLSL has this size");
static_assert(detail::breakingAmplitude == 0.39F && detail::firstSurfFoam == 0.6F &&
                  detail::fullSurfFoam == 0.95F,
              "The GLSL has these thresholds");

namespace {

constexpr std::string_view texelGlsl = R"glsl(
uniform highp sampler2DArray btFluidShoreMap;

highp vec2 btFluidTexel(highp int column, highp int row, highp int layer) {
    return texelFetch(btFluidShoreMap, ivec3(column, row, layer), 0).xy;
}
)glsl";

constexpr std::string_view texelHlsl = R"hlsl(
Texture2DArray<float2> btFluidShoreMap;

float2 btFluidTexel(int column, int row, int layer) {
    return btFluidShoreMap.Load(int4(column, row, layer, 0));
}
)hlsl";

/// This follows shore_surface-inl.h, and keeps to the part of GLSL that translateToHlsl can
/// convert.
constexpr std::string_view shoreGlsl = R"glsl(
layout(std140) uniform BtFluidShore {
    highp vec3 btFluidColumnsPerMeter;
    highp float btFluidColumn;
    highp vec3 btFluidRowsPerMeter;
    highp float btFluidRow;
    highp vec2 btFluidLastTexel;
    highp vec2 btFluidRecovery;
};

// The four texels round a point, with their weights and the gradients of those.
struct BtFluidCell {
    highp int column, row;
    highp vec4 weight, perEast, perNorth;
    highp vec4 depths;
    highp float openShare;  // Rises from 0 at the edge of the map to 1 far beyond it.
};

void btFluidCorners(highp int column, highp int row, highp int layer, out highp vec4 first,
                    out highp vec4 second) {
    highp vec2 a = btFluidTexel(column, row, layer);
    highp vec2 b = btFluidTexel(column + 1, row, layer);
    highp vec2 c = btFluidTexel(column, row + 1, layer);
    highp vec2 d = btFluidTexel(column + 1, row + 1, layer);
    first = vec4(a.x, b.x, c.x, d.x);
    second = vec4(a.y, b.y, c.y, d.y);
}

BtFluidCell btFluidCell(highp vec3 place, highp vec3 east, highp vec3 north) {
    highp vec2 wanted = vec2(btFluidColumn + dot(place, btFluidColumnsPerMeter),
                             btFluidRow + dot(place, btFluidRowsPerMeter));
    highp vec2 inside = clamp(wanted, vec2(0, 0), btFluidLastTexel);
    highp vec2 corner = min(floor(inside), btFluidLastTexel - 1.0);
    highp float u = inside.x - corner.x;
    highp float v = inside.y - corner.y;
    highp vec4 perColumn = vec4(v - 1.0, 1.0 - v, -v, v) * (wanted.x == inside.x ? 1.0 : 0.0);
    highp vec4 perRow = vec4(u - 1.0, -u, 1.0 - u, u) * (wanted.y == inside.y ? 1.0 : 0.0);
    BtFluidCell cell;
    cell.column = int(corner.x);
    cell.row = int(corner.y);
    cell.weight = vec4((1.0 - u) * (1.0 - v), u * (1.0 - v), (1.0 - u) * v, u * v);
    cell.perEast = perColumn * dot(east, btFluidColumnsPerMeter) +
                   perRow * dot(east, btFluidRowsPerMeter);
    cell.perNorth = perColumn * dot(north, btFluidColumnsPerMeter) +
                    perRow * dot(north, btFluidRowsPerMeter);
    cell.openShare = min(length((wanted - inside) * btFluidRecovery), 1.0);
    highp vec4 depths, unused;
    btFluidCorners(cell.column, cell.row, 0, depths, unused);
    cell.depths = depths;
    return cell;
}

highp float btFluidShoreDepth(highp vec3 calm) {
    BtFluidCell cell = btFluidCell(calm, vec3(0, 0, 0), vec3(0, 0, 0));
    return dot(cell.weight, cell.depths);
}

// Sums over the waves before they break. The vectors are along east and north.
struct BtFluidSums {
    highp float cosines, sines;
    highp vec2 cosineSlope, sineSlope, gainSlope;
    highp vec2 sway;
    highp vec3 jacobian;  // Of the sway. It is symmetric: east, cross, north.
    highp float lift, fall;
    highp float reach, steepest;  // The sums of amplitude and of amplitude times wave number.
};

// `shift` leads from the place to the rest position of the water that is there.
BtFluidSums btFluidSums(BtFluidCell cell, highp vec3 place, highp vec2 shift, highp vec3 east,
                        highp vec3 north, highp float resolution) {
    const highp float twoPi = 6.28318530718;
    highp float depth = max(dot(cell.weight, cell.depths), 1e-6);
    // Land has no phase, so the phase is the mean over the corners that are in water.
    highp vec4 wet = 1.0 - step(cell.depths, vec4(0, 0, 0, 0));
    wet /= max(dot(wet, cell.weight), 1e-9);
    // In a cell with land, the gain falls with the depth and so reaches 0 at the shoreline.
    highp vec4 wetDepths = max(cell.depths, vec4(0, 0, 0, 0));
    highp float wetDepth = max(dot(cell.weight, wetDepths), 1e-6);
    highp float fit = max(dot(cell.weight, cell.depths), 0.0) / wetDepth;
    highp vec4 fitChange = (cell.depths - fit * wetDepths) / wetDepth;
    highp vec4 gainPerEast = cell.perEast * fit + cell.weight * dot(cell.perEast, fitChange);
    highp vec4 gainPerNorth = cell.perNorth * fit + cell.weight * dot(cell.perNorth, fitChange);
    BtFluidSums sums;
    sums.cosines = sums.sines = sums.lift = sums.fall = sums.reach = sums.steepest = 0.0;
    sums.cosineSlope = sums.sineSlope = sums.gainSlope = sums.sway = vec2(0, 0);
    sums.jacobian = vec3(1, 0, 1);
    for (int i = 0; i < btFluidWaveCount; ++i) {
        BtFluidWave wave = btFluidWave[i];
        highp float k = twoPi * wave.perWavelength;
        highp float perLength = wave.perWavelength / sqrt(min(k * depth, 1.0));
        highp float weight = smoothstep(1.5, 3.0, 1.0 / max(resolution * perLength, 0.1));
        if (weight == 0.0) break;  // The longest come first.
        highp vec4 gains, lags;
        btFluidCorners(cell.column, cell.row, i + 1, gains, lags);
        gains *= 1.0 - cell.openShare;
        highp float gain = dot(cell.weight, gains) * fit + cell.openShare;
        highp float lag = dot(cell.weight * wet, lags);
        highp vec2 way = vec2(dot(wave.direction, east), dot(wave.direction, north));
        highp float turns =
            (dot(wave.direction, place) + dot(way, shift)) * wave.perWavelength + wave.phase + lag;
        highp float cosine = cos(twoPi * (turns - round(turns)));
        highp float sine = sin(twoPi * (turns - round(turns)));
        highp float amplitude = weight * wave.amplitude * gain;
        highp float sway = weight * wave.sway * min(gain, 1.0);
        lags = (lags - lag) * wet;
        highp vec2 local = k * way + twoPi * vec2(dot(cell.perEast, lags), dot(cell.perNorth, lags));
        sums.cosines += amplitude * cosine;
        sums.sines += amplitude * sine;
        sums.cosineSlope -= local * (amplitude * sine);
        sums.sineSlope += local * (amplitude * cosine);
        sums.gainSlope += vec2(dot(gainPerEast, gains), dot(gainPerNorth, gains)) *
                          (weight * wave.amplitude * cosine);
        sums.sway += way * (sway * sine);
        sums.jacobian -= vec3(way.x * way.x, way.x * way.y, way.y * way.y) * (k * sway * cosine);
        sums.lift += 0.5 * k * amplitude * sway;
        sums.fall += k * amplitude * cosine;
        sums.reach += amplitude;
        sums.steepest += k * amplitude;
    }
    return sums;
}

highp vec2 btFluidSolve(highp vec3 m, highp vec2 v) {
    return vec2(m.z * v.x - m.y * v.y, m.x * v.y - m.y * v.x) / max(m.x * m.z - m.y * m.y, 0.005);
}

// A wave breaks at a height of 0.78 of the depth. This is the share of it that is left.
highp float btFluidUnbroken(BtFluidCell cell, BtFluidSums sums) {
    highp float crest = 0.39 * max(dot(cell.weight, cell.depths), 0.0);
    return min(crest / max(length(vec2(sums.cosines, sums.sines)), 1e-15), 1.0);
}

BtFluidSurface btFluidShoreSurface(highp vec3 calm, highp float resolution) {
    highp vec3 up = btFluidUp;
    highp vec3 east = normalize(cross(up, abs(up.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    highp vec3 north = cross(up, east);
    BtFluidCell cell = btFluidCell(calm, east, north);
    BtFluidSums sums = btFluidSums(cell, calm, vec2(0, 0), east, north, resolution);

    // Gerstner waves move the vertex. Newton's method then finds the water that is at its new place,
    // which takes one pass in the open sea.
    highp vec2 shift = sums.sway * btFluidUnbroken(cell, sums);
    highp vec3 moved = -(east * shift.x + north * shift.y);
    if (dot(sums.sway, sums.sway) > 0.0) {
        cell = btFluidCell(calm + moved, east, north);
        highp vec2 change = vec2(0, 0);
        highp float leastMiss = 1e18;
        for (int attempt = 0; attempt < 16; ++attempt) {
            sums = btFluidSums(cell, calm + moved, shift, east, north, resolution);
            highp float miss = length(sums.sway - shift);
            highp vec2 newton = btFluidSolve(sums.jacobian, sums.sway - shift);
            if (length(newton) * sums.steepest <= 2e-4 * sums.reach) break;
            if (miss > leastMiss) {
                change *= 0.5;
                shift -= change;
            } else {
                leastMiss = miss;
                change = newton;
                shift += change;
            }
        }
    }

    highp float depth = max(dot(cell.weight, cell.depths), 1e-6);
    highp float share = btFluidUnbroken(cell, sums);
    highp vec2 slope = btFluidSolve(sums.jacobian, sums.cosineSlope);
    if (share < 1.0) {
        highp vec2 turning = sums.sines * slope -
                             sums.cosines * btFluidSolve(sums.jacobian, sums.sineSlope);
        highp vec2 bedSlope = vec2(dot(cell.perEast, cell.depths), dot(cell.perNorth, cell.depths));
        highp float square = max(sums.cosines * sums.cosines + sums.sines * sums.sines, 1e-15);
        slope = share * (turning * (sums.sines / square) + bedSlope * (sums.cosines / depth));
    } else {
        slope += sums.gainSlope;
    }
    highp vec3 jacobian = sums.jacobian;
    BtFluidSurface surface;
    surface.displacement = moved + up * (share * (sums.cosines + share * sums.lift));
    surface.normal = normalize(up - east * slope.x - north * slope.y);
    surface.squeeze = share * (1.0 - jacobian.x * jacobian.z + jacobian.y * jacobian.y);
    surface.foam = max(smoothstep(0.4 * 0.39, 0.39, share * sums.fall),
                       smoothstep(0.6, 0.95, share * sums.cosines / (0.39 * depth)));
    return surface;
}
)glsl";

const detail::WaveState& waveStateOf(const Water& water) {
    return detail::WaterBody::of(water).waveState();
}

/// Returns the texture of a water without a map, whose waves are the same everywhere and never
/// break.
ShoreTexture plainShoreTexture(const detail::WaveBank& bank) {
    ShoreTexture texture{2, 2, 1 + bank.count(), {}};
    for (int texel = 0; texel < 4 * texture.layers; ++texel) {
        texture.texels.insert(texture.texels.end(),
                              {texel < 4 ? float(detail::largestMeasure) : 1, 0});
    }
    return texture;
}

}  // namespace

std::string_view shoreShaderSource(ShaderLanguage language) {
    static const std::string glsl =
        std::string(waveShaderSource()).append(texelGlsl).append(shoreGlsl);
    static const std::string hlsl =
        std::string(waveShaderSource(ShaderLanguage::Hlsl)).append(texelHlsl) +
        detail::translateToHlsl(std::string(shoreGlsl));
    return language == ShaderLanguage::Glsl ? glsl : hlsl;
}

ShoreUniforms shoreUniforms(const Water& water, const btVector3& origin) {
    const detail::ShoreWaves* shore = waveStateOf(water).shore();
    if (shore == nullptr) return {{}, 0, {}, 0, {1, 1}, {}};
    const detail::LevelFrame& levelFrame = waveStateOf(water).bank().levelFrame;
    const auto inWorld = [&](const detail::MapPoint& vector) {
        const btVector3 v = levelFrame.toWorld(vector, 0);
        return std::array{float(v.x()), float(v.y()), float(v.z())};
    };
    const detail::ShoreGrid& grid = shore->grid();
    const detail::MapPoint texel = shore->onGrid(levelFrame.onMap(origin));
    return {inWorld(grid.columnsPerMeter),
            float(texel.east),
            inWorld(grid.rowsPerMeter),
            float(texel.north),
            {float(grid.columns - 1), float(grid.rows - 1)},
            {float(shore->recoveryPerCell().east), float(shore->recoveryPerCell().north)}};
}

ShoreTexture shoreTexture(const Water& water) {
    const detail::WaveBank& bank = waveStateOf(water).bank();
    const detail::ShoreWaves* shore = waveStateOf(water).shore();
    if (shore == nullptr) return plainShoreTexture(bank);
    const detail::ShoreGrid& grid = shore->grid();
    const std::size_t nodes = grid.depths.size();
    ShoreTexture texture{grid.columns, grid.rows, 1 + bank.count(), {}};
    texture.texels.resize(2 * nodes * (1 + bank.terms.size()));
    for (std::size_t node = 0; node < nodes; ++node) texture.texels[2 * node] = grid.depths[node];

    // The bank has the waves of both sets, each in its own order. Those that leave start with a
    // height.
    std::array<int, 2> taken{};
    for (std::size_t term = 0; term < bank.terms.size(); ++term) {
        const std::size_t set = bank.amplitude[term] > 0 ? 0 : 1;
        const detail::WaveField& field = *shore->sets()[set].field;
        const int wave = taken[set]++;
        float* texel = &texture.texels[2 * nodes * (1 + term)];
        for (int node = 0; node < static_cast<int>(nodes); ++node) {
            *texel++ = field.at(node)[wave];
            *texel++ = field.at(node)[field.count + wave];
        }
    }
    return texture;
}

std::uint64_t shoreTextureKey(const Water& water) {
    const detail::WaveState& waves = waveStateOf(water);
    detail::Hash hash;
    hash.add(waves.bank().count());
    if (waves.shore() == nullptr) return hash.value();
    hash.addBits(waves.shore()->grid().key);
    for (const detail::ShoreWaves::Set& set : waves.shore()->sets()) {
        hash.addBits(set.field != nullptr ? set.field->key : 0);
    }
    return hash.value();
}

}  // namespace bt_fluid
