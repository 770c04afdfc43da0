#pragma once

#include <cstddef>

#include "bt_fluid/core/linearized_force.h"
#include "bt_fluid/core/simd/record.h"
#include "bt_fluid/geometry/hull_grid.h"
#include "bt_fluid/geometry/wetted.h"

namespace bt_fluid::detail {

class Archive;
class WaterBody;

/// A designer's factors on each force; 1 is the real thing.
template <class T>
struct ScalesOf {
    T pressureDrag, friction, addedMass, waveDamping, slamming, underWay;
};

inline constexpr ScalesOf<float> trueScales{1, 1, 1, 1, 1, 1};

/// How a hull lies and moves in a fluid.
template <class T>
struct ConditionsOf {
    Mat3Of<T> basis;     ///< From the hull's frame to the world's.
    Vec3Of<T> up;        ///< Out of the fluid, in the hull's frame.
    Vec6Of<T> velocity;  ///< Through the fluid, in the hull's frame.
    Vec3Of<T> gravity;   ///< On the body, in world space.
    T depth;             ///< Of the hull's origin under the surface, m; may be `unlimited`.
    T density;           ///< kg/m³
    T viscosity;         ///< Kinematic, m²/s.
    T bodyMass;          ///< kg
    ScalesOf<T> scales;
    T sign;  ///< −1 takes the load away, for fluid that another immersion counted and is not there.
    T continuing;  ///< 1 after a substep's first trial, else 0.

    // The batch fills in the rest.
    T hullVolume, hullArea, hullDiameter, hullTurnRadius;
    T deepest, shallowest;  ///< The depths of the hull's extremes.
};

/// What an immersion carries from one trial to the next, in world space.
template <class T>
struct EntrainedOf {
    Sym6Of<T> addedMass;
    Vec6Of<T> slamImpulse;  ///< So far in this substep.
};

/// What the fluid did, in world space about the centre of mass.
template <class T>
struct ReadOutOf {
    Vec6Of<T> buoyancy, pressureDrag, friction, waveDamping, underWay;
    T volume;
    Vec3Of<T> volumeMoment;
    T area;
    T deepest;
};

/// All that a hull keeps of one fluid. It fills four registers.
template <class T>
struct HydroStateOf {
    EntrainedOf<T> entrained;
    ReadOutOf<T> readOut;
    T unused;
};

/// The sums over a hull's wet pieces, in its frame.
template <class T>
struct HullSumsOf {
    WettedOf<T> wetted;
    Vec6Of<T> pressureDrag;  ///< Over ½ρ.
    Vec6Of<T> suction;       ///< The part of that on the flat faces in the lee.
    Vec6Of<T> friction;      ///< Over ½ρ times the friction coefficient.
};

/// The further sums of a hull in moving water, in its frame.
template <class T>
struct FlowSumsOf {
    Vec6Of<T> pressure;  ///< Over ρ, less that of still water on the same volume.
    /// The layer on the faces, times the water's velocity about its mean and its acceleration.
    Vec6Of<T> velocity, acceleration;
    T pressurePower, frictionPower;  ///< What drag dissipates, in the units of its sums.
    /// ∫ ∂(rise)/∂(height) over the wet volume, and its moment: the waterplane's area times how
    /// much faster the surface rises than the water at the faces does.
    T lead;
    Vec3Of<T> leadMoment;
    T meanRise;  ///< The water's mean velocity along up.
};

/// Moving water. With it, the conditions give the hull's own velocity, and no depth.
struct FlowSource {
    const WaterBody* waterBody;  ///< Null for a level surface and a uniform flow.
    const HullGrid* grid;
    btVector3 origin;  ///< Of the hull, in world space.
    float elapsed;     ///< Since the liquid's time, s.
};

using Entrained = EntrainedOf<float>;
using ReadOut = ReadOutOf<float>;

void serializeParts(Archive& archive, Entrained& entrained);
void serializeParts(Archive& archive, ReadOut& readOut);

/// One hull in one fluid at one moment: the work item of the hull's force models.
struct Immersion {
    Padded<ConditionsOf<float>> conditions;
    Padded<HullSumsOf<float>> sums;
    Padded<FlowSumsOf<float>> flowSums;
    HydroStateOf<float> hydroState;
    FlowSource flow;
    const Hull* hull;
    Entrained* entrained;
    ReadOut* readOut;
    LinearizedForce* linearized;
};

/// Works out each immersion's response, entrained fluid and read-out.
void evaluate(Immersion* immersions, std::size_t count);

}  // namespace bt_fluid::detail
