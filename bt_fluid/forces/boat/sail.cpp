#include "bt_fluid/sail.h"

#include <cmath>

#include "bt_fluid/bullet/force_drawing.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/water/water_query.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/forces/wing_force.h"
#include "bt_fluid/propeller.h"
#include "bt_fluid/solver/driven_body.h"
#include "bt_fluid/solver/force_model.h"

namespace bt_fluid {
namespace detail {
namespace {

constexpr btScalar headTaper = 0.1F;
/// When the boat runs before the wind, the sail gybes only once the wind is this far past the
/// stern, rad.
constexpr btScalar gybeMargin = 0.35F;

std::string errorIn(const SailSettings& sail, double meter) {
    Checks checks;
    checks.finite("tack", sail.tack).finite("head", sail.head).finite("clew", sail.clew);
    const btVector3 luff = sail.head - sail.tack;
    const double height = luff.length() / meter;
    const double width = luff.cross(sail.clew - sail.tack).length() / luff.length() / meter;
    return checks
        .require(height >= 1e-3F && height <= 1e3F, "head", sail.head,
                 "from 1 mm to 1 km from the tack")
        .require(width >= 1e-3F && width <= 1e3F, "clew", sail.clew,
                 "from 1 mm to 1 km off the line from tack to head, or the sail has no area")
        .within("maxAngle", sail.maxAngle, 0, SIMD_HALF_PI)
        .error();
}

/// The sail's own frame has its origin at the tack, x forward along the chord and y up the luff.
class SailModel final : public ForceModel {
public:
    SailModel(Environment& environment, btRigidBody& body, const SailSettings& settings)
        : ForceModel(environment, body, "SailAction"), settings_(settings) {
        setSettings(settings);
    }

    const SailSettings& settings() const { return settings_; }
    btScalar sheet() const { return sheet_; }
    btScalar angle() const { return angle_; }
    btScalar angleOfAttack() const { return btFabs(windAngle_ - angle_); }
    const btVector3& apparentWind() const { return apparentWind_; }
    const Vec6& load() const { return load_; }

    Result<void> setSettings(const SailSettings& settings) {
        if (auto accepted = accept(errorIn(settings, meter())); !accepted) return accepted;
        settings_ = settings;
        const btScalar span = settings.head.distance(settings.tack);
        const btVector3 up = (settings.head - settings.tack) / span;
        const btVector3 foot = settings.tack - settings.clew;
        const btVector3 width = foot - up * foot.dot(up);
        const btVector3 forward = width.normalized();
        const btVector3 right = forward.cross(up);
        hauledIn_ = btMatrix3x3(forward, up, right).transpose();

        const btScalar chord = width.length() / 2;
        Wing wing{{-chord / 4, span / 2, 0}, {1, 0, 0}, {0, 0, 1}, span, chord, settings.polar};
        wing.rootToTip = {0, 1, 0};
        wing.taper = headTaper;
        // The luff is straight, so the quarter-chord line leans forward.
        wing.sweep = -btAtan(chord * (1 - headTaper) / (1 + headTaper) / (2 * span));
        wing_ = WingSet({wing});
        middle_ = (settings.tack + settings.head + settings.clew) / 3;
        const btScalar stall = settings.polar.stallAngle() / wing_.planform().main.liftShare;
        bestAngleOfAttack_ = 0.8F * btMin<btScalar>(stall, 0.6F);
        return {};
    }

    Result<void> setSheet(btScalar sheet) {
        if (!std::isfinite(sheet)) return report(Checks().finite("sheet", sheet).error());
        sheet = btClamped<btScalar>(sheet, 0, 1);
        if (sheet != sheet_ && valid() && enabled() && !wind_.isZero()) body().activate();
        sheet_ = sheet;
        return {};
    }

    btScalar trimmedSheet() const {
        // Close to the wind, a smaller angle of attack is used, because a sail on the centreline
        // only heels the boat.
        const btScalar wind = btFabs(windAngle_);
        const btScalar angle = btMax(wind - bestAngleOfAttack_, 0.4F * wind);
        return angle < settings_.maxAngle ? angle / settings_.maxAngle : 1;
    }

    float prepare(const Substep& substep) override {
        const btTransform& pose = body().pose();
        const btVector3 middle = pose(middle_);
        AirMass& air = context()->air;
        air_ = air.propertiesAt(substep.up.dot(middle));
        wind_ = air.windAt(middle);
        apparentWind_ = wind_ - body().linearVelocity() -
                        body().angularVelocity().cross(middle - pose.getOrigin());
        swing();
        expose(pose * frame(), substep.up);
        return 2 * float(wing_.planform().reach);
    }

    void evaluate(StepPoint& stepPoint) override {
        const btTransform sailFrame = frame();
        const Vec6 velocity = stepPoint.velocity() - Vec6{toVec3(wind_), {}};
        const WingForce force = evaluateWings(wing_, stepPoint, velocity, air_, &sailFrame);
        if (stepPoint.isFirst()) load_ = force.linearized.load;
        stepPoint.add(force.linearized);
    }

    bool shouldActivate(const Substep& /*substep*/) override {
        return context()->air.windHasChanged(body().pose()(middle_), wind_);
    }

    void reset() override {
        load_ = {};
        apparentWind_.setZero();
        windAngle_ = angle_ = 0;
    }

    void serialize(Archive& archive) override {
        archive.members(BoundedControl{sheet_, 0, 1}, wind_, apparentWind_, AsDouble{windAngle_},
                        AsDouble{angle_}, load_);
    }

    /// Draws the outline and the force, on a scale where the body's weight is ten luffs long.
    void draw(btIDebugDraw& drawer) const override {
        const btTransform& pose = body().pose();
        const btVector3 luff = settings_.head - settings_.tack;
        const btVector3 foot = (settings_.clew - settings_.tack).rotate(luff.normalized(), angle_);
        const btVector3 tack = pose(settings_.tack);
        const btVector3 head = pose(settings_.head);
        const btVector3 clew = pose(settings_.tack + foot);
        drawer.drawTriangle(tack, head, clew, {1, 1, 1}, 1);
        const btVector3 middle = (tack + head + clew) / 3;
        drawForce(drawer, middle, toBullet(load_.linear) / referenceWeight(), 10 * luff.length(),
                  {0.2F, 1, 0.2F}, 0.2F);
    }

private:
    btTransform frame() const {
        return btTransform(hauledIn_ * btMatrix3x3(btQuaternion({0, 1, 0}, angle_)),
                           settings_.tack);
    }

    /// The cloth has no mass, so it lines up with the wind unless the sheet holds it.
    void swing() {
        const btVector3 wind = apparentWind_ * body().pose().getBasis() * hauledIn_;
        windAngle_ = wind.isZero() ? angle_ : btAtan2(wind.z(), -wind.x());
        if (windAngle_ * angle_ < 0 && btFabs(windAngle_) > SIMD_PI - gybeMargin) {
            windAngle_ += angle_ > 0 ? SIMD_2_PI : -SIMD_2_PI;
        }
        const btScalar limit = sheet_ * settings_.maxAngle;
        angle_ = btClamped(windAngle_, -limit, limit);
    }

    void expose(const btTransform& pose, const btVector3& up) {
        const btVector3 ends[] = {pose(wing_.position(0)), pose(wing_.position(stripCount - 1))};
        const btVector3& lower = ends[up.dot(ends[1] - ends[0]) < 0 ? 1 : 0];
        const btScalar width = 2 * wing_.planform().wings.front().chord;
        WaterSample water;
        sampler_.read(context()->waters, lower, width, &lower, &water, 1,
                      driven().wakeHeightAt(lower));
        context()->buoyancy.interiors.replaceSamples({&body()}, lower, &lower, &water, 1);
        std::optional<btScalar> tackDepth;
        if (water.depth >= -width) tackDepth = water.depth + up.dot(lower - pose.getOrigin());
        wing_.exposeToAir(context()->air, pose, wind_, up, tackDepth);
        wing_.addWashes(context()->washes, Medium::Air, pose);
    }

    SailSettings settings_;
    WingSet wing_;
    WaterSampler sampler_{context()->waters};
    /// These are the sail's axes when it is hauled in, in the body's frame.
    btMatrix3x3 hauledIn_ = btMatrix3x3::getIdentity();
    btVector3 middle_{0, 0, 0};
    btScalar bestAngleOfAttack_ = 0;
    btScalar sheet_ = 1;

    // These were found at the start of the last substep.
    FluidProperties air_;
    btVector3 wind_{0, 0, 0};
    btVector3 apparentWind_{0, 0, 0};
    btScalar windAngle_ = 0;  ///< The sail would swing to this angle without a sheet.
    btScalar angle_ = 0;
    Vec6 load_{};
};

}  // namespace
}  // namespace detail

using detail::SailModel;

Polar softSailPolar() {
    // The cloth takes its camber from the wind, so it acts as a symmetric section with a late
    // stall.
    static const Polar polar = [] {
        Section section;
        section.maxLift = 1.7F;
        section.drag = 0.03F;
        return *Polar::fromSection(section);
    }();
    return polar;
}

SailAction::SailAction(Environment& environment, btRigidBody& body, const SailSettings& settings)
    : Action(std::make_unique<SailModel>(environment, body, settings)) {}

const SailSettings& SailAction::settings() const {
    return model<SailModel>().settings();
}
Result<void> SailAction::setSettings(const SailSettings& settings) {
    return model<SailModel>().setSettings(settings);
}
btScalar SailAction::sheet() const {
    return model<SailModel>().sheet();
}
Result<void> SailAction::setSheet(btScalar sheet) {
    return model<SailModel>().setSheet(sheet);
}
btScalar SailAction::trimmedSheet() const {
    return model<SailModel>().trimmedSheet();
}
btScalar SailAction::angle() const {
    return model<SailModel>().angle();
}
btScalar SailAction::angleOfAttack() const {
    return model<SailModel>().angleOfAttack();
}
btVector3 SailAction::apparentWind() const {
    return model<SailModel>().apparentWind();
}
btVector3 SailAction::force() const {
    return detail::toBullet(model<SailModel>().load().linear);
}
btVector3 SailAction::torque() const {
    return detail::toBullet(model<SailModel>().load().angular);
}

}  // namespace bt_fluid
