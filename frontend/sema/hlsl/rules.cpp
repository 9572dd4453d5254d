// Hands each of the core's questions to the file that answers it for HLSL.
#include "frontend/sema/hlsl/rules.h"

#include <numeric>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/sema/hlsl/declarations/declarations.h"
#include "frontend/sema/hlsl/declarations/keywords.h"
#include "frontend/sema/hlsl/declarations/namespaces.h"
#include "frontend/sema/hlsl/declarations/returns.h"
#include "frontend/sema/hlsl/declarations/type_names.h"
#include "frontend/sema/hlsl/effects/effects.h"
#include "frontend/sema/hlsl/expressions/calls.h"
#include "frontend/sema/hlsl/expressions/casts.h"
#include "frontend/sema/hlsl/expressions/conversions.h"
#include "frontend/sema/hlsl/expressions/initializers.h"
#include "frontend/sema/hlsl/expressions/literals.h"
#include "frontend/sema/hlsl/expressions/members.h"
#include "frontend/sema/hlsl/expressions/operators.h"
#include "frontend/sema/hlsl/expressions/ranking.h"
#include "frontend/sema/hlsl/expressions/size_of.h"
#include "frontend/sema/hlsl/interface/interface.h"
#include "frontend/sema/hlsl/library/call_rules.h"
#include "frontend/sema/hlsl/library/reached_features.h"
#include "frontend/sema/hlsl/templates/templates.h"
#include "frontend/sema/hlsl/validation/events.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {
namespace {

/// As in C++ before 2023, a label is part of the statement after it.
void checkLastLabel(Checker& checker, const syntax::Stmt& statement) {
  const syntax::Tree& tree = checker.syntax();
  if (statement.kind != syntax::StmtKind::Switch || tree[statement.body].children.empty()) {
    return;
  }
  const syntax::Stmt& last = tree[tree[tree[statement.body].children].back()];
  if (last.kind == syntax::StmtKind::Case && !last.isMalformed) {
    checker.report(diag::kHlslLabelAtEnd, last.range);
  }
}

class Rules final : public LanguageRules {
 public:
  explicit Rules(Checker& checker)
      : checker_(checker),
        shared_{Library(checker), checker.builder.environment().key(Environment::Space::State, "built-in namespaces"),
                checker.names.intern("<built-in namespaces>")} {}

  SharedState& shared() { return shared_; }

  std::string_view preamble() const override { return Library::preamble(); }

  syntax::WordKind classifyWord(Name word) override {
    return words_.get(word, [&] { return classifyKeyword(checker_.names[word]); });
  }
  syntax::NameKind classifyBuiltinName(Name name) override {
    return hlsl::classifyBuiltinName(checker_, qualifyBuiltinName(checker_, name));
  }
  std::optional<StmtKind> keywordStatement(Name word, SourceRange range) override {
    if (checker_.names[word] != "discard") {
      return std::nullopt;
    }
    checker_.addFact({.kind = Fact::Kind::StageRestriction,
                      .text = checker_.names.intern("discard"),
                      .value = Stages{Stage::Fragment}.bits()},
                     range);
    return StmtKind::Demote;
  }

  std::span<const BuiltinRule> builtinRules() const override { return hlsl::builtinRules(); }
  void requireNewerTarget(std::string_view name, std::string_view needs, SourceRange range) override {
    if (checker_.context.function != nullptr) {
      requireWhenReached(checker_, name, needs, range);
    } else {
      LanguageRules::requireNewerTarget(name, needs, range);
    }
  }
  void inspectBuiltinCall(const BuiltinOverload& overload, ExprId call) override {
    noteStagesOfCall(checker_, overload, call);
    warnOfCallWithoutSpirv(checker_, overload, call);
  }

  void checkGlobalDeclaration(const syntax::Decl& declaration) override { checkGlobal(checker_, declaration); }
  void checkLocalDeclaration(const syntax::Decl& declaration, StmtIds& statements) override {
    checkLocal(checker_, declaration, statements);
  }
  void checkEndOfFile(SourceRange range) override { checkNamespacesAreClosed(checker_, range); }
  TypeId resolveType(const syntax::Type& type) override { return hlsl::resolveType(checker_, type); }
  TypeId findType(const syntax::Path& path) override { return hlsl::findType(checker_, path); }
  TypeId findBuiltinType(std::string_view name, std::span<const TypeArgument> arguments) override {
    return shared_.library.findTypeQuietly(name, arguments);
  }
  ExprId findBuiltinValue(Name name, SourceRange range) override {
    return hlsl::findBuiltinValue(checker_, name, range);
  }
  ScopeRules scopeRules() override {
    return {.loopSharesScope = false,
            .loopVariableLeaks = !hasYear(checker_, 2021) && !hasEffects(checker_.options()),
            .allowsCodeBeforeLabel = true,
            .allowsReturningVoid = true};
  }

  std::optional<ConversionCost> conversionCost(TypeId from, TypeId to) override {
    return rankConversion(checker_, from, to, ranking_);
  }
  bool isBetterMatch(std::span<const ConversionCost> first, std::span<const ConversionCost> second) override {
    return std::reduce(first.begin(), first.end()) < std::reduce(second.begin(), second.end());
  }
  ExprId applyConversion(ExprId value, TypeId to) override { return convertImplicitly(checker_, value, to); }
  ExprId checkCondition(ExprId value) override { return hlsl::checkCondition(checker_, value); }

  ExprId checkLiteral(const syntax::Expr& literal) override { return hlsl::checkLiteral(checker_, literal); }
  ExprId checkUnary(Operator operation, ExprId operand, const syntax::Expr& source) override {
    return hlsl::checkUnary(checker_, operation, operand, source);
  }
  ExprId checkBinary(Operator operation, ExprId left, ExprId right, const syntax::Expr& source) override {
    return hlsl::checkBinary(checker_, operation, left, right, source);
  }
  ExprId checkConditional(ExprId condition, ExprId ifTrue, ExprId ifFalse, const syntax::Expr& source) override {
    return hlsl::checkConditional(checker_, condition, ifTrue, ifFalse, source);
  }
  ExprId checkConstructor(TypeId type, std::span<const ExprId> arguments, SourceRange range) override {
    return hlsl::checkConstructor(checker_, type, arguments, range);
  }
  ExprId checkOtherExpression(const syntax::Expr& source) override {
    switch (source.kind) {
      case syntax::ExprKind::Cast:
        return checkCast(checker_, source);
      case syntax::ExprKind::SizeOf:
        return checkSizeOf(checker_, source);
      default:
        return checker_.fail(diag::kHlslMisplacedList, source.range);
    }
  }
  ExprId checkAssignedValue(syntax::ExprId source, TypeId type) override {
    const bool isList = checker_.syntax()[source].kind == syntax::ExprKind::List;
    return isList && hasEffects(checker_.options()) ? checkInitializer(checker_, source, type)
                                                    : checkExpression(checker_, source);
  }
  ExprId checkMember(ExprId object, const syntax::Path& member, SourceRange range) override {
    return hlsl::checkMember(checker_, object, member, range);
  }
  ExprId checkIndex(ExprId base, ExprId index, SourceRange range) override {
    return hlsl::checkIndex(checker_, base, index, range);
  }
  ExprId checkAssignment(ExprId target, ExprId value, const syntax::Expr& source) override {
    if (source.operation != Operator::None) {
      widenLiterals(checker_, value, checker_.typeIdOf(target));
    }
    if (hasEffects(checker_.options())) {
      value = lengthenForAssignment(checker_, value, checker_.typeIdOf(target));
    }
    return asPlace(checker_, LanguageRules::checkAssignment(target, value, source));
  }
  ExprId checkCall(CallSite& call) override {
    if (call.local && hasEffects(checker_.options())) {
      lookPastLocal(checker_, call);
    }
    if (!call.object && !call.callee) {
      call.name = qualifyBuiltinName(checker_, call.name);
    }
    if (const ExprId special = checkLibraryCall(checker_, call)) {
      return special;
    }
    prepareCall(checker_, call);
    const ScopedValue ranking(ranking_, call.declarations.empty() ? Ranking::Intrinsics : Ranking::Functions);
    const ExprId result = LanguageRules::checkCall(call);
    checkResolvedCall(checker_, result);
    warnOfLiteralDeduction(checker_, call, result);
    keepLiteralResult(checker_, call, result);
    noteMatrixOrder(checker_, call, result);
    return keepObjectOfStaticCall(checker_, call, result);
  }

  DeclId specialize(const Decl& functionTemplate, const CallSite& call) override {
    return instanceForCall(checker_, functionTemplate, call);
  }
  ExprId checkTemplateValue(const Decl& found, const syntax::Path& path) override {
    return useTemplateAsValue(checker_, found, path);
  }
  void requireDefinition(const Decl& function, SourceRange call) override { defineInstance(checker_, function, call); }

  void inspectExpression(ExprId expression) override { noteUse(checker_, expression); }
  void inspectStatement(StmtId statement, const syntax::Stmt& source) override {
    checkLastLabel(checker_, source);
    noteEndlessUnrolling(checker_, statement, source.keywordRange);
  }
  void inspectFunction(const Decl& function, SourceRange closingBrace) override {
    checkReturns(checker_, function, closingBrace);
    checkInterfaceUses(checker_);
    forgetUnreadSharedMemory(checker_);
  }
  AnnotationsId checkStatementAttributes(const syntax::Stmt& statement) override {
    return hlsl::checkStatementAttributes(checker_, statement);
  }
  void checkUnit(UnitContext& unit) override { hlsl::checkUnit(unit); }

 private:
  Checker& checker_;
  SharedState shared_;
  NameMemo<syntax::WordKind> words_;
  /// For the call that is being resolved.
  Ranking ranking_ = Ranking::Intrinsics;
};

}  // namespace

SharedState& sharedStateOf(Checker& checker) {
  return static_cast<Rules&>(checker.rules()).shared();
}

bool requireYear(Checker& checker, int year, SourceRange range, std::string_view subject) {
  if (!hasYear(checker, year)) {
    checker.report(diag::kHlslNeedsYear, range, subject, year);
  }
  return hasYear(checker, year);
}

}  // namespace shaderd::hlsl

std::unique_ptr<shaderd::LanguageRules> shaderd::makeHlslRules(Checker& checker) {
  return std::make_unique<hlsl::Rules>(checker);
}
