#include "server/project/index/index.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace shaderd::server {
namespace {

std::unordered_set<const StoredFile*> filesIncludedBy(const Index::Records& records) {
  std::unordered_set<const StoredFile*> files;
  for (const ShaderRecord* record : records) {
    for (const auto& summary : record->summaries) {
      if (summary->file != record->root.get()) {
        files.insert(summary->file);
      }
    }
  }
  return files;
}

std::unordered_set<const StoredFile*> filesReadBy(const Index::Records& records) {
  std::unordered_set<const StoredFile*> files = filesIncludedBy(records);
  for (const ShaderRecord* record : records) {
    files.insert(record->root.get());
  }
  return files;
}

void appendRecords(Index::Records& records, const Index::Records& more) {
  records.insert(records.end(), more.begin(), more.end());
}

}  // namespace

void KnownShaders::add(const Analysis& analysis) {
  if (analysis.settings().variants.size() > 1 || !analysis.shaderNames().empty()) {
    return;
  }
  roots.insert(analysis.root()->identity());
  for (const StoredFile* file : analysis.filesRead()) {
    filesRead.insert(file->identity());
  }
}

Index::Index(Project& project, CheckerPool& checkers, AnalysisChoices choices)
    : project_(project),
      checkers_(checkers),
      choices_(std::move(choices)),
      scan_(project.files()),
      graph_(project, scan_) {}

void Index::noteFilesCameOrWent(std::span<const std::string> paths) {
  if (paths.empty()) {
    return;
  }
  graph_.clear();
  std::unordered_set<Fingerprint> stems;
  for (const std::string& path : paths) {
    stems.insert(fingerprintOfText(stemOf(path)));
    records_.erase(path);
  }
  std::erase_if(records_, [&stems](const auto& entry) {
    return std::ranges::any_of(entry.second->soughtStems, [&stems](Fingerprint stem) { return stems.contains(stem); });
  });
}

void Index::noteSettingsChanged() {
  graph_.clear();
  records_.clear();
}

void Index::setLanguageHint(const std::string& path, std::optional<Language> language) {
  if (language) {
    languageHints_[path] = *language;
  } else {
    languageHints_.erase(path);
  }
}

const ShaderRecord* Index::findRecord(const std::string& path) const {
  const auto found = records_.find(path);
  return found != records_.end() && !found->second->isOutdated(project_) ? found->second.get() : nullptr;
}

Index::Records Index::update(const std::vector<std::string>& paths, const Monitor& monitor, const Visit& visit) {
  Records records;
  std::vector<std::unique_ptr<ShaderRecord>> due;
  std::vector<const StoredFile*> roots;
  for (const std::string& path : paths) {
    const ShaderRecord* record = findRecord(path);
    if (record != nullptr && !(visit.visitor && record->reads(*visit.file))) {
      records.push_back(record);
    } else if (std::shared_ptr<const StoredFile> root = project_.files().find(path).file) {
      roots.push_back(root.get());
      due.push_back(std::make_unique<ShaderRecord>(ShaderRecord{path, std::move(root)}));
    }
  }
  std::mutex recordsMutex;
  checkers_.forEach(roots, monitor, [&](BatchChecker& checker, std::size_t number) {
    ShaderRecord& record = *due[number];
    AnalysisChoices choices = choices_;
    if (const auto hint = languageHints_.find(record.path); hint != languageHints_.end()) {
      choices.languageHint = hint->second;
    }
    const auto add = [&](const Analysis& analysis) {
      record.add(analysis, summaries_);
      if (visit.visitor && std::ranges::count(analysis.filesRead(), visit.file) > 0) {
        visit.visitor(analysis);
      }
    };
    Analysis& first = checker.check(record.root, std::move(choices), monitor);
    add(first);
    checker.forEachOtherVariant(first, monitor, add);
    const std::lock_guard lock(recordsMutex);
    records.push_back(&record);
    records_[record.path] = std::move(due[number]);
  });
  return records;
}

Index::Records Index::findReaders(const StoredFile& file, const KnownShaders& known, const Monitor& monitor,
                                  const Visitor& visit) {
  std::vector<std::string> roots;
  std::vector<std::pair<std::string, const StoredFile*>> headers;
  for (std::string& path : graph_.findPossibleReaders(file, monitor)) {
    monitor.poll();
    const auto entry = scan_.entries().find(path);
    const auto reader =
        entry != scan_.entries().end() && entry->second.isShader ? project_.files().find(path).file : nullptr;
    if (!reader || known.roots.contains(reader->identity())) {
      continue;
    }
    if (graph_.isRoot(path)) {
      roots.push_back(std::move(path));
    } else if (!known.filesRead.contains(reader->identity())) {
      headers.emplace_back(std::move(path), reader.get());
    }
  }
  Records records = update(roots, monitor, {&file, visit});
  const auto covered = headers.empty() ? std::unordered_set<const StoredFile*>() : filesReadBy(records);
  std::vector<std::string> unread;
  for (auto& [path, header] : headers) {
    if (!covered.contains(header)) {
      unread.push_back(std::move(path));
    }
  }
  appendRecords(records, update(unread, monitor, {&file, visit}));
  std::erase_if(records, [&file](const ShaderRecord* record) { return !record->reads(file); });
  return records;
}

std::vector<const FileSummary*> Index::findSummaries(
    const std::function<bool(const StoredFile&, const IncludeScan::Entry&)>& isWanted, const Monitor& monitor) {
  std::unordered_map<const StoredFile*, std::string> wanted;
  Records records;
  for (const auto& [path, entry] : scan_.entries()) {
    monitor.poll();
    const bool isOfInterest = entry.isShader || (entry.isRead && !scan_.filesMentioning(path).empty());
    if (const auto file = isOfInterest ? project_.files().find(path).file : nullptr; file && isWanted(*file, entry)) {
      wanted.emplace(file.get(), path);
    }
    if (const ShaderRecord* record = findRecord(path)) {
      records.push_back(record);
    }
  }
  for (const bool isAlone : {false, true}) {
    const auto covered = filesReadBy(records);
    std::set<std::string> roots;
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): the roots are sorted.
    for (const auto& [file, path] : wanted) {
      monitor.poll();
      if (!covered.contains(file)) {
        roots.insert(isAlone ? path : graph_.findAnyRoot(path));
      }
    }
    appendRecords(records, update({roots.begin(), roots.end()}, monitor, {}));
  }
  std::vector<const FileSummary*> summaries = summariesOf(records);
  std::erase_if(summaries, [&wanted](const FileSummary* summary) { return !wanted.contains(summary->file); });
  return summaries;
}

Index::Records Index::findDiagnosed(const std::set<std::string>& skipped, const Monitor& monitor) {
  std::vector<std::string> roots;
  for (const auto& [path, entry] : scan_.entries()) {
    monitor.poll();
    if (entry.isShader && !skipped.contains(path) && graph_.wantsDiagnostics(path) && graph_.isRoot(path)) {
      roots.push_back(path);
    }
  }
  Records records = update(roots, monitor, {});
  // A header that only a macro or a preamble names looks like a root.
  const auto included = filesIncludedBy(records.empty() ? Records() : updateOpaqueRoots(monitor));
  std::erase_if(records, [&](const ShaderRecord* record) {
    return !record->hasEntryPoint || (record->lacksContext && !graph_.findIncluders(*record->root, monitor).empty()) ||
           (scan_.entries().at(record->path).isHeader && included.contains(record->root.get()));
  });
  std::ranges::sort(records, {}, &ShaderRecord::path);
  return records;
}

Index::Records Index::updateOpaqueRoots(const Monitor& monitor) {
  std::vector<std::string> roots = graph_.findOpaqueFiles(monitor);
  std::erase_if(roots, [this](const std::string& path) { return !graph_.isRoot(path); });
  return update(roots, monitor, {});
}

std::vector<std::string> Index::findIncluders(const StoredFile& header, const Monitor& monitor) {
  std::vector<std::string> includers = graph_.findIncluders(header, monitor);
  // A `#version` must come first, so a file that has one is not worth checking other shaders for.
  if (!includers.empty() || header.markers().first(ScannedDirective::Kind::Version) != nullptr) {
    return includers;
  }
  std::vector<std::pair<bool, std::string>> ranked;
  for (const ShaderRecord* record : updateOpaqueRoots(monitor)) {
    if (record->root.get() != &header && record->hasEntryPoint && record->reads(header)) {
      ranked.emplace_back(scan_.entries().at(record->path).isHeader, record->path);
    }
  }
  std::ranges::sort(ranked);
  for (auto& [isHeader, path] : ranked) {
    includers.push_back(std::move(path));
  }
  return includers;
}

std::set<std::string> Index::findIncludedFiles(const Monitor& monitor) {
  std::set<std::string> paths = graph_.findIncludedFiles(monitor);
  for (const StoredFile* file : filesIncludedBy(updateOpaqueRoots(monitor))) {
    paths.insert(file->path);
  }
  return paths;
}

std::vector<const FileSummary*> summariesOf(const Index::Records& records) {
  std::vector<const FileSummary*> summaries;
  std::unordered_set<const FileSummary*> seen;
  for (const ShaderRecord* record : records) {
    for (const auto& summary : record->summaries) {
      if (seen.insert(summary.get()).second) {
        summaries.push_back(summary.get());
      }
    }
  }
  return summaries;
}

}  // namespace shaderd::server
