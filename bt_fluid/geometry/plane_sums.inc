// Converts moments from a facet's plane to its hull's frame. It uses the `Real` of the namespace
// that includes this file.

/// ∫ (r × n)(r × n)ᵀ, where r × n = t·alongS − s·alongT.
BT_FLUID_INLINE Sym3 armMomentsOf(const PlaneOf<Real>& plane, const PlaneMomentsOf<Real>& m) {
    const Vec3& u = plane.alongS;
    const Vec3& v = plane.alongT;
    const Vec3 p = u * m.tt - v * m.st;
    const Vec3 q = v * m.ss - u * m.st;
    return {u.x * p.x + v.x * q.x, u.y * p.y + v.y * q.y, u.z * p.z + v.z * q.z,
            u.x * p.y + v.x * q.y, u.x * p.z + v.x * q.z, u.y * p.z + v.y * q.z};
}

/// ∫ N Nᵀ with N = (n, r × n), as in WettedOf::faceAddedMass.
BT_FLUID_INLINE Sym6 faceAddedMassOf(const PlaneOf<Real>& plane, const PlaneMomentsOf<Real>& m) {
    return {square(plane.normal, m.area),
            outer(plane.normal, plane.alongS * m.t - plane.alongT * m.s), armMomentsOf(plane, m)};
}

/// Returns the same for a mass that is spread evenly over a face.
BT_FLUID_INLINE Sym6 faceAddedMassOf(const PlaneOf<Real>& plane, const FaceOf<Real>& face,
                                     Real mass) {
    return faceAddedMassOf(plane, {mass, face.s * mass, face.t * mass, face.ss * mass,
                                   face.st * mass, face.tt * mass});
}

/// Adds faces whose normals have the component `w` along the axis. `odd` is their area less that of
/// their twins, and `even` includes it.
BT_FLUID_INLINE void addAxial(Real w, Real even, Real odd, AxialSumsOf<Real>& sums) {
    const Real cube = w * w * w;
    // The floor keeps the power clear of denormal numbers, which are slow.
    const Real ninth = cube * max(cube * cube, 1e-9F);
    sums.first += abs(w) * even;
    sums.cube += abs(cube) * even;
    sums.ninth += abs(ninth) * even;
    sums.signedCube += cube * odd;
    sums.signedNinth += ninth * odd;
}
