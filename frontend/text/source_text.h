// The UTF-8 text of a file, cheap to edit at any size.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shaderd {

/// The bytes [begin, end) became `length` other bytes.
struct TextEdit {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t length = 0;
  bool changesLineCount = false;
};

/// A gap buffer with a line index: an edit costs the distance from the previous one, not the file's size.
/// Lines end in LF, CR LF or CR, and count from zero.
///
/// Reading an edited text moves the gap, so only a text that was never edited may be shared between threads.
class SourceText {
 public:
  explicit SourceText(std::string text = {}) : bytes_(std::move(text)) {}

  /// Offsets are clamped to the text. Invalidates all views.
  TextEdit replace(std::uint32_t begin, std::uint32_t end, std::string_view text);

  std::uint32_t size() const { return static_cast<std::uint32_t>(bytes_.size()) - gapLength_; }
  /// The text from `offset` on, followed by a NUL. Views stay valid until the next `replace`.
  std::string_view from(std::uint32_t offset) const;
  std::string_view slice(std::uint32_t begin, std::uint32_t end) const { return from(begin).substr(0, end - begin); }
  std::string_view all() const { return from(0); }

  std::uint32_t lineCount() const;
  std::uint32_t lineOf(std::uint32_t offset) const;
  /// `size()` for a line past the last.
  std::uint32_t lineStart(std::uint32_t line) const;
  /// Without its line end.
  std::string_view line(std::uint32_t line) const;

 private:
  /// On the first question about lines, or before the first edit. Compiling a valid shader needs neither.
  void indexLines() const;
  std::uint32_t indexedStart(std::uint32_t line) const {
    return lineStarts_[line] + (line >= firstShiftedLine_ ? shift_ : 0);
  }
  char at(std::uint32_t offset) const { return bytes_[offset < gapBegin_ ? offset : offset + gapLength_]; }
  bool startsLine(std::uint32_t offset) const;
  void moveGap(std::uint32_t offset) const;
  void moveShift(std::uint32_t line);

  mutable std::string bytes_;
  mutable std::uint32_t gapBegin_ = 0;
  std::uint32_t gapLength_ = 0;

  /// The entries from `firstShiftedLine_` on are yet to have `shift_` added, modulo 2^32.
  mutable std::vector<std::uint32_t> lineStarts_;
  std::unique_ptr<std::once_flag> indexing_ = std::make_unique<std::once_flag>();
  std::uint32_t firstShiftedLine_ = 0;
  std::uint32_t shift_ = 0;
};

}  // namespace shaderd
