#include "frontend/sema/unit_context.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/model/stage_names.h"
#include "frontend/support/graph_walk.h"

namespace shaderd {
namespace {

/// No function at all comes first.
std::uint32_t groupOf(DeclId function) {
  return function.index() + 1;
}

/// A depth-first walk of the call graph, with its own stack, since chains of calls can be of any length.
class RecursionFinder {
 public:
  explicit RecursionFinder(UnitContext& unit) : unit_(unit), visits_(unit.program.declarations.size()) {}

  void walkFrom(DeclId root) {
    enter(root);
    while (!path_.empty()) {
      Step& step = path_.back();
      if (step.remaining.empty()) {
        visits_[step.function.index()] = Visit::Finished;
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
  enum class Visit : std::uint8_t { None, OnPath, OnReportedCycle, Finished };

  struct Step {
    DeclId function;
    std::span<const UnitContext::PlacedFact> remaining;
    const UnitContext::PlacedFact* call = nullptr;
  };

  void enter(DeclId function) {
    Visit& visit = visits_[function.index()];
    if (visit == Visit::None) {
      visit = Visit::OnPath;
      path_.push_back({function, unit_.factsIn(function)});
    } else if (visit == Visit::OnPath) {
      visit = Visit::OnReportedCycle;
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
  /// By declaration.
  std::vector<Visit> visits_;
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
      if (fact.kind == Fact::Kind::MinimumLength) {
        std::uint32_t& length = linkage.implicitLengths[program[fact.subject].canonical()];
        length = std::max(length, static_cast<std::uint32_t>(fact.value));
      }
    }
  }
  groupFacts();
}

void UnitContext::groupFacts() {
  groupStarts_.resize(program.declarations.size() + 2);
  for (const PlacedFact& placed : facts_) {
    ++groupStarts_[groupOf(placed.fact->function)];
  }
  // Each is now its group's end, and moves to the start as the group is filled from the back.
  std::partial_sum(groupStarts_.begin(), groupStarts_.end(), groupStarts_.begin());
  groupedFacts_.resize(facts_.size());
  for (auto placed = facts_.rbegin(); placed != facts_.rend(); ++placed) {
    groupedFacts_[--groupStarts_[groupOf(placed->fact->function)]] = *placed;
  }
}

std::span<const UnitContext::PlacedFact> UnitContext::factsIn(DeclId function) const {
  const std::uint32_t group = groupOf(function);
  return std::span(groupedFacts_).subspan(groupStarts_[group], groupStarts_[group + 1] - groupStarts_[group]);
}

std::vector<DeclId> UnitContext::reachableFrom(std::span<const DeclId> functions) const {
  std::vector<DeclId> roots;
  std::ranges::transform(functions, std::back_inserter(roots), [this](DeclId id) { return program[id].canonical(); });
  const auto visitCallees = [this](DeclId function, const auto& visit) {
    for (const PlacedFact& placed : factsIn(function)) {
      if (placed.fact->kind == Fact::Kind::Call) {
        visit(placed.fact->subject);
      }
    }
  };
  std::vector<DeclId> reached =
      reachableInPostOrder<DeclId>(roots, program.declarations.size(), std::mem_fn(&DeclId::index), visitCallees);
  std::ranges::reverse(reached);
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
