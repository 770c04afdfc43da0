#include "bt_fluid/geometry/trimming.h"

#include "bt_fluid/geometry/face_cutter.h"

namespace bt_fluid::detail {

bool appendExposed(const Polygon& face, const Point& normal, const Occluder& occluder,
                   std::vector<Polygon>& exposed) {
    using Outcome = FaceCutter::Outcome;
    Enclosure& solid = *occluder.solid;
    FaceCutter cutter(face, normal, occluder.tolerance);
    solid.forEachTriangleNear(boundsOf(face).grown(occluder.tolerance), [&](const Triangle& other) {
        cutter.cutInFront(other);
        if (occluder.winsTies) cutter.cutBehind(other);
    });
    const Point step = normal * occluder.tolerance;
    const auto outcomeAt = [&](const Point& p) {
        const bool hidden =
            solid.contains(p + step) || (occluder.winsTies && solid.contains(p - step));
        return hidden ? Outcome::Dropped : Outcome::Kept;
    };
    return std::move(cutter).classify(outcomeAt, solid.budget(), exposed) == Outcome::Kept;
}

}  // namespace bt_fluid::detail
