#include "frontend/sema/core/statements.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <unordered_set>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/model/language_features.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/support/scoped_value.h"

namespace shaderd {
namespace {

class StatementChecker {
 public:
  explicit StatementChecker(Checker& checker)
      : checker_(checker),
        rules_(checker.rules()),
        scopeRules_(rules_.scopeRules()),
        isAllQuiet_(checker.builder.isQuiet) {}

  StmtId block(const syntax::Stmt& source, bool opensScope) {
    std::optional<BlockScope> scope;
    if (opensScope) {
      scope.emplace(checker_, source.range.end);
    }
    StmtIds children;
    for (const syntax::StmtId child : tree()[source.children]) {
      append(tree()[child], children);
    }
    return blockOf(children, source.range);
  }

 private:
  const syntax::Tree& tree() const { return checker_.syntax(); }

  StmtId blockOf(std::span<const StmtId> children, SourceRange range) {
    return checker_.addStatement(
        {.kind = StmtKind::Block, .range = range, .children = checker_.body().statementLists.add(children)});
  }

  /// Hands a finished statement to the language's further rules.
  StmtId finish(Stmt statement, const syntax::Stmt& source) {
    statement.range = source.range;
    statement.annotations = source.attributes.empty() ? AnnotationsId() : rules_.checkStatementAttributes(source);
    const StmtId id = checker_.addStatement(statement);
    rules_.inspectStatement(id, source);
    return id;
  }

  void append(const syntax::Stmt& source, StmtIds& statements) {
    const ScopedValue quiet(checker_.builder.isQuiet, isAllQuiet_ || source.isMalformed);
    switch (source.kind) {
      case syntax::StmtKind::Empty:
        return;
      case syntax::StmtKind::Block:
        statements.push_back(block(source, true));
        return;
      case syntax::StmtKind::Expression:
        statements.push_back(finish(expressionStatement(source), source));
        return;
      case syntax::StmtKind::Declaration:
        declare(tree()[source.declaration], statements);
        return;
      case syntax::StmtKind::Case:
        checker_.report(diag::kMisplacedLabel, source.keywordRange);
        return;
      case syntax::StmtKind::Break:
      case syntax::StmtKind::Continue:
        statements.push_back(finish(jump(source), source));
        return;
      case syntax::StmtKind::Return:
        statements.push_back(finish(returnStatement(source), source));
        checker_.context.mayHaveReturned |= checker_.context.liveness != Liveness::Dead;
        return;
      default:
        statements.push_back(controlStatement(source));
        return;
    }
  }

  void declare(const syntax::Decl& source, StmtIds& statements) {
    const ScopedValue quiet(checker_.builder.isQuiet, checker_.builder.isQuiet || source.isMalformed);
    rules_.checkLocalDeclaration(source, statements);
  }

  /// The branch of a conditional or the body of a loop, as one statement.
  StmtId substatement(syntax::StmtId id, bool opensScope) {
    const syntax::Stmt& source = tree()[id];
    if (source.kind == syntax::StmtKind::Block) {
      return block(source, opensScope);
    }
    std::optional<BlockScope> scope;
    if (opensScope) {
      scope.emplace(checker_, source.range.end);
    }
    StmtIds statements;
    append(source, statements);
    return statements.size() == 1 ? statements.front() : blockOf(statements, source.range);
  }

  Stmt expressionStatement(const syntax::Stmt& source) {
    const syntax::Expr& expression = tree()[source.expression];
    if (const Name word = expression.kind == syntax::ExprKind::Name ? tree().simpleName(expression.path) : Name()) {
      if (const auto kind =
              lookUp(checker_, word).empty() ? rules_.keywordStatement(word, expression.range) : std::nullopt) {
        return {.kind = *kind};
      }
    }
    return {.kind = StmtKind::Expression, .expression = checkExpression(checker_, source.expression)};
  }

  Stmt jump(const syntax::Stmt& source) {
    const CheckerContext& context = checker_.context;
    const bool isBreak = source.kind == syntax::StmtKind::Break;
    if (context.loopDepth == 0 && (!isBreak || context.switchDepth == 0)) {
      checker_.report(diag::kMisplacedJump, source.keywordRange, isBreak ? "break" : "continue",
                      isBreak ? "a loop or a 'switch'" : "a loop");
    }
    return {.kind = isBreak ? StmtKind::Break : StmtKind::Continue};
  }

  Stmt returnStatement(const syntax::Stmt& source) {
    const Decl& function = *checker_.context.function;
    if (!source.expression) {
      if (function.type != kVoidType && function.type != kErrorType) {
        checker_.report(diag::kMissingReturnValue, source.keywordRange, function.name, function.type);
      }
      return {.kind = StmtKind::Return};
    }
    const ExprId value = checkExpression(checker_, source.expression);
    if (function.type != kVoidType) {
      return {.kind = StmtKind::Return, .expression = coerce(checker_, value, function.type, "the return value")};
    }
    if (!checker_.isError(value) && (checker_.typeIdOf(value) != kVoidType || !scopeRules_.allowsReturningVoid)) {
      checker_.report(diag::kUnexpectedReturnValue, checker_.rangeOf(value), function.name);
    }
    const std::array parts{
        checker_.addStatement({.kind = StmtKind::Expression, .range = source.range, .expression = value}),
        checker_.addStatement({.kind = StmtKind::Return, .range = source.range})};
    return {.kind = StmtKind::Block, .children = checker_.body().statementLists.add(parts)};
  }

  /// The value in a statement's parentheses. If that is a declaration, it is appended to `prelude`.
  ExprId controllingValue(const syntax::Stmt& source, StmtIds& prelude) {
    if (!source.declaration) {
      return source.expression ? checkExpression(checker_, source.expression) : ExprId();
    }
    const syntax::Decl& declaration = tree()[source.declaration];
    declare(declaration, prelude);
    const syntax::Identifier& name = tree()[declaration.declarators].front().name;
    const LocalId local = name.name ? lookUp(checker_, name.name).local : LocalId();
    if (!local) {
      return checker_.errorAt(declaration.range);
    }
    return checker_.add({.kind = ExprKind::Local,
                         .flags = {ExprFlag::Place, ExprFlag::Implicit},
                         .type = checker_.body()[local].type,
                         .detail = local.index(),
                         .range = name.range});
  }

  ExprId condition(const syntax::Stmt& source, StmtIds& prelude) {
    const ExprId value = controllingValue(source, prelude);
    return value && !checker_.isError(value) ? rules_.checkCondition(value) : value;
  }

  StmtId controlStatement(const syntax::Stmt& source) {
    std::optional<BlockScope> scope;
    if (source.kind != syntax::StmtKind::For || !scopeRules_.loopVariableLeaks) {
      scope.emplace(checker_, source.range.end);
    }
    StmtIds sequence;
    Stmt statement;
    if (source.kind == syntax::StmtKind::If) {
      statement = ifStatement(source, sequence);
    } else if (source.kind == syntax::StmtKind::Switch) {
      statement = switchStatement(source, sequence);
    } else {
      statement = loop(source, sequence);
    }
    const StmtId id = finish(statement, source);
    if (sequence.empty()) {
      return id;
    }
    sequence.push_back(id);
    return blockOf(sequence, source.range);
  }

  Stmt ifStatement(const syntax::Stmt& source, StmtIds& prelude) {
    Stmt statement{.kind = StmtKind::If, .expression = condition(source, prelude)};
    const ScopedValue depth(checker_.context.controlFlowDepth, checker_.context.controlFlowDepth + 1);
    statement.body = branch(source.body, statement.expression, true);
    statement.otherwise = source.otherwise ? branch(source.otherwise, statement.expression, false) : StmtId();
    return statement;
  }

  StmtId branch(syntax::StmtId source, ExprId condition, bool value) {
    const ScopedValue liveness(checker_.context.liveness, checker_.livenessWhere(condition, value));
    return substatement(source, true);
  }

  Stmt loop(const syntax::Stmt& source, StmtIds& prelude) {
    CheckerContext& context = checker_.context;
    if (source.kind == syntax::StmtKind::For) {
      syntax::Stmt initialization = tree()[source.otherwise];
      initialization.isMalformed = source.isMalformed;
      const ScopedValue inInitialization(context.isInLoopInitialization, true);
      append(initialization, prelude);
    }
    const ScopedValue depth(context.controlFlowDepth, context.controlFlowDepth + 1);
    const ScopedValue loopDepth(context.loopDepth, context.loopDepth + 1);
    StmtIds beforeTest;
    if (source.kind == syntax::StmtKind::DoWhile) {
      const StmtId body = substatement(source.body, true);
      return {.kind = StmtKind::DoWhile, .expression = condition(source, beforeTest), .body = body};
    }
    Stmt statement{.kind = StmtKind::Loop, .expression = condition(source, beforeTest)};
    statement.otherwise = beforeTest.empty() ? StmtId() : blockOf(beforeTest, source.keywordRange);
    statement.step = source.step ? checkExpression(checker_, source.step) : ExprId();
    statement.body = substatement(source.body, !scopeRules_.loopSharesScope);
    return statement;
  }

  struct Labels {
    TypeId type;
    std::unordered_set<std::int64_t> values;
    bool hasDefault = false;
    StmtIds cases;
    /// The statements since the last `case` or `default`.
    StmtIds statements;
  };

  Stmt switchStatement(const syntax::Stmt& source, StmtIds& prelude) {
    CheckerContext& context = checker_.context;
    const ExprId value = controllingValue(source, prelude);
    const ExprId selector = checker_.isError(value) ? value : rules_.checkSelector(value);
    const ScopedValue depth(context.controlFlowDepth, context.controlFlowDepth + 1);
    const ScopedValue switchDepth(context.switchDepth, context.switchDepth + 1);
    const ScopedValue liveness(context.liveness, std::max(context.liveness, Liveness::Conditional));
    const syntax::Stmt& body = tree()[source.body];
    const BlockScope scope(checker_, body.range.end);

    Labels labels{checker_.typeIdOf(selector)};
    appendCases(body.kind == syntax::StmtKind::Block ? tree()[body.children] : std::span(&source.body, 1), labels);
    closeCase(labels);
    return {
        .kind = StmtKind::Switch, .expression = selector, .children = checker_.body().statementLists.add(labels.cases)};
  }

  void appendCases(std::span<const syntax::StmtId> sources, Labels& labels) {
    const auto isLabel = [this](syntax::StmtId id) { return tree()[id].kind == syntax::StmtKind::Case; };
    std::optional<BlockScope> caseScope;
    for (const syntax::StmtId id : sources) {
      const syntax::Stmt& child = tree()[id];
      if (isLabel(id)) {
        closeCase(labels);
        if (checker_.options().features.has(LanguageFeature::CaseScopes)) {
          caseScope.reset();
          caseScope.emplace(checker_, tree()[sources.back()].range.end);
        }
        labels.cases.push_back(finish(label(child, labels), child));
      } else if (scopeRules_.allowsCodeBeforeLabel && std::ranges::any_of(tree()[child.children], isLabel)) {
        const BlockScope scope(checker_, child.range.end);
        appendCases(tree()[child.children], labels);
      } else {
        if (labels.cases.empty() && labels.statements.empty() && !scopeRules_.allowsCodeBeforeLabel &&
            !child.isMalformed) {
          checker_.report(diag::kCodeBeforeLabel, child.range);
        }
        append(child, labels.statements);
      }
    }
  }

  void closeCase(Labels& labels) {
    if (!labels.cases.empty()) {
      checker_.body().statements[labels.cases.back()].children = checker_.body().statementLists.add(labels.statements);
    }
    labels.statements.clear();
  }

  Stmt label(const syntax::Stmt& source, Labels& labels) {
    const ScopedValue quiet(checker_.builder.isQuiet, isAllQuiet_ || source.isMalformed);
    if (!source.expression) {
      if (std::exchange(labels.hasDefault, true)) {
        checker_.report(diag::kDuplicateLabel, source.keywordRange, "a 'default' label");
      }
      return {.kind = StmtKind::Case};
    }
    ExprId value = checkExpression(checker_, source.expression);
    if (integerConstant(checker_, value, "a 'case' label") && labels.type != kErrorType) {
      value = buildConversion(checker_, value, labels.type);
      const std::int64_t number = checker_.constants.integerValue(checker_[value].constant);
      if (!labels.values.insert(number).second) {
        checker_.report(diag::kDuplicateLabel, checker_.rangeOf(value), "a label for " + std::to_string(number));
      }
    }
    return {.kind = StmtKind::Case, .expression = value};
  }

  Checker& checker_;
  LanguageRules& rules_;
  ScopeRules scopeRules_;
  /// Whether the whole function is checked quietly. Otherwise only its malformed statements are.
  bool isAllQuiet_;
};

}  // namespace

StmtId checkBlock(Checker& checker, const syntax::Stmt& block, bool opensScope) {
  return StatementChecker(checker).block(block, opensScope);
}

}  // namespace shaderd
