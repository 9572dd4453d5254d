#include "server/project/inference/markers.h"

#include <algorithm>
#include <bit>

#include "server/project/inference/line_markers.h"

namespace shaderd::server {
namespace {

constexpr Marker kEndsInComment = Marker::Count;

}  // namespace

const ScannedDirective* Markers::first(ScannedDirective::Kind kind) const {
  const auto directive = std::ranges::find(directives, kind, &ScannedDirective::kind);
  return directive == directives.end() ? nullptr : &*directive;
}

MarkerTracker::MarkerTracker(const SourceText& text) : lines_(text.lineCount()) {
  rescan(text, 0, text.lineCount());
}

bool MarkerTracker::noteEdit(const SourceText& text, const TextEdit& edit) {
  // An edit next to a carriage return can join or part line ends, so the line before it counts as touched.
  const std::uint32_t first = text.lineOf(edit.begin > 0 ? edit.begin - 1 : 0);
  const std::uint32_t end = text.lineOf(edit.begin + edit.length) + 1;
  const std::int64_t addedLines = std::int64_t{text.lineCount()} - std::ssize(lines_);
  const auto oldEnd = static_cast<std::uint32_t>(end - addedLines);

  // The last touched line keeps its entry, whose comment state tells `rescan` whether it may stop there.
  for (std::int64_t removed = 0; removed < -addedLines; ++removed) {
    count(lines_[first + removed], -1);
  }
  const auto firstLine = lines_.begin() + first;
  addedLines < 0 ? lines_.erase(firstLine, firstLine - addedLines) : lines_.insert(firstLine, addedLines, {});

  if (addedLines != 0) {
    for (PlacedDirective& placed : directives_) {
      placed.line = placed.line >= oldEnd ? placed.line + addedLines : std::min(placed.line, first);
    }
  }
  return rescan(text, first, end);
}

bool MarkerTracker::rescan(const SourceText& text, std::uint32_t first, std::uint32_t end) {
  std::vector<PlacedDirective> found;
  LineScanner scanner(first > 0 && lines_[first - 1].has(kEndsInComment));
  std::uint32_t line = first;
  for (bool isInStep = false; line < lines_.size() && (line < end || !isInStep); ++line) {
    MarkerSet markers = scanner.scan(text.line(line));
    for (ScannedDirective& directive : scanner.directives()) {
      found.push_back({line, std::move(directive)});
    }
    isInStep = lines_[line].has(kEndsInComment) == scanner.isInComment();
    markers.set(kEndsInComment, scanner.isInComment());
    count(lines_[line], -1);
    count(markers, 1);
    lines_[line] = markers;
  }
  linesScanned_ = line - first;

  const MarkerSet before = markers_.found;
  for (std::size_t marker = 0; marker < counts_.size(); ++marker) {
    markers_.found.set(static_cast<Marker>(marker), counts_[marker] > 0);
  }
  const auto old = std::ranges::lower_bound(directives_, first, {}, &PlacedDirective::line);
  const auto oldEnd = std::ranges::lower_bound(directives_, line, {}, &PlacedDirective::line);
  const bool keepsDirectives = std::ranges::equal(old, oldEnd, found.begin(), found.end(), {},
                                                  &PlacedDirective::directive, &PlacedDirective::directive);
  directives_.insert(directives_.erase(old, oldEnd), found.begin(), found.end());
  return (!keepsDirectives && gatherDirectives()) || before != markers_.found;
}

bool MarkerTracker::gatherDirectives() {
  Markers gathered{.found = markers_.found};
  for (const auto& [line, directive] : directives_) {
    if (!directive.isClue()) {
      gathered.directives.push_back(directive);
    } else if (const auto place = std::ranges::lower_bound(gathered.clues, directive);
               place == gathered.clues.end() || *place != directive) {
      gathered.clues.insert(place, directive);
    }
  }
  const bool differs = gathered != markers_;
  markers_ = std::move(gathered);
  return differs;
}

void MarkerTracker::count(MarkerSet line, int change) {
  line.clear(kEndsInComment);
  for (std::uint64_t bits = line.bits(); bits != 0; bits &= bits - 1) {
    counts_[std::countr_zero(bits)] += change;
  }
}

}  // namespace shaderd::server
