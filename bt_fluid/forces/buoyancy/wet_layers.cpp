#include "bt_fluid/forces/buoyancy/wet_layers.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

/// A surface continues across adjoining waters, although its key changes.
bool isSameSurface(const DensityLayer& a, const DensityLayer& b) {
    return a.moving == b.moving && (a.density < 0) == (b.density < 0) &&
           (a.moving || btFabs(a.level - b.level) <= btScalar(1e-5) * (1 + btFabs(a.level)));
}

FormerLayer* predecessorOf(const DensityLayer& densityLayer, const DensityLayers& densityLayers,
                           FormerLayers& former) {
    for (FormerLayer& layer : former) {
        if (!layer.continued && layer.densityLayer.key == densityLayer.key) return &layer;
    }
    for (FormerLayer& layer : former) {
        const auto hasItsKey = [&](const DensityLayer& each) {
            return each.key == layer.densityLayer.key;
        };
        if (!layer.continued && isSameSurface(layer.densityLayer, densityLayer) &&
            std::none_of(densityLayers.begin(), densityLayers.end(), hasItsKey)) {
            return &layer;
        }
    }
    return nullptr;
}

}  // namespace

void WetLayers::resize(std::size_t count, ObjectPool<FurtherLayers>& pool) {
    if (count <= 1) {
        pool.giveBack(further_);
    } else {
        if (!further_) further_ = pool.take();
        further_->layers.resize(count - 1);
    }
    count_ = count;
}

void WetLayers::rearrange(const DensityLayers& densityLayers, bool fresh,
                          ObjectPool<FurtherLayers>& pool) {
    const bool wasWet = volume() > 0;
    FormerLayers few;
    FormerLayers& former = further_ ? further_->former : few;
    former.clear();
    for (std::size_t i = 0; i < count_ && !fresh; ++i) {
        const WetLayer& layer = (*this)[i];
        former.add({layer.hydroState.entrained.addedMass, layer.hydroState.memory,
                    layer.densityLayer, layer.joined, false});
    }
    // The borrowed memory holds the former layers, so it is given back only at the end.
    resize(std::max(count_, densityLayers.size()), pool);
    for (std::size_t i = 0; i < densityLayers.size(); ++i) {
        // Passing from one water into another causes no slamming.
        WetLayer& layer = (*this)[i] = {{}, densityLayers[i], fresh || wasWet};
        FormerLayer* last = predecessorOf(densityLayers[i], densityLayers, former);
        if (last == nullptr) continue;
        last->continued = true;
        layer.hydroState.entrained.addedMass =
            last->addedMass * std::abs(densityLayers[i].density / last->densityLayer.density);
        layer.hydroState.memory = last->memory;
        layer.joined = last->joined;
    }
    resize(densityLayers.size(), pool);
}

float WetLayers::volumeOfAll() const {
    float sum = 0;
    for (std::size_t i = 0; i < count_; ++i)
        sum += (*this)[i].hydroState.readOut.volume * (*this)[i].densityLayer.share;
    return max(sum, 0.0F);
}

ReadOutOf<float> WetLayers::readOut() const {
    ReadOutOf<float> sum{};
    for (std::size_t i = 0; i < count_; ++i) {
        const ReadOutOf<float>& layer = (*this)[i].hydroState.readOut;
        const DensityLayer& densityLayer = (*this)[i].densityLayer;
        const float sign = densityLayer.density < 0 ? -1.0F : 1.0F;
        sum.buoyancy += layer.buoyancy * sign;
        sum.pressureDrag += layer.pressureDrag * sign;
        sum.friction += layer.friction * sign;
        sum.waveDamping += layer.waveDamping * sign;
        sum.underWay += layer.underWay;
        sum.volumeMoment += layer.volumeMoment * densityLayer.share;
        sum.area += layer.area * densityLayer.share;
        sum.deepest = max(sum.deepest, layer.deepest);
    }
    sum.volume = volume();
    return sum;
}

EntrainedOf<float> WetLayers::entrained() const {
    EntrainedOf<float> sum{};
    for (std::size_t i = 0; i < count_; ++i) {
        sum.addedMass += (*this)[i].hydroState.entrained.addedMass;
        sum.slamImpulse += (*this)[i].hydroState.entrained.slamImpulse;
    }
    return sum;
}

void WetLayers::serialize(Archive& archive, const Waters* waters, ObjectPool<FurtherLayers>& pool) {
    constexpr std::size_t bytesEach = 302;
    const std::size_t count =
        archive.number(count_, archive.bytesLeft() / bytesEach, "the number of density layers");
    if (archive.loading()) resize(count, pool);
    for (std::size_t i = 0; i < count; ++i) {
        WetLayer layer = archive.saving() ? (*this)[i] : WetLayer{};
        DensityLayer& densityLayer = layer.densityLayer;
        archive.copies(layer.hydroState.entrained, layer.hydroState.readOut, layer.joined,
                       densityLayer.moving, AsDouble{densityLayer.level}, densityLayer.current,
                       densityLayer.density, densityLayer.share, densityLayer.key);
        if (archive.version() >= 2) archive.copies(layer.hydroState.memory);
        if (archive.version() >= 4) archive.copies(layer.hydroState.readOut.waterplane);
        if (waters != nullptr) {
            const std::size_t index = archive.number(
                archive.saving() ? waters->indexOf(densityLayer.waterBody->serial()) : 0,
                waters->size(), "a density layer's water");
            const bool exists = index < waters->size() && WaterBody::of((*waters)[index]).valid();
            archive.require(exists, "a density layer's water");
            if (exists) densityLayer.waterBody = &WaterBody::of((*waters)[index]);
        }
        if (archive.loading()) (*this)[i] = layer;
    }
}

}  // namespace bt_fluid::detail
