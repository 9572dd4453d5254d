// Who calls a function, and what it calls.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/project/workspace/search.h"

namespace shaderd::server {

struct HierarchyFunction {
  std::string name;
  std::string signature;
  Location nameLocation;
  Location location;
};

/// The definition of the function whose name is at `offset`.
std::optional<HierarchyFunction> findFunctionAt(const Program& program, const SourceFile& file, std::uint32_t offset);

class CallSearch : public Search {
 public:
  enum class Direction : std::uint8_t { Callers, Callees };

  /// The calls that have one function at their other end.
  struct Calls {
    HierarchyFunction other;
    std::vector<Location> places;
  };

  /// For the function `name` that is declared at `offset` of the file at `path`.
  CallSearch(std::string path, std::uint32_t offset, std::string name, Direction direction)
      : path_(std::move(path)), offset_(offset), name_(std::move(name)), direction_(direction) {}

  bool readsPrograms() const override { return true; }
  void run(Index& index, const Monitor& monitor) override;
  /// In the order of their first places.
  const std::vector<Calls>& calls() const { return calls_; }

 private:
  std::string path_;
  std::uint32_t offset_;
  std::string name_;
  Direction direction_;
  std::vector<Calls> calls_;
};

}  // namespace shaderd::server
