#include "spirv/live_listing.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "spirv/listing/lister.h"
#include "spirv/lowering.h"
#include "spirv/source_listing.h"
#include "spirv/write/writer.h"

namespace shaderd::spirv {
namespace {

/// What an item gives the module besides functions. Nothing if it declares a variable: the lowering may point to that,
/// and its initializer is in no function.
std::optional<Fingerprint> fingerprintOfAnnotations(const Item& item) {
  const auto isVariable = [](const auto& declaration) { return declaration->kind == DeclKind::Variable; };
  return std::ranges::any_of(item.declarations, isVariable) ? std::nullopt
                                                            : std::optional(fingerprintOf(item.moduleAnnotations));
}

Fingerprint fingerprintOfStart(const Item& item, std::uint32_t length) {
  Hasher start;
  for (const TextSegment& segment : item.segments) {
    if (const Location whole = segment.span.location(); segment.base < length) {
      start.add(whole.file->text.slice(whole.begin, std::min(whole.end, whole.begin + length - segment.base)));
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
  const Location whole = item.segments.front().span.location();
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

/// A lowering, with what it was made from.
class LiveListing::State {
 public:
  State(const Program& program, const CompileOptions& options)
      : lowering_(program, options),
        writer_(lowering_.module(), true),
        linkage_(fingerprintOfLinkage(program.linkage)) {
    for (const auto& item : program.items) {
      items_.push_back({item->serial, item->environment, fingerprintOfAnnotations(*item)});
    }
  }

  /// Forgets the functions of the items that changed, and gives those. Nothing if more than bodies may have changed.
  std::optional<std::vector<std::uint32_t>> followEdit(const Program& program, const CompileOptions& options) {
    if (options != lowering_.options() || !hasSameDeclarations(program) || isBloated()) {
      return std::nullopt;
    }
    std::vector<std::uint32_t> changed;
    for (const auto& item : program.items) {
      ItemRecord& record = items_[item->index];
      if (std::exchange(record.serial, item->serial) == item->serial) {
        continue;
      }
      if (!record.annotations || fingerprintOfAnnotations(*item) != record.annotations ||
          fingerprintOfStart(*item, record.fixedLength) != record.fixedText) {
        return std::nullopt;
      }
      changed.push_back(item->index);
    }
    lowering_.context().functions.forget(changed);
    return lowering_.context().isUpToDate() ? std::optional(changed) : std::nullopt;
  }

  Result list(const Program& program, std::span<const std::uint32_t> changedItems, Executor& cores) {
    const std::size_t loweredBefore = lowering_.context().functions.loweredCount();
    shader_ = lowering_.link();
    const Writer::Result written = shader_ ? writer_.write(*shader_) : Writer::Result();
    if (written.failure) {
      lowering_.addFinding(*written.failure);
    }
    if (!shader_ || written.failure) {
      return {lowering_.summary()};
    }
    if (written.isRenumbered) {
      lister_ = Lister();
    }
    fixNewOrigins(program);
    firstSize_ = firstSize_ != 0 ? firstSize_ : size();
    Listing listing =
        lister_.list(written.pieces, lineFinderFor(program), cores, withNeighbours(program, changedItems));
    return {lowering_.summary(), std::move(listing), lowering_.context().functions.loweredCount() - loweredBefore,
            lister_.writtenFunctionCount()};
  }

  bool dependsOnOrder() const { return lowering_.context().dependsOnOrder(); }
  Intermediate intermediate() const { return {lowering_.context().module, *shader_}; }

 private:
  /// What the module took from an item, other than the code of its functions.
  struct ItemRecord {
    std::uint64_t serial = 0;
    Fingerprint environment = 0;
    std::optional<Fingerprint> annotations;
    /// How far into it the origins of symbols reach, which no edit renews, and its text up to there.
    std::uint32_t fixedLength = 0;
    Fingerprint fixedText = 0;
  };

  std::size_t size() const { return lowering_.context().size() + writer_.bound(); }

  /// Each edit leaves its ids and symbols behind.
  bool isBloated() const {
    constexpr std::size_t kAllowance = 100'000;
    return size() > 2 * firstSize_ + kAllowance || writer_.bound() > Binary::kMaxBound / 2;
  }

  bool hasSameDeclarations(const Program& program) const {
    // Only the same program has the same first item.
    const auto environmentOf = [](const auto& item) { return item->environment; };
    return program.items.front()->serial == items_.front().serial &&
           std::ranges::equal(program.items, items_, {}, environmentOf, &ItemRecord::environment) &&
           fingerprintOfLinkage(program.linkage) == linkage_;
  }

  void fixOrigin(const Program& program, const Origin& origin) {
    // One more character, with which its last token could go on.
    if (origin && origin.end + 1 > items_[origin.item].fixedLength) {
      items_[origin.item].fixedLength = origin.end + 1;
      items_[origin.item].fixedText = fingerprintOfStart(*program.items[origin.item], origin.end + 1);
    }
  }

  void fixNewOrigins(const Program& program) {
    const Module& module = lowering_.module();
    for (const ShaderEntry& entry : shader_->entries) {
      fixOrigin(program, entry.origin);
    }
    for (; fixedSymbols_ < module.symbolCount(); ++fixedSymbols_) {
      fixOrigin(program, module.originOf(SpvId(fixedSymbols_)));
      for (AnnotationId list = module.annotationsOf(SpvId(fixedSymbols_)); list; list = module[list].earlier) {
        fixOrigin(program, module[list].origin);
      }
    }
  }

  Lowering lowering_;
  Writer writer_;
  Lister lister_;
  std::optional<Shader> shader_;
  Fingerprint linkage_;
  std::vector<ItemRecord> items_;
  Word fixedSymbols_ = 0;
  std::size_t firstSize_ = 0;
};

LiveListing::LiveListing() = default;
LiveListing::~LiveListing() = default;

LiveListing::Result LiveListing::update(const Program& program, const CompileOptions& options, Executor& cores) {
  // Should anything throw, no half-changed state is left.
  std::unique_ptr<State> state = std::move(state_);
  const auto changedItems = state ? state->followEdit(program, options) : std::nullopt;
  Result result = changedItems ? state->list(program, *changedItems, cores) : Result();
  if (!changedItems || state->dependsOnOrder()) {
    state.reset();
    state = std::make_unique<State>(program, options);
    result = state->list(program, {}, cores);
  }
  if (result.listing) {
    state_ = std::move(state);
  }
  return result;
}

Intermediate LiveListing::intermediate() const {
  return state_->intermediate();
}

}  // namespace shaderd::spirv
