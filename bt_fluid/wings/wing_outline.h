#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bt_fluid/wing.h"

namespace bt_fluid::detail {

inline constexpr std::size_t mostWings = 32;
inline constexpr std::size_t stripCount = 8;  ///< Each wing is cut into this many strips.

/// Returns an empty string if both are valid directions and are not parallel.
std::string errorInAxes(const btVector3& forward, const btVector3& up);

/// Returns an empty string for valid wings. `noun` starts the message, as in "Wing 2: chord is
/// -0.3".
/// `meter` is the length of a metre in the wings' units.
std::string errorIn(const std::vector<Wing>& wings, double meter, const std::string& noun = "Wing");

/// Gives the geometry of a valid Wing. A place runs from −1 at its left end to 1 at its right end.
class WingOutline {
public:
    explicit WingOutline(const Wing& wing);

    /// Strips narrow toward the ends, by the cosine rule, since the load changes fastest there.
    static btScalar edge(std::size_t i);
    static btScalar station(std::size_t strip);

    /// Returns 0 at the root and 1 at a tip.
    btScalar fromRoot(btScalar place) const;
    btVector3 quarterChord(btScalar place) const;
    btScalar chord(btScalar place) const;

    /// A section is cut perpendicular to the quarter-chord line.
    struct SectionAxes {
        btVector3 forward, normal, spanwise;
    };
    SectionAxes axes(btScalar place) const;

    const Wing& wing;
    btVector3 forward, right, up;

private:
    btScalar side(btScalar place) const;
    btVector3 lateral(btScalar place) const;

    btScalar tipSide_ = 0;  ///< This is 0 for a wing with a tip at each end.
};

}  // namespace bt_fluid::detail
