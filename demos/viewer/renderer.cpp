#include "demos/viewer/renderer.h"

#include <shaders.h>

#include <cmath>

namespace bt_fluid::demos {

namespace {

/// The shadow map's cube, around what the camera looks at.
btTransform shadowViewFor(const Viewpoint& viewpoint, const btVector3& sun, int mapSize) {
    // It grows in steps and moves by whole texels, so that the shadows' edges do not crawl.
    const btScalar reach = btPow(1.25F, std::ceil(btLog(viewpoint.distance()) / btLog(1.25F)));
    const btScalar depth = 6 * reach;
    const btVector3 right = btVector3(0, 1, 0).cross(sun).normalized();
    btMatrix3x3 axes;
    axes[0] = right / reach;
    axes[1] = sun.cross(right) / reach;
    axes[2] = -sun / depth;
    btVector3 center = axes * viewpoint.focus;
    const btScalar texel = 2 / btScalar(mapSize);
    for (int i = 0; i < 2; ++i) center[i] = std::round(center[i] / texel) * texel;
    return btTransform(axes, -center);
}

}  // namespace

Renderer::Targets::Targets(Size size)
    : scene(Target::Kind::Light, size),
      behindWater(Target::Kind::Light, size),
      mirror(Target::Kind::Light, {(size.width + 1) / 2, (size.height + 1) / 2}) {}

Renderer::Renderer()
    : sky_({shaders::screen_vert}, {shaders::noise_glsl, shaders::light_glsl, shaders::sky_frag}),
      line_({shaders::line_vert}, {shaders::line_frag}),
      develop_({shaders::screen_vert}, {shaders::water_body_glsl, shaders::develop_frag}) {
    lineLayout_.attach(lineBuffer_, VertexArray::Rate::PerInstance, {3, 3, 3});
}

void Renderer::draw(const Shot& shot) {
    Frame frame{shot.viewpoint, shot.sceneSize, shot.scene.environment().time(),
                btVector3(-0.72F, 0.62F, 0.3F).normalized()};
    frame.shadowView = shadowViewFor(frame.viewpoint, frame.sun, shadowMap_.size().width);
    if (!targets_ || !(targets_->scene.size() == frame.size)) {
        targets_ = std::make_unique<Targets>(frame.size);
    }

    for (const Object& object : shot.scene.objects()) {
        solids_.add(object.parts, object.pose(), &object == shot.highlighted);
    }
    solids_.add(shot.overlay.parts, btTransform::getIdentity(), false);
    solids_.upload();

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    shadowMap_.clear();
    solids_.drawShadows(frame);
    frame.shadowMap = shadowMap_.depth();

    targets_->scene.clear();
    solids_.drawOpaque(frame, {});
    sky_.use(frame);
    fillScreen();
    if (shot.scene.waters().empty()) {
        solids_.drawTranslucent(frame, {});
    } else {
        drawWaters(frame, shot.scene, *targets_);
    }
    drawLines(frame, shot.overlay.lines);
    develop(frame, shot, targets_->scene);
}

void Renderer::drawMirrorImage(const Frame& frame, btScalar level, const Target& mirror) const {
    const btTransform flip(btMatrix3x3::getIdentity().scaled({1, -1, 1}), {0, 2 * level, 0});
    Frame mirrored = frame;
    mirrored.viewpoint.pose = flip * frame.viewpoint.pose;
    mirrored.viewpoint.focus = flip(frame.viewpoint.focus);
    mirrored.size = mirror.size();
    mirror.clear();
    glFrontFace(GL_CW);
    solids_.drawOpaque(mirrored, {{0, 1, 0}, -level});
    glFrontFace(GL_CCW);
}

void Renderer::drawWaters(const Frame& frame, const Scene& scene, const Targets& targets) const {
    const btScalar level = scene.waters().front().water->settings().level;
    const btScalar eyeSide = frame.viewpoint.eye().y() > level ? 1 : -1;
    solids_.drawTranslucent(frame, {{0, -eyeSide, 0}, eyeSide * level});
    drawMirrorImage(frame, level, targets.mirror);
    targets.scene.copyTo(targets.behindWater);
    for (const DrawnWater& water : scene.waters()) {
        water_.draw(frame, water, {targets.behindWater, targets.mirror, level, scene.dryRooms()});
    }
    solids_.drawTranslucent(frame, {{0, eyeSide, 0}, -eyeSide * level});
    spray_.draw(frame, scene.splashes());
}

void Renderer::drawLines(const Frame& frame, const std::vector<Line>& lines) const {
    if (lines.empty()) return;
    lineBuffer_.fill(lines, GL_STREAM_DRAW);
    lineLayout_.bind();
    line_.use(frame);
    line_.set("uWidth", btMax(frame.size.height / 450.0, 1.5));
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    // What is hidden, inside a body or under water, still shows faintly.
    for (const auto& [test, opacity] : {std::pair{GL_GREATER, 0.4}, std::pair{GL_LEQUAL, 1.0}}) {
        glDepthFunc(test);
        line_.set("uOpacity", opacity);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(lines.size()));
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void Renderer::develop(const Frame& frame, const Shot& shot, const Target& light) const {
    if (shot.output) {
        shot.output->bind();
    } else {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, shot.size.width, shot.size.height);
    }
    glDisable(GL_DEPTH_TEST);
    develop_.use(frame);
    develop_.set("uSamples", shot.sceneSize.height > shot.size.height ? 2 : 1);
    develop_.setTexture("uScene", 1, light.color());
    develop_.setTexture("uSceneDepth", 2, light.depth());
    develop_.set("uUnderWater", false);
    const Water* around = shot.scene.environment().waterAt(frame.viewpoint.eye());
    for (const DrawnWater& water : shot.scene.waters()) {
        if (water.water != around) continue;
        develop_.set("uUnderWater", true);
        setWaterBody(develop_, water);
    }
    fillScreen();
}

void Renderer::fillScreen() const {
    noVertices_.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace bt_fluid::demos
