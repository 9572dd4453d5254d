#include "server/ide/assist/hover.h"

#include <algorithm>
#include <iterator>

#include "frontend/model/describe.h"
#include "server/ide/assist/bindings.h"
#include "server/ide/assist/builtin_description.h"
#include "server/ide/assist/macro_expansion.h"
#include "server/ide/assist/scope.h"
#include "server/ide/assist/slot.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/ide/branches/condition_hover.h"
#include "server/ide/cursor.h"
#include "server/ide/markdown.h"
#include "server/project/index/occurrences.h"

namespace shaderd::server {
namespace {

Description hoverForDeclaration(Document& document, const Cursor& cursor, const Decl& declaration) {
  const Program& program = document.program();
  Description description = describeName(program, declaration);
  const bool isMember = declaration.kind == DeclKind::BlockMember && declaration.owner;
  if (const auto binding = automaticBinding(document, isMember ? program[declaration.owner] : declaration)) {
    description.remarks.push_back("Compiled to " + describeBinding(*binding));
  }
  const auto use = std::ranges::find(cursor.item->macroUses, cursor.range, &MacroUse::nameRange);
  if (declaration.macro && use != cursor.item->macroUses.end() && use->range.contains(use->nameRange)) {
    const std::string expansion = expandMacroUse(program, *cursor.item, *use);
    if (!description.code.ends_with(expansion)) {
      description.code += "\n\n// Expands to\n" + expansion;
    }
  }
  return description;
}

Description hoverForName(Document& document, const Cursor& cursor) {
  const Program& program = document.program();
  const Body* body = cursor.body;
  const std::uint32_t target = cursor.name->target;
  switch (cursor.name->kind) {
    case Reference::Kind::Local:
      return describeName(program, *cursor.item, *body, (*body)[LocalId(target)]);
    case Reference::Kind::BuiltinType: {
      const std::string type = describeType(program, TypeId(target));
      return {type, Vocabulary::of(program).remarksOnType(program, type.substr(0, type.find('<')))};
    }
    case Reference::Kind::BuiltinFunction:
      return describeBuiltin(program, *body->builtinCalls[target].overload);
    case Reference::Kind::Declaration:
      break;
  }
  return hoverForDeclaration(document, cursor, program[DeclId(target)]);
}

std::vector<std::string> remarksOnConditionsOf(const Program& program, const Cursor& cursor) {
  const std::uint32_t target = cursor.name->target;
  if (cursor.name->kind == Reference::Kind::Local) {
    return remarksOnConditions(program, cursor.item->locate((*cursor.body)[LocalId(target)].nameRange), {});
  }
  if (cursor.name->kind != Reference::Kind::Declaration) {
    return {};
  }
  const Decl& declaration = program[DeclId(target)];
  const Item* holder = declaration.kind == DeclKind::Field && declaration.parent
                           ? program.sourceOf(program[declaration.parent])
                           : nullptr;
  return remarksOnConditions(program, program.locateName(declaration.id),
                             holder != nullptr ? holder->locate(program[declaration.parent].range) : Location());
}

/// "mat4 * vec4", with the operands' types as they were written.
std::string describeOperation(const Program& program, const Body& body, const Expr& expression) {
  const auto typeOf = [&](ExprId operand) {
    while (body[operand].flags.has(ExprFlag::Implicit) && !body[operand].operands.empty()) {
      operand = body.operand(operand);
    }
    return describeType(program, body[operand].type);
  };
  const std::span<const ExprId> operands = body.operandsOf(expression);
  const bool isBinary = expression.kind == ExprKind::Binary || expression.kind == ExprKind::ShortCircuit;
  if (isBinary && operands.size() == 2) {
    return typeOf(operands[0]) + " " + std::string(spellingOf(expression.operation)) + " " + typeOf(operands[1]);
  }
  if (expression.kind == ExprKind::Unary && operands.size() == 1) {
    return std::string(spellingOf(expression.operation)) + typeOf(operands[0]);
  }
  return {};
}

Description hoverForExpression(const Program& program, const Body& body, const Expr& expression) {
  Description info{.code = describeType(program, expression.type)};
  if (const std::string operation = describeOperation(program, body, expression); !operation.empty()) {
    info.remarks.push_back("Result of `" + operation + "`");
  }
  if (expression.constant) {
    info.remarks.push_back("Value: " + markdownCodeSpan(describeConstant(program, expression.constant)));
  }
  return info;
}

/// For the words of which the checker keeps no reference, among them the built-ins of calls that do not resolve.
std::optional<Description> hoverForWord(const CursorContext& place, std::string_view word) {
  const Slot slot = classifySlot(place);
  const Vocabulary& vocabulary = Vocabulary::of(place.program);
  if (slot == Slot::LayoutQualifier || slot == Slot::Semantic || slot == Slot::Attribute) {
    return vocabulary.describeWord(place, slot, place.writtenScope().append(word));
  }
  if (slot == Slot::Nothing || slot == Slot::Directive || slot == Slot::Member) {
    return std::nullopt;
  }
  ItemDialect dialect(place.program, place.item);
  if (const auto rows = availableRows(place.program, dialect, word, {}); !rows.empty()) {
    return describeBuiltin(place.program, rows);
  }
  return vocabulary.describeWord(place, slot, word);
}

}  // namespace

std::optional<HoverInfo> findHover(Document& document, std::uint32_t offset) {
  const Program& program = document.program();
  const SourceFile& file = document.file();
  const std::optional<Cursor> cursor = findCursor(program, file, offset);
  std::optional<HoverInfo> conditional = explainConditional(program, document.file(), offset);
  if (cursor && cursor->name) {
    HoverInfo info{hoverForName(document, *cursor), cursor->item->locate(cursor->range)};
    std::vector<std::string>& remarks = info.description.remarks;
    std::ranges::move(remarksOnConditionsOf(program, *cursor), std::back_inserter(remarks));
    if (conditional) {
      std::ranges::move(conditional->description.remarks, std::back_inserter(remarks));
    }
    return info;
  }
  if (conditional) {
    return conditional;
  }
  if (cursor && !(*cursor->body)[cursor->expression].isError()) {
    const Expr& expression = (*cursor->body)[cursor->expression];
    return HoverInfo{hoverForExpression(program, *cursor->body, expression), cursor->item->locate(cursor->range)};
  }
  for (const Occurrence& linked : findLinkedNames(program)) {
    if (linked.location.file == &document.whole() && linked.location.begin <= offset && offset <= linked.location.end) {
      const Decl& declaration = *linked.declaration(program);
      const Cursor declared{
          .item = program.itemOf(declaration.id), .range = declaration.nameRange, .name = linked.reference};
      return HoverInfo{hoverForName(document, declared), linked.location};
    }
  }
  const Location word = wordAround(file, offset);
  const auto place = word.begin < word.end ? findCursorContext(program, file, word.begin) : std::nullopt;
  auto description = place ? hoverForWord(*place, file.text.slice(word.begin, word.end)) : std::nullopt;
  return description ? std::optional(HoverInfo{std::move(*description), word}) : std::nullopt;
}

}  // namespace shaderd::server
