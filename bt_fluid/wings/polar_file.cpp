// This file opens a polar's file, and passes its text to the reader for its layout.

#include <fstream>
#include <string>
#include <system_error>

#include "bt_fluid/polar.h"
#include "bt_fluid/wings/polar_aerodyn.h"
#include "bt_fluid/wings/polar_table.h"
#include "bt_fluid/wings/polar_text.h"

namespace bt_fluid {
namespace {

constexpr std::size_t mostBytes = 16 << 20;

std::string tooLarge(std::uintmax_t bytes) {
    return "it has " + std::to_string(bytes) + " bytes; a polar may have at most 16 MB";
}

}  // namespace

Result<Polar> parsePolar(std::string_view text) {
    if (text.size() > mostBytes) return Error{tooLarge(text.size())};
    if (text.substr(0, 4) == "PK\x03\x04") return Error{"it is a workbook; save it as CSV"};
    namespace reading = detail::polar_text;
    const std::string plain = reading::plainText(text);
    if (plain.find_first_not_of(" \t\n") == std::string::npos) return Error{"it is empty"};
    return reading::isAeroDyn(plain) ? reading::readAeroDyn(plain)
                                     : reading::readNamedColumns(plain);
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
