// `shaderd compile` and `shaderd spirv`: a module as a binary, and as a listing.
#include <algorithm>
#include <array>
#include <cctype>

#include "server/cli/module_builder.h"
#include "server/support/file_io.h"
#include "server/support/paths.h"
#include "server/tools/dependency_rule.h"
#include "server/tools/reports.h"
#include "spirv/source_listing.h"
#include "spirv/tools/debug_info.h"
#include "spirv/tools/optimizer.h"
#include "spirv/tools/remap.h"

namespace shaderd::server {
namespace {

/// What is done to a module once it has been generated.
struct ModuleSteps {
  spirv::Optimization optimization = spirv::Optimization::None;
  bool addsDebugInfo = false;
  bool remaps = false;
  bool strips = false;
  bool validates = false;

  OptionTable options() {
    using enum spirv::Optimization;
    const auto optimizeFor = [this](spirv::Optimization goal) { return [this, goal] { optimization = goal; }; };
    return {flagOption("-O", "Optimize for speed", optimizeFor(Speed)),
            flagOption("-Os", "Optimize for size", optimizeFor(Size)),
            flagOption("-O0", "Do not optimize, which is the default", optimizeFor(None)),
            flagOption("-Od", "", optimizeFor(None)),
            flagOption("-O1", "", optimizeFor(Speed)),
            flagOption("-O2", "", optimizeFor(Speed)),
            flagOption("-O3", "", optimizeFor(Speed)),
            flagOption("-g", "Include the sources and line numbers", addsDebugInfo),
            flagOption("-Zi", "", addsDebugInfo),
            flagOption("--strip", "Leave out names and all debug information", strips),
            flagOption("--remap", "Drop what is unused and derive ids from content, for better compression", remaps),
            flagOption("--validate", "Run SPIRV-Tools' validator on the result", validates)};
  }

  std::vector<Report> apply(spirv::Binary& binary, const Program& program) const {
    std::vector<Report> reports;
    if (optimization != spirv::Optimization::None) {
      auto [optimized, obstacle] = spirv::optimize(binary, program.options, optimization);
      binary = std::move(optimized);
      if (!obstacle.empty()) {
        reports.push_back(makeReport(diag::kToolSkipped, {}, {"optimized", obstacle}));
      }
    }
    if (std::optional<spirv::Binary> remapped = remaps ? spirv::remap(binary) : std::nullopt) {
      binary = std::move(*remapped);
    } else if (remaps) {
      reports.push_back(makeReport(diag::kToolSkipped, {}, {"remapped", "it has instructions of unknown form"}));
    }
    if (strips) {
      binary = spirv::strip(binary);
    } else if (addsDebugInfo) {
      const std::string folder = currentFolder();
      binary = spirv::addDebugInfo(binary, program,
                                   [&](const SourceFile& file) { return std::string(shortenPath(file.path, folder)); });
    }
    const auto [verdict, reason] = validates ? spirv::validate(binary, program.options) : spirv::Validation();
    if (verdict == spirv::Validation::Verdict::TooNew || verdict == spirv::Validation::Verdict::Unavailable) {
      reports.push_back(makeReport(diag::kToolSkipped, {}, {"validated", reason}));
    } else if (verdict == spirv::Validation::Verdict::Invalid) {
      reports.push_back(makeReport(diag::kInvalidModule, {}, {reason}));
    }
    return reports;
  }
};

/// Builds the module of the operands, and prints what there is to say about it.
ExitStatus buildModule(Invocation& invocation, ModuleBuilder& builder, const ModuleSteps& steps, bool isPreview) {
  ExitStatus status = builder.build(invocation.operands(), isPreview);
  if (status == ExitStatus::Success &&
      !builder.addReports(steps.apply(builder.binary(), builder.analysis().program()), builder.analysis())) {
    status = ExitStatus::ShaderErrors;
  }
  invocation.printFindings(builder.findings());
  return status;
}

std::string asCArray(const spirv::Binary& binary, const std::string& name) {
  constexpr std::size_t kWordsPerLine = 8;
  std::string text = "#include <stdint.h>\n\nstatic const uint32_t " + name + "[] = {";
  for (std::size_t index = 0; index < binary.words.size(); ++index) {
    std::array<char, 16> number{};
    std::snprintf(number.data(), number.size(), "0x%08x,", binary.words[index]);
    text.append(index % kWordsPerLine == 0 ? "\n    " : " ").append(number.data());
  }
  return text + "\n};\n";
}

struct OutputOptions {
  std::string path;
  std::string arrayName;
  bool writesDependencies = false;
  std::string dependencyPath;
  std::string dependencyTarget;

  OptionTable options() {
    const auto nameArray = [this](std::string_view name) {
      arrayName = name;
      const auto isNamePart = [](unsigned char character) { return std::isalnum(character) || character == '_'; };
      const bool isName = !name.empty() && std::ranges::all_of(name, isNamePart) && (name[0] < '0' || name[0] > '9');
      return isName ? "" : "'" + arrayName + "' is no C identifier";
    };
    return {valueOption("-o", "OUT", "The file to write; - for standard output", path),
            valueOption("-Fo", "OUT", "", path),
            flagOption("-c", "", [] {}),
            valueOption("--c-array=", "NAME", "Write C source that defines an array of this name", nameArray),
            valueOption("--vn=", "NAME", "", nameArray),
            flagOption("-MD", "Also write OUT.d, which lists the files that were read", writesDependencies),
            valueOption("-MF", "FILE", "Write that list to this file", dependencyPath),
            valueOption("-MT", "TARGET", "Name this target in that list, in place of OUT", dependencyTarget)};
  }

  /// Empty if none is wanted.
  std::string dependencyFile() const {
    return writesDependencies && dependencyPath.empty() ? path + ".d" : dependencyPath;
  }

  ExitStatus write(const spirv::Binary& binary, const std::vector<std::string>& inputs) const {
    for (const std::string& output : {path, dependencyFile()}) {
      if (!output.empty() && std::ranges::any_of(inputs, std::bind_front(isSameFile, output))) {
        return refuse("the output would overwrite '" + output + "', which is one of the inputs");
      }
    }
    if (!dependencyFile().empty()) {
      std::string problem;
      const auto rule = dependencyRule(dependencyTarget.empty() ? path : dependencyTarget, inputs, problem);
      if (const ExitStatus status = rule ? writeOutput(dependencyFile(), *rule) : refuse(problem);
          status != ExitStatus::Success) {
        return status;
      }
    }
    return writeOutput(path, arrayName.empty() ? binary.bytes() : asCArray(binary, arrayName));
  }
};

ExitStatus listBinaryFile(const std::string& path) {
  std::string problem;
  const std::optional<std::string> bytes = readBytes(path, problem, kGeneratedFileBytes);
  const std::optional<spirv::Binary> binary = bytes ? spirv::readBinary(*bytes, problem) : std::nullopt;
  if (!binary) {
    return refuse("cannot read '" + path + "': " + problem);
  }
  return writeOutput("-", spirv::makeListing(*binary).text());
}

}  // namespace

ExitStatus runCompile(const Command& command, std::span<const std::string> words) {
  OutputOptions output;
  ModuleSteps steps;
  OptionTable options = output.options();
  std::ranges::copy(steps.options(), std::back_inserter(options));
  Invocation invocation;
  if (const auto status = invocation.parse(command, words, std::move(options))) {
    return *status;
  }
  if (output.path.empty()) {
    return refuse("name the file to write with -o");
  }
  ModuleBuilder builder(invocation);
  if (const ExitStatus status = buildModule(invocation, builder, steps, false); status != ExitStatus::Success) {
    return status;
  }
  exitAtOnce(output.write(builder.binary(), builder.dependencies()));
}

ExitStatus runSpirv(const Command& command, std::span<const std::string> words) {
  ModuleSteps steps;
  Invocation invocation;
  if (const auto status = invocation.parse(command, words, steps.options())) {
    return *status;
  }
  if (invocation.operands().size() == 1 && extensionOf(invocation.operands().front()) == "spv") {
    return listBinaryFile(invocation.operands().front());
  }
  ModuleBuilder builder(invocation);
  if (const ExitStatus status = buildModule(invocation, builder, steps, true); status != ExitStatus::Success) {
    return status;
  }
  exitAtOnce(writeOutput("-", spirv::listWithSource(builder.analysis().program(), builder.binary()).text()));
}

}  // namespace shaderd::server
