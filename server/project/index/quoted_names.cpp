#include "server/project/index/quoted_names.h"

#include <algorithm>
#include <iterator>

#include "frontend/conditions/build_names.h"
#include "server/project/files/folder_walk.h"

namespace shaderd::server {

std::vector<conditions::NameKey> QuotedNames::find(const Disk& disk, std::span<const std::string> roots) {
  std::vector<conditions::NameKey> names;
  std::uintmax_t bytes = 0;
  for (const std::string& root : roots) {
    for (const std::string& path : listBelow(disk, root).programs) {
      const FileStatus status = disk.statusOf(path);
      bytes += status.size;
      if (bytes > kMaxBytes) {
        return names;
      }
      ProgramNames& program = byPath_[path];
      if (program.status != status) {
        std::string problem;
        const std::string text = disk.readText(path, problem).value_or("");
        program = {status};
        std::ranges::transform(conditions::findQuotedNames(text), std::back_inserter(program.names), fingerprintOfText);
      }
      names.insert(names.end(), program.names.begin(), program.names.end());
    }
  }
  return names;
}

}  // namespace shaderd::server
