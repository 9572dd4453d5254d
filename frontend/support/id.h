// Typed 32-bit handles, and the flat arrays that they index.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace shaderd {

/// An index that cannot be mixed up with one of another `Tag`. A default-constructed id refers to nothing.
template <typename Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

  constexpr std::uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != kNone; }
  constexpr auto operator<=>(const Id&) const = default;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  std::uint32_t index_ = kNone;
};

/// A vector indexed by one kind of id. Adding invalidates references to its elements.
template <typename IdType, typename T>
class IdVector {
 public:
  IdType add(T value) {
    const IdType id(values_.size());
    values_.push_back(std::move(value));
    return id;
  }

  T& operator[](IdType id) { return values_[id.index()]; }
  const T& operator[](IdType id) const { return values_[id.index()]; }

  std::size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }
  void reserve(std::size_t count) { values_.reserve(count); }
  void clear() { values_.clear(); }
  void truncate(std::size_t count) {
    values_.erase(values_.begin() + static_cast<std::ptrdiff_t>(count), values_.end());
  }

  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

 private:
  std::vector<T> values_;
};

/// A run of elements in a `ListPool`.
template <typename T>
struct List {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  bool empty() const { return count == 0; }
};

/// Stores many short lists in one array. Adding invalidates the spans that it handed out.
template <typename T>
class ListPool {
 public:
  /// `values` must not point into this pool.
  List<T> add(std::span<const T> values) {
    const List<T> list{static_cast<std::uint32_t>(values_.size()), static_cast<std::uint32_t>(values.size())};
    // Lists are so short that this is quicker than one insertion.
    for (const T& value : values) {
      values_.push_back(value);
    }
    return list;
  }
  void clear() { values_.clear(); }

  std::span<const T> operator[](List<T> list) const { return {values_.data() + list.first, list.count}; }

 private:
  std::vector<T> values_;
};

}  // namespace shaderd

template <typename Tag>
struct std::hash<shaderd::Id<Tag>> {
  std::size_t operator()(shaderd::Id<Tag> id) const noexcept { return id.index(); }
};
