#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "bt_fluid/export.h"
#include "bt_fluid/water.h"

namespace bt_fluid {

/// Selects the language of waveShaderSource() and shoreShaderSource().
enum class ShaderLanguage : std::uint8_t {
    Glsl,  ///< 3.30 or ES 3.00, to put after a shader's `#version` line.
    Hlsl,  ///< Shader model 4 or later. The block is a cbuffer, and vec3 is float3.
};

/// Returns shader code that declares the uniform block `BtFluidWaves` and
///
///     BtFluidSurface btFluidSurface(vec3 calm, float resolution);
///
/// which takes a point of the calm surface, relative to the origin given to waveUniforms, and
/// returns its `displacement`, `normal`, `squeeze` and `foam`. The moved point lies on the surface
/// of Water::heightAt. Pass the mesh's spacing as `resolution` to fade out shorter waves, or 0 to
/// keep all.
BT_FLUID_API std::string_view waveShaderSource(ShaderLanguage language = ShaderLanguage::Glsl);

/// The bytes of the uniform block `BtFluidWaves`, in std140 and cbuffer layout: upload it whole.
struct WaveUniforms {
    /// One wave, in the form that the shader sums.
    struct Term {
        std::array<float, 3> direction;  ///< The unit direction of travel, in world space.
        float perWavelength;             ///< 1/m
        float phase;                     ///< At the origin, in cycles.
        float amplitude;                 ///< m
        float sway;                      ///< Steepness times amplitude, m.
        float unused;                    ///< Pads the term to 32 bytes.
    };

    std::array<float, 3> up;               ///< The unit vector opposite to gravity.
    std::int32_t count;                    ///< The number of terms that are in use.
    std::array<Term, 2 * maxWaves> terms;  ///< A fade needs both the old and the new waves.
};

/// Returns a water's waves at the environment's time plus `secondsAhead`. The shader works in
/// floats, so put `origin` near the camera.
BT_FLUID_API WaveUniforms waveUniforms(const Water& water, const btVector3& origin,
                                       double secondsAhead = 0);

}  // namespace bt_fluid
