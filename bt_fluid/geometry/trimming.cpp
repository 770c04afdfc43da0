#include "bt_fluid/geometry/trimming.h"

#include "bt_fluid/geometry/face_cutter.h"

namespace bt_fluid::detail {

bool appendExposed(const Polygon& face, const Point& normal, const Cover& cover,
                   std::vector<Polygon>& exposed) {
    using Fate = FaceCutter::Fate;
    Enclosure& solid = *cover.solid;
    FaceCutter cutter(face, normal, cover.tolerance);
    solid.forEachTriangleNear(boundsOf(face).grown(cover.tolerance), [&](const Triangle& other) {
        cutter.cutInFront(other);
        if (cover.winsTies) cutter.cutBehind(other);
    });
    const Point step = normal * cover.tolerance;
    const auto fateAt = [&](const Point& p) {
        const bool hidden =
            solid.contains(p + step) || (cover.winsTies && solid.contains(p - step));
        return hidden ? Fate::Dropped : Fate::Kept;
    };
    return std::move(cutter).sort(fateAt, solid.effort(), exposed) == Fate::Kept;
}

}  // namespace bt_fluid::detail
