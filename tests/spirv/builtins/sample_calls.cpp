#include "tests/spirv/builtins/sample_calls.h"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>

#include "frontend/builtins/matching/resolve.h"
#include "tests/spirv/builtins/sample_types.h"

namespace shaderd::test {
namespace {

/// The values of constant arguments, by the parameter's name. Any other is 1.
const std::map<std::string_view, int> kConstantArguments = {
    {"storage", 0},        {"sem", 0},       {"storageEqual", 0},  {"semEqual", 0},  {"storageUnequal", 0},
    {"semUnequal", 0},     {"execution", 2}, {"alignment", 8},     {"semantics", 4}, {"matrixOperands", 0},
    {"tensorOperands", 0}, {"Dim", 1},       {"hasDimensions", 0}, {"Mode", 0},      {"mode", 9},
};

/// What a row's rule needs at file scope.
const std::map<std::string_view, std::string_view> kRuleDeclarations = {
    {"rayPayload", "layout(location = 1) rayPayloadEXT vec4 payload;"},
    {"callableData", "layout(location = 1) callableDataEXT vec4 callable;"},
};

/// Calls of the rows whose arguments must fit together in ways that their patterns do not say, by name.
struct WrittenCall {
  std::string_view name;
  std::string statements;
  std::string global;
};

std::string matrixOf(std::string_view component, std::string_view use, std::string_view name) {
  return "coopmat<" + std::string(component) + ", gl_ScopeSubgroup, 16, 16, gl_MatrixUse" + std::string(use) + "> " +
         std::string(name) + "; ";
}

const std::string kSum = matrixOf("float16_t", "Accumulator", "c");
const std::string kWeights = "buffer Weights { float16_t weights[]; };";
const std::string kProductLayout = "16, 16, gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 32);";

const std::vector<WrittenCall> kWrittenCalls = {
    {"barrier", "barrier();"},
    {"beginInvocationInterlockARB", "beginInvocationInterlockARB(); endInvocationInterlockARB();"},
    {"beginInvocationInterlockNV", "beginInvocationInterlockNV(); endInvocationInterlockNV();"},
    {"memoryBarrier", "memoryBarrier(gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);"},
    {"sliceTensorLayoutNV", "tensorLayoutNV<1> t; sliceTensorLayoutNV(t, 0, 4);"},
    {"coopMatMulAdd",
     matrixOf("float16_t", "A", "a") + matrixOf("float16_t", "B", "b") + kSum + "coopMatMulAdd(a, b, c);"},
    {"coopMatMulAdd", matrixOf("int8_t", "A", "a") + matrixOf("uint8_t", "B", "b") +
                          matrixOf("int", "Accumulator", "c") +
                          "coopMatMulAdd(a, b, c, gl_MatrixOperandsSaturatingAccumulation);"},
    {"coopMatTransposeNV", matrixOf("float16_t", "B", "b") + kSum + "coopMatTransposeNV(b, c);"},
    {"coopMatReduceNV", kSum + "coopMatReduceNV(c, c, gl_CooperativeMatrixReduceRowNV, add);",
     "float16_t add(const float16_t a, const float16_t b) { return a + b; }"},
    {"coopMatPerElementNV", kSum + "coopMatPerElementNV(c, c, keep);",
     "float16_t keep(const uint row, const uint column, const float16_t a) { return a; }"},
    {"saturatedConvertEXT", matrixOf("floate4m3_t", "Accumulator", "small") + kSum + "saturatedConvertEXT(small, c);"},
    {"coopVecMatMulNV", "coopvecNV<float16_t, 16> v; coopVecMatMulNV(v, v, 0, weights, 0, 0, " + kProductLayout,
     kWeights},
    {"coopVecMatMulAddNV",
     "coopvecNV<float16_t, 16> v; coopVecMatMulAddNV(v, v, 0, weights, 0, 0, weights, 0, 0, " + kProductLayout,
     kWeights},
};

bool hasRule(const builtins::Row& row, std::string_view name) {
  return std::ranges::count(row.rules, name, &builtins::Term::name) != 0;
}

class CallWriter {
 public:
  CallWriter(const Program& program, const builtins::Row& row, const builtins::Bindings& bindings)
      : program_(program), row_(row), bindings_(bindings), isHlsl_(program.options.language == Language::Hlsl) {}

  SampleCall write(std::size_t argumentCount) {
    std::vector<std::string> arguments;
    for (std::size_t index = 0; index < argumentCount; ++index) {
      arguments.push_back(argumentFor(row_.parameters[index]));
    }
    for (const auto& [rule, declaration] : kRuleDeclarations) {
      if (hasRule(row_, rule)) {
        call_.globals.emplace_back(declaration);
      }
    }
    if (hasRule(row_, "hitObjectAttributes")) {
      call_.globals.push_back(std::string("layout(location = 1) hitObjectAttribute") +
                              (row_.name.ends_with("NV") ? "NV" : "EXT") + " vec4 attributes;");
    }
    const std::string expression = expressionOf(arguments);
    call_.statements += row_.isAssignable ? expression + " = " + expression + ";" : expression + ";";
    if (const TypeId result = builtins::resolve(program_, row_.result, bindings_, resolved_); result != kVoidType) {
      addValue("result", result, builtins::Passing::Out);
    }
    call_.expression = hasOnlyNumbers_ ? expression : "";
    return call_;
  }

 private:
  std::string spell(TypeId type) const { return spellSampleType(program_, type); }

  std::string addValue(const std::string& name, TypeId id, builtins::Passing passing) {
    const Type& type = program_.types[id ? id : kErrorType];
    hasOnlyNumbers_ &= type.isNumeric();
    const auto subscript = [](std::uint32_t index) { return "[" + std::to_string(index) + "]"; };
    const std::uint32_t inner = type.isMatrix() ? program_.types[type.element].count : 1;
    SampleValue& value =
        call_.values.emplace_back(SampleValue{name, type.isNumeric() ? spell(id) : "", type.scalar, {}, passing});
    for (std::uint32_t index = 0; type.isNumeric() && index < type.componentCount; ++index) {
      value.components.push_back(
          type.isScalar() ? "" : subscript(index / inner) + (type.isMatrix() ? subscript(index % inner) : ""));
    }
    return name;
  }

  std::string expressionOf(const std::vector<std::string>& arguments) const {
    if (row_.name == "operator[]") {
      const std::string_view selector = row_.parameters[1].name == "level" ? ".mips[" : ".sample[";
      return arguments[0] + (arguments.size() > 2 ? std::string(selector) + arguments[1] + "]" : "") + "[" +
             arguments.back() + "]";
    }
    std::string text = (row_.isMethod() ? arguments[0] + "." : "").append(row_.name);
    if (!row_.templateParameters.empty()) {
      text += "<" + spell(bindings_.variables[row_.templateParameters[0].variable]) + ">";
    }
    text += "(";
    for (std::size_t index = row_.isMethod() ? 1 : 0; index < arguments.size(); ++index) {
      text += arguments[index] + (index + 1 < arguments.size() ? ", " : "");
    }
    return text + ")";
  }

  std::string argumentFor(const builtins::RowParameter& parameter) {
    TypeId type = builtins::resolve(program_, parameter.type, bindings_, resolved_);
    type = type && type != kVoidType ? type : kUintType;
    if (program_.types[type].isUnsizedArray()) {
      type = program_.types.array(program_.types[type].element, 16);
    }
    resolved_.parameters.push_back({.type = type});
    const bool isOffset = isHlsl_ && parameter.name.starts_with("offset");
    if (type == kStringType) {
      hasOnlyNumbers_ = false;
      return "\"%u\"";
    }
    if (parameter.isConstant || isOffset || hasRule(row_, "instantiatesResult")) {
      const auto special = kConstantArguments.find(parameter.name);
      return constantOf(type, special != kConstantArguments.end() ? special->second : 1);
    }
    if (parameter.passing == builtins::Passing::Lazy) {
      call_.inputType = spell(type);
      hasOnlyNumbers_ = false;
      return "attribute";
    }
    const std::string spelling = spell(type);
    const bool isLocalObject = std::ranges::any_of(
        std::vector{"coop", "Query", "hitObject", "tensorLayout", "tensorView", "RayDesc", "Footprint"},
        [&](const char* part) { return mentions(spelling, part); });
    if (program_.types[type].isObject() ? !isLocalObject : parameter.passing == builtins::Passing::Reference) {
      return addValue(globalOf(type), type, parameter.passing);
    }
    std::string name = "a" + std::to_string(resolved_.parameters.size());
    call_.statements += spelling + " " + name + "; ";
    return addValue(name, type, parameter.passing);
  }

  std::string constantOf(TypeId id, int value) const {
    const Type& type = program_.types[id];
    if (isHlsl_) {
      return "(" + spell(id) + ")" + std::to_string(value);
    }
    std::string parts = type.isArray() ? constantOf(type.element, value) : std::to_string(value);
    for (std::uint32_t index = 1; type.isArray() && index < type.count; ++index) {
      parts += ", " + constantOf(type.element, value);
    }
    return spell(id) + "(" + parts + ")";
  }

  std::string imageFormatOf(const Type& image) const {
    if (hasRule(row_, "halfVectorImage")) {
      const TypeId data = builtins::resolve(program_, row_.parameters.back().type, bindings_, resolved_);
      return program_.types[data].count == 2 ? "rg16f" : "rgba16f";
    }
    const Scalar scalar = image.element ? program_.types[image.element].scalar : Scalar::Float;
    const std::string_view suffix = isSigned(scalar) ? "i" : "ui";
    return "r" + std::to_string(widthOf(scalar)) + std::string(isFloat(scalar) ? "f" : suffix);
  }

  /// The words before the type of a resource, or of memory that a built-in works on in place.
  std::string storageOf(const Type& type, std::string_view spelling) const {
    if (isHlsl_) {
      const bool isAttachment = type.dimension == Dimension::Subpass;
      return type.isObject() ? (isAttachment ? "[[vk::input_attachment_index(0)]] " : "") : "groupshared ";
    }
    if (type.object == ObjectKind::StorageImage) {
      return "layout(" + imageFormatOf(type) + ") uniform ";
    }
    if (type.dimension == Dimension::Subpass || type.dimension == Dimension::Tile) {
      return type.dimension == Dimension::Tile ? "layout(location = 0) tileImageEXT "
                                               : "layout(input_attachment_index = 0) uniform ";
    }
    if (type.isObject()) {
      return spelling == "atomic_uint" ? "layout(binding = 0) uniform " : "uniform ";
    }
    if (hasRule(row_, "explicitInterpolant")) {
      return "__explicitInterpAMD in ";
    }
    return hasRule(row_, "interpolant") ? "in " : "";
  }

  std::string globalOf(TypeId type) {
    const std::string spelling = spell(type);
    const std::string declared = storageOf(program_.types[type], spelling) + spelling;
    std::string name = "g" + declared;
    std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    const std::string variable = declared + " " + name + ";";
    call_.globals.push_back(!isHlsl_ && declared == spelling ? "buffer B" + name + " { " + variable + " };" : variable);
    return name;
  }

  const Program& program_;
  const builtins::Row& row_;
  const builtins::Bindings& bindings_;
  bool isHlsl_;
  bool hasOnlyNumbers_ = true;
  /// Has the types of the arguments so far, for `typeof`.
  BuiltinOverload resolved_;
  SampleCall call_{&row_};
};

}  // namespace

std::vector<SampleCall> sampleCallsOf(const builtins::Row& row, Language language) {
  std::vector<SampleCall> calls;
  const bool isInMain = hasRule(row, "topLevelOfMain");
  for (const WrittenCall& written : kWrittenCalls) {
    if (written.name == row.name) {
      calls.push_back({&row, {written.global}, "", written.statements, isInMain});
    }
  }
  if (isInMain) {
    return calls;
  }
  Program program;
  program.options.language = language;
  const auto required = static_cast<std::size_t>(
      std::ranges::find(row.parameters, true, &builtins::RowParameter::isOptional) - row.parameters.begin());
  for (const builtins::Bindings& bindings : sampleBindingsOf(program, row)) {
    for (std::size_t count = required; count <= row.parameters.size(); ++count) {
      calls.push_back(CallWriter(program, row, bindings).write(count));
    }
  }
  return calls;
}

}  // namespace shaderd::test
