#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bt_fluid::detail::polar_text {

using Cells = std::vector<std::string>;

inline constexpr char blanks = ' ';  ///< As a separator, this means any run of spaces and tabs.

inline bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

inline bool isLetter(char c) {
    return c >= 'a' && c <= 'z';
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// Returns lower-case ASCII with a line feed for every line end. The other functions expect such
/// text.
std::string plainText(std::string_view text);

/// Calls `read` with each line and its number until it returns an error message. Returns that
/// message with the line's number, or an empty string.
template <class Read>
std::string readLines(std::string_view text, const Read& read) {
    std::size_t number = 1;
    for (std::size_t start = 0; start < text.size(); ++number) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string error = read(text.substr(start, end - start), number);
        if (!error.empty()) return "line " + std::to_string(number) + ": " + error;
        start = end + 1;
    }
    return {};
}

/// A blank line also counts as a comment.
bool isComment(std::string_view line);
Cells cellsOf(std::string_view line, char separator);
/// Accepts a decimal point or a decimal comma, whatever the locale.
std::optional<double> numberOf(std::string cell);

}  // namespace bt_fluid::detail::polar_text
