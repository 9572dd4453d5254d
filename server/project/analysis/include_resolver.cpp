#include "server/project/analysis/include_resolver.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <tuple>

#include "frontend/lex/characters.h"
#include "frontend/preprocess/preamble.h"
#include "frontend/support/letter_case.h"
#include "server/project/files/path_patterns.h"
#include "server/project/hosts/detection.h"
#include "server/project/inference/names.h"
#include "server/project/support/glob.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// The last in alphabetical order, which among versions of a package tends to be the newest.
template <typename Predicate>
std::optional<std::string> findInFolder(const Disk& disk, const std::string& folder, const Predicate& accepts) {
  std::optional<std::string> found;
  for (const FolderEntry& entry : disk.listFolder(folder)) {
    if (accepts(entry.name)) {
      found = std::max(found.value_or(""), childOf(folder, entry.name));
    }
  }
  return found;
}

std::optional<std::string> findInAnyCase(const Disk& disk, const std::string& path) {
  if (folderOf(path).empty() || disk.kindOf(path) != FileKind::Absent) {
    return path;
  }
  const std::optional<std::string> folder = findInAnyCase(disk, std::string(folderOf(path)));
  const std::string wanted = lowerCase(fileNameOf(path));
  return folder ? findInFolder(disk, *folder, [&](std::string_view name) { return lowerCase(name) == wanted; })
                : std::nullopt;
}

std::optional<std::string> expandLastName(const Disk& disk, const std::string& folder) {
  const std::string_view pattern = fileNameOf(folder);
  if (pattern.find('*') == std::string_view::npos) {
    return folder;
  }
  return findInFolder(disk, std::string(folderOf(folder)),
                      [&](std::string_view name) { return matchesGlob(pattern, name); });
}

/// The last in alphabetical order of all that match, or nothing. The headers of two versions must not mix.
std::string findNewestFolder(const Disk& disk, const std::vector<std::string>& patterns) {
  std::string newest;
  for (const std::string& pattern : patterns) {
    const std::string absolute =
        pattern.starts_with("~/") ? resolvePath(disk.homeFolder(), pattern.substr(2)) : pattern;
    for (const std::string& folder : expandPathPattern(disk, absolute, FileKind::Folder)) {
      newest = std::max(newest, folder);
    }
  }
  return newest;
}

/// If `folder` is a link, `..` leads out of the folder that it stands for, as it does for other compilers.
std::string resolveBeside(const Disk& disk, std::string_view folder, const std::string& name) {
  std::string path = resolvePath(folder, name);
  if (name.find("../") == std::string::npos) {
    return path;
  }
  const std::string physical = resolvePath(disk.realPathOf(std::string(folder)), name);
  return physical != path && disk.isFile(physical) && !disk.isSameFile(physical, path) ? physical : path;
}

/// Where the system ignores letter case, an include is found under a name that would fail elsewhere.
bool differsOnlyInCase(const std::string& path, const std::string& name) {
  const std::string ending = resolvePath("/", name);
  return !path.ends_with(ending) && lowerCase(path).ends_with(lowerCase(ending));
}

/// A file of nothing but line comments stands where a host will put its own.
bool isPlaceholder(const StoredFile& file) {
  constexpr std::size_t kLongestPlaceholder = 1024;
  return file.text.size() <= kLongestPlaceholder &&
         std::ranges::all_of(split(file.text.all(), '\n'),
                             [](std::string_view line) { return trim(line).empty() || trim(line).starts_with("//"); });
}

/// The shader that a package's manifest names, or nothing.
std::string entryOfPackage(const StoredFile& manifest) {
  std::vector<SettingsProblem> problems;
  const JsonNode root = parseJsonc(manifest.text.all(), problems);
  for (const std::string_view key : {"glslify", "main"}) {
    const JsonNode* entry = root.find(key);
    if (entry != nullptr && entry->kind == JsonNode::Kind::String && !entry->text.ends_with(".js")) {
      return resolvePath(folderOf(manifest.path), entry->text);
    }
  }
  return {};
}

}  // namespace

const Cut* IncludeRules::cutOf(const StoredFile& file) const {
  // A module of a program may export a shader's text.
  const Host* host = isModuleOfGlsl(file.path) ? findHostOfProgram(file.path) : nullptr;
  return host != nullptr || syntax ? &file.cut(host != nullptr ? host->syntax() : syntax) : nullptr;
}

void IncludeLog::merge(const IncludeLog& other) {
  found.insert(other.found.begin(), other.found.end());
  soughtStems.insert(other.soughtStems.begin(), other.soughtStems.end());
  usesListing |= other.usesListing;
}

IncludeResolver::IncludeResolver(Project& project) : project_(project) {
  project_.files().addObserver(*this);
}

IncludeResolver::~IncludeResolver() {
  project_.files().removeObserver(*this);
}

void IncludeResolver::beginRoot(const std::string& rootPath, const IncludeRules& rules) {
  constexpr std::size_t kMaxAnswers = 10'000;
  const auto searchOf = [](const IncludeRules& it) {
    return std::tie(it.includePaths, it.pathMappings, it.suffixes, it.guessing, it.installedFolders);
  };
  if (searchOf(rules) != searchOf(rules_) || answers_.size() > kMaxAnswers) {
    noteWorkspaceChanged();
  }
  rules_ = rules;
  rootPath_ = rootPath;
  log_ = {};
  excerpts_.clear();
}

void IncludeResolver::noteWorkspaceChanged() {
  answers_.clear();
  includeFolders_.reset();
}

const std::vector<std::string>& IncludeResolver::includeFolders() const {
  if (!includeFolders_) {
    std::vector<std::string>& folders = includeFolders_.emplace();
    for (const std::string& path : rules_.includePaths) {
      if (isPathPattern(path)) {
        std::ranges::move(expandPathPattern(project_.disk(), path, FileKind::Folder), std::back_inserter(folders));
      } else {
        folders.push_back(path);
      }
    }
    if (const std::string installed = findNewestFolder(project_.disk(), rules_.installedFolders); !installed.empty()) {
      folders.push_back(installed);
    }
  }
  return *includeFolders_;
}

void IncludeResolver::addMapped(const PathMapping& mapping, std::string_view name,
                                std::vector<std::string>& paths) const {
  std::string prefix = mapping.prefix;
  std::string target = mapping.folder;
  // A prefix has lost the dots and slashes at its start, and so does the name that is compared with it.
  const std::string normal = resolvePath("/", name).substr(1);
  name = !prefix.empty() && name.starts_with('.') ? normal : name.substr(name.starts_with('/') ? 1 : 0);
  if (prefix.ends_with('*') && name.starts_with(prefix.substr(0, prefix.size() - 1))) {
    const std::string_view rest = name.substr(prefix.size() - 1);
    const std::string_view captured = rest.substr(0, rest.find('/'));
    prefix.replace(prefix.size() - 1, 1, captured);
    if (const std::size_t placeholder = target.find("$1"); placeholder != std::string::npos) {
      target.replace(placeholder, 2, captured);
    }
  }
  // One that ends in punctuation, as `engine:` does, needs no slash after it.
  if (!prefix.empty() && !(isWordCharacter(prefix.back()) ? isWithin(name, prefix) : name.starts_with(prefix))) {
    return;
  }
  for (std::string_view base = folderOf(rootPath_); !base.empty(); base = isAbsolute(target) ? "" : folderOf(base)) {
    if (const std::optional<std::string> folder = expandLastName(project_.disk(), resolvePath(base, target))) {
      paths.push_back(resolvePath(*folder, "./" + std::string(name.substr(prefix.size()))));
    }
  }
}

std::vector<std::string> IncludeResolver::includersOf(const IncludeRequest& request) const {
  std::vector<std::string> paths;
  const auto add = [&paths](const std::string& path) {
    // The preamble is in no folder, and includes as the root file would.
    if (!folderOf(path).empty() && std::ranges::count(paths, folderOf(path), folderOf) == 0) {
      paths.push_back(path);
    }
  };
  for (const SourceFile* includer : request.includers) {
    add(includer->path);
  }
  add(rootPath_);
  return paths.empty() ? std::vector{rootPath_} : paths;
}

std::vector<std::string> IncludeResolver::candidates(std::span<const std::string> includers, const std::string& name,
                                                     bool isAngled) const {
  std::vector<std::string> paths;
  const auto addBesideIncluders = [&] {
    for (const std::string& includer : includers) {
      paths.push_back(resolveBeside(project_.disk(), folderOf(includer), name));
    }
  };
  if (!isAngled) {
    addBesideIncluders();
  }
  for (const PathMapping& mapping : rules_.pathMappings) {
    addMapped(mapping, name, paths);
  }
  for (const std::string& folder : includeFolders()) {
    paths.push_back(resolvePath(folder, "./" + name));
  }
  if (isAngled) {
    addBesideIncluders();
  }

  const std::size_t plainCount = paths.size();
  for (const std::string& suffix : rules_.suffixes) {
    for (std::size_t index = 0; index < plainCount; ++index) {
      paths.push_back(paths[index] + suffix);
    }
  }
  return paths;
}

std::optional<ResolvedInclude> IncludeResolver::resolveGenerated(const IncludeRequest& request) {
  const bool isOptional = request.spelling.starts_with(kOptionalMark);
  const auto includer =
      std::ranges::find_if(request.includers, [](const SourceFile* it) { return it->path != kPreamblePath; });
  if ((!isOptional && !request.spelling.starts_with(kExcerptMark)) || includer == request.includers.end()) {
    return std::nullopt;
  }
  const StoredFile& file = StoredFile::of(**includer);
  const Cut& cut = file.isExcerpt() ? file.origin() : file.cut(rules_.syntax);
  const std::string name(request.spelling.substr(1));
  if (!isOptional) {
    const bool isExcerpt = request.isAngled && cut.reading().findExcerpt(name) != nullptr;
    return isExcerpt ? std::optional(ResolvedInclude{cut.fileOf(name)}) : std::nullopt;
  }
  ResolvedInclude found = resolve({request.includers, name, request.isAngled, true});
  const bool isMissing = !found.file || &found.file->whole() == &file.whole();
  return isMissing ? ResolvedInclude{cut.emptyFile()}
                   : ResolvedInclude{.file = std::move(found.file), .header = found.header};
}

ResolvedInclude IncludeResolver::accept(ResolvedInclude resolved) {
  if (!resolved.file) {
    return resolved;
  }
  log_.found.insert(resolved.file);
  const Cut* cut = rules_.cutOf(*resolved.file);
  resolved.header = cut != nullptr ? cut->findHeader(rules_.shader) : nullptr;
  if (resolved.header != nullptr) {
    resolved.file = *excerpts_.insert(cut->fileOf(resolved.header->excerpt)).first;
  }
  return resolved;
}

ResolvedInclude IncludeResolver::resolve(const IncludeRequest& request) {
  constexpr std::size_t kLongestName = 4096;
  if (request.spelling.size() > kLongestName) {
    return {};
  }
  if (std::optional<ResolvedInclude> generated = resolveGenerated(request)) {
    excerpts_.insert(generated->file);
    return std::move(*generated);
  }
  std::string name(request.spelling);
  std::replace(name.begin(), name.end(), '\\', '/');
  const std::vector<std::string> includers = includersOf(request);
  std::string key = std::string(request.isAngled ? "<" : "\"") + (request.isProbe ? "?" : " ") + name;
  key.append(1, '\0').append(folderOf(rootPath_)).append(1, '\0').append(fileNameOf(includers.front()));
  for (const std::string& includer : includers) {
    key.append(1, '\0').append(folderOf(includer));
  }
  auto answer = answers_.find(key);
  if (answer == answers_.end()) {
    answer = answers_.emplace(std::move(key), search(includers, name, request)).first;
  }
  const ResolvedInclude& resolved = answer->second;
  log_.soughtStems.insert(fingerprintOfText(stemOf(name)));
  log_.usesListing |= resolved.usesListing;
  return accept(resolved);
}

ResolvedInclude IncludeResolver::search(std::span<const std::string> includers, const std::string& name,
                                        const IncludeRequest& request) {
  const Disk& disk = project_.disk();
  const std::string& includer = includers.front();
  const std::vector<std::string> paths = candidates(includers, name, request.isAngled);
  std::string obstacle;
  for (const std::string& path : paths) {
    FileStore::Lookup found = project_.files().find(path);
    if (found.file && path.ends_with("/package.json") && !name.ends_with("package.json")) {
      const std::string entry = entryOfPackage(*found.file);
      if (auto file = entry.empty() ? nullptr : project_.files().find(entry).file) {
        return {.file = std::move(file)};
      }
    } else if (found.kind == FileKind::Regular) {
      const bool isOtherCase = found.file && found.file->path != path && !isAbsolute(name) &&
                               differsOnlyInCase(disk.spellingOnDisk(path), name);
      return {.file = std::move(found.file),
              .route = isOtherCase ? ResolvedInclude::Route::OtherCase : ResolvedInclude::Route::Exact,
              .problem = std::move(found.problem)};
    }
    obstacle = obstacle.empty() ? found.problem : obstacle;
  }
  if (auto file = project_.files().find(resolvePath(folderOf(disk.realPathOf(includer)), name)).file) {
    return {.file = std::move(file)};
  }
  for (const std::string& path : paths) {
    const std::optional<std::string> actual =
        path.ends_with("/package.json") ? std::nullopt : findInAnyCase(disk, path);
    if (auto file = actual ? project_.files().find(*actual).file : nullptr) {
      return {.file = std::move(file), .route = ResolvedInclude::Route::OtherCase};
    }
  }
  ResolvedInclude guessed =
      rules_.guessing == IncludeGuessing::None || request.isProbe ? ResolvedInclude() : guess(includer, name);
  return guessed.file ? guessed : ResolvedInclude{.problem = std::move(obstacle), .usesListing = guessed.usesListing};
}

ResolvedInclude IncludeResolver::guess(const std::string& includer, const std::string& name) {
  const auto guessed = [&](std::string_view folder) {
    return ResolvedInclude{.file = project_.files().find(resolvePath(folder, "./" + name)).file,
                           .route = ResolvedInclude::Route::Guessed,
                           .folder = std::string(folder)};
  };
  const std::string_view root = project_.rootOf(includer);
  for (std::string_view folder = folderOf(includer); isWithin(folder, root); folder = folderOf(folder)) {
    if (ResolvedInclude found = guessed(folder); found.file) {
      return found;
    }
  }
  if (rules_.guessing != IncludeGuessing::Workspace) {
    return {};
  }
  if (name.starts_with("../")) {
    return {.usesListing = true};
  }
  const std::string ending = resolvePath("/", name);
  std::vector<std::string_view> folders;
  for (const std::string_view path : project_.listingAround(rootPath_).like(name)) {
    if (path.ends_with(ending)) {
      folders.push_back(path.substr(0, path.size() - ending.size()));
    }
  }
  ResolvedInclude found = folders.size() == 1 ? guessed(folders.front()) : ResolvedInclude();
  found.usesListing = true;
  return found;
}

IncludeResult IncludeResolver::findInclude(const IncludeRequest& request) {
  const ResolvedInclude resolved = resolve(request);
  const auto isOfHost = [&request](const std::string& prefix) {
    return matchesIncludePrefix(request.spelling, request.isAngled, prefix);
  };
  if (resolved.file && std::ranges::any_of(rules_.placeholders, isOfHost) && isPlaceholder(resolved.file->whole())) {
    return {};
  }
  IncludeResult result{.file = resolved.file, .remark = resolved.problem};
  if (resolved.file && resolved.route == ResolvedInclude::Route::OtherCase) {
    result.remark = "the file is spelled '" +
                    relativePath(resolved.file->path, folderOf(includersOf(request).front())) +
                    "', and letter case matters on some systems";
  } else if (resolved.file && resolved.route == ResolvedInclude::Route::Guessed) {
    const std::string_view root = project_.rootOf(resolved.folder);
    result.remark = "found in '" + (root.empty() ? resolved.folder : relativePath(resolved.folder, root)) +
                    "', which is not among the include paths";
    result.isGuess = true;
  }
  return result;
}

}  // namespace shaderd::server
