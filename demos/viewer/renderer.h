#pragma once

#include <memory>

#include "demos/scenes/scene.h"
#include "demos/viewer/solid_pass.h"
#include "demos/viewer/spray_pass.h"
#include "demos/viewer/water_pass.h"

namespace bt_fluid::demos {

/// What one picture shows.
struct Shot {
    const Scene& scene;
    const Overlay& overlay;
    Viewpoint viewpoint;
    Size size;       ///< The output's, in pixels.
    Size sceneSize;  ///< The scene is drawn at this size, and scaled to the output.
    const Object* highlighted = nullptr;
    const Target* output = nullptr;  ///< Null for the window. It is left bound.
};

/// Draws a scene: shadows, the mirror image, solids and sky, water, lines.
class Renderer {
public:
    Renderer();

    void draw(const Shot& shot);

private:
    struct Targets {
        explicit Targets(Size size);

        Target scene;
        Target behindWater;
        Target mirror;
    };

    void drawMirrorImage(const Frame& frame, btScalar level, const Target& mirror) const;
    void drawWaters(const Frame& frame, const Scene& scene, const Targets& targets) const;
    void drawLines(const Frame& frame, const std::vector<Line>& lines) const;
    void develop(const Frame& frame, const Shot& shot, const Target& light) const;
    void fillScreen() const;

    SolidPass solids_;
    WaterPass water_;
    SprayPass spray_;
    Program sky_;
    Program line_;
    Program develop_;
    VertexArray noVertices_;
    VertexArray lineLayout_;
    Buffer lineBuffer_;
    Target shadowMap_{Target::Kind::ShadowMap, {2048, 2048}};
    std::unique_ptr<Targets> targets_;
};

}  // namespace bt_fluid::demos
