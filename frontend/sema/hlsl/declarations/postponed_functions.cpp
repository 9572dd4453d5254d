#include "frontend/sema/hlsl/declarations/postponed_functions.h"

#include <utility>

#include "frontend/sema/core/functions.h"
#include "frontend/sema/hlsl/templates/first_phase.h"
#include "frontend/support/limits.h"
#include "frontend/support/scoped_value.h"

namespace shaderd::hlsl {

PostponedFunctions::PostponedFunctions(Checker& checker)
    : checker_(checker),
      outer_(static_cast<PostponedFunctions*>(checker.waitingFunctions)),
      body_(checker.context.body),
      isOfFirstPhase_(isInFirstPhase(checker)) {
  checker.waitingFunctions = this;
}

PostponedFunctions::~PostponedFunctions() {
  checker_.waitingFunctions = outer_;
}

PostponedFunctions* PostponedFunctions::around(Checker& checker) {
  auto* innermost = static_cast<PostponedFunctions*>(checker.waitingFunctions);
  // A function and a template's instance each have a body of their own.
  const bool isAround = innermost != nullptr && !innermost->isFinishing_ && innermost->body_ == checker.context.body &&
                        innermost->isOfFirstPhase_ == isInFirstPhase(checker);
  return isAround ? innermost : nullptr;
}

void PostponedFunctions::add(const syntax::Decl& source, Declare declare) {
  if (source.kind == syntax::DeclKind::Function && !source.declarators.empty()) {
    const syntax::Declarator& declarator = checker_.syntax()[source.declarators].front();
    numbers_[paired(checker_.context.scope, declarator.name.name)].push_back(entries_.size());
  }
  entries_.push_back({&source, declare, checker_.context, checker_.builder.isQuiet});
}

void PostponedFunctions::declareFrom(std::size_t first, bool includesTemplates) {
  const auto isDue = [&](const Entry& entry) { return includesTemplates || !entry.source->isTemplate; };
  // A signature must not find the functions after it.
  for (std::size_t number = first; number < entries_.size(); ++number) {
    entries_[number].isOnCall = !isDue(entries_[number]);
  }
  for (std::size_t number = first; number < entries_.size(); ++number) {
    if (isDue(entries_[number])) {
      declare(entries_[number]);
    }
  }
}

void PostponedFunctions::dropFrom(std::size_t first) {
  for (std::size_t number = first; number < entries_.size(); ++number) {
    entries_[number].declare = nullptr;
  }
}

void PostponedFunctions::finish() {
  isFinishing_ = true;
  for (Entry& entry : entries_) {
    declare(entry);
    if (entry.definition != nullptr) {
      const ContextSwitch context(checker_, entry.context);
      const ScopedValue quiet(checker_.builder.isQuiet, entry.isQuiet);
      checkFunctionBody(checker_, *entry.definition, *entry.source);
    }
  }
}

void PostponedFunctions::declareNamed(DeclId scope, Name name) {
  // What a first-phase check declares is withdrawn again, so it must declare nothing that is to stay.
  if (isOfFirstPhase_ != isInFirstPhase(checker_)) {
    return;
  }
  if (outer_ != nullptr) {
    outer_->declareNamed(scope, name);
  }
  if (isFinishing_ || numbers_.empty()) {
    return;
  }
  auto found = numbers_.extract(paired(scope, name));
  if (found.empty()) {
    return;
  }
  for (const std::size_t number : found.mapped()) {
    if (entries_[number].isOnCall) {
      declare(entries_[number]);
    }
  }
}

void PostponedFunctions::declare(Entry& entry) {
  if (entry.declare == nullptr) {
    return;
  }
  const ContextSwitch context(checker_, entry.context);
  const ScopedValue quiet(checker_.builder.isQuiet, entry.isQuiet);
  if (depth_ >= limits::kNesting) {
    checker_.builder.cutShort("the nesting of signatures that name other functions", limits::kNesting,
                              checker_.site(entry.source->range));
    return;
  }
  const ScopedValue deeper(depth_, depth_ + 1);
  entry.definition = std::exchange(entry.declare, nullptr)(checker_, *entry.source);
}

}  // namespace shaderd::hlsl
