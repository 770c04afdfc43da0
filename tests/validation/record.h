#pragma once

// How a test hands what it measured to docs/validation.md. See page/write_page.cmake.

#include <array>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

namespace bt_fluid::testing {

/// Null unless the page is being written.
inline const char* recordFolder() {
    return std::getenv("BT_FLUID_RECORDS");
}

/// Adds a line, as printf would make it, to a table of the page, NAME.md, or to a plot's NAME.dat.
#ifdef __GNUC__
[[gnu::format(printf, 2, 3)]]
#endif
inline void
record(const std::string& file, const char* format, ...) {
    if (recordFolder() == nullptr) return;
    std::array<char, 512> line{};
    std::va_list values;
    va_start(values, format);
    std::vsnprintf(line.data(), line.size(), format, values);
    va_end(values);
    std::ofstream(recordFolder() + ("/" + file), std::ios::app) << line.data() << '\n';
}

/// Adds one case to a row of the README's table of errors, which is named by its first word.
inline void recordError(const std::string& family, double share) {
    record(family + ".errors", "%.0f", 1000 * std::abs(share));
}

/// The values as cells of a row, each with so many decimals.
template <class Values>
std::string cellsOf(const Values& values, int decimals) {
    std::string cells;
    for (const double value : values) {
        std::array<char, 32> cell{};
        std::snprintf(cell.data(), cell.size(), "%.*f", decimals, value);
        cells.append(cells.empty() ? "" : " | ").append(cell.data());
    }
    return cells;
}

}  // namespace bt_fluid::testing
