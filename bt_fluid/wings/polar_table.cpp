#include "bt_fluid/wings/polar_table.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/wings/polar_header.h"

namespace bt_fluid::detail::polar_text {
namespace {

/// Parses "reynolds number: 1e4", "reynolds number,500000" or XFOIL's "re =   0.500 e 6".
std::optional<double> reynoldsIn(std::string_view line) {
    for (const std::string_view label : {"reynolds number", "reynolds", "re"}) {
        for (auto at = line.find(label); at != std::string_view::npos;
             at = line.find(label, at + 1)) {
            if (at > 0 && isLetter(line[at - 1])) continue;
            const auto start = line.find_first_not_of(" \t:=,;|\"", at + label.size());
            if (start == std::string_view::npos || !isDigit(line[start])) continue;
            std::string number(
                line.substr(start, line.find_first_not_of("0123456789.,e+ ", start) - start));
            number.erase(std::remove(number.begin(), number.end(), ' '), number.end());
            number.erase(number.find_last_of("0123456789") + 1);
            return numberOf(number).value_or(0);
        }
    }
    return std::nullopt;
}

/// XFOIL's line "1 1 Reynolds number fixed" starts like a row of data.
bool isXfoilPolarType(std::string_view line) {
    if (!contains(line, "reynolds number")) return false;
    const Cells words = cellsOf(line, blanks);
    return words.size() >= 4 && isOneOf(words[0], {"1", "2", "3"}) &&
           isOneOf(words[1], {"1", "2", "3"}) && words[2] == "reynolds";
}

/// Returns true for three or more numbers and nothing else, whatever separates them.
bool isBareNumbers(std::string_view line) {
    if (line.find_first_not_of("0123456789+-.e,;|\" \t") != std::string_view::npos) return false;
    for (const char separator : {';', '|', blanks, ','}) {
        const Cells cells = cellsOf(line, separator);
        const auto isNumber = [](const std::string& cell) { return numberOf(cell).has_value(); };
        if (std::count_if(cells.begin(), cells.end(), isNumber) >= 3) return true;
    }
    return false;
}

std::string_view withoutTrailingComment(std::string_view line) {
    for (const std::string_view mark : {" # ", " % ", " ! ", " // "}) {
        line = line.substr(0, line.find(mark));
    }
    return line;
}

class TableReader {
public:
    /// Returns an error message for the line, or an empty string.
    std::string read(std::string_view line, std::size_t number) {
        if (isXfoilPolarType(line)) return {};
        if (!header_ || isComment(line)) {
            if (!header_ && firstUnnamedRow_ == 0 && isBareNumbers(line)) firstUnnamedRow_ = number;
            return readHeading(line).value_or("");
        }

        // A row's note may look like a heading, so the line is tried as a row first.
        const Cells cells = cellsOf(withoutTrailingComment(line), header_->separator);
        const RowCells row(*header_, cells);
        const auto& angle = row.values[Angle];
        const bool hasCoefficients = row.values[Lift] && row.values[Drag];
        if (!hasCoefficients && !(angle && std::abs(*angle) <= 360)) {
            if (auto error = readHeading(line)) return *error;
            const auto start = line.find_first_not_of("+-.", line.find_first_not_of(" \t\""));
            if (!angle && (start == std::string_view::npos || !isDigit(line[start]))) {
                // It is a rule, a row of units or a note.
                if (isOneOf(row.texts[Angle], {"rad", "(rad)", "[rad]", "radians"})) {
                    header_->angleUnit = 1;
                }
                return {};
            }
        }
        if (std::string error = errorIn(*header_, row, cells, line); !error.empty()) return error;
        rows_.push_back({row.point(*header_), row.values[Reynolds].value_or(reynolds_), number});
        awaitsRows_ = false;
        return {};
    }

    Result<Polar> finish() && {
        if (!header_) {
            return Error{
                "the layout is not a known one: no line names the columns, and it is not an "
                "airfoil file of AeroDyn 15; put a line such as \"alpha,CL,CD\" above the rows"};
        }
        if (firstUnnamedRow_ != 0) {
            return Error{"line " + std::to_string(firstUnnamedRow_) +
                         ": this row comes before the line that names the columns; move it below "
                         "that line, or start it with #"};
        }
        const bool several = std::any_of(rows_.begin(), rows_.end(), [&](const auto& row) {
            return row.reynolds != rows_.front().reynolds;
        });
        for (NumberedRow& row : rows_) {
            if (!several) row.reynolds = 1e6;
            if (row.reynolds >= 1000) continue;
            return Error{"line " + std::to_string(row.number) + ": its Reynolds number reads as " +
                         toText(row.reynolds) +
                         "; write it in full and without separators, as 500000 or 5e5"};
        }
        return polarOfRows(std::move(rows_), "line");
    }

private:
    /// Reads a line of column names or a Reynolds number, and returns an error message or an empty
    /// string. Returns nothing for any other line.
    std::optional<std::string> readHeading(std::string_view line) {
        const std::optional<Header> header = headerOf(line);
        // A comment between the names and their rows is about the table, and does not rename it.
        if (header && !(awaitsRows_ && isComment(line))) {
            if (header->repeated) {
                return std::string("two columns are named ") + quantityNames[*header->repeated] +
                       "; keep one";
            }
            header_ = header;
            awaitsRows_ = !isComment(line);
            return "";
        }
        const std::optional<double> reynolds = reynoldsIn(line);
        if (!reynolds) return std::nullopt;
        reynolds_ = *reynolds;
        return "";
    }

    static std::string errorIn(const Header& header, const RowCells& row, const Cells& cells,
                               std::string_view line) {
        if (std::string error = row.errorUnder(header); !error.empty()) return error;
        if (header.separator == blanks && cells.size() < header.width) {
            return "there are " + std::to_string(cells.size()) + " values under " +
                   std::to_string(header.width) + " names; give each column a value";
        }
        if (header.separator == ',' && cells.size() > header.width && !contains(line, ".") &&
            numberOf(cells[header.width])) {
            return "commas stand both between and within the numbers; use decimal points, or "
                   "semicolons between the columns";
        }
        return {};
    }

    std::optional<Header> header_;
    bool awaitsRows_ = false;  ///< The header is not a comment, and no row has followed it yet.
    std::size_t firstUnnamedRow_ = 0;
    double reynolds_ = 1e6;
    std::vector<NumberedRow> rows_;
};

}  // namespace

Result<Polar> readNamedColumns(std::string_view plain) {
    TableReader reader;
    const std::string error = readLines(plain, [&](std::string_view line, std::size_t number) {
        return reader.read(line, number);
    });
    if (!error.empty()) return Error{error};
    return std::move(reader).finish();
}

}  // namespace bt_fluid::detail::polar_text
