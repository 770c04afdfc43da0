// The waves at one point of a depth map, with a wave in each lane. A node's gains and lags are side
// by side in memory, so that they are read without gathers.

#if defined(BT_FLUID_FIELDS_WATER_SHORE_SHORE_SURFACE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BT_FLUID_FIELDS_WATER_SHORE_SHORE_SURFACE_INL_H
#undef BT_FLUID_FIELDS_WATER_SHORE_SHORE_SURFACE_INL_H
#else
#define BT_FLUID_FIELDS_WATER_SHORE_SHORE_SURFACE_INL_H
#endif

#include "bt_fluid/fields/water/shore/shoaling.h"
#include "bt_fluid/fields/water/shore/shore_kernel.h"
#include "bt_fluid/fields/water/wave_surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bt_fluid::detail::HWY_NAMESPACE {

/// Holds a value for each wave, in the order of ShoreWaves::Columns.
struct alignas(64) PerWave {
    BT_FLUID_INLINE Real operator[](int first) const { return hn::Load(Tag{}, values + first); }
    BT_FLUID_INLINE void set(int first, Real lanes) {
        hn::Store(lanes.raw(), Tag{}, values + first);
    }

    float values[maxWaveTerms];
};

/// Holds a value for each of a register's points, which is read back in every lane.
struct PerPoint {
    BT_FLUID_INLINE float operator[](int point) const { return values[point]; }
    BT_FLUID_INLINE Real all() const { return loadFrom(values); }
    BT_FLUID_INLINE void set(Real lanes) { storeTo(values, lanes); }

    float values[width];
};

/// Holds the open sea's waves at a view's origin, which all its points share.
struct OpenWaves {
    OpenWaves(const ShoreWaves& waves, const WaveView& view, const MapPoint& place)
        : shore(waves),
          columns(waves.columns()),
          origin(waves.onGrid(place)),
          nodesInRow(waves.grid().columns) {
        for (int i = 0; i < 2; ++i) {
            const ShoreWaves::Set& set = shore.sets()[i];
            const WaveBank& bank = set.bank;
            const int count =
                i == 0 ? shore.sets()[1].first : int(wholeRegisters(bank.terms.size()));
            end = ends[i] = set.first + count;
            if (count == 0) continue;
            fields[i] = set.field->first;
            counts[i] = set.field->count;
            findPhases(bank, view, count, phase.values + set.first);
            for (int wave = 0; wave < count; wave += width) {
                amplitude.set(set.first + wave,
                              loadFrom(&bank.change[wave]) * (i == 0 ? 1 - view.fade : view.fade));
            }
            sways = sways || bank.sways;
            tolerance = HWY_MIN(tolerance, bank.tolerance);
        }
    }

    BT_FLUID_INLINE Level turns(int i) const {
        return {loadFrom(&columns.turnsEast[i]), loadFrom(&columns.turnsNorth[i])};
    }
    BT_FLUID_INLINE Level sway(int i) const {
        return {loadFrom(&columns.swayEast[i]), loadFrom(&columns.swayNorth[i])};
    }

    const ShoreWaves& shore;
    const ShoreWaves::Columns& columns;
    MapPoint origin;  ///< The column and the row.
    int nodesInRow;
    // These two are the `first` and the `count` of each set's WaveField.
    const float* fields[2] = {};
    int counts[2] = {};
    /// The columns that are in use end here, for each set and for both.
    int ends[2] = {}, end = 0;
    bool sways = false;
    float tolerance = unlimited;
    PerWave phase, amplitude;
};

/// Holds the cells of the grid that a register's points are in, and the weights of their corners.
template <bool Gradients>
struct GridCells {
    BT_FLUID_INLINE GridCells(const OpenWaves& open, const Level& place) {
        const ShoreGrid& grid = open.shore.grid();
        const auto lanesOf = [](const MapPoint& v) HWY_ATTR {
            return Level{float(v.east), float(v.north)};
        };
        const Level perColumn = lanesOf(grid.columnsPerMeter);
        const Level perRow = lanesOf(grid.rowsPerMeter);
        const Level wanted =
            lanesOf(open.origin) + Level{dot(place, perColumn), dot(place, perRow)};
        const Level inside{clamped(wanted.east, 0.0F, float(grid.columns - 1)),
                           clamped(wanted.north, 0.0F, float(grid.rows - 1))};
        const Real column = min(Real(hn::Floor(inside.east.raw())), float(grid.columns - 2));
        const Real row = min(Real(hn::Floor(inside.north.raw())), float(grid.rows - 2));
        const hn::RebindToSigned<Tag> integers;
        const auto first = hn::ConvertTo(integers, fused(row, float(grid.columns), column).raw());
        hn::StoreU(first, integers, node);

        const Level beyond = wanted - inside;
        const Level recovery = lanesOf(open.shore.recoveryPerCell());
        const Level recovered{beyond.east * recovery.east, beyond.north * recovery.north};
        const Real openShare = min(sqrt(dot(recovered, recovered)), 1.0F);

        const Real u = inside.east - column;
        const Real v = inside.north - row;
        const Real weights[] = {(1.0F - u) * (1.0F - v), u * (1.0F - v), (1.0F - u) * v, u * v};
        const int offsets[] = {0, 1, grid.columns, grid.columns + 1};
        // Land has no phase, so the lag is the mean over the corners that are in water.
        Real wet[4];
        Real wetWeight = 0.0F;
        Real bed = 0.0F;
        Real wetBed = 0.0F;
        for (int corner = 0; corner < 4; ++corner) {
            const Real here = hn::GatherIndex(Tag{}, grid.depths.data() + offsets[corner], first);
            wet[corner] = select(here > 0.0F, 1.0F, 0.0F);
            wetWeight = fused(wet[corner], weights[corner], wetWeight);
            bed = fused(here, weights[corner], bed);
            wetBed = fused(max(here, 0.0F), weights[corner], wetBed);
        }
        // In a cell with land, the gain falls with the depth and so reaches 0 at the shoreline.
        const Real mapShare = (1.0F - openShare) * ratio(max(bed, 0.0F), wetBed);
        const Real perWet = 1.0F / max(wetWeight, 1e-9F);
        for (int corner = 0; corner < 4; ++corner) {
            gainWeight[corner].set(weights[corner] * wet[corner] * mapShare);
            lagWeight[corner].set(weights[corner] * wet[corner] * perWet);
        }
        east.set(place.east);
        north.set(place.north);
        openGain.set(openShare);
        depth.set(max(bed, 0.0F));
        if constexpr (Gradients) {
            const Level alongU = perColumn * select(abs(beyond.east) > 0.0F, 0.0F, perWet);
            const Level alongV = perRow * select(abs(beyond.north) > 0.0F, 0.0F, perWet);
            const Level slopes[] = {(alongU * (v - 1.0F) + alongV * (u - 1.0F)) * wet[0],
                                    (alongU * (1.0F - v) - alongV * u) * wet[1],
                                    (alongV * (1.0F - u) - alongU * v) * wet[2],
                                    (alongU * v + alongV * u) * wet[3]};
            const Level total = slopes[0] + slopes[1] + slopes[2] + slopes[3];
            for (int corner = 0; corner < 4; ++corner) {
                const Level slope = slopes[corner] - total * lagWeight[corner].all();
                lagEastWeight[corner].set(slope.east);
                lagNorthWeight[corner].set(slope.north);
            }
        }
    }

    std::int32_t node[width];  ///< The index of each cell's first corner.
    PerPoint east, north;
    PerPoint depth;     ///< It is 0 on land.
    PerPoint openGain;  ///< The part of the gain that comes from being beyond the grid.
    PerPoint gainWeight[4], lagWeight[4];
    PerPoint lagEastWeight[4], lagNorthWeight[4];  ///< These are set only with `Gradients`.
};

BT_FLUID_INLINE Real withinHalfTurn(Real turns) {
    return turns - Real(hn::Round(turns.raw()));
}

/// Calls `visit(i, amplitude, angle, turns)` for each register of the waves at a point. The angles
/// are in cycles from −½ to ½. With `Gradients`, `turns` has the local wave vectors, in cycles per
/// metre.
template <bool Gradients, class Visit>
BT_FLUID_INLINE void forEachLocalWave(const OpenWaves& open, const GridCells<Gradients>& cells,
                                      int point, const Visit& visit) {
    int i = 0;
    for (int set = open.ends[0] > 0 ? 0 : 1; set < 2 && i < open.end; ++set) {
        const std::ptrdiff_t count = open.counts[set];
        const float* low = open.fields[set] + 2 * count * cells.node[point];
        const float* high = low + 2 * count * open.nodesInRow;
        for (const int end = open.ends[set]; i < end; i += width, low += width, high += width) {
            const auto mixed = [&](const PerPoint* weight, std::ptrdiff_t at, Real sum) HWY_ATTR {
                sum = fused(loadFrom(low + at), weight[0][point], sum);
                sum = fused(loadFrom(low + at + 2 * count), weight[1][point], sum);
                sum = fused(loadFrom(high + at), weight[2][point], sum);
                return fused(loadFrom(high + at + 2 * count), weight[3][point], sum);
            };
            Level turns = open.turns(i);
            const Real phase = fused(turns.east, cells.east[point],
                                     fused(turns.north, cells.north[point], open.phase[i]));
            if constexpr (Gradients) {
                turns = {mixed(cells.lagEastWeight, count, turns.east),
                         mixed(cells.lagNorthWeight, count, turns.north)};
            }
            visit(i, mixed(cells.gainWeight, 0, cells.openGain[point]) * open.amplitude[i],
                  withinHalfTurn(mixed(cells.lagWeight, count, phase)), turns);
        }
    }
}

/// Holds the waves at one point, before they break.
struct PointWaves {
    BT_FLUID_INLINE void keep(int i, Real amplitudes, Real angles) {
        amplitude.set(i, amplitudes);
        angle.set(i, angles);
    }
    BT_FLUID_INLINE void read(const OpenWaves& open, const GridCells<false>& cells, int point) {
        forEachLocalWave(open, cells, point,
                         [&](int i, Real amplitudes, Real angles, const Level& /*turns*/)
                             HWY_ATTR { keep(i, amplitudes, angles); });
    }

    /// A wave sways as it does in the open sea, and less where it is lower. So crests that do not
    /// fold over in the open sea fold nowhere.
    BT_FLUID_INLINE Real swayAmplitude(const OpenWaves& open, int i) const {
        return min(amplitude[i], open.amplitude[i]);
    }

    /// Returns the height that restores the mean level under Gerstner waves, m.
    BT_FLUID_INLINE float lift(const OpenWaves& open) const {
        Real twice = 0.0F;
        for (int i = 0; i < open.end; i += width) {
            twice += amplitude[i] * swayAmplitude(open, i) * loadFrom(&open.columns.steepness[i]) *
                     loadFrom(&open.columns.waveNumber[i]);
        }
        return 0.5F * sumOfLanes(twice);
    }

    PerWave amplitude;  ///< m
    PerWave angle;      ///< In cycles from −½ to ½.
};

/// Turns the angles at each of `count` points to those of the water that Gerstner waves sway there.
/// This is the search of gerstnerSurface, and it returns each point's Jacobian in that point's
/// lane. The points take their passes in turn, because one point's passes must wait for each other.
inline HWY_NOINLINE LevelMatrix undoSway(const OpenWaves& open, PointWaves* points, int count) {
    NewtonSearch search;
    PerPoint shiftEast{}, shiftNorth{}, found{};
    PerPoint swayEast{}, swayNorth{}, foldEast{}, foldCross{}, foldNorth{};
    const auto angleOf = [&](int point, int i) HWY_ATTR {
        const Level turns = open.turns(i);
        return withinHalfTurn(fused(turns.east, shiftEast[point],
                                    fused(turns.north, shiftNorth[point], points[point].angle[i])));
    };
    for (int pass = 1;; ++pass) {
        for (int point = 0; point < count; ++point) {
            if (found[point] > 0) continue;
            Level sway{0.0F, 0.0F};
            LevelMatrix fold{0.0F, 0.0F, 0.0F};
            for (int i = 0; i < open.end; i += width) {
                const Real angle = angleOf(point, i);
                const Level turns = open.turns(i);
                const Level reach = open.sway(i) * points[point].swayAmplitude(open, i);
                accumulate(sway, sineOf(angle), reach.east, reach.north);
                const Level squeeze = reach * cosineOf(angle);
                accumulate(fold.east, squeeze.east, turns.east);
                accumulate(fold.cross, squeeze.east, turns.north);
                accumulate(fold.north, squeeze.north, turns.north);
            }
            swayEast.values[point] = sumOfLanes(sway.east);
            swayNorth.values[point] = sumOfLanes(sway.north);
            foldEast.values[point] = sumOfLanes(fold.east);
            foldCross.values[point] = sumOfLanes(fold.cross);
            foldNorth.values[point] = sumOfLanes(fold.north);
        }
        const LevelMatrix jacobian{fused(foldEast.all(), -2 * piF, 1.0F),
                                   foldCross.all() * (-2 * piF),
                                   fused(foldNorth.all(), -2 * piF, 1.0F)};
        const Level residual = Level{swayEast.all(), swayNorth.all()} - search.shift;
        const Level step = jacobian.inverse() * residual;
        const Mask searching =
            dot(step, step) * max(jacobian.perDeterminant(), 1.0F) > open.tolerance;
        const bool done = pass == maxPasses || !any(searching);
        if (!done) search.advance(residual, step, searching);
        const Level shift = done ? search.shift + step : search.shift;
        shiftEast.set(shift.east);
        shiftNorth.set(shift.north);
        found.set(select(searching, 0.0F, 1.0F));
        if (!done) continue;
        for (int point = 0; point < count; ++point) {
            for (int i = 0; i < open.end; i += width) points[point].angle.set(i, angleOf(point, i));
        }
        return jacobian;
    }
}

/// Does the same for one point, and returns its Jacobian in every lane.
BT_FLUID_INLINE LevelMatrix undoSway(const OpenWaves& open, PointWaves& point) {
    const LevelMatrix jacobian = undoSway(open, &point, 1);
    return {hn::GetLane(jacobian.east.raw()), hn::GetLane(jacobian.cross.raw()),
            hn::GetLane(jacobian.north.raw())};
}

/// Returns the factor by which breaking lowers the sum of the waves. The arguments are the sums of
/// amplitude · cos and of amplitude · sin, whose hypotenuse is half the height of the wave that is
/// passing.
BT_FLUID_INLINE Real unbrokenShare(Real cosines, Real sines, Real depth) {
    return min(ratio(depth * breakingAmplitude, sqrt(fused(cosines, cosines, sines * sines))),
               1.0F);
}

}  // namespace bt_fluid::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
