#include "spirv/hlsl/resources/resource_tracker.h"

#include <algorithm>
#include <set>
#include <utility>

#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/support/format.h"
#include "spirv/hlsl/resources/aggregates.h"
#include "spirv/hlsl/resources/descriptors.h"
#include "spirv/lower/places/places.h"
#include "spirv/lower/values/constants.h"
#include "spirv/lower/values/values.h"

namespace shaderd::spirv {
namespace {

Value asUnsignedIndex(Context& context, SpvId index) {
  Module& module = context.module;
  if (const std::optional<std::uint64_t> bits = module.constantBits(index)) {
    return {module.uintConstant(static_cast<Word>(*bits)), kUintType};
  }
  const SpvId type = module.typeOf(index);
  if (type == module.uintType()) {
    return {index, kUintType};
  }
  return context.emit(type == module.intType() ? Op::Bitcast : Op::UConvert, kUintType, {index});
}

/// An element of a split array whose parts all lie in one global array: only the index needs choosing.
std::optional<Place> chooseElement(Context& context, const Value& array, const Value& index) {
  std::vector<Place> parts;
  for (std::uint32_t part = 0; part < array.parts.count; ++part) {
    parts.push_back(placeOf(context, context.part(array, part)));
  }
  const auto isInSameArray = [&](const Place& part) {
    return part.isMemory() && part.indices.size() == 1 && part.base == parts.front().base;
  };
  if (parts.empty() || !std::ranges::all_of(parts, isInSameArray)) {
    return std::nullopt;
  }
  Place chosen = parts.front();
  const SpvId wanted = asUnsignedIndex(context, index.id).id;
  Value global = asUnsignedIndex(context, chosen.indices[0].id());
  for (std::uint32_t part = 1; part < parts.size(); ++part) {
    const SpvId isWanted = context.emit(Op::IEqual, kBoolType, {wanted, context.module.uintConstant(part)}).id;
    global = context.emit(Op::Select, kUintType,
                          {isWanted, asUnsignedIndex(context, parts[part].indices[0].id()).id, global.id});
    chosen.flags |= parts[part].flags;
  }
  chosen.indices = {global.id};
  return chosen;
}

}  // namespace

Place ResourceTracker::declare(TypeId type, std::string name, bool isStatic) {
  context_.module.noteUnrepeatableEffect();
  const auto key = static_cast<std::uint32_t>(variables_.size());
  variables_.push_back({type, std::move(name), isStatic});
  return {.kind = Place::Kind::Custom, .type = type, .handler = this, .key = key};
}

/// The place of an element has its constant index as its `value`.
ResourceTracker::Part ResourceTracker::partOf(const Place& place) const {
  return place.value.id ? knownInteger(context_, place.value) : std::nullopt;
}

/// An assignment to the whole concerns each element, and one to an element concerns the whole.
const ResourceTracker::Assignment* ResourceTracker::lastIn(const Variable& variable, Part part, SpvId block) {
  const auto found =
      std::find_if(variable.assignments.rbegin(), variable.assignments.rend(),
                   [&](const Assignment& at) { return at.block == block && (!part || !at.part || at.part == part); });
  return found != variable.assignments.rend() ? &*found : nullptr;
}

ResourceTracker::Assignments ResourceTracker::reachingStartOf(const Variable& variable, Part part, SpvId block,
                                                              const BlockGraph& graph) {
  Assignments reaching;
  std::set<SpvId> seen;
  std::vector<SpvId> pending = {block};
  while (!pending.empty()) {
    const SpvId next = pending.back();
    pending.pop_back();
    for (const SpvId predecessor : graph.predecessorsOf(next)) {
      if (!seen.insert(predecessor).second) {
        continue;
      }
      if (const Assignment* last = lastIn(variable, part, predecessor)) {
        reaching.push_back(last);
      } else {
        pending.push_back(predecessor);
      }
    }
  }
  return reaching;
}

ResourceTracker::Assignments ResourceTracker::reachingHere(const Variable& variable, Part part) {
  FunctionBuilder& function = *context_.function;
  const SpvId block = function.currentBlock();
  if (const Assignment* last = lastIn(variable, part, block)) {
    return {last};
  }
  // A static that no function writes has only its initializer, which lies in the entry point's wrapper.
  if (variable.assignments.size() > 1 &&
      std::ranges::count(variable.assignments, function.id(), &Assignment::function) > 0) {
    BlockGraph& graph = graphs_.try_emplace(function.id(), function.firstBlock()).first->second;
    graph.extend(context_.module, function.body());
    return reachingStartOf(variable, part, block, graph);
  }
  Assignments all;
  for (const Assignment& assignment : variable.assignments) {
    if (!part || !assignment.part || assignment.part == part) {
      all.push_back(&assignment);
    }
  }
  return all;
}

bool ResourceTracker::isInLoop() const {
  return std::ranges::count(context_.constructs, Construct::Kind::Loop, &Construct::kind) > 0;
}

const Place& ResourceTracker::indexVariable(Variable& variable, Part part, std::size_t position) {
  const auto [found, isNew] = variable.indices.try_emplace({part, position});
  if (isNew) {
    const std::string name = variable.name + ".index";
    if (variable.isStatic) {
      found->second =
          placeAt(context_, context_.module.addVariable(StorageClass::Private, context_.module.uintType()), kUintType);
      context_.module.name(found->second.base, name);
    } else {
      found->second = addLocal(context_, kUintType, name);
    }
  }
  return found->second;
}

void ResourceTracker::store(const Place& place, Value value) {
  context_.module.noteUnrepeatableEffect();
  Variable& variable = variables_[place.key];
  const bool isOnePlace = value.parts.empty() && (!value.resource || context_[value.resource].isMemory());
  if (!isOnePlace && context_[place.type].isArray() && context_[place.type].count <= kMostSplitParts) {
    for (std::uint32_t index = 0; index < context_[place.type].count; ++index) {
      spirv::store(context_, elementOf(context_, place, integerConstant(context_, kUintType, index)),
                   extract(context_, value, index));
    }
    return;
  }
  Assignment assignment{context_.function->id(), context_.function->currentBlock(), partOf(place)};
  assignment.origin = context_.module.origin();
  if (value.resource && context_[value.resource].isMemory()) {
    Place resource = context_[value.resource];
    if (place.flags.has(Qualifier::Coherent)) {
      context_.extension<Descriptors>().makeCoherent(resource);
      resource.flags.set(Qualifier::Coherent);
    }
    for (std::size_t position = 0; position < resource.indices.size(); ++position) {
      const SpvId index = resource.indices[position].id();
      spirv::store(context_, indexVariable(variable, assignment.part, position), asUnsignedIndex(context_, index));
    }
    assignment.resource = std::move(resource);
  }
  variable.assignments.push_back(std::move(assignment));
}

/// The resource that assignments to one global leave here.
Place ResourceTracker::rebuild(Variable& variable, const Assignments& reaching) {
  const Assignment& first = *reaching.front();
  Place resource = *first.resource;
  if (reaching.size() == 1 && first.block == context_.function->currentBlock()) {
    return resource;
  }
  const bool isSettled = reaching.size() == 1 && !isInLoop();
  OperandList indices;
  for (std::size_t position = 0; position < resource.indices.size(); ++position) {
    const SpvId index = resource.indices[position].id();
    const bool isKnown = isSettled && context_.module.isConstant(index);
    indices.add(isKnown ? index : spirv::load(context_, indexVariable(variable, first.part, position)).id);
  }
  resource.indices = indices;
  for (const Assignment* assignment : reaching) {
    resource.flags |= assignment->resource->flags;
  }
  return resource;
}

Value ResourceTracker::loadElements(const Place& place) {
  if (context_[place.type].count > kMostSplitParts) {
    return context_.unsupported("copying so long an array of separate resources", place.type);
  }
  std::vector<Value> elements;
  for (std::uint32_t index = 0; index < context_[place.type].count; ++index) {
    elements.push_back(spirv::load(context_, elementOf(context_, place, integerConstant(context_, kUintType, index))));
  }
  return context_.split(place.type, elements);
}

Value ResourceTracker::load(const Place& place) {
  context_.module.noteUnrepeatableEffect();
  Variable& variable = variables_[place.key];
  const Part part = partOf(place);
  Assignments reaching = reachingHere(variable, part);
  if (!part && std::ranges::any_of(reaching, [](const Assignment* at) { return at->part.has_value(); })) {
    return loadElements(place);
  }
  std::erase_if(reaching, [](const Assignment* at) { return !at->resource; });
  if (reaching.empty()) {
    return {.type = place.type};
  }
  const Assignment& first = *reaching.front();
  const auto agrees = [&](const Assignment* at) {
    return at->resource->base == first.resource->base && at->part == first.part;
  };
  if (!std::ranges::all_of(reaching, agrees)) {
    reportClash(variable, reaching);
    reaching.resize(1);
  } else if (const SpvId block = context_.function->currentBlock(); isInLoop() && first.block != block) {
    readsInLoops_.push_back(
        {&variable, part, context_.function->id(), block, first.resource->base, context_.module.origin()});
  }
  Place resource = rebuild(variable, reaching);
  if (part && !first.part) {
    resource = elementOf(context_, resource, place.value);
  }
  resource.type = place.type;
  return {.type = place.type, .resource = context_.keep(resource)};
}

std::optional<Place> ResourceTracker::element(const Place& place, Value index) {
  const Type& type = context_[place.type];
  if (type.isArray() && !place.value.id && knownInteger(context_, index)) {
    Place part = place;
    part.type = type.element;
    part.value = index;
    return part;
  }
  const Value whole = load(place);
  if (std::optional<Place> chosen = chooseElement(context_, whole, index)) {
    chosen->flags |= place.flags & QualifierFlags{Qualifier::NonUniform};
    return chosen;
  }
  if (!whole.resource) {
    context_.report(whole.parts.empty() ? diag::kHlslResourceUnset : diag::kHlslResourceIndex,
                    variables_[place.key].name);
    return Place::of(zeroConstant(context_, type.element));
  }
  return elementOf(context_, context_[whole.resource], index, type.isArray() && place.flags.has(Qualifier::NonUniform));
}

void ResourceTracker::reportClash(const Variable& variable, const Assignments& clashing) {
  Report& report = context_.report(diag::kHlslResourceClash, variable.name);
  Assignments inOrder = clashing;
  std::ranges::stable_sort(inOrder, {},
                           [](const Assignment* at) { return std::pair(at->origin.item, at->origin.begin); });
  for (const Assignment* assignment : inOrder) {
    report.notes.push_back({context_.locate(assignment->origin),
                            substitute(diag::kHlslResourceAssigned.message, std::span(&variable.name, 1))});
  }
}

void ResourceTracker::finish() {
  std::map<SpvId, BlockGraph> complete;
  for (const Read& read : readsInLoops_) {
    if (read.variable->assignments.size() < 2) {
      continue;
    }
    const auto function = std::ranges::find(context_.module.functions(), read.function, &Function::id);
    BlockGraph& graph = complete[read.function];
    graph.extend(context_.module, function->code);
    Assignments reaching = reachingStartOf(*read.variable, read.part, read.block, graph);
    std::erase_if(reaching, [](const Assignment* at) { return !at->resource; });
    if (std::ranges::any_of(reaching, [&](const Assignment* at) { return at->resource->base != read.base; })) {
      const OriginScope origin(context_, read.origin);
      reportClash(*read.variable, reaching);
    }
  }
}

}  // namespace shaderd::spirv
