#include "bt_fluid/hydro/density_layers.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "bt_fluid/fields/water/water_query.h"

namespace bt_fluid::detail {
namespace {

constexpr btScalar infinity = std::numeric_limits<btScalar>::infinity();

/// Finds the heights of a region's bottom and lid on the vertical through the hull's centre, and
/// adds its sides to the outline. Returns false if the hull is beside the region.
bool boundByRegion(const Region& region, const btVector3& center, const LevelFrame& levelFrame,
                   const Footprint& footprint, btScalar& bottom, btScalar& lid,
                   Footprint::Outline& outline) {
    const btMatrix3x3& basis = region.pose().getBasis();
    const btVector3& origin = region.pose().getOrigin();
    const btVector3 rising = levelFrame.up * basis;
    const int vertical = rising.closestAxis();
    for (int axis = 0; axis < 3; ++axis) {
        const btVector3 direction = basis.getColumn(axis);
        const double half = region.halfExtents()[axis];
        double place = 0;
        for (int i = 0; i < 3; ++i) place += (double{center[i]} - origin[i]) * direction[i];
        if (axis == vertical) {
            const double middle = levelFrame.heightOf(center) - place / rising[axis];
            bottom = static_cast<btScalar>(middle - half / btFabs(rising[axis]));
            lid = static_cast<btScalar>(middle + half / btFabs(rising[axis]));
        } else if (!footprint.bound(outline, half + place, levelFrame.onMap(direction)) ||
                   !footprint.bound(outline, half - place, levelFrame.onMap(-direction))) {
            return false;
        }
    }
    return true;
}

/// Does the same for a river's bed and its nearest bank or end, which is treated as straight.
bool boundByRiver(const WaterBody& waterBody, const HullBox& box, const Footprint& footprint,
                  btScalar& bottom, Footprint::Outline& outline) {
    const RiverPath& riverPath = waterBody.riverPath();
    const MapPoint place = waterBody.waters().levelFrame().onMap(box.center);
    const RiverPath::Section section = riverPath.at(place);
    btSetMax(bottom, btScalar(waterBody.settings().level + section.height - section.depth));
    const double size = box.halfExtents.length();
    if (std::abs(section.inset) >= size) return section.inset > 0;

    const double step = size / 64;
    const auto slopeAlong = [&](double east, double north) {
        return (riverPath.at({place.east + east, place.north + north}).inset -
                riverPath.at({place.east - east, place.north - north}).inset) /
               (2 * step);
    };
    return footprint.bound(outline, section.inset, {slopeAlong(step, 0), slopeAlong(0, step)});
}

/// Adds a depth map's shoreline, which is treated as straight and is looked for along the slope
/// of the bed. Returns false if the hull is on land.
bool boundByLand(const WaterBody& waterBody, const HullBox& box, const Footprint& footprint,
                 Footprint::Outline& outline) {
    const LevelFrame& levelFrame = waterBody.waters().levelFrame();
    const auto depthAt = [&](const btVector3& offset) {
        return waterBody.depthAt(box.center + offset);
    };
    const auto slopeAlong = [&](const btVector3& axis) {
        const btScalar reach = btMax(box.reach(axis), SIMD_EPSILON);
        return (double{depthAt(axis * reach)} - depthAt(axis * -reach)) / reach;
    };
    const bool afloat = waterBody.depthAt(box.center) > 0;
    const MapPoint slope{slopeAlong(levelFrame.east), slopeAlong(levelFrame.north)};
    if (!(length(slope) > 0)) return afloat;
    const MapPoint seaward{slope.east / length(slope), slope.north / length(slope)};
    const btVector3 across = levelFrame.toWorld(seaward, 0) * (afloat ? -1 : 1);
    const auto isPast = [&](btScalar distance) {
        return (depthAt(across * distance) > 0) != afloat;
    };
    btScalar before = 0;
    btScalar past = box.reach(across);
    if (!isPast(past)) return afloat;
    for (int halving = 0; halving < 12; ++halving) {
        const btScalar middle = (before + past) / 2;
        (isPast(middle) ? past : before) = middle;
    }
    return footprint.bound(outline, afloat ? past : -past, seaward);
}

std::uint64_t boundaryIdOf(const WaterBody& owner, bool atTop) {
    return 2 * owner.serial() + (atTop ? 1 : 0);
}

}  // namespace

const DensityLayers& DensityLayerFinder::findLayers(
    const std::vector<const WaterBody*>& waterBodies, const HullBox& box) {
    densityLayers_.clear();
    if (waterBodies.empty()) return densityLayers_;
    const LevelFrame& levelFrame = waterBodies[0]->waters().levelFrame();
    const btScalar reach = box.reach(levelFrame.up) + box.travel;
    box_ = &box;
    low_ = levelFrame.up.dot(box.center) - reach;
    high_ = low_ + 2 * reach;
    tolerance_ = btScalar(4e-5) * reach;
    footprint_.reset(box, levelFrame);
    spans_.clear();
    samples_.clear();
    boundaries_.clear();

    const bool alone = waterBodies.size() == 1;
    for (auto next = waterBodies.rbegin(); next != waterBodies.rend(); ++next) {
        const WaterBody& waterBody = **next;
        Span span;
        Footprint::Outline outline;
        if (!findSpan(waterBody, alone, span, outline)) continue;
        if (alone && outline.count == 0 && span.open && span.bottom == -infinity) {
            densityLayers_.add({&waterBody,
                                (boundaryIdOf(waterBody, true) << 32) + waterBody.serial(),
                                waterBody.settings().current, span.top,
                                static_cast<float>(waterBody.density()), 1, !waterBody.flat()});
            return densityLayers_;
        }
        spans_.add(span);
        footprint_.add(outline);
    }
    if (spans_.empty()) return densityLayers_;

    footprint_.forEachCell(*this);
    std::sort(boundaries_.begin(), boundaries_.end(), [](const Boundary& a, const Boundary& b) {
        return a.height != b.height ? a.height > b.height : a.id > b.id;
    });
    for (const Boundary& boundary : boundaries_) addDensityLayers(boundary);
    return densityLayers_;
}

/// Returns false if the water cannot touch the hull.
bool DensityLayerFinder::findSpan(const WaterBody& waterBody, bool alone, Span& span,
                                  Footprint::Outline& outline) {
    const bool dry = !isWet(&waterBody);
    if (!dry && waterBody.highest() < low_) return false;
    span = {&waterBody, -infinity, infinity, false};
    outline.count = 0;
    if (waterBody.region().bounded() &&
        !boundByRegion(waterBody.region(), box_->center, waterBody.waters().levelFrame(),
                       footprint_, span.bottom, span.top, outline)) {
        return false;
    }
    if (!waterBody.riverPath().empty() &&
        !boundByRiver(waterBody, *box_, footprint_, span.bottom, outline)) {
        return false;
    }
    if (waterBody.seaBed().hasLand() && !boundByLand(waterBody, *box_, footprint_, outline)) {
        return false;
    }

    if (!dry) {
        const bool needsHeight = !waterBody.flat() && (!alone || span.top < waterBody.highest());
        const btScalar surface =
            needsHeight ? sampleAtCenter(waterBody).surface : waterBody.highest();
        // A lid has no effect on a hull that is entirely below it.
        span.open = surface <= span.top || span.top >= high_;
        // A crest may reach another part of the hull than its centre.
        if (span.open) span.top = btMax(surface, low_);
    }
    if (span.top < low_ || span.bottom >= btMin(high_, span.top)) return false;
    if (span.bottom <= low_) span.bottom = -infinity;
    return true;
}

DensityLayerFinder::CenterSample DensityLayerFinder::sampleAtCenter(const WaterBody& waterBody) {
    for (const CenterSample& sample : samples_) {
        if (sample.pattern == waterBody.pattern()) return sample;
    }
    CenterSample sample{waterBody.pattern(), 0, {0, 0, 0}};
    waterBody.surfaceAt(&box_->center, 1, &sample.surface, nullptr);
    waterBody.velocitiesAt(&box_->center, 1, &sample.velocity);
    return samples_.add(sample);
}

/// Walks down through one cell. Where waters overlap, the one that was added last fills the cell.
void DensityLayerFinder::visit(double share, const std::uint32_t* first,
                               const std::uint32_t* last) {
    const Span* above = nullptr;
    for (btScalar height = high_; height > -infinity;) {
        // An interval that is thinner than the tolerance is skipped.
        const btScalar under = height - tolerance_;
        const Span* below = nullptr;
        btScalar next = -infinity;
        for (const std::uint32_t* index = first; index != last; ++index) {
            const Span& span = spans_[*index];
            if (below == nullptr && under <= span.top && under > span.bottom) below = &span;
            if (span.top < under) btSetMax(next, span.top);
            if (span.bottom < under) btSetMax(next, span.bottom);
        }
        const bool atTop = below != nullptr && (above == nullptr || below->top <= height);
        if (below != above) addBoundary(atTop ? below->top : height, atTop, above, below, share);
        above = below;
        height = next;
    }
}

void DensityLayerFinder::addBoundary(btScalar height, bool atTop, const Span* above,
                                     const Span* below, double share) {
    const auto isWater = [](const Span* span) { return span != nullptr && isWet(span->waterBody); };
    if (!isWater(above) && !isWater(below)) return;
    if (isWater(above) && isWater(below) &&
        above->waterBody->pattern() == below->waterBody->pattern() &&
        above->waterBody->settings().density == below->waterBody->settings().density) {
        return;
    }
    const Span& owner = atTop ? *below : *above;
    const WaterBody* moving =
        atTop && owner.open && !owner.waterBody->flat() ? owner.waterBody : nullptr;
    const btScalar viscosity = (isWater(below) ? below : above)->waterBody->settings().viscosity;

    Boundary* boundary =
        std::find_if(boundaries_.begin(), boundaries_.end(), [&](const Boundary& each) {
            if (each.viscosity != viscosity || (each.moving == nullptr) != (moving == nullptr)) {
                return false;
            }
            return moving != nullptr ? each.moving->pattern() == moving->pattern()
                                     : btFabs(each.height - height) <= tolerance_;
        });
    if (boundary == boundaries_.end()) {
        boundary = &boundaries_.add({moving, 0, height, viscosity, {}, {}});
    }
    boundary->id = std::max(boundary->id, boundaryIdOf(*owner.waterBody, atTop));
    if (isWater(above)) mix(above, share, moving != nullptr, boundary->above);
    if (isWater(below)) mix(below, share, moving != nullptr, boundary->below);
}

void DensityLayerFinder::mix(const Span* span, double share, bool moving, Mixture& mixture) {
    const WaterBody& waterBody = *span->waterBody;
    if (mixture.waterBody == nullptr || takesPrecedence(waterBody, *mixture.waterBody)) {
        mixture.waterBody = &waterBody;
    }
    const double density = share * waterBody.density();
    const btVector3 current = moving || waterBody.flat() ? waterBody.settings().current
                                                         : sampleAtCenter(waterBody).velocity;
    mixture.share += share;
    mixture.density += density;
    for (int i = 0; i < 3; ++i) mixture.momentum[i] += density * current[i];
}

/// Adds the water below a boundary and subtracts the water above it. If both have the same current,
/// one layer holds the difference of their densities.
void DensityLayerFinder::addDensityLayers(const Boundary& boundary) {
    const auto currentOf = [](const Mixture& mixture) {
        return btVector3(btScalar(mixture.momentum[0] / mixture.density),
                         btScalar(mixture.momentum[1] / mixture.density),
                         btScalar(mixture.momentum[2] / mixture.density));
    };
    const auto add = [&](const Mixture& mixture, double density, double share) {
        densityLayers_.add({mixture.waterBody, (boundary.id << 32) + mixture.waterBody->serial(),
                            currentOf(mixture), boundary.height, static_cast<float>(density),
                            static_cast<float>(share), boundary.moving != nullptr});
    };
    const Mixture& above = boundary.above;
    const Mixture& below = boundary.below;
    const bool both = above.density > 0 && below.density > 0;
    if (both && (boundary.moving != nullptr || currentOf(above).distance(currentOf(below)) <=
                                                   1e-6F * currentOf(below).length())) {
        const double step = below.density - above.density;
        if (std::abs(step) > 1e-6 * below.density) add(below, step, below.share - above.share);
        return;
    }
    if (below.density > 0) add(below, below.density, below.share);
    if (above.density > 0) add(above, -above.density, -above.share);
}

}  // namespace bt_fluid::detail
