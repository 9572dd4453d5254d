// A key made of several small values, for a map in which a collision of fingerprints would give wrong code.
#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <type_traits>

namespace shaderd {

/// Holds the values' bytes in a row. Where their number varies, an earlier value must say how many follow.
class ExactKey {
 public:
  struct Hash {
    std::size_t operator()(const ExactKey& key) const { return std::hash<std::string>()(key.bytes_); }
  };

  template <typename... Values>
  void add(const Values&... values) {
    static_assert((std::has_unique_object_representations_v<Values> && ...), "padding would make equal keys differ");
    std::size_t at = bytes_.size();
    bytes_.resize(at + (sizeof(Values) + ...));
    ((std::memcpy(&bytes_[at], &values, sizeof(Values)), at += sizeof(Values)), ...);
  }

  bool operator==(const ExactKey&) const = default;

 private:
  std::string bytes_;
};

}  // namespace shaderd
