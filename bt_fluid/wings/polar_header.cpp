#include "bt_fluid/wings/polar_header.h"

namespace bt_fluid::detail::polar_text {
namespace {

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

/// Returns true if a word outside brackets is one that joins a sentence, as in "CL and CD versus
/// alpha".
bool isSentence(std::string_view line) {
    std::string word;
    int brackets = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        const char c = i < line.size() ? line[i] : ' ';
        if (isLetter(c) || isDigit(c) || c == '_' || c == '-') {
            if (brackets == 0) word += c;
            continue;
        }
        if (isOneOf(word, {"against", "and", "are", "as", "at", "by", "for", "from", "in", "is",
                           "over", "the", "to", "versus", "vs", "was", "were", "with"})) {
            return true;
        }
        word.clear();
        if (c == '(' || c == '[') ++brackets;
        if ((c == ')' || c == ']') && brackets > 0) --brackets;
    }
    return false;
}

}  // namespace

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
        if (header.columns[Angle] && header.columns[Lift] && header.columns[Drag] &&
            // Other separators mark the columns clearly, so a name may then be several words.
            !((separator == blanks || isComment(line)) && isSentence(line))) {
            return header;
        }
    }
    return std::nullopt;
}

RowCells::RowCells(const Header& header, const Cells& cells) {
    for (std::size_t i = 0; i < QuantityCount; ++i) {
        const auto column = header.columns[i];
        if (column && *column < cells.size()) texts[i] = cells[*column];
        if (!texts[i].empty()) values[i] = numberOf(texts[i]);
    }
}

std::string RowCells::errorUnder(const Header& header) const {
    for (std::size_t i = 0; i < QuantityCount; ++i) {
        if (!header.columns[i] || values[i] || (i == Moment && texts[i].empty())) continue;
        return quantityNames[i] +
               (texts[i].empty() ? " is missing" : " is \"" + texts[i].substr(0, 40) + "\"") +
               "; it must be a number" + (i == Reynolds ? " without separators" : "");
    }
    return {};
}

PolarPoint RowCells::point(const Header& header) const {
    return {values[Angle].value_or(0) * header.angleUnit, values[Lift].value_or(0),
            values[Drag].value_or(0), values[Moment].value_or(0)};
}

}  // namespace bt_fluid::detail::polar_text
