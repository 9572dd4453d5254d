#include "spirv/lower/code/precise.h"

namespace shaderd::spirv {
namespace {

/// A redeclaration of a block's member changes the type of the block's variable.
bool isPreciseField(const Program& program, const Expr& whole, std::uint32_t index) {
  const bool isBlock = whole.kind == ExprKind::Global && program.types[whole.type].isBlock();
  const TypeId latest = isBlock ? program.definitionOf(program[whole.declaration()].canonical()).type : whole.type;
  const std::vector<Field>& fields = program.types[latest].fields;
  return index < fields.size() && fields[index].qualifiers.has(Qualifier::Precise);
}

class PreciseFinder {
 public:
  PreciseFinder(const Program& program, const Body& body) : program_(program), body_(body) {}

  PreciseVariables find(bool hasPreciseResult) {
    for (std::size_t index = 0; index < body_.locals.size(); ++index) {
      if (body_[LocalId(index)].qualifiers.has(Qualifier::Precise)) {
        mark(LocalId(index));
      }
    }
    if (hasPreciseResult) {
      markReturnedValues();
    }
    do {
      hasGrown_ = false;
      markSources();
    } while (hasGrown_);
    return std::move(precise_);
  }

 private:
  void mark(LocalId local) {
    precise_.locals.resize(body_.locals.size());
    hasGrown_ = hasGrown_ || !precise_.locals[local.index()];
    precise_.locals[local.index()] = true;
  }

  void markReads(ExprId id) {
    const Expr& expression = body_[id];
    if (expression.kind == ExprKind::Local) {
      mark(expression.local());
    } else if (expression.kind == ExprKind::Global) {
      hasGrown_ |= precise_.globals.insert(program_[expression.declaration()].canonical()).second;
    }
    for (const ExprId operand : body_.operandsOf(expression)) {
      markReads(operand);
    }
  }

  void markReturnedValues() {
    for (const Stmt& statement : body_.statements) {
      if (statement.kind == StmtKind::Return && statement.expression) {
        markReads(statement.expression);
      }
    }
  }

  /// Goes backwards, as values flow forwards: most chains are then found in one pass.
  void markSources() {
    for (std::size_t index = body_.expressions.size(); index-- > 0;) {
      const Expr& expression = body_[ExprId(index)];
      const bool isAssignment = expression.kind == ExprKind::Assign || expression.kind == ExprKind::CompoundAssign;
      if (isAssignment && isPreciseTarget(program_, body_, precise_, body_.operandsOf(expression)[0])) {
        markReads(body_.operandsOf(expression)[1]);
      }
    }
    for (std::size_t index = precise_.locals.size(); index-- > 0;) {
      if (const ExprId initializer = body_[LocalId(index)].initializer; initializer && precise_.locals[index]) {
        markReads(initializer);
      }
    }
  }

  const Program& program_;
  const Body& body_;
  PreciseVariables precise_;
  bool hasGrown_ = false;
};

}  // namespace

PreciseVariables findPreciseVariables(const Program& program, const Body& body, bool hasPreciseResult) {
  return PreciseFinder(program, body).find(hasPreciseResult);
}

bool isPreciseTarget(const Program& program, const Body& body, const PreciseVariables& precise, ExprId target) {
  for (;; target = body.operand(target)) {
    const Expr& expression = body[target];
    switch (expression.kind) {
      case ExprKind::Local:
        return precise.has(expression.local());
      case ExprKind::Global: {
        const DeclId variable = program[expression.declaration()].canonical();
        return precise.globals.contains(variable) || program.definitionOf(variable).qualifiers.has(Qualifier::Precise);
      }
      case ExprKind::Member:
        if (isPreciseField(program, body[body.operand(target)], expression.detail)) {
          return true;
        }
        break;
      case ExprKind::Index:
      case ExprKind::Swizzle:
        break;
      default:
        return false;
    }
  }
}

}  // namespace shaderd::spirv
