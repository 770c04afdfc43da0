// Blade element momentum theory, with an annulus in each SIMD lane. The blades are sampled at four
// places around the disc, which gives the mean of every harmonic below the fourth exactly.

#include "bt_fluid/wings/blade_elements.h"

#include "bt_fluid/core/simd/dispatch.h"
#include "bt_fluid/wings/polar_curve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/wings/blade_elements.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/wings/section-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

#include "bt_fluid/wings/inflow.inc"

/// The direction from the hub to a blade.
struct Azimuth {
    float x, y;
};
constexpr Azimuth azimuths[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
constexpr std::size_t azimuthCount = std::size(azimuths);

/// Holds the flow over the blade at one azimuth, between the passes.
struct ElementScratch {
    StripRow ahead, rising;  ///< These are its velocity through the fluid.
    StripRow place;
    StripRow noseAngle;  ///< This is the angle of attack at whichever edge leads, up to the stall.
    SectionSamples samples;
};

/// Returns the speed at which the fluid at the disc turns with the blades. The induced velocity is
/// normal to the flow over a blade, so swirl·(turning − swirl) = induced·through.
BT_FLUID_INLINE Real swirlOf(Real turning, Real induced, Real through) {
    const Real product = induced * through;
    const Real size = abs(turning);
    const Real root = sqrt(max(size * size - 4.0F * product, 0.25F * size * size));
    const Real swirl =
        clamped(2.0F * product / max(size + root, 1e-15F), -0.5F * size, 0.5F * size);
    return select(turning < 0.0F, -swirl, swirl);
}

/// Approximates Prandtl's factor, (2/π)·acos(exp(−f)), within 1%.
BT_FLUID_INLINE Real tipLossOf(Real exponent) {
    const Real f = min(exponent, 50.0F);
    const Real odds = f * (0.81F + f * (0.26F + 0.3F * f));
    return sqrt(odds / (1.0F + odds));
}

/// Returns the angle less the whole number of periods that is nearest to it.
BT_FLUID_INLINE Real wrapped(Real angle, float period) {
    return angle - period * Real(hn::Round((angle * (1 / period)).raw()));
}

BT_FLUID_INLINE void findElementFlow(Lanes at, const Blades& blades, const BladeMotion& motion,
                                     const PolarCurves::Blend& polar, Real induced,
                                     ElementScratch* scratches) {
    const Real radius = at(blades.radius);
    const Real through = motion.velocity.z + induced;
    const Real turning = motion.spin.z * radius;
    const Real circling = turning - swirlOf(turning, induced, through);
    const auto zeroLift = float(polar.of(&PolarCurve::zeroLiftAngle));
    const float toStall =
        detail::min(float(polar.of(&PolarCurve::liftReach)) / blades.slopeShare, 0.6F);
    const Real setting = wrapped(at(blades.pitch) + motion.collective, piF);
    const Real sineOfTwice = 16 / (piF * piF) * setting * (piF / 2 - abs(setting));
    const Real meanPitch = at(blades.pitch) + motion.collective - at(blades.blockage) * sineOfTwice;
    for (std::size_t i = 0; i < azimuthCount; ++i) {
        const auto [x, y] = azimuths[i];
        const Real ahead = circling + (motion.velocity.y * x - motion.velocity.x * y);
        const Real rising = through + radius * (motion.spin.x * y - motion.spin.y * x);
        const Real angle =
            meanPitch - (motion.cyclicY * x - motion.cyclicX * y) - arcTangent(rising, ahead);
        // A wide blade loses a share of its angle up to the stall, whichever edge leads.
        const Real lifting = wrapped(angle - zeroLift, piF);
        const Real held = clamped(lifting, -toStall, toStall);
        const Real fade = min((piF / 2 - abs(lifting)) * (1 / (piF / 2 - toStall)), 1.0F);
        const Real effective = angle - held * fade * (1 - blades.slopeShare);
        at.store(scratches[i].ahead, ahead);
        at.store(scratches[i].rising, rising);
        at.store(scratches[i].place, samplePlaceOf(wrapped(effective, 2 * piF)));
        at.store(scratches[i].noseAngle, (held + zeroLift) * fade);
    }
}

/// These are sums over the blades within each annulus.
struct AnnulusLoads {
    Vec3 force;
    Real thrustAtX, thrustAtY;  ///< The thrust, weighted by the direction to the blade.
    Real resistance;            ///< The force against the blades' turning.
    Real axialDamping, circlingDamping;
};

BT_FLUID_INLINE AnnulusLoads sumAzimuths(Lanes at, Real halfDensityArea, float liftSlope,
                                         float suctionLoss, const ElementScratch* scratches) {
    AnnulusLoads sum{};
    for (std::size_t i = 0; i < azimuthCount; ++i) {
        const auto [x, y] = azimuths[i];
        SectionCoefficients section = coefficientsIn(scratches[i].samples, at);
        // By Polhamus's analogy, the suction that is lost along the chord acts normal to it.
        const Real nose = at(scratches[i].noseAngle);
        const Real vortexLift =
            suctionLoss * liftSlope * nose * abs(nose) * (1.0F - section.separation);
        section.lift += vortexLift;
        section.drag += abs(vortexLift) * (1.0F + abs(nose));
        const Real ahead = at(scratches[i].ahead), rising = at(scratches[i].rising);
        const Real speed = sqrt(ahead * ahead + rising * rising);
        const Real perSpeed = halfDensityArea * speed;
        const Real thrust = perSpeed * (section.lift * ahead - section.drag * rising);
        const Real resistance = perSpeed * (section.lift * rising + section.drag * ahead);
        sum.force += Vec3{resistance * y, resistance * -x, thrust};
        sum.thrustAtX += thrust * x;
        sum.thrustAtY += thrust * y;
        sum.resistance += resistance;

        const Real slope = liftSlope * (1.0F - 0.6F * section.separation);
        const Real sine = ratio(abs(rising), speed);
        sum.axialDamping += perSpeed * (slope + section.drag);
        sum.circlingDamping +=
            perSpeed * (2.0F * section.drag + sine * (abs(section.lift) + slope * sine));
    }
    return sum;
}

}  // namespace

BladeLoads sumAnnuli(const Blades& blades, const BladeMotion& motion, StripRow& inducedRow) {
    const Vec3Of<float>& velocity = motion.velocity;
    const float edgewiseSquare = velocity.x * velocity.x + velocity.y * velocity.y;
    const PolarCurves& curves = PolarCurves::of(blades.polar);
    const PolarCurves::Blend polar =
        curves.at(curves.dependsOnReynolds()
                      ? std::hypot(motion.spin.z * blades.referenceRadius, velocity.z) *
                            blades.referenceChord / motion.viscosity
                      : 0);
    ElementScratch scratches[azimuthCount];
    for (std::size_t first = 0; first < annulusCount; first += laneCount) {
        findElementFlow({first}, blades, motion, polar, Lanes{first}(inducedRow), scratches);
    }
    for (ElementScratch& scratch : scratches) {
        if (laneCount > annulusCount) scratch.samples = {};
        readPolar(polar, scratch.place, 0, scratch.samples);
    }

    const float liftSlope = float(polar.of(&PolarCurve::liftSlope)) * blades.slopeShare;
    Vec6 load{};
    Real axial{}, circling{}, tilt{}, spin{}, flux{}, area{}, imbalance{}, scale{};
    for (std::size_t first = 0; first < annulusCount; first += laneCount) {
        const Lanes at{first};
        const AnnulusLoads sum =
            sumAzimuths(at, at(blades.bladeArea) * (0.5F * motion.density / azimuthCount),
                        liftSlope, blades.suctionLoss, scratches);
        const Real radius = at(blades.radius);
        load += Vec6{sum.force, Vec3{sum.thrustAtY, -sum.thrustAtX, -sum.resistance} * radius};
        axial += sum.axialDamping;
        circling += sum.circlingDamping;
        tilt += sum.axialDamping * radius * radius;
        spin += sum.circlingDamping * radius * radius;

        const Real induced = at(inducedRow);
        const Real through = velocity.z + induced;
        const Real turning = motion.spin.z * radius;
        const Real swirl = swirlOf(turning, induced, through);
        const Real speed = sqrt((turning - swirl) * (turning - swirl) + through * through);
        const DiscFlow flow = discFlow(induced, velocity.z, edgewiseSquare);
        const Real tipLoss =
            tipLossOf(at(blades.tipDistance) * max(ratio(speed, flow.along), 1.0F));
        const Real perFlow = 2 * motion.density * motion.areaGain * at(blades.discArea) * tipLoss;
        const Real excess = sum.force.z - perFlow * induced * flow.speed;
        // The swirl grows with the inflow, and takes away more of the thrust.
        const Real relief = sum.axialDamping * (1.0F + 4.0F * ratio(abs(swirl), abs(turning)));
        // In a windmill the slope may vanish, while the tip loss still changes with the inflow.
        const Real balanced =
            induced + ratio(excess, relief + perFlow * max(flow.slope, flow.speed));
        at.store(inducedRow, balanced);

        flux += balanced * at(blades.discArea);
        area += at(blades.discArea);
        imbalance += abs(excess);
        // A rotor with no thrust is judged against the thrust of a hundredth of a radian.
        scale += abs(sum.force.z) + 0.01F * sum.axialDamping * speed;
    }
    return {{summed(load.linear), summed(load.angular)},
            sumOfLanes(axial),
            sumOfLanes(circling) / 2,
            sumOfLanes(tilt) / 2,
            sumOfLanes(spin),
            sumOfLanes(flux) / sumOfLanes(area),
            sumOfLanes(imbalance) / detail::max(sumOfLanes(scale), tiny)};
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(sumAnnuli);

BladeLoads bladeLoads(const Blades& blades, const BladeMotion& motion, StripRow& induced) {
    return BT_FLUID_DISPATCH(sumAnnuli)(blades, motion, induced);
}

}  // namespace bt_fluid::detail
#endif
