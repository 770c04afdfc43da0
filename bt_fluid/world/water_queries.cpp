// The environment's questions about water: the world's waters, except inside hulls.

#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/surface_ray.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/world/simulation.h"

namespace bt_fluid {
namespace detail {
namespace {

Water* waterAtOrAboard(const StepContext& context, const btVector3& point) {
    const std::optional<Aboard> aboard = context.buoyancy.interiors.findNow({}, point);
    if (!aboard) return waterAt(context.waters, point, WakeUse::Included);
    const CarriedWater* water = aboard->water;
    return water != nullptr && water->depthAt(point) >= 0 ? &water->water() : nullptr;
}

/// Keeps the nearest crossing of a ray with any surface.
class RaySearch {
public:
    RaySearch(const StepContext& context, const btVector3& from, const btVector3& to)
        : context_(context), from_(from), to_(to) {}

    void visit(const WaterBody& water) {
        if (!isWet(&water)) return;
        const auto counts = [this, &water](const btVector3& point) {
            const Water* owner = waterAtOrAboard(context_, justUnder(point, upOfWorld()));
            return owner != nullptr && &WaterBody::of(*owner) == &water;
        };
        const std::optional<btScalar> share = firstCrossing(water, from_, to_, counts);
        if (!share) return;
        to_ = from_.lerp(to_, *share);
        btVector3 normal;
        water.surfaceAt(&to_, 1, nullptr, &normal, WakeUse::Included);
        hit = {context_.waters.withSerial(water.serial()), to_, normal, from_.distance(to_)};
    }

    void visit(const CarriedWater& water) {
        const btScalar start = water.depthAt(from_);
        const btScalar end = water.depthAt(to_);
        if ((start > 0) == (end > 0)) return;
        const btVector3 point = from_.lerp(to_, start / (start - end));
        if (waterAtOrAboard(context_, justUnder(point, water.up())) != &water.water()) return;
        to_ = point;
        hit = {&water.water(), to_, water.up(), from_.distance(to_)};
    }

    std::optional<WaterHit> hit;

private:
    const btVector3& upOfWorld() const { return context_.waters.levelFrame().up; }
    /// A region may end at its surface, so the owner is found a little below it.
    btVector3 justUnder(const btVector3& point, const btVector3& up) const {
        return point - up * btScalar(2e-3 * context_.waters.meter() + 1e-6 * point.length());
    }

    const StepContext& context_;
    btVector3 from_, to_;
};

}  // namespace
}  // namespace detail

Water* Environment::waterAt(const btVector3& point) {
    return detail::waterAtOrAboard(simulation_->context(), point);
}

const Water* Environment::waterAt(const btVector3& point) const {
    return detail::waterAtOrAboard(simulation_->context(), point);
}

std::optional<WaterHit> Environment::castRay(const btVector3& from, const btVector3& to) const {
    detail::StepContext& context = simulation_->context();
    if (!std::isfinite(from.length2() + to.length2())) {
        context.errors.report("Environment::castRay: " +
                              detail::Checks().finite("from", from).finite("to", to).error());
        return std::nullopt;
    }
    detail::RaySearch search(context, from, to);
    const btVector3 ends[] = {from, to};
    context.waters.forEachIn(btDbvtVolume::FromPoints(ends, 2),
                             [&](const detail::WaterBody& water) { search.visit(water); });
    context.buoyancy.interiors.forEachWater(
        [&](const detail::CarriedWater& water) { search.visit(water); });
    return search.hit;
}

std::optional<WaterHit> Environment::waterBelow(const btVector3& point) const {
    detail::StepContext& context = simulation_->context();
    if (!std::isfinite(point.length2())) {
        context.errors.report("Environment::waterBelow: " +
                              detail::Checks().finite("point", point).error());
        return std::nullopt;
    }
    if (waterAt(point) != nullptr) return std::nullopt;
    // The ray needs to reach only to the lowest surface that there is.
    const btVector3& up = context.waters.levelFrame().up;
    btScalar reach = 0;
    const auto reachTo = [&](const detail::WaterBody& water) {
        btScalar height = 0;
        water.surfaceAt(&point, 1, &height, nullptr, detail::WakeUse::Included);
        btSetMax(reach, up.dot(point) - height);
    };
    const btVector3 ends[] = {point, point - up * btScalar(1e9)};
    context.waters.forEachIn(btDbvtVolume::FromPoints(ends, 2), reachTo);
    context.buoyancy.interiors.forEachWater(
        [&](const detail::CarriedWater& water) { reachTo(water.waterBody()); });
    return castRay(point, point - up * btScalar(1.01 * reach + 0.01 * context.waters.meter()));
}

}  // namespace bt_fluid
