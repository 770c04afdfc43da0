#include "bt_fluid/forces/buoyancy/wet_layers.h"

#include <algorithm>
#include <cmath>

namespace bt_fluid::detail {
namespace {

/// A surface goes on across adjoining waters, though its key changes with them.
bool isSameSurface(const Stratum& a, const Stratum& b) {
    return a.moving == b.moving && (a.density < 0) == (b.density < 0) &&
           (a.moving || btFabs(a.level - b.level) <= btScalar(1e-5) * (1 + btFabs(a.level)));
}

FormerLayer* predecessorOf(const Stratum& stratum, const Strata& strata, FormerLayers& former) {
    for (FormerLayer& layer : former) {
        if (!layer.continued && layer.stratum.key == stratum.key) return &layer;
    }
    for (FormerLayer& layer : former) {
        const auto hasItsKey = [&](const Stratum& each) { return each.key == layer.stratum.key; };
        if (!layer.continued && isSameSurface(layer.stratum, stratum) &&
            std::none_of(strata.begin(), strata.end(), hasItsKey)) {
            return &layer;
        }
    }
    return nullptr;
}

}  // namespace

void WetLayers::resize(std::size_t count, Stock<FurtherLayers>& stock) {
    if (count <= 1) {
        stock.giveBack(further_);
    } else {
        if (!further_) further_ = stock.take();
        further_->layers.resize(count - 1);
    }
    count_ = count;
}

void WetLayers::rearrange(const Strata& strata, bool fresh, Stock<FurtherLayers>& stock) {
    const bool wasWet = volume() > 0;
    FormerLayers few;
    FormerLayers& former = further_ ? further_->former : few;
    former.clear();
    for (std::size_t i = 0; i < count_ && !fresh; ++i) {
        const WetLayer& layer = (*this)[i];
        former.add({layer.soak.entrained.addedMass, layer.stratum, layer.joined, false});
    }
    // The borrowed memory holds the former layers, so it is given back only at the end.
    resize(std::max(count_, strata.size()), stock);
    for (std::size_t i = 0; i < strata.size(); ++i) {
        // To pass from one water into another is no impact.
        WetLayer& layer = (*this)[i] = {{}, strata[i], fresh || wasWet};
        FormerLayer* last = predecessorOf(strata[i], strata, former);
        if (last == nullptr) continue;
        last->continued = true;
        layer.soak.entrained.addedMass =
            last->addedMass * std::abs(strata[i].density / last->stratum.density);
        layer.joined = last->joined;
    }
    resize(strata.size(), stock);
}

float WetLayers::volumeOfAll() const {
    float sum = 0;
    for (std::size_t i = 0; i < count_; ++i)
        sum += (*this)[i].soak.readOut.volume * (*this)[i].stratum.share;
    return greater(sum, 0.0F);
}

ReadOutOf<float> WetLayers::readOut() const {
    ReadOutOf<float> sum{};
    for (std::size_t i = 0; i < count_; ++i) {
        const ReadOutOf<float>& layer = (*this)[i].soak.readOut;
        const Stratum& stratum = (*this)[i].stratum;
        const float sign = stratum.density < 0 ? -1.0F : 1.0F;
        sum.buoyancy += layer.buoyancy * sign;
        sum.pressureDrag += layer.pressureDrag * sign;
        sum.friction += layer.friction * sign;
        sum.waveDamping += layer.waveDamping * sign;
        sum.underWay += layer.underWay;
        sum.volumeMoment += layer.volumeMoment * stratum.share;
        sum.area += layer.area * stratum.share;
        sum.deepest = greater(sum.deepest, layer.deepest);
    }
    sum.volume = volume();
    return sum;
}

EntrainedOf<float> WetLayers::entrained() const {
    EntrainedOf<float> sum{};
    for (std::size_t i = 0; i < count_; ++i) {
        sum.addedMass += (*this)[i].soak.entrained.addedMass;
        sum.slamImpulse += (*this)[i].soak.entrained.slamImpulse;
    }
    return sum;
}

}  // namespace bt_fluid::detail
