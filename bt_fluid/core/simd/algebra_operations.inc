// The operations on algebra_types.h, for the `Real` of the namespace that includes this file. It is
// included once for floats, and once for each instruction set.

using Vec3 = Vec3Of<Real>;
using Mat3 = Mat3Of<Real>;
using Sym3 = Sym3Of<Real>;
using Vec6 = Vec6Of<Real>;
using Sym6 = Sym6Of<Real>;

BT_FLUID_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
BT_FLUID_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
BT_FLUID_INLINE Vec3 operator-(const Vec3& a) {
    return {-a.x, -a.y, -a.z};
}
BT_FLUID_INLINE Vec3 operator*(const Vec3& a, Real s) {
    return {a.x * s, a.y * s, a.z * s};
}
BT_FLUID_INLINE void operator+=(Vec3& a, const Vec3& b) {
    a = a + b;
}
BT_FLUID_INLINE void operator-=(Vec3& a, const Vec3& b) {
    a = a - b;
}
/// Multiplies component by component.
BT_FLUID_INLINE Vec3 times(const Vec3& a, const Vec3& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
BT_FLUID_INLINE Real dot(const Vec3& a, const Vec3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
BT_FLUID_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
BT_FLUID_INLINE Real length(const Vec3& a) {
    return sqrt(dot(a, a));
}

/// Returns the part of `v` along `up`, plus a share of the rest.
BT_FLUID_INLINE Vec3 turningPartOf(const Vec3& v, const Vec3& up, Real tiltShare) {
    return v * tiltShare + up * (dot(v, up) * (1.0F - tiltShare));
}

BT_FLUID_INLINE Mat3 operator+(const Mat3& a, const Mat3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
BT_FLUID_INLINE Mat3 operator*(const Mat3& a, Real s) {
    return {a.x * s, a.y * s, a.z * s};
}
BT_FLUID_INLINE Vec3 operator*(const Mat3& a, const Vec3& v) {
    return {dot(a.x, v), dot(a.y, v), dot(a.z, v)};
}
/// vᵀa, which is aᵀv.
BT_FLUID_INLINE Vec3 operator*(const Vec3& v, const Mat3& a) {
    return a.x * v.x + a.y * v.y + a.z * v.z;
}
BT_FLUID_INLINE Mat3 operator*(const Mat3& a, const Mat3& b) {
    return {a.x * b, a.y * b, a.z * b};
}
BT_FLUID_INLINE Mat3 transposed(const Mat3& a) {
    return {{a.x.x, a.y.x, a.z.x}, {a.x.y, a.y.y, a.z.y}, {a.x.z, a.y.z, a.z.z}};
}
BT_FLUID_INLINE Mat3 outer(const Vec3& a, const Vec3& b) {
    return {b * a.x, b * a.y, b * a.z};
}
/// The matrix of v × ·.
BT_FLUID_INLINE Mat3 crossMatrix(const Vec3& v) {
    return {{0.0F, -v.z, v.y}, {v.z, 0.0F, -v.x}, {-v.y, v.x, 0.0F}};
}

BT_FLUID_INLINE Sym3 operator+(const Sym3& a, const Sym3& b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}
BT_FLUID_INLINE Sym3 operator-(const Sym3& a, const Sym3& b) {
    return {a.xx - b.xx, a.yy - b.yy, a.zz - b.zz, a.xy - b.xy, a.xz - b.xz, a.yz - b.yz};
}
BT_FLUID_INLINE Sym3 operator*(const Sym3& a, Real s) {
    return {a.xx * s, a.yy * s, a.zz * s, a.xy * s, a.xz * s, a.yz * s};
}
BT_FLUID_INLINE void operator+=(Sym3& a, const Sym3& b) {
    a = a + b;
}
BT_FLUID_INLINE Mat3 full(const Sym3& a) {
    return {{a.xx, a.xy, a.xz}, {a.xy, a.yy, a.yz}, {a.xz, a.yz, a.zz}};
}
BT_FLUID_INLINE Vec3 operator*(const Sym3& a, const Vec3& v) {
    return full(a) * v;
}
BT_FLUID_INLINE Real trace(const Sym3& a) {
    return a.xx + a.yy + a.zz;
}
BT_FLUID_INLINE Sym3 plusDiagonal(const Sym3& a, Real s) {
    return {a.xx + s, a.yy + s, a.zz + s, a.xy, a.xz, a.yz};
}
/// weight · v vᵀ
BT_FLUID_INLINE Sym3 square(const Vec3& v, Real weight) {
    const Vec3 w = v * weight;
    return {w.x * v.x, w.y * v.y, w.z * v.z, w.x * v.y, w.x * v.z, w.y * v.z};
}
/// Returns a bᵀ, which must be known to be symmetric.
BT_FLUID_INLINE Sym3 timesTransposed(const Mat3& a, const Mat3& b) {
    return {dot(a.x, b.x), dot(a.y, b.y), dot(a.z, b.z),
            dot(a.x, b.y), dot(a.x, b.z), dot(a.y, b.z)};
}
/// r a rᵀ
BT_FLUID_INLINE Sym3 turned(const Mat3& r, const Sym3& a) {
    return timesTransposed(r * full(a), r);
}
/// r diag(d) rᵀ
BT_FLUID_INLINE Sym3 turnedDiagonal(const Mat3& r, const Vec3& d) {
    return timesTransposed({times(r.x, d), times(r.y, d), times(r.z, d)}, r);
}

/// Inverts by LDLᵀ, which is more precise than cofactors. `least` is a known lower bound on the
/// eigenvalues, so that rounding cannot make the result indefinite.
BT_FLUID_INLINE Sym3 inverse(const Sym3& a, Real least) {
    const Real d1 = 1.0F / max(a.xx, least);
    const Real l21 = a.xy * d1;
    const Real l31 = a.xz * d1;
    const Real d2 = 1.0F / max(a.yy - l21 * a.xy, least);
    const Real yz = a.yz - l21 * a.xz;
    const Real l32 = yz * d2;
    const Real d3 = 1.0F / max(a.zz - l31 * a.xz - l32 * yz, least);
    Sym3 result = square(Vec3{l21 * l32 - l31, -l32, 1.0F}, d3);
    result.xx = result.xx + d1 + l21 * l21 * d2;
    result.xy = result.xy - l21 * d2;
    result.yy = result.yy + d2;
    return result;
}

BT_FLUID_INLINE Vec6 operator+(const Vec6& a, const Vec6& b) {
    return {a.linear + b.linear, a.angular + b.angular};
}
BT_FLUID_INLINE Vec6 operator-(const Vec6& a, const Vec6& b) {
    return {a.linear - b.linear, a.angular - b.angular};
}
BT_FLUID_INLINE Vec6 operator*(const Vec6& a, Real s) {
    return {a.linear * s, a.angular * s};
}
BT_FLUID_INLINE void operator+=(Vec6& a, const Vec6& b) {
    a = a + b;
}
BT_FLUID_INLINE void operator-=(Vec6& a, const Vec6& b) {
    a = a - b;
}
BT_FLUID_INLINE Vec6 times(const Vec6& a, const Vec6& b) {
    return {times(a.linear, b.linear), times(a.angular, b.angular)};
}
BT_FLUID_INLINE Real dot(const Vec6& a, const Vec6& b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}
BT_FLUID_INLINE Vec6 turned(const Mat3& r, const Vec6& v) {
    return {r * v.linear, r * v.angular};
}
/// Returns a force that acts at `arm`, with its torque.
BT_FLUID_INLINE Vec6 actingAt(const Vec3& arm, const Vec3& force) {
    return {force, cross(arm, force)};
}

BT_FLUID_INLINE Sym6 operator+(const Sym6& a, const Sym6& b) {
    return {a.linear + b.linear, a.coupling + b.coupling, a.angular + b.angular};
}
BT_FLUID_INLINE Sym6 operator*(const Sym6& a, Real s) {
    return {a.linear * s, a.coupling * s, a.angular * s};
}
BT_FLUID_INLINE void operator+=(Sym6& a, const Sym6& b) {
    a = a + b;
}
BT_FLUID_INLINE Vec6 operator*(const Sym6& a, const Vec6& v) {
    return {a.linear * v.linear + a.coupling * v.angular,
            v.linear * a.coupling + a.angular * v.angular};
}
/// weight · v vᵀ
BT_FLUID_INLINE Sym6 square(const Vec6& v, Real weight) {
    return {square(v.linear, weight), outer(v.linear * weight, v.angular),
            square(v.angular, weight)};
}
BT_FLUID_INLINE Sym6 turned(const Mat3& r, const Sym6& a) {
    return {turned(r, a.linear), r * a.coupling * transposed(r), turned(r, a.angular)};
}
/// Converts a matrix that acts on the velocity of the point `arm` to a 6 × 6 one about the origin.
BT_FLUID_INLINE Sym6 actingAt(const Vec3& arm, const Sym3& a) {
    const Mat3 torques{cross(arm, full(a).x), cross(arm, full(a).y), cross(arm, full(a).z)};
    const Mat3 columns = transposed(torques);
    const Mat3 angular{cross(arm, columns.x), cross(arm, columns.y), cross(arm, columns.z)};
    return {
        a, torques, {angular.x.x, angular.y.y, angular.z.z, angular.x.y, angular.x.z, angular.y.z}};
}
/// Inverts by blocks. `mass` and `inertia` are lower bounds on the eigenvalues, as for a Sym3.
BT_FLUID_INLINE Sym6 inverse(const Sym6& m, Real mass, Real inertia) {
    const Sym3 linear = inverse(m.linear, mass);
    const Mat3 shift = full(linear) * m.coupling;
    const Sym3 angular =
        inverse(m.angular - timesTransposed(transposed(m.coupling), transposed(shift)), inertia);
    const Mat3 coupling = shift * full(angular);
    return {linear + timesTransposed(coupling, shift), coupling * -1.0F, angular};
}
