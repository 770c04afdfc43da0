#include "demos/viewer/spray_pass.h"

#include <shaders.h>

#include <algorithm>

namespace bt_fluid::demos {

namespace {

/// Thousands of splashes at once share the drops, or they would stall the frame and white it out.
int dropsInEachOf(std::size_t bursts) {
    return std::clamp(100000 / static_cast<int>(bursts), 1, 220);
}

/// The attributes of spray.vert.
struct Burst {
    Float3 position;
    Float3 drift;
    float age, radius, speed, seed;
};

}  // namespace

SprayPass::SprayPass()
    : program_({shaders::noise_glsl, shaders::spray_vert},
               {shaders::noise_glsl, shaders::spray_frag}) {
    layout_.attach(bursts_, VertexArray::Rate::PerInstance, {3, 3, 4});
}

void SprayPass::draw(const Frame& frame, const std::deque<Splash>& splashes) const {
    std::vector<Burst> bursts;
    for (const Splash& splash : splashes) {
        const double age = frame.time - splash.time;
        if (age > 2 * splash.spraySpeed / standardGravity) continue;
        bursts.push_back({floatsOf(splash.position), floatsOf(splash.drift + splash.throwing),
                          static_cast<float>(age), static_cast<float>(splash.radius),
                          static_cast<float>(splash.spraySpeed),
                          static_cast<float>(splash.number % 4096)});
    }
    if (bursts.empty()) return;
    bursts_.fill(bursts, GL_STREAM_DRAW);
    layout_.bind();
    program_.use(frame);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3 * dropsInEachOf(bursts.size()),
                          static_cast<GLsizei>(bursts.size()));
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

}  // namespace bt_fluid::demos
