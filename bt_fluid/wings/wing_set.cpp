#include "bt_fluid/wings/wing_set.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/bullet/force_drawing.h"
#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/core/validation.h"
#include "bt_fluid/fields/air/air_mass.h"
#include "bt_fluid/fields/wash.h"

namespace bt_fluid::detail {
namespace {

btScalar inputOf(Control control, const PilotControls& controls) {
    switch (control) {
        case Control::Elevator:
            return btClamped<btScalar>(controls.pitch, -1, 1);
        case Control::Aileron:
            return btClamped<btScalar>(controls.roll, -1, 1);
        case Control::Rudder:
            return btClamped<btScalar>(controls.yaw, -1, 1);
        case Control::Flap:
            break;
    }
    return btClamped<btScalar>(controls.flaps, 0, 1);
}

void deflect(const Hinge& hinge, float input, Deflection& total, std::size_t firstLane) {
    const float deflection = hinge.maxDeflection * input;
    // The flow separates from a plain flap as it deflects. An all-moving surface has no such loss.
    const float plain = 0.85F / std::sqrt(1 + 5 * deflection * deflection);
    const float working =
        deflection * (plain + (1 - plain) * hinge.chordFraction * hinge.chordFraction);
    const float sine = std::sin(deflection);
    for (std::size_t i = 0; i < stripCount; ++i) {
        const float angle = hinge.cover[i] * working * hinge.anglePerDeflection;
        total.angle[firstLane + i] += angle;
        total.camber[firstLane + i] += angle * 0.8F * (1 - hinge.chordFraction);
        total.moment[firstLane + i] += hinge.cover[i] * working * hinge.momentPerDeflection;
        total.drag[firstLane + i] +=
            std::abs(hinge.cover[i]) * hinge.dragPerDeflection2 * sine * sine;
    }
}

/// Returns Wieselsberger's ground effect factor, adjusted to reach zero at a height of one span.
btScalar groundEffectAt(btScalar heightOverSpan) {
    if (heightOverSpan >= 1) return 0;
    const float gap = 2 * std::max(float(heightOverSpan), 0.02F);
    constexpr float atOneSpan = 0.01466F;
    return std::exp(-2.48F * std::pow(gap, 0.768F)) - atOneSpan * gap / 2;
}

}  // namespace

bool same(const PilotControls& a, const PilotControls& b) {
    return a.pitch == b.pitch && a.roll == b.roll && a.yaw == b.yaw && a.flaps == b.flaps;
}

std::string errorIn(const PilotControls& controls) {
    return Checks()
        .finite("pitch", controls.pitch)
        .finite("roll", controls.roll)
        .finite("yaw", controls.yaw)
        .finite("flaps", controls.flaps)
        .error();
}

void WingSet::setWings(const std::vector<Wing>& wings, const btVector3& up) {
    planform_ = planformOf(wings, up);
    deflections_.resize(planform_->blocks.size());
    exposures_.resize(planform_->blocks.size());
    exposeUniformly();
    deflectSurfaces();
}

void WingSet::setControls(const PilotControls& controls) {
    controls_ = controls;
    deflectSurfaces();
}

void WingSet::setTrim(btScalar trim) {
    trim_ = trim;
    deflectSurfaces();
}

void WingSet::serializeControls(Archive& archive, std::string_view name) {
    PilotControls controls = controls_;
    archive.copies(AsDouble{controls.pitch}, AsDouble{controls.roll}, AsDouble{controls.yaw},
                   AsDouble{controls.flaps});
    archive.require(errorIn(controls).empty(), name);
    if (archive.loading()) setControls(controls);
}

void WingSet::deflectSurfaces() {
    PilotControls controls = controls_;
    controls.pitch += trim_;
    std::fill(deflections_.begin(), deflections_.end(), Deflection{});
    std::size_t strip = 0;
    for (const PlanformWing& wing : planform_->wings) {
        for (const Hinge& hinge : wing.hinges) {
            deflect(hinge, float(inputOf(hinge.control, controls)), deflections_[strip / blockSize],
                    strip % blockSize);
        }
        strip += stripCount;
    }
}

ControlEffect WingSet::effectOf(Control control) const {
    ControlEffect effect = ControlEffect::NoSurface;
    for (const PlanformWing& wing : planform_->wings) {
        for (const Hinge& hinge : wing.hinges) {
            if (hinge.control != control) continue;
            if (hinge.turns) return ControlEffect::Turns;
            effect = ControlEffect::Misaligned;
        }
    }
    return effect;
}

void WingSet::setCurrents(std::size_t firstStrip, const btVector3& atFirst,
                          const btVector3& atLast) {
    static const auto shares = [] {
        std::array<btScalar, stripCount> along{};
        for (std::size_t i = 0; i < stripCount; ++i) {
            along[i] = (1 - WingOutline::station(i) / WingOutline::station(0)) / 2;
        }
        return along;
    }();
    Exposure& exposure = exposureOf(firstStrip);
    for (std::size_t i = 0; i < stripCount; ++i) {
        setLane(exposure.current, firstStrip % blockSize + i, atFirst.lerp(atLast, shares[i]));
    }
}

void WingSet::exposeToAir(AirMass& air, const btTransform& pose, const btVector3& wind,
                          const btVector3& up, std::optional<btScalar> depth) {
    exposeUniformly();
    const auto windAt = [&](std::size_t strip) {
        return (air.windAt(pose(position(strip))) - wind) * pose.getBasis();
    };
    for (std::size_t first = 0; !air.isUniform() && first < strips(); first += stripCount) {
        setCurrents(first, windAt(first), windAt(first + stripCount - 1));
    }
    if (!depth) return;
    const btVector3 localUp = up * pose.getBasis();
    for (std::size_t strip = 0; strip < strips(); ++strip) {
        setShare(strip, 1 - shareBelow(strip, localUp, *depth));
    }
}

void WingSet::addWashes(const Washes& washes, Medium medium, const btTransform& pose) {
    washes.forEachNear(pose.getOrigin(), planform_->reach, medium, [&](const Wash& inWorld) {
        const Wash wash = inWorld.inFrameOf(pose);
        for (std::size_t strip = 0; strip < strips(); ++strip) {
            const StripBlock& block = planform_->blocks[strip / blockSize];
            const std::size_t lane = strip % blockSize;
            const btScalar chord = block.chord[lane];
            const btVector3 added =
                wash.overStrip(position(strip), block.area[lane] / chord, chord);
            if (added.isZero()) continue;
            Vec3Of<StripRow>& currents = exposureOf(strip).current;
            setLane(currents, lane, laneOf(currents, lane) + added);
        }
    });
}

void WingSet::setShare(std::size_t strip, btScalar share) {
    exposureOf(strip).outside[strip % blockSize] = float(1 - share);
}

btScalar WingSet::shareBelow(std::size_t strip, const btVector3& up, btScalar depth) const {
    const StripBlock& block = planform_->blocks[strip / blockSize];
    const std::size_t lane = strip % blockSize;
    const btScalar chord = block.chord[lane];
    const btScalar chordRise = laneOf(block.forward, lane).dot(up) * chord;
    const btScalar spanRise = laneOf(block.spanwise, lane).dot(up) * block.area[lane] / chord;
    // A level strip is given some thickness, so that it crosses the surface gradually.
    const btScalar extent = std::max(btFabs(chordRise) + btFabs(spanRise), chord / 10);
    const btScalar middleDepth = depth - position(strip).dot(up) + chordRise / 4;
    return btClamped<btScalar>(btScalar(0.5) + middleDepth / extent, 0, 1);
}

void WingSet::setGround(const btVector3& up, btScalar height) {
    groundNormal_ = toVec3(up);
    groundHeight_ = float(height + planform_->main.center.dot(up));
    std::size_t strip = 0;
    for (const PlanformWing& wing : planform_->wings) {
        const btScalar facing = wing.surface.up.dot(up);
        const btScalar effect =
            facing * facing * groundEffectAt((height + wing.position.dot(up)) / wing.surface.span);
        std::fill_n(&exposureOf(strip).groundEffect[strip % blockSize], stripCount, float(effect));
        strip += stripCount;
    }
}

void WingSet::draw(btIDebugDraw& drawer, const btTransform& pose, btScalar weight,
                   const WingMotion& motion) const {
    if (empty()) return;
    std::vector<Vec3Of<StripRow>> forces(deflections_.size());
    loads(motion, forces.data());
    const LiftingSurface& main = planform_->main;
    for (std::size_t strip = 0; strip < strips(); ++strip) {
        const StripBlock& block = planform_->blocks[strip / blockSize];
        const std::size_t lane = strip % blockSize;
        const btVector3 at = position(strip);
        const btVector3 chord = laneOf(block.forward, lane) * block.chord[lane];
        drawer.drawLine(pose(at + chord / 4), pose(at - chord * 3 / 4), {1, 1, 1});
        const btVector3 weights =
            laneOf(forces[strip / blockSize], lane) * (main.area / (block.area[lane] * weight));
        drawForce(drawer, pose(at), pose.getBasis() * weights, 2 * main.area / main.span,
                  {0.2F, 1, 0.2F});
    }
}

Exposure& WingSet::exposureOf(std::size_t strip) {
    if (uniform_) std::fill(exposures_.begin(), exposures_.end(), Exposure{});
    uniform_ = false;
    return exposures_[strip / blockSize];
}

}  // namespace bt_fluid::detail
