#include "frontend/sema/glsl/expressions/statements.h"

#include <algorithm>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/sema/glsl/materials/materials.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/vocabulary.h"

namespace shaderd::glsl {
namespace {

struct KeywordStatement {
  std::string_view word;
  StmtKind kind;
  Stages stages;
};

constexpr KeywordStatement kKeywordStatements[] = {
    {"discard", StmtKind::Discard, kFragment},
    {"demote", StmtKind::Demote, kFragment},
    {"terminateInvocation", StmtKind::TerminateInvocation, kFragment},
    {"ignoreIntersectionEXT", StmtKind::IgnoreIntersection, {Stage::AnyHit}},
    {"terminateRayEXT", StmtKind::TerminateRay, {Stage::AnyHit}},
};

void inspectSwitch(Checker& checker, const syntax::Stmt& source) {
  checker.require(feature::kGlsl130, source.keywordRange, "a 'switch' statement");
  if (!source.body) {
    return;
  }
  const syntax::Tree& tree = checker.syntax();
  const std::span<const syntax::StmtId> children = tree[tree[source.body].children];
  if (children.empty() || tree[children.back()].kind != syntax::StmtKind::Case) {
    return;
  }
  // The versions in between do not have this rule.
  const bool isRelaxed = checker.has(since(440, 310)) && !checker.has(since(460, 320));
  if (!isRelaxed) {
    checker.report(diag::kGlslTrailingLabel, tree[children.back()].range);
  }
}

}  // namespace

std::optional<StmtKind> keywordStatement(Checker& checker, Name word, SourceRange range) {
  const Keyword* keyword = wordOf(checker, word).keyword;
  if (keyword == nullptr) {
    return std::nullopt;
  }
  const auto statement = std::ranges::find(kKeywordStatements, keyword->word, &KeywordStatement::word);
  if (statement == std::end(kKeywordStatements) || (!isKeyword(checker, *keyword) && !lookUp(checker, word).empty())) {
    return std::nullopt;
  }
  checker.require(only(statement->stages, keyword->availability), range, word);
  // The functions of a material belong to several stages.
  if (hasMaterials(checker.options())) {
    checker.addFact({.kind = Fact::Kind::StageRestriction, .text = word, .value = statement->stages.bits()}, range);
  }
  return statement->kind;
}

void inspectStatement(Checker& checker, StmtId /*statement*/, const syntax::Stmt& source) {
  if (source.kind == syntax::StmtKind::Switch) {
    inspectSwitch(checker, source);
  }
}

}  // namespace shaderd::glsl
