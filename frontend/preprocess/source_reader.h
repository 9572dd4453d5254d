// Reads the tokens of a unit's files for one item at a time, and keeps account of where they came from.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <utility>

#include "frontend/environment/item_builder.h"
#include "frontend/lex/lexer.h"

namespace shaderd {

/// A boundary between items: with the environment, all that is needed to go on from there.
struct ReadPosition {
  const SourceFile* file = nullptr;
  std::uint32_t offset = 0;
  bool startsLine = true;
  std::shared_ptr<const DirectiveFrame> frames;

  static ReadPosition startOf(const Item& item);
};

bool areSameFrames(const DirectiveFrame* first, const DirectiveFrame* second);
/// Whether reading on from both would give the same.
bool isSameCursor(const ReadPosition& first, const ReadPosition& second);
/// Whether `first` comes no later than `second` in the preprocessed text.
bool isNoLaterThan(const ReadPosition& first, const ReadPosition& second);

class SourceReader {
 public:
  explicit SourceReader(ItemBuilder& builder) : builder_(builder) {}

  void begin(ReadPosition cursor);
  /// Closes the item's last segment.
  ReadPosition end();

  Lexer& lexer() {
    if (!isOpen_) {
      openSegment();
    }
    return lexer_;
  }
  const SourceFile& file() const { return *cursor_.file; }
  const DirectiveFrame* innermostFrame() const { return cursor_.frames.get(); }

  void pushFrame(DirectiveFrame::Kind kind, Location directive, bool sawElse = false);
  void popFrame() { cursor_.frames = cursor_.frames->parent; }

  /// Goes on in another file, and later at the end of `directive`.
  void enterFile(const std::shared_ptr<const SourceFile>& file, DirectiveFrame::Kind kind, SourceRange directive);
  /// Returns to the includer. The innermost frame must be the file's.
  void leaveFile();

  Location locate(SourceRange range);
  /// A range for a place that the item did not read, such as the `#if` of an earlier item. Ends the present segment.
  SourceRange borrow(Location location);
  /// Counts from one, and makes the item depend on it.
  std::uint32_t physicalLine(std::uint32_t offset);

  using Files = std::unordered_map<const SourceFile*, std::shared_ptr<const SourceFile>>;
  void retain(const std::shared_ptr<const SourceFile>& file) { files_.try_emplace(file.get(), file); }
  bool hasRead(const SourceFile& file) const { return files_.contains(&file); }
  /// Hands over the files that were read so far.
  Files releaseFiles() { return std::exchange(files_, {}); }

 private:
  void openSegment();
  void closeSegment();
  void addSegment(Location location);

  ItemBuilder& builder_;
  /// While a segment is open, its offset is that of the segment's start.
  ReadPosition cursor_;
  Lexer lexer_;
  bool isOpen_ = false;
  std::uint32_t base_ = 0;
  Files files_;
};

}  // namespace shaderd
