// Items that a unit's present root does not use, kept for the roots and defines that follow.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/preprocess/source_reader.h"

namespace shaderd {

/// An item depends on its text, on what it read from the environment, and on the conditionals that are open in its own
/// file. So one that lies in a single file and includes nothing serves any includer in which those are the same.
///
/// A cached item has no segments, and so costs an edit nothing: it gets one again when it is taken.
class ItemCache {
 public:
  /// The weight above which `trim` drops items.
  static constexpr std::size_t kMaxWeight = 1'000'000;

  explicit ItemCache(ItemBuilder& builder) : builder_(builder) {}

  /// Keeps an item if it can serve again. `next` is where it ends, and `file` is the one that it starts in.
  void put(std::unique_ptr<Item> item, const ReadPosition& next, const std::shared_ptr<const SourceFile>& file);
  /// An item that is right at `cursor` in the present environment, or null. Moves the cursor to its end.
  std::unique_ptr<Item> take(ReadPosition& cursor);

  /// Drops the items of `file` that reach `offset` or lie behind it.
  void dropFrom(const SourceFile& file, std::uint32_t offset);
  void dropFrom(std::string_view path, std::uint32_t offset);
  /// Drops the items that have gone unused for longest, if there are too many, and starts a new generation.
  void trim();

  /// Its size in tokens, or what takes as much memory.
  std::size_t weight() const { return weight_; }

 private:
  struct OpenConditional {
    Location directive;
    bool sawElse = false;

    bool operator==(const OpenConditional&) const = default;
  };

  struct Entry {
    std::unique_ptr<Item> item;
    /// Of the conditionals that are open in its file before it.
    Fingerprint conditionals = 0;
    /// The end of the text that it looked at, and where the next item starts.
    std::uint32_t furthest = 0;
    std::uint32_t end = 0;
    bool endsLine = false;
    /// It closes this many conditionals, and then opens these, the outermost first.
    std::uint32_t closedCount = 0;
    std::vector<OpenConditional> opened;
    std::uint32_t weight = 0;
    std::uint64_t generation = 0;
  };

  struct FileEntries {
    /// Keeps the address from being that of another file.
    std::shared_ptr<const SourceFile> file;
    std::size_t weight = 0;
    /// By offset, the latest last.
    std::unordered_map<std::uint32_t, std::vector<Entry>> entries;
    /// No entry looked further.
    std::uint32_t furthest = 0;
  };

  FileEntries* find(const SourceFile& file);
  static bool describeEnd(const DirectiveFrame* before, const DirectiveFrame* after, Entry& entry);
  void seat(Entry& entry, ReadPosition& cursor);
  template <typename Predicate>
  void dropIf(FileEntries& cached, const Predicate& isDropped);

  ItemBuilder& builder_;
  std::unordered_map<const SourceFile*, FileEntries> files_;
  /// The last that was found. Neighbouring items are mostly of one file.
  FileEntries* recent_ = nullptr;
  std::size_t weight_ = 0;
  std::uint64_t generation_ = 0;
};

}  // namespace shaderd
