#pragma once

#include "bt_fluid/core/object_pool.h"
#include "bt_fluid/forces/buoyancy/event_queue.h"
#include "bt_fluid/forces/buoyancy/wet_layers.h"

namespace bt_fluid::detail {

/// The resources that the buoyancy models of one environment share.
struct BuoyancyResources {
    EventQueue events;
    ObjectPool<FurtherLayers> furtherLayers;
    /// These keep the memory that a hull among many waters needs.
    ObjectPool<DensityLayerFinder> layerFinders;
};

}  // namespace bt_fluid::detail
