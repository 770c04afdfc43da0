#pragma once

#include <array>
#include <cstddef>

#include "bt_fluid/wings/polar_rows.h"
#include "bt_fluid/wings/polar_text.h"

namespace bt_fluid::detail::polar_text {

enum Quantity : std::size_t { Angle, Lift, Drag, Moment, Reynolds, QuantityCount };
inline constexpr const char* quantityNames[] = {"alpha", "CL", "CD", "Cm", "Re"};

/// The line that names a table's columns.
struct Header {
    char separator = blanks;
    std::size_t width = 0;
    std::array<std::optional<std::size_t>, QuantityCount> columns{};
    std::optional<Quantity> repeated{};
    double angleUnit = degree;
};

/// Returns nothing unless the line names the angle, the lift and the drag, and is not a sentence.
std::optional<Header> headerOf(std::string_view line);

/// The cells of one line that stand under a header's names.
struct RowCells {
    RowCells(const Header& header, const Cells& cells);

    /// Returns an error message for a cell that is not a number, or an empty string.
    std::string errorUnder(const Header& header) const;
    PolarPoint point(const Header& header) const;

    std::array<std::string, QuantityCount> texts;
    std::array<std::optional<double>, QuantityCount> values;
};

}  // namespace bt_fluid::detail::polar_text
