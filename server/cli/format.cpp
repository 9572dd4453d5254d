// `shaderd format`.
#include <algorithm>

#include "server/cli/command.h"
#include "server/cli/invocation.h"
#include "server/format/formatter.h"
#include "server/support/file_io.h"
#include "server/support/strings.h"

namespace shaderd::server {
namespace {

struct FormatRequest {
  bool checksOnly = false;
  bool rewrites = false;
  FormatStyle style;
};

/// Writes the file in its own encoding, which is only certain for UTF-8.
ExitStatus rewriteFile(const std::string& operand, const StoredFile& file, const std::string& formatted) {
  std::string problem;
  const std::string bytes = readBytes(file.path, problem).value_or("");
  const std::string_view original = file.text.all();
  const bool hasMark = bytes.starts_with("\xEF\xBB\xBF");
  if (std::string_view(bytes).substr(hasMark ? 3 : 0) != original) {
    return refuse("'" + operand + "' is not UTF-8, so it is left as it is");
  }
  if (!writeBytes(file.path, bytes.substr(0, hasMark ? 3 : 0) + formatted, problem)) {
    return refuse("cannot write '" + operand + "': " + problem);
  }
  return ExitStatus::Success;
}

ExitStatus formatFile(Invocation& invocation, const std::string& operand, const FormatRequest& request) {
  const std::shared_ptr<const StoredFile> file = invocation.read(operand);
  if (!file) {
    return ExitStatus::WrongUsage;
  }
  if (file->isEmbedded()) {
    return refuse("'" + operand + "' holds more than shader code, so it cannot be formatted");
  }
  AnalysisChoices choices = invocation.choices();
  choices.recordsReferences = true;
  Analysis analysis(invocation.project(), file, choices);
  analysis.update();
  FormatStyle style = analysis.settings().format;
  style.indentWidth = request.style.indentWidth ? request.style.indentWidth : style.indentWidth;
  style.usesTabs = request.style.usesTabs ? request.style.usesTabs : style.usesTabs;

  const std::vector<Respacing> changes = findRespacings(analysis.unit(), *file, style);
  if (request.checksOnly) {
    if (!changes.empty()) {
      const std::uint32_t line = file->text.lineOf(changes.front().end) + 1;
      print(stdout, operand + ":" + std::to_string(line) + ":1: error: the file is not formatted [format]\n");
    }
    return changes.empty() ? ExitStatus::Success : ExitStatus::ShaderErrors;
  }
  const std::string formatted = applyRespacings(file->text.all(), changes);
  if (!request.rewrites) {
    print(stdout, formatted);
  }
  return request.rewrites && !changes.empty() ? rewriteFile(operand, *file, formatted) : ExitStatus::Success;
}

}  // namespace

ExitStatus runFormat(const Command& command, std::span<const std::string> words) {
  FormatRequest request;
  const auto setWidth = std::bind_front(setFormatOption, std::ref(request.style), "indentWidth");
  Invocation invocation;
  if (const auto status = invocation.parse(
          command, words,
          {flagOption("--check", "Change nothing, and fail if a file is not formatted", request.checksOnly),
           flagOption("-i", "Rewrite the files, and print nothing", request.rewrites),
           valueOption("--indent=", "N", "The width of one level of indentation", setWidth),
           flagOption("--tabs", "Indent with tabs", [&request] { request.style.usesTabs = true; })})) {
    return *status;
  }
  ExitStatus worst = ExitStatus::Success;
  for (const std::string& operand : invocation.operands()) {
    worst = std::max(worst, formatFile(invocation, operand, request));
  }
  return worst;
}

}  // namespace shaderd::server
