// The routines that are part of the notation: shapes, literals, built-in inputs and requirements.
#include <array>

#include "spirv/builtins/expander.h"
#include "spirv/builtins/instructions.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

Outcome runSplat(const RoutineCall& call) {
  const Value scalar = call[0].value();
  const TypeId type = call.context.program.types.withScalar(call.expander.shape(), call.context[scalar.type].scalar);
  return convert(call.context, scalar, type);
}

Outcome runReduce(const RoutineCall& call) {
  std::vector<Value> components;
  flatten(call.context, call[1].value(), components);
  Value total = components.front();
  const std::string_view instruction = call[0].term().choose(call.context[total.type].scalar);
  for (const Value& component : std::span(components).subspan(1)) {
    total = emitByName(call.context, instruction, total.type, {total.id, component.id});
  }
  return total;
}

Outcome runLiteral(const RoutineCall& call) {
  const std::optional<std::int64_t> value = knownInteger(call.context, call[0].value());
  if (!value) {
    call.context.unsupported("a specialization constant for a literal operand");
  }
  return static_cast<Word>(value.value_or(0));
}

Outcome runBuiltin(const RoutineCall& call) {
  return loadBuiltIn(call.context, static_cast<BuiltIn>(call[0].word()), call.type);
}

Outcome runRequire(const RoutineCall& call) {
  if (call[0].term().name == "ExecutionMode") {
    addMode(call.context.needsOf().modes,
            {static_cast<ExecutionMode>(call[0].word()), {}, call.context.module.origin()});
  } else {
    call.context.needsOf().require(static_cast<Capability>(call[0].word()));
  }
  return {};
}

Outcome runDecorated(const RoutineCall& call) {
  const Value value = call[0].value();
  call.context.builder().decorate(value.id, static_cast<Decoration>(call[1].word()));
  return value;
}

constexpr auto kGeneralRoutines = std::to_array<Routine>({
    {"splat", runSplat},
    {"reduce", runReduce},
    {"literal", runLiteral},
    {"builtin", runBuiltin},
    {"require", runRequire},
    {"decorated", runDecorated},
});

}  // namespace

std::span<const Routine> generalRoutines() {
  return kGeneralRoutines;
}

}  // namespace shaderd::spirv
