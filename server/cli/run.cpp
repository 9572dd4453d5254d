// `shaderd render` and `shaderd run`: a fragment shader's picture, and a compute shader's buffers.
#include <algorithm>
#include <utility>

#include "server/cli/invocation.h"
#include "server/ide/run/image_files.h"
#include "server/ide/run/player.h"
#include "server/platform/thread_pool.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "server/project/support/text_encoding.h"
#include "spirv/lowering.h"

namespace shaderd::server {
namespace {

/// The options that both commands have, and the shader that they run.
class RunSession {
 public:
  /// Returns a status if the command is over.
  std::optional<ExitStatus> start(const Command& command, std::span<const std::string> words, OptionTable options) {
    options.push_back(
        valueOption("--inputs=", "FILE.json", R"(Read "groups", "values" and "bindings" from this file)", inputsPath_));
    options.push_back(valueOption("--set=", "NAME=VALUE", "Give an input a value: JSON, numbers with commas, or a file",
                                  std::bind_front(&RunSession::set, this)));
    options.push_back(
        valueOption("--time=", "SECONDS", "The value of iTime, u_time and their like", [this](std::string_view text) {
          const RunJson time = RunJson::parse(text, nullptr, false);
          moment.time = time.is_number() ? time.get<double>() : 0;
          return time.is_number() ? "" : "it must be a number of seconds";
        }));
    if (const auto status = invocation_.parse(command, words, std::move(options))) {
      return status;
    }
    if (invocation_.operands().size() > 1) {
      return refuse("name one shader");
    }
    std::string problem;
    const std::optional<std::string> bytes =
        inputsPath_.empty() ? "{}" : readBytes(inputsPath_, problem, kGeneratedFileBytes);
    const RunJson given = bytes ? parseInputs(decodeText(*bytes), problem) : RunJson();
    if (!problem.empty()) {
      return refuse("cannot read '" + inputsPath_ + "': " + problem);
    }
    analysis_ = invocation_.analyze(invocation_.operands().front());
    if (!analysis_) {
      return ExitStatus::WrongUsage;
    }
    if (analysis_->choices().variant.empty()) {
      chooseRunnableVariant(*analysis_);
    }
    const CompilerArguments& arguments = analysis_->settings().arguments;
    scene_ = builder_.update(*analysis_, {arguments.hasProfile ? "" : arguments.entryPoint,
                                          {{given, std::string(folderOf(invocation_.absolutePath(inputsPath_)))},
                                           {{{"values", stated_}}, currentFolder()}}});
    if (!scene_) {
      return report({}) ? refuse(builder_.problem()) : ExitStatus::ShaderErrors;
    }
    return std::nullopt;
  }

  const Scene& scene() const { return *scene_; }

  /// Prints all that there is to say. Returns whether there is no error.
  bool report(const std::vector<spirv::Finding>& ofRun) {
    const Analysis& analysis = builder_.analysis();
    std::vector<Report> reports = builder_.reports();
    std::ranges::move(analysis.withStatedSeverities(spirv::toReports(analysis.program(), ofRun)),
                      std::back_inserter(reports));
    applyWarningPolicy(analysis.settings().arguments, reports);
    std::vector<Finding> findings;
    for (const Report& each : reports) {
      if (each.severity != Severity::Hint) {
        findings.push_back(invocation_.findingOf(each, analysis));
      }
    }
    invocation_.printFindings(findings);
    return std::ranges::count(findings, Severity::Error, &Finding::severity) == 0;
  }

  std::vector<std::string> inputPaths() const {
    std::vector<std::string> paths = inputPathsOf(*analysis_);
    paths.push_back(inputsPath_);
    std::ranges::transform(scene_->buffers, std::back_inserter(paths), &Scene::Pass::path);
    std::ranges::copy(player.pathsRead(), std::back_inserter(paths));
    return paths;
  }

 private:
  std::string set(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      return "it must have the form NAME=VALUE";
    }
    const std::string text(assignment.substr(equals + 1));
    std::string problem;
    const RunJson parsed = parseInputs("[" + text + "]", problem);
    const RunJson list = parsed.is_discarded() ? RunJson::array({text}) : parsed;
    stated_[std::string(assignment.substr(0, equals))] = list.size() == 1 ? list.front() : list;
    return "";
  }

  Invocation invocation_;
  std::unique_ptr<Analysis> analysis_;
  SceneBuilder builder_;
  std::optional<Scene> scene_;
  std::string inputsPath_;
  RunJson stated_ = RunJson::object();
  ThreadPool cores_{ThreadPool::coreCount()};

 public:
  Moment moment;
  Player player{invocation_.project().disk(), cores_};
};

std::string readSize(std::string_view text, std::array<spirv::Word, 2>& size) {
  const std::size_t cross = text.find('x');
  const std::optional<int> width = parseInteger(text.substr(0, cross));
  const std::optional<int> height =
      cross != std::string_view::npos ? parseInteger(text.substr(cross + 1)) : std::nullopt;
  if (width.value_or(0) <= 0 || height.value_or(0) <= 0) {
    return "it must be a width and a height, as in 1280x720";
  }
  size = {static_cast<spirv::Word>(*width), static_cast<spirv::Word>(*height)};
  return "";
}

}  // namespace

ExitStatus runRender(const Command& command, std::span<const std::string> words) {
  constexpr double kFramesPerSecond = 60;
  RunSession session;
  std::string output;
  int frameCount = 1;
  spirv::run::DrawOptions options;
  const OptionTable table = {
      valueOption("-o", "OUT.png", "The file to write; - for standard output", output),
      valueOption("--size=", "WxH", "The picture's size in pixels; 640x360 by default",
                  [&](std::string_view text) { return readSize(text, session.moment.size); }),
      valueOption("--frames=", "COUNT", "Let the buffers run for so many frames, 60 a second from --time on",
                  [&](std::string_view text) {
                    return (frameCount = parseInteger(text).value_or(0)) > 0 ? "" : "it must be a positive number";
                  }),
      flagOption("--mark-nans", "Draw a pixel whose colour has a NaN in magenta", options.marksNans)};
  if (const auto status = session.start(command, words, table)) {
    return *status;
  }
  if (output.empty()) {
    return refuse("name the file to write with -o");
  }
  std::vector<spirv::Finding> ignored;
  for (int frame = 1; frame < frameCount && session.player.advance(session.scene(), session.moment, ignored); ++frame) {
    session.moment.time += 1 / kFramesPerSecond;
  }
  const spirv::run::Outcome<spirv::run::Picture> outcome =
      session.player.draw(session.scene(), session.moment, options);
  if (!session.report(outcome.findings) || !outcome.result) {
    return ExitStatus::ShaderErrors;
  }
  if (const std::string fault = faultOfOverwriting(output, session.inputPaths()); !fault.empty()) {
    return refuse(fault);
  }
  exitAtOnce(writeOutput(output, encodePng(outcome.result->pixels, outcome.result->size)));
}

ExitStatus runDispatch(const Command& command, std::span<const std::string> words) {
  RunSession session;
  if (const auto status = session.start(command, words, {})) {
    return *status;
  }
  const spirv::run::Outcome<RunJson> outcome = session.player.dispatch(session.scene(), session.moment);
  const bool isSound = session.report(outcome.findings);
  if (outcome.result) {
    print(stdout, outcome.result->dump(-1, ' ', true, RunJson::error_handler_t::replace) + "\n");
  }
  return isSound && outcome.result ? ExitStatus::Success : ExitStatus::ShaderErrors;
}

}  // namespace shaderd::server
