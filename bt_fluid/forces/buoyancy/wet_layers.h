#pragma once

#include <memory>

#include "bt_fluid/core/object_pool.h"
#include "bt_fluid/hydro/density_layers.h"
#include "bt_fluid/hydro/immersion.h"

namespace bt_fluid::detail {

/// A hull in one stratum.
struct WetLayer {
    HydroStateOf<float> hydroState;
    DensityLayer densityLayer;
    bool joined;  ///< The water in it is already moving with the hull, so there is no slam.
};

/// What a layer of the last substep hands on to the layer that takes its place.
struct FormerLayer {
    Sym6 addedMass;
    DensityLayer densityLayer;
    bool joined;
    bool continued;  ///< A new layer has taken its place.
};

using FormerLayers = SmallVector<FormerLayer, usualLayerCount>;

/// The memory that a hull borrows while it is in several strata.
struct FurtherLayers {
    SmallVector<WetLayer, usualLayerCount - 1> layers;
    FormerLayers former;
};

/// The strata that a hull is in, each with what it carries from step to step. Nearly every body is
/// in one or none, so room for the rest is borrowed.
class WetLayers {
public:
    std::size_t size() const { return count_; }
    bool empty() const { return count_ == 0; }
    WetLayer& operator[](std::size_t i) { return i == 0 ? first_ : further_->layers[i - 1]; }
    const WetLayer& operator[](std::size_t i) const {
        return i == 0 ? first_ : further_->layers[i - 1];
    }

    void clear(ObjectPool<FurtherLayers>& pool) { resize(0, pool); }
    /// Moves on to the strata of a new substep. `fresh` forgets the last. The stock is not touched
    /// unless there are several, or were.
    void take(const DensityLayers& densityLayers, bool fresh, ObjectPool<FurtherLayers>& pool) {
        if (densityLayers.size() == 1 && count_ == 1 && !fresh &&
            first_.densityLayer.key == densityLayers[0].key &&
            first_.densityLayer.density == densityLayers[0].density) {
            first_.densityLayer = densityLayers[0];
        } else if (!densityLayers.empty() || count_ > 0) {
            rearrange(densityLayers, fresh, pool);
        }
    }

    // Sums over the layers.
    float volume() const {
        return count_ == 1 ? first_.hydroState.readOut.volume * first_.densityLayer.share
                           : volumeOfAll();
    }
    ReadOutOf<float> readOut() const;
    EntrainedOf<float> entrained() const;
    /// `waters` is null if they have changed since the strata were found.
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
