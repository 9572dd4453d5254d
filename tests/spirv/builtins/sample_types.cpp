#include "tests/spirv/builtins/sample_types.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "frontend/builtins/matching/resolve.h"
#include "frontend/model/describe.h"

namespace shaderd::test {
namespace {

using builtins::Bindings;
using builtins::TypePattern;

/// The spellings of the generic types that are not images or buffers.
const std::map<std::string_view, std::vector<std::string_view>> kGenericSamples = {
    {"coopmat",
     {"coopmat<float16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>",
      "coopmat<int, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>"}},
    {"fcoopmatNV", {"fcoopmatNV<16, gl_ScopeSubgroup, 16, 16>"}},
    {"icoopmatNV", {"icoopmatNV<32, gl_ScopeSubgroup, 16, 16>"}},
    {"ucoopmatNV", {"ucoopmatNV<32, gl_ScopeSubgroup, 16, 16>"}},
    {"coopvecNV", {"coopvecNV<float16_t, 16>", "coopvecNV<float, 16>", "coopvecNV<int, 16>"}},
    {"tensorLayoutNV", {"tensorLayoutNV<1>"}},
    {"tensorViewNV", {"tensorViewNV<1>"}},
    {"tensorARM", {"tensorARM<float, 16>", "tensorARM<uint, 16>"}},
    {"RayQuery", {"RayQuery<0>"}},
    {"FeedbackTexture2D", {"FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP>"}},
    {"FeedbackTexture2DArray", {"FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIN_MIP>"}},
};

template <typename Visit>
void visitPatterns(const TypePattern& pattern, const Visit& visit) {
  visit(pattern);
  for (const TypePattern& argument : pattern.arguments) {
    visitPatterns(argument, visit);
  }
}

Dimension dimensionIn(std::string_view name) {
  if (mentions(name, "Structured") || mentions(name, "ByteAddress")) {
    return Dimension::None;
  }
  for (const auto& [part, dimension] : {std::pair("1D", Dimension::One),
                                        {"2D", Dimension::Two},
                                        {"3D", Dimension::Three},
                                        {"Cube", Dimension::Cube},
                                        {"CUBE", Dimension::Cube},
                                        {"Buffer", Dimension::Buffer},
                                        {"ubpassInput", Dimension::Subpass},
                                        {"attachment", Dimension::Tile},
                                        {"External", Dimension::Two}}) {
    if (mentions(name, part)) {
      return dimension;
    }
  }
  return Dimension::None;
}

class BindingSampler {
 public:
  BindingSampler(const Program& program, const builtins::Row& row)
      : program_(program), types_(program.types), row_(row), isHlsl_(program.options.language == Language::Hlsl) {
    for (const builtins::RowParameter& parameter : row.parameters) {
      visitPatterns(parameter.type, [this](const TypePattern& pattern) { patterns_.push_back(&pattern); });
    }
  }

  std::vector<Bindings> sample() {
    // An image's spelling depends on its texel type, so the variables over numbers come first.
    for (const bool isNamed : {false, true}) {
      for (std::uint32_t index = 0; index < row_.variables.size(); ++index) {
        const std::span<const builtins::SetMember> members = row_.variables[index].members;
        if (isNamed == (!members.empty() && !members.front().numeric)) {
          extend([&](const Bindings& known) { return isNamed ? namedTypes(index, known) : dataTypes(index); },
                 [&](Bindings& known, TypeId type) { known.variables[index] = type; });
        }
      }
    }
    for (std::uint32_t index = 0; index < Bindings::kMaxSizes; ++index) {
      extend([&](const Bindings& /*known*/) { return sizes(index); },
             [&](Bindings& known, std::uint32_t size) { known.sizes[index] = size; });
    }
    extend([&](const Bindings& /*known*/) { return shapes(); },
           [](Bindings& known, TypeId shape) { known.shape = shape; });
    for (Bindings& known : all_) {
      for (const TypePattern* pattern : patterns_) {
        const TypeId type = pattern->kind == TypePattern::Kind::Variable ? known.variables[pattern->index] : TypeId();
        known.image = !known.image && type && builtins::isImage(types_[type]) ? type : known.image;
      }
    }
    return all_;
  }

 private:
  template <typename Choices, typename Bind>
  void extend(const Choices& choicesFor, const Bind& bind) {
    std::vector<Bindings> extended;
    for (const Bindings& known : all_) {
      for (const auto choice : choicesFor(known)) {
        bind(extended.emplace_back(known), choice);
      }
    }
    all_ = std::move(extended);
  }

  TypeId numeric(Scalar scalar, std::uint8_t length = 0, std::uint8_t vectorCount = 0) const {
    return builtins::resolve(program_, {scalar, length, vectorCount});
  }

  bool takesImage() const {
    return std::ranges::any_of(row_.variables, [](const builtins::Variable& variable) {
      return !variable.members.empty() && dimensionIn(variable.members.front().name) != Dimension::None;
    });
  }

  std::vector<TypeId> dataTypes(std::uint32_t index) const {
    std::vector<TypeId> found;
    for (const builtins::SetMember& member : row_.variables[index].members) {
      if (const TypeId type = builtins::resolve(program_, *member.numeric); std::ranges::count(found, type) == 0) {
        found.push_back(type);
      }
    }
    if (!found.empty()) {
      return found;
    }
    if (!isHlsl_) {
      return {kFloatType, kUintType, numeric(Scalar::Float16), numeric(Scalar::Uint, 4)};
    }
    if (takesImage()) {
      return {numeric(Scalar::Float, 4),      kFloatType,
              numeric(Scalar::Int, 2),        kUintType,
              numeric(Scalar::Min16Float, 3), numeric(Scalar::Min16Uint, 4),
              numeric(Scalar::Uint64),        numeric(Scalar::Bool, 2),
              numeric(Scalar::Double)};
    }
    return {kUintType,
            numeric(Scalar::Half, 3),
            numeric(Scalar::Bool, 2),
            numeric(Scalar::Double),
            numeric(Scalar::Float, 2, 3),
            numeric(Scalar::Int, 3, 2),
            types_.intern({.kind = TypeKind::Struct, .name = program_.names.intern("Record")})};
  }

  /// What stands in the angle brackets of the variable, if anything does.
  TypeId elementOf(std::uint32_t index, const Bindings& known) const {
    for (const TypePattern* pattern : patterns_) {
      if (pattern->kind == TypePattern::Kind::Variable && pattern->index == index && !pattern->arguments.empty()) {
        return builtins::resolve(program_, pattern->arguments.front(), known, {});
      }
    }
    return {};
  }

  std::vector<std::string> spellingsOf(std::string_view name, TypeId element) const {
    if (const auto generic = kGenericSamples.find(name); generic != kGenericSamples.end()) {
      return {generic->second.begin(), generic->second.end()};
    }
    if (!isHlsl_) {
      return {std::string(element ? infoOf(types_[element].scalar).glslPrefix : "").append(name)};
    }
    const bool isImage = dimensionIn(name) != Dimension::None && !name.starts_with("sampler");
    if (!isImage && !mentions(name, "StructuredBuffer")) {
      return {std::string(name)};
    }
    return {std::string(name) + "<" + (element ? spellSampleType(program_, element) : "float4") + ">"};
  }

  std::vector<TypeId> namedTypes(std::uint32_t index, const Bindings& known) const {
    std::vector<TypeId> found;
    const TypeId element = elementOf(index, known);
    for (const builtins::SetMember& member : row_.variables[index].members) {
      for (const std::string& spelling : spellingsOf(member.name, element)) {
        Type type{.kind = TypeKind::Object,
                  .object = member.name.starts_with("image") ? ObjectKind::StorageImage : ObjectKind::Texture,
                  .dimension = dimensionIn(member.name),
                  .element = element,
                  .name = program_.names.intern(spelling)};
        type.flags.set(TypeFlag::Arrayed, mentions(member.name, "Array"));
        found.push_back(types_.intern(type));
      }
    }
    return found;
  }

  std::vector<std::uint32_t> sizes(std::uint32_t index) const {
    const auto isIt = [index](builtins::SizePattern size) {
      return size.kind == builtins::SizePattern::Kind::Variable && size.value == index;
    };
    if (std::ranges::none_of(patterns_,
                             [&](const TypePattern* use) { return isIt(use->size) || isIt(use->innerSize); })) {
      return {0};
    }
    return isHlsl_ ? std::vector<std::uint32_t>{1, 2, 4} : std::vector<std::uint32_t>{2, 3, 4};
  }

  std::vector<TypeId> shapes() const {
    const auto shaped = std::ranges::find_if(patterns_, &TypePattern::hasRowShape);
    if (shaped == patterns_.end()) {
      return {TypeId()};
    }
    const TypePattern::Kind kind = (*shaped)->kind;
    std::vector<TypeId> found;
    if (kind == TypePattern::Kind::ScalarOrVector || kind == TypePattern::Kind::AnyShape) {
      found.push_back(kFloatType);
    }
    if (kind != TypePattern::Kind::AnyMatrix) {
      found.insert(found.end(), {numeric(Scalar::Float, isHlsl_ ? 1 : 4), numeric(Scalar::Float, 3)});
    }
    if (kind == TypePattern::Kind::AnyMatrix || kind == TypePattern::Kind::AnyShape) {
      found.insert(found.end(), {numeric(Scalar::Float, 3, 2), numeric(Scalar::Float, isHlsl_ ? 1 : 2, 2)});
    }
    return found;
  }

  const Program& program_;
  const TypeTable& types_;
  const builtins::Row& row_;
  bool isHlsl_;
  /// Those of the parameters, with all that is nested in them.
  std::vector<const TypePattern*> patterns_;
  std::vector<Bindings> all_{Bindings()};
};

}  // namespace

std::vector<Bindings> sampleBindingsOf(const Program& program, const builtins::Row& row) {
  return BindingSampler(program, row).sample();
}

std::string spellSampleType(const Program& program, TypeId type) {
  return program.types[type].isObject() ? program.names[program.types[type].name] : describeType(program, type);
}

}  // namespace shaderd::test
