// Guesses from the scan which shaders read a file, so that only those need be checked.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/project/analysis/configuration.h"
#include "server/project/index/include_scan.h"
#include "server/project/support/monitor.h"

namespace shaderd::server {

/// Resolves the scan's includes as they are needed, each by the settings of the file that spells it.
class IncludeGraph {
 public:
  IncludeGraph(Project& project, const IncludeScan& scan);

  /// For when files have come or gone, or settings have changed.
  void clear();

  /// Whether a file is a shader with an entry point, or one that nothing includes.
  bool isRoot(const std::string& path);
  /// The roots that include `header` at any depth. The likeliest contexts for it come first.
  std::vector<std::string> findIncluders(const StoredFile& header, const Monitor& monitor);
  /// One of those, found quickly; else `path` itself.
  std::string findAnyRoot(const std::string& path);
  /// `path` and all that it includes in any branch, but for what `seen` has. That gets them too.
  std::vector<std::string> findNewlyIncluded(const std::string& path, std::set<std::string>& seen);
  /// Every file that some shader includes in some branch.
  std::set<std::string> findIncludedFiles(const Monitor& monitor);

  /// The files that may include anything: a macro or a preamble names what they, or their headers, include.
  const std::vector<std::string>& findOpaqueFiles(const Monitor& monitor);
  /// All the files that may read `file`, and so more than do.
  std::vector<std::string> findPossibleReaders(const StoredFile& file, const Monitor& monitor);

  /// Whether the settings let the editor show the mistakes of a shader that is not open.
  bool wantsDiagnostics(const std::string& path) { return policyOf(path).wantsDiagnostics; }

 private:
  struct Target {
    std::string path;
    std::string identity;
  };
  struct Edges {
    /// The directives that the targets were found from.
    std::vector<ScannedDirective> directives;
    std::vector<Target> targets;
  };
  struct Policy {
    bool preambleIncludes = false;
    bool wantsDiagnostics = false;
  };
  /// What holds for one revision of the scan.
  struct Conclusions {
    std::uint64_t revision = 0;
    std::unordered_map<std::string, bool> isRoot;
    std::optional<std::vector<std::string>> opaque;
    /// Also the files that include a name which the scan does not have.
    std::optional<std::vector<std::string>> unpredictable;
  };

  Conclusions& conclusions();
  const std::vector<Target>& targetsOf(const std::string& path);
  const Policy& policyOf(const std::string& path);
  /// Up to `limit` of them.
  std::vector<std::string> findDirectIncluders(const std::string& path, std::size_t limit, const Monitor& monitor);
  /// Adds the files that reach any of `paths`, going by names alone.
  std::vector<std::string> withIncludersByName(std::vector<std::string> paths) const;

  Project& project_;
  const IncludeScan& scan_;
  IncludeResolver resolver_;
  std::unordered_map<std::string, Edges> edges_;
  std::unordered_map<std::string, Policy> policies_;
  Conclusions conclusions_;
};

}  // namespace shaderd::server
