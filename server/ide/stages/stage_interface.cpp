#include "server/ide/stages/stage_interface.h"

#include <algorithm>
#include <array>
#include <memory>

#include "frontend/diagnostics/codes/warnings.h"
#include "frontend/model/describe.h"
#include "frontend/model/stage_names.h"
#include "frontend/support/format.h"
#include "server/ide/stages/varyings.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

/// Later stages first.
constexpr std::array kPipeline = {
    Stage::Fragment, Stage::Geometry, Stage::TessellationEvaluation, Stage::TessellationControl,
    Stage::Vertex,   Stage::Mesh};
constexpr std::size_t kNamingConventions = 3;

std::string_view endingOf(Stage stage, std::size_t convention) {
  return convention == 0 ? stageOption(stage) : namesOf(stage).endings[convention - 1];
}

}  // namespace

std::vector<std::string> earlierStagePaths(const std::string& path, Stage stage) {
  std::vector<std::string> paths;
  const auto own = std::ranges::find(kPipeline, stage);
  const std::size_t nameStart = path.size() - fileNameOf(path).size();
  for (std::size_t column = 0; own != kPipeline.end() && stage != Stage::Vertex && column < kNamingConventions;
       ++column) {
    const std::string ending = "." + std::string(endingOf(stage, column));
    const std::size_t at = (path + ".").rfind(ending + ".");
    for (auto earlier = own + 1; at != std::string::npos && at >= nameStart && earlier != kPipeline.end(); ++earlier) {
      paths.push_back(std::string(path).replace(at + 1, ending.size() - 1, endingOf(*earlier, column)));
    }
  }
  return paths;
}

namespace {

struct Match {
  Varying input;
  std::optional<Varying> output;
};

/// Kept with the document, so that a keystroke in a function costs nothing here.
class StagePair {
 public:
  /// Null if there is no stage before.
  const Program* update(Document& document) {
    std::shared_ptr<const StoredFile> root =
        document.isRoot() && !document.file().isExcerpt() ? findPreviousFile(document) : nullptr;
    if (!root || root == document.analysis().root()) {
      matches_.clear();
      revisions_ = {0, 0};
      document.previousStage().forget();
      return nullptr;
    }
    const Analysis& previous = document.previousStage().check(document.analysis().project(), std::move(root));
    const std::pair revisions(document.program().linkage.revision, previous.program().linkage.revision);
    if (std::exchange(revisions_, revisions) != revisions) {
      match(document.program(), previous.program());
    }
    return previous.unit().hasErrors() ? nullptr : &previous.program();
  }

  const std::vector<Match>& matches() const { return matches_; }

 private:
  static std::shared_ptr<const StoredFile> findPreviousFile(const Document& document) {
    FileStore& files = document.analysis().project().files();
    if (const std::string& stated = document.analysis().settings().previousStage; !stated.empty()) {
      return files.find(stated).file;
    }
    for (const std::string& path : earlierStagePaths(document.file().path, document.program().options.stage)) {
      if (auto file = files.find(path).file) {
        return file;
      }
    }
    return nullptr;
  }

  void match(const Program& program, const Program& previous) {
    const std::vector<Varying> outputs = findVaryings(previous, Storage::Output);
    matches_.clear();
    for (Varying& input : findVaryings(program, Storage::Input)) {
      const Varying* output = findFeeder(outputs, input);
      matches_.push_back({std::move(input), output != nullptr ? std::optional(*output) : std::nullopt});
    }
  }

  std::pair<std::uint64_t, std::uint64_t> revisions_;
  std::vector<Match> matches_;
};

}  // namespace

std::vector<Report> findInterfaceWarnings(Document& document) {
  auto& pair = document.state<StagePair>();
  const Program* previous = pair.update(document);
  const Program& program = document.program();
  std::vector<Report> reports;
  for (const auto& [input, output] : previous != nullptr ? std::span(pair.matches()) : std::span<const Match>()) {
    if (output && haveMatchingTypes(*output, input, program.options.api)) {
      continue;
    }
    const Location location = input.locate(program);
    const DiagnosticKind& kind = output ? diag::kMismatchedInput : diag::kUnmatchedInput;
    if (location.file != &document.file()) {
      continue;
    }
    const std::array arguments{std::string(location.file->text.slice(location.begin, location.end)),
                               std::string(fileNameOf(previous->root->path)), describeType(program, input.type),
                               output ? describeType(*previous, output->type) : ""};
    Report& report =
        reports.emplace_back(Report{kind.code, kind.severity, substitute(kind.message, arguments), location});
    if (output) {
      report.notes.push_back({output->locate(*previous), "the output is declared here"});
    }
  }
  return document.analysis().withStatedSeverities(std::move(reports));
}

Location findMatchingOutput(Document& document, const Location& input) {
  auto& pair = document.state<StagePair>();
  const Program* previous = pair.update(document);
  for (const Match& match : pair.matches()) {
    if (previous != nullptr && match.output && match.input.locate(document.program()) == input) {
      return match.output->locate(*previous);
    }
  }
  return {};
}

}  // namespace shaderd::server
