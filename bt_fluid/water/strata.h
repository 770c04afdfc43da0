#pragma once

#include <LinearMath/btTransform.h>

#include <array>
#include <cstdint>
#include <vector>

#include "bt_fluid/sea/liquid.h"

namespace bt_fluid::detail {

/// A box that holds a hull, and how far up or down it may get in a substep.
struct HullBox {
    btVector3 center;
    btMatrix3x3 basis;
    btVector3 halfExtents;
    btScalar travel;

    btScalar reach(const btVector3& direction) const {
        return (direction * basis).absolute().dot(halfExtents);
    }
};

/// All that lies under one surface, filled with a step in density. Any arrangement of waters is a
/// sum of these: oil over water is oil under its surface, plus the difference under the other.
struct Stratum {
    const Liquid* liquid;  ///< Good only within the substep.
    std::uint64_t key;     ///< The same from step to step.
    // Of a water that is not moving.
    btVector3 current;
    btScalar level;
    float density;  ///< Negative under the bottom of a water.
    float share;    ///< The step in how much of the space is water at all.
    bool moving;    ///< The surface and flow are the liquid's.
};

/// The serial number of the water whose top or bottom the surface is.
inline std::uint64_t ownerOf(const Stratum& stratum) {
    return stratum.key >> 33;
}

/// A body in more strata than this feels the uppermost.
inline constexpr std::size_t mostStrata = 4;
using Strata = std::array<Stratum, mostStrata>;

/// Resolves the waters around a hull, given in the order added, and gives the number of strata.
/// Surfaces and bottoms cut the hull exactly; a side takes the share of the hull that is inside it.
std::size_t stratify(const std::vector<const Liquid*>& liquids, const HullBox& box,
                     const btVector3& up, Strata& strata);

}  // namespace bt_fluid::detail
