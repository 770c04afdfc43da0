#include "bt_fluid/geometry/hull_cache.h"

#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/geometry/union.h"

namespace bt_fluid::detail {

HullCache::SolidHull::SolidHull(HullCache& owner, std::uint64_t solidsFingerprint,
                                Envelope envelope)
    : hull(hullOf(envelope.solid)),
      cache(owner),
      fingerprint(solidsFingerprint),
      hollow(envelope.hollow),
      warning(std::move(envelope.warning)) {
    hull.flowShape.metersPerUnit = owner.metersPerUnit_;
    if (!envelope.basins.empty())
        basins = std::make_shared<const std::vector<Basin>>(std::move(envelope.basins));
}

HullCache::Entry::Entry(std::shared_ptr<HullCache> owner, const btCollisionShape* source,
                        HullOf itsKind)
    : cache(std::move(owner)), shape(source), kind(itsKind) {
    rebuild();
}

HullCache::Entry::~Entry() {
    cache->entriesFor(kind).erase(shape);
}

void HullCache::Entry::rebuild() {
    ++version;
    const std::shared_ptr<SolidHull> last = std::move(solidHull);  // Kept alive for reuse.
    if (shape == nullptr) {
        error = "the body has no collision shape; give it one";
        return;
    }
    fingerprint = fingerprintOf(*shape);
    const Result<std::vector<Piece>> pieces = piecesOf(*shape, {});
    Result<Solid> solid = pieces ? unionOf(*pieces) : Error{pieces.error()};
    error = solid.error();
    if (!solid) return;
    const bool withBasins = kind == HullOf::Envelope;
    const std::uint64_t key = fingerprintOf(*solid) + (withBasins ? 1 : 0);
    std::weak_ptr<SolidHull>& known = cache->solidHulls_[key];
    solidHull = known.lock();
    if (solidHull) return;
    known = solidHull = std::make_shared<SolidHull>(
        *cache, key,
        withBasins ? envelopeOf(*pieces, *std::move(solid)) : Envelope{*std::move(solid)});
}

SharedHull::SharedHull(const std::shared_ptr<HullCache>& cache, HullOf kind) : kind_(kind) {
    acquire(cache, nullptr);
}

const std::shared_ptr<const ClosedSurface>& SharedHull::surface() const {
    HullCache::SolidHull& solidHull = *entry_->solidHull;
    if (solidHull.surface) return solidHull.surface;
    const Hull& hull = solidHull.hull;
    Surface triangles;
    for (std::size_t i = 0; i < hull.facetCount; ++i) {
        const FacetOf<float> f = hull.facet(i);
        triangles.push_back({widened(f.a), widened(f.b), widened(f.c)});
        if (f.second.area > 0) triangles.push_back({widened(f.a), widened(f.c), widened(f.d)});
    }
    std::vector<Ball> balls;
    for (std::size_t i = 0; i < hull.ballCount; ++i)
        balls.push_back({widened(hull.ball(i).center), hull.ball(i).radius});
    solidHull.surface = std::make_shared<ClosedSurface>(std::move(triangles), std::move(balls));
    return solidHull.surface;
}

void SharedHull::rebuild(const btCollisionShape* shape) {
    follow(shape);
    for (const HullCache::Entries& entries : entry_->cache->entries_) {
        const auto known = entries.find(shape);
        if (known != entries.end()) known->second.lock()->rebuild();
    }
}

const HullGrid& SharedHull::grid(float spacing) const {
    HullCache::SolidHull& solidHull = *entry_->solidHull;
    const std::size_t fineness = finenessFor(solidHull.hull, spacing);
    if (!solidHull.isCut[fineness]) {
        const std::lock_guard lock(solidHull.cutting);
        if (!solidHull.isCut[fineness])
            solidHull.grids[fineness] = gridOf(solidHull.hull, fineness);
        solidHull.isCut[fineness] = true;
    }
    return solidHull.grids[fineness];
}

bool SharedHull::check() const {
    if (entry_->shape != nullptr && entry_->isStale()) return false;
    entry_->checkedIn.store(entry_->cache->epoch_, std::memory_order_relaxed);
    return true;
}

bool SharedHull::update(const btCollisionShape* shape) {
    if (entry_->shape != shape) acquire(entry_->cache, shape);
    HullCache::Entry& entry = *entry_;
    if (entry.checkedIn != entry.cache->epoch_) {
        if (shape != nullptr && entry.isStale()) entry.rebuild();
        entry.checkedIn = entry.cache->epoch_;
    }
    return std::exchange(version_, entry.version) != entry.version;
}

void SharedHull::acquire(const std::shared_ptr<HullCache>& cache, const btCollisionShape* shape) {
    const HullOf kind = shape != nullptr && !shape->isConvex() ? kind_ : HullOf::Solid;
    std::weak_ptr<HullCache::Entry>& known = cache->entriesFor(kind)[shape];
    std::shared_ptr<HullCache::Entry> entry = known.lock();
    if (!entry) known = entry = std::make_shared<HullCache::Entry>(cache, shape, kind);
    entry->checkedIn = 0;  // The game may have changed the shape since the last substep.
    entry_ = std::move(entry);
    version_ = 0;
}

void SharedHull::serialize(Archive& archive, const btCollisionShape* shape) {
    const bool current = archive.flag(entry_->shape == shape && version_ == entry_->version &&
                                      (shape == nullptr || !entry_->isStale()));
    if (!archive.loading()) return;
    follow(shape);
    if (!current) version_ = 0;
}

}  // namespace bt_fluid::detail
