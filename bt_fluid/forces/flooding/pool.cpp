#include "bt_fluid/pool.h"

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/forces/body_axes.h"
#include "bt_fluid/forces/flooding/flood_water.h"
#include "bt_fluid/geometry/convex.h"

namespace bt_fluid {
namespace detail {
namespace {

std::string errorIn(const PoolSettings& settings) {
    if (!settings.region.bounded()) return "region is unbounded; give it a Region::box";
    if (const std::string error = detail::errorIn(settings.region); !error.empty())
        return "its region's " + error;
    const btVector3& half = settings.region.halfExtents();
    return Checks()
        .require(half[half.minAxis()] >= 1e-6F && half[half.maxAxis()] <= 1e7F,
                 "its region's halfExtents", half, "from 1e-06 to 1e+07 on each axis")
        .within("fill", settings.fill, 0, 1)
        .within("density", settings.density, 1e-3, 1e6)
        .error();
}

/// `up` is in the body's frame.
Layout poolLayoutOf(const Region& region, const btVector3& up) {
    const Placement placement = toPlacement(region.pose());
    const btVector3& half = region.halfExtents();
    Basin basin;
    basin.space.parts.push_back({placed(boxSurface(toPoint(half)), placement)});

    const btVector3 top = axisNearestUp(region.pose().getBasis(), up);
    const int vertical = top.closestAxis();
    basin.facing = placement.basis * toPoint(top);
    basin.openArea = 4.0 * half[(vertical + 1) % 3] * half[(vertical + 2) % 3];
    constexpr int weirsPerSide = 8;
    for (const int along : {(vertical + 1) % 3, (vertical + 2) % 3}) {
        const int across = 3 - vertical - along;
        for (int i = 0; i < 2 * weirsPerSide; ++i) {
            btVector3 place = top;
            place[across] = i < weirsPerSide ? -1 : 1;
            place[along] = btScalar(2 * (i % weirsPerSide) + 1) / weirsPerSide - 1;
            basin.rim.push_back(
                {placement(toPoint(place * half)), 2.0 * half[along] / weirsPerSide});
        }
    }
    return layoutOf({basin}, boundsOf(surfaceOf(basin.space)));
}

class PoolModel final : public ForceModel {
public:
    PoolModel(Environment& environment, btRigidBody& body, const PoolSettings& settings)
        : ForceModel(environment, body, "PoolAction"),
          settings_(settings),
          up_(context()->up() * body.getWorldTransform().getBasis()),
          water_(*context(), driven(), *this) {
        setSettings(settings);
    }

    const PoolSettings& settings() const { return settings_; }
    WaterAboard water() const { return water_.size() > 0 ? water_.waterIn(0) : WaterAboard{}; }

    Result<void> setSettings(const PoolSettings& settings) {
        if (context() == nullptr) return Error{error()};
        if (auto accepted = accept(errorIn(settings)); !accepted) return accepted;
        settings_ = settings;
        water_.setLayout(std::make_shared<const Layout>(poolLayoutOf(settings.region, up_)));
        water_.setRim(settings.spills ? FloodWater::Rim::Outflow : FloodWater::Rim::Nothing);
        water_.setWater(0, settings.fill * water().capacity, settings.density);
        return {};
    }

    bool needsSteppingThread(const Substep& /*substep*/) override { return false; }
    float prepare(const Substep& substep) override { return water_.prepare(substep); }
    void evaluate(StepPoint& stepPoint) override { water_.evaluate(stepPoint); }
    Sym6 addedMass() const override { return water_.addedMass(); }
    float carriedMass() const override { return water_.loadingMass(); }
    void reset() override { water_.reset(); }
    void serialize(Archive& archive) override {
        FloodWater::serialize(archive, &water_, 1, FloodWater::Fields::All);
    }
    void draw(btIDebugDraw& drawer) const override { water_.draw(drawer); }

private:
    PoolSettings settings_;
    btVector3 up_;
    FloodWater water_;
};

}  // namespace
}  // namespace detail

using detail::PoolModel;

PoolAction::PoolAction(Environment& environment, btRigidBody& body, const PoolSettings& settings)
    : Action(std::make_unique<PoolModel>(environment, body, settings)) {}

const PoolSettings& PoolAction::settings() const {
    return model<PoolModel>().settings();
}

Result<void> PoolAction::setSettings(const PoolSettings& settings) {
    return model<PoolModel>().setSettings(settings);
}

WaterAboard PoolAction::water() const {
    return model<PoolModel>().water();
}

}  // namespace bt_fluid
