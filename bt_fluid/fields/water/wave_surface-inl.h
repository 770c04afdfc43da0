// The surface of a sum of sine or Gerstner waves, with a point in each lane.

#if defined(BT_FLUID_FIELDS_WATER_WAVE_SURFACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_FIELDS_WATER_WAVE_SURFACE_INL_H
#undef BT_FLUID_FIELDS_WATER_WAVE_SURFACE_INL_H
#else
#define BT_FLUID_FIELDS_WATER_WAVE_SURFACE_INL_H
#endif

#include "bt_fluid/fields/water/wave_kernel.h"
#include "bt_fluid/fields/water/wave_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Newton's method needs 2 or 3 passes on a sea, and 7 on the steepest crest allowed.
inline constexpr int maxPasses = 16;

/// Returns the factor on a wave that is sampled at the corners of cells with the edges e.
/// Linear interpolation keeps 1 − Σ(k·e)²/12 of its mean height, which this makes up for.
BT_FLUID_INLINE Real resolvedShare(const LevelFrame& frame, const Level& k, const Sym3& edges) {
    const Vec3 up = broadcast(toVec3(frame.up));
    const Vec3 along =
        broadcast(toVec3(frame.east)) * k.east + broadcast(toVec3(frame.north)) * k.north;
    const Real phaseSquare = max(dot(along, edges * along), 0.0F);
    // A wave's decay with depth is easier to follow than its crests, and counts for half.
    const Real phase = sqrt(phaseSquare + 0.25F * dot(k, k) * abs(dot(up, edges * up)));
    return smoothStep(ratio(2 * piF, phase + 1e-6F), 1.5F, 3.0F) *
           (1.0F + phaseSquare * (1.0F / 12));
}

/// Stores the phases of the first `count` waves at the view's origin, in cycles. `phase` is
/// aligned. Whole cycles are removed in double precision, so a float holds the remainder to 3e-8.
BT_FLUID_INLINE void findPhases(const WaveBank& bank, const WaveView& view, int count,
                                float* phase) {
#if HWY_HAVE_FLOAT64
    const hn::CappedTag<double, laneCount> wide;
    const hn::Rebind<float, decltype(wide)> narrow;
    for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(wide))) {
        const auto term = [&](const std::vector<double>& column, double factor) HWY_ATTR {
            return hn::LoadU(wide, &column[i]) * hn::Set(wide, factor);
        };
        const auto turns = hn::LoadU(wide, &bank.start[i]) - term(bank.frequency, view.time) +
                           term(bank.turnsEast, view.origin.east) +
                           term(bank.turnsNorth, view.origin.north);
        hn::Store(hn::DemoteTo(narrow, turns - hn::Round(turns)), narrow, phase + i);
    }
#else
    for (int i = 0; i < count; ++i) phase[i] = bank.phaseAt(i, view.origin, view.time);
#endif
}

/// Holds the waves' phases and amplitudes at a view's origin, which all its points share.
struct LocalWaves {
    /// `cell` is as in NodeMotion, or null for points that nothing is interpolated between.
    LocalWaves(const WaveBank& bank, const WaveView& view, const Sym3Of<float>* cell)
        : terms(bank.terms.data()), count(bank.count()) {
        Real twiceLift = 0.0F;
        for (int i = 0; i < count; i += width) {
            Real size = fused(loadFrom(&bank.change[i]), view.fade, loadFrom(&bank.amplitude[i]));
            const Level k{loadFrom(&bank.slopeEast[i]), loadFrom(&bank.slopeNorth[i])};
            if (cell != nullptr) size = size * resolvedShare(bank.levelFrame, k, broadcast(*cell));
            storeTo(amplitude + i, size);
            if (bank.sways)
                twiceLift += size * size * loadFrom(&bank.steepness[i]) * sqrt(dot(k, k));
        }
        if (bank.sways) lift = 0.5F * sumOfLanes(twiceLift);
        while (count > 0 && amplitude[count - 1] == 0) --count;
        findPhases(bank, view, count, phase);
    }

    BT_FLUID_INLINE Real angleAt(int i, const Level& place) const {
        const Real turns = fused(place.east, terms[i].turnsEast,
                                 fused(place.north, terms[i].turnsNorth, phase[i]));
        return turns - Real(hn::Round(turns.raw()));
    }

    const WaveTerm* terms;
    int count;
    /// The sway of Gerstner waves widens their troughs. This restores the mean level, m.
    float lift = 0;
    alignas(64) float phase[maxWaveTerms];
    alignas(64) float amplitude[maxWaveTerms];
};

/// Stores each wave's amplitude times the cosine and sine of its phase, for one point in each lane.
struct Phasors {
    Real cosine[maxWaveTerms], sine[maxWaveTerms];

    BT_FLUID_INLINE void keep(int i, Real cosines, Real sines) {
        cosine[i] = cosines;
        sine[i] = sines;
    }
};

struct NoPhasors {
    BT_FLUID_INLINE void keep(int /*i*/, Real /*cosines*/, Real /*sines*/) {}
};

struct Surface {
    Real height;  ///< Without LocalWaves::lift.
    Level slope;
    Real rise;  ///< The rate of the height at a fixed rest position.
    // The other fields are set only for Gerstner waves.
    Level lastStep;  ///< From the rest position of the phasors to the true one.
    Level sway;      ///< The velocity of the point of the surface that has this rest position.
    LevelMatrix inverseJacobian;  ///< Takes a change of position to one of rest position.
};

/// The compiler removes what a caller does not read, so no sines are computed for heights alone.
template <class Record>
BT_FLUID_INLINE Surface sineSurface(const LocalWaves& waves, const Level& place, Record& record) {
    Surface surface{};
    for (int i = 0; i < waves.count; ++i) {
        const WaveTerm& term = waves.terms[i];
        const Real angle = waves.angleAt(i, place);
        const Real cosine = cosineOf(angle) * waves.amplitude[i];
        const Real sine = sineOf(angle) * waves.amplitude[i];
        record.keep(i, cosine, sine);
        surface.height += cosine;
        accumulate(surface.slope, sine, term.slopeEast, term.slopeNorth);
        accumulate(surface.rise, sine, term.omega);
    }
    surface.slope = surface.slope * -1.0F;
    return surface;
}

/// The state of Newton's search for the rest position of the water at a point.
struct NewtonSearch {
    // GCC would compile an implicit constructor without the instruction set.
    BT_FLUID_INLINE NewtonSearch()
        : shift{0.0F, 0.0F}, moved{0.0F, 0.0F}, lastResidual(unlimited) {}

    BT_FLUID_INLINE void advance(const Level& residual, const Level& step, Mask searching) {
        // Near a sharp crest a step can overshoot, so a step that increased the error is halved.
        const auto worse = dot(residual, residual) > lastResidual;
        lastResidual = min(dot(residual, residual), lastResidual);
        moved = {select(worse, moved.east * 0.5F, step.east),
                 select(worse, moved.north * 0.5F, step.north)};
        shift = shift + moved * select(searching, select(worse, -1.0F, 1.0F), 0.0F);
    }

    Level shift;  ///< From the point to the present guess.
    Level moved;
    Real lastResidual;
};

/// Water whose rest position is q is displaced to q − Σ sway · sin θ(q). Newton's method finds the
/// q that is displaced to each point. A lane stops once it converges, so other lanes do not affect
/// it. This sets the height, the slope and the last step.
template <class Record>
BT_FLUID_INLINE Surface gerstnerSurface(const WaveBank& bank, const LocalWaves& waves,
                                        const Level& place, Record& record) {
    NewtonSearch search;
    for (int pass = 1;; ++pass) {
        Real height = 0.0F;
        Level gradient{0.0F, 0.0F};
        Level residual = search.shift * -1.0F;
        LevelMatrix jacobian{1.0F, 0.0F, 1.0F};
        const Level rest = place + search.shift;
        for (int i = 0; i < waves.count; ++i) {
            const WaveTerm& term = waves.terms[i];
            const Real angle = waves.angleAt(i, rest);
            const Real cosine = cosineOf(angle) * waves.amplitude[i];
            const Real sine = sineOf(angle) * waves.amplitude[i];
            record.keep(i, cosine, sine);
            height += cosine;
            accumulate(gradient, -sine, term.slopeEast, term.slopeNorth);
            accumulate(residual, sine, term.swayEast, term.swayNorth);
            jacobian.addFold(-cosine, term);
        }
        const LevelMatrix inverse = jacobian.inverse();
        const Level step = inverse * residual;
        const auto searching =
            dot(step, step) * max(jacobian.perDeterminant(), 1.0F) > bank.tolerance;
        if (pass == maxPasses || !any(searching)) {
            Surface surface{};
            surface.height = clamped(height + dot(gradient, step), -bank.reach, bank.reach);
            surface.slope = inverse * gradient;
            surface.lastStep = step;
            return surface;
        }
        search.advance(residual, step, searching);
    }
}

/// Turns the phasors by Newton's last step, and sums all of the surface again from them. Without
/// this, neighbouring points that took different numbers of steps would have different flows.
BT_FLUID_INLINE void refine(const LocalWaves& waves, Phasors& phasors, Surface& surface) {
    const Level step = surface.lastStep;
    Level gradient{0.0F, 0.0F};
    LevelMatrix jacobian{1.0F, 0.0F, 1.0F};
    for (int i = 0; i < waves.count; ++i) {
        const WaveTerm& term = waves.terms[i];
        const Real turn =
            clamped(fused(step.east, term.slopeEast, step.north * term.slopeNorth), -0.5F, 0.5F);
        const Real kept = fused(turn * turn, -0.5F, 1.0F);
        const Real cosine = phasors.cosine[i] * kept - phasors.sine[i] * turn;
        const Real sine = phasors.sine[i] * kept + phasors.cosine[i] * turn;
        phasors.keep(i, cosine, sine);
        accumulate(gradient, -sine, term.slopeEast, term.slopeNorth);
        accumulate(surface.rise, sine, term.omega);
        accumulate(surface.sway, cosine * term.omega, term.swayEast, term.swayNorth);
        jacobian.addFold(-cosine, term);
    }
    surface.inverseJacobian = jacobian.inverse();
    surface.slope = surface.inverseJacobian * gradient;
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
