#include "spirv/module/numeric_capabilities.h"

#include <cstdint>
#include <vector>

#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

/// A set of narrow types.
using Narrow = std::uint8_t;
constexpr Narrow kInt8 = 1;
constexpr Narrow kInt16 = 2;
constexpr Narrow kFloat16 = 4;
constexpr Narrow kSixteenBits = kInt16 | kFloat16;

class NumericScanner {
 public:
  explicit NumericScanner(Module& module) : module_(module), held_(module.bound()), pointedAt_(module.bound()) {}

  void scan() {
    for (const Instruction instruction : module_.section(Section::Globals).instructions()) {
      scanGlobal(instruction);
    }
    if (declared_ == 0) {
      return;
    }
    for (const Function& function : module_.functions()) {
      for (const Instruction instruction : function.code.instructions()) {
        scanUse(instruction);
      }
    }
    const Narrow storable = ((stored_ & kSixteenBits) != 0 ? kSixteenBits : 0) | (stored_ & kInt8);
    const Narrow needed = computed_ | (declared_ & ~storable);
    requireIf(needed, kInt8, Capability::Int8);
    requireIf(needed, kInt16, Capability::Int16);
    requireIf(needed, kFloat16, Capability::Float16);
  }

 private:
  Narrow heldBy(SpvId type) const { return type.word() < held_.size() ? held_[type.word()] : 0; }

  Narrow reachedFrom(SpvId type) const {
    return type.word() < held_.size() ? held_[type.word()] | pointedAt_[type.word()] : 0;
  }

  void include(SpvId whole, SpvId part) {
    if (part.word() < held_.size()) {
      held_[whole.word()] |= held_[part.word()];
      pointedAt_[whole.word()] |= pointedAt_[part.word()];
    }
  }

  void requireIf(Narrow types, Narrow wanted, Capability capability) {
    if ((types & wanted) != 0) {
      module_.require(capability);
    }
  }

  void scanScalar(Instruction type) {
    const bool isInteger = type.op() == Op::TypeInt;
    const bool hasOwnEncoding = !isInteger && type.size() > 3;
    Narrow& held = held_[type.word(1)];
    if (type.word(2) == 64) {
      module_.require(isInteger ? Capability::Int64 : Capability::Float64);
    } else if (type.word(2) == 16 && !hasOwnEncoding) {
      held = isInteger ? kInt16 : kFloat16;
    } else if (type.word(2) == 8 && isInteger) {
      held = kInt8;
    }
    declared_ |= held;
  }

  void scanGlobal(Instruction instruction) {
    switch (instruction.op()) {
      case Op::TypeInt:
      case Op::TypeFloat:
        scanScalar(instruction);
        break;
      case Op::TypeCooperativeMatrixKHR:
      case Op::TypeCooperativeMatrixNV:
      case Op::TypeVectorIdEXT:
      case Op::TypeTensorARM:
        computed_ |= heldBy(instruction.id(2));
        [[fallthrough]];
      case Op::TypeVector:
      case Op::TypeMatrix:
      case Op::TypeArray:
      case Op::TypeRuntimeArray:
        include(instruction.id(1), instruction.id(2));
        break;
      case Op::TypeStruct:
        for (const Word member : instruction.from(2)) {
          include(instruction.id(1), SpvId(member));
        }
        break;
      case Op::TypePointer:
        if (static_cast<StorageClass>(instruction.word(2)) != StorageClass::Uniform) {
          scanStorage(instruction.id(1), heldBy(instruction.id(3)));
        }
        pointedAt_[instruction.word(1)] = reachedFrom(instruction.id(3));
        break;
      case Op::Variable:
        scanVariable(instruction.id(1));
        break;
      default:
        computed_ |= module_.opOf(instruction.id(1)) != instruction.op() ? heldBy(instruction.id(1)) : 0;
        break;
    }
  }

  bool isBufferBlock(SpvId type) const {
    const Op op = module_.opOf(type);
    return op == Op::TypeArray || op == Op::TypeRuntimeArray ? isBufferBlock(module_.partType(type))
                                                             : module_.hasDecoration(type, Decoration::BufferBlock);
  }

  void requireStorage(Narrow types, Capability eightBits, Capability sixteenBits) {
    requireIf(types, kInt8, eightBits);
    requireIf(types, kSixteenBits, sixteenBits);
    stored_ |= types;
  }

  /// To the validator, a struct or an array also holds what the pointers in it lead to.
  void scanVariable(SpvId pointer) {
    const SpvId pointee = module_.partType(pointer);
    if (module_.opOf(pointee) != Op::TypePointer) {
      scanStorage(pointer, reachedFrom(pointee));
    }
  }

  void scanStorage(SpvId pointer, Narrow types) {
    const SpvId pointee = module_.partType(pointer);
    if (types == 0) {
      return;
    }
    switch (module_.storageOf(pointer)) {
      case StorageClass::StorageBuffer:
      case StorageClass::PhysicalStorageBuffer:
        requireStorage(types, Capability::StorageBuffer8BitAccess, Capability::StorageBuffer16BitAccess);
        break;
      case StorageClass::Uniform:
        requireStorage(types, Capability::UniformAndStorageBuffer8BitAccess,
                       isBufferBlock(pointee) ? Capability::StorageBuffer16BitAccess
                                              : Capability::UniformAndStorageBuffer16BitAccess);
        break;
      case StorageClass::PushConstant:
        requireStorage(types, Capability::StoragePushConstant8, Capability::StoragePushConstant16);
        break;
      case StorageClass::Input:
      case StorageClass::Output:
        requireStorage(types, Capability::Int8, Capability::StorageInputOutput16);
        break;
      default:
        if (module_.storageOf(pointer) == StorageClass::Workgroup &&
            module_.hasDecoration(pointee, Decoration::Block)) {
          requireStorage(types, Capability::WorkgroupMemoryExplicitLayout8BitAccessKHR,
                         Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR);
        }
        computed_ |= types;
        break;
    }
  }

  void scanUse(Instruction instruction) {
    const Op op = instruction.op();
    if (op == Op::Variable) {
      scanVariable(instruction.id(1));
    }
    const Entry* opcode = findEntry(op);
    if (opcode == nullptr || op == Op::Store || op == Op::FConvert || op == Op::SConvert || op == Op::UConvert) {
      return;
    }
    if (op == Op::Load || op == Op::CopyObject) {
      const Op shape = module_.opOf(instruction.id(1));
      computed_ |= shape == Op::TypeStruct || shape == Op::TypeArray ? heldBy(instruction.id(1)) : 0;
      return;
    }
    OperandReader reader(instruction, *opcode);
    while (const std::optional<DecodedOperand> operand = reader.next()) {
      if (const SpvId id(operand->words.front());
          categoryOf(operand->kind) == Category::Id && id.word() < held_.size()) {
        computed_ |= heldBy(module_.typeOf(id));
      }
    }
  }

  Module& module_;
  /// By the id of a type.
  std::vector<Narrow> held_;
  std::vector<Narrow> pointedAt_;
  Narrow declared_ = 0;
  Narrow stored_ = 0;
  Narrow computed_ = 0;
};

}  // namespace

void requireNumericCapabilities(Module& module) {
  NumericScanner(module).scan();
}

}  // namespace shaderd::spirv
