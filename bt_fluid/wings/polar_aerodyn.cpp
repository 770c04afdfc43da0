// An AeroDyn file is a list of settings, each a value and then its name. NumTabs counts the tables.
// Each table has Re, in millions, and ends with NumAlf and that many rows. Comments start with "!".

#include "bt_fluid/wings/polar_aerodyn.h"

#include <cmath>
#include <utility>

#include "bt_fluid/core/validation.h"
#include "bt_fluid/wings/polar_header.h"

namespace bt_fluid::detail::polar_text {
namespace {

/// Fortran takes commas between values as well as blanks. Where a line has no decimal point, a
/// comma between two digits is a decimal comma.
Cells wordsOf(std::string_view line) {
    std::string text(line.substr(0, line.find('!')));
    const bool hasPoints = contains(text, ".");
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool decimal = !hasPoints && i > 0 && isDigit(text[i - 1]) && isDigit(text[i + 1]);
        if (text[i] == ';' || (text[i] == ',' && !decimal)) text[i] = ' ';
    }
    return cellsOf(text, blanks);
}

bool startsWithNumbers(const Cells& words, std::size_t count) {
    return words.size() >= count &&
           std::all_of(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(count),
                       [](const std::string& word) { return numberOf(word).has_value(); });
}

class AeroDynReader {
public:
    /// Returns an error message for the line, or an empty string.
    std::string read(std::string_view line, std::size_t number) {
        if (isComment(line)) {
            // AeroDyn has the order of the columns in another file, so only a comment can tell it.
            const bool aboveRows = rowsLeft_ > 0 && rowsLeft_ == tables_.back().rowCount;
            const auto named = aboveRows ? headerOf(line) : std::nullopt;
            if (named && !named->repeated) header_ = *named;
            return {};
        }
        const Cells words = wordsOf(line);
        if (words.empty()) return {};
        if (rowsLeft_ > 0) return readRow(words, number);
        if (startsWithNumbers(words, 3)) {
            return tables_.empty() ? "this row comes before NumAlf; put the number of rows above it"
                                   : rowCountText() + ", but there are more rows; correct it";
        }
        return words.size() >= 2 ? readSetting(words[1], words[0], number) : "";
    }

    Result<Polar> finish() && {
        if (rowsLeft_ > 0) return Error{tooFewRows()};
        if (tableCount_ && *tableCount_ != tables_.size()) {
            return Error{"line " + std::to_string(tableCountLine_) + ": NumTabs is " +
                         std::to_string(*tableCount_) + ", but the number of tables is " +
                         std::to_string(tables_.size()) + "; correct it"};
        }
        if (tables_.size() == 1) {
            for (NumberedRow& row : rows_) row.reynolds = 1e6;
            return polarOfRows(std::move(rows_), "line");
        }
        std::stable_sort(tables_.begin(), tables_.end(),
                         [](const Table& a, const Table& b) { return a.millions < b.millions; });
        for (std::size_t i = 0; i < tables_.size(); ++i) {
            const Table& table = tables_[i];
            const std::string where = "line " + std::to_string(table.reynoldsLine) + ": ";
            if (!(table.millions > 0 && table.millions < 1e4)) {
                return Error{where + "Re is " + toText(table.millions) +
                             "; give each table its Reynolds number in millions, as 0.5"};
            }
            if (i > 0 && table.millions == tables_[i - 1].millions) {
                return Error{where + "the table at line " +
                             std::to_string(tables_[i - 1].reynoldsLine) +
                             " has the same Re; tables for different values of UserProp are "
                             "different polars, so keep one of them"};
            }
        }
        return polarOfRows(std::move(rows_), "line");
    }

private:
    struct Table {
        double millions = 0;  ///< This is the Reynolds number in millions.
        std::size_t reynoldsLine = 0;
        std::size_t rowCount = 0;
        std::size_t rowCountLine = 0;
    };

    /// The other settings are for unsteady aerodynamics, the section's outline and noise.
    std::string readSetting(const std::string& name, const std::string& text, std::size_t number) {
        if (!isOneOf(name, {"re", "numtabs", "numalf"})) return {};
        const std::optional<double> value = numberOf(text);
        const std::string quoted = " is \"" + text.substr(0, 40) + "\"; it must be a ";
        if (name == "re") {
            if (!value) return "Re" + quoted + "number";
            next_ = {*value, number};
            return {};
        }
        if (!value || *value < 1 || *value > 1e9 || *value != std::floor(*value)) {
            return (name == "numtabs" ? "NumTabs" : "NumAlf") + quoted + "whole number above 0";
        }
        const auto count = static_cast<std::size_t>(*value);
        if (name == "numtabs") {
            tableCount_ = count;
            tableCountLine_ = number;
            return {};
        }
        tables_.push_back(
            {next_.millions, next_.reynoldsLine != 0 ? next_.reynoldsLine : number, count, number});
        next_ = {};
        rowsLeft_ = count;
        return {};
    }

    std::string readRow(const Cells& words, std::size_t number) {
        if (words.size() >= 2 && isOneOf(words[1], {"re", "numalf"})) return tooFewRows();
        const RowCells row(header_, words);
        if (std::string error = row.errorUnder(header_); !error.empty()) return error;
        const Table& table = tables_.back();
        if (rowsLeft_-- == table.rowCount) firstWidth_ = words.size();
        if (words.size() < firstWidth_) {
            return "there are " + std::to_string(words.size()) +
                   " values, and the table's first row has " + std::to_string(firstWidth_) +
                   "; give each column a value";
        }
        rows_.push_back({row.point(header_), table.millions * 1e6, number});
        return {};
    }

    std::string rowCountText() const {
        return "NumAlf in line " + std::to_string(tables_.back().rowCountLine) + " is " +
               std::to_string(tables_.back().rowCount);
    }
    std::string tooFewRows() const {
        return rowCountText() + ", but its table ends after " +
               std::to_string(tables_.back().rowCount - rowsLeft_) +
               "; correct it, or add the rows";
    }

    Header header_{blanks, 4, {0, 1, 2, 3}};
    std::optional<std::size_t> tableCount_;
    std::size_t tableCountLine_ = 0;
    Table next_;
    std::vector<Table> tables_;
    std::size_t rowsLeft_ = 0;
    std::size_t firstWidth_ = 0;
    std::vector<NumberedRow> rows_;
};

}  // namespace

bool isAeroDyn(std::string_view plain) {
    bool found = false;
    readLines(plain, [&](std::string_view line, std::size_t /*number*/) {
        if (!found && contains(line, "num") && !isComment(line)) {
            const Cells words = wordsOf(line);
            found = words.size() >= 2 && isOneOf(words[1], {"numtabs", "numalf"});
        }
        return std::string();
    });
    return found;
}

Result<Polar> readAeroDyn(std::string_view plain) {
    AeroDynReader reader;
    const std::string error = readLines(plain, [&](std::string_view line, std::size_t number) {
        return reader.read(line, number);
    });
    if (!error.empty()) return Error{error};
    return std::move(reader).finish();
}

}  // namespace bt_fluid::detail::polar_text
