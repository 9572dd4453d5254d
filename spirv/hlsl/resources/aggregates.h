// Structs and arrays that hold resources, which SPIR-V has no variables for: each part has a place of its own.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "spirv/lower/context.h"

namespace shaderd::spirv {

inline constexpr std::uint64_t kMostSplitParts = 4096;

class Aggregates final : public PlaceHandler {
 public:
  explicit Aggregates(Context& context) : context_(context) {}

  /// One place per field or element.
  Place assemble(TypeId type, std::string name, std::vector<Place> parts);

  Value load(const Place& place) override;
  void store(const Place& place, Value value) override;
  std::optional<Place> field(const Place& place, std::uint32_t index) override;
  std::optional<Place> element(const Place& place, Value index) override;

 private:
  struct Aggregate {
    std::string name;
    std::vector<Place> parts;
  };

  Context& context_;
  std::deque<Aggregate> aggregates_;
};

/// Whether splitting a type that holds resources gives few enough parts. Reports it otherwise.
bool checkSplitSize(Context& context, TypeId type);

}  // namespace shaderd::spirv
