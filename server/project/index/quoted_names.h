// The macros that a project's programs may define for its shaders, going by the strings in their source.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "frontend/conditions/skeleton.h"
#include "server/project/files/disk.h"

namespace shaderd::server {

class QuotedNames {
 public:
  /// How much of the programs' text is searched, in the order of their paths.
  static constexpr std::size_t kMaxBytes = 64 << 20;

  /// Reads only the programs that have changed since the last call.
  std::vector<conditions::NameKey> find(const Disk& disk, std::span<const std::string> roots);

 private:
  struct ProgramNames {
    FileStatus status;
    std::vector<conditions::NameKey> names;
  };

  std::map<std::string, ProgramNames> byPath_;
};

}  // namespace shaderd::server
