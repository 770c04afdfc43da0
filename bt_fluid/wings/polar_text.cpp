#include "bt_fluid/wings/polar_text.h"

#include <cmath>
#include <locale>
#include <sstream>
#include <utility>

namespace bt_fluid::detail::polar_text {

/// Polars use few characters beyond ASCII. Those few are listed in UTF-8, UTF-16 and Windows-1252,
/// and any other byte becomes a question mark.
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

std::optional<double> numberOf(std::string cell) {
    std::replace(cell.begin(), cell.end(), ',', '.');
    // The libc++ of Apple's systems and of Android lacks from_chars for doubles.
    std::istringstream stream(cell);
    stream.imbue(std::locale::classic());
    double value = 0;
    if (!(stream >> value) || !stream.eof() || !std::isfinite(value)) return std::nullopt;
    return value;
}

bool isComment(std::string_view line) {
    const auto start = line.find_first_not_of(" \t\"");
    if (start == std::string_view::npos) return true;
    line.remove_prefix(start);
    for (const std::string_view error : {"#n/a", "#div/", "#value", "#ref!", "#num!", "#name"}) {
        // A spreadsheet writes these for a failed cell.
        if (line.substr(0, error.size()) == error) return false;
    }
    return contains("#%!/", line.substr(0, 1));
}

}  // namespace bt_fluid::detail::polar_text
