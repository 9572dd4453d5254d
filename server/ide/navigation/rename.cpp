#include "server/ide/navigation/rename.h"

#include <algorithm>
#include <utility>

#include "frontend/conditions/build_names.h"
#include "frontend/lex/characters.h"
#include "frontend/support/format.h"
#include "server/ide/assist/cursor_context.h"

namespace shaderd::server {
namespace {

using conditions::Spelling;

std::vector<Report> errorsOfProbe(const Program& program, const std::string& statements) {
  const Options options{.language = program.options.language,
                        .api = program.options.api,
                        .defaultVersion = program.version,
                        .hlsl = program.options.hlsl};
  NoIncludes files;
  Unit unit(std::make_shared<const SourceFile>(SourceFile{"probe", SourceText("void probe_() { " + statements + " }")}),
            options, files);
  unit.update();
  return unit.errors();
}

/// Asks the checker itself, which knows the keywords, types and reserved words of every version.
bool isFreeName(const Program& program, const std::string& name) {
  if (name.empty() || !isLetter(name.front()) || !std::ranges::all_of(name, isWordCharacter)) {
    return false;
  }
  // In HLSL, a variable may hide a built-in type.
  const auto missesName = [&name](const Report& it) { return conditions::missingNameOf(it) == name; };
  const auto isUnknownIn = [&](const std::string& statement) {
    return std::ranges::any_of(errorsOfProbe(program, statement), missesName);
  };
  return errorsOfProbe(program, "int " + name + " = 1; " + name + " = " + name + ";").empty() &&
         (program.options.language != Language::Hlsl ||
          (isUnknownIn(name + " value_;") && isUnknownIn("(void)" + name + ";")));
}

/// GLSL's `main`, or a processor function of a material. An entry point of HLSL may have any name.
bool isCalledByItsName(const Program& program, const Decl& declaration) {
  return program.options.language == Language::Glsl && declaration.kind == DeclKind::Function &&
         (program.names[declaration.name] == "main" ||
          std::ranges::count(program.linkage.entryPoints, declaration.id, &EntryPoint::function) != 0);
}

}  // namespace

NameStart renameTargetAt(const Document& document, std::uint32_t offset) {
  const Program& program = document.program();
  if (const auto name = occurrenceAt(program, document.file(), offset)) {
    const Symbol symbol = symbolOf(program, name->body, name->reference);
    if (symbol.declaredAt.file == nullptr || symbol.name.starts_with("gl_")) {
      throw Refusal(inQuotes(symbol.name) + " is built in, so it cannot be renamed");
    }
    const Decl* declaration = name->declaration(program);
    if (declaration != nullptr && isCalledByItsName(program, *declaration)) {
      throw Refusal(inQuotes(symbol.name) + " is the entry point, so it cannot be renamed");
    }
    if (name->location.file->text.slice(name->location.begin, name->location.end) == symbol.name) {
      return NameStart::at(document, name->location, name->reference.kind == Reference::Kind::Local);
    }
  }
  // A check records no name in a macro's body, and none in a test of a macro that is not defined.
  const Location word = wordAround(document.file(), offset);
  const auto isInDirective = [&word](const Spelling& it) {
    return it.range.begin == word.begin && it.role != Spelling::Role::Code;
  };
  if (word.begin == word.end ||
      std::ranges::none_of(conditions::findSpellings(document.file().text,
                                                     std::string(document.file().text.slice(word.begin, word.end))),
                           isInDirective)) {
    throw Refusal("there is no name here to rename");
  }
  return NameStart::at(document, word, false);
}

RenameSearch::RenameSearch(const Document& document, std::uint32_t offset, std::string newName)
    : start_(renameTargetAt(document, offset)),
      newName_(std::move(newName)),
      derivedNames_(document.analysis().settings().derivedNames) {
  if (newName_ != start_.name && !isFreeName(document.program(), newName_)) {
    throw Refusal(inQuotes(newName_) + " cannot be a name here");
  }
}

void RenameSearch::run(Index& index, const Monitor& monitor) {
  places_.clear();
  unsurePlaces_.clear();
  search_ = std::make_unique<NameSearch>(index, monitor, start_, newName_);
  search_->run();
  if (search_->start().file == nullptr) {
    throw Refusal("the file has gone");
  }
  NameGraph& graph = search_->graph();
  const Meanings meanings = meaningsOf(graph.nodesWith(search_->start()));
  if (meanings == Meanings()) {
    throw Refusal("no file declares " + inQuotes(start_.name) + " here, so it cannot be renamed");
  }
  if (meanings.has(Meaning::Macro) && graph.isDefinedBySettings()) {
    throw Refusal(inQuotes(start_.name) + " is also defined by the settings, so it cannot be renamed");
  }
  addUnresolved(meanings);
  for (const NameGraph::Node* node : graph.nodesWith(search_->start())) {
    const Location& place = node->place;
    if (!node->objection.empty()) {
      throw Refusal(node->objection);
    }
    if (place.file->text.slice(place.begin, place.end) == start_.name) {
      places_.push_back(place);
    }
  }
  if (meanings.has(Meaning::Variable)) {
    addDerivedNames();
  }
  sortPlaces(places_);
  sortPlaces(unsurePlaces_);
  refuseMacroClashes(meanings);
}

void RenameSearch::addUnresolved(Meanings meanings) {
  NameGraph& graph = search_->graph();
  std::vector<const NameGraph::Node*> others = graph.nodesWithout(search_->start());
  std::erase_if(others, [this](const NameGraph::Node* node) { return !search_->isInScope(node->place); });
  const Meanings otherMeanings = meaningsOf(others);
  const Meanings globals{Meaning::Variable, Meaning::Function, Meaning::Macro};
  const bool isMember = meanings.has(Meaning::Member);
  const bool hasRivals = isMember ? otherMeanings.has(Meaning::Member) : otherMeanings.hasAny(globals);
  areUnsurePlacesLikely_ = !hasRivals && !otherMeanings.has(Meaning::Local);

  for (const std::shared_ptr<const StoredFile>& file : search_->filesInReach()) {
    for (const Spelling& spelling : graph.spellingsIn(*file)) {
      const Location place{file.get(), spelling.range.begin, spelling.range.end};
      const bool isInCode = spelling.role == Spelling::Role::Code || spelling.role == Spelling::Role::MacroBody;
      const bool fits = isMember || meanings.has(Meaning::Macro) || !spelling.followsDot;
      if (!isInCode || !fits || spelling.isPasted || !search_->isInScope(place) || graph.isResolved(*file, spelling)) {
        continue;
      }
      const NameGraph::Node* node = graph.find(place);
      const bool isJoined = node != nullptr && !node->objection.empty();
      // A macro that nothing uses would see the only global of that name, or the only field.
      const bool isInUnusedMacro = spelling.role == Spelling::Role::MacroBody && !hasRivals && !spelling.mayBeKeyword &&
                                   (isMember ? spelling.followsDot : meanings.hasAny(globals));
      if (isInUnusedMacro || (isJoined && !hasRivals)) {
        graph.link(place, search_->start());
      } else {
        unsurePlaces_.push_back(place);
      }
    }
  }
}

/// A host matches these with the variable by their spelling, so the part that is the variable's name changes with it.
void RenameSearch::addDerivedNames() {
  for (const std::string& pattern : derivedNames_) {
    const auto lead = static_cast<std::uint32_t>(pattern.find('$'));
    const std::string derived = std::string(pattern).replace(lead, 1, start_.name);
    for (const std::shared_ptr<const StoredFile>& file : search_->filesInReach()) {
      for (const Spelling& spelling : conditions::findSpellings(file->text, derived)) {
        const Location place{file.get(), spelling.range.begin + lead,
                             spelling.range.begin + lead + static_cast<std::uint32_t>(start_.name.size())};
        const auto isInFile = [&file](const Location& it) { return wholeOf(*it.file).path == file->whole().path; };
        if (!search_->isInScope(place)) {
          continue;
        }
        // Another shader may declare the variable for itself and use that header, so only the user can tell.
        (std::ranges::any_of(places_, isInFile) ? places_ : unsurePlaces_).push_back(place);
      }
    }
  }
}

/// Clashes with macros are found in the text, so they cover every configuration.
void RenameSearch::refuseMacroClashes(Meanings meanings) const {
  const std::string taken = inQuotes(newName_) + " is already the name of ";
  for (const std::shared_ptr<const StoredFile>& file : search_->filesInReach()) {
    for (const Spelling& spelling : conditions::findSpellings(file->text, newName_)) {
      if (spelling.role == Spelling::Role::Definition || spelling.role == Spelling::Role::Test) {
        throw Refusal(taken + "a macro");
      }
      if (meanings.has(Meaning::Macro)) {
        throw Refusal(taken + "something that the macro would replace");
      }
    }
    for (const Spelling& spelling : search_->graph().spellingsIn(*file)) {
      const auto isThere = [&](const Location& place) {
        return place.begin == spelling.range.begin && StoredFile::of(*place.file).identity() == file->identity();
      };
      if (std::ranges::count(spelling.parameters, newName_) > 0 &&
          (std::ranges::any_of(places_, isThere) || std::ranges::any_of(unsurePlaces_, isThere))) {
        throw Refusal(taken + "a parameter of a macro that uses " + inQuotes(start_.name));
      }
    }
  }
}

}  // namespace shaderd::server
