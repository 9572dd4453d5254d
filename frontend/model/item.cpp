#include "frontend/model/item.h"

#include <algorithm>

namespace shaderd {

const TextSegment& Item::segmentAt(std::uint32_t offset) const {
  return *(std::ranges::upper_bound(segments, offset, {}, &TextSegment::base) - 1);
}

const MacroUse* Item::macroBehind(SourceRange range) const {
  const auto found = std::ranges::lower_bound(macroUses, range, {}, &MacroUse::range);
  return found != macroUses.end() && found->range == range ? &*found : nullptr;
}

Location Item::locate(SourceRange range) const {
  const TextSegment& segment = segmentAt(range.begin);
  const Location whole = segment.span.location();
  const auto inFile = [&](std::uint32_t offset) { return std::min(whole.begin + (offset - segment.base), whole.end); };
  return {whole.file, inFile(range.begin), inFile(std::max(range.begin, range.end))};
}

std::optional<std::uint32_t> Item::offsetOf(const SourceFile& file, std::uint32_t fileOffset) const {
  for (const TextSegment& segment : segments) {
    const Location whole = segment.span.location();
    if (whole.file == &file && whole.begin <= fileOffset && fileOffset <= whole.end) {
      return segment.base + (fileOffset - whole.begin);
    }
  }
  return std::nullopt;
}

}  // namespace shaderd
