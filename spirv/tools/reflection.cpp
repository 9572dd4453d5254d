#include "spirv/tools/reflection.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "spirv/listing/literal_text.h"
#include "spirv/tools/default_constants.h"
#include "spirv/tools/module_view.h"

namespace shaderd::spirv {
namespace {

constexpr Word kWholeId = UINT32_MAX;
constexpr Word kAddressBytes = 8;

constexpr std::array<std::pair<ExecutionModel, Stage>, 16> kStagesOfModels = {{
    {ExecutionModel::Vertex, Stage::Vertex},
    {ExecutionModel::TessellationControl, Stage::TessellationControl},
    {ExecutionModel::TessellationEvaluation, Stage::TessellationEvaluation},
    {ExecutionModel::Geometry, Stage::Geometry},
    {ExecutionModel::Fragment, Stage::Fragment},
    {ExecutionModel::GLCompute, Stage::Compute},
    {ExecutionModel::TaskEXT, Stage::Task},
    {ExecutionModel::TaskNV, Stage::Task},
    {ExecutionModel::MeshEXT, Stage::Mesh},
    {ExecutionModel::MeshNV, Stage::Mesh},
    {ExecutionModel::RayGenerationKHR, Stage::RayGeneration},
    {ExecutionModel::IntersectionKHR, Stage::Intersection},
    {ExecutionModel::AnyHitKHR, Stage::AnyHit},
    {ExecutionModel::ClosestHitKHR, Stage::ClosestHit},
    {ExecutionModel::MissKHR, Stage::Miss},
    {ExecutionModel::CallableKHR, Stage::Callable},
}};

/// An id, or a member of a struct type.
struct Subject {
  SpvId id;
  Word member = kWholeId;

  auto operator<=>(const Subject&) const = default;
};

class Reflector {
 public:
  explicit Reflector(const Binary& binary) : view_(binary) {
    for (const ModuleView::Row& row : view_.rows()) {
      note(row);
    }
  }

  Reflection run() const {
    Reflection reflection;
    for (const ModuleView::Row& row : view_.rows()) {
      if (row.instruction.op() == Op::EntryPoint) {
        reflection.entryPoints.push_back(entryPointOf(row.instruction));
      } else if (row.instruction.op() == Op::Variable && !row.function) {
        addVariable(row, reflection);
      } else if (const std::optional<Word> id = decoration({row.result}, Decoration::SpecId)) {
        reflection.specializationConstants.push_back(
            {nameOf({row.result}), *id, typeName(row.instruction.id(1)), valueOf(row.instruction)});
      }
    }
    return reflection;
  }

 private:
  void note(const ModuleView::Row& row) {
    const Instruction instruction = row.instruction;
    const bool isOfMember = instruction.op() == Op::MemberName || instruction.op() == Op::MemberDecorate;
    const Subject subject{instruction.id(1), isOfMember ? instruction.word(2) : kWholeId};
    const std::size_t rest = isOfMember ? 3 : 2;
    if (instruction.op() == Op::Name || instruction.op() == Op::MemberName) {
      names_[subject] = decodeString(instruction.from(rest));
    } else if (instruction.op() == Op::Decorate || instruction.op() == Op::MemberDecorate) {
      decorations_[{subject, static_cast<Decoration>(instruction.word(rest))}] = instruction.word(rest + 1);
    } else if (row.function) {
      for (const std::size_t index : view_.idWords(instruction)) {
        used_.insert(instruction.id(index));
      }
    }
  }

  std::optional<Word> decoration(Subject subject, Decoration which) const {
    const auto found = decorations_.find({subject, which});
    return found == decorations_.end() ? std::nullopt : std::optional(found->second);
  }

  std::string nameOf(Subject subject) const { return names_.contains(subject) ? names_.at(subject) : ""; }

  std::string valueOf(Instruction constant) const {
    std::string text = constant.op() == Op::SpecConstantTrue ? "true" : "false";
    if (constant.op() == Op::SpecConstant) {
      text.clear();
      appendTypedNumber(text, view_.definitionOf(constant.id(1)), constant.from(3));
    }
    return text;
  }

  /// What goes before "vec" or "sampler" for this component type.
  static std::string prefixOf(Instruction scalar) {
    const Word width = scalar.word(2);
    if (scalar.op() == Op::TypeInt) {
      return (scalar.word(3) != 0 ? "i" : "u") + (width == 32 ? "" : std::to_string(width));
    }
    if (scalar.op() == Op::TypeFloat && width != 64) {
      return width == 32 ? "" : "f" + std::to_string(width);
    }
    return scalar.op() == Op::TypeBool ? "b" : "d";
  }

  std::string imageName(Instruction image, std::string_view family) const {
    const Entry* dimension = findEntry(static_cast<Dim>(image.word(3)));
    const bool isSubpass = static_cast<Dim>(image.word(3)) == Dim::SubpassData;
    return prefixOf(view_.definitionOf(image.id(2))) +
           (isSubpass ? "subpassInput" : std::string(family).append(dimension->name())) +
           (image.word(6) != 0 ? "MS" : "") + (image.word(5) != 0 ? "Array" : "") +
           (image.word(4) == 1 ? "Shadow" : "");
  }

  std::string typeName(SpvId id) const {
    const Instruction type = view_.definitionOf(id);
    const Instruction part = view_.definitionOf(type.id(2));
    const std::string suffix = type.word(2) == 32 ? "" : std::to_string(type.word(2)) + "_t";
    switch (type.op()) {
      case Op::TypeBool:
        return "bool";
      case Op::TypeInt:
        return (type.word(3) != 0 ? "int" : "uint") + suffix;
      case Op::TypeFloat:
        return type.word(2) == 64 ? "double" : "float" + suffix;
      case Op::TypeVector:
        return prefixOf(part) + "vec" + std::to_string(type.word(3));
      case Op::TypeMatrix:
        return prefixOf(view_.definitionOf(part.id(2))) + "mat" + std::to_string(type.word(3)) +
               (part.word(3) == type.word(3) ? "" : "x" + std::to_string(part.word(3)));
      case Op::TypeStruct:
        return nameOf({id}).empty() ? "struct" : nameOf({id});
      case Op::TypePointer:
        return nameOf({type.id(3)}) + "*";
      case Op::TypeSampler:
        return "sampler";
      case Op::TypeImage:
        return imageName(type, type.word(7) == 2 ? "image" : "texture");
      case Op::TypeSampledImage:
        return imageName(part, "sampler");
      case Op::TypeAccelerationStructureKHR:
        return "accelerationStructureEXT";
      default:
        return findEntry(type.op()) != nullptr ? std::string(findEntry(type.op())->name()) : "unknown";
    }
  }

  /// Of something that is not an array.
  Word elementSize(Instruction type, const Reflected& described) const {
    const Instruction part = view_.definitionOf(type.id(2));
    Word end = 0;
    switch (type.op()) {
      case Op::TypeVector:
        return type.word(3) * part.word(2) / 8;
      case Op::TypeMatrix:
        return described.matrixStride.value_or(0) * (described.isRowMajor ? part.word(3) : type.word(3));
      case Op::TypeStruct:
        for (const Reflected& member : described.members) {
          end = std::max(end, member.offset.value_or(0) + member.size.value_or(0));
        }
        return end;
      default:
        return type.op() == Op::TypePointer ? kAddressBytes : type.word(2) / 8;
    }
  }

  /// Leaves `type` at the element, if it is an array.
  Reflected describe(Subject subject, SpvId& type) const {
    Reflected result{.name = nameOf(subject),
                     .offset = decoration(subject, Decoration::Offset),
                     .arrayStride = decoration({type}, Decoration::ArrayStride),
                     .matrixStride = decoration(subject, Decoration::MatrixStride),
                     .isRowMajor = decoration(subject, Decoration::RowMajor).has_value(),
                     .location = decoration(subject, Decoration::Location),
                     .component = decoration(subject, Decoration::Component),
                     .isPatch = decoration(subject, Decoration::Patch).has_value(),
                     .isPerVertex = decoration(subject, Decoration::PerVertexKHR).has_value(),
                     .set = decoration(subject, Decoration::DescriptorSet),
                     .binding = decoration(subject, Decoration::Binding)};
    if (const std::optional<Word> builtIn = decoration(subject, Decoration::BuiltIn)) {
      const Entry* entry = findEntry(static_cast<BuiltIn>(*builtIn));
      result.builtIn = entry != nullptr ? std::string(entry->name()) : std::to_string(*builtIn);
    }
    Instruction definition = view_.definitionOf(type);
    for (; definition.op() == Op::TypeArray || definition.op() == Op::TypeRuntimeArray;
         definition = view_.definitionOf(type)) {
      result.dimensions.push_back(constants_.wordOf(definition.id(3)));
      type = definition.id(2);
    }
    result.type = typeName(type);
    for (Word member = 0; definition.op() == Op::TypeStruct && member + 2 < definition.size(); ++member) {
      SpvId memberType = definition.id(member + 2);
      result.members.push_back(describe({type, member}, memberType));
    }
    if (result.arrayStride && !result.dimensions.empty()) {
      result.size = *result.arrayStride * result.dimensions.front();
    } else if (result.offset || (!result.members.empty() && result.members.front().offset)) {
      result.size = elementSize(definition, result);
    }
    return result;
  }

  std::string_view descriptorKind(StorageClass storage, SpvId element) const {
    const Instruction type = view_.definitionOf(element);
    if (storage != StorageClass::UniformConstant) {
      const bool isWritable = storage == StorageClass::StorageBuffer || decoration({element}, Decoration::BufferBlock);
      return isWritable ? "storageBuffer" : "uniformBuffer";
    }
    const Instruction image = type.op() == Op::TypeSampledImage ? view_.definitionOf(type.id(2)) : type;
    if (image.op() != Op::TypeImage) {
      if (type.op() == Op::TypeSampler) {
        return "sampler";
      }
      return type.op() == Op::TypeAccelerationStructureKHR ? "accelerationStructure" : "uniform";
    }
    const auto dimension = static_cast<Dim>(image.word(3));
    const bool isStorage = image.word(7) == 2;
    if (dimension == Dim::Buffer) {
      return isStorage ? "storageTexelBuffer" : "uniformTexelBuffer";
    }
    if (isStorage) {
      return dimension == Dim::SubpassData ? "inputAttachment" : "storageImage";
    }
    return type.op() == Op::TypeSampledImage ? "combinedImageSampler" : "sampledImage";
  }

  void addVariable(const ModuleView::Row& row, Reflection& reflection) const {
    const auto storage = static_cast<StorageClass>(row.instruction.word(3));
    SpvId type = view_.definitionOf(row.instruction.id(1)).id(3);
    Reflected variable = describe({row.result}, type);
    variable.isUsed = used_.contains(row.result);
    variable.origin = row.origin;
    if (storage == StorageClass::Input || storage == StorageClass::Output) {
      (storage == StorageClass::Input ? reflection.inputs : reflection.outputs).push_back(std::move(variable));
    } else if (storage == StorageClass::PushConstant) {
      reflection.pushConstants.push_back(std::move(variable));
    } else if (variable.binding || storage == StorageClass::UniformConstant) {
      variable.kind = storage == StorageClass::AtomicCounter ? "atomicCounter" : descriptorKind(storage, type);
      reflection.bindings.push_back(std::move(variable));
    }
  }

  /// A constant with the built-in `WorkgroupSize` overrules the execution mode.
  std::vector<Word> workgroupSizeOf(SpvId function) const {
    std::vector<Word> size;
    for (const ModuleView::Row& row : view_.rows()) {
      const Instruction instruction = row.instruction;
      const bool isMode = (instruction.op() == Op::ExecutionMode || instruction.op() == Op::ExecutionModeId) &&
                          instruction.id(1) == function;
      const auto mode = static_cast<ExecutionMode>(instruction.word(2));
      const bool isConstant = instruction.op() != Op::Variable && decoration({row.result}, Decoration::BuiltIn) ==
                                                                      static_cast<Word>(BuiltIn::WorkgroupSize);
      if (isMode && mode == ExecutionMode::LocalSize) {
        size = {instruction.word(3), instruction.word(4), instruction.word(5)};
      } else if ((isMode && mode == ExecutionMode::LocalSizeId) || isConstant) {
        size = {constants_.wordOf(instruction.id(3)), constants_.wordOf(instruction.id(4)),
                constants_.wordOf(instruction.id(5))};
      }
    }
    return size;
  }

  Reflection::EntryPoint entryPointOf(Instruction instruction) const {
    const auto row = std::ranges::find(kStagesOfModels, static_cast<ExecutionModel>(instruction.word(1)),
                                       &std::pair<ExecutionModel, Stage>::first);
    return {decodeString(instruction.from(3)), row == kStagesOfModels.end() ? Stage::Any : row->second,
            workgroupSizeOf(instruction.id(2))};
  }

  ModuleView view_;
  DefaultConstants constants_{view_};
  std::map<Subject, std::string> names_;
  std::map<std::pair<Subject, Decoration>, Word> decorations_;
  std::set<SpvId> used_;
};

}  // namespace

Reflection reflect(const Binary& binary) {
  return Reflector(binary).run();
}

}  // namespace shaderd::spirv
