#include "server/project/analysis/checker_pool.h"

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>

#include "server/project/inference/names.h"

namespace shaderd::server {
namespace {

/// Shaders whose keys begin alike read the same headers in the same order.
std::string sharingKeyOf(const StoredFile& file) {
  std::string key = hintsFromName(file.path).language == Language::Hlsl ? "hlsl" : "glsl";
  for (const ScannedDirective& directive : file.markers().directives) {
    if (directive.isInclude() || directive.kind == ScannedDirective::Kind::Version) {
      key.append(1, '\n').append(directive.text);
    }
  }
  return key;
}

}  // namespace

Analysis& BatchChecker::check(std::shared_ptr<const StoredFile> root, AnalysisChoices choices, const Monitor& monitor) {
  monitor.poll();
  ++checkCount_;
  choices.isBatch = true;
  if (analysis_) {
    analysis_->retarget(std::move(root), std::move(choices));
  } else {
    analysis_ = std::make_unique<Analysis>(*project_, std::move(root), std::move(choices));
  }
  try {
    analysis_->update(monitor);
  } catch (const Cancelled&) {
    throw;
  } catch (...) {
    analysis_.reset();
    throw;
  }
  return *analysis_;
}

void BatchChecker::forEachOtherVariant(Analysis& first, const Monitor& monitor,
                                       const std::function<void(Analysis&)>& visit) {
  // NOLINTBEGIN(performance-unnecessary-copy-initialization): each check overwrites the analysis.
  const std::shared_ptr<const StoredFile> root = first.root();
  AnalysisChoices firstChoices = first.choices();
  // One variant has read the header, so the others need not include it.
  firstChoices.header.clear();
  const std::string firstShader = first.shader();
  const std::vector<std::string> shaders = first.shaderNames();
  const auto visitOtherVariants = [&](const Analysis& checked) {
    const std::string firstName = checked.variant();
    // NOLINTEND(performance-unnecessary-copy-initialization)
    AnalysisChoices choices = checked.choices();
    choices.header.clear();
    choices.shader = checked.shader();
    for (const Variant& variant : std::vector(checked.settings().variants)) {
      if (variant.name != firstName) {
        choices.variant = variant.name;
        visit(check(root, choices, monitor));
      }
    }
  };
  visitOtherVariants(first);
  for (const std::string& shader : shaders) {
    if (shader != firstShader) {
      AnalysisChoices choices = firstChoices;
      choices.shader = shader;
      Analysis& checked = check(root, std::move(choices), monitor);
      visit(checked);
      visitOtherVariants(checked);
    }
  }
}

CheckerPool::CheckerPool(Project& project, Executor& executor) : executor_(executor) {
  while (checkers_.size() < executor.concurrency()) {
    checkers_.emplace_back(project);
  }
}

void CheckerPool::forEach(std::span<const StoredFile* const> files, const Monitor& monitor,
                          const std::function<void(BatchChecker&, std::size_t index)>& work) {
  std::vector<std::pair<std::string, std::size_t>> order;
  for (const StoredFile* file : files) {
    order.emplace_back(files.size() > 1 ? sharingKeyOf(*file) : "", order.size());
  }
  std::ranges::sort(order);
  std::atomic<std::size_t> doneCount = 0;
  forEachInParallel(executor_, order.size(), [&](std::size_t lane, std::size_t place) {
    work(checkers_[lane], order[place].second);
    monitor.report(++doneCount, order.size());
  });
}

void CheckerPool::reset() {
  std::ranges::for_each(checkers_, &BatchChecker::reset);
}

std::size_t CheckerPool::checkCount() const {
  std::size_t count = 0;
  for (const BatchChecker& checker : checkers_) {
    count += checker.checkCount();
  }
  return count;
}

}  // namespace shaderd::server
