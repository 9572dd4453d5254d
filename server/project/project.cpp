#include "server/project/project.h"

#include <algorithm>
#include <utility>

#include "server/project/support/paths.h"

namespace shaderd::server {

bool isSettingsFile(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  return name == kSettingsFileName || name == kShaderToolsFileName || name == kCompileCommandsFileName;
}

Project::Project(const Disk& disk, ListingSource listingSource, FileStore::Revisions revisions)
    : files_(disk, revisions), listingSource_(std::move(listingSource)) {
  files_.addObserver(*this);
}

void Project::setRoots(std::vector<std::string> roots) {
  roots_ = std::move(roots);
  files_.announceWorkspaceChanged();
}

std::string_view Project::rootOf(std::string_view path) const {
  std::string_view innermost;
  for (const std::string& root : roots_) {
    if (isWithin(path, root) && root.size() > innermost.size()) {
      innermost = root;
    }
  }
  return innermost;
}

void Project::setEditorSettings(std::shared_ptr<const SettingsLayer> layer) {
  editorSettings_ = std::move(layer);
  files_.announceWorkspaceChanged();
}

void Project::noteEdit(const StoredFile& file, const TextEdit& /*edit*/, bool /*changesMarkers*/) {
  if (isSettingsFile(file.path)) {
    files_.announceWorkspaceChanged();
  }
}

Settings Project::settingsFor(const std::string& path, std::span<const std::shared_ptr<const SettingsLayer>> tables) {
  Settings settings;
  for (const std::shared_ptr<const SettingsLayer>& table : tables) {
    applySettings(table, "", path, settings);
  }
  applyCompileCommands(path, settings);
  applyShaderToolsConfigs(path, settings);
  if (editorSettings_) {
    const std::string_view fallback = roots_.empty() ? folderOf(path) : roots_.front();
    applySettings(editorSettings_, std::string(rootOf(path).empty() ? fallback : rootOf(path)), path, settings);
  }
  if (const SettingsFile nearest = findSettingsFile(path); nearest.file) {
    applySettings(nearest.layer, std::string(folderOf(nearest.path)), path, settings);
    settings.sources.push_back(nearest.file->path);
  }
  return settings;
}

Project::SettingsFile Project::findSettingsFile(const std::string& path) {
  for (std::string_view folder = folderOf(path); !folder.empty(); folder = folderOf(folder)) {
    if (SettingsFile found = readSettingsFile(childOf(folder, kSettingsFileName)); found.file) {
      return found;
    }
  }
  return {};
}

std::vector<Project::SettingsFile> Project::settingsFilesInUse() {
  std::vector<SettingsFile> inUse;
  for (const auto& [path, cached] : settingsFiles_) {
    if (SettingsFile current = readSettingsFile(path); current.file && fileNameOf(path) == kSettingsFileName) {
      inUse.push_back(std::move(current));
    }
  }
  return inUse;
}

Project::SettingsFile Project::readSettingsFile(const std::string& path) {
  const FileStore::Lookup found = files_.find(path);
  if (found.kind == FileKind::Absent) {
    return {};
  }
  const std::lock_guard lock(cacheMutex_);
  SettingsFile& cached = settingsFiles_[path];
  if (!found.file) {
    const SettingsProblem problem{.message = "cannot read these settings: " + found.problem};
    cached = {path, std::make_shared<StoredFile>(path, ""), 0,
              std::make_shared<SettingsLayer>(SettingsLayer{.problems = {problem}})};
  } else if (cached.file != found.file || cached.revision != found.file->revision()) {
    const auto parse = fileNameOf(path) == kSettingsFileName ? parseSettings : parseShaderToolsConfig;
    cached = {path, found.file, found.file->revision(), parse(found.file->text.all())};
  }
  return cached;
}

void Project::applyShaderToolsConfigs(const std::string& path, Settings& settings) {
  std::vector<SettingsFile> outermostFirst;
  for (std::string_view folder = folderOf(path); !folder.empty(); folder = folderOf(folder)) {
    if (const SettingsFile found = readSettingsFile(childOf(folder, kShaderToolsFileName)); found.file) {
      outermostFirst.insert(outermostFirst.begin(), found);
      if (const JsonNode* root = found.layer->root.find("root"); root != nullptr && root->text == "true") {
        break;
      }
    }
  }
  std::vector<std::string>& folders = settings.arguments.includePaths;
  const std::ptrdiff_t firstFolder = std::ssize(folders);
  for (const SettingsFile& config : outermostFirst) {
    const std::ptrdiff_t folderCount = std::ssize(folders);
    applySettings(config.layer, std::string(folderOf(config.path)), path, settings);
    // A nearer file takes precedence, so its folders are searched first.
    std::rotate(folders.begin() + firstFolder, folders.begin() + folderCount, folders.end());
    settings.sources.push_back(config.file->path);
  }
}

void Project::applyCompileCommands(const std::string& path, Settings& settings) {
  for (std::string_view folder = folderOf(path); !folder.empty(); folder = folderOf(folder)) {
    for (const std::string_view subfolder : {"", "build"}) {
      const std::string database = childOf(childOf(folder, subfolder), kCompileCommandsFileName);
      const FileStatus status = files_.watch(database);
      if (status.kind != FileKind::Regular) {
        continue;
      }
      const std::lock_guard lock(cacheMutex_);
      auto cached = compileCommands_.find(database);
      if (cached == compileCommands_.end() || cached->second.first != status) {
        std::string problem;
        const auto read = [&](const std::string& file) { return disk().readText(file, problem, kGeneratedFileBytes); };
        CompileCommands commands(read(database).value_or(""), std::string(folderOf(database)), read);
        cached = compileCommands_.insert_or_assign(database, std::pair(status, std::move(commands))).first;
      }
      if (cached->second.second.apply(path, settings)) {
        settings.sources.push_back(database);
      }
      return;
    }
  }
}

}  // namespace shaderd::server
