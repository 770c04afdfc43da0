#include "bt_fluid/forces/flooding/container.h"

#include <algorithm>

#include "bt_fluid/hydro/plane_cut.h"

namespace bt_fluid::detail {

Container::Container(Solid solid) {
    const Moments moments = volumeMoments(solid);
    volume_ = moments.amount;
    center_ = moments.centroid();
    spread_ = moments.spread() * (1 / volume_);
    // The kernel uses floats, so the solid is centred on the origin to keep their precision.
    for (Part& part : solid.parts) {
        part.triangles = placed(std::move(part.triangles), {Matrix::scaling(1), -center_});
    }
    for (Ball& ball : solid.balls) ball.center -= center_;
    hull_ = hullOf(solid, FlowAround::NotNeeded);
}

Fill Container::cutAt(const Point& up, double level) const {
    const PlaneCut cut =
        cutByPlane(hull_, narrowed(up), static_cast<float>(level - dot(center_, up)));
    Fill fill;
    fill.volume = cut.volume;
    fill.level = level;
    fill.bottom = level - cut.deepest;
    fill.top = level - cut.shallowest;
    fill.center = fill.areaCenter = center_;
    if (fill.volume > 0) fill.center += widened(cut.volumeMoment) / fill.volume;
    if (cut.area > 0) {
        fill.area = cut.area;
        fill.areaCenter += widened(cut.areaCenter);
        fill.areaInertia = cut.areaInertia;
    }
    return fill;
}

Fill Container::filledTo(double volume, const Point& up, double guess) const {
    const double middle = dot(center_, up);
    Fill fill = cutAt(up, std::clamp(guess, middle - hull_.radius, middle + hull_.radius));
    if (volume <= 0 || volume >= volume_) {
        const bool full = volume > 0;
        const Point center = full ? center_ : center_ + up * (fill.bottom - middle);
        return {full ? volume_ : 0,
                center,
                full ? fill.top : fill.bottom,
                fill.bottom,
                fill.top,
                0,
                center_};
    }

    // This is Newton's method, kept within a bracket.
    const double tolerance = 1e-4 * std::min(volume, volume_ - volume) + 1e-6 * volume;
    double low = fill.bottom;
    double high = fill.top;
    for (int i = 0; i < 40 && std::abs(volume - fill.volume) > tolerance; ++i) {
        if (fill.volume < volume) {
            low = std::max(low, fill.level);
        } else {
            high = std::min(high, fill.level);
        }
        if (high - low < 3e-7 * hull_.radius) break;
        const double next = fill.area > 0 ? fill.level + (volume - fill.volume) / fill.area : low;
        fill = cutAt(up, next > low && next < high ? next : (low + high) / 2);
    }

    // The remaining volume is added as a thin slice at the surface.
    const double missing = volume - fill.volume;
    if (fill.area > 0 && std::abs(missing) <= tolerance) {
        const Point surface = fill.areaCenter + up * (fill.level - dot(fill.areaCenter, up));
        fill.center += (surface - fill.center) * (missing / volume);
        fill.level = std::clamp(fill.level + missing / fill.area, fill.bottom, fill.top);
    }
    fill.volume = volume;
    return fill;
}

}  // namespace bt_fluid::detail
