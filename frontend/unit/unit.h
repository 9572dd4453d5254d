// A root file with its options, kept checked through edits.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "frontend/model/program.h"

namespace shaderd {

/// What the last `Unit::update` did, so that tests can hold incrementality to account without a clock.
struct WorkCounters {
  std::uint32_t itemsLexed = 0;
  std::uint32_t declarationsParsed = 0;
  std::uint32_t declarationsChecked = 0;
  /// Items that were kept after a look at what they had read.
  std::uint32_t itemsRevalidated = 0;
  /// Items that an earlier target had left, and that fit this one too.
  std::uint32_t itemsReused = 0;
  std::uint32_t bytesLexed = 0;
  bool ranUnitRules = false;
};

/// Chooses among warnings and hints, by their kind and the file that they lie in.
using WarningFilter = std::function<bool(const DiagnosticKind& kind, const SourceFile* file)>;

/// Keeps each at its directive.
void followEdit(std::vector<ForcedBranch>& branches, const SourceFile& file, const TextEdit& edit);

/// Belongs to one thread at a time, which needs some 64 MB of stack for the deepest code that the limits allow.
class Unit {
 public:
  /// `files` must outlive the unit. Nothing is read before `update`.
  Unit(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files);
  ~Unit();

  /// Goes on with another root or other options. What earlier targets had in common with this one is not checked again,
  /// as long as the options differ only in macros, forced branches, the preamble, the stage and the entry point. Files
  /// are known by their addresses, so the file systems should share them. The earlier file system is not used again.
  void retarget(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files);
  void retarget(std::shared_ptr<const SourceFile> root, Options options);

  /// To be called after each change to the text of any file that this or an earlier target may have read.
  void noteEdit(const SourceFile& file, const TextEdit& edit);
  /// Has every `#include` resolved again, for when files have come or gone.
  void noteFileSystemChanged();

  /// Brings the program up to date. Returns false if `isCancelled` was set first; the next call goes on from there.
  bool update(const std::atomic<bool>* isCancelled = nullptr);
  bool isUpToDate() const;

  // The rest needs a unit that is up to date, and holds until the next edit or target.

  const Program& program() const;
  /// Of all its files, in the order of the preprocessed text. What `isWanted` refuses, which is never asked of an
  /// error, is not put into words.
  std::vector<Report> diagnostics(const WarningFilter& isWanted = {}) const;
  /// Takes no time for the warnings.
  std::vector<Report> errors() const;
  bool hasErrors() const;
  /// Whether the unit reads `file`, or did so since it got its target or was last built from nothing.
  bool reads(const SourceFile& file) const;
  /// Changes whenever `update` finds something to do.
  std::uint64_t revision() const;
  /// Changes when a directive does, even in a skipped branch, and with no other edit. While it is the same, so are the
  /// conditions under which the text is read.
  Fingerprint directives() const;
  const WorkCounters& work() const;
  /// The size of all that is kept of earlier targets.
  std::size_t cachedTokens() const;

 private:
  class Engine;

  FileSystem* files_;
  std::unique_ptr<Engine> engine_;
  /// The engines of earlier targets whose options the present engine cannot serve, the latest last.
  std::vector<std::unique_ptr<Engine>> restingEngines_;
  std::uint64_t revision_ = 0;
};

}  // namespace shaderd
