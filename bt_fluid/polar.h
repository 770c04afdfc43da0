#pragma once

#include <LinearMath/btScalar.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "bt_fluid/result.h"

namespace bt_fluid {

namespace detail {
class PolarCurves;
}

/// Of a wing section, as if its span had no end.
struct Coefficients {
    btScalar lift = 0;
    btScalar drag = 0;
    btScalar moment = 0;  ///< About the quarter chord, nose up.
};

/// A wing section in a few numbers. The defaults are a symmetric one about 12% thick.
struct Section {
    btScalar liftSlope = SIMD_2_PI;  ///< Per radian.
    btScalar zeroLiftAngle = 0;      ///< Radians. About −0.018 for each 1% of camber.
    btScalar maxLift = 1.4F;         ///< The lift coefficient at the stall.
    /// The same upside down, below 0. Without a value, as far below the lift at 0° as maxLift is
    /// above it, but at least 0.3 of maxLift in size.
    std::optional<btScalar> minLift{};
    btScalar drag = 0.008F;  ///< The least drag coefficient.
    btScalar moment = 0;     ///< Below the stall. About −0.025 for each 1% of camber.
};

struct PolarRow {
    btScalar angleOfAttack = 0;  ///< Radians.
    btScalar lift = 0;
    btScalar drag = 0;
    btScalar moment = 0;
};

/// Rows at one Reynolds number, in any order.
struct PolarTable {
    std::vector<PolarRow> rows{};
    btScalar reynolds = 1e6F;
};

/// A wing section's coefficients at every angle. Beyond the rows that it was made from, it stalls
/// and turns into a flat plate. Copies share their data.
class Polar {
public:
    /// That of the default Section.
    Polar();

    static Result<Polar> fromSection(const Section& section);
    static Result<Polar> fromRows(const std::vector<PolarRow>& rows);
    static Result<Polar> fromTables(const std::vector<PolarTable>& tables);

    /// Linear between rows, and in the logarithm of the Reynolds number between tables. Outside
    /// their range the nearest table holds.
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
Result<Polar> loadPolar(const std::filesystem::path& path);
/// The same for a file's contents, such as from a game's own archive.
Result<Polar> parsePolar(std::string_view text);

}  // namespace bt_fluid
