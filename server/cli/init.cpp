// `shaderd init`: a shaderd.json from the guesses.
#include <mutex>
#include <vector>

#include "server/cli/invocation.h"
#include "server/platform/file_io.h"
#include "server/platform/thread_pool.h"
#include "server/project/analysis/guessed_settings.h"
#include "server/project/analysis/includers.h"
#include "server/project/files/folder_walk.h"
#include "server/project/index/index.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// The text of a shaderd.json for `folder`. A header gets no rule, since it takes the options of its includer.
std::string guessSettings(Invocation& invocation, const std::string& folder) {
  Project& project = invocation.project();
  AnalysisChoices choices = invocation.choices();
  choices.includeGuessing = IncludeGuessing::Workspace;
  choices.assumesMacros = true;
  ThreadPool workers(ThreadPool::coreCount());
  CheckerPool checkers(project, workers);
  Index index(project, checkers, choices);
  for (const std::string& path : listBelow(project.disk(), folder).shaders) {
    index.scan().update(path);
  }

  GuessedSettings settings(folder);
  std::vector<const StoredFile*> roots;
  for (const auto& [path, entry] : index.scan().entries()) {
    if (const auto file = entry.isShader ? project.files().find(path).file : nullptr) {
      settings.addFile(path);
      // The graph does not see an include that a macro or a preamble names.
      if (index.graph().isRoot(path) && (!entry.isHeader || index.findIncluders(*file, {}).empty())) {
        roots.push_back(file.get());
      }
    }
  }

  std::mutex mutex;
  checkers.forEach(roots, {}, [&](BatchChecker& checker, std::size_t number) {
    Analysis& analysis = checker.check(roots[number]->shared_from_this(), choices);
    if (!findEntryPoints(analysis.program()).empty()) {
      const std::lock_guard lock(mutex);
      settings.addShader(analysis);
    }
  });
  return settings.text();
}

/// Why the settings for `folder` must not be written to `output`. Empty if they may.
std::string objectionToOutput(Invocation& invocation, const std::string& folder, const std::string& output) {
  if (kindOf(output) != FileKind::Absent) {
    return "'" + output + "' exists already";
  }
  const std::string path = invocation.absolutePath(output);
  const std::string_view home = folderOf(path);
  if (fileNameOf(path) != kSettingsFileName || !(isWithin(folder, home) || isWithin(home, folder))) {
    return {};
  }
  if (home != folder) {
    return "the paths in '" + output + "' would be wrong, since they are relative to '" + folder + "'";
  }
  // Only the nearest file counts, so the shaders would lose all that the other one says.
  const Project::SettingsFile outer = invocation.project().findSettingsFile(path);
  return outer.file ? "a new file would hide '" + outer.path + "' from these shaders" : "";
}

}  // namespace

ExitStatus runInit(const Command& command, std::span<const std::string> words) {
  std::string output;
  Invocation invocation;
  if (const auto status = invocation.parse(
          command, words, {valueOption("-o", "FILE", "Write this file instead, or print for -", output)})) {
    return *status;
  }
  const std::string folder = invocation.absolutePath(invocation.operands().front());
  if (invocation.operands().size() > 1 || kindOf(folder) != FileKind::Folder) {
    return refuse("give one folder");
  }
  output = output.empty() ? childOf(folder, kSettingsFileName) : output;
  if (const std::string objection = output != "-" ? objectionToOutput(invocation, folder, output) : "";
      !objection.empty()) {
    return refuse(objection + "; '-o -' prints the guesses");
  }
  invocation.addRootAround(folder, true);
  return writeOutput(output, guessSettings(invocation, folder));
}

}  // namespace shaderd::server
