#include "demos/scenes/coaster.h"

#include "demos/scenes/angles.h"
#include "demos/scenes/hull_form.h"
#include "demos/scenes/props.h"

namespace bt_fluid::demos {

namespace {

// In the model's frame, whose height 0 is the waterline.
constexpr btScalar keel = -2.4F;
constexpr btScalar deck = 1.7F;
constexpr btScalar halfBeam = 3.9F;
constexpr std::array<btScalar, 12> stations{-1.0F, -0.9F, -0.75F, -0.55F, -0.2F, 0.2F,
                                            0.4F,  0.55F, 0.68F,  0.8F,   0.9F,  1.0F};
constexpr std::array<btScalar, 5> bulkheads{-17, -9, -1, 7, 19};
constexpr std::size_t lengths = bulkheads.size() - 1;
constexpr std::size_t doorCount = lengths + 2 * (lengths - 1);
constexpr btScalar doorArea = 0.5F;

constexpr Paint deckhouseWhite = gloss(0xf2f1ea);
constexpr Paint navy = gloss(0x1d3550);
constexpr Paint buff{rgb(0xdba83c), Finish::Matte};
constexpr Paint bridgeGlass = gloss(0x16222c);

/// A point of the skin. `along` runs from −1 at the stern to 1, and `height` from 0 at the keel to
/// 1 at the deck.
btVector3 skinPoint(btScalar along, btScalar height, btScalar side) {
    const btScalar bilge = btPow(1 - btPow(1 - btMin(height * 1.6F, btScalar(1)), 2.5F), 0.4F);
    const btScalar plan = along > 0 ? 1 - btPow(along, 3.2F) : 1 - 0.45F * btPow(-along, 5);
    const btScalar reach = along > 0 ? 15 + 3.5F * height : 13 + 4 * btSqrt(height);
    return {along * reach, keel + (deck - keel) * height,
            side * halfBeam * plan * (0.62F + 0.38F * bilge)};
}

std::vector<btVector3> skinPoints() {
    std::vector<btVector3> points;
    for (const btScalar along : stations) {
        for (const btScalar height : {0.0F, 0.04F, 0.14F, 0.32F, 0.62F, 1.0F}) {
            for (const btScalar side : {-1.0F, 1.0F})
                points.push_back(skinPoint(along, height, side));
        }
    }
    return points;
}

/// The part of a convex solid where up · point is below a level.
Triangles convexPartBelow(const Triangles& solid, const btVector3& up, btScalar level) {
    const btMatrix3x3 turn(shortestArcQuat(up, {0, 1, 0}));
    const Triangles part = partBelow(transformed(solid, turn), level);
    return convexHullOf(cornersOf(transformed(part, turn.transpose())));
}

void addBulwark(Parts& parts) {
    for (const btScalar side : {-1.0F, 1.0F}) {
        std::vector<std::vector<btVector3>> rows;
        for (const btScalar along : stations) {
            const btVector3 foot = skinPoint(along, 1, side);
            const btScalar bow = btPow(btMax(along, btScalar(0)), 3);
            rows.push_back({foot, foot + btVector3(1.2F * bow, 0.55F + 1.1F * bow, 0)});
        }
        const std::vector<btVector3> middle{{-17, deck, 0}, {-17, deck + 0.55F, 0}};
        parts.push_back({meshOf(loft({middle, rows.front()})), deckhouseWhite});
        parts.push_back({meshOf(loft(rows)), deckhouseWhite});
    }
}

void addDeckhouse(Parts& parts) {
    parts.push_back(box({7, 2.3F, 5.4F}, deckhouseWhite, at(-11.5F, deck + 1.15F, 0)));
    parts.push_back(box({3.6F, 2.1F, 5}, deckhouseWhite, at(-10, deck + 3.35F, 0)));
    parts.push_back(box({3.66F, 0.75F, 5.06F}, bridgeGlass, at(-10, deck + 3.65F, 0)));
    parts.push_back(box({4.2F, 0.14F, 5.7F}, deckhouseWhite, at(-10, deck + 4.45F, 0)));
    parts.push_back(box({7.5F, 0.14F, 6.8F}, deckhouseWhite, at(-11.5F, deck + 2.3F, 0)));
    for (int i = 0; i < 5; ++i) {
        const btScalar step = btScalar(i - 2);
        parts.push_back(cylinder(0.22F, 5.46F, bridgeGlass,
                                 at(-11.5F + 1.3F * step, deck + 1.45F, 0, {1, 0, 0}, 90)));
        if (i == 0 || i == 4) continue;
        parts.push_back(
            box({3.7F, 0.8F, 0.14F}, deckhouseWhite, at(-10, deck + 3.65F, 1.24F * step)));
        parts.push_back(
            box({0.14F, 0.8F, 5.1F}, deckhouseWhite, at(-10 + 0.89F * step, deck + 3.65F, 0)));
    }
    parts.push_back(cylinder(0.85F, 3.2F, gloss(0xc8402e), at(-13.5F, deck + 3.9F, 0)));
    parts.push_back(cylinder(0.88F, 0.6F, bridgeGlass, at(-13.5F, deck + 5.3F, 0)));
    parts.push_back(rod({-10, deck + 4.5F, 0}, {-10.2F, deck + 7.3F, 0}, 0.07F, deckhouseWhite));
    parts.push_back(box({0.15F, 0.15F, 1.8F}, deckhouseWhite, at(-10.1F, deck + 6, 0)));
    for (const btScalar side : {-1.0F, 1.0F}) {
        parts.push_back(
            ellipsoid({1.5F, 0.45F, 0.55F}, gloss(0xf07820), at(-13.4F, deck + 2.8F, 2.6F * side)));
    }
}

void addCargoGear(Parts& parts) {
    const std::array<Color, 4> colors{rgb(0x2f7fb5), rgb(0xc8552e), rgb(0x3d9160), rgb(0xd9b23a)};
    std::size_t loaded = 0;
    for (const btScalar x : {-4.2F, 4.0F}) {
        parts.push_back(box({6.4F, 0.6F, 5.2F}, navy, at(x, deck + 0.3F, 0)));
        for (const btScalar z : {-1.15F, 1.15F}) {
            const Paint paint{colors[loaded++], Finish::Matte};
            parts.push_back(box({5.4F, 1.9F, 2.05F}, paint, at(x, deck + 1.55F, z)));
            for (int rib = -6; rib <= 6; ++rib) {
                parts.push_back(box({0.18F, 1.96F, 2.15F}, paint,
                                    at(x + 0.44F * btScalar(rib), deck + 1.55F, z)));
            }
        }
    }
    parts.push_back(rod({10, deck, 0}, {10, deck + 8, 0}, 0.18F, buff));
    parts.push_back(rod({10, deck + 6.4F, -1.3F}, {10, deck + 6.4F, 1.3F}, 0.07F, buff));
    parts.push_back(rod({10, deck + 2, 0}, {3, deck + 5.5F, 0}, 0.12F, buff));
    parts.push_back(rod({10, deck + 7.8F, 0}, {3, deck + 5.5F, 0}, 0.03F, bridgeGlass));
    parts.push_back(rod({10, deck + 7.8F, 0}, {19.5F, deck + 1.65F, 0}, 0.03F, bridgeGlass));
    parts.push_back(cylinder(0.4F, 1.8F, bridgeGlass, at(14, deck + 0.4F, 0, {1, 0, 0}, 90)));
}

Parts coasterParts(const Triangles& surface) {
    Parts parts = paintedHull(surface, 0);
    parts[1].paint = navy;
    addBulwark(parts);
    addDeckhouse(parts);
    addCargoGear(parts);
    parts.push_back(box({1.3F, 2, 0.16F}, parts[0].paint, at(-16.1F, -1.2F, 0)));
    return parts;
}

/// The doors come first among the holes. Each compartment has a vent in the deck too, which lets
/// the sea in once it is under.
FloodingSettings compartmentsIn(const btTransform& modelFrame) {
    FloodingSettings settings;
    settings.compartments.clear();
    std::vector<Hole> vents;
    for (std::size_t i = 0; i < 2 * lengths; ++i) {
        const btScalar aft = bulkheads[i / 2];
        const btScalar fore = bulkheads[i / 2 + 1];
        const btScalar x = (aft + fore) / 2;
        const btScalar side = i % 2 == 0 ? -1 : 1;
        settings.compartments.push_back(
            {Region::box(modelFrame * at(x, 0, 5 * side), {(fore - aft) / 2, 9, 5}), 0.95F});
        vents.push_back({modelFrame({x, deck, 2 * side}), 1.2F, i});
        if (i % 2 == 1) settings.holes.push_back({modelFrame({x, keel + 0.8F, 0}), 0, i, i - 1});
        if (i >= 2) settings.holes.push_back({modelFrame({aft, keel + 0.3F, side}), 0, i, i - 2});
    }
    settings.holes.insert(settings.holes.end(), vents.begin(), vents.end());
    return settings;
}

}  // namespace

Coaster::Coaster(Scene& scene, const btTransform& pose) {
    btCollisionShape& shape = convexShape(scene, skinPoints());
    const Triangles surface = *closedSurfaceOf(shape);

    // Loaded so that it floats level on its waterline.
    const btCollisionShape& displaced = convexShape(scene, cornersOf(partBelow(surface, 0)));
    const MassProperties water = *massProperties(displaced, 1000);
    MassProperties properties = *massPropertiesForMass(shape, water.mass);
    properties.centerOfMass = {water.centerOfMass.x(), -0.3F, 0};
    object_ = &scene.addCentered("Ship", shape, properties, pose, coasterParts(surface));
    scene.makeFloat(*object_);
    flooding_ = &scene.keep<FloodingAction>(scene.environment(), *object_->body,
                                            compartmentsIn(object_->modelFrame));
    builtHoles_ = flooding_->settings().holes.size();
    builtParts_ = object_->parts.size();

    for (std::size_t i = 0; i < 2 * lengths; ++i) {
        constexpr btScalar gap = 0.08F;
        const Triangles length =
            convexPartBelow(convexPartBelow(surface, {1, 0, 0}, bulkheads[i / 2 + 1] - gap),
                            {-1, 0, 0}, -bulkheads[i / 2] - gap);
        spaces_.push_back(convexPartBelow(length, {0, 0, btScalar(i % 2 == 0 ? 1 : -1)}, -gap));
    }
}

void Coaster::breach(const btVector3& point, const btVector3& normal, btScalar area) {
    const btTransform& pose = object_->body->getWorldTransform();
    if (!flooding_->addHole({pose.invXform(point), area})) return;
    const btVector3 place = object_->pose().invXform(point);
    if (place.y() > 0) {
        const btVector3 exit(btClamped<btScalar>(place.x(), -12, 12), keel, place.z() / 2);
        flooding_->addHole({object_->modelFrame(exit), area});
    }

    // A black hole in a ring of torn, rusty plates.
    const btTransform mark(shortestArcQuat({0, 1, 0}, normal * object_->pose().getBasis()), place);
    const btScalar radius = btSqrt(area / SIMD_PI);
    object_->parts.push_back(cylinder(radius, 0.06F, {rgb(0x050505)}, mark));
    for (int i = 0; i < 7; ++i) {
        object_->parts.push_back(box({0.9F * radius, 0.02F, 0.9F * radius},
                                     {rgb(0xb0683a), Finish::Rust},
                                     mark * at(0, 0, 0, {0, 1, 0}, 51 * btScalar(i)) *
                                         at(0.8F * radius, 0, 0, {0, 1, 0}, 45)));
    }
}

void Coaster::patchHoles() {
    FloodingSettings settings = flooding_->settings();
    settings.holes.resize(builtHoles_);
    flooding_->setSettings(settings);
    object_->parts.resize(builtParts_);
}

void Coaster::setDoorsOpen(bool open) {
    for (std::size_t i = 0; i < doorCount; ++i) flooding_->setHoleArea(i, open ? doorArea : 0);
}

void Coaster::setPumping(bool pumping) {
    for (std::size_t i = 0; i < spaces_.size(); ++i) flooding_->setPump(i, pumping ? -1 : 0);
}

void Coaster::setSeeThrough(bool seeThrough) {
    seeThrough_ = seeThrough;
    for (std::size_t i = 0; i < builtParts_; ++i) {
        object_->parts[i].paint.opacity = seeThrough ? 0.2F : 1;
    }
}

void Coaster::present(Overlay& overlay) const {
    const std::array<const char*, lengths> names{"Engine room", "Aft hold", "Fore hold", "Bow"};
    const auto filled = [&](std::size_t compartment) {
        const WaterAboard water = flooding_->waterIn(compartment);
        return fixed(100 * water.volume / water.capacity, 0, "%");
    };
    overlay.table.push_back({"Flooded", "Port", "Starboard"});
    for (std::size_t i = lengths; i-- > 0;) {
        overlay.table.push_back({names[i], filled(2 * i), filled(2 * i + 1)});
    }
    btScalar inflow = 0;
    for (std::size_t i = 0; i < spaces_.size(); ++i) {
        const WaterAboard water = flooding_->waterIn(i);
        inflow += water.inflow;
        if (!seeThrough_ || water.volume < 0.01F * water.capacity) continue;
        const btTransform& frame = object_->modelFrame;
        const Triangles pool = convexPartBelow(spaces_[i], water.up * frame.getBasis(),
                                               water.level - water.up.dot(frame.getOrigin()));
        if (pool.empty()) continue;
        overlay.parts.push_back(
            {meshOf(pool), gloss(0x28b4f0), object_->pose(), {0.99F, 0.99F, 0.98F}});
    }
    overlay.readout("Ship", fixed(object_->body->getMass() / 1000, 0, "t"));
    overlay.readout("Water aboard", fixed(flooding_->waterMass() / 1000, 0, "t"));
    overlay.readout("Coming in", fixed(inflow, 2, "m³/s"));
    overlay.readout("Heel", fixed(btDegrees(heelOf(object_->pose())), 1, "°"));
    overlay.readout("Trim", fixed(btDegrees(trimOf(object_->pose())), 1, "°"));
}

}  // namespace bt_fluid::demos
