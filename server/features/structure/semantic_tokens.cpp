// Semantic tokens: what each name is, for the editor's colours.
#include <algorithm>
#include <array>

#include "protocol/lsp/structure.h"
#include "server/features/features.h"
#include "server/features/navigation/occurrences.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

enum class NameClass : std::uint8_t {
  Namespace,
  Type,
  Struct,
  Enum,
  Interface,
  Parameter,
  Variable,
  Property,
  EnumMember,
  Function,
  Method,
  Macro
};
constexpr std::array kNameClasses{"namespace", "type",     "struct",     "enum",     "interface", "parameter",
                                  "variable",  "property", "enumMember", "function", "method",    "macro"};

enum class NameModifier : std::uint8_t { Declaration, ReadOnly, Static, Modification, DefaultLibrary };
constexpr std::array kNameModifiers{"declaration", "readonly", "static", "modification", "defaultLibrary"};

struct ClassifiedName {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  NameClass nameClass = NameClass::Variable;
  Flags<NameModifier> modifiers;
};

NameClass classOfDeclaration(const Program& program, const Decl& declaration) {
  const Type& type = program.types[declaration.type];
  switch (declaration.kind) {
    case DeclKind::Variable:
    case DeclKind::BlockMember:
      return NameClass::Variable;
    case DeclKind::Field:
      return NameClass::Property;
    case DeclKind::Function:
    case DeclKind::FunctionTemplate:
      return declaration.flags.has(DeclFlag::Method) ? NameClass::Method : NameClass::Function;
    case DeclKind::Type:
    case DeclKind::TypeTemplate:
      if (type.kind == TypeKind::Enum) {
        return NameClass::Enum;
      }
      return type.isBlock() ? NameClass::Interface : NameClass::Struct;
    case DeclKind::Alias:
      return NameClass::Type;
    case DeclKind::Enumerator:
      return NameClass::EnumMember;
    case DeclKind::Namespace:
      return NameClass::Namespace;
    case DeclKind::Macro:
      break;
  }
  return NameClass::Macro;
}

ClassifiedName classifyOccurrence(const Program& program, const Occurrence& occurrence) {
  const Reference& reference = occurrence.reference;
  ClassifiedName name{occurrence.location.begin, occurrence.location.end};
  Qualifiers qualifiers;
  bool isBuiltIn = true;
  if (const Decl* declaration = occurrence.declaration(program)) {
    name.nameClass = classOfDeclaration(program, *declaration);
    qualifiers = declaration->qualifiers;
    isBuiltIn = declaration->isBuiltIn();
  } else if (reference.kind == Reference::Kind::Local) {
    const DeclId function = occurrence.body->function;
    name.nameClass =
        function && reference.target < program[function].parameters.size() ? NameClass::Parameter : NameClass::Variable;
    qualifiers = (*occurrence.body)[LocalId(reference.target)].qualifiers;
    isBuiltIn = false;
  } else {
    name.nameClass = reference.kind == Reference::Kind::BuiltinType ? NameClass::Type : NameClass::Function;
  }
  const bool isReadOnly = qualifiers.has(Qualifier::Const) || qualifiers.storage == Storage::Uniform ||
                          qualifiers.storage == Storage::Input;
  name.modifiers.set(NameModifier::Declaration, reference.isDeclaration);
  name.modifiers.set(NameModifier::ReadOnly, isReadOnly);
  name.modifiers.set(NameModifier::Static, qualifiers.has(Qualifier::Static));
  name.modifiers.set(NameModifier::Modification, occurrence.isWrite());
  name.modifiers.set(NameModifier::DefaultLibrary, isBuiltIn);
  return name;
}

std::vector<ClassifiedName> findNames(const Program& program, const Location& wanted) {
  std::vector<ClassifiedName> names;
  const auto add = [&](const Occurrence& occurrence) {
    const Location& at = occurrence.location;
    if (at.file == wanted.file && at.begin < wanted.end && wanted.begin < at.end && !occurrence.macro) {
      names.push_back(classifyOccurrence(program, occurrence));
    }
  };
  for (const auto& item : program.items) {
    const auto isWanted = [&wanted](const Fragment& fragment) {
      const Location& at = fragment.span.location();
      return at.file == wanted.file && at.begin < wanted.end && wanted.begin < at.end;
    };
    const auto isInstance = [](const auto& body) { return static_cast<bool>(body->origin); };
    if (std::ranges::any_of(item->fragments, isWanted) || std::ranges::any_of(item->bodies, isInstance)) {
      const std::size_t first = names.size();
      forEachOccurrence(program, *item, add);
      std::ranges::stable_sort(std::span(names).subspan(first), {}, &ClassifiedName::begin);
    }
  }
  if (!std::ranges::is_sorted(names, {}, &ClassifiedName::begin)) {
    std::ranges::stable_sort(names, {}, &ClassifiedName::begin);
  }
  return names;
}

/// Five numbers for each name, relative to the one before it.
std::vector<std::uint32_t> encodeNames(const Workspace& workspace, const SourceText& text,
                                       const std::vector<ClassifiedName>& names) {
  std::vector<std::uint32_t> data;
  data.reserve(5 * names.size());
  protocol::Position previous;
  std::uint32_t line = 0;
  std::uint32_t previousEnd = 0;
  const std::string_view all = text.all();
  const auto isPlain = [&all](std::uint32_t begin, std::uint32_t end) {
    return std::all_of(all.begin() + begin, all.begin() + end,
                       [](char c) { return c == '\t' || (c >= ' ' && c <= '~'); });
  };
  for (const ClassifiedName& name : names) {
    if (name.begin < previousEnd || !isPlain(name.begin, name.end)) {
      continue;
    }
    while (line + 1 < text.lineCount() && text.lineStart(line + 1) <= name.begin) {
      ++line;
    }
    const std::uint32_t lineStart = text.lineStart(line);
    const protocol::Position position = isPlain(lineStart, name.begin)
                                            ? protocol::Position{line, name.begin - lineStart}
                                            : workspace.positionOf(text, name.begin);
    const std::uint32_t column = position.character - (position.line == previous.line ? previous.character : 0);
    data.insert(data.end(), {position.line - previous.line, column, name.end - name.begin,
                             static_cast<std::uint32_t>(name.nameClass), name.modifiers.bits()});
    previous = position;
    previousEnd = name.end;
  }
  return data;
}

/// What the client was last sent for a whole document.
struct SentTokens {
  int resultId = 0;
  std::vector<std::uint32_t> data;
};

protocol::SemanticTokensEdit differenceBetween(const std::vector<std::uint32_t>& before,
                                               const std::vector<std::uint32_t>& after) {
  const auto [oldBegin, newBegin] = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  const auto [oldEnd, newEnd] =
      std::mismatch(before.rbegin(), std::reverse_iterator(oldBegin), after.rbegin(), std::reverse_iterator(newBegin));
  return {static_cast<std::size_t>(oldBegin - before.begin()),
          static_cast<std::size_t>(oldEnd.base() - oldBegin),
          {newBegin, newEnd.base()}};
}

Json answerTokens(const Workspace& workspace, Document& document, const protocol::SemanticTokensParams& params) {
  const SourceText& text = document.file().text;
  Location wanted{&document.file(), 0, text.size()};
  if (params.range) {
    wanted = {&document.file(), workspace.offsetOf(text, params.range->start),
              workspace.offsetOf(text, params.range->end)};
  }
  std::vector<std::uint32_t> data = encodeNames(workspace, text, findNames(document.program(), wanted));
  if (params.range) {
    return {{"data", data}};
  }
  auto& sent = document.state<SentTokens>();
  const bool isDelta = params.previousResultId == std::to_string(sent.resultId);
  Json result = isDelta ? Json{{"edits", Json::array({differenceBetween(sent.data, data)})}} : Json{{"data", data}};
  result["resultId"] = std::to_string(++sent.resultId);
  sent.data = std::move(data);
  return result;
}

}  // namespace

void registerSemanticTokens(Server& server) {
  server.capabilities()["semanticTokensProvider"] = {
      {"legend", {{"tokenTypes", kNameClasses}, {"tokenModifiers", kNameModifiers}}},
      {"range", true},
      {"full", {{"delta", true}}}};
  for (const std::string request : {"full", "full/delta", "range"}) {
    server.onDocumentRequest<protocol::SemanticTokensParams>(
        "textDocument/semanticTokens/" + request, std::bind_front(answerTokens, std::cref(server.workspace())));
  }
}

}  // namespace shaderd::server
