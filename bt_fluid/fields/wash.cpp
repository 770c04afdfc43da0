#include "bt_fluid/fields/wash.h"

#include <cmath>

namespace bt_fluid::detail {
namespace {

/// Describes a jet where it meets an object.
struct JetSection {
    btScalar edge = 1;  ///< This is the jet's radius, m.
    /// This is the jet's speed times the speed that it has gained, times the share of the object's
    /// width that is within its edge.
    btScalar momentum = 0;
};

JetSection jetSectionAt(const Wash& wash, const btVector3& point, btScalar width) {
    const btVector3 offset = point - wash.hub;
    const btScalar behind = offset.dot(wash.aft);
    const btScalar radius = wash.radius;
    if (behind < -2 * radius) return {};
    const btScalar downstream = btMax<btScalar>(behind, 0);
    const btScalar travelled = downstream * btSqrt(1 + wash.drift.length2());
    if (travelled > wash.reach()) return {};

    // By momentum theory, the jet gains the induced speed again behind the disc, and contracts.
    const btScalar inflow = wash.inflow;
    const btScalar induced = wash.induced;
    const btScalar along = behind < 0 ? behind : travelled;
    const btScalar gained = induced * (1 + along / btSqrt(along * along + radius * radius));
    const btScalar core = radius * btSqrt((inflow + induced) / (inflow + btMax(gained, induced)));
    // Mixing then widens the jet by up to a tenth of the distance travelled, and conserves its
    // momentum.
    const btScalar mixing = 0.1F * downstream * gained / (inflow + gained);
    const btScalar edge = core + mixing;
    const btScalar outside = (offset - wash.aft * behind - wash.drift * downstream).length() - edge;
    const btScalar cover = btMin<btScalar>(0.5F - outside / (width + mixing), 1);
    if (cover <= 0) return {};
    const btScalar fade = btMin<btScalar>(4 * (1 - travelled / wash.reach()), 1);
    return {edge, (inflow + gained) * gained * (core * core) / (edge * edge) * cover * fade};
}

/// Returns the velocity that a jet of this momentum adds. Near the ground it slows, and spreads as
/// a radial wall jet that keeps its flux of momentum.
btVector3 jetVelocityAt(const Wash& wash, const btVector3& point, btScalar width,
                        btScalar momentum) {
    const btScalar half = wash.inflow / 2;
    btVector3 jet(0, 0, 0);
    if (momentum > 0) jet = wash.aft * (btSqrt(half * half + momentum) - half);
    if (wash.groundShare == 0) return jet;

    const btVector3& normal = wash.groundNormal;
    const btVector3 path = wash.aft + wash.drift;
    const btVector3 offset = point - wash.hub + path * (wash.groundHeight / path.dot(normal));
    const btScalar height = offset.dot(normal);
    const btScalar above = btClamped<btScalar>((height + width / 2) / wash.radius, 0, 1);
    jet *= 1 - wash.groundShare * (1 - btSqrt(above));
    if (above == 0) return jet;

    const btVector3 outward = offset - normal * height;
    const btScalar distance = btMax(outward.length(), wash.radius);
    const btScalar thickness = 0.25F * wash.radius + 0.1F * distance;
    const btScalar peak = wash.induced * wash.radius / btSqrt(distance * thickness);
    const btScalar level = btMax<btScalar>(height, 0) / thickness;
    const btScalar profile = btMax<btScalar>(1 - level * level / 4, 0);
    const btScalar fade = btClamped<btScalar>(2 - 4 * distance / wash.reach(), 0, 1);
    return jet + outward * (wash.groundShare * peak * profile * profile * fade / distance);
}

}  // namespace

Wash Wash::inFrameOf(const btTransform& pose) const {
    Wash local = *this;
    local.hub = pose.invXform(hub);
    local.aft = aft * pose.getBasis();
    local.drift = drift * pose.getBasis();
    local.groundNormal = groundNormal * pose.getBasis();
    return local;
}

btVector3 Wash::overStrip(const btVector3& point, btScalar width, btScalar chord) const {
    const JetSection jet = jetSectionAt(*this, point, width);
    // A fin cannot deflect more fluid than the jet carries, however long its chord is.
    const btScalar relativeChord = chord / (SIMD_HALF_PI * jet.edge);
    return jetVelocityAt(*this, point, width,
                         jet.momentum * btMin<btScalar>(2 * jet.edge / width, 1) /
                             btSqrt(1 + relativeChord * relativeChord));
}

btVector3 Wash::overBody(const btVector3& center, btScalar diameter) const {
    const JetSection jet = jetSectionAt(*this, center, diameter);
    const btScalar covered = btMin<btScalar>(2 * jet.edge / diameter, 1);
    return jetVelocityAt(*this, center, diameter, jet.momentum * covered * covered);
}

void Washes::add(WashSource& source) {
    source.index_ = sources_.size();
    sources_.push_back(&source);
    washes_.reserve(sources_.capacity());
    order_.reserve(sources_.capacity());
}

void Washes::remove(WashSource& source) {
    sources_[source.index_] = sources_.back();
    sources_[source.index_]->index_ = source.index_;
    sources_.pop_back();
}

void Washes::computeOnAnyThread(std::size_t first, std::size_t count, const Substep& substep) {
    for (std::size_t i = first; i < std::min(first + count, sources_.size()); ++i) {
        WashSource& source = *sources_[i];
        source.isComputed_ = source.washesOnAnyThread(substep);
        if (source.isComputed_) source.wash_ = source.computeWash(substep);
    }
}

void Washes::gather(const Substep& substep) {
    washes_.clear();
    order_.clear();
    longest_ = 0;
    for (WashSource* source : sources_) {
        if (!source->isComputed_) source->wash_ = source->computeWash(substep);
        const std::optional<Wash>& wash = source->wash_;
        if (!wash || !std::isfinite(wash->hub.length2() + wash->drift.length2() + wash->induced))
            continue;
        order_.push_back({sortKeyOf(wash->hub), washes_.size()});
        washes_.push_back(*wash);
        longest_ = btMax(longest_, wash->reach());
    }
    std::sort(order_.begin(), order_.end(), [](const Entry& a, const Entry& b) {
        return a.place != b.place ? a.place < b.place : a.wash < b.wash;
    });
}

}  // namespace bt_fluid::detail
