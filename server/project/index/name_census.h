// How many of a project's shader files spell each name, and whether any declares it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/conditions/build_names.h"
#include "server/project/index/include_scan.h"
#include "server/project/index/quoted_names.h"

namespace shaderd::server {

/// It does not change, so any thread may read it.
struct NameCounts {
  std::unordered_map<conditions::NameKey, conditions::NameCount> byName;

  conditions::NameCount operator[](std::string_view name) const;
};

class CensusTaker {
 public:
  /// A name in one file.
  struct Entry {
    conditions::NameKey name = 0;
    bool isDeclared = false;
    bool isAlwaysDeclared = false;
    bool isOffered = false;
  };

  /// Reads only the files that have changed since the last call. If none has, the result is the same object. The
  /// programs below `roots` are looked at only when the scan has changed.
  const std::shared_ptr<const NameCounts>& update(FileStore& files, const IncludeScan& scan,
                                                  std::span<const std::string> roots);
  /// Null before the first update.
  const std::shared_ptr<const NameCounts>& counts() const { return counts_; }

 private:
  struct FileNames {
    std::weak_ptr<const StoredFile> file;
    std::vector<Entry> names;
  };

  std::map<std::string, FileNames> byPath_;
  QuotedNames programs_;
  std::vector<conditions::NameKey> quotedNames_;
  std::optional<std::uint64_t> scanRevision_;
  std::shared_ptr<const NameCounts> counts_;
};

}  // namespace shaderd::server
