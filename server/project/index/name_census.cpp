#include "server/project/index/name_census.h"

#include <utility>

namespace shaderd::server {
namespace {

/// What a file's text shows of each name that its code spells.
std::vector<CensusTaker::Entry> listNamesOf(const StoredFile& file, bool isHeader) {
  std::unordered_map<conditions::NameKey, CensusTaker::Entry> names;
  const conditions::Skeleton skeleton = conditions::readSkeleton(file.text);
  for (const conditions::Skeleton::Step& step : skeleton.steps) {
    for (const conditions::Mention& use : step.uses) {
      names[use.name];
    }
    for (const conditions::DeclaredName& name : step.declarations) {
      for (const conditions::NameKey used : name.head) {
        names[used];
      }
      CensusTaker::Entry& entry = names[name.name];
      entry.isDeclared = true;
      entry.isAlwaysDeclared |= !skeleton.isConditional(step.branch);
      entry.isOffered |= isHeader && name.function == 0 && !skeleton.isConditional(step.branch);
    }
  }
  std::vector<CensusTaker::Entry> entries;
  entries.reserve(names.size());
  for (auto& [name, entry] : names) {
    entry.name = name;
    entries.push_back(entry);
  }
  return entries;
}

}  // namespace

conditions::NameCount NameCounts::operator[](std::string_view name) const {
  const auto found = byName.find(fingerprintOfText(name));
  return found != byName.end() ? found->second : conditions::NameCount();
}

const std::shared_ptr<const NameCounts>& CensusTaker::update(FileStore& files, const IncludeScan& scan,
                                                             std::span<const std::string> roots) {
  std::map<std::string, FileNames> earlier = std::exchange(byPath_, {});
  bool hasChanged = !counts_;
  if (std::exchange(scanRevision_, scan.revision()) != scan.revision()) {
    const std::vector<conditions::NameKey> before = std::exchange(quotedNames_, programs_.find(files.disk(), roots));
    hasChanged |= before != quotedNames_;
  }
  for (const auto& [path, entry] : scan.entries()) {
    const bool isOfInterest = entry.isShader || (entry.isRead && !scan.filesMentioning(path).empty());
    const std::shared_ptr<const StoredFile> file = isOfInterest ? files.find(path).file : nullptr;
    if (!file) {
      continue;
    }
    if (auto known = earlier.extract(path); known && known.mapped().file.lock() == file) {
      byPath_.insert(std::move(known));
    } else {
      byPath_[path] = {file, listNamesOf(*file, entry.isHeader)};
      hasChanged = true;
    }
  }
  if (hasChanged || !earlier.empty()) {
    auto counts = std::make_shared<NameCounts>();
    for (const auto& [path, file] : byPath_) {
      for (const Entry& own : file.names) {
        conditions::NameCount& total = counts->byName[own.name];
        total = {total.files + (own.isAlwaysDeclared ? 0 : 1), total.isDeclared || own.isDeclared,
                 total.isOffered || own.isOffered};
      }
    }
    for (const conditions::NameKey name : quotedNames_) {
      counts->byName[name].isQuoted = true;
    }
    counts_ = std::move(counts);
  }
  return counts_;
}

}  // namespace shaderd::server
