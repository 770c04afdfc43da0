#pragma once

#include <string>
#include <string_view>

namespace bt_fluid::detail {

/// Converts GLSL that keeps to the functions which both languages have.
inline std::string translateToHlsl(std::string source) {
    const auto replace = [&](std::string_view from, std::string_view to) {
        for (std::size_t at = 0; (at = source.find(from, at)) != std::string::npos; at += to.size())
            source.replace(at, from.size(), to);
    };
    replace("layout(std140) uniform", "cbuffer");
    replace("highp ", "");
    replace("vec2", "float2");
    replace("vec3", "float3");
    replace("vec4", "float4");
    return source;
}

}  // namespace bt_fluid::detail
