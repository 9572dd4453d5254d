// Variables that are unused or unset, code that cannot be reached, and ends without a `return`.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "frontend/diagnostics/codes/warnings.h"
#include "frontend/sema/core/exits.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/warnings/warnings.h"

namespace shaderd {
namespace {

/// Expressions are numbered in the order in which they are evaluated, but for a loop's step.
struct LocalUse {
  bool isNamed = false;
  bool isWritten = false;
  /// The first expression that may give it a value.
  ExprId firstSet;
  ExprId firstRead;
};

class UseFinder {
 public:
  explicit UseFinder(const Checker& checker)
      : checker_(checker), body_(checker.body()), uses_(body_.locals.size()), isNoRead_(body_.expressions.size()) {}

  std::vector<LocalUse> find() && {
    // A statement that only names a variable does nothing with its value.
    for (const Stmt& statement : body_.statements) {
      if (statement.kind == StmtKind::Expression) {
        isNoRead_[statement.expression.index()] = 1;
      }
    }
    // Backwards, so that each expression is seen before its operands.
    for (std::size_t index = body_.expressions.size(); index-- > 0;) {
      visit(ExprId(index));
    }
    return std::move(uses_);
  }

 private:
  void visit(ExprId id) {
    const Expr& expression = body_[id];
    const std::span<const ExprId> operands = body_.operandsOf(expression);
    if (expression.kind == ExprKind::Local) {
      LocalUse& use = uses_[expression.detail];
      use.isNamed = true;
      use.isWritten = use.isWritten || expression.flags.has(ExprFlag::Written);
      use.firstRead = isNoRead_[id.index()] != 0 ? use.firstRead : id;
    } else if (expression.kind == ExprKind::Assign) {
      noteSet(operands.front(), id);
    } else if (expression.kind == ExprKind::Call || expression.kind == ExprKind::BuiltinCall) {
      // A method may set up its object, and any call may fill in what it takes by reference.
      const bool isMethod = expression.kind == ExprKind::Call && !operands.empty() &&
                            checker_.types[body_[operands.front()].type].isStruct();
      for (const ExprId operand : operands) {
        if (body_[operand].flags.has(ExprFlag::Written) || (isMethod && operand == operands.front())) {
          noteSet(operand, id);
        }
      }
    }
  }

  void noteSet(ExprId place, ExprId by) {
    const ExprId root = body_.rootOf(place);
    if (body_[root].kind == ExprKind::Local) {
      LocalUse& use = uses_[body_[root].detail];
      use.firstSet = by;
      isNoRead_[root.index()] = 1;
    }
  }

  const Checker& checker_;
  const Body& body_;
  std::vector<LocalUse> uses_;
  /// By expression.
  std::vector<std::uint8_t> isNoRead_;
};

/// Whether a loop may set the variable in one round and read it in the next.
bool isSetInSameLoop(const Body& body, const LocalUse& use) {
  const std::uint32_t read = body[use.firstRead].range.begin;
  return use.firstSet && std::ranges::any_of(body.statements, [&](const Stmt& statement) {
           const bool isLoop = statement.kind == StmtKind::Loop || statement.kind == StmtKind::DoWhile;
           return isLoop && statement.range.contains(read) && body[use.firstSet].range.begin < statement.range.end;
         });
}

void warnAboutLocal(Checker& checker, const Local& local, const LocalUse& use) {
  const Type& type = checker.types[local.type];
  // An array or struct is also named for its length or size, or to be filled in piece by piece through a copy.
  const bool needsValue =
      !local.initializer && !local.constant && type.isNumeric() && local.qualifiers.storage == Storage::None;
  if (!use.isNamed) {
    checker.report(diag::kUnusedVariable, local.nameRange, local.name);
  } else if (needsValue && use.firstRead && (!use.firstSet || use.firstRead < use.firstSet) &&
             !isSetInSameLoop(checker.body(), use)) {
    checker.report(diag::kReadBeforeSet, checker.rangeOf(use.firstRead), local.name);
  }
}

void warnAboutParameter(Checker& checker, const Local& parameter, const LocalUse& use) {
  const QualifierFlags flags = parameter.qualifiers.flags;
  const bool isPlainOutput = flags.has(Qualifier::Out) && !flags.hasAny({Qualifier::In, Qualifier::Vertices,
                                                                         Qualifier::Indices, Qualifier::Primitives});
  if (isPlainOutput && !use.isWritten && !use.firstSet && !checker.types[parameter.type].holdsObject) {
    checker.report(diag::kOutputNeverWritten, parameter.nameRange, parameter.name);
  }
}

bool isJump(const Stmt& statement) {
  return statement.kind == StmtKind::Return || statement.kind == StmtKind::Break ||
         statement.kind == StmtKind::Continue || statement.kind == StmtKind::Discard;
}

/// Only a jump in the same block counts: code behind a constant condition is usually switched off on purpose.
void warnAboutUnreachable(Checker& checker) {
  const Body& body = checker.body();
  for (const Stmt& block : body.statements) {
    const std::span<const StmtId> children =
        block.kind != StmtKind::Switch ? body.childrenOf(block) : std::span<const StmtId>();
    const auto jump = std::ranges::find_if(children, [&body](StmtId child) { return isJump(body[child]); });
    if (children.end() - jump > 1 && !isJump(body[jump[1]])) {
      checker.report(diag::kUnreachableCode, join(body[jump[1]].range, body[children.back()].range));
    }
  }
}

}  // namespace

void warnAboutFunction(Checker& checker, const Decl& function, SourceRange closingBrace) {
  const Body& body = checker.body();
  // An error that goes unreported here, as after a missing include, hides what the code reads, sets and returns.
  if (std::ranges::any_of(body.expressions, &Expr::isError) ||
      std::ranges::count(body.locals, kErrorType, &Local::type) > 0) {
    return;
  }
  const std::vector<LocalUse> uses = UseFinder(checker).find();
  for (std::size_t index = 0; index < uses.size(); ++index) {
    const Local& local = body[LocalId(index)];
    if (local.name) {
      (index < function.parameters.size() ? warnAboutParameter : warnAboutLocal)(checker, local, uses[index]);
    }
  }
  warnAboutUnreachable(checker);
  if (function.type != kVoidType && canFallThrough(checker.program, body, body.root)) {
    checker.report(diag::kMayNotReturn, closingBrace, function.name);
  }
}

}  // namespace shaderd
