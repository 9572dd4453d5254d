#include "spirv/passes/qualifiers.h"

#include <algorithm>
#include <map>
#include <utility>

#include "spirv/ir/derived_needs.h"
#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {
namespace {

/// Replaces only the functions in which a flag is new.
void addFlag(const Module& module, Shader& shader, const std::vector<FlowSite>& sites, InstFlag flag) {
  std::map<std::uint32_t, Function> changed;
  for (const auto [index, value] : sites) {
    if (const Function& function = *shader.functions[index]; !function[value].flags.has(flag)) {
      changed.try_emplace(index, function).first->second[value].flags.set(flag);
    }
  }
  for (auto& [index, function] : changed) {
    shader.functions[index] = seal(module, std::move(function));
  }
}

/// A forward analysis with two facts for each value. It *varies* if it was computed from a marked one; for a variable,
/// that covers all that is stored in it. It is a *marked resource* if it is a pointer or a handle that needs the
/// decoration. Facts are only ever added, and sweeps go on until none is.
class NonUniformAnalysis {
 public:
  NonUniformAnalysis(const Module& module, const Shader& shader) : module_(module), shader_(shader), calls_(shader) {
    for (const FunctionRef& function : shader.functions) {
      facts_.emplace_back(function->size());
    }
    resultVaries_.resize(facts_.size());
    lastChanges_.resize(facts_.size());
    lastChangesForCallers_.resize(facts_.size());
    lastVisits_.resize(facts_.size());
  }

  std::vector<FlowSite> run() {
    // Facts flow into callees and out of them, so the sweeps take turns in their direction.
    std::vector<std::uint32_t> order = calls_.calleesFirst();
    for (bool hasVisited = true; std::exchange(hasVisited, false);) {
      std::ranges::reverse(order);
      for (const std::uint32_t index : order) {
        if (mayGainFacts(index)) {
          hasVisited = true;
          lastVisits_[index] = ++now_;
          for (const SpvId id : shader_.functions[index]->all()) {
            visit({index, id});
          }
        }
      }
    }
    return std::move(marked_);
  }

 private:
  using Facts = std::uint8_t;
  static constexpr Facts kVaries = 1;
  static constexpr Facts kMarkedResource = 2;

  /// Whether the function needs a visit: it has a `NonUniform` mark and has had none, or its own facts, the globals'
  /// or those that a callee hands back have grown since its last visit began.
  bool mayGainFacts(std::uint32_t index) const {
    const Summary& summary = shader_.functions[index]->summary;
    const auto isNew = [&](std::uint32_t time) { return time != 0 && time >= lastVisits_[index]; };
    return (lastVisits_[index] == 0 && summary.traits.has(Trait::NonUniform)) || isNew(lastChanges_[index]) ||
           isNew(lastGlobalChange_) || std::ranges::any_of(summary.callees, [&](SpvId callee) {
             return isNew(lastChangesForCallers_[calls_.indexOf(callee)]);
           });
  }

  Facts factsOf(FlowSite site) const {
    if (site.value.isLocal()) {
      return facts_[site.function][site.value.position()];
    }
    return module_.opOf(site.value) == Op::Variable && varyingGlobals_.contains(site.value) ? kVaries : 0;
  }

  void add(FlowSite site, Facts facts) {
    if ((facts & ~factsOf(site)) == 0) {
      return;
    }
    if (site.value.isLocal()) {
      facts_[site.function][site.value.position()] |= facts;
      lastChanges_[site.function] = now_;
      if (site.value.position() < shader_.functions[site.function]->parameterCount) {
        lastChangesForCallers_[site.function] = now_;
      }
    } else if (module_.opOf(site.value) == Op::Variable &&
               module_.storageOf(module_.typeOf(site.value)) == StorageClass::Private) {
      lastGlobalChange_ = varyingGlobals_.insert(site.value).second ? now_ : lastGlobalChange_;
    }
  }

  void visitCall(FlowSite call, const Function& function) {
    const Operands operands = function.operandsOf(call.value);
    const std::uint32_t callee = calls_.indexOf(operands[0].id());
    for (std::size_t index = 1; index < operands.size(); ++index) {
      const FlowSite parameter{callee, SpvId::local(index - 1)};
      const SpvId argument = operands[index].id();
      add(parameter, factsOf({call.function, argument}));
      if (const SpvId type = function.typeOf(module_, argument);
          module_.isPointer(type) && module_.storageOf(type) == StorageClass::Function) {
        add({call.function, function.rootOf(argument)}, factsOf(parameter) & kVaries);
      }
    }
    add(call, resultVaries_[callee]);
  }

  /// Whether it makes a pointer or a handle from another, or loads through one.
  static bool passesResourceOn(Op op) {
    return op == Op::AccessChain || op == Op::Load || op == Op::SampledImage || op == Op::Image ||
           op == Op::ImageTexelPointer || op == Op::BufferPointerEXT || op == Op::UntypedImageTexelPointerEXT;
  }

  bool isResource(SpvId type) const {
    const Op op = module_.opOf(type);
    return module_.isPointer(type) || op == Op::TypeImage || op == Op::TypeSampler || op == Op::TypeSampledImage;
  }

  void visit(FlowSite site) {
    const Function& function = *shader_.functions[site.function];
    const Inst& inst = function[site.value];
    const Operands operands = function.operandsOf(inst);
    if (inst.op == Op::FunctionCall) {
      visitCall(site, function);
      return;
    }
    Facts given = 0;
    for (const Operand operand : operands) {
      given |= operand.isId() ? factsOf({site.function, operand.id()}) : 0;
    }
    if (inst.op == Op::Store) {
      add({site.function, function.rootOf(operands[0].id())}, given & kVaries);
    } else if (inst.op == Op::ReturnValue && (given & kVaries & ~resultVaries_[site.function]) != 0) {
      resultVaries_[site.function] = kVaries;
      lastChangesForCallers_[site.function] = now_;
    }
    if (!inst.type || (given == 0 && !inst.flags.has(InstFlag::NonUniform))) {
      return;
    }
    const bool choosesResource =
        inst.op == Op::UntypedAccessChainKHR ||
        (inst.op == Op::AccessChain && pointsToDescriptors(module_, function.typeOf(module_, operands[0].id())) &&
         factsOf({site.function, operands[1].id()}) != 0);
    const bool isMarked = inst.flags.has(InstFlag::NonUniform) || choosesResource ||
                          ((given & kMarkedResource) != 0 && passesResourceOn(inst.op));
    if (isMarked) {
      marked_.push_back(site);
    }
    add(site, kVaries | (isMarked && isResource(inst.type) ? kMarkedResource : 0));
  }

  const Module& module_;
  const Shader& shader_;
  CallGraph calls_;
  /// By function and by instruction.
  std::vector<std::vector<Facts>> facts_;
  std::vector<Facts> resultVaries_;
  std::unordered_set<SpvId> varyingGlobals_;
  std::vector<FlowSite> marked_;
  /// Counts the visits of functions.
  std::uint32_t now_ = 0;
  /// By function: when its facts last grew, when those of its parameters or its result did, and when it was last
  /// visited. Zero for never.
  std::vector<std::uint32_t> lastChanges_;
  std::vector<std::uint32_t> lastChangesForCallers_;
  std::vector<std::uint32_t> lastVisits_;
  std::uint32_t lastGlobalChange_ = 0;
};

}  // namespace

void propagatePrecise(const Module& module, Shader& shader, Trace::Reach reach) {
  if (!shader.traits().has(Trait::Precise)) {
    return;
  }
  const DataFlow flow(module, shader);
  Trace trace(flow, reach);
  for (std::uint32_t index = 0; index < shader.functions.size(); ++index) {
    const Function& function = *shader.functions[index];
    for (const SpvId id : function.all()) {
      if (function[id].flags.has(InstFlag::Precise)) {
        trace.add({index, function.operand(id, function[id].op == Op::Store ? 1 : 0)});
      }
    }
  }
  std::vector<FlowSite> contributors;
  while (const std::optional<Trace::Source> source = trace.next()) {
    if (mayBeContracted(flow.functionOf(source->site).opOf(source->site.value))) {
      contributors.push_back(source->site);
    }
    trace.addOperandsOf(source->site);
  }
  addFlag(module, shader, contributors, InstFlag::NoContraction);
}

void makeAllPrecise(const Module& module, Shader& shader) {
  std::vector<FlowSite> sites;
  for (std::uint32_t index = 0; index < shader.functions.size(); ++index) {
    for (const SpvId id : shader.functions[index]->all()) {
      if (mayBeContracted(shader.functions[index]->opOf(id))) {
        sites.push_back({index, id});
      }
    }
  }
  addFlag(module, shader, sites, InstFlag::NoContraction);
}

void propagateNonUniform(const Module& module, Shader& shader) {
  if (shader.traits().has(Trait::NonUniform)) {
    addFlag(module, shader, NonUniformAnalysis(module, shader).run(), InstFlag::NonUniform);
  }
}

}  // namespace shaderd::spirv
