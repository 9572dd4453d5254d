#include "server/project/workspace/workspace.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

#include "server/project/inference/names.h"
#include "server/project/support/paths.h"

namespace shaderd::server {

Workspace::Workspace(const Disk& disk, JobHost host)
    : project_(disk, [this](const std::string& /*path*/) -> const FilesByStem& { return *listing_; }),
      snapshot_(disk, host.workers),
      jobs_(std::move(host)) {
  project_.files().addObserver(*this);
  project_.setCensusSource([this](const std::string& /*path*/, std::string_view name) {
    return census_ ? (*census_)[name] : conditions::NameCount();
  });
}

Document& Workspace::open(Buffer buffer) {
  assert(std::ranges::count(documents_, buffer.path, &Document::path) == 0);
  std::shared_ptr<StoredFile> file = project_.files().open(buffer.path, std::move(buffer.text));
  Document& document = documents_.emplace_front();
  document.uri_ = std::move(buffer.uri);
  document.path_ = std::move(buffer.path);
  document.version_ = buffer.version;
  document.file_ = std::move(file);
  document.isShader_ = extensionOf(document.path_) != "json";
  document.isForeign_ = buffer.isForeign;
  document.choices_.languageHint = buffer.languageHint;
  document.choices_.header = document.path_;
  if (const auto chosen = selections_.find(document.path_); chosen != selections_.end()) {
    select(document, chosen->second);
  }
  ++revision_;
  if (document.isShader_) {
    document.structure_ = structureOf(document);
    document.wasHeader_ = document.isHeader();
    if (project_.rootOf(document.path_).empty() && project_.disk().isFile(document.path_)) {
      changes_.neighbourhoods.emplace_back(folderOf(document.path_));
    }
    listingEvents_ += listing_->like(document.path_).contains(document.path_) ? 0 : 1;
    doubtContexts();
  }
  return document;
}

void Workspace::beginEdits(Document& document, int version) {
  if (&document != &documents_.front()) {
    const auto place = std::ranges::find_if(documents_, [&](const Document& it) { return &it == &document; });
    documents_.splice(documents_.begin(), documents_, place);
  }
  lastEdited_ = &document;
  document.version_ = version;
  document.hasOwnChange_ = true;
  ++revision_;
}

void Workspace::edit(Document& document, std::uint32_t begin, std::uint32_t end, std::string_view text) {
  document.isUnsent_ = true;
  project_.files().edit(*document.file_, begin, end, text);
}

void Workspace::replaceText(Document& document, std::string_view text) {
  document.isUnsent_ = true;
  project_.files().replace(*document.file_, text);
}

void Workspace::close(Document& document) {
  std::shared_ptr<StoredFile> file = document.file_;
  changes_.buffers[document.path_] = std::nullopt;
  lastEdited_ = lastEdited_ == &document ? nullptr : lastEdited_;
  documents_.remove_if([&](const Document& it) { return &it == &document; });
  project_.files().close(*file);
  if (file->isSuperseded()) {
    ++listingEvents_;
  }
  file.reset();
  project_.files().trim();
  ++revision_;
  hasFreedMemory_ = true;
  doubtContexts();
}

const Document* Workspace::documentOf(const StoredFile& file) const {
  const auto open =
      std::ranges::find_if(documents_, [&](const Document& it) { return it.whole().identity() == file.identity(); });
  return open != documents_.end() ? &*open : nullptr;
}

void Workspace::select(Document& document, Selection selection) {
  ++revision_;
  // A file's shaders are offered as variants too. Choosing a macro does not lead away from the one at the cursor.
  if (selection.variant != document.selection_.variant || selection == document.selection_) {
    const bool namesShader =
        document.analysis_ && std::ranges::count(document.analysis_->shaderNames(), selection.variant) > 0;
    (namesShader ? document.choices_.shader : document.choices_.variant) = selection.variant;
    document.choices_.shader = selection.variant.empty() ? "" : document.choices_.shader;
  }
  document.choices_.macros.macros = selection.macros;
  for (conditions::MacroSetting& macro : document.choices_.macros.macros) {
    macro.isPinned = true;
  }
  document.selection_ = selections_[document.path_] = std::move(selection);
  document.branchReports_.clear();
  document.rootChoice_.doubt(RootChoice::State::Unknown);
  document.noteOutsideChange();
}

bool Workspace::moveCursor(Document& document, std::uint32_t offset) {
  const std::string before = document.choices_.shader;
  document.cursor_ = offset;
  document.focus();
  const bool isOther = document.choices_.shader != before;
  if (isOther) {
    document.hasOutsideChange_ = true;
  }
  return isOther;
}

bool Workspace::prepare(Document& document) {
  try {
    return updateAnalysis(document);
  } catch (...) {
    // An analysis that was cut short is in no state to be edited, so the next attempt starts afresh.
    document.analysis_.reset();
    document.failedVersion_ = document.version_;
    throw;
  }
}

bool Workspace::updateAnalysis(Document& document) {
  document.view_ = nullptr;
  if (!resolveContext(document, Priority::Document)) {
    return false;
  }
  document.lastUse_ = ++useCount_;
  if (!document.analysis_) {
    wake(document);
  } else if (document.analysis_->root() != document.root() ||
             document.analysis_->choices().variant != document.choices_.variant ||
             document.analysis_->choices().macros != document.choices_.macros ||
             (document.choices_.shader.empty() && !document.analysis_->choices().shader.empty())) {
    document.analysis_->retarget(document.root(), document.choices_);
  }
  lendPreviousStage(document);
  document.analysis_->update();
  document.focus();
  document.isBeingTyped_ = !jobs_.isQuiet();
  document.usesListing_ = document.analysis_->usesListing() || document.otherShadersDependencies_.usesListing;
  if (document.usesListing_ && listedEvents_ != listingEvents_) {
    requestListing(Priority::Document);
    return false;
  }
  return turnsOutToNeedIncluder(document) ? updateAnalysis(document) : !awaitsCensus(document);
}

void Workspace::wake(Document& document) {
  std::size_t liveCount = 0;
  Document* oldest = nullptr;
  for (Document& other : documents_) {
    liveCount += other.analysis_ ? 1 : 0;
    if (other.analysis_ && &other != lastEdited_ && (oldest == nullptr || other.lastUse_ < oldest->lastUse_)) {
      oldest = &other;
    }
  }
  document.wake(project_, liveCount >= kMaxLiveDocuments ? oldest : nullptr);
}

void Workspace::lendPreviousStage(Document& document) {
  for (auto other = documents_.begin(); other != documents_.end() && !document.previousStage_.hasAnalysis(); ++other) {
    if (&*other != lastEdited_) {
      document.previousStage_.takeAnalysisOf(other->previousStage_);
    }
  }
}

std::optional<Workspace::Change> Workspace::takeNextChange() {
  for (Document& document : documents_) {
    if (!document.isShader_ || document.failedVersion_ == document.version_) {
      continue;
    }
    if (document.rootChoice_.state() != RootChoice::State::Resolved && !document.hasOwnChange_) {
      resolveContext(document, Priority::Background);
    }
    document.hasOutsideChange_ |= jobs_.isQuiet() && std::exchange(document.isWorkPutOff_, false);
    if (!document.hasOwnChange_ && !document.hasOutsideChange_) {
      continue;
    }
    const bool isDue = document.hasOwnChange_ || (document.analysis_ && document.hasContext());
    document.aim_.reset();
    if (isDue && !prepare(document)) {
      continue;
    }
    document.hasOwnChange_ = false;
    return Change{document, std::exchange(document.hasOutsideChange_, false), isDue};
  }
  return std::nullopt;
}

std::vector<const Analysis*> Workspace::liveAnalyses() {
  std::vector<const Analysis*> analyses;
  for (Document& document : documents_) {
    const std::uint64_t lastUse = document.lastUse_;
    if (document.analysis_ && document.hasContext() && prepare(document)) {
      analyses.push_back(document.analysis_.get());
    }
    document.lastUse_ = lastUse;
  }
  return analyses;
}

void Workspace::noteEdit(const StoredFile& file, const TextEdit& edit, bool changesMarkers) {
  if (file.isExcerpt()) {
    return;
  }
  ++revision_;
  bool changesStructure = changesMarkers;
  for (Document& document : documents_) {
    if (document.file_.get() != &file) {
      if (document.dependsOn(file)) {
        document.noteOutsideChange();
      }
      continue;
    }
    document.noteOwnEdit(edit);
    document.cursor_ = edit.begin;
    document.aim_.reset();
    if (changesMarkers && document.isShader_) {
      const Fingerprint structure = structureOf(document);
      changesStructure = std::exchange(document.structure_, structure) != structure;
      if (std::exchange(document.wasHeader_, document.isHeader()) != document.isHeader()) {
        document.rootChoice_.doubt(RootChoice::State::Unknown);
      }
    }
  }
  if (changesStructure) {
    doubtContexts(&file);
  }
}

void Workspace::noteWorkspaceChanged() {
  ++revision_;
  for (Document& document : documents_) {
    document.mayNeedIncluder_ = true;
    document.rootChoice_.doubt(RootChoice::State::Unknown);
    document.noteOutsideChange();
  }
}

void Workspace::setRoots(std::vector<std::string> roots) {
  changes_.roots = roots;
  project_.setRoots(std::move(roots));
  ++listingEvents_;
  requestListing(Priority::Request);
}

void Workspace::setEditorSettings(const std::shared_ptr<const SettingsLayer>& layer) {
  changes_.editorSettings = layer;
  project_.setEditorSettings(layer);
}

void Workspace::noteFileEvents(std::vector<std::string> paths) {
  // A folder that comes or goes is reported under its own name. What this misjudges reaches the next job all the same.
  const auto matters = [this](const std::string& path) {
    if (mayBeShaderFile(path) || isSettingsFile(path)) {
      return true;
    }
    const FileKind kind = project_.disk().kindOf(path);
    return kind == FileKind::Folder || (kind == FileKind::Absent && extensionOf(path).empty());
  };
  const bool changesFiles = !project_.files().refresh(paths).empty();
  const bool isRelevant = changesFiles || std::ranges::any_of(paths, matters);
  std::ranges::move(paths, std::back_inserter(changes_.touchedPaths));
  if (isRelevant) {
    ++revision_;
    ++listingEvents_;
    doubtContexts();
    requestListing(Priority::Background);
  }
}

void Workspace::refresh() {
  std::vector<std::string> paths;
  for (FileStore::Change& change : project_.files().refresh()) {
    paths.push_back(std::move(change.path));
  }
  noteFileEvents(std::move(paths));
}

bool Workspace::takeFreedMemory() {
  return std::exchange(hasFreedMemory_, false);
}

}  // namespace shaderd::server
