// HLSL's constants, types, keywords, semantics and attributes.
#include <algorithm>
#include <array>

#include "frontend/builtins/rows/table.h"
#include "frontend/sema/hlsl/interface/attribute_table.h"
#include "frontend/sema/hlsl/interface/semantic_table.h"
#include "frontend/sema/hlsl/library/constant_table.h"
#include "frontend/sema/hlsl/library/library.h"
#include "frontend/sema/hlsl/library/numeric_types.h"
#include "frontend/sema/hlsl/library/type_table.h"
#include "frontend/support/words.h"
#include "server/ide/assist/builtin_description.h"
#include "server/ide/assist/requirements.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kSemanticsReference =
    "https://learn.microsoft.com/windows/win32/direct3dhlsl/dx-graphics-hlsl-semantics";
constexpr std::string_view kVulkanHlslReference =
    "https://github.com/microsoft/DirectXShaderCompiler/blob/main/docs/SPIR-V.rst";

struct KeywordsOfSlot {
  Slot slot;
  std::string_view words;
};

constexpr auto kHlslKeywords = std::to_array<KeywordsOfSlot>({
    {Slot::Global,
     "struct cbuffer tbuffer static const groupshared uniform typedef using namespace enum class template export "
     "inline extern precise globallycoherent row_major column_major"},
    {Slot::Field,
     "static const precise row_major column_major nointerpolation noperspective linear centroid sample struct "
     "typedef using template operator"},
    {Slot::Parameter,
     "in out inout const uniform precise nointerpolation noperspective linear centroid sample row_major column_major "
     "point line triangle lineadj triangleadj vertices indices primitives payload"},
    {Slot::Statement,
     "if else for while do switch case default break continue return discard const static precise struct typedef"},
    {Slot::Expression, "true false sizeof"},
});

Description describeSemantic(const hlsl::SemanticInfo& semantic) {
  std::vector<std::string> uses;
  for (int index = 0; index < static_cast<int>(hlsl::SignaturePoint::Nowhere); ++index) {
    if (const auto point = static_cast<hlsl::SignaturePoint>(index); semantic.isAllowedAt(point)) {
      uses.emplace_back(hlsl::describe(point));
    }
  }
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return {std::string(semantic.type).append(" : ").append(semantic.name),
          {std::string(semantic.documentation), uses.empty() ? "" : "May be " + join(uses, ", ") + ".",
           describeRequirements(Availability{.shaderModel = semantic.shaderModel}), linkTo(kSemanticsReference)}};
}

Description describeAttribute(const hlsl::AttributeInfo& attribute) {
  std::string code(attribute.name);
  if (!attribute.parameters.empty()) {
    code.append("(").append(attribute.parameters).append(")");
  }
  return {attribute.isVulkan() ? "[[" + code + "]]" : "[" + code + "]",
          {std::string(attribute.documentation), linkTo(attribute.isVulkan() ? kVulkanHlslReference : "")}};
}

void offerHlslLibrary(const CursorContext& place, hlsl::LibraryName::Kind kind, std::string_view scope,
                      Offers& offers) {
  const bool isType = kind == hlsl::LibraryName::Kind::Type;
  for (const hlsl::LibraryName& entry : hlsl::libraryNames(place.program.options)) {
    if (entry.kind == kind) {
      offers.add({.label = labelWithin(scope, entry.name),
                  .kind = isType ? Offer::Kind::Class : Offer::Kind::Constant,
                  .describe = [entry] {
                    return Description{entry.name, {std::string(entry.documentation)}};
                  }});
    }
  }
}

void offerSemantics(const CursorContext& place, Offers& offers) {
  const bool isOnVariable = place.openBrackets.empty() && !place.previous(2).is(TokenKind::RightParen);
  if (isOnVariable) {
    offers.add({.label = "register", .snippetTail = "($1)"});
    return;
  }
  for (const hlsl::SemanticInfo& semantic : hlsl::allSemantics()) {
    if (semantic.shaderModel <= place.program.options.hlsl.shaderModel) {
      offers.add({std::string(semantic.name), Offer::Kind::Property, std::string(semantic.type), "",
                  [&semantic] { return describeSemantic(semantic); }});
    }
  }
  offers.addWords("POSITION NORMAL TANGENT BINORMAL COLOR TEXCOORD BLENDINDICES BLENDWEIGHT", Offer::Kind::Property);
  if (place.opener().is(TokenKind::LeftBrace)) {
    offers.add({.label = "packoffset", .snippetTail = "($1)"});
  }
}

void offerAttributes(const CursorContext& place, std::string_view scope, Offers& offers) {
  constexpr hlsl::Subjects kStatements{hlsl::Subject::Loop, hlsl::Subject::If, hlsl::Subject::Switch,
                                       hlsl::Subject::OtherStatement, hlsl::Subject::Local};
  for (const hlsl::AttributeInfo& attribute : hlsl::allAttributes()) {
    const hlsl::Subjects subjects =
        place.body != nullptr ? attribute.subjects & kStatements : attribute.subjects.without(kStatements);
    if (!subjects.empty() && attribute.name.starts_with(scope)) {
      std::vector<std::string_view> parameters = split(attribute.parameters, ',');
      std::ranges::transform(parameters, parameters.begin(), trim);
      parameters.resize(std::min({parameters.size(), attribute.arguments.size(), attribute.arguments.find('|')}));
      offers.add({std::string(attribute.name.substr(scope.size())), Offer::Kind::Property, "",
                  parameters.empty() ? "" : callSnippet(parameters),
                  [&attribute] { return describeAttribute(attribute); }});
    }
  }
}

class HlslVocabulary final : public Vocabulary {
 public:
  LanguageWords words() const override { return {.pragmas = "once pack_matrix", .swizzleSets = "xyzw rgba"}; }

  bool isKeyword(std::string_view word) const override {
    return std::ranges::any_of(kHlslKeywords, [word](const KeywordsOfSlot& row) { return isAmong(word, row.words); });
  }

  TypeId typeNamed(const Program& program, std::string_view name) const override {
    const std::optional<hlsl::NumericName> numeric = hlsl::parseNumericName(name);
    return numeric ? numeric->type(program.types, program.options.hlsl) : TypeId();
  }

  bool precedesNewName(const Program& program, std::string_view word) const override {
    return isAmong(word, "void struct cbuffer tbuffer class") || typeNamed(program, word) ||
           hlsl::findTypeRow(word, program.options.features) != nullptr;
  }

  bool takesTemplateArguments(const Program& program, std::string_view name) const override {
    if (const hlsl::TypeRow* type = hlsl::findTypeRow(name, program.options.features)) {
      return hlsl::takesArguments(type->form);
    }
    return std::ranges::any_of(builtins::Table::of(program.options).rowsNamed(name),
                               [](const builtins::Row& row) { return !row.templateParameters.empty(); });
  }

  std::optional<AttributeSignature> findAttribute(std::string_view name) const override {
    const hlsl::AttributeInfo* attribute = hlsl::findAttribute(name);
    if (attribute == nullptr) {
      return std::nullopt;
    }
    return AttributeSignature{std::string(attribute->name) + "(" + std::string(attribute->parameters) + ")",
                              attribute->documentation};
  }

  std::vector<std::string> remarksOnValue(const Program& /*program*/, std::string_view name) const override {
    const hlsl::ConstantRow* constant = hlsl::findConstantRow(name);
    return {constant != nullptr ? std::string(constant->documentation) : "Built in"};
  }

  std::vector<std::string> remarksOnType(const Program& program, std::string_view name) const override {
    std::vector<std::string> remarks = {"Built-in type"};
    if (const hlsl::TypeRow* row = hlsl::findTypeRow(name, program.options.features)) {
      remarks.emplace_back(row->documentation);
      remarks.push_back(describeRequirements(row->availability()));
    } else if (const auto numeric = hlsl::parseNumericName(name); numeric && numeric->rows == 0) {
      remarks.emplace_back(numeric->row->documentation);
    }
    return remarks;
  }

  std::optional<Description> describeWord(const CursorContext& /*place*/, Slot slot,
                                          std::string_view word) const override {
    if (const hlsl::SemanticInfo* semantic = slot == Slot::Semantic ? hlsl::findSemantic(word) : nullptr) {
      return describeSemantic(*semantic);
    }
    const hlsl::AttributeInfo* attribute = slot == Slot::Attribute ? hlsl::findAttribute(word) : nullptr;
    return attribute != nullptr ? std::optional(describeAttribute(*attribute)) : std::nullopt;
  }

  void offerValues(const CursorContext& place, std::string_view scope, Offers& offers) const override {
    offerHlslLibrary(place, hlsl::LibraryName::Kind::Value, scope, offers);
  }

  void offerTypes(const CursorContext& place, std::string_view scope, Offers& offers) const override {
    offerHlslLibrary(place, hlsl::LibraryName::Kind::Type, scope, offers);
  }

  void offerWords(const CursorContext& place, Slot slot, std::string_view scope, Offers& offers) const override {
    if (slot == Slot::Semantic) {
      offerSemantics(place, offers);
    } else if (slot == Slot::Attribute) {
      offerAttributes(place, scope, offers);
    } else if (const auto row = std::ranges::find(kHlslKeywords, slot, &KeywordsOfSlot::slot);
               row != kHlslKeywords.end()) {
      offers.addWords(row->words);
    }
  }
};

}  // namespace

const Vocabulary& hlslVocabulary() {
  static const HlslVocabulary kVocabulary;
  return kVocabulary;
}

}  // namespace shaderd::server
