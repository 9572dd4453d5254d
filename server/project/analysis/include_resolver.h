// Finds the file that an `#include` means.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/hash.h"
#include "server/project/hosts/cut.h"
#include "server/project/project.h"

namespace shaderd::server {

struct ResolvedInclude {
  enum class Route : std::uint8_t { Exact, OtherCase, Guessed };

  std::shared_ptr<const StoredFile> file;
  Route route = Route::Exact;
  /// For a guess, the folder that belongs among the include paths.
  std::string folder;
  /// Why what has that name cannot be read.
  std::string problem;
  /// Whether it was looked for among all the files of the workspace.
  bool usesListing = false;
  /// What the host's reader makes of the file, if anything. It holds until that is edited.
  const HostedShader* header = nullptr;
};

/// How far to look once the settings have led nowhere.
enum class IncludeGuessing : std::uint8_t { None, EnclosingFolders, Workspace };

/// The part of the settings that decides what an `#include` means.
struct IncludeRules {
  std::vector<std::string> includePaths;
  std::vector<PathMapping> pathMappings;
  std::vector<std::string> suffixes;
  IncludeGuessing guessing = IncludeGuessing::None;
  /// How included files are cut, and the name of the shader that includes them.
  HostSyntax syntax;
  std::string shader;
  /// As in `HostFiles`.
  std::vector<std::string> installedFolders;
  std::vector<std::string> placeholders;

  static IncludeRules of(const Settings& settings, IncludeGuessing guessing, std::string shader = {}) {
    return {settings.arguments.includePaths,
            settings.pathMappings,
            settings.includeSuffixes,
            guessing,
            settings.syntax,
            std::move(shader),
            settings.hostFiles.folders,
            settings.hostFiles.placeholders};
  }
  /// Null if an included file is read as it is.
  const Cut* cutOf(const StoredFile& file) const;
  bool operator==(const IncludeRules&) const = default;
};

/// What resolving the includes of one root has depended on.
struct IncludeLog {
  /// Compared by address, also with a plain pointer.
  struct ByAddress {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the library chooses the name.
    bool operator()(const auto& first, const auto& second) const {
      return std::less<const SourceFile*>()(std::to_address(first), std::to_address(second));
    }
  };

  std::set<std::shared_ptr<const StoredFile>, ByAddress> found;
  /// Of the stem of each name that was sought. Only a file with such a stem can change a result by appearing.
  std::set<Fingerprint> soughtStems;
  bool usesListing = false;

  void merge(const IncludeLog& other);
};

/// Remembers its answers, also from one root to the next, until files come or go.
class IncludeResolver : public FileSystem, private FileObserver {
 public:
  explicit IncludeResolver(Project& project);
  ~IncludeResolver() override;
  IncludeResolver(const IncludeResolver&) = delete;
  IncludeResolver& operator=(const IncludeResolver&) = delete;

  /// Starts a new log.
  void beginRoot(const std::string& rootPath, const IncludeRules& rules);

  /// Tries, in order: the folders of the include stack, unless the name is angled; path mappings and include paths;
  /// those folders for an angled name; the folder that the includer is a link into; the first ones in any letter case;
  /// and then guesses. Folders and devices are passed over.
  ResolvedInclude resolve(const IncludeRequest& request);

  IncludeResult findInclude(const IncludeRequest& request) override;

  const IncludeLog& log() const { return log_; }

 private:
  void noteEdit(const StoredFile& /*file*/, const TextEdit& /*edit*/, bool /*changesMarkers*/) override {}
  void noteWorkspaceChanged() override;

  /// For an excerpt of the includer's own file, and for a file that may be missing.
  std::optional<ResolvedInclude> resolveGenerated(const IncludeRequest& request);
  /// Turns a file that was found into what the shader reads of it, and logs both.
  ResolvedInclude accept(ResolvedInclude resolved);
  /// With their patterns expanded.
  const std::vector<std::string>& includeFolders() const;
  ResolvedInclude search(std::span<const std::string> includers, const std::string& name,
                         const IncludeRequest& request);
  /// The paths of the include stack down to the root, with one file for each folder.
  std::vector<std::string> includersOf(const IncludeRequest& request) const;
  std::vector<std::string> candidates(std::span<const std::string> includers, const std::string& name,
                                      bool isAngled) const;
  void addMapped(const PathMapping& mapping, std::string_view name, std::vector<std::string>& paths) const;
  ResolvedInclude guess(const std::string& includer, const std::string& name);

  Project& project_;
  std::string rootPath_;
  IncludeRules rules_;
  mutable std::optional<std::vector<std::string>> includeFolders_;
  IncludeLog log_;
  /// The excerpts that it has given out for this root. No store keeps them.
  std::set<std::shared_ptr<const StoredFile>> excerpts_;
  /// By all that a search depends on besides the rules.
  std::map<std::string, ResolvedInclude> answers_;
};

}  // namespace shaderd::server
