#include "demos/scenes/boat_look.h"

#include <utility>

#include "demos/scenes/hull_form.h"

namespace bt_fluid::demos {

namespace {

constexpr Paint gelcoat = gloss(0xf4f3ee);
constexpr Paint black = gloss(0x1b1d21);
constexpr Paint steel{rgb(0xc8ccd0), Finish::Metal};
constexpr Paint windscreenGlass = gloss(0x24404f);
constexpr Paint teak{rgb(0xb5834f), Finish::Wood};
constexpr Paint canvas{rgb(0xf6f1e2), Finish::Matte};
constexpr Paint asBaked = gloss(0xffffff);

Part rounded(const btVector3& size, btScalar radius, const Paint& paint, const btTransform& pose) {
    return {meshOf(roundedBox(size, radius)), paint, pose};
}

/// A band along both sides, between two shares of the way down the top panel.
void addStripe(Parts& parts, const HullSections& sections, btScalar from, btScalar to,
               const Paint& paint) {
    for (const btScalar side : {-1.0F, 1.0F}) {
        HullSections band;
        for (const auto& section : sections) {
            const auto point = [&](btScalar down) {
                const btVector3 onHull = section.back().lerp(section[section.size() - 2], down);
                return (onHull + btVector3(0.004F, 0, 0.008F)) * btVector3(1, 1, side);
            };
            band.push_back({point(from), point(to)});
        }
        parts.push_back({meshOf(loft(band)), paint});
    }
}

/// A round rail along the deck's edges, `height` above them.
void addRail(Parts& parts, const HullSections& sections, btScalar height, btScalar radius,
             const Paint& paint) {
    const btVector3 up(0, height, 0);
    for (std::size_t i = 1; i < sections.size(); ++i) {
        parts.push_back(rod(sections[i - 1].front() + up, sections[i].front() + up, radius, paint));
        parts.push_back(rod(sections[i - 1].back() + up, sections[i].back() + up, radius, paint));
    }
    parts.push_back(rod(sections[0].front() + up, sections[0].back() + up, radius, paint));
}

/// Someone in a life jacket, seated at a point and facing +x.
void addSailor(Parts& parts, const btVector3& seat, const Color& jacket) {
    const Paint skin{rgb(0xe0ac86)};
    parts.push_back(ellipsoid({0.15F, 0.33F, 0.22F}, {jacket}, at(seat) * at(0, 0.27F, 0)));
    parts.push_back(sphere(0.11F, skin, at(seat) * at(0.02F, 0.68F, 0)));
    parts.push_back(ellipsoid({0.125F, 0.07F, 0.115F}, gelcoat, at(seat) * at(0.03F, 0.74F, 0)));
    for (const btScalar side : {-1.0F, 1.0F}) {
        parts.push_back(rod(seat + btVector3(0, 0.48F, 0.19F * side),
                            seat + btVector3(0.42F, 0.3F, 0.14F * side), 0.045F, skin));
    }
}

/// The sail's axes in the boat's frame: x forward along the chord, and y up the luff.
btTransform frameOf(const SailSettings& sail) {
    const btVector3 up = (sail.head - sail.tack).normalized();
    const btVector3 right = (sail.tack - sail.clew).cross(up).normalized();
    return btTransform(btMatrix3x3(up.cross(right), up, right).transpose(), sail.tack);
}

/// Cloth that bellies toward +z, in panels of which two are coloured.
Part clothOf(const SailSettings& sail, const Color& color, bool boom) {
    constexpr int panels = 12;
    constexpr int across = 10;
    const btVector3 head = frameOf(sail).invXform(sail.head);
    const btVector3 clew = frameOf(sail).invXform(sail.clew);
    const auto seam = [&](int panel) {
        const btScalar up = btScalar(panel) / panels;
        const btVector3 luff = head * up;
        const btVector3 leech = clew.lerp(head, up) - btVector3(boom ? up * (1 - up) : 0, 0, 0);
        const btScalar depth =
            0.13F * luff.distance(leech) * (boom ? btSqrt(btMin<btScalar>(5 * up, 1)) : 1);
        std::vector<btVector3> points;
        for (int i = 0; i <= across; ++i) {
            const btScalar aft = btScalar(i) / across;
            points.push_back(luff.lerp(leech, aft) +
                             btVector3(0, 0, depth * btSin(SIMD_PI * btPow(aft, 0.8F))));
        }
        return points;
    };
    Parts parts;
    for (const auto& [from, to] : {std::pair(0, 7), {7, 8}, {8, 9}, {9, panels}}) {
        HullSections seams;
        for (int panel = from; panel <= to; ++panel) seams.push_back(seam(panel));
        const bool coloured = boom && (from == 7 || from == 9);
        parts.push_back({meshOf(loft(seams), btRadians(80)), coloured ? Paint{color} : canvas});
    }
    if (boom)
        parts.push_back(rod({0, -0.05F, 0}, clew + btVector3(-0.1F, -0.05F, 0), 0.06F, steel));
    return {merged(parts), {rgb(0xffffff)}};
}

}  // namespace

Triangles surfaceOf(const HullSections& sections) {
    HullSections rings = sections;
    for (auto& ring : rings) ring.push_back(ring.front());
    const auto cap = [](const std::vector<btVector3>& ring) {
        return std::vector<btVector3>(ring.size(), (ring.front() + ring[ring.size() - 2]) / 2);
    };
    rings.insert(rings.begin(), cap(rings.front()));
    rings.push_back(cap(rings.back()));

    // A hull is convex or nearly so, so outward is away from a point inside.
    const auto& middle = sections[sections.size() / 3];
    const btVector3 inside = (middle.front() + middle.back() + middle[middle.size() / 2]) / 3;
    Triangles surface = loft(rings);
    for (auto& [a, b, c] : surface) {
        if ((b - a).cross(c - a).dot(a - inside) < 0) std::swap(b, c);
    }
    return surface;
}

Part finOf(const Wing& fin, const Paint& paint) {
    HullSections ribs;
    for (const btScalar place : {-0.5F, 0.5F, 0.501F}) {
        const btScalar chord =
            2 * fin.chord * (1 + (fin.taper - 1) * (place + 0.5F)) / (1 + fin.taper);
        const btVector3 quarter = btVector3(-btTan(fin.sweep), -1, 0) * (place * fin.span);
        auto& rib = ribs.emplace_back();
        for (int i = 0; i <= 16; ++i) {
            const btScalar angle = SIMD_2_PI * btScalar(i % 16) / 16;
            const btScalar thickness = place > 0.5F ? 0 : 0.045F * (1 + 0.7F * btCos(angle));
            rib.push_back(quarter +
                          btVector3(btCos(angle) / 2 - 0.25F, 0, thickness * btSin(angle)) * chord);
        }
    }
    return {meshOf(loft(ribs), btRadians(60)), paint, at(fin.position)};
}

Part outboardOf(const PropellerSettings& propeller, btScalar height) {
    const btScalar d = propeller.diameter;
    Parts parts{
        rounded(btVector3(1.9F, 1.35F, 1.2F) * d, 0.4F * d, black, at(0, height - 0.6F * d, 0)),
        rounded(btVector3(1.93F, 0.14F, 1.23F) * d, 0.06F * d, steel, at(0, height - 0.75F * d, 0)),
        rounded({0.7F * d, height, 0.25F * d}, 0.1F * d, black,
                at(0.3F * d, height / 2 - 0.4F * d, 0)),
        ellipsoid(btVector3(0.7F, 0.17F, 0.17F) * d, black, at(0.25F * d, 0, 0))};
    for (const btScalar degrees : {0.0F, 120.0F, 240.0F}) {
        parts.push_back(ellipsoid(btVector3(0.04F, 0.26F, 0.17F) * d, steel,
                                  at(-0.25F * d, 0, 0, {1, 0, 0}, degrees) * at(0, 0.26F * d, 0)));
    }
    return {merged(parts), asBaked, at(propeller.position)};
}

Parts runaboutOf(const BoatDesign& design, const Color& color) {
    const HullSections& sections = design.sections;
    const btVector3 stern = sections.front().back();
    const btVector3 bow = sections.back().back();
    // On the deck's centre line, which rises evenly, at so many metres from the transom.
    const btScalar slope = (bow.y() - stern.y()) / (bow.x() - stern.x());
    const auto deck = [&](btScalar x, btScalar height, btScalar z) {
        return btVector3(stern.x() + x, stern.y() + slope * x + height, z);
    };
    const auto onDeck = [&](btScalar x, btScalar height, btScalar z) {
        return at(deck(x, height, z)) * at(0, 0, 0, {0, 0, 1}, btDegrees(slope));
    };

    const Paint leather{rgb(0xefe3c8)};
    Parts trim{
        rounded({2.7F, 0.06F, 1.75F}, 0.029F, gelcoat, onDeck(1.85F, 0, 0)),
        box({2.5F, 0.066F, 1.55F}, {rgb(0x2b2f36)}, onDeck(1.85F, 0, 0)),
        rounded({0.2F, 0.34F, 1.5F}, 0.08F, leather, onDeck(0.72F, 0.12F, 0)),
        rounded({0.5F, 0.14F, 1.5F}, 0.06F, leather, onDeck(1, 0.04F, 0)),
        box({2.6F, 0.012F, 0.09F}, gelcoat, onDeck(4.6F, 0, 0)),
        cylinder(0.16F, 0.03F, black, onDeck(2.72F, 0.2F, 0.42F) * at(0, 0, 0, {0, 0, 1}, 65))};
    for (const btScalar side : {-0.42F, 0.42F}) {
        trim.push_back(rounded({0.14F, 0.46F, 0.55F}, 0.06F, leather, onDeck(2.02F, 0.16F, side)));
    }
    addSailor(trim, deck(2.25F, -0.08F, 0.42F), rgb(0xf07818));
    addStripe(trim, sections, 0, 0.42F, {color, Finish::Gloss});
    addRail(trim, sections, 0, 0.03F, gelcoat);

    HullSections screen;
    for (int i = -6; i <= 6; ++i) {
        const btScalar angle = btScalar(i) * SIMD_HALF_PI / 6;
        const btScalar forward = btSqrt(btMax<btScalar>(btCos(angle), 0));
        screen.push_back(
            {deck(2.5F + 0.95F * forward, 0, 0.95F * btSin(angle)),
             deck(2.45F + 0.65F * forward, 0.25F + 0.2F * forward, 0.86F * btSin(angle))});
        if (i > -6)
            trim.push_back(rod(screen[screen.size() - 2][1], screen.back()[1], 0.018F, steel));
    }
    for (const Wing& fin : design.buoyancy.fins) trim.push_back(finOf(fin, steel));

    Parts parts = paintedHull(surfaceOf(sections), design.waterline - 0.12F);
    parts.back().paint = {rgb(0x9c5a2e), Finish::Wood};
    parts.push_back({merged(trim), asBaked});
    parts.push_back({meshOf(loft(screen)), {rgb(0x9fd0e0), Finish::Gloss, 0.4F}});
    parts.push_back(
        outboardOf(design.propeller, stern.y() - design.propeller.position.y() + 0.45F));
    return parts;
}

Parts sloopOf(const BoatDesign& design, const Color& color) {
    const HullSections& sections = design.sections;
    const SailSettings& mainsail = design.sails.front();
    const SailSettings& jib = design.sails.back();
    const btVector3 masthead = mainsail.head + btVector3(0.05F, 0.15F, 0);
    const btVector3 stern = sections.front().back();

    Parts trim{rounded({2.9F, 0.8F, 1.5F}, 0.22F, gelcoat, at(0.55F, 1.12F, 0, {0, 0, 1}, -1)),
               rounded({1.9F, 0.14F, 1.52F}, 0.05F, windscreenGlass, at(0.55F, 1.25F, 0)),
               box({0.03F, 0.4F, 0.55F}, teak, at(-0.9F, 1.25F, 0)),
               rounded({2.2F, 0.26F, 1.6F}, 0.08F, gelcoat, at(-2.05F, 1, 0, {0, 0, 1}, 1.8F)),
               box({1.95F, 0.27F, 1.25F}, {rgb(0x3a4048)}, at(-2.02F, 1, 0, {0, 0, 1}, 1.8F)),
               rod({masthead.x(), 1.3F, 0}, masthead, 0.065F, steel),
               rod(jib.tack - btVector3(0, 0.15F, 0), jib.head, 0.014F, steel),
               rod({stern.x(), stern.y(), 0}, masthead, 0.008F, steel),
               finOf(design.buoyancy.fins.front(), {rgb(0xb8382c)})};
    for (const btScalar side : {-1.0F, 1.0F}) {
        const btVector3 spreader(0.9F, 6, 0.75F * side);
        trim.push_back(rod({masthead.x(), 6, 0}, spreader, 0.02F, steel));
        trim.push_back(rod({0.7F, 1.08F, 1.25F * side}, spreader, 0.008F, steel));
        trim.push_back(rod(spreader, jib.head, 0.008F, steel));
    }
    for (std::size_t i = 0; i < sections.size(); i += 2) {
        for (const btVector3& foot : {sections[i].front(), sections[i].back()}) {
            trim.push_back(rod(foot, foot + btVector3(0, 0.5F, 0), 0.012F, steel));
        }
    }
    addRail(trim, sections, 0.5F, 0.008F, steel);
    addRail(trim, sections, 0, 0.03F, teak);
    addStripe(trim, sections, 0.12F, 0.5F, {color, Finish::Gloss});
    addSailor(trim, {-2.3F, 1.05F, 0.4F}, rgb(0xf2c21b));

    Parts parts = paintedHull(surfaceOf(sections), design.waterline - 0.05F);
    parts.push_back({merged(trim), asBaked});
    const Wing& rudder = design.buoyancy.fins.back();
    Part blade = finOf(rudder, {rgb(0xb8382c)});
    const btTransform stock = std::exchange(blade.pose, at(0, 0, 0));
    parts.push_back(
        {merged({blade, rod({0, 1.65F, 0}, {1, 1.95F, 0}, 0.025F, teak)}), asBaked, stock});
    const Triangles pennant{{{{0, 0.1F, 0}, {0, 0.4F, 0}, {0.9F, 0.25F, 0}}}};
    parts.push_back({meshOf(pennant), {color}, at(masthead)});
    parts.push_back(clothOf(mainsail, color, true));
    parts.push_back(clothOf(jib, color, false));
    return parts;
}

void trimLook(Part& part, const SailSettings& sail, btScalar angle, btScalar fill) {
    part.pose = frameOf(sail) * at(0, 0, 0, {0, 1, 0}, btDegrees(angle));
    part.scale.setZ(btFabs(fill) < 0.05F ? 0.05F : fill);
}

}  // namespace bt_fluid::demos
