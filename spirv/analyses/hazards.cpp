#include "spirv/analyses/hazards.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "frontend/diagnostics/codes/hazards.h"
#include "frontend/support/format.h"
#include "frontend/support/limits.h"
#include "frontend/unit/warning_levels.h"
#include "spirv/analyses/flatten.h"
#include "spirv/analyses/hazard.h"
#include "spirv/analyses/lowered_program.h"
#include "spirv/analyses/unset_marks.h"
#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {
namespace {

/// In instructions, for all of a shader's roots together. Past it, calls stay calls, and are not looked into.
constexpr std::size_t kMaxFlattenedSize = 200'000;

/// Leaves out the arms that a constant condition switches off.
void checkInstructions(HazardSearch& search, const Function& function) {
  SpvId resumeAt;
  std::vector<SpvId> deadElses;
  for (const SpvId id : function.all()) {
    if (id < resumeAt) {
      continue;
    }
    const Inst& inst = function[id];
    const auto known = inst.op == Op::If ? search.module.constantBits(function.operand(id)) : std::nullopt;
    if (known && *known != 0) {
      deadElses.push_back(inst.link);
    } else if (known || (!deadElses.empty() && deadElses.back() == id)) {
      deadElses.resize(deadElses.size() - (known ? 0 : 1));
      resumeAt = inst.link;
    } else {
      checkDomain(search, function, id);
      checkFormat(search, function, id);
    }
  }
}

class HazardFinder {
 public:
  explicit HazardFinder(HazardSearch& search) : search_(search), shader_(search.shader), calls_(shader_) {
    for (const FunctionRef& function : shader_.functions) {
      checkInstructions(search, *function);
      marked_.push_back(markUnsetVariables(search.module, *function, search.source));
      called_.insert(function->summary.callees.begin(), function->summary.callees.end());
    }
  }

  bool isCalled(SpvId function) const { return called_.contains(function); }

  /// Without an entry point, nothing is known of which values vary.
  void searchFrom(SpvId root, const ShaderEntry* entry) {
    Module& module = search_.module;
    bool hasMarks = false;
    bool isSensitive = false;
    for (const std::uint32_t index : calls_.calleesFirst(std::span(&root, 1))) {
      hasMarks = hasMarks || marked_[index];
      isSensitive = isSensitive || (entry != nullptr && isSensitiveToDivergence(module, *shader_.functions[index]));
    }
    if (!hasMarks && !isSensitive) {
      return;
    }
    const InliningPolicy bodyOf = [this](SpvId function) -> const Function* {
      const std::optional<Function>& marked = marked_[calls_.indexOf(function)];
      return marked ? &*marked : &calls_[function];
    };
    const Function function = flatten(module, *bodyOf(root), entry != nullptr, calls_, bodyOf, room_);
    if (hasMarks) {
      findUnsetReads(search_, function);
    }
    if (isSensitive) {
      findDivergence(search_, removeDeadCode(module, function), *entry);
    }
  }

 private:
  HazardSearch& search_;
  const Shader& shader_;
  CallGraph calls_;
  /// By function.
  std::vector<std::optional<Function>> marked_;
  std::unordered_set<SpvId> called_;
  std::size_t room_ = kMaxFlattenedSize;
};

std::vector<Report> reportHazards(const SourceView& source, const std::vector<Hazard>& hazards) {
  const Program& program = source.program();
  std::unordered_set<const Item*> itemsWithPragmas;
  for (const auto& item : program.items) {
    if (!item->diagnosticPragmas.empty()) {
      itemsWithPragmas.insert(item.get());
    }
  }
  WarningLevels levels(program, itemsWithPragmas);
  const auto isInUserFile = [&](const Origin& origin) {
    return origin && source.locate(origin).file != program.preamble.get();
  };
  std::vector<Report> reports;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::string_view>> seen;
  for (const Hazard& hazard : hazards) {
    const auto& [kind, origin, arguments] = hazard.message;
    const Origin& cause = hazard.cause ? hazard.cause : origin;
    if (!isInUserFile(origin) || reports.size() == limits::kUnitWarnings ||
        !seen.emplace(cause.item, cause.begin, hazard.cause ? "" : kind->code).second) {
      continue;
    }
    const Item& item = *program.items[origin.item];
    const Diagnostic diagnostic{.message = {kind, {{}, rangeOf(origin)}, arguments}, .fixes = hazard.fixes};
    if (const std::optional<Severity> severity = levels.severityOf(item, diagnostic)) {
      Report& report = reports.emplace_back(program.report(item, diagnostic));
      report.severity = *severity;
      std::erase_if(report.includedFrom, [&](const Location& each) { return each.file == program.preamble.get(); });
      for (const Finding::Remark& note : hazard.notes) {
        if (isInUserFile(note.origin)) {
          report.notes.push_back({source.locate(note.origin), substitute(note.kind->message, note.arguments)});
        }
      }
    }
  }
  return reports;
}

}  // namespace

void HazardSearch::noteCalls(Hazard& hazard, Origin origin) const {
  constexpr int kMaxNotes = 4;
  for (int count = 0; count < kMaxNotes && origin.inlinedAt != Origin::kNowhere; ++count) {
    const CallSite& site = module.callSite(origin.inlinedAt);
    origin = site.call;
    // The call by an entry point's wrapper stands at the entry point's name.
    const auto isCallee = [&](const FunctionRef& each) {
      return each->id == site.callee && each->origin.item == origin.item && each->origin.begin == origin.begin;
    };
    if (std::ranges::none_of(shader.functions, isCallee)) {
      hazard.notes.push_back({&diag::kReachedByCall, origin});
    }
  }
}

std::vector<Report> findHazards(const Program& program, const SourceFile* focus, const std::function<void()>& poll) {
  const std::optional<LoweredProgram> lowered = lowerForAnalysis(program, focus);
  if (!lowered) {
    return {};
  }
  const SourceView source(program);
  HazardSearch search{lowered->lowering->module(), lowered->shader, source};
  HazardFinder finder(search);
  for (const ShaderEntry& entry : search.shader.entries) {
    poll();
    finder.searchFrom(entry.function, &entry);
  }
  for (const SpvId function : search.shader.keptFunctions) {
    if (!finder.isCalled(function)) {
      poll();
      finder.searchFrom(function, nullptr);
    }
  }
  std::ranges::stable_sort(search.hazards, {}, [](const Hazard& each) {
    return std::pair(each.message.origin.item, each.message.origin.begin);
  });
  return reportHazards(source, search.hazards);
}

}  // namespace shaderd::spirv
