// The incremental engine: which items to build again, and which to keep.
#pragma once

#include <unordered_set>
#include <vector>

#include "frontend/unit/item_maker.h"

namespace shaderd {

class Unit::Engine {
 public:
  Engine(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files);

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
  const WorkCounters& work() const { return work_; }
  bool reads(const SourceFile& file) const { return maker_.reader().hasRead(file); }
  /// With their items, in the order of the text.
  std::vector<std::pair<const Item*, const Diagnostic*>> diagnostics() const;

 private:
  using Items = std::vector<std::unique_ptr<Item>>;

  /// Replaces items from `first` on, until the old ones are known to be right again.
  void rebuildFrom(std::size_t first, const std::atomic<bool>* isCancelled);
  void moveEnvironmentTo(std::size_t boundary);
  /// Puts `fresh` in the place of the items [first, end).
  void splice(std::size_t first, std::size_t end, Items fresh);

  /// A stale item with no content, which marks where work is to go on.
  std::unique_ptr<Item> makePlaceholder(const Cursor& cursor);
  void markStale(Item& item);
  void adopt(Item& item);
  void retire(std::unique_ptr<Item> item);

  void runUnitRules();
  std::size_t internedCount() const;

  Program program_;
  ItemMaker maker_;
  /// How many items' writes the environment holds.
  std::size_t boundary_ = 0;
  std::vector<Item*> stale_;
  std::unordered_set<const Item*> itemsWithDiagnostics_;
  std::unordered_set<Item*> lineNumberReaders_;
  bool needsUnitRules_ = true;
  bool wasEdited_ = false;
  std::size_t internedWhenFirstBuilt_ = 0;
  WorkCounters work_;
};

}  // namespace shaderd
