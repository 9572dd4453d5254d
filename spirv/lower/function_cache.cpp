#include "spirv/lower/function_cache.h"

#include <algorithm>
#include <utility>

#include "frontend/support/prefetch.h"
#include "spirv/lower/context.h"

namespace shaderd::spirv {

SpvId FunctionCache::add(DeclId definition, SpvId returnType, FunctionControl control, WriteBody writeBody) {
  const SpvId id = context_.module.reserve(Op::Function);
  records_.emplace(id, Record{definition, returnType, control, context_.stage(), std::move(writeBody)});
  return id;
}

std::vector<SpvId> FunctionCache::lower(SpvId id, Record& record) {
  const Decl& definition = context_.program[record.definition];
  const OriginScope origin(context_, context_.originOf(definition));
  FunctionState state{Builder(context_.module, id, record.returnType, record.control), record.stage};
  const FunctionScope scope(context_, state);
  context_.noteItemsOf(definition);
  record.writeBody();
  ++loweredCount_;
  record.itemsRead = std::move(state.itemsRead);
  record.findings = std::move(state.findings);
  if (!context_.hasFailed()) {
    record.code = seal(context_.module, state.builder.finish());
    return record.code->summary.callees;
  }
  std::vector<SpvId> callees;
  for (const Operand operand : state.builder.function().operands) {
    if (operand.isId() && context_.module.opOf(operand.id()) == Op::Function) {
      callees.push_back(operand.id());
    }
  }
  return callees;
}

void FunctionCache::prefetchBodyOf(SpvId function) const {
  const auto found = records_.find(function);
  if (const Body* body = found != records_.end() ? context_.program[found->second.definition].body : nullptr) {
    prefetch<Expr>(body->expressions);
    prefetch<Stmt>(body->statements);
    prefetch<Local>(body->locals);
  }
}

void FunctionCache::collect(std::span<const SpvId> roots, Shader& shader, std::vector<Finding>& findings) {
  definitionCollections_.resize(context_.program.declarations.size());
  std::vector<SpvId> queue(roots.begin(), roots.end());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto found = records_.find(queue[next]);
    if (found == records_.end() || std::exchange(found->second.lastCollection, collection_) == collection_) {
      continue;
    }
    Record& record = found->second;
    if (record.code) {
      queue.insert(queue.end(), record.code->summary.callees.begin(), record.code->summary.callees.end());
    } else {
      if (next + 1 < queue.size()) {
        prefetchBodyOf(queue[next + 1]);
      }
      const std::vector<SpvId> callees = lower(queue[next], record);
      queue.insert(queue.end(), callees.begin(), callees.end());
    }
    definitionCollections_[record.definition.index()] = collection_;
    shader.functions.push_back(record.code);
    findings.insert(findings.end(), record.findings.begin(), record.findings.end());
  }
}

bool FunctionCache::hasCollected(DeclId definition) const {
  return definition.index() < definitionCollections_.size() &&
         definitionCollections_[definition.index()] == collection_;
}

void FunctionCache::forget(std::span<const std::uint32_t> items) {
  const auto isAmongItems = [&](std::uint32_t item) { return std::ranges::binary_search(items, item); };
  for (auto& [id, record] : records_) {
    if (std::ranges::any_of(record.itemsRead, isAmongItems)) {
      record.code.reset();
    }
  }
}

}  // namespace shaderd::spirv
