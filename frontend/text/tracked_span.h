// Places in files that follow edits.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "frontend/text/file_system.h"

namespace shaderd {

struct Item;

/// The only store of absolute offsets. They lie in one flat array, so that an edit moves all in one quick pass. While
/// edits stay at one place, they visit only the spans there, and add up a shift for those behind it.
class SpanTracker {
 public:
  /// Moves every span of `file`, and adds to `touched` the readers of those that the edit meets or borders on.
  void apply(const SourceFile& file, const TextEdit& edit, std::vector<Item*>& touched);

  /// The readers of the spans that hold `offset` or end at it, in no particular order.
  std::vector<const Item*> readersAt(const SourceFile& file, std::uint32_t offset) const;

 private:
  friend class TrackedSpan;

  /// Relative to the place of the latest edits.
  enum class Side : std::uint8_t { BeforeOrElsewhere, Near, Behind };

  struct Slot {
    /// Lacks `shift_` if it is `Behind`.
    Location location;
    Item* reader = nullptr;
    Side side = Side::BeforeOrElsewhere;
  };

  Location locationOf(const Slot& slot) const {
    const std::uint32_t shift = slot.side == Side::Behind ? shift_ : 0;
    return {slot.location.file, slot.location.begin + shift, slot.location.end + shift};
  }
  void place(std::uint32_t index, Location location);
  void focusOn(const SourceFile& file, const TextEdit& edit);

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> freeSlots_;

  /// An edit that lies within it meets only spans that are `Near`.
  Location focus_;
  std::vector<std::uint32_t> nearSlots_;
  std::uint32_t shift_ = 0;
};

/// Owns one entry of a `SpanTracker`, which must outlive it.
class TrackedSpan {
 public:
  /// `reader`, if any, is the item that was built from these bytes.
  TrackedSpan(SpanTracker& tracker, Location location, Item* reader);
  TrackedSpan(TrackedSpan&& other) noexcept : tracker_(std::exchange(other.tracker_, nullptr)), slot_(other.slot_) {}
  TrackedSpan& operator=(TrackedSpan&&) = delete;
  ~TrackedSpan();

  Location location() const { return tracker_->locationOf(tracker_->slots_[slot_]); }
  void setEnd(std::uint32_t end) { tracker_->place(slot_, {location().file, location().begin, end}); }

 private:
  SpanTracker* tracker_;
  std::uint32_t slot_;
};

}  // namespace shaderd
