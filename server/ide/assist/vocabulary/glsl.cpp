// GLSL's variables, types, keywords and layout qualifiers.
#include <algorithm>

#include "frontend/sema/glsl/tables/layout_qualifiers.h"
#include "frontend/sema/glsl/tables/type_names.h"
#include "frontend/sema/glsl/tables/variables.h"
#include "frontend/support/words.h"
#include "server/ide/assist/builtin_description.h"
#include "server/ide/assist/requirements.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kLayoutReference =
    "https://registry.khronos.org/OpenGL/specs/gl/GLSLangSpec.4.60.html#layout-qualifiers";
constexpr std::string_view kReferencePages = "https://registry.khronos.org/OpenGL-Refpages/gl4/html/";
constexpr std::string_view kVariablesWithPages =
    "gl_ClipDistance gl_CullDistance gl_FragCoord gl_FragDepth gl_FrontFacing gl_GlobalInvocationID "
    "gl_HelperInvocation gl_InstanceID gl_InvocationID gl_Layer gl_LocalInvocationID gl_LocalInvocationIndex "
    "gl_NumSamples gl_NumWorkGroups gl_PatchVerticesIn gl_PointCoord gl_PointSize gl_Position gl_PrimitiveID "
    "gl_PrimitiveIDIn gl_SampleID gl_SampleMask gl_SampleMaskIn gl_SamplePosition gl_TessCoord gl_TessLevelInner "
    "gl_TessLevelOuter gl_VertexID gl_ViewportIndex gl_WorkGroupID gl_WorkGroupSize";

std::vector<std::string> remarksOnVariable(const Program& program, std::span<const glsl::BuiltinVariable* const> rows) {
  const auto ofStage = std::ranges::find_if(
      rows, [&](const glsl::BuiltinVariable* row) { return row->availability.stages.has(program.options.stage); });
  const glsl::BuiltinVariable& row = ofStage != rows.end() ? **ofStage : *rows.front();
  const bool hasPage = isAmong(row.name, kVariablesWithPages);
  return {std::string(row.documentation), describeRequirements(row.availability),
          hasPage ? linkTo(std::string(kReferencePages).append(row.name).append(".xhtml")) : ""};
}

Description describeLayoutQualifier(const glsl::LayoutQualifier& qualifier) {
  const bool isInSpecification = qualifier.availability.desktop != 0;
  return {"layout(" + std::string(qualifier.name) + (qualifier.value ? " = N)" : ")"),
          {std::string(qualifier.documentation), describeRequirements(qualifier.availability),
           linkTo(isInSpecification ? kLayoutReference : "")}};
}

std::optional<Description> findLayoutDescription(const CursorContext& place, std::string_view word) {
  ItemDialect dialect(place.program, place.item);
  const std::span<const glsl::LayoutQualifier> rows = glsl::findLayoutQualifier(word);
  const auto row =
      std::ranges::find_if(rows, [&](const auto& candidate) { return dialect.has(candidate.availability); });
  return rows.empty() ? std::nullopt : std::optional(describeLayoutQualifier(row != rows.end() ? *row : rows.front()));
}

void offerGlslValue(const Program& program, std::string_view name, std::string_view declaration, Offer::Kind kind,
                    Offers& offers) {
  const auto describe = [&program, name, declaration] {
    return Description{std::string(declaration).append(" ").append(name),
                       glslVocabulary().remarksOnValue(program, name)};
  };
  offers.add({std::string(name), kind, std::string(declaration), "", describe});
}

bool fitsSlot(const glsl::Keyword& keyword, Slot slot) {
  if (isAmong(keyword.word, "true false")) {
    return slot == Slot::Expression;
  }
  if (!keyword.isQualifier()) {
    return slot == Slot::Statement || (slot == Slot::Global && isAmong(keyword.word, "struct precision"));
  }
  switch (slot) {
    case Slot::Global:
      return keyword.word != "inout";
    case Slot::Field:
      return keyword.kind != glsl::KeywordKind::Storage && keyword.kind != glsl::KeywordKind::Const;
    case Slot::Parameter:
      return keyword.interfaces.has(glsl::Interface::Parameter) || isAmong(keyword.word, "in out inout");
    case Slot::Statement:
      return keyword.interfaces.has(glsl::Interface::Plain) && keyword.kind != glsl::KeywordKind::Memory &&
             keyword.kind != glsl::KeywordKind::Layout;
    default:
      return false;
  }
}

void offerGlslKeywords(const CursorContext& place, Slot slot, Offers& offers) {
  ItemDialect dialect(place.program, place.item);
  const Stage stage = place.program.options.stage;
  for (const glsl::Keyword& keyword : glsl::allKeywords()) {
    const bool fitsStage = keyword.word != "discard" || stage == Stage::Fragment || stage == Stage::Any;
    if (fitsSlot(keyword, slot) && fitsStage && dialect.has(keyword.availability)) {
      offers.add({.label = std::string(keyword.word), .describe = [&keyword] {
                    return Description{"", {std::string(keyword.documentation)}};
                  }});
    }
  }
}

void offerLayoutQualifiers(const CursorContext& place, Offers& offers) {
  ItemDialect dialect(place.program, place.item);
  for (const glsl::LayoutQualifier& qualifier : glsl::allLayoutQualifiers()) {
    if (dialect.has(qualifier.availability)) {
      offers.add({std::string(qualifier.name), Offer::Kind::Property, "", qualifier.value ? " = $1" : "",
                  [&qualifier] { return describeLayoutQualifier(qualifier); }});
    }
  }
}

class GlslVocabulary final : public Vocabulary {
 public:
  LanguageWords words() const override {
    return {.directives = "version extension",
            .pragmas = "once shader_stage optimize debug",
            .swizzleSets = "xyzw rgba stpq"};
  }

  bool isKeyword(std::string_view word) const override { return glsl::findKeyword(word) != nullptr; }

  TypeId typeNamed(const Program& program, std::string_view name) const override {
    return glsl::findBuiltinTypeName(program, name).type;
  }

  bool precedesNewName(const Program& program, std::string_view word) const override {
    return isAmong(word, "void struct") || typeNamed(program, word);
  }

  bool takesTemplateArguments(const Program& program, std::string_view name) const override {
    return glsl::findBuiltinTypeName(program, name).generic != glsl::Generic::None;
  }

  std::vector<std::string> remarksOnValue(const Program& program, std::string_view name) const override {
    if (const glsl::BuiltinConstant* constant = glsl::findBuiltinConstant(name)) {
      return {"A built-in constant.", describeRequirements(constant->availability)};
    }
    const std::vector<const glsl::BuiltinVariable*> rows = glsl::findBuiltinVariable(name);
    return rows.empty() ? std::vector<std::string>{"Built in"} : remarksOnVariable(program, rows);
  }

  std::vector<std::string> remarksOnType(const Program& program, std::string_view name) const override {
    std::vector<std::string> remarks = {"Built-in type"};
    for (const Availability* condition : glsl::findBuiltinTypeName(program, name).conditions) {
      remarks.push_back(condition != nullptr ? describeRequirements(*condition) : "");
    }
    return remarks;
  }

  std::optional<Description> describeWord(const CursorContext& place, Slot slot, std::string_view word) const override {
    if (slot == Slot::LayoutQualifier) {
      return findLayoutDescription(place, word);
    }
    const glsl::Keyword* keyword = glsl::findKeyword(word);
    if (keyword == nullptr || keyword->documentation.empty()) {
      return std::nullopt;
    }
    return Description{std::string(word), {std::string(keyword->documentation)}};
  }

  void offerValues(const CursorContext& place, std::string_view scope, Offers& offers) const override {
    if (!scope.empty()) {
      return;
    }
    ItemDialect dialect(place.program, place.item);
    for (const glsl::BuiltinVariable* variable : glsl::allBuiltinVariables()) {
      if (dialect.has(variable->availability)) {
        offerGlslValue(place.program, variable->name, variable->declaration, Offer::Kind::Variable, offers);
      }
    }
    for (const glsl::BuiltinConstant& constant : glsl::allBuiltinConstants()) {
      if (dialect.has(constant.availability)) {
        offerGlslValue(place.program, constant.name, constant.type, Offer::Kind::Constant, offers);
      }
    }
  }

  void offerTypes(const CursorContext& place, std::string_view scope, Offers& offers) const override {
    if (!scope.empty()) {
      return;
    }
    static const std::vector<std::string> kNames = glsl::allBuiltinTypeNames();
    const Program& program = place.program;
    ItemDialect dialect(program, place.item);
    for (const std::string& name : kNames) {
      if (offers.wants(name) && glsl::findBuiltinTypeName(program, name).isAvailable(dialect)) {
        offers.add({.label = name, .kind = Offer::Kind::Class, .describe = [&program, &name] {
                      return Description{name, glslVocabulary().remarksOnType(program, name)};
                    }});
      }
    }
  }

  void offerWords(const CursorContext& place, Slot slot, std::string_view /*scope*/, Offers& offers) const override {
    if (slot == Slot::LayoutQualifier) {
      offerLayoutQualifiers(place, offers);
    } else {
      offerGlslKeywords(place, slot, offers);
    }
  }
};

}  // namespace

const Vocabulary& glslVocabulary() {
  static const GlslVocabulary kVocabulary;
  return kVocabulary;
}

}  // namespace shaderd::server
