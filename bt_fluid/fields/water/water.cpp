#include "bt_fluid/water.h"

#include "bt_fluid/fields/wakes/wake_patch.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/crest.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid {

bool operator==(const Wave& a, const Wave& b) {
    return a.amplitude == b.amplitude && a.wavelength == b.wavelength &&
           a.direction == b.direction && a.phase == b.phase && a.steepness == b.steepness &&
           a.veer == b.veer && a.gravity == b.gravity && a.greatestSteepness == b.greatestSteepness;
}

Water::Water(std::unique_ptr<detail::WaterBody> waterBody) : waterBody_(std::move(waterBody)) {}

Water::~Water() = default;

btScalar Water::heightAt(const btVector3& point) const {
    btScalar height = 0;
    heightsAt(&point, &height, 1);
    return height;
}

btVector3 Water::normalAt(const btVector3& point) const {
    btVector3 normal{0, 0, 0};
    normalsAt(&point, &normal, 1);
    return normal;
}

btVector3 Water::velocityAt(const btVector3& point) const {
    btVector3 velocity{0, 0, 0};
    velocitiesAt(&point, &velocity, 1);
    return velocity;
}

btScalar Water::foamAt(const btVector3& point) const {
    return btMin<btScalar>(
        detail::crestAt(*waterBody_, point).foam + waterBody_->wakes().foamAt(point), 1);
}

btScalar Water::squeezeAt(const btVector3& point) const {
    return detail::crestAt(*waterBody_, point).squeeze;
}

btScalar Water::depthAt(const btVector3& point) const {
    return waterBody_->depthAt(point);
}

void Water::heightsAt(const btVector3* points, btScalar* heights, std::size_t count) const {
    waterBody_->surfaceAt(points, count, heights, nullptr, detail::WakeUse::Included);
}

void Water::normalsAt(const btVector3* points, btVector3* normals, std::size_t count) const {
    waterBody_->surfaceAt(points, count, nullptr, normals, detail::WakeUse::Included);
}

void Water::velocitiesAt(const btVector3* points, btVector3* velocities, std::size_t count) const {
    waterBody_->velocitiesAt(points, count, velocities, detail::WakeUse::Included);
}

Result<void> Water::disturb(const Disturbance& disturbance) {
    const detail::Waters& waters = waterBody_->waters();
    const std::string error = waterBody_->wakes().enabled()
                                  ? detail::errorIn(disturbance, waters.meter())
                                  : "the water has no wakes; call wakes.emplace() on its settings";
    if (!error.empty()) return waters.report("Water::disturb: " + error);
    if (waterBody_->wakes().disturb(disturbance)) return {};
    return Error{"Water::disturb: the position is on land, or stronger sources have every patch"};
}

std::vector<WakeGrid> Water::wakeGrids() const {
    std::vector<WakeGrid> grids;
    for (const detail::WakePatch* patch : waterBody_->wakes().active())
        grids.push_back(patch->grid(*waterBody_));
    return grids;
}

const WaterSettings& Water::settings() const {
    return waterBody_->settings();
}

Result<void> Water::setSettings(const WaterSettings& settings) {
    return waterBody_->setSettings(settings);
}

Result<void> Water::fadeToWaves(const std::vector<Wave>& waves, double seconds) {
    return waterBody_->fadeToWaves(waves, seconds);
}

bool Water::valid() const {
    return waterBody_->valid();
}

std::string Water::error() const {
    return waterBody_->error();
}

}  // namespace bt_fluid
