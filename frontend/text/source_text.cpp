#include "frontend/text/source_text.h"

#include <algorithm>
#include <cstring>

namespace shaderd {

void SourceText::indexLines() const {
  const std::string_view bytes = bytes_;
  lineStarts_ = {0};
  for (std::size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1)) {
    lineStarts_.push_back(static_cast<std::uint32_t>(at + 1));
  }
  // A search for one character is much quicker than one for either, and few files have a carriage return by itself.
  const std::ptrdiff_t afterLineFeeds = std::ssize(lineStarts_);
  for (std::size_t at = bytes.find('\r'); at != std::string_view::npos; at = bytes.find('\r', at + 1)) {
    if (bytes_[at + 1] != '\n') {
      lineStarts_.push_back(static_cast<std::uint32_t>(at + 1));
    }
  }
  std::inplace_merge(lineStarts_.begin(), lineStarts_.begin() + afterLineFeeds, lineStarts_.end());
}

std::uint32_t SourceText::lineCount() const {
  std::call_once(*indexing_, &SourceText::indexLines, this);
  return static_cast<std::uint32_t>(lineStarts_.size());
}

TextEdit SourceText::replace(std::uint32_t begin, std::uint32_t end, std::string_view text) {
  end = std::min(end, size());
  begin = std::min(begin, end);
  const auto length = static_cast<std::uint32_t>(text.size());

  // Whether a line starts at an offset depends on the bytes on both sides of it, so both ends are looked at again.
  const std::uint32_t firstLine = begin == 0 ? 1 : lineOf(begin - 1) + 1;
  const std::uint32_t endLine = lineOf(end) + 1;
  moveShift(endLine);

  moveGap(begin);
  gapLength_ += end - begin;
  if (gapLength_ < length) {
    const std::uint32_t extra = length + size() / 16 + 256;
    bytes_.insert(gapBegin_, extra, '\0');
    gapLength_ += extra;
  }
  text.copy(bytes_.data() + gapBegin_, length);
  gapBegin_ += length;
  gapLength_ -= length;

  std::vector<std::uint32_t> starts;
  for (std::uint32_t offset = std::max(begin, 1U); offset <= begin + length; ++offset) {
    if (startsLine(offset)) {
      starts.push_back(offset);
    }
  }
  const auto position = lineStarts_.erase(lineStarts_.begin() + firstLine, lineStarts_.begin() + endLine);
  lineStarts_.insert(position, starts.begin(), starts.end());
  firstShiftedLine_ = firstLine + static_cast<std::uint32_t>(starts.size());
  shift_ += length - (end - begin);
  return {begin, end, length, firstShiftedLine_ != endLine};
}

std::string_view SourceText::from(std::uint32_t offset) const {
  offset = std::min(offset, size());
  // The gap only ever moves down here, which leaves the bytes behind it, and so every earlier view, in place.
  if (offset < gapBegin_) {
    moveGap(offset);
  }
  return std::string_view(bytes_).substr(offset + gapLength_);
}

std::uint32_t SourceText::lineOf(std::uint32_t offset) const {
  std::uint32_t low = 0;
  std::uint32_t high = lineCount();
  while (high - low > 1) {
    const std::uint32_t middle = low + (high - low) / 2;
    (indexedStart(middle) <= offset ? low : high) = middle;
  }
  return low;
}

std::uint32_t SourceText::lineStart(std::uint32_t line) const {
  return line < lineCount() ? indexedStart(line) : size();
}

std::string_view SourceText::line(std::uint32_t line) const {
  std::string_view text = slice(lineStart(line), lineStart(line + 1));
  while (text.ends_with('\n') || text.ends_with('\r')) {
    text.remove_suffix(1);
  }
  return text;
}

bool SourceText::startsLine(std::uint32_t offset) const {
  const char before = at(offset - 1);
  return before == '\n' || (before == '\r' && (offset == size() || at(offset) != '\n'));
}

void SourceText::moveGap(std::uint32_t offset) const {
  char* bytes = bytes_.data();
  if (offset < gapBegin_) {
    std::memmove(bytes + offset + gapLength_, bytes + offset, gapBegin_ - offset);
  } else {
    std::memmove(bytes + gapBegin_, bytes + gapBegin_ + gapLength_, offset - gapBegin_);
  }
  gapBegin_ = offset;
}

void SourceText::moveShift(std::uint32_t line) {
  for (; firstShiftedLine_ < line; ++firstShiftedLine_) {
    lineStarts_[firstShiftedLine_] += shift_;
  }
  while (firstShiftedLine_ > line) {
    lineStarts_[--firstShiftedLine_] -= shift_;
  }
}

}  // namespace shaderd
