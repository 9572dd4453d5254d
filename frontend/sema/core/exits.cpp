#include "frontend/sema/core/exits.h"

#include <algorithm>
#include <bit>
#include <optional>

namespace shaderd {
namespace {

/// How control can leave a statement, other than by leaving the function.
struct Exits {
  bool fallsThrough = true;
  bool breaks = false;
  bool continues = false;
};

Exits exitsOf(const Program& program, const Body& body, StmtId id);

Exits exitsOfSequence(const Program& program, const Body& body, const Stmt& sequence) {
  Exits exits;
  for (const StmtId child : body.childrenOf(sequence)) {
    const Exits next = exitsOf(program, body, child);
    exits = {next.fallsThrough, exits.breaks || next.breaks, exits.continues || next.continues};
    if (!exits.fallsThrough) {
      break;
    }
  }
  return exits;
}

/// FXC sees that `switch (x & 3)` needs no `default` if it has the cases 0 to 3.
bool hasEveryMaskedValue(const Program& program, const Body& body, const Stmt& statement) {
  ExprId selector = statement.expression;
  while (body[selector].kind == ExprKind::Convert) {
    selector = body.operand(selector);
  }
  if (body[selector].operation != Operator::BitAnd || body.operandsOf(body[selector]).size() != 2) {
    return false;
  }
  const auto valueOf = [&](ExprId id) {
    const ConstantId value = id ? body[id].constant : ConstantId();
    const bool isKnown = value && !body[id].isError() && !program.constants.isSpecialized(value);
    return isKnown ? std::optional(static_cast<std::uint32_t>(program.constants.integerValue(value))) : std::nullopt;
  };
  const std::optional<std::uint32_t> right = valueOf(body.operand(selector, 1));
  const std::uint32_t mask = right ? *right : valueOf(body.operand(selector)).value_or(UINT32_MAX);
  const auto isPossible = [&](StmtId label) {
    const std::optional<std::uint32_t> value = valueOf(body[label].expression);
    return value && (*value & ~mask) == 0;
  };
  return std::ranges::count_if(body.childrenOf(statement), isPossible) == std::int64_t{1} << std::popcount(mask);
}

Exits exitsOfSwitch(const Program& program, const Body& body, const Stmt& statement) {
  Exits last;
  Exits whole;
  bool hasDefault = program.options.hlsl.followsFxc && hasEveryMaskedValue(program, body, statement);
  for (const StmtId label : body.childrenOf(statement)) {
    last = exitsOfSequence(program, body, body[label]);
    whole = {true, whole.breaks || last.breaks, whole.continues || last.continues};
    hasDefault = hasDefault || !body[label].expression;
  }
  return {last.fallsThrough || whole.breaks || !hasDefault, false, whole.continues};
}

std::optional<bool> knownCondition(const Program& program, const Body& body, const Stmt& statement) {
  if (!statement.expression) {
    return true;
  }
  const ConstantId value = body[statement.expression].constant;
  return value && !program.constants.isSpecialized(value) ? std::optional(program.constants.integerValue(value) != 0)
                                                          : std::nullopt;
}

Exits exitsOf(const Program& program, const Body& body, StmtId id) {
  const Stmt& statement = body[id];
  switch (statement.kind) {
    case StmtKind::Block:
    case StmtKind::Case:
      return exitsOfSequence(program, body, statement);
    case StmtKind::If: {
      const Exits first = exitsOf(program, body, statement.body);
      const Exits second = statement.otherwise ? exitsOf(program, body, statement.otherwise) : Exits();
      if (const std::optional<bool> known = knownCondition(program, body, statement)) {
        return *known ? first : second;
      }
      return {first.fallsThrough || second.fallsThrough, first.breaks || second.breaks,
              first.continues || second.continues};
    }
    case StmtKind::Loop:
    case StmtKind::DoWhile: {
      const Exits inner = exitsOf(program, body, statement.body);
      const bool reachesTest = statement.kind == StmtKind::Loop || inner.fallsThrough || inner.continues;
      return {inner.breaks || (reachesTest && knownCondition(program, body, statement) != true)};
    }
    case StmtKind::Switch:
      return exitsOfSwitch(program, body, statement);
    case StmtKind::Break:
    case StmtKind::Continue:
      return {false, statement.kind == StmtKind::Break, statement.kind == StmtKind::Continue};
    case StmtKind::Expression:
    case StmtKind::Declare:
    case StmtKind::Demote:
      return {};
    default:
      return {.fallsThrough = false};
  }
}

}  // namespace

bool canFallThrough(const Program& program, const Body& body, StmtId statement) {
  const std::span<const StmtId> children = body.childrenOf(body[statement]);
  const bool endsInReturn =
      body[statement].kind == StmtKind::Block && !children.empty() && body[children.back()].kind == StmtKind::Return;
  return !endsInReturn && exitsOf(program, body, statement).fallsThrough;
}

}  // namespace shaderd
