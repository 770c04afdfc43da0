#include "bt_fluid/forces/buoyancy/buoyancy_config.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bt_fluid/core/eigensystem.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/forces/boat/fin_model.h"
#include "bt_fluid/forces/buoyancy/float_set.h"
#include "bt_fluid/wings/planform.h"

namespace bt_fluid::detail {
namespace {

ScalesOf<float> scalesOf(const BuoyancySettings& settings) {
    return {static_cast<float>(settings.pressureDragScale),
            static_cast<float>(settings.frictionScale),
            static_cast<float>(settings.addedMassScale),
            static_cast<float>(settings.waveDampingScale),
            static_cast<float>(settings.slammingScale),
            static_cast<float>(settings.underWayScale),
            static_cast<float>(settings.underWayScale),
            planformAreaOf(settings.fins),
            toVec3(settings.dragScale)};
}

Sym6 symmetricPartOf(const MassMatrix& m) {
    const auto at = [&](std::size_t i, std::size_t j) { return float((m[i][j] + m[j][i]) / 2); };
    const auto block = [&](std::size_t i) {
        return Sym3{at(i, i),     at(i + 1, i + 1), at(i + 2, i + 2),
                    at(i, i + 1), at(i, i + 2),     at(i + 1, i + 2)};
    };
    const auto row = [&](std::size_t i) { return Vec3{at(i, 3), at(i, 4), at(i, 5)}; };
    return {block(0), {row(0), row(1), row(2)}, block(3)};
}

std::string errorInAddedMass(const MassMatrix& m) {
    constexpr double greatest = 1e18;
    const auto nameOf = [](std::size_t i, std::size_t j) {
        return "addedMass[" + std::to_string(i) + "][" + std::to_string(j) + "]";
    };
    Checks checks;
    double largest = 1e-30;
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j)
            checks.within(nameOf(i, j), m[i][j], i == j ? 0 : -greatest, greatest);
        largest = std::max<double>(largest, m[i][i]);
    }
    if (!checks.error().empty()) return checks.error();

    // Measured matrices are not quite symmetric, and computed ones have rounding errors.
    const auto scaleOf = [&](std::size_t i) {
        const std::size_t first = i - i % 3;
        const double block = m[first][first] + m[first + 1][first + 1] + m[first + 2][first + 2];
        return std::sqrt(m[i][i] + 1e-3 * block + 1e-4 * largest);
    };
    SquareMatrix<6> scaled{};
    for (std::size_t i = 0; i < 6; ++i) {
        for (std::size_t j = 0; j < 6; ++j) {
            const double scale = scaleOf(i) * scaleOf(j);
            checks.require(std::abs(m[i][j] - m[j][i]) <= 0.1 * scale, nameOf(i, j), m[i][j],
                           "about equal to " + nameOf(j, i));
            scaled[i][j] = (m[i][j] + m[j][i]) / (2 * scale);
        }
    }
    if (!checks.error().empty()) return checks.error();
    const std::array<double, 6> values = Eigensystem<6>(scaled).values;
    if (*std::min_element(values.begin(), values.end()) > -1e-3) return {};
    return "addedMass gives some motion a negative energy; make the terms off its diagonal smaller";
}

}  // namespace

BuoyancyConfig::BuoyancyConfig(const ForceModel& hull, const btVector3& up,
                               const BuoyancySettings& settings)
    : settings_(settings), hull_(hull), up_(up) {}
BuoyancyConfig::~BuoyancyConfig() = default;

bool BuoyancyConfig::isNeededFor(const BuoyancySettings& settings) {
    const auto& [shape, fins, fraction, pressure, friction, mass, waves, slam, way, floats, up,
                 matrix, drag, interior] = settings;
    return shape != nullptr || !fins.empty() || fraction || pressure != 1 || friction != 1 ||
           mass != 1 || waves != 1 || slam != 1 || way != 1 || floats || !up.isZero() || matrix ||
           drag != btVector3(1, 1, 1) || interior != Interior::Floodable;
}

std::string BuoyancyConfig::errorIn(const BuoyancySettings& settings) {
    if (settings.addedMass) {
        if (std::string error = errorInAddedMass(*settings.addedMass); !error.empty()) return error;
    }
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
        .require(settings.interior <= Interior::Wet, "interior", double(settings.interior),
                 "Floodable, Dry or Wet")
        .within("dragScale.x", settings.dragScale.x(), 0, maxScale)
        .within("dragScale.y", settings.dragScale.y(), 0, maxScale)
        .within("dragScale.z", settings.dragScale.z(), 0, maxScale)
        .error();
}

std::string BuoyancyConfig::apply(const BuoyancySettings& settings, btScalar mass, double meter) {
    if (std::string error = detail::errorIn(settings.fins, meter, "Fin"); !error.empty())
        return error;
    const btVector3 up = settings.up.fuzzyZero() ? up_ : settings.up;
    if (settings.floats) {
        if (settings.shape != nullptr || settings.floatingFraction) {
            return "floats replace shape and floatingFraction; leave those unset";
        }
        Result<FloatSet> made =
            floatSetOf(*settings.floats, up, mass, static_cast<btScalar>(meter));
        if (!made) return made.error();
        floats_ = std::make_unique<FloatSet>(std::move(*made));
    } else {
        floats_.reset();
    }

    settings_ = settings;
    shape_ = floats_ ? floats_->shape.get() : settings.shape;
    floatingFraction_ = floats_ ? floats_->floatingFraction : settings.floatingFraction;
    scales_ = scalesOf(settings);
    addedMass_.reset();
    if (settings.addedMass) addedMass_ = symmetricPartOf(*settings.addedMass);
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

Result<void> BuoyancyConfig::setControls(const PilotControls& controls) {
    return fins().setControls(controls);
}

Result<void> BuoyancyConfig::setRudder(btScalar rudder) {
    return fins().setRudder(rudder);
}

Vec6 BuoyancyConfig::finLoad() const {
    return fins_ ? fins_->load() : Vec6{};
}

}  // namespace bt_fluid::detail
