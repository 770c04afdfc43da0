#include "bt_fluid/water/strata.h"

#include <algorithm>
#include <limits>

#include "bt_fluid/sea/waters.h"

namespace bt_fluid::detail {
namespace {

constexpr btScalar endless = std::numeric_limits<btScalar>::infinity();
constexpr std::size_t mostWaters = 8;

/// One water on the vertical through a hull.
struct Span {
    const Liquid* liquid;
    btScalar bottom;
    btScalar top;
    btScalar share;  ///< Of the hull that is within its sides.
    bool open;       ///< The top is its own surface, and not its region's lid.
};

// A hull's box can stick out through a wall that the hull only touches, so half of it is used.
btScalar shareWithin(btScalar inset, btScalar reach) {
    return btClamped<btScalar>(btScalar(0.5) + inset / reach, 0, 1);
}

void boundByRegion(const Region& region, const HullBox& box, const btVector3& up, Span& span) {
    const btVector3 place = region.pose().invXform(box.center);
    const btVector3 rising = up * region.pose().getBasis();
    const int vertical = rising.closestAxis();
    for (int axis = 0; axis < 3; ++axis) {
        const btScalar half = region.halfExtents()[axis];
        if (axis == vertical) {
            const btScalar middle = up.dot(box.center) - place[axis] / rising[axis];
            span.bottom = middle - half / btFabs(rising[axis]);
            span.top = middle + half / btFabs(rising[axis]);
        } else {
            const btScalar reach = box.reach(region.pose().getBasis().getColumn(axis));
            span.share *=
                shareWithin(half - place[axis], reach) + shareWithin(half + place[axis], reach) - 1;
        }
    }
}

Span spanOf(const Liquid& liquid, const HullBox& box, const btVector3& up, bool needsHeight) {
    const WaterSettings& settings = liquid.settings();
    Span span{&liquid, -endless, endless, 1, false};
    if (settings.region.bounded()) boundByRegion(settings.region, box, up, span);
    if (!liquid.course().empty()) {
        const Course::Section section =
            liquid.course().at(liquid.waters().horizon().onMap(box.center));
        span.share *= shareWithin(btScalar(section.inset), box.halfExtents.length());
        btSetMax(span.bottom, btScalar(settings.level + section.height - section.depth));
    }
    if (settings.dry || span.share <= 0) return span;

    btScalar surface = liquid.highest();
    if (!liquid.flat() && (needsHeight || span.top < surface)) {
        liquid.surfaceAt(&box.center, 1, &surface, nullptr);
    }
    span.open = surface <= span.top;
    btSetMin(span.top, surface);
    return span;
}

class Stratifier {
public:
    Stratifier(const HullBox& box, Strata& strata) : box_(box), strata_(strata) {}

    /// Latest first.
    void add(const Span& span) {
        if (spanCount_ < mostWaters) spans_[spanCount_++] = span;
    }

    std::size_t resolve(btScalar high) {
        Shares above = sharesUnder(high);
        for (std::size_t i = 0; i < spanCount_; ++i) addStep(spans_[i], spans_[i].top, i, above[i]);
        for (btScalar height = high;;) {
            const Span* owner = nextBoundary(height);
            if (owner == nullptr) return count_;
            const Shares below = sharesUnder(height);
            for (std::size_t i = 0; i < spanCount_; ++i) {
                addStep(*owner, height, i, below[i] - above[i]);
            }
            above = below;
        }
    }

private:
    using Shares = std::array<btScalar, mostWaters>;

    /// Just under a height, each water takes what the later ones leave.
    Shares sharesUnder(btScalar height) const {
        Shares shares{};
        btScalar left = 1;
        for (std::size_t i = 0; i < spanCount_; ++i) {
            if (height > spans_[i].top || height <= spans_[i].bottom) continue;
            shares[i] = btMin(spans_[i].share, left);
            left -= shares[i];
        }
        return shares;
    }

    /// Lowers `height` to the next top or bottom.
    const Span* nextBoundary(btScalar& height) const {
        const Span* owner = nullptr;
        btScalar next = -endless;
        for (std::size_t i = 0; i < spanCount_; ++i) {
            for (const btScalar boundary : {spans_[i].top, spans_[i].bottom}) {
                if (boundary >= height || boundary <= next) continue;
                next = boundary;
                owner = &spans_[i];
            }
        }
        height = next;
        return owner;
    }

    void addStep(const Span& owner, btScalar height, std::size_t water, btScalar share) {
        const Liquid& liquid = *spans_[water].liquid;
        if (share == 0 || liquid.settings().dry) return;
        const bool atTop = height == owner.top;
        const bool moving = atTop && owner.open && !owner.liquid->flat();
        const std::uint64_t place = 2 * owner.liquid->serial() + (atTop ? 1 : 0);
        Stratum stratum{moving ? owner.liquid : &liquid,
                        (place << 32) + liquid.serial(),
                        {0, 0, 0},
                        height,
                        static_cast<float>(share * liquid.settings().density),
                        static_cast<float>(share),
                        moving};
        if (!moving) liquid.velocitiesAt(&box_.center, 1, &stratum.current);

        if (count_ > 0) {
            Stratum& last = strata_[count_ - 1];
            if (last.key >> 32 == place && last.current == stratum.current) {
                last.density += stratum.density;
                last.share += stratum.share;
                if (std::abs(last.density) <= 1e-6F * std::abs(stratum.density)) --count_;
                return;
            }
        }
        if (count_ < mostStrata) strata_[count_++] = stratum;
    }

    const HullBox& box_;
    Strata& strata_;
    std::array<Span, mostWaters> spans_;
    std::size_t spanCount_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

std::size_t stratify(const std::vector<const Liquid*>& liquids, const HullBox& box,
                     const btVector3& up, Strata& strata) {
    const btScalar reach = box.reach(up) + box.travel;
    const btScalar low = up.dot(box.center) - reach;
    const btScalar high = low + 2 * reach;
    const bool several = liquids.size() > 1;
    Stratifier stratifier(box, strata);
    for (auto next = liquids.rbegin(); next != liquids.rend(); ++next) {
        const Liquid& liquid = **next;
        const WaterSettings& settings = liquid.settings();
        if (!settings.dry && liquid.highest() < low) continue;
        Span span = spanOf(liquid, box, up, several);
        if (span.open) btSetMax(span.top, low);  // A crest may reach another part of the hull.
        if (span.share <= 0 || span.top < low || span.bottom >= btMin(high, span.top)) continue;
        if (span.bottom <= low) span.bottom = -endless;

        if (!several && span.open && span.bottom == -endless) {
            const auto share = static_cast<float>(span.share);
            strata[0] = {&liquid,
                         ((2 * liquid.serial() + 1) << 32) + liquid.serial(),
                         settings.current,
                         span.top,
                         share * static_cast<float>(settings.density),
                         share,
                         !liquid.flat()};
            return 1;
        }
        stratifier.add(span);
    }
    return stratifier.resolve(high);
}

}  // namespace bt_fluid::detail
