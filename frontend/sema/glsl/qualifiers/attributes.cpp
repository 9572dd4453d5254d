#include "frontend/sema/glsl/qualifiers/attributes.h"

#include <algorithm>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/glsl/interface/stage_layout.h"
#include "frontend/sema/glsl/tables/features.h"

namespace shaderd::glsl {
namespace {

enum class HintTarget : std::uint8_t { Loop, Selection, Function, Other };

struct Hint {
  std::string_view name;
  HintTarget target;
  Availability availability;
  /// The name that the generator knows it by.
  std::string_view meaning;
  /// Set if it takes an argument.
  std::optional<int> minimum;
  bool isExecutionMode = false;
};

constexpr Availability kFlowHints = extension("GL_EXT_control_flow_attributes");
constexpr Availability kLoopCounts = extension("GL_EXT_control_flow_attributes2 GL_EXT_control_flow_attributes");
constexpr Availability kInliningHints = extension("GL_EXT_function_control_attributes");

constexpr Hint kHints[] = {
    {"unroll", HintTarget::Loop, kFlowHints, "unroll"},
    {"dont_unroll", HintTarget::Loop, kFlowHints, "dont_unroll"},
    {"loop", HintTarget::Loop, kFlowHints, "dont_unroll"},
    {"dependency_infinite", HintTarget::Loop, kFlowHints, "dependency_infinite"},
    {"dependency_length", HintTarget::Loop, kFlowHints, "dependency_length", 1},
    {"min_iterations", HintTarget::Loop, kLoopCounts, "min_iterations", 0},
    {"max_iterations", HintTarget::Loop, kLoopCounts, "max_iterations", 0},
    {"iteration_multiple", HintTarget::Loop, kLoopCounts, "iteration_multiple", 1},
    {"peel_count", HintTarget::Loop, kLoopCounts, "peel_count", 0},
    {"partial_count", HintTarget::Loop, kLoopCounts, "partial_count", 0},
    {"flatten", HintTarget::Selection, kFlowHints, "flatten"},
    {"dont_flatten", HintTarget::Selection, kFlowHints, "branch"},
    {"branch", HintTarget::Selection, kFlowHints, "branch"},
    {"inline", HintTarget::Function, kInliningHints, "inline"},
    {"noinline", HintTarget::Function, kInliningHints, "noinline"},
    {"subgroup_uniform_control_flow",
     HintTarget::Function,
     extension("GL_EXT_subgroup_uniform_control_flow"),
     "SubgroupUniformControlFlowKHR",
     {},
     true},
    {"maximally_reconverges",
     HintTarget::Function,
     extension("GL_EXT_maximal_reconvergence"),
     "MaximallyReconvergesKHR",
     {},
     true},
};

void readHint(Checker& checker, const syntax::Attribute& source, HintTarget target, Annotations& annotations) {
  const auto hint = std::ranges::find(kHints, checker.names[source.name.name], &Hint::name);
  if (hint == std::end(kHints) || hint->target != target) {
    checker.report(diag::kGlslUnknownAttribute, source.range, source.name.name);
    return;
  }
  checker.require(hint->availability, source.name.range, source.name.name);
  const std::span<const syntax::ExprId> arguments = checker.syntax()[source.arguments];
  if (arguments.size() != (hint->minimum ? 1U : 0U)) {
    checker.report(diag::kGlslIgnoredAttribute, source.range, hint->name,
                   hint->minimum ? "one argument" : "no arguments");
    return;
  }
  if (hint->isExecutionMode) {
    declareMode(checker, hint->meaning);
    return;
  }
  Attribute attribute{checker.names.intern(hint->meaning)};
  if (hint->minimum) {
    const ExprId argument = checkExpression(checker, arguments.front());
    const std::optional<std::int64_t> value =
        checker.isError(argument) ? std::nullopt : integerConstant(checker, argument, "the argument");
    if (!value) {
      return;
    }
    if (*value < *hint->minimum) {
      checker.report(diag::kGlslLayoutValue, source.range, hint->name, "at least " + std::to_string(*hint->minimum),
                     *value);
      return;
    }
    attribute.arguments.push_back(checker.constants.integer(*value, Scalar::Uint));
  }
  annotations.attributes.push_back(std::move(attribute));
}

HintTarget targetOf(syntax::StmtKind kind) {
  if (kind == syntax::StmtKind::For || kind == syntax::StmtKind::While || kind == syntax::StmtKind::DoWhile) {
    return HintTarget::Loop;
  }
  return kind == syntax::StmtKind::If || kind == syntax::StmtKind::Switch ? HintTarget::Selection : HintTarget::Other;
}

}  // namespace

AnnotationsId checkStatementAttributes(Checker& checker, const syntax::Stmt& statement) {
  if (statement.attributes.empty()) {
    return {};
  }
  Annotations annotations;
  for (const syntax::Attribute& attribute : checker.syntax()[statement.attributes]) {
    readHint(checker, attribute, targetOf(statement.kind), annotations);
  }
  return checker.intern(std::move(annotations));
}

void checkFunctionAttributes(Checker& checker, const syntax::Decl& function, Annotations& annotations) {
  for (const syntax::Attribute& attribute : checker.syntax()[function.attributes]) {
    readHint(checker, attribute, HintTarget::Function, annotations);
  }
}

}  // namespace shaderd::glsl
