// A FloodingModel's settings, orders and read-outs. Its substep is in flooding_step.cpp.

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

void serializeContents(Archive& archive, Contents& water) {
    archive.copies(water.volume, water.density, water.pumpRate, water.surcharge);
    for (Point* point : {&water.lean, &water.up, &water.center})
        archive.copies(point->x, point->y, point->z);
    archive.copies(water.level, water.area, water.lastVelocity, water.moving);
    archive.require(water.volume >= 0 && water.density >= 0 &&
                        std::isfinite(water.volume + water.density + water.pumpRate),
                    "a compartment's water");
}

/// False where a body that blew up has left the water with no way to lie.
bool liesSomehow(const Contents& water) {
    constexpr double beyondMeasure = 1e30;
    const double size = length(water.lean) + length(water.up) + length(water.center) +
                        std::abs(water.surcharge) + std::abs(water.level) + water.area;
    return water.area > 0 && size < beyondMeasure;
}

void serializeHole(Archive& archive, Hole& hole, std::size_t rooms) {
    archive.copies(hole.position, AsDouble{hole.area}, AsDouble{hole.dischargeCoefficient});
    hole.compartment = archive.number(hole.compartment.value_or(0), rooms, "a hole's compartment");
    const std::size_t beyond = archive.number(hole.neighbor.value_or(rooms), rooms, "a neighbor");
    hole.neighbor = beyond < rooms ? std::optional(beyond) : std::nullopt;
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
    contents_.resize(layout_.rooms.size());
    inflows_.assign(contents_.size(), 0);
    holeFlows_.clear();
    makeRoomForHoles();
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        contents_[i].volume = std::min(contents_[i].volume, layout_.rooms[i].capacity());
        levelAtOnce(i);
    }
}

void FloodingModel::makeRoomForHoles() {
    holeFlows_.resize(settings_.holes.size());
    seaVelocities_.resize(settings_.holes.size());
    network_.reserve(contents_.size(), settings_.holes.size());
}

bool FloodingModel::hasCompartment(std::size_t compartment) const {
    if (compartment < contents_.size()) return true;
    // An action without good settings has made its complaint.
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
    makeRoomForHoles();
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
    // The capacity that the game reads is rounded, and must still mean full.
    const double capacity = layout_.rooms[compartment].capacity();
    contents_[compartment].volume = volume < btScalar(capacity) ? volume : capacity;
    contents_[compartment].density = density;
    levelAtOnce(compartment);
}

WaterAboard FloodingModel::waterIn(std::size_t compartment) const {
    if (!hasCompartment(compartment)) return {};
    const Contents& water = contents_[compartment];
    return {btScalar(water.volume), btScalar(layout_.rooms[compartment].capacity()),
            btScalar(water.mass()), inflows_[compartment],
            toVector(water.center), toVector(water.up),
            btScalar(water.level)};
}

void FloodingModel::levelAtOnce(std::size_t compartment) {
    Contents& water = contents_[compartment];
    if (context() != nullptr) {
        const Point up = toPoint(context()->up() * body().pose().getBasis());
        if (isFinite(up)) water.lean = up;
    }
    settle(layout_.rooms[compartment], water);
}

void FloodingModel::reset() {
    std::fill(holeFlows_.begin(), holeFlows_.end(), btScalar(0));
    std::fill(inflows_.begin(), inflows_.end(), btScalar(0));
    for (Contents& water : contents_) water.moving = false;
}

/// Each compartment's waterline, and each open hole.
void FloodingModel::draw(btIDebugDraw& drawer) const {
    const btTransform& pose = body().pose();
    for (std::size_t i = 0; i < contents_.size(); ++i) {
        const Contents& water = contents_[i];
        if (water.volume == 0) continue;
        const Container& space = layout_.rooms[i].space;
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
        Contents water = contents_[i];
        serializeContents(archive, water);
        archive.members(AsDouble{inflows_[i]});
        if (!archive.loading()) continue;
        const bool sound = liesSomehow(water);
        contents_[i] = sound ? water : Contents{water.volume, water.density, water.pumpRate};
        if (!sound) levelAtOnce(i);
    }

    // Holes are made in play, and cannot be taken away by the game.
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
    makeRoomForHoles();
}

}  // namespace bt_fluid::detail
