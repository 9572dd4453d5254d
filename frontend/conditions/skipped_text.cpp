#include "frontend/conditions/skipped_text.h"

#include <algorithm>
#include <utility>

namespace shaderd::conditions {

std::optional<SourceRange> skippedBranchAt(const Program& program, const SourceFile& file, std::uint32_t offset) {
  std::optional<SourceRange> skipped;
  for (const Item* item : program.spans.readersAt(file, offset)) {
    const auto holdsOffset = [&](SourceRange range) {
      const Location branch = item->locate(range);
      return branch.file == &file && branch.begin <= offset &&
             (offset < branch.end || (offset == branch.end && offset == file.text.size()));
    };
    const auto found = std::ranges::find_if(item->inactiveRanges, holdsOffset);
    if (found != item->inactiveRanges.end()) {
      const Location branch = item->locate(*found);
      skipped = skipped && skipped->length() < found->length() ? skipped : SourceRange{branch.begin, branch.end};
      continue;
    }
    // A neighbour's span may end at the position, or reach a little past its own text.
    const auto readsOn = [&](const TextSegment& segment) {
      const Location span = segment.span.location();
      return span.file == &file && span.begin <= offset && offset < span.end;
    };
    if (std::ranges::any_of(item->segments, readsOn)) {
      return std::nullopt;
    }
  }
  return skipped;
}

std::vector<SourceRange> findSkippedText(const Program& program, const SourceFile& file) {
  // By offset: how the number of times that the text is read changes there.
  std::vector<std::pair<std::uint32_t, int>> changes;
  const auto count = [&](const Location& location, int change) {
    if (location.file != &file) {
      return;
    }
    if (change > 0 && !changes.empty() && changes.back() == std::pair(location.begin, -1)) {
      changes.back().first = location.end;
    } else {
      changes.emplace_back(location.begin, change);
      changes.emplace_back(location.end, -change);
    }
  };
  for (const auto& item : program.items) {
    for (const TextSegment& segment : item->segments) {
      count(segment.span.location(), 1);
    }
    for (const SourceRange range : item->inactiveRanges) {
      count(item->locate(range), -1);
    }
  }
  changes.emplace_back(file.text.size(), 0);
  std::ranges::sort(changes);
  std::vector<SourceRange> skipped;
  int reads = 0;
  std::uint32_t reached = 0;
  for (const auto& [offset, change] : changes) {
    if (reads <= 0 && reached < offset) {
      (!skipped.empty() && skipped.back().end == reached ? skipped.back() : skipped.emplace_back(SourceRange{reached}))
          .end = offset;
    }
    reads += change;
    reached = offset;
  }
  return skipped;
}

bool holds(std::span<const SourceRange> ranges, std::uint32_t offset) {
  const auto found = std::ranges::upper_bound(ranges, offset, {}, &SourceRange::end);
  return found != ranges.end() && found->begin <= offset;
}

std::vector<SourceRange> intersect(std::span<const SourceRange> first, std::span<const SourceRange> second) {
  std::vector<SourceRange> common;
  while (!first.empty() && !second.empty()) {
    const SourceRange both{std::max(first[0].begin, second[0].begin), std::min(first[0].end, second[0].end)};
    if (both.begin < both.end) {
      common.push_back(both);
    }
    std::span<const SourceRange>& done = first[0].end < second[0].end ? first : second;
    done = done.subspan(1);
  }
  return common;
}

std::vector<SourceRange> subtract(std::span<const SourceRange> first, std::span<const SourceRange> second) {
  std::vector<SourceRange> gaps{{0, UINT32_MAX}};
  for (const SourceRange range : second) {
    gaps.back().end = range.begin;
    gaps.push_back({range.end, UINT32_MAX});
  }
  return intersect(first, gaps);
}

}  // namespace shaderd::conditions
