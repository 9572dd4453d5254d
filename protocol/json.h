// Conversions between JSON and the structs that use SHADERD_JSON_FIELDS.
#pragma once

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "protocol/error.h"
#include "protocol/fields.h"

namespace shaderd::protocol {

using Json = nlohmann::json;

/// Always valid UTF-8: bytes that are not become U+FFFD. A negative `indent` gives one line.
std::string serialize(const Json& value, int indent = -1);
/// What stands for `text` between the quotes of a string.
std::string escape(std::string_view text);

/// The value at a path such as `/textDocument/hover`, or null.
const Json& valueAt(const Json& root, std::string_view path);

/// As `Json::get`, but for numbers that an integer or an enumeration cannot hold. An unsigned `T` takes a whole one as
/// its highest value, since clients write -1 or a huge number for the end of a line. Others with a fraction or an
/// exponent are refused.
template <typename T>
T valueAs(const Json& value) {
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    using Limits = std::numeric_limits<
        typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>, std::type_identity<T>>::type>;
    const double number = value.is_number() ? value.get<double>() : 0;
    const bool isWhole = !value.is_number_float() || number == std::trunc(number);
    const bool fits = number >= static_cast<double>(Limits::min()) && number < static_cast<double>(Limits::max()) + 1;
    if (std::is_unsigned_v<T> && !std::is_same_v<T, bool> && isWhole && !fits) {
      return static_cast<T>(Limits::max());
    }
    if (value.is_number_float() && !(isWhole && fits)) {
      throw Error(ErrorCode::InvalidParams, "the number " + value.dump() + " does not fit its field");
    }
  }
  return value.get<T>();
}

namespace detail {

template <typename T>
concept HasFields = requires {
  T::kFieldNames;
};

template <typename T>
inline constexpr bool kIsOptional = false;
template <typename T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

/// Removes the first of a comma-separated list of names, and returns it.
std::string_view takeName(std::string_view& names);

/// Throws if a `required` field is absent.
const Json* findField(const Json& object, std::string_view name, bool required);

template <typename T>
void readField(const Json& object, std::string_view name, T& field) {
  if (const Json* value = findField(object, name, !kIsOptional<T>)) {
    if constexpr (kIsOptional<T>) {
      field.emplace(valueAs<typename T::value_type>(*value));
    } else {
      field = valueAs<T>(*value);
    }
  }
}

template <typename T>
void writeField(Json& object, std::string_view name, const T& field) {
  if constexpr (kIsOptional<T>) {
    if (!field) {
      return;
    }
  }
  object[name] = field;
}

}  // namespace detail
}  // namespace shaderd::protocol

// NOLINTBEGIN(readability-identifier-naming): the library chooses these names.
template <shaderd::protocol::detail::HasFields T>
struct nlohmann::adl_serializer<T, void> {
  static void to_json(json& object, const T& value) {
    using shaderd::protocol::detail::takeName;
    using shaderd::protocol::detail::writeField;
    object = json::object();
    std::string_view names = T::kFieldNames;
    std::apply([&](const auto&... field) { (writeField(object, takeName(names), field), ...); }, value.fields());
  }

  static void from_json(const json& object, T& value) {
    using shaderd::protocol::detail::readField;
    using shaderd::protocol::detail::takeName;
    std::string_view names = T::kFieldNames;
    std::apply([&](auto&... field) { (readField(object, takeName(names), field), ...); }, value.fields());
  }
};

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>, void> {
  static void to_json(json& target, const std::optional<T>& value) { target = value ? json(*value) : json(); }

  static void from_json(const json& source, std::optional<T>& value) {
    value = source.is_null() ? std::nullopt : std::optional<T>(std::in_place, source.get<T>());
  }
};
// NOLINTEND(readability-identifier-naming)
