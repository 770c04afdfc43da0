#pragma once

#include <memory>

#include "bt_fluid/hydro/density_layers.h"
#include "bt_fluid/core/object_pool.h"
#include "bt_fluid/hydro/immersion.h"

namespace bt_fluid::detail {

/// A hull in one stratum.
struct WetLayer {
    SoakOf<float> soak;
    Stratum stratum;
    bool joined;  ///< The water in it is already moving with the hull, so there is no slam.
};

/// What a layer of the last substep hands on to the layer that takes its place.
struct FormerLayer {
    Sym6 addedMass;
    Stratum stratum;
    bool joined;
    bool continued;  ///< A new layer has taken its place.
};

using FormerLayers = SmallVector<FormerLayer, usualStrata>;

/// The memory that a hull borrows while it is in several strata.
struct FurtherLayers {
    SmallVector<WetLayer, usualStrata - 1> layers;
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

    void clear(Stock<FurtherLayers>& stock) { resize(0, stock); }
    /// Moves on to the strata of a new substep. `fresh` forgets the last. The stock is not touched
    /// unless there are several, or were.
    void take(const Strata& strata, bool fresh, Stock<FurtherLayers>& stock) {
        if (strata.size() == 1 && count_ == 1 && !fresh && first_.stratum.key == strata[0].key &&
            first_.stratum.density == strata[0].density) {
            first_.stratum = strata[0];
        } else if (!strata.empty() || count_ > 0) {
            rearrange(strata, fresh, stock);
        }
    }

    // Sums over the layers.
    float volume() const {
        return count_ == 1 ? first_.soak.readOut.volume * first_.stratum.share : volumeOfAll();
    }
    ReadOutOf<float> readOut() const;
    EntrainedOf<float> entrained() const;
    /// `waters` is null if they have changed since the strata were found.
    void carry(Archive& archive, const Waters* waters, Stock<FurtherLayers>& stock);

private:
    float volumeOfAll() const;
    void rearrange(const Strata& strata, bool fresh, Stock<FurtherLayers>& stock);
    void resize(std::size_t count, Stock<FurtherLayers>& stock);

    WetLayer first_{};
    std::size_t count_ = 0;
    std::unique_ptr<FurtherLayers> further_;
};

}  // namespace bt_fluid::detail
