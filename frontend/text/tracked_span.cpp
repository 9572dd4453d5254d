#include "frontend/text/tracked_span.h"

namespace shaderd {

void SpanTracker::apply(const SourceFile& file, const TextEdit& edit, std::vector<Item*>& touched) {
  const std::uint32_t growth = edit.length - (edit.end - edit.begin);
  const auto moved = [&](std::uint32_t offset) {
    if (offset <= edit.begin) {
      return offset;
    }
    return offset >= edit.end ? offset + growth : edit.begin;
  };
  for (std::size_t slot = 0; slot < locations_.size(); ++slot) {
    Location& location = locations_[slot];
    if (location.end < edit.begin || location.file != &file) {
      continue;
    }
    if (location.begin > edit.end) {
      location.begin += growth;
      location.end += growth;
      continue;
    }
    location.begin = moved(location.begin);
    location.end = moved(location.end);
    if (readers_[slot] != nullptr) {
      touched.push_back(readers_[slot]);
    }
  }
}

std::vector<const Item*> SpanTracker::readersAt(const SourceFile& file, std::uint32_t offset) const {
  std::vector<const Item*> readers;
  for (std::size_t slot = 0; slot < locations_.size(); ++slot) {
    const Location& location = locations_[slot];
    if (location.begin <= offset && offset <= location.end && location.file == &file && readers_[slot] != nullptr) {
      readers.push_back(readers_[slot]);
    }
  }
  return readers;
}

TrackedSpan::TrackedSpan(SpanTracker& tracker, Location location, Item* reader)
    : tracker_(&tracker), slot_(static_cast<std::uint32_t>(tracker.locations_.size())) {
  if (tracker.freeSlots_.empty()) {
    tracker.locations_.push_back(location);
    tracker.readers_.push_back(reader);
    return;
  }
  slot_ = tracker.freeSlots_.back();
  tracker.freeSlots_.pop_back();
  tracker.locations_[slot_] = location;
  tracker.readers_[slot_] = reader;
}

TrackedSpan::~TrackedSpan() {
  if (tracker_ != nullptr) {
    tracker_->locations_[slot_] = {};
    tracker_->freeSlots_.push_back(slot_);
  }
}

}  // namespace shaderd
