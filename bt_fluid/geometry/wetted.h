#pragma once

#include "bt_fluid/core/simd/algebra_types.h"

namespace bt_fluid::detail {

/// The section of a hull at the surface, with its moments about the origin on two level axes.
template <class T>
struct WaterplaneOf {
    T area;
    T x, y;
    T xx, yy, xy;
    T perimeter;
};

/// The integrals over some faces of powers of w, the component of the normal along a hull's axis.
template <class T>
struct AxialSumsOf {
    T first, cube, ninth;       ///< Of |w|.
    T signedCube, signedNinth;  ///< Of w.
};

/// The part of a hull under a surface, in the hull's frame. Every field is a sum over its pieces.
template <class T>
struct WettedOf {
    T volume;
    Vec3Of<T> volumeMoment;
    T area;
    T footprint;      ///< The area of the downward faces, projected on the level plane.
    T flatFootprint;  ///< The same, each face weighted by the cosine of its slope.
    WaterplaneOf<T> waterplane;
    /// The added mass per unit density: ∫ addedThickness · N Nᵀ dA, with N = (n, r × n).
    Sym6Of<T> faceAddedMass;
};

}  // namespace bt_fluid::detail
