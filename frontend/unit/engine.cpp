// The heart of the engine is `rebuildFrom`, which merges two sequences by their places in the text: the old items from
// the first stale one on, and the items that a cold check would make. The *cursor* is where the next of those starts.
// An old item that starts at the cursor is kept if its reads still hold; one that the cursor has passed is dropped; and
// where none fits, a new one is obtained. The two are *in step* once an old item starts at the cursor in the very
// environment that it had, since all later ones then do too.
//
// A *summary* is a fingerprint of what the rules about the whole unit see of the dropped items, or of the new ones. The
// *boundary* is the number of items whose writes the environment holds.
#include "frontend/unit/engine.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

#include "frontend/sema/unit_context.h"

namespace shaderd {
namespace {

/// Adds what whole-unit rules see of an item besides its declarations. Its environment says which of those precede it.
Fingerprint withSummary(Fingerprint summary, const Item& item) {
  const bool hasNone = item.facts.empty() && item.moduleAnnotations.empty();
  return hasNone ? summary : fingerprintOf(summary, item.environment, item.facts, item.moduleAnnotations);
}

Program& initialized(Program& program, std::shared_ptr<const SourceFile> root, Options options) {
  program.root = std::move(root);
  program.options = std::move(options);
  return program;
}

}  // namespace

Unit::Engine::Engine(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files)
    : maker_(initialized(program_, std::move(root), std::move(options)), files) {
  program_.items.push_back(makePlaceholder({program_.root.get()}));
}

bool Unit::Engine::canServe(const Options& options) const {
  const auto fixedPart = [](Options whole) {
    whole.stage = Stage::Any;
    whole.entryPoint.clear();
    whole.defines.clear();
    whole.pinnedMacros.clear();
    whole.forcedBranches.clear();
    whole.preamble.clear();
    return whole;
  };
  return fixedPart(options) == fixedPart(program_.options);
}

void Unit::Engine::rest() {
  moveEnvironmentTo(0);
  // The cache is trimmed before the latest items join it, so that they stay however many they are.
  cache_.trim();
  const SourceReader::Files files = maker_.reader().releaseFiles();
  Items& items = program_.items;
  const std::shared_ptr<const SourceFile>* file = &program_.root;
  stale_.clear();
  for (std::size_t index = 0; index < items.size(); ++index) {
    Item& item = *items[index];
    retire(item);
    // The first item holds the options, and the last one knows that the text ends.
    if (index > 0 && index + 1 < items.size() && !item.isStale) {
      const SourceFile* start = item.segments.front().span.location().file;
      file = file->get() == start ? file : &files.at(start);
      cache_.put(std::move(items[index]), ReadPosition::startOf(*items[index + 1]), *file);
    }
  }
  items.clear();
  dropForcedItems();
  program_.linkage = {};
  program_.root.reset();
}

void Unit::Engine::retarget(std::shared_ptr<const SourceFile> root, Options options, FileSystem& files) {
  initialized(program_, std::move(root), std::move(options));
  if (const std::optional<std::uint32_t> changed = maker_.retarget(files)) {
    cache_.dropFrom(*program_.preamble, *changed);
  }
  dropForcedItems();
  program_.items.push_back(makePlaceholder({program_.root.get()}));
  needsUnitRules_ = true;
  wasEdited_ = false;
  internedWhenFirstBuilt_ = 0;
}

void Unit::Engine::dropForcedItems() {
  for (const ForcedBranch& forced : program_.options.forcedBranches) {
    cache_.dropFrom(forced.path, forced.offset);
  }
}

void Unit::Engine::noteEdit(const SourceFile& file, const TextEdit& edit) {
  followEdit(program_.options.forcedBranches, file, edit);
  cache_.dropFrom(file, edit.begin);
  if (!reads(file)) {
    return;
  }
  wasEdited_ = true;
  std::vector<Item*> touched;
  if (isCutShort()) {
    touched.push_back(program_.items.front().get());
  }
  program_.spans.apply(file, edit, touched);
  if (edit.changesLineCount) {
    const auto followsEdit = [&](const TextSegment& segment) {
      return segment.span.location().file == &file && segment.span.location().end >= edit.begin;
    };
    std::ranges::copy_if(lineNumberReaders_, std::back_inserter(touched),
                         [&](const Item* item) { return std::ranges::any_of(item->segments, followsEdit); });
  }
  for (Item* item : touched) {
    markStale(*item);
  }
}

void Unit::Engine::noteFileSystemChanged() {
  wasEdited_ = true;
  for (const std::unique_ptr<Item>& item : program_.items) {
    if (!item->inclusions.empty()) {
      markStale(*item);
    }
  }
}

bool Unit::Engine::update(const std::atomic<bool>* isCancelled) {
  work_ = {};
  while (!stale_.empty()) {
    if (isCancelled != nullptr && *isCancelled) {
      return false;
    }
    rebuildFrom((*std::ranges::min_element(stale_, {}, &Item::index))->index, isCancelled);
  }
  if (needsUnitRules_) {
    runUnitRules();
  }
  if (internedWhenFirstBuilt_ == 0) {
    internedWhenFirstBuilt_ = internedCount();
    internedByFirstTarget_ = internedByFirstTarget_ != 0 ? internedByFirstTarget_ : internedCount();
  }
  return true;
}

void Unit::Engine::rebuildFrom(std::size_t first, const std::atomic<bool>* isCancelled) {
  Items& items = program_.items;
  Environment& environment = maker_.environment();
  assert(items[first]->isStale && items[first]->index == first);
  moveEnvironmentTo(first);

  Items fresh;
  std::size_t old = first;
  std::optional<ReadPosition> cursor = ReadPosition::startOf(*items[first]);
  Fingerprint oldSummary = 0;
  Fingerprint newSummary = 0;
  const auto dropOldItem = [&] {
    oldSummary = withSummary(oldSummary, *items[old]);
    retire(*items[old]);
    items[old++].reset();
  };
  const auto append = [&](std::unique_ptr<Item> item) {
    item->environment = environment.fingerprint();
    environment.apply(item->dependencies);
    fresh.push_back(std::move(item));
  };

  bool isInStep = false;
  while (cursor && !isInStep) {
    const bool hasOld = old < items.size() && isNoLaterThan(ReadPosition::startOf(*items[old]), *cursor);
    const bool isCandidate =
        hasOld && !items[old]->isStale && isSameCursor(ReadPosition::startOf(*items[old]), *cursor);
    if (isCandidate && items[old]->environment == environment.fingerprint()) {
      isInStep = true;
    } else if (isCandidate && environment.satisfies(items[old]->dependencies)) {
      ++work_.itemsRevalidated;
      append(std::move(items[old++]));
      cursor = old < items.size() ? std::optional(ReadPosition::startOf(*items[old])) : std::nullopt;
    } else if (hasOld && (old == first || first + fresh.size() > 0)) {
      dropOldItem();
    } else if (isCancelled != nullptr && *isCancelled) {
      append(makePlaceholder(*cursor));
      break;
    } else {
      std::unique_ptr<Item> item = obtain(cursor, first + fresh.size() == 0);
      adopt(*item);
      append(std::move(item));
      // No summary is compared once the old items have run out.
      newSummary = old < items.size() ? withSummary(newSummary, *fresh.back()) : newSummary;
    }
  }
  while (!cursor && old < items.size()) {
    dropOldItem();
  }

  // Findings point into items, so any change may have moved them.
  needsUnitRules_ = needsUnitRules_ || !isInStep || oldSummary != newSummary || !program_.linkage.findings.empty();
  boundary_ = first + fresh.size();
  splice(first, old, std::move(fresh));
  assert(items.back()->index + 1 == items.size());
  assert(!isInStep || items[boundary_]->environment == environment.fingerprint());
}

std::unique_ptr<Item> Unit::Engine::obtain(std::optional<ReadPosition>& cursor, bool isFirst) {
  if (std::unique_ptr<Item> cached = isFirst ? nullptr : cache_.take(*cursor)) {
    ++work_.itemsReused;
    return cached;
  }
  ItemMaker::Result made = maker_.make(std::move(*cursor), isFirst, work_);
  cursor = std::move(made.next);
  return std::move(made.item);
}

void Unit::Engine::moveEnvironmentTo(std::size_t boundary) {
  assert(boundary <= program_.items.size() && boundary_ <= program_.items.size());
  while (boundary_ > boundary) {
    maker_.environment().revert(program_.items[--boundary_]->dependencies);
  }
  while (boundary_ < boundary) {
    maker_.environment().apply(program_.items[boundary_++]->dependencies);
  }
}

void Unit::Engine::splice(std::size_t first, std::size_t end, Items fresh) {
  Items& items = program_.items;
  const auto at = [&items](std::size_t index) { return items.begin() + static_cast<std::ptrdiff_t>(index); };
  std::size_t renumberedEnd = end;
  if (fresh.size() == end - first) {
    std::move(fresh.begin(), fresh.end(), at(first));
  } else {
    items.insert(items.erase(at(first), at(end)), std::make_move_iterator(fresh.begin()),
                 std::make_move_iterator(fresh.end()));
    renumberedEnd = items.size();
  }
  for (std::size_t index = first; index < renumberedEnd; ++index) {
    items[index]->index = static_cast<std::uint32_t>(index);
  }
}

std::unique_ptr<Item> Unit::Engine::makePlaceholder(const ReadPosition& cursor) {
  auto item = std::make_unique<Item>();
  TrackedSpan span(program_.spans, {cursor.file, cursor.offset, cursor.offset}, item.get());
  item->segments.push_back({0, std::move(span), cursor.frames});
  item->startsLine = cursor.startsLine;
  markStale(*item);
  return item;
}

void Unit::Engine::markStale(Item& item) {
  if (!std::exchange(item.isStale, true)) {
    stale_.push_back(&item);
  }
}

void Unit::Engine::adopt(Item& item) {
  static std::atomic<std::uint64_t> lastSerial;
  item.serial = ++lastSerial;
  directives_ += item.directives;
  for (const std::unique_ptr<Decl>& declaration : item.declarations) {
    program_.declarations[declaration->id] = {declaration.get(), &item};
  }
  if (!item.diagnostics.empty()) {
    itemsWithDiagnostics_.insert(&item);
  }
  if (std::ranges::any_of(item.diagnostics,
                          [](const Diagnostic& it) { return it.message.kind->severity == Severity::Error; })) {
    itemsWithErrors_.insert(&item);
  }
  if (!item.diagnosticPragmas.empty()) {
    itemsWithPragmas_.insert(&item);
  }
  if (item.dependencies.readsLineNumber) {
    lineNumberReaders_.insert(&item);
  }
}

void Unit::Engine::retire(Item& item) {
  maker_.builder().refund(item);
  directives_ -= item.directives;
  for (const std::unique_ptr<Decl>& declaration : item.declarations) {
    if (program_.itemOf(declaration->id) == &item) {
      program_.declarations[declaration->id] = {};
    }
  }
  if (item.isStale) {
    std::erase(stale_, &item);
  }
  if (!item.diagnostics.empty()) {
    itemsWithDiagnostics_.erase(&item);
    itemsWithErrors_.erase(&item);
  }
  if (item.dependencies.readsLineNumber) {
    lineNumberReaders_.erase(&item);
  }
  if (!item.diagnosticPragmas.empty()) {
    itemsWithPragmas_.erase(&item);
  }
}

void Unit::Engine::runUnitRules() {
  program_.version = program_.options.glsl.forcedVersion.value_or(program_.options.defaultVersion);
  for (const std::unique_ptr<Item>& item : program_.items) {
    program_.version = item->version.value_or(program_.version);
    // A later item may have lent an id to a new declaration that is gone again, as when an update was cancelled.
    for (const std::unique_ptr<Decl>& declaration : item->declarations) {
      program_.declarations[declaration->id] = {declaration.get(), item.get()};
    }
  }
  UnitContext context(program_);
  if (!isCutShort()) {
    maker_.rules().checkUnit(context);
  }
  needsUnitRules_ = false;
  work_.ranUnitRules = true;
}

std::size_t Unit::Engine::internedCount() const {
  return program_.names.size() + program_.types.size() + program_.constants.size() + program_.declarations.size();
}

bool Unit::Engine::isWornOut() const {
  constexpr std::size_t kAllowance = 250'000;
  return std::max(internedCount(), maker_.builder().environment().keyCount() / 2) >
         2 * internedByFirstTarget_ + kAllowance;
}

bool Unit::Engine::isBloated() const {
  constexpr std::size_t kAllowance = 2'000;
  return internedWhenFirstBuilt_ != 0 && internedCount() > 2 * internedWhenFirstBuilt_ + kAllowance;
}

std::vector<std::pair<const Item*, const Diagnostic*>> Unit::Engine::diagnostics(bool isForErrors) const {
  const bool mayWarningsFail = !itemsWithPragmas_.empty() || !program_.options.hlsl.warnings.empty();
  std::vector<std::pair<const Item*, const Diagnostic*>> all;
  for (const Item* item : isForErrors && !mayWarningsFail ? itemsWithErrors_ : itemsWithDiagnostics_) {
    for (const Diagnostic& diagnostic : item->diagnostics) {
      all.emplace_back(item, &diagnostic);
    }
  }
  for (const Linkage::Finding& finding : program_.linkage.findings) {
    const Item* item = finding.item != nullptr ? finding.item : program_.items.front().get();
    // A declaration with a syntax error may well be other than it was meant to be.
    if (finding.diagnostic.message.site.range || std::ranges::none_of(item->diagnostics, isSyntaxError)) {
      all.emplace_back(item, &finding.diagnostic);
    }
  }
  return all;
}

}  // namespace shaderd
