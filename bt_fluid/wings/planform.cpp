#include "bt_fluid/wings/planform.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/wings/polar_curve.h"

namespace bt_fluid::detail {
namespace {

/// Returns the axis about which a positive input turns the vehicle, or zero for flaps.
btVector3 axisOf(Control control, const Planform& planform) {
    switch (control) {
        case Control::Elevator:
            return planform.right;
        case Control::Aileron:
            return planform.forward;
        case Control::Rudder:
            return -planform.up;
        case Control::Flap:
            break;
    }
    return {0, 0, 0};
}

Hinge hingeOf(const ControlSurface& surface, const WingOutline& outline, const btVector3& axis) {
    std::array<float, stripCount> cover{};
    bool turns = false;
    for (std::size_t i = 0; i < stripCount; ++i) {
        const btScalar a = outline.fromRoot(WingOutline::edge(i));
        const btScalar b = outline.fromRoot(WingOutline::edge(i + 1));
        const btScalar overlap =
            std::min(std::max(a, b), surface.to) - std::max(std::min(a, b), surface.from);
        // A flap's lift acts behind the quarter chord. On a flying wing, that is its only arm in
        // pitch.
        const btScalar place = WingOutline::station(i);
        const btScalar behind = outline.chord(place) * (1 - surface.chordFraction) / 4;
        const btVector3 arm = outline.quarterChord(place) - outline.forward * behind;
        const btVector3 normal = outline.axes(place).normal;
        const bool movesUp = arm.cross(normal).dot(axis) < 0;
        turns = turns || normal.cross(axis).length() > btScalar(0.1);
        cover[i] = float(std::max<btScalar>(overlap, 0) / btFabs(a - b) * (movesUp ? -1 : 1));
    }
    // This is thin-aerofoil theory, with the hinge at the angle θ of Glauert's chordwise
    // coordinate.
    const auto fraction = float(surface.chordFraction);
    const float theta = std::acos(2 * fraction - 1);
    return {surface.control,
            cover,
            turns,
            float(surface.maxDeflection),
            fraction,
            1 - (theta - std::sin(theta)) / float(pi),
            -std::sin(theta) * (1 - std::cos(theta)) / 2,
            1.7F * std::pow(fraction, 1.38F) * (1 - fraction)};
}

void cutIntoStrips(const WingOutline& outline, const LiftingSurface& surface, btScalar mainShare,
                   StripBlock& block, std::size_t firstLane) {
    for (std::size_t i = 0; i < stripCount; ++i) {
        const std::size_t lane = firstLane + i;
        const btScalar place = WingOutline::station(i);
        const btScalar from = WingOutline::edge(i);
        const btScalar to = WingOutline::edge(i + 1);
        const auto axes = outline.axes(place);
        setLane(block.position, lane, outline.quarterChord(place));
        setLane(block.forward, lane, axes.forward);
        setLane(block.normal, lane, axes.normal);
        setLane(block.spanwise, lane, axes.spanwise);
        const btScalar area = outline.chord((from + to) / 2) * (to - from) * outline.wing.span / 2;
        block.area[lane] = float(area);
        block.chord[lane] = float(outline.chord(place) * btCos(outline.wing.sweep));
        block.stallStretch[lane] = float(1 / surface.liftShare);
        block.slopeShare[lane] = float(1 + surface.liftShare) / 2;
        block.inducedDrag[lane] = float(surface.inducedDrag);
        // This is Viterna's rule for a plate of finite span.
        block.broadsideDrag[lane] =
            1.11F + 0.018F * float(surface.span * surface.span / surface.area);
        block.mainShare[lane] = float(area * mainShare);
    }
}

std::vector<Influence> influencesOn(std::size_t firstStrip, const Lattice& lattice) {
    constexpr double weakest = 0.002;
    const std::size_t strips = lattice.downwash.size();
    std::vector<Influence> influences;
    for (std::size_t source = 0; source < strips; source += stripCount) {
        Influence influence{{}, source};
        double strongest = 0;
        for (std::size_t i = firstStrip; i < std::min(firstStrip + blockSize, strips); ++i) {
            for (std::size_t j = 0; j < stripCount; ++j) {
                const double entry = lattice.downwash[i][source + j];
                influence.columns[j][i - firstStrip] = float(entry);
                strongest = std::max(strongest, std::abs(entry));
            }
        }
        if (strongest > weakest) influences.push_back(influence);
    }
    return influences;
}

Planform build(const std::vector<Wing>& wings, const btVector3& up) {
    Planform planform;
    const std::vector<WingOutline> outlines(wings.begin(), wings.end());
    const Lattice lattice = latticeOf(outlines);
    const auto main = std::max_element(
        lattice.surfaces.begin(), lattice.surfaces.end(),
        [](const LiftingSurface& a, const LiftingSurface& b) { return a.area < b.area; });
    planform.main = *main;
    planform.forward = main->forward;
    const btVector3 across = main->forward.cross(up);
    planform.right = (across.fuzzyZero() ? main->forward.cross(main->up) : across).normalized();
    planform.up = planform.right.cross(planform.forward);

    planform.blocks.resize((wings.size() * stripCount + blockSize - 1) / blockSize);
    for (std::size_t i = 0; i < wings.size(); ++i) {
        const LiftingSurface& surface = lattice.surfaces[lattice.surfaceOfWing[i]];
        cutIntoStrips(outlines[i], surface, &surface == &*main ? 1 / main->area : 0,
                      planform.blocks[i * stripCount / blockSize], i * stripCount % blockSize);
        PlanformWing& wing = planform.wings.emplace_back(
            PlanformWing{wings[i].polar, surface, wings[i].position, wings[i].chord, {}});
        for (const ControlSurface& control : wings[i].controls) {
            wing.hinges.push_back(hingeOf(control, outlines[i], axisOf(control.control, planform)));
        }
        for (const btScalar place : {btScalar(-1), btScalar(1)}) {
            planform.reach = std::max(planform.reach, outlines[i].quarterChord(place).length() +
                                                          outlines[i].chord(place));
        }
    }
    for (std::size_t i = 0; i < planform.blocks.size(); ++i) {
        planform.blocks[i].influences = influencesOn(i * blockSize, lattice);
    }
    return planform;
}

bool sameSurface(const ControlSurface& a, const ControlSurface& b) {
    return a.control == b.control && a.from == b.from && a.to == b.to &&
           a.chordFraction == b.chordFraction && a.maxDeflection == b.maxDeflection;
}

bool sameWing(const Wing& a, const Wing& b) {
    return a.position == b.position && a.forward == b.forward && a.up == b.up && a.span == b.span &&
           a.chord == b.chord && &PolarCurves::of(a.polar) == &PolarCurves::of(b.polar) &&
           a.taper == b.taper && a.sweep == b.sweep && a.dihedral == b.dihedral &&
           a.incidence == b.incidence && a.twist == b.twist && a.rootToTip == b.rootToTip &&
           std::equal(a.controls.begin(), a.controls.end(), b.controls.begin(), b.controls.end(),
                      sameSurface);
}

}  // namespace

std::shared_ptr<const Planform> planformOf(const std::vector<Wing>& wings, const btVector3& up) {
    struct Built {
        std::vector<Wing> wings;
        btVector3 up;
        Planform planform;
    };
    static const auto none = std::make_shared<const Planform>();
    if (wings.empty()) return none;
    thread_local std::weak_ptr<const Built> latest;

    std::shared_ptr<const Built> built = latest.lock();
    if (!built || built->up != up ||
        !std::equal(wings.begin(), wings.end(), built->wings.begin(), built->wings.end(),
                    sameWing)) {
        built = std::make_shared<const Built>(Built{wings, up, build(wings, up)});
        latest = built;
    }
    return {built, &built->planform};
}

}  // namespace bt_fluid::detail
