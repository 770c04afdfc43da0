#include "bt_fluid/fields/water/wash.h"

namespace bt_fluid::detail {

btVector3 Wash::over(const btVector3& point, btScalar width, btScalar chord) const {
    const btVector3 offset = point - hub;
    const btScalar behind = offset.dot(aft);
    if (behind < -2 * radius || behind > reach()) return {0, 0, 0};

    // By momentum theory, the jet gains the induced speed again behind the disc, and contracts.
    const btScalar gained = induced * (1 + behind / btSqrt(behind * behind + radius * radius));
    const btScalar core = radius * btSqrt((inflow + induced) / (inflow + btMax(gained, induced)));
    // Mixing then widens the jet by up to a tenth of the distance travelled, and conserves its
    // momentum.
    const btScalar mixing = 0.1F * btMax<btScalar>(behind, 0) * gained / (inflow + gained);
    const btScalar edge = core + mixing;
    const btScalar outside = (offset - aft * behind).length() - edge;
    const btScalar cover = btMin<btScalar>(0.5F - outside / (width + mixing), 1);
    if (cover <= 0) return {0, 0, 0};
    const btScalar momentum = (inflow + gained) * gained * (core * core) / (edge * edge);

    // A fin cannot deflect more water than the jet carries, however long its chord is.
    const btScalar relativeChord = chord / (SIMD_HALF_PI * edge);
    const btScalar fade = btMin<btScalar>(4 * (1 - behind / reach()), 1);
    const btScalar effectiveMomentum = momentum * cover * btMin<btScalar>(2 * edge / width, 1) *
                                       fade / btSqrt(1 + relativeChord * relativeChord);
    return aft * (btSqrt(inflow * inflow / 4 + effectiveMomentum) - inflow / 2);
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

void Washes::gather(const Substep& substep) {
    washes_.clear();
    order_.clear();
    longest_ = 0;
    for (WashSource* source : sources_) {
        const std::optional<Wash> wash = source->computeWash(substep);
        if (!wash) continue;
        order_.push_back({sortKeyOf(wash->hub), washes_.size()});
        washes_.push_back(*wash);
        longest_ = btMax(longest_, wash->reach());
    }
    std::sort(order_.begin(), order_.end(), [](const Entry& a, const Entry& b) {
        return a.place != b.place ? a.place < b.place : a.wash < b.wash;
    });
}

}  // namespace bt_fluid::detail
