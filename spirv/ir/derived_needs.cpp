#include "spirv/ir/derived_needs.h"

#include <algorithm>
#include <array>
#include <bit>

#include "spirv/ir/opcodes.h"
#include "spirv/module/operand_reader.h"

namespace shaderd::spirv {
namespace {

void useEnumerant(Kind kind, Word value, Needs& needs) {
  const bool isMask = categoryOf(kind) == Category::BitEnum;
  if (!isMask && categoryOf(kind) != Category::ValueEnum) {
    return;
  }
  do {
    const Word enumerant = isMask ? std::bit_floor(value) : value;
    // The writer chooses whether buffers have the class `StorageBuffer`.
    const bool isBufferClass = kind == Kind::StorageClass && value == static_cast<Word>(StorageClass::StorageBuffer);
    if (const Entry* entry = isBufferClass ? nullptr : findEntry(kind, enumerant)) {
      needs.use(*entry);
    }
    value &= ~enumerant;
  } while (value != 0);
}

/// Visits the kind and the first word of each operand that the grammar describes. `operands` follow the result.
template <typename Visit>
void forEachDescribedOperand(const Entry& opcode, Operands operands, const Visit& visit) {
  SmallVector<Word, 16> words = {0};
  for (int leading = (opcode.hasResultType ? 1 : 0) + (opcode.hasResult ? 1 : 0); leading > 0; --leading) {
    words.push_back(0);
  }
  for (const Operand operand : operands.first(std::min<std::size_t>(operands.size(), Instruction::kMaxWords - 3))) {
    words.push_back(operand.role == Operand::Role::Access ? 0 : operand.word);
  }
  words[0] = static_cast<Word>(words.size()) << Instruction::kCountShift | opcode.value;
  OperandReader reader(Instruction(words.data()), opcode);
  while (const std::optional<DecodedOperand> operand = reader.next()) {
    visit(operand->kind, operand->words.front());
  }
}

void useGrammar(Op op, Operands operands, Needs& needs) {
  const Entry* opcode = op < Op::If ? findEntry(op) : nullptr;
  if (opcode == nullptr) {
    return;
  }
  needs.use(*opcode);
  if (!opcode->hasEnumerants) {
    return;
  }
  // SPV_AMD_shader_ballot brings the group operations of its instructions, which the grammar does not say.
  if (opcode->name().starts_with("Group") && !opcode->name().starts_with("GroupNonUniform")) {
    needs.requireExtension("SPV_AMD_shader_ballot");
    return;
  }
  forEachDescribedOperand(*opcode, operands, [&](Kind kind, Word value) { useEnumerant(kind, value, needs); });
}

void requireIf(bool isNeeded, Capability capability, Needs& needs) {
  if (isNeeded) {
    needs.require(capability);
  }
}

Word widthOfScalarIn(const Module& module, SpvId type) {
  return module.definitionOf(module.scalarOf(type)).word(2);
}

void requireForAtomic(const Module& module, Op op, SpvId type, Needs& needs) {
  // For 16, 32 and 64 bits.
  constexpr std::array kAdd = {Capability::AtomicFloat16AddEXT, Capability::AtomicFloat32AddEXT,
                               Capability::AtomicFloat64AddEXT};
  constexpr std::array kMinMax = {Capability::AtomicFloat16MinMaxEXT, Capability::AtomicFloat32MinMaxEXT,
                                  Capability::AtomicFloat64MinMaxEXT};
  const Word width = widthOfScalarIn(module, type);
  if (module.opOf(type) == Op::TypeVector) {
    needs.require(Capability::AtomicFloat16VectorNV);
  } else if (module.opOf(type) == Op::TypeInt && width == 64) {
    needs.require(Capability::Int64Atomics);
  } else if (op == Op::AtomicFAddEXT) {
    needs.require(kAdd[width / 32]);
  } else if (op == Op::AtomicFMinEXT || op == Op::AtomicFMaxEXT) {
    needs.require(kMinMax[width / 32]);
  }
}

Capability integerDotCapability(const Module& module, SpvId type) {
  if (module.opOf(type) == Op::TypeInt) {
    return Capability::DotProductInput4x8BitPacked;
  }
  const bool isFourBytes = module.partCount(type) == 4 && widthOfScalarIn(module, type) == 8;
  return isFourBytes ? Capability::DotProductInput4x8Bit : Capability::DotProductInputAll;
}

void requireForImageAccess(const Module& module, Op op, SpvId imageType, Word mask, Needs& needs) {
  const bool hasLevel = hasAny(static_cast<ImageOperands>(mask), ImageOperands::Lod | ImageOperands::Bias);
  requireIf(hasLevel && findEntry(op)->name().ends_with("Gather"), Capability::ImageGatherBiasLodAMD, needs);
  if (op != Op::ImageRead && op != Op::ImageSparseRead && op != Op::ImageWrite) {
    return;
  }
  requireIf(hasLevel, Capability::ImageReadWriteLodAMD, needs);
  const Definition image = module.definitionOf(imageType);
  requireIf(
      image.word(8) == static_cast<Word>(ImageFormat::Unknown) && static_cast<Dim>(image.word(3)) != Dim::SubpassData,
      op == Op::ImageWrite ? Capability::StorageImageWriteWithoutFormat : Capability::StorageImageReadWithoutFormat,
      needs);
}

/// An operand whose id holds enumerants, which the grammar therefore cannot see.
struct EnumerantOperand {
  Op op;
  std::size_t index;
  Kind kind;
};

constexpr auto kEnumerantOperands = std::to_array<EnumerantOperand>({
    {Op::TraceRayKHR, 1, Kind::RayFlags},
    {Op::TraceRayMotionNV, 1, Kind::RayFlags},
    {Op::RayQueryInitializeKHR, 2, Kind::RayFlags},
    {Op::HitObjectTraceRayNV, 2, Kind::RayFlags},
    {Op::HitObjectTraceRayEXT, 2, Kind::RayFlags},
    {Op::CooperativeMatrixLoadKHR, 1, Kind::CooperativeMatrixLayout},
    {Op::CooperativeMatrixStoreKHR, 2, Kind::CooperativeMatrixLayout},
});

void requireForEnumerantOperand(const Module& module, Op op, Operands operands, Needs& needs) {
  const auto holder = std::ranges::find(kEnumerantOperands, op, &EnumerantOperand::op);
  if (holder == kEnumerantOperands.end() || holder->index >= operands.size()) {
    return;
  }
  const auto bits = static_cast<Word>(module.constantBits(operands[holder->index].id()).value_or(0));
  if (holder->kind == Kind::RayFlags && hasAny(static_cast<RayFlags>(bits), RayFlags::ForceOpacityMicromap2StateEXT)) {
    // The KHR extension would need SPIR-V 1.4.
    needs.requireExtension("SPV_EXT_opacity_micromap");
  }
  const auto layout = static_cast<CooperativeMatrixLayout>(bits);
  requireIf(
      holder->kind == Kind::CooperativeMatrixLayout && (layout == CooperativeMatrixLayout::RowBlockedInterleavedARM ||
                                                        layout == CooperativeMatrixLayout::ColumnBlockedInterleavedARM),
      Capability::CooperativeMatrixLayoutsARM, needs);
  useEnumerant(holder->kind, bits, needs);
}

Capability nonUniformCapability(const Module& module, SpvId pointerType) {
  SpvId type = module.partType(pointerType);
  while (module.isArray(type) || module.opOf(type) == Op::TypeSampledImage) {
    type = module.partType(type);
  }
  const Definition definition = module.definitionOf(type);
  switch (definition.op()) {
    case Op::TypeStruct:
      return module.storageOf(pointerType) == StorageClass::StorageBuffer
                 ? Capability::StorageBufferArrayNonUniformIndexing
                 : Capability::UniformBufferArrayNonUniformIndexing;
    case Op::TypeTensorARM:
      return Capability::StorageTensorArrayNonUniformIndexingARM;
    case Op::TypeSampler:
      return Capability::SampledImageArrayNonUniformIndexing;
    case Op::TypeImage:
      break;
    default:
      return Capability::ShaderNonUniform;
  }
  const bool isStorage = definition.word(7) == 2;
  switch (static_cast<Dim>(definition.word(3))) {
    case Dim::SubpassData:
      return Capability::InputAttachmentArrayNonUniformIndexing;
    case Dim::Buffer:
      return isStorage ? Capability::StorageTexelBufferArrayNonUniformIndexing
                       : Capability::UniformTexelBufferArrayNonUniformIndexing;
    default:
      return isStorage ? Capability::StorageImageArrayNonUniformIndexing
                       : Capability::SampledImageArrayNonUniformIndexing;
  }
}

void requireForImageType(const Module& module, Definition image, Needs& needs) {
  const auto dimension = static_cast<Dim>(image.word(3));
  const bool isArrayed = image.word(5) != 0;
  const bool isMultisampled = image.word(6) != 0;
  const bool isStorage = image.word(7) == 2 && dimension != Dim::SubpassData && dimension != Dim::TileImageDataEXT;
  const Word width = widthOfScalarIn(module, image.id(2));
  requireIf(isStorage && dimension == Dim::Dim1D, Capability::Image1D, needs);
  requireIf(isStorage && dimension == Dim::Rect, Capability::ImageRect, needs);
  requireIf(isStorage && dimension == Dim::Buffer, Capability::ImageBuffer, needs);
  requireIf(isArrayed && dimension == Dim::Cube, isStorage ? Capability::ImageCubeArray : Capability::SampledCubeArray,
            needs);
  requireIf(isStorage && isMultisampled, Capability::StorageImageMultisample, needs);
  requireIf(isStorage && isMultisampled && isArrayed, Capability::ImageMSArray, needs);
  requireIf(width == 64, Capability::Int64ImageEXT, needs);
  requireIf(width == 16, Capability::Float16ImageAMD, needs);
  requireIf(width == 16, Capability::Float16, needs);
}

void requireForImport(std::string_view name, Needs& needs) {
  if (name.starts_with("SPV_")) {
    needs.requireExtension(name);
  } else if (name.starts_with("NonSemantic.")) {
    needs.requireExtension("SPV_KHR_non_semantic_info");
  }
}

/// The kind of an enumerant's first parameter, which decides the instruction that carries it.
template <typename Enum>
Kind firstParameterKind(Enum enumerant) {
  const Entry* entry = findEntry(enumerant);
  return entry == nullptr || entry->operands().empty() ? Kind::LiteralInteger : entry->operands().front().kind;
}

/// Whether it is one of the common annotations that every shader may have.
bool needsNothing(Op op, Operands operands) {
  constexpr std::array kDecorations = {Decoration::Offset, Decoration::Binding, Decoration::DescriptorSet};
  return op == Op::Name || op == Op::MemberName ||
         std::ranges::count(kDecorations, static_cast<Decoration>(operands[op == Op::MemberDecorate ? 1 : 0].word)) !=
             0;
}

/// A block such as gl_PerVertex declares members that the shader may never touch. Whoever uses one requires it.
bool isRequiredOnlyByUse(Op op, Operands operands) {
  return op == Op::MemberDecorate && operands[1] == Decoration::BuiltIn &&
         (operands.back() == BuiltIn::ClipDistance || operands.back() == BuiltIn::CullDistance);
}

}  // namespace

bool pointsToDescriptors(const Module& module, SpvId pointerType) {
  const StorageClass storage = module.storageOf(pointerType);
  const SpvId pointee = module.partType(pointerType);
  return (storage == StorageClass::UniformConstant || storage == StorageClass::Uniform ||
          storage == StorageClass::StorageBuffer) &&
         module.opOf(pointerType) == Op::TypePointer && module.isArray(pointee) &&
         !module.hasDecoration(pointee, Decoration::ArrayStride);
}

void deriveNeeds(const Module& module, const Function& function, const Inst& inst, Needs& needs) {
  const bool isVerbatim = inst.op == Op::Verbatim;
  const Op op = isVerbatim ? static_cast<Op>(function.operandsOf(inst)[0].word) : inst.op;
  const Operands operands = function.operandsOf(inst).subspan(isVerbatim ? 1 : 0);
  const auto firstType = [&] { return function.typeOf(module, operands[0].id()); };
  if (inst.flags.has(InstFlag::NonUniform)) {
    needs.use(*findEntry(Decoration::NonUniform));
    if (inst.op == Op::AccessChain && pointsToDescriptors(module, firstType())) {
      needs.require(nonUniformCapability(module, firstType()));
    }
  }
  if (op == Op::ExtInst && operands.size() >= 2) {
    const std::optional<Kind> set = module.setOf(operands[0].id());
    if (const Entry* entry = set ? findEntry(*set, operands[1].word) : nullptr) {
      needs.use(*entry);
    }
    return;
  }
  useGrammar(op, operands, needs);
  requireForEnumerantOperand(module, op, operands, needs);
  // Inline SPIR-V states for itself what it needs beyond the grammar.
  if (isVerbatim) {
    return;
  }
  if (const std::optional<std::size_t> mask = imageMaskIndexOf(op)) {
    const bool hasMask = *mask < operands.size() && operands[*mask].role == Operand::Role::Literal;
    requireForImageAccess(module, op, firstType(), hasMask ? operands[*mask].word : 0, needs);
  } else if (findEntry(op)->name().starts_with("Atomic")) {
    requireForAtomic(module, op, inst.type ? inst.type : function.typeOf(module, operands.back().id()), needs);
  } else if (op >= Op::SDot && op <= Op::SUDotAccSat) {
    needs.require(integerDotCapability(module, firstType()));
  } else if (op >= Op::GroupNonUniformIAdd && op <= Op::GroupNonUniformLogicalXor) {
    requireIf(operands[1].word <= static_cast<Word>(GroupOperation::ExclusiveScan),
              Capability::GroupNonUniformArithmetic, needs);
  }
}

void deriveNeeds(const Module& module, SpvId symbol, Needs& needs) {
  constexpr Word kLongestOrdinaryVector = 4;
  deriveNeeds(module, module.annotationsOf(symbol), needs);
  const Definition definition = module.definitionOf(symbol);
  switch (definition.op()) {
    case Op::Constant:
    case Op::ConstantComposite:
      return;
    case Op::TypeInt:
    case Op::TypeFloat:
      requireIf(definition.word(2) == 64, definition.op() == Op::TypeInt ? Capability::Int64 : Capability::Float64,
                needs);
      break;
    case Op::TypeVector:
      requireIf(definition.word(3) > kLongestOrdinaryVector, Capability::LongVectorEXT, needs);
      break;
    case Op::TypeImage:
      requireForImageType(module, definition, needs);
      break;
    case Op::TypePointer:
      requireIf(module.storageOf(symbol) == StorageClass::PhysicalStorageBuffer,
                Capability::PhysicalStorageBufferAddresses, needs);
      break;
    case Op::TypeBufferEXT:
    case Op::TypeUntypedPointerKHR:
      // These have no form with `BufferBlock`.
      if (static_cast<StorageClass>(definition.word(2)) == StorageClass::StorageBuffer) {
        needs.use(*findEntry(StorageClass::StorageBuffer));
      }
      break;
    case Op::TypeCooperativeMatrixKHR:
      needs.require(Capability::VulkanMemoryModel);
      break;
    case Op::Variable:
      requireIf(pointsToDescriptors(module, definition.id(1)) &&
                    module.opOf(module.partType(definition.id(1))) == Op::TypeRuntimeArray,
                Capability::RuntimeDescriptorArray, needs);
      break;
    case Op::ExtInstImport:
      requireForImport(decodeString(definition.from(2)), needs);
      break;
    default:
      break;
  }
  useGrammar(definition.op(), module.operandsOf(symbol), needs);
}

void deriveNeeds(const Module& module, AnnotationId annotations, Needs& needs) {
  for (; annotations; annotations = module[annotations].earlier) {
    const Op op = module[annotations].op;
    const Operands operands = module.operandsOf(module[annotations]);
    if (!needsNothing(op, operands) && !isRequiredOnlyByUse(op, operands)) {
      OperandList withSubject = {SpvId()};
      withSubject.append(operands);
      useGrammar(decorationOpcodeOf(op, operands), withSubject, needs);
    }
  }
}

void deriveNeeds(const Mode& mode, Needs& needs) {
  OperandList operands = {SpvId(), mode.mode};
  operands.append(mode.operands);
  useGrammar(modeOpcodeOf(mode.mode), operands, needs);
}

bool namesDeviceScope(const Module& module, const Function& function, const Inst& inst) {
  const bool isVerbatim = inst.op == Op::Verbatim;
  const Operands operands = function.operandsOf(inst);
  const Entry* opcode =
      inst.op != Op::ExtInst ? findEntry(isVerbatim ? static_cast<Op>(operands[0].word) : inst.op) : nullptr;
  bool isNamed = false;
  if (opcode != nullptr && std::ranges::count(opcode->operands(), Kind::IdScope, &OperandSpec::kind) != 0) {
    forEachDescribedOperand(*opcode, operands.subspan(isVerbatim ? 1 : 0), [&](Kind kind, Word id) {
      isNamed |= kind == Kind::IdScope && id < module.symbolCount() &&
                 module.constantBits(SpvId(id)) == static_cast<Word>(Scope::Device);
    });
  }
  return isNamed;
}

Op decorationOpcodeOf(Op op, Operands operands) {
  const bool isOfMember = op == Op::MemberDecorate;
  const std::size_t index = isOfMember ? 1 : 0;
  const auto decoration = static_cast<Decoration>(operands[index].word);
  const Kind kind = operands.size() > index + 1 ? firstParameterKind(decoration) : Kind::LiteralInteger;
  if (categoryOf(kind) == Category::Id) {
    return isOfMember ? Op::MemberDecorateIdEXT : Op::DecorateId;
  }
  if (kind == Kind::LiteralString && decoration != Decoration::LinkageAttributes) {
    return isOfMember ? Op::MemberDecorateString : Op::DecorateString;
  }
  return op;
}

Op modeOpcodeOf(ExecutionMode mode) {
  return categoryOf(firstParameterKind(mode)) == Category::Id ? Op::ExecutionModeId : Op::ExecutionMode;
}

}  // namespace shaderd::spirv
