#include "demos/desktop/screenshot.h"

#include <stb_image_write.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace bt_fluid::demos {

void saveScreenshot(Viewer& viewer, const std::string& path) {
    // A hidden window need not keep what is drawn into it.
    const Target picture(Target::Kind::Light, viewer.window().size());
    viewer.drawStill(picture);
    const auto [width, height] = picture.size();
    std::vector<unsigned char> pixels(static_cast<std::size_t>(width) *
                                      static_cast<std::size_t>(height) * 3);
    picture.bind();
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    stbi_flip_vertically_on_write(1);
    if (stbi_write_png(path.c_str(), width, height, 3, pixels.data(), width * 3) == 0) {
        throw std::runtime_error("Cannot write " + path + ": " + std::strerror(errno));
    }
}

}  // namespace bt_fluid::demos
