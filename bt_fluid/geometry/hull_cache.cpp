#include "bt_fluid/geometry/hull_cache.h"

#include <algorithm>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/flush_denormals.h"
#include "bt_fluid/geometry/moving/moving_union.h"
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
    mustRebuild = false;
    if (shape != nullptr) fingerprint = fingerprintOf(*shape);
    startFollowingChildren();
    build();
    note(HullChange::Replaced);
}

void HullCache::Entry::update() {
    if (mustRebuild || !hasSameChildren()) return rebuild();
    fingerprint = fingerprintOf(*shape);
    followChildren();
}

void HullCache::Entry::note(HullChange change) {
    if (change == HullChange::None) return;
    ++version;
    if (change >= HullChange::Refitted) refittedIn = version;
    if (change == HullChange::Replaced) replacedIn = version;
    if (solidHull && !solidHull->warning.empty() && warnedIn < replacedIn) warnedIn = version;
}

HullChange HullCache::Entry::changeSince(std::uint32_t seen) const {
    if (seen < replacedIn) return HullChange::Replaced;
    if (seen < refittedIn) return HullChange::Refitted;
    return seen < version ? HullChange::Moved : HullChange::None;
}

/// If `envelope` is not null, it is set to the solid that the hull is made of.
Result<std::shared_ptr<HullCache::SolidHull>> HullCache::Entry::solidHullOf(
    const std::vector<Piece>& pieces, Solid* envelope) const {
    Result<Solid> solid = unionOf(pieces);
    if (!solid) return Error{solid.error()};
    const bool withBasins = kind == HullOf::Envelope;
    const std::uint64_t key = fingerprintOf(*solid) + (withBasins ? 1 : 0);
    std::weak_ptr<SolidHull>& known = cache->solidHulls_[key];
    std::shared_ptr<SolidHull> found = known.lock();
    if (found && envelope == nullptr) return found;
    Envelope made =
        withBasins ? envelopeOf(pieces, *std::move(solid)) : Envelope{*std::move(solid)};
    if (envelope != nullptr) *envelope = made.solid;
    if (!found) known = found = std::make_shared<SolidHull>(*cache, key, std::move(made));
    return found;
}

void HullCache::Entry::build() {
    const std::shared_ptr<SolidHull> last = std::move(solidHull);  // Kept alive for reuse.
    hull = nullptr;
    movingUnion.reset();
    if (shape == nullptr) {
        error = "the body has no collision shape; give it one";
        return;
    }
    const ChildMotion none;
    const ChildMotion& motion = children ? children->motion : none;
    std::vector<Placement> poses = motion.poses;
    for (const MovingChild& child : motion.moving) poses[child.index] = child.atSplit;
    PieceOptions options;
    if (children) options.childPoses = &poses;
    Result<std::vector<Piece>> pieces = piecesOf(*shape, options);
    error = pieces.error();
    if (!pieces) return;

    std::vector<Piece> fixed = *std::move(pieces);
    const auto firstMoving = std::stable_partition(fixed.begin(), fixed.end(), [&](const Piece& p) {
        return motion.findMoving(p.child) == nullptr;
    });
    std::vector<Piece> moving(firstMoving, fixed.end());
    fixed.erase(firstMoving, fixed.end());
    // A moving piece may come to overlap any ball.
    for (Piece& piece : moving) {
        piece.ball.reset();
        piece.child = std::size_t(motion.findMoving(piece.child) - motion.moving.data());
    }
    for (std::size_t i = 0; i < fixed.size() && !moving.empty(); ++i) fixed[i].ball.reset();

    Solid envelope;
    const auto made = fixed.empty() ? solidHullOf(moving, nullptr)
                                    : solidHullOf(fixed, moving.empty() ? nullptr : &envelope);
    error = made.error();
    if (!made) return;
    solidHull = *made;
    hull = &solidHull->hull;
    if (moving.empty()) return;
    if (solidHull->basins && !fixed.empty()) fixed = {Piece{surfaceOf(envelope), {}, {}}};
    movingUnion = std::make_unique<MovingUnion>(envelope, std::move(fixed), std::move(moving),
                                                cache->metersPerUnit_);
    movingUnion->setKey(motion.moving);
    hull = &movingUnion->hull();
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
    if (entry_->movingUnion) return entry_->movingUnion->grid(spacing);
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

bool HullCache::Entry::check() {
    if (needsUpdate()) return false;
    checkedIn.store(cache->epoch_, std::memory_order_relaxed);
    return true;
}

HullChange SharedHull::update(const btCollisionShape* shape) {
    if (entry_->shape != shape) acquire(entry_->cache, shape);
    HullCache::Entry& entry = *entry_;
    if (entry.checkedIn != entry.cache->epoch_) {
        if (entry.needsUpdate()) entry.update();
        entry.checkedIn = entry.cache->epoch_;
    }
    return std::max(entry.changeSince(std::exchange(version_, entry.version)),
                    std::exchange(pending_, HullChange::None));
}

void SharedHull::acquire(const std::shared_ptr<HullCache>& cache, const btCollisionShape* shape) {
    const HullOf kind = kindFor(shape);
    std::weak_ptr<HullCache::Entry>& known = cache->entriesFor(kind)[shape];
    std::shared_ptr<HullCache::Entry> entry = known.lock();
    if (!entry) known = entry = std::make_shared<HullCache::Entry>(cache, shape, kind);
    entry->checkedIn = 0;  // The game may have changed the shape since the last substep.
    entry_ = std::move(entry);
    version_ = 0;
}

void SharedHull::serialize(Archive& archive, const btCollisionShape* shape, bool hasMotion) {
    HullCache& cache = *entry_->cache;
    HullChange change = HullChange::Replaced;
    SavedMotion motion;
    bool listsMotion = false;
    if (archive.saving()) {
        // Another body may already follow a shape that this one has just been given.
        std::shared_ptr<HullCache::Entry> entry = entry_;
        if (entry->shape != shape) {
            const HullCache::Entries& entries = cache.entriesFor(kindFor(shape));
            const auto known = entries.find(shape);
            entry = known != entries.end() ? known->second.lock() : nullptr;
        }
        const bool isKnown = entry && (shape == nullptr || !entry->isReplaced());
        if (isKnown && entry == entry_) change = std::max(entry->changeSince(version_), pending_);
        if (isKnown && entry->hasSameChildren()) {
            motion = {entry->children->motion, entry->children->present, cache.now()};
            listsMotion = !motion.empty() || change != HullChange::None;
        }
    }
    const bool current = archive.flag(change == HullChange::None);
    listsMotion = hasMotion && archive.flag(listsMotion);
    if (listsMotion) {
        change = archive.choice(change, HullChange::Replaced, "the change of a hull");
        archive.require(current == (change == HullChange::None), "the change of a hull");
        motion.serialize(archive);
    } else {
        change = current ? HullChange::None : HullChange::Replaced;
    }
    if (!archive.loading()) return;

    const FlushDenormals flushing;  // The hull must have the bits that it had in a substep.
    if (entry_->shape != shape) acquire(entry_->cache, shape);
    entry_->restore(motion);
    entry_->mustRebuild = hasMotion && !current && !listsMotion && entry_->children;
    entry_->checkedIn = cache.epoch_;
    version_ = entry_->version;
    pending_ = change;
}

}  // namespace bt_fluid::detail
