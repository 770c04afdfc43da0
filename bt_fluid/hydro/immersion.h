#pragma once

#include <cstddef>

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
    T bodyMass;          ///< kg
    ScalesOf<T> scales;
    T sign;        ///< −1 subtracts the load, to cancel fluid that another immersion counted.
    T continuing;  ///< 0 in a substep's first evaluation, and 1 in later ones.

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

/// The loads and wetted geometry that are reported, in world space about the centre of mass.
template <class T>
struct ReadOutOf {
    Vec6Of<T> buoyancy, pressureDrag, friction, waveDamping, underWay;
    T volume;
    Vec3Of<T> volumeMoment;
    T area;
    T deepest;
};

/// The state of one hull in one fluid. It fills exactly four of the widest SIMD registers.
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
    Vec6Of<T> pressureDrag;  ///< Divided by ½ρ.
    Vec6Of<T> suction;       ///< The part of `pressureDrag` that acts on leeward facets.
    Vec6Of<T> friction;      ///< Divided by ½ρ and by the friction coefficient.
    AxialSumsOf<T> axial;
    /// ∫ w² (n, r × n) dA over the faces that lead along the long axis, where w is the normal's
    /// component along it. It is not summed for a hull that is deep under water.
    Vec6Of<T> bow;
};

/// The additional sums of a hull in moving water, in its frame.
template <class T>
struct FlowSumsOf {
    Vec6Of<T> pressure;  ///< The pressure load minus still water's buoyancy, divided by ρ.
    /// The faces' added mass times the water's velocity (minus its mean), and times its
    /// acceleration.
    Vec6Of<T> velocity, acceleration;
    T pressurePower, frictionPower;  ///< The power that drag dissipates, in the units of its sums.
    /// ∫ ∂w/∂z over the wet volume, where w is the water's upward velocity. It is the waterplane's
    /// area times how much faster the surface rises than the water at the faces.
    T riseExcess;
    Vec3Of<T> riseExcessMoment;
    T meanRise;  ///< The water's mean upward velocity.
};

/// The moving water around a hull. If there is one, the conditions hold the hull's own velocity,
/// and their depth is not used.
struct FlowSource {
    const WaterBody* waterBody;  ///< Null for a level surface and a uniform flow.
    const HullGrid* grid;
    btVector3 origin;  ///< The hull's origin, in world space.
    float elapsed;     ///< The time since the water's current time, s.
};

using Entrained = EntrainedOf<float>;
using ReadOut = ReadOutOf<float>;

void serializeParts(Archive& archive, Entrained& entrained);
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
    Padded<FlowShapeOf<float>> flowShape;
    HydroStateOf<float> hydroState;
    FlowSource flow;
    GivenAddedMass givenAddedMass;
    const Hull* hull;
    Entrained* entrained;
    ReadOut* readOut;
    LinearizedForce* linearized;
};

/// Computes each immersion's linearized force, entrained fluid and read-out.
void evaluate(Immersion* immersions, std::size_t count);

}  // namespace bt_fluid::detail
