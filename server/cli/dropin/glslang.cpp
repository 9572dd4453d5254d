// `shaderd glslang`: glslang's modes, output names, messages and exit statuses.
#include <algorithm>
#include <map>

#include "frontend/diagnostics/codes/spirv.h"
#include "frontend/model/stage_names.h"
#include "server/cli/command.h"
#include "server/cli/dropin/driver.h"
#include "server/ide/tools/stage_link.h"
#include "server/platform/file_io.h"
#include "server/project/support/paths.h"
#include "server/project/support/reports.h"
#include "server/version.h"
#include "spirv/listing/listing.h"
#include "spirv/tools/glslang_listing.h"

namespace shaderd::server {
namespace {

/// The generator's number, and then the release's.
constexpr std::string_view kGlslangVersion = "11:16.6.0";
constexpr int kCompilingFailed = 2;
constexpr int kLinkingFailed = 3;

class Glslang {
 public:
  explicit Glslang(Driver& driver) : driver_(driver), options_(driver.options) {
    const Api api = driver.argumentsFor({}).target->api;
    generates_ = api == Api::Vulkan || api == Api::OpenGlSpirv;
    links_ = generates_ || options_.links;
  }

  int run() {
    checkUsage();
    if (options_.readsStandardInput) {
      start({"stdin", {}, {}});
    } else {
      std::ranges::for_each(driver_.inputs(), std::bind_front(&Glslang::start, this));
    }
    const int status = !checkEach() ? kCompilingFailed : (links_ && !linkStages() ? kLinkingFailed : 0);
    if (generates_ && status != 0) {
      print(stdout, "SPIR-V is not generated for failed compile or link\n");
    } else if (generates_) {
      writeModules();
    }
    return status;
  }

 private:
  void checkUsage() const {
    if (driver_.inputs().empty() && !options_.readsStandardInput) {
      throw UsageError{"no input files (use -h for usage)"};
    }
    if (options_.onlyPreprocesses && links_) {
      throw UsageError{"-E cannot go with -l, -V or -G"};
    }
    if (!generates_ && (!options_.output.empty() || !options_.dependencyFile.empty())) {
      throw UsageError{"-o and --depfile need -V or -G"};
    }
  }

  void start(const ForeignCommand::Input& input) {
    CompileJob& job = driver_.addJob(driver_.argumentsFor(input));
    CompilerArguments& arguments = job.arguments();
    const bool namesLanguage = input.path.ends_with(".glsl") || input.path.ends_with(".hlsl");
    if (!arguments.stage) {
      arguments.stage = stageOfExtension(namesLanguage ? withoutExtension(input.path) : input.path);
    }
    if (!arguments.stage) {
      throw UsageError{"the name of '" + input.path + "' does not tell its stage; give it with -S"};
    }
    if (arguments.language == Language::Hlsl && !generates_ && !options_.onlyPreprocesses) {
      throw UsageError{"HLSL needs -V"};
    }
    const std::string problem = options_.readsStandardInput ? job.readStandardInput(input.path) : job.read(input.path);
    if (!problem.empty()) {
      throw UsageError{"unable to open input file '" + input.path + "': " + problem};
    }
    jobs_.push_back(&job);
  }

  bool checkEach() {
    bool isSound = true;
    for (CompileJob* job : jobs_) {
      std::string text;
      const bool isFine = options_.onlyPreprocesses ? job->preprocess(text) : job->check();
      const std::string messages = describeReports(*job);
      const bool isNamed = !options_.onlyPreprocesses && (links_ || jobs_.size() > 1 || !messages.empty());
      printMessages((isNamed && !options_.isQuiet ? job->root().path + "\n" : "") + messages);
      print(stdout, isFine ? text : "");
      isSound = isSound && isFine;
    }
    return isSound;
  }

  bool linkStages() {
    std::map<Stage, std::vector<CompileJob*>> partsByStage;
    for (CompileJob* job : jobs_) {
      partsByStage[*job->arguments().stage].push_back(job);
    }
    bool isSound = true;
    for (const auto& [stage, parts] : partsByStage) {
      if (parts.size() > 1 && parts.front()->arguments().language == Language::Hlsl) {
        throw UsageError{"several HLSL files of one stage cannot be linked"};
      }
      CompileJob& whole = parts.size() == 1 ? *parts.front() : driver_.addJob(parts.front()->arguments());
      isSound = (parts.size() == 1 || whole.link(parts)) && finish(whole) && isSound;
      printMessages(describeReports(whole));
      stages_[stage] = &whole;
    }
    return isSound && (!generates_ || !options_.matchesStages || matchStages());
  }

  bool finish(CompileJob& job) const {
    if (!generates_) {
      return !job.program().linkage.entryPoints.empty() ||
             job.addReports({makeReport(diag::kSpirvNoEntryPoint, {}, {})});
    }
    return job.generate(options_.steps);
  }

  bool matchStages() {
    std::vector<LinkedStage> linked;
    for (const auto& [stage, job] : stages_) {
      linked.push_back({&job->program(), stage, spirv::reflect(job->binary())});
    }
    const bool isSound = jobs_.back()->addReports(checkStageLinks(std::move(linked)));
    printMessages(describeReports(*jobs_.back()));
    return isSound;
  }

  void writeModules() const {
    std::vector<std::string> dependencies;
    for (const CompileJob* job : jobs_) {
      std::ranges::copy(job->dependencies(), std::back_inserter(dependencies));
    }
    std::string rules;
    for (const auto& [stage, job] : stages_) {
      const std::string path = options_.output.empty() ? std::string(stageOption(stage)) + ".spv" : options_.output;
      rules += options_.dependencyFile.empty() ? "" : Driver::makeRule(path, dependencies);
      driver_.write(path, encode(job->binary()));
      print(stdout, options_.wantsAssembly ? spirv::makeListing(job->binary()).text() : "");
      print(stdout, options_.wantsGlslangListing ? spirv::listAsGlslang(job->binary()) : "");
    }
    if (!options_.dependencyFile.empty()) {
      driver_.write(options_.dependencyFile, rules);
    }
  }

  std::string encode(const spirv::Binary& binary) const {
    constexpr std::size_t kWordsPerLine = 8;
    if (options_.format == DriverOptions::Format::Binary && options_.variable.empty()) {
      return std::string(binary.bytes());
    }
    const std::string comment = "\t// shaderd " + std::string(version()) + "\n";
    const std::string words = "\t" + spellWords(binary, kWordsPerLine, "\n\t") + "\n";
    return options_.variable.empty()
               ? comment + words
               : comment + "\t #pragma once\nconst uint32_t " + options_.variable + "[] = {\n" + words + "};\n";
  }

  std::string describeReports(CompileJob& job) const {
    std::string text;
    int errorCount = 0;
    for (const Report& report : job.takeReports()) {
      ShownLocation place = spelledPlaceOf(report.location, job.root());
      if (options_.showsAbsolutePaths) {
        place.path = resolvePath(currentFolder(), place.path);
      } else if (!links_ && report.location.file == &job.root()) {
        // A file that is checked on its own is a driver's first source string.
        place.path = "0";
      }
      const std::string column = options_.showsColumns ? std::to_string(place.column) + ":" : "";
      text.append(report.severity == Severity::Error ? "ERROR: " : "WARNING: ").append(place.path).append(":");
      text.append(place.line != 0 ? std::to_string(place.line) + ":" + column : "");
      text.append(" ").append(glslangMessageOf(report)).append("\n");
      errorCount += report.severity == Severity::Error ? 1 : 0;
    }
    if (errorCount > 0) {
      text += "ERROR: " + std::to_string(errorCount) + " compilation errors.  No code generated.\n\n";
    }
    return text.empty() ? text : text + "\n";
  }

  void printMessages(const std::string& text) const {
    print(links_ || options_.onlyPreprocesses ? stderr : stdout, options_.isSilent ? "" : text);
  }

  Driver& driver_;
  const DriverOptions& options_;
  bool generates_ = false;
  bool links_ = false;
  /// One for each input.
  std::vector<CompileJob*> jobs_;
  std::map<Stage, CompileJob*> stages_;
};

}  // namespace

int runGlslang(Driver& driver) {
  if (driver.options.wantsBareVersion) {
    print(stdout, std::string(kGlslangVersion) + "\n");
    return 0;
  }
  if (driver.options.wantsVersion) {
    print(stdout, "Glslang Version: " + std::string(kGlslangVersion) + "\nshaderd " + std::string(version()) +
                      ", in its place\n");
    return 0;
  }
  return Glslang(driver).run();
}

}  // namespace shaderd::server
