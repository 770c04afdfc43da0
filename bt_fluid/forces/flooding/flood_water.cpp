// This file has a FloodWater's contents and what other bodies see of it. Its flow is in
// flooding_step.cpp and rim_flow.cpp.

#include "bt_fluid/forces/flooding/flood_water.h"

#include <algorithm>
#include <utility>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/forces/buoyancy/water_drawing.h"
#include "bt_fluid/solver/driven_body.h"

namespace bt_fluid::detail {
namespace {

void serializeContents(Archive& archive, CompartmentWater& water) {
    archive.copies(water.volume, water.density, water.pumpRate, water.surcharge);
    for (Point* point : {&water.apparentUp, &water.up, &water.center})
        archive.copies(point->x, point->y, point->z);
    archive.copies(water.level, water.area, water.lastVelocity, water.moving);
    archive.require(water.volume >= 0 && water.density >= 0 &&
                        std::isfinite(water.volume + water.density + water.pumpRate),
                    "a compartment's water");
}

void serializeAirAndGuests(Archive& archive, CompartmentWater& water) {
    archive.copies(water.air, water.awash, water.displaced, water.nextDisplaced,
                   water.guestImpulse);
    archive.require(water.air >= 0 && water.displaced >= 0 && water.nextDisplaced >= 0 &&
                        std::isfinite(water.air + water.displaced + water.nextDisplaced),
                    "a compartment's air and floating bodies");
}

/// Returns false if a body with NaN or huge values has left the water's surface undefined.
bool hasValidSurface(const CompartmentWater& water) {
    constexpr double tooLarge = 1e30;
    const double size = length(water.apparentUp) + length(water.up) + length(water.center) +
                        std::abs(water.surcharge) + std::abs(water.level) + water.area;
    return water.area > 0 && size < tooLarge;
}

}  // namespace

FloodWater::FloodWater(StepContext& context, DrivenBody& driven, const ForceModel& owner,
                       const std::vector<Hole>* holes)
    : HullInterior(context, driven, owner),
      holes_(holes),
      layout_(std::make_shared<const Layout>()),
      cubicMetersPerUnit_(std::pow(context.waters.meter(), -3)),
      sampler_(context.waters) {
    static const std::vector<Hole> none;
    if (holes_ == nullptr) holes_ = &none;
}

Body& FloodWater::body() const {
    return driven().body();
}

Interiors::Guest FloodWater::asGuest() const {
    return {&body(), layout_->volume()};
}

double FloodWater::inWorldUnits(double density) const {
    return density * cubicMetersPerUnit_;
}

void FloodWater::setLayout(std::shared_ptr<const Layout> layout) {
    layout_ = std::move(layout);
    const std::size_t count = layout_->spaces.size();
    contents_.resize(count, CompartmentWater{0, inWorldUnits(1000)});
    pockets_.resize(count);
    inflows_.assign(count, 0);
    isPublished_.assign(count, false);
    isAwash_.assign(count, false);
    holeFlows_.clear();
    resizeForHoles();
    setExtent(layout_->bounds, layout_->volume());
    forgetWaters();
    carried_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const CompartmentSpace& space = layout_->spaces[i];
        carried_.push_back(
            std::make_unique<CarriedWater>(context()->waters, space.bounds.diagonal()));
        contents_[i].volume = std::min(contents_[i].volume, space.capacity());
        levelImmediately(i);
    }
    publish();
}

void FloodWater::refitLayout(std::shared_ptr<const Layout> layout) {
    const std::vector<CompartmentSpace>& spaces = layout->spaces;
    std::vector<CompartmentWater> moved(spaces.size(), CompartmentWater{0, inWorldUnits(1000)});
    for (std::size_t i = 0; i < size() && !spaces.empty(); ++i) {
        const Point place = layout_->spaces[i].bounds.center();
        const auto nearest =
            std::min_element(spaces.begin(), spaces.end(), [&](const auto& a, const auto& b) {
                return length(a.bounds.center() - place) < length(b.bounds.center() - place);
            });
        CompartmentWater& water = moved[std::size_t(nearest - spaces.begin())];
        const double volume = water.volume + contents_[i].volume;
        if (contents_[i].volume >= water.volume) water = contents_[i];
        water.volume = volume;
    }
    contents_ = std::move(moved);
    setLayout(std::move(layout));
}

void FloodWater::resizeForHoles() {
    holeFlows_.resize(holes_->size());
    std::size_t orifices = holes_->size();
    for (const CompartmentSpace& space : layout_->spaces) orifices += space.rim.size();
    network_.reserve(size(), orifices);
}

double FloodWater::volume() const {
    double volume = 0;
    for (const CompartmentWater& water : contents_) volume += water.volume;
    return volume;
}

double FloodWater::mass() const {
    double mass = 0;
    for (const CompartmentWater& water : contents_) mass += water.volume * water.density;
    return mass;
}

WaterAboard FloodWater::waterIn(std::size_t compartment) const {
    const CompartmentWater& water = contents_[compartment];
    return {btScalar(water.volume),
            btScalar(layout_->spaces[compartment].capacity()),
            btScalar(water.volume * water.density),
            inflows_[compartment],
            toVector(water.center),
            toVector(water.up),
            btScalar(water.level)};
}

void FloodWater::setWater(std::size_t compartment, btScalar volume, btScalar density) {
    // The capacity that the game reads is rounded, but setting that volume must fill the
    // compartment.
    const double capacity = layout_->spaces[compartment].capacity();
    contents_[compartment].volume = volume < btScalar(capacity) ? volume : capacity;
    contents_[compartment].density = inWorldUnits(density);
    levelImmediately(compartment);
    publish();
}

void FloodWater::remove(double volume) {
    const double whole = this->volume();
    if (!(whole > 0)) return;
    for (std::size_t i = 0; i < size(); ++i) {
        CompartmentWater& water = contents_[i];
        const double taken = water.volume * std::min(volume / whole, 1.0);
        water.volume -= taken;
        water.awash = false;
        if (water.volume == 0) water.displaced = 0;
        levelSurface(layout_->spaces[i], water);
    }
    publish();
}

void FloodWater::takeOver(FloodWater& other) {
    const double whole = other.volume();
    double room = 0;
    for (std::size_t i = 0; i < size(); ++i)
        room += layout_->spaces[i].capacity() - contents_[i].volume;
    for (std::size_t i = 0; i < size() && room > 0; ++i) {
        CompartmentWater& water = contents_[i];
        const double own = layout_->spaces[i].capacity() - water.volume;
        water.volume += size() == other.size() ? std::min(other.contents_[i].volume, own)
                                               : own * std::min(whole / room, 1.0);
        water.density = other.mass() / whole;
        levelImmediately(i);
    }
    for (CompartmentWater& water : other.contents_) water.volume = water.displaced = 0;
    other.reset();
}

void FloodWater::levelImmediately(std::size_t compartment) {
    CompartmentWater& water = contents_[compartment];
    const CompartmentSpace& space = layout_->spaces[compartment];
    if (context() != nullptr) {
        const Point up = toPoint(context()->up() * body().pose().getBasis());
        if (isFinite(up)) water.apparentUp = up;
    }
    water.displaced =
        water.volume > 0 ? std::min(water.displaced, space.capacity() - water.volume) : 0;
    water.air = std::max(space.capacity() - water.occupied(), 0.0);
    water.awash = false;
    levelSurface(space, water);
}

void FloodWater::reset() {
    std::fill(holeFlows_.begin(), holeFlows_.end(), btScalar(0));
    std::fill(inflows_.begin(), inflows_.end(), btScalar(0));
    for (CompartmentWater& water : contents_) water.moving = false;
    floodMass_ = {};
}

std::optional<Aboard> FloodWater::contentsAt(const Point& point) const {
    for (std::size_t i = 0; i < size(); ++i) {
        const CompartmentSpace& space = layout_->spaces[i];
        if (space.bounds.overlaps({point, point}) && space.surface.contains(point))
            return Aboard{carriedWater(i), isPublished_[i] && isAwash_[i]};
    }
    return std::nullopt;
}

void FloodWater::beginSubstep(const Substep& substep) {
    acceleration_ = {};
    const Vec6 velocity = body().velocity();
    if (!(volume() > 0) || !isFinite(velocity)) {
        startVelocity_.reset();
        return publish();
    }
    if (startVelocity_) acceleration_ = (velocity - *startVelocity_) * float(1 / substep.duration);
    startVelocity_ = velocity;

    if (!body().isDynamic()) {
        // Such a body is not prepared, but its water must still level out for what floats in it.
        followMotion(substep);
        admitDisplaced();
        for (std::size_t i = 0; i < size(); ++i) {
            if (contents_[i].volume > 0) levelSurface(layout_->spaces[i], contents_[i]);
        }
    } else if (!body().isAwake()) {
        double change = 0;
        for (const CompartmentWater& water : contents_) {
            if (water.volume > 0)
                change += std::abs(water.nextDisplaced - water.displaced) * water.density;
        }
        if (change > 1e-3 * (body().mass() + mass())) driven().activateIn(substep);
    }
    publish();
}

void FloodWater::endSubstep() {
    for (std::size_t i = 0; i < size(); ++i) {
        CompartmentWater& water = contents_[i];
        water.nextDisplaced = carried_[i]->takeDisplaced();
        water.guestImpulse = carried_[i]->takeImpulse();
        if (const double drawn = carried_[i]->takeDrawn(); drawn != 0) {
            const double room = layout_->spaces[i].capacity() - water.displaced;
            water.volume = std::max(std::min(water.volume - drawn, room), 0.0);
        }
    }
    publish();
}

void FloodWater::publish() {
    if (context() == nullptr) return;
    const btTransform& pose = body().pose();
    const btVector3& spin = body().angularVelocity();
    for (std::size_t i = 0; i < size(); ++i) {
        const CompartmentWater& water = contents_[i];
        isPublished_[i] = water.volume > 0;
        isAwash_[i] = water.awash;
        if (!isPublished_[i]) continue;
        const btVector3 arm = pose.getBasis() * toVector(water.center);
        CarriedWater::Surface surface;
        // The slosh stops when the body sleeps, and what is left of it would turn a floating ball.
        surface.up = body().isAwake() ? pose.getBasis() * toVector(water.up) : context()->up();
        surface.center = pose.getOrigin() + arm +
                         surface.up * btScalar(water.level - dot(water.up, water.center));
        surface.velocity = body().linearVelocity() + spin.cross(arm);
        surface.spin = surface.up * surface.up.dot(spin);
        const btVector3 spinRate = toBullet(acceleration_.angular);
        surface.acceleration =
            toBullet(acceleration_.linear) + spinRate.cross(arm) + spin.cross(spin.cross(arm));
        // The water's pressure cannot follow an impact, or a velocity that the game has set.
        const auto most = btScalar(2 * context()->waters.gravity());
        const btScalar felt =
            surface.acceleration.length() + spinRate.length() * btScalar(std::sqrt(water.area));
        const btScalar share = felt > most ? most / felt : 1;
        surface.acceleration *= share;
        surface.spinRate = surface.up * (surface.up.dot(spinRate) * share);
        surface.density = btScalar(water.density);
        surface.area = btScalar(water.area);
        surface.displacedShare = btScalar(water.displaced / water.occupied());
        isPublished_[i] =
            std::isfinite(surface.center.length2() + surface.velocity.length2() + felt);
        if (isPublished_[i]) carried_[i]->publish(surface);
    }
}

/// Draws each compartment's waterline and each open hole.
void FloodWater::draw(btIDebugDraw& drawer) const {
    const btTransform& pose = body().pose();
    for (std::size_t i = 0; i < size(); ++i) {
        const CompartmentWater& water = contents_[i];
        if (water.volume == 0) continue;
        const Container& space = layout_->spaces[i].container;
        const btVector3 up = pose.getBasis() * toVector(water.up);
        forEachWaterlineSegment(space.hull(),
                                btTransform(pose.getBasis(), pose(toVector(space.center()))),
                                {nullptr, up, btScalar(water.level) + up.dot(pose.getOrigin())}, 1,
                                waterlineDrawing(drawer));
    }
    for (const Hole& hole : *holes_) {
        if (hole.area == 0) continue;
        drawer.drawSphere(pose(hole.position), btSqrt(hole.area / SIMD_PI), {1, 0.3F, 0.2F});
    }
}

void FloodWater::serialize(Archive& archive, FloodWater* target, std::size_t count, Fields fields) {
    const bool applies = archive.loading() && target != nullptr && target->size() == count;
    for (std::size_t i = 0; i < count; ++i) {
        CompartmentWater water = archive.saving() ? target->contents_[i] : CompartmentWater{};
        btScalar inflow = archive.saving() ? target->inflows_[i] : 0;
        serializeContents(archive, water);
        archive.copies(AsDouble{inflow});
        if (fields == Fields::All) serializeAirAndGuests(archive, water);
        if (!applies) continue;
        const double capacity = target->layout_->spaces[i].capacity();
        const bool isValid = hasValidSurface(water) && water.volume <= capacity;
        if (fields == Fields::WaterOnly) water.air = std::max(capacity - water.volume, 0.0);
        target->inflows_[i] = inflow;
        target->contents_[i] = isValid ? water
                                       : CompartmentWater{std::min(water.volume, capacity),
                                                          water.density, water.pumpRate};
        if (!isValid) target->levelImmediately(i);
    }
    std::optional<Vec6> velocity =
        archive.saving() && count > 0 ? target->startVelocity_ : std::nullopt;
    if (fields == Fields::All && count > 0 && archive.flag(velocity.has_value())) {
        velocity = velocity.value_or(Vec6{});
        archive.copies(*velocity);
    }
    if (applies) target->startVelocity_ = velocity;
}

}  // namespace bt_fluid::detail
