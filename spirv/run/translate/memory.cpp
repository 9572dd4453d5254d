#include "spirv/run/translate/memory.h"

#include <algorithm>
#include <utility>

#include "spirv/run/inspector.h"
#include "spirv/run/limits.h"
#include "spirv/run/machine/machine.h"
#include "spirv/run/refusal.h"
#include "spirv/run/translate/bits.h"
#include "spirv/run/translate/checks.h"
#include "spirv/run/translate/images.h"
#include "spirv/run/translate/recording.h"

namespace shaderd::spirv::run {
namespace {

/// The cell that a varying offset counts from. The clamped indices keep it inside the variable.
Register cellAt(const Pointer& pointer, bool ofShadow) {
  return pointer.firstCell + static_cast<Word>(pointer.region.offset / kWordBytes) + (ofShadow ? pointer.cellCount : 0);
}

Registers loadCells(Translation& translation, const Pointer& pointer, Register first) {
  const Word count = translation.wordCount(pointer.region.type);
  Registers words;
  for (Register cell = first; cell < first + count; ++cell) {
    if (pointer.offset == kNoRegister) {
      words.push_back(translation.readCell(cell).low);
      continue;
    }
    words.push_back(
        translation.assembler.callOnWaves({pointer.offset}, [cell](Machine& machine, const Routine& routine) {
          machine.gather(routine.results[0], cell, routine.operands[0]);
        }));
  }
  return words;
}

void storeCells(Translation& translation, const Pointer& pointer, Register cell, const Registers& words) {
  for (const Register word : words) {
    if (pointer.offset == kNoRegister) {
      translation.assembler.assign(cell++, word);
      continue;
    }
    translation.assembler.call({pointer.offset, word}, 0, [cell = cell++](Machine& machine, const Routine& routine) {
      const Machine::View offsets = machine.view(routine.operands[0]);
      if (machine.isUniform(routine.operands[0]) && machine.active().covers(machine.allLanes())) {
        machine.copy(cell + offsets[0] / kWordBytes, routine.operands[1]);
        return;
      }
      const Machine::View values = machine.view(routine.operands[1]);
      machine.active().forEach(
          [&](Word lane) { machine.modify(cell + offsets[lane] / kWordBytes)[lane] = values[lane]; });
    });
  }
}

/// One word of a load or a store.
struct BufferAccess {
  Device* device;
  Inspector* inspector;
  AccessKind kind;
  std::uint64_t offset;
  Word size;

  void load(Machine& machine, const Routine& routine) const {
    const Machine::View buffers = machine.view(routine.operands[0]);
    const Machine::View offsets = machine.view(routine.operands[1]);
    if (machine.areUniform(routine.operands)) {
      const Buffer& buffer = device->buffers[buffers[0]];
      if (inspector == nullptr || (!buffer.isWritable && buffer.has(offset + offsets[0], size))) {
        machine.setUniform(routine.results[0], buffer.read(offset + offsets[0], size));
        return;
      }
    }
    Word* const result = machine.overwrite(routine.results[0]);
    machine.active().forEach([&](Word lane) {
      const Buffer& buffer = device->buffers[buffers[lane]];
      if (inspector != nullptr) {
        inspector->inspect(kind, lane, buffer, buffers[lane], offset + offsets[lane], size);
      }
      result[lane] = buffer.read(offset + offsets[lane], size);
    });
  }

  void store(Machine& machine, const Routine& routine) const {
    machine.forEachWriter([&](Word lane) {
      const Word number = machine.read(routine.operands[0], lane);
      const std::uint64_t at = offset + machine.read(routine.operands[1], lane);
      const Word value = machine.read(routine.operands[2], lane);
      if (inspector != nullptr) {
        inspector->inspect(kind, lane, device->buffers[number], number, at, size, value);
      }
      device->buffers[number].write(at, size, value);
    });
  }
};

template <typename Visitor>
void forEachAccess(Translation& translation, const Pointer& pointer, bool writes, Visitor visit) {
  if (pointer.space != Pointer::Space::Buffer) {
    refuseToRun("a copy of a whole array of buffers", translation.module.origin());
  }
  Inspector* const inspector = translation.instrumentation.inspector;
  const AccessKind kind{inspector != nullptr ? inspector->addSite(translation.module.origin()) : 0, !writes, writes};
  translation.wordCount(pointer.region.type);
  translation.types.forEachWord(pointer.region, [&](std::uint64_t offset, Word size) {
    visit(BufferAccess{&translation.device, inspector, kind, offset, size});
  });
}

void extendPath(Translation& translation, Pointer& pointer, SpvId index) {
  const Op op = translation.module.opOf(pointer.region.type);
  const std::uint64_t number = index.isLocal() ? 0 : translation.types.bitsOf(index);
  if (op == Op::TypeStruct && pointer.space != Pointer::Space::Buffers) {
    // A block's member may be all that the source names.
    const auto isAlias = [&](const BoundResource& binding) {
      return pointer.space == Pointer::Space::Buffer && binding.region.type == pointer.region.type &&
             binding.aliases.front().region.type != binding.region.type;
    };
    const std::string& member = translation.types.membersOf(pointer.region.type)[number].name;
    if (std::ranges::none_of(translation.device.bindings, isAlias) || pointer.path.empty()) {
      pointer.path += (pointer.path.empty() ? "" : ".") + member;
    }
  } else if (op == Op::TypeVector && !index.isLocal()) {
    pointer.path += {'.', "xyzw"[number % 4]};
  } else {
    pointer.path += "[]";
    pointer.indices.push_back(toWord(translation.numberOf(index)).low);
  }
}

void step(Translation& translation, Pointer& pointer, SpvId index) {
  Types& types = translation.types;
  Numbers& numbers = translation.numbers;
  if (translation.instrumentation.trace != nullptr) {
    extendPath(translation, pointer, index);
  }
  const bool picksBuffer = pointer.space == Pointer::Space::Buffers;
  const Word length = picksBuffer ? pointer.bufferCount : types.partCount(pointer.region.type);
  if (!picksBuffer && !index.isLocal() && types.bitsOf(index) < length) {
    pointer.region = types.partOf(pointer.region, types.bitsOf(index));
    return;
  }
  // An index past a fixed length is clamped. One past any buffer stays so, and cannot wrap into it.
  const std::uint64_t stride = picksBuffer ? 1 : std::max<std::uint64_t>(types.strideOf(pointer.region), 1);
  const auto last = static_cast<Word>(length != 0 ? length - 1 : limits::kDeviceBytes / stride + 1);
  checkWritten(translation, translation.registersOf(index));
  if (length != 0) {
    checkIndex(translation, translation.numberOf(index), length);
  }
  const Number distance =
      toWord(translation.numberOf(index)).apply(GlslStd450::UMin, numbers.word(last)) * numbers.word(stride);
  Register& moved = picksBuffer ? pointer.resource : pointer.offset;
  moved = moved != kNoRegister ? (numbers.wordIn(moved) + distance).low : distance.low;
  if (picksBuffer) {
    pointer.space = Pointer::Space::Buffer;
  } else {
    pointer.region = types.partOf(pointer.region, 0);
  }
}

Registers translateArrayLength(Translation& translation, const Current& inst) {
  const Pointer& pointer = translation.pointerOf(inst[0]);
  const Region array = translation.types.partOf(pointer.region, inst.operands[1].word);
  const std::uint64_t stride = std::max<std::uint64_t>(translation.types.strideOf(array), 1);
  return translation.assembler.call(
      {pointer.resource}, 1, [&device = translation.device, array, stride](Machine& machine, const Routine& routine) {
        Word* const result = machine.overwrite(routine.results[0]);
        machine.active().forEach([&](Word lane) {
          const std::uint64_t size = device.buffers[machine.read(routine.operands[0], lane)].bytes.size();
          result[lane] = static_cast<Word>((size - std::min(size, array.offset)) / stride);
        });
      });
}

void translateBarrier(Translation& translation, const Current& inst) {
  if (Inspector* const inspector = translation.instrumentation.inspector) {
    const bool isOfWorkgroup = translation.types.bitsOf(inst[0]) != static_cast<Word>(Scope::Subgroup);
    translation.assembler.observe(
        {}, [=](Machine& /*machine*/, const Routine& /*routine*/) { inspector->passBarrier(isOfWorkgroup); });
  }
}

}  // namespace

Pointer addCellVariable(Translation& translation, SpvId type, const std::string& name, const Registers* value,
                        Start start) {
  Assembler& assembler = translation.assembler;
  Inspector* const inspector = translation.instrumentation.inspector;
  const Word count = translation.wordCount(type);
  Pointer pointer{.region = {type}, .cellCount = count, .hasShadows = inspector != nullptr && value == nullptr};
  pointer.firstCell = assembler.addCells(pointer.hasShadows ? 2 * count : count);
  const Word unwritten = pointer.hasShadows ? inspector->addVariable(name.empty() ? "out" : name) : 0;
  for (Word index = 0; index < count; ++index) {
    assembler.copy(pointer.firstCell + index, value != nullptr ? (*value)[index] : assembler.constant(0));
    if (pointer.hasShadows) {
      assembler.copy(pointer.firstCell + count + index, assembler.constant(unwritten));
    }
  }
  recordDeclaration(translation, pointer, name, true);
  if (value != nullptr && start != Start::Placeholder) {
    recordStore(translation, pointer, *value, start == Start::Argument);
  }
  return pointer;
}

Pointer pointerToBinding(Translation& translation, const BoundResource& binding) {
  const bool hasOneName = binding.aliases.size() == 1 && binding.aliases.front().name == binding.name;
  return {.space = binding.isArrayOfBlocks ? Pointer::Space::Buffers : Pointer::Space::Buffer,
          .region = binding.region,
          .resource = translation.assembler.constant(binding.firstBuffer),
          .bufferCount = binding.bufferCount,
          .path = hasOneName ? binding.name : ""};
}

Pointer translatePointer(Translation& translation, const Current& inst) {
  Pointer pointer = translation.pointerOf(inst[0]);
  if (inst.op == Op::ImageTexelPointer) {
    return {.space = Pointer::Space::Texel,
            .region = {translation.module.partType(inst.type)},
            .resource = loadFrom(translation, pointer).front(),
            .texel = texelIndexOf(translation, pointer.region.type, inst[1])};
  }
  for (const Operand index : inst.operands.subspan(1)) {
    step(translation, pointer, index.id());
  }
  return pointer;
}

Registers bufferOperands(Translation& translation, const Pointer& pointer, const Registers& rest) {
  Registers operands = {pointer.resource,
                        pointer.offset != kNoRegister ? pointer.offset : translation.assembler.constant(0)};
  operands.insert(operands.end(), rest.begin(), rest.end());
  return operands;
}

Registers loadFrom(Translation& translation, const Pointer& pointer) {
  if (pointer.space == Pointer::Space::Cells) {
    Registers words = loadCells(translation, pointer, cellAt(pointer, false));
    const Registers shadows = pointer.hasShadows ? loadCells(translation, pointer, cellAt(pointer, true)) : Registers();
    for (std::size_t index = 0; index < shadows.size(); ++index) {
      translation.shadows[words[index]] = shadows[index];
    }
    return words;
  }
  Registers words;
  forEachAccess(translation, pointer, false, [&](const BufferAccess& access) {
    words.push_back(translation.assembler
                        .call(bufferOperands(translation, pointer), 1, std::bind_front(&BufferAccess::load, access))
                        .front());
  });
  return words;
}

void storeTo(Translation& translation, const Pointer& pointer, const Registers& value) {
  if (pointer.hasShadows) {
    Registers shadows;
    for (const Register word : value) {
      const auto found = translation.shadows.find(word);
      shadows.push_back(found != translation.shadows.end() ? found->second : translation.assembler.constant(0));
    }
    storeCells(translation, pointer, cellAt(pointer, true), shadows);
  } else {
    checkWritten(translation, value);
  }
  if (pointer.space == Pointer::Space::Cells) {
    storeCells(translation, pointer, cellAt(pointer, false), value);
  } else {
    translation.writesMemory = true;
    auto word = value.begin();
    forEachAccess(translation, pointer, true, [&](const BufferAccess& access) {
      translation.assembler.call(bufferOperands(translation, pointer, {*word++}), 0,
                                 std::bind_front(&BufferAccess::store, access));
    });
  }
  recordStore(translation, pointer, value);
}

Translated translateMemory(Translation& translation, const Current& inst) {
  switch (inst.op) {
    case Op::Load:
      return loadFrom(translation, translation.pointerOf(inst[0]));
    case Op::Store:
      storeTo(translation, translation.pointerOf(inst[0]), translation.registersOf(inst[1]));
      return Registers();
    case Op::ArrayLength:
      return translateArrayLength(translation, inst);
    case Op::ControlBarrier:
      translateBarrier(translation, inst);
      return Registers();
    case Op::MemoryBarrier:
    case Op::BeginInvocationInterlockEXT:
    case Op::EndInvocationInterlockEXT:
    case Op::AssumeTrueKHR:
      return Registers();
    default:
      return translateAtomic(translation, inst);
  }
}

}  // namespace shaderd::spirv::run
