#include "frontend/sema/glsl/tables/type_names.h"

#include <algorithm>
#include <array>

#include "frontend/lex/characters.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/support/words.h"

namespace shaderd::glsl {
namespace {

struct NumericFamily {
  std::string_view scalarName;
  /// What precedes "vec" and "mat".
  std::string_view prefix;
  Scalar scalar;
  Availability availability;
  bool hasMatrices = false;
  /// Null if the vectors come with the scalar.
  const Availability* vectors = nullptr;
};

constexpr Availability kInt8Types = extension(
    "GL_EXT_shader_explicit_arithmetic_types_int8 GL_EXT_shader_8bit_storage GL_EXT_shader_explicit_arithmetic_types "
    "GL_NV_gpu_shader5");
constexpr Availability kInt16Types = extension(
    "GL_EXT_shader_explicit_arithmetic_types_int16 GL_EXT_shader_16bit_storage GL_EXT_shader_explicit_arithmetic_types "
    "GL_AMD_gpu_shader_int16 GL_NV_gpu_shader5");
constexpr Availability kFloat16Types = extension(
    "GL_EXT_shader_explicit_arithmetic_types_float16 GL_EXT_shader_16bit_storage "
    "GL_EXT_shader_explicit_arithmetic_types GL_AMD_gpu_shader_half_float GL_NV_gpu_shader5");
constexpr Availability kInt32Types = extension(
    "GL_EXT_shader_explicit_arithmetic_types_int32 GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5");
constexpr Availability kFloat32Types = extension(
    "GL_EXT_shader_explicit_arithmetic_types_float32 GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5");
constexpr Availability kFloat64Types = extension(
    "GL_EXT_shader_explicit_arithmetic_types_float64 GL_EXT_shader_explicit_arithmetic_types GL_NV_gpu_shader5");

constexpr NumericFamily kNumericFamilies[] = {
    {"float", "", Scalar::Float, {}, true},
    {"int", "i", Scalar::Int},
    {"uint", "u", Scalar::Uint, feature::kGlsl130, false, &feature::kIntegers},
    {"bool", "b", Scalar::Bool},
    {"double", "d", Scalar::Double, feature::kDouble, true},
    {"int8_t", "i8", Scalar::Int8, kInt8Types},
    {"uint8_t", "u8", Scalar::Uint8, kInt8Types},
    {"int16_t", "i16", Scalar::Int16, kInt16Types},
    {"uint16_t", "u16", Scalar::Uint16, kInt16Types},
    {"int32_t", "i32", Scalar::Int, kInt32Types},
    {"uint32_t", "u32", Scalar::Uint, kInt32Types},
    {"int64_t", "i64", Scalar::Int64, feature::kInt64},
    {"uint64_t", "u64", Scalar::Uint64, feature::kInt64},
    {"float16_t", "f16", Scalar::Float16, kFloat16Types, true},
    {"float32_t", "f32", Scalar::Float, kFloat32Types, true},
    {"float64_t", "f64", Scalar::Double, kFloat64Types, true},
    {"bfloat16_t", "bf16", Scalar::BFloat16, extension("GL_EXT_bfloat16")},
    {"floate5m2_t", "fe5m2", Scalar::FloatE5M2, extension("GL_EXT_float_e5m2")},
    {"floate4m3_t", "fe4m3", Scalar::FloatE4M3, extension("GL_EXT_float_e4m3")},
    {"floate3m2_t", "fe3m2", Scalar::FloatE3M2, extension("GL_EXT_float_e3m2")},
    {"floate2m3_t", "fe2m3", Scalar::FloatE2M3, extension("GL_EXT_float_e2m3")},
    {"floate2m1_t", "fe2m1", Scalar::FloatE2M1, extension("GL_EXT_float_e2m1")},
    {"floatue8m0_t", "fue8m0", Scalar::FloatUE8M0, extension("GL_EXT_float_ue8m0")},
    {"floatmxint8_t", "fmxint8", Scalar::FloatMxInt8, extension("GL_EXT_float_mxint8")},
};

struct NumericShape {
  std::string_view suffix;
  std::uint32_t rows;
  /// Zero for a vector.
  std::uint32_t columns = 0;
  const Availability* availability = nullptr;
};

constexpr NumericShape kNumericShapes[] = {
    {"vec2", 2},
    {"vec3", 3},
    {"vec4", 4},
    {"mat2", 2, 2},
    {"mat3", 3, 3},
    {"mat4", 4, 4},
    {"mat2x2", 2, 2, &feature::kGlsl120},
    {"mat2x3", 3, 2, &feature::kGlsl120},
    {"mat2x4", 4, 2, &feature::kGlsl120},
    {"mat3x2", 2, 3, &feature::kGlsl120},
    {"mat3x3", 3, 3, &feature::kGlsl120},
    {"mat3x4", 4, 3, &feature::kGlsl120},
    {"mat4x2", 2, 4, &feature::kGlsl120},
    {"mat4x3", 3, 4, &feature::kGlsl120},
    {"mat4x4", 4, 4, &feature::kGlsl120},
};

struct TexelPrefix {
  std::string_view prefix;
  Scalar scalar;
  Availability availability;
};

constexpr TexelPrefix kTexelPrefixes[] = {
    {"", Scalar::Float},
    {"i", Scalar::Int, feature::kIntegers},
    {"u", Scalar::Uint, feature::kIntegers},
    {"f16", Scalar::Float16, extension("GL_AMD_gpu_shader_half_float_fetch")},
    {"i64", Scalar::Int64, extension("GL_EXT_shader_image_int64")},
    {"u64", Scalar::Uint64, extension("GL_EXT_shader_image_int64")},
};

struct ImageFamily {
  std::string_view stem;
  ObjectKind object;
  Availability availability;
};

constexpr ImageFamily kImageFamilies[] = {
    {"sampler", ObjectKind::CombinedSampler},
    {"texture", ObjectKind::Texture, onVulkan()},
    {"image", ObjectKind::StorageImage, feature::kImages},
    {"subpassInput", ObjectKind::SubpassInput, onVulkan()},
    {"attachment", ObjectKind::SubpassInput, feature::kTileImages},
};

using TypeFlags = Flags<TypeFlag, std::uint16_t>;

struct ImageShape {
  std::string_view suffix;
  Dimension dimension;
  TypeFlags flags;
  Availability availability;
  /// The one family that has this shape; none for samplers, textures and images.
  std::string_view stem;
};

constexpr TypeFlags kArrayed{TypeFlag::Arrayed};
constexpr TypeFlags kShadow{TypeFlag::Shadow};
constexpr TypeFlags kMultisampled{TypeFlag::Multisampled};
constexpr Availability kRectangles = since(140, 0, "GL_ARB_texture_rectangle GL_EXT_gpu_shader4");
constexpr Availability kCubeArrays = since(
    400, 320,
    "GL_ARB_texture_cube_map_array GL_EXT_texture_cube_map_array GL_OES_texture_cube_map_array GL_NV_gpu_shader5");

constexpr ImageShape kImageShapes[] = {
    {"1D", Dimension::One, {}, feature::kDesktop},
    {"2D", Dimension::Two},
    {"3D", Dimension::Three, {}, since(110, 300, "GL_OES_texture_3D")},
    {"Cube", Dimension::Cube},
    {"2DRect", Dimension::Rectangle, {}, kRectangles},
    {"Buffer",
     Dimension::Buffer,
     {},
     since(140, 320, "GL_EXT_texture_buffer GL_OES_texture_buffer GL_EXT_gpu_shader4")},
    {"1DArray", Dimension::One, kArrayed, since(130, 0, "GL_EXT_texture_array GL_EXT_gpu_shader4")},
    {"2DArray", Dimension::Two, kArrayed, since(130, 300, "GL_EXT_texture_array GL_EXT_gpu_shader4")},
    {"CubeArray", Dimension::Cube, kArrayed, kCubeArrays},
    {"2DMS", Dimension::Two, kMultisampled, since(150, 310, "GL_ARB_texture_multisample")},
    {"2DMSArray", Dimension::Two, kMultisampled | kArrayed,
     since(150, 320, "GL_ARB_texture_multisample GL_OES_texture_storage_multisample_2d_array")},
    {"1DShadow", Dimension::One, kShadow, feature::kDesktop, "sampler"},
    {"2DShadow", Dimension::Two, kShadow, since(110, 300, "GL_EXT_shadow_samplers"), "sampler"},
    {"CubeShadow", Dimension::Cube, kShadow, since(130, 300, "GL_EXT_gpu_shader4"), "sampler"},
    {"2DRectShadow", Dimension::Rectangle, kShadow, kRectangles, "sampler"},
    {"1DArrayShadow", Dimension::One, kShadow | kArrayed, since(130, 0, "GL_EXT_texture_array GL_EXT_gpu_shader4"),
     "sampler"},
    {"2DArrayShadow", Dimension::Two, kShadow | kArrayed, since(130, 300, "GL_EXT_texture_array GL_EXT_gpu_shader4"),
     "sampler"},
    {"CubeArrayShadow", Dimension::Cube, kShadow | kArrayed, kCubeArrays, "sampler"},
    {"", Dimension::Subpass, {}, {}, "subpassInput"},
    {"MS", Dimension::Subpass, kMultisampled, {}, "subpassInput"},
    {"EXT", Dimension::Tile, {}, {}, "attachment"},
};

struct ObjectName {
  std::string_view name;
  Availability availability;
  ObjectKind object;
  std::string_view instruction;
  Generic generic = Generic::None;
  TypeFlags flags;
  Scalar scalar = Scalar::Bool;
};

constexpr Availability kIntegerMatricesNv = extension("GL_NV_integer_cooperative_matrix");
constexpr Availability kCooperativeMatrices2 = extension("GL_NV_cooperative_matrix2");

// clang-format off
constexpr ObjectName kObjectNames[] = {
  {"sampler", onVulkan(), ObjectKind::Sampler},
  {"samplerShadow", onVulkan(), ObjectKind::Sampler, "", Generic::None, kShadow},
  {"samplerExternalOES", extension("GL_OES_EGL_image_external GL_OES_EGL_image_external_essl3"),
   ObjectKind::CombinedSampler, "", Generic::None, {TypeFlag::External}},
  {"__samplerExternal2DY2YEXT", extension("GL_EXT_YUV_target"), ObjectKind::CombinedSampler, "", Generic::None,
   {TypeFlag::External}},
  {"atomic_uint", onOpenGl(feature::kAtomicCounters), ObjectKind::AtomicCounter},
  {"accelerationStructureEXT", extension("GL_EXT_ray_tracing GL_EXT_ray_query GL_NV_displacement_micromap"),
   ObjectKind::AccelerationStructure},
  {"accelerationStructureNV", feature::kRayTracingNv, ObjectKind::AccelerationStructure},
  {"rayQueryEXT", extension("GL_EXT_ray_query"), ObjectKind::RayQuery},
  {"hitObjectEXT", extension("GL_EXT_shader_invocation_reorder"), ObjectKind::Opaque, "OpTypeHitObjectEXT"},
  {"hitObjectNV", extension("GL_NV_shader_invocation_reorder"), ObjectKind::Opaque, "OpTypeHitObjectNV"},
  {"vector", feature::kLongVectors, ObjectKind::Intermediate, "", Generic::Vector},
  {"coopvecNV", extension("GL_NV_cooperative_vector"), ObjectKind::Cooperative, "OpTypeVectorIdEXT",
   Generic::CooperativeVector},
  {"coopmat", extension("GL_KHR_cooperative_matrix"), ObjectKind::Cooperative, "OpTypeCooperativeMatrixKHR",
   Generic::CooperativeMatrix},
  {"fcoopmatNV", extension("GL_NV_cooperative_matrix"), ObjectKind::Cooperative, "OpTypeCooperativeMatrixNV",
   Generic::CooperativeMatrixNv, {}, Scalar::Float},
  {"icoopmatNV", kIntegerMatricesNv, ObjectKind::Cooperative, "OpTypeCooperativeMatrixNV",
   Generic::CooperativeMatrixNv, {}, Scalar::Int},
  {"ucoopmatNV", kIntegerMatricesNv, ObjectKind::Cooperative, "OpTypeCooperativeMatrixNV",
   Generic::CooperativeMatrixNv, {}, Scalar::Uint},
  {"tensorARM", extension("GL_ARM_tensors"), ObjectKind::Opaque, "OpTypeTensorARM", Generic::Tensor},
  {"tensorLayoutNV", kCooperativeMatrices2, ObjectKind::Opaque, "OpTypeTensorLayoutNV", Generic::TensorLayout},
  {"tensorViewNV", kCooperativeMatrices2, ObjectKind::Opaque, "OpTypeTensorViewNV", Generic::TensorView},
};

struct StructName {
  std::string_view name;
  Availability availability;
  /// Each type is followed by the names of the fields that have it.
  std::string_view fields;
};

constexpr Availability kFootprints = extension("GL_NV_shader_texture_footprint");

constexpr StructName kStructNames[] = {
  {"gl_DepthRangeParameters", withoutSpirv(), "float near far diff"},
  {"gl_PointParameters", feature::kCompatibility,
   "float size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation distanceLinearAttenuation "
   "distanceQuadraticAttenuation"},
  {"gl_MaterialParameters", feature::kCompatibility, "vec4 emission ambient diffuse specular float shininess"},
  {"gl_LightSourceParameters", feature::kCompatibility,
   "vec4 ambient diffuse specular position halfVector vec3 spotDirection float spotExponent spotCutoff spotCosCutoff "
   "constantAttenuation linearAttenuation quadraticAttenuation"},
  {"gl_LightModelParameters", feature::kCompatibility, "vec4 ambient"},
  {"gl_LightModelProducts", feature::kCompatibility, "vec4 sceneColor"},
  {"gl_LightProducts", feature::kCompatibility, "vec4 ambient diffuse specular"},
  {"gl_FogParameters", feature::kCompatibility, "vec4 color float density start end scale"},
  {"gl_TextureFootprint2DNV", kFootprints, "uvec2 anchor offset mask uint lod granularity"},
  {"gl_TextureFootprint3DNV", kFootprints, "uvec3 anchor offset uvec2 mask uint lod granularity"},
};
// clang-format on

/// Rules out most of a shader's own names at a glance.
constexpr auto kFirstLetters = [] {
  std::array<bool, 256> letters{};
  const auto addAll = [&letters](const auto& rows, auto name) {
    for (const auto& row : rows) {
      letters[(row.*name).empty() ? 0 : (row.*name).front()] = true;
    }
  };
  addAll(kNumericFamilies, &NumericFamily::scalarName);
  addAll(kNumericFamilies, &NumericFamily::prefix);
  addAll(kNumericShapes, &NumericShape::suffix);
  addAll(kTexelPrefixes, &TexelPrefix::prefix);
  addAll(kImageFamilies, &ImageFamily::stem);
  addAll(kObjectNames, &ObjectName::name);
  addAll(kStructNames, &StructName::name);
  letters['v'] = true;  // For `void`.
  return letters;
}();

bool hasShape(const NumericFamily& family, const NumericShape& shape) {
  return shape.columns == 0 || family.hasMatrices;
}

bool hasShape(const TexelPrefix& texel, const ImageFamily& family, const ImageShape& shape) {
  const bool fitsFamily = shape.stem.empty() ? family.object != ObjectKind::SubpassInput : shape.stem == family.stem;
  const bool fitsShadow = !shape.flags.has(TypeFlag::Shadow) || isFloat(texel.scalar);
  const bool fitsWidth = widthOf(texel.scalar) < 64 || family.object == ObjectKind::StorageImage;
  return fitsFamily && fitsShadow && fitsWidth;
}

BuiltinType findNumericType(const TypeTable& types, std::string_view name) {
  const bool mayHaveShape = !name.empty() && isDigit(name.back());
  for (const NumericFamily& family : kNumericFamilies) {
    if (name == family.scalarName) {
      return {scalarType(family.scalar), Generic::None, {&family.availability}};
    }
    std::string_view suffix = name;
    if (!mayHaveShape || !removePrefix(suffix, family.prefix)) {
      continue;
    }
    const auto shape = std::ranges::find(kNumericShapes, suffix, &NumericShape::suffix);
    if (shape == std::end(kNumericShapes) || !hasShape(family, *shape)) {
      continue;
    }
    if (shape->columns == 0) {
      const Availability* vectors = family.vectors != nullptr ? family.vectors : &family.availability;
      return {types.vector(family.scalar, shape->rows), Generic::None, {vectors}};
    }
    const Availability* arithmetic = family.scalar == Scalar::Float16 ? &feature::kFloat16 : &family.availability;
    return {types.matrix(family.scalar, shape->columns, shape->rows), Generic::None, {arithmetic, shape->availability}};
  }
  return {};
}

BuiltinType makeImageType(const Tables& tables, std::string_view name, const TexelPrefix& texel,
                          const ImageFamily& family, const ImageShape& shape) {
  Type type{.kind = TypeKind::Object,
            .object = family.object,
            .dimension = shape.dimension,
            .flags = shape.flags,
            .element = scalarType(texel.scalar),
            .name = tables.names.intern(name)};
  const Availability* shapeCondition = &shape.availability;
  if (family.object == ObjectKind::StorageImage) {
    type.flags.set(TypeFlag::Writable);
    if (shape.flags.has(TypeFlag::Multisampled)) {
      shapeCondition = &feature::kDesktop;
    }
  }
  return {tables.types.intern(type), Generic::None, {&family.availability, shapeCondition, &texel.availability}};
}

BuiltinType findImageType(const Tables& tables, std::string_view name) {
  for (const TexelPrefix& texel : kTexelPrefixes) {
    std::string_view rest = name;
    if (!removePrefix(rest, texel.prefix)) {
      continue;
    }
    for (const ImageFamily& family : kImageFamilies) {
      std::string_view suffix = rest;
      if (!removePrefix(suffix, family.stem)) {
        continue;
      }
      const auto shape = std::ranges::find(kImageShapes, suffix, &ImageShape::suffix);
      if (shape != std::end(kImageShapes) && hasShape(texel, family, *shape)) {
        return makeImageType(tables, name, texel, family, *shape);
      }
    }
  }
  return {};
}

BuiltinType makeObjectType(const Tables& tables, const ObjectName& row) {
  Type type{.kind = TypeKind::Object, .scalar = row.scalar, .object = row.object, .flags = row.flags};
  // The two names of an acceleration structure are one type.
  const bool isAccelerationStructure = row.object == ObjectKind::AccelerationStructure;
  type.name = tables.names.intern(isAccelerationStructure ? "accelerationStructureEXT" : row.name);
  if (!row.instruction.empty()) {
    type.instruction = tables.names.intern(row.instruction);
  }
  if (row.flags.has(TypeFlag::External)) {
    type.dimension = Dimension::Two;
    type.element = kFloatType;
  }
  return {tables.types.intern(type), row.generic, {&row.availability}};
}

BuiltinType makeStructType(const Tables& tables, const StructName& row) {
  Type type{.kind = TypeKind::Struct, .name = tables.names.intern(row.name)};
  TypeId fieldType;
  for (std::string_view rest = row.fields; !rest.empty();) {
    const std::string_view word = takeWord(rest);
    if (const TypeId named = findNumericType(tables.types, word).type) {
      fieldType = named;
    } else {
      type.fields.push_back({tables.names.intern(word), fieldType});
    }
  }
  return {tables.types.intern(type), Generic::None, {&row.availability}};
}

}  // namespace

bool BuiltinType::isAvailable(Dialect& dialect) const {
  return std::ranges::all_of(
      conditions, [&](const Availability* condition) { return condition == nullptr || dialect.has(*condition); });
}

BuiltinType findBuiltinTypeName(const Tables& tables, std::string_view name) {
  if (name.empty() || !kFirstLetters[static_cast<unsigned char>(name.front())]) {
    return {};
  }
  if (name == "void") {
    return {kVoidType};
  }
  if (const BuiltinType numeric = findNumericType(tables.types, name); numeric.type) {
    return numeric;
  }
  if (const auto row = std::ranges::find(kObjectNames, name, &ObjectName::name); row != std::end(kObjectNames)) {
    return makeObjectType(tables, *row);
  }
  if (const auto row = std::ranges::find(kStructNames, name, &StructName::name); row != std::end(kStructNames)) {
    return makeStructType(tables, *row);
  }
  return findImageType(tables, name);
}

std::string imageTypeName(std::string_view name, Scalar scalar) {
  const auto texel = std::ranges::find(kTexelPrefixes, scalar, &TexelPrefix::scalar);
  return texel == std::end(kTexelPrefixes) ? std::string() : std::string(texel->prefix).append(name);
}

std::vector<std::string> allBuiltinTypeNames() {
  std::vector<std::string> names{"void"};
  for (const NumericFamily& family : kNumericFamilies) {
    names.emplace_back(family.scalarName);
    for (const NumericShape& shape : kNumericShapes) {
      if (hasShape(family, shape)) {
        names.push_back(std::string(family.prefix).append(shape.suffix));
      }
    }
  }
  for (const TexelPrefix& texel : kTexelPrefixes) {
    for (const ImageFamily& family : kImageFamilies) {
      for (const ImageShape& shape : kImageShapes) {
        if (hasShape(texel, family, shape)) {
          names.push_back(std::string(texel.prefix).append(family.stem).append(shape.suffix));
        }
      }
    }
  }
  for (const ObjectName& row : kObjectNames) {
    names.emplace_back(row.name);
  }
  for (const StructName& row : kStructNames) {
    names.emplace_back(row.name);
  }
  return names;
}

}  // namespace shaderd::glsl
