#pragma once

#include <LinearMath/btVector3.h>

#include <string>
#include <string_view>

namespace bt_fluid::detail {

/// Validates the fields of some settings, and keeps a message for the first error:
/// `Checks().positive("chord", -0.3).error()` is "chord is -0.3; it must be above 0".
class Checks {
public:
    Checks& finite(std::string_view field, double value);
    Checks& finite(std::string_view field, const btVector3& value);
    Checks& positive(std::string_view field, double value);
    Checks& notNegative(std::string_view field, double value);
    Checks& within(std::string_view field, double value, double low, double high);
    /// Requires a finite vector that is not zero.
    Checks& direction(std::string_view field, const btVector3& value);
    /// In the message, `rule` follows "it must be".
    Checks& require(bool holds, std::string_view field, double value, std::string_view rule);
    Checks& require(bool holds, std::string_view field, const btVector3& value,
                    std::string_view rule);

    /// Returns an empty string if all checks passed.
    const std::string& error() const { return error_; }

private:
    Checks& fail(std::string_view field, const std::string& value, std::string_view rule);

    std::string error_;
};

std::string toText(double value);
std::string toText(const btVector3& value);

}  // namespace bt_fluid::detail
