// Runs every built-in function of numbers that a compute shader can call, with every scalar type that it takes, on the
// engine and on a driver. The arguments lie where all functions are defined; lavapipe_test.cpp has wider ones.
#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "frontend/builtins/rows/table.h"
#include "frontend/builtins/signatures.h"
#include "frontend/support/format.h"
#include "frontend/support/words.h"
#include "tests/spirv/builtins/sample_shaders.h"
#include "tests/spirv/builtins/sample_types.h"
#include "tests/spirv/run/running.h"

namespace shaderd::test {
namespace {

constexpr std::size_t kSampleLanes = 8;

/// Their results depend on the size of a wave, on the time or on the driver's choice, or they need what these arguments
/// are not: a lane that exists or is the same for all, a status, or an address.
constexpr std::string_view kIncomparable =
    "WaveGetLaneCount GetGroupWaveCount clockARB clock2x32ARB clockRealtimeEXT clockRealtime2x32EXT vk::ReadClock "
    "ddx_coarse ddy_coarse fwidth subgroupShuffleUp subgroupShuffleDown subgroupRotate readInvocationARB "
    "sparseTexelsResidentARB CheckAccessFullyMapped vk::RawBufferLoad";

/// Calls that differ only in the sizes of their vectors and matrices have the same key.
std::string kindOf(const SampleCall& call) {
  std::string key = describeRow(*call.row);
  for (const SampleValue& value : call.values) {
    key += std::to_string(static_cast<int>(value.scalar)) + (value.components.size() > 1 ? "n" : "1") +
           std::to_string(value.components.front().size());
  }
  return key;
}

/// The driver lacks the extensions of single vendors, the operations on parts of a wave, and the smallest floats.
bool driverLacks(std::string_view name) {
  return name == "WaveMatch" || name.starts_with("WaveMultiPrefix");
}

bool driverLacks(const SampleSetting& setting) {
  return std::ranges::any_of(setting.extensions, [](std::string_view name) {
    return !name.starts_with("GL_EXT_") && !name.starts_with("GL_KHR_") && !name.starts_with("GL_ARB_");
  });
}

bool driverLacks(const SampleValue& value) {
  const bool isAtomicFloat = value.passing == builtins::Passing::Reference && isFloat(value.scalar);
  return value.components.size() > 16 ||
         (isFloat(value.scalar) && widthOf(value.scalar) < 32 && value.scalar != Scalar::Float16) ||
         (isAtomicFloat && widthOf(value.scalar) != 32);
}

/// Turns the sample calls of one shader into statements that give the arguments values and store all results.
class ResultWriter {
 public:
  explicit ResultWriter(Language language) : isHlsl_(language == Language::Hlsl) {}

  SampleCall rewrite(const SampleCall& sample) {
    SampleCall call{sample.row};
    call.globals = {isHlsl_ ? "RWStructuredBuffer<float> results : register(u0);"
                            : "layout(binding = 0) buffer Results { float results[]; };",
                    isHlsl_ ? "" : "#define lane gl_LocalInvocationIndex",
                    "uint seed(uint n) { return (lane * 40503u + n * 9973u) * 2654435761u >> 24; }"};
    std::string stores;
    std::string expression = sample.expression;
    bool isAtomic = false;
    for (std::size_t index = 0; index < sample.values.size(); ++index) {
      const SampleValue& value = sample.values[index];
      const std::string declaration = value.type + " " + value.name;
      if (value.name == "result") {
        expression.insert(0, declaration + " = ");
      } else if (value.passing == builtins::Passing::Reference) {
        call.globals.push_back((isHlsl_ ? "groupshared " : "shared ") + declaration + ";");
        call.statements += fill(value, index);
        isAtomic = true;
      } else {
        call.statements += declaration + "; " + fill(value, index);
      }
      stores += value.passing != builtins::Passing::In ? store(value, sample) : "";
    }
    call.statements = (isAtomic ? "if (lane == 0u) { " : "{ ") + call.statements + expression + "; " + stores + "}";
    return call;
  }

  struct Slot {
    std::string call;
    double tolerance;
  };
  /// Each has a float for every lane.
  const std::vector<Slot>& slots() const { return slots_; }

 private:
  /// Floats rise from one argument to the next within (0, 1), and matrices are far from singular. Integers lie below 4.
  std::string fill(const SampleValue& value, std::size_t position) const {
    std::string statements;
    for (std::size_t index = 0; index < value.components.size(); ++index) {
      const std::string& component = value.components[index];
      const bool isDiagonal = component.size() == 6 && component[1] == component[4];
      const std::string seed = "seed(" + std::to_string(16 * position + index) + "u)";
      const std::string base = std::to_string(0.125 + 0.2 * static_cast<double>(position % 4) + (isDiagonal ? 2 : 0));
      const std::string number = isFloat(value.scalar) ? substitute("float({0}) / 2048.0 + {1}", std::array{seed, base})
                                                       : seed + (value.scalar == Scalar::Bool ? " & 1u" : " & 3u");
      const std::string_view type = isHlsl_ ? infoOf(value.scalar).hlslName : infoOf(value.scalar).glslName;
      statements += substitute("{0}{1} = {2}({3}); ", std::array{value.name, component, std::string(type), number});
    }
    return statements;
  }

  std::string store(const SampleValue& value, const SampleCall& sample) {
    const auto isCoarse = [](const SampleValue& it) { return isFloat(it.scalar) && widthOf(it.scalar) < 32; };
    const double tolerance = std::ranges::any_of(sample.values, isCoarse) ? 2e-2 : 2e-3;
    std::string statements;
    for (const std::string& component : value.components) {
      const char* pattern = isInteger(value.scalar) ? "results[{0}u + lane] = float(uint({1}) % 65521u); "
                                                    : "results[{0}u + lane] = float({1}); ";
      statements +=
          substitute(pattern, std::array{std::to_string(slots_.size() * kSampleLanes), value.name + component});
      slots_.push_back({sample.statements, isFloat(value.scalar) ? tolerance : 0});
    }
    return statements;
  }

  bool isHlsl_;
  std::vector<Slot> slots_;
};

class EveryBuiltin : public testing::TestWithParam<Language> {
 protected:
  void compare(const SampleSetting& setting, const std::vector<SampleCall>& samples) {
    ResultWriter writer(GetParam());
    std::vector<SampleCall> calls;
    SampleCalls pointers;
    std::ranges::transform(samples, std::back_inserter(calls),
                           [&](const SampleCall& it) { return writer.rewrite(it); });
    std::ranges::transform(calls, std::back_inserter(pointers), [](const SampleCall& it) { return &it; });
    Options options{.language = GetParam(), .vulkanVersion = 12, .spirvVersion = 15, .recordsReferences = false};
    options.hlsl.enables16BitTypes = GetParam() == Language::Hlsl;
    const CompiledSamples compiled = compileAccepted(
        {.options = options, .glslVersion = "#version 460", .keepsIntermediate = true}, setting, pointers);
    if (compiled.calls.empty() || writer.slots().empty()) {
      return;
    }
    const Dispatch dispatch{{Words(writer.slots().size() * kSampleLanes)}};
    Words actual;
    ASSERT_NO_THROW(actual = runOnEngine(*compiled.intermediate, dispatch));
    Words expected;
    ASSERT_NO_THROW(expected = runOnDevice(compiled.module, dispatch).value().front());
    for (std::size_t index = 0; index < expected.size(); ++index) {
      const auto wanted = std::bit_cast<float>(expected[index]);
      const auto found = std::bit_cast<float>(actual[index]);
      const ResultWriter::Slot& slot = writer.slots()[index / kSampleLanes];
      if (found != wanted && !(std::isnan(found) && std::isnan(wanted))) {
        ASSERT_NEAR(found, wanted, slot.tolerance * std::max(1.0F, std::abs(wanted)))
            << slot.call << " in lane " << index % kSampleLanes;
      }
    }
    callCount_ += compiled.calls.size();
    names_.insert(samples.front().row->name);
  }

  std::size_t callCount_ = 0;
  std::set<std::string_view> names_;
};

TEST_P(EveryBuiltin, OfNumbersAgreesWithTheDriver) {
  if (!hasCurrentDriver()) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "a current lavapipe is not installed";
    GTEST_SKIP() << "a current lavapipe is not installed";
  }
  builtins::Table& table = builtins::Table::of(GetParam());
  for (const std::string_view name : table.names()) {
    SCOPED_TRACE(name);
    std::map<SampleSetting, std::vector<SampleCall>> groups;
    std::set<std::string> kinds;
    for (const builtins::Row& row : table.rowsNamed(name)) {
      SampleSetting setting = settingFor(row, GetParam());
      setting.stage = Stage::Compute;
      std::erase_if(setting.extensions,
                    [](const std::string& it) { return mentions(it, "_AMD_") || mentions(it, "_NV_"); });
      const bool isCallable = !row.steps.empty() && !row.isMethod() && !name.starts_with("__") &&
                              !isAmong(name, kIncomparable) && !driverLacks(name);
      for (SampleCall& call :
           isCallable && !driverLacks(setting) ? sampleCallsOf(row, GetParam()) : std::vector<SampleCall>()) {
        if (!call.expression.empty() &&
            std::ranges::none_of(call.values, [](const auto& it) { return driverLacks(it); }) &&
            kinds.insert(kindOf(call)).second) {
          groups[setting].push_back(std::move(call));
        }
      }
    }
    for (const auto& [setting, samples] : groups) {
      compare(setting, samples);
    }
  }
  EXPECT_THAT(names_, testing::IsSupersetOf({"sin", "faceforward", "transpose", "frexp"}));
  RecordProperty("names", static_cast<int>(names_.size()));
  RecordProperty("calls", static_cast<int>(callCount_));
}

INSTANTIATE_TEST_SUITE_P(Languages, EveryBuiltin, testing::Values(Language::Glsl, Language::Hlsl));

}  // namespace
}  // namespace shaderd::test
