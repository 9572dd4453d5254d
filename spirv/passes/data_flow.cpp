#include "spirv/passes/data_flow.h"

#include <algorithm>

#include "spirv/ir/debug_marks.h"
#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {
namespace {

PartPath joined(PartPath first, std::span<const Word> second) {
  first.append(second);
  return first;
}

PartPath literalPath(Operands indices) {
  PartPath path;
  for (const Operand index : indices) {
    path.push_back(index.word);
  }
  return path;
}

/// Whether the parts may be the same, or one may lie in the other.
bool mayOverlap(const PartPath& one, const PartPath& other) {
  for (std::size_t index = 0; index < std::min(one.size(), other.size()); ++index) {
    if (one[index] != other[index] && one[index] != kAnyIndex && other[index] != kAnyIndex) {
      return false;
    }
  }
  return true;
}

PartPath withoutFirst(const PartPath& path, std::size_t count) {
  return PartPath(std::span(path).subspan(std::min(count, path.size())));
}

}  // namespace

PartPath pathOf(const Module& module, const Function& function, SpvId pointer) {
  if (function.opOf(pointer) != Op::AccessChain) {
    return {};
  }
  PartPath path = pathOf(module, function, function.operand(pointer));
  for (const Operand index : function.operandsOf(pointer).subspan(1)) {
    path.push_back(static_cast<Word>(module.constantBits(index.id()).value_or(kAnyIndex)));
  }
  return path;
}

DataFlow::DataFlow(const Module& module, const Shader& shader)
    : module_(module), shader_(shader), calls_(shader), uses_(shader.functions.size()) {
  for (std::uint32_t index = 0; index < shader.functions.size(); ++index) {
    for (const SpvId id : shader.functions[index]->all()) {
      noteInstruction({index, id});
    }
  }
}

bool DataFlow::isTraced(const Function& function, SpvId pointer) const {
  const SpvId type = function.typeOf(module_, pointer);
  const StorageClass storage = module_.storageOf(type);
  return module_.opOf(type) == Op::TypePointer &&
         (storage == StorageClass::Function || storage == StorageClass::Private || storage == StorageClass::Output);
}

void DataFlow::noteInstruction(FlowSite site) {
  const Function& function = functionOf(site);
  const Op op = function[site.value].op;
  if (op == Op::ReturnValue) {
    uses_[site.function].returns.push_back(site.value);
  } else if (op == Op::FunctionCall) {
    uses_[calls_.indexOf(function.operand(site.value))].calls.push_back(site);
  } else if ((op != Op::Store && op != Op::ExtInst && op != Op::Verbatim && op < Op::DPdx) ||
             isDebugMark(module_, function, site.value)) {
    return;
  }
  for (const Operand operand : function.operandsOf(site.value)) {
    if (operand.isId() && isTraced(function, operand.id())) {
      const SpvId root = function.rootOf(operand.id());
      if (root.isLocal()) {
        uses_[site.function].writers[root].push_back(site.value);
      } else {
        globalWriters_[root].push_back(site);
      }
    }
  }
}

void Trace::push(const Step& step) {
  ExactKey key;
  key.add(step.kind, step.site);
  for (const Word index : step.path) {
    key.add(index);
    hasPassedVaryingIndex_ = hasPassedVaryingIndex_ || index == kAnyIndex;
  }
  if (seen_.insert(std::move(key)).second) {
    functions_.insert(step.site.function);
    pending_.push_back(step);
  }
}

void Trace::addContents(FlowSite pointer, const PartPath& path) {
  const Function& function = flow_.functionOf(pointer);
  push({Step::Kind::Contents,
        {pointer.function, function.rootOf(pointer.value)},
        joined(pathOf(flow_.module_, function, pointer.value), path)});
}

void Trace::addOperandsOf(FlowSite source) {
  const Function& function = flow_.functionOf(source);
  const bool isStore = function.opOf(source.value) == Op::Store;
  for (const Operand operand : source.value.isLocal() ? function.operandsOf(source.value) : Operands()) {
    if (!operand.isId() || !flow_.isTraced(function, operand.id())) {
      if (operand.isId() && operand.id().isLocal()) {
        add({source.function, operand.id()});
      }
    } else if (!isStore) {
      addContents({source.function, operand.id()}, {});
    }
  }
}

std::optional<Trace::Source> Trace::next() {
  while (!pending_.empty()) {
    const Step step = std::move(pending_.back());
    pending_.pop_back();
    if (step.kind == Step::Kind::Contents || step.kind == Step::Kind::OwnContents) {
      followContents(step);
    } else if (step.kind == Step::Kind::Source || !followValue(step.site, step.path)) {
      return Source{step.site, step.path};
    }
  }
  return std::nullopt;
}

bool Trace::followValue(FlowSite site, const PartPath& path) {
  const Function& function = flow_.functionOf(site);
  const Op op = function.opOf(site.value);
  const Operands operands = site.value.isLocal() ? function.operandsOf(site.value) : Operands();
  const auto follow = [&](std::size_t index, const PartPath& part) {
    add({site.function, operands[index].id()}, part);
  };
  switch (op) {
    case Op::Phi:
    case Op::Select:
      for (std::size_t index = 1; index < operands.size(); index += op == Op::Phi ? 2 : 1) {
        follow(index, path);
      }
      return true;
    case Op::CopyObject:
    case Op::CopyLogical:
      follow(0, path);
      return true;
    case Op::CompositeExtract:
      follow(0, joined(literalPath(operands.subspan(1)), path));
      return true;
    case Op::Load:
      if (flow_.isTraced(function, operands[0].id())) {
        addContents({site.function, operands[0].id()}, path);
        return true;
      }
      return false;
    case Op::CompositeInsert:
    case Op::CompositeConstruct:
      return !path.empty() && followComposite(site, path);
    case Op::FunctionParameter:
    case Op::FunctionCall:
      return reach_ == Reach::Shader && followCalls(site, path);
    default:
      return false;
  }
}

bool Trace::followComposite(FlowSite site, const PartPath& path) {
  const Module& module = flow_.module_;
  const Inst& inst = flow_[site];
  const Operands operands = flow_.functionOf(site).operandsOf(inst);
  if (inst.op == Op::CompositeInsert) {
    const PartPath inserted = literalPath(operands.subspan(2));
    if (mayOverlap(inserted, path) && inserted.size() > path.size()) {
      return false;
    }
    if (mayOverlap(inserted, path)) {
      add({site.function, operands[0].id()}, withoutFirst(path, inserted.size()));
    }
    if (!std::ranges::equal(inserted, std::span(path).first(std::min(inserted.size(), path.size())))) {
      add({site.function, operands[1].id()}, path);
    }
    return true;
  }
  if (!module.hasFixedParts(inst.type) || operands.size() != module.partCount(inst.type)) {
    return false;
  }
  for (Word index = 0; index < operands.size(); ++index) {
    if (path[0] == index || path[0] == kAnyIndex) {
      add({site.function, operands[index].id()}, withoutFirst(path, 1));
    }
  }
  return true;
}

bool Trace::followCalls(FlowSite site, const PartPath& path) {
  const Function& function = flow_.functionOf(site);
  if (function[site.value].op == Op::FunctionCall) {
    const std::uint32_t callee = flow_.calls_.indexOf(function.operand(site.value));
    for (const SpvId exit : flow_.uses_[callee].returns) {
      add({callee, flow_.functionOf({callee}).operand(exit)}, path);
    }
    return true;
  }
  const std::vector<FlowSite>& calls = flow_.uses_[site.function].calls;
  for (const FlowSite call : calls) {
    add({call.function, flow_.functionOf(call).operand(call.value, 1 + site.value.position())}, path);
  }
  return !calls.empty();
}

void Trace::followContents(const Step& step) {
  const auto [function, root] = step.site;
  if (!root.isLocal()) {
    const auto writers = flow_.globalWriters_.find(root);
    for (const FlowSite writer :
         writers != flow_.globalWriters_.end() ? std::span(writers->second) : std::span<const FlowSite>()) {
      if (reach_ == Reach::Shader || writer.function == function) {
        followWriter(writer, root, step.path);
      }
    }
    // The variable stands for its initializer.
    push({Step::Kind::Source, step.site, step.path});
    return;
  }
  const DataFlow::Uses& uses = flow_.uses_[function];
  if (const auto writers = uses.writers.find(root); writers != uses.writers.end()) {
    for (const SpvId writer : writers->second) {
      followWriter({function, writer}, root, step.path);
    }
  }
  if (flow_[step.site].op != Op::FunctionParameter || step.kind == Step::Kind::OwnContents) {
    return;
  }
  if (reach_ == Reach::Function || uses.calls.empty()) {
    push({Step::Kind::Source, step.site, step.path});
    return;
  }
  for (const FlowSite call : uses.calls) {
    addContents({call.function, flow_.functionOf(call).operand(call.value, 1 + root.position())}, step.path);
  }
}

void Trace::followWriter(FlowSite writer, SpvId root, const PartPath& path) {
  const Function& function = flow_.functionOf(writer);
  const Op op = function[writer.value].op;
  const Operands operands = function.operandsOf(writer.value);
  for (std::size_t index = 0; index < operands.size(); ++index) {
    if (!operands[index].isId() || function.rootOf(operands[index].id()) != root) {
      continue;
    }
    const PartPath written = pathOf(flow_.module_, function, operands[index].id());
    if (!mayOverlap(written, path)) {
      continue;
    }
    hasPassedVaryingIndex_ = hasPassedVaryingIndex_ || std::ranges::count(written, kAnyIndex) != 0;
    const PartPath rest = withoutFirst(path, written.size());
    if (op == Op::Store && written.size() <= path.size()) {
      add({writer.function, operands[1].id()}, rest);
    } else if (op == Op::FunctionCall && reach_ == Reach::Shader) {
      functions_.insert(writer.function);
      push({Step::Kind::OwnContents, {flow_.calls_.indexOf(operands[0].id()), SpvId::local(index - 1)}, rest});
    } else {
      push({Step::Kind::Source, writer, {}});
    }
  }
}

}  // namespace shaderd::spirv
