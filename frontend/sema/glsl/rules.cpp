// GLSL's answers to the checker's core. Each is passed on to the file for its construct.
#include "frontend/sema/glsl/declarations/builtin_values.h"
#include "frontend/sema/glsl/declarations/declarations.h"
#include "frontend/sema/glsl/declarations/functions.h"
#include "frontend/sema/glsl/declarations/types.h"
#include "frontend/sema/glsl/expressions/access.h"
#include "frontend/sema/glsl/expressions/builtin_calls.h"
#include "frontend/sema/glsl/expressions/calls.h"
#include "frontend/sema/glsl/expressions/constructors.h"
#include "frontend/sema/glsl/expressions/conversions.h"
#include "frontend/sema/glsl/expressions/literals.h"
#include "frontend/sema/glsl/expressions/operators.h"
#include "frontend/sema/glsl/expressions/statements.h"
#include "frontend/sema/glsl/expressions/uses.h"
#include "frontend/sema/glsl/interface/stage_layout.h"
#include "frontend/sema/glsl/interface/unit_rules.h"
#include "frontend/sema/glsl/portability/webgl.h"
#include "frontend/sema/glsl/qualifiers/attributes.h"
#include "frontend/sema/glsl/vocabulary.h"

namespace shaderd {
namespace {

class GlslRules final : public LanguageRules {
 public:
  explicit GlslRules(Checker& checker) : checker_(checker) {}

  glsl::Vocabulary vocabulary;

  syntax::WordKind classifyWord(Name word) override { return glsl::classifyWord(checker_, word); }
  syntax::NameKind classifyBuiltinName(Name name) override { return glsl::classifyBuiltinName(checker_, name); }
  std::optional<StmtKind> keywordStatement(Name word, SourceRange range) override {
    return glsl::keywordStatement(checker_, word, range);
  }

  void checkGlobalDeclaration(const syntax::Decl& declaration) override {
    glsl::checkGlobalDeclaration(checker_, declaration);
  }
  void checkLocalDeclaration(const syntax::Decl& declaration, StmtIds& statements) override {
    glsl::checkLocalDeclaration(checker_, declaration, statements);
  }
  void checkEndOfFile(SourceRange /*range*/) override { glsl::completeStageLayout(checker_); }
  TypeId resolveType(const syntax::Type& type) override { return glsl::resolveType(checker_, type); }
  TypeId findType(const syntax::Path& path) override { return glsl::findType(checker_, path); }
  TypeId findBuiltinType(std::string_view name, std::span<const TypeArgument> arguments) override {
    return glsl::findBuiltinType(checker_, name, arguments);
  }
  ExprId findBuiltinValue(Name name, SourceRange range) override {
    return glsl::findBuiltinValue(checker_, name, range);
  }
  std::span<const BuiltinRule> builtinRules() const override { return glsl::builtinRules(); }
  void inspectBuiltinCall(const BuiltinOverload& overload, ExprId call) override {
    glsl::setResultPrecision(checker_, overload, call);
  }
  ScopeRules scopeRules() override {
    return {.functionSharesScope = checker_.version().atLeast(110, 300),
            .separatesFunctionNames = !checker_.version().atLeast(120, 100)};
  }

  std::optional<ConversionCost> conversionCost(TypeId from, TypeId to) override {
    return glsl::conversionCost(checker_, from, to);
  }
  bool isBetterMatch(std::span<const ConversionCost> first, std::span<const ConversionCost> second) override {
    return glsl::isBetterMatch(checker_, first, second);
  }
  ExprId applyConversion(ExprId value, TypeId to) override { return glsl::applyConversion(checker_, value, to); }
  ExprId checkCondition(ExprId value) override { return glsl::checkCondition(checker_, value); }

  ExprId checkLiteral(const syntax::Expr& literal) override { return glsl::checkLiteral(checker_, literal); }
  ExprId checkUnary(Operator operation, ExprId operand, const syntax::Expr& source) override {
    return glsl::checkUnary(checker_, operation, operand, source);
  }
  ExprId checkBinary(Operator operation, ExprId left, ExprId right, const syntax::Expr& source) override {
    return glsl::checkBinary(checker_, operation, left, right, source);
  }
  ExprId checkConditional(ExprId condition, ExprId ifTrue, ExprId ifFalse, const syntax::Expr& source) override {
    return glsl::checkConditional(checker_, condition, ifTrue, ifFalse, source);
  }
  ExprId checkConstructor(TypeId type, std::span<const ExprId> arguments, SourceRange range) override {
    return glsl::checkConstructor(checker_, type, arguments, range);
  }
  ExprId checkOtherExpression(const syntax::Expr& source) override { return glsl::checkCast(checker_, source); }
  ExprId checkMember(ExprId object, const syntax::Path& member, SourceRange range) override {
    return glsl::checkMember(checker_, object, member, range);
  }
  ExprId checkIndex(ExprId base, ExprId index, SourceRange range) override {
    return glsl::checkIndex(checker_, base, index, range);
  }
  ExprId checkAssignment(ExprId target, ExprId value, const syntax::Expr& source) override {
    return glsl::checkAssignment(checker_, target, value, source);
  }
  ExprId checkCall(CallSite& call) override { return glsl::checkCall(checker_, call); }

  void inspectExpression(ExprId expression) override { glsl::inspectExpression(checker_, expression); }
  void inspectWrite(ExprId place) override { glsl::inspectWrite(checker_, place); }
  void inspectStatement(StmtId statement, const syntax::Stmt& source) override {
    glsl::inspectStatement(checker_, statement, source);
  }
  void inspectFunction(const Decl& function, SourceRange /*closingBrace*/) override {
    glsl::completeFunction(checker_, function);
    glsl::inspectReads(checker_);
    glsl::warnOfWebGl1(checker_);
  }
  AnnotationsId checkStatementAttributes(const syntax::Stmt& statement) override {
    return glsl::checkStatementAttributes(checker_, statement);
  }

  void checkUnit(UnitContext& unit) override { glsl::checkUnit(unit); }

 private:
  Checker& checker_;
};

}  // namespace

glsl::Word glsl::wordOf(Checker& checker, Name name) {
  return static_cast<GlslRules&>(checker.rules()).vocabulary.find(checker.program, name);
}

std::unique_ptr<LanguageRules> makeGlslRules(Checker& checker) {
  return std::make_unique<GlslRules>(checker);
}

}  // namespace shaderd
