#include "spirv/lower/code/hints.h"

#include <array>
#include <string_view>

namespace shaderd::spirv {
namespace {

struct LoopHint {
  std::string_view attribute;
  LoopControl control;
  /// An earlier bit that this one may not be set with.
  LoopControl rival = LoopControl::None;
};

/// In the order of their bits, which is that of their parameters.
constexpr std::array<LoopHint, 10> kLoopHints = {{
    {"unroll", LoopControl::Unroll},
    {"dont_unroll", LoopControl::DontUnroll, LoopControl::Unroll},
    {"loop", LoopControl::DontUnroll, LoopControl::Unroll},
    {"dependency_infinite", LoopControl::DependencyInfinite},
    {"dependency_length", LoopControl::DependencyLength, LoopControl::DependencyInfinite},
    {"min_iterations", LoopControl::MinIterations},
    {"max_iterations", LoopControl::MaxIterations},
    {"iteration_multiple", LoopControl::IterationMultiple},
    {"peel_count", LoopControl::PeelCount, LoopControl::DontUnroll},
    {"partial_count", LoopControl::PartialCount, LoopControl::DontUnroll},
}};

bool hasHint(const Context& context, AnnotationsId annotations, std::string_view name) {
  return annotations && context.program.findAttribute(annotations, name) != nullptr;
}

}  // namespace

SelectionControl selectionControlOf(const Context& context, AnnotationsId annotations) {
  if (hasHint(context, annotations, "flatten")) {
    return SelectionControl::Flatten;
  }
  const bool branches = hasHint(context, annotations, "branch") || hasHint(context, annotations, "dont_flatten");
  return branches ? SelectionControl::DontFlatten : SelectionControl::None;
}

LoopControl loopControlOf(const Context& context, AnnotationsId annotations, OperandList& parameters) {
  LoopControl control = LoopControl::None;
  if (!annotations) {
    return control;
  }
  for (const LoopHint& hint : kLoopHints) {
    const Attribute* attribute = context.program.findAttribute(annotations, hint.attribute);
    const Entry& entry = *findEntry(hint.control);
    const bool takesNumber = !entry.operands().empty();
    if (attribute == nullptr || hasAny(control, hint.rival) || !context.isAtLeast(entry.version) ||
        (takesNumber && attribute->arguments.empty())) {
      continue;
    }
    control |= hint.control;
    if (takesNumber) {
      parameters.add(context.program.constants.integerValue(attribute->arguments.front()));
    }
  }
  return control;
}

FunctionControl functionControlOf(const Context& context, AnnotationsId annotations) {
  if (hasHint(context, annotations, "noinline") || hasHint(context, annotations, "dont_inline")) {
    return FunctionControl::DontInline;
  }
  return hasHint(context, annotations, "inline") ? FunctionControl::Inline : FunctionControl::None;
}

}  // namespace shaderd::spirv
