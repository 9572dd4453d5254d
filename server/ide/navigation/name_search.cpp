#include "server/ide/navigation/name_search.h"

#include <algorithm>
#include <iterator>

#include "frontend/conditions/covering.h"
#include "server/project/analysis/includers.h"
#include "server/project/hosts/detection.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

using SpellingRole = conditions::Spelling::Role;

/// In how many shaders a file is checked for the spellings that stay unresolved.
constexpr std::size_t kMaxRootsPerFile = 4;
/// In how many files a search for references lets the uses meet other declarations. A rename does so in all.
constexpr std::size_t kMaxFilesForAlternatives = 16;

bool isInBranch(const StoredFile& file, std::uint32_t offset) {
  return conditions::hasConditionals(file.text.all()) &&
         file.skeleton()->isConditional(file.skeleton()->branchAt(offset));
}

bool hasBranches(const StoredFile& file) {
  return conditions::hasConditionals(file.text.all()) &&
         std::ranges::any_of(std::span(file.skeleton()->branches).subspan(1),
                             [](const auto& it) { return !it.isGuard; });
}

/// The places of a whole file, in the texts that an analysis reads of it. `held` keeps those alive.
std::vector<Location> placesInTexts(const Analysis& analysis, std::vector<Location> places,
                                    std::set<std::shared_ptr<const StoredFile>>& held) {
  for (Location& place : places) {
    place.file = held.insert(analysis.textAt(StoredFile::of(*place.file), place.begin)).first->get();
  }
  return places;
}

bool isForced(const conditions::Configuration& configuration) {
  return !configuration.forcedBranches.empty();
}

}  // namespace

NameStart NameStart::at(const Document& document, const Location& spelling, bool isLocal) {
  NameStart start{std::string(spelling.file->text.slice(spelling.begin, spelling.end)),
                  document.context(),
                  {spelling.begin, spelling.end}};
  const Item* item = isLocal ? document.program().positionAt(document.file(), spelling.begin).item : nullptr;
  if (item != nullptr && item->segments.size() == 1) {
    const Location whole = item->segments.front().span.location();
    start.scope = {whole.begin, whole.end};
  }
  return start;
}

NameSearch::NameSearch(Index& index, const Monitor& monitor, NameStart start, std::string newName, KnownShaders known)
    : index_(index),
      monitor_(monitor),
      start_(std::move(start)),
      known_(std::move(known)),
      place_{index.project().files().find(start_.context.choices.header).file.get(), start_.range.begin,
             start_.range.end},
      graph_(start_.name, std::move(newName)),
      isLocal_(start_.scope.has_value()) {}

bool NameSearch::isInScope(const Location& place) const {
  return !isLocal_ || (StoredFile::of(*place.file).identity() == StoredFile::of(*place_.file).identity() &&
                       start_.scope->contains(place.begin));
}

void NameSearch::run() {
  if (place_.file == nullptr) {
    return;
  }
  addRoot(start_.context.root);
  reach_.insert(StoredFile::of(*place_.file).shared_from_this());
  if (renames() || isLocal_) {
    runJobs({{start_.context.root, StoredFile::of(*place_.file).shared_from_this()}});
  }
  addReaders();
  for (bool hasGrown = true; hasGrown;) {
    const std::size_t rootCount = roots_.size();
    resolveSpellings();
    tryAlternatives();
    linkDirectives();
    linkStageEnds();
    hasGrown = addReaders() || roots_.size() > rootCount;
  }
  addLoneHeaders();
}

bool NameSearch::addReaders() {
  const std::vector<const NameGraph::Node*> nodes = graph_.nodesWith(place_);
  isLocal_ =
      isLocal_ && std::ranges::all_of(nodes, [this](const NameGraph::Node* node) { return isInScope(node->place); });
  std::vector<const StoredFile*> files;
  for (const NameGraph::Node* node : nodes) {
    // Another includer may tie a use to a declaration of its own, which only a rename has to know.
    const StoredFile& file = StoredFile::of(*node->place.file);
    if (!isLocal_ && (renames() || node->declares != Meanings()) && expanded_.insert(file.identity()).second) {
      files.push_back(&file);
    }
  }
  for (const StoredFile* file : files) {
    addReadersOf(*file);
  }
  if (!files.empty()) {
    rootsByFile_.clear();
  }
  return !files.empty();
}

void NameSearch::addReadersOf(const StoredFile& file) {
  KnownShaders passedOver = known_;
  if (!renames()) {
    // The caller has answered for its shaders only about the first declaration.
    known_.roots.clear();
  }
  const Index::Visitor visit = [this](const Analysis& analysis) { addCheck(analysis); };
  const Index::Records records = index_.findReaders(file, passedOver, monitor_, renames() ? visit : Index::Visitor());
  for (const ShaderRecord* record : records) {
    addRoot(record->path);
    for (const auto& summary : record->summaries) {
      readers_[summary->file->identity()].insert(record->path);
      if (renames()) {
        known_.filesRead.insert(summary->file->identity());
      }
    }
    if (renames()) {
      known_.roots.insert(record->root->identity());
    }
  }
  for (const FileSummary* summary : summariesOf(records)) {
    reach_.insert(summary->file->shared_from_this());
    if (!renames()) {
      addSummary(*summary);
    }
  }
  for (const std::string& includer : index_.graph().findIncluders(file, monitor_)) {
    addRoot(includer);
  }
}

void NameSearch::addRoot(const std::string& path) {
  if (!roots_.insert(path).second) {
    return;
  }
  for (const std::string& included : index_.graph().findNewlyIncluded(path, scannedPaths_)) {
    if (std::shared_ptr<const StoredFile> file = index_.project().files().find(included).file) {
      reach_.insert(std::move(file));
    }
  }
}

void NameSearch::checkRoots(const std::vector<std::string>& paths) {
  std::vector<Job> jobs;
  for (const std::string& path : paths) {
    if (std::shared_ptr<const StoredFile> file =
            roots_.contains(path) ? nullptr : index_.project().files().find(path).file) {
      addRoot(path);
      jobs.push_back({path, std::move(file)});
    }
  }
  runJobs(std::move(jobs));
  rootsByFile_.clear();
}

void NameSearch::addCheck(const Analysis& analysis) {
  graph_.add(analysis);
  const std::lock_guard lock(mutex_);
  for (const StoredFile* file : analysis.filesRead()) {
    reach_.insert(file->shared_from_this());
  }
}

void NameSearch::addSummary(const FileSummary& summary) {
  const std::uint32_t name = SymbolKey({}, graph_.name()).name;
  for (const FileSummary::Use& use : summary.uses) {
    if (use.symbol.name != name) {
      continue;
    }
    const Location first{use.symbol.file, use.symbol.offset,
                         static_cast<std::uint32_t>(use.symbol.offset + graph_.name().size())};
    graph_.link(summary.locate(use.range), first);
    graph_.declare(first, Meaning::Variable);
    if (use.isDeclaration) {
      graph_.declare(summary.locate(use.range), Meaning::Variable);
    }
  }
}

/// A header that nothing includes may use what other headers declare, in a shader that is not at hand.
void NameSearch::addLoneHeaders() {
  const auto isInHeader = [](const NameGraph::Node* node) {
    return node->declares.hasAny({Meaning::Variable, Meaning::Function}) &&
           isHeaderLike(StoredFile::of(*node->place.file));
  };
  if (!renames() || std::ranges::none_of(graph_.nodesWith(place_), isInHeader)) {
    return;
  }
  std::vector<std::string> paths;
  for (const auto& [path, entry] : index_.scan().entries()) {
    const auto file = entry.isShader && entry.isHeader ? index_.project().files().find(path).file : nullptr;
    if (file && !file->markers().hasEntryPoint() && !reach_.contains(file) && !graph_.spellingsIn(*file).empty()) {
      paths.push_back(path);
    }
  }
  std::erase_if(paths, [this](const std::string& path) {
    const auto file = index_.project().files().find(index_.graph().findAnyRoot(path)).file;
    return !file || file->markers().hasEntryPoint() || !isHeaderLike(*file);
  });
  checkRoots(paths);
}

const std::vector<std::string>& NameSearch::rootsOf(const StoredFile& file) {
  const auto [entry, isNew] = rootsByFile_.try_emplace(file.identity());
  std::vector<std::string>& roots = entry->second;
  if (!isNew) {
    return roots;
  }
  std::vector<std::string> all = index_.graph().findIncluders(file, monitor_);
  all.push_back(file.path);
  std::erase_if(all, [this](const std::string& path) { return !roots_.contains(path); });
  const std::set<std::string>& readers = readers_[file.identity()];
  std::ranges::copy_if(readers, std::back_inserter(all),
                       [&all](const std::string& path) { return std::ranges::count(all, path) == 0; });
  if (&file == place_.file || std::ranges::count(all, start_.context.root) > 0) {
    roots.push_back(start_.context.root);
  }
  const auto firstReader = std::ranges::find_if(all, [&](const std::string& path) { return readers.contains(path); });
  std::vector<std::size_t> order = orderOfTrials(all.size());
  order.insert(order.begin(), firstReader != all.end() ? 1 : 0, firstReader - all.begin());
  std::set<std::string> seen(roots.begin(), roots.end());
  for (const std::size_t index : order) {
    if (seen.insert(all[index]).second) {
      roots.push_back(all[index]);
    }
  }
  return roots;
}

std::vector<Location> NameSearch::findUnresolved(const StoredFile& file) {
  // The index knows no locals, but outside of conditionals it has seen all that a reference could be.
  const auto readers = readers_.find(file.identity());
  const bool isIndexed = !renames() && ((readers != readers_.end() && !readers->second.empty()) ||
                                        known_.filesRead.contains(file.identity()));
  std::vector<Location> places;
  if (isIndexed && !conditions::hasConditionals(file.text.all())) {
    return places;
  }
  for (const conditions::Spelling& spelling : graph_.spellingsIn(file)) {
    const Location place{&file, spelling.range.begin, spelling.range.end};
    if ((spelling.role == SpellingRole::Code || spelling.role == SpellingRole::Definition) && isInScope(place) &&
        !graph_.isResolved(file, spelling) &&
        (isInBranch(file, place.begin) ? !file.skeleton()->isSwitchedOff(file.skeleton()->branchAt(place.begin))
                                       : !isIndexed)) {
      places.push_back(place);
    }
  }
  return places;
}

/// Where the new name is spelled in a branch, so that a clash with it may show only there.
std::vector<Location> NameSearch::findHiddenNamesakes(const StoredFile& file) const {
  std::vector<Location> places;
  for (const conditions::Spelling& spelling :
       renames() ? conditions::findSpellings(file.text, graph_.newName()) : std::vector<conditions::Spelling>()) {
    const Location place{&file, spelling.range.begin, spelling.range.end};
    if (isInScope(place) && isInBranch(file, place.begin)) {
      places.push_back(place);
    }
  }
  return places;
}

void NameSearch::resolveSpellings() {
  for (std::size_t round = 0; round < kMaxRootsPerFile; ++round) {
    std::vector<Job> jobs;
    for (const std::shared_ptr<const StoredFile>& file : reach_) {
      monitor_.poll();
      const bool isDue = !findUnresolved(*file).empty() || (round == 0 && !findHiddenNamesakes(*file).empty());
      if (isDue && round < rootsOf(*file).size()) {
        jobs.push_back({rootsOf(*file)[round], file});
      }
    }
    if (jobs.empty()) {
      return;
    }
    runJobs(std::move(jobs));
  }
}

void NameSearch::tryAlternatives() {
  std::set<const StoredFile*> declaringFiles;
  bool hasOtherDeclarations = false;
  for (const NameGraph::Node* node : graph_.nodesWithout(place_)) {
    hasOtherDeclarations |=
        node->declares != Meanings() && (isInScope(node->place) || !node->declares.has(Meaning::Local));
  }
  for (const NameGraph::Node& node : graph_.nodes()) {
    if (node.declares != Meanings() && !node.declares.has(Meaning::Local)) {
      declaringFiles.insert(&StoredFile::of(*node.place.file));
    }
  }
  std::vector<Job> jobs;
  for (const std::shared_ptr<const StoredFile>& file : reach_) {
    monitor_.poll();
    const bool isDue = hasOtherDeclarations ? (!isLocal_ || file.get() == place_.file) &&
                                                  conditions::countWord(file->text.all(), graph_.name()) > 0
                                            : !findUnresolved(*file).empty();
    if (!isDue || rootsOf(*file).empty()) {
      continue;
    }
    const std::vector<std::string>& roots = rootsOf(*file);
    jobs.push_back({roots.front(), file, true});
    for (const StoredFile* other :
         renames() && !isLocal_ && roots.size() > 1 ? declaringFiles : std::set<const StoredFile*>()) {
      if (const auto common = std::ranges::find_first_of(roots, rootsOf(*other)); common != roots.end()) {
        jobs.push_back({*common, file, true});
      }
    }
  }
  if (jobs.empty() || std::ranges::none_of(reach_, [](const auto& file) { return hasBranches(*file); })) {
    return;
  }
  if (!renames()) {
    std::ranges::sort(jobs, {}, [this](const Job& job) {
      return std::tuple(job.file.get() != place_.file, !hasBranches(*job.file), job.file->path);
    });
    jobs.resize(std::min(jobs.size(), kMaxFilesForAlternatives));
  }
  runJobs(std::move(jobs));
}

void NameSearch::runJobs(std::vector<Job> jobs) {
  std::erase_if(jobs, [this](const Job& job) {
    return !index_.project().files().find(job.root).file || !doneJobs_.insert(job).second;
  });
  std::vector<const StoredFile*> roots;
  for (const Job& job : jobs) {
    roots.push_back(index_.project().files().find(job.root).file.get());
  }
  index_.checkers().forEach(roots, monitor_,
                            [&](BatchChecker& checker, std::size_t index) { runJob(jobs[index], checker); });
}

void NameSearch::runJob(const Job& job, BatchChecker& checker) {
  const StoredFile& file = *job.file;
  const std::shared_ptr<const StoredFile> root = index_.project().files().find(job.root).file;
  AnalysisChoices choices = job.root == start_.context.root ? start_.context.choices : AnalysisChoices();
  choices.header = file.path;
  std::vector<Location> uses;
  for (const conditions::Spelling& spelling : graph_.spellingsIn(file)) {
    if (const Location place{&file, spelling.range.begin, spelling.range.end};
        spelling.role == SpellingRole::Code && isInScope(place)) {
      uses.push_back(place);
    }
  }
  std::set<std::shared_ptr<const StoredFile>> texts;
  const auto checkEach = [&](Analysis& analysis, const std::vector<conditions::Configuration>& configurations) {
    for (const conditions::Configuration& configuration : configurations) {
      analysis.checkOther(configuration, monitor_);
      addCheck(analysis);
    }
  };
  const auto checkVariant = [&](Analysis& analysis) {
    addCheck(analysis);
    const conditions::Shader shader = analysis.family();
    std::vector<Location> places = findHiddenNamesakes(file);
    std::ranges::copy(job.triesAlternatives || !places.empty() ? uses : findUnresolved(file),
                      std::back_inserter(places));
    // A forced branch may belong to another variant, where its names mean something else.
    std::vector<conditions::Configuration> configurations =
        places.empty() ? std::vector<conditions::Configuration>()
                       : conditions::reachAll(shader, placesInTexts(analysis, places, texts));
    std::erase_if(configurations, isForced);
    checkEach(analysis, configurations);
    if (job.triesAlternatives) {
      checkEach(analysis, conditions::reachAlternatives(shader, placesInTexts(analysis, uses, texts)));
    }
  };
  Analysis& first = checker.check(root, choices, monitor_);
  checkVariant(first);
  checker.forEachOtherVariant(first, monitor_, checkVariant);
  if (const std::vector<Location> places = findUnresolved(file); !places.empty() && !job.triesAlternatives) {
    Analysis& again = checker.check(root, choices, monitor_);
    checkEach(again, conditions::reachAll(again.family(), placesInTexts(again, places, texts)));
  }
}

/// No check says what a directive's word means where no macro has that name, or what a pragma's does.
void NameSearch::linkDirectives() {
  const std::vector<const NameGraph::Node*> nodes = graph_.nodesWith(place_);
  const Meanings meanings = meaningsOf(nodes);
  const auto startsAtTest = [this](const conditions::Spelling& it) {
    return it.range == start_.range && it.role == SpellingRole::Test;
  };
  const bool isMacro = meanings.has(Meaning::Macro) ||
                       std::ranges::any_of(graph_.spellingsIn(StoredFile::of(*place_.file)), startsAtTest);
  if (!isMacro && !(meanings.has(Meaning::Function) && renames())) {
    return;
  }
  for (const std::shared_ptr<const StoredFile>& file : reach_) {
    for (const conditions::Spelling& spelling : graph_.spellingsIn(*file)) {
      const bool isMeant = isMacro
                               ? !spelling.isPasted && (spelling.role != SpellingRole::Code || spelling.mayBeKeyword)
                               : spelling.role == SpellingRole::FunctionName;
      const Location place{file.get(), spelling.range.begin, spelling.range.end};
      if (isMeant && (spelling.role != SpellingRole::MacroBody || renames())) {
        graph_.link(place, place_);
      }
      if (isMeant && spelling.role == SpellingRole::Definition) {
        graph_.declare(place, Meaning::Macro);
      }
    }
  }
}

void NameSearch::linkStageEnds() {
  const auto isMeant = [this](const NameGraph::StageEnd& end) {
    return std::ranges::count(graph_.nodesWith(place_), graph_.find(end.place)) > 0;
  };
  const auto stemPathOf = [](const std::string& path) {
    return path.substr(0, path.find('.', path.size() - fileNameOf(path).size()));
  };
  std::set<std::string> stems;
  std::set<std::string> named;
  for (const NameGraph::StageEnd& end : graph_.stageEnds()) {
    if (isMeant(end)) {
      stems.insert(stemPathOf(end.root));
      named.insert(end.root);
      named.insert(end.feeders.begin(), end.feeders.end());
    }
  }
  if (stems.empty()) {
    return;
  }
  std::vector<std::string> paths;
  for (const auto& [path, entry] : index_.scan().entries()) {
    monitor_.poll();
    if (!entry.isShader || entry.isHeader) {
      continue;
    }
    const std::string previous = index_.project().settingsFor(path).previousStage;
    if (stems.contains(stemPathOf(path)) || named.contains(path) || (!previous.empty() && named.contains(previous))) {
      paths.push_back(path);
    }
  }
  checkRoots(paths);
  for (const NameGraph::StageEnd& input : graph_.stageEnds()) {
    for (const NameGraph::StageEnd& output : graph_.stageEnds()) {
      if (output.feeders.empty() && output.block == input.block && std::ranges::count(input.feeders, output.root) > 0) {
        graph_.link(input.place, output.place);
      }
    }
  }
}

}  // namespace shaderd::server
