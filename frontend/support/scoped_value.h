// A temporary change to a variable.
#pragma once

#include <type_traits>
#include <utility>

namespace shaderd {

/// Sets a variable until the end of the scope.
template <typename T>
class ScopedValue {
 public:
  ScopedValue(T& variable, std::type_identity_t<T> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace shaderd
