// The incremental engine: which items to build again, and which to keep.
#pragma once

#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

#include "frontend/unit/item_cache.h"
#include "frontend/unit/item_maker.h"

namespace shaderd {

class Unit::Engine {
 public:
  Engine(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files);

  /// Whether its items and tables mean the same under other options.
  bool canServe(const Options& options) const;
  /// Moves all items to the cache, and lets go of the files. Only `noteEdit` and `retarget` may follow.
  void rest();
  /// For an engine at rest that can serve the options.
  void retarget(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files);
  /// Whether so many targets have left their names, types and keys behind that it is time for a fresh engine.
  bool isWornOut() const;
  std::size_t cachedTokens() const { return cache_.weight(); }

  void noteEdit(const SourceFile& file, const TextEdit& edit);
  void noteFileSystemChanged();
  bool update(const std::atomic<bool>* isCancelled);

  bool isUpToDate() const { return stale_.empty() && !needsUnitRules_; }
  /// Whether edits have left so many unused names, types and keys behind that starting afresh is worth its time.
  bool isBloated() const;
  /// Whether a budget ran out. Where it does depends on all that comes before, so only a fresh engine finds the place.
  bool isCutShort() const { return maker_.builder().isCutShort(); }
  bool wasEdited() const { return wasEdited_; }

  const Program& program() const { return program_; }
  Fingerprint directives() const { return directives_; }
  const WorkCounters& work() const { return work_; }
  bool reads(const SourceFile& file) const { return maker_.reader().hasRead(file); }
  /// With their items, in no order. If `isForErrors`, it may leave out those that nothing can make errors.
  std::vector<std::pair<const Item*, const Diagnostic*>> diagnostics(bool isForErrors) const;
  const std::unordered_set<const Item*>& itemsWithPragmas() const { return itemsWithPragmas_; }

 private:
  using Items = std::vector<std::unique_ptr<Item>>;

  /// Replaces items from `first` on, until the old ones are known to be right again.
  void rebuildFrom(std::size_t first, const std::atomic<bool>* isCancelled);
  /// The item at the cursor, from the cache or newly made. Moves the cursor behind it, or clears it after the last.
  std::unique_ptr<Item> obtain(std::optional<ReadPosition>& cursor, bool isFirst);
  void moveEnvironmentTo(std::size_t boundary);
  /// Puts `fresh` in the place of the items [first, end).
  void splice(std::size_t first, std::size_t end, Items fresh);

  /// A stale item with no content, which marks where work is to go on.
  std::unique_ptr<Item> makePlaceholder(const ReadPosition& cursor);
  void dropForcedItems();
  void markStale(Item& item);
  void adopt(Item& item);
  /// Undoes `adopt`.
  void retire(Item& item);

  void runUnitRules();
  std::size_t internedCount() const;

  Program program_;
  ItemMaker maker_;
  ItemCache cache_{maker_.builder()};
  /// How many items' writes the environment holds.
  std::size_t boundary_ = 0;
  std::vector<Item*> stale_;
  std::unordered_set<const Item*> itemsWithDiagnostics_;
  std::unordered_set<const Item*> itemsWithErrors_;
  std::unordered_set<const Item*> itemsWithPragmas_;
  std::unordered_set<Item*> lineNumberReaders_;
  /// The sum of the items' own.
  Fingerprint directives_ = 0;
  bool needsUnitRules_ = true;
  bool wasEdited_ = false;
  /// When the present target was first checked, and when the engine's first one was.
  std::size_t internedWhenFirstBuilt_ = 0;
  std::size_t internedByFirstTarget_ = 0;
  WorkCounters work_;
};

}  // namespace shaderd
