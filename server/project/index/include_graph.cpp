#include "server/project/index/include_graph.h"

#include <algorithm>
#include <functional>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "server/project/analysis/hosted_settings.h"
#include "server/project/inference/names.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

bool isHeaderByName(std::string_view path) {
  const FileRole role = roleFromName(path);
  return role == FileRole::Header || role == FileRole::Includable;
}

bool preambleIncludes(const Settings& settings) {
  return !settings.library.empty() || std::ranges::any_of(settings.preambles, [](const auto& preamble) {
    const MarkerTracker tracker{SourceText(preamble.second)};
    return tracker.markers().has(Marker::ComputedInclude) ||
           std::ranges::any_of(tracker.markers().directives, &ScannedDirective::isInclude);
  });
}

bool spellsNameOf(const IncludeScan::Entry& entry, std::string_view path) {
  return std::ranges::any_of(entry.includes,
                             [path](const ScannedDirective& include) { return couldMean(include.text, path); });
}

}  // namespace

IncludeGraph::IncludeGraph(Project& project, const IncludeScan& scan)
    : project_(project), scan_(scan), resolver_(project) {}

void IncludeGraph::clear() {
  edges_.clear();
  policies_.clear();
  conclusions_ = {};
}

IncludeGraph::Conclusions& IncludeGraph::conclusions() {
  if (conclusions_.revision != scan_.revision()) {
    conclusions_ = {.revision = scan_.revision()};
  }
  return conclusions_;
}

const std::vector<IncludeGraph::Target>& IncludeGraph::targetsOf(const std::string& path) {
  const std::shared_ptr<const StoredFile> file = project_.files().find(path).file;
  Edges& edges = edges_[path];
  const auto entry = scan_.entries().find(path);
  std::vector<ScannedDirective> directives;
  if (file) {
    directives = entry != scan_.entries().end() && entry->second.isRead ? entry->second.includes
                                                                        : findIncludes(project_.disk(), *file);
  }
  if (edges.directives == directives) {
    return edges.targets;
  }
  edges = {directives};
  if (directives.empty()) {
    return edges.targets;
  }
  const Resolution hosted = resolveHosts(project_, *file, project_.settingsFor(path), {});
  IncludeRules rules = IncludeRules::of(hosted.settings, IncludeGuessing::Workspace);
  rules.syntax = {};
  resolver_.beginRoot(path, rules);
  for (const ScannedDirective& directive : directives) {
    const bool isAngled = directive.kind == ScannedDirective::Kind::AngledInclude;
    if (const auto target = resolver_.resolve({{file.get()}, directive.text, isAngled}).file) {
      edges.targets.push_back({target->path, target->identity()});
    }
  }
  return edges.targets;
}

const IncludeGraph::Policy& IncludeGraph::policyOf(const std::string& path) {
  const auto [policy, isNew] = policies_.try_emplace(path);
  if (isNew) {
    // The tables of hosts are left out, because the scan already lists what a detected host includes.
    const Settings settings = project_.settingsFor(path);
    const auto variantIncludes = [&settings](const Variant& variant) {
      Settings varied = settings;
      variant.apply(varied);
      return preambleIncludes(varied);
    };
    policy->second = {preambleIncludes(settings) || std::ranges::any_of(settings.variants, variantIncludes),
                      settings.hasWorkspaceDiagnostics && !settings.isExcluded};
  }
  return policy->second;
}

std::vector<std::string> IncludeGraph::findDirectIncluders(const std::string& path, std::size_t limit,
                                                           const Monitor& monitor) {
  std::vector<std::string> includers;
  const std::shared_ptr<const StoredFile> file =
      scan_.filesMentioning(path).empty() ? nullptr : project_.files().find(path).file;
  if (!file) {
    return includers;
  }
  for (const std::string& includer : scan_.filesMentioning(path)) {
    monitor.poll();
    if (includer != path && spellsNameOf(scan_.entries().at(includer), path) &&
        std::ranges::count(targetsOf(includer), file->identity(), &Target::identity) > 0) {
      includers.push_back(includer);
    }
    if (includers.size() == limit) {
      break;
    }
  }
  return includers;
}

bool IncludeGraph::isRoot(const std::string& path) {
  const auto entry = scan_.entries().find(path);
  if (entry == scan_.entries().end() || !entry->second.isShader || !entry->second.isHeader) {
    return entry != scan_.entries().end() && entry->second.isShader;
  }
  const auto [verdict, isNew] = conclusions().isRoot.try_emplace(path);
  if (isNew) {
    verdict->second = findDirectIncluders(path, 1, {}).empty();
  }
  return verdict->second;
}

std::vector<std::string> IncludeGraph::findIncluders(const StoredFile& header, const Monitor& monitor) {
  struct Found {
    std::string path;
    int depth = 0;
    bool isShader = false;
    bool isIncluded = false;
  };
  std::vector<Found> found = {{.path = header.path}};
  std::unordered_set<std::string> seen = {header.path};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (std::string& includer : findDirectIncluders(found[next].path, SIZE_MAX, monitor)) {
      found[next].isIncluded = true;
      if (seen.insert(includer).second) {
        const bool isShader = !scan_.entries().at(includer).isHeader;
        found.push_back({std::move(includer), found[next].depth + 1, isShader});
      }
    }
  }
  std::vector<std::tuple<bool, bool, bool, int, std::size_t, std::string>> ranked;
  for (Found& it : found) {
    if (it.depth > 0 && (it.isShader || !it.isIncluded)) {
      // A stub has no entry point of its own, and still gives more context than the body that it includes.
      ranked.emplace_back(isHeaderByName(it.path), it.isIncluded, !it.isShader, it.depth,
                          distanceBetween(it.path, header.path), it.path);
    }
  }
  std::ranges::sort(ranked);
  std::vector<std::string> includers;
  for (auto& rank : ranked) {
    includers.push_back(std::move(std::get<std::string>(rank)));
  }
  return includers;
}

std::string IncludeGraph::findAnyRoot(const std::string& path) {
  std::unordered_set<std::string> seen;
  std::string current = path;
  while (!isRoot(current)) {
    const std::vector<std::string> includers = findDirectIncluders(current, 1, {});
    if (includers.empty() || !seen.insert(current).second) {
      return path;
    }
    current = includers.front();
  }
  return current;
}

std::vector<std::string> IncludeGraph::findNewlyIncluded(const std::string& path, std::set<std::string>& seen) {
  std::vector<std::string> found(seen.insert(path).second ? 1 : 0, path);
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Target& target : targetsOf(found[next])) {
      if (seen.insert(target.path).second) {
        found.push_back(target.path);
      }
    }
  }
  return found;
}

std::set<std::string> IncludeGraph::findIncludedFiles(const Monitor& monitor) {
  std::vector<std::string> pending;
  for (const auto& [path, entry] : scan_.entries()) {
    if (entry.isShader && !entry.includes.empty()) {
      pending.push_back(path);
    }
  }
  std::set<std::string> included;
  while (!pending.empty()) {
    monitor.poll();
    const std::string path = std::move(pending.back());
    pending.pop_back();
    for (const Target& target : targetsOf(path)) {
      if (included.insert(target.path).second) {
        pending.push_back(target.path);
      }
    }
  }
  return included;
}

std::vector<std::string> IncludeGraph::withIncludersByName(std::vector<std::string> paths) const {
  std::unordered_set<std::string> seen;
  std::erase_if(paths, [&seen](const std::string& path) { return !seen.insert(path).second; });
  // Files of one name seem to have the same includers, so each name is looked up once.
  std::unordered_set<std::string> names;
  for (std::size_t next = 0; next < paths.size(); ++next) {
    const std::string name(fileNameOf(paths[next]));
    if (!names.insert(name).second) {
      continue;
    }
    for (const std::string& includer : scan_.filesMentioning(name)) {
      if (!seen.contains(includer) && spellsNameOf(scan_.entries().at(includer), name)) {
        seen.insert(includer);
        paths.push_back(includer);
      }
    }
  }
  return paths;
}

const std::vector<std::string>& IncludeGraph::findOpaqueFiles(const Monitor& monitor) {
  std::optional<std::vector<std::string>>& opaque = conclusions().opaque;
  if (!opaque) {
    std::vector<std::string> paths;
    for (const auto& [path, entry] : scan_.entries()) {
      monitor.poll();
      if (entry.hasComputedInclude || (entry.isShader && policyOf(path).preambleIncludes)) {
        paths.push_back(path);
      }
    }
    opaque = withIncludersByName(std::move(paths));
  }
  return *opaque;
}

std::vector<std::string> IncludeGraph::findPossibleReaders(const StoredFile& file, const Monitor& monitor) {
  std::optional<std::vector<std::string>>& unpredictable = conclusions().unpredictable;
  if (!unpredictable) {
    const auto isUnknown = [this](const ScannedDirective& include) {
      return std::ranges::none_of(scan_.listing().like(include.text),
                                  std::bind_front(couldMean, std::string_view(include.text)));
    };
    std::vector<std::string> paths = findOpaqueFiles(monitor);
    for (const auto& [path, entry] : scan_.entries()) {
      if (std::ranges::any_of(entry.includes, isUnknown)) {
        paths.push_back(path);
      }
    }
    unpredictable = std::move(paths);
  }
  std::vector<std::string> paths = file.aliases();
  paths.insert(paths.end(), unpredictable->begin(), unpredictable->end());
  return withIncludersByName(std::move(paths));
}

}  // namespace shaderd::server
