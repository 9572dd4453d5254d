#include "frontend/sema/hlsl/validation/root_signature.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "frontend/lex/number.h"
#include "frontend/support/format.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"

namespace shaderd::hlsl {
namespace {

constexpr std::int64_t kFirstReservedSpace = 0xFFFFFFF0;

enum class RootElement : std::uint8_t { Constants, Descriptor, Table, Range, StaticSampler };

enum class RootValue : std::uint8_t {
  /// An integer, or one of the parameter's keywords.
  Integer,
  Float,
  Word,
  /// Words with `|` between them, or 0.
  Flags,
};

struct RootParameter {
  std::string_view name;
  Flags<RootElement> elements;
  RootValue value = RootValue::Integer;
  /// What each word starts with, and the rest of each, between spaces.
  std::string_view prefix = {};
  std::string_view words = {};
};

constexpr Flags<RootElement> kOfSampler{RootElement::StaticSampler};
constexpr Flags<RootElement> kOfRange{RootElement::Range};
constexpr Flags<RootElement> kOfSingles{RootElement::Constants, RootElement::Descriptor, RootElement::StaticSampler};
constexpr std::string_view kAddressModes = "WRAP MIRROR CLAMP BORDER MIRROR_ONCE";

// clang-format off
constexpr auto kRootParameters = std::to_array<RootParameter>({
    {"space", kOfSingles | kOfRange},
    {"visibility", kOfSingles | Flags<RootElement>{RootElement::Table}, RootValue::Word, "SHADER_VISIBILITY_",
     "ALL VERTEX HULL DOMAIN GEOMETRY PIXEL AMPLIFICATION MESH"},
    {"num32BitConstants", {RootElement::Constants}},
    {"flags", {RootElement::Descriptor}, RootValue::Flags, "",
     "DATA_VOLATILE DATA_STATIC DATA_STATIC_WHILE_SET_AT_EXECUTE"},
    {"flags", kOfRange, RootValue::Flags, "",
     "DATA_VOLATILE DATA_STATIC DATA_STATIC_WHILE_SET_AT_EXECUTE DESCRIPTORS_VOLATILE "
     "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS"},
    {"numDescriptors", kOfRange, RootValue::Integer, "", "unbounded"},
    {"offset", kOfRange, RootValue::Integer, "", "DESCRIPTOR_RANGE_OFFSET_APPEND"},
    {"filter", kOfSampler, RootValue::Word, "FILTER_",
     "MIN_MAG_MIP_POINT MIN_MAG_POINT_MIP_LINEAR MIN_POINT_MAG_LINEAR_MIP_POINT MIN_POINT_MAG_MIP_LINEAR "
     "MIN_LINEAR_MAG_MIP_POINT MIN_LINEAR_MAG_POINT_MIP_LINEAR MIN_MAG_LINEAR_MIP_POINT MIN_MAG_MIP_LINEAR "
     "MIN_MAG_ANISOTROPIC_MIP_POINT ANISOTROPIC"},
    {"addressU", kOfSampler, RootValue::Word, "TEXTURE_ADDRESS_", kAddressModes},
    {"addressV", kOfSampler, RootValue::Word, "TEXTURE_ADDRESS_", kAddressModes},
    {"addressW", kOfSampler, RootValue::Word, "TEXTURE_ADDRESS_", kAddressModes},
    {"mipLODBias", kOfSampler, RootValue::Float},
    {"minLOD", kOfSampler, RootValue::Float},
    {"maxLOD", kOfSampler, RootValue::Float},
    {"maxAnisotropy", kOfSampler},
    {"comparisonFunc", kOfSampler, RootValue::Word, "COMPARISON_",
     "NONE NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS"},
    {"borderColor", kOfSampler, RootValue::Word, "STATIC_BORDER_COLOR_",
     "TRANSPARENT_BLACK OPAQUE_BLACK OPAQUE_WHITE OPAQUE_BLACK_UINT OPAQUE_WHITE_UINT"},
});

constexpr RootParameter kRootFlags{
    "RootFlags", {}, RootValue::Flags, "",
    "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT ALLOW_STREAM_OUTPUT LOCAL_ROOT_SIGNATURE CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED "
    "SAMPLER_HEAP_DIRECTLY_INDEXED DENY_VERTEX_SHADER_ROOT_ACCESS DENY_HULL_SHADER_ROOT_ACCESS "
    "DENY_DOMAIN_SHADER_ROOT_ACCESS DENY_GEOMETRY_SHADER_ROOT_ACCESS DENY_PIXEL_SHADER_ROOT_ACCESS "
    "DENY_AMPLIFICATION_SHADER_ROOT_ACCESS DENY_MESH_SHADER_ROOT_ACCESS AllowLowTierReservedHwCbLimit"};
// clang-format on

constexpr auto kVisibleStages = std::to_array<std::pair<std::string_view, Stage>>({
    {"vertex", Stage::Vertex},
    {"hull", Stage::TessellationControl},
    {"domain", Stage::TessellationEvaluation},
    {"geometry", Stage::Geometry},
    {"pixel", Stage::Fragment},
    {"amplification", Stage::Task},
    {"mesh", Stage::Mesh},
});

/// The class of registers that a kind of descriptor binds; zero for any other word.
char classOfDescriptor(std::string_view word) {
  constexpr auto kKinds =
      std::to_array<std::pair<std::string_view, char>>({{"cbv", 'b'}, {"srv", 't'}, {"uav", 'u'}, {"sampler", 's'}});
  const auto kind = std::ranges::find_if(kKinds, [&](const auto& row) { return equalsIgnoringCase(row.first, word); });
  return kind != kKinds.end() ? kind->second : '\0';
}

std::optional<std::int64_t> parseRootInteger(std::string_view text) {
  removePrefix(text, "+");
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional<std::int64_t>(value) : std::nullopt;
}

bool isRootFloat(std::string_view text) {
  text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  const bool startsAsNumber = text.find_first_of("0123456789.") == 0;
  const std::optional<NumberParts> number = startsAsNumber ? splitNumber(text) : std::nullopt;
  return number && (number->suffix.empty() || equalsIgnoringCase(number->suffix, "f"));
}

/// What stands between the parentheses of one element.
struct RootArguments {
  std::optional<std::int64_t> index;
  /// By the parameter's name. Words are in lower case, without their prefix.
  std::map<std::string_view, std::vector<std::string>> values;

  std::int64_t integer(std::string_view name, std::int64_t ifAbsent, std::int64_t ifWord = 0) const {
    const auto found = values.find(name);
    return found == values.end() ? ifAbsent : parseRootInteger(found->second.front()).value_or(ifWord);
  }

  Stage visibility() const {
    const auto found = values.find("visibility");
    for (const auto& [name, stage] : kVisibleStages) {
      if (found != values.end() && found->second.front() == name) {
        return stage;
      }
    }
    return Stage::Any;
  }
};

class RootSignatureReader {
 public:
  explicit RootSignatureReader(std::string_view text) : rest_(text) { take(); }

  RootSignature read() && {
    while (!token_.empty()) {
      readElement();
      if (!token_.empty()) {
        expect(",");
      }
    }
    checkOverlaps();
    return std::move(signature_);
  }

 private:
  /// Of the descriptor table that is being read.
  struct Table {
    std::size_t firstRange = 0;
    bool followsUnbounded = false;
  };

  /// Keeps the first fault, and ends the text.
  void fail(std::string fault) {
    if (signature_.fault.empty()) {
      signature_.fault = std::move(fault);
    }
    rest_ = token_ = {};
  }

  void failAt(std::string_view token, std::string_view expected) {
    fail("it " + (token.empty() ? "ends" : "has " + inQuotes(token)) + " where it needs " + std::string(expected));
  }

  /// Gives the current token. A token is one of the signs, or all that lies between those and white space.
  std::string_view take() {
    const std::string_view taken = token_;
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    token_ = rest_.substr(0, std::max<std::size_t>(rest_.find_first_of("(),=| \t\r\n"), 1));
    rest_.remove_prefix(token_.size());
    return taken;
  }

  bool accept(std::string_view sign) { return token_ == sign && !take().empty(); }

  void expect(std::string_view sign) {
    if (!accept(sign)) {
      failAt(token_, inQuotes(sign));
    }
  }

  void readElement() {
    const std::string_view name = take();
    const char registerClass = classOfDescriptor(name);
    if (equalsIgnoringCase(name, "RootFlags")) {
      readRootFlags();
    } else if (equalsIgnoringCase(name, "DescriptorTable")) {
      readTable();
    } else if (equalsIgnoringCase(name, "RootConstants")) {
      readRange(RootElement::Constants, 'b');
    } else if (equalsIgnoringCase(name, "StaticSampler")) {
      readRange(RootElement::StaticSampler, 's');
    } else if (registerClass != '\0' && registerClass != 's') {
      readRange(RootElement::Descriptor, registerClass);
    } else {
      failAt(name, "RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler");
    }
  }

  void readRootFlags() {
    if (std::exchange(hasRootFlags_, true)) {
      fail("it has 'RootFlags' twice");
    }
    expect("(");
    for (const std::string& flag : readValue(kRootFlags)) {
      for (const auto& [name, stage] : kVisibleStages) {
        if (flag.starts_with("deny_" + std::string(name))) {
          signature_.deniedStages.set(stage);
        }
      }
    }
    expect(")");
  }

  void readTable() {
    table_ = {.firstRange = signature_.ranges.size()};
    const Stage visibility = readArguments(RootElement::Table, '\0').visibility();
    std::size_t samplerCount = 0;
    for (std::size_t index = table_.firstRange; index < signature_.ranges.size(); ++index) {
      signature_.ranges[index].visibility = visibility;
      samplerCount += signature_.ranges[index].registerClass == 's' ? 1 : 0;
    }
    if (samplerCount != 0 && samplerCount != signature_.ranges.size() - table_.firstRange) {
      fail("one of its tables holds both samplers and other descriptors");
    }
  }

  void readRange(RootElement element, char registerClass) {
    const RootArguments arguments = readArguments(element, registerClass);
    if (!arguments.index) {
      fail(std::string("one of its elements lacks its '") + registerClass + "' register");
      return;
    }
    const std::int64_t count = arguments.integer("numDescriptors", 1, UINT32_MAX);
    const RootRange range{.registerClass = registerClass,
                          .space = arguments.integer("space", 0),
                          .first = *arguments.index,
                          .end = count == UINT32_MAX ? RootRange::kUnbounded : *arguments.index + count,
                          .visibility = arguments.visibility(),
                          .isRootDescriptor = element == RootElement::Descriptor};
    const std::string name = describeRegister(registerClass, range.first, range.space);
    if (element == RootElement::Constants && !arguments.values.contains("num32BitConstants")) {
      fail("the constants at " + name + " lack 'num32BitConstants'");
    } else if (count == 0 || range.end > RootRange::kUnbounded) {
      fail("the range at " + name + (count == 0 ? " is empty" : " runs past the last register"));
    } else if (range.space >= kFirstReservedSpace) {
      fail("the space of " + name + " is reserved");
    } else if (const auto flags = arguments.values.find("flags");
               flags != arguments.values.end() && !goTogether(flags->second, registerClass)) {
      fail("the flags of " + name + " do not go together, or not with its kind of descriptor");
    }
    if (element == RootElement::Range) {
      const bool isAppended = arguments.integer("offset", UINT32_MAX, UINT32_MAX) == UINT32_MAX;
      if (std::exchange(table_.followsUnbounded, count == UINT32_MAX) && isAppended) {
        fail("the range at " + name + " follows an unbounded one, so it needs an 'offset'");
      }
    }
    signature_.ranges.push_back(range);
  }

  static bool goTogether(const std::vector<std::string>& flags, char registerClass) {
    const auto count = [&](std::string_view start) {
      return std::ranges::count_if(flags, [&](const std::string& flag) { return flag.starts_with(start); });
    };
    const bool isStaticButVolatile = count("descriptors_volatile") > 0 && std::ranges::count(flags, "data_static") > 0;
    return count("data_") <= (registerClass == 's' ? 0 : 1) && count("descriptors_") <= 1 && !isStaticButVolatile;
  }

  RootArguments readArguments(RootElement element, char registerClass) {
    RootArguments arguments;
    expect("(");
    while (!token_.empty() && token_ != ")") {
      readArgument(element, registerClass, arguments);
      if (token_ != ")" && !accept(",")) {
        failAt(token_, "',' or ')'");
      }
    }
    expect(")");
    return arguments;
  }

  void readArgument(RootElement element, char registerClass, RootArguments& arguments) {
    const std::string_view word = take();
    const auto parameter = std::ranges::find_if(kRootParameters, [&](const RootParameter& row) {
      return row.elements.has(element) && equalsIgnoringCase(row.name, word);
    });
    if (parameter != kRootParameters.end()) {
      expect("=");
      if (!arguments.values.emplace(parameter->name, readValue(*parameter)).second) {
        fail("one of its elements has " + inQuotes(parameter->name) + " twice");
      }
    } else if (element != RootElement::Table) {
      const bool mayBeRegister = !arguments.index && std::tolower(static_cast<unsigned char>(word[0])) == registerClass;
      arguments.index = mayBeRegister ? parseRootInteger(word.substr(1)) : std::nullopt;
      if (!arguments.index) {
        failAt(word, std::string("one '") + registerClass + "' register, or a parameter of this element");
      }
    } else if (const char rangeClass = classOfDescriptor(word)) {
      readRange(RootElement::Range, rangeClass);
    } else {
      failAt(word, "CBV, SRV, UAV, Sampler or 'visibility'");
    }
  }

  /// Gives at least one word, and none twice.
  std::vector<std::string> readValue(const RootParameter& parameter) {
    std::vector<std::string> words;
    do {
      const std::string_view token = take();
      const bool isNumber = (parameter.value == RootValue::Integer && parseRootInteger(token)) ||
                            (parameter.value == RootValue::Float && isRootFloat(token)) ||
                            (parameter.value == RootValue::Flags && token == "0");
      std::string word = isNumber ? std::string(token) : findWord(parameter, token);
      if (word.empty()) {
        failAt(token, "a value of " + inQuotes(parameter.name));
      }
      if (std::ranges::count(words, word) == 0) {
        words.push_back(std::move(word));
      }
    } while (parameter.value == RootValue::Flags && accept("|"));
    return words;
  }

  /// Empty if the token is none of the parameter's words.
  static std::string findWord(const RootParameter& parameter, std::string_view token) {
    const std::string lower = lowerCase(token);
    std::string_view stem = lower;
    if (!removePrefix(stem, lowerCase(parameter.prefix))) {
      return {};
    }
    for (const std::string_view reduction : {"comparison_", "minimum_", "maximum_"}) {
      if (parameter.name == "filter" && removePrefix(stem, reduction)) {
        break;
      }
    }
    for (std::string_view words = parameter.words; !words.empty();) {
      if (equalsIgnoringCase(takeWord(words), stem)) {
        return std::string(stem);
      }
    }
    return {};
  }

  /// No stage may see a register twice.
  void checkOverlaps() {
    std::vector<RootRange> sorted = signature_.ranges;
    std::ranges::sort(sorted, {},
                      [](const RootRange& range) { return std::tuple(range.registerClass, range.space, range.first); });
    for (const auto& [name, stage] : kVisibleStages) {
      const RootRange* earlier = nullptr;
      for (const RootRange& range : sorted) {
        if (range.visibility != stage && range.visibility != Stage::Any) {
          continue;
        }
        if (earlier != nullptr && earlier->registerClass == range.registerClass && earlier->space == range.space &&
            range.first < earlier->end) {
          fail("it binds " + describeRegister(range.registerClass, range.first, range.space) + " twice");
        }
        earlier = &range;
      }
    }
  }

  std::string_view rest_;
  /// Empty at the end.
  std::string_view token_;
  RootSignature signature_;
  Table table_;
  bool hasRootFlags_ = false;
};

}  // namespace

RootSignature readRootSignature(std::string_view text) {
  return RootSignatureReader(text).read();
}

std::string describeRegister(char registerClass, std::int64_t index, std::int64_t space) {
  return registerClass + std::to_string(index) + (space != 0 ? " of space " + std::to_string(space) : "");
}

}  // namespace shaderd::hlsl
