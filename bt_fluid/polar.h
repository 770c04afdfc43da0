#pragma once

#include <LinearMath/btScalar.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "bt_fluid/export.h"
#include "bt_fluid/result.h"

namespace bt_fluid {

namespace detail {
class PolarCurves;
}

/// The coefficients of a wing section, as for an infinite span.
struct Coefficients {
    btScalar lift = 0;    ///< Across the flow, as a share of dynamic pressure times area.
    btScalar drag = 0;    ///< Along the flow, as a share of dynamic pressure times area.
    btScalar moment = 0;  ///< About the quarter chord, positive nose up.
};

/// A wing section described by a few numbers. The defaults are a symmetric one about 12% thick.
struct Section {
    btScalar liftSlope = SIMD_2_PI;  ///< Per radian.
    btScalar zeroLiftAngle = 0;      ///< Radians. About −0.018 for each 1% of camber.
    btScalar maxLift = 1.4F;         ///< The lift coefficient at the stall.
    /// The negative lift coefficient at the inverted stall. If unset, it is as far below the lift
    /// at 0° as maxLift is above it, but at least 0.3 of maxLift in size.
    std::optional<btScalar> minLift{};
    btScalar drag = 0.008F;  ///< The least drag coefficient.
    /// The moment coefficient below the stall: about −0.025 for each 1% of camber.
    btScalar moment = 0;
};

/// A section's Coefficients at one angle.
struct PolarRow {
    btScalar angleOfAttack = 0;  ///< Radians.
    btScalar lift = 0;           ///< As Coefficients::lift.
    btScalar drag = 0;           ///< As Coefficients::drag. It must not be negative.
    btScalar moment = 0;         ///< As Coefficients::moment.
};

/// A section's data at one Reynolds number.
struct PolarTable {
    std::vector<PolarRow> rows{};  ///< Two or more, in any order.
    btScalar reynolds = 1e6F;      ///< Speed times chord, divided by the kinematic viscosity.
};

/// A wing section's coefficients at every angle. Beyond the rows that it was made from, it stalls
/// and then behaves as a flat plate. Copies share their data.
class BT_FLUID_API Polar {
public:
    /// Makes the polar of the default Section.
    Polar();

    /// Makes a polar from a few numbers, for a section that has no table.
    static Result<Polar> fromSection(const Section& section);
    /// Makes a polar from one table, which serves for every Reynolds number.
    static Result<Polar> fromRows(const std::vector<PolarRow>& rows);
    /// Makes a polar from up to 256 tables at different Reynolds numbers.
    static Result<Polar> fromTables(const std::vector<PolarTable>& tables);

    /// Interpolates linearly between rows, and in the logarithm of the Reynolds number between
    /// tables. Outside their range, the nearest table is used.
    Coefficients at(btScalar angleOfAttack, btScalar reynolds = 1e6F) const;
    /// The angle of attack of the greatest lift before the flow separates, radians.
    btScalar stallAngle(btScalar reynolds = 1e6F) const;

private:
    friend class detail::PolarCurves;
    explicit Polar(std::shared_ptr<const detail::PolarCurves> curves);
    std::shared_ptr<const detail::PolarCurves> curves_;
};

/// Reads a file from XFOIL, XFLR5, airfoiltools.com, AeroDyn 15 or Sandia's CACTUS, or a
/// spreadsheet with columns named alpha, CL and CD. An error names the file and the line. The limit
/// is 16 MB.
BT_FLUID_API Result<Polar> loadPolar(const std::filesystem::path& path);
/// Parses the contents of such a file, for example from a game's own archive.
BT_FLUID_API Result<Polar> parsePolar(std::string_view text);

}  // namespace bt_fluid
