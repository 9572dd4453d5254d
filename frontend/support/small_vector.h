// A vector that allocates nothing while it is short.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace shaderd {

/// Holds up to `InlineCount` elements in itself. Its members are named and behave as those of `std::vector`.
template <typename T, std::size_t InlineCount>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  // NOLINTBEGIN(readability-identifier-naming, cppcoreguidelines-pro-type-member-init)
  SmallVector() {}  // NOLINT(modernize-use-equals-default): `= default` would have `{}` clear the storage.
  SmallVector(std::initializer_list<T> values) { append(values); }
  explicit SmallVector(std::span<const T> values) { append(values); }
  SmallVector(const SmallVector& other) { copy(other); }
  SmallVector(SmallVector&& other) noexcept { take(other); }
  ~SmallVector() { release(); }

  SmallVector& operator=(const SmallVector& other) {
    if (this != &other) {
      clear();
      copy(other);
    }
    return *this;
  }
  SmallVector& operator=(SmallVector&& other) noexcept {
    if (this != &other) {
      release();
      take(other);
    }
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  auto rbegin() { return std::make_reverse_iterator(end()); }
  auto rbegin() const { return std::make_reverse_iterator(end()); }
  auto rend() { return std::make_reverse_iterator(begin()); }
  auto rend() const { return std::make_reverse_iterator(begin()); }
  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }
  const T& front() const { return data_[0]; }
  T& back() { return data_[size_ - 1]; }
  const T& back() const { return data_[size_ - 1]; }

  void push_back(T value) { std::construct_at(extend(1), value); }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }
  void reserve(std::size_t count) {
    if (count > capacity_) [[unlikely]] {
      grow(count);
    }
  }
  // NOLINTEND(readability-identifier-naming, cppcoreguidelines-pro-type-member-init)

  /// `values` must not point into this vector.
  void append(std::span<const T> values) {
    std::uninitialized_copy(values.begin(), values.end(), extend(values.size()));
  }
  /// Makes room for `count` more elements, which the caller must write.
  T* extend(std::size_t count) {
    reserve(size_ + count);
    return data_ + std::exchange(size_, size_ + static_cast<std::uint32_t>(count));
  }
  template <typename Predicate>
  void removeIf(const Predicate& isUnwanted) {
    truncate(std::remove_if(begin(), end(), isUnwanted) - begin());
  }
  void truncate(std::size_t count) { size_ = static_cast<std::uint32_t>(count); }

 private:
  union Storage {
    Storage() {}              // NOLINT(modernize-use-equals-default): the elements are made one by one.
    T elements[InlineCount];  // NOLINT(modernize-avoid-c-arrays)
  };

  bool isInline() const { return capacity_ == InlineCount; }

  [[gnu::noinline]] void grow(std::size_t count) {
    const std::size_t capacity = std::max(count, std::size_t{2} * capacity_);
    T* grown = std::allocator<T>().allocate(capacity);
    std::uninitialized_copy_n(data_, size_, grown);
    release();
    data_ = grown;
    capacity_ = static_cast<std::uint32_t>(capacity);
  }

  void release() {
    if (!isInline()) [[unlikely]] {
      std::allocator<T>().deallocate(data_, capacity_);
    }
  }

  /// A copy of fixed size is quicker than one of a few elements.
  void copy(const SmallVector& other) {
    if (isInline() && other.isInline()) {
      std::memcpy(static_cast<void*>(&storage_), &other.storage_, sizeof(Storage));
      size_ = other.size_;
    } else {
      append(other);
    }
  }

  void take(SmallVector& other) {
    size_ = std::exchange(other.size_, 0);
    data_ = other.isInline() ? storage_.elements : std::exchange(other.data_, other.storage_.elements);
    capacity_ = std::exchange(other.capacity_, InlineCount);
    if (isInline()) {
      std::memcpy(static_cast<void*>(&storage_), &other.storage_, sizeof(Storage));
    }
  }

  Storage storage_;
  T* data_ = storage_.elements;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = InlineCount;
};

}  // namespace shaderd
