// What a work graph asks of a node: its launch, its grid, its input and its outputs.
#include <algorithm>
#include <array>
#include <string>

#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/sema/hlsl/interface/attribute_table.h"
#include "frontend/sema/hlsl/interface/entry_attributes.h"
#include "frontend/sema/hlsl/interface/entry_rules.h"
#include "frontend/sema/hlsl/interface/nodes.h"
#include "frontend/sema/hlsl/library/thread_groups.h"
#include "frontend/support/format.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"

namespace shaderd::hlsl {
namespace {

constexpr int kWorkGraphModel = 68;
constexpr int kWorkGraphSpirv = 14;
constexpr std::int64_t kMaxGroupsOnAxis = 65535;
constexpr std::int64_t kMaxGroupsInGrid = (1 << 24) - 1;

struct Launch {
  std::string_view name;
  /// The types of the input, and the system values that the node can take.
  std::string_view inputs;
  std::string_view semantics;
};

constexpr auto kLaunches = std::to_array<Launch>({
    {"broadcasting", "DispatchNodeInputRecord RWDispatchNodeInputRecord",
     "SV_DispatchThreadID SV_GroupID SV_GroupThreadID SV_GroupIndex"},
    {"coalescing", "GroupNodeInputRecords RWGroupNodeInputRecords EmptyNodeInput", "SV_GroupThreadID SV_GroupIndex"},
    {"thread", "ThreadNodeInputRecord RWThreadNodeInputRecord", ""},
});

struct ParameterAttribute {
  std::string_view name;
  Flags<NodeRole> roles;
  std::string_view subjects;
};

constexpr Flags<NodeRole> kOutputRoles{NodeRole::Output, NodeRole::OutputArray};

constexpr auto kParameterAttributes = std::to_array<ParameterAttribute>({
    {"MaxRecords", kOutputRoles | Flags<NodeRole>{NodeRole::Input}, "inputs and outputs"},
    {"MaxRecordsSharedWith", kOutputRoles, "outputs"},
    {"NodeID", kOutputRoles, "outputs"},
    {"AllowSparseNodes", kOutputRoles, "outputs"},
    {"NodeArraySize", {NodeRole::OutputArray}, "arrays of outputs"},
    {"UnboundedSparseNodes", {NodeRole::OutputArray}, "arrays of outputs"},
});

/// Reports the facts that a function reaches and that a shader of its `kind` cannot have.
void refuseReached(UnitContext& unit, const Decl& function, bool (*isRefused)(const Fact&), std::string_view kind) {
  for (const DeclId reached : unit.reachableFrom(function.canonical())) {
    for (const UnitContext::PlacedFact& placed : unit.factsIn(reached)) {
      if (isRefused(*placed.fact)) {
        unit.report(diag::kWrongStage, placed, inQuotes(unit.program.names[placed.fact->text]), kind);
      }
    }
  }
}

bool needsNode(const Fact& fact) {
  return fact.kind == Fact::Kind::NeedsNode;
}

bool needsGroup(const Fact& fact) {
  return fact.kind == Fact::Kind::StageRestriction && fact.value == kStagesWithGroups.bits();
}

class NodeChecker {
 public:
  NodeChecker(UnitContext& unit, const Decl& function, const Launch& launch)
      : unit_(unit), program_(unit.program), function_(function), attributes_(program_, function), launch_(launch) {}

  void check() {
    if (function_.type != kVoidType && function_.type != kErrorType) {
      refuse("must return 'void'");
    }
    for (std::uint32_t index = 0; index < function_.parameters.size(); ++index) {
      checkParameter(index);
    }
    checkGrid("nodedispatchgrid", "NodeDispatchGrid");
    checkGrid("nodemaxdispatchgrid", "NodeMaxDispatchGrid");
    if (launch_.name == "broadcasting") {
      checkBroadcasting();
    } else if (launch_.name == "thread") {
      checkThread();
    }
  }

 private:
  std::string kind() const { return std::string(launch_.name) + " node"; }

  void refuse(std::string_view problem) {
    unit_.report(diag::kHlslInvalidEntryPoint, function_.id, program_.names[function_.name], kind(), problem);
  }
  void refuse(std::uint32_t parameter, std::string_view problem) {
    reportAtParameter(unit_, diag::kHlslInvalidEntryParameter, function_, parameter,
                      program_.names[function_.parameters[parameter].name], problem);
  }

  void checkParameter(std::uint32_t index) {
    const Parameter& parameter = function_.parameters[index];
    const Type& type = program_.types[parameter.type];
    const NodeRole role = nodeRoleOf(program_, type);
    const std::string& semantic = program_.names[program_.annotationsOf(parameter.qualifiers).semantic];
    if (role == NodeRole::Input && input_ != nullptr) {
      refuse(index, "is a second input, and a node has only one");
    } else if (role == NodeRole::Input && !isAmong(program_.names[type.name], launch_.inputs)) {
      refuse(index, "has a type of input that a " + kind() + " does not take");
    } else if (type.isArray() && type.holdsObject) {
      refuse(index, "cannot be an array; 'NodeOutputArray' holds several outputs");
    } else if (role == NodeRole::OutputRecords) {
      refuse(index, "holds records, which a node gets only from one of its outputs");
    } else if (role == NodeRole::None && !semantic.empty() && !isAmongInAnyCase(semantic, launch_.semantics)) {
      refuse(index, "has a semantic that a " + kind() + " does not take");
    } else if (!type.isError()) {
      checkAttributes(index, role);
    }
    input_ = role == NodeRole::Input ? &type : input_;
  }

  void checkAttributes(std::uint32_t index, NodeRole role) {
    const Parameter& parameter = function_.parameters[index];
    const auto find = [&](std::string_view name) {
      return program_.findAttribute(parameter.qualifiers.annotations, lowerCase(name));
    };
    const auto refuseAttribute = [&](std::string_view name, const std::string& problem) {
      reportAtParameterAttribute(unit_, diag::kHlslInvalidEntryParameter, function_, index, lowerCase(name),
                                 program_.names[parameter.name], problem);
    };
    for (const ParameterAttribute& row : kParameterAttributes) {
      if (find(row.name) != nullptr && !row.roles.has(role)) {
        refuseAttribute(row.name,
                        "has " + inQuotes(row.name) + ", which applies only to a node's " + std::string(row.subjects));
      }
    }
    const Parameter* shared = findSharedOutput(program_, function_, parameter);
    const bool sharesWithOutput = shared != nullptr && shared != &parameter &&
                                  kOutputRoles.has(nodeRoleOf(program_, program_.types[shared->type]));
    if (kOutputRoles.has(role) && find("MaxRecordsSharedWith") != nullptr && !sharesWithOutput &&
        find("MaxRecords") == nullptr) {
      refuseAttribute("MaxRecordsSharedWith", "must share its records with another output of this node");
    }
    if (role == NodeRole::Input && launch_.name != "coalescing" && find("MaxRecords") != nullptr) {
      refuseAttribute("MaxRecords", "is always one record, so it takes no 'MaxRecords'");
    }
    if (const Attribute* size = find("NodeArraySize");
        role == NodeRole::OutputArray && size != nullptr && find("UnboundedSparseNodes") != nullptr &&
        program_.constants.integerValue(size->arguments[0]) != INT32_MAX) {
      refuseAttribute("NodeArraySize", "is unbounded, so it cannot have a size");
    }
  }

  void checkGrid(std::string_view attribute, std::string_view spelling) {
    const Attribute* grid = attributes_.find(attribute);
    if (grid == nullptr) {
      return;
    }
    if (launch_.name != "broadcasting") {
      reportAtAttribute(unit_, diag::kHlslMisplacedAttribute, function_, attribute, spelling, "broadcasting nodes");
      return;
    }
    std::int64_t total = 1;
    for (const ConstantId argument : grid->arguments) {
      const std::int64_t count = program_.constants.integerValue(argument);
      total *= count >= 1 && count <= kMaxGroupsOnAxis ? count : 0;
    }
    if (total == 0 || total > kMaxGroupsInGrid) {
      reportAtAttribute(unit_, diag::kHlslAttributeArgument, function_, attribute, spelling,
                        "1 to 65,535 groups on each axis, and at most 16,777,215 in all");
    }
  }

  void checkBroadcasting() {
    const bool hasLimit = attributes_.has("nodemaxdispatchgrid");
    const bool hasFaultyInput = std::ranges::count(function_.parameters, kErrorType, &Parameter::type) > 0;
    if (hasLimit && attributes_.has("nodedispatchgrid")) {
      reportAtAttribute(unit_, diag::kHlslConflictingAttributes, function_, "nodemaxdispatchgrid",
                        "NodeMaxDispatchGrid", "NodeDispatchGrid");
    } else if (!hasLimit && !attributes_.has("nodedispatchgrid")) {
      refuse("needs either 'NodeDispatchGrid' or 'NodeMaxDispatchGrid'");
    } else if (hasLimit && !hasFaultyInput &&
               (input_ == nullptr || !input_->element || findDispatchGrids(program_, input_->element).empty())) {
      refuse("has 'NodeMaxDispatchGrid', so it needs an input record with an 'SV_DispatchGrid'");
    }
  }

  void checkThread() {
    const Attribute* threads = attributes_.find("numthreads");
    const auto isOne = [&](ConstantId count) { return program_.constants.integerValue(count) == 1; };
    if (threads != nullptr && !std::ranges::all_of(threads->arguments, isOne)) {
      reportAtAttribute(unit_, diag::kHlslAttributeArgument, function_, "numthreads", "numthreads",
                        "(1, 1, 1) in a thread node");
    }
    refuseReached(unit_, function_, needsGroup, kind());
  }

  UnitContext& unit_;
  const Program& program_;
  const Decl& function_;
  EntryAttributes attributes_;
  const Launch& launch_;
  const Type* input_ = nullptr;
};

}  // namespace

void checkNodeAttributes(UnitContext& unit, const Decl& function) {
  const EntryAttributes attributes(unit.program, function);
  for (const Attribute& attribute : unit.program.annotationsOf(function.qualifiers).attributes) {
    if (const std::string& name = unit.program.names[attribute.name];
        name.starts_with("node") && !attributes.isNode()) {
      reportAtAttribute(unit, diag::kHlslMisplacedAttribute, function, name, findAttribute(name)->name, "node shaders");
    }
  }
}

void checkNode(UnitContext& unit, const Decl& function) {
  const Options& options = unit.program.options;
  const std::string launch = EntryAttributes(unit.program, function).nodeLaunch();
  const auto row = std::ranges::find(kLaunches, launch, &Launch::name);
  if (launch.empty()) {
    refuseReached(unit, function, needsNode, "compute");
  } else if (row == kLaunches.end()) {
    reportAtAttribute(unit, diag::kUnsupported, function, "nodelaunch", "a mesh node");
  } else if (options.targetsSpirv() ? options.spirvVersion < kWorkGraphSpirv
                                    : options.hlsl.shaderModel < kWorkGraphModel) {
    reportAtAttribute(unit, diag::kNeedsVersion, function, "shader", "a node shader",
                      options.targetsSpirv() ? "SPIR-V 1.4" : "Shader Model 6.8");
  } else {
    NodeChecker(unit, function, *row).check();
  }
}

}  // namespace shaderd::hlsl
