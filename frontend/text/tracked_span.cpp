#include "frontend/text/tracked_span.h"

#include <algorithm>
#include <cassert>

namespace shaderd {
namespace {

/// A large rebuild marks many spans `Near`. Above this count, the next edit classifies all spans again.
constexpr std::size_t kMaxNearSlots = 64;

}  // namespace

void SpanTracker::apply(const SourceFile& file, const TextEdit& edit, std::vector<Item*>& touched) {
  const bool isInFocus = focus_.file == &file && focus_.begin <= edit.begin && edit.end <= focus_.end;
  if (!isInFocus || nearSlots_.size() > kMaxNearSlots) {
    focusOn(file, edit);
  }
  const std::uint32_t growth = edit.length - (edit.end - edit.begin);
  const auto moved = [&](std::uint32_t offset) {
    if (offset <= edit.begin) {
      return offset;
    }
    return offset >= edit.end ? offset + growth : edit.begin;
  };
  for (const std::uint32_t index : nearSlots_) {
    auto& [location, reader, side] = slots_[index];
    if (location.file != &file || location.end < edit.begin) {
      continue;
    }
    if (reader != nullptr && location.begin <= edit.end) {
      touched.push_back(reader);
    }
    location.begin = moved(location.begin);
    location.end = moved(location.end);
  }
  shift_ += growth;
  focus_.end += growth;
}

void SpanTracker::focusOn(const SourceFile& file, const TextEdit& edit) {
  focus_ = {&file, 0, INT32_MAX};
  nearSlots_.clear();
  for (std::uint32_t index = 0; index < slots_.size(); ++index) {
    Slot& slot = slots_[index];
    slot.location = locationOf(slot);
    slot.side = Side::BeforeOrElsewhere;
    if (slot.location.file != &file) {
      continue;
    }
    if (slot.location.end < edit.begin) {
      focus_.begin = std::max(focus_.begin, slot.location.end + 1);
    } else if (slot.location.begin > edit.end) {
      focus_.end = std::min(focus_.end, slot.location.begin - 1);
      slot.side = Side::Behind;
    } else {
      place(index, slot.location);
    }
  }
  shift_ = 0;
}

void SpanTracker::place(std::uint32_t index, Location location) {
  slots_[index].location = location;
  if (std::exchange(slots_[index].side, Side::Near) != Side::Near) {
    nearSlots_.push_back(index);
  }
}

std::vector<const Item*> SpanTracker::readersAt(const SourceFile& file, std::uint32_t offset) const {
  std::vector<const Item*> readers;
  const auto covers = [&](const Slot& slot) {
    const Location location = locationOf(slot);
    return location.begin <= offset && offset <= location.end && location.file == &file;
  };
  const auto consider = [&](const Slot& slot) {
    if (covers(slot) && slot.reader != nullptr) {
      readers.push_back(slot.reader);
    }
  };
  if (focus_.file == &file && focus_.begin <= offset && offset <= focus_.end) {
    assert(std::ranges::none_of(slots_, [&](const Slot& slot) { return slot.side != Side::Near && covers(slot); }));
    std::ranges::for_each(nearSlots_, [&](std::uint32_t index) { consider(slots_[index]); });
  } else {
    std::ranges::for_each(slots_, consider);
  }
  return readers;
}

TrackedSpan::TrackedSpan(SpanTracker& tracker, Location location, Item* reader)
    : tracker_(&tracker), slot_(static_cast<std::uint32_t>(tracker.slots_.size())) {
  if (tracker.freeSlots_.empty()) {
    tracker.slots_.emplace_back();
  } else {
    slot_ = tracker.freeSlots_.back();
    tracker.freeSlots_.pop_back();
  }
  tracker.slots_[slot_].reader = reader;
  tracker.place(slot_, location);
}

TrackedSpan::~TrackedSpan() {
  if (tracker_ != nullptr) {
    tracker_->slots_[slot_].location.file = nullptr;
    tracker_->freeSlots_.push_back(slot_);
  }
}

}  // namespace shaderd
