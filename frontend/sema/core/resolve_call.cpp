// The choice among overloads, for declared functions and built-ins alike.
#include <algorithm>
#include <string>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/model/describe.h"
#include "frontend/sema/core/calls.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/core/functions.h"
#include "frontend/sema/core/lookup.h"
#include "frontend/support/format.h"
#include "frontend/support/small_set.h"

namespace shaderd {
namespace {

constexpr std::size_t kMaxCandidateNotes = 12;

struct Candidate {
  /// One of the two is set.
  const Decl* function = nullptr;
  const BuiltinOverload* builtin = nullptr;
  /// Where its arguments' costs start in `OverloadSet::costs_`.
  std::size_t firstCost = 0;
  bool isFromTemplate = false;

  const std::vector<Parameter>& parameters() const {
    return function != nullptr ? function->parameters : builtin->parameters;
  }
  /// Settles a tie: a declared function beats a template's instance, and that a built-in.
  int priority() const { return function == nullptr ? 0 : 2 - static_cast<int>(isFromTemplate); }
};

std::size_t requiredCount(const std::vector<Parameter>& parameters) {
  return std::ranges::find(parameters, true, &Parameter::hasDefault) - parameters.begin();
}

std::optional<ConversionCost> costOfPassing(Checker& checker, TypeId argument, const Parameter& parameter) {
  if (argument == parameter.type || parameter.type == kErrorType) {
    return 0;
  }
  if (!parameter.qualifiers.has(Qualifier::Out)) {
    return checker.rules().conversionCost(argument, parameter.type);
  }
  const std::optional<ConversionCost> back = checker.rules().conversionCost(parameter.type, argument);
  if (!back || !parameter.qualifiers.has(Qualifier::In)) {
    return back;
  }
  const std::optional<ConversionCost> forth = checker.rules().conversionCost(argument, parameter.type);
  return forth ? std::optional(std::max(*forth, *back)) : std::nullopt;
}

class OverloadSet {
 public:
  OverloadSet(Checker& checker, const CallSite& call) : checker_(checker), call_(call) {
    for (const ExprId argument : call.arguments) {
      argumentTypes_.push_back(checker.typeIdOf(argument));
    }
    addDeclared();
    if (call.considersBuiltins && !call.local && !call.callee) {
      addBuiltins();
    }
  }

  bool hasViable() const { return !viable_.empty(); }

  /// Null if none is viable, or none beats all the others.
  const Candidate* best() const {
    const Candidate* leader = viable_.data();
    if (viable_.size() == 1) {
      return leader;
    }
    for (const Candidate& candidate : viable_) {
      leader = &candidate != leader && beats(candidate, *leader) ? &candidate : leader;
    }
    const auto isBeaten = [&](const Candidate& other) {
      const bool areTwinRows = leader->builtin != nullptr && other.builtin != nullptr &&
                               std::ranges::equal(costsOf(*leader), costsOf(other)) &&
                               leader->builtin->result == other.builtin->result;
      return &other == leader || areTwinRows || beats(*leader, other);
    };
    return hasViable() && std::ranges::all_of(viable_, isBeaten) ? leader : nullptr;
  }

  void reportFailure() const {
    std::string types;
    for (const TypeId type : argumentTypes_) {
      types.append(types.empty() ? "" : ", ").append(describeType(checker_.program, type));
    }
    std::vector<std::string> builtins;
    if (!hasViable() && call_.considersBuiltins) {
      builtins = checker_.builtins.describe(call_.name, objectType(), checker_);
    }
    Diagnostic& diagnostic = checker_.report(hasViable() ? diag::kAmbiguousCall : diag::kNoMatchingOverload,
                                             call_.nameRange, call_.name, types);
    const Site here = checker_.site(call_.nameRange);
    for (const Candidate& candidate : std::span(viable_).first(std::min(viable_.size(), kMaxCandidateNotes))) {
      const bool isDeclared = candidate.function != nullptr;
      diagnostic.note(diag::kCandidate, isDeclared ? Site::nameOf(candidate.function->id) : here,
                      isDeclared ? describeSignature(checker_.program, *candidate.function)
                                 : describeOverload(checker_.program, *candidate.builtin));
    }
    const auto wantsRejected = [&] { return !hasViable() && diagnostic.notes.size() < kMaxCandidateNotes; };
    for (auto function = rejected_.rbegin(); function != rejected_.rend() && wantsRejected(); ++function) {
      explainRejection(**function, diagnostic);
    }
    for (const std::string& signature : builtins) {
      diagnostic.note(diag::kCandidate, here, signature);
    }
    diagnostic.notes.resize(std::min(diagnostic.notes.size(), kMaxCandidateNotes));
  }

 private:
  TypeId objectType() const { return call_.object ? checker_.typeIdOf(call_.object) : TypeId(); }

  std::span<const ConversionCost> costsOf(const Candidate& candidate) const {
    return {costs_.data() + candidate.firstCost, argumentTypes_.size()};
  }

  bool beats(const Candidate& first, const Candidate& second) const {
    LanguageRules& rules = checker_.rules();
    return rules.isBetterMatch(costsOf(first), costsOf(second)) ||
           (std::ranges::equal(costsOf(first), costsOf(second)) &&
            std::pair(fitOfSharedMemory(first), first.priority()) >
                std::pair(fitOfSharedMemory(second), second.priority()));
  }

  /// A `groupshared` parameter is the better one for shared memory, and the worse for anything else.
  int fitOfSharedMemory(const Candidate& candidate) const {
    int fit = 0;
    for (std::size_t index = 0; candidate.function != nullptr && index < argumentTypes_.size(); ++index) {
      if (isSharedReference(candidate.parameters()[index])) {
        const Qualifiers passed = qualifiersOf(checker_, call_.arguments[index]);
        fit += passed.storage == Storage::Workgroup || passed.has(Qualifier::ByReference) ? 1 : -1;
      }
    }
    return fit;
  }

  /// Adds the candidate if it takes the arguments.
  bool consider(Candidate candidate) {
    const std::vector<Parameter>& parameters = candidate.parameters();
    if (argumentTypes_.size() > parameters.size() || argumentTypes_.size() < requiredCount(parameters)) {
      return false;
    }
    candidate.firstCost = costs_.size();
    for (std::size_t index = 0; index < argumentTypes_.size(); ++index) {
      const std::optional<ConversionCost> cost = costOfPassing(checker_, argumentTypes_[index], parameters[index]);
      if (!cost) {
        costs_.truncate(candidate.firstCost);
        return false;
      }
      costs_.push_back(*cost);
    }
    viable_.push_back(candidate);
    return true;
  }

  void addDeclared() {
    SmallSet<DeclId, 16> seen;
    for (const DeclId id : call_.declarations) {
      const Decl* function = &checker_.declaration(id);
      const bool isTemplate = function->kind == DeclKind::FunctionTemplate;
      if (isTemplate) {
        const DeclId instance = checker_.rules().specialize(*function, call_);
        function = instance ? &checker_.declaration(instance) : function;
      } else if (function->kind != DeclKind::Function) {
        continue;
      }
      if (!seen.insert(function->canonical())) {
        continue;
      }
      const bool mayFit = function->kind == DeclKind::Function && (isTemplate || !call_.hasTemplateArguments);
      if (!mayFit || !consider({.function = function, .isFromTemplate = isTemplate})) {
        rejected_.push_back(function);
      }
    }
  }

  void addBuiltins() {
    const BuiltinQuery query{call_.name, objectType(), call_.templateArguments, argumentTypes_, call_.literalInteger};
    const std::span<const BuiltinOverload* const> overloads = checker_.builtins.candidates(query, checker_);
    // An exact match beats all others, and most calls have one.
    for (const BuiltinOverload* overload : overloads) {
      if (std::ranges::equal(overload->parameters, argumentTypes_, {}, &Parameter::type) &&
          overload->isAvailable(checker_)) {
        consider({.builtin = overload});
        return;
      }
    }
    for (const BuiltinOverload* overload : overloads) {
      if (consider({.builtin = overload}) && !overload->isAvailable(checker_)) {
        viable_.pop_back();
      }
    }
    if (hasViable()) {
      return;
    }
    // One that is not available here is called all the same, so that its error can say what it needs.
    for (const BuiltinOverload* overload : overloads) {
      consider({.builtin = overload});
    }
    if (const Candidate* leader = best(); hasViable()) {
      viable_ = {leader != nullptr ? *leader : viable_.front()};
    }
  }

  void explainRejection(const Decl& function, Diagnostic& diagnostic) const {
    const Site site = Site::nameOf(function.id);
    if (function.kind == DeclKind::FunctionTemplate) {
      diagnostic.note(diag::kCandidateDeduction, site, checker_.names[function.name]);
      return;
    }
    const std::string signature = describeSignature(checker_.program, function);
    const std::vector<Parameter>& parameters = function.parameters;
    if (argumentTypes_.size() > parameters.size() || argumentTypes_.size() < requiredCount(parameters)) {
      diagnostic.note(diag::kCandidateCount, site, signature, counted(parameters.size(), "argument"),
                      std::to_string(argumentTypes_.size()));
      return;
    }
    for (std::size_t index = 0; index < argumentTypes_.size(); ++index) {
      if (!costOfPassing(checker_, argumentTypes_[index], parameters[index])) {
        diagnostic.note(diag::kCandidateArgument, site, signature, std::to_string(index + 1),
                        describeType(checker_.program, argumentTypes_[index]),
                        describeType(checker_.program, parameters[index].type));
        return;
      }
    }
  }

  Checker& checker_;
  const CallSite& call_;
  SmallVector<TypeId, 8> argumentTypes_;
  SmallVector<Candidate, 8> viable_;
  SmallVector<ConversionCost, 32> costs_;
  /// The latest first.
  std::vector<const Decl*> rejected_;
};

/// Reports a callee that is no function at all. Returns false if it is one.
bool reportNonFunction(Checker& checker, const CallSite& call) {
  const Decl* found = call.declarations.empty() ? nullptr : &checker.declaration(call.declarations.front());
  const bool isFunction =
      found != nullptr && (found->kind == DeclKind::Function || found->kind == DeclKind::FunctionTemplate);
  const TypeId object = call.object ? checker.typeIdOf(call.object) : TypeId();
  if (isFunction ||
      (!call.local && !call.callee && call.considersBuiltins && checker.builtins.exists(call.name, object))) {
    return false;
  }
  if (call.callee || call.local || found != nullptr) {
    checker.report(diag::kNotCallable, call.nameRange, call.callee ? "this" : inQuotes(checker.names[call.name]));
  } else if (call.object) {
    checker.report(diag::kNoSuchMember, call.nameRange, call.name, object, "");
  } else {
    reportUndeclared(checker, diag::kUndeclaredFunction, call.name, call.nameRange);
  }
  return true;
}

}  // namespace

ExprId resolveCall(Checker& checker, const CallSite& call) {
  const OverloadSet overloads(checker, call);
  if (const Candidate* best = overloads.best()) {
    return best->function != nullptr ? buildDeclaredCall(checker, call, *best->function)
                                     : buildBuiltinCall(checker, call, *best->builtin);
  }
  if (!reportNonFunction(checker, call)) {
    overloads.reportFailure();
  }
  if (!call.declarations.empty()) {
    checker.referTo(call.declarations.front(), call.nameRange);
  }
  return checker.errorAt(call.range);
}

}  // namespace shaderd
