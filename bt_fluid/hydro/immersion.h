#pragma once

#include <cstddef>

#include "bt_fluid/core/kernel_scratch.h"
#include "bt_fluid/core/linearized_force.h"
#include "bt_fluid/core/simd/record.h"
#include "bt_fluid/geometry/hull_grid.h"
#include "bt_fluid/geometry/wetted.h"

namespace bt_fluid::detail {

class Archive;
class WaterBody;

/// The game's factors on each force; 1 is physically correct.
template <class T>
struct ScalesOf {
    T pressureDrag, friction, addedMass, waveDamping, slamming, underWay;
    T lift;  ///< On the lift of a submerged shape and, up to 1, on Kirchhoff's terms.
    /// The area of the body's wings or fins, m². They take the place of a shape of their own size.
    T wingArea;
    Vec3Of<T> drag;  ///< On pressure drag and friction along each of the hull's axes.
};

inline constexpr ScalesOf<float> trueScales{1, 1, 1, 1, 1, 1, 1, 0, {1, 1, 1}};

/// The pose and motion of a hull in a fluid.
template <class T>
struct ConditionsOf {
    Mat3Of<T> basis;     ///< From the hull's frame to the world's.
    Vec3Of<T> up;        ///< Points out of the fluid, in the hull's frame.
    Vec6Of<T> velocity;  ///< Relative to the fluid, in the hull's frame.
    Vec3Of<T> gravity;   ///< The body's gravity, in world space.
    T depth;             ///< The depth of the hull's origin, m; may be `unlimited`.
    T density;           ///< kg/m³
    T viscosity;         ///< Kinematic, m²/s.
    T bodyMass;          ///< With the water aboard, kg.
    ScalesOf<T> scales;
    T sign;        ///< −1 subtracts the load, to cancel fluid that another immersion counted.
    T continuing;  ///< 0 in a substep's first evaluation, and 1 in later ones.
    T sinceLast;   ///< The length of the last implicit step, s. It is 0 if there was none.
    T timeLeft;    ///< The rest of the substep, s.

    // The remaining fields are set when the hull is integrated.
    T hullVolume, hullArea, hullDiameter, hullTurnRadius;
    T deepest, shallowest;  ///< The depths of the hull's extremes.
};

/// The state that an immersion keeps between evaluations, in world space.
template <class T>
struct EntrainedOf {
    Sym6Of<T> addedMass;
    Vec6Of<T> slamImpulse;  ///< The sum so far in this substep.
};

/// Two oscillators that stand for the waves of one motion. Their energy is half the sum of the
/// squares of these numbers, J.
template <class T>
struct OscillatorsOf {
    T firstRate, secondRate, firstOffset, secondOffset;
};

/// The state of the waves that a hull has made, which push back on it.
template <class T>
struct MemoryOf {
    OscillatorsOf<T> heave;
    OscillatorsOf<T> alongX, alongY;  ///< On the two level axes of frameAround the world's up.
    T yawRate, yawOffset;
    /// These count the momentum that is lost in waves, as mean_drift-inl.h describes.
    Vec3Of<T> lostMomentum, momentumBalance, momentumRate;
    T timeLeft;  ///< As in the conditions of the last evaluation.
};

/// The loads and wetted geometry that are reported, in world space about the centre of mass.
template <class T>
struct ReadOutOf {
    Vec6Of<T> buoyancy, pressureDrag, friction, waveDamping, underWay;
    T volume;
    Vec3Of<T> volumeMoment;
    T area;
    T deepest;
    T waterplane;  ///< Its area, m².
};

/// The state of one hull in one fluid. It fills exactly six of the widest SIMD registers.
template <class T>
struct HydroStateOf {
    MemoryOf<T> memory;
    EntrainedOf<T> entrained;
    ReadOutOf<T> readOut;
    T unused[8];
};

/// The sums over a hull's wet pieces, in its frame.
template <class T>
struct HullSumsOf {
    WettedOf<T> wetted;
    Vec6Of<T> pressureDrag;  ///< Divided by ½ρ.
    Vec6Of<T> suction;       ///< The part of `pressureDrag` that acts on leeward facets.
    Vec6Of<T> friction;      ///< Divided by ½ρ and by the friction coefficient.
    AxialSumsOf<T> axial;
    /// ∫ w² (n, r × n) dA over the faces that lead along the long axis, where w is the normal's
    /// component along it. It is not summed for a hull that is deep under water.
    Vec6Of<T> bow;
};

/// Integrals over the waterplane in moving water. Here r is the level position, and w is how much
/// faster the surface rises than the water's mean.
template <class T>
struct SurfaceSumsOf {
    T height;                ///< Of the surface's height over the hull's origin.
    Vec3Of<T> slope;         ///< Of the gradient of that height.
    T rise;                  ///< Of w.
    Vec3Of<T> riseMoment;    ///< Of w r.
    Vec3Of<T> riseGradient;  ///< Of ∇w.
    T radialRise;            ///< Of r · ∇w.
};

/// The additional sums of a hull in moving water, in its frame.
template <class T>
struct FlowSumsOf {
    Vec6Of<T> pressure;  ///< The pressure load minus still water's buoyancy, divided by ρ.
    /// The faces' added mass times the water's velocity and its acceleration, less their means.
    Vec6Of<T> velocity, acceleration;
    T pressurePower, frictionPower;  ///< The power that drag dissipates, in the units of its sums.
    SurfaceSumsOf<T> surface;
    // These are the means of the water's motion over the hull.
    Vec3Of<T> meanVelocity, meanAcceleration;
    Sym3Of<T> strainRate;
    Vec3Of<T> slowness;  ///< As WaveBank::slowness, in world space.
};

/// The moving water around a hull. If there is one, the conditions hold the hull's own velocity,
/// and their depth is not used.
struct FlowSource {
    const WaterBody* waterBody;  ///< Null for a level surface and a uniform flow.
    const HullGrid* grid;
    btVector3 origin;  ///< The hull's origin, in world space.
    float elapsed;     ///< The time since the water's current time, s.
    Vec3 travel;       ///< How far the hull has moved in that time, m.
    Mat3 basis;        ///< From the hull's frame to the one in which the water is sampled.
};

/// Hulls that are sampled together lie at float offsets from one origin. Returns true if this
/// offset, in the world's units, is precise enough.
inline bool canShareOrigin(const btVector3& offset, const btVector3& up) {
    return offset.length2() < 1024 * 1024 && btFabs(offset.dot(up)) < 64;
}

/// The motion of the frame that a hull's conditions are given in, in world space.
struct FrameMotion {
    Vec6 acceleration;
    float rise;  ///< m/s
    bool moves;  ///< If it is false, the other fields are not read.
};

using Entrained = EntrainedOf<float>;
using Memory = MemoryOf<float>;
using ReadOut = ReadOutOf<float>;

void serializeParts(Archive& archive, Entrained& entrained);
void serializeParts(Archive& archive, Memory& memory);
void serializeParts(Archive& archive, ReadOut& readOut);

/// An added mass that the game gives in place of a hull's own.
struct GivenAddedMass {
    const Sym6* matrix;  ///< In the hull's frame, kg. It is null if there is none.
    float density;       ///< Of the fluid that it was measured in.
    float volume;        ///< The wet volume from which it holds in full.
};

/// One hull in one fluid at one moment: the work item of the hull's force models.
struct Immersion {
    Padded<ConditionsOf<float>> conditions;
    Padded<HullSumsOf<float>> sums;
    Padded<FlowSumsOf<float>> flowSums;
    Padded<FlowShapeOf<float>> flowShape;  ///< It is set only if an added mass is given.
    HydroStateOf<float> hydroState;
    FlowSource flow;
    FrameMotion frame;
    GivenAddedMass givenAddedMass;
    const Hull* hull;
    Entrained* entrained;
    Memory* memory;  ///< It may be null.
    ReadOut* readOut;
    LinearizedForce* linearized;
};

/// Computes each immersion's linearized force, entrained fluid and read-out. `count` is at most
/// widestLaneCount.
void evaluate(Immersion* immersions, std::size_t count, KernelScratch& scratch);

}  // namespace bt_fluid::detail
