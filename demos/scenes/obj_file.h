#pragma once

#include <filesystem>

#include "bt_fluid/result.h"
#include "demos/scenes/mesh.h"

namespace bt_fluid::demos {

inline constexpr unsigned maxObjMegabytes = 128;

/// The faces of a Wavefront OBJ file. An error names the file, the cause and, where there is one,
/// the line.
Result<Triangles> readObj(const std::filesystem::path& path);

}  // namespace bt_fluid::demos
