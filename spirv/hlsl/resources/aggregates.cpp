#include "spirv/hlsl/resources/aggregates.h"

#include <algorithm>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

std::uint64_t splitSizeOf(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (!type.holdsObject || types[type.isArray() ? type.element : id].isObject()) {
    return 1;
  }
  std::uint64_t size = type.isArray() ? type.count * splitSizeOf(types, type.element) : 0;
  for (std::size_t index = 0; index < type.fields.size() && size <= kMostSplitParts; ++index) {
    size += splitSizeOf(types, type.fields[index].type);
  }
  return std::min(size, kMostSplitParts + 1);
}

}  // namespace

Place Aggregates::assemble(TypeId type, std::string name, std::vector<Place> parts) {
  const auto key = static_cast<std::uint32_t>(aggregates_.size());
  aggregates_.push_back({std::move(name), std::move(parts)});
  return {.kind = Place::Kind::Custom, .type = type, .handler = this, .key = key};
}

Value Aggregates::load(const Place& place) {
  std::vector<Value> values;
  for (const Place& part : aggregates_[place.key].parts) {
    values.push_back(spirv::load(context_, part));
  }
  const bool staysSplit = holdsResource(context_.program.types, place.type);
  return staysSplit ? context_.split(place.type, values) : construct(context_, place.type, values);
}

void Aggregates::store(const Place& place, Value value) {
  const std::vector<Place>& parts = aggregates_[place.key].parts;
  for (std::uint32_t index = 0; index < parts.size(); ++index) {
    spirv::store(context_, parts[index], extract(context_, value, index));
  }
}

std::optional<Place> Aggregates::field(const Place& place, std::uint32_t index) {
  return aggregates_[place.key].parts[index];
}

std::optional<Place> Aggregates::element(const Place& place, Value index) {
  const Aggregate& array = aggregates_[place.key];
  const std::optional<std::int64_t> known = knownInteger(context_, index);
  if (known && *known >= 0 && std::cmp_less(*known, array.parts.size())) {
    return array.parts[static_cast<std::size_t>(*known)];
  }
  context_.report(diag::kHlslResourceIndex, array.name);
  return array.parts.empty() ? Place::of({.type = context_[place.type].element}) : array.parts.front();
}

bool checkSplitSize(Context& context, TypeId type) {
  const bool fits = splitSizeOf(context.program.types, type) <= kMostSplitParts;
  if (!fits) {
    context.report(diag::kLimitExceeded, "the number of parts of a value that holds resources",
                   std::to_string(kMostSplitParts));
  }
  return fits;
}

}  // namespace shaderd::spirv
