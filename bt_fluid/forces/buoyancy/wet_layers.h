#pragma once

#include <memory>

#include "bt_fluid/core/object_pool.h"
#include "bt_fluid/hydro/density_layers.h"
#include "bt_fluid/hydro/immersion.h"

namespace bt_fluid::detail {

/// The state of a hull in one density layer.
struct WetLayer {
    HydroStateOf<float> hydroState;
    DensityLayer densityLayer;
    bool joined;  ///< True if the water already moves with the hull, so that there is no slamming.
};

/// The state that a layer of the last substep passes to the layer that replaces it.
struct FormerLayer {
    Sym6 addedMass;
    Memory memory;
    DensityLayer densityLayer;
    bool joined;
    bool continued;  ///< True once a new layer has replaced it.
};

using FormerLayers = SmallVector<FormerLayer, usualLayerCount>;

/// The memory that a hull borrows while it is in several density layers.
struct FurtherLayers {
    SmallVector<WetLayer, usualLayerCount - 1> layers;
    FormerLayers former;
};

/// The density layers that a hull is in, each with its state. Nearly every body is in at most one,
/// so the memory for the others is borrowed from a pool.
class WetLayers {
public:
    std::size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    WetLayer& operator[](std::size_t i) { return i == 0 ? first_ : further_->layers[i - 1]; }
    const WetLayer& operator[](std::size_t i) const {
        return i == 0 ? first_ : further_->layers[i - 1];
    }

    void clear(ObjectPool<FurtherLayers>& pool) { resize(0, pool); }
    /// Switches to the layers of a new substep. `fresh` discards the old state. The pool is used
    /// only if there are or were several layers.
    void take(const DensityLayers& densityLayers, bool fresh, ObjectPool<FurtherLayers>& pool) {
        if (densityLayers.size() == 1 && count_ == 1 && !fresh &&
            first_.densityLayer.key == densityLayers[0].key &&
            first_.densityLayer.density == densityLayers[0].density) {
            first_.densityLayer = densityLayers[0];
        } else if (!densityLayers.empty() || count_ > 0) {
            rearrange(densityLayers, fresh, pool);
        }
    }

    // These return sums over the layers.
    float volume() const {
        return count_ == 1 ? first_.hydroState.readOut.volume * first_.densityLayer.share
                           : volumeOfAll();
    }
    ReadOutOf<float> readOut() const;
    EntrainedOf<float> entrained() const;
    /// `waters` is null if they have changed since the layers were found.
    void serialize(Archive& archive, const Waters* waters, ObjectPool<FurtherLayers>& pool);

private:
    float volumeOfAll() const;
    void rearrange(const DensityLayers& densityLayers, bool fresh, ObjectPool<FurtherLayers>& pool);
    void resize(std::size_t count, ObjectPool<FurtherLayers>& pool);

    WetLayer first_{};
    std::size_t count_ = 0;
    std::unique_ptr<FurtherLayers> further_;
};

}  // namespace bt_fluid::detail
