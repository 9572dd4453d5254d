#include "frontend/environment/item_builder.h"

#include <algorithm>
#include <array>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/model/describe.h"
#include "frontend/support/limits.h"

namespace shaderd {
namespace {

constexpr std::string_view kVersionState = "version";
constexpr std::string_view kEntryPointState = "entry point";
constexpr std::string_view kOccurrencesState = "occurrences";
/// More than this in one item is noise, and would make a hostile file cost quadratic time.
constexpr std::size_t kMaxDiagnosticsPerItem = 1000;

struct BudgetLimit {
  std::size_t limit;
  std::string_view subject;
};

/// By `Budget`.
constexpr auto kBudgetLimits = std::to_array<BudgetLimit>({
    {limits::kUnitIncludedBytes, "the size of all that is included"},
    {limits::kUnitTokens, "the number of tokens in this shader"},
    {limits::kUnitExpandedTokens, "the number of tokens that macros produce in this shader"},
    {limits::kUnitDeclarations, "the number of declarations and directives"},
    {limits::kUnitDependencies, "the number of references between declarations"},
    {limits::kUnitInstances, "the number of template instances"},
    {limits::kUnitInstantiatedCode, "the number of expressions and statements in template instances"},
    {limits::kUnitFoldedComponents, "the size of all large constants"},
    {limits::kUnitErrors, "the number of errors"},
});
static_assert(kBudgetLimits.size() == static_cast<std::size_t>(Budget::Count));

}  // namespace

ItemBuilder::ItemBuilder(Program& program) : program_(program) {
  for (std::size_t index = 0; index < kBudgetLimits.size(); ++index) {
    remaining_[static_cast<Budget>(index)] = static_cast<std::int64_t>(kBudgetLimits[index].limit);
  }
}

void ItemBuilder::begin(Item& item) {
  item_ = &item;
  version_.reset();
  declarationWrites_.clear();
  environment_.beginItem();
}

void ItemBuilder::finish() {
  // A macro's arguments are expanded in the order in which its body names them.
  if (!std::ranges::is_sorted(item_->macroUses, {}, &MacroUse::range)) {
    std::ranges::stable_sort(item_->macroUses, {}, &MacroUse::range);
  }
  environment_.endItem(item_->dependencies);
  for (std::size_t index = 0; index < declarationWrites_.size(); ++index) {
    item_->dependencies.writes[declarationWrites_[index]].fingerprint = fingerprintOf(*item_->declarations[index]);
  }
  const Site start{{}, SourceRange()};
  spend(Budget::Declarations, item_->declarations.empty() ? 1 : 0, start);
  spend(Budget::Dependencies, item_->dependencies.reads.size() + item_->dependencies.misses.size(), start);
  remaining_.add(item_->spending, -1);
  item_ = nullptr;
}

bool ItemBuilder::charge(const Item& item) {
  remaining_.add(item.spending, -1);
  for (std::size_t index = 0; index < kBudgetLimits.size(); ++index) {
    if (remaining_[static_cast<Budget>(index)] < 0) {
      refund(item);
      return false;
    }
  }
  return true;
}

void ItemBuilder::overspend(Budget budget, const Site& site) {
  const BudgetLimit& passed = kBudgetLimits[static_cast<std::size_t>(budget)];
  cutShort(passed.subject, passed.limit, site);
}

void ItemBuilder::cutShort(std::string_view subject, std::size_t limit, const Site& site) {
  if (!std::exchange(isCutShort_, true)) {
    item_->diagnostics.push_back({{&diag::kLimitExceeded, site, {word(subject), word(limit)}}});
  }
}

Decl& ItemBuilder::declare(Decl declaration, Fingerprint discriminator) {
  spend(Budget::Declarations, 1, {declaration.origin, declaration.nameRange});
  const Fingerprint identity = fingerprintOf(declaration.kind, declaration.parent, declaration.name, discriminator);
  declaration.id = idFor(identity);
  if (environment_.read(keyOf(declaration.id))) {
    const std::uint64_t occurrence = state(kOccurrencesState, identity).value_or(0) + 1;
    setState(occurrence, kOccurrencesState, identity);
    declaration.id = idFor(mixFingerprint(identity, occurrence));
  }
  Decl& stored = *item_->declarations.emplace_back(std::make_unique<Decl>(std::move(declaration)));
  declarationWrites_.push_back(environment_.writeCount());
  environment_.write(keyOf(stored.id), toValue(&stored), 0);
  return stored;
}

DeclId ItemBuilder::declareBuiltIn(Decl declaration) {
  declaration.flags.set(DeclFlag::BuiltIn);
  declaration.id = idFor(fingerprintOf(declaration));
  const DeclId id = declaration.id;
  program_.declarations[id].declaration = &builtIns_.try_emplace(id, std::move(declaration)).first->second;
  return id;
}

const Decl& ItemBuilder::declaration(DeclId id) {
  const Program::DeclarationSlot& slot = program_.declarations[id];
  if (slot.declaration != nullptr && slot.item == nullptr) {
    return *slot.declaration;
  }
  const std::optional<std::uint64_t> value = environment_.read(keyOf(id));
  return value ? *fromValue<Decl>(*value) : missing_;
}

void ItemBuilder::writeTarget() {
  environment_.write(stageKey_, static_cast<std::uint64_t>(program_.options.stage));
  setState(1, kEntryPointState, program_.names.intern(program_.options.entryPoint));
}

Stage ItemBuilder::stage() {
  return static_cast<Stage>(*environment_.read(stageKey_));
}

bool ItemBuilder::namesEntryPoint(Name name) {
  return state(kEntryPointState, name).has_value();
}

GlslVersion ItemBuilder::version() {
  if (!version_) {
    const std::optional<std::uint64_t> packed = state(kVersionState);
    version_ = packed ? GlslVersion{static_cast<int>(*packed >> 8), static_cast<Profile>(*packed & 0xFF)}
                      : program_.options.glsl.forcedVersion.value_or(program_.options.defaultVersion);
  }
  return *version_;
}

void ItemBuilder::setVersion(GlslVersion version) {
  setState(static_cast<std::uint64_t>(version.number) << 8 | static_cast<std::uint64_t>(version.profile),
           kVersionState);
  version_ = version;
}

ExtensionBehavior ItemBuilder::behaviorOf(std::string_view extension) {
  const Environment::Key key = environment_.key(Environment::Space::Extension, extension);
  return static_cast<ExtensionBehavior>(environment_.read(key).value_or(0));
}

void ItemBuilder::setBehavior(std::string_view extension, ExtensionBehavior behavior) {
  item_->extensionSwitches.push_back({program_.names.intern(extension), behavior != ExtensionBehavior::Disable});
  environment_.write(environment_.key(Environment::Space::Extension, extension), static_cast<std::uint64_t>(behavior));
}

std::string ItemBuilder::word(TypeId type) const {
  return describeType(program_, type);
}

Diagnostic& ItemBuilder::add(Diagnostic diagnostic) {
  const std::size_t errors = diagnostic.message.kind->severity == Severity::Error ? 1 : 0;
  errorCount_ += errors;
  // Warnings must not crowd out an error, nor errors the news of a limit.
  const bool isFirstError = errors > 0 && item_->spending[Budget::Errors] == 0;
  const bool isEssential = isFirstError || (diagnostic.message.kind == &diag::kLimitExceeded &&
                                            item_->diagnostics.size() < 2 * kMaxDiagnosticsPerItem);
  const bool isNoise = item_->diagnostics.size() >= kMaxDiagnosticsPerItem && !isEssential;
  if (isQuiet || isNoise || !spend(Budget::Errors, errors, diagnostic.message.site)) {
    return dropped_ = std::move(diagnostic);
  }
  return item_->diagnostics.emplace_back(std::move(diagnostic));
}

DeclId ItemBuilder::idFor(Fingerprint identity) {
  DeclId& id = declarationIds_.findOrAdd(identity);
  if (!id) {
    id = program_.declarations.add({});
  }
  return id;
}

}  // namespace shaderd
