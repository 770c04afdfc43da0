// The panel method of panel_method.cpp, which is this kernel's plain reference, in float lanes.
//
// The equations are stored by columns, with a collocation point in each lane. One panel's influence
// on a register of points is found at once, with polynomials for the logarithm and the arc tangent.
// The points are sorted into compact groups, so that many registers are wholly in a panel's far
// field. The equations of a closed surface are solved by iteration, and others by LU factors.
//
// No sum depends on the number of lanes, and the build forbids fused multiply-adds in this file.
// The result therefore does not depend on the instruction set.

#include "bt_fluid/geometry/panel_kernel.h"

#include <algorithm>
#include <cmath>

#include "bt_fluid/core/simd/dispatch.h"
#include "bt_fluid/geometry/box_tree.h"
#include "bt_fluid/geometry/facet.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bt_fluid/geometry/panel_kernel.cpp"
#include <hwy/foreach_target.h>

#include "bt_fluid/geometry/panel_solver-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {
namespace {

/// Returns ln(above / below) for positive numbers. The quotient is scaled by a power of 2 to near
/// 1, where the series of the inverse hyperbolic tangent is within 1e-6.
BT_FLUID_INLINE Real logOfRatio(Real above, Real below) {
    const hn::RebindToSigned<Tag> ints;
    const auto belowBits = hn::BitCast(ints, below.raw());
    const auto exponent = hn::ShiftRight<23>(
        hn::Add(hn::Sub(hn::BitCast(ints, above.raw()), belowBits), hn::Set(ints, 1 << 22)));
    const Real scaled = hn::BitCast(Tag{}, hn::Add(belowBits, hn::ShiftLeft<23>(exponent)));
    const Real x = (above - scaled) / (above + scaled);
    const Real xx = x * x;
    return Real(hn::ConvertTo(Tag{}, exponent)) * 0.69314718F +
           x * (2.0F + xx * (2.0F / 3 + xx * (2.0F / 5 + xx * (2.0F / 7))));
}

/// A panel in floats, without its repeated corner.
struct SourcePanel {
    explicit SourcePanel(const PreparedPanel& panel)
        : centroid(narrowed(panel.centroid)),
          normal(narrowed(panel.normal)),
          area(float(panel.area)),
          radius(float(panel.radius)) {
        for (std::size_t i = 0; i < 4; ++i) {
            if (panel.edgeLengths[i] == 0) continue;
            corners[count] = narrowed(panel.corners[i]);
            edgeNormals[count] = narrowed(panel.edgeNormals[i]);
            edgeLengths[count++] = float(panel.edgeLengths[i]);
        }
        for (std::size_t i = 0; i + 2 < count; ++i) {
            twiceAreas[i] = float(2 * dot(areaVector({widened(corners[0]), widened(corners[i + 1]),
                                                      widened(corners[i + 2])}),
                                          panel.normal));
        }
    }

    Vec3Of<float> centroid, normal;
    float area, radius;
    std::size_t count = 0;
    Vec3Of<float> corners[4]{}, edgeNormals[4]{};
    float edgeLengths[4]{}, twiceAreas[2]{};
};

struct Influence {
    Real source, solidAngle;
};

/// A panel of `count` corners as it is seen from a point in each lane.
template <std::size_t count>
struct PanelView {
    BT_FLUID_INLINE PanelView(const SourcePanel& seen, const Vec3& point) : panel(seen) {
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < count; ++i) {
            to[i] = broadcast(panel.corners[i]) - point;
            distances[i] = sqrt(dot(to[i], to[i]));
        }
        depth = dot(to[0], broadcast(panel.normal));
    }

    /// The angles of a quad's two triangles are added as a product of complex numbers.
    BT_FLUID_INLINE Real solidAngle() const {
        Real x = 1.0F;
        Real y = 0.0F;
        HWY_UNROLL(2)
        for (std::size_t b = 1; b + 1 < count; ++b) {
            const std::size_t c = b + 1;
            const Real sine = depth * panel.twiceAreas[b - 1];
            const Real cosine = (distances[0] * distances[b] + dot(to[0], to[b])) * distances[c] +
                                dot(to[0], to[c]) * distances[b] + dot(to[b], to[c]) * distances[0];
            const Real nextX = b == 1 ? cosine : x * cosine - y * sine;
            y = b == 1 ? sine : x * sine + y * cosine;
            x = nextX;
        }
        return -2.0F * arcTangent(y, x);
    }

    BT_FLUID_INLINE Influence potentials(Mask isOwnCenter) const {
        const Real angle = select(isOwnCenter, Real(0.0F), solidAngle());
        Real source = depth * angle;
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < count; ++i) {
            const Real both = distances[i] + distances[(i + 1) % count];
            const float edge = panel.edgeLengths[i];
            source += dot(to[i], broadcast(panel.edgeNormals[i])) *
                      logOfRatio(both + edge, max(both - edge, 1e-7F * edge));
        }
        return {source, angle};
    }

    BT_FLUID_INLINE Influence slopes(const Vec3& direction) const {
        Influence sum{-dot(broadcast(panel.normal), direction) * solidAngle(), 0.0F};
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t next = (i + 1) % count;
            const Vec3 across = cross(to[i], to[next]);
            const Real along = dot(to[i], to[next]);
            const Real product = distances[i] * distances[next];
            const Real both = distances[i] + distances[next];
            const float edge = panel.edgeLengths[i];
            // This is product + along, in a form that does not cancel close to the edge.
            const Real gap =
                select(along < 0.0F, ratio(dot(across, across), product - along), product + along);
            const Mask isClear = gap > 1e-9F * edge * edge;
            const Real safeGap = select(isClear, gap, Real(1.0F));
            const Real source = dot(broadcast(panel.edgeNormals[i]), direction) *
                                logOfRatio((both + edge) * (both + edge), 2.0F * safeGap);
            const Real swirl = ratio(dot(across, direction) * both, product * safeGap);
            sum.source += select(isClear, -source, Real(0.0F));
            sum.solidAngle += select(isClear, -swirl, Real(0.0F));
        }
        return sum;
    }

    const SourcePanel& panel;
    Vec3 to[count];
    Real distances[count];
    Real depth;  ///< How far the point is behind the panel's plane.
};

BT_FLUID_INLINE Influence either(Mask mask, const Influence& yes, const Influence& no) {
    return {select(mask, yes.source, no.source), select(mask, yes.solidAngle, no.solidAngle)};
}

/// The collocation points in one register.
struct Targets {
    Vec3 center, normal;
    Real index;
    Mask isSheet;
};

template <std::size_t count>
BT_FLUID_INLINE Influence influenceOf(const SourcePanel& panel, float index, const Targets& targets,
                                      float nearRange) {
    const Vec3 away = targets.center - broadcast(panel.centroid);
    const Real square = dot(away, away);
    const Real height = dot(away, broadcast(panel.normal));
    const Real perDistance = 1.0F / sqrt(max(square, 1e-12F));
    const Real perCube = panel.area * perDistance * perDistance * perDistance;
    const float near = nearRange * panel.radius;
    Influence influence{panel.area * perDistance, perCube * height};
    if (!all(targets.isSheet)) {
        const Mask isOwn = abs(targets.index - index) < 0.5F;
        const Mask isNear = hn::Or(isOwn, square < near * near);
        if (any(isNear)) {
            influence = either(isNear, PanelView<count>(panel, targets.center).potentials(isOwn),
                               influence);
        }
    }
    if (!any(targets.isSheet)) return influence;

    const Real along = dot(away, targets.normal);
    Influence slopes{-perCube * along,
                     perCube * (dot(broadcast(panel.normal), targets.normal) -
                                3.0F * along * height * perDistance * perDistance)};
    const Mask isNear = square < 4 * near * near;
    if (any(isNear)) {
        slopes =
            either(isNear, PanelView<count>(panel, targets.center).slopes(targets.normal), slopes);
    }
    return either(targets.isSheet, slopes, influence);
}

/// Fills in a column for each panel, and then the right-hand side of each rigid motion.
void writeEquations(const std::vector<Panel>& panels, const std::vector<PreparedPanel>& prepared,
                    bool isClosed, float nearRange, ColumnMatrix& equations) {
    const std::size_t count = panels.size();
    enum : std::size_t { Center = 0, Normal = 3, Index = 6, IsSheet, InView, Fields };
    ColumnMatrix points(count, Fields);
    for (std::size_t i = 0; i < wholeRegisters(count); ++i) {
        const std::size_t k = std::min(i, count - 1);
        for (int axis = 0; axis < 3; ++axis) {
            points[Center + axis][i] = float(panels[k].center[axis]);
            points[Normal + axis][i] = float(prepared[k].normal[axis]);
        }
        points[Index][i] = float(k);
        points[IsSheet][i] = panels[k].isSheet ? 1 : 0;
    }
    for (std::size_t j = 0; j < count; ++j) {
        const SourcePanel panel(prepared[j]);
        if (panel.count < 3) continue;
        // The sources on the two sides of a sheet cancel.
        float flows[motionCount]{};
        for (std::size_t k = 0; k < motionCount && !panels[j].isSheet; ++k)
            flows[k] = float(prepared[j].normalFlows[k]);
        for (std::size_t i = 0; i < count; i += laneCount) {
            const auto field = [&](std::size_t k) HWY_ATTR { return loadFrom(points[k] + i); };
            const Targets targets{{field(Center), field(Center + 1), field(Center + 2)},
                                  {field(Normal), field(Normal + 1), field(Normal + 2)},
                                  field(Index),
                                  field(IsSheet) > 0.0F};
            const Influence influence = panel.count == 3
                                            ? influenceOf<3>(panel, float(j), targets, nearRange)
                                            : influenceOf<4>(panel, float(j), targets, nearRange);
            storeTo(equations[j] + i, -influence.solidAngle);
            storeTo(points[InView] + i, field(InView) + influence.solidAngle);
            HWY_UNROLL(6)
            for (std::size_t k = 0; k < motionCount; ++k) {
                float* const side = equations[count + k] + i;
                storeTo(side, loadFrom(side) + influence.source * flows[k]);
            }
        }
    }
    for (std::size_t j = 0; j < count + motionCount; ++j) storeTo(equations[j] + count, 0.0F);
    for (std::size_t i = 0; i < count; ++i) {
        if (!panels[i].isSheet) equations[i][i] = isClosed ? 4 * piF + points[InView][i] : 2 * piF;
        for (std::size_t k = 0; k < motionCount && panels[i].isSheet; ++k)
            equations[count + k][i] += 4 * piF * float(prepared[i].normalFlows[k]);
    }
}

}  // namespace

void solvePanelsInLanes(const std::vector<Panel>& panels, float nearRange, SquareMatrix<6>& mass) {
    const std::vector<PreparedPanel> prepared(panels.begin(), panels.end());
    const std::size_t count = panels.size();
    ColumnMatrix equations(count, count + motionCount);
    const bool isClosed =
        std::none_of(panels.begin(), panels.end(), [](const Panel& p) { return p.isSheet; });
    writeEquations(panels, prepared, isClosed, nearRange, equations);
    if (!isClosed || !solveByResiduals(equations, count)) solveByFactors(equations, count);
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 0; k < motionCount; ++k)
            prepared[i].addMass(k, equations[count + k][i], mass);
    }
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bt_fluid::detail {

HWY_EXPORT(solvePanelsInLanes);

namespace {

/// Halves the panels along their longest extent, again and again, into groups of a usual register.
void groupByPlace(const Panel** first, const Panel** end) {
    constexpr std::ptrdiff_t groupSize = 8;
    if (end - first <= groupSize) return;
    Bounds bounds;
    std::for_each(first, end, [&](const Panel* panel) { bounds.add(panel->center); });
    const int axis = toVector(bounds.high - bounds.low).maxAxis();
    const Panel** const middle = first + ((end - first) / groupSize + 1) / 2 * groupSize;
    std::nth_element(first, middle, end, [&](const Panel* a, const Panel* b) {
        return a->center[axis] < b->center[axis];
    });
    groupByPlace(first, middle);
    groupByPlace(middle, end);
}

}  // namespace

SquareMatrix<6> addedMassOfPanelsInLanes(const std::vector<Panel>& panels, double nearRange) {
    std::vector<Panel> sorted;
    sorted.reserve(panels.size());
    for (const bool sheets : {false, true}) {
        std::vector<const Panel*> order;
        for (const Panel& panel : panels) {
            if (panel.isSheet == sheets) order.push_back(&panel);
        }
        groupByPlace(order.data(), order.data() + order.size());
        for (const Panel* panel : order) sorted.push_back(*panel);
    }
    SquareMatrix<6> mass{};
    BT_FLUID_DISPATCH(solvePanelsInLanes)(sorted, static_cast<float>(nearRange), mass);
    return mass;
}

}  // namespace bt_fluid::detail
#endif
