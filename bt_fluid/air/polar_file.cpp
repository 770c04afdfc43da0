// Every supported format is some lines of preamble, a line of column names and rows of numbers,
// perhaps repeated for each Reynolds number. One reader therefore takes them all.

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <initializer_list>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <system_error>
#include <utility>

#include "bt_fluid/air/polar_rows.h"
#include "bt_fluid/polar.h"
#include "bt_fluid/step/complaint.h"

namespace bt_fluid {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t mostBytes = 16 << 20;
constexpr char blanks = ' ';  ///< As a separator, any run of spaces and tabs.

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isLetter(char c) {
    return c >= 'a' && c <= 'z';
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Lower-case ASCII with \n for every line end. Polars need little beyond ASCII, so that little is
/// listed as UTF-8, UTF-16 and Windows-1252 spell it, and any other byte becomes a question mark.
std::string plainText(std::string_view text) {
    using namespace std::string_view_literals;
    constexpr std::pair<std::string_view, std::string_view> spellings[] = {
        {"\r\n", "\n"},        {"\r\0\n"sv, "\n"},    {"\r", "\n"},        {"\0"sv, ""},
        {"\xEF\xBB\xBF", ""},  {"\xFF\xFE", ""},      {"\xFE\xFF", ""},    {"\x1A", ""},
        {"\xCE\xB1", "alpha"}, {"\xB1\x03", "alpha"}, {"\xC2\xB0", ""},    {"\xB0", ""},
        {"\xE2\x88\x92", "-"}, {"\xE2\x80\x93", "-"}, {"\x96", "-"},       {"\x12\x22", "-"},
        {"\xC2\xA0", " "},     {"\xA0", " "},         {"\xE2\x80\x8B", ""}};
    std::string plain;
    plain.reserve(text.size());
    while (!text.empty()) {
        const char c = text.front();
        if ((c >= ' ' && c <= '~') || c == '\n' || c == '\t') {
            plain += c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c;
            text.remove_prefix(1);
            continue;
        }
        const auto* const known =
            std::find_if(std::begin(spellings), std::end(spellings), [&](const auto& spelling) {
                return text.substr(0, spelling.first.size()) == spelling.first;
            });
        plain += known == std::end(spellings) ? "?" : known->second;
        text.remove_prefix(known == std::end(spellings) ? 1 : known->first.size());
    }
    return plain;
}

Cells cellsOf(std::string_view line, char separator) {
    Cells cells(1);
    bool quoted = false;
    for (const char c : line) {
        const bool blank = c == ' ' || c == '\t';
        if (c == '"') {
            quoted = !quoted;
        } else if (!quoted && (separator == blanks ? blank : c == separator)) {
            if (separator != blanks || !cells.back().empty()) cells.emplace_back();
        } else if (!blank || !cells.back().empty()) {
            cells.back() += c;
        }
    }
    for (std::string& cell : cells) cell.erase(cell.find_last_not_of(" \t") + 1);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

/// Takes a decimal point or comma, whatever the locale.
std::optional<double> numberOf(std::string cell) {
    std::replace(cell.begin(), cell.end(), ',', '.');
    // Not from_chars, which the libc++ of Apple's systems and of Android lacks for doubles.
    std::istringstream stream(cell);
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof() || !std::isfinite(value)) return std::nullopt;
    return value;
}

/// From "reynolds number: 1e4", "reynolds number,500000" or XFOIL's "re =   0.500 e 6".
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

enum Quantity : std::size_t { Angle, Lift, Drag, Moment, Reynolds, QuantityCount };
constexpr const char* quantityNames[] = {"alpha", "CL", "CD", "Cm", "Re"};

std::optional<Quantity> quantityNamed(std::string_view name) {
    std::string word;
    for (const char c : name.substr(0, name.find_first_of("([", 1))) {
        if (isLetter(c) || isDigit(c) || c == '/') word += c;
    }
    for (const std::string_view unit : {"degrees", "deg", "radians", "rad"}) {
        if (const auto at = word.find(unit); at != std::string::npos) word.erase(at);
    }
    if (isOneOf(word, {"alpha", "alfa", "aoa", "a", "angle", "angleofattack"})) return Angle;
    if (isOneOf(word, {"cl", "lift", "liftcoefficient"})) return Lift;
    if (isOneOf(word, {"cd", "drag", "dragcoefficient"})) return Drag;
    if (isOneOf(word, {"cm", "cm25", "cm025", "cmc/4", "moment", "momentcoefficient"})) {
        return Moment;
    }
    if (isOneOf(word, {"re", "reynolds", "reynoldsnumber"})) return Reynolds;
    return std::nullopt;
}

/// Where blanks separate the names, "aoa (deg)" and "top xtr" are still one column each.
Cells joinedNames(const Cells& words) {
    Cells names;
    for (const std::string& word : words) {
        if (names.empty() && isOneOf(word, {"#", "%", "//", "!"})) continue;
        const bool continues = word.find_first_of("([") == 0 ||
                               isOneOf(word, {"xtr", "of", "attack", "coefficient", "number"});
        if (continues && !names.empty()) {
            names.back() += word;
        } else {
            names.push_back(word);
        }
    }
    return names;
}

struct Header {
    char separator = blanks;
    std::size_t width = 0;
    std::array<std::optional<std::size_t>, QuantityCount> columns{};
    std::optional<Quantity> repeated{};
    double angleUnit = detail::degree;
};

std::optional<Header> headerOf(std::string_view line) {
    if (!contains(line, "a") || !contains(line, "d")) return std::nullopt;
    for (const char separator : {';', '\t', ',', '|', blanks}) {
        Cells names = cellsOf(line, separator);
        if (separator == blanks) names = joinedNames(names);
        Header header{separator, names.size()};
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto quantity = quantityNamed(names[i]);
            if (!quantity) continue;
            if (header.columns[*quantity]) header.repeated = quantity;
            header.columns[*quantity] = i;
            if (quantity == Angle && contains(names[i], "rad") && !contains(names[i], "grad")) {
                header.angleUnit = 1;
            }
        }
        if (header.columns[Angle] && header.columns[Lift] && header.columns[Drag]) return header;
    }
    return std::nullopt;
}

bool isComment(std::string_view line) {
    for (const std::string_view error : {"#n/a", "#div/", "#value", "#ref!", "#num!", "#name"}) {
        if (line.substr(0, error.size()) == error) return false;  // A spreadsheet's failed cell.
    }
    return contains("#%!/", line.substr(0, 1));
}

class Reader {
public:
    /// Gives the line's fault, or nothing.
    std::string read(std::string_view line, std::size_t number) {
        if (auto header = headerOf(line)) {
            if (header->repeated) {
                return std::string("two columns are named ") + quantityNames[*header->repeated] +
                       "; keep one";
            }
            header_ = header;
        } else if (const auto reynolds = reynoldsIn(line)) {
            reynolds_ = *reynolds;
        } else if (contains(line, "reynolds number")) {
            return {};  // XFOIL's "1 1 Reynolds number fixed" is no row.
        } else if (header_) {
            return readRow(*header_, line, number);
        }
        return {};
    }

    Result<Polar> finish() && {
        if (!header_) {
            return Error{
                "no line names the columns; put one such as \"alpha,CL,CD\" above the rows"};
        }
        const bool several = std::any_of(rows_.begin(), rows_.end(), [&](const auto& row) {
            return row.reynolds != rows_.front().reynolds;
        });
        for (detail::NumberedRow& row : rows_) {
            if (!several) row.reynolds = 1e6;
            if (row.reynolds >= 1000) continue;
            return Error{"line " + std::to_string(row.number) + ": its Reynolds number reads as " +
                         detail::toText(row.reynolds) +
                         "; write it in full and without separators, as 500000 or 5e5"};
        }
        return detail::polarOfRows(std::move(rows_), "line");
    }

private:
    std::string readRow(const Header& header, std::string_view line, std::size_t number) {
        const auto start = line.find_first_not_of(" \t\"");
        if (start == std::string_view::npos || isComment(line.substr(start))) return {};

        const Cells cells = cellsOf(line, header.separator);
        std::array<std::string, QuantityCount> texts;
        std::array<std::optional<double>, QuantityCount> values;
        for (std::size_t i = 0; i < QuantityCount; ++i) {
            const auto column = header.columns[i];
            if (column && *column < cells.size()) texts[i] = cells[*column];
            values[i] = numberOf(texts[i]);
        }
        // A rule, a row of units or a note.
        const bool startsWithNumber =
            isDigit(line[std::min(line.find_first_not_of("+-.", start), line.size() - 1)]);
        const bool isText = !values[Angle] && !(values[Lift] && values[Drag]) && !startsWithNumber;
        if (isText) {
            if (isOneOf(texts[Angle], {"rad", "(rad)", "[rad]", "radians"})) header_->angleUnit = 1;
            return {};
        }

        for (std::size_t i = 0; i < QuantityCount; ++i) {
            if (!header.columns[i] || values[i] || (i == Moment && texts[i].empty())) continue;
            return quantityNames[i] +
                   (texts[i].empty() ? " is missing" : " is \"" + texts[i].substr(0, 40) + "\"") +
                   "; it must be a number" + (i == Reynolds ? " without separators" : "");
        }
        if (header.separator == blanks && cells.size() < header.width) {
            return "there are " + std::to_string(cells.size()) + " values under " +
                   std::to_string(header.width) + " names; give each column a value";
        }
        if (header.separator == ',' && cells.size() > header.width && !contains(line, ".")) {
            return "commas stand both between and within the numbers; use decimal points, or "
                   "semicolons between the columns";
        }
        rows_.push_back({{values[Angle].value_or(0) * header.angleUnit, values[Lift].value_or(0),
                          values[Drag].value_or(0), values[Moment].value_or(0)},
                         values[Reynolds].value_or(reynolds_),
                         number});
        return {};
    }

    std::optional<Header> header_;
    double reynolds_ = 1e6;
    std::vector<detail::NumberedRow> rows_;
};

std::string tooLarge(std::uintmax_t bytes) {
    return "it has " + std::to_string(bytes) + " bytes; a polar may have at most 16 MB";
}

}  // namespace

Result<Polar> parsePolar(std::string_view text) {
    if (text.size() > mostBytes) return Error{tooLarge(text.size())};
    if (text.substr(0, 4) == "PK\x03\x04") return Error{"it is a workbook; save it as CSV"};
    const std::string plain = plainText(text);
    Reader reader;
    std::size_t number = 1;
    for (std::size_t start = 0; start < plain.size(); ++number) {
        const std::size_t end = std::min(plain.find('\n', start), plain.size());
        const auto fault = reader.read(std::string_view(plain).substr(start, end - start), number);
        if (!fault.empty()) return Error{"line " + std::to_string(number) + ": " + fault};
        start = end + 1;
    }
    return std::move(reader).finish();
}

Result<Polar> loadPolar(const std::filesystem::path& path) {
    const auto name = path.u8string();
    const auto failure = [&](const std::string& reason) {
        return Error{std::string(name.begin(), name.end()) + ": " + reason};
    };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return failure(error.message());
    if (size > mostBytes) return failure(tooLarge(size));

    std::string text(std::size_t(size), '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(text.data(), std::streamsize(size))) return failure("it cannot be read");
    auto polar = parsePolar(text);
    if (!polar) return failure(polar.error());
    return polar;
}

}  // namespace bt_fluid
