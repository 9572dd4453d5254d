#include "frontend/sema/hlsl/declarations/returns.h"

#include <algorithm>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/core/exits.h"

namespace shaderd::hlsl {
namespace {

/// A `switch` over an enum may cover every value without a `default`.
bool switchesOverEnum(const Checker& checker) {
  return std::ranges::any_of(checker.body().statements, [&](const Stmt& statement) {
    return statement.kind == StmtKind::Switch && checker[statement.expression].kind == ExprKind::Convert &&
           checker.typeOf(checker.body().operand(statement.expression)).kind == TypeKind::Enum;
  });
}

/// A half-typed statement may be the very `return` that is missing.
bool hasSyntaxError(const syntax::Tree& tree) {
  return std::ranges::any_of(tree.all<syntax::Stmt>(), &syntax::Stmt::isMalformed);
}

}  // namespace

void checkReturns(Checker& checker, const Decl& function, SourceRange closingBrace) {
  const Body& body = checker.body();
  const bool hasResult = function.type != kVoidType && function.type != kErrorType;
  if (hasResult && body.root && canFallThrough(checker.program, body, body.root) && !switchesOverEnum(checker) &&
      !hasSyntaxError(checker.syntax())) {
    checker.report(diag::kHlslMissingReturn, closingBrace, function.name);
  }
}

}  // namespace shaderd::hlsl
