#include "bt_fluid/forces/flooding/flooding_model.h"

#include <algorithm>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/buoyancy/buoyancy_model.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {
namespace {

std::string errorInHoleCount(std::size_t count) {
    return Checks().within("the number of holes", double(count), 0, maxHoles).error();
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
    : ForceModel(environment, body, "FloodingAction"),
      settings_(settings),
      water_(*context(), driven(), *this, &settings_.holes) {
    setSettings(settings);
}

Result<Layout> FloodingModel::layoutFor(const FloodingSettings& settings) const {
    const btCollisionShape* shape = settings.shape != nullptr ? settings.shape : body().shape();
    if (shape == nullptr) return Error{"the body has no shape; give it one, or set shape"};
    if (!shape->isConvex()) {
        SharedHull shared(context()->hulls, HullOf::Envelope);
        shared.follow(shape);
        if (shared.get() == nullptr) return Error{shared.error()};
        double hollow = 0;
        if (shared.basins()) {
            for (const Basin& basin : *shared.basins()) hollow += volumeMoments(basin.space).amount;
        }
        // A solid ship with a well deck or a cockpit has its holds in its solid.
        if (hollow >= 0.25 * shared.get()->volume)
            return layoutOf(*shared.basins(), shared.get()->bounds(), settings.compartments);
    }
    const Result<Solid> solid = solidOf(*shape);
    return solid ? layoutOf(*solid, settings.compartments) : Error{solid.error()};
}

Result<void> FloodingModel::setSettings(const FloodingSettings& settings) {
    if (context() == nullptr) return Error{error()};
    Result<Layout> layout = layoutFor(settings);
    std::string error = layout ? errorInHoleCount(settings.holes.size()) : layout.error();
    FloodingSettings placed = settings;
    for (std::size_t i = 0; error.empty() && i < placed.holes.size(); ++i) {
        error = layout->place(placed.holes[i], i);
    }
    if (auto accepted = accept(error); !accepted) return accepted;

    settings_ = std::move(placed);
    water_.setLayout(std::make_shared<const Layout>(*std::move(layout)));
    return {};
}

Result<void> FloodingModel::checkIndex(const char* kind, std::size_t index,
                                       std::size_t count) const {
    if (index < count) return {};
    // An action with invalid settings has already reported them.
    if (water_.size() == 0) return Error{error()};
    return report(errorInIndex(kind, index, count));
}

Result<void> FloodingModel::checkCompartment(std::size_t compartment) const {
    return checkIndex("compartment", compartment, water_.size());
}

Result<void> FloodingModel::checkHole(std::size_t hole) const {
    return checkIndex("hole", hole, water_.holeFlows().size());
}

std::optional<std::size_t> FloodingModel::addHole(Hole hole) {
    if (water_.size() == 0) return std::nullopt;
    const std::size_t index = settings_.holes.size();
    const std::string tooMany = errorInHoleCount(index + 1);
    if (!accept(tooMany.empty() ? water_.layout().place(hole, index) : tooMany))
        return std::nullopt;
    settings_.holes.push_back(hole);
    water_.resizeForHoles();
    return index;
}

Result<void> FloodingModel::setHoleArea(std::size_t hole, btScalar area) {
    if (auto found = checkHole(hole); !found) return found;
    if (area == settings_.holes[hole].area) return {};
    if (auto accepted = accept(water_.layout().errorInArea(area)); !accepted) return accepted;
    settings_.holes[hole].area = area;
    return {};
}

btScalar FloodingModel::flowThrough(std::size_t hole) const {
    return checkHole(hole) ? water_.holeFlows()[hole] : 0;
}

Result<void> FloodingModel::setPump(std::size_t compartment, btScalar rate) {
    if (auto found = checkCompartment(compartment); !found) return found;
    if (!std::isfinite(rate)) return report(Checks().finite("the pump's rate", rate).error());
    water_.setPump(compartment, rate);
    return {};
}

Result<void> FloodingModel::setWater(std::size_t compartment, btScalar volume, btScalar density) {
    if (auto found = checkCompartment(compartment); !found) return found;
    Checks checks;
    checks.notNegative("volume", volume).within("density", density, 1e-3, 1e6);
    if (auto accepted = accept(checks.error()); !accepted) return accepted;
    water_.setWater(compartment, volume, density);
    return {};
}

void FloodingModel::followBuoyancy() {
    const auto* buoyancy = static_cast<const BuoyancyModel*>(driven().waterModel());
    const bool isOpen = buoyancy == nullptr || buoyancy->canSwamp();
    water_.setRim(isOpen ? FloodWater::Rim::BothWays : FloodWater::Rim::Nothing);
    water_.setApparentDensity(buoyancy != nullptr && water_.layout().ofBasins
                                  ? buoyancy->apparentDensity()
                                  : std::nullopt);
}

float FloodingModel::prepare(const Substep& substep) {
    followBuoyancy();
    return water_.prepare(substep);
}

bool FloodingModel::shouldActivate(const Substep& substep) {
    followBuoyancy();
    return water_.wouldFlow(substep);
}

void FloodingModel::serialize(Archive& archive) {
    if (!archive.match(water_.size(), "the number of compartments")) return;
    using Fields = FloodWater::Fields;
    FloodWater::serialize(archive, &water_, water_.size(),
                          archive.version() >= 2 ? Fields::All : Fields::WaterOnly);

    // Holes are saved because the game adds them during play and has no call to remove one.
    std::vector<Hole> holes = settings_.holes;
    std::vector<btScalar> flows = water_.holeFlows();
    holes.resize(archive.number(holes.size(), maxHoles, "the number of holes"));
    flows.resize(holes.size());
    for (std::size_t i = 0; i < holes.size(); ++i) {
        serializeHole(archive, holes[i], water_.size());
        archive.copies(AsDouble{flows[i]});
        archive.refuse(water_.layout().place(holes[i], i));
    }
    if (!archive.loading()) return;
    settings_.holes = holes;
    water_.holeFlows() = flows;
    water_.resizeForHoles();
}

}  // namespace bt_fluid::detail
