#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/wave_shader.h"

namespace bt_fluid {

/// Returns all of waveShaderSource, followed by the uniform block `BtFluidShore`, the texture
/// `btFluidShoreMap` and
///
///     BtFluidSurface btFluidShoreSurface(vec3 calm, float resolution);
///     float btFluidShoreDepth(vec3 calm);
///
/// The first is btFluidSurface for a water with a DepthMap, and the second is Water::depthAt. Both
/// also serve a water without a map, whose depth they take as 1e9.
BT_FLUID_API std::string_view shoreShaderSource(ShaderLanguage language = ShaderLanguage::Glsl);

/// The bytes of the uniform block `BtFluidShore`, in std140 and cbuffer layout: upload it whole.
struct ShoreUniforms {
    std::array<float, 3> columnsPerMeter;  ///< The gradient of the column in world space.
    float column;                          ///< The origin's column in the texture.
    std::array<float, 3> rowsPerMeter;     ///< The gradient of the row in world space.
    float row;                             ///< The origin's row in the texture.
    std::array<float, 2> lastTexel;        ///< Its column and row.
    /// Beyond the texture's edges, the waves regain this share of their height with each texel.
    std::array<float, 2> recovery;
};

/// Returns the block for a water's DepthMap. `origin` is the one that is given to waveUniforms.
BT_FLUID_API ShoreUniforms shoreUniforms(const Water& water, const btVector3& origin);

/// The contents of `btFluidShoreMap`: a 2D texture array with two floats in each texel (GL_RG32F or
/// DXGI_FORMAT_R32G32_FLOAT), no mipmaps and no filtering.
struct ShoreTexture {
    ///@{

    /// The size in texels. There is one layer for the depth, and one for each wave.
    int width = 0, height = 0, layers = 0;
    ///@}
    /// A texel starts at `2 * ((layer * height + row) * width + column)`. Layer 0 has the depth.
    /// Layer 1 + i has the factor on the amplitude of term i of WaveUniforms, and the cycles added
    /// to its phase.
    std::vector<float> texels;
};

/// This copies the whole texture, so call it only when shoreTextureKey has changed.
BT_FLUID_API ShoreTexture shoreTexture(const Water& water);
/// Returns a number that changes when the texture does: with the map, the waves or gravity, and as
/// a fade starts or ends. It is cheap enough for every frame.
BT_FLUID_API std::uint64_t shoreTextureKey(const Water& water);

}  // namespace bt_fluid
