#include "server/ide/format/parsed_text.h"

#include <algorithm>

#include "frontend/conditions/covering.h"
#include "frontend/conditions/skipped_text.h"
#include "frontend/preprocess/macro.h"
#include "frontend/support/words.h"
#include "frontend/unit/unit.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// `#x` keeps the spaces in an argument, which may have come through any other macro.
bool hasStringizingMacro(const Program& program) {
  return std::ranges::any_of(program.declarations, [](const Program::DeclarationSlot& slot) {
    const Macro* macro = slot.declaration != nullptr ? slot.declaration->macro.get() : nullptr;
    return macro != nullptr && std::ranges::count(macro->body, TokenKind::Hash, &Token::kind) > 0;
  });
}

void addExpressionEnds(const Program& program, const SourceFile& file, std::vector<bool>& ends) {
  for (const auto& item : program.items) {
    for (const auto& body : item->bodies) {
      const Item* source = body->origin ? program.sourceOf(program[body->origin]) : item.get();
      if (source == nullptr) {
        continue;
      }
      for (const Expr& expression : body->expressions) {
        if (const Location place = source->locate(expression.range); place.file == &file) {
          ends[place.end] = true;
        }
      }
    }
  }
}

void addMacroUses(const Program& program, const SourceFile& file, std::vector<SourceRange>& uses) {
  for (const auto& item : program.items) {
    for (const MacroUse& use : item->macroUses) {
      if (const Location place = item->locate(use.range); place.file == &file) {
        uses.push_back({place.begin, place.end});
      }
    }
  }
}

}  // namespace

ParsedText parseAllBranches(conditions::Shader shader, const SourceFile& file) {
  shader.declared = {};
  shader.options.defines.clear();
  shader.options.pinnedMacros.clear();
  shader.options.forcedBranches.clear();
  shader.options.recordsReferences = true;

  ParsedText parsed{{{0, file.text.size() + 1}}, std::vector<bool>(file.text.size() + 1)};
  bool makesStrings = false;
  Unit unit(shader.root, shader.options, *shader.files);
  const auto read = [&] {
    unit.update();
    // The first configuration that reads a statement says whether it parses.
    for (const Report& report : unit.diagnostics()) {
      if (report.location.file == &file && conditions::holds(parsed.skipped, report.location.begin) &&
          isAmong(report.code, "syntax invalid-character unterminated-string unterminated-comment macro-arguments")) {
        parsed.syntaxErrors.push_back(report.location.begin);
      }
    }
    addExpressionEnds(unit.program(), file, parsed.expressionEnds);
    addMacroUses(unit.program(), file, parsed.literalMacroUses);
    makesStrings = makesStrings || hasStringizingMacro(unit.program());
    parsed.skipped = conditions::intersect(parsed.skipped, conditions::findSkippedText(unit.program(), file));
  };
  read();
  for (const conditions::Configuration& configuration : conditions::reachSkipped(shader, file, parsed.skipped)) {
    unit.retarget(shader.root, conditions::configured(shader.options, configuration));
    read();
  }
  if (!makesStrings) {
    parsed.literalMacroUses.clear();
  }
  return parsed;
}

}  // namespace shaderd::server
