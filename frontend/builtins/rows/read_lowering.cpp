// Reads the steps of a lowering. Rules are written in the same terms.
#include <algorithm>

#include "frontend/builtins/rows/reader.h"

namespace shaderd::builtins {
namespace {

Term numberTerm(double number, std::optional<Scalar> scalar) {
  Term term{.kind = Term::Kind::Number, .number = number};
  if (scalar) {
    term.type = TypePattern{.kind = TypePattern::Kind::Numeric, .numeric = {*scalar}};
  }
  return term;
}

Term readNumber(Reader& reader) {
  const char* start = reader.mark();
  const double number = reader.number();
  const bool hasFraction = reader.textSince(start).find('.') != std::string_view::npos;
  Term term = numberTerm(number, reader.acceptWord("u") ? std::optional(Scalar::Uint) : std::nullopt);
  term.hasFraction = hasFraction;
  return term;
}

Term wrap(Term::Kind kind, std::uint32_t index, Term operand) {
  Term term{.kind = kind, .index = index};
  term.operands.push_back(std::move(operand));
  return term;
}

void readOperands(Reader& reader, RowDraft& draft, Term& term) {
  reader.expect("(");
  if (reader.hasFailed() || reader.accept(")")) {
    return;
  }
  do {
    std::string_view role;
    if (reader.wordIsFollowedBy(":")) {
      role = reader.word();
      reader.expect(":");
    }
    term.operands.push_back(readTerm(reader, draft));
    term.operands.back().role = role;
  } while (reader.accept(","));
  reader.expect(")");
}

void readExplicitType(Reader& reader, RowDraft& draft, Term& term) {
  if (reader.accept("<")) {
    term.type = readType(reader, draft);
    reader.expect(">");
  }
}

Term readEnumerant(Reader& reader) {
  Term term{.kind = Term::Kind::Enumerant, .name = reader.word()};
  reader.expect(".");
  do {
    term.names.push_back(reader.word());
  } while (reader.accept("|"));
  return term;
}

Term readInstruction(Reader& reader, RowDraft& draft) {
  Term term{.kind = Term::Kind::Instruction};
  do {
    term.names.push_back(reader.word());
  } while (reader.accept("/"));
  readExplicitType(reader, draft, term);
  if (reader.at("(")) {
    readOperands(reader, draft, term);
    return term;
  }
  for (std::uint32_t index = 0; index < draft.row.parameters.size(); ++index) {
    term.operands.push_back({.kind = Term::Kind::Parameter, .index = index});
  }
  return term;
}

/// A parameter or a `let` name, if one is next.
std::optional<Term> readValueName(Reader& reader, const RowDraft& draft) {
  if (reader.wordIsFollowedBy("(") || reader.wordIsFollowedBy("<")) {
    return std::nullopt;
  }
  const std::string_view word = reader.peekWord();
  if (const auto local = std::ranges::find(draft.locals, word); local != draft.locals.end()) {
    reader.word();
    return Term{.kind = Term::Kind::Local, .index = static_cast<std::uint32_t>(local - draft.locals.begin())};
  }
  if (const std::optional<std::uint32_t> parameter = draft.findParameter(word)) {
    reader.word();
    return Term{.kind = Term::Kind::Parameter, .index = *parameter};
  }
  return reader.acceptWord("result") ? std::optional(Term{.kind = Term::Kind::Result}) : std::nullopt;
}

Term readPrimary(Reader& reader, RowDraft& draft) {
  if (reader.atNumber()) {
    return readNumber(reader);
  }
  const std::string_view word = reader.peekWord();
  if (word == "true" || word == "false") {
    return numberTerm(reader.word() == "true" ? 1 : 0, Scalar::Bool);
  }
  if (std::optional<Term> name = readValueName(reader, draft)) {
    return *name;
  }
  if (reader.wordIsFollowedBy(".")) {
    return readEnumerant(reader);
  }

  Term term;
  if (startsType(word, reader.definitions())) {
    term = {.kind = Term::Kind::Conversion, .type = readType(reader, draft)};
  } else if (!word.empty() && word[0] >= 'a' && word[0] <= 'z') {
    term = {.kind = Term::Kind::Routine, .name = reader.word()};
    readExplicitType(reader, draft, term);
  } else {
    return readInstruction(reader, draft);
  }
  readOperands(reader, draft, term);
  return term;
}

Term readStep(Reader& reader, RowDraft& draft) {
  if (reader.acceptWord("let")) {
    const std::string_view name = reader.word();
    reader.expect("=");
    Term value = readTerm(reader, draft);
    draft.locals.push_back(name);
    return wrap(Term::Kind::Let, static_cast<std::uint32_t>(draft.locals.size() - 1), std::move(value));
  }
  if (reader.wordIsFollowedBy("=")) {
    const std::optional<std::uint32_t> parameter = draft.findParameter(reader.word());
    if (!parameter || draft.row.parameters[*parameter].passing == Passing::In) {
      reader.fail("expected a parameter that can be written");
    }
    reader.expect("=");
    return wrap(Term::Kind::Store, parameter.value_or(0), readTerm(reader, draft));
  }
  return readTerm(reader, draft);
}

}  // namespace

Term readTerm(Reader& reader, RowDraft& draft) {
  Term term = readPrimary(reader, draft);
  while (reader.accept(".")) {
    const bool isLast = reader.acceptWord("last");
    term = wrap(isLast ? Term::Kind::LastPart : Term::Kind::Part, isLast ? 0 : reader.natural(), std::move(term));
  }
  return term;
}

void readLowering(Reader& reader, RowDraft& draft) {
  if (reader.acceptWord("unsupported")) {
    return;
  }
  draft.row.runsPerComponent = reader.acceptWord("each");
  do {
    Term step = readStep(reader, draft);
    draft.row.steps.push_back(std::move(step));
  } while (reader.accept(";"));
}

}  // namespace shaderd::builtins
