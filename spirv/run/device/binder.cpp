#include "spirv/run/device/binder.h"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "frontend/support/words.h"
#include "spirv/ir/evaluate.h"
#include "spirv/run/device/defaults.h"
#include "spirv/run/device/images_from_inputs.h"
#include "spirv/run/device/json_values.h"
#include "spirv/run/limits.h"
#include "spirv/run/refusal.h"

namespace shaderd::spirv::run {
namespace {

std::string nameOfSymbol(const Module& module, SpvId symbol) {
  return module.nameIn(module.annotationsOf(symbol));
}

template <typename Visitor>
void forEachSpecializable(const Module& module, Visitor visit) {
  for (Word number = 1, count = module.symbolCount(); number < count; ++number) {
    if (module.isSpecConstant(SpvId(number)) && module.hasDecoration(SpvId(number), Decoration::SpecId)) {
      visit(SpvId(number), nameOfSymbol(module, SpvId(number)));
    }
  }
}

class Binder {
 public:
  Binder(Types& types, const Shader& shader, const Inputs& inputs, const std::array<Word, 3>& extent)
      : types_(types),
        module_(types.module()),
        inputs_(inputs),
        isCompute_(shader.entries.front().stage == Stage::Compute),
        invocationCount_(std::uint64_t{extent[0]} * extent[1] * extent[2]),
        imageMaker_(types, inputs, allowance_, std::bit_cast<TexelIndex>(extent)) {
    device_.images.push_back({"", std::make_shared<Image>(Image{{testPattern({1, 1, 1})}})});
    device_.samplers.emplace_back();
    forEachSpecializable(module_, [&](SpvId /*constant*/, const std::string& name) { taken_.insert(name); });
  }

  void add(SpvId variable) {
    const StorageClass storage = module_.storageOf(module_.typeOf(variable));
    if (storage == StorageClass::Input) {
      addVarying(variable);
    } else if (storage != StorageClass::Output && storage != StorageClass::Private) {
      addBinding(variable, storage);
    }
  }

  Device finish(std::vector<Finding>& findings) {
    for (const Json* given : {&inputs_.values, &inputs_.bindings}) {
      for (const auto& item : given->items()) {
        if (!taken_.contains(item.key())) {
          findings.push_back({{&diag::kRunUnknownInput, {}, {item.key()}}});
        }
      }
    }
    return std::move(device_);
  }

 private:
  /// An entry of `values` that belongs to the buffer at hand.
  struct Given {
    std::string name;
    Region region;
    const Json* value;
  };

  /// What the functions below are filling.
  struct Filling {
    Buffer& buffer;
    const BoundResource& binding;
    bool isReadOnly;
    bool takesNumbers;
  };

  void addVarying(SpvId variable) {
    const std::string fullName = nameOfSymbol(module_, variable);
    std::string_view name = fullName;
    removePrefix(name, "in.");
    const Region region{module_.partType(module_.typeOf(variable))};
    if (!inputs_.values.contains(name) || module_.hasDecoration(variable, Decoration::BuiltIn)) {
      return;
    }
    requireWithin(types_.wordCount(region.type), limits::kValueWords, "a variable", "words");
    std::vector<Word>& words = device_.varyings[variable] = std::vector<Word>(types_.wordCount(region.type));
    taken_.emplace(name);
    forEachGivenLeaf(types_, region, inputs_.values[name], std::string(name),
                     [&](const Region& leaf, const Json& value, const std::string& path) {
                       writeBits(types_, leaf, bitsOfNumber(types_, leaf.type, value, path),
                                 std::as_writable_bytes(std::span(words)));
                     });
  }

  BoundResource describe(SpvId variable) {
    BoundResource binding{.firstBuffer = static_cast<Word>(device_.buffers.size()),
                          .name = nameOfSymbol(module_, variable)};
    const SpvId type = module_.partType(module_.typeOf(variable));
    const auto isBlock = [&](SpvId each) {
      return module_.hasDecoration(each, Decoration::Block) || module_.hasDecoration(each, Decoration::BufferBlock);
    };
    binding.isArrayOfBlocks = module_.isArray(type) && isBlock(module_.partType(type));
    binding.bufferCount = binding.isArrayOfBlocks ? std::max<Word>(types_.partCount(type), 1) : 1;
    requireWithin(binding.bufferCount, limits::kDescriptors, "an array of buffers", "elements");
    binding.region.type = binding.isArrayOfBlocks ? module_.partType(type) : type;
    binding.region.isLaidOut = isBlock(binding.region.type);
    if (const std::optional<Word> number = module_.findDecoration(variable, Decoration::Binding)) {
      const Word set = module_.findDecoration(variable, Decoration::DescriptorSet).value_or(0);
      binding.key = std::to_string(set) + "." + std::to_string(*number);
    }
    findAliases(binding);
    return binding;
  }

  void findAliases(BoundResource& binding) {
    const Region& whole = binding.region;
    const std::string typeName = nameOfSymbol(module_, whole.type);
    if (whole.isLaidOut && (binding.name.empty() || binding.name == typeName)) {
      // A block without an instance name, or a `cbuffer`.
      binding.name = typeName;
      for (Word index = 0; index < types_.partCount(whole.type); ++index) {
        binding.aliases.push_back({types_.membersOf(whole.type)[index].name, types_.partOf(whole, index)});
      }
    } else if (whole.isLaidOut && types_.partCount(whole.type) == 1 &&
               (typeName.ends_with("StructuredBuffer") || typeName.ends_with("ByteAddressBuffer") ||
                binding.name.ends_with(".counter"))) {
      binding.aliases.push_back({binding.name, types_.partOf(whole, 0)});
    } else {
      binding.aliases.push_back({binding.name, whole});
    }
  }

  void addBinding(SpvId variable, StorageClass storage) {
    const BoundResource binding = describe(variable);
    const SpvId type = binding.region.type;
    const auto all = [&](bool Member::*property) {
      return binding.region.isLaidOut && std::ranges::all_of(types_.membersOf(type), property);
    };
    const bool isStorage = storage == StorageClass::StorageBuffer || storage == StorageClass::AtomicCounter ||
                           module_.hasDecoration(type, Decoration::BufferBlock);
    const bool isShared = storage == StorageClass::Workgroup;
    if (isShared && binding.region.isLaidOut) {
      refuseToRun("blocks of shared memory", module_.originOf(variable));
    }
    const bool isReadOnly = module_.hasDecoration(variable, Decoration::NonWritable) || all(&Member::isReadOnly);
    const OperandList operands(module_.operandsOf(variable));
    for (Word element = 0; element < binding.bufferCount; ++element) {
      const std::string index = binding.isArrayOfBlocks ? "[" + std::to_string(element) + "]" : "";
      Buffer buffer{
          .name = binding.name + index,
          .isWritable = isShared || (isStorage && !isReadOnly),
          .isShared = isShared,
          .isTrusted = module_.hasDecoration(variable, Decoration::Coherent) || operands.size() > 1 ||
                       (binding.region.isLaidOut && std::ranges::any_of(types_.membersOf(type), &Member::isCoherent))};
      const std::vector<Given> given = isShared ? std::vector<Given>() : findGiven(binding, index);
      allocate(buffer, binding, given, index);
      const Filling filling{buffer, binding, isReadOnly, !isStorage && !isShared && operands.size() == 1};
      if (operands.size() > 1) {
        std::vector<Word> words;
        appendWords(types_, operands[1].id(), words);
        std::ranges::copy(std::as_bytes(std::span(words)), buffer.bytes.begin());
      }
      fill(filling, given, index);
      device_.buffers.push_back(std::move(buffer));
    }
    device_.bindingOfVariable[variable] = device_.bindings.size();
    device_.bindings.push_back(binding);
  }

  std::vector<Given> findGiven(const BoundResource& binding, const std::string& index) {
    std::vector<Given> found;
    std::vector<BoundResource::Alias> aliases = binding.aliases;
    aliases.push_back({binding.name, binding.region});
    for (const auto& item : inputs_.values.items()) {
      for (const BoundResource::Alias& alias : aliases) {
        std::string_view path = item.key();
        const bool starts = removePrefix(path, alias.name) && removePrefix(path, index);
        if (const std::optional<Region> part = starts ? findPart(types_, alias.region, path) : std::nullopt) {
          found.push_back({item.key(), *part, &item.value()});
          taken_.insert(item.key());
          break;
        }
      }
    }
    return found;
  }

  /// The elements of an array of buffers but the first have keys such as "0.2[1]".
  const Json* findRaw(const BoundResource& binding, const std::string& index = "") {
    const std::string key = binding.key + (index == "[0]" ? "" : index);
    const auto found = inputs_.bindings.find(key);
    if (found == inputs_.bindings.end()) {
      return nullptr;
    }
    if (!found->contains("words") || !(*found)["words"].is_array()) {
      refuseInput(key, "must be an object with a list of \"words\"");
    }
    taken_.insert(key);
    return &*found;
  }

  void allocate(Buffer& buffer, const BoundResource& binding, const std::vector<Given>& given,
                const std::string& index) {
    std::uint64_t size = types_.endOf(binding.region);
    if (const std::optional<Region> array = types_.runtimeArrayOf(binding.region)) {
      constexpr std::uint64_t kUsualLength = 16;
      const std::uint64_t stride = std::max<std::uint64_t>(types_.strideOf(*array), 1);
      std::uint64_t length = 0;
      bool isListed = false;
      for (const Given& each : given) {
        forEachGivenLeaf(types_, each.region, *each.value, each.name, [&](const Region& leaf, auto&&... /*rest*/) {
          length = leaf.offset >= array->offset ? std::max(length, (leaf.offset - array->offset) / stride + 1) : length;
        });
        isListed =
            isListed || each.region.type == array->type || (each.region.type == binding.region.type && length != 0);
      }
      const std::uint64_t usual = isCompute_ && binding.region.isLaidOut ? invocationCount_ : kUsualLength;
      size = types_.endOf(binding.region, isListed ? length : std::max(length, usual));
    }
    if (const Json* raw = binding.region.isLaidOut ? findRaw(binding, index) : nullptr) {
      size = (*raw)["words"].size() * kWordBytes;
    }
    allowance_.take(size);
    buffer.bytes.resize((size + kWordBytes - 1) / kWordBytes * kWordBytes);
  }

  void fill(const Filling& filling, const std::vector<Given>& given, const std::string& index) {
    const BoundResource& binding = filling.binding;
    const bool hasControls = !filling.buffer.isWritable && index.empty();
    if (const Json* raw = binding.region.isLaidOut ? findRaw(binding, index) : nullptr) {
      const SpvId type = module_.uintType();
      std::uint64_t offset = 0;
      for (const Json& word : (*raw)["words"]) {
        filling.buffer.write(offset, kWordBytes, static_cast<Word>(bitsOfNumber(types_, type, word, binding.key)));
        offset += kWordBytes;
      }
    } else if (filling.takesNumbers || !binding.region.isLaidOut) {
      for (const BoundResource::Alias& alias : binding.aliases) {
        writeDefaults(filling, alias.region, alias.name + index, alias.name);
      }
    }
    for (const Given& each : given) {
      forEachGivenLeaf(types_, each.region, *each.value, each.name,
                       [&](const Region& leaf, const Json& value, const std::string& name) {
                         if (isHandle(leaf.type)) {
                           writeHandle(filling, leaf, value, name);
                         } else {
                           writeBits(types_, leaf, bitsOfNumber(types_, leaf.type, value, name), filling.buffer.bytes);
                         }
                       });
    }
    for (const BoundResource::Alias& alias : binding.aliases) {
      if (hasControls) {
        addControls(filling.buffer, alias.region, alias.name, alias.name);
      }
    }
  }

  bool isHandle(SpvId type) const {
    return module_.opOf(type) >= Op::TypeImage && module_.opOf(type) <= Op::TypeSampledImage;
  }

  void writeHandle(const Filling& filling, const Region& leaf, const Json& given, const std::string& name) {
    const Op op = module_.opOf(leaf.type);
    if (op != Op::TypeSampler) {
      filling.buffer.write(leaf.offset, kWordBytes, static_cast<Word>(device_.images.size()));
      device_.images.push_back(
          imageMaker_.makeImage(ImageType::of(module_, leaf.type), filling.isReadOnly, given, name));
      device_.images.back().binding = leaf.type == filling.binding.region.type ? filling.binding.key : "";
    }
    if (op != Op::TypeImage) {
      filling.buffer.write(leaf.offset + (op == Op::TypeSampler ? 0 : kWordBytes), kWordBytes,
                           static_cast<Word>(device_.samplers.size()));
      device_.samplers.push_back(makeSampler(given, name));
    }
  }

  /// Calls `visit` with each part of a struct or an array, its path, and the name that says what it means.
  template <typename Visitor>
  void forEachNamedPart(const Region& region, const std::string& path, std::string_view name, std::uint64_t count,
                        Visitor visit) {
    for (std::uint64_t index = 0; index < count; ++index) {
      const bool isMember = module_.opOf(region.type) == Op::TypeStruct;
      const std::string_view partName = isMember ? std::string_view(types_.membersOf(region.type)[index].name) : name;
      visit(types_.partOf(region, index),
            path + (isMember ? "." + std::string(partName) : "[" + std::to_string(index) + "]"), partName);
    }
  }

  void writeDefaults(const Filling& filling, const Region& region, const std::string& path, std::string_view name) {
    if (isHandle(region.type)) {
      const Json* raw = region.type == filling.binding.region.type ? findRaw(filling.binding) : nullptr;
      if (!inputs_.values.contains(path)) {
        writeHandle(filling, region, raw != nullptr ? *raw : Json(), path);
      }
    } else if (numericTypeOf(module_, region.type)) {
      writeDefaultNumbers(filling, region, meaningOfUniform(name));
    } else if (!types_.isLeaf(region.type) && !filling.buffer.isWritable) {
      const bool isOpen = module_.opOf(region.type) == Op::TypeRuntimeArray;
      forEachNamedPart(
          region, path, name,
          isOpen ? types_.runtimeLength(region, filling.buffer.bytes.size()) : types_.partCount(region.type),
          [&](const Region& part, const std::string& partPath, std::string_view partName) {
            writeDefaults(filling, part, partPath, partName);
          });
    }
  }

  void writeDefaultNumbers(const Filling& filling, const Region& region, Meaning meaning) {
    if (!filling.takesNumbers) {
      return;
    }
    const Scalar scalar = numericTypeOf(module_, region.type)->scalar;
    const Vector4 vector = defaultUniform(meaning, inputs_, isCompute_ && !isFloat(scalar) ? invocationCount_ : 1);
    const auto write = [&](const Region& leaf, double value) {
      const Component converted = convertComponent(Component::ofFloat(value), Scalar::Double, scalar);
      writeBits(types_, leaf, scalar == Scalar::Bool ? 0 - converted.bits : encodeComponent(converted, scalar),
                filling.buffer.bytes);
    };
    for (Word index = 0; index < types_.partCount(region.type); ++index) {
      const Region part = types_.isLeaf(region.type) ? region : types_.partOf(region, index);
      if (types_.isLeaf(part.type)) {
        write(part, vector[index % vector.size()]);
      } else if (index < types_.partCount(part.type)) {
        write(types_.partOf(part, index), 1);
      }
    }
  }

  void addControls(const Buffer& buffer, const Region& region, const std::string& path, std::string_view name) {
    constexpr Word kMaxListedElements = 8;
    const std::optional<Type> numeric = numericTypeOf(module_, region.type);
    const Op op = module_.opOf(region.type);
    if (op == Op::TypeImage || op == Op::TypeSampledImage) {
      const Json given = inputs_.values.value(path, Json());
      device_.controls.push_back({{"name", path}, {"type", "texture"}, {"isGiven", !given.is_null()}});
      if (const Json& file = given.contains("file") ? given["file"] : given; file.is_string()) {
        device_.controls.back()["value"] = file;
      }
    } else if (numeric && !numeric->isMatrix()) {
      const Meaning meaning = meaningOfUniform(name);
      const char* const whole = numeric->scalar == Scalar::Bool ? "bool" : "int";
      device_.controls.push_back({{"name", path},
                                  {"type", isFloat(numeric->scalar) ? "float" : whole},
                                  {"value", readValue(types_, region, buffer.bytes)},
                                  {"isColour", meaning == Meaning::Colour && numeric->count >= 3},
                                  {"follows", sourceOf(meaning)},
                                  {"isGiven", inputs_.values.contains(path)}});
    } else if (op == Op::TypeStruct || (op == Op::TypeArray && types_.partCount(region.type) <= kMaxListedElements)) {
      forEachNamedPart(region, path, name, types_.partCount(region.type),
                       [&](const Region& part, const std::string& partPath, std::string_view partName) {
                         addControls(buffer, part, partPath, partName);
                       });
    }
  }

  Types& types_;
  Module& module_;
  const Inputs& inputs_;
  bool isCompute_;
  std::uint64_t invocationCount_;
  Allowance allowance_;
  ImageMaker imageMaker_;
  Device device_;
  /// The keys of `values` and `bindings` that something has taken.
  std::set<std::string> taken_;
};

}  // namespace

std::vector<SpvId> globalVariablesOf(const Module& module, const Shader& shader) {
  std::set<SpvId> variables(shader.keptSymbols.begin(), shader.keptSymbols.end());
  variables.insert(shader.entries.front().variables.begin(), shader.entries.front().variables.end());
  for (const SpvId variable : CallGraph(shader).variablesReachedFrom(shader.entries.front().function)) {
    variables.insert(variable);
  }
  std::erase_if(variables, [&](SpvId symbol) { return module.opOf(symbol) != Op::Variable; });
  return {variables.begin(), variables.end()};
}

void specialize(Types& types, const Inputs& inputs) {
  forEachSpecializable(types.module(), [&](SpvId constant, const std::string& name) {
    if (inputs.values.contains(name)) {
      types.specialize(constant, bitsOfNumber(types, types.module().typeOf(constant), inputs.values[name], name));
    }
  });
}

Device bindDevice(Types& types, const Shader& shader, const Inputs& inputs, const std::array<Word, 3>& extent,
                  std::vector<Finding>& findings) {
  Binder binder(types, shader, inputs, extent);
  for (const SpvId variable : globalVariablesOf(types.module(), shader)) {
    binder.add(variable);
  }
  return binder.finish(findings);
}

void appendWords(Types& types, SpvId constant, std::vector<Word>& words) {
  Module& module = types.module();
  const SpvId known = types.resolve(constant);
  const SpvId type = module.typeOf(known);
  requireWithin(types.wordCount(type), limits::kValueWords, "a value", "words");
  if (module.opOf(known) == Op::ConstantComposite) {
    for (const Operand part : OperandList(module.operandsOf(known))) {
      appendWords(types, part.id(), words);
    }
    return;
  }
  const std::size_t first = words.size();
  words.resize(first + types.wordCount(type));
  if (const std::optional<std::uint64_t> bits = module.constantBits(known)) {
    writeBits(types, {type}, module.opOf(type) == Op::TypeBool ? 0 - *bits : *bits,
              std::as_writable_bytes(std::span(words).subspan(first)));
  }
}

}  // namespace shaderd::spirv::run
