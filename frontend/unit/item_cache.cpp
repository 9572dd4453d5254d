#include "frontend/unit/item_cache.h"

#include <algorithm>
#include <map>
#include <utility>

namespace shaderd {
namespace {

/// The items that are kept for one position.
constexpr std::size_t kMaxAlternatives = 8;
/// An item weighs this much besides its tokens.
constexpr std::int64_t kEmptyItemWeight = 12;

/// The cache may be all that keeps a file's text in memory.
std::size_t weightOf(const SourceFile& file) {
  constexpr std::size_t kBytesPerToken = 64;
  return 1 + file.text.size() / kBytesPerToken;
}

bool isConditional(const DirectiveFrame* frame) {
  return frame != nullptr && frame->kind == DirectiveFrame::Kind::Conditional;
}

Fingerprint fingerprintOfConditionals(const DirectiveFrame* frame) {
  Fingerprint fingerprint = 0;
  for (; isConditional(frame); frame = frame->parent.get()) {
    const Location directive = frame->span.location();
    fingerprint = mixFingerprint(fingerprint, std::uint64_t{directive.begin} << 32 | std::uint64_t{directive.end} << 1 |
                                                  (frame->sawElse ? 1 : 0));
  }
  return fingerprint;
}

}  // namespace

void ItemCache::put(std::unique_ptr<Item> item, const ReadPosition& next,
                    const std::shared_ptr<const SourceFile>& file) {
  const TextSegment& segment = item->segments.front();
  const Location text = segment.span.location();
  Entry entry{.furthest = text.end, .end = next.offset, .endsLine = next.startsLine, .generation = generation_};
  const bool isSelfContained = item->segments.size() == 1 && item->inclusions.empty() && next.file == text.file;
  if (!isSelfContained || !describeEnd(segment.frames.get(), next.frames.get(), entry)) {
    return;
  }
  entry.conditionals = fingerprintOfConditionals(segment.frames.get());
  entry.weight = static_cast<std::uint32_t>(kEmptyItemWeight + item->spending[Budget::Tokens] +
                                            item->spending[Budget::InstantiatedCode]);
  item->segments.clear();
  entry.item = std::move(item);

  if (find(*file) == nullptr) {
    recent_ = &(files_[file.get()] = {.file = file, .weight = weightOf(*file)});
    weight_ += recent_->weight;
  }
  recent_->furthest = std::max(recent_->furthest, entry.furthest);
  std::vector<Entry>& alternatives = recent_->entries[text.begin];
  if (alternatives.size() == kMaxAlternatives) {
    weight_ -= alternatives.front().weight;
    alternatives.erase(alternatives.begin());
  }
  weight_ += entry.weight;
  alternatives.push_back(std::move(entry));
}

/// Returns false if the item enters or leaves a file.
bool ItemCache::describeEnd(const DirectiveFrame* before, const DirectiveFrame* after, Entry& entry) {
  if (before == after) {
    return true;
  }
  const auto listConditionals = [](const DirectiveFrame*& frame) {
    std::vector<OpenConditional> open;
    for (; isConditional(frame); frame = frame->parent.get()) {
      open.push_back({frame->span.location(), frame->sawElse});
    }
    std::ranges::reverse(open);
    return open;
  };
  const std::vector<OpenConditional> openBefore = listConditionals(before);
  const std::vector<OpenConditional> openAfter = listConditionals(after);
  const auto [firstClosed, firstOpened] = std::ranges::mismatch(openBefore, openAfter);
  entry.closedCount = static_cast<std::uint32_t>(openBefore.end() - firstClosed);
  entry.opened.assign(firstOpened, openAfter.end());
  return areSameFrames(before, after);
}

std::unique_ptr<Item> ItemCache::take(ReadPosition& cursor) {
  FileEntries* cached = find(*cursor.file);
  if (cached == nullptr) {
    return nullptr;
  }
  const auto found = cached->entries.find(cursor.offset);
  if (found == cached->entries.end()) {
    return nullptr;
  }
  std::vector<Entry>& alternatives = found->second;
  const Fingerprint conditionals = fingerprintOfConditionals(cursor.frames.get());
  for (auto entry = alternatives.end(); entry != alternatives.begin();) {
    --entry;
    const Item& item = *entry->item;
    if (entry->conditionals == conditionals && item.startsLine == cursor.startsLine &&
        builder_.environment().satisfies(item.dependencies) && builder_.charge(item)) {
      seat(*entry, cursor);
      weight_ -= entry->weight;
      std::unique_ptr<Item> taken = std::move(entry->item);
      alternatives.erase(entry);
      return taken;
    }
  }
  return nullptr;
}

void ItemCache::seat(Entry& entry, ReadPosition& cursor) {
  SpanTracker& spans = builder_.program().spans;
  TrackedSpan text(spans, {cursor.file, cursor.offset, entry.furthest}, entry.item.get());
  entry.item->segments.push_back({0, std::move(text), cursor.frames});
  cursor.offset = entry.end;
  cursor.startsLine = entry.endsLine;
  for (std::uint32_t closed = 0; closed < entry.closedCount; ++closed) {
    cursor.frames = cursor.frames->parent;
  }
  for (const OpenConditional& open : entry.opened) {
    cursor.frames = std::make_shared<const DirectiveFrame>(DirectiveFrame{
        DirectiveFrame::Kind::Conditional, open.sawElse, TrackedSpan(spans, open.directive, nullptr), cursor.frames});
  }
}

void ItemCache::dropFrom(const SourceFile& file, std::uint32_t offset) {
  if (FileEntries* cached = find(file); cached != nullptr && offset <= cached->furthest) {
    dropIf(*cached, [offset](const Entry& entry) { return offset <= entry.furthest; });
  }
}

void ItemCache::dropFrom(std::string_view path, std::uint32_t offset) {
  for (const auto& [file, cached] : files_) {
    if (file->path == path) {
      dropFrom(*file, offset);
    }
  }
}

void ItemCache::trim() {
  ++generation_;
  if (weight_ <= kMaxWeight) {
    return;
  }
  std::map<std::uint64_t, std::size_t> weights;
  for (const auto& [file, cached] : files_) {
    std::uint64_t latest = 0;
    for (const auto& [offset, alternatives] : cached.entries) {
      for (const Entry& entry : alternatives) {
        weights[entry.generation] += entry.weight;
        latest = std::max(latest, entry.generation);
      }
    }
    weights[latest] += cached.weight;
  }
  // Making room for many at once pays for the walk.
  std::size_t remaining = weight_;
  auto oldestKept = weights.begin();
  for (; remaining > kMaxWeight / 4 * 3; ++oldestKept) {
    remaining -= oldestKept->second;
  }
  const std::uint64_t firstKept = oldestKept != weights.end() ? oldestKept->first : generation_;
  for (auto& [file, cached] : files_) {
    dropIf(cached, [firstKept](const Entry& entry) { return entry.generation < firstKept; });
    weight_ -= cached.entries.empty() ? cached.weight : 0;
  }
  recent_ = nullptr;
  std::erase_if(files_, [](const auto& cached) { return cached.second.entries.empty(); });
}

ItemCache::FileEntries* ItemCache::find(const SourceFile& file) {
  if (recent_ == nullptr || recent_->file.get() != &file) {
    const auto found = files_.find(&file);
    recent_ = found != files_.end() ? &found->second : nullptr;
  }
  return recent_;
}

template <typename Predicate>
void ItemCache::dropIf(FileEntries& cached, const Predicate& isDropped) {
  cached.furthest = 0;
  for (auto& [offset, alternatives] : cached.entries) {
    for (const Entry& entry : alternatives) {
      if (isDropped(entry)) {
        weight_ -= entry.weight;
      } else {
        cached.furthest = std::max(cached.furthest, entry.furthest);
      }
    }
    std::erase_if(alternatives, isDropped);
  }
  std::erase_if(cached.entries, [](const auto& position) { return position.second.empty(); });
}

}  // namespace shaderd
