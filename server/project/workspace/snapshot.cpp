#include "server/project/workspace/snapshot.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "server/project/files/folder_walk.h"
#include "server/project/hosts/detection.h"
#include "server/project/inference/names.h"
#include "server/project/support/paths.h"

namespace shaderd::server {

Snapshot::Snapshot(const Disk& disk, Executor& executor)
    : project_(
          disk, [this](const std::string& /*path*/) -> const FilesByStem& { return *listing_; },
          FileStore::Revisions::Immutable),
      checkers_(project_, executor),
      index_(project_, checkers_, {}) {
  project_.setCensusSource(
      [this](const std::string& /*path*/, std::string_view name) { return (*takeCensus())[name]; });
}

std::shared_ptr<const NameCounts> Snapshot::takeCensus() {
  const std::lock_guard lock(censusMutex_);
  return std::exchange(isCensusDue_, false) ? census_.update(project_.files(), index_.scan(), project_.roots())
                                            : census_.counts();
}

void Snapshot::apply(WorkspaceChanges changes) {
  if (changes.editorSettings) {
    project_.setEditorSettings(std::move(changes.editorSettings));
    noteSettingsChanged();
  }
  if (changes.roots) {
    setRoots(std::move(*changes.roots));
  }
  for (const std::string& folder : changes.neighbourhoods) {
    if (neighbourhoods_.insert(folder).second) {
      noteFound(listNeighbours(project_.disk(), folder));
    }
  }
  for (auto& [path, buffer] : changes.buffers) {
    setBuffer(path, std::move(buffer));
  }
  noteChanges(project_.files().refresh(changes.touchedPaths));
  touchedPaths_.insert(touchedPaths_.end(), changes.touchedPaths.begin(), changes.touchedPaths.end());
}

void Snapshot::setRoots(std::vector<std::string> roots) {
  for (const std::string& root : project_.roots()) {
    if (std::ranges::count(roots, root) == 0) {
      index_.scan().remove(root);
      std::erase_if(unlistedFolders_, [&root](const std::string& path) { return isWithin(path, root); });
      std::erase_if(unscannedFiles_, [&root](const std::string& path) { return isWithin(path, root); });
    }
  }
  project_.setRoots(std::move(roots));
  programs_.clear();
  hasListedPrograms_ = false;
  noteSettingsChanged();
  // A root that was removed may have held other roots, and open files.
  rescanFolders();
  for (const auto& [path, buffer] : buffers_) {
    unscannedFiles_.insert(path);
  }
}

void Snapshot::setBuffer(const std::string& path, std::optional<WorkspaceChanges::Buffer> buffer) {
  FileStore& files = project_.files();
  const std::shared_ptr<StoredFile> before = files.find(path).file;
  const auto earlier = buffers_.extract(path);
  index_.setLanguageHint(path, buffer ? buffer->languageHint : std::nullopt);
  if (buffer) {
    buffers_[path] = {files.open(path, std::move(buffer->text)), buffer->claim};
  }
  if (earlier) {
    files.close(*earlier.mapped().file);
  }
  const std::shared_ptr<StoredFile> after = files.find(path).file;
  if (isSettingsFile(path) && before != after) {
    noteSettingsChanged();
  }
  if (!before || !after) {
    cameOrWent_.push_back(path);
  }
  unscannedFiles_.insert(path);
  if (before) {
    unscannedFiles_.insert(before->aliases().begin(), before->aliases().end());
  }
}

void Snapshot::noteSettingsChanged() {
  index_.noteSettingsChanged();
  ++workspaceRevision_;
}

void Snapshot::noteChanges(const std::vector<FileStore::Change>& changes) {
  for (const auto& [path, isRewrite] : changes) {
    if (isSettingsFile(path)) {
      noteSettingsChanged();
    }
    if (!isRewrite) {
      cameOrWent_.push_back(path);
    }
    if (index_.scan().entries().contains(path) || programs_.contains(path)) {
      unscannedFiles_.insert(path);
    } else {
      touchedPaths_.push_back(path);
    }
  }
}

bool Snapshot::refreshFiles() {
  const std::vector<FileStore::Change> changes = project_.files().refresh();
  noteChanges(changes);
  return !changes.empty();
}

void Snapshot::rescanFolders() {
  unlistedFolders_.insert(project_.roots().begin(), project_.roots().end());
  for (const std::string& folder : neighbourhoods_) {
    noteFound(listNeighbours(project_.disk(), folder));
  }
}

void Snapshot::findPrograms(bool looksAgain, const Monitor& monitor) {
  if (hasListedPrograms_ && !looksAgain) {
    return;
  }
  for (const std::string& root : project_.roots()) {
    for (std::string& path : listBelow(project_.disk(), root, monitor).programs) {
      if (!mayBeShaderFile(path) && programs_.insert(path).second) {
        unscannedFiles_.insert(std::move(path));
      }
    }
  }
  hasListedPrograms_ = true;
  catchUp(monitor);
}

/// Only a program with an `#include` in one of its shaders can use a name from another file, so no other is kept.
bool Snapshot::includesFromString(const std::string& path) {
  std::shared_ptr<const StoredFile> file = project_.files().find(path).file;
  const bool includes = file && embedsShaders(*file) && !findIncludes(project_.disk(), *file).empty();
  if (!includes) {
    file.reset();
    project_.files().release(path);
  }
  return includes;
}

void Snapshot::noteFound(const std::vector<std::string>& paths) {
  std::vector<std::string> unknown;
  std::ranges::copy_if(paths, std::back_inserter(unknown),
                       [this](const std::string& path) { return !index_.scan().entries().contains(path); });
  // The store may remember that there was no such file.
  noteChanges(project_.files().refresh(unknown));
  unscannedFiles_.insert(unknown.begin(), unknown.end());
}

void Snapshot::examine(const std::string& path) {
  const Disk& disk = project_.disk();
  const std::string root(project_.rootOf(path));
  const FileKind kind = disk.kindOf(path);
  if (kind == FileKind::Absent) {
    const auto& entries = index_.scan().entries();
    for (auto entry = entries.lower_bound(path); entry != entries.end() && entry->first.starts_with(path); ++entry) {
      if (isWithin(entry->first, path)) {
        unscannedFiles_.insert(entry->first);
      }
    }
  } else if (root.empty() || index_.scan().entries().contains(path)) {
    return;
  } else if (kind == FileKind::Folder && !isSkippedByWalk(disk, root, path, true)) {
    unlistedFolders_.insert(path);
  } else if (kind == FileKind::Regular && mayBeShaderFile(path) && !isSkippedByWalk(disk, root, path, false)) {
    unscannedFiles_.insert(path);
  }
}

void Snapshot::rescan(const std::string& path) {
  const auto buffer = buffers_.find(path);
  const IncludeScan::Claim claim = buffer != buffers_.end() ? buffer->second.claim : IncludeScan::Claim::None;
  if (claim != IncludeScan::Claim::None || (mayBeShaderFile(path) && project_.disk().isFile(path))) {
    index_.scan().update(path, claim);
  } else if (programs_.contains(path) && includesFromString(path)) {
    index_.scan().update(path, IncludeScan::Claim::Shader);
  } else {
    index_.scan().remove(path);
  }
}

void Snapshot::catchUp(const Monitor& monitor) {
  isCensusDue_ = true;
  for (; !touchedPaths_.empty(); touchedPaths_.pop_back()) {
    monitor.poll();
    examine(touchedPaths_.back());
  }
  for (; !unlistedFolders_.empty(); unlistedFolders_.erase(unlistedFolders_.begin())) {
    noteFound(listBelow(project_.disk(), *unlistedFolders_.begin(), monitor).shaders);
  }
  const std::size_t total = unscannedFiles_.size();
  for (; !unscannedFiles_.empty(); unscannedFiles_.erase(unscannedFiles_.begin())) {
    monitor.poll();
    monitor.report(total - unscannedFiles_.size(), total);
    rescan(*unscannedFiles_.begin());
  }
  if (const std::vector<std::string> listed = index_.scan().takeListingChanges(); !listed.empty()) {
    listing_ = std::make_shared<const FilesByStem>(index_.scan().listing());
    cameOrWent_.insert(cameOrWent_.end(), listed.begin(), listed.end());
  }
  if (!cameOrWent_.empty()) {
    index_.noteFilesCameOrWent(std::exchange(cameOrWent_, {}));
    project_.files().announceWorkspaceChanged();
    ++workspaceRevision_;
  }
}

}  // namespace shaderd::server
