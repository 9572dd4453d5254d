// Arrays of resources with several dimensions. Vulkan has only one, so their indices are multiplied out.
#pragma once

#include <deque>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

/// An array with as many elements as `type` has in all its dimensions; any other type as it is.
TypeId flattenedType(const TypeTable& types, TypeId type);

class FlatArrays final : public PlaceHandler {
 public:
  explicit FlatArrays(Context& context) : context_(context) {}

  /// Shows a variable of the flattened type as one of `type`.
  Place view(const Place& flat, TypeId type);

  Value load(const Place& place) override;
  void store(const Place& place, Value value) override;
  std::optional<Place> element(const Place& place, Value index) override;

 private:
  Context& context_;
  /// By a place's `key`. Its `value` is the flat index so far.
  std::deque<Place> arrays_;
};

}  // namespace shaderd::spirv
