// Each SIMD lane holds one strip. The first pass finds each strip's flow, the second subtracts the
// downwash of the other strips, the third reads the polars, and the last turns coefficients into
// loads.

#include "bt_fluid/wings/wing_loads.h"

#include <algorithm>

#include "bt_fluid/core/simd/dispatch.h"
#include "bt_fluid/wings/polar_curve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/wings/wing_loads.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/wings/section-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

constexpr float minSpeed = 1e-6F;  ///< This keeps a strip at rest from dividing by zero, m/s.
constexpr std::size_t mostBlocks = mostWings * stripCount / blockSize;

/// Holds a block's intermediate results between the passes.
struct BlockScratch {
    // These come from the polar at the wing's Reynolds number.
    StripRow zeroLift, toStall, toInvertedStall, liftSlope, leastDrag, broadsideDrag;
    // These are the strip's velocity through the fluid, on its section's axes.
    StripRow ahead, sinking, sideways, speed;
    StripRow angle;    ///< This is the angle of attack, including the controls' part.
    StripRow loading;  ///< This is the normal flow that produces lift.
    StripRow inducedAngle;
    StripRow place;  ///< This is a fractional index into the polar's samples.
    SectionSamples samples;
};

PolarCurves::Blend choosePolar(const PlanformWing& wing, const WingMotion& motion,
                               const Exposure& exposure, std::size_t lane, BlockScratch& scratch) {
    const PolarCurves& curves = PolarCurves::of(wing.polar);
    double reynolds = 0;
    if (curves.dependsOnReynolds()) {
        const btVector3 velocity = toBullet(motion.velocity.linear) +
                                   toBullet(motion.velocity.angular).cross(wing.position) -
                                   laneOf(exposure.current, lane + stripCount / 2);
        reynolds = velocity.length() * wing.chord / motion.viscosity;
    }
    const PolarCurves::Blend polar = curves.at(reynolds);
    const auto fill = [lane](StripRow& row, double value) {
        std::fill_n(row.data() + lane, stripCount, float(value));
    };
    fill(scratch.zeroLift, polar.of(&PolarCurve::zeroLiftAngle));
    fill(scratch.toStall, polar.of(&PolarCurve::liftReach));
    fill(scratch.toInvertedStall, polar.of(&PolarCurve::invertedLiftReach));
    fill(scratch.liftSlope, polar.of(&PolarCurve::liftSlope));
    fill(scratch.leastDrag, polar.of(&PolarCurve::leastDrag));
    fill(scratch.broadsideDrag, polar.of(&PolarCurve::broadsideDrag));
    return polar;
}

BT_FLUID_INLINE void findFlow(Lanes at, const StripBlock& block, const Deflection& deflection,
                              const Exposure& exposure, const Vec6& body, float downwashShare,
                              BlockScratch& scratch) {
    const Vec3 velocity =
        body.linear + cross(body.angular, at(block.position)) - at(exposure.current);
    const Real ahead = dot(velocity, at(block.forward));
    const Real sinking = -dot(velocity, at(block.normal));
    const Real speed = max(sqrt(ahead * ahead + sinking * sinking), minSpeed);
    const Real angle = arcTangent(sinking, ahead) + at(deflection.angle);
    at.store(scratch.ahead, ahead);
    at.store(scratch.sinking, sinking);
    at.store(scratch.sideways, dot(velocity, at(block.spanwise)));
    at.store(scratch.speed, speed);
    at.store(scratch.angle, angle);

    // The loading grows with the angle until the surface stalls, then falls to zero at 90°.
    constexpr float latestStall = 0.6F;  // Even a square plate stalls by about 40°.
    const Real camber = at(deflection.camber);
    const Real stretch = at(block.stallStretch);
    const Real lifting = angle - at(scratch.zeroLift);
    const Real held = clamped(
        lifting, clamped((at(scratch.toInvertedStall) + camber) * stretch, -latestStall, 0.0F),
        clamped((at(scratch.toStall) + camber) * stretch, 0.0F, latestStall));
    const Real fade = max(piF / 2 - abs(lifting), 0.0F) / (piF / 2 - abs(held));
    at.store(scratch.loading, speed * held * fade * (1.0F - at(exposure.outside)) *
                                  (1.0F - at(exposure.groundEffect)) * downwashShare);
}

BT_FLUID_INLINE void subtractDownwash(Lanes at, const StripBlock& block,
                                      const Deflection& deflection, const BlockScratch* all,
                                      BlockScratch& scratch) {
    Real downwash = 0.0F;
    for (const Influence& influence : block.influences) {
        const float* const loading =
            &all[influence.firstStrip / blockSize].loading[influence.firstStrip % blockSize];
        Real part = 0.0F;
        for (std::size_t j = 0; j < stripCount; ++j) part += at(influence.columns[j]) * loading[j];
        downwash += part;
    }
    const Real inducedAngle = clamped(downwash / at(scratch.speed), -1.2F, 1.2F);
    at.store(scratch.inducedAngle, inducedAngle);
    at.store(scratch.place,
             samplePlaceOf(at(scratch.angle) - inducedAngle - at(deflection.camber)));
}

BT_FLUID_INLINE SectionCoefficients coefficientsOf(Lanes at, const StripBlock& block,
                                                   const Deflection& deflection,
                                                   const Exposure& exposure, float downwashShare,
                                                   const BlockScratch& scratch) {
    const SectionCoefficients section = coefficientsIn(scratch.samples, at);
    // Flow around the tips reduces the force on a stalled surface.
    const Real relief = min(ratio(at(block.broadsideDrag), at(scratch.broadsideDrag)), 1.0F);
    const Real attached = 1.0F - section.separation;
    const Real scale = attached + section.separation * relief;
    const Real lift =
        section.lift * scale + at(deflection.camber) * attached * at(scratch.liftSlope);
    const Real drag = section.drag * scale;
    // In attached flow the induced drag comes from the trailing vortices. A stalled section's force
    // only tilts with its local flow, which keeps it perpendicular to the chord.
    const Real induced =
        lift * lift * at(block.inducedDrag) * (1.0F - at(exposure.groundEffect)) * downwashShare;
    const Real tilt = section.separation * at(scratch.inducedAngle);
    return {lift - drag * tilt,
            drag + at(deflection.drag) + attached * induced + max(lift * tilt, 0.0F),
            section.moment * scale + at(deflection.moment) * attached, section.separation};
}

struct Totals {
    Vec6 load;
    Sym6 damping;
    Sym3 stiffness;
    Real stalledShare;
};

/// Adds the strips' loads to the totals, and returns their forces.
BT_FLUID_INLINE Vec3 addLoads(Lanes at, const StripBlock& block, const BlockScratch& scratch,
                              const SectionCoefficients& section, Real density, const Vec3& spin,
                              Totals& totals) {
    const Vec3 position = at(block.position), spanwise = at(block.spanwise);
    const Vec3 forward = at(block.forward), normal = at(block.normal);
    const Real ahead = at(scratch.ahead), sinking = at(scratch.sinking),
               sideways = at(scratch.sideways);
    const Real speed = at(scratch.speed), chord = at(block.chord);
    const Real halfDensityArea = 0.5F * density * at(block.area);
    const Real perSpeed = halfDensityArea * speed;
    const Real inverseSpeed = 1.0F / speed;
    const Real pitchRate = dot(spin, spanwise);

    // The drag is raised to cover any work done by the pitching moment, so that no strip adds
    // energy.
    constexpr float leastDrag = 0.002F;
    const Real momentWork = section.moment * chord * pitchRate * inverseSpeed;
    const Real drag = max(max(section.drag, leastDrag), 2.0F * momentWork);
    const Real spanwiseFriction =
        halfDensityArea * sqrt(speed * speed + sideways * sideways) * at(scratch.leastDrag);

    const Vec3 across = (forward * sinking + normal * ahead) * inverseSpeed;
    const Real lift = perSpeed * speed * section.lift;
    Vec6 load = actingAt(position, across * lift -
                                       (forward * ahead - normal * sinking) * (perSpeed * drag) -
                                       spanwise * (spanwiseFriction * sideways));
    load.angular += spanwise * (perSpeed * speed * chord * section.moment);

    // For a load G that absorbs the power P, the damping G Gᵀ / P times the velocity equals −G.
    const Real power =
        perSpeed * speed * speed * (drag - momentWork) + spanwiseFriction * sideways * sideways;
    const Real inversePower = 1.0F / max(power, 1e-20F);
    totals.damping += square(load, inversePower);

    // The rest of the lift slope acts across the flow, so it does not change that product.
    const Real liftPerSpeed = perSpeed * at(scratch.liftSlope) * at(block.slopeShare) *
                              (1.0F - 0.6F * section.separation);
    totals.damping +=
        square(actingAt(position, across), max(liftPerSpeed - lift * lift * inversePower, 0.0F));

    // A section resists rotation about its quarter chord. The factor π/8 is from thin-aerofoil
    // theory, and 0.16 is for a plate that spins in still fluid.
    const Real pitchDamping =
        halfDensityArea * chord * chord * (piF / 8 * speed + 0.16F * chord * abs(pitchRate));
    totals.damping.angular += square(spanwise, pitchDamping);
    load.angular -= spanwise * (pitchDamping * pitchRate);
    totals.load += load;

    const Real arm = abs(dot(position, forward)) + 0.25F * chord;
    totals.stiffness += square(spanwise, liftPerSpeed * speed * arm);
    // A strip counts in full from about a degree past its stall.
    totals.stalledShare += min(80.0F * section.separation, 1.0F) * at(block.mainShare);
    return load.linear;
}

using HWY_NAMESPACE::summed;

BT_FLUID_INLINE Sym3Of<float> summed(const Sym3& m) {
    return {sumOfLanes(m.xx), sumOfLanes(m.yy), sumOfLanes(m.zz),
            sumOfLanes(m.xy), sumOfLanes(m.xz), sumOfLanes(m.yz)};
}

BT_FLUID_INLINE WingLoads summed(const Totals& totals) {
    const Mat3& coupling = totals.damping.coupling;
    return {{summed(totals.load.linear), summed(totals.load.angular)},
            {summed(totals.damping.linear),
             {summed(coupling.x), summed(coupling.y), summed(coupling.z)},
             summed(totals.damping.angular)},
            summed(totals.stiffness),
            sumOfLanes(totals.stalledShare)};
}

}  // namespace

WingLoads sumStrips(const Planform& planform, const Deflection* deflections,
                    const Exposure* exposures, const WingMotion& motion,
                    Vec3Of<StripRow>* stripForces) {
    static constexpr Exposure uniform{};
    const auto exposureOf = [exposures](std::size_t block) -> const Exposure& {
        return exposures ? exposures[block] : uniform;
    };
    const std::size_t wings = planform.wings.size();
    const std::size_t strips = wings * stripCount;
    const Vec6 body = broadcast(motion.velocity);
    const float downwashShare = 1 - motion.downwashRelief;
    BlockScratch scratches[mostBlocks];
    PolarCurves::Blend polars[mostWings];

    // Unused lanes take the last wing's polar. They have no area.
    const std::size_t filled = (strips + laneCount - 1) / laneCount * laneCount;
    for (std::size_t strip = 0; strip < filled; strip += stripCount) {
        const std::size_t i = strip / blockSize;
        polars[strip / stripCount] =
            choosePolar(planform.wings[std::min(strip / stripCount, wings - 1)], motion,
                        exposureOf(i), strip % blockSize, scratches[i]);
    }
    for (std::size_t strip = 0; strip < strips; strip += laneCount) {
        const std::size_t i = strip / blockSize;
        findFlow({strip % blockSize}, planform.blocks[i], deflections[i], exposureOf(i), body,
                 downwashShare, scratches[i]);
    }
    for (std::size_t strip = 0; strip < strips; strip += laneCount) {
        const std::size_t i = strip / blockSize;
        subtractDownwash({strip % blockSize}, planform.blocks[i], deflections[i], scratches,
                         scratches[i]);
    }
    for (std::size_t strip = 0; strip < filled; strip += stripCount) {
        BlockScratch& scratch = scratches[strip / blockSize];
        readPolar(polars[strip / stripCount], scratch.place, strip % blockSize, scratch.samples);
    }

    Totals totals{};
    for (std::size_t strip = 0; strip < strips; strip += laneCount) {
        const std::size_t i = strip / blockSize;
        const Lanes at{strip % blockSize};
        const StripBlock& block = planform.blocks[i];
        const Exposure& exposure = exposureOf(i);
        const Vec3 force = addLoads(
            at, block, scratches[i],
            coefficientsOf(at, block, deflections[i], exposure, downwashShare, scratches[i]),
            motion.density * (1.0F - at(exposure.outside)), body.angular, totals);
        if (!stripForces) continue;
        at.store(stripForces[i].x, force.x);
        at.store(stripForces[i].y, force.y);
        at.store(stripForces[i].z, force.z);
    }
    return summed(totals);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(sumStrips);

WingLoads wingLoads(const Planform& planform, const Deflection* deflections,
                    const Exposure* exposures, const WingMotion& motion,
                    Vec3Of<StripRow>* stripForces) {
    return BT_FLUID_DISPATCH(sumStrips)(planform, deflections, exposures, motion, stripForces);
}

}  // namespace bt_fluid::detail
#endif
