#pragma once

#include <optional>
#include <string>
#include <utility>

namespace bt_fluid {

/// An error message that names the field, its value and how to fix it.
struct Error {
    std::string message;  ///< One line of text, with no line end.
};

/// A value or an error, as every call that can fail returns. Test it before reading the value.
template <class T>
class [[nodiscard]] Result {
public:
    // NOLINTBEGIN(google-explicit-constructor): a function returns either one as it is.
    Result(T value) : value_(std::move(value)) {}              ///< Success.
    Result(Error error) : error_(std::move(error.message)) {}  ///< Failure.
    // NOLINTEND(google-explicit-constructor)

    /// True when there is a value.
    explicit operator bool() const { return value_.has_value(); }

    ///@{

    /// Gives the value. The behaviour is undefined if there is none.
    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T operator*() && { return std::move(*value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    ///@}

    /// Empty when there is a value.
    const std::string& error() const { return error_; }

private:
    std::optional<T> value_;
    std::string error_;
};

/// Success or an error, from a call that has no value to give. It is true for success.
///
/// A call on an Environment, a Water or an Action also sends its error to the environment's error
/// handler, so a game may ignore the result.
template <>
class Result<void> {
public:
    Result() = default;  ///< Success.
    // NOLINTBEGIN(google-explicit-constructor): there is no value that it could be mistaken for.
    Result(Error error) : error_(std::move(error.message)) {}  ///< Failure.
    operator bool() const { return error_.empty(); }           ///< True for success.
    // NOLINTEND(google-explicit-constructor)

    /// Empty for success.
    const std::string& error() const { return error_; }

private:
    std::string error_;
};

}  // namespace bt_fluid
