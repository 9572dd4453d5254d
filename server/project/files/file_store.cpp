#include "server/project/files/file_store.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

#include "frontend/preprocess/preamble.h"
#include "server/project/hosts/cut.h"
#include "server/project/inference/names.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

struct Difference {
  std::uint32_t begin;
  std::uint32_t end;
  std::string_view replacement;
};

Difference differenceOf(std::string_view before, std::string_view after) {
  const auto prefix = static_cast<std::uint32_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  before.remove_prefix(prefix);
  after.remove_prefix(prefix);
  const auto suffix =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
  return {prefix, static_cast<std::uint32_t>(prefix + before.size() - suffix), after.substr(0, after.size() - suffix)};
}

}  // namespace

StoredFile::StoredFile(std::string filePath, std::string content)
    : SourceFile{std::move(filePath), SourceText(std::move(content))},
      identity_(path),
      isProgram_(roleFromName(path) == FileRole::Program) {}

StoredFile::StoredFile(std::shared_ptr<const StoredFile> whole, const Cut& cut, std::string excerptName,
                       std::string content)
    : SourceFile{whole->path, SourceText(std::move(content))},
      identity_(whole->identity_),
      whole_(std::move(whole)),
      origin_(&cut),
      excerptName_(std::move(excerptName)) {}

StoredFile::~StoredFile() = default;

const MarkerTracker& StoredFile::markerTracker() const {
  if (isProgram_) {
    static const MarkerTracker kNone{SourceText()};
    return kNone;
  }
  std::call_once(markersOnce_, [this] { markerTracker_.emplace(text); });
  return *markerTracker_;
}

const Cut& StoredFile::cut(const HostSyntax& syntax) const {
  assert(!isExcerpt());
  const std::lock_guard lock(cutsMutex_);
  const auto found = std::ranges::find_if(cuts_, [&syntax](const auto& it) { return it->syntax() == syntax; });
  return found != cuts_.end() ? **found : *cuts_.emplace_back(std::make_unique<Cut>(*this, syntax));
}

const SourceFile& wholeOf(const SourceFile& file) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a file is known by its address, and is never a temporary.
  return file.path == kPreamblePath ? file : StoredFile::of(file).whole();
}

Location inWholeFile(Location location) {
  location.file = location.file != nullptr ? &wholeOf(*location.file) : nullptr;
  return location;
}

std::shared_ptr<const conditions::Skeleton> StoredFile::skeleton() const {
  const std::lock_guard lock(skeletonMutex_);
  if (std::exchange(skeletonRevision_, revision_) != revision_ || !skeleton_) {
    skeleton_ = std::make_shared<const conditions::Skeleton>(conditions::readSkeleton(text));
  }
  return skeleton_;
}

/// `a.vert` and `a.frag` may be links to one text, which their names and folders make into different shaders.
std::string FileStore::identityOf(const std::string& path) const {
  if (hintsFromName(path).stage) {
    return childOf(disk_.realPathOf(std::string(folderOf(path))), fileNameOf(disk_.spellingOnDisk(path)));
  }
  return disk_.realPathOf(path);
}

FileStore::Entry& FileStore::entryFor(const std::string& path) {
  const auto [entry, isNew] = entries_.try_emplace(path);
  if (isNew) {
    entry->second.status = disk_.statusOf(path);
  }
  return entry->second;
}

FileStore::Lookup FileStore::find(const std::string& path) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entryFor(path);
  if (!entry.isRead && entry.status.kind != FileKind::Absent) {
    const FileKind kind = entry.status.kind;
    entry.lookup = kind == FileKind::Regular ? load(path) : Lookup{nullptr, kind, std::string(obstacleOf(kind))};
    entry.isRead = true;
  }
  return entry.lookup;
}

FileStatus FileStore::watch(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return entryFor(path).status;
}

void FileStore::release(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (const std::shared_ptr<StoredFile>& held = entryFor(path).lookup.file; held.use_count() == 1) {
    forget(*std::shared_ptr(held));
  }
}

void FileStore::trim() {
  std::vector<std::shared_ptr<StoredFile>> unused;
  for (const auto& [identity, known] : filesByIdentity_) {
    const long holders = known.use_count();
    if (auto file = known.lock(); file && file->openCount_ == 0 && holders == std::ssize(file->aliases_)) {
      unused.push_back(std::move(file));
    }
  }
  for (const std::shared_ptr<StoredFile>& file : unused) {
    forget(*file);
    for (const std::string& alias : file->aliases_) {
      entries_.erase(alias);
    }
  }
}

std::shared_ptr<StoredFile> FileStore::findByIdentity(const std::string& identity) const {
  const auto known = filesByIdentity_.find(identity);
  return known != filesByIdentity_.end() ? known->second.lock() : nullptr;
}

std::shared_ptr<StoredFile> FileStore::create(std::string path, std::string identity, std::string content) {
  auto file = std::make_shared<StoredFile>(std::move(path), std::move(content));
  file->identity_ = std::move(identity);
  filesByIdentity_[file->identity_] = file;
  return file;
}

FileStore::Lookup FileStore::load(const std::string& path) {
  std::string identity = identityOf(path);
  Lookup lookup{.file = findByIdentity(identity), .kind = FileKind::Regular};
  if (std::optional<std::string> text = lookup.file ? std::nullopt : disk_.readText(path, lookup.problem)) {
    lookup.file = create(disk_.spellingOnDisk(path), std::move(identity), std::move(*text));
  }
  if (lookup.file) {
    lookup.file->aliases_.push_back(path);
  }
  return lookup;
}

void FileStore::forget(StoredFile& file) {
  file.isSuperseded_ = true;
  if (findByIdentity(file.identity_).get() == &file) {
    filesByIdentity_.erase(file.identity_);
  }
  for (const std::string& alias : file.aliases_) {
    if (const auto entry = entries_.find(alias); entry != entries_.end() && entry->second.lookup.file.get() == &file) {
      entry->second = {.status = entry->second.status};
    }
  }
}

std::shared_ptr<StoredFile> FileStore::open(const std::string& path, std::string content) {
  const bool wasSought = entries_.contains(path);
  Entry& entry = entryFor(path);
  std::string identity = identityOf(path);
  std::shared_ptr<StoredFile> file = entry.lookup.file ? entry.lookup.file : findByIdentity(identity);
  bool changesWorkspace = wasSought && !entry.lookup.file;
  if (file && revisions_ == Revisions::EditedInPlace) {
    replace(*file, content);
  } else if (file && file->text.all() != content) {
    forget(*file);
    file.reset();
    changesWorkspace = true;
  }
  if (!file) {
    file = create(path, std::move(identity), std::move(content));
  }
  if (entry.lookup.file != file) {
    file->aliases_.push_back(path);
  }
  entry = {.lookup = {.file = file, .kind = FileKind::Regular}, .status = entry.status, .isRead = true, .isOpen = true};
  ++file->openCount_;
  if (changesWorkspace) {
    announceWorkspaceChanged();
  }
  return file;
}

void FileStore::close(StoredFile& file) {
  assert(file.openCount_ > 0);
  if (--file.openCount_ > 0 || file.isSuperseded_) {
    return;
  }
  for (const std::string& alias : file.aliases_) {
    entryFor(alias).isOpen = false;
  }
  if (!reload(file, file.path)) {
    forget(file);
    for (const std::string& alias : file.aliases_) {
      entries_.erase(alias);
    }
    announceWorkspaceChanged();
  }
}

bool FileStore::reload(StoredFile& file, const std::string& path) {
  std::string problem;
  const std::optional<std::string> text = disk_.readText(path, problem);
  if (text && revisions_ == Revisions::EditedInPlace) {
    replace(file, *text);
    return true;
  }
  return text == file.text.all();
}

void FileStore::replace(StoredFile& file, std::string_view content) {
  const auto [begin, end, replacement] = differenceOf(file.text.all(), content);
  edit(file, begin, end, replacement);
}

void FileStore::edit(StoredFile& file, std::uint32_t begin, std::uint32_t end, std::string_view replacement) {
  assert(revisions_ == Revisions::EditedInPlace);
  if (begin == end && replacement.empty()) {
    return;
  }
  const TextEdit edit = file.text.replace(begin, end, replacement);
  bool changesMarkers = file.markerTracker_ && file.markerTracker_->noteEdit(file.text, edit);
  bool changesIncludes = false;
  std::vector<std::shared_ptr<StoredFile>> excerpts;
  for (const std::unique_ptr<Cut>& cut : file.cuts_) {
    const Cut::Change change = cut->reread();
    changesMarkers |= change.changesShaders;
    changesIncludes |= change.changesIncludes;
    std::ranges::move(cut->liveFiles(), std::back_inserter(excerpts));
  }
  ++file.revision_;
  for (FileObserver* observer : observers_) {
    observer->noteEdit(file, edit, changesMarkers);
  }
  for (const std::shared_ptr<StoredFile>& excerpt : excerpts) {
    replace(*excerpt, excerpt->origin_->textOf(excerpt->excerptName_));
  }
  if (changesIncludes) {
    announceWorkspaceChanged();
  }
}

std::vector<FileStore::Change> FileStore::refresh() {
  std::vector<std::string> changed;
  for (const auto& [path, entry] : entries_) {
    if (disk_.statusOf(path) != entry.status) {
      changed.push_back(path);
    }
  }
  return catchUp(changed);
}

std::vector<FileStore::Change> FileStore::refresh(std::span<const std::string> paths) {
  std::vector<std::string> suspects;
  for (const std::string& path : paths) {
    suspects.push_back(path);
    const std::string prefix = childOf(path, "");
    for (auto entry = entries_.lower_bound(prefix); entry != entries_.end() && entry->first.starts_with(prefix);
         ++entry) {
      suspects.push_back(entry->first);
    }
    if (const std::shared_ptr<StoredFile> file = findByIdentity(path)) {
      suspects.insert(suspects.end(), file->aliases_.begin(), file->aliases_.end());
    }
  }
  return catchUp(suspects);
}

std::vector<FileStore::Change> FileStore::catchUp(const std::vector<std::string>& paths) {
  std::vector<Change> changes;
  bool changesWorkspace = false;
  for (const std::string& path : paths) {
    const auto entry = entries_.find(path);
    if (entry == entries_.end()) {
      continue;
    }
    const FileStatus status = disk_.statusOf(path);
    if (std::exchange(entry->second.status, status) == status) {
      continue;
    }
    const std::shared_ptr<StoredFile> file = entry->second.lookup.file;
    const bool isOpen = file && file->openCount_ > 0;
    const bool isRewrite = file && (isOpen || status.kind == FileKind::Regular) && identityOf(path) == file->identity_;
    changes.push_back({path, isRewrite});
    if (isRewrite && (isOpen || reload(*file, path))) {
      continue;
    }
    changesWorkspace = true;
    if (isOpen) {
      relink(file, path);
      continue;
    }
    if (file) {
      forget(*file);
    }
    entry->second = {.status = status};
    if (status.kind == FileKind::Absent) {
      entries_.erase(entry);
    }
  }
  if (changesWorkspace) {
    announceWorkspaceChanged();
  }
  return changes;
}

void FileStore::relink(const std::shared_ptr<StoredFile>& file, const std::string& path) {
  const bool movesBuffer = entryFor(path).isOpen;
  std::erase_if(file->aliases_, [&](const std::string& alias) {
    Entry& entry = entryFor(alias);
    const bool leaves = movesBuffer ? !entry.isOpen : alias == path;
    if (leaves) {
      entry = {.status = entry.status};
    }
    return leaves;
  });
  if (movesBuffer) {
    filesByIdentity_.erase(file->identity_);
    file->identity_ = identityOf(path);
    filesByIdentity_[file->identity_] = file;
  }
}

void FileStore::announceWorkspaceChanged() {
  for (FileObserver* observer : observers_) {
    observer->noteWorkspaceChanged();
  }
}

void FileStore::addObserver(FileObserver& observer) {
  const std::lock_guard lock(mutex_);
  observers_.push_back(&observer);
}

void FileStore::removeObserver(FileObserver& observer) {
  const std::lock_guard lock(mutex_);
  std::erase(observers_, &observer);
}

}  // namespace shaderd::server
