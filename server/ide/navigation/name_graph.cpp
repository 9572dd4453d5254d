#include "server/ide/navigation/name_graph.h"

#include <algorithm>
#include <utility>

#include "frontend/builtins/overload.h"
#include "frontend/conditions/skipped_text.h"
#include "frontend/support/format.h"
#include "server/ide/navigation/macro_bodies.h"
#include "server/ide/navigation/name_clashes.h"
#include "server/ide/stages/stage_interface.h"
#include "server/ide/stages/varyings.h"
#include "server/project/hosts/cut.h"

namespace shaderd::server {
namespace {

Meaning meaningOf(const Program& program, const Occurrence& occurrence) {
  const Decl* declaration = occurrence.declaration(program);
  if (declaration == nullptr) {
    return Meaning::Local;
  }
  if (declaration->kind == DeclKind::Field || declaration->kind == DeclKind::BlockMember ||
      declaration->flags.has(DeclFlag::Method)) {
    return declaration->kind == DeclKind::BlockMember ? Meaning::Variable : Meaning::Member;
  }
  if (declaration->kind == DeclKind::Function || declaration->kind == DeclKind::FunctionTemplate) {
    return Meaning::Function;
  }
  return declaration->macro ? Meaning::Macro : Meaning::Variable;
}

/// Whether the checker may read it without looking a name up: as a swizzle, a layout qualifier or a semantic.
bool mayBeNoName(const conditions::Spelling& spelling, std::string_view name) {
  const bool isLikeSwizzle = name.size() <= 4 && name.find_first_not_of("xyzwrgbastpq") == std::string_view::npos;
  return spelling.followsDot ? isLikeSwizzle || name == "length" : spelling.mayBeKeyword;
}

}  // namespace

/// Adds what one check has found.
class NameGraph::Reader {
 public:
  Reader(NameGraph& graph, const Analysis& analysis)
      : graph_(graph),
        analysis_(analysis),
        program_(analysis.program()),
        name_(program_.names.intern(graph.name_)),
        bodies_(program_, name_) {}

  void run() {
    const auto hasName = [this](const Body* body, const Reference& reference) {
      if (reference.kind == Reference::Kind::BuiltinFunction) {
        return body->builtinCalls[reference.target].overload->name == graph_.name_;
      }
      return reference.kind != Reference::Kind::BuiltinType && nameOf(program_, body, reference) == name_;
    };
    std::vector<Occurrence> occurrences;
    for (const auto& item : program_.items) {
      forEachOccurrence(program_, *item, hasName,
                        [&](const Occurrence& occurrence) { occurrences.push_back(occurrence); });
    }
    for (const Occurrence& linked : findLinkedNames(program_)) {
      if (hasName(nullptr, linked.reference)) {
        occurrences.push_back(linked);
        isLinked_ = true;
      }
    }
    const std::vector<std::string_view> clashes =
        renames() && !occurrences.empty()
            ? findNameClashes(program_, occurrences, program_.names.intern(graph_.newName_))
            : std::vector<std::string_view>(occurrences.size());
    const std::vector<const StoredFile*> files = analysis_.filesRead();

    const std::lock_guard lock(graph_.mutex_);
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
      addOccurrence(occurrences[index], clashes[index]);
    }
    std::ranges::for_each(files, [this](const StoredFile* file) { markRead(*file); });
    if (renames()) {
      addPastedArguments();
      addStageEnds(Storage::Input, occurrences);
      addStageEnds(Storage::Output, occurrences);
      const Settings& settings = analysis_.settings();
      graph_.isDefinedBySettings_ |= std::ranges::count(settings.arguments.defines, graph_.name_, &Define::name) > 0 ||
                                     std::ranges::any_of(settings.declared.options, [this](const auto& it) {
                                       return it.name == graph_.name_ && !it.isPinned;
                                     });
    }
  }

 private:
  bool renames() const { return !graph_.newName_.empty(); }
  bool isGenerated(const Location& place) const { return !isWritten(program_, place); }
  Node& nodeAt(const Location& place) { return graph_.nodes_[graph_.indexOf(place)]; }
  void object(const Location& place, std::string_view reason) {
    nodeAt(place).objection = inQuotes(graph_.name_) + " " + std::string(reason);
  }

  void addOccurrence(const Occurrence& occurrence, std::string_view clash) {
    const Location declaredAt = symbolOf(program_, occurrence.body, occurrence.reference).declaredAt;
    const Meaning meaning = meaningOf(program_, occurrence);
    const std::vector<Location> places =
        occurrence.macro && renames() ? bodies_.findSpellings(occurrence) : std::vector{occurrence.location};
    if (declaredAt.file == nullptr) {
      // A macro that only this configuration defines stands in for one of the source's.
      const bool isStandIn = meaning == Meaning::Macro && conditions::valueIn(program_.options, graph_.name_);
      for (const Location& place : places) {
        if (!isGenerated(place) && !isStandIn) {
          nodeAt(place).isResolved = true;
          object(place, "also stands for something built in, in another shader or configuration");
        }
      }
      return;
    }
    graph_.declare(declaredAt, meaning);
    if (places.empty()) {
      object(declaredAt, "is put together by the macro " + inQuotes(program_.names[program_[occurrence.macro].name]));
    }
    for (const Location& place : places) {
      if (isGenerated(place)) {
        if (!isLinked_) {
          object(declaredAt, "is used by a macro of the settings, or by the host");
        }
        continue;
      }
      graph_.link(place, declaredAt);
      if (occurrence.reference.isDeclaration) {
        graph_.declare(place, meaning);
      }
    }
    if (!clash.empty()) {
      nodeAt(declaredAt).objection = inQuotes(graph_.newName_) + " is already the name of " + std::string(clash);
    }
  }

  void markRead(const StoredFile& file) {
    if (const Cut* cut = analysis_.cutOf(file)) {
      graph_.noteCut(*cut);
    }
    for (const conditions::Spelling& spelling : graph_.spellingsIn(file)) {
      if (!graph_.isResolved(file, spelling) && mayBeNoName(spelling, graph_.name_) &&
          !conditions::skippedBranchAt(program_, *analysis_.textAt(file, spelling.range.begin), spelling.range.begin)) {
        nodeAt({&file, spelling.range.begin, spelling.range.end}).isRead = true;
      }
    }
  }

  void addPastedArguments() {
    for (const auto& item : program_.items) {
      for (const MacroUse& use : item->macroUses) {
        for (const Location& place : findPastedArguments(program_, *item, use, graph_.name_)) {
          if (!isGenerated(place)) {
            object(place,
                   "is joined to another word by the macro " + inQuotes(program_.names[program_[use.macro].name]));
          }
        }
      }
    }
  }

  void addStageEnds(Storage direction, std::span<const Occurrence> occurrences) {
    const Stage stage = program_.options.stage;
    if (occurrences.empty() || program_.options.language != Language::Glsl ||
        stage == (direction == Storage::Input ? Stage::Vertex : Stage::Fragment)) {
      return;
    }
    StageEnd end{.root = analysis_.root()->path};
    if (direction == Storage::Input) {
      end.feeders = earlierStagePaths(end.root, stage);
      end.feeders.insert(end.feeders.end(), {end.root, analysis_.settings().previousStage});
    }
    const auto add = [&](const Location& place, const std::string& block) {
      end.place = inWholeFile(place);
      end.block = block;
      if (place.file != nullptr && !isGenerated(place) && std::ranges::count(graph_.stageEnds_, end) == 0) {
        graph_.stageEnds_.push_back(end);
      }
    };
    for (const Varying& varying : findVaryings(program_, direction)) {
      if (varying.key == graph_.name_) {
        add(varying.locate(program_), "");
      }
      const Type& type = program_.types[program_.types.innermost(varying.type)];
      for (const Field& field : type.fields) {
        if (type.isBlock() && field.name == name_ && field.declaration) {
          add(program_.locateName(field.declaration), varying.key);
        }
      }
    }
  }

  NameGraph& graph_;
  const Analysis& analysis_;
  const Program& program_;
  Name name_;
  MacroBodies bodies_;
  /// Whether the host's syntax spells it, so that the text which the host generates follows a rename.
  bool isLinked_ = false;
};

void NameGraph::noteCut(const Cut& cut) {
  const HostReading& reading = cut.reading();
  const auto readsWhole = [](const HostedShader& shader) { return shader.excerpt.empty(); };
  if (!cuts_.insert(&cut).second || std::ranges::any_of(reading.shaders, readsWhole) ||
      (reading.header ? readsWhole(*reading.header) : reading.shaders.empty())) {
    return;
  }
  std::map<std::uint32_t, conditions::Spelling> byOffset;
  const SourceText& whole = cut.whole().text;
  for (const Excerpt& excerpt :
       conditions::countWord(whole.all(), name_) > 0 ? std::span(reading.excerpts) : std::span<const Excerpt>()) {
    for (conditions::Spelling& spelling : conditions::findSpellings(cut.fileOf(excerpt.name)->text, name_)) {
      if (spelling.range.end <= whole.size() && whole.slice(spelling.range.begin, spelling.range.end) == name_) {
        byOffset.emplace(spelling.range.begin, std::move(spelling));
      }
    }
  }
  std::vector<conditions::Spelling>& spellings = spellings_[cut.whole().shared_from_this()] = {};
  for (auto& [offset, spelling] : byOffset) {
    spellings.push_back(std::move(spelling));
  }
}

std::vector<conditions::Spelling> NameGraph::spellingsIn(const StoredFile& file) {
  const std::lock_guard lock(mutex_);
  auto known = spellings_.find(&file);
  if (known == spellings_.end()) {
    known = spellings_.emplace(file.shared_from_this(), conditions::findSpellings(file.text, name_)).first;
  }
  return known->second;
}

void NameGraph::add(const Analysis& analysis) {
  Reader(*this, analysis).run();
}

void NameGraph::declare(const Location& place, Meaning meaning) {
  Node& node = nodes_[indexOf(place)];
  node.declares.set(meaning);
  node.isResolved = true;
}

void NameGraph::link(const Location& first, const Location& second) {
  const std::size_t one = indexOf(first);
  const std::size_t other = indexOf(second);
  nodes_[one].isResolved = nodes_[other].isResolved = true;
  const std::size_t representative = representativeOf(other);
  parents_[representativeOf(one)] = representative;
}

bool NameGraph::isResolved(const StoredFile& file, const conditions::Spelling& spelling) {
  const std::lock_guard lock(mutex_);
  const Node* node = find({&file, spelling.range.begin, spelling.range.end});
  return node != nullptr && (node->isResolved || node->isRead);
}

std::vector<const NameGraph::Node*> NameGraph::nodesWith(const Location& place) {
  return nodesWhere(place, true);
}

std::vector<const NameGraph::Node*> NameGraph::nodesWithout(const Location& place) {
  return nodesWhere(place, false);
}

std::vector<const NameGraph::Node*> NameGraph::nodesWhere(const Location& place, bool areConnected) {
  const std::size_t representative = representativeOf(indexOf(place));
  std::vector<const Node*> found;
  for (std::size_t index = 0; index < nodes_.size(); ++index) {
    if ((representativeOf(index) == representative) == areConnected) {
      found.push_back(&nodes_[index]);
    }
  }
  return found;
}

const NameGraph::Node* NameGraph::find(const Location& place) {
  const auto index = indices_.find(keyOf(place));
  return index != indices_.end() ? &nodes_[index->second] : nullptr;
}

std::uint64_t NameGraph::keyOf(const Location& place) {
  auto number = fileNumbers_.find(place.file);
  if (number == fileNumbers_.end()) {
    const StoredFile& file = StoredFile::of(*place.file);
    const std::uint32_t shared =
        numbersByIdentity_.try_emplace(file.identity(), numbersByIdentity_.size()).first->second;
    number = fileNumbers_.emplace(file.shared_from_this(), shared).first;
  }
  return std::uint64_t{number->second} << 32 | place.begin;
}

std::size_t NameGraph::indexOf(const Location& place) {
  const auto [index, isNew] = indices_.try_emplace(keyOf(place), nodes_.size());
  if (isNew) {
    nodes_.push_back({inWholeFile(place)});
    parents_.push_back(index->second);
  }
  // A macro's name and its whole use start together.
  Location& known = nodes_[index->second].place;
  known.end = std::min(known.end, place.end);
  return index->second;
}

std::size_t NameGraph::representativeOf(std::size_t index) {
  while (parents_[index] != index) {
    index = parents_[index] = parents_[parents_[index]];
  }
  return index;
}

Meanings meaningsOf(std::span<const NameGraph::Node* const> nodes) {
  Meanings meanings;
  for (const NameGraph::Node* node : nodes) {
    meanings |= node->declares;
  }
  return meanings;
}

}  // namespace shaderd::server
