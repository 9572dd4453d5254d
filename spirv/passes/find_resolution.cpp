// From each *use* of a reference, a `Trace` goes backwards through copies, variables and calls to its *sources*: the
// instructions that made the value. If all of them name one global, that is the use's *target*. Otherwise the use is an
// *obstacle*, and the functions that its trace passed through tell legalization where inlining may remove it.
//
// An input that is read anew is resolved in the same way. An offset that varies is traced only to find those functions.
#include <algorithm>
#include <utility>

#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/diagnostics/codes/spirv.h"
#include "spirv/ir/opcodes.h"
#include "spirv/passes/resolution.h"

namespace shaderd::spirv {
namespace {

/// Each use has a trace of its own, so many uses of a variable with many assignments take quadratic time.
constexpr std::size_t kMaxTraceSteps = 4'000'000;

/// Whether code that was written for one type works on the other, once the types of its results are derived anew.
bool haveSameShape(const Module& module, SpvId one, SpvId other) {
  const Op op = module.opOf(one);
  if (one == other || op != module.opOf(other) || module.partCount(one) != module.partCount(other)) {
    return one == other;
  }
  if (op != Op::TypeStruct) {
    const bool hasElements = module.isArray(one) || op == Op::TypeNodePayloadArrayAMDX;
    return hasElements ? haveSameShape(module, module.partType(one), module.partType(other))
                       : op == Op::TypeImage || op == Op::TypeSampledImage;
  }
  for (Word member = 0; member < module.partCount(one); ++member) {
    if (!haveSameShape(module, module.partType(one, member), module.partType(other, member))) {
      return false;
    }
  }
  return true;
}

class Resolver {
 public:
  Resolver(const Module& module, const Shader& shader) : module_(module), shader_(shader), flow_(module, shader) {}

  Resolution run() {
    for (std::uint32_t index = 0; index < shader_.functions.size(); ++index) {
      const SealedFunction& function = *shader_.functions[index];
      if (!function.summary.traits.hasAny({Trait::Unresolved, Trait::VaryingOffset})) {
        continue;
      }
      for (const SpvId id : function.all()) {
        if (steps_ > kMaxTraceSteps) {
          return {.obstacles = {{index, {{&diag::kSpirvTooLarge}}}}};
        }
        visit({index, id});
      }
    }
    return std::move(resolution_);
  }

 private:
  using Target = Resolution::Target;

  FlowSite operandOf(FlowSite site, std::size_t index = 0) const {
    return {site.function, flow_.functionOf(site).operand(site.value, index)};
  }
  Op opOf(FlowSite site) const { return flow_.functionOf(site).opOf(site.value); }

  void visit(FlowSite site) {
    const Inst& inst = flow_[site];
    const bool isResource = inst.op == Op::ResourcePointer || inst.op == Op::ResourceCounter ||
                            inst.op == Op::AllocateRecords || inst.op == Op::IsNodeValid;
    const bool isInput = inst.op == Op::Interpolate || inst.op == Op::AtVertex;
    if (!isResource && !isInput && !inst.flags.has(InstFlag::VaryingOffset)) {
      return;
    }
    Trace trace(flow_);
    std::optional<Finding> finding = isResource ? resolveResource(site, trace)
                                     : isInput  ? resolveInput(site, trace)
                                                : traceOffset(site, trace);
    steps_ += trace.stepCount();
    if (finding) {
      finding->message.origin = inst.origin;
      resolution_.obstacles.push_back({site.function, std::move(*finding)});
      resolution_.involved.insert(trace.functions().begin(), trace.functions().end());
    }
  }

  Finding traceOffset(FlowSite sample, Trace& trace) const {
    const std::size_t mask = *imageMaskIndexOf(flow_[sample].op);
    trace.add(operandOf(sample, imageOffsetIndexOf(mask, operandOf(sample, mask).value.word())));
    while (const std::optional<Trace::Source> source = trace.next()) {
      trace.addOperandsOf(source->site);
    }
    return {{&diag::kSpirvVaryingOffset}};
  }

  /// What a `ResourceOf` refers to; no root if that is no global.
  Target targetOf(FlowSite reference) const {
    const FlowSite pointer = operandOf(reference);
    if (opOf(pointer) != Op::AccessChain) {
      return {pointer.value.isSymbol() ? pointer.value : SpvId()};
    }
    const SpvId array = operandOf(pointer).value;
    const bool isElement = array.isSymbol() && flow_[pointer].operandCount == 2;
    return {isElement ? array : SpvId(), true, module_.constantBits(operandOf(pointer, 1).value)};
  }

  /// Sets `references` to the sources that are `ResourceOf`. Gives nothing if there is none, and no root if they
  /// differ.
  std::optional<Target> traceResource(Trace& trace, std::vector<FlowSite>& references) {
    std::optional<Target> common;
    while (const std::optional<Trace::Source> source = trace.next()) {
      const bool isReference = opOf(source->site) == Op::ResourceOf;
      // Any symbol is what a variable holds before a resource is assigned to it.
      if (source->site.value.isSymbol()) {
        continue;
      }
      Target target = isReference ? targetOf(source->site) : Target();
      if (isReference) {
        references.push_back(source->site);
      }
      if (common && (common->root != target.root || common->isIndexed != target.isIndexed)) {
        target.root = {};
      }
      target.index = !common || common->index == target.index ? target.index : std::nullopt;
      common = target;
    }
    return common;
  }

  std::optional<Finding> resolveResource(FlowSite use, Trace& trace) {
    std::vector<FlowSite> references;
    trace.add(operandOf(use));
    std::optional<Target> target = traceResource(trace, references);
    const std::string name = module_.nameIn(flow_[use].annotations);
    if (!target) {
      return Finding{{name.empty() ? &diag::kSpirvUnsetResource : &diag::kHlslResourceUnset, {}, {name}}};
    }
    const bool isOnTheSpot = opOf(operandOf(use)) == Op::ResourceOf && flow_[use].op == Op::ResourcePointer;
    if (!target->root && isOnTheSpot) {
      target = Target{operandOf(operandOf(use)).value};
    }
    if (!target->root) {
      return describeClash(name.empty() ? "this" : name, trace, references);
    }
    if (const std::string_view fault = findMisfit(use, *target); !fault.empty()) {
      return Finding{{&diag::kSpirvUnsupported, {}, {std::string(fault)}}};
    }
    if (target->root.isSymbol() && flow_[use].flags.has(InstFlag::Coherent)) {
      resolution_.coherentResources.insert(target->root);
    }
    resolution_.targets[use] = *target;
    return std::nullopt;
  }

  Finding describeClash(const std::string& name, const Trace& trace, const std::vector<FlowSite>& references) const {
    Finding finding{
        {trace.hasPassedVaryingIndex() ? &diag::kHlslResourceIndex : &diag::kHlslResourceClash, {}, {name}}};
    std::map<std::pair<std::uint32_t, std::uint32_t>, Origin> inOrder;
    for (const FlowSite reference : references) {
      const Origin& origin = flow_[reference].origin;
      inOrder.try_emplace({origin.item, origin.begin}, origin);
    }
    for (const auto& [position, origin] : inOrder) {
      finding.notes.push_back({&diag::kHlslResourceAssigned, origin, {name}});
    }
    return finding;
  }

  /// Lowering took the type of the pointer from the type of the variable, without knowing the resource's declaration.
  std::string_view findMisfit(FlowSite use, const Target& target) const {
    if (flow_[use].op == Op::ResourceCounter) {
      return module_.counterOf(target.root) ? "" : "the counter of this buffer";
    }
    const SpvId rootType = flow_.functionOf(use).typeOf(module_, target.root);
    if (!module_.isPointer(rootType) || flow_[use].op != Op::ResourcePointer) {
      return "";
    }
    SpvId actual = target.isIndexed ? module_.partType(module_.partType(rootType)) : module_.partType(rootType);
    SpvId assumed = module_.partType(flow_[use].type);
    if (module_.isArray(actual) && module_.isArray(assumed)) {
      actual = module_.partType(actual);
      assumed = module_.partType(assumed);
    }
    return haveSameShape(module_, actual, assumed) ? "" : "a variable that holds a buffer with a layout of its own";
  }

  /// The part of an input that a source loads; no root if it is something else.
  Target inputBehind(const Trace::Source& source) const {
    // An input cannot be a `bool`, so it is a number that is compared with zero.
    const FlowSite load = opOf(source.site) == Op::INotEqual ? operandOf(source.site) : source.site;
    if (opOf(load) != Op::Load) {
      return {};
    }
    const Function& function = flow_.functionOf(load);
    Target target{function.rootOf(operandOf(load).value)};
    target.path = pathOf(module_, function, operandOf(load).value);
    target.path.append(source.path);
    const bool isInput =
        target.root.isSymbol() && module_.storageOf(module_.typeOf(target.root)) == StorageClass::Input;
    return isInput && std::ranges::count(target.path, kAnyIndex) == 0 ? target : Target();
  }

  std::optional<Finding> resolveInput(FlowSite use, Trace& trace) {
    std::optional<Target> common;
    trace.add(operandOf(use));
    while (const std::optional<Trace::Source> source = trace.next()) {
      const Target target = inputBehind(*source);
      const bool agrees = !common || (common->root == target.root && std::ranges::equal(common->path, target.path));
      common = agrees ? target : Target();
    }
    const bool readsVertex = flow_[use].op == Op::AtVertex;
    if (common && common->root && module_.hasDecoration(common->root, Decoration::PerVertexKHR) == readsVertex) {
      resolution_.targets[use] = *common;
      return std::nullopt;
    }
    return Finding{{&diag::kSpirvUnsupported,
                    {},
                    {readsVertex ? "'GetAttributeAtVertex' of what is not one input of the entry point"
                                 : "interpolating what is not one input of the entry point"}}};
  }

  const Module& module_;
  const Shader& shader_;
  DataFlow flow_;
  Resolution resolution_;
  std::size_t steps_ = 0;
};

}  // namespace

Resolution findResolution(const Module& module, const Shader& shader) {
  return Resolver(module, shader).run();
}

}  // namespace shaderd::spirv
