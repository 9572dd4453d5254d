#include "server/ide/fixes/layout_numbers.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "frontend/model/layout.h"
#include "frontend/model/per_vertex.h"
#include "server/ide/format/raw_tokens.h"

namespace shaderd::server {
namespace {

/// In OpenGL each element of an array has a binding of its own.
int countNumbers(const Program& program, const Decl& variable, bool isLocation) {
  if (isLocation) {
    return static_cast<int>(countLocations(program.types, typeOfOneVertex(program, variable)));
  }
  std::uint32_t count = 1;
  for (TypeId type = variable.type; program.options.api != Api::Vulkan && program.types[type].isArray();
       type = program.types[type].element) {
    count *= std::max(program.types[type].count, 1U);
  }
  return static_cast<int>(count);
}

int findFreeNumber(const Program& program, const Decl& variable, bool isLocation) {
  int free = 0;
  for (const Program::DeclarationSlot& slot : program.declarations) {
    const Decl* other = slot.declaration;
    if (other == nullptr || (isLocation && other->qualifiers.storage != variable.qualifiers.storage)) {
      continue;
    }
    const Annotations& annotations = program.annotationsOf(other->qualifiers);
    if (const std::optional<int> taken = isLocation ? annotations.location : annotations.binding) {
      free = std::max(free, *taken + countNumbers(program, *other, isLocation));
    }
  }
  return free;
}

/// The line end and the indentation that put a declaration under the one at `offset`.
std::string breakBelow(const SourceText& text, std::uint32_t offset) {
  const std::string_view before = text.slice(text.lineStart(text.lineOf(offset)), offset);
  const std::string lineEnd = text.slice(0, text.lineStart(1)).ends_with("\r\n") ? "\r\n" : "\n";
  return lineEnd + std::string(before.substr(0, before.find_first_not_of(" \t")));
}

}  // namespace

std::optional<NumberedDeclaration> numberDeclaration(const Program& program, const Location& place,
                                                     std::string_view qualifier) {
  const SourceFile& file = *place.file;
  const Item* item = program.positionAt(file, place.begin).item;
  if (item == nullptr || item->segments.front().span.location().file != &file) {
    return std::nullopt;
  }
  std::vector<const Decl*> variables;
  for (const auto& declaration : item->declarations) {
    if (declaration->kind == DeclKind::Variable) {
      variables.push_back(declaration.get());
    }
  }
  std::vector<RawToken> tokens = readRawTokens(program, file);
  std::erase_if(tokens, [](const RawToken& token) { return token.role == RawToken::Role::Comment; });
  const auto tokenAt = [&tokens](std::uint32_t offset) {
    return std::ranges::lower_bound(tokens, offset, {}, &RawToken::begin);
  };
  const auto first = std::find_if(tokenAt(item->segments.front().span.location().begin), tokens.end(),
                                  [](const RawToken& token) { return token.role == RawToken::Role::Code; });
  if (variables.empty() || tokens.end() - first < 2) {
    return std::nullopt;
  }

  const bool isLocation = qualifier == "location";
  int number = findFreeNumber(program, *variables.front(), isLocation);
  const auto setting = [&] { return std::string(qualifier) + " = " + std::to_string(number); };
  const bool hasLayout = first->text == "layout";
  const auto opening = [&] { return "layout(" + setting() + (hasLayout ? ", " : ") "); };
  const std::uint32_t headBegin = hasLayout ? (first + 1)->end : first->begin;
  NumberedDeclaration result{setting(), {&file, first->begin, headBegin}, opening()};
  if (variables.size() == 1) {
    return result;
  }

  const auto firstName = tokenAt(item->locate(variables.front()->nameRange).begin);
  const auto cannotRepeat = [](const RawToken& token) {
    return token.role == RawToken::Role::Directive || token.is(TokenKind::LeftBrace);
  };
  if (firstName <= first || firstName == tokens.end() || std::any_of(first, firstName, cannotRepeat)) {
    return std::nullopt;
  }
  const std::string head(file.text.slice(headBegin, firstName->begin));
  for (std::size_t index = 1; index < variables.size(); ++index) {
    const auto name = tokenAt(item->locate(variables[index]->nameRange).begin);
    if (name <= firstName || name == tokens.end() || name->text != program.names[variables[index]->name] ||
        !(name - 1)->is(TokenKind::Comma)) {
      return std::nullopt;
    }
    const RawToken& comma = *(name - 1);
    const std::string_view gap = file.text.slice(comma.end, name->begin);
    const bool holdsComment = gap.find('/') != std::string_view::npos;
    number += countNumbers(program, *variables[index - 1], isLocation);
    result.text.append(file.text.slice(result.replaced.end, comma.begin)).append(";");
    result.text.append(holdsComment ? std::string(gap) : breakBelow(file.text, first->begin));
    result.text.append(opening()).append(head);
    result.replaced.end = name->begin;
  }
  return result;
}

}  // namespace shaderd::server
