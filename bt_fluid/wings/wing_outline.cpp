#include "bt_fluid/wings/wing_outline.h"

#include "bt_fluid/core/validation.h"

namespace bt_fluid::detail {
namespace {

std::string errorIn(const Wing& wing, double meter) {
    if (auto error = errorInAxes(wing.forward, wing.up); !error.empty()) return error;
    Checks checks;
    checks.finite("position", wing.position)
        .positive("span", wing.span)
        .positive("chord", wing.chord)
        .within("span", wing.span, 1e-4 * meter, 1e4 * meter)
        .within("chord", wing.chord, 1e-4 * meter, 1e4 * meter)
        .within("taper", wing.taper, 0, 10)
        .within("sweep", wing.sweep, -1.4, 1.4)
        .within("dihedral", wing.dihedral, -1.2, 1.2)
        .within("incidence", wing.incidence, -0.7, 0.7)
        .within("twist", wing.twist, -0.7, 0.7)
        .finite("rootToTip", wing.rootToTip);
    if (!checks.error().empty()) return checks.error();
    if (!wing.rootToTip.isZero() &&
        btFabs(wing.rootToTip.normalized().dot(WingOutline(wing).right)) < btScalar(0.1)) {
        return "rootToTip does not point along the span; it must be across forward and up, or zero";
    }
    for (std::size_t i = 0; i < wing.controls.size(); ++i) {
        const ControlSurface& surface = wing.controls[i];
        checks.within("from", surface.from, 0, 1)
            .within("to", surface.to, 0, 1)
            .require(surface.to > surface.from, "to", surface.to, "more than from")
            .within("chordFraction", surface.chordFraction, 0.01F, 1)
            .within("maxDeflection", surface.maxDeflection, -1.6, 1.6);
        if (!checks.error().empty()) return "control " + std::to_string(i) + ": " + checks.error();
    }
    return {};
}

}  // namespace

std::string errorInAxes(const btVector3& forward, const btVector3& up) {
    std::string error = Checks().direction("forward", forward).direction("up", up).error();
    if (!error.empty() || forward.normalized().cross(up.normalized()).length2() > 1e-4)
        return error;
    return "up is " + toText(up) + "; it must be across forward, which is " + toText(forward);
}

std::string errorIn(const std::vector<Wing>& wings, double meter, const std::string& noun) {
    if (wings.size() > mostWings) {
        return noun + "s: there are " + std::to_string(wings.size()) +
               "; a body may have at most " + std::to_string(mostWings);
    }
    for (std::size_t i = 0; i < wings.size(); ++i) {
        const std::string error = errorIn(wings[i], meter);
        if (!error.empty()) return noun + " " + std::to_string(i) + ": " + error;
    }
    return {};
}

WingOutline::WingOutline(const Wing& described)
    : wing(described),
      forward(wing.forward.normalized()),
      right(forward.cross(wing.up).normalized()),
      up(right.cross(forward)) {
    if (!wing.rootToTip.isZero()) tipSide_ = wing.rootToTip.dot(right) > 0 ? 1 : -1;
}

btScalar WingOutline::edge(std::size_t i) {
    return btSin(SIMD_PI * (btScalar(i) / stripCount - btScalar(0.5)));
}

btScalar WingOutline::station(std::size_t strip) {
    return btSin(SIMD_PI * ((btScalar(strip) + btScalar(0.5)) / stripCount - btScalar(0.5)));
}

btScalar WingOutline::fromRoot(btScalar place) const {
    return tipSide_ == 0 ? btFabs(place) : (1 + tipSide_ * place) / 2;
}

btVector3 WingOutline::quarterChord(btScalar place) const {
    const btVector3 along = lateral(place) - forward * (side(place) * btTan(wing.sweep));
    return wing.position + along * (place * wing.span / 2);
}

btScalar WingOutline::chord(btScalar place) const {
    return 2 * wing.chord * (1 + (wing.taper - 1) * fromRoot(place)) / (1 + wing.taper);
}

WingOutline::SectionAxes WingOutline::axes(btScalar place) const {
    const btVector3 across = lateral(place);
    const btScalar pitch = wing.incidence + wing.twist * fromRoot(place);
    const btVector3 chordLine = forward * btCos(pitch) + across.cross(forward) * btSin(pitch);
    const btVector3 spanwise = (across - forward * (side(place) * btTan(wing.sweep))).normalized();
    const btVector3 normal = spanwise.cross(chordLine).normalized();
    return {normal.cross(spanwise), normal, spanwise};
}

btScalar WingOutline::side(btScalar place) const {
    if (tipSide_ != 0) return tipSide_;
    return place < 0 ? -1 : 1;
}

btVector3 WingOutline::lateral(btScalar place) const {
    return right * btCos(wing.dihedral) + up * (side(place) * btSin(wing.dihedral));
}

}  // namespace bt_fluid::detail
