#include "bt_fluid/forces/buoyancy/buoyancy_config.h"

#include <utility>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/boat/fin_model.h"
#include "bt_fluid/forces/buoyancy/float_set.h"

namespace bt_fluid::detail {
namespace {

ScalesOf<float> scalesOf(const BuoyancySettings& settings) {
    return {static_cast<float>(settings.pressureDragScale),
            static_cast<float>(settings.frictionScale),
            static_cast<float>(settings.addedMassScale),
            static_cast<float>(settings.waveDampingScale),
            static_cast<float>(settings.slammingScale),
            static_cast<float>(settings.underWayScale)};
}

}  // namespace

BuoyancyConfig::BuoyancyConfig(const ForceModel& hull, const btVector3& up,
                               const BuoyancySettings& settings)
    : settings_(settings), hull_(hull), up_(up) {}
BuoyancyConfig::~BuoyancyConfig() = default;

bool BuoyancyConfig::isNeededFor(const BuoyancySettings& settings) {
    const auto& [shape, fins, fraction, pressure, friction, mass, waves, slam, way, floats, up] =
        settings;
    return shape != nullptr || !fins.empty() || fraction || pressure != 1 || friction != 1 ||
           mass != 1 || waves != 1 || slam != 1 || way != 1 || floats || !up.isZero();
}

std::string BuoyancyConfig::errorIn(const BuoyancySettings& settings) {
    constexpr double maxScale = 1e3;
    return Checks()
        .within("floatingFraction", settings.floatingFraction.value_or(1), 1e-4, 1e4)
        .within("pressureDragScale", settings.pressureDragScale, 0, maxScale)
        .within("frictionScale", settings.frictionScale, 0, maxScale)
        .within("addedMassScale", settings.addedMassScale, 0, maxScale)
        .within("waveDampingScale", settings.waveDampingScale, 0, maxScale)
        .within("slammingScale", settings.slammingScale, 0, maxScale)
        .within("underWayScale", settings.underWayScale, 0, maxScale)
        .finite("up", settings.up)
        .error();
}

std::string BuoyancyConfig::apply(const BuoyancySettings& settings, btScalar mass) {
    if (std::string error = detail::errorIn(settings.fins, "Fin"); !error.empty()) return error;
    const btVector3 up = settings.up.fuzzyZero() ? up_ : settings.up;
    if (settings.floats) {
        if (settings.shape != nullptr || settings.floatingFraction) {
            return "floats replace shape and floatingFraction; leave those unset";
        }
        Result<FloatSet> made = floatSetOf(*settings.floats, up, mass);
        if (!made) return made.error();
        floats_ = std::make_unique<FloatSet>(std::move(*made));
    } else {
        floats_.reset();
    }

    settings_ = settings;
    shape_ = floats_ ? floats_->shape.get() : settings.shape;
    floatingFraction_ = floats_ ? floats_->floatingFraction : settings.floatingFraction;
    scales_ = scalesOf(settings);
    if (floats_) scales_.waveDamping *= static_cast<float>(floats_->waveDampingScale);
    if (fins_ || !settings.fins.empty()) fins().setFins(settings.fins, up);
    return {};
}

FinModel& BuoyancyConfig::fins() {
    if (!fins_) fins_ = std::make_unique<FinModel>(hull_);
    return *fins_;
}

PilotControls BuoyancyConfig::controls() const {
    return fins_ ? fins_->controls() : PilotControls{};
}

void BuoyancyConfig::setControls(const PilotControls& controls) {
    fins().setControls(controls);
}

void BuoyancyConfig::setRudder(btScalar rudder) {
    fins().setRudder(rudder);
}

Vec6 BuoyancyConfig::finLoad() const {
    return fins_ ? fins_->load() : Vec6{};
}

}  // namespace bt_fluid::detail
