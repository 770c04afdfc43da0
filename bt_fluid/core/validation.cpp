#include "bt_fluid/core/validation.h"

#include <cmath>
#include <cstdio>

namespace bt_fluid::detail {

std::string toText(double value) {
    if (std::isnan(value)) return "NaN";
    char text[32];
    std::snprintf(text, sizeof(text), "%g", value);
    return text;
}

std::string toText(const btVector3& value) {
    return "(" + toText(value.x()) + ", " + toText(value.y()) + ", " + toText(value.z()) + ")";
}

Checks& Checks::fail(std::string_view field, const std::string& value, std::string_view rule) {
    if (error_.empty()) {
        error_.append(field).append(" is ").append(value).append("; it must be ").append(rule);
    }
    return *this;
}

Checks& Checks::require(bool holds, std::string_view field, double value, std::string_view rule) {
    return holds ? *this : fail(field, toText(value), rule);
}

Checks& Checks::require(bool holds, std::string_view field, const btVector3& value,
                        std::string_view rule) {
    return holds ? *this : fail(field, toText(value), rule);
}

Checks& Checks::finite(std::string_view field, double value) {
    return require(std::isfinite(value), field, value, "a finite number");
}

Checks& Checks::finite(std::string_view field, const btVector3& value) {
    return std::isfinite(value.length2()) ? *this : fail(field, toText(value), "finite");
}

Checks& Checks::positive(std::string_view field, double value) {
    return finite(field, value).require(value > 0, field, value, "above 0");
}

Checks& Checks::notNegative(std::string_view field, double value) {
    return finite(field, value).require(value >= 0, field, value, "0 or more");
}

Checks& Checks::within(std::string_view field, double value, double low, double high) {
    if (value >= low && value <= high) return *this;
    return fail(field, toText(value), "from " + toText(low) + " to " + toText(high));
}

Checks& Checks::direction(std::string_view field, const btVector3& value) {
    finite(field, value);
    return value.length2() > 0 ? *this : fail(field, toText(value), "a direction, not zero");
}

}  // namespace bt_fluid::detail
