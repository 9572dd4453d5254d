#include "spirv/hlsl/stages/input_tracing.h"

#include <algorithm>

#include "spirv/hlsl/usage.h"

namespace shaderd::spirv {
namespace {

/// Bounds the search, which follows every chain of calls.
constexpr int kMostTracedCalls = 256;

class InputTracer {
 public:
  InputTracer(const Program& program, DeclId entryPoint)
      : program_(program), functions_(reachableFunctions(program, entryPoint)) {}

  std::optional<InputPath> trace(const Body& body, ExprId id) {
    const Expr& expression = body[id];
    const ConstantId index = expression.kind == ExprKind::Index ? body[body.operand(id, 1)].constant : ConstantId();
    if (expression.kind == ExprKind::Member || index) {
      std::optional<InputPath> input = trace(body, body.operand(id));
      if (input) {
        input->fields.push_back(index ? static_cast<std::uint32_t>(program_.constants.integerValue(index))
                                      : expression.detail);
      }
      return input;
    }
    if (expression.kind == ExprKind::Local && isCopy(body, expression.local())) {
      return ++callCount_ <= kMostTracedCalls ? trace(body, body[expression.local()].initializer) : std::nullopt;
    }
    const auto function = std::ranges::find(functions_, &body, &Decl::body);
    if (expression.kind != ExprKind::Local || function == functions_.end() ||
        expression.detail >= (*function)->parameters.size()) {
      return std::nullopt;
    }
    return function == functions_.begin() ? InputPath{expression.detail}
                                          : traceArguments(**function, expression.detail);
  }

 private:
  /// Whether a local, other than a parameter, keeps the value that it starts with.
  bool isCopy(const Body& body, LocalId local) const {
    const auto writesIt = [local](const Expr& use) {
      return use.kind == ExprKind::Local && use.local() == local && use.flags.has(ExprFlag::Written);
    };
    return body.function && local.index() >= program_[body.function].parameters.size() && body[local].initializer &&
           std::ranges::none_of(body.expressions, writesIt);
  }

  std::optional<InputPath> traceArguments(const Decl& callee, std::uint32_t parameter) {
    std::optional<InputPath> agreed;
    for (const Decl* caller : functions_) {
      const Body& body = *caller->body;
      for (const Expr& call : body.expressions) {
        if (call.kind != ExprKind::Call || program_.definitionOf(call.declaration()).id != callee.id) {
          continue;
        }
        const ExprId argument = body.operandsOf(call).last(callee.parameters.size())[parameter];
        const std::optional<InputPath> input = ++callCount_ <= kMostTracedCalls ? trace(body, argument) : std::nullopt;
        if (!input || (agreed && agreed != input)) {
          return std::nullopt;
        }
        agreed = input;
      }
    }
    return agreed;
  }

  const Program& program_;
  std::vector<const Decl*> functions_;
  int callCount_ = 0;
};

}  // namespace

std::optional<InputPath> traceInput(const Program& program, DeclId entryPoint, const Body& body, ExprId expression) {
  return InputTracer(program, entryPoint).trace(body, expression);
}

}  // namespace shaderd::spirv
