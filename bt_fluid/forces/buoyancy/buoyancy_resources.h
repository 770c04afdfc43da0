#pragma once

#include <map>
#include <memory>

#include "bt_fluid/core/object_pool.h"
#include "bt_fluid/forces/buoyancy/event_queue.h"
#include "bt_fluid/forces/buoyancy/wet_layers.h"
#include "bt_fluid/forces/interior/interiors.h"

namespace bt_fluid::detail {

struct Layout;

/// The resources that the buoyancy models of one environment share.
struct BuoyancyResources {
    EventQueue<WaterEvent> events;
    EventQueue<SplashEvent> splashes;
    Interiors interiors;
    /// The compartments that are made of each shape's basins.
    std::map<std::weak_ptr<const std::vector<Basin>>, std::weak_ptr<const Layout>,
             std::owner_less<>>
        basinLayouts;
    ObjectPool<FurtherLayers> furtherLayers;
    /// These keep the memory that a hull among many waters needs.
    ObjectPool<DensityLayerFinder> layerFinders;
};

}  // namespace bt_fluid::detail
