// Completion of the names that the shader declares.
#include "frontend/model/describe.h"
#include "frontend/preprocess/macro.h"
#include "server/ide/assist/completion/offers.h"

namespace shaderd::server {
namespace {

/// The nearest are offered, and the client asks again as the user types on.
constexpr std::size_t kMaxNamesOffered = 300;

Offer::Kind completionKindOf(const Decl& declaration) {
  switch (declaration.kind) {
    case DeclKind::Variable:
    case DeclKind::BlockMember:
      return declaration.constant ? Offer::Kind::Constant : Offer::Kind::Variable;
    case DeclKind::Field:
      return Offer::Kind::Field;
    case DeclKind::Function:
    case DeclKind::FunctionTemplate:
      return declaration.flags.has(DeclFlag::Method) ? Offer::Kind::Method : Offer::Kind::Function;
    case DeclKind::Enumerator:
      return Offer::Kind::EnumMember;
    case DeclKind::Namespace:
      return Offer::Kind::Module;
    case DeclKind::Macro:
      return Offer::Kind::Constant;
    default:
      return Offer::Kind::Struct;
  }
}

std::string snippetTailOf(const Program& program, const Decl& declaration) {
  std::vector<std::string_view> names;
  if (declaration.macro && declaration.macro->isFunctionLike) {
    for (const Name parameter : declaration.macro->parameters) {
      names.push_back(program.names[parameter]);
    }
    return callSnippet(names);
  }
  for (const Parameter& parameter : declaration.parameters) {
    if (!parameter.hasDefault) {
      names.push_back(program.names[parameter.name]);
    }
  }
  return declaration.kind == DeclKind::Function ? callSnippet(names) : "";
}

std::string completionDetailOf(const Program& program, const Decl& declaration) {
  if (declaration.kind == DeclKind::Function) {
    return describeSignature(program, declaration);
  }
  const bool hasType = !declaration.isType() && declaration.type != kErrorType;
  return hasType ? describeType(program, declaration.type) : "";
}

void offerNearest(const Program& program, std::span<const Decl* const> declarations, Offers& offers) {
  const std::size_t limit = offers.all().size() + kMaxNamesOffered;
  for (const Decl* declaration : declarations) {
    if (offers.all().size() == limit) {
      offers.isIncomplete = true;
      return;
    }
    offerDeclaration(program, *declaration, offers);
  }
}

}  // namespace

void offerDeclaration(const Program& program, const Decl& declaration, Offers& offers) {
  const std::string& name = program.names[declaration.name];
  const bool isOperator = name.find_first_of("+-*/%<>=!&|^~[( ") != std::string::npos;
  if (offers.wants(name) && !isOperator) {
    offers.add({name, completionKindOf(declaration), completionDetailOf(program, declaration),
                snippetTailOf(program, declaration),
                [&program, &declaration] { return describeName(program, declaration); }});
  }
}

void offerLocals(const CursorContext& place, Offers& offers) {
  for (const Local* local : visibleLocals(place)) {
    offers.add({.label = place.program.names[local->name],
                .kind = Offer::Kind::Variable,
                .detail = local->type != kErrorType ? describeType(place.program, local->type) : "",
                .describe = [&place, local] { return describeName(place.program, place.item, *place.body, *local); }});
  }
}

void offerDeclarations(const CursorContext& place, Slot slot, Offers& offers) {
  std::vector<const Decl*> declarations = visibleDeclarations(place);
  if (slot != Slot::Statement && slot != Slot::Expression) {
    std::erase_if(declarations, [](const Decl* declaration) {
      const DeclKind kind = declaration->kind;
      return !declaration->isType() && kind != DeclKind::TypeTemplate && kind != DeclKind::Namespace;
    });
  }
  offerNearest(place.program, declarations, offers);
}

void offerMacros(const CursorContext& place, Offers& offers) {
  offerNearest(place.program, visibleMacros(place.program, place.item, place.offset), offers);
}

}  // namespace shaderd::server
