#include "spirv/run/translate/instructions.h"

#include <algorithm>
#include <string>

#include "spirv/ir/evaluate.h"
#include "spirv/ir/opcodes.h"
#include "spirv/run/machine/machine.h"
#include "spirv/run/refusal.h"
#include "spirv/run/translate/checks.h"
#include "spirv/run/translate/memory.h"
#include "spirv/run/translate/recording.h"
#include "spirv/run/translate/waves.h"

namespace shaderd::spirv::run {
namespace {

[[noreturn]] void refuseInstruction(const Translation& translation, const Current& inst) {
  const Entry* entry = findEntry(inst.op == Op::Verbatim ? static_cast<Op>(inst.operands[0].word) : inst.op);
  std::string name = entry != nullptr ? "Op" + std::string(entry->name()) : "an unknown instruction";
  if (inst.op == Op::ExtInst) {
    name = "the instructions of " + decodeString(translation.module.operandsOf(inst[0]));
  }
  refuseToRun(inst.op == Op::Verbatim ? name + " as inline SPIR-V" : name, translation.module.origin());
}

/// Inputs are linear over the rectangle, and a pixel has one sample, at its centre.
Registers interpolate(Translation& translation, const Current& inst) {
  Vector components = translation.numbers.split(inst.type, loadFrom(translation, translation.pointerOf(inst[0])));
  if (inst.operation == GlslStd450::InterpolateAtOffset) {
    const Vector offset = translation.componentsOf(inst[1]);
    for (Number& value : components) {
      value = value + derivativeOf(translation, value, kQuadColumn) * offset[0] +
              derivativeOf(translation, value, kQuadRow) * offset[1];
    }
  }
  return Numbers::gather(components);
}

Translated translateFragment(Translation& translation, const Current& inst) {
  Assembler& assembler = translation.assembler;
  if (inst.op == Op::DemoteToHelperInvocation) {
    assembler.assign(translation.discarded, assembler.constant(kAllBits));
    assembler.observe({}, [](Machine& machine, const Routine& /*routine*/) {
      LaneSet demoted = machine.active();
      machine.helpers().take(demoted);
    });
    return Registers();
  }
  if (inst.op == Op::IsHelperInvocationEXT) {
    return assembler.call({}, 1, [](Machine& machine, const Routine& routine) {
      machine.active().forEach(
          [&](Word lane) { machine.overwrite(routine.results[0])[lane] = machine.helpers().has(lane) ? kAllBits : 0; });
    });
  }
  const bool interpolates = inst.operation == GlslStd450::InterpolateAtCentroid ||
                            inst.operation == GlslStd450::InterpolateAtSample ||
                            inst.operation == GlslStd450::InterpolateAtOffset;
  return interpolates ? Translated(interpolate(translation, inst)) : std::nullopt;
}

/// An operand with a single component stands for all.
Registers translatePerComponent(Translation& translation, const Current& inst) {
  const Module& module = translation.module;
  const auto isNumeric = [&](Operand operand) {
    return operand.isId() && numericTypeOf(module, translation.typeOf(operand.id()));
  };
  if (!numericTypeOf(module, inst.type) || !std::ranges::all_of(inst.operands, isNumeric)) {
    refuseInstruction(translation, inst);
  }
  std::vector<Vector> operands;
  for (const Operand operand : inst.operands) {
    operands.push_back(translation.componentsOf(operand.id()));
  }
  Vector results;
  for (std::size_t index = 0; index < module.partCount(inst.type); ++index) {
    Vector arguments;
    for (const Vector& operand : operands) {
      arguments.push_back(operand[std::min(index, operand.size() - 1)]);
    }
    results.push_back(translation.numbers.apply(inst.operation, module.scalarOf(inst.type), arguments));
  }
  return Numbers::gather(results);
}

Registers translateComputation(Translation& translation, const Current& inst) {
  for (const Operand operand : translation.shadows.empty() ? Operands() : inst.operands) {
    if (operand.isId() && operand.id().isLocal() && translation.findPointer(operand.id()) == nullptr) {
      checkWritten(translation, translation.registersOf(operand.id()));
    }
  }
  for (const auto translate : {translateBits, translateImage, translateFragment}) {
    if (Translated result = translate(translation, inst)) {
      return std::move(*result);
    }
  }
  Translated result = translateGeometry(translation, inst);
  result = result ? result : translateWave(translation, inst);
  result = result ? result : translatePerComponent(translation, inst);
  // The bits of a wave operation or a derivative may be another lane's NaN.
  if (effectOf(translation.module, inst.op, inst.operands) == Effect::None || inst.op == Op::ExtInst) {
    checkForNewNan(translation, inst, *result);
  }
  return std::move(*result);
}

Current readInstruction(const Translation& translation, const Inst& inst) {
  const Operands operands = translation.frame->function.operandsOf(inst);
  if (const std::optional<GlslStd450> standard = standardInstructionOf(translation.module, inst.op, operands)) {
    return {inst.op, inst.type, operands.subspan(2), *standard};
  }
  return {inst.op, inst.type, operands, inst.op};
}

}  // namespace

Vector asColour(Numbers& numbers, Vector components, bool spreadsGrey) {
  Module& module = numbers.module();
  for (Number& component : components) {
    const Definition type = module.definitionOf(component.type);
    if (type.op() == Op::TypeBool) {
      component = component.select(numbers.real(1), numbers.real(0));
    } else if (type.op() == Op::TypeInt || type.word(2) != 32) {
      const Op ofInteger = type.word(3) != 0 ? Op::ConvertSToF : Op::ConvertUToF;
      const Op conversion = type.op() == Op::TypeInt ? ofInteger : Op::FConvert;
      component = numbers.apply(conversion, module.floatType(), {component});
    }
  }
  if (components.size() < 3) {
    components.resize(3, components.size() == 1 && spreadsGrey ? Number(components.front()) : numbers.real(0));
  }
  components.resize(4, numbers.real(1));
  return components;
}

void showResult(Translation& translation, SpvId id) {
  const Inst& inst = translation.frame->function[id];
  const Registers& words = translation.frame->values[id.position()];
  translation.module.setOrigin(inst.origin);
  if (inst.op != Op::Store) {
    record(translation, words.empty() ? TraceSite::Kind::Step : TraceSite::Kind::Value, inst.type, words);
  }
  const std::optional<Origin>& shown = translation.instrumentation.shown;
  const bool isShown =
      shown && shown->item == inst.origin.item && shown->begin == inst.origin.begin && shown->end == inst.origin.end;
  const SpvId value = inst.op == Op::Store ? translation.frame->function.operandsOf(inst)[1].id() : id;
  if (isShown && numericTypeOf(translation.module, translation.typeOf(value))) {
    Register cell = translation.shownColour;
    for (const Number& channel : asColour(translation.numbers, translation.componentsOf(value), true)) {
      translation.assembler.assign(cell++, channel.low);
    }
  }
}

void translateInstruction(Translation& translation, SpvId id) {
  CallFrame& frame = *translation.frame;
  const Module& module = translation.module;
  const Current inst = readInstruction(translation, frame.function[id]);
  if (inst.op == Op::Variable) {
    frame.pointers[id] =
        addCellVariable(translation, module.partType(inst.type), module.nameIn(frame.function[id].annotations),
                        inst.operands.size() > 1 ? &translation.registersOf(inst[1]) : nullptr);
    return;
  }
  if (inst.op == Op::AccessChain || inst.op == Op::ImageTexelPointer ||
      (inst.op == Op::CopyObject && translation.findPointer(inst[0]) != nullptr)) {
    frame.pointers[id] = translatePointer(translation, inst);
    return;
  }
  if (inst.operation == Op::ExtInst && decodeString(module.operandsOf(inst[0])).starts_with("NonSemantic.")) {
    return;
  }
  const Op shape = module.opOf(inst.type);
  const bool isOpaque = shape > Op::TypePointer && module.scalarOf(inst.type) != inst.type;
  if (inst.operation == Op::ExtInst || inst.op == Op::Verbatim || isOpaque) {
    refuseInstruction(translation, inst);
  }
  Translated result = translateComposite(translation, inst);
  result = result ? result : translateMemory(translation, inst);
  frame.values[id.position()] = result ? std::move(*result) : translateComputation(translation, inst);
  if (frame.values[id.position()].size() != translation.wordCount(inst.type)) {
    refuseInstruction(translation, inst);
  }
  showResult(translation, id);
}

}  // namespace shaderd::spirv::run
