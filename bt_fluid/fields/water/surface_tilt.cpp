#include "bt_fluid/fields/water/surface_tilt.h"

#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

void SurfaceTilt::addFlow(const WaterBody& /*water*/, const btVector3& origin,
                          Probes& probes) const {
    for (int i = 0; i < probes.count; ++i) probes.add(i, {heightAt(origin + probes.offset.at(i))});
}

void SurfaceTilt::addSurface(const WaterBody& water, const btVector3* points,
                             SurfaceSamples& samples) const {
    const MapPoint slope = water.waters().levelFrame().onMap(gradient_);
    for (int i = 0; i < samples.count; ++i) {
        samples.height[i] += static_cast<float>(heightAt(points[i]));
        samples.slopeEast[i] += static_cast<float>(slope.east);
        samples.slopeNorth[i] += static_cast<float>(slope.north);
    }
}

}  // namespace bt_fluid::detail
