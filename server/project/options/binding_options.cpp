// The options that decide the sets and bindings of resources.
#include <algorithm>
#include <array>
#include <cctype>

#include "frontend/model/stage_names.h"
#include "frontend/support/words.h"
#include "server/project/options/option_groups.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

using Values = std::span<const std::string_view>;

/// By `ResourceKind`.
constexpr auto kKindNames =
    std::to_array<std::string_view>({"sampler", "texture", "combined", "image", "ubo", "ssbo", "uav", "as"});

/// Reads the values of one option in turn, and keeps the first fault.
class FieldReader {
 public:
  explicit FieldReader(Values fields) : fields_(fields.begin(), fields.end()) {}
  /// Of one value, whose fields colons separate.
  explicit FieldReader(std::string_view value) : fields_(split(value, ':')) {}

  int number() {
    const std::string_view field = next("");
    const int value = parseInteger(field).value_or(-1);
    expect(value >= 0, field, "a number from 0 up");
    return value;
  }

  /// Nothing for `all`, which may be left out at the end.
  std::optional<int> numberOrAll() { return skipAll() ? std::nullopt : std::optional(number()); }

  std::string name() { return std::string(next("")); }

  Stage stageOrAll() {
    if (skipAll()) {
      return Stage::Any;
    }
    const std::string_view field = next("");
    const std::optional<Stage> stage = stageFromPragma(field);
    expect(stage.has_value(), field, "a stage");
    return stage.value_or(Stage::Any);
  }

  ResourceKind kind() {
    const std::string_view field = next("");
    const auto found = std::ranges::find(kKindNames, field);
    expect(found != kKindNames.end(), field, "sampler, texture, combined, image, ubo, ssbo, uav or as");
    return found != kKindNames.end() ? static_cast<ResourceKind>(found - kKindNames.begin()) : ResourceKind::Sampler;
  }

  RegisterBinding hlslRegister() {
    const std::string_view field = next("?");
    const auto letter = static_cast<char>(field.empty() ? 0 : std::tolower(static_cast<unsigned char>(field.front())));
    const int index = field.empty() ? -1 : parseInteger(field.substr(1)).value_or(-1);
    expect(isAmong(std::string(1, letter), "b t s u") && index >= 0, field, "a register such as t3");
    return {.registerClass = letter, .index = index};
  }

  /// In DXC's order.
  DescriptorSlot bindingThenSet() {
    const int binding = number();
    return {number(), binding};
  }

  /// Adds the result if all fields were read and right. Returns what is wrong, or nothing.
  template <typename Row>
  std::string addTo(std::vector<Row>& rows, const Row& row) {
    if (fault().empty()) {
      rows.push_back(row);
    }
    return fault();
  }

  const std::string& fault() {
    if (next_ < fields_.size()) {
      expect(false, fields_[next_], "expected here");
    }
    return fault_;
  }

 private:
  std::string_view next(std::string_view atEnd) { return next_ < fields_.size() ? fields_[next_++] : atEnd; }

  bool skipAll() {
    const bool isAll = next_ >= fields_.size() || fields_[next_] == "all";
    next_ += isAll ? 1 : 0;
    return isAll;
  }

  void expect(bool isValid, std::string_view field, std::string_view expected) {
    fault_ = fault_.empty() ? unless(isValid, field, expected) : fault_;
  }

  std::vector<std::string_view> fields_;
  std::size_t next_ = 0;
  std::string fault_;
};

Option shiftOption(std::string_view name, std::string_view help, char registerClass, HlslOptions& hlsl) {
  return {name, "N SPACE|all", help, [registerClass, &hlsl](Values values) {
            const std::optional<int> amount = parseInteger(values[0]);
            const std::optional<int> space = parseInteger(values[1]);
            if (!amount || (!space && values[1] != "all")) {
              return std::string("a number and then a space's number or 'all' must follow");
            }
            hlsl.registerShifts.push_back({registerClass, *amount, space});
            return std::string();
          }};
}

Option slotOption(std::string_view name, std::string_view help, std::optional<DescriptorSlot>& target) {
  return {name, "BINDING SET", help, [&target](Values values) {
            FieldReader fields(values);
            const DescriptorSlot slot = fields.bindingThenSet();
            target = fields.fault().empty() ? slot : target;
            return fields.fault();
          }};
}

}  // namespace

OptionTable bindingOptions(CompilerArguments& arguments) {
  BindingOptions& bindings = arguments.bindings;
  const auto setDefault = [&arguments](std::string_view value) {
    FieldReader fields(value);
    const int set = fields.number();
    return fields.addTo(arguments.defaultSets, {fields.stageOrAll(), set});
  };
  const auto placeUniform = [&arguments](std::string_view value) {
    FieldReader fields(value);
    return fields.addTo(arguments.glsl.uniformLocations, {fields.name(), fields.number()});
  };
  const auto addBase = [&bindings](std::string_view value) {
    FieldReader fields(value);
    return fields.addTo(bindings.bases, {fields.kind(), fields.number(), fields.stageOrAll(), fields.numberOrAll()});
  };
  const auto bindInAnySpace = [&bindings](std::string_view value) {
    FieldReader fields(value);
    RegisterBinding row = fields.hlslRegister();
    row.slot = {fields.number(), fields.number()};
    row.stage = fields.stageOrAll();
    return fields.addTo(bindings.registers, row);
  };
  const auto bindAsDxc = [&bindings](Values values) {
    FieldReader fields(values);
    RegisterBinding row = fields.hlslRegister();
    row.space = fields.number();
    row.slot = fields.bindingThenSet();
    bindings.listsEveryRegister = true;
    return fields.addTo(bindings.registers, row);
  };
  return {
      flagOption("--auto-map-bindings", "Number the GLSL resources that have no binding", arguments.autoMapsBindings),
      flagOption("--auto-map-locations", "Number the GLSL inputs and outputs that have no location",
                 arguments.autoMapsLocations),
      numberOption("--uniform-base=", "Number the locations of loose GLSL uniforms from N",
                   arguments.glsl.firstUniformLocation),
      valueOption("--uniform-location=", "NAME:N", "The location of a loose GLSL uniform that states none",
                  placeUniform),
      valueOption("--default-set=", "N[:STAGE]", "The set of resources that name no set or space", setDefault),
      valueOption("-auto-binding-space", "N", "", setDefault),
      valueOption("--binding-base=", "KIND:N[:STAGE[:SET]]",
                  "Count from N for a sampler, texture, combined, image, ubo, ssbo, uav or as", addBase),
      flagOption("--kinds-by-register", "Take an HLSL resource's kind from its class of register",
                 bindings.kindsFollowRegisters),
      flagOption("--bindings-by-kind", "Number each kind of resource on its own", bindings.numbersKindsApart),
      choiceOption("--automatic-bindings=", "all|used|none", "Which HLSL resources without a register are numbered",
                   bindings.automatic),
      shiftOption("-fvk-b-shift", "Add N to the bindings of b registers", 'b', arguments.hlsl),
      shiftOption("-fvk-t-shift", "Add N to the bindings of t registers", 't', arguments.hlsl),
      shiftOption("-fvk-s-shift", "Add N to the bindings of s registers", 's', arguments.hlsl),
      shiftOption("-fvk-u-shift", "Add N to the bindings of u registers", 'u', arguments.hlsl),
      flagOption("-fvk-auto-shift-bindings", "Shift the resources that have no register too", bindings.shiftsAutomatic),
      valueOption("--bind-register=", "REGISTER:SET:BINDING[:STAGE]", "Bind the HLSL resource of a register here",
                  bindInAnySpace),
      {"-fvk-bind-register", "REGISTER SPACE BINDING SET", "The same in one space; every resource then needs one",
       bindAsDxc},
      slotOption("-fvk-bind-globals", "Bind the block of loose uniforms here", bindings.globals),
      slotOption("-fvk-bind-resource-heap", "Bind ResourceDescriptorHeap here", bindings.resourceHeap),
      slotOption("-fvk-bind-sampler-heap", "Bind SamplerDescriptorHeap here", bindings.samplerHeap),
      slotOption("-fvk-bind-counter-heap", "Bind the counters of the resource heap here", bindings.counterHeap),
      flagOption("-fspv-flatten-resource-arrays", "Give each element of an HLSL array of resources its own binding",
                 bindings.flattensArrays),
      flagOption("-fspv-preserve-bindings", "Keep the resources that nothing uses", arguments.module.preservesBindings),
  };
}

}  // namespace shaderd::server
