#include "spirv/builtins/routines.h"

#include <algorithm>

#include "spirv/builtins/expander.h"
#include "spirv/lower/places/places.h"

namespace shaderd::spirv {
namespace {

const Routine* findRoutineIn(std::span<const Routine> table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Routine::name);
  return found != table.end() ? &*found : nullptr;
}

}  // namespace

Argument::operator bool() const {
  return term_ != nullptr && !expander_->isAbsent(*term_);
}

Outcome Argument::evaluate() const {
  return term_ != nullptr ? expander_->evaluate(*term_) : Outcome();
}

Value Argument::value() const {
  return expander_->valueOf(evaluate());
}

Place Argument::place() const {
  const Outcome outcome = evaluate();
  const BuiltinExpander::Slot* slot = term_ != nullptr ? expander_->slotOf(*term_) : nullptr;
  if (slot != nullptr && slot->place) {
    return *slot->place;
  }
  const auto* place = std::get_if<Place>(&outcome);
  return place != nullptr ? *place : placeOf(expander_->context(), expander_->valueOf(outcome));
}

Word Argument::word() const {
  const Outcome outcome = evaluate();
  const auto* word = std::get_if<Word>(&outcome);
  return word != nullptr ? *word : 0;
}

void Argument::assign(const Value& value) const {
  if (*this) {
    expander_->assign(term_->index, value);
  }
}

std::vector<Value> Argument::values() const {
  return expander_->valuesFrom(term_->index);
}

ExprId Argument::expression() const {
  const BuiltinExpander::Slot* slot = term_ != nullptr ? expander_->slotOf(*term_) : nullptr;
  return slot != nullptr ? slot->expression : ExprId();
}

TypeId Argument::type() const {
  return expression() ? expander_->context().body()[expression()].type : kVoidType;
}

Argument RoutineCall::operator[](std::size_t index) const {
  return {expander, index < size() ? &term.operands[index] : nullptr};
}

Argument RoutineCall::role(std::string_view name) const {
  const auto found = std::ranges::find(term.operands, name, &builtins::Term::role);
  return {expander, found != term.operands.end() ? &*found : nullptr};
}

const Routine* findRoutine(std::string_view name, Language language) {
  for (const auto table : {imageRoutines, generalRoutines, memoryRoutines}) {
    if (const Routine* routine = findRoutineIn(table(), name)) {
      return routine;
    }
  }
  if (language == Language::Hlsl) {
    return findRoutineIn(hlslRoutines(), name);
  }
  const Routine* routine = findRoutineIn(stageRoutines(), name);
  return routine != nullptr ? routine : findRoutineIn(cooperativeRoutines(), name);
}

}  // namespace shaderd::spirv
