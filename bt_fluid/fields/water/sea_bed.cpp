#include "bt_fluid/fields/water/sea_bed.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "bt_fluid/core/archive.h"
#include "bt_fluid/core/hash.h"
#include "bt_fluid/fields/water/checks.h"
#include "bt_fluid/fields/water/waters.h"

namespace bt_fluid::detail {

bool spansPlane(const MapPoint& columnStep, const MapPoint& rowStep) {
    return std::min(length(columnStep), length(rowStep)) >= 1e-3 &&
           std::abs(cross(columnStep, rowStep)) >= 0.17 * length(columnStep) * length(rowStep);
}

/// A place among four points of the map.
struct SeaBed::Cell {
    std::size_t first, above;  ///< The indices of the first point in each of its two rows.
    double across, along;      ///< From 0 to 1, toward the next column and the next row.
    bool withinColumns, withinRows;
};

SeaBed::Cell SeaBed::cellAt(const MapPoint& fromOrigin) const {
    // A NaN becomes 0.
    const auto within = [](double index, int count) {
        return index > 0 ? std::min<double>(index, count - 1) : 0.0;
    };
    const double trueColumn = dot(fromOrigin, columnsPerMeter_);
    const double trueRow = dot(fromOrigin, rowsPerMeter_);
    const double column = within(trueColumn, map_->columns);
    const double row = within(trueRow, map_->rows);
    const int firstColumn = std::min(static_cast<int>(column), map_->columns - 2);
    const int firstRow = std::min(static_cast<int>(row), map_->rows - 2);
    const int first = firstRow * map_->columns + firstColumn;
    return {static_cast<std::size_t>(first),
            static_cast<std::size_t>(first + map_->columns),
            column - firstColumn,
            row - firstRow,
            column == trueColumn,
            row == trueRow};
}

double SeaBed::depthAtOffset(const MapPoint& fromOrigin) const {
    const Cell cell = cellAt(fromOrigin);
    const auto inRow = [&](std::size_t first) {
        return map_->depths[first] * (1 - cell.across) + map_->depths[first + 1] * cell.across;
    };
    return inRow(cell.first) * (1 - cell.along) + inRow(cell.above) * cell.along;
}

void SeaBed::addFlow(const WaterBody& water, const btVector3& origin, Probes& probes) const {
    const LevelFrame& levelFrame = water.waters().levelFrame();
    const MapPoint start = levelFrame.onMap(origin) - origin_;
    const std::vector<btVector3>& currents = map_->currents;
    for (int i = 0; i < probes.count; ++i) {
        const Cell cell = cellAt(start + levelFrame.onMap(probes.offset.at(i)));
        const auto across = static_cast<btScalar>(cell.across);
        const auto along = static_cast<btScalar>(cell.along);
        const btVector3 low = currents[cell.first].lerp(currents[cell.first + 1], across);
        const btVector3 high = currents[cell.above].lerp(currents[cell.above + 1], across);
        const btVector3 perColumn =
            (currents[cell.first + 1] - currents[cell.first])
                .lerp(currents[cell.above + 1] - currents[cell.above], along);
        WaterSource::Sample sample;
        sample.velocity = low.lerp(high, along);
        // The flow is steady, so it changes only as the point moves through the map.
        const MapPoint flow =
            levelFrame.onMap(probes.nodes != nullptr ? probes.nodes->velocity.at(i)
                                                     : sample.velocity + water.settings().current);
        sample.acceleration =
            perColumn * btScalar(cell.withinColumns ? dot(flow, columnsPerMeter_) : 0) +
            (high - low) * btScalar(cell.withinRows ? dot(flow, rowsPerMeter_) : 0);
        probes.add(i, sample);
    }
}

WaterComponent::Bounds SeaBed::bounds(const WaterBody& /*water*/) const {
    Bounds bounds;
    if (!active()) return bounds;
    // A hull is sampled at every second point of the map.
    bounds.wavelength = 16 * std::min(length(columnStep_), length(rowStep_));
    bounds.hash = Hash().addBits(hash_).add(worldOrigin_).value();
    return bounds;
}

bool SeaBed::hasContentsOf(const DepthMap& map) const {
    const auto same = [](const btVector3& a, const btVector3& b) { return (a - b).isZero(); };
    return map_ && map.columns == map_->columns && same(map.columnStep, map_->columnStep) &&
           same(map.rowStep, map_->rowStep) && map.depths == map_->depths &&
           std::equal(map.currents.begin(), map.currents.end(), map_->currents.begin(),
                      map_->currents.end(), same);
}

bool SeaBed::matches(const DepthMap* map) const {
    return map == nullptr ? !map_ : map->origin == worldOrigin_ && hasContentsOf(*map);
}

std::shared_ptr<const DepthMap> SeaBed::moveTo(const btVector3& origin) {
    auto moved = std::make_shared<DepthMap>(*map_);
    moved->origin = worldOrigin_ = origin;
    return moved;
}

void SeaBed::configure(const WaterBody& water) {
    const DepthMap* map = water.settings().depthMap.get();
    if (map == nullptr) {
        *this = {};
        return;
    }
    worldOrigin_ = map->origin;
    if (!hasContentsOf(*map)) {
        map_ = std::make_shared<DepthMap>(*map);
        hasLand_ = *std::min_element(map->depths.begin(), map->depths.end()) <= 0;
        Hash hash;
        // Vectors are rounded to floats, so that both precisions give one hash.
        const auto add = [&](const btVector3& v) {
            hash.add(float(v.x())).add(float(v.y())).add(float(v.z()));
        };
        add(map->columnStep);
        add(map->rowStep);
        hash.add(map->columns);
        for (const float depth : map->depths) hash.add(depth);
        depthHash_ = hash.value();
        for (const btVector3& current : map->currents) add(current);
        hash_ = hash.value();
    }
    rebuild(water);
}

void SeaBed::rebuild(const WaterBody& water) {
    if (!map_) return;
    const LevelFrame& levelFrame = water.waters().levelFrame();
    origin_ = levelFrame.onMap(worldOrigin_);
    columnStep_ = levelFrame.onMap(map_->columnStep);
    rowStep_ = levelFrame.onMap(map_->rowStep);
    present_ = spansPlane(columnStep_, rowStep_);
    if (!present_) return;
    const double area = cross(columnStep_, rowStep_);
    columnsPerMeter_ = {rowStep_.north / area, -rowStep_.east / area};
    rowsPerMeter_ = {-columnStep_.north / area, columnStep_.east / area};
}

/// A map is too large to save in every frame, so only its hash and its origin are saved.
void SeaBed::serialize(Archive& archive, const WaterBody& /*water*/, WaterSettings& settings,
                       const SettingsTest& /*areValid*/) {
    if (archive.version() < 4) return;
    if (!archive.match(map_ ? 1 : 0, "whether a water has a depth map") || !map_) return;
    std::uint64_t hash = hash_;
    btVector3 origin = worldOrigin_;
    archive.copies(hash, origin);
    if (hash != hash_) {
        archive.refuse("a water's depth map is not the one that was saved; set that map first");
    }
    archive.require(origin.length() <= largestMeasure, "a depth map's origin");
    if (archive.loading() && origin != worldOrigin_) settings.depthMap = moveTo(origin);
}

}  // namespace bt_fluid::detail
