#include "server/cli/dropin/build_files.h"

#include <algorithm>

#include "server/platform/file_io.h"
#include "server/project/support/paths.h"
#include "server/project/support/text_encoding.h"

namespace shaderd::server {

std::shared_ptr<const SourceFile> BuildFiles::read(const std::string& path, std::string& problem) {
  if (const auto known = files_.find(path); known != files_.end()) {
    return known->second;
  }
  std::optional<std::string> bytes = readBytes(path, problem);
  if (!bytes) {
    return nullptr;
  }
  std::shared_ptr<const SourceFile>& file = files_[platform::realPathOf(path)];
  if (!file) {
    file = std::make_shared<SourceFile>(SourceFile{path, SourceText(decodeText(std::move(*bytes)))});
    paths_.push_back(path);
  }
  return files_[path] = file;
}

IncludeResult BuildFiles::findInclude(const IncludeRequest& request) {
  std::string name(request.spelling);
  std::ranges::replace(name, '\\', '/');
  std::vector<std::string> candidates;
  if (isAbsolute(name)) {
    candidates.push_back(name);
  } else {
    const std::size_t depth = request.isAngled ? 0 : (searchesStack_ ? request.includers.size() : 1);
    for (const SourceFile* includer : std::span(request.includers).first(depth)) {
      candidates.push_back(includer->path.substr(0, includer->path.find_last_of("/\\") + 1) + name);
    }
    for (const std::string& folder : includePaths_) {
      candidates.push_back(folder.empty() ? name : childOf(folder, name));
    }
  }
  IncludeResult result;
  const auto found = std::ranges::find_if(
      candidates, [this](const std::string& path) { return files_.contains(path) || isFile(path); });
  if (found != candidates.end()) {
    result.file = read(*found, result.remark);
  }
  return result;
}

}  // namespace shaderd::server
