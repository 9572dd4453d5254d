// `shaderd init`: a shaderd.json from the guesses.
#include <algorithm>
#include <iterator>
#include <mutex>
#include <set>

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

class Guesser {
 public:
  Guesser(Invocation& invocation, const std::string& folder)
      : project_(invocation.project()), choices_(invocation.choices()), settings_(folder) {
    choices_.includeGuessing = IncludeGuessing::Workspace;
    choices_.assumesMacros = true;
    IncludeScan scan(project_.files());
    for (const std::string& path : listShaderFiles(project_.disk(), folder)) {
      scan.update(path);
    }
    for (const auto& [path, entry] : scan.entries()) {
      if (auto file = entry.isShader ? project_.files().find(path).file : nullptr) {
        settings_.addFile(path);
        files_.push_back(std::move(file));
      }
    }
  }

  /// A file whose entry point is behind a macro looks like a header, but nothing includes it.
  std::string run() {
    addShaders([](const StoredFile& file) { return !isHeaderLike(file); });
    addShaders([this](const StoredFile& file) { return !filesRead_.contains(&file); });
    return settings_.text();
  }

 private:
  void addShaders(const std::function<bool(const StoredFile&)>& isDue) {
    std::vector<std::shared_ptr<const StoredFile>> due;
    std::vector<const StoredFile*> order;
    for (const std::shared_ptr<const StoredFile>& file : files_) {
      if (isDue(*file)) {
        due.push_back(file);
        order.push_back(file.get());
      }
    }
    std::mutex mutex;
    CheckerPool(project_, workers_).forEach(order, {}, [&](BatchChecker& checker, std::size_t index) {
      Analysis& analysis = checker.check(due[index], choices_);
      const std::lock_guard lock(mutex);
      std::ranges::copy(analysis.filesRead(), std::inserter(filesRead_, filesRead_.end()));
      if (!findEntryPoints(analysis.program()).empty()) {
        settings_.addShader(analysis);
      }
    });
  }

  Project& project_;
  AnalysisChoices choices_;
  ThreadPool workers_{ThreadPool::coreCount()};
  std::vector<std::shared_ptr<const StoredFile>> files_;
  std::set<const StoredFile*> filesRead_;
  GuessedSettings settings_;
};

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
  output = output.empty() ? childOf(folder, "shaderd.json") : output;
  if (output != "-" && kindOf(output) != FileKind::Absent) {
    return refuse("'" + output + "' exists already; '-o -' prints the guesses");
  }
  invocation.addRootAround(folder, true);
  return writeOutput(output, Guesser(invocation, folder).run());
}

}  // namespace shaderd::server
