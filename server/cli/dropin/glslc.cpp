// `shaderd glslc`: glslc's modes, output names, messages and exit statuses.
#include <algorithm>

#include "server/cli/command.h"
#include "server/cli/dropin/driver.h"
#include "server/project/support/wording.h"
#include "server/version.h"
#include "spirv/listing/listing.h"

namespace shaderd::server {
namespace {

class Glslc {
 public:
  explicit Glslc(Driver& driver) : driver_(driver), options_(driver.options) {
    ModuleSteps& steps = options_.steps;
    steps.strips = steps.optimization != spirv::Optimization::None && !steps.addsDebugInfo;
  }

  int run() {
    checkUsage();
    bool isSound = true;
    for (const ForeignCommand::Input& input : driver_.inputs()) {
      isSound = compile(input) && isSound;
    }
    printSummary();
    return isSound ? 0 : 1;
  }

 private:
  bool stopsAtText() const { return options_.onlyPreprocesses || options_.wantsOnlyDependencies; }

  void checkUsage() const {
    const std::size_t count = driver_.inputs().size();
    const bool wantsRule = options_.wantsOnlyDependencies || options_.wantsDependencies;
    const bool describesRule = !options_.dependencyFile.empty() || !options_.dependencyTarget.empty();
    if (count == 0) {
      throw UsageError{"no input files"};
    }
    if (count > 1 && !options_.compilesEach && !stopsAtText()) {
      throw UsageError{"several files cannot be linked; compile each on its own with -c"};
    }
    if (count > 1 && (describesRule || (!options_.output.empty() && options_.output != "-"))) {
      throw UsageError{"-o, -MF and -MT cannot serve several inputs"};
    }
    if (describesRule && !wantsRule) {
      throw UsageError{"-MF and -MT need -M or -MD"};
    }
    if (options_.format != DriverOptions::Format::Binary && (options_.wantsAssembly || stopsAtText())) {
      throw UsageError{"-mfmt applies only to a binary"};
    }
  }

  /// In the current folder. A stage's extension stays, and any other is replaced.
  std::string ownOutputOf(const std::string& path) const {
    const std::string name = path.substr(path.find_last_of("/\\") + 1);
    return (stageOfExtension(name) ? name : withoutExtension(name)) + (options_.wantsAssembly ? ".spvasm" : ".spv");
  }

  CompileJob& start(const ForeignCommand::Input& input) {
    CompileJob& job = driver_.addJob(driver_.argumentsFor(input));
    const std::string problem = input.path == "-" ? job.readStandardInput("<stdin>") : job.read(input.path);
    if (!problem.empty()) {
      throw UsageError{"cannot open input file: '" + input.path + "': " + problem};
    }
    std::optional<Stage>& stage = job.arguments().stage;
    if (!stage) {
      stage = stageOfExtension(input.path);
      const std::optional<Stage> stated = job.findStagePragma();
      stage = stated ? stated : stage;
    }
    if (!stage && !stopsAtText()) {
      throw UsageError{"'" + input.path + "': the stage is not known; put -fshader-stage before the file"};
    }
    return job;
  }

  bool compile(const ForeignCommand::Input& input) {
    CompileJob& job = start(input);
    std::string text;
    const bool isSound = stopsAtText() ? job.preprocess(text) : job.check() && job.generate(options_.steps);
    printReports(job);
    const std::string& output = options_.output;
    const std::string own = ownOutputOf(input.path);
    const auto ruleFor = [&](const std::string& target) {
      return Driver::makeRule(options_.dependencyTarget.empty() ? target : options_.dependencyTarget,
                              job.dependencies());
    };
    // A build learns from the rule of a failed command which files may mend it.
    if (options_.wantsDependencies && !options_.wantsOnlyDependencies) {
      const std::string& target = output.empty() ? own : output;
      driver_.write(options_.dependencyFile.empty() ? target + ".d" : options_.dependencyFile, ruleFor(target));
    }
    if (!isSound) {
      return false;
    }
    if (options_.wantsOnlyDependencies) {
      driver_.write(output.empty() ? "-" : output, ruleFor(own));
    } else if (options_.onlyPreprocesses) {
      driver_.write(output.empty() ? "-" : output, text);
    } else {
      driver_.write(!output.empty() ? output : (options_.compilesEach ? own : "a.spv"), encode(job.binary()));
    }
    return true;
  }

  std::string encode(const spirv::Binary& binary) const {
    constexpr std::size_t kWordsPerLine = 4;
    if (options_.wantsAssembly) {
      return spirv::makeListing(binary).text();
    }
    if (options_.format == DriverOptions::Format::Binary) {
      return std::string(binary.bytes());
    }
    const std::string words = spellWords(binary, kWordsPerLine, "\n");
    return options_.format == DriverOptions::Format::Initializer ? "{" + words + "}\n" : words + "\n";
  }

  void printReports(CompileJob& job) {
    for (const Report& report : job.takeReports()) {
      const ShownLocation place = spelledPlaceOf(report.location, job.root());
      print(stderr, place.path + (place.line != 0 ? ":" + std::to_string(place.line) : "") + ": " +
                        std::string(severityWord(report.severity)) + ": " + glslangMessageOf(report) + "\n");
      ++(report.severity == Severity::Error ? errorCount_ : warningCount_);
    }
  }

  void printSummary() const {
    const auto count = [](int number, const std::string& noun) {
      return number == 0 ? "" : std::to_string(number) + " " + noun + (number > 1 ? "s" : "");
    };
    if (warningCount_ + errorCount_ > 0) {
      print(stderr, count(warningCount_, "warning") + (warningCount_ > 0 && errorCount_ > 0 ? " and " : "") +
                        count(errorCount_, "error") + " generated.\n");
    }
  }

  Driver& driver_;
  DriverOptions& options_;
  int warningCount_ = 0;
  int errorCount_ = 0;
};

}  // namespace

int runGlslc(Driver& driver) {
  if (driver.options.wantsVersion) {
    print(stdout, "shaderc v2026.3\nshaderd " + std::string(version()) + ", in its place\n\nTarget: SPIR-V 1.0\n");
    return 0;
  }
  return Glslc(driver).run();
}

}  // namespace shaderd::server
