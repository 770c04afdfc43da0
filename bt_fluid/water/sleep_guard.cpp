#include "bt_fluid/water/sleep_guard.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bt_fluid::detail {

bool SleepGuard::isUpset(const std::vector<const Liquid*>& liquids, const HullBox& box,
                         const btVector3& up, btScalar inverseMass, bool wet) {
    if (inverseMass != std::exchange(inverseMass_, inverseMass) && wet) return true;
    if (const std::uint64_t now = revisionsOf(liquids); now != std::exchange(revisions_, now)) {
        Strata strata;
        if (wet || stratify(liquids, box, up, strata) > 0) return true;
    }

    const auto reach = static_cast<float>(box.reach(up));
    Motion motion;
    steady_ = true;
    for (const Liquid* liquid : liquids) {
        if (liquid->steady() || !liquid->mayTouch(box.center, reach)) continue;
        steady_ = false;
        Probes probes;
        probes.count = 1;
        probes.offset.x[0] = probes.offset.y[0] = probes.offset.z[0] = 0;
        liquid->probe(box.center, 0, probes);
        motion.depth += reach + std::clamp(probes.depth[0], -reach, reach);
        if (probes.depth[0] < -reach) continue;
        motion.velocity += Vec3{probes.velocity.x[0], probes.velocity.y[0], probes.velocity.z[0]};
    }
    if (!std::exchange(asleep_, true)) asleepIn_ = motion;
    constexpr float noticeableFlow = 0.02F;  // m/s
    return std::abs(motion.depth - asleepIn_.depth) > 2e-3F * reach ||
           length(motion.velocity - asleepIn_.velocity) > noticeableFlow;
}

}  // namespace bt_fluid::detail
