#include "bt_fluid/water/wet_layers.h"

#include <cmath>

namespace bt_fluid::detail {

void WetLayers::resize(std::size_t count, Stock<FurtherLayers>& stock) {
    if (count <= 1) {
        stock.giveBack(further_);
    } else if (!further_) {
        further_ = stock.take();
    }
    count_ = count;
}

void WetLayers::rearrange(const Strata& strata, std::size_t count, bool fresh,
                          Stock<FurtherLayers>& stock) {
    const bool wasWet = volume() > 0;
    std::array<WetLayer, mostStrata> next;
    for (std::size_t i = 0; i < count; ++i) {
        // To pass from one water into another is no impact.
        next[i] = {{}, strata[i], fresh || wasWet};
        for (std::size_t j = 0; j < count_ && !fresh; ++j) {
            const WetLayer& last = (*this)[j];
            if (last.stratum.key != strata[i].key) continue;
            next[i].soak.entrained.addedMass =
                last.soak.entrained.addedMass * std::abs(strata[i].density / last.stratum.density);
            next[i].joined = last.joined;
        }
    }
    resize(count, stock);
    for (std::size_t i = 0; i < count; ++i) (*this)[i] = next[i];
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
