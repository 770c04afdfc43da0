// This file has a FloodingModel's settings, controls and read-outs. Its substep is in
// flooding_step.cpp.

#include "bt_fluid/forces/flooding/flooding_model.h"

#include <algorithm>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/buoyancy/water_drawing.h"
#include "bt_fluid/solver/implicit_step_batch.h"

namespace bt_fluid::detail {
namespace {

std::string errorInHoleCount(std::size_t count) {
    return Checks().within("the number of holes", double(count), 0, maxHoles).error();
}

void serializeContents(Archive& archive, CompartmentWater& water) {
    archive.copies(water.volume, water.density, water.pumpRate, water.surcharge);
    for (Point* point : {&water.apparentUp, &water.up, &water.center})
        archive.copies(point->x, point->y, point->z);
    archive.copies(water.level, water.area, water.lastVelocity, water.moving);
    archive.require(water.volume >= 0 && water.density >= 0 &&
                        std::isfinite(water.volume + water.density + water.pumpRate),
                    "a compartment's water");
}

/// Returns false if a body with NaN or huge values has left the water's surface undefined.
bool hasValidSurface(const CompartmentWater& water) {
    constexpr double tooLarge = 1e30;
    const double size = length(water.apparentUp) + length(water.up) + length(water.center) +
                        std::abs(water.surcharge) + std::abs(water.level) + water.area;
    return water.area > 0 && size < tooLarge;
}

void serializeHole(Archive& archive, Hole& hole, std::size_t count) {
    archive.copies(hole.position, AsDouble{hole.area}, AsDouble{hole.dischargeCoefficient});
    hole.compartment = archive.number(hole.compartment.value_or(0), count, "a hole's compartment");
    const std::size_t beyond = archive.number(hole.neighbor.value_or(count), count, "a neighbor");
    hole.neighbor = beyond < count ? std::optional(beyond) : std::nullopt;
}

}  // namespace

FloodingModel::FloodingModel(Environment& environment, btRigidBody& body,
                             const FloodingSettings& settings)
    : ForceModel(environment, body, "FloodingAction"), settings_(settings) {
    setSettings(settings);
}

void FloodingModel::setSettings(const FloodingSettings& settings) {
    if (context() == nullptr) return;
    Result<Layout> layout = layoutOf(settings.shape != nullptr ? settings.shape : body().shape(),
                                     settings.compartments);
    std::string error = layout ? errorInHoleCount(settings.holes.size()) : layout.error();
    FloodingSettings placed = settings;
    for (std::size_t i = 0; error.empty() && i < placed.holes.size(); ++i) {
        error = layout->place(placed.holes[i], i);
    }
    if (!accept(error)) return;

    settings_ = std::move(placed);
    layout_ = *std::move(layout);
    contents_.resize(layout_.spaces.size());
    inflows_.assign(contents_.size(), 0);
    holeFlows_.clear();
    resizeForHoles();
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        contents_[i].volume = std::min(contents_[i].volume, layout_.spaces[i].capacity());
        levelImmediately(i);
    }
}

void FloodingModel::resizeForHoles() {
    holeFlows_.resize(settings_.holes.size());
    outsideVelocities_.resize(settings_.holes.size());
    network_.reserve(contents_.size(), settings_.holes.size());
}

bool FloodingModel::hasCompartment(std::size_t compartment) const {
    if (compartment < contents_.size()) return true;
    // An action with invalid settings has already reported them.
    if (!contents_.empty()) report(errorInIndex("compartment", compartment, contents_.size()));
    return false;
}

bool FloodingModel::hasHole(std::size_t hole) const {
    if (hole < holeFlows_.size()) return true;
    if (!contents_.empty()) report(errorInIndex("hole", hole, holeFlows_.size()));
    return false;
}

std::optional<std::size_t> FloodingModel::addHole(Hole hole) {
    if (contents_.empty()) return std::nullopt;
    const std::size_t index = settings_.holes.size();
    const std::string tooMany = errorInHoleCount(index + 1);
    if (!accept(tooMany.empty() ? layout_.place(hole, index) : tooMany)) return std::nullopt;
    settings_.holes.push_back(hole);
    resizeForHoles();
    return index;
}

void FloodingModel::setHoleArea(std::size_t hole, btScalar area) {
    if (!hasHole(hole) || area == settings_.holes[hole].area) return;
    if (accept(layout_.errorInArea(area))) settings_.holes[hole].area = area;
}

btScalar FloodingModel::flowThrough(std::size_t hole) const {
    return hasHole(hole) ? holeFlows_[hole] : 0;
}

void FloodingModel::setPump(std::size_t compartment, btScalar rate) {
    if (!hasCompartment(compartment)) return;
    if (!std::isfinite(rate)) return report(Checks().finite("the pump's rate", rate).error());
    contents_[compartment].pumpRate = rate;
}

void FloodingModel::setWater(std::size_t compartment, btScalar volume, btScalar density) {
    if (!hasCompartment(compartment) ||
        !accept(
            Checks().notNegative("volume", volume).within("density", density, 1e-3, 1e6).error())) {
        return;
    }
    // The capacity that the game reads is rounded, but setting that volume must fill the
    // compartment.
    const double capacity = layout_.spaces[compartment].capacity();
    contents_[compartment].volume = volume < btScalar(capacity) ? volume : capacity;
    contents_[compartment].density = density;
    levelImmediately(compartment);
}

WaterAboard FloodingModel::waterIn(std::size_t compartment) const {
    if (!hasCompartment(compartment)) return {};
    const CompartmentWater& water = contents_[compartment];
    return {btScalar(water.volume), btScalar(layout_.spaces[compartment].capacity()),
            btScalar(water.mass()), inflows_[compartment],
            toVector(water.center), toVector(water.up),
            btScalar(water.level)};
}

void FloodingModel::levelImmediately(std::size_t compartment) {
    CompartmentWater& water = contents_[compartment];
    if (context() != nullptr) {
        const Point up = toPoint(context()->up() * body().pose().getBasis());
        if (isFinite(up)) water.apparentUp = up;
    }
    levelSurface(layout_.spaces[compartment], water);
}

void FloodingModel::reset() {
    std::fill(holeFlows_.begin(), holeFlows_.end(), btScalar(0));
    std::fill(inflows_.begin(), inflows_.end(), btScalar(0));
    for (CompartmentWater& water : contents_) water.moving = false;
}

/// Draws each compartment's waterline and each open hole.
void FloodingModel::draw(btIDebugDraw& drawer) const {
    const btTransform& pose = body().pose();
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        const CompartmentWater& water = contents_[i];
        if (water.volume == 0) continue;
        const Container& space = layout_.spaces[i].container;
        const btVector3 up = pose.getBasis() * toVector(water.up);
        const btScalar level = btScalar(water.level) + up.dot(pose.getOrigin());
        drawWaterline(drawer, space.hull(),
                      btTransform(pose.getBasis(), pose(toVector(space.center()))), up,
                      [level](const btVector3& /*point*/) { return level; });
    }
    for (const Hole& hole : settings_.holes) {
        if (hole.area == 0) continue;
        drawer.drawSphere(pose(hole.position), btSqrt(hole.area / SIMD_PI), {1, 0.3F, 0.2F});
    }
}

void FloodingModel::serialize(Archive& archive) {
    if (!archive.match(contents_.size(), "the number of compartments")) return;
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        CompartmentWater water = contents_[i];
        serializeContents(archive, water);
        archive.members(AsDouble{inflows_[i]});
        if (!archive.loading()) continue;
        const bool isValid = hasValidSurface(water);
        contents_[i] =
            isValid ? water : CompartmentWater{water.volume, water.density, water.pumpRate};
        if (!isValid) levelImmediately(i);
    }

    // Holes are saved because the game adds them during play and has no call to remove one.
    std::vector<Hole> holes = settings_.holes;
    std::vector<btScalar> flows = holeFlows_;
    holes.resize(archive.number(holes.size(), maxHoles, "the number of holes"));
    flows.resize(holes.size());
    for (std::size_t i = 0; i < holes.size(); ++i) {
        serializeHole(archive, holes[i], contents_.size());
        archive.copies(AsDouble{flows[i]});
        archive.refuse(layout_.place(holes[i], i));
    }
    if (!archive.loading()) return;
    settings_.holes = holes;
    holeFlows_ = flows;
    resizeForHoles();
}

}  // namespace bt_fluid::detail
