#include "bt_fluid/wave_shader.h"

#include <cmath>
#include <string>

#include "bt_fluid/fields/water/crest.h"
#include "bt_fluid/fields/water/shader_text.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid {

static_assert(detail::maxWaveTerms == 256 && sizeof(WaveUniforms) == 16 + 256 * 32,
              "The block in the GLSL has this size");

static_assert(detail::fullFoamFall == 0.39 && detail::firstFoamFall == 0.4 * 0.39,
              "The GLSL has these thresholds");

namespace {

/// This keeps to the part of GLSL that translateToHlsl can convert.
constexpr std::string_view waveGlsl = R"glsl(
struct BtFluidWave {
    highp vec3 direction;
    highp float perWavelength;
    highp float phase;
    highp float amplitude;
    highp float sway;
    highp float unused;
};

layout(std140) uniform BtFluidWaves {
    highp vec3 btFluidUp;
    highp int btFluidWaveCount;
    BtFluidWave btFluidWave[256];
};

struct BtFluidSurface {
    highp vec3 displacement;  // From the point of the calm surface, m.
    highp vec3 normal;
    // The share of its area that the surface has lost here: toward 1 on a sharp crest, and below
    // 0 in a trough. Sine waves leave it at 0.
    highp float squeeze;
    // From 0 to 1, on a crest that is steep enough to break.
    highp float foam;
};

BtFluidSurface btFluidSurface(highp vec3 calm, highp float resolution) {
    const highp float twoPi = 6.28318530718;
    highp vec3 up = btFluidUp;
    highp vec3 east = normalize(cross(up, abs(up.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    highp vec3 north = cross(up, east);
    highp vec3 displacement = vec3(0, 0, 0);
    highp float fall = 0.0;  // The downward acceleration, as a share of gravity.
    highp vec3 alongEast = east;
    highp vec3 alongNorth = north;
    for (int i = 0; i < btFluidWaveCount; ++i) {
        BtFluidWave wave = btFluidWave[i];
        highp float weight = smoothstep(1.5, 3.0, 1.0 / max(resolution * wave.perWavelength, 0.1));
        if (weight == 0.0) break;  // The longest come first.
        highp float turns = dot(wave.direction, calm) * wave.perWavelength + wave.phase;
        highp float angle = twoPi * (turns - round(turns));
        highp vec3 rise = weight * wave.amplitude * up;
        highp vec3 sway = weight * wave.sway * wave.direction;
        // The sway widens the troughs. The lift keeps the mean surface at the water's level.
        highp float lift = 0.5 * twoPi * wave.perWavelength * weight * wave.sway;
        displacement += rise * (cos(angle) + lift) - sway * sin(angle);
        highp vec3 change = twoPi * wave.perWavelength * (rise * sin(angle) + sway * cos(angle));
        fall += twoPi * wave.perWavelength * weight * wave.amplitude * cos(angle);
        alongEast -= change * dot(wave.direction, east);
        alongNorth -= change * dot(wave.direction, north);
    }
    highp vec3 area = cross(alongEast, alongNorth);
    BtFluidSurface surface;
    surface.displacement = displacement;
    surface.normal = normalize(area);
    surface.squeeze = 1.0 - dot(area, up);
    surface.foam = smoothstep(0.4 * 0.39, 0.39, fall);
    return surface;
}
)glsl";

}  // namespace

std::string_view waveShaderSource(ShaderLanguage language) {
    if (language == ShaderLanguage::Glsl) return waveGlsl;
    static const std::string hlsl = detail::translateToHlsl(std::string(waveGlsl));
    return hlsl;
}

WaveUniforms waveUniforms(const Water& water, const btVector3& origin, double secondsAhead) {
    const detail::WaterBody& waterBody = detail::WaterBody::of(water);
    const detail::LevelFrame& levelFrame = waterBody.waters().levelFrame();
    const detail::WaveBank& bank = waterBody.waveState().bank();
    const detail::WaveView view =
        waterBody.waveState().viewFrom(origin, waterBody.waters().time() + secondsAhead);
    const auto floats = [](const btVector3& vector) {
        return std::array{static_cast<float>(vector.x()), static_cast<float>(vector.y()),
                          static_cast<float>(vector.z())};
    };

    WaveUniforms uniforms{floats(levelFrame.up), bank.count(), {}};
    for (std::size_t i = 0; i < bank.terms.size(); ++i) {
        const detail::MapPoint turns{bank.turnsEast[i], bank.turnsNorth[i]};
        WaveUniforms::Term& term = uniforms.terms[i];
        term.direction = floats(levelFrame.toWorld(turns, 0).normalized());
        term.perWavelength = static_cast<float>(length(turns));
        term.phase = bank.phaseAt(i, view.origin, view.time);
        term.amplitude = bank.amplitude[i] + bank.change[i] * view.fade;
        term.sway = term.amplitude * std::hypot(bank.terms[i].swayEast, bank.terms[i].swayNorth);
    }
    return uniforms;
}

}  // namespace bt_fluid
