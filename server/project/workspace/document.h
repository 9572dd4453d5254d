// A file that is open in the editor.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/project/analysis/analysis.h"
#include "server/project/workspace/branch_reports.h"
#include "server/project/workspace/branch_view.h"
#include "server/project/workspace/job_queue.h"
#include "server/project/workspace/previous_stage.h"
#include "server/project/workspace/root_choice.h"

namespace shaderd::server {

class Index;

/// What the user has chosen for a document. Whatever is empty is left to the server.
struct Selection {
  std::string variant;
  /// A path.
  std::string includer;
  /// These overrule the settings and the source's own definitions.
  std::vector<conditions::MacroSetting> macros;

  bool operator==(const Selection&) const = default;
};

/// How a document is checked, in terms that mean the same to the workers.
struct DocumentContext {
  std::string root;
  /// `choices.header` is the path of the document.
  AnalysisChoices choices;

  /// The index's copy of the document, and its analysis by the first checker. Both are null if a file has gone.
  std::pair<const StoredFile*, Analysis*> check(Index& index, const Monitor& monitor) const;
};

/// Only a few documents are live, that is, have an analysis. The others know which files theirs depended on.
class Document {
 public:
  /// What the client calls it.
  const std::string& uri() const { return uri_; }
  /// What that names. The file's own path differs if it was first reached through a link.
  const std::string& path() const { return path_; }
  int version() const { return version_; }
  /// Stands for its text. A document that is opened again may start over with its versions, but has other stamps.
  using TextStamp = std::pair<std::uint64_t, int>;
  TextStamp textStamp() const { return {opening_, version_}; }
  /// The text that the editor has.
  const StoredFile& whole() const { return *file_; }
  /// Whether the editor takes it for another language, and sends it only because a shader includes it.
  bool isForeign() const { return isForeign_ && !embedsShaders(*file_); }
  /// Grows whenever its results may have changed.
  std::uint64_t revision() const { return revision_; }
  /// Whether the root that it is checked in has been chosen, and stays.
  bool hasContext() const { return rootChoice_.isUsable(); }
  /// The root that it is checked in; null before it is first chosen.
  const std::shared_ptr<const StoredFile>& root() const { return rootChoice_.root(); }
  const AnalysisChoices& choices() const { return choices_; }
  const Selection& selection() const { return selection_; }

  // These need a document that `Workspace::prepare` has just accepted.

  /// Its root is the document itself or, for a header, a file that includes it.
  Analysis& analysis() const { return view_ != nullptr ? *view_ : *analysis_; }
  const Program& program() const { return analysis().program(); }
  /// Until the document is next prepared, its analysis is one whose configuration reads this position.
  void lookAt(std::uint32_t offset) { view_ = branchView_.reading(*analysis_, file(), offset); }
  /// The mistakes of the inactive branch that was last edited, and those that workers have found in other
  /// configurations.
  std::vector<Report> findOtherReports() { return branchReports_.find(*analysis_, *file_, branchView_); }
  DocumentContext context() const;
  /// What the program reads of the document, around the position that was aimed at. It has the document's offsets.
  const StoredFile& file() const { return excerpt_ ? *excerpt_ : *file_; }
  /// False if that position lies in none of the document's shaders.
  bool isAimedAtShader() const { return isAimedAtShader_; }
  bool isRoot() const { return root() == file_; }
  /// The paths of the files that a header could be checked in.
  const std::vector<std::string>& includers() const { return rootChoice_.includers(); }

  /// Null if the document is read as it is.
  const Cut* cut() const { return analysis().cutOf(*file_); }
  /// Calls `visit` with `file` being each excerpt that the present shader reads.
  void forEachExcerpt(const std::function<void()>& visit);
  /// Calls `visit` with another of the document's shaders as the present one, in an analysis that serves all those.
  void visitShader(const std::string& name, const std::function<void()>& visit);
  /// Frees that analysis, and with it the excerpts that every edit would have to be passed on to.
  void endVisits() { otherShader_.reset(); }
  /// Whether the user is typing. If so, the document will count as changed once they pause.
  bool putOffWhileTyping() { return isWorkPutOff_ = isBeingTyped_; }
  /// Grows whenever something besides its own text may have changed its results.
  std::uint64_t outsideRevision() const { return outsideRevision_; }

  /// An edit to what its last check read counts as a change of this document.
  PreviousStage& previousStage() { return previousStage_; }

  /// What a feature remembers about this document: one object of each type, made on first use. It outlasts the
  /// analysis, so it may point into that only for as long as the analysis's revision stays.
  template <typename State>
  State& state() {
    // Its address stands for the type. MinGW's `std::type_index` does not order the types that a file keeps to itself.
    static char key;
    std::shared_ptr<void>& stored = states_[&key];
    if (!stored) {
      stored = std::make_shared<State>();
    }
    return *static_cast<State*>(stored.get());
  }

 private:
  friend class Workspace;

  bool isHeader() const;
  bool dependsOn(const SourceFile& file) const;

  /// Turns the analysis, which is up to date, to the shader that was aimed at or else to the chosen one.
  void focus();
  /// Takes the analyses of `donor`, if there is one.
  void wake(Project& project, Document* donor);
  void noteOutsideChange();
  void noteOwnEdit(const TextEdit& edit);

  static std::uint64_t countOpening();

  std::string uri_;
  std::string path_;
  std::uint64_t opening_ = countOpening();
  int version_ = 0;
  std::shared_ptr<StoredFile> file_;
  bool isShader_ = true;
  bool isForeign_ = false;
  /// Whether the workers have yet to get its text.
  bool isUnsent_ = true;
  /// The fingerprint of what it includes and of whether it is a header.
  Fingerprint structure_ = 0;
  bool wasHeader_ = false;
  /// Whether it counts as a header though it has an entry point, and whether that is yet to be looked into.
  bool needsIncluder_ = false;
  bool mayNeedIncluder_ = true;

  Selection selection_;
  AnalysisChoices choices_;
  /// A position whose shader is to become the chosen one, and one whose shader serves only the present request.
  std::optional<std::uint32_t> cursor_;
  std::optional<std::uint32_t> aim_;
  bool isAimedAtShader_ = true;
  /// Null if it is the whole file.
  std::shared_ptr<const StoredFile> excerpt_;
  RootChoice rootChoice_;

  std::unique_ptr<Analysis> analysis_;
  PreviousStage previousStage_;
  std::unique_ptr<Analysis> otherShader_;
  IncludeLog otherShadersDependencies_;
  bool isBeingTyped_ = false;
  bool isWorkPutOff_ = false;
  std::uint64_t outsideRevision_ = 0;
  BranchView branchView_;
  Analysis* view_ = nullptr;
  BranchReports branchReports_;
  std::uint64_t lastUse_ = 0;
  /// The files that its last analysis read, kept while it has no analysis.
  IncludeLog dependencies_;
  bool usesListing_ = false;

  std::uint64_t revision_ = 1;
  // What `Workspace::takeNextChange` has yet to give out.
  bool hasOwnChange_ = true;
  bool hasOutsideChange_ = false;
  /// The version whose analysis ended in an internal error.
  std::optional<int> failedVersion_;

  std::map<const void*, std::shared_ptr<void>> states_;
};

}  // namespace shaderd::server
