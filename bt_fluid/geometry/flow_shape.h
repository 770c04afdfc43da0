#pragma once

#include <vector>

#include "bt_fluid/core/simd/algebra.h"
#include "bt_fluid/geometry/facet.h"
#include "bt_fluid/geometry/moments.h"

namespace bt_fluid::detail {

// Pressure coefficients, for the flow along a face's normal. Their sum is a cube's 1.05.
inline constexpr float windwardPressure = 0.9F;
inline constexpr float leewardSuction = 0.15F;
inline constexpr float meanPressure = (windwardPressure + leewardSuction) / 2;
inline constexpr float pressureBias = (windwardPressure - leewardSuction) / 2;
/// The mean pressure coefficient on the flat front of a long body (Hoerner).
inline constexpr float forebodyPressure = 0.65F;

/// The drag of a shape with sharp edges in any direction. It is all zero for other shapes.
template <class T>
struct ObliqueDragOf {
    /// With s = stretch · velocity, the drag over ½ρ is s · WettedOf::faceAddedMass · s.
    Sym3Of<T> stretch;
    Vec3Of<T> bias;  ///< The share by which that drag is greater in this direction.
    T flatShare;     ///< 1 if all the faces are flat, and 0 if half are curved.
    T arm;           ///< How far upstream the pressure acts, m.
};

/// The part of the added mass that a shape has in one direction only, as a plate does.
template <class T>
struct PlateLiftOf {
    Vec3Of<T> normal, center;
    T mass;          ///< Over the density.
    T slenderKappa;  ///< The factor κ of shedding_lift-inl.h at an aspect ratio of 0.
    T meanSlope;     ///< κ · mass / chord, for a typical chord.
};

/// The part of the added mass that a shape has in all directions across an axis, as a rod does.
template <class T>
struct RodLiftOf {
    Vec3Of<T> axis;
    T mass, inertia;  ///< Those of the section that sheds the flow, over the density.
    T arm;            ///< How far behind the centroid that section is, m.
};

/// The properties of a whole shape that decide the flow round it, in its frame.
template <class T>
struct FlowShapeOf {
    Sym6Of<T> addedMass;  ///< In unbounded fluid, over the density, about the origin.
    T confidence;         ///< The weight of `addedMass` against the sum over the faces, 0 to 1.
    /// If this is above 0, `addedMass` is the game's own, and holds from this wet volume on.
    T givenVolume;

    /// Takes a velocity to the part of it that separates from the faces, and so drags on them.
    Sym3Of<T> crossFlow;
    Vec3Of<T> axis;  ///< The long axis, along which the flow may close behind the shape.
    T axialShare;    ///< 1 if the drag along `axis` is that of a slender body, 0 without an axis.
    /// 1 if the end that `axis` points to has straight flanks, as a cone or a rake has, and 0 if
    /// they curve. The second is for the other end.
    T straightHead, straightTail;
    T sectionFactor;  ///< On the thickness ratio along `axis`. It is below 1 for a flat section.
    T spanFactor;     ///< On the drag of the cross flow, which cannot escape round distant ends.
    /// 1 along a direction in which the shape is round like a ball, and 0 if it has sharp edges.
    Sym3Of<T> roundness;
    Sym3Of<T> lengthSquares;  ///< Of the axes of the ellipsoid with the shape's covariance, m².

    Sym3Of<T> resistance, spinResistance;  ///< Of that ellipsoid, as in EllipsoidFlow.

    ObliqueDragOf<T> oblique;

    PlateLiftOf<T> plate;
    RodLiftOf<T> rod;
    T greatestLiftingMass;  ///< The greatest added mass less the least, over the density.
    T flatness;             ///< 1 for a plate, and 0 for a rod or a ball.
    T turns;  ///< 0 for a ball at its origin, whose added mass does not turn with it, else 1.
    T metersPerUnit;  ///< The world's unit of length, for the roughness of the surface.

    /// The share of the lift along `axis` that the next two fields give, in place of `plate` and
    /// `rod`. They come last, and are not read if this is 0.
    T edgeShare;
    Sym6Of<T> edgeDampingAhead, edgeDampingAstern;  ///< From trailingEdgeDampingOf.
};

/// `estimate` is the sum of the facets' own added masses.
FlowShapeOf<float> flowShapeOf(const std::vector<FacetOf<float>>& facets,
                               const std::vector<Ball>& balls, const Moments& volume,
                               const Sym6& estimate);

}  // namespace bt_fluid::detail
