// What surrounds a shader: other files, root folders and settings. The command line and the server share it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/conditions/build_names.h"
#include "server/project/files/file_store.h"
#include "server/project/files/files_by_stem.h"
#include "server/project/settings/compile_commands.h"
#include "server/project/settings/foreign_settings.h"
#include "server/project/settings/settings.h"

namespace shaderd::server {

inline constexpr std::string_view kSettingsFileName = "shaderd.json";
inline constexpr std::string_view kShaderToolsFileName = "shadertoolsconfig.json";
inline constexpr std::string_view kCompileCommandsFileName = "compile_commands.json";

/// Whether a file of this name may hold settings for shaders.
bool isSettingsFile(std::string_view path);

/// Any thread may read settings and files, as long as none changes them.
class Project : private FileObserver {
 public:
  struct SettingsFile {
    /// Where it was found. The file's own path differs if several links lead to it.
    std::string path;
    /// Empty if it cannot be read, which is then the layer's problem.
    std::shared_ptr<const StoredFile> file;
    std::uint64_t revision = 0;
    std::shared_ptr<const SettingsLayer> layer;
  };

  /// Gives the shaders and headers around a path, among which a missing include is looked for.
  using ListingSource = std::function<const FilesByStem&(const std::string& path)>;

  /// Says what the shaders and headers around a path show of a name.
  using CensusSource = std::function<conditions::NameCount(const std::string& path, std::string_view name)>;

  Project(const Disk& disk, ListingSource listingSource,
          FileStore::Revisions revisions = FileStore::Revisions::EditedInPlace);
  Project(const Project&) = delete;
  Project& operator=(const Project&) = delete;

  const Disk& disk() const { return files_.disk(); }
  FileStore& files() { return files_; }
  const FilesByStem& listingAround(const std::string& path) const { return listingSource_(path); }

  void setCensusSource(CensusSource source) { censusSource_ = std::move(source); }
  conditions::NameCount countName(const std::string& path, std::string_view name) const {
    return censusSource_ ? censusSource_(path, name) : conditions::NameCount();
  }

  const std::vector<std::string>& roots() const { return roots_; }
  void setRoots(std::vector<std::string> roots);
  /// The innermost root that holds `path`; empty if none does.
  std::string_view rootOf(std::string_view path) const;

  void setEditorSettings(std::shared_ptr<const SettingsLayer> layer);

  /// From the weakest to the strongest: the hosts' tables, compile_commands.json, shadertoolsconfig.json, the editor's
  /// settings, and the nearest shaderd.json.
  Settings settingsFor(const std::string& path, std::span<const std::shared_ptr<const SettingsLayer>> tables = {});

  /// The nearest shaderd.json; its `file` is null if there is none.
  SettingsFile findSettingsFile(const std::string& path);
  /// Every shaderd.json that has been asked for and still exists, as it is now.
  std::vector<SettingsFile> settingsFilesInUse();

 private:
  void noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) override;
  void noteWorkspaceChanged() override {}

  SettingsFile readSettingsFile(const std::string& path);
  void applyCompileCommands(const std::string& path, Settings& settings);
  void applyShaderToolsConfigs(const std::string& path, Settings& settings);

  FileStore files_;
  ListingSource listingSource_;
  CensusSource censusSource_;
  std::vector<std::string> roots_;
  std::shared_ptr<const SettingsLayer> editorSettings_;

  std::mutex cacheMutex_;
  std::map<std::string, SettingsFile> settingsFiles_;
  std::map<std::string, std::pair<FileStatus, CompileCommands>> compileCommands_;
};

}  // namespace shaderd::server
