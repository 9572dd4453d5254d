#include "server/project/index/include_scan.h"

#include <algorithm>
#include <utility>

#include "server/project/hosts/detection.h"
#include "server/project/inference/names.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

IncludeScan::Entry entryOf(const Disk& disk, const StoredFile& file, IncludeScan::Claim claim) {
  const FileRole role = roleFromName(file.path);
  const Markers& markers = file.markers();
  const auto looksLikeShader = [&] {
    return markers.found.hasAny({Marker::GlslSyntax, Marker::HlslSyntax}) ||
           (markers.has(Marker::Main) && markers.has(Marker::GlslWord)) || !detectHosts(disk, file).empty();
  };
  const bool isShader =
      role == FileRole::Shader || role == FileRole::Header || (role != FileRole::Includable && looksLikeShader());
  return {.includes = findIncludes(disk, file),
          .hasComputedInclude = markers.has(Marker::ComputedInclude),
          .isHeader = claim == IncludeScan::Claim::Header || isHeaderLike(file),
          .isShader = claim == IncludeScan::Claim::None ? isShader : claim == IncludeScan::Claim::Shader,
          .isRead = true};
}

}  // namespace

IncludeScan::IncludeScan(FileStore& files, std::span<const std::string> paths) : files_(files) {
  for (const std::string& path : paths) {
    update(path);
  }
}

void IncludeScan::update(const std::string& path, Claim claim) {
  if (claim == Claim::None && roleFromName(path) == FileRole::Includable && filesMentioning(path).empty()) {
    store(path, {});
    return;
  }
  read(path, claim);
  readIncluded(path);
}

void IncludeScan::read(const std::string& path, Claim claim) {
  const std::shared_ptr<const StoredFile> file = files_.find(path).file;
  store(path, entryOf(files_.disk(), file ? *file : *std::make_shared<const StoredFile>(path, ""), claim));
}

void IncludeScan::readIncluded(const std::string& path) {
  std::vector<std::string> includers = {path};
  while (!includers.empty()) {
    const std::string includer = std::move(includers.back());
    includers.pop_back();
    const Entry& entry = entries_.at(includer);
    // Other languages share some extensions, and may have far more text than the shaders.
    if (!entry.isShader && filesMentioning(includer).empty()) {
      files_.release(includer);
    }
    for (const ScannedDirective& include : entry.includes) {
      for (const std::string& included : listing_.like(include.text)) {
        if (!entries_.at(included).isRead && couldMean(include.text, included)) {
          read(included, Claim::None);
          includers.push_back(included);
        }
      }
    }
  }
}

void IncludeScan::store(const std::string& path, Entry entry) {
  const auto [stored, isNew] = entries_.try_emplace(path);
  if (isNew) {
    listing_.add(path, path);
    listingChanges_.push_back(path);
  } else if (stored->second == entry) {
    return;
  }
  ++revision_;
  for (const ScannedDirective& include : stored->second.includes) {
    includers_.remove(include.text, path);
  }
  stored->second = std::move(entry);
  for (const ScannedDirective& include : stored->second.includes) {
    includers_.add(include.text, path);
  }
}

void IncludeScan::remove(const std::string& path) {
  std::vector<std::string> gone;
  if (entries_.contains(path)) {
    gone.push_back(path);
  }
  const std::string prefix = childOf(path, "");
  for (auto entry = entries_.lower_bound(prefix); entry != entries_.end() && entry->first.starts_with(prefix);
       ++entry) {
    gone.push_back(entry->first);
  }
  for (std::string& file : gone) {
    store(file, {});
    entries_.erase(file);
    listing_.remove(file, file);
    listingChanges_.push_back(std::move(file));
    ++revision_;
  }
}

std::vector<std::string> IncludeScan::takeListingChanges() {
  return std::exchange(listingChanges_, {});
}

}  // namespace shaderd::server
