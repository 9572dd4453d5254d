#include "server/ide/branches/condition_hover.h"

#include <algorithm>

#include "frontend/conditions/skipped_text.h"
#include "frontend/preprocess/macro.h"
#include "frontend/preprocess/predefined_macros.h"
#include "server/ide/markdown.h"
#include "server/project/index/occurrences.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

using conditions::Skeleton;

constexpr std::size_t kMaxListed = 12;

bool isBranchTaken(const Program& program, const SourceFile& file, const Skeleton::Branch& branch) {
  const Item* item = program.positionAt(file, branch.directive.begin).item;
  return item != nullptr && std::ranges::none_of(item->inactiveRanges, [&](SourceRange range) {
           const Location skipped = item->locate(range);
           return skipped.file == &file && branch.directive.end <= skipped.begin && skipped.begin <= branch.text.begin;
         });
}

/// Null if it is not defined there.
const Decl* findMacroAt(const Program& program, const Program::Position& position, Name name) {
  const Decl* found = nullptr;
  for (const auto& item : std::span(program.items).first(position.item->index + 1)) {
    const bool isEarlier = item.get() != position.item;
    found = isEarlier && std::ranges::count(item->undefinedMacros, name) > 0 ? nullptr : found;
    for (const auto& declaration : item->declarations) {
      if (declaration->macro && declaration->name == name &&
          (isEarlier || declaration->nameRange.begin < position.offset)) {
        found = declaration.get();
      }
    }
  }
  return found;
}

/// One line for each macro of a test, and for those that their bodies name.
std::vector<std::string> explainMacros(const Program& program, const Program::Position& position,
                                       std::span<const conditions::Word> test) {
  std::vector<std::string> names;
  const auto add = [&names](const std::string& name) {
    if (name != "defined" && names.size() < kMaxListed && std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  };
  for (const conditions::Word& word : test) {
    if (word.is(TokenKind::Identifier)) {
      add(word.text);
    }
  }
  std::vector<std::string> lines;
  while (lines.size() < names.size()) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `names` grows below.
    const std::string name = names[lines.size()];
    std::string state = "not defined";
    if (const Decl* declaration = findMacroAt(program, position, program.names.intern(name))) {
      const Macro& macro = *declaration->macro;
      state = macro.body.empty() ? "defined" : markdownCodeSpan(spell(macro.body, program.names));
      for (const Token& token : macro.body) {
        if (token.is(TokenKind::Identifier) && std::ranges::count(macro.parameters, token.text) == 0) {
          add(program.names[token.text]);
        }
      }
    } else if (const auto predefined = findPredefinedMacro(name, program.options);
               predefined && predefined->isDefined) {
      state = predefined->value ? markdownCodeSpan(std::to_string(*predefined->value)) : "built in";
    }
    lines.push_back("- " + markdownCodeSpan(name) + " is " + state);
  }
  return lines;
}

std::string spellBranch(const Skeleton& skeleton, std::uint32_t branch) {
  return markdownCodeSpan("#if " + skeleton.spellCondition(branch));
}

}  // namespace

std::optional<HoverInfo> explainConditional(const Program& program, const StoredFile& file, std::uint32_t offset) {
  const std::string_view line = trim(file.text.line(file.text.lineOf(offset)));
  if (!line.starts_with('#') || !conditions::hasConditionals(line)) {
    return std::nullopt;
  }
  const std::shared_ptr<const Skeleton> skeleton = file.skeleton();
  const auto branch = std::ranges::find_if(
      skeleton->branches, [offset](const Skeleton::Branch& it) { return it.directive.contains(offset); });
  const Program::Position position = program.positionAt(file, offset);
  if (branch == skeleton->branches.end() || position.item == nullptr) {
    return std::nullopt;
  }
  const SourceRange directive = branch->directive;
  HoverInfo info{{.code = std::string(file.text.slice(directive.begin, directive.end))},
                 {&file, directive.begin, directive.end}};
  std::vector<std::string>& remarks = info.description.remarks;
  for (std::uint32_t earlier = branch->previous; earlier != Skeleton::kWholeFile;
       earlier = skeleton->branches[earlier].previous) {
    if (const Skeleton::Branch& other = skeleton->branches[earlier]; isBranchTaken(program, file, other)) {
      remarks.push_back("Inactive, since the branch on line " +
                        std::to_string(file.text.lineOf(other.directive.begin) + 1) + " is taken.");
      return info;
    }
  }
  if (branch->test.empty()) {
    remarks.emplace_back("Active, since no earlier branch is taken.");
    return info;
  }
  remarks.emplace_back(isBranchTaken(program, file, *branch) ? "True, so the branch is active."
                                                             : "False, so the branch is inactive.");
  remarks.push_back(join(explainMacros(program, position, branch->test), "\n"));
  return info;
}

std::vector<std::string> remarksOnConditions(const Program& program, const Location& name, const Location& holder) {
  if (!isWritten(program, name) || !conditions::hasConditionals(name.file->text.all())) {
    return {};
  }
  const StoredFile& file = StoredFile::of(*name.file);
  const std::shared_ptr<const Skeleton> skeleton = file.skeleton();
  const conditions::NameKey key = fingerprintOfText(file.text.slice(name.begin, name.end));
  std::vector<std::pair<const conditions::DeclaredName*, std::uint32_t>> namesakes;
  for (const Skeleton::Step& step : skeleton->steps) {
    for (const conditions::DeclaredName& declared : step.declarations) {
      if (declared.name == key) {
        namesakes.emplace_back(&declared, step.branch);
      }
    }
  }
  const auto own = std::ranges::find(namesakes, name.begin, [](const auto& it) { return it.first->range.begin; });
  std::vector<std::string> alternatives;
  for (const auto& [other, branch] : namesakes) {
    const std::uint32_t begin = other->range.begin;
    const bool isInScope = own != namesakes.end() && other->function == own->first->function &&
                           other->depth == own->first->depth &&
                           (holder.file != &file || (holder.begin <= begin && begin < holder.end));
    if (isInScope && alternatives.size() < kMaxListed && skeleton->isConditional(branch) &&
        conditions::skippedBranchAt(program, file, begin)) {
      const std::string_view line = file.text.line(file.text.lineOf(begin));
      alternatives.push_back("- " + markdownCodeSpan(trim(line.substr(0, line.find_first_of("{;")))) + " under " +
                             spellBranch(*skeleton, branch));
    }
  }
  std::vector<std::string> remarks;
  if (const std::uint32_t branch = skeleton->branchAt(name.begin); skeleton->isConditional(branch)) {
    remarks.push_back("Declared under " + spellBranch(*skeleton, branch));
  }
  if (!alternatives.empty()) {
    remarks.push_back("In other configurations:\n" + join(alternatives, "\n"));
  }
  return remarks;
}

}  // namespace shaderd::server
