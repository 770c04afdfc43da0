#pragma once

#include "bt_fluid/geometry/basins/priority_flood.h"

namespace bt_fluid::detail {

/// The surface that closes a depression. It is level across the hull, and linear between evenly
/// spaced stations along it, so that it can follow the sheer of a rim.
class Lid {
public:
    static constexpr int stationCount = 9;

    /// Makes a level lid, whose stations span the given depressions.
    Lid(const PriorityFlood& flood, const std::vector<Depression>& depressions);

    const Point& up() const { return up_; }
    /// Returns a point's height above the lid.
    double clearanceOf(const Point& point) const {
        return dot(point, up_) - heightAt(dot(point, along_));
    }
    void setLevel(double level) { heights_.fill(level); }
    void raise(double by, int station) { heights_[station] += by; }

    /// Cuts the triangles that reach above `level` at each station. The lid is then flat over each.
    Surface cutAtStations(const SurfaceGraph& graph, double level) const;

    /// A piece of the line on which the lid meets the solid. Seen from above, the solid is on its
    /// right.
    struct Segment {
        Point from, to;
    };
    /// Returns the part of the lid within a boundary, as trapezoids that face up.
    Surface within(const std::vector<Segment>& boundary, double tolerance) const;

private:
    double heightAt(double along) const;

    Point up_, along_;
    double start_ = 0, spacing_ = 1;
    std::array<double, stationCount> heights_{};
};

/// A depression with its lid, and the faces that reach below that lid.
struct CoveredDepression {
    Depression depression;
    Lid lid;
};

/// Raises each lid as far as no water can pass under it. The faces must have been cut at the
/// stations. Returns false if no lid could rise.
bool raiseLids(const PriorityFlood& flood, std::vector<CoveredDepression>& covered);

}  // namespace bt_fluid::detail
