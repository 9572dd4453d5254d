#include "spirv/analyses/path_conditions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "spirv/analyses/numbers.h"
#include "spirv/ir/evaluate.h"
#include "spirv/ir/opcodes.h"

namespace shaderd::spirv {
namespace {

using conditions::Interval;
using conditions::kAlways;
using conditions::kNever;

/// The outcomes for which a comparison holds. NaN is left out of account.
struct ComparisonRow {
  Op first;
  Op last;
  bool ifLess;
  bool ifEqual;
  bool ifGreater;
};

constexpr auto kComparisonRows = std::to_array<ComparisonRow>({
    {Op::IEqual, Op::IEqual, false, true, false},
    {Op::INotEqual, Op::INotEqual, true, false, true},
    {Op::UGreaterThan, Op::SGreaterThan, false, false, true},
    {Op::UGreaterThanEqual, Op::SGreaterThanEqual, false, true, true},
    {Op::ULessThan, Op::SLessThan, true, false, false},
    {Op::ULessThanEqual, Op::SLessThanEqual, true, true, false},
    {Op::FOrdEqual, Op::FUnordEqual, false, true, false},
    {Op::FOrdNotEqual, Op::FUnordNotEqual, true, false, true},
    {Op::FOrdLessThan, Op::FUnordLessThan, true, false, false},
    {Op::FOrdGreaterThan, Op::FUnordGreaterThan, false, false, true},
    {Op::FOrdLessThanEqual, Op::FUnordLessThanEqual, true, true, false},
    {Op::FOrdGreaterThanEqual, Op::FUnordGreaterThanEqual, false, true, true},
});

const ComparisonRow* findComparison(Op op) {
  const auto row =
      std::ranges::find_if(kComparisonRows, [op](const auto& each) { return op >= each.first && op <= each.last; });
  return row != kComparisonRows.end() ? &*row : nullptr;
}

/// An integer that stands for a constant: equal to it if it is one, and else in the same order as other floats.
std::optional<std::int64_t> rankOf(const Module& module, SpvId constant) {
  // Keeps the neighbours of each rank within 64 bits.
  constexpr double kLargest = 0x1p62;
  const std::optional<double> number = numberOf(module, constant);
  if (!number || std::isnan(*number)) {
    return std::nullopt;
  }
  if (module.opOf(module.typeOf(constant)) != Op::TypeFloat) {
    return static_cast<std::int64_t>(std::clamp(*number, -kLargest, kLargest));
  }
  const auto magnitude = std::bit_cast<std::int64_t>(*number) & INT64_MAX;
  return *number < 0 ? -magnitude : magnitude;
}

}  // namespace

PathConditions::PathConditions(Module& module, const Function& function)
    : module_(module),
      function_(function),
      paths_(function.size(), kNever),
      truths_(function.size()),
      firsts_(function.size()),
      keys_(function.size()),
      joins_(function.size()) {
  Condition path = kAlways;
  std::vector<SpvId> open;
  SpvId marker;
  for (const SpvId id : function.all()) {
    const Inst& inst = function[id];
    if (opensConstruct(inst.op)) {
      open.push_back(id);
    }
    // Until a later marker is reached, its entry gathers the jumps to it.
    if (!isMarker(inst.op) || opensConstruct(inst.op)) {
      paths_[id.position()] = path;
    }
    if (isMarker(inst.op)) {
      path = enter(marker = id, open.back());
      open.resize(open.size() - (inst.op == Op::End ? 1 : 0));
    } else if (isJump(inst.op)) {
      // A Repeat leads to the End too, by way of the iterations that are not followed.
      paths_[inst.link.position()] = diagram_.either(at(inst.link), path);
    } else if (inst.op == Op::DemoteToHelperInvocation) {
      path = kNever;
    } else if (inst.type) {
      visitValue(id, marker);
    }
  }
}

Condition PathConditions::enter(SpvId marker, SpvId construct) {
  switch (function_[marker].op) {
    case Op::If:
      return diagram_.both(at(construct), truthOf(function_.operand(construct)));
    case Op::Else:
      return diagram_.without(at(construct), truthOf(function_.operand(construct)));
    case Op::Case:
      return diagram_.either(at(marker), ofEdge(construct, marker));
    default:
      return at(marker);
  }
}

Condition PathConditions::ofEdge(SpvId edge, SpvId marker) {
  return function_[edge].op == Op::Switch ? diagram_.both(at(edge), selects(edge, marker)) : at(edge);
}

Condition PathConditions::selects(SpvId construct, SpvId label) {
  const SpvId selector = function_.operand(construct);
  const auto matches = [&](SpvId each) {
    const Operands values = function_.operandsOf(each);
    Condition any = kNever;
    for (std::size_t index = 1; index < values.size(); index += 2) {
      const auto value = static_cast<std::int64_t>(caseValue(values, index));
      any = diagram_.either(any, test(selector, {value, value}));
    }
    return any;
  };
  if (function_.operandsOf(label)[0].word == 0) {
    return matches(label);
  }
  Condition rest = kAlways;
  for (SpvId other = function_[construct].link; function_[other].op == Op::Case; other = function_[other].link) {
    rest = other != label ? diagram_.without(rest, matches(other)) : rest;
  }
  return rest;
}

Fingerprint PathConditions::keyOf(SpvId value) const {
  return value.isLocal() ? keys_[firstOf(value).isLocal() ? firstOf(value).position() : value.position()]
                         : fingerprintOf(value.word());
}

void PathConditions::visitValue(SpvId id, SpvId marker) {
  const Inst& inst = function_[id];
  const Operands operands = function_.operandsOf(inst);
  SpvId& first = firsts_[id.position()] = id;
  Fingerprint& key = keys_[id.position()] = fingerprintOf(id.word());
  if (inst.op == Op::Phi) {
    const Op op = function_[marker].op;
    if (const SpvId initial = op == Op::Loop ? function_.incoming(id, marker) : SpvId()) {
      first = firstOf(initial);
    } else if (op != Op::Loop && (op != Op::End || function_.opOf(function_[marker].link) != Op::Loop)) {
      joins_[id.position()] = marker;
    }
  } else if (inst.op == Op::Load || effectOf(module_, inst.op, operands) == Effect::None) {
    // Two loads from one address count as equal, which at worst hides a path.
    OperandList simpler;
    key = fingerprintOf(inst.op, inst.type.word());
    for (const Operand operand : operands) {
      simpler.add(operand.isId() ? Operand(firstOf(operand.id())) : operand);
      key = mixFingerprint(key, operand.isId() ? keyOf(simpler.back().id()) : operand.word);
    }
    const SpvId constant =
        std::ranges::equal(simpler, operands) ? SpvId() : evaluate(module_, inst.op, inst.type, simpler);
    first = constant ? constant : id;
  }
  if (module_.opOf(inst.type) == Op::TypeBool && first == id) {
    truths_[id.position()] = findTruth(id);
  }
}

Condition PathConditions::truthOf(SpvId value) {
  value = firstOf(value);
  if (value.isLocal()) {
    return truths_[value.position()];
  }
  const std::optional<std::uint64_t> bits = module_.constantBits(value);
  return bits ? (*bits != 0 ? kAlways : kNever) : testUnknown(keyOf(value), {1});
}

Condition PathConditions::findTruth(SpvId id) {
  const Operands operands = function_.operandsOf(id);
  const auto truth = [&](std::size_t index) { return truthOf(operands[index].id()); };
  if (const SpvId marker = joins_[id.position()]) {
    Condition any = kNever;
    for (std::size_t index = 0; index < operands.size(); index += 2) {
      any = diagram_.either(any, diagram_.both(ofEdge(operands[index].id(), marker), truth(index + 1)));
    }
    return any;
  }
  switch (function_[id].op) {
    case Op::LogicalNot:
      return diagram_.negate(truth(0));
    case Op::LogicalAnd:
      return diagram_.both(truth(0), truth(1));
    case Op::LogicalOr:
      return diagram_.either(truth(0), truth(1));
    case Op::LogicalEqual:
    case Op::LogicalNotEqual: {
      const Condition differ =
          diagram_.either(diagram_.without(truth(0), truth(1)), diagram_.without(truth(1), truth(0)));
      return function_[id].op == Op::LogicalEqual ? diagram_.negate(differ) : differ;
    }
    case Op::Select:
      return diagram_.either(diagram_.both(truth(1), truth(0)), diagram_.without(truth(2), truth(0)));
    default:
      return compare(id);
  }
}

Condition PathConditions::compare(SpvId id) {
  const ComparisonRow* row = findComparison(function_[id].op);
  if (row == nullptr) {
    return testUnknown(keyOf(id), {1});
  }
  SpvId left = firstOf(function_.operand(id, 0));
  SpvId right = firstOf(function_.operand(id, 1));
  const bool swaps = !rankOf(module_, right) && (rankOf(module_, left) || keyOf(left) > keyOf(right));
  if (swaps) {
    std::swap(left, right);
  }
  // Two unknown values make one variable, which stands for their difference.
  const std::optional<std::int64_t> rank = rankOf(module_, right);
  const auto outcome = [&](bool holds, Interval interval) {
    if (!holds) {
      return kNever;
    }
    return rank ? test(left, interval) : testUnknown(mixFingerprint(keyOf(left), keyOf(right)), interval);
  };
  const std::int64_t pivot = rank.value_or(0);
  const Condition less = outcome(swaps ? row->ifGreater : row->ifLess, {INT64_MIN, pivot - 1});
  const Condition greater = outcome(swaps ? row->ifLess : row->ifGreater, {pivot + 1, INT64_MAX});
  return diagram_.either(diagram_.either(less, greater), outcome(row->ifEqual, {pivot, pivot}));
}

Fingerprint PathConditions::selectorOf(SpvId test) const {
  const ComparisonRow* row = findComparison(function_.opOf(test));
  if (row == nullptr || !module_.isKnown(function_.operand(test, 1))) {
    return 0;
  }
  const SpvId value = function_.operand(test);
  return (!row->ifLess && !row->ifGreater) || isSetting(value) ? keyOf(value) : 0;
}

bool PathConditions::isSetting(SpvId value, int depth) const {
  constexpr int kMaxDepth = 4;
  if (!value.isLocal() || depth > kMaxDepth) {
    return !value.isLocal();
  }
  const Operands operands = function_.operandsOf(value);
  if (function_[value].op == Op::Load) {
    const StorageClass storage = module_.storageOf(function_.typeOf(module_, operands[0].id()));
    return storage == StorageClass::Uniform || storage == StorageClass::UniformConstant ||
           storage == StorageClass::PushConstant;
  }
  return function_[value].op != Op::Phi && function_[value].op != Op::FunctionParameter &&
         std::ranges::all_of(operands, [&](Operand each) { return !each.isId() || isSetting(each.id(), depth + 1); });
}

Interval PathConditions::boundsOf(SpvId value) const {
  const Op op = function_.opOf(value);
  const bool isRemainder = op == Op::UMod || op == Op::SMod || op == Op::SRem;
  if (isRemainder || op == Op::BitwiseAnd) {
    if (const std::int64_t limit = rankOf(module_, function_.operand(value, 1)).value_or(0); limit > 0) {
      return {0, isRemainder ? limit - 1 : limit};
    }
  }
  const Definition type = module_.definitionOf(function_.typeOf(module_, value));
  return type.op() == Op::TypeInt && type.word(3) == 0 ? Interval{0} : Interval();
}

Condition PathConditions::test(SpvId value, Interval interval, int depth) {
  constexpr int kMaxDepth = 4;
  constexpr std::size_t kMaxEdges = 8;
  value = firstOf(value);
  if (const std::optional<std::int64_t> rank = rankOf(module_, value)) {
    return *rank >= interval.first && *rank <= interval.last ? kAlways : kNever;
  }
  const Operands operands = value.isLocal() && depth < kMaxDepth ? function_.operandsOf(value) : Operands();
  if (!operands.empty() && joins_[value.position()] && operands.size() <= 2 * kMaxEdges) {
    Condition any = kNever;
    for (std::size_t index = 0; index < operands.size(); index += 2) {
      const Condition edge = ofEdge(operands[index].id(), joins_[value.position()]);
      any = diagram_.either(any, diagram_.both(edge, test(operands[index + 1].id(), interval, depth + 1)));
    }
    return any;
  }
  if (!operands.empty() && function_[value].op == Op::Select) {
    const Condition isFirst = truthOf(operands[0].id());
    return diagram_.either(diagram_.both(test(operands[1].id(), interval, depth + 1), isFirst),
                           diagram_.without(test(operands[2].id(), interval, depth + 1), isFirst));
  }
  // What the value cannot be counts with the nearest that it can.
  const Interval bounds = boundsOf(value);
  if (interval.last < bounds.first || interval.first > bounds.last) {
    return kNever;
  }
  return testUnknown(keyOf(value), {interval.first <= bounds.first ? INT64_MIN : interval.first,
                                    interval.last >= bounds.last ? INT64_MAX : interval.last});
}

Condition PathConditions::testUnknown(Fingerprint key, Interval interval) {
  const auto [found, isNew] = variables_.try_emplace(key);
  if (isNew) {
    found->second = diagram_.addVariable(0);
  }
  return diagram_.test(found->second, interval);
}

}  // namespace shaderd::spirv
