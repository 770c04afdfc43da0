#pragma once

// Small vectors and matrices of any number type: a float, or a float in every lane of a register.
// They hold nothing but numbers, so that a record made of them can be moved in and out of lanes.

namespace bt_fluid::detail {

template <class T>
struct Vec3Of {
    T x, y, z;
};

/// The members are the rows.
template <class T>
struct Mat3Of {
    Vec3Of<T> x, y, z;
};

template <class T>
struct Sym3Of {
    T xx, yy, zz, xy, xz, yz;
};

/// A linear and an angular velocity, or a force and a torque.
template <class T>
struct Vec6Of {
    Vec3Of<T> linear, angular;
};

/// A symmetric 6 × 6 matrix, stored as blocks. `coupling` maps an angular velocity to a force.
template <class T>
struct Sym6Of {
    Sym3Of<T> linear;
    Mat3Of<T> coupling;
    Sym3Of<T> angular;
};

}  // namespace bt_fluid::detail
