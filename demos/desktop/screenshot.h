#pragma once

#include <string>

#include "demos/viewer/viewer.h"

namespace bt_fluid::demos {

/// Draws the viewer's scene as it stands into a PNG file. Throws if it cannot.
void saveScreenshot(Viewer& viewer, const std::string& path);

}  // namespace bt_fluid::demos
