// Places in files that follow edits.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "frontend/text/file_system.h"

namespace shaderd {

struct Item;

/// The only store of absolute offsets. They lie in one flat array, so that an edit moves all in one quick pass.
class SpanTracker {
 public:
  /// Moves every span of `file`, and adds to `touched` the readers of those that the edit meets or borders on.
  void apply(const SourceFile& file, const TextEdit& edit, std::vector<Item*>& touched);

  /// The readers of the spans that hold `offset` or end at it, in no particular order.
  std::vector<const Item*> readersAt(const SourceFile& file, std::uint32_t offset) const;

 private:
  friend class TrackedSpan;

  std::vector<Location> locations_;
  std::vector<Item*> readers_;
  std::vector<std::uint32_t> freeSlots_;
};

/// Owns one entry of a `SpanTracker`, which must outlive it.
class TrackedSpan {
 public:
  /// `reader`, if any, is the item that was built from these bytes.
  TrackedSpan(SpanTracker& tracker, Location location, Item* reader);
  TrackedSpan(TrackedSpan&& other) noexcept : tracker_(std::exchange(other.tracker_, nullptr)), slot_(other.slot_) {}
  TrackedSpan& operator=(TrackedSpan&&) = delete;
  ~TrackedSpan();

  const Location& location() const { return tracker_->locations_[slot_]; }
  void setEnd(std::uint32_t end) { tracker_->locations_[slot_].end = end; }

 private:
  SpanTracker* tracker_;
  std::uint32_t slot_;
};

}  // namespace shaderd
