// The declarations that only HLSL has.
#include "frontend/model/language_features.h"
#include "frontend/support/scoped_value.h"
#include "frontend/syntax/operators.h"
#include "frontend/syntax/parser.h"

namespace shaderd::syntax {

bool Parser::parseHlslDeclaration(Decl& declaration, Place place) {
  const ScopedValue afterHead(isAfterTemplateHead_, false);
  if (keywordAt() == Keyword::Template && at(TokenKind::Less, 1)) {
    const std::size_t outerNames = notedNames_.size();
    parseTemplateHead(declaration);
    const std::size_t templateName = notedNames_.size();
    isAfterTemplateHead_ = true;
    if (keywordAt() == Keyword::Using) {
      parseUsing(declaration);
    } else if (keywordAt() == Keyword::Operator) {
      parseConversionFunction(declaration, place);
    } else {
      parseVariablesOrFunction(declaration, place);
    }
    // The template's own name outlives its parameters.
    const auto own = templateName < notedNames_.size() ? std::optional(notedNames_[templateName]) : std::nullopt;
    forgetNames(outerNames);
    if (own) {
      noteName(own->name, own->kind);
    }
    return true;
  }

  // An explicit instantiation declares nothing new.
  if (keywordAt() == Keyword::Template && at(TokenKind::Identifier, 1) && place == Place::Global) {
    take();
    declaration.isTemplate = keywordAt() != Keyword::Struct && keywordAt() != Keyword::Class;
    return false;
  }

  // Effects share a buffer with this word, which means nothing without them.
  skip(isWordAt("shared") && keywordAt(1) == Keyword::Buffer ? 1 : 0);
  const std::size_t start = position();
  const Keyword keyword = keywordAt();
  if (keyword == Keyword::Buffer) {
    parseBuffer(declaration);
  } else if (keyword == Keyword::Namespace && (place == Place::Global || isInBuffer_)) {
    parseNamespace(declaration, place);
  } else if (at(TokenKind::RightBrace) && place == Place::Global) {
    declaration.kind = DeclKind::NamespaceClose;
    declaration.keyword = takeIdentifier();
  } else if (keyword == Keyword::Using && (startsPath(1) || keywordAt(1) == Keyword::Namespace)) {
    parseUsing(declaration);
  } else if (keyword == Keyword::Operator) {
    parseConversionFunction(declaration, place);
  } else if (keyword == Keyword::Typedef || (isQualifierAt(0) && keywordAt(1) == Keyword::Typedef)) {
    declaration.kind = DeclKind::Typedef;
    const List<Qualifier> leading = parseQualifiers(declaration.attributes);
    declaration.keyword = takeIdentifier();
    declaration.type = parseTypeAfter(concatenate(leading, parseQualifiers(declaration.attributes)), start);
    const std::size_t declaratorStart = position();
    parseDeclarators(declaration, parseDeclaratorName(), place, declaratorStart);
  } else if (keyword == Keyword::StaticAssert && at(TokenKind::LeftParen, 1)) {
    declaration.kind = DeclKind::StaticAssert;
    declaration.expression = parseUnary();
    expectSemicolon();
  } else if (keyword == Keyword::Technique && place == Place::Global && has(LanguageFeature::Effects)) {
    parseTechnique(declaration);
  } else if (keyword == Keyword::Technique && place == Place::Global) {
    declaration.kind = DeclKind::Effect;
    declaration.keyword = takeIdentifier();
    declaration.name = isNameAt() ? takeIdentifier() : Identifier();
    skipEffectSyntax();
  } else {
    return false;
  }
  return true;
}

void Parser::parseTemplateHead(Decl& declaration) {
  declaration.isTemplate = true;
  declaration.keyword = {peek().text, peek().range};
  ListBuilder<DeclId> parameters(*this);
  while (keywordAt() == Keyword::Template && at(TokenKind::Less, 1)) {
    const ScopedValue inAngles(isInAngles_, true);
    skip(2);
    if (!at(TokenKind::Greater)) {
      do {
        parameters.add(parseTemplateParameter());
      } while (accept(TokenKind::Comma));
    }
    splitGreater();
    expectCloser(TokenKind::Greater);
  }
  declaration.templateParameters = parameters.finish();
  declaration.attributes = concatenate(declaration.attributes, parseAttributes());
}

DeclId Parser::parseTemplateParameter() {
  const Nesting nesting(*this, Nesting::Bracket);
  const std::size_t start = position();
  Decl parameter{.kind = DeclKind::TypeParameter};
  if (keywordAt() == Keyword::Template && at(TokenKind::Less, 1)) {
    const NameScope scope(*this);
    parseTemplateHead(parameter);
  }
  const bool isTypeParameter = keywordAt() == Keyword::Typename || keywordAt() == Keyword::Class;
  if (!isTypeParameter || at(TokenKind::ColonColon, 2) || at(TokenKind::Less, 2)) {
    return parseParameter();
  }
  parameter.keyword = takeIdentifier();
  if (isNameAt()) {
    parameter.name = takeIdentifier();
    noteName(parameter.name.name, parameter.isTemplate ? NameKind::TypeTemplate : NameKind::Type);
  }
  if (accept(TokenKind::Equal)) {
    parameter.type = parseType();
  }
  parameter.range = rangeFrom(start);
  return store<DeclId>(parameter);
}

void Parser::parseBuffer(Decl& declaration) {
  declaration.kind = DeclKind::Block;
  declaration.keyword = takeIdentifier();
  const std::size_t start = position();
  declaration.name = isNameAt() ? takeIdentifier() : Identifier{{}, declaration.keyword.range};
  Declarator declarator{.name = declaration.name, .dimensions = parseDimensions(), .bindings = parseBindings()};
  declarator.range = rangeFrom(start);
  declaration.declarators = listOf(declarator);
  declaration.isDefinition = at(TokenKind::LeftBrace);
  if (declaration.isDefinition) {
    const ScopedValue inBuffer(isInBuffer_, true);
    declaration.members = parseMembers();
  } else {
    reportExpected("'{'");
  }
}

void Parser::parseNamespace(Decl& declaration, Place place) {
  declaration.kind = DeclKind::NamespaceOpen;
  declaration.keyword = takeIdentifier();
  declaration.name = isNameAt() ? takeIdentifier() : Identifier{{}, declaration.keyword.range};
  if (at(TokenKind::Equal)) {
    declaration.kind = DeclKind::Empty;
    skipUnsupported("an alias of a namespace");
  } else if (place != Place::Global && at(TokenKind::LeftBrace)) {
    declaration.isDefinition = true;
    declaration.members = parseMembers();
  } else if (!expect(TokenKind::LeftBrace)) {
    declaration.kind = DeclKind::Empty;
  }
}

void Parser::parseUsing(Decl& declaration) {
  declaration.keyword = takeIdentifier();
  if (isNameAt() && (at(TokenKind::Equal, 1) || at(TokenKind::LeftBracket, 1))) {
    declaration.kind = DeclKind::Typedef;
    const Identifier name = takeIdentifier();
    declaration.attributes = concatenate(declaration.attributes, parseAttributes());
    expect(TokenKind::Equal);
    noteName(name.name, declaration.isTemplate ? NameKind::TypeTemplate : NameKind::Type);
    isAfterTemplateHead_ = false;
    declaration.type = parseType();
    declaration.declarators = listOf(Declarator{.name = name, .range = name.range});
  } else {
    if (keywordAt() == Keyword::Namespace) {
      declaration.keyword = takeIdentifier();
    }
    declaration.path = parsePath(PathUse::Type);
    declaration.kind = declaration.path.segments.empty() ? DeclKind::Empty : DeclKind::Using;
  }
  expectSemicolon();
}

void Parser::parseConversionFunction(Decl& declaration, Place place) {
  const Identifier name = takeIdentifier();
  declaration.type = parseType();
  if (at(TokenKind::LeftParen)) {
    parseFunction(declaration, {.name = name, .range = name.range}, place);
  } else {
    reportExpected("'('");
  }
}

DeclId Parser::parseEnum() {
  const std::size_t start = position();
  Decl enumeration{.kind = DeclKind::Enum, .keyword = takeIdentifier()};
  if (keywordAt() == Keyword::Class || keywordAt() == Keyword::Struct) {
    enumeration.keyword = {names().intern("class"), take().range};
  }
  enumeration.name.range = enumeration.keyword.range;
  parseTypeName(enumeration);
  noteName(enumeration.name.name, NameKind::Type);
  if (accept(TokenKind::Colon)) {
    enumeration.type = parseType();
  }
  enumeration.isDefinition = accept(TokenKind::LeftBrace);
  ListBuilder<Declarator> enumerators(*this);
  while (enumeration.isDefinition && isNameAt()) {
    const std::size_t enumeratorStart = position();
    Declarator enumerator{.name = takeIdentifier()};
    enumerator.initializer = accept(TokenKind::Equal) ? parseConditional() : ExprId();
    enumerator.range = rangeFrom(enumeratorStart);
    enumerators.add(enumerator);
    if (!at(TokenKind::RightBrace) && !at(TokenKind::Semicolon)) {
      expect(TokenKind::Comma);
    }
  }
  if (enumeration.isDefinition) {
    expectCloser(TokenKind::RightBrace);
  }
  enumeration.declarators = enumerators.finish();
  enumeration.range = rangeFrom(start);
  return store<DeclId>(enumeration);
}

List<TypeId> Parser::parseBases() {
  const Nesting nesting(*this, Nesting::Bracket);
  ListBuilder<TypeId> bases(*this);
  do {
    if (isWordAt("public") && isNameAt(1)) {
      warnThatDxcRefuses("'public' before a base");
      take();
    }
    bases.add(parseType());
  } while (accept(TokenKind::Comma));
  return bases.finish();
}

List<Binding> Parser::parseBindings() {
  ListBuilder<Binding> bindings(*this);
  while (accept(TokenKind::Colon)) {
    const std::size_t start = position();
    Binding binding;
    const Token following = peek(1);
    const bool isOperand = following.is(TokenKind::ColonColon) ||
                           (binaryOperatorOf(following.kind).precedence > 0 && !following.is(TokenKind::Less));
    if (isNameAt() && !isOperand) {
      binding.name = takeIdentifier();
      binding.hasArguments = at(TokenKind::LeftParen);
      binding.arguments = binding.hasArguments ? parseArguments() : List<ExprId>();
    } else {
      binding.arguments = listOf(parseConditional());
    }
    binding.range = rangeFrom(start);
    bindings.add(binding);
  }
  return bindings.finish();
}

SourceRange Parser::skipEffectSyntax() {
  const std::size_t start = position();
  if (accept(TokenKind::Less)) {
    while (!at(TokenKind::Greater) && !at(TokenKind::EndOfFile) && !at(TokenKind::RightBrace)) {
      skip(at(TokenKind::LeftBrace) || at(TokenKind::LeftParen) ? distanceAfterGroup(0) : 1);
    }
    expect(TokenKind::Greater);
  }
  if (at(TokenKind::Equal) && at(TokenKind::LeftBrace, 2) && isWordAt("sampler_state", 1)) {
    skip(2);
  }
  if (at(TokenKind::LeftBrace)) {
    skip(distanceAfterGroup(0));
  }
  return position() == start ? SourceRange() : rangeFrom(start);
}

}  // namespace shaderd::syntax
