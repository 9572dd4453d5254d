#include "frontend/environment/item_builder.h"

#include <utility>

#include "frontend/model/describe.h"

namespace shaderd {
namespace {

constexpr std::string_view kVersionState = "version";
constexpr std::string_view kOccurrencesState = "occurrences";
/// More than this in one item is noise, and would make a hostile file cost quadratic time.
constexpr std::size_t kMostDiagnosticsPerItem = 1000;

}  // namespace

void ItemBuilder::begin(Item& item) {
  item_ = &item;
  version_.reset();
  declarationWrites_.clear();
  environment_.beginItem();
}

void ItemBuilder::finish() {
  environment_.endItem(item_->dependencies);
  for (std::size_t index = 0; index < declarationWrites_.size(); ++index) {
    item_->dependencies.writes[declarationWrites_[index]].fingerprint = fingerprintOf(*item_->declarations[index]);
  }
  item_ = nullptr;
}

Decl& ItemBuilder::declare(Decl declaration, Fingerprint discriminator) {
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

GlslVersion ItemBuilder::version() {
  if (!version_) {
    const std::optional<std::uint64_t> packed = state(kVersionState);
    version_ = packed ? GlslVersion{static_cast<int>(*packed >> 8), static_cast<Profile>(*packed & 0xFF)}
                      : program_.options.defaultVersion;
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
  errorCount_ += diagnostic.message.kind->severity == Severity::Error ? 1 : 0;
  if (isQuiet || item_->diagnostics.size() >= kMostDiagnosticsPerItem) {
    return dropped_ = std::move(diagnostic);
  }
  return item_->diagnostics.emplace_back(std::move(diagnostic));
}

DeclId ItemBuilder::idFor(Fingerprint identity) {
  DeclId& id = declarationIds_[identity];
  if (!id) {
    id = program_.declarations.add({});
  }
  return id;
}

}  // namespace shaderd
