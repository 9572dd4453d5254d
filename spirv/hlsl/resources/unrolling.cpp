#include "spirv/hlsl/resources/unrolling.h"

#include <algorithm>
#include <optional>

#include "spirv/hlsl/resources/loop_passes.h"
#include "spirv/lower/code/control_flow.h"
#include "spirv/lower/code/offset_sources.h"
#include "spirv/lower/code/statements.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"

namespace shaderd::spirv {
namespace {

constexpr std::size_t kMostPassesInModule = 16'384;

struct UnrollingBudget {
  explicit UnrollingBudget(Context& /*context*/) {}

  std::size_t passesLeft = kMostPassesInModule;
};

/// Whether the loop handles resources that are not simply elements of a global array.
bool choosesResources(const Context& context, const Stmt& loop) {
  const Body& body = context.body();
  return std::ranges::any_of(body.expressions, [&](const Expr& expression) {
    if (!loop.range.contains(expression.range) || !holdsResource(context.program.types, expression.type)) {
      return false;
    }
    if (expression.kind == ExprKind::Index) {
      const Expr& array = body[body.operandsOf(expression).front()];
      return array.kind != ExprKind::Global || !context[expression.type].isObject() ||
             context.program[array.declaration()].qualifiers.storage == Storage::Private;
    }
    return expression.kind == ExprKind::Call || expression.kind == ExprKind::Assign ||
           expression.kind == ExprKind::Conditional;
  });
}

bool countsOffsets(const Context& context, const Stmt& loop) {
  const Body& body = context.body();
  const std::span<const ExprId> stepped = body.operandsOf(body[loop.step]);
  return context.offsetSources != nullptr && !stepped.empty() && body[stepped.front()].kind == ExprKind::Local &&
         context.offsetSources->has(body[stepped.front()].local());
}

bool hasStatement(const Body& body, const Stmt& loop, StmtKind kind) {
  return std::ranges::any_of(body.statements,
                             [&](const Stmt& inner) { return inner.kind == kind && loop.range.contains(inner.range); });
}

}  // namespace

bool unrollForResources(Context& context, const Stmt& loop) {
  if (loop.kind != StmtKind::Loop || !loop.expression || !loop.step || loop.otherwise) {
    return false;
  }
  const auto isMarked = [&](std::string_view name) {
    return context.program.findAttribute(loop.annotations, name) != nullptr;
  };
  // For offsets, Direct3D's compilers unroll without being asked.
  if (!(countsOffsets(context, loop) && !isMarked("loop")) &&
      !(isMarked("unroll") && choosesResources(context, loop))) {
    return false;
  }
  const std::optional<Passes> passes = passesOf(context, loop);
  std::size_t& passesLeft = context.extension<UnrollingBudget>().passesLeft;
  if (!passes || passes->values.size() > passesLeft) {
    return false;
  }
  passesLeft -= passes->values.size();
  const ScopedValue folding(context.activation->foldsBranches, true);
  const Place variable = localPlace(context, passes->counter);
  const bool hasBreak = hasStatement(context.body(), loop, StmtKind::Break);
  const bool hasContinue = hasStatement(context.body(), loop, StmtKind::Continue);
  if (hasBreak) {
    context.constructs[openRegion(context)].takesBreak = true;
  }
  for (std::size_t pass = 0; pass < passes->values.size() && context.function->isInBlock(); ++pass) {
    if (!context.hasRoom()) {
      context.report(diag::kSpirvTooLarge);
      break;
    }
    const Value counter = integerConstant(context, variable.type, passes->values[pass]);
    context.activation->locals[passes->counter.index()] = Place::of(counter);
    if (hasContinue) {
      context.constructs[openRegion(context)].takesContinue = true;
    }
    lowerStatement(context, loop.body);
    if (hasContinue) {
      closeConstruct(context);
    }
    // In older HLSL the counter lives on after the loop.
    if (context.function->isInBlock()) {
      store(context, variable, integerConstant(context, variable.type, passes->values[pass] + passes->stride));
    }
  }
  if (hasBreak) {
    closeConstruct(context);
  }
  context.activation->locals[passes->counter.index()] = variable;
  return true;
}

}  // namespace shaderd::spirv
