// Marks a plain struct as a JSON object. The conversions are in json.h, which is slow to compile; this header is not.
#pragma once

#include <string_view>
#include <tuple>

/// Lists, inside a struct, the members that are read from and written to JSON under their own names. An empty
/// `std::optional` is left out, and may be absent or null; any other member is required.
#define SHADERD_JSON_FIELDS(...)                                \
  static constexpr std::string_view kFieldNames = #__VA_ARGS__; \
  auto fields() {                                               \
    return std::tie(__VA_ARGS__);                               \
  }                                                             \
  auto fields() const {                                         \
    return std::tie(__VA_ARGS__);                               \
  }
