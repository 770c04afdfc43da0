#pragma once

#include "demos/scenes/scene.h"
#include "demos/viewer/gl.h"

namespace bt_fluid::demos {

/// Draws the surface of a water: its sheet, moved by the library's wave shader.
class WaterPass {
public:
    /// What the surface lets through, reflects and is marked by.
    struct Surroundings {
        const Target& behind;
        const Target& mirror;
        btScalar mirrorLevel;
        const std::deque<DryRoom>& dryRooms;
    };

    WaterPass();

    void draw(const Frame& frame, const DrawnWater& water, const Surroundings& surroundings) const;

private:
    void setWaves(const Frame& frame, const Water& water) const;
    void setWakes(const Water& water) const;
    void setDryRooms(const std::deque<DryRoom>& rooms) const;

    Program program_;
    VertexArray layout_;
    Buffer vertices_;
    Buffer indices_{GL_ELEMENT_ARRAY_BUFFER};
    Buffer waves_{GL_UNIFORM_BUFFER};
    Buffer shore_{GL_UNIFORM_BUFFER};
    FloatLayers wakes_, shoreMap_;
    mutable std::optional<std::uint64_t> shoreKey_;  ///< Of what `shoreMap_` holds.
};

/// Sets the uniforms of water_body.glsl.
void setWaterBody(const Program& program, const DrawnWater& water);

}  // namespace bt_fluid::demos
