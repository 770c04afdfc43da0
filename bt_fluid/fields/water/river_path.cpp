#include "bt_fluid/fields/water/river_path.h"

#include <algorithm>
#include <limits>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/hash.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double negligible = 1e-9;

double mix(double a, double b, double share) {
    return a + (b - a) * share;
}
MapPoint mix(const MapPoint& a, const MapPoint& b, double share) {
    return {mix(a.east, b.east, share), mix(a.north, b.north, share)};
}
MapPoint unit(const MapPoint& a) {
    return a * (1 / std::max(length(a), negligible));
}

double distanceToReach(const MapPoint& place, const MapPoint& from, const MapPoint& to) {
    const MapPoint run = to - from;
    const double share = dot(place - from, run) / std::max(dot(run, run), negligible);
    return length(place - mix(from, to, std::clamp(share, 0.0, 1.0)));
}

}  // namespace

void RiverPath::addFlow(const WaterBody& /*water*/, const btVector3& origin, Probes& probes) const {
    const MapPoint center = levelFrame_.onMap(origin);
    for (int i = 0; i < probes.count; ++i) {
        const MapPoint offset = levelFrame_.onMap(probes.offset.at(i));
        const Section section = at({center.east + offset.east, center.north + offset.north});
        probes.add(i,
                   {static_cast<btScalar>(section.height), section.velocity, section.acceleration});
    }
}

void RiverPath::addSurface(const WaterBody& /*water*/, const btVector3* points,
                           SurfaceSamples& samples) const {
    for (int i = 0; i < samples.count; ++i) {
        const Section section = at(levelFrame_.onMap(points[i]));
        samples.height[i] += static_cast<float>(section.height);
        samples.slopeEast[i] += static_cast<float>(section.slope.east);
        samples.slopeNorth[i] += static_cast<float>(section.slope.north);
    }
}

void RiverPath::serialize(Archive& archive, const WaterBody& /*water*/, WaterSettings& settings,
                          const SettingsTest& /*areValid*/) {
    River& river = settings.river;
    river.resize(archive.number(river.size(), maxRiverPoints, "the number of river points"));
    for (RiverPoint& point : river) {
        archive.copies(point.position, AsDouble{point.width}, AsDouble{point.speed},
                       AsDouble{point.depth});
    }
}

void RiverPath::rebuild(const WaterBody& water) {
    const River& river = water.settings().river;
    const LevelFrame& levelFrame = water.waters().levelFrame();
    levelFrame_ = levelFrame;
    stations_.clear();
    bounds_.lowest = bounds_.highest = river.empty() ? 0 : levelFrame.heightOf(river[0].position);
    widestHalf_ = 0;
    bounds_.wavelength = infinity;
    Hash hash;
    for (std::size_t i = 0; i < river.size(); ++i) {
        const RiverPoint& point = river[i];
        hash.add(point.position).add(point.width).add(point.speed).add(point.depth);
        const MapPoint place = levelFrame.onMap(point.position);
        const MapPoint before = place - levelFrame.onMap(river[i > 0 ? i - 1 : i].position);
        const MapPoint after =
            levelFrame.onMap(river[std::min(i + 1, river.size() - 1)].position) - place;
        const double height = levelFrame.heightOf(point.position);
        stations_.push_back({place, unit(mix(unit(before), unit(after), 0.5)), height,
                             point.width / 2.0, point.speed, point.depth});
        bounds_.lowest = std::min(bounds_.lowest, height);
        bounds_.highest = std::max(bounds_.highest, height);
        widestHalf_ = std::max(widestHalf_, point.width / 2.0);
        if (i > 0) {
            // Closely spaced stations describe a smooth river, so they do not shorten the
            // wavelength.
            const double stretch = std::max(length(before), point.width / 2.0);
            bounds_.wavelength = std::min(bounds_.wavelength, 4 * stretch);
        }
    }
    bounds_.hash = hash.value();
    circles_.resize(stations_.size());
    if (!empty()) enclose(0, stations_.size() - 1);
}

void RiverPath::enclose(std::size_t first, std::size_t last) {
    if (last - first < 2) return;
    const std::size_t middle = (first + last) / 2;
    Circle& circle = circles_[middle];
    circle = {mix(stations_[first].place, stations_[last].place, 0.5), 0};
    for (std::size_t i = first; i <= last; ++i) {
        circle.radius = std::max(circle.radius, length(stations_[i].place - circle.center));
    }
    enclose(first, middle);
    enclose(middle, last);
}

void RiverPath::search(const MapPoint& place, std::size_t first, std::size_t last,
                       Nearest& best) const {
    if (last - first == 1) {
        const double distance =
            distanceToReach(place, stations_[first].place, stations_[last].place);
        if (distance < best.distance) best = {first, distance};
        return;
    }
    const std::size_t middle = (first + last) / 2;
    if (!(length(place - circles_[middle].center) - circles_[middle].radius < best.distance)) {
        return;
    }
    if (pastStation(place, middle) > 0) {
        search(place, middle, last, best);
        search(place, first, middle, best);
    } else {
        search(place, first, middle, best);
        search(place, middle, last, best);
    }
}

RiverPath::Nearest RiverPath::nearestTo(const MapPoint& place) const {
    Nearest best{0, infinity};
    search(place, 0, stations_.size() - 1, best);
    return best;
}

double RiverPath::pastStation(const MapPoint& place, std::size_t station) const {
    return dot(place - stations_[station].place, stations_[station].tangent);
}

bool RiverPath::within(const MapPoint& place, double radius) const {
    return nearestTo(place).distance < widestHalf_ + radius;
}

RiverPath::Section RiverPath::at(const MapPoint& place) const {
    const Nearest nearest = nearestTo(place);
    const std::size_t lastReach = stations_.size() - 2;
    // On the outside of a bend two reaches are equally near, so the bend's bisector decides.
    std::size_t reach = nearest.reach;
    if (reach < lastReach && pastStation(place, reach + 1) > 0) {
        ++reach;
    } else if (reach > 0 && pastStation(place, reach) < 0) {
        --reach;
    }
    const Station& from = stations_[reach];
    const Station& to = stations_[reach + 1];
    const double run = std::max(length(to.place - from.place), negligible);
    const MapPoint along = (to.place - from.place) * (1 / run);
    // These are the distances along the reach from the bisectors at its two ends.
    const double fromStart =
        pastStation(place, reach) / std::max(dot(along, from.tangent), negligible);
    const double toEnd =
        -pastStation(place, reach + 1) / std::max(dot(along, to.tangent), negligible);
    const double span = std::max(std::max(fromStart, 0.0) + std::max(toEnd, 0.0), negligible);
    const double share = std::max(fromStart, 0.0) / span;

    Section section;
    section.height = mix(from.height, to.height, share);
    section.depth = mix(from.depth, to.depth, share);
    section.inset = mix(from.halfWidth, to.halfWidth, share) - nearest.distance;
    if (reach == 0) section.inset = std::min(section.inset, fromStart);
    if (reach == lastReach) section.inset = std::min(section.inset, toEnd);
    // On the inside of a tight bend the bisectors cross, and the span falls to zero.
    const double perMetre = fromStart >= 0 && toEnd >= 0 ? 1 / std::max(span, run / 16) : 0;
    section.slope = along * ((to.height - from.height) * perMetre);

    // The flow runs straight down a reach, and rounds each bend on arcs about its inner corner.
    const double toLeft = cross(along, place - from.place);
    double deflection = 0;
    double curvature = 0;
    const auto roundBend = [&](const Station& station, double away, double sign) {
        const double tangent = cross(along, station.tangent) / dot(along, station.tangent);
        if (!(std::abs(tangent) > negligible)) return;
        const double side = std::copysign(1.0, tangent * sign);
        const double radius = std::max(station.halfWidth - side * toLeft, station.halfWidth / 4);
        const double arc = std::min(radius * std::abs(tangent), span);
        if (away >= arc) return;
        deflection += tangent * (1 - std::max(away, 0.0) / arc);
        curvature += side / radius;
    };
    roundBend(from, fromStart, -1);
    roundBend(to, toEnd, 1);
    const MapPoint heading =
        unit({along.east - deflection * along.north, along.north + deflection * along.east});
    const double speed = mix(from.speed, to.speed, share);
    section.velocity = levelFrame_.toWorld(heading, dot(section.slope, heading)).safeNormalize() *
                       static_cast<btScalar>(speed);
    section.acceleration =
        section.velocity * static_cast<btScalar>((to.speed - from.speed) * perMetre) +
        levelFrame_.toWorld(MapPoint{-heading.north, heading.east} * (speed * speed * curvature),
                            0);
    return section;
}

}  // namespace bt_fluid::detail
