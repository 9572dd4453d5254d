// The files of one build command, found as the compiler that shaderd stands in for finds them.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "frontend/text/file_system.h"

namespace shaderd::server {

/// A file's path is as the command line and the directives spell it, since messages and dependency files repeat that.
class BuildFiles : public FileSystem {
 public:
  /// If `searchesStack`, a quoted name is sought beside every file on the way to the directive, and not just the last.
  BuildFiles(std::vector<std::string> includePaths, bool searchesStack)
      : includePaths_(std::move(includePaths)), searchesStack_(searchesStack) {}

  /// Null if it cannot be read, and then `problem` says why.
  std::shared_ptr<const SourceFile> read(const std::string& path, std::string& problem);
  IncludeResult findInclude(const IncludeRequest& request) override;

  /// Of all that were read, in that order.
  const std::vector<std::string>& paths() const { return paths_; }

 private:
  std::vector<std::string> includePaths_;
  bool searchesStack_;
  /// By their real paths, and by each spelling.
  std::map<std::string, std::shared_ptr<const SourceFile>> files_;
  std::vector<std::string> paths_;
};

}  // namespace shaderd::server
