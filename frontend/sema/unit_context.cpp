#include "frontend/sema/unit_context.h"

#include <algorithm>
#include <atomic>
#include <unordered_set>
#include <utility>

#include "frontend/diagnostics/codes/core.h"

namespace shaderd {
namespace {

/// A depth-first walk of the call graph, with its own stack, since chains of calls can be of any length.
class RecursionFinder {
 public:
  explicit RecursionFinder(UnitContext& unit) : unit_(unit) {}

  void walkFrom(DeclId root) {
    enter(root);
    while (!path_.empty()) {
      Step& step = path_.back();
      if (step.remaining.empty()) {
        isOnPath_[step.function] = false;
        path_.pop_back();
        continue;
      }
      step.call = &step.remaining.front();
      step.remaining = step.remaining.subspan(1);
      if (step.call->fact->kind == Fact::Kind::Call) {
        enter(step.call->fact->subject);
      }
    }
  }

 private:
  struct Step {
    DeclId function;
    std::span<const UnitContext::PlacedFact> remaining;
    const UnitContext::PlacedFact* call = nullptr;
  };

  void enter(DeclId function) {
    const auto [entry, isNew] = isOnPath_.try_emplace(function, true);
    if (isNew) {
      path_.push_back({function, unit_.factsIn(function)});
    } else if (entry->second && reported_.insert(function).second) {
      reportCycle(function);
    }
  }

  void reportCycle(DeclId function) {
    const Program& program = unit_.program;
    const auto nameOf = [&program](DeclId id) { return program.names[program[id].name]; };
    Diagnostic& diagnostic = unit_.report(diag::kRecursion, program.definitionOf(function).id, nameOf(function));
    for (auto step = std::ranges::find(path_, function, &Step::function); step != path_.end(); ++step) {
      const Fact& call = *step->call->fact;
      const Site site{program.definitionOf(step->function).id, call.site.range};
      diagnostic.note(diag::kCalledHere, site, nameOf(step->function), nameOf(call.subject));
    }
  }

  UnitContext& unit_;
  std::vector<Step> path_;
  /// Has an entry for every function that was reached.
  std::unordered_map<DeclId, bool> isOnPath_;
  std::unordered_set<DeclId> reported_;
};

}  // namespace

UnitContext::UnitContext(Program& checked) : program(checked), linkage(checked.linkage) {
  static std::atomic<std::uint64_t> lastRevision;
  linkage = {.revision = ++lastRevision};
  for (const std::unique_ptr<Item>& item : program.items) {
    for (const std::unique_ptr<Decl>& declaration : item->declarations) {
      declarations_.push_back(declaration.get());
      const bool isPrototype = declaration->kind == DeclKind::Function && !declaration->flags.has(DeclFlag::Definition);
      if (declaration->first && !isPrototype) {
        linkage.definitions[declaration->first] = declaration->id;
      }
    }
    for (const Fact& fact : item->facts) {
      facts_.push_back({&fact, item.get()});
      factsByFunction_[fact.function].push_back(facts_.back());
      if (fact.kind == Fact::Kind::MinimumLength) {
        std::uint32_t& length = linkage.implicitLengths[program[fact.subject].canonical()];
        length = std::max(length, static_cast<std::uint32_t>(fact.value));
      }
    }
  }
}

std::span<const UnitContext::PlacedFact> UnitContext::factsIn(DeclId function) const {
  const auto found = factsByFunction_.find(function);
  return found != factsByFunction_.end() ? found->second : std::span<const PlacedFact>();
}

std::vector<DeclId> UnitContext::reachableFrom(DeclId function) const {
  std::vector<DeclId> reached{program[function].canonical()};
  std::unordered_set<DeclId> seen{reached.front()};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const PlacedFact& placed : factsIn(reached[next])) {
      if (placed.fact->kind == Fact::Kind::Call && seen.insert(placed.fact->subject).second) {
        reached.push_back(placed.fact->subject);
      }
    }
  }
  return reached;
}

Diagnostic& UnitContext::add(const Item* item, Message message) {
  return linkage.findings.emplace_back(Linkage::Finding{item, {std::move(message)}}).diagnostic;
}

void checkRecursion(UnitContext& unit, std::span<const DeclId> roots) {
  RecursionFinder finder(unit);
  for (const DeclId root : roots) {
    finder.walkFrom(unit.program[root].canonical());
  }
}

void checkStageRestrictions(UnitContext& unit) {
  for (const EntryPoint& entryPoint : unit.linkage.entryPoints) {
    const std::int64_t stageBit = Stages{entryPoint.stage}.bits();
    for (const DeclId function :
         entryPoint.stage != Stage::Any ? unit.reachableFrom(entryPoint.function) : std::vector<DeclId>()) {
      for (const UnitContext::PlacedFact& placed : unit.factsIn(function)) {
        if (placed.fact->kind == Fact::Kind::StageRestriction && (placed.fact->value & stageBit) == 0) {
          const std::string subject = "'" + unit.program.names[placed.fact->text] + "'";
          unit.report(diag::kWrongStage, placed, subject, stageName(entryPoint.stage));
        }
      }
    }
  }
}

}  // namespace shaderd
