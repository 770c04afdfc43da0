// The mean force of waves that are too short to move a hull, and that it reflects.

#if defined(BT_FLUID_HYDRO_WAVE_REFLECTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_HYDRO_WAVE_REFLECTION_INL_H
#undef BT_FLUID_HYDRO_WAVE_REFLECTION_INL_H
#else
#define BT_FLUID_HYDRO_WAVE_REFLECTION_INL_H
#endif

#include "bt_fluid/hydro/hull_integrals-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Returns the share of the open sea's energy that reaches each hull over a depth map.
inline HWY_NOINLINE Real energySharesAt(const HullPlacement& placement) {
    alignas(64) float x[laneCount], y[laneCount], z[laneCount], shares[laneCount];
    hn::Store(placement.offset.x.raw(), Tag{}, x);
    hn::Store(placement.offset.y.raw(), Tag{}, y);
    hn::Store(placement.offset.z.raw(), Tag{}, z);
    const WaterBody& water = placement.waterBody;
    for (std::size_t i = 0; i < laneCount; ++i) {
        const btVector3 point = placement.origin + btVector3(x[i], y[i], z[i]);
        const bool repeats = i > 0 && x[i] == x[i - 1] && y[i] == y[i - 1] && z[i] == z[i - 1];
        shares[i] =
            repeats ? shares[i - 1] : water.waveState().energyShareAt(point, water.waters().time());
    }
    return hn::Load(Tag{}, shares);
}

/// Returns the force over the density, in the hull's frame. `plane` and `volume` are the whole
/// hull's, and `velocity` is relative to the water.
///
/// A wall that reflects a wave of amplitude a feels ½ρga² sin²β on each metre (Havelock). A hull
/// reflects 1 − e^(−2kT) of that at the draft T, and more if it runs into the wave (Faltinsen).
/// Longer waves are left to the model of radiation, whose rigid motions can follow them.
template <class Layout>
BT_FLUID_INLINE Vec3 reflectionOf(const Hull& hull, const HullPlacement& placement,
                                  const WaterplaneOf<Real>& plane, const HullIntegrals& integrals) {
    constexpr float fewestWavesAlong = 0.6F;
    const WaveState& waves = placement.waterBody.waveState();
    const WaveBank& bank = waves.bank();
    const auto isShort = [&](int i) {
        return bank.wavelength[i] * fewestWavesAlong < hull.diameter;
    };
    Vec3 force{0.0F, 0.0F, 0.0F};
    if (bank.count() == 0 || !isShort(bank.count() - 1)) return force;

    const Real area = Layout::total(plane.area);
    const Real perArea = 1.0F / max(area, 1e-3F * hull.area);
    const Real x = Layout::total(plane.x) * perArea;
    const Real y = Layout::total(plane.y) * perArea;
    // These are the squares of the sides of a rectangle with the waterplane's moments.
    const Real xx = 12.0F * max(Layout::total(plane.xx) * perArea - x * x, 0.0F);
    const Real yy = 12.0F * max(Layout::total(plane.yy) * perArea - y * y, 0.0F);
    const Real xy = 12.0F * (Layout::total(plane.xy) * perArea - x * y);
    const Real draft = max(Layout::total(integrals.sums.wetted.volume), 0.0F) * perArea;
    const AxialSumsOf<Real>& axial = integrals.sums.axial;
    const Real cube = Layout::total(axial.cube);
    const Real signedCube = Layout::total(axial.signedCube);
    const Real perEndArea = ratio(1.0F, Layout::total(axial.first) + 1e-6F * hull.area);
    const Real open =
        clamped(ratio(area, Layout::total(integrals.sums.wetted.footprint)), 0.0F, 1.0F);

    const Waters& waters = placement.waterBody.waters();
    const auto gravity = static_cast<float>(waters.gravity());
    const float fade = waves.fadeAt(waters.time());
    const SurfaceFrame& frame = integrals.frame;
    const Vec3 east = broadcast(toVec3(bank.levelFrame.east)) * placement.basis;
    const Vec3 north = broadcast(toVec3(bank.levelFrame.north)) * placement.basis;
    const Sym3 roundness = broadcast(hull.flowShape.roundness);
    for (int i = bank.count() - 1; i >= 0 && isShort(i); --i) {
        const WaveTerm& term = bank.terms[i];
        const Vec3 way =
            east * (term.slopeEast / term.waveNumber) + north * (term.slopeNorth / term.waveNumber);
        const Real c = dot(way, frame.x);
        const Real s = dot(way, frame.y);
        // The reflecting side's normal is taken as that of an ellipse, where the wave first meets
        // it.
        const Vec3 side = frame.x * (yy * c - xy * s) + frame.y * (xx * s - xy * c);
        const Real widthSquare = max(dot(side, way), 0.0F);
        const Vec3 normal = side * (1.0F / (length(side) + 1e-15F));
        const Real alongAxis = dot(normal, integrals.axis);
        const Real endBluntness = clamped((cube - signedCube * alongAxis) * perEndArea, 0.0F, 1.0F);
        // The mean of sin²β over a round waterline is ⅔.
        const Real bluntness = mix(1.0F - dot(normal, roundness * normal) * (1.0F / 3),
                                   endBluntness, alongAxis * alongAxis * hull.flowShape.axialShare);
        const Real width = sqrt(widthSquare);
        const Real along = sqrt(max(xx + yy - widthSquare, 0.0F));
        const Real atKeel = roughExp2(max(-2.0F * term.halvingsPerMeter * draft, -30.0F));
        // A wave that runs along a hull is also scattered by each section (Gerritsma and
        // Beukelman), with the amplitude 2 sin(kB/2) e^(−kT). About a third of that power gives a
        // force.
        const Real scattered =
            min(4.0F * atKeel * smoothStep(width * (1 / bank.wavelength[i]), 0.0F, 0.5F), 1.0F);
        const Real reflecting =
            smoothStep(along * (1 / bank.wavelength[i]), fewestWavesAlong, 1.4F) *
            max(width * dot(normal, way) * bluntness * (1.0F - atKeel),
                along * scattered * atKeel * (1.0F / 3));
        const Real meeting = clamped(
            1.0F - dot(integrals.velocity.linear, way) * (2 * term.omega / gravity), 0.0F, 3.0F);
        const float amplitude = bank.amplitude[i] + bank.change[i] * fade;
        force += normal * (0.5F * gravity * amplitude * amplitude * reflecting * meeting);
    }
    if (waves.shore() != nullptr) force = force * energySharesAt(placement);
    return force * open;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
