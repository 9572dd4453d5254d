#include "spirv/glsl/variables.h"

#include <algorithm>

#include "spirv/glsl/blocks.h"
#include "spirv/glsl/built_in_inputs.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/types/implicit_lengths.h"
#include "spirv/lower/values/constants.h"

namespace shaderd::spirv {
namespace {

/// What a block's variable says for all of its members. Members say the rest for themselves.
constexpr QualifierFlags kMemberQualifiers = {Qualifier::Flat,      Qualifier::NoPerspective,
                                              Qualifier::Centroid,  Qualifier::Sample,
                                              Qualifier::Invariant, Qualifier::ExplicitInterpolation};

class VariableDeclarer {
 public:
  VariableDeclarer(Context& context, Numbering& numbering, const Decl& variable)
      : context_(context),
        program_(context.program),
        module_(context.module),
        numbering_(numbering),
        variable_(variable),
        annotations_(program_.annotationsOf(variable.qualifiers)),
        element_(program_.types.innermost(variable.type)),
        storage_(storageClass()) {}

  Place declare(PlaceHandler& adaptedInputs) {
    const TypeId type = withImplicitLength(program_, variable_.type, variable_.canonical(), isBound());
    const std::optional<BuiltIn> builtIn = builtInOf(program_, variable_.qualifiers);
    if (builtIn && storage_ == StorageClass::Input) {
      return declareBuiltInInput(context_, adaptedInputs, variable_, *builtIn, type);
    }
    if (isStageVariable() && holdsResource(program_.types, type)) {
      context_.unsupported("an input or output that holds a sampler or an image");
    }
    const bool isNested =
        context_[element_].isStruct() || (context_[type].isArray() && context_[type].element != element_);
    if (isNested && storage_ == StorageClass::UniformConstant && program_.options.api == Api::Vulkan) {
      context_.unsupported("resources in a struct or an array of arrays, which Vulkan does not allow,");
    }
    const SpvId pointee = lowerType(type);
    if (storage_ == StorageClass::ShaderRecordBufferKHR && endsInRunTimeArray(pointee)) {
      context_.unsupported("an array without a size in a shader record, which Vulkan does not allow,");
    }
    const SpvId id = module_.addVariable(storage_, pointee, initializer(pointee));
    module_.name(id, context_.text(variable_.name));
    if (builtIn) {
      module_.decorate(id, Decoration::BuiltIn, {*builtIn});
      requireBuiltIn(context_, *builtIn, module_.needsOf(id));
    } else {
      decoratePlacement(id);
    }
    QualifierFlags flags = variable_.qualifiers.flags.without(isBlock() ? kMemberQualifiers : QualifierFlags());
    if (!isBlock() && isInvariantByPragma(context_, storage_)) {
      flags.set(Qualifier::Invariant);
    }
    const auto needsFlat = [](const Type& part) {
      return part.isNumeric() && (!isFloat(part.scalar) || widthOf(part.scalar) == 64);
    };
    if (flags.has(Qualifier::ExplicitInterpolation) && context_.program.types.contains(type, needsFlat)) {
      flags.set(Qualifier::Flat);
    }
    decorateQualifiers(context_, {id}, flags);
    decorateFeedback(id);
    decorateAliasing(context_, id, type);
    markPrecision(context_, id, type, variable_.qualifiers.precision);
    applyAnnotations(context_, annotations_.spirv, {id});
    return placeAt(context_, id, type, variable_.qualifiers.flags);
  }

 private:
  bool isBlock() const { return context_[element_].isBlock(); }
  bool isStageVariable() const { return storage_ == StorageClass::Input || storage_ == StorageClass::Output; }

  bool endsInRunTimeArray(SpvId type) const {
    return module_.opOf(type) == Op::TypeStruct && module_.partCount(type) > 0 &&
           module_.opOf(module_.partType(type, module_.partCount(type) - 1)) == Op::TypeRuntimeArray;
  }

  StorageClass namedStorageClass() const {
    for (const SpirvAnnotation& annotation : annotations_.spirv) {
      if (annotation.kind == SpirvAnnotation::Kind::StorageClass) {
        return findByName<StorageClass>(context_.text(annotation.name))
            .value_or(static_cast<StorageClass>(annotation.number));
      }
    }
    return StorageClass::Private;
  }

  StorageClass storageClass() const {
    switch (variable_.qualifiers.storage) {
      case Storage::Input:
        return StorageClass::Input;
      case Storage::Output:
        return StorageClass::Output;
      case Storage::Uniform:
        if (context_[element_].object == ObjectKind::AtomicCounter) {
          return StorageClass::AtomicCounter;
        }
        return isBlock() ? StorageClass::Uniform : StorageClass::UniformConstant;
      case Storage::Buffer:
        return StorageClass::StorageBuffer;
      case Storage::PushConstant:
        return StorageClass::PushConstant;
      case Storage::ShaderRecord:
        return StorageClass::ShaderRecordBufferKHR;
      case Storage::Workgroup:
        return StorageClass::Workgroup;
      case Storage::TaskPayload:
        return StorageClass::TaskPayloadWorkgroupEXT;
      case Storage::RayPayload:
        return StorageClass::RayPayloadKHR;
      case Storage::IncomingRayPayload:
        return StorageClass::IncomingRayPayloadKHR;
      case Storage::HitAttribute:
        return StorageClass::HitAttributeKHR;
      case Storage::CallableData:
        return StorageClass::CallableDataKHR;
      case Storage::IncomingCallableData:
        return StorageClass::IncomingCallableDataKHR;
      default:
        return namedStorageClass();
    }
  }

  bool isBound() const {
    const bool isUniform = variable_.qualifiers.storage == Storage::Uniform;
    return variable_.qualifiers.storage == Storage::Buffer || storage_ == StorageClass::TileAttachmentQCOM ||
           (isUniform && (isBlock() || context_[element_].isObject()));
  }

  SpvId lowerType(TypeId type) {
    if (isBlock()) {
      return context_.types.wrapInArrays(type, addBlock(context_, element_, variable_.qualifiers, storage_));
    }
    if (context_[element_].isObject()) {
      const std::optional<ImageFormat> format = findByName<ImageFormat>(context_.text(annotations_.imageFormat));
      return context_.types.lowerResource(type, format.value_or(ImageFormat::Unknown));
    }
    return context_.types.lower(type);
  }

  SpvId initializer(SpvId pointee) {
    if (!variable_.initializer || !(*variable_.body)[variable_.initializer].constant) {
      return {};
    }
    return storage_ == StorageClass::Workgroup
               ? module_.nullConstant(pointee)
               : lowerConstant(context_, (*variable_.body)[variable_.initializer].constant).id;
  }

  template <typename Predicate>
  bool anyMember(const Predicate& predicate) const {
    return isBlock() && std::ranges::any_of(context_[element_].fields, [&](const Field& field) {
             return predicate(program_.annotationsOf(field.qualifiers));
           });
  }

  bool isDecoratedAsBuiltIn() const {
    return std::ranges::any_of(annotations_.spirv, [](const SpirvAnnotation& annotation) {
      return annotation.kind == SpirvAnnotation::Kind::Decoration && !annotation.name &&
             annotation.number == static_cast<Word>(Decoration::BuiltIn);
    });
  }

  bool needsLocation() const {
    if (isStageVariable()) {
      const auto placesItself = [](const Annotations& member) { return member.location || member.builtIn; };
      return !anyMember(placesItself) && !variable_.qualifiers.has(Qualifier::PerTask) && !isDecoratedAsBuiltIn();
    }
    if (storage_ == StorageClass::UniformConstant && !context_.targetsOpenGl()) {
      return false;
    }
    return annotations_.location || storage_ == StorageClass::TileImageEXT ||
           (storage_ == StorageClass::UniformConstant && (!isBound() || isMappedForOpenGl()));
  }

  /// glslang then gives every loose uniform both a location and a set.
  bool isMappedForOpenGl() const {
    const Options& options = context_.program.options;
    return storage_ == StorageClass::UniformConstant && options.api == Api::OpenGlSpirv && options.autoMapsLocations;
  }

  void decoratePlacement(SpvId id) {
    // A built-in such as `gl_Vertex` is declared on its first use, and takes the lowest number that is free by then.
    if (variable_.flags.has(DeclFlag::BuiltIn) && (needsLocation() || isBound())) {
      context_.noteOrderDependence();
    }
    if (needsLocation()) {
      module_.decorate(id, Decoration::Location, {numbering_.locationOf(variable_)});
    }
    decorateIfSet(context_, {id}, Decoration::Component, annotations_.component);
    decorateIfSet(context_, {id}, Decoration::Index, annotations_.index);
    if (isBound()) {
      numbering_.bind(module_, id, variable_);
    } else if (isMappedForOpenGl()) {
      module_.decorate(id, Decoration::DescriptorSet, {0});
    }
    decorateIfSet(context_, {id}, Decoration::InputAttachmentIndex, annotations_.inputAttachmentIndex);
    if (storage_ == StorageClass::AtomicCounter) {
      module_.decorate(id, Decoration::Offset, {annotations_.offset.value_or(0)});
    }
    if (storage_ == StorageClass::Workgroup && isBlock()) {
      // All shared blocks start at the same address.
      module_.needsOf(id).require(Capability::WorkgroupMemoryExplicitLayoutKHR);
      module_.decorate(id, Decoration::Aliased);
    }
  }

  void decorateFeedback(SpvId id) {
    if (storage_ != StorageClass::Output) {
      return;
    }
    if (annotations_.stream.value_or(0) != 0) {
      decorateIfSet(context_, {id}, Decoration::Stream, annotations_.stream);
    }
    const bool isCaptured =
        annotations_.xfbOffset || anyMember([](const Annotations& member) { return member.xfbOffset.has_value(); });
    if (isCaptured || (annotations_.xfbBuffer && context_.shader.needs.has(ExecutionMode::Xfb))) {
      const int buffer = annotations_.xfbBuffer.value_or(0);
      module_.decorate(id, Decoration::XfbBuffer, {buffer});
      module_.decorate(id, Decoration::XfbStride, {numbering_.feedbackStride(buffer)});
    }
    if (!isBlock()) {
      decorateIfSet(context_, {id}, Decoration::Offset, annotations_.xfbOffset);
    }
  }

  Context& context_;
  const Program& program_;
  Module& module_;
  Numbering& numbering_;
  const Decl& variable_;
  const Annotations& annotations_;
  /// The variable's type without its arrays.
  TypeId element_;
  StorageClass storage_;
};

}  // namespace

Place declareVariable(Context& context, Numbering& numbering, PlaceHandler& adaptedInputs, const Decl& variable) {
  return VariableDeclarer(context, numbering, variable).declare(adaptedInputs);
}

}  // namespace shaderd::spirv
