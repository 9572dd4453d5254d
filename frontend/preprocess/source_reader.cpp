#include "frontend/preprocess/source_reader.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "frontend/lex/characters.h"

namespace shaderd {
namespace {

/// Positions in each file on the way down from the root. An included file sorts just before the end of its directive.
std::vector<std::int64_t> pathTo(const ReadPosition& cursor) {
  std::vector<std::int64_t> path{2 * std::int64_t{cursor.offset}};
  for (const DirectiveFrame* frame = cursor.frames.get(); frame != nullptr; frame = frame->parent.get()) {
    if (frame->kind != DirectiveFrame::Kind::Conditional) {
      path.push_back(2 * std::int64_t{frame->span.location().end} - 1);
    }
  }
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace

ReadPosition ReadPosition::startOf(const Item& item) {
  const TextSegment& first = item.segments.front();
  return {first.span.location().file, first.span.location().begin, item.startsLine, first.frames};
}

bool areSameFrames(const DirectiveFrame* first, const DirectiveFrame* second) {
  for (; first != second; first = first->parent.get(), second = second->parent.get()) {
    if (first == nullptr || second == nullptr || first->kind != second->kind || first->sawElse != second->sawElse ||
        first->span.location() != second->span.location()) {
      return false;
    }
  }
  return true;
}

bool isSameCursor(const ReadPosition& first, const ReadPosition& second) {
  return first.file == second.file && first.offset == second.offset && first.startsLine == second.startsLine &&
         areSameFrames(first.frames.get(), second.frames.get());
}

bool isNoLaterThan(const ReadPosition& first, const ReadPosition& second) {
  return first.frames == second.frames ? first.offset <= second.offset : pathTo(first) <= pathTo(second);
}

void SourceReader::begin(ReadPosition cursor) {
  cursor_ = std::move(cursor);
  base_ = 0;
  builder_.item().startsLine = cursor_.startsLine;
  openSegment();
}

ReadPosition SourceReader::end() {
  closeSegment();
  return std::move(cursor_);
}

void SourceReader::pushFrame(DirectiveFrame::Kind kind, Location directive, bool sawElse) {
  TrackedSpan span(builder_.program().spans, directive, nullptr);
  cursor_.frames =
      std::make_shared<const DirectiveFrame>(DirectiveFrame{kind, sawElse, std::move(span), cursor_.frames});
}

void SourceReader::enterFile(const std::shared_ptr<const SourceFile>& file, DirectiveFrame::Kind kind,
                             SourceRange directive) {
  pushFrame(kind, locate(directive));
  closeSegment();
  retain(file);
  cursor_ = {file.get(), 0, true, cursor_.frames};
}

void SourceReader::leaveFile() {
  closeSegment();
  const Location directive = cursor_.frames->span.location();
  cursor_ = {directive.file, directive.end, true, cursor_.frames->parent};
}

Location SourceReader::locate(SourceRange range) {
  if (!isOpen_ || range.begin < base_) {
    return builder_.item().locate(range);
  }
  return {cursor_.file, cursor_.offset + range.begin - base_, cursor_.offset + range.end - base_};
}

SourceRange SourceReader::borrow(Location location) {
  closeSegment();
  addSegment(location);
  const SourceRange range{base_, base_ + location.end - location.begin};
  base_ = range.end + 1;
  return range;
}

std::uint32_t SourceReader::physicalLine(std::uint32_t offset) {
  builder_.item().dependencies.readsLineNumber = true;
  const Location location = locate({offset, offset});
  return location.file->text.lineOf(location.begin) + 1;
}

void SourceReader::openSegment() {
  addSegment({cursor_.file, cursor_.offset, cursor_.offset});
  const std::string_view text = cursor_.file->text.from(cursor_.offset);
  const std::uint32_t skipped = cursor_.offset == 0 ? lengthOfByteOrderMark(text) : 0;
  lexer_ = Lexer(builder_.program().names, text.substr(skipped), base_ + skipped, cursor_.startsLine);
  isOpen_ = true;
}

void SourceReader::closeSegment() {
  if (!std::exchange(isOpen_, false)) {
    return;
  }
  builder_.item().segments.back().span.setEnd(cursor_.offset + lexer_.furthestOffset() - base_);
  cursor_.offset += lexer_.offset() - base_;
  cursor_.startsLine = lexer_.startsLine();
  // The gap keeps the end of one segment apart from the start of the next.
  base_ = lexer_.furthestOffset() + 1;
}

void SourceReader::addSegment(Location location) {
  Item& item = builder_.item();
  item.segments.push_back({base_, TrackedSpan(builder_.program().spans, location, &item), cursor_.frames});
}

}  // namespace shaderd
