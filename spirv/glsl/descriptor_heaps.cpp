#include "spirv/glsl/descriptor_heaps.h"

#include <map>
#include <vector>

#include "spirv/glsl/blocks.h"
#include "spirv/lower/code/expressions.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/operators.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

/// A place in a heap is `Custom`: its `key` is a view, and its one index counts bytes from the heap's start or, in a
/// `descriptor_heap` array, descriptors. The place of a whole variable has no index yet.
///
/// Only the driver knows the sizes of descriptors, so offsets are sums of specialization constants.
class DescriptorHeaps final : public HeapPlaces {
 public:
  explicit DescriptorHeaps(Context& context) : context_(context), module_(context.module), program_(context.program) {}

  Place declare(const Decl& variable) override {
    const bool isStructured = !has(variable.qualifiers, "descriptor_heap");
    const View view{&variable, variable.qualifiers, Layout{Packing::Scalar}.within(variable.qualifiers), isStructured};
    return {.kind = Place::Kind::Custom,
            .type = variable.type,
            .flags = variable.qualifiers.flags,
            .handler = this,
            .key = keyOf(view)};
  }

  Value load(const Place& place) override {
    const Type& type = context_[place.type];
    if (holdsResource(program_.types, place.type) || type.isObject()) {
      return {.type = place.type, .resource = context_.keep(place)};
    }
    if (type.isScalar() || type.kind == TypeKind::Reference) {
      const SpvId loaded =
          context_.emit(Op::Load, context_.types.lower(place.type, views_[place.key].layout), {pointer(place)});
      return {reshape(context_, loaded, place.type, context_.types.lower(place.type)), place.type};
    }
    if (!canTakeApart(context_, place.type)) {
      return zeroConstant(context_, place.type);
    }
    std::vector<Value> parts;
    for (std::uint32_t index = 0; index < partCount(type); ++index) {
      const Value position = integerConstant(context_, kUintType, index);
      parts.push_back(spirv::load(context_, type.isStruct() ? *field(place, index) : *element(place, position)));
    }
    return construct(context_, place.type, parts);
  }

  void store(const Place& /*place*/, Value /*value*/) override { context_.unsupported("writing to a descriptor heap"); }

  std::optional<Place> field(const Place& place, std::uint32_t index) override {
    const View view = views_[place.key];
    const Field& member = context_[place.type].fields[index];
    const Value offset = advance(place, layOutFields(context_[place.type], view, index).size);
    Place part = partAt(place, member.type, viewOf(view, member), offset);
    part.flags |= member.qualifiers.flags;
    return resolve(part);
  }

  std::optional<Place> element(const Place& place, Value index) override {
    View view = views_[place.key];
    const Type& type = context_[place.type];
    index = convert(context_, index, kUintType);
    if (!view.isStructured) {
      const Value first = place.indices.empty() ? number(0) : offsetOf(place);
      return resolve(
          partAt(place, type.element, view, add(first, multiply(index, number(descriptorCount(type.element))))));
    }
    Value stride = extentOf(type.element, view).size;
    if (type.isMatrix() && view.layout.isRowMajor) {
      stride = extentOf(scalarType(type.scalar), view).size;
      view.componentStride = context_.types.layouts().extentOf(place.type, view.layout).stride;
    } else if (view.componentStride != 0) {
      stride = number(view.componentStride);
    }
    return resolve(partAt(place, type.element, view, advance(place, multiply(index, stride))));
  }

  SpvId pointer(const Place& place) override {
    const View view = views_[place.key];
    const SpvId heap = heapOf(*view.variable);
    if (view.isStructured) {
      return chain(bytesType(), heap, offsetOf(place));
    }
    const SpvId start = view.variable->initializer ? chain(bytesType(), heap, startOf(*view.variable)) : heap;
    return chain(descriptorArrayType(place.type, view), start, offsetOf(place));
  }

 private:
  /// How the bytes of a place are read.
  struct View {
    const Decl* variable = nullptr;
    /// Of the variable or the innermost field.
    Qualifiers qualifiers;
    Layout layout;
    bool isStructured = false;
    /// Not 0 for a column of a row-major matrix.
    std::uint32_t componentStride = 0;
  };

  struct HeapExtent {
    Value size;
    Value alignment;
  };

  bool has(const Qualifiers& qualifiers, std::string_view attribute) const {
    return program_.findAttribute(qualifiers.annotations, attribute) != nullptr;
  }

  std::uint32_t keyOf(const View& view) {
    const Qualifiers& qualifiers = view.qualifiers;
    ExactKey identity;
    identity.add(view.variable->id, qualifiers.flags, qualifiers.storage, qualifiers.precision, qualifiers.annotations,
                 view.layout.key(), view.componentStride);
    const auto [found, isNew] = keys_.try_emplace(identity, views_.size());
    if (isNew) {
      views_.push_back(view);
    }
    return found->second;
  }

  static View viewOf(View view, const Field& field) {
    view.qualifiers = field.qualifiers;
    view.layout = view.layout.within(field.qualifiers);
    return view;
  }

  Value number(std::uint32_t value) { return {module_.uintConstant(value), kUintType}; }

  Value calculate(Operator operation, const Value& left, const Value& right, TypeId type = kUintType) {
    const SpecializationScope specializing(context_);
    return applyBinary(context_, operation, left, right, type);
  }

  Value add(const Value& left, const Value& right) {
    return knownInteger(context_, left) == 0 ? right : calculate(Operator::Add, left, right);
  }

  Value multiply(const Value& left, const Value& right) {
    return knownInteger(context_, right) == 1 ? left : calculate(Operator::Multiply, left, right);
  }

  Value roundUp(const Value& value, const Value& alignment) {
    if (knownInteger(context_, value) == 0) {
      return value;
    }
    const Value raised = add(value, calculate(Operator::Subtract, alignment, number(1)));
    return multiply(calculate(Operator::Divide, raised, alignment), alignment);
  }

  Value larger(const Value& left, const Value& right) {
    const SpecializationScope specializing(context_);
    return left.id == right.id ? left
                               : select(context_, calculate(Operator::Greater, left, right, kBoolType), left, right);
  }

  std::uint32_t descriptorCount(TypeId type) const {
    return context_[type].isArray() ? context_[type].count * descriptorCount(context_[type].element) : 1;
  }

  /// The qualifiers that say what kind of buffer a block is.
  const Qualifiers& bufferQualifiers(TypeId block, const View& view) const {
    return view.isStructured ? program_[context_[block].declaration].qualifiers : view.qualifiers;
  }

  StorageClass bufferClass(TypeId block, const View& view) const {
    return bufferQualifiers(block, view).storage == Storage::Buffer ? StorageClass::StorageBuffer
                                                                    : StorageClass::Uniform;
  }

  SpvId descriptorType(TypeId type, const View& view) {
    if (context_[type].isBlock()) {
      return module_.intern(Op::TypeBufferEXT, {}, {bufferClass(type, view)});
    }
    const std::optional<ImageFormat> format =
        findByName<ImageFormat>(context_.text(program_.annotationsOf(view.qualifiers).imageFormat));
    return context_.types.lowerResource(type, format.value_or(ImageFormat::Unknown));
  }

  Value descriptorSize(TypeId type, const View& view) {
    const Attribute* size = program_.findAttribute(view.qualifiers.annotations,
                                                   view.isStructured ? "descriptor_size" : "descriptor_stride");
    if (size != nullptr) {
      const SpecializationScope specializing(context_);
      return convert(context_, lowerConstant(context_, size->arguments.front()), kUintType);
    }
    return {module_.intern(Op::ConstantSizeOfEXT, module_.uintType(), {descriptorType(type, view)}), kUintType};
  }

  /// The extent of the fields before `end`, padded up to that field if there is one.
  HeapExtent layOutFields(const Type& structure, const View& view, std::size_t end) {
    HeapExtent whole{number(0), number(1)};
    for (std::size_t index = 0; index < structure.fields.size(); ++index) {
      const Field& member = structure.fields[index];
      const HeapExtent extent = extentOf(member.type, viewOf(view, member));
      const std::optional<int> offset = program_.annotationsOf(member.qualifiers).offset;
      whole.size = offset ? number(*offset) : roundUp(whole.size, extent.alignment);
      if (index == end) {
        return whole;
      }
      whole = {add(whole.size, extent.size), larger(whole.alignment, extent.alignment)};
    }
    return {roundUp(whole.size, whole.alignment), whole.alignment};
  }

  HeapExtent extentOf(TypeId id, const View& view) {
    const Type& type = context_[id];
    if (type.isObject() || type.isBlock()) {
      const Value size = descriptorSize(id, view);
      return {size, size};
    }
    if (type.isStruct()) {
      return layOutFields(type, view, type.fields.size());
    }
    if (type.isArray()) {
      const HeapExtent each = extentOf(type.element, view);
      const Value count = type.specializedCount
                              ? convert(context_, lowerConstant(context_, type.specializedCount), kUintType)
                              : number(type.count);
      return {multiply(each.size, count), each.alignment};
    }
    const Extent extent = context_.types.layouts().extentOf(id, view.layout);
    return {number(extent.size), number(extent.alignment)};
  }

  Value startOf(const Decl& variable) {
    if (!variable.initializer) {
      return number(0);
    }
    const ActivationScope scope(context_, variable);
    return convert(context_, lowerValue(context_, variable.initializer), kUintType);
  }

  Value offsetOf(const Place& place) {
    return place.indices.empty() ? startOf(*views_[place.key].variable) : Value{place.indices[0].id(), kUintType};
  }

  /// Not specialized, or each access would add constants of its own to the module.
  Value advance(const Place& place, const Value& bytes) {
    return applyBinary(context_, Operator::Add, offsetOf(place), bytes, kUintType);
  }

  Place partAt(const Place& whole, TypeId type, const View& view, const Value& offset) {
    return {.kind = Place::Kind::Custom,
            .type = type,
            .flags = whole.flags,
            .indices = {offset.id},
            .handler = this,
            .key = keyOf(view)};
  }

  /// The place of a buffer's descriptor becomes that of the buffer's contents.
  Place resolve(Place place) {
    const View view = views_[place.key];
    if (context_[place.type].isObject()) {
      place.storage = StorageClass::UniformConstant;
      place.pointee = descriptorType(place.type, view);
    }
    if (!context_[place.type].isBlock()) {
      return place;
    }
    const StorageClass storage = bufferClass(place.type, view);
    SpvId& block = blocks_[{place.type, place.key}];
    if (!block) {
      const OriginScope origin(context_, context_.originOf(*view.variable));
      block = addBlock(context_, place.type, bufferQualifiers(place.type, view), storage);
    }
    const SpvId contents = context_.emit(Op::BufferPointerEXT, module_.pointerType(storage, block), {pointer(place)});
    return placeAt(context_, contents, place.type, place.flags);
  }

  SpvId untypedPointer() { return module_.intern(Op::TypeUntypedPointerKHR, {}, {StorageClass::UniformConstant}); }
  SpvId bytesType() { return module_.arrayType(module_.uintType(8), {}, 1); }

  SpvId chain(SpvId array, SpvId base, const Value& index) {
    return context_.emit(Op::UntypedAccessChainKHR, untypedPointer(), {array, base, index.id});
  }

  SpvId descriptorArrayType(TypeId type, const View& view) {
    const SpvId descriptor = descriptorType(type, view);
    const SpvId stride = descriptorSize(type, view).id;
    SpvId& array = arrays_[{descriptor, stride}];
    if (!array) {
      const OriginScope shared(context_, Origin());
      array = module_.addSymbol(Op::TypeRuntimeArray, {}, {descriptor});
      module_.decorate(array, Decoration::ArrayStrideIdEXT, {stride});
    }
    return array;
  }

  SpvId heapOf(const Decl& variable) {
    const bool isSampler = has(variable.qualifiers, "sampler_heap") ||
                           context_[program_.types.innermost(variable.type)].object == ObjectKind::Sampler;
    SpvId& heap = isSampler ? samplerHeap_ : resourceHeap_;
    if (!heap) {
      const OriginScope shared(context_, Origin());
      heap = module_.addSymbol(Op::UntypedVariableKHR, untypedPointer(), {StorageClass::UniformConstant});
      module_.name(heap, isSampler ? "sampler_heap" : "resource_heap");
      module_.decorate(heap, Decoration::BuiltIn, {isSampler ? BuiltIn::SamplerHeapEXT : BuiltIn::ResourceHeapEXT});
    }
    return heap;
  }

  Context& context_;
  Module& module_;
  const Program& program_;
  std::vector<View> views_;
  std::unordered_map<ExactKey, std::uint32_t, ExactKey::Hash> keys_;
  std::map<std::pair<TypeId, std::uint32_t>, SpvId> blocks_;
  std::map<std::pair<SpvId, SpvId>, SpvId> arrays_;
  SpvId resourceHeap_;
  SpvId samplerHeap_;
};

}  // namespace

bool isInDescriptorHeap(const Program& program, const Decl& variable) {
  const auto has = [&](std::string_view attribute) {
    return program.findAttribute(variable.qualifiers.annotations, attribute) != nullptr;
  };
  return has("descriptor_heap") || has("resource_heap") || has("sampler_heap");
}

std::unique_ptr<HeapPlaces> makeHeapPlaces(Context& context) {
  return std::make_unique<DescriptorHeaps>(context);
}

}  // namespace shaderd::spirv
