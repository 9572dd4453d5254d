#include "spirv/live_listing.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "spirv/listing/lister.h"
#include "spirv/lowering.h"
#include "spirv/source_listing.h"

namespace shaderd::spirv {
namespace {

std::optional<Fingerprint> outlineOfItem(const Program& program, const Item& item) {
  const auto isVariable = [](const auto& declaration) { return declaration->kind == DeclKind::Variable; };
  if (std::ranges::any_of(item.declarations, isVariable)) {
    return std::nullopt;
  }
  Hasher outline;
  for (const auto& body : item.bodies) {
    outline.add(outlineOf(program, *body));
  }
  return outline.add(item.moduleAnnotations).result();
}

Fingerprint fingerprintOfStart(const Item& item, std::uint32_t length) {
  Hasher start;
  for (const Fragment& fragment : item.fragments) {
    if (const Location whole = fragment.span.location(); fragment.base < length) {
      start.add(whole.file->text.slice(whole.begin, std::min(whole.end, whole.begin + length - fragment.base)));
    }
  }
  return start.result();
}

Fingerprint fingerprintOfLinkage(const Linkage& linkage) {
  // A sum, since the maps have no order.
  Fingerprint sum = fingerprintOf(linkage.moduleAnnotations);
  for (const auto& [first, definition] : linkage.definitions) {
    sum += fingerprintOf("definition", first, definition);
  }
  for (const auto& [array, length] : linkage.implicitLengths) {
    sum += fingerprintOf("length", array, length);
  }
  for (const EntryPoint& entryPoint : linkage.entryPoints) {
    sum = fingerprintOf(sum, entryPoint.function, entryPoint.stage);
  }
  return sum;
}

bool liesOnOneLine(const Item& item) {
  const Location whole = item.fragments.front().span.location();
  return whole.file->text.lineOf(whole.begin) == whole.file->text.lineOf(whole.end);
}

/// The items that share a line with one of `changed`, and some more. Both are sorted.
std::vector<std::uint32_t> withNeighbours(const Program& program, std::span<const std::uint32_t> changed) {
  std::vector<std::uint32_t> all;
  for (const std::uint32_t index : changed) {
    const std::uint32_t lowest = all.empty() ? 0 : all.back() + 1;
    std::uint32_t first = index;
    while (first > lowest && (first == index || liesOnOneLine(*program.items[first]))) {
      --first;
    }
    std::uint32_t last = std::max(index, all.empty() ? 0 : all.back());
    while (last + 1 < program.items.size() && (last == index || liesOnOneLine(*program.items[last]))) {
      ++last;
    }
    for (std::uint32_t each = std::max(first, lowest); each <= last; ++each) {
      all.push_back(each);
    }
  }
  return all;
}

}  // namespace

/// A module that compiled, with what it was made from.
class LiveListing::State {
 public:
  State(const Program& program, CompileOptions options, Lowering lowering)
      : options_(std::move(options)),
        lowering_(std::move(lowering)),
        firstBound_(module().bound()),
        linkage_(fingerprintOfLinkage(program.linkage)) {
    for (const auto& item : program.items) {
      items_.push_back({item->serial, item->environment, outlineOfItem(program, *item)});
    }
    findFixedOrigins(program);
  }

  /// Nothing if the module cannot follow the edit, after which it is of no more use.
  std::optional<std::vector<std::uint32_t>> rewriteChangedItems(const Program& program, const CompileOptions& options) {
    if (options != options_ || !hasSameDeclarations(program) || isBloated()) {
      return std::nullopt;
    }
    std::vector<std::uint32_t> changed;
    for (const auto& item : program.items) {
      if (std::exchange(items_[item->index].serial, item->serial) == item->serial) {
        continue;
      }
      if (!rewrite(program, *item)) {
        return std::nullopt;
      }
      changed.push_back(item->index);
    }
    return changed;
  }

  Result list(const Program& program, std::span<const std::uint32_t> changedItems) {
    Listing listing = lister_.list(module().pieces(), lineFinderFor(program), withNeighbours(program, changedItems));
    const std::size_t generated = lowering_.recipes->writtenCount();
    return {lowering_.summary(), std::move(listing), generated - std::exchange(generated_, generated),
            lister_.writtenFunctionCount()};
  }

 private:
  /// What the module took from an item, other than the code of its functions.
  struct ItemRecord {
    std::uint64_t serial = 0;
    Fingerprint environment = 0;
    /// Nothing if it declares a variable: the generator may point to that, and its initializer is in no function.
    std::optional<Fingerprint> outline;
    /// How far into it the origins reach that rewriting its functions does not renew, and its text up to there.
    std::uint32_t fixedLength = 0;
    Fingerprint fixedText = 0;
  };

  const Module& module() const { return lowering_.context->module; }

  /// Each rewriting leaves its ids and constants behind.
  bool isBloated() const {
    constexpr Word kAllowance = 20'000;
    return module().bound() > std::min(2 * firstBound_ + kAllowance, Binary::kMaxBound / 2);
  }

  bool hasSameDeclarations(const Program& program) const {
    // Only the same program has the same first item.
    const auto environmentOf = [](const auto& item) { return item->environment; };
    return program.items.front()->serial == items_.front().serial &&
           std::ranges::equal(program.items, items_, {}, environmentOf, &ItemRecord::environment) &&
           fingerprintOfLinkage(program.linkage) == linkage_;
  }

  bool rewrite(const Program& program, const Item& item) {
    const ItemRecord& record = items_[item.index];
    const auto rewriteFunction = [this](const auto& declaration) {
      return declaration->body == nullptr || lowering_.recipes->rewrite(declaration->id);
    };
    return record.outline && outlineOfItem(program, item) == record.outline &&
           fingerprintOfStart(item, record.fixedLength) == record.fixedText &&
           std::ranges::all_of(item.declarations, rewriteFunction);
  }

  void findFixedOrigins(const Program& program) {
    const auto fix = [this](const Code& code, std::uint32_t renewedItem) {
      for (const Origin& origin : code.origins()) {
        if (origin && origin.item != renewedItem) {
          // One more character, with which its last token could go on.
          items_[origin.item].fixedLength = std::max(items_[origin.item].fixedLength, origin.end + 1);
        }
      }
    };
    for (const Code& section : module().sections()) {
      fix(section, Origin::kNowhere);
    }
    for (const Function& function : module().functions()) {
      const DeclId definition = lowering_.recipes->definitionBehind(function.id);
      for (const Code* part : {&function.names, &function.annotations, &function.code}) {
        fix(*part, definition ? program.itemOf(definition)->index : Origin::kNowhere);
      }
    }
    for (const auto& item : program.items) {
      items_[item->index].fixedText = fingerprintOfStart(*item, items_[item->index].fixedLength);
    }
  }

  CompileOptions options_;
  Lowering lowering_;
  Word firstBound_;
  Fingerprint linkage_;
  std::vector<ItemRecord> items_;
  Lister lister_{GlobalOrder::OfUse};
  std::size_t generated_ = 0;
};

LiveListing::LiveListing() = default;
LiveListing::~LiveListing() = default;

LiveListing::Result LiveListing::update(const Program& program, const CompileOptions& options) {
  // Should anything throw, no half-changed state is left.
  std::unique_ptr<State> state = std::move(state_);
  const auto changedItems = state ? state->rewriteChangedItems(program, options) : std::nullopt;
  if (!changedItems) {
    state.reset();
    Lowering lowering = lower(program, options, true);
    if (lowering.context->hasFailed()) {
      return {lowering.summary()};
    }
    state = std::make_unique<State>(program, options, std::move(lowering));
  }
  Result result = state->list(program, changedItems.value_or(std::vector<std::uint32_t>()));
  state_ = std::move(state);
  return result;
}

}  // namespace shaderd::spirv
