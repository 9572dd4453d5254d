// A document's way among the shaders that a host keeps in one file.
#include <utility>

#include "server/project/workspace/document.h"

namespace shaderd::server {
namespace {

/// What an analysis reads of a file with this cut. Null if that is all of it, or nothing.
const HostedShader* findShaderRead(const Analysis& analysis, const Cut& cut) {
  const bool isCutAsRoot = analysis.root().get() == &cut.whole() && !cut.reading().shaders.empty();
  return isCutAsRoot ? cut.findShader(analysis.shader()) : cut.findHeader(analysis.shader());
}

}  // namespace

void Document::focus() {
  const Cut* cut = analysis_->cutOf(*file_);
  const std::optional<std::uint32_t> cursor = std::exchange(cursor_, std::nullopt);
  excerpt_.reset();
  isAimedAtShader_ = true;
  if (cut == nullptr) {
    return;
  }
  if (const HostedShader* entered = cursor ? cut->shaderAt(*cursor, choices_.shader) : nullptr;
      entered != nullptr && !entered->name.empty()) {
    choices_.shader = entered->name;
  } else if (choices_.shader.empty()) {
    choices_.shader = analysis_->shader();
  }
  const HostedShader* aimed = aim_ ? cut->shaderAt(*aim_, choices_.shader) : nullptr;
  AnalysisChoices choices = choices_;
  choices.shader = aimed != nullptr && !aimed->name.empty() ? aimed->name : choices.shader;
  if (choices.shader != analysis_->shader() && choices.shader != analysis_->choices().shader) {
    analysis_->retarget(root(), std::move(choices));
    analysis_->update();
  }
  if (const HostedShader* shader = findShaderRead(*analysis_, *cut)) {
    excerpt_ = cut->fileAt(*shader, aim_);
    isAimedAtShader_ = !aim_ || cut->reaches(*shader, *aim_);
  } else if (isRoot()) {
    excerpt_ = cut->emptyFile();
    isAimedAtShader_ = !aim_;
  }
  excerpt_ = excerpt_ != file_ ? excerpt_ : nullptr;
}

void Document::forEachExcerpt(const std::function<void()>& visit) {
  const HostedShader* shader = cut() != nullptr ? findShaderRead(analysis(), *cut()) : nullptr;
  const std::shared_ptr<const StoredFile> present = excerpt_;
  if (shader == nullptr ? !present : shader->excerpt.empty()) {
    excerpt_.reset();
    visit();
  }
  for (const Excerpt* excerpt : shader != nullptr ? cut()->excerptsOf(*shader) : std::vector<const Excerpt*>()) {
    excerpt_ = cut()->fileOf(excerpt->name);
    visit();
  }
  excerpt_ = present;
}

void Document::visitShader(const std::string& name, const std::function<void()>& visit) {
  AnalysisChoices choices = choices_;
  choices.shader = name;
  choices.isBatch = true;
  // Should the check throw, the analysis is in no state to be kept.
  std::unique_ptr<Analysis> other = std::move(otherShader_);
  if (!other) {
    other = std::make_unique<Analysis>(analysis_->project(), root(), std::move(choices));
  } else if (other->root() != root() || other->shader() != name || other->choices().variant != choices.variant ||
             other->choices().macros != choices.macros) {
    other->retarget(root(), std::move(choices));
  }
  other->update();
  otherShadersDependencies_.merge(other->dependencies());
  std::swap(analysis_, other);
  try {
    visit();
  } catch (...) {
    std::swap(analysis_, other);
    throw;
  }
  otherShader_ = std::exchange(analysis_, std::move(other));
}

}  // namespace shaderd::server
