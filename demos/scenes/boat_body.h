#pragma once

#include "demos/scenes/boat_designs.h"
#include "demos/scenes/scene.h"

namespace bt_fluid::demos {

/// Adds a design's body, afloat at a place on the water and heading so far to the right of +x.
Object& addBoat(Scene& scene, std::string name, const BoatDesign& design, const btVector3& place,
                btScalar heading, Parts parts);

/// A moored racing mark.
void addMark(Scene& scene, const btVector3& place, const Color& color);

}  // namespace bt_fluid::demos
