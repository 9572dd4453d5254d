// The rules for taking composites apart and putting them together. For a vector there is just one: trace each of its
// components, its *lanes*, back to where it comes from, and gather them again with at most one instruction.
#include <algorithm>
#include <array>
#include <memory>

#include "spirv/ir/evaluate.h"
#include "spirv/passes/folder.h"

namespace shaderd::spirv {

SpvId Folder::extract(SpvId whole, Operands path, InstFlags flags) {
  Computation part{Op::CompositeExtract, typeOf(whole), {whole}, flags};
  for (const Operand index : path) {
    part.type = module_.partType(part.type, index.word);
    part.operands.add(index);
  }
  return path.empty() ? whole : make(part);
}

SpvId Folder::foldExtract(const Computation& computation) {
  SpvId whole = computation[0];
  const Operands path = Operands(computation.operands).subspan(1);
  const SpvId type = typeOf(whole);
  if (!module_.hasFixedParts(type) || path[0].word >= module_.partCount(type)) {
    return {};
  }
  if (const SpvId part = constantPart(module_, whole, path[0].word)) {
    return extract(part, path.subspan(1), computation.flags);
  }
  if (isVector(type)) {
    const Lane lane = laneOf(whole, path[0].word);
    if (lane.scalar || !lane.vector) {
      return lane.scalar ? lane.scalar : module_.undefined(computation.type);
    }
    return number({Op::CompositeExtract, computation.type, {lane.vector, lane.index}, computation.flags});
  }
  for (; opOf(whole) == Op::CompositeInsert; whole = operandOf(whole, 1)) {
    const OperandList insertion = operandsOf(whole);
    const auto [rest, deeper] = std::ranges::mismatch(path, Operands(insertion).subspan(2));
    if (std::to_address(deeper) == insertion.end()) {
      return extract(insertion[0].id(), std::span(rest, path.end()), computation.flags);
    }
    if (rest == path.end()) {
      break;
    }
  }
  switch (opOf(whole)) {
    case Op::CompositeConstruct:
      return extract(operandOf(whole, path[0].word), path.subspan(1), computation.flags);
    case Op::CompositeExtract: {
      OperandList longer(Operands(operandsOf(whole)).subspan(1));
      longer.append(path);
      return extract(operandOf(whole), longer, computation.flags);
    }
    case Op::CopyLogical:
      return make({Op::CopyLogical, computation.type, {extract(operandOf(whole), path, computation.flags)}});
    default:
      return whole != computation[0] ? extract(whole, path, computation.flags) : SpvId();
  }
}

SpvId Folder::foldInsert(const Computation& computation) {
  constexpr Word kMaxParts = 16;
  const SpvId whole = computation[1];
  const Word count = module_.partCount(computation.type);
  if (computation.operands.size() != 3 || !module_.hasFixedParts(computation.type) || count > kMaxParts) {
    return {};
  }
  OperandList parts;
  for (Word index = 0; index < count; ++index) {
    const SpvId old =
        opOf(whole) == Op::CompositeConstruct ? operandOf(whole, index) : constantPart(module_, whole, index);
    if (!old) {
      return {};
    }
    parts.add(index == computation.operands[2].word ? computation[0] : old);
  }
  return make({Op::CompositeConstruct, computation.type, parts, computation.flags});
}

/// All the parts of one composite, in order, are that composite.
SpvId Folder::foldConstruct(const Computation& computation) {
  if (!module_.hasFixedParts(computation.type) || computation.operands.empty()) {
    return {};
  }
  if (std::ranges::all_of(computation.operands, [&](Operand part) { return isUndefined(part.id()); })) {
    return module_.undefined(computation.type);
  }
  if (opOf(computation[0]) != Op::CompositeExtract) {
    return {};
  }
  OperandList expected = operandsOf(computation[0]);
  for (Word index = 0; index < computation.operands.size(); ++index) {
    expected[expected.size() - 1] = index;
    if (opOf(computation[index]) != Op::CompositeExtract ||
        !std::ranges::equal(operandsOf(computation[index]), expected)) {
      return {};
    }
  }
  const Operands path = Operands(expected).subspan(1, expected.size() - 2);
  SpvId type = typeOf(expected[0].id());
  for (const Operand index : path) {
    type = module_.partType(type, index.word);
  }
  return type == computation.type ? extract(expected[0].id(), path, computation.flags) : SpvId();
}

SpvId Folder::foldDynamicComponent(const Computation& computation) {
  const std::optional<std::uint64_t> index = module_.constantBits(computation.operands.back().id());
  if (!index || !isVector(typeOf(computation[0])) || *index >= module_.partCount(typeOf(computation[0]))) {
    return {};
  }
  return computation.op == Op::VectorExtractDynamic ? extract(computation[0], {*index}, computation.flags)
                                                    : make({Op::CompositeInsert,
                                                            computation.type,
                                                            {computation[1], computation[0], *index},
                                                            computation.flags});
}

Folder::Lane Folder::laneOfScalar(SpvId scalar) const {
  if (opOf(scalar) == Op::CompositeExtract && isVector(typeOf(operandOf(scalar)))) {
    return {scalar, operandOf(scalar), operandOf(scalar, 1).word()};
  }
  return isUndefined(scalar) ? Lane() : Lane{scalar};
}

/// One step back: the lane of an operand that a lane of the instruction's result comes from.
Folder::Lane Folder::laneOfResult(Op op, Operands operands, Word index) {
  if (op == Op::CompositeInsert) {
    return operands[2].word == index ? laneOfScalar(operands[0].id()) : Lane{{}, operands[1].id(), index};
  }
  if (op == Op::VectorShuffle) {
    index = operands[2 + index].word;
    operands = operands.first(2);
  }
  for (const Operand part : operands) {
    const SpvId type = typeOf(part.id());
    if (index < module_.partCount(type)) {
      return module_.isScalar(type) ? laneOfScalar(part.id()) : Lane{{}, part.id(), index};
    }
    index -= module_.partCount(type);
  }
  return {};
}

Folder::Lane Folder::laneOf(SpvId vector, Word index) {
  // A chain of insertions that could not be folded may be as long as the function.
  constexpr int kMaxSteps = 16;
  Lane lane{{}, vector, index};
  for (int step = 0; step < kMaxSteps && !lane.scalar && lane.vector; ++step) {
    if (const SpvId part = constantPart(module_, lane.vector, lane.index)) {
      return laneOfScalar(part);
    }
    const Op op = opOf(lane.vector);
    if (op != Op::CompositeInsert && op != Op::CompositeConstruct && op != Op::VectorShuffle) {
      break;
    }
    lane = laneOfResult(op, builder_.function().operandsOf(lane.vector), lane.index);
  }
  return lane;
}

/// The known lanes in their places. The others repeat one of them.
SpvId Folder::constantOfLanes(SpvId type, const Lanes& lanes) {
  const auto isKnown = [&](const Lane& lane) { return module_.isKnown(lane.scalar); };
  const SpvId filler = std::ranges::find_if(lanes, isKnown)->scalar;
  OperandList parts;
  for (const Lane& lane : lanes) {
    parts.add(isKnown(lane) ? lane.scalar : filler);
  }
  return module_.compositeConstant(type, parts);
}

SpvId Folder::asConstruct(const Computation& computation, const Lanes& lanes, bool mayUseExtracted) {
  OperandList parts;
  for (std::size_t first = 0; first < lanes.size();) {
    const Lane& lane = lanes[first];
    const Word length = lane.vector ? module_.partCount(typeOf(lane.vector)) : 1;
    Word run = 0;
    while (lane.vector && first + run < lanes.size() && lanes[first + run].vector == lane.vector &&
           lanes[first + run].index == run) {
      ++run;
    }
    if (run == length) {
      parts.add(lane.vector);
    } else if (!lane.vector || (lane.scalar && mayUseExtracted)) {
      parts.add(lane.scalar ? lane.scalar : module_.undefined(module_.partType(computation.type)));
    } else {
      return {};
    }
    first += run == length ? length : 1;
  }
  return parts.size() == 1 ? parts[0].id()
                           : number({Op::CompositeConstruct, computation.type, parts, computation.flags});
}

SpvId Folder::asShuffle(const Computation& computation, const Lanes& lanes) {
  std::array<SpvId, 2> sources;
  OperandList indices;
  bool isIdentity = true;
  for (Lane lane : lanes) {
    const auto position = static_cast<Word>(indices.size());
    if (module_.isKnown(lane.scalar)) {
      lane = {{}, constantOfLanes(computation.type, lanes), position};
    } else if (!lane.vector && !lane.scalar) {
      indices.add(position == 0 ? 0 : indices.back());
      continue;
    }
    SpvId& source = !sources[0] || sources[0] == lane.vector ? sources[0] : sources[1];
    if (!lane.vector || (source && source != lane.vector)) {
      return {};
    }
    source = lane.vector;
    indices.add(lane.index + (source == sources[0] ? 0 : module_.partCount(typeOf(sources[0]))));
    isIdentity = isIdentity && indices.back().word == position;
  }
  if (isIdentity && typeOf(sources[0]) == computation.type) {
    return sources[0];
  }
  Computation shuffle{
      Op::VectorShuffle, computation.type, {sources[0], sources[sources[1] ? 1 : 0]}, computation.flags};
  shuffle.operands.append(indices);
  return number(shuffle);
}

SpvId Folder::foldVector(const Computation& computation) {
  Lanes lanes;
  for (Word index = 0; index < module_.partCount(computation.type); ++index) {
    const Lane lane = laneOfResult(computation.op, computation.operands, index);
    lanes.push_back(lane.scalar || !lane.vector ? lane : laneOf(lane.vector, lane.index));
  }
  const auto isUnknown = [&](const Lane& lane) {
    return lane.vector || (lane.scalar && !module_.isKnown(lane.scalar));
  };
  if (std::ranges::none_of(lanes, isUnknown)) {
    const bool isAnyKnown = std::ranges::any_of(lanes, [](const Lane& lane) { return static_cast<bool>(lane.scalar); });
    return isAnyKnown ? constantOfLanes(computation.type, lanes) : module_.undefined(computation.type);
  }
  // A shuffle makes the extractions needless, so it comes before a construction from their results.
  SpvId gathered = asConstruct(computation, lanes, false);
  gathered = gathered ? gathered : asShuffle(computation, lanes);
  return gathered ? gathered : asConstruct(computation, lanes, true);
}

}  // namespace shaderd::spirv
