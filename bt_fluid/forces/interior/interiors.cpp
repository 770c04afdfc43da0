#include "bt_fluid/forces/interior/interiors.h"

#include <tuple>

#include "bt_fluid/core/tree_walk.h"
#include "bt_fluid/forces/buoyancy/buoyancy_resources.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {

HullInterior::HullInterior(StepContext& context, DrivenBody& driven, const ForceModel& owner)
    : context_(&context), driven_(&driven), owner_(&owner) {
    std::vector<HullInterior*>& all = context.buoyancy.interiors.all_;
    index_ = all.size();
    all.push_back(this);
}

HullInterior::~HullInterior() {
    if (context_ == nullptr) return;
    forgetWaters();
    Interiors& interiors = context_->buoyancy.interiors;
    if (leaf_ != nullptr) interiors.tree_.remove(leaf_);
    interiors.all_[index_] = interiors.all_.back();
    interiors.all_[index_]->index_ = index_;
    interiors.all_.pop_back();
}

void HullInterior::setExtent(const Bounds& bounds, double volume) {
    center_ = toVector(bounds.center());
    radius_ = static_cast<btScalar>(bounds.diagonal() / 2);
    volume_ = volume;
    // The leaf is made now, so that a substep need not allocate it.
    if (leaf_ == nullptr)
        leaf_ = context_->buoyancy.interiors.tree_.insert(btDbvtVolume::FromCR({0, 0, 0}, 0), this);
}

void HullInterior::forgetWaters() {
    ++context_->buoyancy.interiors.revision_;
}

bool HullInterior::exists() const {
    // A link's proxy is in the world only within a substep.
    return leaf_ != nullptr && owner_->enabled() &&
           (existed_ || driven_->body().rigidBody().isInWorld());
}

btVector3 HullInterior::worldCenter() const {
    return driven_->body().pose()(center_);
}

/// Finds the innermost of the spaces that hold a point. That is the one in the lightest body, and
/// within one body it is a compartment with water before a dry space.
class Interiors::Search {
public:
    Search(const Guest& guest, const btVector3& point) : guest_(guest), point_(point) {}

    void visit(const HullInterior& interior) {
        if (!fits(guest_, interior)) return;
        const Body& host = interior.driven_->body();
        const btVector3 local = host.pose().invXform(point_);
        if (!(local.distance2(interior.center_) <= interior.radius_ * interior.radius_)) return;
        const std::optional<Aboard> contents = interior.contentsAt(toPoint(local));
        if (!contents) return;
        const Rank rank{-host.inverseMass(), contents->water == nullptr, interior.volume_};
        if (found_ && !(rank < rank_)) return;
        found_ = contents;
        rank_ = rank;
    }

    std::optional<Aboard> result() const { return found_ && found_->awash ? std::nullopt : found_; }

private:
    using Rank = std::tuple<btScalar, bool, double>;

    const Guest& guest_;
    const btVector3& point_;
    std::optional<Aboard> found_;
    Rank rank_;
};

Interiors::~Interiors() {
    for (HullInterior* interior : all_) interior->context_ = nullptr;
}

bool Interiors::fits(const Guest& guest, const HullInterior& interior) {
    return interior.volume_ > guest.volume && &interior.driven_->body() != guest.body;
}

void Interiors::beginSubstep(const Substep& substep, const LevelFrame& levelFrame) {
    btScalar sum = 0;
    for (const HullInterior* interior : all_) sum += 2 * interior->radius_;
    const btScalar perCell = sum > 0 ? btScalar(all_.size()) / sum : 0;
    east_ = levelFrame.east * perCell;
    north_ = levelFrame.north * perCell;
    cells_.fill(0);
    for (HullInterior* interior : all_) {
        interior->existed_ = false;
        if (!interior->exists() || !interior->driven_->body().hasValidMotion()) continue;
        interior->existed_ = true;
        interior->beginSubstep(substep);
        const btVector3 center = interior->worldCenter();
        btDbvtVolume box = btDbvtVolume::FromCR(center, interior->radius_);
        tree_.update(interior->leaf_, box, interior->radius_ / 4);
        // A long guest's origin may be well outside the space that its lowest point is in.
        markCells(center, 1.5F * interior->radius_ * perCell);
    }
}

void Interiors::markCells(const btVector3& center, btScalar radius) {
    const auto count = static_cast<unsigned>(btMin<btScalar>(2 * radius + 2, cellCount));
    const unsigned west = cellOf(center.dot(east_) - radius);
    const unsigned south = cellOf(center.dot(north_) - radius);
    std::uint64_t row = 0;
    for (unsigned i = 0; i < count; ++i) row |= std::uint64_t{1} << (west + i) % cellCount;
    for (unsigned i = 0; i < count; ++i) cells_[(south + i) % cellCount] |= row;
}

void Interiors::endSubstep() {
    for (HullInterior* interior : all_) interior->endSubstep();
}

void Interiors::publish() {
    for (HullInterior* interior : all_) interior->publish();
}

bool Interiors::anyNear(const Guest& guest, const btVector3& center, btScalar radius) const {
    bool found = false;
    forEachLeafIn<HullInterior>(tree_, btDbvtVolume::FromCR(center, radius),
                                [&](const HullInterior& interior) {
                                    found = found || (interior.existed_ && fits(guest, interior));
                                });
    return found;
}

std::optional<Aboard> Interiors::find(const Guest& guest, const btVector3& point) const {
    Search search(guest, point);
    forEachLeafIn<HullInterior>(tree_, btDbvtVolume::FromCR(point, 0),
                                [&](const HullInterior& interior) {
                                    if (interior.existed_) search.visit(interior);
                                });
    return search.result();
}

std::optional<Aboard> Interiors::findNow(const Guest& guest, const btVector3& point) const {
    Search search(guest, point);
    for (const HullInterior* interior : all_) {
        if (interior->exists()) search.visit(*interior);
    }
    return search.result();
}

bool Interiors::replaceSamples(const Guest& guest, const btVector3& place, const btVector3* points,
                               WaterSample* samples, std::size_t count) const {
    const std::optional<Aboard> aboard = empty() ? std::nullopt : find(guest, place);
    if (!aboard) return false;
    for (std::size_t i = 0; i < count; ++i) {
        samples[i] = {};
        if (aboard->water == nullptr) continue;
        samples[i].waterBody = &aboard->water->waterBody();
        samples[i].depth = aboard->water->depthAt(points[i]);
        samples[i].velocity = aboard->water->velocityAt(points[i]);
    }
    return true;
}

Water* Interiors::withSerial(std::uint64_t serial) const {
    Water* found = nullptr;
    forEachWater([&](const CarriedWater& water) {
        if (water.waterBody().serial() == serial) found = &water.water();
    });
    return found;
}

}  // namespace bt_fluid::detail
