#include "bt_fluid/wings/lattice.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "bt_fluid/wings/polar_curve.h"

namespace bt_fluid::detail {
namespace {

using Matrix = std::vector<std::vector<double>>;

struct WingEnd {
    std::size_t wing;
    btVector3 point;
    btVector3 inward;
};

/// Wing ends that nearly meet are joined, in the lattice only. A fuselage between two halves
/// carries their lift across, and a gap from rounding must not shed tip vortices.
struct Welds {
    std::vector<btVector3> shiftOfEnd;  ///< Each wing has two entries, left and then right.
    std::vector<std::size_t> groupOfWing;
};

Welds weldsOf(const std::vector<WingOutline>& wings) {
    std::vector<WingEnd> ends;
    for (std::size_t i = 0; i < wings.size(); ++i) {
        for (const btScalar place : {btScalar(-1), btScalar(1)}) {
            const btVector3 point = wings[i].quarterChord(place);
            btVector3 inward = wings[i].quarterChord(0) - point;
            inward -= wings[i].forward * inward.dot(wings[i].forward);
            ends.push_back({i, point, inward.normalized()});
        }
    }
    const auto meet = [&](const WingEnd& a, const WingEnd& b) {
        const Wing& first = wings[a.wing].wing;
        const Wing& second = wings[b.wing].wing;
        const btScalar reach =
            std::min({first.chord, second.chord, first.span / 2, second.span / 2});
        return a.wing != b.wing && a.point.distance(b.point) < reach &&
               a.inward.dot(b.inward) < btScalar(0.6) &&
               wings[a.wing].forward.dot(wings[b.wing].forward) > btScalar(0.95);
    };
    // A fin that stands where two halves of a tail meet must stay a separate surface. So the
    // straightest joints are made first, and each end has at most one.
    std::vector<std::pair<std::size_t, std::size_t>> joints;
    for (std::size_t a = 0; a < ends.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (meet(ends[a], ends[b])) joints.emplace_back(a, b);
        }
    }
    const auto bend = [&](const auto& joint) {
        const WingEnd& a = ends[joint.first];
        const WingEnd& b = ends[joint.second];
        return a.inward.dot(b.inward) + a.point.distance(b.point) / wings[a.wing].wing.chord / 2;
    };
    std::stable_sort(joints.begin(), joints.end(),
                     [&](const auto& a, const auto& b) { return bend(a) < bend(b); });

    Welds welds{std::vector<btVector3>(ends.size(), btVector3(0, 0, 0)),
                std::vector<std::size_t>(wings.size())};
    std::iota(welds.groupOfWing.begin(), welds.groupOfWing.end(), std::size_t{0});
    std::vector<bool> taken(ends.size());
    for (const auto& [a, b] : joints) {
        if (taken[a] || taken[b]) continue;
        taken[a] = taken[b] = true;
        welds.shiftOfEnd[a] = (ends[b].point - ends[a].point) / 2;
        welds.shiftOfEnd[b] = -welds.shiftOfEnd[a];
        const std::size_t from = welds.groupOfWing[ends[a].wing];
        const std::size_t to = welds.groupOfWing[ends[b].wing];
        std::replace(welds.groupOfWing.begin(), welds.groupOfWing.end(), from, to);
    }
    return welds;
}

void addSurfaces(const std::vector<WingOutline>& wings, const Welds& welds, Lattice& lattice) {
    std::vector<std::size_t> groups;
    for (std::size_t i = 0; i < wings.size(); ++i) {
        const auto index = std::size_t(
            std::find(groups.begin(), groups.end(), welds.groupOfWing[i]) - groups.begin());
        if (index == groups.size()) {
            groups.push_back(welds.groupOfWing[i]);
            lattice.surfaces.emplace_back();
        }
        lattice.surfaceOfWing.push_back(index);
        LiftingSurface& surface = lattice.surfaces[index];
        const btScalar area = wings[i].wing.span * wings[i].wing.chord;
        surface.forward += wings[i].forward * area;
        surface.up += wings[i].up * (wings[i].up.dot(surface.up) < 0 ? -area : area);
        surface.center += wings[i].wing.position * area;
        surface.span += wings[i].wing.span;
        surface.area += area;
    }
    for (LiftingSurface& surface : lattice.surfaces) {
        surface.center /= surface.area;
        surface.forward = (surface.forward / surface.area).normalized();
        surface.up /= surface.area;
        surface.up = (surface.up - surface.forward * surface.up.dot(surface.forward)).normalized();
    }
}

struct Horseshoe {
    btVector3 left, right, aft;
    btVector3 station;  ///< This point is on the bound vortex.
    btVector3 controlPoint;
    btVector3 normal;
    std::size_t surface;
    /// Other surfaces see this core radius, because the trailing vortices are really a sheet.
    double core;
    double sectionChord;  ///< This is perpendicular to the bound vortex.
    double liftSlope;
    double area;
    double sweepCosine;
};

std::vector<Horseshoe> horseshoesOf(const std::vector<WingOutline>& wings, const Welds& welds,
                                    const Lattice& lattice) {
    std::vector<Horseshoe> horseshoes;
    for (std::size_t i = 0; i < wings.size(); ++i) {
        const WingOutline& outline = wings[i];
        const Wing& wing = outline.wing;
        const auto welded = [&](btScalar place) {
            return outline.quarterChord(place) +
                   welds.shiftOfEnd[2 * i].lerp(welds.shiftOfEnd[2 * i + 1], (place + 1) / 2);
        };
        const std::size_t surface = lattice.surfaceOfWing[i];
        const btVector3 aft = -lattice.surfaces[surface].forward;
        const double slope = PolarCurves::of(wing.polar).at(1e6).of(&PolarCurve::liftSlope);
        for (std::size_t strip = 0; strip < stripCount; ++strip) {
            const btScalar from = WingOutline::edge(strip);
            const btScalar to = WingOutline::edge(strip + 1);
            const btScalar place = WingOutline::station(strip);
            const btScalar chord = outline.chord(place);
            const btVector3 across = (welded(to) - welded(from)).normalized().cross(aft);
            horseshoes.push_back({welded(from), welded(to), aft, welded(place),
                                  welded(place) + aft * (chord / 2), -across.normalized(), surface,
                                  std::max(wing.chord / 4, lattice.surfaces[surface].span / 12),
                                  chord * across.length(), slope,
                                  chord * (to - from) * wing.span / 2, across.length()});
        }
    }
    return horseshoes;
}

/// Returns the downwash along `normal` from a straight vortex of unit strength, by the Biot-Savart
/// law. The cosines are of the angles between its direction and the point, at its start and its
/// end.
double downwashOfLine(const btVector3& fromStart, const btVector3& direction, double startCosine,
                      double endCosine, const btVector3& normal, double core) {
    const btVector3 swirl = direction.cross(fromStart);
    const double distance2 = swirl.length2();
    const double softened = std::hypot(distance2, core * core);
    return -swirl.dot(normal) * (startCosine - endCosine) / (4 * pi * softened);
}

double cosineBetween(const btVector3& offset, const btVector3& direction) {
    return offset.dot(direction) / std::max<double>(offset.length(), 1e-12);
}

double coreFor(const Horseshoe& source, const Horseshoe& target) {
    return source.surface == target.surface ? 1e-4 * std::min(source.sectionChord, source.core)
                                            : source.core;
}

double downwash(const Horseshoe& source, const Horseshoe& target) {
    const double core = coreFor(source, target);
    const btVector3 fromLeft = target.controlPoint - source.left;
    const btVector3 fromRight = target.controlPoint - source.right;
    const btVector3 bound = (source.right - source.left).normalized();
    const auto leg = [&](const btVector3& offset) {
        return downwashOfLine(offset, source.aft, cosineBetween(offset, source.aft), -1,
                              target.normal, core);
    };
    return leg(fromRight) - leg(fromLeft) +
           downwashOfLine(fromLeft, bound, cosineBetween(fromLeft, bound),
                          cosineBetween(fromRight, bound), target.normal, core);
}

/// Returns the downwash far behind the wing, where only the trailing legs count.
double trefftzDownwash(const Horseshoe& source, const Horseshoe& target) {
    const auto leg = [&](const btVector3& start) {
        return downwashOfLine(target.station - start, source.aft, 1, -1, target.normal,
                              coreFor(source, target));
    };
    return leg(source.right) - leg(source.left);
}

/// This is Gauss-Jordan elimination with partial pivoting.
Matrix inverseOf(Matrix matrix) {
    const std::size_t size = matrix.size();
    for (std::size_t i = 0; i < size; ++i) {
        matrix[i].resize(2 * size);
        matrix[i][size + i] = 1;
    }
    for (std::size_t column = 0; column < size; ++column) {
        std::swap(matrix[column],
                  *std::max_element(
                      matrix.begin() + std::ptrdiff_t(column), matrix.end(),
                      [&](auto& a, auto& b) { return std::abs(a[column]) < std::abs(b[column]); }));
        std::vector<double>& pivotRow = matrix[column];
        const double scale = 1 / pivotRow[column];
        for (double& entry : pivotRow) entry *= scale;
        for (std::vector<double>& row : matrix) {
            if (&row == &pivotRow) continue;
            const double factor = row[column];
            for (std::size_t j = column; j < 2 * size; ++j) row[j] -= factor * pivotRow[j];
        }
    }
    for (auto& row : matrix) row.erase(row.begin(), row.begin() + std::ptrdiff_t(size));
    return matrix;
}

double circulationPerFlow(const Horseshoe& horseshoe) {
    return horseshoe.liftSlope * horseshoe.sectionChord / 2;
}

/// Returns the matrix from the normal flow at each strip to the effective flow at each section. A
/// section's polar already includes the downwash of its own infinite bound vortex, so that is
/// removed.
Matrix effectiveFlowOf(const std::vector<Horseshoe>& horseshoes) {
    Matrix system;
    for (const Horseshoe& target : horseshoes) {
        std::vector<double> row;
        for (const Horseshoe& source : horseshoes) {
            row.push_back(downwash(source, target) * circulationPerFlow(source));
        }
        row[system.size()] += 1 - target.liftSlope / (2 * pi);
        system.push_back(std::move(row));
    }
    return inverseOf(std::move(system));
}

/// Finds a surface's lift slope and induced drag at a uniform angle of attack, in the Trefftz
/// plane.
void findLiftAndInducedDrag(LiftingSurface& surface, const std::vector<std::size_t>& members,
                            const std::vector<Horseshoe>& horseshoes, const Matrix& effectiveFlow) {
    std::vector<double> flow(horseshoes.size());
    for (const std::size_t i : members) {
        for (const std::size_t j : members) {
            flow[i] += effectiveFlow[i][j] * horseshoes[j].normal.dot(surface.up);
        }
    }
    double lift = 0, sectionLift = 0, drag = 0, dragPerFactor = 0;
    for (const std::size_t i : members) {
        const Horseshoe& strip = horseshoes[i];
        const double facing = strip.normal.dot(surface.up);
        lift += strip.area * facing * flow[i];
        sectionLift += strip.area * facing * facing;
        double farDownwash = 0;
        for (const std::size_t j : members) {
            farDownwash +=
                trefftzDownwash(horseshoes[j], strip) * circulationPerFlow(horseshoes[j]) * flow[j];
        }
        const double width = strip.left.distance(strip.right) * strip.sweepCosine;
        drag += circulationPerFlow(strip) * flow[i] * farDownwash * width;
        dragPerFactor += width * strip.sectionChord * std::pow(strip.liftSlope * flow[i], 2);
    }
    surface.liftShare = btScalar(std::clamp(lift / sectionLift, 0.01, 1.0));
    surface.inducedDrag = btScalar(std::max(drag / dragPerFactor, 0.0));
}

}  // namespace

Lattice latticeOf(const std::vector<WingOutline>& wings) {
    Lattice lattice;
    const Welds welds = weldsOf(wings);
    addSurfaces(wings, welds, lattice);
    const std::vector<Horseshoe> horseshoes = horseshoesOf(wings, welds, lattice);
    const Matrix effectiveFlow = effectiveFlowOf(horseshoes);
    for (std::size_t surface = 0; surface < lattice.surfaces.size(); ++surface) {
        std::vector<std::size_t> members;
        for (std::size_t i = 0; i < horseshoes.size(); ++i) {
            if (horseshoes[i].surface == surface) members.push_back(i);
        }
        findLiftAndInducedDrag(lattice.surfaces[surface], members, horseshoes, effectiveFlow);
    }
    lattice.downwash = effectiveFlow;
    for (std::size_t i = 0; i < horseshoes.size(); ++i) {
        for (double& entry : lattice.downwash[i]) entry = -entry;
        lattice.downwash[i][i] += 1;
    }
    return lattice;
}

}  // namespace bt_fluid::detail
